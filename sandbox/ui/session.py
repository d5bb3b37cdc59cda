"""The run that a tab has open: its trainer, its file and its autosave."""

import threading
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from sandbox.failures import explain
from sandbox.storage.autosaver import Autosaver
from sandbox.storage.file_lock import FileLock
from sandbox.storage.preferences import remember
from sandbox.training.run import Goal, Run
from sandbox.training.runfile import save_run
from sandbox.training.runs import run_store
from sandbox.training.snapshot import Snapshot
from sandbox.training.trainer import Change, Trainer
from sandbox.training.worker_pool import core_count
from sandbox.ui import theme
from sandbox.ui.notices import complain
from sandbox.ui.tasks import Worker, complainer

_SETTLE_SECONDS = 0.5
_SAVE_FAILED = "{} The run is safe in memory, and Run > This run > Save a copy can put it elsewhere."


class Session(QObject):
    replaced = Signal()  # another run is open
    updated = Signal()  # `snapshot` is newer
    failed = Signal()  # training has stopped, and the user has been told why
    saved = Signal()
    save_failed = Signal()

    snapshot: Snapshot
    path: Path  # where it is saved, or will be
    _noted: Snapshot | None  # the last that was handed to the autosaver, or read from a file
    _trainer: Trainer

    def __init__(self, owner: QWidget, snapshot: Snapshot) -> None:
        super().__init__(owner)
        self._owner = owner
        self.files = Worker(owner)  # saves, and whatever must come after them
        self._saver = Autosaver(self._write, complainer(owner, _SAVE_FAILED), self._after_saving)
        self.unsaved = self._saver.unsaved
        self._locks: dict[Path, FileLock] = {}
        self._locking = threading.Lock()
        self._poll_timer = QTimer(self, interval=theme.FRAME_MS)
        self._poll_timer.timeout.connect(self.poll)
        self._begin(snapshot, None)

    @property
    def busy(self) -> bool:
        """Whether `snapshot` has yet to catch up with what was asked for."""
        return self._poll_timer.isActive()

    @property
    def is_failing(self) -> bool:
        """Whether the last save failed."""
        return self._saver.failure is not None

    def open(self, snapshot: Snapshot, path: Path | None = None) -> None:
        """Makes `snapshot` the open run. It goes on in `path` if that is one of the kept runs, else in a new file."""
        if path == self.path:  # opened twice over: what is in memory is the newer
            return
        self._end()
        self._begin(snapshot, path)
        self.save()  # a fork is kept at once
        self.files.submit(self._release_locks)
        self.replaced.emit()

    def pursue(self, goal: Goal | None) -> None:
        self._trainer.pursue(goal)
        self._poll_timer.start()

    def apply(self, change: Change) -> None:
        self._trainer.apply(change)
        self._poll_timer.start()
        self.save_soon()

    def rename(self, name: str) -> None:
        def change(run: Run) -> None:
            run.snapshot = replace(run.snapshot, name=name)

        self.apply(change)

    def poll(self) -> None:
        if not self._trainer.busy:
            self._poll_timer.stop()
        if self._trainer.latest is not self.snapshot:
            self.snapshot = self._trainer.latest
            self._note_unsaved()
            self.updated.emit()
        while self._trainer.errors:
            complain(self._owner, f"Training stopped. {explain(self._trainer.errors.popleft())}")
            self.failed.emit()

    def save_soon(self) -> None:
        self._saver.write_within(_SETTLE_SECONDS)

    def save(self) -> None:
        self._note_unsaved()
        if self.unsaved:
            self.files.submit(self._saver.write_now)

    def amend(self, path: Path, snapshot: Snapshot) -> None:
        """Replaces one of the `unsaved` runs that is not the open one."""
        self._saver.put(path, snapshot)

    def forget(self, path: Path) -> None:
        """Gives up on saving a run that is not the open one."""
        self._saver.discard(path)
        self._release_locks()

    def flush(self) -> None:
        """Pauses and saves before it returns. Raises if the work is still only in memory."""
        self._trainer.pursue(None)
        self._trainer.wait()
        self._note_unsaved()
        self.files.wait()
        self._saver.flush()

    def close(self) -> None:
        self._end()
        self.files.wait()
        self._saver.close()
        for lock in self._locks.values():
            lock.release()

    def _begin(self, snapshot: Snapshot, path: Path | None) -> None:
        game = snapshot.game.name
        with self._locking:
            # A file from elsewhere, or one that another copy of the app has open, is never written to.
            kept = path and run_store.runs_folder(game) / path.name
            is_ours = path and kept and path.resolve() == kept.resolve() and self._lock(kept)
            self.path = kept if kept and is_ours else run_store.new_run_path(game)
        self.snapshot = snapshot
        self._noted = snapshot if path else None
        self._trainer = Trainer(snapshot, max(core_count() - 1, 1), gives_way=True)  # one core is the window's
        remember(f"{game}/run", str(path or ""))

    def _end(self) -> None:
        """A change must be saved, so it is waited for. A generation that nobody has seen yet is not."""
        self._trainer.pursue(None)
        if self._trainer.has_changes_to_make:
            self._trainer.close()
        else:
            self.files.submit(self._trainer.close)
        self._poll_timer.stop()
        self.save()

    def _note_unsaved(self) -> None:
        """A run that never trained gets no file."""
        snapshot, before = self._trainer.latest, self._noted
        if snapshot is not before and (snapshot.generation or before):
            self._noted = snapshot
            delay = run_store.autosave_delay(self._saver.cost) if before else _SETTLE_SECONDS
            self._saver.put(self.path, snapshot, delay)
            remember(f"{snapshot.game.name}/run", str(self.path))

    def _lock(self, path: Path) -> bool:
        return self._locks.setdefault(path, FileLock(path)).take()

    def _release_locks(self) -> None:
        """A run that could not be saved stays locked, since it will be written later."""
        with self._locking:
            for path in self._locks.keys() - {self.path, *self.unsaved.copy()}:
                self._locks.pop(path).release()

    def _write(self, path: Path, snapshot: Snapshot) -> None:
        with self._locking:
            self._lock(path)
        save_run(path, snapshot)

    def _after_saving(self) -> None:
        self._release_locks()
        self.files.post(lambda failed: (self.save_failed if failed else self.saved).emit(), self.is_failing)
