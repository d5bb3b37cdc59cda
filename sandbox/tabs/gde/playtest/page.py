"""The play-tester's page in Build's side area: the rating, and a list that leads to each finding."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from sandbox.games.gde.playtest.rating import difficulty_of
from sandbox.games.gde.playtest.report import Report
from sandbox.games.gde.playtest.wording import question_text, stars_text
from sandbox.tabs.gde.playtest.notes import MOST_SKIPS, Note, place_text
from sandbox.ui import theme
from sandbox.ui.widgets import choice_list, column, label, tooltip

_PADDING = 24  # pixels, of an item's two sides together
_NO_SKIP = "No way was found to skip a portal, an orb or a section."


class _Wrapping(QStyledItemDelegate):
    """Qt leaves a style sheet's padding out when it counts lines, and then cuts short what only just fits."""

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        narrower = QStyleOptionViewItem(option)
        narrower.rect = option.rect.adjusted(0, 0, -_PADDING, 0)
        return super().sizeHint(narrower, index)


class FindingsPage(QWidget):
    chosen = Signal(object)  # a Note

    def __init__(self) -> None:
        super().__init__()
        self.headline = label(role="title")
        self.findings = choice_list("Findings", "Choose one to see it in the level")
        self.findings.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.findings.setWordWrap(True)
        self.findings.setItemDelegate(_Wrapping(self.findings))
        self.findings.setMinimumHeight(60)
        self._notes: list[Note] = []
        self._chosen: Note | None = None
        self.setLayout(column(self.headline, (self.findings, 1)))
        self.findings.currentRowChanged.connect(self._choose)
        self.findings.itemClicked.connect(lambda item: self._choose(self.findings.row(item)))
        self.show_report(None, [], None)

    def show_report(self, report: Report | None, notes: list[Note], chosen: Note | None) -> None:
        self._notes = notes
        self.headline.setText(_headline(report) if report else "Play-testing…")
        scrolled = self.findings.verticalScrollBar().value()
        with QSignalBlocker(self.findings):
            self.findings.clear()
            if not report:
                return
            for note in self._notes:
                text = f"At {place_text(report, note.x)} · {note.text}"
                item = QListWidgetItem(theme.icon(note.symbol, note.colour), text, self.findings)
                item.setToolTip(tooltip(note.tip))
                if note is chosen:
                    self.findings.setCurrentItem(item)
            for text in _remarks(report):
                QListWidgetItem(text, self.findings).setFlags(Qt.ItemFlag.ItemIsEnabled)  # It cannot be chosen.
        self.findings.verticalScrollBar().setValue(scrolled)
        if chosen is not self._chosen and (current := self.findings.currentItem()):
            self.findings.scrollToItem(current)
        self._chosen = chosen

    def _choose(self, row: int) -> None:
        if 0 <= row < len(self._notes):
            self.chosen.emit(self._notes[row])


def _headline(report: Report) -> str:
    rating = report.rating
    if report.verdict.winnable:
        return f"{stars_text(rating.stars)} · {rating.word}"
    return f"{stars_text(rating.stars)} so far" if rating.windows else difficulty_of(report.verdict)


def _remarks(report: Report) -> list[str]:
    if not report.verdict.winnable:
        return ["Skips and coins are checked once a way to the finish is known."]
    unlisted = len(report.skips) - MOST_SKIPS
    remarks = [f"{unlisted:,} more can be skipped."] if unlisted > 0 else []
    if not report.is_complete:
        return [*remarks, "Still searching…"]
    remarks += [question_text(question) for question in report.open_questions if question.coin is None]
    return remarks or ([] if report.skips or report.ways_round else [_NO_SKIP])
