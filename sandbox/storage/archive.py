"""A zip of named members, read with limits. Its checksums reveal a truncated or altered file."""

import contextlib
import io
import math
import os
import struct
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

_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, OverflowError, ValueError, RuntimeError, OSError)


def write_archive(path: Path, members: Iterable[tuple[str, bytes | NDArray[Any]]]) -> None:
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members:
            with archive.open(name, "w") as member:
                if isinstance(content, bytes):
                    member.write(content)
                else:
                    # As np.save, which would copy a structured array field by field while it holds the GIL.
                    array = np.require(content, requirements="C")
                    np.lib.format.write_array_header_1_0(member, np.lib.format.header_data_from_array_1_0(array))
                    member.write(array.reshape(-1).view(np.uint8).data)
        if _unpacked_size(archive) > MAX_UNPACKED_BYTES:
            raise UserError(f"Could not save {path}: it would pass the limit of {MAX_UNPACKED_BYTES >> 20} MB.")


class Archive:
    def __init__(self, members: zipfile.ZipFile) -> None:
        self._members = members

    def __contains__(self, name: str) -> bool:
        return name in self._members.NameToInfo

    def read(self, name: str, limit: int = MAX_UNPACKED_BYTES) -> bytes:
        if name not in self:
            raise ValueError(f"{name} is missing from it")
        member = self._members.getinfo(name)
        if member.file_size > limit or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(f"{name} is too large or packed in an unknown way")
        with self._members.open(member) as file:
            return file.read(member.file_size + 1)  # bounded, whatever the stream really holds

    def array(self, name: str, dtype: np.dtype[Any], shape: tuple[int, ...]) -> NDArray[Any]:
        """The header is compared with what the caller expects before anything is allocated from it."""
        data = self.read(name)
        stream = io.BytesIO(data)
        try:
            np.lib.format.read_magic(stream)
            found = np.lib.format.read_array_header_1_0(stream)
        except (ValueError, SyntaxError, TokenError, TypeError, LookupError) as error:
            raise ValueError(f"{name} is not an array") from error
        if found != (shape, False, dtype) or len(data) - stream.tell() != math.prod(shape) * dtype.itemsize:
            raise ValueError(f"{name} has the wrong size or type")
        return np.frombuffer(data, np.uint8, offset=stream.tell()).copy().view(dtype).reshape(shape)


@contextlib.contextmanager
def open_archive(path: Path, kind: str) -> Iterator[Archive]:
    """Within the block, a ValueError means that the file is damaged, and is reported so."""
    too_large = UserError(f"{path} would unpack past the limit of {MAX_UNPACKED_BYTES >> 20} MB.")
    with path.open("rb") as file:
        if file.read(2) != b"PK":
            raise UserError(f"{path} is not a {kind} file.")
        if os.fstat(file.fileno()).st_size > MAX_UNPACKED_BYTES:
            raise too_large
        try:
            with zipfile.ZipFile(file) as members:
                if _unpacked_size(members) > MAX_UNPACKED_BYTES:
                    raise too_large
                yield Archive(members)
        except UserError:
            raise
        except _DAMAGE as error:
            cause = "it is cut short" if "not a zip file" in str(error) else str(error)[:200].rstrip(".")
            cause = "its contents do not match their checksum" if "CRC" in cause else cause or "it is cut short"
            raise UserError(f"{path} is damaged: {cause}.") from error


def _unpacked_size(archive: zipfile.ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())
