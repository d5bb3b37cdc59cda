"""Finds the pieces that a body may meet, in the order in which it meets them, and remembers those that it has used."""

import numpy as np

from sandbox.games.gde.rules.dash.geometry import place, seen
from sandbox.games.gde.rules.dash.stage.tables import (
    BUNCH,
    MEMBER,
    carried_along,
    flag_of,
    is_present,
    number_at,
    span_of,
)
from sandbox.games.gde.rules.dash.state import TOO_CROWDED, raise_doubt
from sandbox.games.gde.rules.dash.terrain import (
    COLUMN,
    ITEMS,
    PIECE,
    REACH,
    SECTION,
    SOLIDS,
    USED_BITS,
    column_at,
    list_of,
    piece_in,
)
from sandbox.kernels.bits import as_int, copy_record
from sandbox.kernels.decorators import Record, inner, large_inner
from sandbox.kernels.records import on_stack, row_of

_MOST_GATHERED = 384
_COLUMN_BYTES = COLUMN.itemsize
ROOM = np.dtype([("bytes", np.uint8, _COLUMN_BYTES + _MOST_GATHERED * PIECE.itemsize)])
"""It has room for a column that is put together for one tick."""


@inner
def nearby(terrain: Record, game: Record, x: int, y: int, half_height: int, room: Record) -> Record:
    """Returns a COLUMN with at least those pieces that a body at x could meet within that many units of y."""
    fixed = column_at(terrain, game, x)
    if terrain.stretch_count == 0:
        return fixed
    gathered = row_of(room, 0, COLUMN, 0)
    return gathered if _gather(terrain, game, fixed, x, y, half_height, gathered) else fixed


@large_inner
def _gather(terrain: Record, game: Record, fixed: Record, x: int, y: int, half_height: int, column: Record) -> bool:
    """Returns false, and leaves the column unfinished, if nothing that triggers change is near."""
    column.pieces = _COLUMN_BYTES
    column.solids = column.hazards = column.end = 0
    piece = on_stack(PIECE)
    stretch = span_of(terrain, min(max(x >> terrain.stretch_shift, 0), terrain.stretch_count - 1))
    for index in range(stretch.first, stretch.end):
        bunch = row_of(terrain, terrain.bunches, BUNCH, number_at(terrain, index))
        part = as_int(bunch.part)
        across, up = _gaps(terrain, game, part, bunch.x, bunch.y, x, y)
        width, height = (
            (bunch.half_height, bunch.half_width) if game.sideways else (bunch.half_width, bunch.half_height)
        )
        if across > width + REACH or up > height + half_height or not is_present(terrain, game, part):
            continue
        for each in range(bunch.first, bunch.end):
            member = row_of(terrain, terrain.members, MEMBER, each)
            across, up = _gaps(terrain, game, part, member.x, member.y, x, y)
            if across <= member.reach + REACH and up <= member.reach + half_height:
                place(terrain, game, member.number, piece)
                _insert(game, column, piece)
    if column.end == 0:
        return False
    for index in range(fixed.end):
        other = piece_in(fixed, index)
        if abs(other.y - y) <= 2 * other.half_height + half_height:
            _insert(game, column, other)
    column.item_bands = column.solid_bands = column.hazard_bands = -1
    return True


@inner
def _gaps(terrain: Record, game: Record, part: int, start_x: int, start_y: int, x: int, y: int) -> tuple[int, int]:
    now_x, now_y = carried_along(terrain, game, part, start_x, start_y)
    seen_x, seen_y = seen(game, now_x, now_y)
    return abs(seen_x - x), abs(seen_y - y)


@large_inner
def _insert(game: Record, column: Record, piece: Record) -> None:
    if column.end == _MOST_GATHERED:
        raise_doubt(game, TOO_CROWDED)
        return
    order = list_of(piece), order_of(piece)
    index = as_int(column.end)
    while index > 0 and (list_of(piece_in(column, index - 1)), order_of(piece_in(column, index - 1))) > order:
        copy_record(piece_in(column, index), piece_in(column, index - 1))
        index -= 1
    copy_record(piece_in(column, index), piece)
    column.solids += list_of(piece) == ITEMS
    column.hazards += list_of(piece) <= SOLIDS
    column.end += 1


@inner
def order_of(piece: Record) -> int:
    """The game meets pieces section by section, and within one in the order of the file."""
    return int((piece.x // SECTION << 24) + piece.number)


@inner
def is_used(terrain: Record, game: Record, body: Record, bit: int) -> bool:
    if bit >= USED_BITS:
        return bool(flag_of(terrain, game, bit - USED_BITS).bits >> body.number & 1)
    return bool(bit >= 0 and body.used[bit >> 6] >> (bit & 63) & 1)


@inner
def use(terrain: Record, game: Record, body: Record, bit: int) -> None:
    if bit >= USED_BITS:
        flag_of(terrain, game, bit - USED_BITS).bits |= 1 << body.number
    else:
        body.used[bit >> 6] |= 1 << (bit & 63)
