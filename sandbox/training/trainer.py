"""Trains a run on a worker thread. Others read `latest` whenever they like and never wait for it."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sandbox.storage.priority import LONG_JOB, give_way
from sandbox.training.run import Goal, Run
from sandbox.training.snapshot import Snapshot

Change = Callable[[Run], None]


@dataclass(frozen=True)
class LevelEdit:
    """A Change that takes the place of one like it that is still waiting, so quick strokes never queue up."""

    levels: tuple[Any, ...]
    text: str

    def __call__(self, run: Run) -> None:
        run.change(levels=self.levels, text=self.text)


class Trainer:
    def __init__(self, snapshot: Snapshot, threads: int = 1, gives_way: bool = False) -> None:
        """With `gives_way`, its threads yield to the window's whenever cores are short."""
        self._gives_way = gives_way
        self.latest = snapshot
        self.errors: deque[Exception] = deque()  # each has paused the run; the owner takes and reports them
        self._threads = threads
        self._goal: Goal | None = None
        self._changes: deque[Change] = deque()
        self._closed = self._is_amid_change = False
        self._idle = threading.Event()
        self._idle.set()
        self._wake = threading.Condition()
        self._worker = threading.Thread(target=self._work, name="neurocade-trainer", daemon=True)
        self._worker.start()

    @property
    def busy(self) -> bool:
        return not self._idle.is_set()

    @property
    def has_changes_to_make(self) -> bool:
        with self._wake:
            return bool(self._changes) or self._is_amid_change

    def wait(self, timeout: float | None = None) -> bool:
        return self._idle.wait(timeout)

    def pursue(self, goal: Goal | None) -> None:
        """Trains towards `goal`. None pauses."""
        with self._wake:
            self._goal = goal
            self._rouse()

    def apply(self, change: Change) -> None:
        """Runs `change` between two generations."""
        with self._wake:
            if isinstance(change, LevelEdit) and self._changes and isinstance(self._changes[-1], LevelEdit):
                self._changes.pop()
            self._changes.append(change)
            self._rouse()

    def close(self) -> None:
        """Stops as soon as the changes already asked for are made."""
        with self._wake:
            self._goal, self._closed = None, True
            self._rouse()
        self._worker.join()
        self._idle.set()

    def _rouse(self) -> None:
        self._idle.clear()
        self._wake.notify()

    def _work(self) -> None:
        if self._gives_way:
            give_way(LONG_JOB)
        run: Run | None = None
        while self._await_work():
            try:
                with self._wake:
                    change = self._changes.popleft() if self._changes else None
                    self._is_amid_change = change is not None
                run = run or Run(self.latest, self._threads)
                if change:
                    change(run)
                else:
                    self._stretch(run)
                if self._gives_way:
                    _settle_doubts(run.snapshot)
                self.latest = run.snapshot
            except Exception as error:
                self.errors.append(error)
                self.pursue(None)
                if run:
                    run.close()
                    run = None  # it may be half changed, so start again from the last good snapshot
            self._is_amid_change = False
        if run:
            run.close()

    def _await_work(self) -> bool:
        with self._wake:
            while not self._changes and self._goal is None:
                if self._closed:
                    return False
                self._idle.set()
                self._wake.wait()
        return True

    def _stretch(self, run: Run) -> None:
        goal = self._goal
        if goal and run.stretch(goal, lambda: self._goal is None or bool(self._changes)):
            with self._wake:
                if self._goal is goal:
                    self._goal = None


def _settle_doubts(snapshot: Snapshot) -> None:
    """The window is about to ask whether these finishes are sure. That takes a replay, whose answer is remembered."""
    if snapshot.is_scored:
        snapshot.doubt_in(snapshot.history.champion_row)
        snapshot.doubt_in(len(snapshot.history) - 1)
