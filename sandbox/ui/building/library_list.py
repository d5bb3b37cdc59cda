"""The list of a library, with a thumbnail for each. Only those on screen are read and painted."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QFontMetricsF, QImage, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QListWidget, QMenu, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from levels.model import Level
from sandbox.ui import theme
from sandbox.ui.building.catalogue import Entry
from sandbox.ui.building.file_actions import LibraryActions
from sandbox.ui.building.open_level import OpenLevel
from sandbox.ui.tasks import Worker
from sandbox.ui.widgets import choice, column, described, row, tool_button, tooltip

Index = QModelIndex | QPersistentModelIndex

_REDRAW_MS = 300  # after the last edit
ALL, OWN = "all", "own"  # the groups that every list has


class CardLook(NamedTuple):
    picture: QImage | None
    note: str
    unsaved: bool = False
    fingerprint: str = ""
    coins: int = 0
    caption: str = ""
    undoubted_percent: int = 100


class LibraryList(QWidget):
    """A game says how its cards look."""

    accent = theme.CYAN
    card_height = 60

    def __init__(
        self, open_level: OpenLevel, file_actions: LibraryActions, makers: Sequence[QAction], groups: dict[str, str]
    ) -> None:
        """`makers` are the commands that make a level, and `groups` has a title for each group."""
        super().__init__()
        self._open_level, self._file_actions = open_level, file_actions
        self.entries: list[Entry] = []
        noun = open_level.kind.noun
        self.list = described(QListWidget(), f"{noun.capitalize()}s", f"Choose a {noun}. Right-click for more.")
        self._cards = _Cards(self)
        self.list.setItemDelegate(self._cards)
        self.list.setUniformItemSizes(True)
        self.list.setMouseTracking(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.setMinimumHeight(self.card_height)
        self.group = choice(f"{noun.capitalize()}s to list", f"List all {noun}s, or some of them", groups)
        buttons = (tool_button(command) for command in (*makers, file_actions.save))
        self.setLayout(column(row((self.group, 1), *buttons, gap=0), (self.list, 1), gap=2))

        self._changed: set[Entry] = set()
        self._redraw = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._redraw.timeout.connect(self._redraw_changed)
        self.list.currentRowChanged.connect(self._choose)
        self.list.customContextMenuRequested.connect(self._offer_commands)
        open_level.catalogue.changed.connect(self._fill)
        open_level.catalogue.entry_changed.connect(self._note_change)
        open_level.switched.connect(self._select)
        self.group.currentIndexChanged.connect(self._show_group)
        self._fill()

    def group_of(self, entry: Entry) -> str:
        """Besides ALL and OWN. It must not read the entry's file."""
        return ""

    def look_of(self, level: Level, size: QSize, ratio: float) -> CardLook:
        """On a worker."""
        raise NotImplementedError

    def paint_face(self, painter: QPainter, card: QRectF, entry: Entry, look: CardLook) -> float:
        """All of a card but its outline, name and note. Returns how far right those words may reach."""
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.list.scrollTo(self.list.currentIndex())

    def _fill(self) -> None:
        self.entries = self._open_level.catalogue.entries
        self._cards.keep_only(self.entries)
        self.list.blockSignals(True)
        self.list.addItems([""] * (len(self.entries) - self.list.count()))
        while self.list.count() > len(self.entries):
            self.list.takeItem(self.list.count() - 1)
        for index, entry in enumerate(self.entries):
            self.list.item(index).setText(entry.name)
            about = entry.idea or str(entry.path or "Not saved to a file yet")
            self.list.item(index).setToolTip(tooltip(f"{entry.name}\n{about}"))
        self.list.blockSignals(False)
        self._select()
        self._note_change(self._open_level.entry)

    def _select(self) -> None:
        """The open level is listed whatever its group."""
        group = self.group.currentData()
        for index, entry in enumerate(self.entries):
            groups = ALL, self.group_of(entry), "" if entry.is_bundled else OWN
            self.list.setRowHidden(index, group not in groups and entry is not self._open_level.entry)
        if self._open_level.entry in self.entries:
            self.list.blockSignals(True)
            self.list.setCurrentRow(self.entries.index(self._open_level.entry))
            self.list.blockSignals(False)
            self.list.viewport().update()

    def _show_group(self) -> None:
        self._select()
        self.list.scrollToTop()

    def _choose(self, index: int) -> None:
        if index >= 0:
            self._open_level.choose(self.entries[index])

    def _note_change(self, entry: Entry) -> None:
        self._changed.add(entry)
        self._redraw.start()

    def _redraw_changed(self) -> None:
        while self._changed:
            self._cards.outdate(self._changed.pop())
        self.list.viewport().update()

    def _offer_commands(self, place: QPoint) -> None:
        def offer(_: None) -> None:
            menu = QMenu(self, toolTipsVisible=True)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addActions(self._file_actions.for_open_level)
            menu.popup(self.list.viewport().mapToGlobal(place))

        self._open_level.worker.submit(lambda: None, offer)  # the click's level must be open first


