"""For a generation whose jobs depend on each other: any job does the next step, once the stages before it are done."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence

Step = Callable[[], object]
Stage = Sequence[Step]
"""Steps that can run side by side."""


class Stages:
    def __init__(self, stages: Iterable[Stage] = ()) -> None:
        self._waiting: deque[tuple[int, Step]] = deque()  # each with how many must be done before it
        for stage in stages:
            before = len(self._waiting)
            self._waiting.extend((before, step) for step in stage)
        self._done, self._has_failed = 0, False
        self._changed = threading.Condition()

    def __len__(self) -> int:
        return len(self._waiting)

    def take_step(self) -> None:
        """From any thread. Once a step has raised, no other begins."""
        try:
            with self._changed:
                before, step = self._waiting.popleft()
                self._changed.wait_for(lambda: self._done >= before or self._has_failed)
            if not self._has_failed:
                step()
        except BaseException:
            self._has_failed = True
            raise
        finally:
            with self._changed:
                self._done += 1
                self._changed.notify_all()
