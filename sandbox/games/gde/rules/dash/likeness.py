"""When a search may take two Dash states for one another."""

import numpy as np

from sandbox.games.gde.rules.dash.body import (
    BLOCK,
    GRACE_TICKS,
    NOTHING,
    ONE,
    ROBOT,
    SHIP,
    UNIT,
    USED_WORDS,
    WAVE,
)
from sandbox.games.gde.rules.dash.corridor import CORRIDOR_GRACE_TICKS
from sandbox.games.gde.rules.dash.stage.tables import flag_of
from sandbox.games.gde.rules.dash.state import body_of
from sandbox.games.gde.rules.training import EVERYTHING, HISTORY, INPUTS, POSE, Grain, folded
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner

_LENGTH_BUCKET = 4 * UNIT  # at a grain of 1
_SPEED_BUCKET = ONE
_DEGREES_BUCKET = 240
_LONGEST_STAIR = 9 * BLOCK
_ROUNDING_SLACK = 1e-7  # It keeps a value on the edge of a bucket from being rounded into the one below.


@inner
def dash_likeness(terrain: Record, game: Record, grain: Grain) -> int:
    """At the finest grain it covers all that the future depends on, so an exhausted search is a proof."""
    likeness = game.choices + game.next_speed
    for place in range(1 + game.is_dual):
        body = body_of(game, place)
        likeness = _with_pose(likeness, game, body, grain)
        if grain.detail >= HISTORY:
            likeness = _with_history(likeness, game, body, grain)
        if grain.detail >= INPUTS and body.x <= terrain.last_slant:
            likeness = folded(likeness, _bucket(body.angle * 1e9, grain.y / (_DEGREES_BUCKET * 1e9)))
        if grain.detail == EVERYTHING:
            likeness = _with_the_rest(likeness, terrain, game, body)
    if grain.detail != POSE:
        likeness = folded(likeness, game.floor + (game.is_free | game.sideways << 1 | game.backwards << 2))
    if grain.detail == EVERYTHING:
        for fact in (game.history, game.portal_y, game.dual_y, game.ceiling, game.speed + 8 * game.button):
            likeness = folded(likeness, fact)
        if game.action_count:
            likeness = folded(folded(likeness, game.last_step_x), game.last_step_y)
        for number in range(terrain.use_flags):
            likeness = folded(likeness, as_int(flag_of(terrain, game, number).bits))
    return int(likeness)


@inner
def _with_pose(likeness: int, game: Record, body: Record, grain: Grain) -> int:
    height = _bucket(float(body.y), grain.y / _LENGTH_BUCKET)
    speed = _bucket(float(body.v), grain.v / _SPEED_BUCKET)
    form = body.mode | body.upside_down << 3 | body.mini << 4 | body.grounded << 5 | body.is_dashing << 6
    if _counts_button(body, grain):
        form |= game.button << 7 | body.held << 8 | body.unspent << 9
    if body.mode == ROBOT and body.held:
        form |= body.thrust >> 2 << 10
    return folded(folded(likeness, height), (speed << 16) + form)


@inner
def _with_history(likeness: int, game: Record, body: Record, grain: Grain) -> int:
    is_in_grace = game.now - max(body.flipped_at, body.changed_at) < GRACE_TICKS
    facts = is_in_grace | body.uncapped << 1 | body.on_slope << 2
    likeness = folded(likeness, (_bucket(float(body.x), grain.x / _LENGTH_BUCKET) << 3) + facts)
    for word in range(USED_WORDS):
        likeness = folded(likeness, body.used[word])
    return likeness


@inner
def _with_the_rest(likeness: int, terrain: Record, game: Record, body: Record) -> int:
    flags = body.rising | body.orb_fired << 1 | body.teleported << 2 | body.outside << 3 | body.was_on_slope << 4
    thrust = body.thrust * (body.held and body.mode == ROBOT)
    likeness = folded(likeness, flags | body.zones << 8 | body.zones_before << 16 | thrust << 24 | body.half << 32)
    for then in (body.flipped_at, body.changed_at, body.leapt_at):
        likeness = folded(likeness, min(game.now - then, CORRIDOR_GRACE_TICKS))
    for index in range(body.orb_count):
        if game.now - body.orbs_at[index] < 3:
            likeness = folded(likeness, 4 * body.orbs[index] + game.now - body.orbs_at[index])
    if body.is_dashing or body.force != 0:
        likeness = folded(folded(likeness, int(body.dash_slope * 1e12)), int(body.force * 1e7))
    if terrain.stretch_count:
        likeness = folded(likeness, (body.carried << 24) + body.platform)
    if game.is_dual or body.x <= terrain.last_slant:
        likeness = folded(likeness, (int(body.spin * 1e6) << 2) + 2 * body.settled + body.sinking)
        likeness = folded(likeness, int(body.rolling * 1e9))
    if body.slope != NOTHING:
        for fact in (as_int(body.slope), body.slope_y, body.slope_throw, min(game.now - body.slope_since, 24)):
            likeness = folded(likeness, fact)
    if body.stair != NOTHING and (body.stair_moves or body.x - body.stair_x <= _LONGEST_STAIR + terrain.widest_solid):
        likeness = folded(folded(likeness, as_int(body.stair)), body.stair_offset)
    return likeness


@inner
def _bucket(value: float, buckets_per_unit: float) -> int:
    return int(np.floor(value * min(buckets_per_unit, 1.0) + _ROUNDING_SLACK))


@inner
def _counts_button(body: Record, grain: Grain) -> bool:
    """A ship or a wave answers to the button as it is now, so an earlier press matters to it only at an orb."""
    return bool((body.mode != SHIP and body.mode != WAVE) or body.orb_count > 0 or grain.detail >= INPUTS)
