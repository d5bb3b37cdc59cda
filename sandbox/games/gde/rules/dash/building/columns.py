"""Lists the pieces that stand still for each narrow column from which a body could touch them."""

import heapq
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.dash.pieces import Role
from sandbox.games.gde.rules.dash.body import BLOCK
from sandbox.games.gde.rules.dash.building.props import Props
from sandbox.games.gde.rules.dash.geometry import place
from sandbox.games.gde.rules.dash.state import GAME
from sandbox.games.gde.rules.dash.terrain import (
    BAND_SHIFT,
    BREAKABLE,
    COLUMN,
    COLUMN_SHIFT,
    HAZARDS,
    ITEMS,
    PIECE,
    REACH,
    SECTION,
    SOLIDS,
    TERRAIN,
    USED_BITS,
    DashTerrain,
    header_of,
)
from sandbox.kernels.decorators import kernel
from sandbox.kernels.records import packed

Pieces = NDArray[Any]

MOST_IN_A_COLUMN = 2048  # The most crowded real levels have half as many.
_SPARE_ENTRIES = 1 << 19  # A piece has an entry in each column that it reaches, and a block has about six.
_ENTRIES_A_PIECE = 12


class Extent(NamedTuple):
    """The stretch along which a body travels, as it is seen."""

    left: int
    right: int

    @property
    def column_count(self) -> int:
        return ((self.right - self.left) >> COLUMN_SHIFT) + 1


def placed(props: Props, view: int = 0) -> Pieces:
    """Gives each prop as a body meets it before any trigger has fired. `view` is the number of a LAYOUT."""
    still = props.copy()
    still["part"] = -1
    games = np.zeros(1, GAME)
    games[["sideways", "backwards"]] = divmod(view, 2)
    pieces = np.zeros(len(props), PIECE)
    _place_all(packed(np.zeros(1, TERRAIN), {"props": still}), games, pieces)
    return pieces


@kernel
def _place_all(terrain: DashTerrain, games: NDArray[Any], pieces: Pieces) -> None:
    for number in range(len(pieces)):
        place(header_of(terrain), games[0], number, pieces[number])


def is_used_up(things: Props | Pieces) -> NDArray[np.bool_]:
    """Says which act on a body only once."""
    lasts = np.isin(things["role"], (Role.SOLID, Role.DEADLY, Role.ZONE, Role.UNKNOWN))
    once: NDArray[np.bool_] = ~lasts | (things["kind"] == BREAKABLE)
    return once


def fitted(pieces: Pieces, extent: Extent, spare_flags: range) -> NDArray[np.bool_]:
    """Says which pieces there is room for, so that no file can make a tick or a run slow.

    Each that needs a `used_bit` and has none yet gets one, or in a crowd one of the spare flags.
    """
    first, counts = _columns_reached(pieces, extent)
    last = first + counts - 1
    fits = np.ones(len(pieces), bool)
    if counts.sum() > (most_entries := _SPARE_ENTRIES + _ENTRIES_A_PIECE * len(pieces)):
        narrowest_first = np.argsort(counts, kind="stable")
        fits[narrowest_first] = counts[narrowest_first].cumsum() <= most_entries
    listed = np.flatnonzero(fits & (counts > 0))
    ended_before = np.searchsorted(np.sort(last[listed]), np.sort(first[listed]))
    if (np.arange(len(listed)) - ended_before).max(initial=0) >= MOST_IN_A_COLUMN:
        fits[listed] = _slots(first[listed], last[listed], MOST_IN_A_COLUMN) >= 0
    items = np.flatnonzero(fits & (counts > 0) & is_used_up(pieces) & (pieces["used_bit"] < 0))
    pieces["used_bit"][items] = _slots(first[items], last[items], USED_BITS)
    left_out = items[pieces["used_bit"][items] < 0][: len(spare_flags)]
    pieces["used_bit"][left_out] = spare_flags[: len(left_out)]
    fits[items] = pieces["used_bit"][items] >= 0
    return fits


