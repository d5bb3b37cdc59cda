"""When a search may take two Dash bodies for one another."""

import numpy as np

from sandbox.games.gde.rules.dash.body import BLOCK, SHIP, UNIT, USED_WORDS, WAVE
from sandbox.games.gde.rules.training import EVERYTHING, HISTORY, INPUTS, POSE, Grain, folded
from sandbox.kernels.decorators import Record, inner

_LENGTH_BUCKET = 4 * UNIT  # at a grain of 1
_SPEED_BUCKET = 1000
_LONGEST_STAIR = 9 * BLOCK
_ROUNDING_SLACK = 1e-7  # It keeps a value on the edge of a bucket from being rounded into the one below.


@inner
def dash_likeness(body: Record, grain: Grain, widest_solid: int) -> int:
    """At the finest grain it covers all that the future depends on, so an exhausted search is a proof."""
    height = _bucket(body.exact_y, grain.y / _LENGTH_BUCKET)
    speed = _bucket(body.v, grain.v / _SPEED_BUCKET)
    form = body.mode | body.speed << 3 | body.upside_down << 6 | body.mini << 7 | body.grounded << 8
    counts_button = _counts_button(body, grain)
    button = body.held | body.has_press << 1 if counts_button else 0
    likeness = int((((height << 16) + speed) << 11) + (form | button << 9))
    if grain.detail == POSE:
        return likeness

    likeness = folded(folded(0, likeness), _bucket(body.exact_x, grain.x / _LENGTH_BUCKET))
    likeness = folded(likeness, 4 * body.exact_floor + 2 * (body.grace > 0) + (counts_button and body.is_pushing))
    for word in range(USED_WORDS):
        likeness = folded(likeness, body.used[word])
    if grain.detail == EVERYTHING:
        likeness = folded(folded(likeness, body.v), body.grace)
        if body.exact_x - body.stair_x <= _LONGEST_STAIR + widest_solid:
            likeness = folded(folded(folded(likeness, body.stair_x), body.stair_y), body.stair_offset)
    return likeness


@inner
def _bucket(value: int, buckets_per_unit: float) -> int:
    return int(np.floor(value * min(buckets_per_unit, 1.0) + _ROUNDING_SLACK))


@inner
def _counts_button(body: Record, grain: Grain) -> bool:
    """A ship or a wave answers to the button as it is now, so an earlier press matters to it only at an orb."""
    if body.mode == SHIP:
        return grain.detail >= INPUTS
    return bool(body.mode != WAVE or grain.detail != HISTORY)
