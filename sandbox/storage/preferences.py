"""Small things remembered between starts. A value that cannot be read gives way to its default.

Not QSettings, which waits for the disk on the window's thread: that costs a frame for each value.
"""

import contextlib
import functools
import threading
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from sandbox.storage.documents import Format, load_document, save_document
from sandbox.storage.errors import UserError
from sandbox.storage.places import data_folder

T = TypeVar("T")

PREFERENCES_FORMAT = Format("preferences", 1)


class _Store:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.values = self._read()
        self._unwritten: dict[str, Any] = {}
        self._lock = threading.Lock()
        self.writer: threading.Thread | None = None

    def set(self, key: str, value: object) -> None:
        with self._lock:
            self.values[key] = self._unwritten[key] = value
            if self.writer is None:
                self.writer = threading.Thread(target=self._write, name="neurocade-preferences")
                self.writer.start()

    def _read(self) -> dict[str, Any]:
        try:
            return load_document(self._path, PREFERENCES_FORMAT, dict[str, Any])
        except (UserError, OSError):
            return {}

    def _write(self) -> None:
        while True:
            with self._lock:
                changes, self._unwritten = self._unwritten, {}
                if not changes:
                    self.writer = None
                    return
            with contextlib.suppress(UserError):  # on top of what another copy of the app may have written
                save_document(self._path, PREFERENCES_FORMAT, self._read() | changes)


def recall(key: str, kind: type[T], default: T) -> T:
    try:
        return msgspec.convert(_store(data_folder()).values[key], kind)
    except (KeyError, msgspec.ValidationError):
        return default


def remember(key: str, value: object) -> None:
    store, plain = _store(data_folder()), msgspec.to_builtins(value)
    if store.values.get(key) != plain:
        store.set(key, plain)


def finish_remembering() -> None:
    """Waits for the file, and reads it afresh the next time."""
    if writer := _store(data_folder()).writer:
        writer.join()
    _store.cache_clear()


@functools.cache
def _store(folder: Path) -> _Store:
    return _Store(folder / "preferences.json")