def laid_out(pieces: Pieces, extent: Extent) -> tuple[NDArray[Any], Pieces]:
    """Returns the columns, and their pieces one column after another. Each column's `pieces` is its first index."""
    pieces = pieces.take(np.argsort(pieces["x"] // SECTION, kind="stable"))
    first, counts = _columns_reached(pieces, extent)
    entries = np.repeat(np.arange(len(pieces)), counts)
    column = np.arange(len(entries)) + np.repeat(first - (counts.cumsum() - counts), counts)
    is_plain = pieces["side"] == 0
    lists = np.select([is_plain & (pieces["role"] == role) for role in (Role.SOLID, Role.DEADLY)], [SOLIDS, HAZARDS])
    slots = 3 * column + lists[entries]

    columns = np.zeros(extent.column_count, COLUMN)
    starts = np.concatenate([[0], np.bincount(slots, minlength=3 * len(columns)).cumsum()])
    columns["pieces"] = starts[ITEMS:-1:3]
    for after, name in enumerate(("solids", "hazards", "end"), 1):
        columns[name] = starts[after::3] - columns["pieces"]
    bands = np.zeros(3 * len(columns), np.int64)
    np.bitwise_or.at(bands, slots, _bands_of(pieces)[entries])
    for number, name in enumerate(("item_bands", "solid_bands", "hazard_bands")):
        columns[name] = bands[number::3]
    bits = pieces["used_bit"][entries].astype(np.int64)
    has_bit = (bits >= 0) & (bits < USED_BITS)
    np.bitwise_or.at(columns["used_bits"], (column[has_bit], bits[has_bit] >> 6), 1 << (bits[has_bit] & 63))
    return columns, pieces.take(entries[np.argsort(slots, kind="stable")])


def _reaching(pieces: Pieces, half: str) -> NDArray[np.int64]:
    """A slope is met from twice as far as its box reaches."""
    reach: NDArray[np.int64] = pieces[half].astype(np.int64) * (1 + (pieces["side"] != 0))
    return reach


def _columns_reached(pieces: Pieces, extent: Extent) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Returns the first column from which a body can touch each piece, and how many there are."""
    reach = _reaching(pieces, "half_width") + REACH
    reach = np.where(pieces["is_wide"], np.minimum(reach, 2 * SECTION), reach)
    first = np.maximum(pieces["x"] - reach - extent.left, 0) >> COLUMN_SHIFT
    last = (np.minimum(pieces["x"] + reach, extent.right) - extent.left) >> COLUMN_SHIFT
    return first, np.maximum(last - first + 1, 0)


def _slots(first: NDArray[np.int64], last: NDArray[np.int64], count: int) -> NDArray[np.int64]:
    """Gives each span of columns one of `count` slots, or -1. A column lies between two uses, to clear a used bit."""
    slots = np.full(len(first), -1)
    free = list(range(count))
    taken: list[tuple[int, int]] = []
    for span in np.argsort(first, kind="stable").tolist():
        while taken and taken[0][0] + 1 < first[span]:
            free.append(heapq.heappop(taken)[1])
        if free:
            slots[span] = slot = free.pop()
            heapq.heappush(taken, (int(last[span]), slot))
    return slots


def _bands_of(pieces: Pieces) -> NDArray[np.int64]:
    reach = _reaching(pieces, "half_height") + BLOCK // 2
    low = (pieces["y"] - reach) >> BAND_SHIFT
    high = (pieces["y"] + reach) >> BAND_SHIFT
    run = ~np.uint64(0) >> (63 - (high - low).clip(0, 63)).astype(np.uint64)
    turn = (low & 63).astype(np.uint64)
    bands: NDArray[np.int64] = (run << turn | run >> (-turn & np.uint64(63))).view(np.int64)
    return bands
