"""Takes obstacles into a Dash level, and out of one as plain boxes and spikes."""

import numpy as np

from levels.dash.gmd import records_of
from levels.dash.objects import FLIP_Y, QUARTERS, file_order, new_row, rows_for
from levels.dash.pieces import BY_ID, CLASS_NUMBERS, Role
from levels.model import CELL, HALF_CELL, KIND, TURN, Kind, Level, Obstacles, X, Y
from levels.pieces import PieceEffect, Shape, by_kind

_BLOCK_ID, _SPIKE_ID = 1, 8
_KILLS = by_kind(lambda piece: piece.effect is PieceEffect.KILLS)
_HANGS = by_kind(lambda piece: piece.hitbox.shape is Shape.POINTS_DOWN)


def adopted(other: Level, level: Level) -> Obstacles:
    """Gives the obstacles of `other` as rows of the Dash `level`. Another Dash level's objects arrive whole."""
    if other.source:
        return rows_for(level, records_of(other, other.obstacles[file_order(other)]))
    classic = other.obstacles
    rows: Obstacles = np.concatenate([new_row(level, _BLOCK_ID), new_row(level, _SPIKE_ID)])[_KILLS[classic[:, KIND]]]
    rows[:, :KIND], rows[:, TURN] = classic[:, :KIND], FLIP_Y * _HANGS[classic[:, KIND]]
    return rows


def plain_rows(level: Level) -> Obstacles:
    """Only blocks and spikes come along, and each fills the cell that holds its centre."""
    dash = level.obstacles
    figures = BY_ID[dash[:, KIND]]
    is_solid = figures["role"] == Role.SOLID
    hangs = (dash[:, TURN] & QUARTERS == 2) != (dash[:, TURN] & FLIP_Y > 0)
    kinds = np.where(is_solid, Kind.BOX, np.where(hangs, Kind.HANGING_SPIKE, Kind.SPIKE))
    rows = np.column_stack([dash[:, X] // CELL * CELL + HALF_CELL, (dash[:, Y] + HALF_CELL) // CELL * CELL, kinds])
    return np.unique(rows[is_solid | (figures["piece_class"] == CLASS_NUMBERS["hazard"])], axis=0).astype(np.int32)
