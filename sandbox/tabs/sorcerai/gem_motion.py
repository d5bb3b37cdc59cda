"""Gems that glide to wherever they are told to be, and the buttons through which they are clicked and dragged."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication

from sandbox.tabs.sorcerai import drawing
from sandbox.tabs.sorcerai.canvas import Exposed, Hotspot
from sandbox.tabs.sorcerai.gem_art import draw_gem
from sandbox.tabs.sorcerai.table_layout import GEM_RADIUS
from sandbox.ui import theme

_MOTION_SECONDS = theme.MOTION_MS / 1000


@dataclass
class GemMotion:
    gem: int
    start: QPointF
    start_zoom: float
    end: QPointF
    end_zoom: float
    age: float = 0.0

    @property
    def moving(self) -> bool:
        return self.age < _MOTION_SECONDS

    @property
    def position(self) -> QPointF:
        return self.start + (self.end - self.start) * drawing.eased(self.age / _MOTION_SECONDS)

    @property
    def zoom(self) -> float:
        return self.start_zoom + (self.end_zoom - self.start_zoom) * drawing.eased(self.age / _MOTION_SECONDS)

    @property
    def area(self) -> QRectF:
        return drawing.around(self.position, 3.6 * GEM_RADIUS, 3.6 * GEM_RADIUS)

    def send(self, end: QPointF, zoom: float = 1.0) -> None:
        if (end, zoom) != (self.end, self.end_zoom):
            self.start, self.start_zoom = self.position, self.zoom
            self.end, self.end_zoom, self.age = end, zoom, 0.0

    def hold(self, position: QPointF) -> None:
        self.start = self.end = position

    def paint(self, painter: QPainter, exposed: Exposed) -> None:
        if exposed(self.area) and self.zoom > 0:
            draw_gem(painter, self.gem, self.position, GEM_RADIUS, self.zoom)


class GemSpot(Hotspot):
    """A cell of the grid, or a place above the Cauldron. Positions are in the table's pixels."""

    pointed = Signal(bool)
    dragged = Signal(QPointF)
    dropped = Signal(QPointF)

    def __init__(self, run: Callable[[], object]) -> None:
        super().__init__("", "", run)
        self._pressed_at = QPointF()
        self._dragging = self._is_empty = False

    def show_empty(self, is_empty: bool) -> None:
        """An empty spot does not invite a click."""
        self._is_empty = is_empty
        self.setCursor(Qt.CursorShape.ArrowCursor if is_empty else Qt.CursorShape.PointingHandCursor)

    def paint(self, painter: QPainter, area: QRectF) -> None:
        if self.hasFocus() or not self._is_empty:
            super().paint(painter, area)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn, QEvent.Type.Leave, QEvent.Type.FocusOut):
            self.pointed.emit(event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn))
        # The table spells out the sum at once, and a tooltip would only cover other gems.
        return event.type() == QEvent.Type.ToolTip or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            super().keyPressEvent(event)
        else:
            event.ignore()  # the table moves the focus, by rows and columns

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        far = (event.position() - self._pressed_at).manhattanLength() > QApplication.startDragDistance()
        if self._dragging or (self.isDown() and far):
            self._dragging = True
            self.dragged.emit(self.mapToParent(event.position()))
        else:
            event.ignore()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        # A drag that ends where it began is only an unsteady click.
        if self._dragging and not self.hitButton(event.position().toPoint()):
            self.dropped.emit(self.mapToParent(event.position()))
        self._dragging = False
        super().mouseReleaseEvent(event)
