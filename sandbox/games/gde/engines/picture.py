"""What eyes see in a run's levels, worked out once for every place. A quicker `RuleSet.sight`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.model import CLASSIC, KIND, Level, X, Y
from levels.pieces import SEES_BOXES
from sandbox.games.gde.brain.genome import EYE_DEPTH, EYE_HEIGHT, EYE_REACH, EYE_STEP, FAR_REACH
from sandbox.games.gde.rules.classic import physics as classic
from sandbox.games.gde.rules.dash import sight as dash
from sandbox.games.gde.rules.dash.body import SKY
from sandbox.games.gde.rules.dash.terrain import pieces_of, terrain_of
from sandbox.storage.errors import UserError

BELOW_GROUND = EYE_DEPTH * EYE_STEP  # px of a classic level that the picture shows
MOST_SQUARES = 1 << 28

_AHEAD = FAR_REACH + 20  # columns past the finish
_DASH_ROWS = SKY // dash.SQUARE + 2 * EYE_HEIGHT

Patches = NDArray[np.int64]
"""Rows of: the first column and the one past the last, the same for rows, and the eyes that see it."""


class Picture(NamedTuple):
    column_starts: NDArray[np.uint32]  # in `squares`, a column for each EYE_STEP. Columns that look alike share.
    squares: NDArray[np.uint8]  # a bit for each Detector
    top_row: int  # it is empty, as is all above it
    row_height: int  # px


def picture_of(levels: Sequence[Level]) -> tuple[Picture, list[int]]:
    """And each level's column for x = 0."""
    if levels[0].rules == CLASSIC:
        edges = (level.obstacles[:, Y, None] + _classic_heights(level) for level in levels)
        row_height = 1 if any((each % EYE_STEP).any() for each in edges) else EYE_STEP
        all_patches = [_classic_patches(level, row_height) for level in levels]
    else:
        row_height, all_patches = EYE_STEP, [_dash_patches(level) for level in levels]
    rows = 1 + max(int(patches[:, 3].max(initial=0)) for patches in all_patches)
    known: dict[bytes, int] = {}
    columns, origins, width = [], [], 0
    for level, patches in zip(levels, all_patches, strict=True):
        across = np.arange(-EYE_REACH, max(level.finish, 0) // EYE_STEP + _AHEAD)
        borders = np.unique([across[0], *patches[:, :2].clip(across[0], across[-1] + 1).ravel()])
        if (len(known) + len(borders)) * rows > MOST_SQUARES:
            raise UserError("These levels are too tall and too varied to train on. Choose fewer or lower ones.")
        strips = np.zeros((len(borders), rows), np.uint8)
        spans = np.searchsorted(borders, patches[:, :2].clip(across[0], across[-1] + 1))
        for left, right, bottom, top, seen_by in np.column_stack([spans, patches[:, 2:].clip(0)]).tolist():
            strips[left:right, bottom:top] |= seen_by
        numbers = np.array([known.setdefault(strip.tobytes(), len(known)) for strip in strips])
        columns.append(numbers[np.searchsorted(borders, across, side="right") - 1])
        origins.append(width + EYE_REACH)
        width += len(across)
    starts, squares = (rows * np.concatenate(columns)).astype(np.uint32), bytearray().join(known)
    return Picture(starts, np.frombuffer(squares, np.uint8), rows - 1, row_height), origins


def _classic_heights(level: Level) -> NDArray[np.int64]:
    return classic.HITBOXES[level.obstacles[:, KIND]][:, [classic.BOTTOM, classic.TOP]]


def _classic_patches(level: Level, row_height: int) -> Patches:
    obstacles = level.obstacles.astype(np.int64)
    hitboxes = classic.HITBOXES[obstacles[:, KIND]]
    across = -(-(obstacles[:, X, None] + hitboxes[:, classic.HALF_WIDTH, None] * [-1, 1]) // EYE_STEP)
    up = (obstacles[:, Y, None] + _classic_heights(level) + BELOW_GROUND) // row_height
    ground = -EYE_REACH, level.finish + _AHEAD, 0, BELOW_GROUND // row_height, SEES_BOXES
    return np.vstack([np.column_stack([across, up, hitboxes[:, classic.SEEN_BY]]), ground])


def _dash_patches(level: Level) -> Patches:
    terrain = terrain_of(level)
    pieces = terrain.pieces if terrain.crowded_out else pieces_of(level)

    def squares(middle: str, half: str) -> NDArray[np.int64]:
        reach, middles = pieces[half] + dash.MARGIN[pieces["role"]], pieces[middle] - dash.SQUARE // 2
        return np.column_stack([-((reach - middles) // dash.SQUARE), (middles + reach) // dash.SQUARE + 1]).clip(0)

    up = squares("y", "half_height").clip(max=_DASH_ROWS)
    return np.column_stack([squares("x", "half_width"), up, dash.SEEN_BY[pieces["role"]]])
