"""Finds a champion's ancestors. A run keeps no more than parents, so it is trained again, and this time watched."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from sandbox.games.gde.learners.records import NO_PARENT
from sandbox.training.snapshot import Checkpoint, Snapshot

_MOST_SECONDS = 60.0  # of the run's own training time


class Forebear(NamedTuple):
    record: Any  # its genome and its marks
    parent: "Forebear | None"


class Ancestry(NamedTuple):
    line: list[Any]  # of records, from the oldest that is known to the champion
    known_from: int  # the generation from which it was watched; 0 is the very start


def ancestry(run: Snapshot, progress: Callable[[float], object]) -> Ancestry | None:
    """Replays training from the earliest checkpoint within a minute of the champion, with no edit in between.

    It returns None if no such replay gives that champion.
    """
    history = run.history
    last = int(history["generation"][history.champion_row])
    first = run.checkpoints[0] if run.checkpoints else run
    for start in (Checkpoint(0, 0, first.settings, first.levels, {}), *run.checkpoints):
        is_near = start.generation <= last and history.seconds_between(start.generation, last) <= _MOST_SECONDS
        if is_near and not any(start.generation <= edit.generation < last for edit in run.edits):
            line = _watch(run, start, last, progress)
            if line[-1]["genome"].tobytes() == run.champion["best"].tobytes():
                return Ancestry(line, start.generation)
    return None


def _watch(run: Snapshot, start: Checkpoint, last: int, progress: Callable[[float], object]) -> list[Any]:
    evolution = run.game(start.settings, start.levels)
    for name, array in start.state.items():
        evolution.state[name][...] = array
    creatures = evolution.state["creatures"]
    entries = np.zeros(1, evolution.entry)
    parents: list[Forebear | None] = [None] * len(creatures)
    themselves = parents.copy()  # made only for those who breed

    def forebear(place: int) -> Forebear:
        known = themselves[place] = themselves[place] or Forebear(creatures[place].copy(), parents[place])
        return known

    for generation in range(start.generation + 1, last + 1):
        progress((generation - start.generation) / (last - start.generation))
        evolution.advance(generation, entries, False)
        newborn = np.flatnonzero(creatures["marks"]["born"] == generation)
        for place, parent in zip(newborn.tolist(), creatures["marks"]["parent"][newborn].tolist(), strict=True):
            parents[place] = None if parent == NO_PARENT else forebear(parent)
            themselves[place] = None
    line: list[Any] = []
    each: Forebear | None = forebear(int(evolution.state["status"]["leader"][0]))
    while each:
        line.append(each.record)
        each = each.parent
    return line[::-1]
