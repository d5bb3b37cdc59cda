"""Writes that either happen whole or leave the old file as it was."""

import contextlib
import errno
import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, TypeVar

from sandbox.storage.errors import UserError

_DRAFT_SUFFIX = ".neurocade-part"
_ABANDONED_AFTER = 3600
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4)

T = TypeVar("T")


def retrying(operation: Callable[[], T]) -> T:
    """Windows refuses to touch a file while a virus scanner, or our own list of runs, has it open."""
    for pause in _PAUSES:
        with contextlib.suppress(PermissionError):
            return operation()
        time.sleep(pause)
    return operation()


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yields a file that takes the place of `path` once the block has finished."""
    with _drafting(path) as (draft, target):
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(target, draft)
        retrying(lambda: draft.replace(target))


def check_writable(path: Path) -> None:
    """Raises now what saving to `path` would raise after a long piece of work."""
    with _drafting(path) as (draft, target):
        draft.write_bytes(b"?")
        _try_name(target)


def _try_name(target: Path) -> None:
    """Windows objects to a name, such as a long one or one with a question mark, only when the file is made."""
    if sys.platform == "win32":
        if ":" in target.name:  # Windows would make a hidden stream in another file
            raise OSError("a file's name cannot hold a colon")
        if not target.exists():
            os.close(os.open(target, os.O_CREAT | os.O_EXCL | os.O_TEMPORARY))  # closing it removes it


def draft_beside(target: Path) -> Path:
    """A new name for a half-written file, or a folder of them, that `sweep_drafts` will know."""
    return target.parent / f".{secrets.token_hex(6)}{_DRAFT_SUFFIX}"


@contextlib.contextmanager
def _drafting(path: Path) -> Iterator[tuple[Path, Path]]:
    target = Path(os.path.realpath(path))  # through a link, not over it
    draft = draft_beside(target)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise UserError(f"Could not save {path}: it is read-only or not a file. Choose another name.")
        yield draft, target
    except OSError as error:
        way_out = "Make room or choose another folder" if error.errno == errno.ENOSPC else "Choose another place"
        raise UserError(f"Could not save {path}: {error.strerror or error}. {way_out}.") from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def sweep_drafts(folder: Path) -> None:
    """Removes the half-written files that killed processes left behind."""
    for draft in folder.glob(f".*{_DRAFT_SUFFIX}"):
        with contextlib.suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                (shutil.rmtree if draft.is_dir() else os.unlink)(draft)
