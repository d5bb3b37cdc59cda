"""The levels of a run's earlier epochs, so that a past generation can be replayed where it lived."""

import weakref
from collections.abc import Mapping
from typing import Any

import numpy as np

from sandbox.training.contract import level_files_of
from sandbox.training.history import first_and_last
from sandbox.training.snapshot import Snapshot

MOST_BYTES = 4 << 20
_BYTES_AN_EPOCH, _BYTES_A_MENTION = 4000, 16  # what the header and the zip's index spend

# Levels are immutable, and writing a large one at every autosave would cost frames.
_written: weakref.WeakKeyDictionary[Any, bytes] = weakref.WeakKeyDictionary()


def level_bytes(run: Snapshot, level: Any) -> bytes:
    if level not in _written:
        _written[level] = level_files_of(run.game).write(level)
    return _written[level]


def play_alike(first: tuple[Any, ...], second: tuple[Any, ...]) -> bool:
    return len(first) == len(second) and all(a is b or a.same_as(b) for a, b in zip(first, second, strict=True))


def with_present_levels(run: Snapshot) -> Mapping[int, tuple[Any, ...]]:
    """The run's past levels once its present epoch has ended.

    Those of the champion, of the first win and of the latest win stay, however large they are. The others get
    MOST_BYTES between them, and the briefest epochs go first.
    """
    if not (run.levels and run.is_scored):
        return run.past_levels
    past = {**run.past_levels, run.epoch: run.levels}
    epochs, generations = run.history["epoch"], run.history["generation"]
    lengths = np.bincount(epochs, np.diff(generations, prepend=0))
    needed = {run.epoch, *epochs[first_and_last(run.history.winner_rows)].tolist()}
    kept = {epoch: levels for epoch, levels in past.items() if epoch in needed}
    counted = {id(level) for levels in kept.values() for level in levels}
    total = 0
    for epoch in sorted(past.keys() - needed, key=lambda epoch: (lengths[epoch], epoch), reverse=True):
        own = [level for level in past[epoch] if id(level) not in counted]
        size = _BYTES_AN_EPOCH + _BYTES_A_MENTION * len(past[epoch]) + sum(len(level_bytes(run, x)) for x in own)
        if total + size <= MOST_BYTES:
            kept[epoch], total = past[epoch], total + size
            counted.update(map(id, own))
    return kept
