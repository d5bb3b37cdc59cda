"""The drawing of each of Dash's pieces, in units around the origin, with y down."""

import functools
import math
from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QGradient, QLinearGradient, QPainter, QPen, QPolygonF, QRadialGradient

from editors.level.colours import LevelColours
from editors.level.painting import vehicles
from editors.level.painting.dash_looks import PieceLook
from editors.level.painting.sprites import fading, polygon
from editors.shades import faded, mixed
from levels.dash.pieces import MODES

HALO = 12  # how far light reaches beyond a piece

_Corners = Iterable[tuple[float, float]]
_TINTS = {
    "yellow": "yellow gravity_up speed_0",
    "pink": "pink ship mini speed_3",
    "blue": "blue gravity_down speed_1 unmirror",
    "good": "green dash cube big speed_2",
    "orange": "ufo mirror",
    "spike": "red ball speed_4 hazard saw slope_hazard monster damage",
    "edge": "wave solid breakable slope",
    "warning": "coin",
}


@functools.cache
def colour_of(piece_class: str, colours: LevelColours) -> QColor:
    names = {piece_class, piece_class.partition("_")[2]}
    return next((getattr(colours, tint) for tint, whose in _TINTS.items() if names & set(whose.split())), colours.muted)


class PieceArt:
    """Each shape of a PieceLook is drawn by the method of that name."""

    def __init__(
        self,
        painter: QPainter,
        colours: LevelColours,
        look: PieceLook,
        pixel: float,
        turn: float = 0,
        has_halo: bool = True,
    ) -> None:
        """`pixel` is a device pixel's size in units: no line is thinner. Glyphs undo the painter's `turn`."""
        self._turn, self._has_halo = turn, has_halo
        self._painter, self._colours, self._look, self._pixel = painter, colours, look, pixel
        self._x, self._y = look.width / 2, look.height / 2
        self._box = QRectF(-self._x, -self._y, look.width, look.height)
        self._colour, self._variant = colour_of(look.piece_class, colours), look.piece_class.partition("_")[2]

    def paint(self, is_unsupported: bool = False) -> None:
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        getattr(self, "_" + self._look.shape.replace(" ", "_"))()
        if (is_unsupported or self._look.is_unsupported) and self._look.shape != "slope":
            self._warning_frame()

    def _use(self, line: QColor | None, width: float = 1.2, fill: QColor | QGradient | None = None) -> None:
        ends = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
        self._painter.setPen(QPen(line, max(width, self._pixel), *ends) if line else QPen(Qt.PenStyle.NoPen))
        self._painter.setBrush(QBrush(fill) if fill else QBrush())

    def _dash(self, colour: QColor) -> None:
        self._painter.setPen(QPen(colour, max(1.2, self._pixel), Qt.PenStyle.DashLine))
        self._painter.setBrush(QBrush())

    def _circle(self, radius: float, y: float = 0) -> None:
        self._painter.drawEllipse(QPointF(0, y), radius, radius)

    def _line(self, *corners: tuple[float, float]) -> None:
        self._painter.drawPolyline(polygon(corners))

    def _light(self, across: float, up: float, opacity: float) -> None:
        if not self._has_halo:
            return
        self._painter.save()
        self._painter.scale(across, up)
        self._painter.fillRect(QRectF(-1, -1, 2, 2), fading(QRadialGradient(0, 0, 1), self._colour, opacity))
        self._painter.restore()

    def _chevron(self, y: float, half: float, rise: float) -> None:
        self._line((-half, y + rise / 2), (0, y - rise / 2), (half, y + rise / 2))

    def _warning_frame(self) -> None:
        self._dash(self._colours.warning)
        self._painter.drawRoundedRect(self._box.adjusted(-2, -2, 2, 2), 3, 3)
        self._painter.translate(self._box.topRight())
        self._painter.rotate(-self._turn)
        self._use(self._colours.night, 1, self._colours.warning)
        self._circle(6)
        self._use(self._colours.night, 1.8)
        self._line((0, -3.2), (0, 0.4))
        self._line((0, 3.1), (0, 3.2))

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
        x, y, is_deadly = self._x, self._y, self._variant == "hazard"
        self._use(None, fill=faded(self._colours.spike, 0.25) if is_deadly else faded(self._colours.box, 0.85))
        self._painter.drawPolygon(polygon([(-x, y), (x, -y), (x, y)]))
        self._dash(self._colours.warning)
        self._line((-x, y), (x, -y))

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
        for colour, width in ((faded(self._colour, 0.1), 5), (faded(self._colour, 0.9), 1)):
            self._use(colour, width)
            self._painter.drawPolyline(outline)

    def _teeth(self, count: int, heights: tuple[float, ...], valley: float) -> _Corners:
        """A zigzag across the box. Heights are shares of it."""
        for corner in range(2 * count + 1):
            share = heights[corner // 2 % len(heights)] if corner % 2 else valley
            yield self._x * (corner / count - 1), self._y * (1 - 2 * share)

    def _saw(self) -> None:
        radius, count = self._x, round(7 + self._x / 4)
        tooth = ((0, 0.78), (0.75, 1), (0.8, 0.78))
        outline = _around(((each + along) / count, radius * out) for each in range(count) for along, out in tooth)
        self._deadly(outline, QRadialGradient(0, 0, 1.15 * radius))
        self._use(faded(self._colour, 0.55), 1, faded(self._colours.night, 0.55))
        self._circle(0.5 * radius)
        self._use(self._colour, 1.2, self._colours.night)
        self._circle(0.16 * radius)

    def _monster(self) -> None:
        radius = self._x
        bristles = _around((each / 20, radius * (0.72 if each % 2 else 1)) for each in range(20))
        self._deadly(bristles, QRadialGradient(0, 0, 1.15 * radius))
        self._use(None, fill=self._colours.ink)
        for x in (-0.25 * radius, 0.25 * radius):
            self._painter.drawEllipse(QPointF(x, -0.1 * radius), 0.12 * radius, 0.18 * radius)

    def _area(self) -> None:
        self._painter.fillRect(self._box, faded(self._colour, 0.25))

    # What acts on the body

    def _pad(self) -> None:
        self._painter.save()
        self._painter.setClipRect(QRectF(-30, -30, 60, 33), Qt.ClipOperation.IntersectClip)
        self._light(22, 15, 1.1)
        self._use(self._colour.lighter(150), 1, self._colour)
        self._painter.drawChord(QRectF(-12.5, -3, 25, 10), 0, 180 * 16)
        self._painter.restore()
        self._use(faded(self._colour, 0.9), 1.3)
        self._painter.translate(0, -9)
        self._throw_glyph(3.2)
        self._painter.translate(0, 9)

    def _orb(self) -> None:
        self._light(26, 26, 1.3)
        self._use(faded(self._colour.lighter(140), 0.85), 1.3)
        self._circle(14.5)
        ball = QRadialGradient(-3, -4, 15)
        ball.setColorAt(0, self._colour.lighter(150))
        ball.setColorAt(1, self._colour.darker(115))
        self._use(None, fill=ball)
        self._circle(10.5)
        self._use(self._colours.night, 2)
        self._throw_glyph(4.4)

    def _throw_glyph(self, size: float) -> None:
        """Two chevrons throw high, one low, and two that part flip gravity."""
        if self._variant in ("blue", "green"):
            self._chevron(-0.85 * size, size, 0.8 * size)
            self._chevron(0.85 * size, size, -0.8 * size)
        else:
            for y in (0,) if self._variant == "pink" else (-0.62, 0.52):
                self._chevron(y * size, size, 0.8 * size)

    def _portal(self) -> None:
        """A vehicle's is an oval, gravity's a slim capsule, and that for size a diamond."""
        colour, y = self._colour, self._y - 2
        self._light(self._x + HALO, self._y + HALO, 0.9)
        for line, width in ((faded(colour, 0.1), 10), (faded(colour, 0.22), 6), (colour, 3), (colour.lighter(170), 1)):
            self._use(line, width)
            if self._variant.startswith("gravity"):
                self._painter.drawRoundedRect(QRectF(-10, -y, 20, 2 * y), 10, 10)
            elif self._variant in ("big", "mini"):
                self._painter.drawPolygon(polygon([(0, -y), (15, -12), (15, 12), (0, y), (-15, 12), (-15, -12)]))
            else:
                self._painter.drawEllipse(QPointF(), 15, y)
        self._use(self._colours.ink, 2)
        self._painter.rotate(-self._turn)
        self._portal_glyph()
        self._painter.rotate(self._turn)

    def _portal_glyph(self) -> None:
        variant = self._variant
        if variant in MODES:
            self._use(self._colour, 1.2, faded(self._colours.night, 0.9))
            self._circle(16)
            self._painter.save()
            self._painter.scale(*[18 if variant == "cube" else 22] * 2)
            vehicles.paint_vehicle(self._painter, MODES.index(variant), self._colour)
            self._painter.restore()
        elif variant.startswith("gravity"):
            for along in (-13, 0, 13):
                x, y = along * math.sin(math.radians(-self._turn)), along * math.cos(math.radians(self._turn))
                rise = 3 if variant == "gravity_up" else -3
                self._line((x - 5, y + rise), (x, y - rise), (x + 5, y + rise))
        elif variant in ("big", "mini"):
            half, rise = (6.5, 4) if variant == "big" else (2.8, -4)
            self._painter.drawRect(QRectF(-half, -half, 2 * half, 2 * half))
            self._chevron(-15, 4, rise)
            self._chevron(15, 4, -rise)
        elif variant.endswith("mirror"):
            way = -1 if variant == "mirror" else 1
            self._line((-7 * way, 0), (7 * way, 0))
            self._line((2 * way, -5), (7 * way, 0), (2 * way, 5))

    def _speed(self) -> None:
        """A chevron for each step of speed. The slowest points backwards."""
        count, way, y = max(int(self._variant), 1), 1 if self._variant != "0" else -1, self._y - 6
        self._light(self._x + HALO, self._y + HALO, 0.7)
        self._use(self._colour.lighter(150), 1.2, faded(self._colour, 0.8))
        for each in range(count):
            x = 13 * (each - (count - 1) / 2)
            corners = ((-11, -y), (-3, -y), (11, 0), (-3, y), (-11, y), (3, 0))
            self._painter.drawPolygon(polygon((x + way * across, up) for across, up in corners))

    def _coin(self) -> None:
        self._light(25, 25, 1.0)
        self._use(self._colour.lighter(140), 2, mixed(self._colours.night, self._colour, 0.45))
        self._circle(13)
        self._use(None, fill=self._colour.lighter(135))
        self._painter.drawPolygon(_around((each / 10, 4 if each % 2 else 9.5) for each in range(10)))

    def _moving(self) -> None:
        self._use(self._colour, 1.5)
        self._line((-7, 0), (7, 0))
        self._line((0, -7), (0, 7))
        self._chevron(-6, 3, 3)
        self._chevron(6, 3, -3)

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


def _around(corners: _Corners) -> QPolygonF:
    """Each corner is a share of a turn from the top, and a distance."""
    return polygon((out * math.sin(math.tau * turn), -out * math.cos(math.tau * turn)) for turn, out in corners)
