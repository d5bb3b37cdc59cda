"""A document that several copies of the app change, without one undoing the work of another."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from sandbox.storage.atomic import retrying
from sandbox.storage.autosaver import Autosaver
from sandbox.storage.documents import Format, load_document, save_document, set_aside
from sandbox.storage.errors import UserError
from sandbox.storage.file_lock import FileLock

T = TypeVar("T")


class SharedDocument(Generic[T]):
    """A change is a function. A thread applies it to whatever the file holds by then."""

    def __init__(
        self, path: Path, form: Format, kind: type[T], empty: T, report: Callable[[Exception], object]
    ) -> None:
        """`report` hears, on any thread, of a write that failed and of a file that was set aside."""
        self.path, self._form, self._kind, self._report = path, form, kind, report
        self._unwritten: list[Callable[[T], T]] = []
        self._saver = Autosaver[None, object](lambda *_: self._write(), report)
        self._written = empty  # stands in for a file that is missing or damaged
        with contextlib.suppress(UserError, OSError):  # the first write sets it aside, or waits until it can be read
            self._written = self._read()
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

    def _read(self) -> T:
        try:
            return load_document(self.path, self._form, self._kind)
        except FileNotFoundError:
            return self._written

    def _write(self) -> None:
        changes, lock = self._unwritten.copy(), FileLock(self.path)

        def take_lock() -> None:
            if not lock.take():
                raise PermissionError(f"another Neurocade is writing {self.path}")

        retrying(take_lock)
        try:
            try:
                content = self._read()
            except UserError as error:
                self._report(UserError(f"{error} It was set aside as “{set_aside(self.path).name}”."))
                content = self._written
            for change in changes:
                content = change(content)
            save_document(self.path, self._form, content)
            self._written = content
            del self._unwritten[: len(changes)]
        finally:
            lock.release()
