"""The beat of an animation."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer

from sandbox.ui import theme

LONGEST_FRAME = 0.07  # after a hiccup, time slows down: nothing happens unseen


class FrameClock(QTimer):
    """While it runs, it calls `frame` with the seconds since the last call."""

    def __init__(self, parent: QObject, frame: Callable[[float], object]) -> None:
        super().__init__(parent, interval=theme.FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frame, self._last = frame, 0.0
        self.timeout.connect(self._beat)

    def run(self) -> None:
        if not self.isActive():
            self._last = time.perf_counter()
            self.start()

    def _beat(self) -> None:
        before, self._last = self._last, time.perf_counter()
        self._frame(min(self._last - before, LONGEST_FRAME))
