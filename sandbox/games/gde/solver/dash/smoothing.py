"""Turns a winning path, which presses at the last moment, into one that a person could follow.

Each change of the button in turn is moved to the middle of the decisions on which it works, and the rest is
searched for again from there.
"""

import itertools
from typing import NamedTuple

import numpy as np

from sandbox.games.gde.rules.dash.body import ROBOT, SHIP, WAVE
from sandbox.games.gde.solver.dash.depth_first import COARSE, MEDIUM
from sandbox.games.gde.solver.dash.search import NO_GOAL, Search

_RELEASE_STEERS = SHIP, WAVE, ROBOT
WIDEST = 16  # decisions; wider windows all count as this
_EARLIEST = 20  # less than a jump lasts, so that an earlier press is the same jump and not one more
_NARROW = 6  # for a window below this, it looks for another
LOOK_AHEADS = (70, 280, NO_GOAL)
"""A change works if the body can live for so many decisions after it. The last is slow, but cannot lose the way."""
_PATIENCE = 3_000
_MOST_WRONG_TURNS = 30
_LONG_QUIET = 2_000  # After so many decisions with no change, the strides double, or an empty level would take minutes.
_TIGHT, _MOST_RETRIES = 3, 40
_MIDDLE = 0.5
_OTHER_AIMS = ((3, 0.2), (3, 0.8), (7, 0.25), (7, 0.75))  # how many changes to go back, and where in their windows


class Leeway(NamedTuple):
    """The decisions in a row on any of which one change of the button works."""

    first: int
    last: int
    chosen: int

    @property
    def width(self) -> int:
        return self.last + 1 - self.first


def smoothed(search: Search, look_ahead: int) -> list[Leeway] | None:
    """Changes the path of a search that has won. None if it has lost the way."""
    leeways = _settle(search, [], look_ahead, _MIDDLE, stop_if_tight=True)
    for retry in range(_MOST_RETRIES):
        if leeways is None or _is_finished(search, leeways):
            break
        leeways = _ease(search, leeways, look_ahead)
        leeways = _settle(search, leeways, look_ahead, _MIDDLE, stop_if_tight=retry + 1 < _MOST_RETRIES)
    return leeways


def _is_finished(search: Search, leeways: list[Leeway]) -> bool:
    return search.has_won and _next_change(search, _settled(leeways)) is None


def _settled(leeways: list[Leeway]) -> int:
    """The decisions before it stay as they are."""
    return leeways[-1].chosen + 1 if leeways else 0


def _ease(search: Search, leeways: list[Leeway], look_ahead: int) -> list[Leeway]:
    """A tight window is often the fault of the changes before it, so those are tried earlier and later too."""
    tight_path = search.choices
    until = leeways[-1].chosen + WIDEST
    best = 0, tight_path, leeways
    for back, aim in ((0, _MIDDLE), *_OTHER_AIMS):
        search.return_to(tight_path)
        kept = leeways[: max(len(leeways) - back, 0)]
        if (other := _settle(search, kept, look_ahead, aim, until)) is not None:
            narrowest = min((each.width for each in other[max(len(kept) - (not back), 0) :]), default=WIDEST)
            if narrowest > best[0]:
                best = narrowest, search.choices, other
        if best[0] > _TIGHT:
            break
    search.return_to(best[1])
    return best[2]


def _settle(
    search: Search,
    leeways: list[Leeway],
    look_ahead: int,
    aim: float,
    until: int = NO_GOAL,
    stop_if_tight: bool = False,
) -> list[Leeway] | None:
    """`leeways`, and those of the changes from there to `until`. `aim` is a place in each window, from 0 to 1."""
    leeways, wrong_turns = list(leeways), 0
    while not search.was_stopped:
        settled = _settled(leeways)
        change = _next_change(search, settled)
        if (search.has_won or search.depth > until) if change is None else change > until:
            return leeways
        if change is not None and (search.has_won or search.depth >= change + look_ahead):
            leeways.append(_move_change(search, settled, change, change + look_ahead, aim))
            if stop_if_tight and leeways[-1].width <= _TIGHT:
                return leeways
            continue
        before = search.held[: settled + 1].copy()
        quiet = search.depth - settled if change is None else 0
        stride = max(look_ahead, quiet) if quiet > _LONG_QUIET else look_ahead
        if not search.extend((search.depth if change is None else change) + stride):
            return None
        if len(undone := np.flatnonzero(before != search.held[: settled + 1])):
            if (wrong_turns := wrong_turns + 1) > _MOST_WRONG_TURNS:
                return None
            leeways = [each for each in leeways if each.chosen < undone[0] - 1]
    return None


def _next_change(search: Search, settled: int) -> int | None:
    """The next press, or the next release where that steers."""
    for first in range(settled, search.depth, 128):
        held = search.held[first : min(first + 128, search.depth) + 1]
        for place in np.flatnonzero(held[1:] != held[:-1]).tolist():
            if held[place + 1] or search.modes[first + place] in _RELEASE_STEERS:
                return int(first + place)
    return None


def _move_change(search: Search, settled: int, change: int, goal: int, aim: float) -> Leeway:
    earliest = change
    while earliest > max(settled, change - _EARLIEST) and search.held[earliest - 1] == search.held[change]:
        earliest -= 1

    patience = _PATIENCE + 10 * (min(goal, search.depth) - change)

    def works(decision: int, grains: tuple[int, ...] = (COARSE,)) -> bool:
        turn = min(decision, change), decision, max(decision, change) + 1
        return any(search.try_turning(*turn, goal, grain, patience) for grain in grains)

    first, fails = change, max(earliest, change - WIDEST + 1) - 1
    probe = fails + 1  # most windows are wide, so the far end comes first
    while first - fails > 1:
        first, fails = (probe, fails) if works(probe) else (first, probe)
        probe = (first + fails) // 2
    window = range(first, change + 1)
    grains = (COARSE, MEDIUM) if len(window) < _NARROW else (COARSE,)
    if len(window) < _NARROW:
        decisions = range(earliest, min(change + _NARROW, search.depth))
        runs = itertools.groupby(decisions, lambda each: each in window or works(each, grains))
        widest = max((list(run) for is_working, run in runs if is_working), key=len)[-WIDEST:]
        window = range(widest[0], widest[-1] + 1)
    for chosen in sorted(window, key=lambda each: abs(each - window[0] - aim * (len(window) - 1))):
        if chosen == change or works(chosen, grains):
            if chosen != change:
                search.keep()
                _let_go_sooner(search, chosen, change, goal, patience)
            return Leeway(window[0], window[-1], chosen)
    return Leeway(change, change, change)


def _let_go_sooner(search: Search, press: int, release: int, goal: int, patience: int) -> None:
    """A press that was moved earlier is held for longer. Where a tap does as well, that frees time for the next."""
    if search.modes[press] in _RELEASE_STEERS or not search.held[release + 2 : release + WIDEST].any():
        return
    lives = search.try_turning(press, press, press + 1, goal, COARSE, patience)
    if lives and not search.tried_held[press + 2 : release + 2].any():
        search.keep()
