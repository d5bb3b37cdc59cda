"""Reads from a Dash state where everything in the level is, so that it can be drawn."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.dash.objects import hitboxes_of
from levels.dash.pieces import CLASS_NUMBERS, PX_A_UNIT, Role
from levels.model import Level
from levels.motion import AT_REST, LoosePieces, carried
from sandbox.games.gde.rules.dash.body import PX
from sandbox.games.gde.rules.dash.building.whole import BuiltLevel, built_for_show
from sandbox.games.gde.rules.dash.stage.tables import OPACITY, PART, PLACE, SWIVEL
from sandbox.games.gde.rules.dash.start import start_in
from sandbox.games.gde.rules.dash.state import GAME_AT
from sandbox.games.gde.rules.dash.story import twins
from sandbox.games.gde.rules.rule_set import Bodies, Place, State
from sandbox.kernels.records import table_in

_CORE = 0.3  # A block breaks when it meets this share of a body.


class DashStaging:
    def __init__(self, level: Level, whole: BuiltLevel) -> None:
        """It reads the states that belong to `whole`."""
        self._level = level
        self._whole = whole
        self.terrain = whole.terrain
        self._count = len(whole.parts.numbers)
        swivels = table_in(whole.terrain, whole.header["parts"], PART, self._count)["swivel"]
        self._swivelling = np.flatnonzero(swivels >= 0)
        slots = whole.opacity_slots
        fades = [(part, slots[each]) for groups, part in whole.parts.numbers.items() for each in slots.keys() & groups]
        self._faded_parts, self._fading_slots = np.array(fades, np.intp).reshape(-1, 2).T

        # One more part, which never moves, holds the pieces that can only be taken or broken.
        parts = whole.parts.of_rows(np.arange(len(level.obstacles)))
        is_loose = (parts >= 0) & (parts < self._count)
        parts[~is_loose] = self._count
        boxes = hitboxes_of(level)
        can_go = np.isin(boxes["role"], (Role.COIN, Role.PICKUP)) | (boxes["piece_class"] == CLASS_NUMBERS["breakable"])
        self._perishable = boxes[can_go]
        self._perishable_parts = parts[self._perishable["row"]]
        is_loose[self._perishable["row"]] = True
        self.loose = LoosePieces(level, np.flatnonzero(is_loose), parts[is_loose])

    def start(self, place: Place | None) -> State:
        return start_in(self._whole, self._level, place)

    def poses(self, state: State) -> NDArray[Any]:
        poses = AT_REST.repeat(self._count + 1)
        places = self._table(state, "places", PLACE, self._count)
        poses["x"][:-1] = places["x"] / PX
        poses["y"][:-1] = places["y"] / PX
        poses["is_present"][:-1] = places["groups_off"] == 0
        swivels = self._table(state, "swivels", SWIVEL, len(self._swivelling))
        for name in ("matrix", "degrees"):
            poses[name][self._swivelling] = swivels[name]
        poses["wide"][self._swivelling], poses["tall"][self._swivelling] = swivels["growth"].T
        opacities = self._table(state, "opacities", OPACITY, len(self._whole.opacity_slots))["share"]
        np.multiply.at(poses["opacity"], self._faded_parts, opacities[self._fading_slots].clip(0, 1))
        return poses

    def used_up(self, state: State, bodies: Bodies) -> list[int]:
        if not len(self._perishable):
            return []
        boxes, poses = self._perishable, self.poses(state)[self._perishable_parts]
        x, y = carried(poses, boxes["x"] * PX_A_UNIT, boxes["y"] * PX_A_UNIT)
        half_width, half_height = (boxes[each] * PX_A_UNIT / 2 for each in ("width", "height"))
        share = np.where(boxes["role"] == Role.SOLID, _CORE, 1)
        rows: list[int] = []
        for each in (bodies, twins(bodies)):
            each = each[each["size"] > 0, None]
            half = each["size"] / 2
            near = np.flatnonzero(poses["is_present"] & _is_along(x, half_width, each["x"], half))
            core = np.where(each["mini"] & (share[near] < 1), half / 0.6, half) * share[near]
            is_beside = abs(each["x"] - x[near]) <= core + half_width[near]
            is_level = abs(each["y"] + half - y[near]) <= core + half_height[near]
            rows += boxes["row"][near[(is_beside & is_level).any(axis=0)]].tolist()
        return rows

    def _table(self, state: State, name: str, dtype: np.dtype[Any], count: int) -> NDArray[Any]:
        return table_in(state, GAME_AT + self._whole.header[name], dtype, count)


def _is_along(x: NDArray[Any], reach: NDArray[Any], xs: NDArray[Any], halves: NDArray[Any]) -> NDArray[np.bool_]:
    """Says which pieces lie along the stretch that some bodies cover."""
    is_along: NDArray[np.bool_] = (x + reach >= (xs - halves).min(initial=np.inf)) & (
        x - reach <= (xs + halves).max(initial=-np.inf)
    )
    return is_along


@functools.lru_cache(maxsize=2)
def staging_of(level: Level) -> DashStaging:
    return DashStaging(level, built_for_show(level))
