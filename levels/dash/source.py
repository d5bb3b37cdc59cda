"""What a Dash level's file holds beyond the table of obstacles, so that saving loses none of it."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.dash.fields import Field, fields_in
from levels.dash.pieces import MAX_ID
from levels.errors import LevelError

OBJECT = np.dtype(
    [
        ("id", np.int32),
        ("x", float),  # its centre, in units
        ("y", float),
        ("rotation", float),  # degrees clockwise
        ("flip_x", bool),
        ("flip_y", bool),
        ("scale", float),
        ("scale_x", float),
        ("scale_y", float),
        ("no_hitbox", bool),
    ]
)
Objects = NDArray[Any]
"""An array of OBJECT."""

MAX_RECORDS = 1 << 21  # a sort key has 21 bits for a record's number

# The fields of an OBJECT, by their keys in a record.
_NUMBERS = {"1": "id", "2": "x", "3": "y", "6": "rotation", "32": "scale", "128": "scale_x", "129": "scale_y"}
_FLAGS = {"4": "flip_x", "5": "flip_y", "121": "no_hitbox"}
_DEFAULTS = {"scale": 1.0, "scale_x": 1.0, "scale_y": 1.0}  # any other number is 0
_SPOKEN_NAMES = {"scale_x": "width", "scale_y": "height"}
_LARGEST_NUMBER = 1e7


class Start(NamedTuple):
    mode: int = 0  # in MODES
    speed: int = 1  # in SPEEDS
    mini: bool = False
    upside_down: bool = False


def keys_of(record: str) -> dict[str, str]:
    parts = record.split(",")
    return dict(zip(parts[::2], parts[1::2], strict=False))


def record_of(keys: dict[str, str]) -> str:
    return ",".join(f"{key},{value}" for key, value in keys.items())


class DashSource:
    """Shared by every version of a level. Records are only ever added, so a row's number keeps its meaning."""

    def __init__(self, document: str, header: str, records: Iterable[str] = (), name: str | None = None) -> None:
        """`document` is the file's text. Raises ValueError, with the cause, for a record that cannot be read."""
        self.document = document
        self.header = header
        self.name = name  # of the level when it was read from its file; None if it has never had one
        self.records: list[str] = []
        self.objects: Objects = np.zeros(0, OBJECT)  # one for each record
        self._added: dict[str, int] = {}
        self._extend(list(records))
        self.records_in_file = len(self.records)

    def numbers_of(self, records: list[str]) -> list[int]:
        """For objects that are new to the level. They come after the file's own."""
        fresh = [record for record in dict.fromkeys(records) if record not in self._added]
        first = len(self.records)
        if first + len(fresh) > MAX_RECORDS:
            raise LevelError("Too much has been pasted into this level. Save it, and start Neurocade again.")
        self._extend(fresh)
        self._added.update((record, first + index) for index, record in enumerate(fresh))
        return [self._added[record] for record in records]

    def _extend(self, records: list[str]) -> None:
        if not records:
            return
        objects = _objects_in(records, len(self.records) + 1)
        self.objects = np.concatenate([self.objects, objects]) if self.records else objects
        self.records += records


def _objects_in(records: list[str], first_number: int) -> Objects:
    """An error counts the objects from `first_number`."""
    objects = np.zeros(len(records), OBJECT)
    for name, default in _DEFAULTS.items():
        objects[name] = default
    for field in fields_in(records, [*_NUMBERS, *_FLAGS]):
        if field.key in _FLAGS:
            objects[_FLAGS[field.key]][field.numbers] = [value == "1" for value in field.values]
        else:
            objects[_NUMBERS[field.key]][field.numbers] = _numbers_in(field, first_number)
    has_id = (objects["id"] > 0) & (objects["id"] <= MAX_ID)
    if not has_id.all():
        raise ValueError(f"object {first_number + has_id.argmin():,} has no id from 1 to {MAX_ID:,}")
    return objects


def _numbers_in(field: Field, first_number: int) -> NDArray[np.float64]:
    name = _NUMBERS[field.key]
    try:
        numbers = np.array(field.values, float)
    except ValueError:
        numbers = np.array([_number(value) if value else _DEFAULTS.get(name, 0) for value in field.values], float)
    is_sound = np.abs(numbers) <= _LARGEST_NUMBER
    if not is_sound.all():
        bad = is_sound.argmin()
        number = first_number + field.numbers[bad]
        raise ValueError(f"the {_SPOKEN_NAMES.get(name, name)} of object {number:,} is {field.values[bad][:30]!r}")
    return np.where(numbers % 1, 0, numbers) if name == "id" else numbers  # a fraction is no id


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
