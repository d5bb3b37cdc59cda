"""The network on screen: live activations, hover, selection, zoom and pan, by mouse or keyboard."""

import html
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from editors.network.colours import NetworkColours
from editors.network.drawing import Drawing
from editors.network.graph import Decision, Graph, Item, Node, Spotlight, Wire, around
from editors.network.layout import Layout
from editors.network.ordering import Ordering, ordered
from editors.network.symbols import outline
from editors.shades import faded

MOST_ZOOM = 6.0
_ZOOM_STEP = 1.25
_TIP = "Point at a node, or use the arrows, to light its wires. The wheel, + and − zoom, a drag pans, and 0 shows all."
_Key = Qt.Key
ARROWS: dict[int, tuple[int, int]] = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}


class _Landmark(NamedTuple):
    """Zooming lays the network out afresh and does not just magnify it, so a place is known by its nearest node."""

    anchor: QPointF  # in the widget
    node: int
    offset: QPointF  # from the node, at a zoom of 1


class NetworkView(QWidget):
    pointed = Signal(object)  # the Node or Wire under the mouse, or reached by keyboard, or None

    def __init__(self, colours: NetworkColours, empty_text: str = "") -> None:
        super().__init__()
        self.colours, self.empty_text = colours, empty_text
        self.graph = Graph()
        self.selected: Item | None = None
        self.hovered: Item | None = None
        self.zoom = 1.0
        self._scroll = QPointF()
        self._values: np.ndarray | None = None
        self._spotlight: Spotlight | None = None
        self._ordering: Ordering | None = None
        self._is_ordered = False
        self._drawing: Drawing | None = None
        self._still: QPixmap | None = None
        self._grip: QPointF | None = None
        self._landmark: _Landmark | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._decision: Decision | None = None
        self.setMinimumSize(180, 80)
        self.setAccessibleName("Network")
        self.setAccessibleDescription(_TIP)
        self.setToolTip(f"<qt>{_TIP}</qt>")

    def sizeHint(self) -> QSize:
        return QSize(470, 190)

    def set_graph(self, graph: Graph) -> None:
        """Cheap: the layout waits until something is painted."""
        if graph == self.graph:
            return
        self.graph, self._values, self._spotlight, self._is_ordered = graph, None, None, False
        self._decision = None
        self._forget_layout()
        self.selected = self._counterpart(self.selected)
        self.point_at(self._counterpart(self.hovered))

    def set_values(self, values: ArrayLike | None, decision: Decision | None = None) -> None:
        """An activation for each node, in the graph's order, or None."""
        new = None if values is None else np.array(values)
        if new is None or self._values is None or decision != self._decision or not np.array_equal(new, self._values):
            self._values = new
            self._decision = decision
            if self._drawing:
                self._drawing.set_values(new, decision)
            self.update()

    def set_spotlight(self, spotlight: Spotlight | None) -> None:
        """What is hovered over takes its place meanwhile."""
        if spotlight != self._spotlight:
            self._spotlight = spotlight
            self.update()

    def point_at(self, item: Item | None) -> None:
        if item != self.hovered:
            self.hovered = item
            self.pointed.emit(item)
            self.update()

    def select(self, item: Item | None) -> None:
        self.selected = item
        self.update()

    def set_zoom(self, zoom: float, anchor: QPointF | None = None) -> None:
        """What is at `anchor`, by default the middle, stays there."""
        anchor = QRectF(self.rect()).center() if anchor is None else anchor
        zoom = min(max(zoom, 1), MOST_ZOOM)
        if zoom != self.zoom and self.graph.nodes:
            landmark, self.zoom = self._landmark_at(anchor), zoom
            self._forget_layout()
            self._scroll_to(self.drawing.layout.centres[landmark.node] + landmark.offset * zoom - anchor)
            self._landmark = landmark

    def position_of(self, item: Item) -> QPointF:
        """In the widget. For a wire, a point near its end, where it runs alone."""
        layout = self.drawing.layout
        point = layout.centres[item.id] if isinstance(item, Node) else layout.path(item).pointAtPercent(0.85)
        return point - self._scroll

    def in_layout(self, position: QPointF) -> QPointF:
        return position + self._scroll

    @property
    def drawing(self) -> Drawing:
        if self._drawing is None:
            if not (self._ordering and self._is_ordered):
                self._ordering, self._is_ordered = ordered(self.graph, self._ordering), True
            layout = Layout(self.graph, self._ordering, QSizeF(self.size()) * self.zoom, self.colours)
            self._drawing = Drawing(layout, self.colours, self.devicePixelRatioF())
            self._drawing.set_values(self._values, self._decision)
        return self._drawing

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._still and self._still.devicePixelRatio() != self.devicePixelRatioF():
            self._forget_layout()
        self._still = self._still or self._painted_still()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-self._scroll)
            spotlight = around(self.graph, self.hovered) if self.hovered else self._spotlight
            self.drawing.paint_live(painter, spotlight, QRectF(self.rect()).translated(self._scroll))
            self.paint_overlay(painter)

    def paint_overlay(self, painter: QPainter) -> None:
        layout, colours = self.drawing.layout, self.colours
        if isinstance(self.selected, Node):
            ring = outline(self.selected.kind, layout.radius(self.selected) + 3)
            painter.strokePath(ring.translated(layout.centres[self.selected.id]), QPen(colours.selection, 1.6))
        elif self.selected:
            painter.strokePath(layout.path(self.selected), QPen(faded(colours.selection, 0.5), 6))
        elif self.hasFocus():
            painter.setPen(faded(colours.accent, 0.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            frame = QRectF(self.rect()).translated(self._scroll).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.drawRoundedRect(frame, colours.corner, colours.corner)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.hovered:
            QToolTip.showText(event.globalPos(), f"<qt>{html.escape(self.describe(self.hovered))}</qt>", self)
            return True
        return super().event(event)

    def describe(self, item: Item) -> str:
        if isinstance(item, Node):
            is_live = self.graph.weighted and self._values is not None
            return f"{item.tip} (now {self.drawing.value_of(item):+.2f})" if is_live else item.tip
        source, target = (self.drawing.layout.nodes[end].label for end in (item.source, item.target))
        kind = "An inverted wire" if item.weight < 0 else "A wire"
        return f"{kind} from {source} to the {('top', 'bottom')[item.port]} input of {target}"

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._forget_layout()
        self._scroll_to(self._scroll)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.set_zoom(self.zoom * _ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = self.in_layout(event.position())
        self.select(self.drawing.layout.item_at(self._grip))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None or not event.buttons():
            self.point_at(self.drawing.layout.item_at(self.in_layout(event.position())))
        else:
            self._scroll_to(self._grip - event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None

    def leaveEvent(self, event: QEvent) -> None:
        self.point_at(None)

    def focusOutEvent(self, event: QEvent) -> None:
        self.point_at(None)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in ARROWS and self.graph.nodes:
            self.go_to(self._neighbour(*ARROWS[key]))
        elif key in (_Key.Key_Plus, _Key.Key_Equal, _Key.Key_Minus):
            anchor = self.position_of(self.selected) if self.selected else None
            self.set_zoom(self.zoom * _ZOOM_STEP ** (-1 if key == _Key.Key_Minus else 1), anchor)
        elif key == _Key.Key_0:
            self.set_zoom(1)
        elif key == _Key.Key_Escape and self.selected:
            self.select(None)
            self.point_at(None)
        else:
            super().keyPressEvent(event)

    def go_to(self, item: Item) -> None:
        """Selects it, lights it and brings it into view."""
        self.select(item)
        self.point_at(item)
        self.setAccessibleDescription(self.describe(item))
        position = self.position_of(item)
        if not QRectF(self.rect()).adjusted(12, 12, -12, -12).contains(position):
            self._scroll_to(self.in_layout(position) - QRectF(self.rect()).center())

    def _landmark_at(self, anchor: QPointF) -> _Landmark:
        """It is kept while the anchor stays, or a trackpad's many small steps would drift."""
        if self._landmark and self._landmark.anchor == anchor:
            return self._landmark
        point, centres = self.in_layout(anchor), self.drawing.layout.centres
        nearest = min(centres, key=lambda node: (centres[node] - point).manhattanLength())
        return _Landmark(anchor, nearest, (point - centres[nearest]) / self.zoom)

    def _neighbour(self, across: int, down: int) -> Node:
        layout = self.drawing.layout
        if isinstance(self.selected, Wire):
            return layout.nodes[self.selected.target if across > 0 else self.selected.source]
        here = self.selected
        if here is None:
            return min(self.graph.nodes, key=lambda node: (node.column, layout.centres[node.id].y()))

        def offset(node: Node) -> tuple[int, float]:
            return node.column - here.column, layout.centres[node.id].y() - layout.centres[here.id].y()

        offsets = {node: offset(node) for node in self.graph.nodes}
        ahead = [node for node, (x, y) in offsets.items() if x * across > 0 or (x == 0 and y * down > 0)]
        return min(ahead, key=lambda node: tuple(map(abs, offsets[node])), default=here)

    def _counterpart(self, item: Item | None) -> Item | None:
        if isinstance(item, Wire):
            return next((wire for wire in self.graph.wires if wire[:3] == item[:3]), None)
        return next((node for node in self.graph.nodes if item and node.id == item.id), None)

    def _forget_layout(self) -> None:
        self._drawing = self._still = self._landmark = None
        self.update()

    def _scroll_to(self, scroll: QPointF) -> None:
        room = QSizeF(self.size()) * (self.zoom - 1)
        x, y = min(max(scroll.x(), 0), room.width()), min(max(scroll.y(), 0), room.height())
        if QPointF(round(x), round(y)) != self._scroll:
            self._scroll, self._still, self._landmark = QPointF(round(x), round(y)), None, None
            self.update()

    def _painted_still(self) -> QPixmap:
        still = QPixmap(self.size() * self.devicePixelRatioF())
        still.setDevicePixelRatio(self.devicePixelRatioF())
        still.fill(Qt.GlobalColor.transparent)
        with QPainter(still) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.colours.paint_backdrop(painter, QRectF(self.rect()))
            if not self.graph.nodes:
                painter.setPen(self.colours.muted)
                painter.setFont(self.font())
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(24, 0, -24, 0), flags, self.empty_text)
            painter.translate(-self._scroll)
            self.drawing.paint_still(painter)
        return still
