"""Shades derived from the colours that an editor is handed."""

from PySide6.QtGui import QColor


def faded(colour: QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(min(max(opacity, 0.0), 1.0))
    return result


def mixed(start: QColor, end: QColor, share: float) -> QColor:
    channels = (start.red(), end.red()), (start.green(), end.green()), (start.blue(), end.blue())
    red, green, blue = (round(low + (high - low) * share) for low, high in channels)
    return QColor(red, green, blue)
