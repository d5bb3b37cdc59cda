"""The generator's vocabulary. A motif sketches one challenge, in cells, that starts and ends on the ground.

A motif need not be winnable: the generator keeps only those that the solver passes.
"""

import random
from collections.abc import Callable
from typing import TypeVar

from levels.model import Kind

Choice = TypeVar("Choice")


class Dice:
    """Built on `random()` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: int, difficulty: float) -> None:
        self._random = random.Random(str(seed)).random
        self.difficulty = difficulty

    def between(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def one_of(self, *choices: Choice) -> Choice:
        return choices[self.between(0, len(choices) - 1)]

    def chance(self, easy: float, hard: float | None = None) -> bool:
        return self._random() < easy + ((easy if hard is None else hard) - easy) * self.difficulty

    def scaled(self, easy: int, hard: int) -> int:
        """From one to the other, most often near where the difficulty points."""
        share = min(max(self.difficulty + 0.8 * (self._random() - 0.5), 0.0), 1.0)
        return round(easy + (hard - easy) * share)


class Sketch:
    """Cells, and a pen that moves right as things are laid."""

    def __init__(self) -> None:
        self.cells: dict[tuple[int, int], Kind] = {}
        self.pen = 0

    def fill(self, kind: Kind, column: int, row: int, width: int = 1, height: int = 1) -> None:
        self.cells |= {(column + dx, row + dy): kind for dx in range(width) for dy in range(height)}

    def block(self, width: int, height: int) -> None:
        self.fill(Kind.BOX, self.pen, 0, width, height)
        self.pen += width

    def spikes(self, width: int, floor: int = 0) -> None:
        self.fill(Kind.SPIKE, self.pen, floor, width)
        self.block(width, floor)

    def roof(self, column: int, row: int, width: int) -> None:
        """Hanging spikes in `row`, under boxes that are too high to land on from the ground."""
        self.fill(Kind.HANGING_SPIKE, column, row, width)
        self.fill(Kind.BOX, column, row + 1, width, max(3 - row, 1))


_SIGN_ROW = 6  # above the highest jump from a step

Motif = Callable[[Dice, Sketch], None]


def spike_row(dice: Dice, sketch: Sketch) -> None:
    sketch.spikes(dice.scaled(1, 3))


def rhythm(dice: Dice, sketch: Sketch) -> None:
    for _ in range(dice.between(2, 3)):
        sketch.spikes(dice.between(1, dice.scaled(1, 3)))
        sketch.pen += dice.scaled(5, 2) + dice.between(0, 1)


def wall(dice: Dice, sketch: Sketch) -> None:
    sketch.spikes(dice.chance(0.1, 0.6))
    sketch.block(dice.between(1, 4), dice.scaled(1, 3))
    sketch.spikes(dice.between(0, dice.scaled(1, 3)))


def stairs(dice: Dice, sketch: Sketch) -> None:
    height = 0
    for _ in range(dice.between(2, 3)):
        height += 1 + (height < 3 and dice.chance(0.1, 0.5))
        sketch.block(dice.scaled(4, 2) + dice.between(0, 1), height)
        sketch.spikes(dice.between(1, 2) * dice.chance(0.1, 0.6))
    while (height := height - dice.between(1, 3)) > 0:
        sketch.block(dice.between(2, 4), height)
    sketch.spikes(dice.between(0, dice.scaled(1, 3)))


def plateau(dice: Dice, sketch: Sketch) -> None:
    height = dice.between(1, 2)
    sketch.block(dice.scaled(5, 3), height)
    for _ in range(dice.between(1, 2)):
        sketch.spikes(dice.scaled(1, 2), height - dice.chance(0.35))
        sketch.block(dice.scaled(5, 2) + dice.between(0, 1), height)


def low_ceiling(dice: Dice, sketch: Sketch) -> None:
    """Where a jump is fatal, between places where one is needed."""
    if dice.chance(0.3, 0.8):
        sketch.spikes(dice.scaled(1, 2))
        sketch.pen += dice.scaled(5, 2)
    width = dice.between(2, 7)
    sketch.roof(sketch.pen, dice.between(1, 3), width)
    sketch.pen += width + dice.scaled(5, 2)
    sketch.spikes(dice.scaled(1, 2))


def stepping_stones(dice: Dice, sketch: Sketch) -> None:
    height = 1
    sketch.block(dice.between(2, 3), height)
    for _ in range(dice.between(2, 4)):
        height = min(max(height + dice.between(-1, 1), 1), 4)
        sketch.spikes(dice.between(2, dice.scaled(2, 4)))
        sketch.block(dice.scaled(3, 1), height)


def floating_slabs(dice: Dice, sketch: Sketch) -> None:
    row = dice.between(0, 1)
    for index in range(dice.between(2, 4)):
        width = dice.scaled(4, 1) + dice.between(0, 1)
        if index:
            row = min(max(row + dice.between(-1, 1), 1), 4)
            sketch.spikes(dice.scaled(1, 3) + width)
        else:
            sketch.pen += width
        sketch.fill(Kind.BOX, sketch.pen - width, row, width)


def gate(dice: Dice, sketch: Sketch) -> None:
    """A wall with a window in it."""
    sill, width = dice.between(1, 2), dice.between(1, 3)
    sketch.block(dice.scaled(4, 0), sill)
    sketch.roof(sketch.pen, sill + dice.scaled(3, 2), width)
    sketch.block(width, sill)
    sketch.spikes(dice.between(0, 1))


def drop(dice: Dice, sketch: Sketch) -> None:
    """A ledge to fall from without jumping."""
    height = dice.between(1, 2)
    sketch.block(dice.scaled(6, 3), height)
    sketch.roof(sketch.pen, height + 2, dice.between(2, 4))
    sketch.spikes(dice.between(0, height - 1))
    sketch.pen += dice.scaled(9, 5)
    sketch.spikes(dice.scaled(1, 2))


def fork(dice: Dice, sketch: Sketch) -> None:
    """Two lanes: the upper has spikes to jump, and the lower is a tunnel with one just beyond it."""
    start, width = _two_lanes(dice, sketch)
    sketch.fill(Kind.SPIKE, start + dice.between(3, width - 3), 3, dice.scaled(1, 2))
    sketch.pen += dice.scaled(5, 3)
    sketch.spikes(1)


def dead_end(dice: Dice, sketch: Sketch) -> None:
    """Two lanes, of which one is shut at its far end.

    An arrow over the fork points to the open one. Without one, two such forks can look alike and need opposite
    choices, and then no creature could win the level.
    """
    start, _ = _two_lanes(dice, sketch)
    is_lower_shut = dice.chance(0.6)
    sketch.fill(Kind.SPIKE if is_lower_shut else Kind.HANGING_SPIKE, start - 1, _SIGN_ROW + is_lower_shut)
    sketch.fill(Kind.BOX, start - 1, _SIGN_ROW + (not is_lower_shut))
    if is_lower_shut:
        sketch.fill(Kind.BOX, sketch.pen - 1, 0, 1, 2)
        sketch.fill(Kind.SPIKE, sketch.pen - 2, 0)
    else:
        sketch.fill(Kind.BOX, sketch.pen - 1, 3, 1, 4)
        sketch.fill(Kind.SPIKE, sketch.pen - 2, 3)


def _two_lanes(dice: Dice, sketch: Sketch) -> tuple[int, int]:
    """A step, and a deck that is either jumped onto from it or passed under. Returns the deck's start and width."""
    sketch.block(dice.between(3, 4), 1)
    start, width = sketch.pen + 2, dice.between(7, 8 + dice.scaled(0, 5))
    sketch.fill(Kind.BOX, start, 2, width)
    sketch.pen = start + width
    return start, width


OPEN_MOTIFS: tuple[Motif, ...] = (
    spike_row,
    rhythm,
    wall,
    stairs,
    plateau,
    low_ceiling,
    stepping_stones,
    floating_slabs,
    gate,
    drop,
    fork,
)
