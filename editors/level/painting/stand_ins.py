"""What is shown for a frame or two in place of tiles that there has been no time to paint."""

import math
from collections.abc import Iterable

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QRegion

from editors.level.colours import LevelColours
from editors.level.painting.renderer import StripPlace
from editors.level.painting.renderers import renderer_of
from levels.model import CELL, Level, Y
from levels.motion import LoosePieces

_PIXELS_A_CELL = 8  # of the sketch, at most
_MOST_PIXELS, _MOST_OBJECTS = 80_000, 4000
_REACH = 3 * CELL  # from the centre of all but giant objects


def paint_stand_ins(
    painter: QPainter,
    colours: LevelColours,
    level: Level,
    zoom: float,
    gaps: QRegion,
    earlier: Iterable[tuple[QRect, QImage | None]],
    loose: LoosePieces | None,
) -> None:
    """Earlier pictures where there are any, and a sketch elsewhere. All is in pixels from the level's origin."""
    painter.save()
    painter.setClipRegion(gaps)
    rest = QRegion(gaps)
    for area, image in earlier:
        if gaps.intersects(area):
            rest -= QRegion(area)
            if image:
                painter.drawImage(area, image)
    if not rest.isEmpty():
        painter.setClipRegion(rest)
        _paint_sketch(painter, colours, level, zoom, rest.boundingRect(), loose)
    painter.restore()


def _paint_sketch(
    painter: QPainter, colours: LevelColours, level: Level, zoom: float, area: QRect, loose: LoosePieces | None
) -> None:
    rows = level.between(area.left() / zoom - _REACH, area.right() / zoom + _REACH)
    low, high = max(-area.bottom() / zoom - _REACH, -CELL), -area.top() / zoom + _REACH
    rows = rows.compress((rows[:, Y] > low) & (rows[:, Y] < high), axis=0)
    rows = loose.left_out_of(rows) if loose else rows
    rows = rows[:: len(rows) // _MOST_OBJECTS + 1]
    step = max(round(CELL * zoom / _PIXELS_A_CELL), math.isqrt(area.width() * area.height() // _MOST_PIXELS) + 1)
    left, top = area.left() // step, area.top() // step
    width, height = area.width() // step + 2, area.height() // step + 2
    sketch = renderer_of(level).sketch(
        colours, level, rows, StripPlace(zoom / step, zoom / step, left, top), QSize(width, height)
    )
    painter.drawImage(QRectF(*(step * each for each in (left, top, width, height))), sketch)
