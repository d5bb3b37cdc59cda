"""Mazes as text. docs/reference/level-files.md describes the format."""

import codecs
import contextlib
import json
import re
from pathlib import Path

from levels import file_kinds
from levels.errors import LevelError
from levels.files import read_level
from levels.maze import MIN_SIDE, BlockedStartError, Maze, Place

SUFFIX = ".maze"
MAX_BYTES = 100_000

_WALL, _FREE, _HEADS = "#", ".", ">v<^"  # the heads by heading
_LONGEST_NAME = 80  # of a plain title, which may be the first line of a note
_LONGEST_QUOTED_NAME = 1000
_QUOTED = "Titled "  # and then a JSON string, for a title that would not come back if it were written plainly
_SPACED_OUT = re.compile(r"\S(\s\S)+")  # a row typed so, to look square


def read_maze(path: Path) -> Maze:
    try:
        with path.open("rb") as file:
            return parse_maze(file.read(MAX_BYTES + 1), path.stem, path.suffix)
    except OSError as error:
        raise LevelError(f"Could not read {path}: {error.strerror}.") from error
    except LevelError as error:
        raise LevelError(f"{path} cannot be read as a maze. {error}") from error


def parse_maze(data: bytes, name: str, suffix: str = "") -> Maze:
    """`name` is for a maze without a title."""
    try:
        return _parsed(data, name)
    except LevelError:
        _refuse_other_kind(data, suffix)
        raise


def _refuse_other_kind(data: bytes, suffix: str) -> None:
    """Advice on mending a maze is only for a file that may be meant as one."""
    kind = file_kinds.kind_of(data, suffix)
    if kind not in (file_kinds.MAZE, file_kinds.TEXT, file_kinds.EMPTY):
        raise LevelError(kind.refusal("It", "maze")) from None


def _parsed(data: bytes, name: str) -> Maze:
    if len(data) > MAX_BYTES:
        raise LevelError(f"It has over {MAX_BYTES:,} bytes, far more than the largest maze.")
    if b"\0" in data:
        raise LevelError("It is not plain text. Save it as UTF-8.")
    lines = [line.strip() for line in data.decode("utf-8-sig", "replace").splitlines()]
    first, end = _row_lines(lines)
    rows = {index + 1: _cells(lines[index], index + 1) for index in range(first, end) if lines[index]}
    return _maze(next(filter(None, map(_name_in, lines[:first])), name), rows)


def holds_a_maze(path: Path) -> bool:
    """Whether a text file is meant as one, faulty or not. A GDE level may have a line of # or dots in its title."""
    with contextlib.suppress(LevelError):
        read_level(path)
        return False
    with contextlib.suppress(OSError), path.open("rb") as file:
        text = file.read(MAX_BYTES).decode(errors="replace").replace("\0", "")  # UTF-16 gets the maze reader's advice
        return any(map(_looks_like_row, text.splitlines()))
    return False


def maze_text(maze: Maze) -> str:
    title = _as_title(maze.name)
    return "\n".join([*([title, ""] if title else []), *_rows(maze), ""])


def updated_maze_file(old: bytes, maze: Maze) -> bytes:
    """`old`, which must hold a maze, with other rows. Its title, notes, line endings, indent and spacing stay."""
    parse_maze(old, "")
    mark, lines = _file_lines(old)
    first, end = _row_lines([line.strip() for line in lines])
    model = lines[first]
    indent, ending = model[: -len(model.lstrip())], model[len(model.splitlines()[0]) :]
    gap = model.strip()[1] if _SPACED_OUT.fullmatch(model.strip()) else ""
    lines[first:end] = [indent + gap.join(row) + ending for row in _rows(maze)]
    return mark + "".join(lines).encode(errors="surrogateescape")


def retitled_maze_file(old: bytes, name: str) -> bytes:
    """A file without a title stays without."""
    mark, lines = _file_lines(old)
    for index, line in enumerate(lines[: _row_lines([line.strip() for line in lines])[0]]):
        if title := _title_in(line.strip()):
            decorated = line.replace(title, _as_title(name), 1)
            is_read_back = _name_in(decorated.strip()) == name and not _looks_like_row(decorated)
            lines[index] = decorated if is_read_back else line.replace(line.strip(), _as_title(name), 1)
            break
    return mark + "".join(lines).encode(errors="surrogateescape")


def _file_lines(data: bytes) -> tuple[bytes, list[str]]:
    """Its byte order mark, if any, and its lines with their endings."""
    text = data.removeprefix(codecs.BOM_UTF8)
    return data[: len(data) - len(text)], text.decode(errors="surrogateescape").splitlines(keepends=True)


