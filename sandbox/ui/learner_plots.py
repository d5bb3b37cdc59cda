"""The plots that a run's learner declares, shown after the game's own."""

import functools
import itertools

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTabBar, QWidget

from sandbox.training.description import Description
from sandbox.training.learner import LearnerPlot, learner_for
from sandbox.training.snapshot import Snapshot
from sandbox.ui import theme
from sandbox.ui.history_plot import Chart, HistoryPlot, Line, StackedBands
from sandbox.ui.runs.score_plot import without_unit
from sandbox.ui.widgets import column, described, tooltip

_ROOM_FOR_BOTH = 360  # pixels of height


def learner_charts(run: Snapshot) -> tuple[Chart, ...]:
    """A game's own learner has none until its first generation, because only the history says what it keeps."""
    if not run.description.has_population:
        return tuple(map(_chart, learner_for(run.settings, run.levels).plots))
    if not run.generation:
        return ()
    learner = learner_for(run.settings, run.levels) if run.settings.learner_kinds else run.game
    return tuple(_chart(plot) for plot in learner.plots if set(plot.lines.values()) <= set(run.history.columns))


def score_chart(description: Description) -> Chart:
    """A run without a population has none of the numbers of a game's own plots, so this one takes their place."""
    tip = (
        "The leader's mean score in its latest trial, where it always takes its best action. In training, the score is "
        "of a whole population, or of an actor that still tries things at random."
    )
    lines = (
        Line("leader", theme.GREEN, "score"),
        Line("in training", theme.BLUE, "training_score", shown_if=lambda run: "training_score" in run.history.columns),
        Line(
            "unseen", theme.PINK, "unseen", True, lambda run: "unseen" in run.history.columns and run.settings.held_out
        ),
    )
    return Chart(
        description.score_label,
        tip,
        lines,
        lambda score: without_unit(description.show_score(score)),
        scores=("score", "training_score"),
    )


def _chart(plot: LearnerPlot) -> Chart:
    if plot.is_stacked:
        return Chart(plot.title, plot.tip, (StackedBands(tuple(plot.lines.values())),))
    return Chart(plot.title, plot.tip, _lines(tuple(plot.lines.items())))


@functools.cache
def _lines(fields: tuple[tuple[str, str], ...]) -> tuple[Line, ...]:
    colours = itertools.cycle(theme.SERIES)
    return tuple(Line(label, next(colours), field) for label, field in fields)


class PlotPages(QWidget):
    """The game's plots, and the learner's one at a time: below them where there is room, or else in their place."""

    revealed = Signal()
    clicked = Signal(float)  # the generation under the pointer

    def __init__(self) -> None:
        super().__init__()
        self.plots: list[HistoryPlot] = []  # the learner's
        self.tabs = QTabBar(self, drawBase=False, expanding=False, usesScrollButtons=False)
        described(self.tabs, "The learner's plots", "Choose what to show.")
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setStyleSheet("QTabBar::tab { padding: 5px 6px; }")
        self.tabs.setTabToolTip(self.tabs.addTab("Progress"), tooltip("How well it plays"))
        self.tabs.hide()
        self.tabs.currentChanged.connect(self._arrange)
        self._column = column(self.tabs, gap=2)
        self.setLayout(self._column)
        self._game_plots: QWidget | None = None
        self.score_plot: HistoryPlot | None = None  # made for the first run that has a general learner
        self._is_general = False

    def around(self, game_plots: QWidget) -> "PlotPages":
        self._game_plots = game_plots
        self._column.insertWidget(0, game_plots, 2)
        return self

    @property
    def all_plots(self) -> list[HistoryPlot]:
        return [self.score_plot, *self.plots] if self.score_plot else self.plots

    def show_learner_of(self, run: Snapshot) -> None:
        charts = learner_charts(run)
        if charts == tuple(plot.chart for plot in self.plots):
            return
        self._is_general = not run.description.has_population
        if self._is_general and not self.score_plot:
            self.score_plot = HistoryPlot(score_chart(run.description))
            self.score_plot.clicked.connect(self.clicked)
            self._column.insertWidget(0, self.score_plot, 1)
        before, self.plots = self.plots, []
        for plot in before:
            plot.hide()
            plot.deleteLater()
            self.tabs.removeTab(1)
        for chart in charts:
            plot = HistoryPlot(chart)
            plot.hide()
            plot.clicked.connect(self.clicked)
            self._column.addWidget(plot, 1)
            self.plots.append(plot)
            self.tabs.setTabToolTip(self.tabs.addTab(chart.title), tooltip(chart.tip))
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        if not self._game_plots:
            return
        shows_both = bool(self.plots) and self.height() >= _ROOM_FOR_BOTH
        if self.tabs.isTabVisible(0) == shows_both:
            self.tabs.setTabVisible(0, not shows_both)
            self.tabs.setCurrentIndex(int(shows_both))
        chosen = self.tabs.currentIndex()
        if self._column.indexOf(self.tabs) != (place := shows_both * (1 + bool(self.score_plot))):
            self._column.insertWidget(place, self.tabs)
        self.tabs.setVisible(bool(self.plots))
        shows_progress = shows_both or chosen <= 0
        self._game_plots.setVisible(shows_progress and not self._is_general)
        if self.score_plot:
            self.score_plot.setVisible(shows_progress and self._is_general)
        for place, plot in enumerate(self.plots, 1):
            plot.setVisible(place == chosen)
        self.revealed.emit()
