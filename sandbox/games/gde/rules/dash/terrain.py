"""A Dash level as kernels read it: for each narrow column, the pieces that a body there could touch."""

import functools
import heapq
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.dash.objects import hitboxes_of, objects_of
from levels.dash.pieces import Role
from levels.model import Level
from sandbox.games.gde.rules.dash.body import BLOCK, PX, UNIT, USED_WORDS
from sandbox.kernels.decorators import Record, inner

PIECE = np.dtype(
    [
        ("x", np.int64),  # its centre
        ("y", np.int64),
        ("half_width", np.int64),
        ("half_height", np.int64),
        ("kind", np.int8),  # in CLASSES
        ("role", np.int8),
        ("upside_down", np.bool_),
        ("used_bit", np.uint8),  # of a pad, orb or portal. A bit serves again once its piece is out of reach.
    ],
    align=True,
)
COLUMN = np.dtype(
    [
        ("items", np.uint32),  # where its pads, orbs and portals begin among the pieces
        ("solids", np.uint32),  # where those end, and its solids begin
        ("hazards", np.uint32),
        ("end", np.uint32),
        ("item_bands", np.int64),  # the heights at which a body might touch one: see `is_near`
        ("solid_bands", np.int64),
        ("hazard_bands", np.int64),
        ("used_bits", np.int64, USED_WORDS),  # those of its items
    ],
    align=True,
)
USED_BITS = 64 * USED_WORDS

_ITEMS, _SOLIDS, _HAZARDS = range(3)
_REACH = np.array([20, 17, 17]) * UNIT  # half a body, a stair's nudge, and for an orb the tick after contact
COLUMN_SHIFT = 19  # A column is 13 units wide.
_BAND_SHIFT = 18
MOST_IN_A_COLUMN = 2048  # The most crowded real levels have half as many.
_SPARE_ENTRIES = 1 << 19  # A piece has an entry in each column that it reaches, and a block has about six.
_ENTRIES_A_PIECE = 8
_LONGEST = 1e15


class DashTerrain(NamedTuple):
    columns: NDArray[Any]
    pieces: NDArray[Any]  # by column, and there in the order in which they are met
    finish: int


@inner
def column_at(terrain: DashTerrain, x: int) -> Record:
    return terrain.columns[np.uint64(min(max(x >> COLUMN_SHIFT, 0), len(terrain.columns) - 1))]


@inner
def is_near(bands: int, y: int) -> bool:
    """False only if a body at this height touches none of those pieces. The 64 bands repeat upwards."""
    return bool(bands >> (y >> _BAND_SHIFT & 63) & 1)


@inner
def touches(piece: Record, x: int, y: int, half: int) -> bool:
    return bool((abs(x - piece.x) <= half + piece.half_width) & (abs(y - piece.y) <= half + piece.half_height))


def exact(units: NDArray[np.float64]) -> NDArray[np.int64]:
    lengths: NDArray[np.int64] = np.rint(units * UNIT).clip(-_LONGEST, _LONGEST).astype(np.int64)
    return lengths


def pieces_of(level: Level) -> NDArray[Any]:
    """Each PIECE that acts on a body, once. Within each 100 units, the file's order says which is met first."""
    return pieces_and_crowd_of(level)[0]


