"""The champions' scores of several runs, or the medians and bands of a sweep, on one plot."""

import itertools
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt

from sandbox.training.comparison import AXES, Contender, distinct_titles, setting_label
from sandbox.training.contract import Evolution
from sandbox.training.sweep import Outcome, Sweep
from sandbox.ui import theme
from sandbox.ui.plot import Plot

_PICTURE_SIZE = 800, 440
_LEGEND_WIDTH = 200


class ScorePlot(Plot):
    def __init__(self, game: type[Evolution[Any]], empty: str = "") -> None:
        tip = "The best found so far. Right-click to save a picture."
        super().__init__(f"{game.score_label} of the champion", tip, show_y=game.show_score, empty=empty)
        self.y_axis.setWidth(48)
        self.resize(*_PICTURE_SIZE)

    def show_runs(self, contenders: Sequence[Contender], axis: str) -> None:
        self._begin(axis)
        titles = distinct_titles(contenders)
        for number, (title, each, colour) in enumerate(zip(titles, contenders, itertools.cycle(theme.SERIES))):
            # Zero-width spaces keep a title apart from its look-alikes, and in the legend whatever it starts with.
            name = "\u200b" * (number + 1) + self._shortened(title)
            self.line(name, colour, *each.curve.steps(axis), dashed=number % 2 == 1)

    def show_sweep(self, sweep: Sweep, outcomes: Sequence[Outcome], axis: str) -> None:
        self._begin(axis)
        setting = setting_label(sweep.start.settings, sweep.setting)
        end = max(outcome.reach(axis) for outcome in outcomes)
        for number, (outcome, colour) in enumerate(zip(outcomes, theme.SERIES, strict=False)):
            x, low, median, high = outcome.band(axis, end)
            self.band(f"_{outcome.label}", colour, x, low, high)
            self.line(f"{setting} {outcome.label}", colour, x, median, dashed=number % 2 == 1)

    def _begin(self, axis: str) -> None:
        self.clear()
        self.x_label = AXES[axis]
        self.x_axis.whole_numbers = axis == "generation"

    def _shortened(self, title: str) -> str:
        return self.fontMetrics().elidedText(" ".join(title.split()), Qt.TextElideMode.ElideMiddle, _LEGEND_WIDTH)
