"""The colours of a brain's graph, and a brain as a picture to keep."""

from pathlib import Path

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from editors.network.drawing import paint_network
from sandbox.games.gde.brain.interface import Brain
from sandbox.ui import theme
from sandbox.ui.network_colours import network_colours
from sandbox.ui.pictures import save_picture

COLOURS = network_colours(theme.CYAN)
_WIDTH = 1100
_MARGIN = 24
_KEY_COLUMNS = 3
_HEIGHT_ABOVE_TEXT = 520


def save_brain_picture(brain: Brain, path: Path) -> None:
    """Saves its graph above the words that go with it, as PNG or SVG by the name's ending."""
    graph, key, text = brain.portrait()
    metrics = QFontMetrics(theme.font())
    inputs = sum(node.column == 0 for node in graph.nodes)
    height = _HEIGHT_ABOVE_TEXT if text else min(max(40 * inputs, 380), 700)
    line = metrics.lineSpacing() + 4
    key_rows = -(-len(key) // _KEY_COLUMNS)
    key_top = height + _MARGIN // 2
    text_box = QRect(_MARGIN, key_top + key_rows * line, _WIDTH - 2 * _MARGIN, _MARGIN // 2 + 1)
    if text:
        text_box.setHeight(metrics.boundingRect(text_box, Qt.TextFlag.TextWordWrap, text).height() + _MARGIN)
    size = QSize(_WIDTH, text_box.bottom())

    def paint(painter: QPainter) -> None:
        painter.fillRect(0, 0, size.width(), size.height(), theme.NIGHT)
        paint_network(painter, QRectF(0, 0, _WIDTH, height), graph, COLOURS)
        painter.setFont(theme.font())
        painter.setPen(theme.INK)
        width = text_box.width() / _KEY_COLUMNS
        for index, entry in enumerate(key):
            column, row = divmod(index, key_rows)
            box = QRectF(_MARGIN + column * width, key_top + row * line, width, line)
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, entry)
        painter.drawText(text_box, Qt.TextFlag.TextWordWrap, text)

    save_picture(path, size, paint)
