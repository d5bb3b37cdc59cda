"""The rows of a list of runs: a heading for each group, then those of its runs that are searched for and unfolded."""

import time
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from sandbox.ui.runs.grouping import ListedRun, RunGroup, matching
from sandbox.ui.runs.run_files import RunFiles
from sandbox.ui.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex


class RunModel(QAbstractListModel):
    def __init__(self, parent: QObject, kept: RunFiles) -> None:
        super().__init__(parent)
        self.kept = kept
        self.rows: list[RunGroup | ListedRun] = []
        self.row_of: dict[str, int] = {}  # by key
        self.folded: set[str] = set()
        self._query = ""
        kept.listed.connect(self.arrange)
        self.arrange()

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row = self.rows[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return row.subject if isinstance(row, RunGroup) else row.title
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self._describe(row))
        return self._describe(row) if role == Qt.ItemDataRole.AccessibleTextRole else None

    def index_of(self, path: Path) -> QModelIndex:
        return self.index(self.row_of.get(path.name, -1))

    def search(self, query: str) -> None:
        self._query = query
        self.folded.clear()  # or it would hide what was found
        self.arrange()

    def fold(self, group: RunGroup) -> None:
        """Or unfolds it."""
        self.folded ^= {group.subject}
        self.arrange()

    def arrange(self) -> None:
        rows: list[RunGroup | ListedRun] = []
        for group in matching(self.kept.groups, self._query):
            rows += [group] if group.subject in self.folded else [group, *group.runs]
        row_of = {row.key: number for number, row in enumerate(rows)}
        if row_of == self.row_of:
            self.rows = rows
        else:
            self.beginResetModel()
            self.rows, self.row_of = rows, row_of
            self.endResetModel()

    def _describe(self, row: RunGroup | ListedRun) -> str:
        if isinstance(row, RunGroup):
            verb = "show" if row.subject in self.folded else "hide"
            return f"{row.subject}\nClick to {verb} its {f'{len(row.runs):,} runs' if len(row.runs) > 1 else 'run'}."
        header, is_unsaved = row.run.header, row.run.path in self.kept.session.unsaved
        best = f"{self.kept.game.description.score_label}: {header.standing.text}"
        saved = "Not saved yet" if is_unsaved else time.strftime("Saved %c", time.localtime(row.run.saved))
        generation = f"Generation {header.present.generation:,}"
        lines = header.name, header.subject, row.settings, best, header.doubt, generation, saved
        return "\n".join(line for line in lines if line)
