"""A level's file, whichever its rules: .gdat for classic levels and .gmd for Dash."""

import json
from pathlib import Path

from levels import file_kinds, gdat
from levels.dash import gmd
from levels.errors import LevelError
from levels.model import CLASSIC, DASH, Level

SUFFIXES = {CLASSIC: gdat.SUFFIX, DASH: gmd.SUFFIX}
MAX_FILE_BYTES = 48 << 20


def read_level(path: Path) -> Level:
    return parse_level_file(path, level_bytes(path))


def level_bytes(path: Path) -> bytes:
    """Of a file that is too large, just enough to tell."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise LevelError(f"{path} could not be opened: {error.strerror}.") from error


def parse_level_file(path: Path, data: bytes) -> Level:
    """The game's save files and lists look like a .gmd, but their first level is not all that they hold."""
    if path.suffix.lower() != gmd.SUFFIX and gmd_text(data[:400]) is not None:
        kind = file_kinds.kind_of(data)
        if kind in (file_kinds.GAME_SAVE, file_kinds.LEVEL_LIST):
            raise LevelError(kind.refusal(str(path), "level"))
    return parse_level(path.stem, data, str(path))


def parse_level(name: str, data: bytes, called: str = "") -> Level:
    """`called` is what an error calls the file. What the file holds decides its rules."""
    called = called or name
    try:
        if len(data) > MAX_FILE_BYTES:
            raise LevelError(f"{called} is larger than {MAX_FILE_BYTES >> 20} MB, the limit for a level file.")
        text = gmd_text(data)
        return gdat.parse_gdat(name, data, called) if text is None else gmd.parse_gmd(name, text, called)
    except LevelError:
        _refuse_other_kind(data, called)
        raise


def _refuse_other_kind(data: bytes, called: str) -> None:
    """Advice on mending a level is only for a file that is meant to be one."""
    suffix = Path(called).suffix.lower()
    kind = file_kinds.kind_of(data, suffix)
    is_nondescript = kind in (file_kinds.TEXT, file_kinds.EMPTY)
    if suffix == gmd.SUFFIX and is_nondescript:
        cause = "it is empty" if kind is file_kinds.EMPTY else "it does not begin as one, with XML"
        raise LevelError(f"{called} is not a Geometry Dash level: {cause}.") from None
    if kind in (file_kinds.CLASSIC_LEVEL, file_kinds.DASH_LEVEL) or (suffix == gdat.SUFFIX and is_nondescript):
        return
    if kind is file_kinds.TABLE:
        kind = kind._replace(advice=f"A level's table has the columns {gdat.HEADER}.")
    raise LevelError(kind.refusal(called, "level")) from None


def rules_by_beginning(path: Path) -> str | None:
    """Of a file that begins as a level does, however damaged the rest of it is. It may raise OSError."""
    with path.open("rb") as file:
        data = file.read(file_kinds.BEGINNING_BYTES)
    text = data.decode(json.detect_encoding(data), "replace")
    return DASH if _begins_as_gmd(text[:400]) else CLASSIC if gdat.begins_as_gdat(text) else None


def format_level(level: Level, quickly: bool = False) -> bytes:
    """`quickly` packs a Dash level less tightly."""
    data = gmd.format_gmd(level, quickly).encode(errors="surrogateescape") if level.source else gdat.format_gdat(level)
    if len(data) > MAX_FILE_BYTES:
        raise LevelError(f"{level.name} would be larger than {MAX_FILE_BYTES >> 20} MB, the limit for a level file.")
    return data


def title_in_file(data: bytes) -> str:
    """Only a .gmd has one."""
    return gmd.title_in(gmd_text(data) or "")


def retitled_level_file(data: bytes, name: str) -> bytes:
    text = gmd_text(data)
    if text is None or (titled := gmd.with_title(text, name)) == text:
        return data
    return titled.encode(errors="surrogateescape")


def gmd_text(data: bytes) -> str | None:
    """None unless it begins as a .gmd does."""
    encoding = json.detect_encoding(data)
    if not _begins_as_gmd(data[:400].decode(encoding, "replace")):
        return None
    return data.decode(encoding, "surrogateescape" if "8" in encoding else "replace")


def _begins_as_gmd(beginning: str) -> bool:
    return beginning.lstrip().startswith("<") and "<k>" in beginning
