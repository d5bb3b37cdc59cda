"""The table of pieces. Physics, eyes, the painter and the editor read it: see docs/contributing/adding-a-piece.md."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto

import numpy as np
from numpy.typing import NDArray

CELL = 50
HALF_CELL = CELL // 2

SEES_BOXES, SEES_SPIKES = 1, 2  # the two kinds of eye. A multi eye is both.

Outline = list[tuple[int, int]]


class PieceEffect(Enum):
    CARRIES = auto()  # safe on top, and deadly from any other side
    KILLS = auto()


class Look(Enum):
    BLOCK = auto()  # dark with lit edges, and joined to its like
    HAZARD = auto()  # glowing red


class Shape(Enum):
    RECTANGLE = auto()
    POINTS_UP = auto()
    POINTS_DOWN = auto()


@dataclass(frozen=True)
class Hitbox:
    """In px: to either side of the cell's middle, and upward from its underside."""

    shape: Shape = Shape.RECTANGLE
    half_width: int = HALF_CELL
    bottom: int = 0
    top: int = CELL
    touch_counts: bool = False  # otherwise the cube must overlap it

    def __post_init__(self) -> None:
        if not (0 < self.half_width <= HALF_CELL and 0 <= self.bottom < self.top <= CELL):
            raise ValueError(f"A hitbox must lie within its cell of {CELL} px, which {self} does not.")

    @property
    def height(self) -> int:
        return self.top - self.bottom

    @property
    def outline(self) -> Outline:
        """From the lower left, anticlockwise. A tip is two corners in one place."""
        below, above = (self.half_width * (self.shape is not tip) for tip in (Shape.POINTS_DOWN, Shape.POINTS_UP))
        return [(-below, self.bottom), (below, self.bottom), (above, self.top), (-above, self.top)]

    @property
    def danger_zone(self) -> Outline:
        """Where the cube's centre is when the two meet."""
        _, (below, _), (above, _), _ = self.outline
        shoulder = self.bottom + HALF_CELL if self.shape is Shape.POINTS_UP else self.top - HALF_CELL
        side = [(below, self.bottom - HALF_CELL), (self.half_width, shoulder), (above, self.top + HALF_CELL)]
        return [*((x + HALF_CELL, y) for x, y in side), *((-x - HALF_CELL, y) for x, y in reversed(side))]


@dataclass(frozen=True, kw_only=True)
class Piece:
    name: str  # what files call it, so it never changes
    plural: str
    hitbox: Hitbox
    effect: PieceEffect
    seen_by: int
    look: Look
    upside_down: str = ""  # the name of what flipping makes of it, if that is another piece
    tip: str
    keys: tuple[str, ...] = ()
    icon: str  # a Material Design icon

    def __post_init__(self) -> None:
        is_plain = self.hitbox.shape is Shape.RECTANGLE and not self.hitbox.touch_counts
        if (self.effect is PieceEffect.CARRIES or self.look is Look.BLOCK) and not is_plain:
            raise ValueError(f"{self.name} carries or looks like a block, so it must be a rectangle, safe to touch.")

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()


# An obstacle's kind is its piece's place in this table. New rows go last.
PIECES = (
    Piece(
        name="box",
        plural="boxes",
        hitbox=Hitbox(),
        effect=PieceEffect.CARRIES,
        seen_by=SEES_BOXES,
        look=Look.BLOCK,
        tip="Paint boxes: safe on top, deadly from the side",
        keys=("B", "1"),
        icon="square-outline",
    ),
    Piece(
        name="spike",
        plural="spikes",
        hitbox=Hitbox(Shape.POINTS_UP, touch_counts=True),
        effect=PieceEffect.KILLS,
        seen_by=SEES_SPIKES,
        look=Look.HAZARD,
        upside_down="hanging_spike",
        tip="Paint spikes",
        keys=("S", "2"),
        icon="triangle-outline",
    ),
    Piece(
        name="hanging_spike",
        plural="hanging spikes",
        hitbox=Hitbox(Shape.POINTS_DOWN),
        effect=PieceEffect.KILLS,
        seen_by=SEES_SPIKES,
        look=Look.HAZARD,
        upside_down="spike",
        tip="Paint spikes that point down",
        keys=("H", "3"),
        icon="triangle-down-outline",
    ),
)

KINDS = {piece.name: kind for kind, piece in enumerate(PIECES)}


class Kind(IntEnum):
    """The 2017 program's three, which the generator and .gdat files name. Other pieces need no entry."""

    BOX = KINDS["box"]
    SPIKE = KINDS["spike"]
    HANGING_SPIKE = KINDS["hanging_spike"]


def by_kind(value_of: Callable[[Piece], object]) -> NDArray[np.int64]:
    """One or more numbers for each piece, to be indexed with a column of kinds."""
    return np.array([value_of(piece) for piece in PIECES], np.int64)
