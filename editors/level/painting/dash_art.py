"""The drawing of each of Dash's pieces, in units around the origin, with y down."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QGradient, QLinearGradient, QPainter, QPen, QPolygonF, QRadialGradient

from editors.level.painting.dash_items import ItemArt
from editors.level.painting.dash_strokes import HALO, Corners, around, colour_of
from editors.level.painting.sprites import GLOW, fading, polygon
from editors.shades import faded, mixed
from levels.dash.pieces import BLOCK

__all__ = ["HALO", "PieceArt", "colour_of"]


class PieceArt(ItemArt):
    """Each shape of a PieceLook is drawn by the method of that name."""

    def paint(self) -> None:
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        getattr(self, "_" + self._look.shape.replace(" ", "_"))()

    # Blocks

    def _solid(self) -> None:
        """By itself. In a level, dash_walls.py joins those that stand straight."""
        self._use(self._colours.edge, 1.2, self._colours.box)
        self._painter.drawRect(self._box)
        self._panel()

    def _filler(self) -> None:
        self._painter.fillRect(self._box, faded(self._colours.box, 0.8))
        self._panel()

    def _panel(self) -> None:
        inset = 0.34 * min(self._x, self._y)
        self._use(faded(self._colours.edge, 0.07), 0.6, faded(self._colours.night, 0.22))
        self._painter.drawRoundedRect(self._box.adjusted(inset, inset, -inset, -inset), 2.4, 2.4)

    def _breakable(self) -> None:
        self._use(faded(self._colour, 0.8), 1.2, faded(self._colours.box, 0.75))
        self._painter.drawRect(self._box.adjusted(1, 1, -1, -1))
        self._use(faded(self._colour, 0.6), 0.9)
        self._line((-3, -14), (1, -6), (-3, 0), (3, 6), (1, 14))
        self._line((-14, 5), (-8, 1), (-3, 0))
        self._line((1, -6), (8, -3), (14, -6))

    def _slope(self) -> None:
        """Its square corner is at the bottom right. Only its line is lit, so that its other sides join a wall."""
        x, y, lap = self._x, self._y, self._pixel / 2
        foot, top, length = QPointF(-x, y), QPointF(x, -y), math.hypot(x, y)
        inwards = QPointF(y, x) / length
        body = polygon([(-x, y), (x, -y), (x + lap, -y), (x + lap, y + lap), (-x, y + lap)])
        reach = inwards * -GLOW * BLOCK
        for shape, fill in (
            (body, self._colours.box),
            (body, fading(QLinearGradient(QPointF(), inwards * BLOCK / 2), self._colour, 0.36)),
            ([foot, top, top + reach, foot + reach], fading(QLinearGradient(QPointF(), reach), self._colour, 0.3)),
        ):
            self._use(None, fill=fill)
            self._painter.drawPolygon(shape)
        width = max(1.25, self._pixel)
        self._painter.setPen(QPen(self._colour, width, c=Qt.PenCapStyle.FlatCap))
        self._painter.drawLine(foot + inwards * width / 2, top + inwards * width / 2)

    # Hazards

    def _deadly(self, outline: QPolygonF, body: QGradient) -> None:
        for step in range(1, 6):
            self._use(faded(self._colour, 0.035), 16 * (step / 5) ** 1.5)
            self._painter.drawPolygon(outline)
        body.setColorAt(0, mixed(self._colours.night, self._colour, 0.14))
        body.setColorAt(1, mixed(self._colours.night, self._colour, 0.8))
        self._use(self._colour, 1.2, body)
        self._painter.drawPolygon(outline)

    def _spike(self) -> None:
        x, y = self._x - 0.6, self._y - 0.6
        self._deadly(polygon([(-x, y), (0, -y), (x, y)]), QLinearGradient(0, y, 0, -y))

    def _thorns(self) -> None:
        x, y, count = self._x, self._y, max(round(self._x / 5), 1)
        outline, body = polygon(self._teeth(count, (1, 0.72, 0.9), 0.4)), QLinearGradient(0, y, 0, -y)
        body.setColorAt(0, faded(self._colours.night, 0.5))
        body.setColorAt(0.35, mixed(self._colours.night, self._colour, 0.2))
        body.setColorAt(1, mixed(self._colours.night, self._colour, 0.75))
        self._use(None, fill=body)
        self._painter.drawPolygon(polygon([(-x, y), *self._teeth(count, (1, 0.72, 0.9), 0.4), (x, y)]))
        self._thorny_edge(outline)

    def _spiked_slope(self) -> None:
        """It kills 4 units above its line, which is half way up its teeth."""
        x, y = self._x, self._y
        length, count = math.hypot(x, y), 2 * round(x / 5 + 1)
        teeth = (
            (x * along - y * out / length, -y * along - x * out / length)
            for along, out in ((2 * corner / count - 1, 8 * (corner % 2)) for corner in range(count + 1))
        )
        outline, body = polygon(teeth), QLinearGradient(QPointF(y, x) * 12 / length, QPointF(y, x) * -8 / length)
        body.setColorAt(0, mixed(self._colours.night, self._colour, 0.14))
        body.setColorAt(1, mixed(self._colours.night, self._colour, 0.8))
        self._use(None, fill=body)
        self._painter.drawPolygon([*outline.toList(), QPointF(x, y)])
        self._thorny_edge(outline)

    def _thorny_edge(self, outline: QPolygonF) -> None:
        for colour, width in ((faded(self._colour, 0.1), 5), (faded(self._colour, 0.9), 1)):
            self._use(colour, width)
            self._painter.drawPolyline(outline)

    def _teeth(self, count: int, heights: tuple[float, ...], valley: float) -> Corners:
        """A zigzag across the box. Heights are shares of it."""
        for corner in range(2 * count + 1):
            share = heights[corner // 2 % len(heights)] if corner % 2 else valley
            yield self._x * (corner / count - 1), self._y * (1 - 2 * share)

    def _saw(self) -> None:
        radius, count = self._x, round(7 + self._x / 4)
        tooth = ((0, 0.78), (0.75, 1), (0.8, 0.78))
        outline = around(((each + along) / count, radius * out) for each in range(count) for along, out in tooth)
        self._deadly(outline, QRadialGradient(0, 0, 1.15 * radius))
        self._use(faded(self._colour, 0.55), 1, faded(self._colours.night, 0.55))
        self._circle(0.5 * radius)
        self._use(self._colour, 1.2, self._colours.night)
        self._circle(0.16 * radius)

    def _monster(self) -> None:
        radius = self._x
        bristles = around((each / 20, radius * (0.72 if each % 2 else 1)) for each in range(20))
        self._deadly(bristles, QRadialGradient(0, 0, 1.15 * radius))
        self._use(None, fill=self._colours.ink)
        for way in (-radius, radius):
            for shape in (((0.08, -0.08), (0.46, -0.36), (0.36, 0.02)), ((0.06, 0.24), (0.3, 0.2), (0.18, 0.48))):
                self._painter.drawPolygon(polygon((way * x, radius * y) for x, y in shape))

    # Scenery is faint and colourless, so that nobody takes it for a piece.

    def _faint(self, line: float, fill: float = 0, width: float = 1) -> None:
        ink = self._colours.ink
        self._use(faded(ink, line) if line else None, width, faded(ink, fill) if fill else None)

    def _mist(self) -> None:
        mist = QLinearGradient(0, self._y, 0, -self._y)
        mist.setColorAt(0, faded(self._colours.ink, 0.13))
        mist.setColorAt(1, faded(self._colours.ink, 0.04))
        self._use(None, fill=mist)

    def _rod(self) -> None:
        self._faint(0.2, width=1.6)
        self._line((0, self._y), (0, -self._y))
        self._faint(0.12, 0.45, 4)
        self._circle(3, -self._y - 4)

    def _peaks(self) -> None:
        self._mist()
        self._painter.drawPolygon(polygon(self._teeth(max(round(self._x / 11), 2), (0.6, 1, 0.75, 0.9, 0.5), 0)))

    def _false_spike(self) -> None:
        self._faint(0.14, 0.07)
        self._painter.drawPolygon(polygon(self._teeth(1, (1,), 0)))

    def _chain(self) -> None:
        self._faint(0.2, width=1.3)
        count = round(self._y / 5.5)
        for link in range(count):
            half = self._x * (0.25 if link % 2 else 0.6)
            self._painter.drawRoundedRect(QRectF(-half, self._y * (2 * link / count - 1) - 1, 2 * half, 13), half, half)

    def _cloud(self) -> None:
        self._mist()
        shares = (abs(math.sin(3 * math.pi * each / 36)) ** 0.6 * (1 if 12 < each < 24 else 0.6) for each in range(37))
        heights = (max(share, 0.4 * (0 < each < 36)) for each, share in enumerate(shares))
        self._painter.drawPolygon(
            polygon((self._x * (i / 18 - 1), self._y * (1 - 2 * h)) for i, h in enumerate(heights))
        )

    def _bricks(self) -> None:
        self._mist()
        for row in range(int(self._y / 5)):
            for column in range(int(self._x / 9) - row):
                self._painter.drawRect(QRectF(-self._x + 18 * column + 9 * row, self._y - 10 * row - 9, 16.5, 8.5))

    def _ripple(self) -> None:
        self._mist()
        crest = ((self._x * (each / 6 - 1), 4 - self._y + 4 * math.cos(math.pi * each / 6)) for each in range(13))
        self._painter.drawPolygon(polygon([(-self._x, self._y), *crest, (self._x, self._y)]))

    def _bar(self) -> None:
        self._mist()
        self._painter.drawRect(self._box)

    def _link(self) -> None:
        self._painter.fillRect(self._box, faded(self._colours.ink, 0.08))

    def _ring(self) -> None:
        self._faint(0.12, 0.05)
        self._circle(0.8 * self._x)

    def _wheel(self) -> None:
        self._faint(0.08, width=self._x / 7)
        self._circle(0.72 * self._x)
        self._circle(0.2 * self._x)
        spokes = (QLineF.fromPolar(self._x, 30 * spoke) for spoke in range(12))
        self._painter.drawLines([QLineF(each.pointAt(0.86), each.pointAt(0.96)) for each in spokes])

    def _arrow(self) -> None:
        self._faint(0.25, width=3)
        self._line((-0.7 * self._x, 0), (0.7 * self._x, 0))
        self._line((0, -0.7 * self._y), (0.7 * self._x, 0), (0, 0.7 * self._y))