def _row_lines(lines: list[str]) -> tuple[int, int]:
    """Where the rows begin and end, among stripped lines."""
    found = [index for index, line in enumerate(lines) if _looks_like_row(line)]
    if not found:
        raise LevelError(f"It has no rows of {_WALL} for walls and {_FREE} for free cells.")
    first, end = found[0], found[-1] + 1
    while first and _row_in_other_marks(lines[first - 1]) == len(lines[first]):
        first -= 1
    while end < len(lines) and lines[end]:  # a note stands apart from the rows; what touches them is a mistyped row
        end += 1
    return first, end


def _rows(maze: Maze) -> list[str]:
    cells = [[_WALL if (x, y) in maze.walls else _FREE for x in range(maze.width)] for y in range(maze.height)]
    cells[maze.head[1]][maze.head[0]] = _HEADS[maze.heading]
    return list(map("".join, cells))


def _title_in(line: str) -> str:
    return line.strip("#=- \t")


def _name_in(line: str) -> str:
    return _quoted_name(line) or _title_in(line)[:_LONGEST_NAME]


def _quoted_name(line: str) -> str:
    """Empty unless the line is just what `_as_title` would write, so that any other title means what it says."""
    if line.startswith(f'{_QUOTED}"'):
        with contextlib.suppress(ValueError):
            name: str = json.loads(line.removeprefix(_QUOTED))
            return name if _as_title(name) == line else ""
    return ""


def _as_title(name: str) -> str:
    """The line that is read back as `name`."""
    is_like_a_row = _looks_like_row(name) or _row_in_other_marks(name) >= MIN_SIDE
    if name.isprintable() and not is_like_a_row and _name_in(name.strip()) == name:
        return name
    return _QUOTED + json.dumps(name[:_LONGEST_QUOTED_NAME], ensure_ascii=not name.isprintable())


def _looks_like_row(line: str) -> bool:
    """Even with a slip in it, so that a mistyped first row is reported and not taken for a title."""
    marks = "".join(line.replace("…", "...").split())
    is_worded = re.search(r"\s\w*[^\W\d_]{2}|[^\W\d_]{2}\w*\s", line)
    return not is_worded and 2 * (marks.count(_WALL) + marks.count(_FREE)) > len(marks)


def _row_in_other_marks(line: str) -> int:
    """The length of a row such as ..XX.. that it begins with, or 0. That is no title, so it must be reported."""
    row = line.partition(" ")[0]
    return len(row) if _title_in(row) and len(set(row) - {_WALL, _FREE}) <= 1 else 0


def _cells(line: str, number: int) -> str:
    cells = line[::2] if _SPACED_OUT.fullmatch(line) else line
    cells = cells.replace("V", "v").replace("…", "...")  # as word processors correct them
    for column, mark in enumerate(cells, 1):
        if mark not in _WALL + _FREE + _HEADS:
            raise LevelError(
                f"Line {number}, column {column}, has {'a space' if mark.isspace() else repr(mark)}. "
                f"Use {_WALL} for a wall, {_FREE} for a free cell, and one of > < ^ v for the snake's head."
            )
    return cells


def _maze(name: str, rows: dict[int, str]) -> Maze:
    """`rows` are by line number."""
    numbers, widths = list(rows), [len(row) for row in rows.values()]
    width = max(dict.fromkeys(widths), key=widths.count)
    for number, row in rows.items():
        if len(row) != width:
            raise LevelError(
                f"Line {number} has {len(row)} cells, but line {numbers[widths.index(width)]} has {width}."
            )
    marks: dict[Place, str] = {(x, y): mark for y, row in enumerate(rows.values()) for x, mark in enumerate(row)}
    heads = [place for place, mark in marks.items() if mark in _HEADS]
    if len(heads) > 1:
        raise LevelError(f"Line {numbers[heads[1][1]]} has a second head. The first is on line {numbers[heads[0][1]]}.")
    head, heading = (heads[0], _HEADS.index(marks[heads[0]])) if heads else ((width // 2, len(rows) // 2), 0)
    walls = frozenset(place for place, mark in marks.items() if mark == _WALL)
    try:
        return Maze(name, width, len(rows), walls, head, heading)
    except BlockedStartError as error:
        y = error.place[1] if error.place in walls else head[1]
        hint = "" if heads else " It starts in the middle, heading right, unless one of > < ^ v marks its head."
        raise LevelError(f"Line {numbers[y]}: {error}{hint}") from error
