"""The drawing of what acts on a body without stopping it. Each has a sign of its own as well as a colour."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QRadialGradient

from editors.level.painting import vehicles
from editors.level.painting.dash_strokes import HALO, Strokes, around
from editors.level.painting.sprites import polygon
from editors.shades import faded, mixed
from levels.dash.pieces import MODES

_CHEVRONS = {"pink": 1, "yellow": 2, "red": 3, "black": 3}  # More of them throw harder.


class ItemArt(Strokes):
    def _pad(self) -> None:
        self._painter.save()
        self._painter.setClipRect(QRectF(-30, -30, 60, 33), Qt.ClipOperation.IntersectClip)
        self._light(22, 15, 1.1)
        self._use(self._colour.lighter(150), 1, self._colour)
        self._painter.drawChord(QRectF(-12.5, -3, 25, 10), 0, 180 * 16)
        self._painter.restore()
        self._use(faded(self._colour, 0.9), 1.3)
        self._painter.translate(0, -9)
        self._throw_sign(3.2)
        self._painter.translate(0, 9)

    def _orb(self) -> None:
        is_black = self._variant == "black"
        shade = self._colours.dusk if is_black else self._colour
        self._light(26, 26, 1.3)
        self._use(faded(self._colour.lighter(140), 0.85), 1.3)
        if self._variant.startswith("dash"):
            self._painter.drawArc(QRectF(-14.5, -14.5, 29, 29), 35 * 16, 290 * 16)
            self._use(None, fill=self._colour.lighter(140))
            self._painter.drawPolygon(polygon([(12, -8.5), (23, 0), (12, 8.5), (14.5, 0)]))
        else:
            self._circle(14.5)
        ball = QRadialGradient(-3, -4, 15)
        ball.setColorAt(0, shade.lighter(150))
        ball.setColorAt(1, shade.darker(115))
        self._use(self._colour if is_black else None, 0.8, ball)
        self._circle(10.5)
        self._use(self._colours.ink if is_black else self._colours.night, 2)
        self._orb_sign()

    def _aimed_orb(self) -> None:
        """Unlike any other orb, it is shown turned and flipped, because that decides where it sends the body."""
        self._orb()

    def _orb_sign(self) -> None:
        if self._variant == "toggle":
            self._painter.drawArc(QRectF(-5.2, -4.6, 10.4, 10.4), 130 * 16, 280 * 16)
            self._line((0, -6.4), (0, 0))
        elif self._variant == "teleport":
            self._spiral(6.4)
        elif self._variant == "dash":
            self._line((-6, 0), (6, 0))
            self._line((1.5, -4.5), (6, 0), (1.5, 4.5))
        elif self._variant == "dash_flip":
            self._line((-6, 0), (6, 0))
            self._chevron(-5, 3.4, 2.8)
            self._chevron(5, 3.4, -2.8)
        else:
            self._throw_sign(4.4)

    def _throw_sign(self, size: float) -> None:
        if self._variant == "blue":  # Two chevrons that part flip gravity.
            self._chevron(-0.85 * size, size, 0.8 * size)
            self._chevron(0.85 * size, size, -0.8 * size)
        elif self._variant == "green":  # Two that meet flip it, and throw the body back the way it came.
            self._chevron(-0.9 * size, size, -0.8 * size)
            self._chevron(0.9 * size, size, 0.8 * size)
        elif self._variant == "spider":  # An arrow goes all the way to a ceiling.
            self._line((-size, -1.3 * size), (size, -1.3 * size))
            self._line((0, -0.5 * size), (0, 1.3 * size))
            self._chevron(-0.1 * size, 0.8 * size, 0.8 * size)
        else:
            count, rise = _CHEVRONS[self._variant], (-0.8 if self._variant == "black" else 0.8) * size
            for each in range(count):
                self._chevron((each - (count - 1) / 2) * size * (1.14 if count < 3 else 0.95), size, rise)

    def _spiral(self, radius: float) -> None:
        self._painter.drawPolyline(around((step / 16, radius * step / 28) for step in range(2, 29)))

    def _portal(self) -> None:
        """A vehicle's is an oval, gravity's a slim capsule, that for size a diamond, and a teleport's a bracket."""
        colour, y = self._colour, self._y - 2
        self._light(self._x + HALO, self._y + HALO, 0.9)
        for line, width in ((faded(colour, 0.1), 10), (faded(colour, 0.22), 6), (colour, 3), (colour.lighter(170), 1)):
            self._use(line, width)
            if self._variant.startswith("gravity"):
                self._painter.drawRoundedRect(QRectF(-10, -y, 20, 2 * y), 10, 10)
            elif self._variant in ("big", "mini"):
                self._painter.drawPolygon(polygon([(0, -y), (15, -12), (15, 12), (0, y), (-15, 12), (-15, -12)]))
            elif self._variant in ("dual", "single"):
                self._painter.drawRoundedRect(QRectF(-15, -y, 30, 2 * y), 5, 5)
            elif self._variant in ("teleport", "exit"):
                way = 1 if self._variant == "teleport" else -1
                self._line((0, -y), (17 * way, 12 - y), (17 * way, y - 12), (0, y))
            else:
                self._painter.drawEllipse(QPointF(), 15, y)
        self._use(self._colours.ink, 2)
        self._painter.rotate(-self._turn)
        self._portal_sign()
        self._painter.rotate(self._turn)

    def _portal_sign(self) -> None:
        variant = self._variant
        if variant in MODES:
            self._use(self._colour, 1.2, faded(self._colours.night, 0.9))
            self._circle(16)
            self._painter.save()
            self._painter.scale(*[18 if variant == "cube" else 22] * 2)
            vehicles.paint_vehicle(self._painter, MODES.index(variant), self._colour)
            self._painter.restore()
        elif variant.startswith("gravity"):
            rises = {"gravity_up": (3, 3, 3), "gravity_down": (-3, -3, -3), "gravity_flip": (3, 0, -3)}[variant]
            for along, rise in zip((-13, 0, 13), rises, strict=True):
                x, y = along * math.sin(math.radians(-self._turn)), along * math.cos(math.radians(self._turn))
                self._line((x - 5, y + rise), (x, y - rise), (x + 5, y + rise))
        elif variant in ("big", "mini"):
            half, rise = (6.5, 4) if variant == "big" else (2.8, -4)
            self._painter.drawRect(QRectF(-half, -half, 2 * half, 2 * half))
            self._chevron(-15, 4, rise)
            self._chevron(15, 4, -rise)
        elif variant in ("dual", "single"):
            for y in (-10, 10) if variant == "dual" else (0,):
                self._painter.drawRoundedRect(QRectF(-6, y - 6, 12, 12), 2, 2)
        elif variant == "teleport":
            self._spiral(10)
        elif variant == "exit":
            self._circle(2)
            for ray in range(8):
                self._painter.drawPolyline(around([(ray / 8, 6), (ray / 8, 10)]))
        else:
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
        self._painter.drawPolygon(around((each / 10, 4 if each % 2 else 9.5) for each in range(10)))

    def _pickup(self) -> None:
        """Whatever it is in the game, it is a key here."""
        self._light(20, 20, 0.7)
        self._use(self._colour.lighter(125), 2.4)
        self._painter.drawEllipse(QPointF(-6, 0), 4.4, 4.4)
        self._line((-1.5, 0), (10, 0), (10, 5))
        self._line((5, 0), (5, 4))

    def _force(self) -> None:
        """It is a faint draught, which blows towards the top of the piece."""
        self._use(faded(self._colours.ink, 0.12), 0.8, faded(self._colours.ink, 0.04))
        if self._variant == "round":
            self._circle(self._x)
        else:
            self._painter.drawRect(self._box)
        self._use(faded(self._colours.ink, 0.3))
        self._chevron(-4, 6, 4)
        self._chevron(4, 6, 4)
