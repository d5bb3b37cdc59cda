"""What a generation did that is new, in a sentence: worked out from its best creature and that one's parent."""

from collections.abc import Callable

import numpy as np

from levels.model import Level
from sandbox.games.gde.brain.interface import Brain
from sandbox.games.gde.brain.kinds import brain_of
from sandbox.games.gde.finishes import doubt_of_best
from sandbox.games.gde.replay import replay
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.kernels.decorators import Record
from sandbox.training.description import RunFacts, record_before

_MOST_LEVELS_PLAYED = 20  # for one caption


def caption(run: RunFacts, row: int, show_score: Callable[[float], str]) -> str:
    history, entry = run.history, run.history.entry(row)
    generation = int(history["generation"][row])
    if row in (history.champion_row, len(history) - 1) and (news := run.new_rules_after(run.generation)):
        return f"{news}. {_champion_again(run, show_score)}"
    if news := run.new_rules_after(generation - 1):
        return f"{news}. Its best now gets {show_score(entry['score'])}."
    if (before := record_before(history, row)) is not None:
        return _record_text(run, history.entry(before), row, show_score)
    if history["record"][row]:
        return "Scored again, since the run was edited." if row else "Random brains. Nobody has told them what to do."
    champion = history.record_rows[history.record_rows < row][-1]
    if entry["restarts"] > history["restarts"][champion] and entry["score"] < history["score"][champion]:
        since = history["generation"][np.searchsorted(history["restarts"][: row + 1], entry["restarts"])]
        best = show_score(history["score"][champion])
        return f"A fresh start from random brains, in generation {since:,}. The champion, at {best}, is kept."
    return ""


def _champion_again(run: RunFacts, show_score: Callable[[float], str]) -> str:
    """Plays the champion under today's rules, before training has done so."""
    levels = run.levels[: len(run.levels) - run.settings.held_out]
    if len(levels) > _MOST_LEVELS_PLAYED:
        return "The next generation does that."
    runs = [brain_of(run.champion["best"]).play(level).trajectory for level in levels]
    score = show_score(float(np.mean([each.doubt.share if each.doubt else each.progress for each in runs])))
    return f"Its champion had {show_score(run.champion['score'])}, and now gets {score}."


def _record_text(run: RunFacts, before: Record, row: int, show_score: Callable[[float], str]) -> str:
    entry = run.history.entry(row)
    best = brain_of(entry["best"])
    levels = run.levels_in(int(run.history["epoch"][row])) or ()
    held_out = run.settings_in(int(run.history["generation"][row])).held_out
    deed = best.change_from(brain_of(entry["parent"])) if entry["has_parent"] else ""
    doubt = doubt_of_best(run, row) if entry["won"] else None
    if entry["score"] <= before["score"]:
        gain = f"gets as far with a smaller brain: {best.size_text}"
    elif len(levels) - held_out != 1 and doubt:
        gain = "gets further"
    elif len(levels) - held_out != 1:
        gain = f"gets {show_score(entry['score'])} of the way, on average"
    else:
        gain = f"passed {obstacle_text(levels[0], brain_of(before['best']))} at {show_score(before['score'])}"
        gain += " to reach the finish" * bool(entry["won"] and not doubt)
    sentence = f"{deed}, and {gain}." if deed else f"{gain}."
    return sentence[0].upper() + sentence[1:] + (f" {doubt.reason}" if doubt else "")


def obstacle_text(level: Level, brain: Brain) -> str:
    """Names what ends its run, such as "the spikes"."""
    body = replay(level, brain).trajectory.bodies[-1]
    return rules_of(level).obstacle_at(level, body)
