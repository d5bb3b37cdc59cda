"""The lines of a bot around the one that matters now."""

import textwrap
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from sandbox.ui import theme
from sandbox.ui.widgets import described

_LINE_GAP = 6
_ROOMY_WIDTH = 560  # from which the examples fit in the larger font
_UNMARKED = theme.mixed(theme.MUTED, theme.INK, 0.6)
_FEWEST_LINES = 3
_MOST_COLUMNS = 400
_FEWEST_COLUMNS = 12
_WHEEL_NOTCH = 120


class CodeRow(NamedTuple):
    line: int
    code: str
    is_first: bool  # of the rows of its line


def code_font(pixels: int = theme.SMALL) -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setPixelSize(pixels)
    return font


class CodeView(QWidget):
    font_changed = Signal(QFont)

    def __init__(self) -> None:
        super().__init__()
        described(self, "Code", "The marked line gave this move, or went wrong. The wheel scrolls.")
        self.line = 0  # counted from 1
        self._lines: list[str] = []
        self._scrolled = 0.0  # lines away from the marked one
        self._colour = theme.CYAN
        self.setFont(code_font())
        self.setMinimumHeight(_FEWEST_LINES * self._line_height + theme.GAP)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    @property
    def marked(self) -> str:
        return "".join(self._lines[self.line - 1 : self.line]).strip()

    def set_source(self, source: str) -> None:
        self._lines = source.split("\n")
        self._scrolled = 0

    def mark(self, line: int, is_error: bool = False) -> None:
        if line != self.line:
            self._scrolled = 0
        self.line = line
        self._colour = theme.RED if is_error else theme.CYAN
        self.setAccessibleName(f"Line {line}: {self.marked}")
        self.update()

    def rows(self) -> list[CodeRow]:
        """Returns what is in view. Long lines are wrapped. An odd row goes above, where the condition is."""
        count = max((self.height() - theme.GAP) // self._line_height, 1)
        middle = min(max(self.line + round(self._scrolled), 1), len(self._lines))
        first = max(middle - count, 1)
        near = (line[:_MOST_COLUMNS].expandtabs(4) for line in self._lines[first - 1 : middle + count])
        room = (self.width() - 2 * theme.GAP) / QFontMetricsF(self.font()).horizontalAdvance("0")
        columns = max(int(room) - self._digits - 1, _FEWEST_COLUMNS)
        rows = [
            CodeRow(number, part, is_first=not place)
            for number, code in enumerate(textwrap.dedent("\n".join(near)).split("\n"), first)
            for place, part in enumerate(_wrapped(code, columns))
        ]
        own = [place for place, row in enumerate(rows) if row.line == middle] or [0]
        above = max(count - len(own) + 1, 0) // 2
        top = max(min(own[0] - above, len(rows) - count), 0)
        return rows[top : top + count]

    @property
    def _digits(self) -> int:
        return len(str(len(self._lines)))

    @property
    def _line_height(self) -> int:
        return self.font().pixelSize() + _LINE_GAP

    def resizeEvent(self, event: QResizeEvent) -> None:
        pixels = theme.BODY if self.width() >= _ROOMY_WIDTH else theme.SMALL
        if pixels != self.font().pixelSize():
            self.setFont(code_font(pixels))
            self.font_changed.emit(self.font())

    def wheelEvent(self, event: QWheelEvent) -> None:
        scrolled = self._scrolled - event.angleDelta().y() / _WHEEL_NOTCH
        self._scrolled = min(max(scrolled, 1 - self.line), len(self._lines) - self.line)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            theme.paint_backdrop(painter, self.rect())
            area = QRectF(0, theme.GAP / 2, self.width(), self._line_height)
            for row in self.rows():
                is_marked = row.line == self.line
                if is_marked:
                    painter.fillRect(area, theme.faded(self._colour, 0.2))
                    painter.fillRect(QRectF(0, area.top(), 3, area.height()), self._colour)
                painter.setPen(theme.INK if is_marked else _UNMARKED)
                text = f"{row.line if row.is_first else '':>{self._digits}} {row.code}"
                painter.drawText(area.adjusted(theme.GAP + 1, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
                area.translate(0, self._line_height)


def _wrapped(code: str, columns: int) -> list[str]:
    """Indents are halved, since the pane is narrow."""
    depth = len(code) - len(code.lstrip())
    indent = " " * min((depth + 1) // 2, columns // 2)
    return textwrap.wrap(code.strip(), columns, initial_indent=indent, subsequent_indent=f"{indent} ") or [""]
