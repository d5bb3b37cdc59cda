import numpy as np
import pytest
from PySide6.QtCore import QRectF

from editors.level.marks import clear_place
from editors.level.viewport import Viewport
from levels.model import CELL, Kind, Level

VIEW = Viewport(0, -100, 0.7, 800, 500)


def placed(rows, row):
    """The label of a take-off in that row, among boxes in `rows`, and those boxes on the screen."""
    level = Level.of("Boxes", [(425, CELL * each, Kind.BOX) for each in rows])
    pill = QRectF(0, 0, 150, 22)
    pill.moveCenter(VIEW.point(400, CELL * row))
    path = np.array([[x, CELL * row] for x in range(0, 900, 5)])
    return clear_place(pill, VIEW, level, path), [VIEW.cell(425, CELL * each) for each in rows]


@pytest.mark.parametrize(("rows", "row"), [([0], 0), ([3], 4), (range(5), 5), ([0, 1, 2, 5, 6], 3)])
def test_the_label_of_the_tightest_spot_hides_no_piece(rows, row):
    pill, boxes = placed(rows, row)
    assert VIEW.area.contains(pill) and not any(map(pill.intersects, [*boxes, VIEW.cell(400, CELL * row)]))


def test_with_pieces_everywhere_the_label_keeps_far_from_the_spot():
    pill, _ = placed(range(-3, 14), 1)
    assert VIEW.area.contains(pill) and pill.bottom() < VIEW.point(400, 8 * CELL).y()
