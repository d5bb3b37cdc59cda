"""What a GDE film says. Every sentence is worked out from the replay that is shown with it."""

import re
from collections.abc import Iterator

import numpy as np

from sandbox.games.gde.brain.choices import press_ticks
from sandbox.games.gde.description import show_progress
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.trajectory import Trajectory
from sandbox.games.gde.wording import VEHICLES, counted
from sandbox.tabs.gde.evolve.replay_scene import ReplayScene

_LEAP = 0.15  # of the level


def place_of_death(run: Trajectory) -> str:
    """Such as "the spikes at 43%"."""
    return f"{rules_of(run.level).obstacle_at(run.level, run.bodies[-1])} at {show_progress(run.progress)}"


def blunders(scene: ReplayScene) -> str:
    opening = "Random brains, and nobody has told them what to do."
    if not scene.crowd or scene.crowd.wins.any():
        return opening
    half = np.ceil(10 * np.median(scene.crowd.end_ticks) / scene.ticks_per_second) / 10
    return f"{opening} Half are dead within {half:g} seconds."


def stall(run: Trajectory, generations: range) -> str:
    return f"Stuck. For {len(generations):,} generations, not one leader gets past {place_of_death(run)}."


def breakthrough(run: Trajectory, before: Trajectory, who: str) -> str:
    then = "to the finish" if run.surely_won else f"to {show_progress(run.doubt.share if run.doubt else run.progress)}"
    return f"At last! {who} gets past {place_of_death(before)}, and goes on {then}."


class StepCaptions:
    """Says of each new record the most telling thing that has not been said of an earlier one."""

    def __init__(self) -> None:
        self._said: list[str] = []

    def next(self, scene: ReplayScene, before: Trajectory, new_leader: str = "") -> str:
        """`new_leader` names a family, if another one led when we last looked."""
        choices = dict(_things_to_say(scene, before, new_leader))
        topic = min(choices, key=self._said.count)
        self._said.append(topic)
        return choices[topic]


def _things_to_say(scene: ReplayScene, before: Trajectory, new_leader: str) -> Iterator[tuple[str, str]]:
    run = scene.run.trajectory
    death = place_of_death(run)
    if new_leader:
        yield f"{new_leader} leads", f"{new_leader} is now in the lead, and gets as far as {death}."
    if (mode := int(run.bodies["mode"][-1])) != run.bodies["mode"][0]:
        yield VEHICLES[mode], f"Now it has to steer the {VEHICLES[mode]}, and lasts until {death}."
    if run.progress - before.progress >= _LEAP:
        yield "leap", f"In one go, the record leaps from {show_progress(before.progress)} all the way to {death}."
    if presses := len(press_ticks(run)):
        word = "press" if presses == 1 else "presses"
        yield (
            "presses",
            f"With {presses:,} {word} in {run.ticks / scene.ticks_per_second:.1f} seconds, it reaches {death}.",
        )
    if show_progress(before.progress) != show_progress(run.progress):
        yield "problem", f"It gets past {place_of_death(before)}. The next problem is {death}."
    if scene.crowd:
        half = show_progress(float(np.median(scene.crowd.ghosts.end_x)) / run.level.finish)
        yield "crowd", f"Half of the crowd now gets to {half}, and the leader falls to {death}."
    yield "record", f"A new record, which ends on {death}."


def why(explanation: str) -> str:
    """Keeps the first sentence, without the places of the eyes, which the picture shows."""
    return re.sub(r" \([^)]*\)", "", explanation.split(". ")[0]).removesuffix(".") + "."


def finale(run: Trajectory, rivals: int, first_win: int | None = None) -> str:
    """`first_win` is the generation that won before the champion's did, if one has."""
    which = "The winning run" if run.surely_won else "The best attempt so far"
    if first_win:
        which = f"Generation {first_win:,} won first. Here is the best winner since"
    return f"{which}, in a race with {counted(rivals, 'earlier record holder')}." if rivals else f"{which}."
