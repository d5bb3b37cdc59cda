"""How each kind of node looks. An active node is filled and glows; an idle one is an outline."""

import functools
import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF, QRadialGradient

from editors.network.colours import NetworkColours
from editors.network.graph import NodeKind
from editors.network.layout import WIDE_KINDS
from editors.shades import faded, mixed

GLOW = 2.0  # radii
_READABLE_PIXELS = 10
_SMALLEST_LABELLED = 5
_HEXAGON = ((-1.15, 0), (-0.6, -0.95), (0.6, -0.95), (1.15, 0), (0.6, 0.95), (-0.6, 0.95))
_CORNERS = {
    NodeKind.SENSE: ((-1.2, 0), (0, -1.2), (1.2, 0), (0, 1.2)),
    NodeKind.RECALL: _HEXAGON,
    NodeKind.MEMORY: _HEXAGON,
}


def _reach(kind: NodeKind, radius: float) -> float:
    """How far from its centre a symbol paints."""
    return radius * (GLOW + WIDE_KINDS.get(kind, 1) - 1) + 1


def outline(kind: NodeKind, radius: float) -> QPainterPath:
    """Around the origin."""
    path, r = QPainterPath(), radius
    if kind is NodeKind.BOX_EYE:
        path.addRoundedRect(QRectF(-0.9 * r, -0.9 * r, 1.8 * r, 1.8 * r), r / 5, r / 5)
    elif kind is NodeKind.SPIKE_EYE:
        path.addPolygon(QPolygonF([QPointF(0, -1.1 * r), QPointF(1.15 * r, 0.85 * r), QPointF(-1.15 * r, 0.85 * r)]))
    elif kind in _CORNERS:
        path.addPolygon(QPolygonF([QPointF(x * r, y * r) for x, y in _CORNERS[kind]]))
    elif kind is NodeKind.PORTAL_EYE:
        path.addEllipse(QPointF(), 0.78 * r, 1.15 * r)
    elif kind is NodeKind.PAD_EYE:
        path.moveTo(1.2 * r, 0.7 * r)
        path.arcTo(QRectF(-1.2 * r, -0.9 * r, 2.4 * r, 3.2 * r), 0, 180)
    elif kind is NodeKind.GATE:
        path.moveTo(-r, -r)
        path.arcTo(QRectF(-r, -r, 2 * r, 2 * r), 90, -180)
        path.lineTo(-r, r)
    elif half := WIDE_KINDS.get(kind):
        corner = r if kind is NodeKind.RULE else r / 2.6
        path.addRoundedRect(QRectF(-half * r, -r, 2 * half * r, 2 * r), corner, corner)
    else:
        path.addEllipse(QPointF(), r, r)
    path.closeSubpath()
    return path


@functools.lru_cache(maxsize=256)
def colour_of(kind: NodeKind, level: float, colours: NetworkColours) -> QColor:
    fixed = {
        NodeKind.BOX_EYE: colours.box_eye,
        NodeKind.SPIKE_EYE: colours.spike_eye,
        NodeKind.MULTI_EYE: colours.multi_eye,
        NodeKind.ORB_EYE: mixed(colours.spike_eye, colours.negative, 0.45),
        NodeKind.PAD_EYE: mixed(colours.negative, colours.text, 0.35),
        NodeKind.PORTAL_EYE: colours.accent,
        NodeKind.RULE: colours.gate,
        NodeKind.FOLD: colours.muted,
        NodeKind.SENSE: mixed(colours.text, colours.muted, 0.3),
        **dict.fromkeys((NodeKind.RECALL, NodeKind.MEMORY), mixed(colours.box_eye, colours.negative, 0.45)),
    }
    if kind is NodeKind.GATE:
        return colours.gate if level else colours.negative
    return fixed.get(kind, colours.negative if level < 0 else colours.accent)


def paint_symbol(
    painter: QPainter, kind: NodeKind, label: str, radius: float, level: float, colours: NetworkColours
) -> None:
    """Around the origin. `level` runs from -1 to 1."""
    colour, strength = colour_of(kind, level, colours), abs(level)
    is_real = kind in (NodeKind.INPUT, NodeKind.UNIT, NodeKind.OUTPUT)
    if strength > 0.5:
        _paint_glow(painter, kind, radius, colour, 0.55 * strength, colours)
    edge = mixed(colour, colours.text, 0.45) if strength == 1 else mixed(colours.dark, colour, 0.8)
    if is_real and strength < 1:
        edge = mixed(mixed(colours.dark, colours.muted, 0.6), colour, strength)
    pen = QPen(edge, min(max(radius / 8, 1), 2.4))
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    pen.setStyle(Qt.PenStyle.DashLine if kind is NodeKind.FOLD else Qt.PenStyle.SolidLine)
    painter.setPen(pen)
    painter.setBrush(mixed(colours.dark, colour, 0.1 + 0.9 * strength))
    painter.drawPath(outline(kind, radius))
    if level < 0:
        painter.setPen(QPen(colours.dark if strength > 0.5 else colours.text, max(radius / 4, 1)))
        painter.drawLine(QPointF(-radius * 0.4, 0), QPointF(radius * 0.4, 0))
    if not is_real and radius >= _SMALLEST_LABELLED:
        is_spike = kind is NodeKind.SPIKE_EYE
        is_tight = is_spike or (len(label) > 2 and kind not in WIDE_KINDS)
        least = min(1.12 * radius, _READABLE_PIXELS) if kind in WIDE_KINDS else 0
        painter.setFont(colours.font(round(max(radius * (0.8 if is_tight else 0.92), least, 7)), True))
        painter.setPen(colours.dark if level else mixed(colour, colours.text, 0.6))
        box = QRectF(-4 * radius, -radius, 8 * radius, 2 * radius)
        shift = QPointF(-radius * 0.08 * (kind is NodeKind.GATE), radius * 0.27 * is_spike)
        painter.drawText(box.translated(shift), Qt.AlignmentFlag.AlignCenter, label)


@functools.lru_cache(maxsize=600)
def sprite(kind: NodeKind, label: str, radius: float, level: float, colours: NetworkColours, ratio: float) -> QImage:
    """The symbol, in the middle of a square. `ratio` is the screen's pixel ratio."""
    half = math.ceil(_reach(kind, radius) * ratio)
    image = QImage(2 * half, 2 * half, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(half / ratio, half / ratio)
        paint_symbol(painter, kind, label, radius, level, colours)
    return image


def _paint_glow(
    painter: QPainter, kind: NodeKind, radius: float, colour: QColor, opacity: float, colours: NetworkColours
) -> None:
    size = radius * GLOW
    glow = QRadialGradient(QPointF(), size)
    glow.setColorAt(0.35, faded(colour, opacity))
    glow.setColorAt(0.7, faded(colour, opacity / 4))
    glow.setColorAt(1, faded(colour, 0))
    painter.save()
    painter.scale((_reach(kind, radius) - 1) / size, 1)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(glow)
    painter.drawEllipse(QPointF(), size, size)
    painter.restore()
