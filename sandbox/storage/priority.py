"""Lets a thread in the background leave the cores to the window's."""

import contextlib
import os
import sys

SHORT_JOB, LONG_JOB = 3, 10  # niceness, so that a save or a verdict also comes before training


def give_way(niceness: int = SHORT_JOB) -> None:
    """Only on Linux, where priority is a thread's own. Threads that it starts inherit it."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):  # some sandboxes forbid it
            os.nice(max(niceness - os.nice(0), 0))
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))  # waking up, it does not interrupt a frame
