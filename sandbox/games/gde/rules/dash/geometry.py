"""Where a piece is, and whether a body touches it.

Gameplay can turn. The rules then see the level reflected, so that a body still travels towards greater x and falls
along y. Bodies and pieces are kept as they are seen, and anchors in the level's own directions.
"""

import math

from sandbox.games.gde.rules.dash.body import UNIT, rounded
from sandbox.games.gde.rules.dash.stage.tables import carried_along, place_of, swivel_number, swivel_of
from sandbox.games.gde.rules.dash.terrain import (
    REACH,
    ROUND_FORCE,
    SAW,
    SECTION,
    SLOPE,
    SOLID,
    SPIKED_SLOPE,
    prop_of,
)
from sandbox.kernels.arithmetic import sine_and_cosine, wrapped
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner, large_inner

_SPIKES_STAND_PROUD = 4 * UNIT
_LARGEST = float(1 << 29)  # It keeps a size within 32 bits, even when doubled.


@inner
def seen(game: Record, x: int, y: int) -> tuple[int, int]:
    if game.sideways:
        x, y = y, x
    return -x if game.backwards else x, y


@inner
def unseen(game: Record, x: int, y: int) -> tuple[int, int]:
    if game.backwards:
        x = -x
    return (y, x) if game.sideways else (x, y)


@inner
def seen_angle(game: Record, degrees: float) -> float:
    if game.sideways:
        degrees = 90 - degrees
    return wrapped(-degrees if game.backwards else degrees, 360.0)


@inner
def anchor_of(terrain: Record, game: Record, number: int) -> tuple[int, int]:
    prop = prop_of(terrain, number)
    return carried_along(terrain, game, as_int(prop.part), prop.x, prop.y)


@inner
def heading_of(terrain: Record, game: Record, prop: Record) -> float:
    """Triggers never turn a solid, though they swing it round."""
    swivel = -1 if prop.part < 0 or prop.role == SOLID else swivel_number(terrain, as_int(prop.part))
    return float(prop.heading + (0.0 if swivel < 0 else swivel_of(terrain, game, swivel).degrees))


@inner
def _growth_of(terrain: Record, game: Record, prop: Record) -> tuple[float, float]:
    """Says how much scale triggers have stretched a prop along its own width and height."""
    swivel = -1 if prop.part < 0 else swivel_number(terrain, as_int(prop.part))
    if swivel < 0:
        return 1.0, 1.0
    growth = swivel_of(terrain, game, swivel).growth
    return (growth[1], growth[0]) if 45 < wrapped(prop.heading, 180.0) < 135 else (growth[0], growth[1])


@large_inner
def place(terrain: Record, game: Record, number: int, piece: Record) -> None:
    """Fills in `piece` with a prop as it is now."""
    prop = prop_of(terrain, number)
    is_slope = prop.kind == SLOPE or prop.kind == SPIKED_SLOPE
    heading = heading_of(terrain, game, prop)
    if (is_slope or prop.role == SOLID) and wrapped(heading, 90.0) != 0:
        heading = 0.0  # The game keeps a slanted solid's hitbox upright.
    piece.angle = seen_angle(game, heading)
    piece.is_slanted = wrapped(piece.angle, 90.0) != 0
    piece.is_mirrored = prop.flip_x ^ game.sideways ^ game.backwards
    piece.upside_down = (90 < piece.angle < 270) != prop.flip_y

    anchor_x, anchor_y = anchor_of(terrain, game, number)
    x, y = seen(game, anchor_x, anchor_y)
    sine, cosine = sine_and_cosine(piece.angle)
    wider, taller = _growth_of(terrain, game, prop)
    offset = wider * (-prop.offset if piece.is_mirrored else prop.offset)
    piece.x = x + rounded(offset * cosine)
    piece.y = y - rounded(offset * sine)
    piece.rise = y - _height_before(terrain, game, prop, y)

    width = min(prop.half_width * wider, _LARGEST)
    height = min(prop.half_height * taller, _LARGEST)
    piece.own_half_width = rounded(width)
    piece.own_half_height = rounded(height)
    if prop.kind == SAW or prop.kind == ROUND_FORCE:
        piece.half_width = piece.half_height = rounded(max(width, height))
    else:
        piece.half_width = max(rounded(width * abs(cosine) + height * abs(sine)), as_int(is_slope))
        piece.half_height = rounded(width * abs(sine) + height * abs(cosine))
    piece.is_wide = not prop.is_extended and piece.half_width * (1 + is_slope) + REACH > SECTION

    piece.side = 0
    piece.climbs = piece.wall_first = False
    if is_slope:
        _orient_slope(piece, prop.flip_y)
    piece.number = number
    piece.used_bit = prop.used_bit
    piece.kind = prop.kind
    piece.role = prop.role
    piece.is_passable = prop.is_passable
    piece.moves = prop.part >= 0


