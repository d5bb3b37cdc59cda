"""Text, cards and easing for everything that is painted on a canvas."""

import functools
import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QGradient, QPainter, QPen

from sandbox.ui import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
TOP = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop

SOFT = theme.mixed(theme.MUTED, theme.INK, 0.55)
EDGE = theme.faded(theme.mixed(theme.GRID, theme.VIOLET, 0.22), 0.8)
WELL = theme.faded(theme.NIGHT, 0.62)

_SMALLEST = 8
_READABLE_PIXELS = 10


@functools.cache
def font(size: int, bold: bool = False, spacing: float = 0.0) -> QFont:
    result = QFont(theme.font(size, bold))
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # hinted widths do not scale
    if spacing:
        result.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, spacing)
    return result


def write(
    painter: QPainter,
    area: QRectF,
    text: str,
    size: int = theme.BODY,
    colour: QColor = theme.INK,
    align: Qt.AlignmentFlag = LEFT,
    bold: bool = False,
    spacing: float = 0.0,
) -> None:
    """Text aligned to the TOP wraps. On a shrunken canvas small text grows to stay readable, as far as it fits."""
    if (readable := math.ceil(_READABLE_PIXELS / painter.transform().m11())) > size:
        size, spacing = readable, 0.0
    fitting, flags = _fit(text, area.width(), area.height(), size, align, bold, spacing)
    painter.setFont(fitting)
    painter.setPen(colour)
    painter.drawText(area, flags, text)


@functools.lru_cache(maxsize=2048)
def _fit(
    text: str, width: float, height: float, size: int, align: Qt.AlignmentFlag, bold: bool, spacing: float
) -> tuple[QFont, int]:
    flags = int(align) | (Qt.TextFlag.TextWordWrap if align == TOP else Qt.TextFlag.TextDontClip)
    for pixels in range(size, _SMALLEST - 1, -1):
        taken = QFontMetricsF(font(pixels, bold, spacing)).boundingRect(QRectF(0, 0, width, height), flags, text)
        if taken.height() <= height if align == TOP else taken.width() <= width:
            break
    return font(pixels, bold, spacing), flags


def heading(
    painter: QPainter, area: QRectF, text: str, colour: QColor = theme.MUTED, align: Qt.AlignmentFlag = LEFT
) -> None:
    write(painter, area, text.upper(), theme.SMALL, colour, align, bold=True, spacing=1.1)


def card(
    painter: QPainter,
    area: QRectF,
    fill: QColor | QBrush | QGradient = WELL,
    edge: QColor | None = EDGE,
    radius: float = 12,
) -> None:
    painter.setPen(QPen(edge, 1) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawRoundedRect(area, radius, radius)


def outline(painter: QPainter, area: QRectF, colour: QColor, radius: float = 12, dashed: bool = False) -> None:
    painter.setPen(QPen(colour, 2, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(area, radius, radius)


def line_of(area: QRectF, top: float, height: float = 18, margin: float = 0) -> QRectF:
    return QRectF(area.left() + margin, area.top() + top, area.width() - 2 * margin, height)


def around(centre: QPointF, width: float, height: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)


def eased(share: float) -> float:
    share = min(max(share, 0.0), 1.0)
    return share * share * (3 - 2 * share)


def points(score: float) -> str:
    """Rounded down, so that a score never seems to reach a threshold that it has missed."""
    return f"{_tenths(score) / 10:.1f}".replace("-", "−")


def shortfall(needed: float) -> str:
    return f"{-_tenths(-needed) / 10:.1f}"


def gain(needed: float, scored: float) -> float:
    """How far `scored` moves the score on show. Rounded by itself, it could be a tenth off the figures around it."""
    return (_tenths(scored - needed) - _tenths(-needed)) / 10


def signed(number: float) -> str:
    return f"{number:+.1f}".replace("-", "−")


def _tenths(number: float) -> int:
    return math.floor(round(number * 10, 9))
