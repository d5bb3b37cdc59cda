"""The colours and strokes that all of Dash's art is made of."""

import functools
import math
from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QGradient, QPainter, QPen, QPolygonF, QRadialGradient

from editors.level.colours import LevelColours
from editors.level.painting.dash_looks import PieceLook
from editors.level.painting.sprites import fading, polygon

HALO = 12  # how far light reaches beyond a piece

Corners = Iterable[tuple[float, float]]
_TINTS = {
    "yellow": "yellow gravity_up speed_0 swing pickup",
    "pink": "pink ship mini speed_3 dash_flip",
    "blue": "blue gravity_down speed_1 unmirror single",
    "good": "green dash cube big speed_2 gravity_flip",
    "orange": "ufo mirror dual exit",
    "spike": "red ball speed_4 hazard saw monster",
    "edge": "wave solid breakable slope teleport",
    "haze": "spider",
    "ink": "robot toggle",
    "warning": "coin",
}


@functools.cache
def colour_of(piece_class: str, colours: LevelColours) -> QColor:
    names = {piece_class, piece_class.partition("_")[2]}
    return next((getattr(colours, tint) for tint, whose in _TINTS.items() if names & set(whose.split())), colours.muted)


class Strokes:
    """Draws in units around the origin, with y down."""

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

    def _use(self, line: QColor | None, width: float = 1.2, fill: QColor | QGradient | None = None) -> None:
        ends = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
        self._painter.setPen(QPen(line, max(width, self._pixel), *ends) if line else QPen(Qt.PenStyle.NoPen))
        self._painter.setBrush(QBrush(fill) if fill else QBrush())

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


def around(corners: Corners) -> QPolygonF:
    """Each corner is a share of a turn from the top, and a distance."""
    return polygon((out * math.sin(math.tau * turn), -out * math.cos(math.tau * turn)) for turn, out in corners)
