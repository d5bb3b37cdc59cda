"""Between a level and its pieces, which are named and placed in cells."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from levels.dash.gmd import new_dash_level
from levels.dash.objects import FLIP_X, FLIP_Y, QUARTERS, file_order, new_row, objects_of
from levels.dash.pieces import BLOCK, BY_ID, MAX_ID, PALETTE
from levels.errors import LevelError
from levels.formats import FORMATS
from levels.model import CELL, DASH, HALF_CELL, MAX_X, MAX_Y, TURN, Level
from levels.pieces import KINDS, PIECES
from neurocade._arguments import number, one_of, shown, whole
from sandbox.storage.errors import UserError

_LAST_COLUMN = MAX_X // CELL
_LAST_ROW = MAX_Y // CELL

_Numbered = tuple[int, float, float, int]
"""A piece whose kind is given as the number that its level stores."""


class PlacedPiece(NamedTuple):
    kind: str | int
    column: float
    row: float
    turns: int = 0


class _PlainPieces:
    """Boxes and spikes, which go by name and cannot be turned."""

    def numbered(self, kind: str | int, turns: int) -> tuple[int, int]:
        """Returns the kind and the quarter turns as a level stores them."""
        if turns:
            raise UserError("Classic pieces cannot be turned.")
        return KINDS[one_of("In a classic level, its kind", kind, KINDS)], 0

    def filled(self, empty: Level, pieces: list[_Numbered]) -> Level:
        return empty.with_obstacles([(round(CELL * x + HALF_CELL), round(CELL * y), kind) for kind, x, y, _ in pieces])

    def listed(self, level: Level) -> list[PlacedPiece]:
        rows = level.obstacles.tolist()
        return [PlacedPiece(PIECES[kind].name, _tidy((x - HALF_CELL) / CELL), _tidy(y / CELL)) for x, y, kind in rows]


class _DashPieces(_PlainPieces):
    """Geometry Dash's objects, which go by the palette's names or by their ids."""

    def __init__(self) -> None:
        ids = {piece.title.lower().replace(" ", "_").replace("×", "x"): piece.object_id for piece in PALETTE}
        self._names = {object_id: name for name, object_id in ids.items()}
        self._ids_and_turns = {name: (object_id, 0) for name, object_id in ids.items()}
        # The classic names work too, so that one list can be tried under both rules.
        self._ids_and_turns |= {"box": (1, 0), "hanging_spike": (8, 2)}
        # No turn makes a gentle slope go down. Slopes that act alike share a name for their mirror image.
        slopes = {f"mirrored_{name}": object_id for name, object_id in ids.items() if name.endswith("slope")}
        self._ids_and_turns |= {name: (object_id, FLIP_X) for name, object_id in slopes.items()}
        self._mirrored = {BY_ID[object_id].item(): name for name, object_id in slopes.items()}

    def numbered(self, kind: str | int, turns: int) -> tuple[int, int]:
        if not isinstance(kind, str):
            return whole("An object id", kind, 1, MAX_ID), turns
        object_id, own_turns = self._ids_and_turns[one_of("Its kind", kind, self._ids_and_turns)]
        return object_id, (turns + own_turns) % 4 | own_turns & FLIP_X

    def filled(self, empty: Level, pieces: list[_Numbered]) -> Level:
        return new_dash_level(empty.name, list(map(_dash_record, pieces)))

    def listed(self, level: Level) -> list[PlacedPiece]:
        obstacles = level.obstacles[file_order(level)]
        turns = (obstacles[:, TURN] + 2 * (obstacles[:, TURN] & FLIP_Y > 0)) & QUARTERS
        objects = objects_of(level, obstacles)[["id", "x", "y", "flip_x", "flip_y"]]
        pieces = []
        for (object_id, x, y, flip_x, flip_y), turn in zip(objects.tolist(), turns.tolist(), strict=True):
            kind = self._names.get(object_id, object_id)
            if flip_x != flip_y and (figures := BY_ID[object_id].item()) in self._mirrored:
                kind = self._mirrored[figures]
                object_id = self._ids_and_turns[kind][0]
            left, bottom = _in_first_cell(object_id, turn)
            column, row = _tidy((x - left) / BLOCK), _tidy((y - bottom) / BLOCK)
            pieces.append(PlacedPiece(kind, column, row, turn))
        return pieces


_PLAIN = _PlainPieces()
_BY_RULES: dict[str, _PlainPieces] = {DASH: _DashPieces()}
"""A rule set needs a row only if its levels hold other pieces than the classic ones."""


def level_of(name: str, pieces: Iterable[Sequence[str | float]], rules: str) -> Level:
    empty = FORMATS[rules].empty(name)
    given = list(itertools.islice(pieces, empty.most_obstacles + 1))
    if len(given) > empty.most_obstacles:
        raise LevelError(f"A level holds at most {empty.most_obstacles:,} pieces.")
    known = _BY_RULES.get(rules, _PLAIN)
    return known.filled(empty, [_checked(place, piece, known) for place, piece in enumerate(given, 1)])


def pieces_in(level: Level) -> list[PlacedPiece]:
    return _BY_RULES.get(level.rules, _PLAIN).listed(level)


def _checked(place: int, piece: object, known: _PlainPieces) -> _Numbered:
    try:
        if not isinstance(piece, tuple | list) or len(piece) not in (3, 4):
            raise UserError('A piece is its kind, column and row, such as ("spike", 8, 0).')
        kind, column, row, turns = PlacedPiece(*piece)
        kind, turns = known.numbered(kind, whole("Its quarter turns", turns, 0, 3))
        column = number("Its column", column, -_LAST_COLUMN, _LAST_COLUMN)
        return kind, column, number("Its row", row, -_LAST_ROW, _LAST_ROW), turns
    except UserError as error:
        raise LevelError(f"Piece {place:,} is {shown(piece)}. {error}") from None


def _dash_record(piece: _Numbered) -> str:
    object_id, column, row, turn_bits = piece
    turns = turn_bits & QUARTERS
    left, bottom = _in_first_cell(object_id, turns)
    x, y = (_tidy(round(each, 4)) for each in (left + BLOCK * column, bottom + BLOCK * row))
    return f"1,{object_id},2,{x},3,{y}" + f",6,{90 * turns}" * bool(turns) + ",4,1" * bool(turn_bits & FLIP_X)


@functools.cache
def _in_first_cell(object_id: int, turns: int) -> tuple[float, float]:
    """Where the editor would put its centre, in units. A pad, for one, lies on the cell's floor."""
    empty = new_dash_level("")
    x, y = objects_of(empty, new_row(empty, object_id, turns))[["x", "y"]].item()
    return x, y


def _tidy(cells: float) -> float:
    return int(cells) if cells.is_integer() else cells
