"""Finds which of a Dash level's loose pieces are in view at a moment, and where."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from editors.level.painting.dash_looks import Layer
from editors.level.painting.dash_pieces import reaches_in
from editors.level.painting.dash_tints import Drawn, uncoloured
from editors.level.viewport import Viewport
from levels.dash.pieces import BY_ID, PX_A_UNIT, Role
from levels.model import CELL
from levels.motion import LoosePieces, Moment, carried

_BUNCH_PX = 8 * CELL
_PATCH_UNITS = 25
_LARGEST_GROWTH = 32


class Movers:
    """Pieces of one part that stand close together form a bunch, so that a frame need not look at every piece."""

    def __init__(self, loose: LoosePieces) -> None:
        drawn = uncoloured(loose.level, loose.level.obstacles[loose.rows])
        reaches = reaches_in(drawn)
        x, y, parts = drawn["x"] * PX_A_UNIT, drawn["y"] * PX_A_UNIT, loose.parts[drawn["place"]]
        reaches[_repeats_a_patch(drawn, parts)] = 0
        keys = np.column_stack([parts, x // _BUNCH_PX, y // _BUNCH_PX])
        order = np.lexsort(keys.T)
        order = order[reaches[order] > 0]
        self._drawn, self._reaches, self._parts = drawn[order], reaches[order], parts[order]
        self._x, self._y, self._rows = x[order], y[order], loose.rows[self._drawn["place"]]
        self._acts = self._drawn["layer"] > Layer.FILLER

        self._firsts = np.flatnonzero(np.diff(keys[order], axis=0, prepend=np.nan).any(axis=1))
        self._counts = np.diff(self._firsts, append=len(order))
        self._bunch_parts = self._parts[self._firsts]
        self._bunch_x, self._bunch_y = (keys[order[self._firsts], 1:].T + 0.5) * _BUNCH_PX
        self._bunch_reaches = np.maximum.reduceat(self._reaches, self._firsts) + _BUNCH_PX / 2**0.5

    def in_view(self, moment: Moment, view: Viewport) -> Drawn:
        """They are where the moment has them, but have no colours yet."""
        poses = moment.poses.take(self._bunch_parts)
        is_shown = poses["is_present"] & _meets(view, poses, self._bunch_x, self._bunch_y, self._bunch_reaches)
        counts = self._counts[is_shown]
        members = np.arange(counts.sum()) + (self._firsts[is_shown] - counts.cumsum() + counts).repeat(counts)
        poses = moment.poses.take(self._parts[members])
        is_shown = _meets(view, poses, self._x[members], self._y[members], self._reaches[members])
        is_shown &= (poses["opacity"] > 0) | self._acts[members]
        if moment.gone:
            is_shown &= ~np.isin(self._rows[members], list(moment.gone))
        members, poses = members[is_shown], poses.compress(is_shown)

        drawn: Drawn = self._drawn.take(members)
        drawn["x"], drawn["y"] = np.divide(carried(poses, self._x[members], self._y[members]), PX_A_UNIT)
        is_block = (BY_ID["role"][drawn["id"]] == Role.SOLID) & ~drawn["no_hitbox"]  # It swings round, but never turns.
        drawn["spin"] = np.where(is_block, 0, poses["degrees"] % 360)
        lies_down = abs(drawn["rotation"] % 180 - 90) < 45
        drawn["scale_x"] *= np.where(lies_down, poses["tall"], poses["wide"]).round(2)
        drawn["scale_y"] *= np.where(lies_down, poses["wide"], poses["tall"]).round(2)
        drawn["opacity"] *= poses["opacity"]
        drawn["layer"][(drawn["layer"] == Layer.FILLER) & (drawn["spin"] % 90 != 0)] = Layer.UNSEEN
        return drawn


@functools.lru_cache(2)
def movers_of(loose: LoosePieces) -> Movers:
    return Movers(loose)


def _repeats_a_patch(drawn: Drawn, parts: NDArray[np.int32]) -> NDArray[np.bool_]:
    """The wash is too soft to show more than one patch of a part in one colour and one place."""
    keys = np.vstack([drawn["layer"], parts, drawn["main"], drawn["x"] // _PATCH_UNITS, drawn["y"] // _PATCH_UNITS])
    order = np.lexsort([-abs(drawn["scale"]) * drawn["opacity"], *keys])
    repeats = np.zeros(len(drawn), np.bool_)
    repeats[order[1:]] = ~np.diff(keys[:, order]).any(axis=0)
    repeats &= drawn["layer"] == Layer.UNSEEN
    return repeats


def _meets(view: Viewport, poses: NDArray[Any], x: NDArray[Any], y: NDArray[Any], reaches: NDArray[Any]) -> Any:
    """Says which discs are in view once their parts have been moved."""
    x, y = carried(poses, x, y)
    reaches = reaches * np.maximum(abs(poses["wide"]), abs(poses["tall"])).clip(1, _LARGEST_GROWTH)
    return (
        (x + reaches > view.left) & (x - reaches < view.right) & (y + reaches > view.bottom) & (y - reaches < view.top)
    )
