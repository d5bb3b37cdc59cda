"""Text that takes the room it is given, so that nothing around it moves when it changes."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from sandbox.ui import theme
from sandbox.ui.widgets import tooltip


class Caption(QLabel):
    """What does not fit its lines is cut short, and is whole in the tooltip."""

    def __init__(self, name: str, lines: int, bold: bool = False) -> None:
        super().__init__(wordWrap=lines > 1, textFormat=Qt.TextFormat.PlainText)
        self.whole_text, self._lines = "", lines
        self.setAccessibleName(name)
        self.setFont(theme.font(theme.BODY if bold else 12, bold))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(lines * QFontMetrics(self.font()).lineSpacing() + 2)
        self.setMinimumWidth(40)

    def say(self, text: str, role: str = "") -> None:
        if role != (self.property("role") or ""):
            self.setProperty("role", role)
            self.style().polish(self)
        if text != self.whole_text:
            self.whole_text = text
            self.setToolTip(tooltip(text))
            self.setAccessibleDescription(text)
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        room = self._lines * self.width() - (self._lines - 1) * 60  # a wrapped line loses a word's width
        self.setText(self.fontMetrics().elidedText(self.whole_text, Qt.TextElideMode.ElideRight, room))
