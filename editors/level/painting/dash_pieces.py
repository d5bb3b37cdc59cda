"""Dash's objects as pictures: a tile's worth, one under the cursor, or one for the palette."""

import functools
import math

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from editors.level.colours import LevelColours
from editors.level.painting.dash_art import HALO, PieceArt
from editors.level.painting.dash_looks import LOOKS, SIZES, Layer, PieceLook
from editors.level.painting.dash_raster import PixelGrid, rasterised_objects, scales_of
from editors.level.painting.dash_walls import Walls
from editors.level.painting.sprites import blank
from editors.level.viewport import Viewport
from editors.shades import faded
from levels.dash.objects import objects_of
from levels.dash.pieces import BLOCK, BY_ID, CLASS_NUMBERS, PX_A_UNIT
from levels.dash.source import DashSource, Objects
from levels.model import Level, Obstacles

_LARGEST_SPRITE = 200_000  # pixels; a larger piece is drawn afresh on each tile
_SMALLEST_BLOCK = 7  # pixels
_MOST_SPRITES = 1000  # on one tile
_BELOW_GROUND = 0.85  # how much of an object the ground hides


def paint_piece(painter: QPainter, view: Viewport, level: Level, row: Obstacles, colours: LevelColours) -> None:
    """One row, or several, that `level` could hold. Blocks are not joined."""
    ratio, objects = painter.device().devicePixelRatio(), objects_of(level, np.atleast_2d(row))
    zoom = view.scale * ratio
    painter.save()
    painter.scale(1 / ratio, 1 / ratio)
    grid = PixelGrid(zoom * PX_A_UNIT, zoom * PX_A_UNIT, round(view.left * zoom), round(-view.top * zoom))
    _paint_each(painter, colours, objects[SIZES["layer"][objects["id"]] != Layer.UNSEEN], grid)
    painter.restore()


def piece_picture(object_id: int, size: int, colours: LevelColours) -> QImage:
    """`size` pixels square. It is blank for what is not drawn."""
    image = blank(size, size)
    if look := LOOKS.get(object_id):
        look = look._replace(height=min(look.height, 52)) if look.shape in ("portal", "speed") else look
        longest = max(look.width, look.height)
        zoom = size / (max(longest, BLOCK) + 8 if look.shape != "saw" else 0.7 * longest + 30)
        with QPainter(image) as painter:
            painter.translate(size / 2, size / 2)
            painter.scale(zoom, zoom)
            PieceArt(painter, colours, look, 1 / zoom, has_halo=False).paint()
    return image


def painted_objects(colours: LevelColours, objects: Objects, grid: PixelGrid, size: int) -> QImage:
    """A square image of objects that are all drawn."""
    if BLOCK * grid.across < _SMALLEST_BLOCK or len(objects) > _MOST_SPRITES:
        return rasterised_objects(colours, objects, grid, (size, size))
    layers, image = SIZES["layer"][objects["id"]], blank(size, size)
    layers[(layers == Layer.SOLID) & objects["no_hitbox"]] = Layer.FILLER
    is_wall = ((layers == Layer.SOLID) | (layers == Layer.FILLER)) & (objects["rotation"] % 90 == 0)
    slopes = objects[BY_ID["piece_class"][objects["id"]] == CLASS_NUMBERS["slope"]]
    walls = Walls(objects[is_wall], layers[is_wall] == Layer.SOLID, grid, slopes)
    ground = min(max(-grid.top, 0), size)
    order = np.argsort(layers, kind="stable")
    order = order[~is_wall[order]]
    scenery, behind, in_front = np.split(objects[order], layers[order].searchsorted([Layer.FILLER, Layer.SOLID]))
    with QPainter(image) as painter:
        walls.paint_filler(painter, colours)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        _paint_each(painter, colours, behind, grid)
        walls.paint_blocks(painter, colours)
        _paint_each(painter, colours, in_front, grid)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
        _paint_each(painter, colours, scenery, grid)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
        painter.fillRect(0, ground, size, size, faded(colours.night, _BELOW_GROUND))
    return image


def reaches_of(source: DashSource) -> tuple[NDArray[np.float64], float]:
    """How many px from its centre each record's picture can reach, or -inf if it has none, and the most of those."""
    return _reaches(source, len(source.objects))


@functools.lru_cache(4)
def _reaches(source: DashSource, count: int) -> tuple[NDArray[np.float64], float]:
    objects = source.objects[:count]
    sizes, scale = SIZES[objects["id"]], np.maximum(*np.abs(scales_of(objects)))
    reaches = (np.hypot(sizes["width"], sizes["height"]) / 2 + HALO) * scale * PX_A_UNIT
    reaches[sizes["layer"] == Layer.UNSEEN] = -np.inf
    return reaches, float(reaches.max(initial=0))


def _paint_each(painter: QPainter, colours: LevelColours, objects: Objects, grid: PixelGrid) -> None:
    if not len(objects):
        return
    columns = *grid.pixels(objects["x"], objects["y"]), objects["id"], (objects["rotation"] % 360).round()
    for x, y, object_id, turn, wide, tall in zip(
        *(each.tolist() for each in (*columns, *scales_of(objects))), strict=True
    ):
        how = colours, LOOKS[object_id], grid.across, turn, wide, tall
        if sprite := _sprite(*how):
            painter.drawImage(x + sprite[1], y + sprite[2], sprite[0])
        else:
            painter.save()
            painter.translate(x, y)
            _draw(painter, *how)
            painter.restore()


@functools.lru_cache(640)
def _sprite(
    colours: LevelColours, look: PieceLook, zoom: float, turn: float, wide: float, tall: float
) -> tuple[QImage, int, int] | None:
    """With its corner's place from the object's centre."""
    halo = 9 if look.layer == Layer.SCENERY else HALO
    box = QRectF(-look.width / 2 - halo, -look.height / 2 - halo, look.width + 2 * halo, look.height + 2 * halo)
    area: QRect = QTransform().rotate(turn).scale(zoom * wide, zoom * tall).mapRect(box).toAlignedRect()
    if area.width() * area.height() > _LARGEST_SPRITE:
        return None
    image = blank(max(area.width(), 1), max(area.height(), 1))
    with QPainter(image) as painter:
        painter.translate(-area.topLeft())
        _draw(painter, colours, look, zoom, turn, wide, tall)
    return image, area.left(), area.top()


def _draw(
    painter: QPainter,
    colours: LevelColours,
    look: PieceLook,
    zoom: float,
    turn: float,
    wide: float,
    tall: float,
) -> None:
    if look.shape in ("portal", "orb", "coin", "speed"):  # a flip does not change what their glyphs mean
        turn, wide, tall = (turn + 90) % 180 - 90 if look.shape in ("portal", "speed") else 0, abs(wide), abs(tall)
    if abs(wide * tall) > 1e-6:
        painter.rotate(turn)
        painter.scale(zoom * wide, zoom * tall)
        PieceArt(painter, colours, look, 1 / (zoom * math.sqrt(abs(wide * tall))), turn).paint()
