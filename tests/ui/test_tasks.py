import gc
import subprocess
import sys
import threading

import pytest
import shiboken6
from PySide6.QtWidgets import QWidget

from sandbox.ui.tasks import Worker, finish_tasks

DELETING = """
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QWidget
from sandbox.tabs.gde.evolve.level_chooser import LevelChooser
from sandbox.ui.tasks import Worker

app, owner = QApplication([]), QWidget()
{}.deleteLater()
del owner
app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
"""


@pytest.mark.parametrize("child", ["Worker(owner)", "LevelChooser(owner, {}, set(), print)"])
def test_deleting_a_child_does_not_delete_it_again_through_its_owner(child):
    """In a process of its own, since the failure is a crash."""
    assert subprocess.run([sys.executable, "-c", DELETING.format(child)], check=False).returncode == 0


def test_answers_come_in_order_on_the_windows_thread(qtbot):
    owner, answers = QWidget(), []
    worker = Worker(owner)
    for number in range(20):
        worker.submit(lambda number=number: number, lambda got: answers.append((got, threading.current_thread())))
    qtbot.waitUntil(lambda: not worker.busy)
    assert answers == [(number, threading.main_thread()) for number in range(20)]


@pytest.mark.parametrize("has_finished", [False, True])
def test_an_owner_that_is_gone_gets_no_answer(qapp, has_finished):
    owner, go, answers = QWidget(), threading.Event(), []
    worker = Worker(owner)
    worker.submit(lambda: go.wait() and worker.post(answers.append, "posted"), answers.append)
    if has_finished:
        go.set()
        worker.wait()
    shiboken6.delete(owner)
    go.set()
    finish_tasks()
    qapp.processEvents()
    assert not answers


def test_as_in_the_app_no_other_thread_collects_garbage(qapp):
    assert not gc.isenabled()
