"""Every creature that was edited by hand: to search, to open, or to move to the trash."""

import time
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QListWidget, QWidget

from sandbox.games.gde.brain.analysis.words import size
from sandbox.tabs.gde.inspector.creature.document import CreatureDocument
from sandbox.tabs.gde.inspector.creature.store import EditedCreature
from sandbox.ui.dialogs import Dialog
from sandbox.ui.widgets import action, button, described


def caption(draft: EditedCreature) -> str:
    return f"{draft.title} ({size(draft.creature)})"


class CreaturesDialog(Dialog):
    def __init__(self, parent: QWidget, document: CreatureDocument, chosen: Callable[[EditedCreature], object]) -> None:
        super().__init__(parent, "Edited creatures", (620, 460))
        self._document, self._chosen = document, chosen
        self._shown: list[EditedCreature] = []
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        described(self.search, "Search", "Show only the creatures whose line holds this text")
        self.list = described(QListWidget(), "Edited creatures", "The latest first. Double-click one to open it.")
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.setUniformItemSizes(True)
        self.list.setStyleSheet("QListView::item { padding: 4px; }")
        self.go = button("Open", "Go on editing this creature", self._open, primary=True)
        self.trash = button("Move to trash", "The trash can give it back", self._trash, "trash-can-outline")
        keys = action(self.list, "Move to trash", "The trash can give it back", self._trash, ("Del", "Backspace"))
        keys.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        keys.setAutoRepeat(False)
        for each in (self.trash, self.go):
            self.buttons.addButton(each, QDialogButtonBox.ButtonRole.ActionRole)
        self.fill(self.search, (self.list, 1))
        self.go.setDefault(True)
        self.search.textChanged.connect(self._list)
        self.list.itemDoubleClicked.connect(self._open)
        document.removed.connect(self._list)
        self._list()

    def _list(self) -> None:
        wanted, row = self.search.text().strip().casefold(), max(self.list.currentRow(), 0)
        lines = [(each, f"{_date(each)}    {caption(each)}") for each in self._document.drafts]
        lines = [(each, line) for each, line in lines if wanted in line.casefold()]
        self._shown = [each for each, _ in lines]
        self.list.clear()
        self.list.addItems([line for _, line in lines])
        self.list.setCurrentRow(min(row, len(lines) - 1))
        for each in (self.go, self.trash):
            each.setEnabled(bool(lines))

    def _open(self) -> None:
        self._chosen(self._shown[self.list.currentRow()])
        self.accept()

    def _trash(self) -> None:
        self._document.trash([self._shown[index.row()] for index in self.list.selectedIndexes()])


def _date(draft: EditedCreature) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(draft.begun // 10**9))
