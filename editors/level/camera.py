"""A widget that looks at a level, and can be panned and zoomed."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QNativeGestureEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from editors.level.viewport import Viewport, heights_of
from levels.model import CELL, Level

ZOOM_STEP = 1.25

_CLOSEST = 3.0
_COLUMNS_AT_FIRST = 26
_WIDEST_CELL_AT_FIRST = 42  # pixels, so that a wide canvas shows more of the level
_NOTCH = 120  # of a mouse wheel


def _opening_view(width: int, height: int) -> Viewport:
    cell_width = min(width / _COLUMNS_AT_FIRST, _WIDEST_CELL_AT_FIRST)
    return Viewport(-CELL, -2 * CELL, cell_width / CELL, width, height)


class Camera(QWidget):
    view_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.view = self.opening_view()
        self.also_reaches: Callable[[], float] = lambda: 0  # an x past the finish, such as where a song ends

    @property
    def level(self) -> Level:
        raise NotImplementedError

    def opening_view(self) -> Viewport:
        return _opening_view(max(self.width(), 1), max(self.height(), 1))

    def look(self, view: Viewport) -> None:
        """Keeps some of the level in sight. A view made for another size shows the same stretch, once it has moved."""
        if view == _opening_view(view.width, view.height):
            view = self.opening_view()
        width = max(self.width(), 1)
        view = replace(view, scale=view.scale * (width / view.width), width=width, height=max(self.height(), 1))
        (low, high), wide, tall = heights_of(self.level), view.right - view.left, view.top - view.bottom
        furthest = max(self.level.finish + 20 * CELL, self.also_reaches() - wide / 2, self.view.left)
        left = min(max(view.left, -wide / 2), furthest)
        bottom = min(max(view.bottom, low - 0.8 * tall), max(high + 4 * CELL, self.view.bottom))
        self.view = replace(view, left=left, bottom=bottom)
        self.view_changed.emit()
        self.update()

    def fit(self) -> None:
        self.look(Viewport.fitting(self.level, self.size()))

    def zoom(self, factor: float, fixed: QPointF) -> None:
        farthest = min(Viewport.fitting(self.level, self.size()).scale, 0.1, self.view.scale)
        self.look(self.view.zoomed(min(max(self.view.scale * factor, farthest), _CLOSEST), fixed))

    def go_to(self, x: float, y: float) -> None:
        """Centres on x, and on y only if it is out of sight."""
        in_sight = self.view.bottom <= y <= self.view.top - CELL
        self.look(self.view.centred_on(x, self.view.centre[1] if in_sight else y))

    def pan(self, pixels: QPointF) -> None:
        self.look(self.view.moved(-pixels.x() / self.view.scale, pixels.y() / self.view.scale))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.steer_with(event, event.position())

    def steer_with(self, event: QWheelEvent, position: QPointF) -> None:
        turn, keys = event.angleDelta(), event.modifiers()
        if event.phase() != Qt.ScrollPhase.NoScrollPhase and not keys & Qt.KeyboardModifier.ControlModifier:
            self.pan(QPointF(event.pixelDelta() or turn))  # two fingers on a touchpad, which need not report pixels
        elif abs(turn.x()) > abs(turn.y()) or keys & Qt.KeyboardModifier.ShiftModifier:
            self.pan(QPointF(max(turn.x(), turn.y(), key=abs), 0))
        else:
            self.zoom(ZOOM_STEP ** (turn.y() / _NOTCH), position)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(1 + event.value(), event.position())
            return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.look(self.view)
