"""Reads .gdat files as spreadsheets and text editors leave them, and writes the plain form."""

import csv
import functools
import io
import json
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.errors import LevelError
from levels.model import KIND, LETTERS_A_PIECE, MAX_OBSTACLES, MAX_X, MAX_Y, Level, X, Y
from levels.pieces import KINDS, Kind, PieceEffect, Shape, by_kind

SUFFIX = ".gdat"
COLUMNS = ("x", "y", "triangle", "flipped")
HEADER = ",".join(COLUMNS)
PIECE_COLUMN = "neurocade_piece"  # only in a level with a piece that the 2017 program lacks
MAX_LINES = 2_200_000  # a spreadsheet may write all of its million rows, and in UTF-16 each ending counts twice

_DELIMITERS = ",;\t| "
_LINES_SEARCHED = 100  # for the header
_IS_TRIANGLE = by_kind(lambda piece: piece.effect is PieceEffect.KILLS)
_IS_FLIPPED = by_kind(lambda piece: piece.hitbox.shape is Shape.POINTS_DOWN)
_ROWS_A_PART = 5000  # formatted in one call, which holds the GIL
_FLAGS = {"true": 1, "false": 0, "yes": 1, "no": 0}
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,.\s]\d{3})+(\.0+)?")
_LIKE_AN_OBSTACLE = re.compile(r"""[\s"']*(([+-]?[\d.]+|true|false)([\s"',;|]+|$)){4}""", re.IGNORECASE)


class TableHeader(NamedTuple):
    line: int
    delimiter: str
    names: list[str]


class _Fault(Exception):
    """A line number and what is wrong there."""


def parse_gdat(name: str, data: bytes, source: str = "") -> Level:
    """`source` is what an error calls the file."""
    if line_count(data) > MAX_LINES:
        raise LevelError(f"{source} has over {MAX_LINES:,} lines, and a level at most {MAX_OBSTACLES:,} obstacles.")
    text = io.StringIO(data.decode(json.detect_encoding(data), "replace"), newline=None)
    try:
        return Level.of(name, read_table(text, find_header(text)))
    except _Fault as fault:
        line, cause = fault.args
        text.seek(0)
        if "\ufffd" in next(islice(text, line - 1, None), ""):
            cause += " The file is not UTF-8 text. Save it as UTF-8, which spreadsheets call CSV UTF-8."
        raise LevelError(f"{source}, line {line}: {cause}") from None


def line_count(data: bytes) -> int:
    return data.count(b"\n") + data.count(b"\r") - data.count(b"\r\n")


def weight_in(data: bytes) -> int:
    return max(line_count(data), len(data) // LETTERS_A_PIECE)


def spreadsheet_kind(data: bytes) -> str:
    """What to call `data` if it is a spreadsheet program's own kind of file."""
    if data.startswith(b"PK\x03\x04"):
        if b"opendocument.spreadsheet" in data[:200]:
            return "an OpenDocument spreadsheet (.ods)"
        return "an Excel workbook (.xlsx)" if b"xl/workbook" in data else ""
    return "an Excel workbook (.xls) or another Office file" if data.startswith(b"\xd0\xcf\x11\xe0") else ""


def begins_as_gdat(data: bytes) -> bool:
    """It must have a header that names most of the columns, or an obstacle in place of one."""
    text = data.decode(json.detect_encoding(data), "replace")
    lines = [line[:10_000] for line in islice(io.StringIO(text, newline=None), _LINES_SEARCHED) if line.strip()]
    has_header = any(len(set(COLUMNS).intersection(re.findall(r"\w+", line.lower()))) >= 3 for line in lines)
    return has_header or bool(lines and _LIKE_AN_OBSTACLE.fullmatch(lines[0][:200]))


def format_gdat(level: Level) -> bytes:
    rows = level.obstacles
    kinds = rows[:, KIND]
    columns: list[NDArray[Any]] = [rows[:, X], rows[:, Y], _IS_TRIANGLE[kinds], _IS_FLIPPED[kinds]]
    header, line = HEADER, "%d,%d,%d,%d\n"
    if kinds.max(initial=0) > max(Kind):
        columns.append(np.array(list(KINDS), object)[kinds])
        header, line = f"{HEADER},{PIECE_COLUMN}", "%d,%d,%d,%d,%s\n"
    table = np.column_stack(columns)
    parts = (table[start : start + _ROWS_A_PART] for start in range(0, len(table), _ROWS_A_PART))
    body = "".join(line * len(part) % tuple(part.ravel().tolist()) for part in parts)
    return f"{header}\n{body}".encode()


def find_header(text: io.StringIO) -> TableHeader:
    closest, missing = 1, list(COLUMNS)
    for number, line in enumerate(islice(text, _LINES_SEARCHED), 1):
        for delimiter in _DELIMITERS:
            names = _names(next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), []))
            absent = [column for column in COLUMNS if column not in names]
            if not absent:
                if twice := [column for column in COLUMNS if names.count(column) > 1]:
                    raise _Fault(number, f"two columns are called {twice[0]}. Rename or remove one.")
                return TableHeader(number, delimiter, names)
            if len(absent) < len(missing):
                closest, missing = number, absent
        if _LIKE_AN_OBSTACLE.match(line[:200]):
            if len(missing) == len(COLUMNS):
                raise _Fault(number, f"an obstacle comes before any header. Put the line {HEADER} above it.")
            break
    if len(missing) == len(COLUMNS):
        raise _Fault(1, f"there is no header. A level starts with the line {HEADER}.")
    raise _Fault(closest, f"the header lacks the column {' and '.join(missing)}. It needs {HEADER}.")