@functools.lru_cache(maxsize=8)
def pieces_and_crowd_of(level: Level) -> tuple[NDArray[Any], NDArray[Any]]:
    """The pieces that are played, and those that are left out because there are too many."""
    boxes = hitboxes_of(level)
    boxes = boxes[boxes["role"] <= Role.PORTAL]
    pieces = np.zeros(len(boxes), PIECE)
    pieces["x"], pieces["y"] = exact(boxes["x"]), exact(boxes["y"])
    pieces["half_width"], pieces["half_height"] = exact(boxes["width"] / 2), exact(boxes["height"] / 2)
    pieces["kind"], pieces["role"], pieces["upside_down"] = boxes["piece_class"], boxes["role"], boxes["upside_down"]
    return without_crowds(pieces.take(np.argsort(pieces["x"] // (100 * UNIT), kind="stable")), finish_of(level))


def without_crowds(pieces: NDArray[Any], finish: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """Parts the pieces that fit from those that do not, so that no file can make a tick or a run slow.

    Each pad, orb and portal that fits gets its `used_bit`.
    """
    first, counts = _columns_reached(pieces, finish)
    last, fits = first + counts - 1, np.ones(len(pieces), bool)
    if counts.sum() > (most_entries := _SPARE_ENTRIES + _ENTRIES_A_PIECE * len(pieces)):
        narrowest_first = np.argsort(counts, kind="stable")
        fits[narrowest_first] = counts[narrowest_first].cumsum() <= most_entries
    placed = np.flatnonzero(fits & (counts > 0))
    ended_before = np.searchsorted(np.sort(last[placed]), np.sort(first[placed]))
    if (np.arange(len(placed)) - ended_before).max(initial=0) >= MOST_IN_A_COLUMN:
        fits[placed] = _slots(first[placed], last[placed], MOST_IN_A_COLUMN) >= 0
    items = np.flatnonzero(fits & (counts > 0) & (_group_of(pieces) == _ITEMS))
    bits = _slots(first[items], last[items], USED_BITS)
    pieces["used_bit"][items] = bits
    fits[items] = bits >= 0
    return (pieces, pieces[:0]) if fits.all() else (pieces[fits], pieces[~fits])


@functools.lru_cache(maxsize=8)
def terrain_of(level: Level) -> DashTerrain:
    return laid_out(pieces_of(level), finish_of(level))


def laid_out(pieces: NDArray[Any], finish: int) -> DashTerrain:
    group = _group_of(pieces)
    first, counts = _columns_reached(pieces, finish)
    entries = np.repeat(np.arange(len(pieces)), counts)
    column = np.arange(len(entries)) + np.repeat(first - (counts.cumsum() - counts), counts)
    lists, columns = 3 * column + group[entries], np.zeros((_end(finish) >> COLUMN_SHIFT) + 1, COLUMN)
    starts = np.concatenate([[0], np.bincount(lists, minlength=3 * len(columns)).cumsum()])
    bands = np.zeros(3 * len(columns), np.int64)
    np.bitwise_or.at(bands, lists, _bands_of(pieces)[entries])
    for number, name in enumerate(("item", "solid", "hazard")):
        columns[f"{name}s"], columns[f"{name}_bands"] = starts[number:-1:3], bands[number::3]
    columns["end"] = starts[3::3]
    is_item = group[entries] == _ITEMS
    bit = pieces["used_bit"][entries[is_item]].astype(np.int64)
    np.bitwise_or.at(columns["used_bits"], (column[is_item], bit >> 6), 1 << (bit & 63))
    in_order = pieces.take(entries[np.argsort(lists, kind="stable")])
    return DashTerrain(columns, in_order, finish)


def _group_of(pieces: NDArray[Any]) -> NDArray[np.int64]:
    return np.select([pieces["role"] == Role.SOLID, pieces["role"] == Role.DEADLY], [_SOLIDS, _HAZARDS], _ITEMS)


def _columns_reached(pieces: NDArray[Any], finish: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The first column from which a body can touch each piece, and how many there are."""
    reach = pieces["half_width"] + _REACH[_group_of(pieces)]
    first = np.maximum(pieces["x"] - reach, 0) >> COLUMN_SHIFT
    last = np.minimum(pieces["x"] + reach, _end(finish)) >> COLUMN_SHIFT
    return first, np.maximum(last - first + 1, 0)


def _end(finish: int) -> int:
    return max(finish, 0) + BLOCK


def finish_of(level: Level) -> int:
    """`level.finish`, but not rounded to a px."""
    if not len(level.obstacles):
        return level.finish * PX
    last = level.obstacles[-1, 0]
    finish = exact(objects_of(level, level.between(last, last))["x"] + BLOCK / UNIT).max()
    return min(int(finish), (level.finish + 1) * PX)


def _slots(first: NDArray[np.int64], last: NDArray[np.int64], count: int) -> NDArray[np.int64]:
    """One of `count` slots for each span of columns, or -1. A column lies between two uses, to clear a used bit."""
    slots, free = np.full(len(first), -1), list(range(count))
    taken: list[tuple[int, int]] = []
    for span in np.argsort(first, kind="stable").tolist():
        while taken and taken[0][0] + 1 < first[span]:
            free.append(heapq.heappop(taken)[1])
        if free:
            slots[span] = slot = free.pop()
            heapq.heappush(taken, (int(last[span]), slot))
    return slots


def _bands_of(pieces: NDArray[Any]) -> NDArray[np.int64]:
    reach = pieces["half_height"] + BLOCK // 2
    low, high = (pieces["y"] - reach) >> _BAND_SHIFT, (pieces["y"] + reach) >> _BAND_SHIFT
    run = ~np.uint64(0) >> (63 - (high - low).clip(0, 63)).astype(np.uint64)
    turn = (low & 63).astype(np.uint64)
    bands: NDArray[np.int64] = (run << turn | run >> (-turn & np.uint64(63))).view(np.int64)
    return bands
