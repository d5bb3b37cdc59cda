"""The leap of a spider, or of any body that a spider orb or pad throws."""

import numpy as np

from sandbox.games.gde.rules.dash.body import ONE, UNIT, sized, up_of
from sandbox.games.gde.rules.dash.corridor import is_enclosed
from sandbox.games.gde.rules.dash.geometry import is_looked_for, meets, surface_of, touches
from sandbox.games.gde.rules.dash.nearby import ROOM, is_used, nearby, order_of
from sandbox.games.gde.rules.dash.terrain import BREAKABLE, SOLID, piece_in
from sandbox.games.gde.rules.dash.throws import flip
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner, large_inner
from sandbox.kernels.records import on_stack

_LONGEST_LEAP = 3_000 * UNIT
_NONE = 1 << 60

_BEAM = np.dtype([(name, np.int64) for name in ("x", "y", "half_width", "half_height", "end")])
"""The strip that a body sweeps, from its head to the `end` of its leap."""


@large_inner
def leap(terrain: Record, game: Record, body: Record) -> None:
    """Moves a body at once to the nearest surface overhead, or into a hazard that is in the way."""
    up = up_of(body)
    beam = on_stack(_BEAM)
    if is_enclosed(game, body):
        beam.end = game.floor if body.upside_down else game.ceiling
    else:
        beam.end = max(body.y + up * _LONGEST_LEAP, 0)
    start = body.y + up * (body.half - 2 * UNIT)
    beam.y = (start + beam.end) // 2
    beam.half_height = abs(beam.end - start) // 2
    near = nearby(terrain, game, body.x, beam.y, beam.half_height + 2 * body.half, on_stack(ROOM))

    thin = sized(body, 4 * UNIT)
    first_hazard = _NONE
    for index in range(near.hazards, near.end):
        hazard = piece_in(near, index)
        is_met = meets(hazard, body.x, beam.y, thin, beam.half_height) and is_looked_for(hazard, body.x)
        if is_met and touches(terrain, hazard, body.x, beam.y, thin, beam.half_height, 0.0):
            first_hazard = min(first_hazard, up * hazard.y)

    y = _landing(terrain, game, body, near, beam, as_int(0), body.half + UNIT)
    if first_hazard < up * y:  # A wider beam may yet find something to land on before it.
        y = up * min(up * _landing(terrain, game, body, near, beam, -body.half, body.half + 4 * UNIT), first_hazard)
    body.y = y
    flip(game, body)
    body.v = -ONE
    body.held = False
    body.leapt_at = game.now


@large_inner
def _landing(terrain: Record, game: Record, body: Record, near: Record, beam: Record, left: int, right: int) -> int:
    """Gives the body's height under the nearest solid or slope in the beam that has room for it."""
    up = up_of(body)
    beam.x = body.x + (left + right) // 2
    beam.half_width = (right - left) // 2
    nearest = _NONE, _NONE
    landing = beam.end - up * body.half
    for index in range(near.hazards):
        solid = piece_in(near, index)
        distance = up * solid.y - solid.half_height
        if (distance, order_of(solid)) >= nearest or not _stops_beam(terrain, game, body, beam, solid):
            continue
        is_sloped = solid.side == -up
        y = (surface_of(solid, body.x) if is_sloped else solid.y - up * solid.half_height) - up * body.half
        is_walled_in = False
        for each in range(near.hazards if solid.x - solid.half_width > body.x else 0):
            other = piece_in(near, each)
            is_in_the_way = meets(other, body.x, y, body.half, body.half - (0 if is_sloped else 2 * UNIT))
            is_walled_in |= each != index and is_in_the_way and _stops_beam(terrain, game, body, beam, other)
        if up * (y - body.y) >= -10 * UNIT and not is_walled_in:
            nearest = distance, order_of(solid)
            landing = y
    return int(landing)


@inner
def _stops_beam(terrain: Record, game: Record, body: Record, beam: Record, piece: Record) -> bool:
    if not ((piece.role == SOLID or piece.side) and meets(piece, beam.x, beam.y, beam.half_width, beam.half_height)):
        return False
    is_broken = piece.kind == BREAKABLE and is_used(terrain, game, body, as_int(piece.used_bit))
    return is_looked_for(piece, body.x) and not is_broken
