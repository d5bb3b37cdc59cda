import threading
from functools import partial

import pytest

from sandbox.training.stages import Stages
from sandbox.training.worker_pool import WorkerPool


def take_all(stages, threads):
    pool = WorkerPool(threads)
    try:
        pool.do(lambda first, last: [stages.take_step() for _ in range(first, last)], len(stages), lambda: False)
    finally:
        pool.close()


@pytest.mark.parametrize("threads", [1, 4])
def test_no_step_begins_before_the_stages_ahead_of_it_are_done(threads):
    seen, sizes = [], [9, 1, 0, 1, 30, 2]

    def step(stage):
        seen.append(stage)
        threading.Event().wait(0.001)
        seen.append(stage)

    take_all(Stages([partial(step, stage)] * size for stage, size in enumerate(sizes)), threads)
    assert seen == [stage for stage, size in enumerate(sizes) for _ in range(2 * size)]


def test_the_steps_of_a_stage_run_side_by_side():
    meeting, arrivals = threading.Barrier(2, timeout=30), []
    take_all(Stages([[lambda: arrivals.append(meeting.wait())] * 2]), 2)
    assert sorted(arrivals) == [0, 1]


def test_after_a_failure_no_thread_waits_for_ever_or_goes_on():
    later = []
    with pytest.raises(ZeroDivisionError):
        take_all(Stages([[lambda: threading.Event().wait(0.02) / 0], [partial(later.append, 1)] * 8]), 4)
    assert not later
