"""Levels for generalists to practise on. Each has a style of its own, and most of it is drawn freehand.

A creature that only meets a dozen motifs learns to spot them by whatever happens to stand near. Here the same jump
comes with every kind of footing, ceiling and ornament, so that only what bears on the jump is worth looking at.
"""

from dataclasses import dataclass

from levels.model import Kind, Level
from sandbox.games.gde.generator import classic
from sandbox.games.gde.generator.classic import row_of_motifs
from sandbox.games.gde.generator.interface import Generator
from sandbox.games.gde.generator.motifs import OPEN_MOTIFS, Dice, Motif, Sketch

_HIGHEST = 10  # cells, of a platform's top
_PRACTICE_CELLS = 190
_EASIEST, _HARDEST = 60, 95  # percent of difficulty
_FIXED = 2  # motifs in a level's deck, beside the freehand ones
_RISES = (-3, -2, -1, 0, 1, 1, 2), (0,), (-1, -1, 0, 1, 1), (-1, 0, 1, 1, 1), (1, 1, 2, 2)  # cells


@dataclass(frozen=True)
class _Style:
    """The chance of each."""

    floating: float
    pits: float
    ceilings: float
    ornaments: float
    gaps: float
    narrow: float
    strays: float

    def stretch(self, dice: Dice, sketch: Sketch) -> None:
        """Its parts stand so near that the way off one bears on the next."""
        for index in range(dice.between(1, 3)):
            sketch.pen += dice.between(2, 7) * (index > 0)
            (self._platforms if dice.chance(0.7) else self._clump)(dice, sketch)
        self._adorn(dice, sketch)

    def _platforms(self, dice: Dice, sketch: Sketch) -> None:
        """A row of them that is rugged, level, bumpy, rising or steep."""
        height, rises = 0, dice.one_of(*_RISES[:3], *_RISES)
        for _ in range(dice.between(1, 3 + 4 * dice.chance(0.5))):
            rise = dice.one_of(*rises) if height else dice.one_of(1, 1, 2)
            before, height = height, min(max(height + rise, 1), _HIGHEST)
            if dice.chance(self.gaps if before else 0.3) or before == height:
                self._gap(dice, sketch, min(dice.one_of(1, 1, 2, 2, 3, 3, 4), 4 - max(rise, 0)), min(before, height))
            self._platform(dice, sketch, height)
        sketch.spikes(dice.between(1, 4) * dice.chance(0.5))

    def _clump(self, dice: Dice, sketch: Sketch) -> None:
        """Spikes and low stacks, side by side or so near that one jump's landing is the next one's take-off."""
        for index in range(dice.between(1, 3)):
            sketch.pen += dice.between(1, 6) * (index > 0 and dice.chance(0.7))
            width, height = dice.between(1, 3), dice.one_of(0, 0, 0, 0, 0, 1, 1, 1, 2, 2)
            if not height or dice.chance(0.3):
                sketch.spikes(width, height)
            else:
                sketch.block(width, height)

    def overhang(self, dice: Dice, sketch: Sketch) -> None:
        """Something in the air, with or without a need to jump near it."""
        width, row, kind = dice.between(1, 8), dice.between(1, 4), Kind(dice.between(0, 2))
        sketch.pen = dice.between(0, 8)
        sketch.fill(kind, sketch.pen, row + (kind is Kind.SPIKE), width)
        thickness = 1 if kind is Kind.SPIKE else dice.between(1, 3)
        sketch.fill(Kind.BOX, sketch.pen, row + (kind is Kind.HANGING_SPIKE), width, thickness)
        if dice.chance(0.6):
            sketch.fill(Kind.SPIKE, dice.between(0, sketch.pen + width + 4), 0, dice.between(1, 3))

    def _gap(self, dice: Dice, sketch: Sketch, width: int, lower_side: int) -> None:
        floor = max(lower_side - dice.between(0, 2), 0) * dice.chance(0.4)
        if dice.chance(self.pits):
            sketch.spikes(width, floor)
        else:
            sketch.block(width, floor)

    def _platform(self, dice: Dice, sketch: Sketch, height: int) -> None:
        start, width = sketch.pen, dice.between(1, 3) if dice.chance(self.narrow) else dice.between(3, 10)
        underside = dice.between(1, height - 1) if height > 1 and dice.chance(0.25) else height - 1
        underside *= dice.chance(self.floating)
        sketch.fill(Kind.BOX, start, underside, width, height - underside)
        sketch.pen += width
        if underside and dice.chance(self.pits):
            clear = dice.between(0, min(width - 1, 3)) * dice.chance(0.5)
            sketch.fill(Kind.SPIKE, start + clear, 0, width - clear)
        if underside > 1 and dice.chance(0.3):
            sketch.fill(Kind.HANGING_SPIKE, start, underside - 1, width)
        if dice.chance(0.5 if width > 3 else 0.1):
            spikes = dice.between(1, min(width, 3))
            sketch.fill(Kind.SPIKE, start + dice.between(0, width - spikes), height, spikes)

    def _adorn(self, dice: Dice, sketch: Sketch) -> None:
        """Stray pieces, and things overhead, from low enough to matter to far out of reach."""
        tops = [0] * (sketch.pen + 16)
        for column, row in sketch.cells:
            tops[column] = max(tops[column], row + 1)
        for _ in range(dice.between(1, 3) * dice.chance(self.strays)):
            column = dice.between(0, sketch.pen + 3)
            sketch.fill(Kind(dice.between(0, 2)), column, dice.between(0, tops[column] + 4), dice.between(1, 2))
        for chance, low, high in ((self.ceilings, 1, 4), (self.ceilings, 3, 5), (self.ornaments, 5, 8)):
            if dice.chance(chance):
                start, width = dice.between(0, sketch.pen + 2), dice.between(1, 9)
                row = max(tops[start : start + width]) + dice.between(low, high)
                hangs = dice.chance(0.6)
                sketch.fill(Kind.HANGING_SPIKE, start, row, width * hangs)
                sketch.fill(Kind.BOX, start, row + hangs, width, dice.between(1, 3))


def varied_level(seed: int, length: int) -> Level:
    dice = Dice(seed, 0)
    dice.difficulty = dice.between(_EASIEST, _HARDEST) / 100
    tenths = (0, 10), (4, 10), (0, 4), (0, 4), (2, 10), (4, 10), (0, 3)
    style = _Style(*(dice.between(low, high) / 10 for low, high in tenths))
    fixed = [dice.one_of(*OPEN_MOTIFS) for _ in range(_FIXED)]
    motifs: tuple[Motif, ...] = (*[style.stretch] * 9, style.overhang, *fixed)
    return Level.of(f"Generated {seed}", row_of_motifs(dice, motifs, length))


GENERATOR = Generator(
    generate=classic.generate,
    practice_level=lambda seed: varied_level(seed, _PRACTICE_CELLS),
    min_length=classic.MIN_LENGTH,
    max_length=classic.MAX_LENGTH,
    has_dead_ends=True,
)
