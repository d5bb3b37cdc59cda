"""The colours and font that the network view is handed."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QPainter


@dataclass(frozen=True, eq=False)
class NetworkColours:
    paint_backdrop: Callable[[QPainter, QRectF], None]
    font: Callable[[int, bool], QFont]  # from a size in pixels and whether it is bold
    corner: float  # the backdrop's radius
    dark: QColor
    text: QColor
    muted: QColor
    accent: QColor  # a lit wire, a positive weight, the output
    negative: QColor  # an inverted wire, a negative weight, a gate that is off
    gate: QColor
    box_eye: QColor
    spike_eye: QColor
    multi_eye: QColor
    selection: QColor
