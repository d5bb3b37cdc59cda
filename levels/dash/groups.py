"""Which groups a level's objects are in, and other numbers from their records."""

import functools
import math
import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.dash.fields import fields_in
from levels.dash.objects import objects_of, source_of
from levels.dash.source import DashSource, keys_of
from levels.model import RECORD, Level

_GROUP_KEYS = "33", "57"
_LINK = "108"
_PARENT_OF = "274"
_FLAG_KEYS = _SPAWNED, _AREA_PARENT = "62", "279"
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


class _Read(NamedTuple):
    """What the records of a source say about groups."""

    membership_of_record: NDArray[np.int32]
    memberships: list[frozenset[int]]  # The first is of no group.
    parents: list[tuple[int, int]]  # Each is a group, and the record that stands for it.
    flagged: dict[str, NDArray[np.bool_]]  # For each of _FLAG_KEYS, it says which records have it switched on.


class Groups:
    """Objects that are in just the same groups share a membership. Rows are places in the level's obstacles."""

    def __init__(self, level: Level) -> None:
        source = source_of(level)
        self._level = level
        self._read = _read(source, len(source.records))
        self._records = level.obstacles[:, RECORD]
        self.memberships = self._read.memberships
        self.membership_of_row: NDArray[np.int32] = self._read.membership_of_record[self._records]

    def of_row(self, row: int) -> frozenset[int]:
        return self.memberships[int(self.membership_of_row[row])]

    def of_rows(self, rows: NDArray[np.intp]) -> set[int]:
        return set().union(*(self.memberships[each] for each in np.unique(self.membership_of_row[rows]).tolist()))

    def main_row(self, group: int) -> tuple[int, int]:
        """Returns the object that stands for a group, or -1, and how many objects could stand for it equally well.

        That is its parent if it has one, and otherwise its first object in the file.
        """
        if group in self._parents:
            return self._parents[group], 1
        _, row, count = self._firsts.get(group, (0, -1, 0))
        return row, count

    @functools.cached_property
    def leftmost_spawned(self) -> dict[int, float]:
        """Gives the x of each group's leftmost trigger that waits to be spawned, whether Dash plays it or not."""
        rows = np.flatnonzero(self._read.flagged[_SPAWNED][self._records])
        xs = objects_of(self._level, self._level.obstacles[rows])["x"]
        return {
            group: x
            for x, row in sorted(zip(xs.tolist(), rows.tolist(), strict=True))[::-1]
            for group in self.of_row(row)
        }

    def area_parents(self, rows: NDArray[np.intp]) -> NDArray[np.intp]:
        """Gives for each row the one by whose place an area moves it. Linked objects can have one such parent."""
        parents = np.flatnonzero(self._read.flagged[_AREA_PARENT][self._records])
        if not len(parents):
            return rows
        records = source_of(self._level).records

        def link_of(row: int) -> float:
            return number_in(keys_of(records[self._records[row]]).get(_LINK))

        by_link = {link: row for row in parents.tolist() if (link := link_of(row))}
        return np.array([by_link.get(link_of(row), row) for row in rows.tolist()], np.intp)

    @functools.cached_property
    def _parents(self) -> dict[int, int]:
        row_of_record = np.full(len(self._read.membership_of_record), -1)
        row_of_record[self._records] = np.arange(len(self._records))
        return {group: int(row_of_record[record]) for group, record in self._read.parents if row_of_record[record] >= 0}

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
def _read(source: DashSource, count: int) -> _Read:
    texts = np.full(count, "", object)
    parents = []
    flagged = {key: np.zeros(count, bool) for key in _FLAG_KEYS}
    for field in fields_in(source.records[:count], (*_GROUP_KEYS, _PARENT_OF, *_FLAG_KEYS)):
        if field.key in _GROUP_KEYS:
            texts[field.numbers] += np.array(field.values, object) + "."
        elif field.key == _PARENT_OF:
            records = zip(field.numbers.tolist(), field.values, strict=True)
            parents += [(group, record) for record, text in records for group in listed_in(text) if group]
        else:
            flagged[field.key][field.numbers] = list(map(number_in, field.values))
    places = {"": 0}
    numbers = np.array([places.setdefault(text, len(places)) for text in texts.tolist()], np.int32)
    return _Read(numbers, [frozenset(listed_in(text)) - {0} for text in places], parents, flagged)
