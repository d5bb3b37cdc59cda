"""All that is known of one run: its figures, its settings and the log of what was done to it."""

import time
from pathlib import Path

from PySide6.QtWidgets import QWidget

from sandbox.training.runs.comparison import setting_label, setting_text
from sandbox.training.snapshot import Snapshot
from sandbox.training.standing import standing_of
from sandbox.ui.dialogs import Dialog
from sandbox.ui.runs.grouping import name_of
from sandbox.ui.runs.table import TextTable
from sandbox.ui.widgets import column, label, row

_EDITS_SHOWN = 500


class DetailsDialog(Dialog):
    def __init__(self, parent: QWidget, run: Snapshot, path: Path) -> None:
        super().__init__(parent, "Details of the run", (900, 540))
        settings = run.settings
        names = [name for name in settings.values() if name == "preset" or settings.applies(name)]
        self.settings = TextTable("Settings", "The settings that the run has now")
        self.settings.fill(
            ["Setting", "Value"], [[setting_label(settings, n), setting_text(settings, n)] for n in names]
        )
        self.edits = TextTable("Edits", "What you did to this run, newest first. Each is an orange line in the plots.")
        edits = [[f"{edit.generation:,}", edit.text] for edit in reversed(run.edits[-_EDITS_SHOWN:])]
        self.edits.fill(["Generation", "Edit"], edits or [["", "None yet. Changes are logged here."]])
        figures = [run.subject]
        figures += [f"generation {run.generation:,}", f"{run.seconds:,.2f} s of training"]
        standing = standing_of(run)
        if run.generation:
            figures.append("best " * run.is_scored + standing.text)
        figures.append(time.strftime("started %Y-%m-%d %H:%M", time.localtime(run.created)))
        facts = f"{' · '.join(figures)}\n{standing.doubt}".strip()
        heading = column(label(name_of(run), "title", wrap=True), label(facts, "hint", wrap=True), gap=2)
        place = label(f"Kept in {path}" if path.exists() else "Not among the kept runs yet", "hint", wrap=True)
        self.fill(heading, (row((self.settings, 1), (self.edits, 1), gap=10), 1), place)
