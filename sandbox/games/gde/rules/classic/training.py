"""The classic physics in the form that training needs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.model import CELL, KIND, Kind, Level, X, Y
from levels.pieces import SEES_BOXES
from sandbox.games.gde.brain.genome import EYE_DEPTH, EYE_STEP
from sandbox.games.gde.rules.classic.physics import (
    BOTTOM,
    HALF_WIDTH,
    HITBOXES,
    SEEN_BY,
    SPEED,
    TOP,
    Terrain,
    move,
    terrain_of,
)
from sandbox.games.gde.rules.rule_set import GROUNDED, State
from sandbox.games.gde.rules.training import NO_CEILING, Grain, Patches, TrainingRules, end_to_end
from sandbox.kernels.decorators import Record, inner

_BELOW_GROUND = EYE_DEPTH * EYE_STEP  # px. Row 0 is as deep as an eye can look.
_ENDLESS = 1 << 40  # columns


@inner
def classic_rise(body: Record) -> int:
    return int(-(-body.v * 3 // 25))  # v is in tenths of a pixel a tick


class ClassicTerrains(NamedTuple):
    column_starts: NDArray[np.int64]
    first_columns: NDArray[np.int64]
    obstacles: NDArray[np.int64]
    first_obstacles: NDArray[np.int64]
    hitboxes: NDArray[np.int64]

    def advance(self, level: int, finish: int, state: State) -> int:
        body = state[0]
        column_starts = self.column_starts[self.first_columns[level] : self.first_columns[level + 1]]
        obstacles = self.obstacles[self.first_obstacles[level] : self.first_obstacles[level + 1]]
        terrain = Terrain(column_starts, obstacles, self.hitboxes)
        x, y, v = int(np.int64(body.x)), int(np.int64(body.y)), int(np.int64(body.v))
        body.x, body.y, body.v, body.status = move(terrain, finish, x, y, v, int(np.int64(body.status)), body.held)
        return int(body.x)

    def locate(self, body: Record, row_height: int, view: Record) -> None:
        view.column = body.x // EYE_STEP
        view.row = (body.y + _BELOW_GROUND) // row_height
        view.up = EYE_STEP // row_height
        view.floor, view.ceiling = 0, 2 * NO_CEILING
        view.rise = classic_rise(body)
        view.has_choice = body.status == GROUNDED

    def motion(self, state: State) -> int:
        return int(state[0].y * 40_503 + state[0].v)

    def likeness(self, level: int, state: State, grain: Grain) -> int:
        """Classic bodies have so few states that every grain can be exact."""
        return int((state[0].y << 16) + state[0].v)


def _join(levels: Sequence[Level]) -> ClassicTerrains:
    terrains = [terrain_of(level) for level in levels]
    columns = end_to_end([terrain.column_starts for terrain in terrains])
    obstacles = end_to_end([terrain.obstacles for terrain in terrains])
    return ClassicTerrains(*columns, *obstacles, terrains[0].hitboxes)


def _patches(levels: Sequence[Level]) -> tuple[int, list[Patches]]:
    """Rows are a single pixel high if any obstacle has an edge between two steps of an eye."""
    is_off_grid = any((_heights(level) % EYE_STEP).any() for level in levels)
    row_height = 1 if is_off_grid else EYE_STEP
    return row_height, [_patches_of(level, row_height) for level in levels]


def _heights(level: Level) -> NDArray[np.int64]:
    """Returns the lower and the upper edge of each obstacle."""
    return level.obstacles[:, Y, None] + HITBOXES[level.obstacles[:, KIND]][:, [BOTTOM, TOP]]


def _patches_of(level: Level, row_height: int) -> Patches:
    hitboxes = HITBOXES[level.obstacles[:, KIND]]
    sides = level.obstacles[:, X, None] + hitboxes[:, HALF_WIDTH, None] * [-1, 1]
    columns = -(-sides // EYE_STEP)
    rows = (_heights(level) + _BELOW_GROUND) // row_height
    ground = -_ENDLESS, _ENDLESS, 0, _BELOW_GROUND // row_height, SEES_BOXES
    return np.vstack([np.column_stack([columns, rows, hitboxes[:, SEEN_BY]]), ground])


CLASSIC_TRAINING = TrainingRules(
    _join,
    _patches,
    most_decisions=lambda level: (level.finish + CELL) // SPEED,
    tiny_level=Level.of("warm-up", [(425, 0, Kind.SPIKE)]),
    steers_in_air=False,
    has_graph=True,
)
