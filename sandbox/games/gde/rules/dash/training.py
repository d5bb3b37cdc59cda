"""The Dash physics in the form that training needs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.dash.gmd import new_dash_level
from levels.model import HALF_CELL, Level
from sandbox.games.gde.brain.genome import EYE_STEP
from sandbox.games.gde.rules.dash.body import TICKS_PER_DECISION, up_of
from sandbox.games.gde.rules.dash.building.whole import built, terrain_of
from sandbox.games.gde.rules.dash.likeness import dash_likeness
from sandbox.games.gde.rules.dash.physics import play
from sandbox.games.gde.rules.dash.pose import SQUARE, show_to_a_brain
from sandbox.games.gde.rules.dash.sight import patches_of
from sandbox.games.gde.rules.dash.state import body_of, game_of
from sandbox.games.gde.rules.dash.terrain import TERRAIN
from sandbox.games.gde.rules.rule_set import State
from sandbox.games.gde.rules.training import Grain, Patches, TrainingRules, end_to_end
from sandbox.kernels.bits import as_bool, as_int
from sandbox.kernels.decorators import Record, inner
from sandbox.kernels.records import row_of

_ROWS_TO_FEET = HALF_CELL // EYE_STEP
_ROWS_IN_A_FALL = 10  # No body falls so far between two decisions.


@inner
def dash_rise(body: Record) -> int:
    return as_int(body.rise)


class DashTerrains(NamedTuple):
    blocks: NDArray[np.int64]
    firsts: NDArray[np.int64]

    def advance(self, level: int, finish: int, state: State) -> int:
        terrain = row_of(self.blocks, 8 * self.firsts[level], TERRAIN, 0)
        play(terrain, game_of(state), state[0].held, as_int(TICKS_PER_DECISION), as_bool(False))
        show_to_a_brain(terrain, game_of(state), finish, state[0])
        return int(state[0].progress)

    def locate(self, body: Record, row_height: int, view: Record) -> None:
        view.column = body.eye_column
        view.row = body.eye_row - up_of(body) * _ROWS_TO_FEET
        view.up = up_of(body)
        view.floor = body.floor_row
        view.ceiling = body.ceiling_row
        view.rise = body.rise
        view.has_choice = True

    def motion(self, state: State) -> int:
        body = body_of(game_of(state), 0)
        return int(body.y * 40_503 + body.v)

    def likeness(self, level: int, state: State, grain: Grain) -> int:
        return dash_likeness(row_of(self.blocks, 8 * self.firsts[level], TERRAIN, 0), game_of(state), grain)


def _join(levels: Sequence[Level]) -> DashTerrains:
    return DashTerrains(*end_to_end([terrain_of(level) for level in levels]))


def _patches(levels: Sequence[Level]) -> tuple[int, list[Patches]]:
    return EYE_STEP, [patches_of(level) for level in levels]


DASH_TRAINING = TrainingRules(
    _join,
    _patches,
    most_decisions=lambda level: built(level).header["most_ticks"] // TICKS_PER_DECISION + 1,
    tiny_level=new_dash_level("warm-up", ["1,8,2,255,3,15"]),
    sky_row=lambda level: built(level).header["sky"] // SQUARE - _ROWS_IN_A_FALL,
)
