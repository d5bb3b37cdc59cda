"""A level's obstacles as cached square tiles. Panning reuses them, and an edit repaints only those it changed."""

import functools
import itertools
import math
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QRegion

from editors.level.colours import LevelColours
from editors.level.painting import sprites
from editors.level.painting.dash_pieces import painted_objects, reaches_of
from editors.level.painting.dash_raster import PixelGrid
from editors.level.painting.raster import rasterised
from editors.level.painting.stand_ins import paint_stand_ins
from editors.level.viewport import Viewport
from levels.dash.objects import objects_of
from levels.dash.pieces import PX_A_UNIT
from levels.model import CELL, HALF_CELL, KIND, RECORD, Level, Obstacles, X, Y, sort_keys
from levels.pieces import Look, Piece, by_kind

TILE = 256  # device pixels

_SECONDS_A_FRAME = 0.004  # after which it begins no other tile
_SMALLEST_SPRITE = 9
_MOST_SPRITES = 2000  # on one tile, which only overlapping obstacles reach
_REACH = 2 * CELL  # beyond a tile, for glow and for the neighbours that shape a box
_NEIGHBOURS = {sprites.TOP: (0, CELL), sprites.RIGHT: (CELL, 0), sprites.BOTTOM: (0, -CELL), sprites.LEFT: (-CELL, 0)}


class _Tile(NamedTuple):
    level: Level
    rows: Obstacles
    image: QImage | None


