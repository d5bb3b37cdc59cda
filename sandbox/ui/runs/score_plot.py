"""The champions' scores of several runs, or the medians and bands of a sweep, on one plot."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from sandbox.storage.errors import UserError
from sandbox.training.contract import Evolution
from sandbox.training.description import Description
from sandbox.training.runs.comparison import AXES, Contender, Numbers, axes_of, distinct_titles, setting_label
from sandbox.training.runs.sweep import Sweep, SweepResult
from sandbox.ui import theme
from sandbox.ui.plot import Plot

_PICTURE_SIZE = 800, 440
_LEGEND_WIDTH = 200
_MOST_SHAPES = 6  # on one line


def without_unit(score_text: str) -> str:
    """A unit may come after the number or before it: "12 apples", "rated 648"."""
    return next((word for word in score_text.split() if any(map(str.isdigit, word))), score_text)


def _spots(x: Numbers, y: Numbers) -> list[pg.PlotCurveItem]:
    """Picks a few of the points, as evenly spread as they allow."""
    if not len(x):
        return []
    places = np.unique(np.searchsorted(x, np.linspace(x[0], x[-1], _MOST_SHAPES)))
    return [pg.PlotCurveItem(x[place : place + 1], y[place : place + 1]) for place in places]


def _doubt_in(contenders: Sequence[Contender]) -> str:
    reason = next((each.standing.doubt for each in contenders if each.standing.doubt), "")
    return reason and f"Not every line that reaches the top is a sure win. {reason}"


class _Unlike(Description):
    score_label = "Score"
    score_caveat = "These runs are scored in different ways, so their lines do not compare."


class ScorePlot(Plot):
    def __init__(self, game: type[Evolution[Any]], empty: str = "") -> None:
        self._shape_spots: dict[str, list[pg.PlotCurveItem]] = {}  # by line, as curves of one point
        tip = "The champion's score so far. Right-click to save a picture."
        super().__init__(game.description.score_label, tip, empty=empty)
        self.description = game.description  # of the runs on show
        self.doubt = ""  # why a line that reaches the top may be no win
        self.y_axis.show_value = lambda score: without_unit(self.description.show_score(score))  # the title names it
        self.y_axis.depth = 44
        self.resize(*_PICTURE_SIZE)

    def show_runs(self, contenders: Sequence[Contender], axis: str) -> None:
        self._begin(axis, contenders)
        self.doubt = _doubt_in(contenders)
        titles = distinct_titles(contenders)
        for number, (title, each) in enumerate(zip(titles, contenders, strict=True)):
            # Zero-width spaces keep a title apart from its look-alikes, and in the legend whatever it starts with.
            name = "\u200b" * (number + 1) + self._shortened(title)
            self._bold_line(name, number, *each.curve.steps(axis))
            self._shape_spots[name] = _spots(each.curve.along[axis], each.curve.scores)
        self._arrange()

    def show_level(self, title: str, score: float, contenders: Sequence[Contender], axis: str) -> None:
        """Adds a player that does not learn, as a line across the runs on show."""
        end = max((each.curve.along[axis].max(initial=0) for each in contenders), default=0) or 1
        name = "\u200b" * (len(contenders) + 1) + self._shortened(title)
        self.line(name, theme.INK, [0, end], [score, score])
        self._series[name].setPen(theme.INK, width=2, style=Qt.PenStyle.DotLine)

    def show_sweep(self, sweep: Sweep, outcomes: Sequence[SweepResult], axis: str) -> None:
        self._begin(axis, [outcome.trials[0] for outcome in outcomes])
        self.doubt = _doubt_in([trial for outcome in outcomes for trial in outcome.trials])
        setting = setting_label(sweep.start.settings, sweep.setting)
        end = max(outcome.reach(axis) for outcome in outcomes)
        for number, (outcome, colour) in enumerate(zip(outcomes, theme.SERIES, strict=False)):
            x, low, median, high = outcome.band(axis, end)
            self.band(f"_{outcome.label}", colour, x, low, high)
            self._bold_line(f"{setting.rpartition(': ')[2]} {outcome.label}", number, x, median)

    def _arrange(self) -> None:
        """A run's shapes go on its records, since a shape between two generations looks like a result."""
        super()._arrange()
        if self.view.shaped and self._shape_spots:
            spots = self._shape_spots.items()
            self.view.shaped = [(spot, self._legend[name].colour) for name, some in spots for spot in some]

    def _bold_line(self, name: str, number: int, x: Numbers, y: Numbers) -> None:
        """These plots stand still, so they can afford wide lines. Every other is dashed, to show where they meet."""
        colour = theme.SERIES[number % len(theme.SERIES)]
        self.line(name, colour, x, y)
        style = Qt.PenStyle.DashLine if number % 2 else Qt.PenStyle.SolidLine
        self._series[name].setPen(colour, width=2, style=style)
        self._series[name].setZValue(1 + number % 2)

    def _begin(self, axis: str, contenders: Sequence[Contender]) -> None:
        if axis not in axes_of(contenders):
            raise UserError("Not all of these runs count their steps. Plot them by generation or by seconds.")
        by_label = {each.description.score_label: each.description for each in contenders}
        if by_label:
            self.description = contenders[0].description if len(by_label) == 1 else _Unlike()
            self.title = self.description.score_label
        self._shape_spots = {}
        self.clear()
        self.x_label = AXES[axis]
        self.x_axis.whole_numbers = axis == "generation"

    def _shortened(self, title: str) -> str:
        return self.fontMetrics().elidedText(" ".join(title.split()), Qt.TextElideMode.ElideMiddle, _LEGEND_WIDTH)
