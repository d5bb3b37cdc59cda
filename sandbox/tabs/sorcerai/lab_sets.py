"""The Lab's sets of gems: the one being built, and those that the Spell trains on."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from sandbox.games.sorcerai.gems import Gems, names_of, total_value
from sandbox.tabs.sorcerai import drawing
from sandbox.tabs.sorcerai.canvas import ENTER_KEYS
from sandbox.tabs.sorcerai.table_art import draw_cluster
from sandbox.ui import theme
from sandbox.ui.widgets import described, tooltip

_TILE = QSize(70, 72)


class SetList(QListWidget):
    """Dark tiles that grow with the window."""

    chosen = Signal(int)

    def __init__(self, name: str, tip: str, rows: int) -> None:
        super().__init__()
        self._rows = rows
        described(self, name, tip)
        self.sets: Sequence[Gems] = ()
        self.starting = 0
        self.zoom = 1.0
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.clicked.connect(lambda index: self.chosen.emit(index.row()))
        self.setItemDelegate(_Tile(self))
        self.setFixedHeight(_TILE.height() + 2)

    def sizeHint(self) -> QSize:
        return QSize(_TILE.width(), self.maximumHeight())

    def set_rows(self, rows: int) -> None:
        self._rows, height = rows, (_TILE * self.zoom).height() + 2
        self.setMinimumHeight(height)
        self.setMaximumHeight(height * rows)

    def show_sets(self, sets: Sequence[Gems], starting: int = 0) -> None:
        """The first `starting` are marked as starting data."""
        self.sets, self.starting = sets, starting
        self.clear()
        for gems in sets:
            names = names_of(gems)
            QListWidgetItem(names, self).setToolTip(tooltip(names))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, *ENTER_KEYS) and self.count():
            self.chosen.emit(max(self.currentRow(), 0))
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.zoom = max(self.window().height() / 720, 1.0) ** 0.8
        if self.gridSize() != _TILE * self.zoom:
            self.setGridSize(_TILE * self.zoom)
        self.set_rows(self._rows)
        super().resizeEvent(event)


class _Tile(QStyledItemDelegate):
    def __init__(self, owner: SetList) -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return _TILE * self._owner.zoom

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        gems, area = self._owner.sets[index.row()], QRectF(2, 2, _TILE.width() - 4, _TILE.height() - 4)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(option.rect.topLeft())
        painter.scale(self._owner.zoom, self._owner.zoom)
        focused = option.state & QStyle.StateFlag.State_HasFocus
        drawing.card(painter, area, theme.DUSK, theme.VIOLET if focused else theme.GRID, 8)
        draw_cluster(painter, gems, area.center() - QPointF(0, 7), 19 if len(gems) == 1 else 11)
        text = ("start · " if index.row() < self._owner.starting else "") + f"{total_value(gems):.1f}"
        drawing.write(
            painter, drawing.line_of(area, 52, 14, 2), text, theme.SMALL, drawing.SOFT, Qt.AlignmentFlag.AlignCenter
        )
        painter.restore()
