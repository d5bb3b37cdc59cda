"""What eyes see as rows of bits, one for each tick along x. A quicker `physics.sight` for ordinary levels."""

import numpy as np
from numpy.typing import NDArray

from levels.model import CELL, HALF_CELL, KIND, X, Y
from levels.pieces import SEES_BOXES, SEES_SPIKES
from sandbox.games.gde.brain.network import WORD
from sandbox.games.gde.rules.classic.physics import ALL_BITS, BOTTOM, HALF_WIDTH, MARGIN, SEEN_BY, SPEED, TOP, Terrain
from sandbox.kernels.decorators import inner

Raster = NDArray[np.uint64]
"""[what the eye sees - 1, row, word]. Row 0 is below the ground, the last is the empty sky, and each is a cell high."""

_MOST_WORDS = 1 << 23
_CELL_TICKS = CELL // SPEED


def raster_of(terrain: Terrain) -> Raster:
    """Empty where obstacles lie between the rows or underground, do not fill their cells, or are spread too widely."""
    obstacles = terrain.obstacles
    rows = int(obstacles[:, Y].max(initial=0)) // CELL + 3
    words = len(terrain.column_starts) * _CELL_TICKS // WORD + 2
    fills_cell = (terrain.hitboxes[:, [HALF_WIDTH, BOTTOM, TOP]] == (HALF_CELL, 0, CELL)).all(axis=1)
    is_ragged = (obstacles[:, Y] % CELL).any() or not fills_cell[obstacles[:, KIND]].all()
    if is_ragged or (obstacles[:, Y] < 0).any() or 3 * rows * words > _MOST_WORDS:
        return np.zeros((0, 0, 0), np.uint64)
    raster = np.zeros((3, rows, words), np.uint64)
    for sees in (SEES_BOXES, SEES_SPIKES):
        seen = obstacles.compress((terrain.hitboxes[:, SEEN_BY] & sees != 0)[obstacles[:, KIND]], axis=0)
        first, row = -((HALF_CELL - MARGIN - seen[:, X]) // SPEED), seen[:, Y] // CELL + 1
        for tick in (np.maximum(first + offset, 0) for offset in range(_CELL_TICKS)):
            np.bitwise_or.at(raster[sees - 1], (row, tick // WORD), np.uint64(1) << (tick % WORD).astype(np.uint64))
    raster[SEES_BOXES - 1, 0] = ALL_BITS
    raster[-1] = raster[0] | raster[1]
    return raster


@inner
def read_raster(raster: Raster, sees: int, x: int, y: int, ticks: int) -> np.uint64:
    """As `physics.sight`, for an x that is a whole number of ticks."""
    layer, row = np.uint64(sees - 1), np.uint64(min(max(y + CELL, 0), CELL * (raster.shape[1] - 1))) // np.uint64(CELL)
    tick = np.uint64(x + MARGIN) // np.uint64(SPEED)
    word, bit, one = tick // np.uint64(WORD), tick % np.uint64(WORD), np.uint64(1)
    bits = raster[layer, row, word] >> bit | raster[layer, row, word + one] << one << (np.uint64(WORD - 1) - bit)
    return np.uint64(bits & ALL_BITS >> np.uint64(WORD - ticks))
