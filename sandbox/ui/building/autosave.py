"""Keeps a draft on disk of every level with unsaved changes, and brings the drafts back."""

import contextlib
import functools
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from sandbox.failures import explain
from sandbox.storage.autosaver import Autosaver
from sandbox.storage.documents import set_aside
from sandbox.storage.file_lock import FileLock
from sandbox.ui.building import files
from sandbox.ui.building.catalogue import Entry
from sandbox.ui.building.kind import LevelKind
from sandbox.ui.notices import complain
from sandbox.ui.tasks import complainer

_DELAY_SECONDS = 0.5


class LevelDrafts:
    def __init__(self, owner: QWidget, kind: LevelKind) -> None:
        self._owner, self._kind = owner, kind
        report = complainer(owner, "Your edits are not being autosaved. {}")
        self._saver = Autosaver[FileLock, Callable[[FileLock], None]](lambda lock, job: job(lock), report)

    def recover(self) -> list[Entry]:
        entries = []
        for lock in files.abandoned_drafts(self._kind):
            try:
                level, draft = files.read_draft(self._kind, lock.path)
            except (ValueError, OSError) as error:
                complain(self._owner, f"{explain(error)} {_spare(lock.path, error)}")
                lock.release()
                continue
            entry = Entry(self._kind, level.name, Path(draft.path) if draft.path else None, draft=lock)
            entry.hold(level)
            entry.baseline = draft.baseline
            entry.on_disk = files.expected_by(draft, level)
            entries.append(entry)
        return entries

    def note(self, entry: Entry) -> None:
        """Call it when an entry's level, name or file has changed."""
        if entry.has_changes:
            entry.draft = entry.draft or files.new_draft(self._kind)
            write = functools.partial(
                files.write_draft,
                self._kind,
                level=entry.level(),
                path=entry.path,
                baseline=entry.baseline,
                on_disk=entry.on_disk,
            )
            self._saver.put(entry.draft, write, _DELAY_SECONDS)
        else:
            self.forget(entry)

    def forget(self, entry: Entry) -> None:
        if entry.draft:
            self._saver.put(entry.draft, files.drop_draft)
            entry.draft = None

    def flush(self, entries: list[Entry]) -> None:
        """Writes on this thread, and raises UserError if that fails."""
        for entry in entries:
            self.note(entry)
        self._saver.flush()

    def close(self, entries: list[Entry]) -> None:
        self._saver.close()
        for lock in [*self._saver.unsaved, *(entry.draft for entry in entries if entry.draft)]:
            lock.release()


def _spare(path: Path, error: Exception) -> str:
    """Only damage is set aside: a draft that could not be read this time may well be read the next."""
    if not isinstance(error, OSError):
        with contextlib.suppress(OSError):
            return f"The draft is kept as {set_aside(path, '.zip' if files.is_zip(path) else '.json')}."
    return "The draft is left as it is, for the next start."
