"""Plays many runs back from their presses, under any rule set.

A state may take many kilobytes, so each run keeps only a few as keyframes. Each ghost also has a cursor, which is the
state that it was last shown in. Playing forwards then costs a tick or two, and only a leap goes back to a keyframe.
"""

import functools
import threading
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.model import Level
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import DEAD, Bodies, RuleSet, copied, copy_state
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import kernel

_SHORTEST_GAP = 64  # ticks between two keyframes
_MOST_BYTES = 1 << 25  # Keyframes lie further apart where they would take more.
_THINNING = 16
_NEVER = np.iinfo(np.int32).max  # a tick

_RUN = np.dtype([(name, np.int64) for name in ("first_press", "first_keyframe", "keyframes")])


class _Recording(NamedTuple):
    runs: NDArray[Any]
    presses: NDArray[np.bool_]  # the button at each decision, run after run
    keyframes: NDArray[Any]  # A run gains these as it is first played.
    gap: int


class SteppedGhosts:
    def __init__(self, level: Level, presses: Iterable[NDArray[np.bool_]]) -> None:
        """Takes each ghost's button at every decision. Ghosts that press alike share one run."""
        rules = rules_of(level)
        distinct: dict[bytes, int] = {}
        self._runs = np.array([distinct.setdefault(each.tobytes(), len(distinct)) for each in presses], np.int64)
        start = rules.start(level, None)
        decisions = np.array([len(each) for each in distinct])
        ticks = decisions * rules.ticks_per_decision
        gap = max(_SHORTEST_GAP, int(ticks.sum()) * start.nbytes // _MOST_BYTES)
        room = ticks // gap + 1

        runs = np.zeros(len(distinct), _RUN)
        runs["first_press"] = decisions.cumsum() - decisions
        runs["first_keyframe"] = room.cumsum() - room
        runs["keyframes"] = 1
        keyframes = np.zeros((room.sum(), len(start)), start.dtype)
        keyframes.view(np.uint8)[runs["first_keyframe"]] = start.view(np.uint8)
        self._recording = _Recording(runs, np.frombuffer(bytearray().join(distinct), bool), keyframes, gap)
        self._move = functools.partial(_mover(rules), rules.terrain_of(level), level.finish)

        self._lock = threading.Lock()
        self._cursors = np.zeros((len(self._runs), len(start)), start.dtype)
        self._before = np.zeros(len(self._runs), start.dtype)
        self._cursors["tick"][:, 0] = _NEVER
        self._move(self._recording, np.arange(len(runs)), np.full(len(runs), _NEVER), self._cursors, self._before)
        ends = self._before[self._runs]
        self.end_x = rules.progress(ends).astype(np.int64)
        self.end_ticks = ends["tick"].astype(np.int64)
        self._cursors["tick"][:, 0] = _NEVER  # None of them belongs to its own ghost yet.

    def at(self, ticks: NDArray[np.int64]) -> tuple[Bodies, Bodies]:
        with self._lock:
            self._move(self._recording, self._runs, ticks.clip(0, self.end_ticks), self._cursors, self._before)
            return copied(self._before), copied(self._cursors[:, 0])

    def thin_out(self) -> None:
        """Gives up most keyframes. That saves their memory, and makes only leaps slower."""
        with self._lock:
            runs, presses, keyframes, gap = self._recording
            firsts = runs["first_keyframe"]
            kept = [np.arange(*span, _THINNING) for span in zip(firsts, firsts + runs["keyframes"], strict=True)]
            runs["keyframes"] = [len(each) for each in kept]
            runs["first_keyframe"] = runs["keyframes"].cumsum() - runs["keyframes"]
            fewer = keyframes.view(np.uint8)[np.concatenate(kept)].view(keyframes.dtype)
            self._recording = _Recording(runs, presses, fewer, gap * _THINNING)


@functools.cache
def _mover(rules: RuleSet) -> Callable[..., None]:
    step = rules.step
    ticks_per_decision = rules.ticks_per_decision

    @kernel
    def move(
        terrain: Any,
        finish: int,
        recording: _Recording,
        runs: NDArray[np.int64],
        ticks: NDArray[np.int64],
        cursors: NDArray[Any],
        before: Bodies,
    ) -> None:
        """Moves each cursor to just after its tick, and keeps the body from just before that."""
        for ghost in range(len(ticks)):
            run = recording.runs[runs[ghost]]
            state = cursors[ghost]
            body = state[0]
            if body.tick == ticks[ghost] + 1 and before[ghost].tick == ticks[ghost]:
                continue
            keyframe = min(ticks[ghost] // recording.gap, run.keyframes - 1)
            if not keyframe * recording.gap <= body.tick < min(ticks[ghost] + 1, _NEVER):
                copy_state(state, recording.keyframes[run.first_keyframe + keyframe])
            while body.tick <= ticks[ghost]:
                if body.status >= DEAD:
                    copy_record(before[ghost], body)
                    break
                body.held = recording.presses[run.first_press + body.tick // ticks_per_decision]
                copy_record(before[ghost], body)
                step(terrain, finish, state)
                if body.tick == run.keyframes * recording.gap:
                    copy_state(recording.keyframes[run.first_keyframe + run.keyframes], state)
                    run.keyframes += 1

    return move
