"""Runs a heading and its text together in close lines, so that they stay readable on a shrunken canvas."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from sandbox.tabs.sorcerai import drawing

_PIXELS = 11  # on the screen
_LEAST_PIXELS = 10
_CLOSEST, _WIDEST = 1.02, 1.2  # from line to line, in letter sizes


class Phrase(NamedTuple):
    text: str
    colour: QColor
    is_bold: bool = False


class PlacedWord(NamedTuple):
    line: int
    x: float
    text: str
    phrase: Phrase


def is_needed(painter: QPainter, size: int) -> bool:
    """Whether letters of that size would be smaller than a paragraph's."""
    return size * painter.transform().m11() < _PIXELS


def fitted(area: QRectF, phrases: Sequence[Phrase], scale: float) -> tuple[int, list[PlacedWord]]:
    """Returns the size of the letters, and the words. They are cut short rather than made too small to read."""
    least = round(_LEAST_PIXELS / scale)
    for size in range(math.ceil(_PIXELS / scale), least - 1, -1):
        words, lines = _wrapped(phrases, size, area.width()), int(area.height() / (_CLOSEST * size))
        if words[-1].line < lines:
            return size, words
    *kept, last = [word for word in words if word.line < max(lines, 1)]
    return least, [*kept, last._replace(text="…")]


def write(painter: QPainter, area: QRectF, phrases: Sequence[Phrase]) -> None:
    size, words = fitted(area, phrases, painter.transform().m11())
    lines = words[-1].line + 1
    pitch = min(_WIDEST * size, (area.height() - 2) / lines)
    baseline = area.center().y() - pitch * (lines - 1) / 2 + 0.33 * size
    for word in words:
        painter.setFont(drawing.font(size, word.phrase.is_bold))
        painter.setPen(word.phrase.colour)
        painter.drawText(QPointF(area.x() + word.x, baseline + pitch * word.line), word.text)


def _wrapped(phrases: Sequence[Phrase], size: int, width: float) -> list[PlacedWord]:
    result, line, x = [], 0, 0.0
    for phrase in phrases:
        metrics = QFontMetricsF(drawing.font(size, phrase.is_bold))
        space = metrics.horizontalAdvance(" ")
        for text in phrase.text.split():
            advance = metrics.horizontalAdvance(text)
            if x and x + advance > width:
                line, x = line + 1, 0.0
            result.append(PlacedWord(line, x, text, phrase))
            x += advance + space
        x += space * bool(phrase.text)
    return result
