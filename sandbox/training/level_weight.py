"""Limits what a run's levels unpack to, since a small file could otherwise cost minutes and gigabytes to open.

A level's weight is about its number of pieces. The game's `LevelFiles` tells it.
"""

import itertools
import weakref
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sandbox.storage.errors import UserError
from sandbox.training.contract import Evolution, level_files_of
from sandbox.training.past_levels import level_bytes
from sandbox.training.snapshot import Snapshot

MOST_WEIGHT = 6_000_000
MOST_WEIGHT_LISTED = 50_000  # what a list may read of an older run, to check its win
_EACH_LEVEL = 200  # what even an empty one costs

_weights: weakref.WeakKeyDictionary[Any, int] = weakref.WeakKeyDictionary()


def fits(weights: Iterable[int], most: int) -> bool:
    """It takes no more of `weights` than it needs to tell."""
    return all(total <= most for total in itertools.accumulate(_EACH_LEVEL + weight for weight in weights))


def check_weights(weights: Iterable[int]) -> None:
    if not fits(weights, MOST_WEIGHT):
        raise UserError(f"A run's levels hold at most {MOST_WEIGHT:,} pieces in all, and these have more.")


def check_levels(game: type[Evolution[Any]], levels: tuple[Any, ...]) -> None:
    """Refuses levels with which a run could not be saved."""
    check_weights(level_files_of(game).weight_of(level) for level in _distinct([levels]))


def stored_levels(run: Snapshot) -> list[Any]:
    """Each level that the run's file holds, once."""
    return _distinct([*(each.levels for each in run.checkpoints), run.levels, *run.past_levels.values()])


def within_limit(run: Snapshot) -> Snapshot:
    """The run as a file can hold it. The oldest checkpoints on other levels go first, then the oldest past levels."""
    while not fits(_stored_weights(run), MOST_WEIGHT):
        if oldest := next((each for each in run.checkpoints if each.levels != run.levels), None):
            run = replace(run, checkpoints=tuple(each for each in run.checkpoints if each is not oldest))
        elif run.past_levels:
            run = replace(run, past_levels=dict(sorted(run.past_levels.items())[1:]))
        else:
            check_weights(_stored_weights(run))
    return run


def _stored_weights(run: Snapshot) -> Iterable[int]:
    for level in stored_levels(run):
        if level not in _weights:
            _weights[level] = level_files_of(run.game).weight_in(level_bytes(run, level))
        yield _weights[level]


def _distinct(groups: Iterable[tuple[Any, ...]]) -> list[Any]:
    return list({id(level): level for group in groups for level in group}.values())
