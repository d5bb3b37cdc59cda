"""How Dash's objects are edited: they turn, several may share a cell, and some cannot be seen."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from editors.level import edits
from editors.level.edits import Place, Point
from editors.level.marks import Marks
from editors.level.painting.dash_looks import SIZES, Layer
from editors.level.piece_set import PieceSet
from levels.dash.objects import FLIP_X, FLIP_Y, QUARTERS, new_row
from levels.dash.pieces import BY_ID, CLASSES, MODES, PALETTE, PX_A_UNIT
from levels.model import CELL, HALF_CELL, KIND, RECORD, TURN, Level, Obstacles, X, Y, sort_keys

_TITLES = {piece.object_id: piece.title for piece in PALETTE}
_SAME_SPOT = 23  # px: from a block to a low spike in its cell, but not from one slab to the other
_SEARCH_MARGIN = 4 * CELL  # more than half of any piece

_RIVALS = (
    ("solid", "breakable", "hazard", "slope", "monster"),
    ("saw",),
    ("pad_",),
    ("orb_",),
    tuple(f"portal_{mode}" for mode in MODES),
    ("portal_gravity",),
    ("portal_big", "portal_mini"),
    ("portal_dual", "portal_single"),
    ("speed_",),
    ("coin",),
)
"""By how their classes' names begin. A piece is painted over its rivals, and leaves all else in its cell."""

_RIVALRY = np.array(
    [next((number for number, names in enumerate(_RIVALS) if each.name.startswith(names)), -1) for each in CLASSES]
)[BY_ID["piece_class"]]
_IS_VISIBLE = SIZES["layer"] != Layer.UNSEEN
_IS_LOW = (BY_ID["height"] > 0) & (BY_ID["height"] < np.minimum(20, 1.5 * BY_ID["width"]))  # as slabs and pads are


class DashPieceSet(PieceSet):
    first_kind = PALETTE[0].object_id
    invitation = "Drag to paint blocks. Keys 1 to 8 choose other pieces, and P plays."
    has_palette = can_turn = has_start_menu = True

    def brush(self, level: Level, kind: int) -> Obstacles:
        return new_row(level, kind)

    def plural(self, kind: int) -> str:
        title = _TITLES.get(kind) or CLASSES[BY_ID["piece_class"][kind]].title
        return f"{title.lower()}{' portal' * title.startswith('Speed')}s"

    def paint_brush(self, marks: Marks, level: Level, brush: Obstacles, place: Place, outline: QColor) -> None:
        marks.piece(level, edits.stamped(brush, [place]))
        marks.cursor(place, None, outline)

    def cells(self, rows: Obstacles) -> Obstacles:
        result, low = rows.copy(), np.flatnonzero(_IS_LOW.take(rows[:, KIND]))
        result[low, X] = rows[low, X] // CELL * CELL + HALF_CELL
        result[low, Y] = (rows[low, Y] + HALF_CELL) // CELL * CELL
        return result

    def visible(self, rows: Obstacles) -> NDArray[np.bool_]:
        visible: NDArray[np.bool_] = _IS_VISIBLE[rows[:, KIND]]
        return visible

    def painted(self, rows: Obstacles, fresh: Obstacles) -> Obstacles:
        """What is already just like the brush stays, with whatever else its file says of it."""
        brush, places = fresh[0], sort_keys(fresh[:, :TURN])
        near = edits.around(rows, *edits.widened(*edits.bounds(fresh), CELL))
        kinds = rows[near, KIND]
        near = near[(kinds == brush[KIND]) | ((_RIVALRY[kinds] == _RIVALRY[brush[KIND]]) & (_RIVALRY[kinds] >= 0))]
        aside = (rows[near, :KIND] - brush[:KIND] + HALF_CELL) % CELL - HALF_CELL
        spots = sort_keys(np.column_stack([rows[near, :KIND] - aside, np.full(len(near), brush[KIND])]))
        is_alike = ~aside.any(axis=1) & (rows[near, KIND:RECORD] == brush[KIND:RECORD]).all(axis=1)
        is_covered = (np.hypot(*aside.T) <= _SAME_SPOT) & np.isin(spots, places) & ~is_alike
        return np.concatenate([edits.dropping(rows, near[is_covered]), fresh[~np.isin(places, spots[is_alike])]])

    def framed(self, rows: Obstacles, corner: Point, opposite: Point) -> NDArray[np.bool_]:
        hit = self._near(rows, corner, opposite)
        near = rows[hit]
        in_cell = edits.touching(self.cells(near), corner, opposite)
        hit[hit] = _covering(near, corner) if corner == opposite and not in_cell.any() else in_cell
        return hit

    def crossed(self, rows: Obstacles, start: Point, end: Point) -> NDArray[np.bool_]:
        if start == end:
            return self.framed(rows, start, end)
        hit = self._near(rows, start, end)
        hit[hit] = edits.crossed(self.cells(rows[hit]), start, end)
        return hit

    def foremost(self, rows: Obstacles) -> Obstacles:
        return rows[[BY_ID["role"][rows[:, KIND]].argmax()]]

    def flipped(self, rows: Obstacles, upside_down: bool) -> Obstacles:
        """An object is flipped before it is turned, so a mirror also reverses its turn."""
        result, turn = edits.mirrored(rows, self.bounds(rows), upside_down), rows[:, TURN]
        result[:, TURN] = (turn & ~QUARTERS ^ (FLIP_Y if upside_down else FLIP_X)) | (-turn & QUARTERS)
        return result

    def turned(self, rows: Obstacles) -> Obstacles:
        result, turn = super().turned(rows), rows[:, TURN]
        result[:, TURN] = (turn & ~QUARTERS) | ((turn + 1) & QUARTERS)
        return result

    def _near(self, rows: Obstacles, corner: Point, opposite: Point) -> NDArray[np.bool_]:
        return edits.touching(rows, *edits.widened(corner, opposite, _SEARCH_MARGIN)) & self.visible(rows)


def _covering(rows: Obstacles, point: Point) -> NDArray[np.bool_]:
    """Portals and saws reach beyond their cell."""
    figures, is_sideways = BY_ID[rows[:, KIND]], rows[:, TURN] % 2 == 1
    sides = np.array([figures["width"], figures["height"]])
    offsets = np.abs([rows[:, X] - point[0], rows[:, Y] + HALF_CELL - point[1]])
    across, up = offsets <= np.where(is_sideways, sides[::-1], sides) * PX_A_UNIT / 2
    covering: NDArray[np.bool_] = across & up
    return covering
