"""The Dash physics in the form that training needs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.dash.gmd import new_dash_level
from levels.model import HALF_CELL, Level
from sandbox.games.gde.brain.genome import EYE_HEIGHT, EYE_STEP
from sandbox.games.gde.rules.dash.body import PX, SKY, TICKS_PER_DECISION, up_of
from sandbox.games.gde.rules.dash.likeness import dash_likeness
from sandbox.games.gde.rules.dash.physics import move
from sandbox.games.gde.rules.dash.sight import MARGIN, SEEN_BY, SQUARE, corridor_rows, square_of
from sandbox.games.gde.rules.dash.terrain import DashTerrain, pieces_of, terrain_of
from sandbox.games.gde.rules.rule_set import DEAD
from sandbox.games.gde.rules.training import Grain, Patches, TrainingRules, end_to_end
from sandbox.kernels.decorators import Record, inner

_ROWS_TO_FEET = HALF_CELL // EYE_STEP
_ANY_WIDTH = 1 << 50
_HIGHEST_ROW = SKY // SQUARE + 2 * EYE_HEIGHT


@inner
def dash_rise(body: Record) -> int:
    return int(-(-body.v * 9 // 5000))


class DashTerrains(NamedTuple):
    columns: NDArray[Any]
    first_columns: NDArray[np.int64]
    pieces: NDArray[Any]
    first_pieces: NDArray[np.int64]
    finishes: NDArray[np.int64]  # in exact lengths

    def advance(self, level: int, finish: int, body: Record) -> int:
        columns = self.columns[self.first_columns[level] : self.first_columns[level + 1]]
        pieces = self.pieces[self.first_pieces[level] : self.first_pieces[level + 1]]
        terrain = DashTerrain(columns, pieces, self.finishes[level])
        for _ in range(TICKS_PER_DECISION):
            move(terrain, body)
            if body.status >= DEAD:
                break
        return int(body.exact_x // PX)

    def locate(self, body: Record, row_height: int, view: Record) -> None:
        view.column, centre_row = square_of(body)
        view.row = centre_row - up_of(body) * _ROWS_TO_FEET
        view.up = up_of(body)
        view.floor, view.ceiling = corridor_rows(body)
        view.rise = dash_rise(body)
        view.has_choice = True

    def motion(self, body: Record) -> int:
        return int(body.exact_y * 40_503 + body.v)

    def likeness(self, body: Record, grain: Grain) -> int:
        return dash_likeness(body, grain, _ANY_WIDTH)


def _join(levels: Sequence[Level]) -> DashTerrains:
    terrains = [terrain_of(level) for level in levels]
    return DashTerrains(
        *end_to_end([terrain.columns for terrain in terrains]),
        *end_to_end([terrain.pieces for terrain in terrains]),
        np.array([terrain.finish for terrain in terrains], np.int64),
    )


def _patches(levels: Sequence[Level]) -> tuple[int, list[Patches]]:
    return EYE_STEP, [_patches_of(level) for level in levels]


def _patches_of(level: Level) -> Patches:
    pieces = pieces_of(level)

    def squares(middle: str, half: str) -> NDArray[np.int64]:
        """Returns the first square whose middle each piece covers, and the one past the last."""
        reach = pieces[half] + MARGIN[pieces["role"]]
        middles = pieces[middle] - SQUARE // 2
        return np.column_stack([-((reach - middles) // SQUARE), (middles + reach) // SQUARE + 1]).clip(0)

    rows = squares("y", "half_height").clip(max=_HIGHEST_ROW)
    return np.column_stack([squares("x", "half_width"), rows, SEEN_BY[pieces["role"]]])


DASH_TRAINING = TrainingRules(
    _join,
    _patches,
    shortest_decision=6,
    tiny_level=new_dash_level("warm-up", ["1,8,2,255,3,15"]),
    sky_row=SKY // SQUARE - 10,
)
