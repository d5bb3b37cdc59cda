"""Text that may change on every frame. A QLabel would have the whole window laid out and painted each time."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from sandbox.ui import theme
from sandbox.ui.widgets import tooltip

_WRAPPING_LOSS = 50  # px a line


class Caption(QLabel):
    """It gains lines as needed, and keeps them until `shrink`. What does not fit is whole in the tooltip.

    It is a label only so that the theme colours it by role.
    """

    def __init__(self, name: str, bold: bool = False) -> None:
        super().__init__()
        self.whole_text = ""
        self._lines = self._most_lines = 1
        self.setAccessibleName(name)
        self.setFont(theme.font(theme.BODY if bold else 12, bold))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(40)

    @property
    def shown_text(self) -> str:
        return self.fontMetrics().elidedText(self.whole_text, Qt.TextElideMode.ElideRight, self._room())

    def say(self, text: str, role: str = "", most_lines: int = 1) -> None:
        if role != (self.property("role") or ""):
            self.setProperty("role", role)
            self.style().polish(self)
        if text != self.whole_text:
            self.whole_text, self._most_lines = text, most_lines
            self.setToolTip(tooltip(text))
            self.setAccessibleDescription(text)
            self._fit()

    def shrink(self) -> None:
        self._lines = 1

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap, self.shown_text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.shrink()
            self._fit()

    def _fit(self) -> None:
        metrics = self.fontMetrics()
        while self._lines < self._most_lines and metrics.horizontalAdvance(self.whole_text) > self._room():
            self._lines += 1
        self.setFixedHeight(self._lines * metrics.lineSpacing() + 2)
        self.update()

    def _room(self) -> int:
        return self._lines * self.width() - (self._lines - 1) * _WRAPPING_LOSS
