"""Small things remembered between starts. A value that cannot be read gives way to its default."""

from typing import TypeVar

import msgspec
from PySide6.QtCore import QSettings

from sandbox.storage.places import data_folder

T = TypeVar("T")


def recall(key: str, kind: type[T], default: T) -> T:
    try:
        return msgspec.json.decode(str(_store().value(key, "")), type=kind)
    except (ValueError, RecursionError, msgspec.MsgspecError):
        return default


def remember(key: str, value: object) -> None:
    store, text = _store(), msgspec.json.encode(value).decode()
    if store.value(key) != text:  # writing waits for the disk
        store.setValue(key, text)


def _store() -> QSettings:
    return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)
