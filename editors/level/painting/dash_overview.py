"""A whole Dash level in one small image, of which an edit repaints only the stretch that it changed."""

import math

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter

from editors.level.colours import LevelColours
from editors.level.painting.dash_pieces import reaches_of
from editors.level.painting.dash_raster import PixelGrid, rasterised_objects
from editors.level.painting.renderer import Overview, Renderer, StripPlace
from editors.level.painting.sprites import blank
from levels.dash.objects import objects_of, source_of
from levels.dash.pieces import PX_A_UNIT
from levels.model import Level, Obstacles, X

_MOST_AT_ONCE = 25_000  # objects, about


class DashOverview(Overview):
    def __init__(self, colours: LevelColours, renderer: Renderer) -> None:
        super().__init__(colours, renderer)
        self._image = QImage()
        self._level, self._grid = Level.of(""), PixelGrid(0, 0, 0, 0)
        self._outdated = range(0)  # columns of pixels

    @property
    def is_whole(self) -> bool:
        return not self._outdated

    def picture(self, level: Level, place: StripPlace, size: QSize) -> QImage:
        grid = PixelGrid(place.across * PX_A_UNIT, place.up * PX_A_UNIT, round(place.left), round(place.top))
        zoom, reach = grid.across / PX_A_UNIT, reaches_of(source_of(level))[1]
        if (level.source, grid, size) != (self._level.source, self._grid, self._image.size()):
            if (level.source, size) != (self._level.source, self._image.size()):
                self._image = blank(size.width(), size.height())
            self._outdated = range(size.width())
        elif len(xs := _changed_xs(self._level.obstacles, level.obstacles)):
            ends = [
                max(math.floor((xs.min() - reach) * zoom) - grid.left - 2, 0),
                min(math.ceil((xs.max() + reach) * zoom) - grid.left + 2, size.width()),
                *((self._outdated.start, self._outdated.stop) if self._outdated else ()),
            ]
            self._outdated = range(max(min(ends), 0), min(max(ends), size.width()))
        self._level, self._grid = level, grid
        if self._outdated:
            self._paint_a_part(zoom, reach)
        return self._image

    def _paint_a_part(self, zoom: float, reach: float) -> None:
        level, grid, left = self._level, self._grid, self._outdated.start

        def rows_until(right: int) -> Obstacles:
            return level.between((left + grid.left - 2) / zoom - reach, (right + grid.left + 2) / zoom + reach)

        parts = len(rows_until(self._outdated.stop)) // _MOST_AT_ONCE + 1
        width = math.ceil(len(self._outdated) / parts)
        part, objects = grid._replace(left=grid.left + left), objects_of(level, rows_until(left + width))
        with QPainter(self._image) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.drawImage(left, 0, rasterised_objects(self.colours, objects, part, (width, self._image.height())))
        self._outdated = self._outdated[width:]


def _changed_xs(before: Obstacles, after: Obstacles) -> Obstacles:
    """Of the rows between those that both begin with and those that both end with."""
    start = _rows_alike(before, after)
    end = _rows_alike(before[start:][::-1], after[start:][::-1])
    return np.concatenate([rows[start : len(rows) - end, X] for rows in (before, after)])


def _rows_alike(first: Obstacles, second: Obstacles) -> int:
    count = min(len(first), len(second))
    differs = first[:count] != second[:count]
    return int(differs.argmax()) // first.shape[1] if differs.any() else count