class _Cards(QStyledItemDelegate):
    def __init__(self, levels: LibraryList) -> None:
        super().__init__(levels)
        self._levels, self._worker = levels, Worker(levels)
        self._looks: dict[Entry, CardLook] = {}
        self._ordered: dict[Entry, tuple[QSize, float]] = {}

    def keep_only(self, entries: list[Entry]) -> None:
        for entry in self._ordered.keys() - set(entries):
            self.outdate(entry)
        self._looks = {entry: self._looks[entry] for entry in entries if entry in self._looks}

    def outdate(self, entry: Entry) -> None:
        self._ordered.pop(entry, None)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, self._levels.card_height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, card = self._levels.entries[index.row()], QRectF(option.rect).adjusted(1, 2, -1, -2)
        look = self._look(entry, card.size().toSize(), painter.device().devicePixelRatio())
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        hovered = bool(option.state & QStyle.StateFlag.State_MouseOver)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(theme.font(theme.SMALL))
        words = card.adjusted(8, 4, 0, 0)
        words.setRight(self._levels.paint_face(painter, card, entry, look))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(self._levels.accent, 2) if chosen else QPen(theme.MUTED if hovered else theme.GRID, 1))
        painter.drawRoundedRect(card, theme.RADIUS, theme.RADIUS)
        if look.unsaved:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.GOLD)
            painter.drawEllipse(words.topRight() + QPointF(-4, 8), 3.5, 3.5)
        painter.setFont(theme.font(theme.BODY - 1, bold=True))
        name = painter.fontMetrics().elidedText(entry.name, Qt.TextElideMode.ElideMiddle, int(words.width()) - 12)
        spare = words.width() - painter.fontMetrics().horizontalAdvance(name) - 8
        if chosen:  # An outline alone is lost against a light panel.
            self._paint_plate(painter, QFontMetricsF(painter.font()).boundingRect(words, 0, name))
        painter.setPen(theme.NIGHT if chosen else theme.INK)
        painter.drawText(words, Qt.AlignmentFlag.AlignTop, name)
        painter.setFont(theme.font(theme.SMALL))
        painter.setPen(theme.MUTED if look.picture else theme.RED)
        if not look.unsaved and painter.fontMetrics().horizontalAdvance(look.note) < spare:
            painter.drawText(words.adjusted(0, 1, 0, 0), Qt.AlignmentFlag.AlignRight, look.note)
        painter.restore()

    def _paint_plate(self, painter: QPainter, name: QRectF) -> None:
        """It fills the card's corner, behind the name."""
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._levels.accent)
        painter.drawRoundedRect(name.adjusted(-8, -4, theme.GAP, 2), theme.RADIUS, theme.RADIUS)

    def _look(self, entry: Entry, size: QSize, ratio: float) -> CardLook:
        def draw() -> CardLook:
            unsaved = entry.has_changes or not (entry.path or entry.is_bundled)
            return self._levels.look_of(entry.level(), size, ratio)._replace(unsaved=unsaved)

        if self._ordered.get(entry) != (size, ratio):
            self._ordered[entry] = size, ratio
            show = functools.partial(self._show, entry)
            self._worker.submit(draw, show, lambda _: show(CardLook(None, "unreadable")))
        return self._looks.get(entry, CardLook(None, ""))

    def _show(self, entry: Entry, look: CardLook) -> None:
        self._looks[entry] = look
        self._levels.list.viewport().update()