class Tiles:
    def __init__(self, colours: LevelColours, repaint: Callable[[], object] | None = None) -> None:
        """With `repaint`, which asks for another frame, it spreads a screenful of Dash tiles over several."""
        self._colours, self._repaint = colours, repaint
        self.has_gaps = False  # in the latest frame
        self._zoom, self._left = 0.0, 0
        self._tiles: dict[tuple[int, int], _Tile] = {}
        self._last_whole = 1.0, self._tiles  # the zoom and the tiles of the last frame that had them all

    def paint(self, painter: QPainter, view: Viewport, level: Level) -> None:
        ratio = painter.device().devicePixelRatio()
        if view.scale * ratio != self._zoom:
            self._zoom, self._tiles = view.scale * ratio, {}
        left, top = round(view.left * self._zoom), round(-view.top * self._zoom)
        columns = range(left // TILE, math.ceil((left + view.width * ratio) / TILE))
        rows = range(top // TILE, math.ceil((top + view.height * ratio) / TILE))
        shown, gaps = self._fetch(level, columns, rows)
        for (column, row), tile in shown.items():
            if tile.image:
                place = (column * TILE - left, row * TILE - top, TILE, TILE)
                painter.drawImage(QRectF(*(each / ratio for each in place)), tile.image)
        if gaps and self._repaint:
            painter.save()
            painter.scale(1 / ratio, 1 / ratio)
            painter.translate(-left, -top)
            self._fill(painter, level, gaps)
            painter.restore()
            self._repaint()
        else:
            self._last_whole = self._zoom, shown
            if level.source and self._tiles and left != self._left:
                shown |= self._ahead(level, columns.stop if left > self._left else columns.start - 1, rows)
        self._tiles, self._left, self.has_gaps = shown, left, bool(gaps)

    def _fetch(
        self, level: Level, columns: range, rows: range
    ) -> tuple[dict[tuple[int, int], _Tile], list[tuple[int, int]]]:
        """The tiles, and the places of those that there was no time for."""
        shown, gaps, seconds = {}, [], 0.0
        for key in itertools.product(columns, rows):
            if tile := self._kept(level, *key):
                shown[key] = tile
            elif seconds < _SECONDS_A_FRAME or not (level.source and self._repaint):
                began = time.perf_counter()
                shown[key] = self._tile(level, *key)
                seconds += time.perf_counter() - began
            else:
                gaps.append(key)
        return shown, gaps

    def _fill(self, painter: QPainter, level: Level, gaps: list[tuple[int, int]]) -> None:
        zoom, tiles = self._last_whole
        region = functools.reduce(QRegion.united, (_area(*key, TILE) for key in gaps), QRegion())
        earlier = (
            (_area(*key, TILE * self._zoom / zoom), tile.image)
            for key, tile in tiles.items()
            if tile.level.source is level.source
        )
        paint_stand_ins(painter, self._colours, level, self._zoom, region, earlier)

    def _ahead(self, level: Level, column: int, rows: range) -> dict[tuple[int, int], _Tile]:
        """The column that comes into view next gains one picture a frame, so that no frame has to paint it all."""
        ahead = {(column, row): self._tiles[column, row] for row in rows if (column, row) in self._tiles}
        for row in rows:
            if (column, row) not in ahead:
                tile = ahead[column, row] = self._tile(level, column, row)
                if tile.image:
                    break
        return ahead

    def _kept(self, level: Level, column: int, row: int) -> _Tile | None:
        """The tile from before, unless an edit has changed it."""
        old = self._tiles.get((column, row))
        if not old or old.level is level:
            return old
        is_alike = old.level.source is level.source and np.array_equal(old.rows, self._rows_near(level, column, row))
        return old._replace(level=level) if is_alike else None

    def _tile(self, level: Level, column: int, row: int) -> _Tile:
        rows = self._rows_near(level, column, row)
        if not len(rows):
            return _Tile(level, rows, None)
        if level.source:
            grid = PixelGrid(self._zoom * PX_A_UNIT, self._zoom * PX_A_UNIT, column * TILE, row * TILE)
            return _Tile(level, rows, painted_objects(self._colours, objects_of(level, rows), grid, TILE))
        return _Tile(level, rows, self._painted(rows, column, row))

    def _rows_near(self, level: Level, column: int, row: int) -> Obstacles:
        span = TILE / self._zoom
        if level.source:
            (reaches, most), middle, half = reaches_of(level.source), (column + 0.5) * span, (TILE / 2 + 2) / self._zoom
            half += HALF_CELL  # for the neighbours that shape a wall
            rows = level.between(middle - half - most, middle + half + most)
            away = np.maximum(np.abs(rows[:, X] - middle), np.abs(rows[:, Y] + (HALF_CELL + (row + 0.5) * span)))
            return rows.compress(away < half + reaches.take(rows[:, RECORD]), axis=0)
        reach = _REACH + 2 / self._zoom
        rows = level.between(column * span - reach, (column + 1) * span + reach)
        return rows.compress(np.abs(rows[:, Y] + (HALF_CELL + (row + 0.5) * span)) < span / 2 + reach, axis=0)

    def _painted(self, rows: Obstacles, column: int, row: int) -> QImage:
        size = math.ceil(CELL * self._zoom - 1e-6)
        lefts = np.floor((rows[:, X] - HALF_CELL) * self._zoom + 1e-6).astype(np.int64) - column * TILE
        tops = np.floor((rows[:, Y] + CELL) * -self._zoom + 1e-6).astype(np.int64) - row * TILE
        if size < _SMALLEST_SPRITE or len(rows) > _MOST_SPRITES:
            return rasterised(self._colours, lefts, tops, rows[:, KIND], (size, size), (TILE, TILE))
        margin = sprites.margin(size)
        table = np.column_stack([lefts - margin, tops - margin, rows[:, KIND], _open_sides(rows)])
        image = sprites.blank(TILE, TILE)
        with QPainter(image) as painter:
            for left, top, kind, sides in table[np.argsort(rows[:, KIND], kind="stable")].tolist():
                painter.drawImage(left, top, sprites.obstacle_sprite(self._colours, size, kind, sides))
        return image


def _area(column: int, row: int, side: float) -> QRect:
    left, top, right, bottom = (round(side * each) for each in (column, row, column + 1, row + 1))
    return QRect(left, top, right - left, bottom - top)


def _open_sides(rows: Obstacles) -> NDArray[np.int64]:
    """For each block, the sides that touch neither one of its kind nor the ground."""
    keys, touching = sort_keys(rows), np.zeros(len(rows), np.int64)
    for side, (dx, dy) in _NEIGHBOURS.items():
        beside = sort_keys(rows + np.array([dx, dy, 0]))
        touching += side * (keys.take(keys.searchsorted(beside), mode="clip") == beside)
    touching[rows[:, Y] == 0] |= sprites.BOTTOM
    return sprites.ALL_SIDES & ~(touching & _JOINING_SIDES[rows[:, KIND]])


def _joining_sides(piece: Piece) -> int:
    """Those that lie against the same piece in the next cell."""
    across = (sprites.LEFT | sprites.RIGHT) * (piece.hitbox.half_width == HALF_CELL)
    up = (sprites.TOP | sprites.BOTTOM) * (piece.hitbox.height == CELL)
    return across | up if piece.look is Look.BLOCK else 0


_JOINING_SIDES = by_kind(_joining_sides)
