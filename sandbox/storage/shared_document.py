"""How several copies of the app change the same files, without one undoing the work of another.

A change is a function of what the file holds. It is applied under a lock, to the file as it is at that moment.
"""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from os.path import lexists  # unlike Path.exists, it does not raise in a folder that is locked
from pathlib import Path
from typing import Generic, TypeVar

from sandbox.storage.atomic import retrying
from sandbox.storage.autosaver import Autosaver
from sandbox.storage.documents import Format, load_document, save_document, set_aside
from sandbox.storage.errors import UserError
from sandbox.storage.file_lock import FileLock

T = TypeVar("T")
Report = Callable[[Exception], object]


@dataclass(frozen=True)
class SharedFiles(Generic[T]):
    """Documents of one format. One that is damaged or newer is set aside, and never overwritten."""

    place: Path  # the file, or the folder of files, that is locked during an update
    form: Format
    kind: type[T]
    check: Callable[[T], object] = lambda content: None  # raises ValueError for content that cannot be used

    def read(self, path: Path, problems: list[str]) -> T | None:
        """Returns None for a file that is missing or cannot be used, and adds the reason to `problems`."""
        try:
            return self._load_or_set_aside(path, lambda error: problems.append(str(error)))
        except OSError as error:
            problems.append(f"{path} could not be read ({error.strerror}). It was left as it is.")
            return None

    def update(self, path: Path, change: Callable[[T | None], T | None], report: Report) -> T | None:
        """Stores and returns what `change` makes of the file's content. None stands for no file."""
        lock = FileLock(self.place)

        def take_lock() -> None:
            if not lock.take():
                raise PermissionError(f"another Neurocade is writing {path}")

        retrying(take_lock)
        try:
            stored = self._load_or_set_aside(path, report)
            changed = change(stored)
            if changed is None:
                retrying(lambda: path.unlink(missing_ok=True))
            elif changed is not stored:
                save_document(path, self.form, changed)
            return changed
        finally:
            lock.release()

    def _load_or_set_aside(self, path: Path, report: Report) -> T | None:
        if not lexists(path):
            return None
        try:
            return self._load(path)
        except FileNotFoundError:  # another copy was quicker to move it
            return None
        except UserError as error:
            report(UserError(f"{error} It was set aside as “{set_aside(path).name}”."))
            return None

    def _load(self, path: Path) -> T:
        content = load_document(path, self.form, self.kind)
        try:
            self.check(content)
        except (ValueError, OverflowError) as error:
            raise UserError(f"{path} is damaged: {str(error).rstrip('.')}.") from error
        return content


class SharedDocument(Generic[T]):
    """One shared file, kept in memory. A change shows there at once, and a thread applies it to the file."""

    def __init__(self, path: Path, form: Format, kind: type[T], empty: T, report: Report) -> None:
        """`report` hears, on any thread, of a write that failed and of a file that was set aside."""
        self.path = path
        self.is_unread = False  # the file may hold something, but could not be read at the start
        self._files = SharedFiles(path, form, kind)
        self._report = report
        self._unwritten: list[Callable[[T], T]] = []
        self._saver = Autosaver[None, object](lambda *_: self._write(), report)
        self._written = empty  # stands in for a file that is missing or damaged
        try:
            with contextlib.suppress(FileNotFoundError, UserError):  # the first write sets a damaged file aside
                self._written = load_document(path, form, kind)
        except OSError:
            self.is_unread = True
        self.content = self._written  # as it was at the start, with this copy's changes

    def change(self, change: Callable[[T], T]) -> None:
        """`change` must leave its argument as it is."""
        self.content = change(self.content)
        self._unwritten.append(change)
        self._saver.put(None, object())

    def flush(self) -> None:
        """Raises if anything is still only in memory."""
        self._saver.flush()

    def close(self) -> None:
        """Has a last try at what is unwritten."""
        self._saver.close()
        self._saver.write_now()

    def _write(self) -> None:
        changes = self._unwritten.copy()

        def apply_all(stored: T | None) -> T:
            content = self._written if stored is None else stored
            for change in changes:
                content = change(content)
            return content

        written = self._files.update(self.path, apply_all, self._report)
        assert written is not None
        self._written = written
        del self._unwritten[: len(changes)]
