"""A plot of a run's history, declared as data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from sandbox.training.history import History
from sandbox.training.snapshot import Snapshot
from sandbox.training.standing import CANT_TELL
from sandbox.ui import theme
from sandbox.ui.plot import Plot, short_number

PIXELS_PER_POINT = 3
MOST_POINTS = 200
_UNSURE = CANT_TELL.lower()
_USES = "Click to replay a generation. The wheel zooms and a drag pans. Right-click to save a picture."


@dataclass(frozen=True)
class Line:
    label: str
    colour: QColor
    field: str
    dashed: bool = False
    shown_if: Callable[[Snapshot], bool] = lambda snapshot: True


@dataclass(frozen=True)
class Band:
    label: str
    colour: QColor
    low: str
    high: str


@dataclass(frozen=True)
class StackedBands:
    """Parts of a whole, as bands on top of each other."""

    fields: tuple[str, ...]


@dataclass(frozen=True)
class Chart:
    title: str
    tip: str
    series: tuple[Line | Band | StackedBands, ...]
    show_y: Callable[[float], str] = short_number
    y_range: tuple[float, float] | None = None
    scores: tuple[str, ...] = ()  # the fields that a doubtful finish cuts down to what is sure


class HistoryPlot(Plot):
    """Lines break where the scoring changed, and every edit is marked."""

    def __init__(self, chart: Chart) -> None:
        tip = f"{chart.tip}\n{_USES}"
        empty = "After Start, each generation joins this plot once it has played."
        super().__init__(chart.title, tip, "generation", chart.show_y, chart.y_range, empty)
        self.chart = chart
        self.shown: tuple[Snapshot, int | None] | None = None

    def show_run(self, snapshot: Snapshot, cursor: int | None = None) -> None:
        self.shown = snapshot, cursor
        history = snapshot.history
        if not len(history):
            self.clear()
            return
        with self.batch():
            self._draw(snapshot, cursor)

    def show_zoom(self) -> None:
        """Drawn afresh, with as many points for the part in view as the whole had."""
        if self.shown:
            self.show_run(*self.shown)

    def _draw(self, snapshot: Snapshot, cursor: int | None) -> None:
        self.x_range = 1, max(snapshot.generation, 10)
        points = min(self.width() // PIXELS_PER_POINT, MOST_POINTS)
        recorded = sampler(snapshot.history, points, self.zoom.span and self.zoom.within(*self.x_range))
        x = recorded("generation")
        sure = _sure_scores(snapshot, x) if self.chart.scores else np.full(len(x), np.nan)

        def column(name: str) -> NDArray[Any]:
            is_cut = name in self.chart.scores
            return np.minimum(recorded(name), np.nan_to_num(sure, nan=np.inf)) if is_cut else recorded(name)

        for series in self.chart.series:
            if isinstance(series, Band):
                self.band(series.label, series.colour, x, column(series.low), column(series.high))
            elif isinstance(series, StackedBands):
                tops = np.cumsum([column(field) for field in series.fields], axis=0)
                for field, colour, top in zip(series.fields, theme.SERIES, tops, strict=False):
                    self.band(f"_{field}", colour, x, top - column(field), top, opacity=0.6)
                    self.line(f"_edge of {field}", theme.NIGHT, x, top)
            elif series.shown_if(snapshot):
                self.line(series.label, series.colour, x, column(series.field), series.dashed)
            else:
                self.remove(series.label)
        if np.isnan(sure).all():
            self.remove(_UNSURE)
        else:
            self._shade_unsure(x, sure, recorded("score"))
        self.marks("edit", theme.ORANGE, sorted({edit.generation + 0.5 for edit in snapshot.edits}))
        self.marks("_cursor", theme.INK, [cursor] if cursor else [])

    def _shade_unsure(self, x: NDArray[Any], sure: NDArray[Any], claimed: NDArray[Any]) -> None:
        """Each generation has some width, because training stops at the first such finish and it stands alone."""
        half_width = max((np.nanmax(x) - np.nanmin(x)) / 100, 0.5)
        is_unsure = np.pad(~np.isnan(sure), 1)
        starts, ends = ~is_unsure[:-2], ~is_unsure[2:]
        edges = np.column_stack([x - half_width * starts, x + half_width * ends]).ravel()
        self.band(_UNSURE, theme.MUTED, edges, sure.repeat(2), claimed.repeat(2), opacity=0.3)


def _sure_scores(run: Snapshot, generations: NDArray[Any]) -> NDArray[Any]:
    """How much of the score is sure where the champion of the time has a doubtful finish, and NaN elsewhere."""
    history, result = run.history, np.full(len(generations), np.nan)
    records = history.record_rows
    # Asking replays a champion, so only an epoch that ends in doubt is looked into.
    doubtful = [history["epoch"][row] for row in history.champion_rows.tolist() if run.doubt_in(row)]
    if not doubtful:
        return result
    reigning = records[np.searchsorted(history["generation"][records], generations, side="right") - 1]
    for row in np.unique(reigning).tolist():
        if history["epoch"][row] in doubtful and (doubt := run.doubt_in(row)):
            result[(reigning == row) & ~np.isnan(generations)] = doubt.sure_score
    return result


def sampler(history: History, points: int, span: tuple[float, float] | None = None) -> Callable[[str], NDArray[Any]]:
    """Reads columns at about `points` evenly spread kept generations and the champion's, with NaN between epochs."""
    generations, epochs = history["generation"], history["epoch"]
    left, right = span or (1, generations[-1])
    even = np.searchsorted(generations, np.linspace(left, right, max(points, 2)))
    first, last = max(even[0] - 1, 0), min(even[-1], len(history) - 1)
    edges = np.flatnonzero(np.diff(epochs))
    rows = np.unique(np.concatenate([even, edges, edges + 1, [history.champion_row, first]]).clip(first, last))
    breaks = np.flatnonzero(np.diff(epochs[rows])) + 1
    slots = np.arange(len(rows)) + np.searchsorted(breaks, np.arange(len(rows)), side="right")

    def column(name: str) -> NDArray[Any]:
        values = np.full(len(rows) + len(breaks), np.nan)
        values[slots] = history[name][rows]
        return values

    return column
