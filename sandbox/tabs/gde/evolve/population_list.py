"""The population by rank, with who survives and who is culled."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate

from sandbox.games.gde.brain.kinds import kind_of
from sandbox.games.gde.description import show_progress
from sandbox.games.gde.wording import counted
from sandbox.state.shown import ShownGeneration
from sandbox.tabs.gde.evolve.families import FAMILIES, Family
from sandbox.tabs.gde.evolve.kinship import families_by_rank, learner_in
from sandbox.training.contract import State
from sandbox.training.description import WinDoubt
from sandbox.ui import theme
from sandbox.ui.widgets import described

Index = QModelIndex | QPersistentModelIndex
_ROW_HEIGHT = 21
_DOUBT_WIDTH = 6
_ABOUT_SLIPS = (
    " Slips are how often it would have to be rescued to reach the finish."
    " Few slips and a small network make a high rank, however soon the first slip comes."
)


def _rows_of(shown: ShownGeneration, state: State) -> tuple[str, list[tuple[float, int, bool]]]:
    """Returns what is counted, and the rows. A learner that ranks by slips has those shown instead of sizes."""
    learner = learner_in(shown)
    ranking, creatures = state["ranking"], state["creatures"]
    unit, counts = "slip", learner.slips_in(state, shown.settings)
    if counts is None:
        kind = kind_of(creatures["genome"])
        unit, counts = kind.PART, kind.count_parts(creatures["genome"])
    survives = np.isin(ranking, state["survivors"])
    progress = creatures["marks"]["progress"][ranking]
    return unit, list(zip(progress.tolist(), counts[ranking].tolist(), survives.tolist(), strict=True))


class _Ranks(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.rows: list[tuple[float, int, bool]] = []  # progress, a count of `unit`, survives
        self.unit = "node"
        self.families: list[Family] = []  # of each row, if there are any
        self.reached = 1.0  # how far the replay has got, while its end is not to be given away
        self.best_doubt: WinDoubt | None = None

    def show_generation(self, shown: ShownGeneration | None) -> None:
        rows: list[tuple[float, int, bool]] = []
        self.best_doubt = None
        if shown and shown.population:
            self.unit, rows = _rows_of(shown, shown.population)
            self.best_doubt = None if shown.row is None else shown.run.doubt_in(shown.row)
            families = families_by_rank(shown)
            self.families = [] if families is None else [FAMILIES[index] for index in families.tolist()]
        if len(rows) == len(self.rows):
            self.rows = rows
        else:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()

    def is_running(self, row: int) -> bool:
        return self.rows[row][0] > self.reached

    def doubt(self, row: int) -> WinDoubt | None:
        """The doubt about the best stands for all that finish, since to replay each would hold up the window."""
        return self.best_doubt if self.rows[row][0] >= 1 and not self.is_running(row) else None

    def count_text(self, row: int) -> str:
        """A creature that slips too often to survive is not run to the end, so it may have more slips."""
        _, count, survives = self.rows[row]
        return f"{count}+ slips" if self.unit == "slip" and count and not survives else counted(count, self.unit)

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        if self.is_running(index.row()):
            return f"Rank {index.row() + 1} is still running."
        progress, _, survives = self.rows[index.row()]
        fate = "It survives." if survives else "It is culled."
        slips = _ABOUT_SLIPS * (self.unit == "slip")
        way = f"gets {show_progress(progress)} of the way"
        if doubt := self.doubt(index.row()):
            way, fate = "may or may not finish", f"Of the best creature: {doubt.reason} {fate}"
        family = f", of the {self.families[index.row()].name} family" if self.families else ""
        return f"Rank {index.row() + 1}{family}: {way}, with {self.count_text(index.row())}. {fate}{slips}"


class _Row(QStyledItemDelegate):
    def __init__(self, ranks: _Ranks) -> None:
        super().__init__(ranks)
        self._ranks = ranks

    def sizeHint(self, option: Any, index: Index) -> QSize:
        return QSize(100, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        progress, _, survives = self._ranks.rows[index.row()]
        is_running, progress = self._ranks.is_running(index.row()), min(progress, self._ranks.reached)
        doubt = self._ranks.doubt(index.row())
        progress = doubt.sure_score if doubt else progress
        mark = "›" if is_running else "✓" if survives else "×"
        box, palette = QRectF(option.rect), option.palette
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, theme.faded(theme.GOLD, 0.25))
        track = QRectF(
            box.left() + 50,
            box.center().y() - 2.5,
            box.width() - 142 - _DOUBT_WIDTH * bool(self._ranks.best_doubt),
            5,
        )
        painter.setFont(theme.font(theme.SMALL))
        colour = theme.CYAN if survives else palette.placeholderText().color()
        if self._ranks.families:
            family = self._ranks.families[index.row()]
            colour = theme.faded(family.colour, 1 if survives else 0.45)
            painter.setPen(palette.placeholderText().color())
            painter.drawText(box.adjusted(50, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, family.name[0])
            track.adjust(14, 0, 0, 0)
        painter.fillRect(track, palette.mid())
        track.setWidth(track.width() * progress)
        painter.fillRect(track, colour)
        painter.setPen((palette.text() if survives else palette.placeholderText()).color())
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(box.adjusted(0, 0, 44 - box.width(), 0), right, f"{index.row() + 1} {mark}")
        painter.drawText(box.adjusted(0, 0, -57, 0), right, show_progress(progress) + " ?" * bool(doubt))
        painter.setPen(palette.placeholderText().color())
        painter.drawText(
            box.adjusted(0, 0, -3, 0), right, "running" if is_running else self._ranks.count_text(index.row())
        )


class PopulationList(QListView):
    picked = Signal(int)  # a rank, from 0

    def __init__(self) -> None:
        super().__init__()
        described(self, "Creatures by rank", "Pick one to follow it. A tick survives, a cross is culled.")
        self.population: State | None = None
        self._empty = ""
        self._ranks = _Ranks(self)
        self.setModel(self._ranks)
        self.setItemDelegate(_Row(self._ranks))
        self.setUniformItemSizes(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(3 * _ROW_HEIGHT)
        self.pressed.connect(lambda index: self.picked.emit(index.row()))

    @property
    def counts_slips(self) -> bool:
        return self._ranks.unit == "slip"

    @property
    def has_families(self) -> bool:
        return bool(self._ranks.families)

    @property
    def may_have_doubts(self) -> bool:
        return bool(self._ranks.best_doubt)

    def show_generation(self, shown: ShownGeneration | None, empty: str = "") -> None:
        state = shown.population if shown else None
        if state is not self.population or empty != self._empty:
            self.population, self._empty = state, empty
            self._ranks.show_generation(shown)
            self.viewport().update()

    def show_reached(self, share: float) -> None:
        """Those that get further show as still running."""
        self._ranks.reached = share
        self.viewport().update()

    def mark(self, rank: int | None) -> None:
        if rank is None:
            self.clearSelection()
        else:
            self.setCurrentIndex(self._ranks.index(rank))

    def keyPressEvent(self, event: Any) -> None:
        before = self.currentIndex()
        super().keyPressEvent(event)
        if self.currentIndex().isValid() and (self.currentIndex() != before or event.key() == Qt.Key.Key_Return):
            self.picked.emit(self.currentIndex().row())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.population:
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                painter.setFont(theme.font(12))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(8, 0, -8, 0), flags, self._empty)
