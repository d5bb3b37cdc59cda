"""What a rule set gives the fast engines, so that learners can train under it without knowing which it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from levels.model import Level
from sandbox.kernels.decorators import Record, inner

NO_CEILING = 30_000  # rows, which is higher than any picture

Patches = NDArray[np.int64]
"""The rectangles of a level that eyes can see, in columns of EYE_STEP px and in rows.

Each is: its first column, the one past its last, its first row, the one past its last, and a bit for each kind of eye
that sees it.
"""

# These say how much of a body a search heeds. Each includes those before it.
POSE = 0  # its height, speed and vehicle
HISTORY = 1  # how far along it is, and what it has met on the way that still acts on it
INPUTS = 2  # the button's last state, even where that seldom matters
EVERYTHING = 3

GOLDEN_RATIO = -0x61C8_8646_80B5_83EB  # in 64 bits. It is the multiplier of Fibonacci hashing.


class Grain(NamedTuple):
    """How finely a search tells bodies apart. A coarse grain is quick, but may miss a narrow way.

    Position and speed are rounded into buckets. `x`, `y` and `v` say into how many each of the usual ones is cut.
    """

    x: float
    y: float
    v: float
    detail: int


@inner
def folded(likeness: int, fact: Any) -> int:
    """Hashes one more whole number into a likeness."""
    bits = (np.uint64(likeness) + np.uint64(fact) + np.uint64(1)) * np.uint64(GOLDEN_RATIO)
    return int(np.int64(bits ^ bits >> np.uint64(29)))


class Terrains(Protocol):
    """The terrains of several levels, as a named tuple of arrays. Its methods are compiled as parts of kernels."""

    def advance(self, level: int, finish: int, state: NDArray[Any]) -> int:
        """Moves a state on to its next decision, exactly as `RuleSet.step` would, and returns its progress in px."""

    def locate(self, body: Record, row_height: int, view: Record) -> None:
        """Says where a body looks from, so that the patches show it just what `RuleSet.sight` would.

        It sets the `column`, `row`, `up`, `floor`, `ceiling`, `rise` and `has_choice` of an `engines.course.VIEW`.
        """

    def motion(self, state: NDArray[Any]) -> int:
        """Returns a hash of a body's exact height and speed."""

    def likeness(self, level: int, state: NDArray[Any], grain: Grain) -> int:
        """Returns one number for all states that a search may take for one another, at the same decision."""


@dataclass(frozen=True)
class TrainingRules:
    join: Callable[[Sequence[Level]], Terrains]
    patches: Callable[[Sequence[Level]], tuple[int, list[Patches]]]
    """Returns the height of a row in px, and each level's patches."""
    most_decisions: Callable[[Level], int]
    """No attempt at that level has more."""
    tiny_level: Level
    """Kernels are compiled by training on this."""
    steers_in_air: bool = True
    """Otherwise the button only times jumps from the ground."""
    has_graph: bool = False
    """Whether `solver.state_graph` can list every place at which a body has a choice."""
    sky_row: Callable[[Level], int] = lambda level: NO_CEILING
    """A body that dies upside down above this row has fallen into the sky."""


def end_to_end(arrays: Sequence[NDArray[Any]]) -> tuple[NDArray[Any], NDArray[np.int64]]:
    """Joins an array from each level. Returns that, and where each level's part starts, followed by the end."""
    starts = np.cumsum([0, *map(len, arrays)], dtype=np.int64)
    return np.concatenate(arrays, dtype=arrays[0].dtype), starts
