"""The ground, the sky, and the floor and ceiling between which most vehicles travel."""

import numpy as np

from sandbox.games.gde.rules.dash.body import (
    BLOCK,
    CUBE,
    GRACE_TICKS,
    HAS_HARD_HEAD,
    ROBOT,
    SHIP,
    SWING,
    UNIT,
    WAVE,
    is_in,
    rounded,
    up_of,
)
from sandbox.games.gde.rules.dash.geometry import unseen
from sandbox.games.gde.rules.dash.state import body_of
from sandbox.games.gde.rules.dash.throws import stop
from sandbox.games.gde.rules.rule_set import DEAD
from sandbox.kernels.bits import as_bool
from sandbox.kernels.decorators import Record, inner, large_inner

HEIGHTS = np.array([0, 300, 240, 300, 300, 0, 270, 300]) * UNIT  # By vehicle. A cube and a robot have no corridor.
_DUAL_HEIGHT = 270 * UNIT
CORRIDOR_GRACE_TICKS = 49


@inner
def is_enclosed(game: Record, body: Record) -> bool:
    return bool((HEIGHTS[body.mode] != 0 or game.is_dual) and not (game.is_free or game.sideways))


@large_inner
def set_corridor(game: Record) -> None:
    height = HEIGHTS[body_of(game, 0).mode]
    if game.is_dual:
        height = max(height, HEIGHTS[body_of(game, 1).mode], _DUAL_HEIGHT)
    middle = game.dual_y if game.is_dual else game.portal_y
    game.floor = max((middle - height // 2) // BLOCK * BLOCK, 0)
    game.corridor_middle = game.floor + height // 2
    if game.holds_camera:  # The corridor goes with the camera, and keeps its size on the screen.
        height = rounded(height / game.zoom)
        game.floor = max(rounded(game.camera_y) - height // 2, 0)
    game.ceiling = game.floor + height


@inner
def stay_in_bounds(terrain: Record, game: Record, body: Record) -> None:
    """A body dies on its second tick out of bounds."""
    margin = 2 * body.half if body.mode == WAVE else body.half
    height = unseen(game, body.x, body.y)[1]
    is_out = height > terrain.sky
    if game.sideways:
        is_out |= height < 0
    elif is_enclosed(game, body):
        for side in (1, -1):
            limit = game.floor + margin if side == 1 else game.ceiling - margin
            if side * (limit - body.y) > 0 and not body.teleported:
                is_out |= not _stops_at(game, body, side, limit)
    elif body.y < margin:
        if game.now - body.flipped_at < GRACE_TICKS if body.upside_down else not body.rising:
            body.y = margin
            stop(game, body, as_bool(True))
        else:
            is_out |= body.upside_down
    if is_out and body.outside:
        game.status = DEAD
    body.outside = is_out
    body.teleported = False


@inner
def _stops_at(game: Record, body: Record, side: int, limit: int) -> bool:
    """Side 1 is the floor and -1 the ceiling. A cube or a robot cannot bear either against its head."""
    if side != up_of(body) and (body.mode == CUBE or body.mode == ROBOT) and not is_in(body, HAS_HARD_HEAD):
        if game.now - max(body.flipped_at, body.changed_at) >= CORRIDOR_GRACE_TICKS:
            return False
        body.y = limit
        body.v = 0
        body.grounded = body.settled = False
        return True
    body.y = limit
    body.was_on_slope = False
    if side * up_of(body) * body.v < 0 or (side == 1 and body.mode != SHIP and body.mode != SWING):
        stop(game, body, as_bool(True))
    return True
