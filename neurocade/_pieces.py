"""Between a level and its pieces, which are named and placed in cells."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from levels.dash.gmd import new_dash_level
from levels.dash.objects import FLIP_Y, QUARTERS, file_order, new_row, objects_of
from levels.dash.pieces import BLOCK, MAX_ID, PALETTE
from levels.errors import LevelError
from levels.model import CELL, DASH, HALF_CELL, MAX_X, MAX_Y, TURN, Level, most_obstacles
from levels.pieces import KINDS, PIECES
from neurocade._arguments import number, one_of, shown, whole
from sandbox.storage.errors import UserError

_DASH_IDS = {piece.title.lower().replace(" ", "_").replace("×", "x"): piece.object_id for piece in PALETTE}
_DASH_NAMES = {object_id: name for name, object_id in _DASH_IDS.items()}
# Each name's id and quarter turns. The classic ones work too, so that one list can be tried under both rules.
_IN_DASH = {name: (object_id, 0) for name, object_id in _DASH_IDS.items()} | {"box": (1, 0), "hanging_spike": (8, 2)}
_LAST_COLUMN, _LAST_ROW = MAX_X // CELL, MAX_Y // CELL


class PlacedPiece(NamedTuple):
    kind: str | int
    column: float
    row: float
    turns: int = 0


def level_of(name: str, pieces: Iterable[Sequence[str | float]], rules: str) -> Level:
    most = most_obstacles(rules)
    given = list(itertools.islice(pieces, most + 1))
    if len(given) > most:
        raise LevelError(f"A level holds at most {most:,} pieces.")
    placed = [_checked(place, piece, rules) for place, piece in enumerate(given, 1)]
    if rules == DASH:
        return new_dash_level(name, list(map(_dash_record, placed)))
    return Level.of(name, [(round(CELL * x + HALF_CELL), round(CELL * y), kind) for kind, x, y, _ in placed])


def pieces_in(level: Level) -> list[PlacedPiece]:
    if level.rules != DASH:
        rows = level.obstacles.tolist()
        return [PlacedPiece(PIECES[kind].name, _tidy((x - HALF_CELL) / CELL), _tidy(y / CELL)) for x, y, kind in rows]
    obstacles, pieces = level.obstacles[file_order(level)], []
    turns = (obstacles[:, TURN] + 2 * (obstacles[:, TURN] & FLIP_Y > 0)) & QUARTERS
    objects = objects_of(level, obstacles)[["id", "x", "y"]]
    for (object_id, x, y), turn in zip(objects.tolist(), turns.tolist(), strict=True):
        left, bottom = _in_first_cell(object_id, turn)
        column, row = _tidy((x - left) / BLOCK), _tidy((y - bottom) / BLOCK)
        pieces.append(PlacedPiece(_DASH_NAMES.get(object_id, object_id), column, row, turn))
    return pieces


def _checked(place: int, piece: object, rules: str) -> tuple[int, float, float, int]:
    """Its kind is a number: a place in PIECES, or in Dash an object id."""
    try:
        if not isinstance(piece, tuple | list) or len(piece) not in (3, 4):
            raise UserError('A piece is its kind, column and row, such as ("spike", 8, 0).')
        kind, column, row, turns = PlacedPiece(*piece)
        turns = whole("Its quarter turns", turns, 0, 3)
        if rules != DASH:
            if turns:
                raise UserError("Classic pieces cannot be turned.")
            kind = KINDS[one_of("In a classic level, its kind", kind, KINDS)]
        elif isinstance(kind, str):
            kind, own_turns = _IN_DASH[one_of("Its kind", kind, _IN_DASH)]
            turns = (turns + own_turns) % 4
        else:
            kind = whole("An object id", kind, 1, MAX_ID)
        column = number("Its column", column, -_LAST_COLUMN, _LAST_COLUMN)
        return kind, column, number("Its row", row, -_LAST_ROW, _LAST_ROW), turns
    except UserError as error:
        raise LevelError(f"Piece {place:,} is {shown(piece)}. {error}") from None


def _dash_record(piece: tuple[int, float, float, int]) -> str:
    object_id, column, row, turns = piece
    left, bottom = _in_first_cell(object_id, turns)
    x, y = (_tidy(round(each, 4)) for each in (left + BLOCK * column, bottom + BLOCK * row))
    return f"1,{object_id},2,{x},3,{y}" + f",6,{90 * turns}" * bool(turns)


@functools.cache
def _in_first_cell(object_id: int, turns: int) -> tuple[float, float]:
    """Where the editor would put its centre, in units. A pad, for one, lies on the cell's floor."""
    empty = new_dash_level("")
    x, y = objects_of(empty, new_row(empty, object_id, turns))[["x", "y"]].item()
    return x, y


def _tidy(cells: float) -> float:
    return int(cells) if cells.is_integer() else cells
