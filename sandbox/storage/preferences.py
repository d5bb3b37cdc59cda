"""Small things remembered between starts. A value that cannot be read gives way to its default.

Not QSettings, which waits for the disk on the window's thread: that costs a frame for each value.
"""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from sandbox.storage.documents import Format
from sandbox.storage.places import data_folder
from sandbox.storage.shared_document import SharedDocument

T = TypeVar("T")
Values = dict[str, Any]

PREFERENCES_FORMAT = Format("preferences", 1)


def recall(key: str, kind: type[T], default: T) -> T:
    return _value(_document(data_folder()).content, key, kind, default)


def remember(key: str, value: object) -> None:
    """If two copies of the app set one key, the later value stays."""
    document = _document(data_folder())
    known = document.content.get(key)
    plain = msgspec.to_builtins(value)

    def change(values: Values) -> Values:
        # A value that grew from a default must not replace the stored one that we failed to read.
        if document.is_unread and values.get(key, known) != known:
            return values
        return values | {key: plain}

    if plain != known:
        document.change(change)


def amend(key: str, kind: type[T], default: T, change: Callable[[T], T]) -> None:
    """Changes a value such as a list, so that what two copies of the app do to it adds up."""
    _document(data_folder()).change(
        lambda values: values | {key: msgspec.to_builtins(change(_value(values, key, kind, default)))}
    )


def finish_remembering() -> None:
    """Has a last try at what is unwritten, and reads the file afresh the next time."""
    _document(data_folder()).close()
    _document.cache_clear()


def _value(values: Values, key: str, kind: type[T], default: T) -> T:
    try:
        return msgspec.convert(values[key], kind)
    except (KeyError, msgspec.ValidationError):
        return default


@functools.cache
def _document(folder: Path) -> SharedDocument[Values]:
    return SharedDocument(folder / "preferences.json", PREFERENCES_FORMAT, Values, {}, report=lambda error: None)
