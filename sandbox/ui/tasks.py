"""Work that would hold up a frame runs on a thread; its result comes back on the window's."""

import functools
import threading
import weakref
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

import shiboken6
from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from sandbox.failures import explain
from sandbox.state.event import Event
from sandbox.storage.priority import give_way
from sandbox.ui.notices import complain
from sandbox.ui.widgets import label

T = TypeVar("T")
Values = TypeVarTuple("Values")
Progress = Callable[[float], None]
"""Takes the fraction done, and raises Cancelled once the work is no longer wanted."""

_THREAD_NAME = "neurocade-task"
_closing = threading.Event()


class Cancelled(Exception):
    pass


class _Relay(QObject):
    """Has the window's thread make a call. It is never deleted, so any thread may use it at any time."""

    sent = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.sent.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, call: Callable[[], object]) -> None:
        call()


_the_relay = functools.cache(_Relay)


class Worker(QObject):
    """Does its jobs one at a time, in order. A failure is shown to the user. It holds no thread while idle."""

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        # Weak: if ours were the last reference, deleting us would delete the owner, and so us a second time.
        self._owner, self._relay = weakref.ref(owner), _the_relay()
        self._jobs: deque[tuple[Callable[[], Any], Callable[[Any], object], Callable[[str], object] | None]] = deque()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._unanswered = 0

    @property
    def busy(self) -> bool:
        return self._unanswered > 0

    def submit(
        self,
        work: Callable[[], T],
        done: Callable[[T], object] = lambda result: None,
        failed: Callable[[str], object] | None = None,
        replace: bool = False,
    ) -> None:
        """`replace` drops the jobs that have not started, for work of which only the latest matters."""
        with self._lock:
            if replace:
                self._unanswered -= len(self._jobs)
                self._jobs.clear()
            self._unanswered += 1
            self._jobs.append((work, done, failed))
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name=_THREAD_NAME, daemon=True)
                self._thread.start()

    def post(self, callback: Callable[[T], object], value: T) -> None:
        """From any thread: has the window's thread call `callback` with `value`."""
        self._relay.sent.emit(functools.partial(self._call, callback, value))

    def wait(self) -> None:
        if thread := self._thread:
            thread.join()

    def _work(self) -> None:
        give_way()
        while True:
            with self._lock:
                if not self._jobs:
                    self._thread = None
                    return
                work, done, failed = self._jobs.popleft()
            answer: tuple[Callable[[Any], object] | None, object]
            try:
                answer = done, work()
            except Cancelled:
                answer = None, None
            except Exception as error:
                answer = failed or self._complain, explain(error)
            self._relay.sent.emit(functools.partial(self._answer, *answer))

    def _answer(self, callback: Callable[[Any], object] | None, value: object) -> None:
        self._unanswered -= 1
        self._call(callback, value)

    def _call(self, callback: Callable[[Any], object] | None, value: object) -> None:
        owner = self._owner() if shiboken6.isValid(self) else None
        if callback and owner is not None and not getattr(owner.window(), "has_closed", False):
            callback(value)

    def _complain(self, text: str) -> None:
        if owner := self._owner():
            complain(owner, text)


def complainer(owner: QWidget, wording: str) -> Callable[[Exception], None]:
    """A function that shows an error from any thread. Its text goes where `wording` has {}."""
    worker = Worker(owner)
    return lambda error: worker.post(lambda text: complain(owner, text), wording.format(explain(error)))


def observe(event: Event[*Values], owner: QObject, observer: Callable[[*Values], object]) -> None:
    """Connects `observer` until `owner` is deleted, so that a longer-lived event neither calls nor keeps it."""
    event.connect(observer)
    owner.destroyed.connect(lambda: event.disconnect(observer))


def with_progress(owner: QWidget, text: str, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
    """Runs `work` on a thread. If it takes a while, a progress bar with a Cancel button appears."""
    dialog = QProgressDialog("", "Cancel", 0, 1000, owner, minimumDuration=300, autoReset=False)
    dialog.setLabel(label(text))
    dialog.setWindowTitle("Neurocade")
    cancelled, fraction_done = threading.Event(), [0.0]
    dialog.canceled.connect(cancelled.set)
    worker, timer = Worker(owner), QTimer(dialog, interval=50)

    def progress(fraction: float) -> None:
        fraction_done[0] = fraction
        if cancelled.is_set() or _closing.is_set():
            raise Cancelled

    def show_progress() -> None:
        if not worker.busy:
            timer.stop()
            dialog.reset()
            dialog.deleteLater()
            worker.deleteLater()
        elif not cancelled.is_set():
            dialog.setValue(int(1000 * fraction_done[0]))

    timer.timeout.connect(show_progress)
    timer.start()
    worker.submit(lambda: work(progress), lambda result: cancelled.is_set() or done(result))


def wait_with_progress(owner: QWidget, text: str, work: Callable[[Progress], object]) -> None:
    """Like `with_progress`, but returns only when the work has ended, however it did. The window stays alive."""
    has_ended = threading.Event()

    def work_and_tell(progress: Progress) -> None:
        try:
            work(progress)
        finally:
            has_ended.set()

    with_progress(owner, text, work_and_tell, lambda _: None)
    loop = QEventLoop()
    timer = QTimer(loop, interval=50)
    timer.timeout.connect(lambda: loop.quit() if has_ended.is_set() or _closing.is_set() else None)
    timer.start()
    loop.exec()
    timer.stop()


def check_not_closing() -> None:
    """Long work without a progress dialog calls this now and then, so that the window can close at once."""
    if _closing.is_set():
        raise Cancelled


def finish_tasks() -> None:
    """Cancels what can be cancelled and waits for the rest, such as saves."""
    _closing.set()
    for thread in threading.enumerate():
        if thread.name == _THREAD_NAME:
            thread.join()
    _closing.clear()
