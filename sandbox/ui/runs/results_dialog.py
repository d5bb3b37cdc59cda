"""The frame that Compare and Sweep share: choices on the left, a plot and a table on the right."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDialogButtonBox, QPushButton, QWidget

from sandbox.training.contract import Evolution
from sandbox.training.runs.comparison import AXES, Contender, axes_of
from sandbox.ui.dialogs import Dialog
from sandbox.ui.runs.score_plot import ScorePlot
from sandbox.ui.runs.table import TextTable
from sandbox.ui.widgets import button, choice, column, label, row

_CHOICES_WIDTH = 230


class ResultsDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, game: type[Evolution[Any]], empty: str) -> None:
        super().__init__(parent, title, (1040, 600))
        self.plot = ScorePlot(game, empty)
        self.table = TextTable("Results", "One row for each line of the plot")
        self.table.setMinimumHeight(112)  # three rows, even on a small screen
        self.note = label(role="hint", wrap=True)
        self.introduction = ""
        self.caveat = label(game.description.score_caveat, wrap=True)
        tip = "A generation of a bigger population takes longer, so time is often the fairer measure"
        self.axis = choice("Along the bottom", tip, {axis: f"By {text}" for axis, text in AXES.items()})
        self.axis.setMinimumWidth(190)
        self.axis.currentIndexChanged.connect(self._redraw)
        self.save = button("Save the plot…", "As PNG or SVG", self.plot.ask_to_save, "image-outline")
        self.buttons.addButton(self.save, QDialogButtonBox.ButtonRole.ActionRole)
        for each in self.buttons.findChildren(QPushButton):
            each.setAutoDefault(False)

    def lay_out(self, choices: QWidget) -> None:
        choices.setFixedWidth(_CHOICES_WIDTH)
        results = column(self.caveat, (self.plot, 5), row((self.note, 1), self.axis, gap=14), (self.table, 2), gap=8)
        self.fill((row(choices, (results, 1), gap=14), 1))
        self.caveat.setVisible(bool(self.caveat.text()))

    def show_results(self) -> None:
        raise NotImplementedError

    def axis_for(self, contenders: Sequence[Contender]) -> str:
        """Offers only the axes that all of them have, and returns the chosen one."""
        axes, chosen = axes_of(contenders), self.axis.currentData()
        if len(axes) != self.axis.count():
            with QSignalBlocker(self.axis):
                self.axis.clear()
                for axis in axes:
                    self.axis.addItem(f"By {AXES[axis]}", axis)
                self.axis.setCurrentIndex(axes.index(chosen if chosen in axes else "seconds"))
        return str(self.axis.currentData())

    def show_caveat(self) -> None:
        parts = self.introduction, self.plot.description.score_caveat, self.plot.doubt
        self.caveat.setText(" ".join(filter(None, parts)))
        self.caveat.setVisible(bool(self.caveat.text()))

    def _redraw(self) -> None:
        self.show_results()
