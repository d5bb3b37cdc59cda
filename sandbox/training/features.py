"""The row of a table that describes what a learner is told. Each game keeps such a table beside its senses."""

from typing import NamedTuple


class Feature(NamedTuple):
    """One number of an observation. It never leaves the range from `low` to `high`."""

    name: str
    meaning: str
    low: float
    high: float
