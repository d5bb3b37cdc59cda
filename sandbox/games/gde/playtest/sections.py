"""Says where a run passes over or under a whole section, and so never plays it.

It must keep beyond the skyline of all the pieces there, for at least 18 cells that hold about three obstacles.
"""

import functools
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from levels.model import CELL, Level
from sandbox.games.gde.playtest.findings import Section, Way, WayRound, scout_of
from sandbox.games.gde.rules.happenings import Happening
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import RIGHT
from sandbox.games.gde.rules.trajectory import Trajectory

OVER, UNDER = 1, -1
NO_END = 1 << 40

_LEAST_CELLS = 18
_LEAST_CHANGES = 6  # from one column to the next. An obstacle makes two, and an even floor or bed of spikes none.
_MARGIN = 2  # cells on each side of a piece, so that a jump over one is no way round
_SLACK = 1  # px
_OUT_OF_REACH = 1e6  # px
_LEAPS = Happening.JUMP, Happening.PAD, Happening.ORB


class Skyline(NamedTuple):
    """Each has a number for every column of a level. A column is a cell wide."""

    side: int  # OVER or UNDER
    heights: NDArray[np.float64]  # in px
    section_ends: NDArray[np.int64]  # the column that a run must reach from here to have passed a section, or NO_END

    def without(self, left: float, right: float) -> "Skyline":
        """In what it returns, no section overlaps that stretch."""
        overlaps = (np.arange(len(self.heights)) <= right // CELL) & (self.section_ends >= left // CELL)
        return self._replace(section_ends=np.where(overlaps, NO_END, self.section_ends))

    def room(
        self, columns: NDArray[np.intp], undersides: NDArray[Any], sizes: NDArray[Any] | int
    ) -> NDArray[np.float64]:
        """Says how far beyond it each of those bodies is, in px."""
        nearest = undersides if self.side == OVER else undersides + sizes
        room: NDArray[np.float64] = self.side * (nearest - self.heights[columns])
        return room


@functools.lru_cache(maxsize=8)
def skylines_of(level: Level) -> tuple[Skyline, Skyline]:
    boxes = rules_of(level).hitboxes(level)
    boxes = boxes[(boxes["top"] > 0) & (boxes["right"] > 0) & (boxes["left"] < level.finish)]
    count = level.cells + 1
    firsts = ((boxes["left"] + _SLACK) // CELL).clip(0, count - 1).astype(np.intp)
    lasts = ((boxes["right"] - _SLACK) // CELL).clip(firsts, count - 1).astype(np.intp)
    widths = lasts + 1 - firsts
    columns = (firsts - widths.cumsum() + widths).repeat(widths) + np.arange(widths.sum())
    bottoms, tops, roles = (boxes[name].repeat(widths) for name in ("bottom", "top", "role"))

    # Columns that hold the same pieces at the same heights have the same sum.
    contents = np.bincount(columns, np.rint(bottoms) * 1009 + np.rint(tops) ** 2 + roles, count)
    changes = np.append(0, contents[1:] != contents[:-1]).cumsum()
    first_changes = np.searchsorted(changes, changes + 1)
    ends = np.maximum(np.searchsorted(changes, changes + _LEAST_CHANGES), first_changes + _LEAST_CELLS)
    ends = np.where(ends < count, ends, NO_END)
    over = Skyline(OVER, _envelope(count, columns, tops), ends)
    under = Skyline(UNDER, -_envelope(count, columns, -bottoms), ends)
    is_moving = _covered(count, np.reshape(scout_of(level).moving_ground(level), (-1, 2)))
    over.heights[is_moving] = _OUT_OF_REACH
    under.heights[is_moving] = -_OUT_OF_REACH
    return over, under


def _covered(count: int, spans: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Says of each column whether any span, from a left to a right in px, reaches into it."""
    firsts, ends = (spans // CELL + (0, 1)).clip(0, count).astype(np.intp).T
    is_sound = firsts < ends
    begun = np.bincount(firsts[is_sound], minlength=count + 1).cumsum()
    ended = np.bincount(ends[is_sound], minlength=count + 1).cumsum()
    return (begun > ended)[:count]


def _envelope(count: int, columns: NDArray[np.intp], tops: NDArray[np.float64]) -> NDArray[np.float64]:
    """A gap between two pieces is as high as the lower one. Before the first and after the last, nobody is above it."""
    highest = np.full(count + 2 * _MARGIN, -np.inf)
    np.maximum.at(highest, columns + _MARGIN, tops - _SLACK)
    highest = sliding_window_view(highest, 2 * _MARGIN + 1).max(axis=1)
    filled = np.flatnonzero(np.isfinite(highest))
    heights = np.full(count, _OUT_OF_REACH)
    if len(filled):
        within = np.arange(filled[0], filled[-1] + 1)
        before = filled[np.searchsorted(filled, within, "right") - 1]
        after = filled[np.searchsorted(filled, within)]
        heights[within] = np.minimum(highest[before], highest[after])
    return heights


def sections_passed(path: Trajectory) -> list[Section]:
    """They are in order along the level."""
    rules = rules_of(path.level)
    every = rules.ticks_per_decision
    bodies = path.bodies[::every]
    has_leapt = np.zeros(len(bodies) + 1, np.bool_)
    has_leapt[[tick // every + 1 for tick, what in path.happenings() if what in _LEAPS]] = True
    sections = []
    for skyline in skylines_of(path.level):
        columns = (bodies["x"] // CELL).clip(0, len(skyline.heights) - 1).astype(np.intp)
        # A body that leaps within a cell of the skyline is playing the section.
        is_beyond = skyline.room(columns, bodies["y"], bodies["size"]) >= CELL * has_leapt[:-1]
        is_beyond &= rules.directions(bodies) == RIGHT
        for first, end in runs_of(is_beyond):
            if columns[end - 1] >= skyline.section_ends[columns[first]]:
                left, right = bodies["x"][[first, end - 1]].tolist()
                sections.append(Section(skyline.side == OVER, left, right, float(bodies["y"][(first + end) // 2])))
    return sorted(sections, key=lambda section: section.left)


def new_ways_round(path: Trajectory, usual: Trajectory, skyline: Skyline) -> tuple[list[WayRound], Skyline]:
    """Gives the sections of a skyline that a winning run passes, and the skyline without them."""
    found = []
    for section in sections_passed(path):
        ends = skyline.section_ends[int(section.left // CELL) : int(section.right // CELL) + 1]
        if section.is_over == (skyline.side == OVER) and (ends <= section.right // CELL).any():
            found.append(WayRound(section, Way.of(path, usual, section.left, section.right)))
            skyline = skyline.without(section.left, section.right)
    return found, skyline


def runs_of(flags: NDArray[np.bool_]) -> list[list[int]]:
    """Gives the first index of each run of true values, and the one past its last."""
    runs: list[list[int]] = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2).tolist()
    return runs
