"""A level's file, whichever its rules."""

from pathlib import Path

from levels import file_kinds, gdat
from levels.dash import gmd
from levels.errors import LevelError
from levels.formats import DEFAULT_RULES, FORMATS, LevelFormat, format_of
from levels.model import Level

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
    if path.suffix.lower() != gmd.SUFFIX and gmd.begins_as_gmd(data):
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
        return format_in(data).parse(name, data, called)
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


def rules_by_beginning(data: bytes) -> str | None:
    """Names the rules of a file that begins as a level does, however damaged the rest of it is."""
    beginning = data[: file_kinds.BEGINNING_BYTES]
    # The first format is the least strict, so it is asked last.
    return next((rules for rules in reversed(FORMATS) if FORMATS[rules].begins_as(beginning)), None)


def format_in(data: bytes) -> LevelFormat:
    return FORMATS[rules_by_beginning(data) or DEFAULT_RULES]


def format_level(level: Level, quickly: bool = False) -> bytes:
    """With `quickly`, the file may be packed less tightly."""
    data = format_of(level).write(level, quickly)
    if len(data) > MAX_FILE_BYTES:
        raise LevelError(f"{level.name} would be larger than {MAX_FILE_BYTES >> 20} MB, the limit for a level file.")
    return data