@inner
def _height_before(terrain: Record, game: Record, prop: Record, height_now: int) -> int:
    """Gives the height at which a prop's anchor was seen before this tick."""
    part = as_int(prop.part)
    if part < 0 or place_of(terrain, game, part).moved_at != game.now:
        return height_now
    swivel = swivel_number(terrain, part)
    if swivel < 0:
        moved = place_of(terrain, game, part)
        return int(height_now - (moved.step_x if game.sideways else moved.step_y))
    before = swivel_of(terrain, game, swivel).before
    row = 0 if game.sideways else 1
    return rounded(before[2 * row] * prop.x + before[2 * row + 1] * prop.y + before[4 + row])


@inner
def _orient_slope(slope: Record, is_flipped: bool) -> None:
    """It follows the square corner, which an unturned slope has at the bottom right."""
    across = -1 if slope.is_mirrored else 1
    up = 1 if is_flipped else -1
    for _ in range(int(slope.angle / 90)):
        across, up = up, -across
    slope.side = -up
    slope.climbs = across != up
    slope.wall_first = across < 0


@inner
def surface_of(slope: Record, x: int) -> int:
    """Gives the height of a slope's line, which runs on past its ends."""
    height = (x - slope.x) * slope.half_height // slope.half_width
    proud = _SPIKES_STAND_PROUD * slope.side if slope.kind == SPIKED_SLOPE else 0
    return int(slope.y + (height if slope.climbs else -height) + proud)


@inner
def stretch_of(slope: Record) -> float:
    """Gives a slope's length for each unit across."""
    steepness = slope.half_height / slope.half_width
    return math.sqrt(1 + steepness * steepness)


@inner
def meets(piece: Record, x: int, y: int, half_width: int, half_height: int) -> bool:
    """Says whether a box meets a piece's upright box. Boxes that only share an edge do meet."""
    is_beside = abs(x - piece.x) <= half_width + piece.half_width
    return bool(is_beside & (abs(y - piece.y) <= half_height + piece.half_height))


@inner
def meets_body(piece: Record, body: Record) -> bool:
    return meets(piece, body.x, body.y, body.half, body.half)


@inner
def is_looked_for(piece: Record, x: int) -> bool:
    """The game looks for pieces only in a body's own section and the two beside it, however large they are."""
    return bool(not piece.is_wide or abs(piece.x // SECTION - x // SECTION) <= 1)


@inner
def touches(terrain: Record, piece: Record, x: int, y: int, half_width: int, half_height: int, angle: float) -> bool:
    """This is the closer test, for a box that meets the piece. The box's angle counts only against a slanted piece."""
    if piece.kind == SAW or piece.kind == ROUND_FORCE:
        across = float(abs(x - piece.x))
        up = float(abs(y - piece.y))
        radius = float(piece.half_width)
        if terrain.has_round_bodies:
            radius += half_width
        else:  # Either the nearest corner is in the disc, or the disc's centre is in the box.
            across -= half_width
            up -= half_height
        return (across <= 0 and up <= 0) or across * across + up * up < radius * radius
    return not piece.is_slanted or _overlaps_turned(piece, x - piece.x, y - piece.y, half_width, half_height, angle)


@large_inner
def _overlaps_turned(piece: Record, dx: int, dy: int, half_width: int, half_height: int, angle: float) -> bool:
    """Two rectangles overlap unless the side of one of them is a separating axis."""
    sine, cosine = sine_and_cosine(piece.angle - angle)
    along = abs(cosine)
    across = abs(sine)
    width = piece.own_half_width
    height = piece.own_half_height
    sine, cosine = sine_and_cosine(piece.angle)
    if abs(dx * cosine - dy * sine) > width + half_width * along + half_height * across:
        return False
    if abs(dx * sine + dy * cosine) > height + half_width * across + half_height * along:
        return False
    sine, cosine = sine_and_cosine(angle)
    if abs(dx * cosine - dy * sine) > half_width + width * along + height * across:
        return False
    return bool(abs(dx * sine + dy * cosine) <= half_height + width * across + height * along)