def _names(cells: list[str]) -> list[str]:
    return [cell.strip().strip("#'\ufeff ").lower() for cell in cells]


def read_rows(text: io.StringIO, header: TableHeader) -> Iterator[tuple[int, int, list[str]]]:
    """Each row that is not empty, with its first and last line and as many cells as the header has."""
    reader = csv.reader(text, delimiter=header.delimiter, skipinitialspace=True)
    width, line = len(header.names), header.line
    try:
        for cells in reader:
            first, line = line + 1, header.line + reader.line_num
            joined = "".join(cells)
            if line > first and any(_LIKE_AN_OBSTACLE.match(part[:200]) for part in joined.split("\n")[1:]):
                raise _Fault(first, "a quotation mark is not closed, which would hide the obstacles below it.")
            if not joined.strip() or (joined.lstrip()[:1] > "9" and _names(cells) == header.names):
                continue
            if len(cells) != width:
                if "".join(cells[width:]).strip():
                    raise _Fault(first, f"there are {len(cells)} cells, but the header names only {width} columns.")
                cells += [""] * (width - len(cells))
            yield first, line, cells
    except csv.Error as error:
        raise _Fault(line + 1, f"this is not a row of a table ({error}).") from None


def read_table(text: io.StringIO, header: TableHeader) -> NDArray[np.int64]:
    wanted = itemgetter(*(header.names.index(column) for column in COLUMNS))
    # A level repeats few texts, so each is worked out once.
    read_x, read_y, read_triangle, read_flipped = (
        functools.cache(functools.partial(_cell, column, header.delimiter, check))
        for column, check in zip(COLUMNS, (_within(MAX_X), _within(MAX_Y), _is_flag, _is_flag), strict=True)
    )
    piece_at = header.names.index(PIECE_COLUMN) if PIECE_COLUMN in header.names else None
    values: list[int] = []
    for line, _, cells in read_rows(text, header):
        if len(values) == 3 * MAX_OBSTACLES:
            raise _Fault(line, f"a level holds at most {MAX_OBSTACLES:,} obstacles. Split it in two.")
        x, y, triangle, flipped = wanted(cells)
        try:
            values += read_x(x), read_y(y), read_triangle(triangle) * (1 + read_flipped(flipped))
            if piece_at is not None and cells[piece_at].strip():
                values[-1] = _kind(cells[piece_at])
        except ValueError as error:
            raise _Fault(line, str(error)) from None
    return np.array(values, np.int64)


def _kind(cell: str) -> int:
    if (name := cell.strip().lower().replace(" ", "_")) not in KINDS:
        raise ValueError(f"this Neurocade has no piece called {cell.strip()[:30]!r}. It has {', '.join(KINDS)}.")
    return KINDS[name]


def _within(limit: int) -> Callable[[Decimal | int], str]:
    return lambda value: "" if -limit <= value <= limit else f"beyond the limit of {limit:,} px"


def _is_flag(value: Decimal | int) -> str:
    return "" if value in (0, 1) else "but it must be 0 or 1"


def _cell(column: str, delimiter: str, objection: Callable[[Decimal | int], str], cell: str) -> int:
    text = cell.strip().strip("'").lower().replace("−", "-")
    if not text:
        raise ValueError(f"{column} is empty. Every obstacle needs all of {HEADER}.")
    try:
        value = _FLAGS[text] if objection is _is_flag and text in _FLAGS else _number(text, delimiter)
        if fault := objection(value):
            raise ValueError(fault)
        if value != int(value):
            raise ValueError("but it must be a whole number")
    except ValueError as error:
        raise ValueError(f"{column} is {cell.strip()[:30]!r}, {error}.") from None
    return int(value)


def _number(text: str, delimiter: str) -> Decimal | int:
    if text.isdecimal() and len(text) < 10:
        return int(text)
    if _GROUPED.fullmatch(text):
        text = re.sub(r"\s", "", text)
        if delimiter == ",":  # where commas part the cells, the decimal mark is a point
            text = text.replace(",", "")
        elif _GROUPED.fullmatch(text):
            raise ValueError("which could be thousands or decimals. Write it as a whole number without separators")
    if delimiter != ",":
        text = text.replace(",", ".")
    if len(text) > 60 or not _NUMBER.fullmatch(text):
        raise ValueError("which is not a number")
    return Decimal(text)
