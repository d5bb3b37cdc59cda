"""A level's obstacles as cached square tiles. Panning reuses them, and an edit repaints only those it changed."""

import functools
import itertools
import math
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QRegion

from editors.level.colours import LevelColours
from editors.level.painting.renderer import TILE, TilePlace
from editors.level.painting.renderers import renderer_of
from editors.level.painting.stand_ins import paint_stand_ins
from editors.level.viewport import Viewport
from levels.model import Level, Obstacles
from levels.motion import LoosePieces

_SECONDS_A_FRAME = 0.004  # after which it begins no other tile


class _Tile(NamedTuple):
    level: Level
    loose: LoosePieces | None  # which it leaves out
    rows: Obstacles
    image: QImage | None


class Tiles:
    def __init__(self, colours: LevelColours, repaint: Callable[[], object] | None = None) -> None:
        """With `repaint`, which asks for another frame, it spreads a screenful of slow tiles over several."""
        self._colours, self._repaint = colours, repaint
        self.has_gaps = False  # in the latest frame
        self._loose: LoosePieces | None = None
        self._zoom, self._left = 0.0, 0
        self._tiles: dict[tuple[int, int], _Tile] = {}
        self._last_whole = 1.0, self._tiles  # the zoom and the tiles of the last frame that had them all

    def paint(self, painter: QPainter, view: Viewport, level: Level, loose: LoosePieces | None = None) -> None:
        """It leaves out the `loose` pieces."""
        self._loose = loose
        ratio = painter.device().devicePixelRatio()
        allowance = _SECONDS_A_FRAME
        if view.scale * ratio != self._zoom:
            self._zoom, self._tiles = view.scale * ratio, {}
            if self.has_gaps:  # The zoom is changing faster than tiles can follow, so these would be thrown away too.
                allowance = 0
        left, top = round(view.left * self._zoom), round(-view.top * self._zoom)
        columns = range(left // TILE, math.ceil((left + view.width * ratio) / TILE))
        rows = range(top // TILE, math.ceil((top + view.height * ratio) / TILE))
        shown, gaps = self._fetch(level, columns, rows, allowance)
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
            if renderer_of(level).is_slow and self._tiles and left != self._left:
                shown |= self._ahead(level, columns.stop if left > self._left else columns.start - 1, rows)
        self._tiles, self._left, self.has_gaps = shown, left, bool(gaps)

    def _fetch(
        self, level: Level, columns: range, rows: range, allowance: float
    ) -> tuple[dict[tuple[int, int], _Tile], list[tuple[int, int]]]:
        """The tiles, and the places of those that there was no time for."""
        shown, gaps, seconds = {}, [], 0.0
        for key in itertools.product(columns, rows):
            if tile := self._kept(level, *key):
                shown[key] = tile
            elif seconds < allowance or not (renderer_of(level).is_slow and self._repaint):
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
        paint_stand_ins(painter, self._colours, level, self._zoom, region, earlier, self._loose)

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
        if not old or (old.level is level and old.loose is self._loose):
            return old
        is_alike = renderer_of(level).look_alike(old.level, level)
        if is_alike and np.array_equal(old.rows, self._rows_near(level, column, row)):
            return old._replace(level=level, loose=self._loose)
        return None

    def _tile(self, level: Level, column: int, row: int) -> _Tile:
        rows, place = self._rows_near(level, column, row), TilePlace(self._zoom, column, row)
        image = renderer_of(level).tile(self._colours, level, rows, place) if len(rows) else None
        return _Tile(level, self._loose, rows, image)

    def _rows_near(self, level: Level, column: int, row: int) -> Obstacles:
        rows = renderer_of(level).rows_near(level, TilePlace(self._zoom, column, row))
        return self._loose.left_out_of(rows) if self._loose else rows


def _area(column: int, row: int, side: float) -> QRect:
    left, top, right, bottom = (round(side * each) for each in (column, row, column + 1, row + 1))
    return QRect(left, top, right - left, bottom - top)
