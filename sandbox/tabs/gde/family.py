"""The champion's family line, in words."""

from collections.abc import Callable

from sandbox.games.gde.brain.decoding import creature_of
from sandbox.games.gde.description import show_progress
from sandbox.games.gde.learners.ancestry import ancestry
from sandbox.games.gde.learners.population import hand_wired
from sandbox.games.gde.story import mutation_text
from sandbox.state.family import Ancestor, FamilyLine, line_of_records, name_for
from sandbox.tabs.gde.line_up import Featured
from sandbox.training.snapshot import Snapshot

_TRACING_SHARE = 0.8  # of the progress bar


def family_line(run: Snapshot, progress: Callable[[float], object]) -> FamilyLine:
    found = ancestry(run, lambda done: progress(_TRACING_SHARE * done))
    if not found:
        return line_of_records(run, "Its ancestors lie too far back to trace. These held the record before it.")
    ancestors: list[Ancestor] = []
    parent = None
    for record in found.line:
        progress(_TRACING_SHARE + (1 - _TRACING_SHARE) * len(ancestors) / len(found.line))
        creature, born = creature_of(record["genome"]), int(record["marks"]["born"])
        name, is_marked = name_for(record["genome"].tobytes() + born.to_bytes(8)), bool(hand_wired(record["genome"]))
        if parent is not None:
            change = mutation_text(parent, creature) or "is an exact copy"
        elif born > found.known_from:
            change = "was born with a random brain"
        else:
            change = "was wired by hand" if is_marked and not born else "is the earliest that can be traced"
        born = born or found.known_from
        featured = Featured(f"{name}, born in generation {born:,}", creature, parent)
        ancestors.append(Ancestor(name, born, show_progress(record["marks"]["progress"]), change, is_marked, featured))
        parent = creature
    return FamilyLine("Each is the parent of the next, and the last is the champion.", ancestors)
