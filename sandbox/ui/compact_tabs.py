"""Shows a widget's parts all at once where there is room, and a page at a time where there is not."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QTabBar, QWidget

from sandbox.ui import theme
from sandbox.ui.widgets import described, tooltip

_SPACINGS = (theme.BODY, 11), (theme.BODY, 7), (theme.BODY - 1, 5), (theme.SMALL, 4), (theme.SMALL - 1, 3)


class CompactPage(NamedTuple):
    title: str
    tip: str
    parts: Sequence[QWidget]  # a part may be on several pages


class CompactTabs(QTabBar):
    """Hidden while `owner` is at least as large as `room`. The owner must set a minimum size, to get smaller."""

    arranged = Signal()

    def __init__(self, owner: QWidget, room: QSize, name: str, pages: Sequence[CompactPage]) -> None:
        super().__init__(owner, drawBase=False, expanding=False, usesScrollButtons=False)
        self.setElideMode(Qt.TextElideMode.ElideRight)
        described(self, name, "Choose what to show. A larger window shows it all at once.")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._room, self._pages = room, pages
        for page in pages:
            self.setTabToolTip(self.addTab(page.title), tooltip(page.tip))
        self.is_compact = False
        self.hide()
        self.currentChanged.connect(self._arrange)
        owner.installEventFilter(self)

    def fit(self, size: QSize) -> None:
        self.is_compact = size.expandedTo(self._room) != size
        self._arrange()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show) and isinstance(watched, QWidget):
            self.fit(watched.size())
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The titles close up, so that all of them show."""
        for pixels, padding in _SPACINGS:
            metrics = QFontMetrics(theme.font(pixels, bold=True))
            if sum(metrics.horizontalAdvance(page.title) + 2 * padding for page in self._pages) <= self.width():
                break
        sheet = f"QTabBar {{ font-size: {pixels}px; }} QTabBar::tab {{ padding: 6px {padding}px; }}"
        if sheet != self.styleSheet():
            self.setStyleSheet(sheet)
        super().resizeEvent(event)

    def _arrange(self) -> None:
        self.setVisible(self.is_compact)
        chosen = self._pages[self.currentIndex()].parts
        for page in self._pages:
            for part in page.parts:
                part.setVisible(not self.is_compact or part in chosen)
        self.arranged.emit()
