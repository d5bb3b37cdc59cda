"""A zip of named members, read with limits. Its checksums reveal a truncated or altered file."""

import contextlib
import io
import math
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sandbox.storage.atomic import replacing
from sandbox.storage.errors import UserError

MAX_UNPACKED_BYTES = 400 << 20

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError, SyntaxError, TokenError)


def write_archive(path: Path, members: Iterable[tuple[str, bytes | NDArray[Any]]]) -> None:
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members:
            with archive.open(name, "w") as member:
                if isinstance(content, bytes):
                    member.write(content)
                else:
                    np.save(member, content, allow_pickle=False)
        if _unpacked_size(archive) > MAX_UNPACKED_BYTES:
            raise UserError(f"Could not save {path}: it would pass the limit of {MAX_UNPACKED_BYTES >> 20} MB.")


class Archive:
    def __init__(self, members: zipfile.ZipFile) -> None:
        self._members = members

    def read(self, name: str, limit: int = MAX_UNPACKED_BYTES) -> bytes:
        if name not in self._members.NameToInfo:
            raise ValueError(f"{name} is missing from it")
        member = self._members.getinfo(name)
        if member.file_size > limit or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(f"{name} is too large or packed in an unknown way")
        with self._members.open(member) as file:
            return file.read(member.file_size + 1)  # bounded, whatever the stream really holds

    def array(self, name: str, dtype: np.dtype[Any], shape: tuple[int, ...]) -> NDArray[Any]:
        """The header is compared with what the caller expects before anything is allocated from it."""
        stream = io.BytesIO(self.read(name))
        np.lib.format.read_magic(stream)
        if np.lib.format.read_array_header_1_0(stream) != (shape, False, dtype):
            raise ValueError(f"{name} has the wrong size or type")
        return np.frombuffer(stream.getbuffer(), dtype, math.prod(shape), stream.tell()).reshape(shape).copy()


@contextlib.contextmanager
def open_archive(path: Path, kind: str) -> Iterator[Archive]:
    """Within the block, a ValueError means that the file is damaged, and is reported so."""
    with path.open("rb") as file:
        if file.read(2) != b"PK":
            raise UserError(f"{path} is not a {kind} file.")
        try:
            with zipfile.ZipFile(file) as members:
                if _unpacked_size(members) > MAX_UNPACKED_BYTES:
                    raise UserError(f"{path} would unpack past the limit of {MAX_UNPACKED_BYTES >> 20} MB.")
                yield Archive(members)
        except UserError:
            raise
        except _DAMAGE as error:
            cause = "it is cut short" if "not a zip file" in str(error) else str(error).rstrip(".")
            raise UserError(f"{path} is damaged: {cause}.") from error


def _unpacked_size(archive: zipfile.ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())
