"""Seeded, winnable levels: a row of motifs, each proved by the solver, with room to land in between."""

import functools
import math
from typing import NamedTuple

import numpy as np

from levels.errors import LevelError
from levels.model import CELL, HALF_CELL, MAX_X, RUN_OUT, Level, Obstacles, X
from sandbox.games.gde.generator.motifs import OPEN_MOTIFS, Dice, Motif, Sketch, dead_end, spike_row
from sandbox.games.gde.rules.solving import WIDEST_WINDOW
from sandbox.games.gde.solver.verdict import is_winnable, solve

MIN_LENGTH = 20
MAX_LENGTH = MAX_X // CELL

_FIRST_COLUMN = 8
_RUN_UP = 7  # cells before a motif on trial
_EASIEST_WINDOW, _HARDEST_WINDOW = 20, 2  # ticks: the tightest jump allowed at difficulty 0 and 1
_TRIES = 6  # at one motif, before another takes its turn


class _Section(NamedTuple):
    """Columns count from the motif's first."""

    obstacles: Obstacles
    width: int
    window: int  # of its tightest jump; 0 if it cannot be passed
    run_up: int  # clear cells that it needs before it
    landing: int  # and after it


def generate(seed: int, length: int, difficulty: float = 0.5, dead_ends: bool = True) -> Level:
    """`length` is in cells, from the start to the finish. `difficulty` runs from 0 to 1."""
    if not MIN_LENGTH <= length <= MAX_LENGTH:
        raise LevelError(f"A generated level is {MIN_LENGTH} to {MAX_LENGTH:,} cells long, not {length:,}.")
    if not 0 <= difficulty <= 1:
        raise LevelError(f"A generated level's difficulty is from 0 to 1, not {difficulty}.")
    motifs = (*OPEN_MOTIFS, dead_end) if dead_ends else OPEN_MOTIFS
    return Level.of(f"Generated {seed}", row_of_motifs(Dice(seed, difficulty), motifs, length))


def row_of_motifs(dice: Dice, motifs: tuple[Motif, ...], length: int) -> Obstacles:
    end = length - RUN_OUT // CELL
    sections, columns = _lay_out(dice, motifs, end)
    # What is left over widens the gaps, so that the level has exactly the length asked for.
    spare = end - columns[-1] - sections[-1].width
    shifts = np.array(columns) + spare * np.arange(1, len(sections) + 1) // len(sections)
    rows = np.concatenate([section.obstacles for section in sections])
    rows[:, X] += CELL * np.repeat(shifts - _RUN_UP, [len(section.obstacles) for section in sections])
    return rows


def _lay_out(dice: Dice, motifs: tuple[Motif, ...], end: int) -> tuple[list[_Section], list[int]]:
    sections: list[_Section] = []
    columns: list[int] = []
    deck: list[Motif] = []
    clear_from = misfits = 0
    while misfits < _TRIES or not sections:
        # Drawn like cards, so that no motif comes again until most others have.
        deck = deck or [*motifs, spike_row]
        section = _passable(dice, deck.pop(dice.between(0, len(deck) - 1)))
        if section:
            column = max(clear_from + section.run_up + dice.scaled(2, 0), _FIRST_COLUMN)
            if column + section.width > end:
                misfits += 1
            else:
                sections.append(section)
                columns.append(column)
                clear_from = column + section.width + section.landing
    return sections, columns


def _passable(dice: Dice, motif: Motif) -> _Section | None:
    tightest = round(_EASIEST_WINDOW * (_HARDEST_WINDOW / _EASIEST_WINDOW) ** dice.difficulty)
    for _ in range(_TRIES):
        sketch = Sketch()
        motif(dice, sketch)
        section = _tried(bytes(value for place, kind in sketch.cells.items() for value in (*place, kind)))
        if section.window >= tightest:
            return section
    return None


@functools.lru_cache(maxsize=1 << 14)
def _tried(cells: bytes) -> _Section:
    """Solves a motif alone. Whole cells are whole ticks, so its path fits wherever the ground around it is clear."""
    table = np.frombuffer(cells, np.uint8).reshape(-1, 3).astype(np.int32)
    level = Level.of("", table * (CELL, CELL, 1) + (_RUN_UP * CELL + HALF_CELL, 0, 0))
    width = int(table[:, X].max()) + 1
    if not is_winnable(level) or (verdict := solve(level)).path.y[-1]:
        return _Section(level.obstacles, width, 0, 0, 0)
    take_off = verdict.windows[0].left if verdict.windows else level.finish
    landed = int(verdict.path.bodies["x"][np.flatnonzero(verdict.path.y).max(initial=0) + 1])
    run_up = max(_RUN_UP - take_off // CELL, 2)
    landing = max(math.ceil(landed / CELL) - _RUN_UP - width, 1)
    return _Section(
        level.obstacles, width, verdict.tightest.ticks if verdict.tightest else WIDEST_WINDOW, run_up, landing
    )
