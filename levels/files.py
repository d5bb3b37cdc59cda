"""A level's file, whichever its rules: .gdat for classic levels and .gmd for Dash."""

import json
from pathlib import Path

from levels import gdat
from levels.dash import gmd
from levels.errors import LevelError
from levels.model import CLASSIC, DASH, Level

SUFFIXES = {CLASSIC: gdat.SUFFIX, DASH: gmd.SUFFIX}
MAX_FILE_BYTES = 48 << 20
_BEGINNING_BYTES = 1 << 16


def read_level(path: Path) -> Level:
    return parse_level(path.stem, level_bytes(path), str(path))


def level_bytes(path: Path) -> bytes:
    """Of a file that is too large, just enough to tell."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise LevelError(f"{path} could not be opened: {error.strerror}.") from error


def parse_level(name: str, data: bytes, called: str = "") -> Level:
    """`called` is what an error calls the file. What the file holds decides its rules."""
    called = called or name
    if len(data) > MAX_FILE_BYTES:
        raise LevelError(f"{called} is larger than {MAX_FILE_BYTES >> 20} MB, the limit for a level file.")
    refuse_run(data, called, "level")
    encoding = json.detect_encoding(data)
    if _begins_as_gmd(data[:400].decode(encoding, "replace")):
        return gmd.parse_gmd(name, data.decode(encoding, "surrogateescape" if "8" in encoding else "replace"), called)
    try:
        return gdat.parse_gdat(name, data, called)
    except LevelError:
        if called.lower().endswith(gmd.SUFFIX):
            cause = "it does not begin as one, with XML" if data.strip() else "it is empty"
            raise LevelError(f"{called} is not a Geometry Dash level: {cause}.") from None
        raise


def refuse_run(data: bytes, called: str, wanted: str) -> None:
    """Advice about mending text would ruin a run. Its zip begins with the member run.json."""
    if (data[:4], data[30:38]) == (b"PK\x03\x04", b"run.json"):
        raise LevelError(f"{called} is a saved run, not a {wanted}. Load or resume it instead.")


def rules_by_beginning(path: Path) -> str | None:
    """Of a file that begins as a level does, however damaged the rest of it is. It may raise OSError."""
    with path.open("rb") as file:
        data = file.read(_BEGINNING_BYTES)
    text = data.decode(json.detect_encoding(data), "replace")
    return DASH if _begins_as_gmd(text[:400]) else CLASSIC if gdat.begins_as_gdat(text) else None


def format_level(level: Level, quickly: bool = False) -> bytes:
    """`quickly` packs a Dash level less tightly."""
    return gmd.format_gmd(level, quickly).encode(errors="surrogateescape") if level.source else gdat.format_gdat(level)


def _begins_as_gmd(beginning: str) -> bool:
    return beginning.lstrip().startswith("<") and "<k>" in beginning
