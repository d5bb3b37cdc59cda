"""Checks what callers hand in, and says what would have been right."""

import itertools
import numbers
import operator
import os
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np

from sandbox.storage.errors import UserError
from sandbox.training.settings import MAX_SEED
from sandbox.training.worker_pool import MAX_THREADS, core_count

PathName = str | os.PathLike[str]

_MOST_TICKS = 10_000_000  # more than the largest jumps file of the command line holds
_GIVE_TICKS = "Give the numbers of the ticks on which the button is held"


def shown(value: object) -> str:
    return repr(plain(value))[:60]


def plain(value: object) -> object:
    """One of numpy's numbers as Python's."""
    return value.item() if isinstance(value, np.generic) else value


def whole(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or not low <= int(value) <= high:
        raise UserError(f"{name} must be a whole number from {low:,} to {high:,}, not {shown(value)}.")
    return int(value)


def number(name: str, value: object, low: float, high: float) -> float:
    if not isinstance(value, numbers.Real) or not low <= float(value) <= high:
        raise UserError(f"{name} must be a number from {low:,} to {high:,}, not {shown(value)}.")
    return float(value)


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value.lower() not in choices:
        raise UserError(f"{name} must be one of {', '.join(choices)}, not {shown(value)}.")
    return value.lower()


def seed_of(seed: object) -> int:
    return whole("seed", seed, 0, MAX_SEED)


def ticks_of(jumps: Iterable[SupportsIndex]) -> list[int]:
    given = list(itertools.islice(jumps, _MOST_TICKS + 1))
    if len(given) > _MOST_TICKS:
        raise UserError(f"Give at most {_MOST_TICKS:,} ticks. No level lasts that long.")
    if any(isinstance(tick, bool | np.bool_) for tick in given):
        raise TypeError(f"{_GIVE_TICKS}, not True or False for each.")
    ticks = list(map(operator.index, given))
    if min(ticks, default=0) < 0:
        raise UserError(f"Ticks count from 0, so there is no tick {min(ticks):,}.")
    if len(ticks) > 2 and max(ticks) <= 1:
        raise UserError(f"{_GIVE_TICKS}, not 1 or 0 for each.")
    return ticks


def threads_of(threads: object) -> int:
    return core_count() if threads is None else whole("threads", threads, 1, MAX_THREADS)


def text_of(path: object, wanted: str) -> str:
    """A file's path or a name, with ~ written out as a shell would."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"Expected {wanted}, not {shown(path)}.")
    return os.path.expanduser(path)  # noqa: PTH111 (Path would make "." of an empty name)


def path_of(path: object) -> Path:
    return Path(text_of(path, "a file's path"))


def several(items: Any) -> list[Any]:
    """One thing or any number of them, as a list."""
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]
