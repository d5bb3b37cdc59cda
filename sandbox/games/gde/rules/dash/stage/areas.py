"""Area moves. Dash leaves their pieces at home, and doubts a run that comes near where a shifted one could be."""

import math

import numpy as np

from sandbox.games.gde.rules.dash.body import UNIT
from sandbox.games.gde.rules.dash.geometry import unseen
from sandbox.games.gde.rules.dash.stage.actions import spend
from sandbox.games.gde.rules.dash.stage.tables import (
    BUNCH,
    MEMBER,
    carried_along,
    is_present,
    marker_at,
    number_at,
    part_of,
    span_of,
)
from sandbox.games.gde.rules.dash.state import body_of, raise_doubt
from sandbox.games.gde.rules.dash.terrain import prop_of
from sandbox.kernels.arithmetic import sine_and_cosine
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner, large_inner
from sandbox.kernels.records import row_of

_BODY_RADIUS = 22 * UNIT  # It covers a body's corners.


@large_inner
def watch_area(terrain: Record, game: Record, area: Record) -> None:
    parts = span_of(terrain, as_int(area.targets))
    for index in range(parts.first, parts.end):
        part = number_at(terrain, index)
        is_unknown = part_of(terrain, part).has_marker  # Other triggers would read a wrong place.
        for place in range(1 + game.is_dual):
            is_unknown |= is_present(terrain, game, part) and _may_meet(terrain, game, area, part, body_of(game, place))
        if is_unknown:
            raise_doubt(game, as_int(area.doubt))


@inner
def _may_meet(terrain: Record, game: Record, area: Record, part: int, body: Record) -> bool:
    body_x, body_y = unseen(game, body.x, body.y)
    margin = _BODY_RADIUS + (abs(body.y - body.y_before) if body.leapt_at == game.now else 0)
    furthest = max(area.most_shift, -area.least_shift) + margin
    for index in range(part_of(terrain, part).first_bunch, part_of(terrain, part).end_bunch):
        bunch = row_of(terrain, terrain.bunches, BUNCH, index)
        x, y = carried_along(terrain, game, part, bunch.x, bunch.y)
        is_near = abs(x - body_x) <= bunch.half_width + furthest and abs(y - body_y) <= bunch.half_height + furthest
        spend(terrain, game, bunch.end - bunch.first if is_near else 1)
        for each in range(bunch.first, bunch.end if is_near else bunch.first):
            member = row_of(terrain, terrain.members, MEMBER, each)
            x, y = carried_along(terrain, game, part, member.x, member.y)
            prop = prop_of(terrain, member.number)
            parent_x, parent_y = carried_along(
                terrain, game, part, prop.x + int(prop.parent_x), prop.y + int(prop.parent_y)
            )
            distance = _distance_to_path(terrain, game, area, parent_x, parent_y, float(body_x - x), float(body_y - y))
            if distance <= member.reach + margin:
                return True
    return False


@inner
def _distance_to_path(terrain: Record, game: Record, area: Record, x: int, y: int, across: float, up: float) -> float:
    """Says how near a shifted piece could be to a point, which is given from its home. One at home is never near.

    The area acts on it as if it were at x and y.
    """
    centre_x, centre_y = unseen(game, body_of(game, 0).x, body_of(game, 0).y)
    if area.area_centre == 0 and area.marker >= 0:
        centre_x, centre_y = marker_at(terrain, game, as_int(area.marker))
    out_x = float(x - centre_x)
    out_y = float(y - centre_y)
    if area.has_known_reach and _is_at_home(area, out_x / UNIT, out_y / UNIT):
        return math.inf
    if not area.has_known_way:
        return float(_length(across, up) - max(area.most_shift, -area.least_shift))
    way_y, way_x = sine_and_cosine(area.area_angle - 90)
    if area.moves_outwards:
        length = max(_length(out_x, out_y), 1.0)
        way_x = out_x / length
        way_y = out_y / length
    along = min(max(across * way_x + up * way_y, area.least_shift), area.most_shift)
    return _length(across - along * way_x, up - along * way_y)


@inner
def _is_at_home(area: Record, across: float, up: float) -> bool:
    """It takes a piece's distance from the centre in units. An inverted area spares its dead zone, and others
    spare what is beyond their length."""
    if area.area_axis == 0:
        gap = _length(across - area.area_offset, up - area.area_offset_y)
    else:
        gap = (across if area.area_axis == 1 else up) - area.area_offset
        gap *= area.factor_ahead if gap >= 0 else -area.factor_behind if area.is_two_sided else area.factor_behind
    share = gap / max(np.floor(area.area_length), 1.0)
    return bool(share <= area.dead_zone if area.is_inverted else share >= 1)


@inner
def _length(across: float, up: float) -> float:
    return math.sqrt(across * across + up * up)
