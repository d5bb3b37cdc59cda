"""Which groups a level's objects are in, and other numbers from their records."""

import functools
import math
import re

import numpy as np
from numpy.typing import NDArray

from levels.dash.fields import fields_in
from levels.dash.objects import source_of
from levels.dash.source import DashSource
from levels.model import RECORD, Level

_GROUP_KEYS = "33", "57"
_WHOLE_NUMBER = re.compile(r"\d{1,9}", re.ASCII)
_LARGEST = 1e7


def number_in(text: str | None, otherwise: float = 0) -> float:
    """A number that cannot be read counts as missing, as it does in the game."""
    try:
        number = float(text or otherwise)
    except ValueError:
        return otherwise
    return min(max(number, -_LARGEST), _LARGEST) if math.isfinite(number) else otherwise


def listed_in(text: str) -> tuple[int, ...]:
    """Reads a list such as "3.17.4"."""
    return tuple(map(int, _WHOLE_NUMBER.findall(text)))


class Groups:
    """Objects that are in just the same groups share a membership. Rows are places in the level's obstacles."""

    def __init__(self, level: Level) -> None:
        source = source_of(level)
        numbers, self.memberships = _memberships(source, len(source.records))
        self._records = level.obstacles[:, RECORD]
        self.membership_of_row: NDArray[np.int32] = numbers[self._records]

    def of_row(self, row: int) -> frozenset[int]:
        return self.memberships[self.membership_of_row[row]]

    def of_rows(self, rows: NDArray[np.intp]) -> set[int]:
        return set().union(*(self.memberships[each] for each in np.unique(self.membership_of_row[rows]).tolist()))

    def first_row(self, group: int) -> tuple[int, int]:
        """Returns the group's first object in the file, or -1, and how many objects it has."""
        _, row, count = self._firsts.get(group, (0, -1, 0))
        return row, count

    @functools.cached_property
    def _firsts(self) -> dict[int, tuple[int, int, int]]:
        order = np.argsort(self._records, kind="stable")
        used, places, counts = np.unique(self.membership_of_row[order], return_index=True, return_counts=True)
        firsts: dict[int, tuple[int, int, int]] = {}
        for membership, place, count in zip(used.tolist(), places.tolist(), counts.tolist(), strict=True):
            for group in self.memberships[membership]:
                first, _, before = firsts.get(group, (place, 0, 0))
                first = min(first, place)
                firsts[group] = first, int(order[first]), before + count
        return firsts


@functools.lru_cache(maxsize=4)  # Every edit asks again.
def _memberships(source: DashSource, count: int) -> tuple[NDArray[np.int32], list[frozenset[int]]]:
    """Returns each record's place in a list of memberships, and that list. The first membership is of no group."""
    texts = np.full(count, "", object)
    for field in fields_in(source.records[:count], _GROUP_KEYS):
        texts[field.numbers] += np.array(field.values, object) + "."
    places = {"": 0}
    numbers = np.array([places.setdefault(text, len(places)) for text in texts.tolist()], np.int32)
    return numbers, [frozenset(listed_in(text)) - {0} for text in places]
