import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from sandbox.storage.priority import LONG_JOB, give_way


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere priority belongs to the whole process")
def test_only_the_thread_that_gives_way_is_slowed_and_only_once():
    def priority():
        return os.nice(0), os.sched_getscheduler(0)

    def job():
        for _ in range(2):
            give_way(LONG_JOB)
        give_way()
        return priority()

    before = priority()
    with ThreadPoolExecutor() as pool:
        assert pool.submit(job).result() == (max(before[0], LONG_JOB), os.SCHED_BATCH)
    assert priority() == before
