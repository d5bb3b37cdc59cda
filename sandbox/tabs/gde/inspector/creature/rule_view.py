"""A creature's rules in words, each over a line that marks where in the level it fires."""

import numpy as np
from PySide6.QtCore import (
    QLineF,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from sandbox.games.gde.brain.analysis.firings import Firings
from sandbox.games.gde.brain.analysis.words import number, rule_in_words
from sandbox.games.gde.brain.choices import Ticks
from sandbox.games.gde.brain.creature import Action
from sandbox.games.gde.description import show_progress
from sandbox.ui import theme
from sandbox.ui.widgets import described

_MARGIN, _LINE_HEIGHT = 5, 16
_LISTED_PLACES = 2
_MOST_HEIGHTS = 4000
_COLOURS = {Action.RELEASE: theme.RED, Action.PRESS: theme.GREEN}
Index = QModelIndex | QPersistentModelIndex


class RuleView(QListView):
    chosen = Signal(int, object)  # a rule's place, and a tick at which it fires, or None
    delete_requested = Signal(int)
    menu_requested = Signal(int, QPoint)

    def __init__(self) -> None:
        super().__init__()
        tip = "Click a rule, or press Enter, to go to the next place where it fires. Right-click to change it."
        described(self, "Rules", tip)
        self.firings: Firings | None = None
        self.tick = 0
        self.deciding: int | None = None
        self.texts = QStringListModel(self)
        self.setModel(self.texts)
        self.setItemDelegate(_RulePainter(self))
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # so that the wrapping width is known
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.verticalScrollBar().rangeChanged.connect(self._follow)  # at a new width, every rule wraps anew

    def show_rules(self, firings: Firings | None) -> None:
        self.firings, texts = firings, []
        if firings:
            inputs = {node.id: node for node in firings.run.brain.creature.inputs}
            texts = [f"{number(at)}. {rule_in_words(inputs, rule)}" for at, rule in enumerate(firings.rules)]
        if texts != self.texts.stringList():
            self.deciding = None
            scroll, row = self.verticalScrollBar().value(), self.currentIndex().row()
            self.texts.setStringList(texts)
            self.doItemsLayout()
            if self.hasFocus():  # so that one edit can follow another
                self.setCurrentIndex(self.texts.index(min(row, len(texts) - 1)))
            self.verticalScrollBar().setValue(scroll)
        self.viewport().update()

    def show_tick(self, tick: int, deciding: int | None) -> None:
        self.tick = tick
        if deciding != self.deciding:
            self.deciding = deciding
            self.viewport().update()
            self._follow()

    def where(self, place: int) -> str:
        if self.firings is None or not len(starts := self.firings.starts(place)):
            return "never fires"
        shares = self.shares(starts).tolist()
        if len(shares) > _LISTED_PLACES:
            return f"{len(shares):,} times"
        return f"at {', '.join(dict.fromkeys(map(show_progress, shares)))}"

    def shares(self, ticks: Ticks) -> np.ndarray:
        """How far through the level each is."""
        assert self.firings
        run = self.firings.run
        return np.asarray(np.clip(run.trajectory.bodies["x"][ticks] / run.level.finish, 0, 1))

    def line_of(self, row: QRect) -> QRect:
        """The level from its start to its finish, at the foot of a rule's row."""
        words = self.fontMetrics().horizontalAdvance("at 100%, 100%")
        return QRect(
            row.left() + _MARGIN, row.bottom() - _LINE_HEIGHT - 2, row.width() - words - 2 * _MARGIN, _LINE_HEIGHT
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        if (index := self.indexAt(point)).isValid() and event.button() == Qt.MouseButton.LeftButton:
            line = self.line_of(self.visualRect(index))
            self._go(index.row(), (point.x() - line.left()) / line.width() if line.contains(point) else None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex().row()
        if before >= 0 and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_requested.emit(before)
        elif before >= 0 and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._go(before)
        else:
            super().keyPressEvent(event)
            if (row := self.currentIndex().row()) not in (before, -1):
                self._go(row)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (row := self.currentIndex().row()) >= 0:
            self.menu_requested.emit(row, event.globalPos())

    def _follow(self) -> None:
        """The deciding rule stays in view, unless the user is in the list."""
        if self.deciding is not None and not self.hasFocus():
            self.scrollTo(self.texts.index(self.deciding))

    def _go(self, place: int, share: float | None = None) -> None:
        """To where it fires nearest to that share of the level, or else next."""
        if self.firings is None or not len(starts := self.firings.starts(place)):
            self.chosen.emit(place, None)
        elif share is None:
            self.chosen.emit(place, int(starts[np.searchsorted(starts, self.tick, "right") % len(starts)]))
        else:
            self.chosen.emit(place, int(starts[abs(self.shares(starts) - share).argmin()]))


class _RulePainter(QStyledItemDelegate):
    def __init__(self, view: RuleView) -> None:
        super().__init__(view)
        self._view = view
        self._heights: dict[tuple[str, int], int] = {}  # by the words after the number, which outlast a generation

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        view, width = self._view, self._view.viewport().width()
        count, _, words = index.data().partition(" ")
        key = f"{'0' * len(count)} {words}", width
        if key not in self._heights:
            if len(self._heights) > _MOST_HEIGHTS:
                self._heights.clear()
            room = QRect(0, 0, width - 2 * _MARGIN, 0)
            self._heights[key] = view.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, key[0]).height()
        return QSize(width, self._heights[key] + _LINE_HEIGHT + _MARGIN + 2)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, place, row = self._view, index.row(), option.rect
        if view.firings is None:
            return
        starts, palette = view.firings.starts(place), view.palette()
        ink = palette.text().color()
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(row, theme.faded(palette.highlight().color(), 0.25))
        if place == view.deciding:
            painter.fillRect(QRect(row.left(), row.top() + 2, 2, row.height() - 4), theme.GOLD)
        painter.setPen(theme.faded(ink, 1 if len(starts) else 0.6))
        painter.drawText(row.adjusted(_MARGIN, _MARGIN, -_MARGIN, 0), Qt.TextFlag.TextWordWrap, index.data())
        line = view.line_of(row)
        painter.setPen(theme.faded(ink, 0.7))
        beside = QRect(line.topRight(), QPoint(row.right() - _MARGIN, line.bottom()))
        painter.drawText(beside, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, view.where(place))
        middle = line.center().y() + 1
        painter.fillRect(QRect(line.left(), middle - 1, line.width(), 2), theme.faded(ink, 0.14))
        painter.setPen(QPen(_COLOURS.get(view.firings.rules[place].action, theme.VIOLET), 2))
        marks = np.unique((line.left() + view.shares(starts) * line.width()).round()).tolist()
        painter.drawLines([QLineF(x, middle - 3, x, middle + 3) for x in marks])
        painter.restore()
