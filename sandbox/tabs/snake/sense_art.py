"""What a snake senses, drawn on its board: one small painter for each group of senses."""

from collections.abc import Callable, Iterator

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from sandbox.games.snake.rules import LEFT, RIGHT, STRAIGHT
from sandbox.games.snake.sense_table import FOOD_SIGHT
from sandbox.tabs.snake.art import Grid, paint_cross, stroke
from sandbox.tabs.snake.scene import BoardState, Place, Sensed, moved
from sandbox.ui import theme

MARKS = (
    "Frames mark the safe moves, the chosen one brightest, and a cross marks a deadly one.",
    "Blue rays and dots show what is clear and what is blocked.",
    "Gold leads to the apple, and a ring marks the tail.",
    "A violet diamond on a wall is filled when that wall is an odd number of cells away.",
    "A blue wash is the room that the flood fill finds.",
    "A gold ring marks the move with the shortest path to the apple, and a violet square each that can reach the tail.",
)
LEGEND = " ".join(MARKS)

_AROUND = {
    "block ahead": (1, 0),
    "block left": (0, -1),
    "block right": (0, 1),
    "corner left": (1, -1),
    "corner right": (1, 1),
}


def paint_senses(painter: QPainter, grid: Grid, scene: BoardState, only: str = "") -> None:
    if scene.sensed:
        for group in reversed(scene.sensed.settings.sense_groups):
            if only in ("", group):
                _PAINTERS[group](painter, grid, scene, scene.sensed)


def _moves(scene: BoardState) -> Iterator[tuple[int, int, Place]]:
    """Gives each move's turn, its heading and the cell that it enters."""
    for turn in (LEFT, STRAIGHT, RIGHT):
        yield turn, scene.heading + turn, moved(scene.head, scene.heading + turn)


def _chosen(scene: BoardState) -> tuple[int, Place]:
    return scene.heading + scene.turn, moved(scene.head, scene.heading + scene.turn)


def _spot(grid: Grid, place: Place) -> QPointF:
    """Returns a cell's centre, or the nearest point on the wall for a cell outside."""
    return grid.centre(*(min(max(each, -0.5), side - 0.5) for each, side in zip(place, grid.board, strict=True)))


def _fine(grid: Grid) -> float:
    return max(grid.side * 0.045, 1)


def _paint_safety(painter: QPainter, grid: Grid, scene: BoardState, sensed: Sensed) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for turn, _, cell in _moves(scene):
        if sensed.value(turn, "safe"):
            painter.setPen(stroke(theme.faded(theme.INK, 0.9 if turn == scene.turn else 0.28), _fine(grid)))
            painter.drawRoundedRect(grid.square(cell, 0.88), grid.side * 0.2, grid.side * 0.2)
        else:
            paint_cross(painter, _spot(grid, cell), grid.side * 0.13, stroke(theme.RED, 2 * _fine(grid)))


def _paint_food_line(painter: QPainter, grid: Grid, scene: BoardState, sensed: Sensed) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    for turn, heading, cell in _moves(scene):
        sees = sensed.value(turn, "food in line")
        radius = grid.side * (0.11 if sees else 0.05)
        painter.setBrush(theme.faded(theme.GOLD, 1 if sees else 0.45))
        for place in (moved(cell, heading, cells) for cells in range(FOOD_SIGHT)):
            if scene.is_inside(place) and place != scene.apple:
                painter.drawEllipse(grid.centre(*place), radius, radius)


def _paint_surroundings(painter: QPainter, grid: Grid, scene: BoardState, sensed: Sensed) -> None:
    for turn, heading, cell in _moves(scene):
        if clear := round(sensed.value(turn, "free ray") * max(scene.board)):
            last, blocked = (grid.centre(*moved(cell, heading, clear + each)) for each in (-1, 0))
            painter.setPen(stroke(theme.faded(theme.CYAN, 0.8 if turn == scene.turn else 0.35), _fine(grid)))
            painter.drawLine(grid.centre(*cell), (last + blocked) / 2)
    heading, cell = _chosen(scene)
    painter.setPen(stroke(theme.CYAN, _fine(grid) * 0.8))
    for sense, (ahead, rightward) in _AROUND.items():
        painter.setBrush(theme.NIGHT if sensed.value(scene.turn, sense) else Qt.BrushStyle.NoBrush)
        radius = grid.side * (0.12 if sensed.value(scene.turn, sense) else 0.03)
        painter.drawEllipse(_spot(grid, moved(moved(cell, heading, ahead), heading + 1, rightward)), radius, radius)


def _paint_food(painter: QPainter, grid: Grid, scene: BoardState, sensed: Sensed) -> None:
    heading, cell = _chosen(scene)
    corner = moved(cell, heading, round(sensed.value(scene.turn, "food forward") * max(scene.board)))
    painter.setPen(stroke(theme.faded(theme.GOLD, 0.8), _fine(grid), Qt.PenStyle.DotLine))
    painter.drawPolyline([_spot(grid, place) for place in (cell, corner, scene.apple)])


def _paint_body(painter: QPainter, grid: Grid, scene: BoardState, sensed: Sensed) -> None:
    painter.setPen(stroke(theme.faded(theme.INK, 0.6), _fine(grid)))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    tail, ahead = scene.body[-1], scene.body[-2]
    glide = 0 if _chosen(scene)[1] == scene.apple else scene.glide
    painter.drawEllipse(grid.centre(*(tail + (ahead - tail) * glide)), grid.side * 0.16, grid.side * 0.16)


def _paint_parity(painter: QPainter, grid: Grid, scene: BoardState, sensed: Sensed) -> None:
    heading, cell = _chosen(scene)
    reach = max(grid.side * 0.14, 4)
    painter.setPen(stroke(theme.VIOLET, 1.5))
    for sense, towards in (("odd ahead", heading), ("odd left", heading + LEFT)):
        spot = _spot(grid, moved(cell, towards, max(scene.board)))
        painter.setBrush(theme.VIOLET if sensed.value(scene.turn, sense) > 0 else theme.NIGHT)
        painter.drawPolygon([spot + QPointF(x, y) * reach for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))])


def _paint_flood(painter: QPainter, grid: Grid, scene: BoardState, sensed: Sensed) -> None:
    assert sensed.room is not None
    rows, edges = np.nonzero(np.diff(sensed.room, axis=1, prepend=False, append=False))
    for y, first, last in zip(rows[::2].tolist(), edges[::2].tolist(), edges[1::2].tolist(), strict=True):
        painter.fillRect(grid.square((first, y)).united(grid.square((last - 1, y))), theme.faded(theme.BLUE, 0.13))


def _paint_paths(painter: QPainter, grid: Grid, scene: BoardState, sensed: Sensed) -> None:
    for turn, _, cell in _moves(scene):
        if sensed.value(turn, "tail in reach"):
            painter.fillRect(grid.square(cell, 0.2), theme.VIOLET)
        if sensed.value(turn, "best for food"):
            painter.setPen(stroke(theme.GOLD, _fine(grid)))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(grid.square(cell, 0.56))


_PAINTERS: dict[str, Callable[[QPainter, Grid, BoardState, Sensed], None]] = {
    "safety": _paint_safety,
    "food_line": _paint_food_line,
    "surroundings": _paint_surroundings,
    "food": _paint_food,
    "body": _paint_body,
    "parity": _paint_parity,
    "flood_fill": _paint_flood,
    "paths": _paint_paths,
}
