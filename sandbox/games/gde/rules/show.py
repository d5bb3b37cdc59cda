"""A level as it stands after any presses of the button, for drawing. It can go back as well as on."""

from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.model import Level
from levels.motion import Moment, poses_between
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import Place, State, copied
from sandbox.games.gde.rules.trajectory import play_on

Presses = NDArray[np.bool_]
"""Whether the button is held, on each tick from the start."""

_TICKS_AT_ONCE = 48  # A coin is looked for where it is after these, so they must be few.
_KEPT_EVERY = 10 * _TICKS_AT_ONCE
_USUAL_BYTES = 1 << 18  # Larger states are kept less often.
_RECENT = 6


class _Kept(NamedTuple):
    ticks: int
    state: State
    gone: frozenset[int]


class Show:
    """It replays the presses in the rule set's Staging. Use it on one thread at a time."""

    def __init__(self, level: Level, place: Place | None = None) -> None:
        """This takes up to a second for the largest levels. The rule set must have a `staging`."""
        staging = rules_of(level).staging
        assert staging
        self._level, self._staging = level, staging(level)
        self.loose = self._staging.loose
        self._played: Presses = np.zeros(0, np.bool_)
        self._kept = [_Kept(0, self._staging.start(place), frozenset())]
        self._recent: deque[_Kept] = deque(maxlen=_RECENT)

    def at(self, presses: Presses, ticks: float) -> Moment:
        """`ticks` may lie between two, or past the last press, where the level stands still."""
        whole = min(int(ticks), len(presses))
        before = self._after(presses[:whole])
        poses = self._staging.poses(before.state)
        if whole < min(ticks, len(presses)):
            poses = poses_between(poses, self._staging.poses(self._after(presses[: whole + 1]).state), ticks - whole)
        return Moment(self.loose, poses, before.gone)

    def gone_after(self, presses: Presses) -> frozenset[int]:
        return self._after(presses).gone

    def _after(self, presses: Presses) -> _Kept:
        self._change_to(presses)
        known = (each for each in (*self._kept, *self._recent) if each.ticks <= len(presses))
        ticks, state, gone = latest = max(known, key=lambda each: each.ticks)
        if ticks == len(presses):
            return latest
        state = copied(state)
        while ticks < len(presses):
            until = min(ticks - ticks % _TICKS_AT_ONCE + _TICKS_AT_ONCE, len(presses))
            bodies = play_on(self._level, self._staging.terrain, state, presses[ticks:until])
            ticks, gone = until, gone.union(self._staging.used_up(state, bodies))
            if ticks >= self._kept[-1].ticks + _KEPT_EVERY * (1 + state.nbytes // _USUAL_BYTES):
                self._kept.append(_Kept(ticks, copied(state), gone))
        self._recent.append(_Kept(ticks, state, gone))
        return self._recent[-1]

    def _change_to(self, presses: Presses) -> None:
        """Forgets all that followed from other presses than these."""
        shared = min(len(presses), len(self._played))
        differs = presses[:shared] != self._played[:shared]
        if differs.any():
            alike = int(differs.argmax())
            self._kept = [each for each in self._kept if each.ticks <= alike]
            self._recent = deque((each for each in self._recent if each.ticks <= alike), _RECENT)
        if differs.any() or len(presses) > shared:
            self._played = presses.copy()
