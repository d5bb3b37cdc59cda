"""What every benchmark shares: a figure, a stopwatch, the real command and the real window.

A benchmark is a function `bench_*` in a file `bench_*.py` here that yields Figures. `python -m tests.benchmarks`
runs them all, and `python -m tests.benchmarks WORD...` those whose `file.function` name holds one of the words.
"""

import contextlib
import functools
import json
import subprocess
import sys
import time
from dataclasses import dataclass

import numpy as np


@dataclass
class Figure:
    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def verdict(self):
        if self.at_least is not None:
            return f"{'ok' if self.value >= self.at_least else 'MISSED'} (at least {self.at_least:,})"
        if self.at_most is not None:
            return f"{'ok' if self.value <= self.at_most else 'MISSED'} (at most {self.at_most:,})"
        return ""


def milliseconds(work, repeats=5):
    """The median time that `work` takes."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return 1000 * float(np.median(times))


def scaling(name, usual, tenfold, unit="ms"):
    """The figures for one feature at its usual size and at ten times that."""
    yield Figure(name, usual, unit)
    yield Figure(f"{name}, ten times the work", tenfold / usual, "x", at_most=12)


def command(*arguments):
    """Runs the real command with --json and returns its rows."""
    line = [sys.executable, "-m", "sandbox", *map(str, arguments), "--json"]
    return [json.loads(row) for row in subprocess.run(line, capture_output=True, check=True).stdout.splitlines()]


@functools.cache
def application():
    from sandbox.window.app import Application

    return Application()


def spin(seconds=0.0, until=lambda: True, each_frame=lambda: None):
    """Runs the event loop for `seconds`, then on until `until()`, and returns how long each turn of it took, in ms.

    A turn is the timers and input that are due, and then the layout, painting and flush that they ask for.
    """
    from PySide6.QtCore import QEvent, Qt, QTimer

    app, end = application(), time.perf_counter() + seconds
    timer, turns, is_over = QTimer(interval=16, timerType=Qt.TimerType.PreciseTimer), [], []

    def frame():
        each_frame()
        if time.perf_counter() >= end and until():
            is_over.append(True)

    timer.timeout.connect(frame)
    timer.start()
    while not is_over:
        started = time.perf_counter()
        app.processEvents()
        app.sendPostedEvents()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        turns.append(1000 * (time.perf_counter() - started))
        time.sleep(0.0003)
    timer.stop()
    return np.array(turns)


def frames(name, seconds=3.0, each_frame=lambda: None):
    """The figures for an animation. `each_frame` can drive it, as a moving mouse would."""
    count = []
    turns = spin(seconds, each_frame=lambda: (count.append(1), each_frame()))
    slowest = np.sort(turns)[::-1]
    yield Figure(f"{name}: frames a second", len(count) / seconds, at_least=60)
    yield Figure(f"{name}: 99% of frames", slowest[len(count) // 100], "ms", at_most=16)


def blocking(name, act, until=lambda: True, at_most=50):
    """The longest that the window is held up by `act` and by what follows from it."""
    pending = [act]
    turns = spin(0.25, until, lambda: pending and pending.pop()())
    return Figure(f"{name}: window held up", turns.max(), "ms", at_most=at_most)


@contextlib.contextmanager
def window_with(*names, size=(1280, 720)):
    """A real window with those tabs ready. The last is on screen, as `.page.tab`."""
    application()
    from sandbox.window.app import lasting_window

    window = lasting_window(preload=False)
    window.resize(*size)
    window.show()
    try:
        for name in names:
            window.tabs.setCurrentWidget(window.pages[name])
            spin(0.3, lambda: window.page.tab)
        yield window
    finally:
        window.close_regardless()
        window.deleteLater()
        spin()
