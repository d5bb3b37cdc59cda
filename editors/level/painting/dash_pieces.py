"""Dash's objects as pictures: a tile's worth, one under the cursor, or one for the palette."""

import functools
import math

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QTransform

from editors.level.colours import LevelColours
from editors.level.painting.dash_art import HALO, PieceArt
from editors.level.painting.dash_looks import LOOKS, SIZES, Layer, PieceLook
from editors.level.painting.dash_raster import PixelGrid, rasterised_objects, scales_of
from editors.level.painting.dash_tints import Drawn, drawn_of, tinted
from editors.level.painting.dash_walls import Walls
from editors.level.painting.dash_wash import IS_WASHED, PATCH_REACH, paint_wash
from editors.level.painting.sprites import blank
from editors.level.viewport import Viewport
from editors.shades import faded
from levels.dash.pieces import BLOCK, BY_ID, CLASS_NUMBERS, PX_A_UNIT
from levels.dash.source import DashSource, Objects
from levels.model import Level, Obstacles

_LARGEST_SPRITE = 200_000  # pixels; a larger piece is drawn afresh on each tile
_SMALLEST_BLOCK = 7  # pixels
_MOST_SPRITES = 1000  # on one tile
_MOST_SCENERY = 400  # on one tile, or moving in one frame
_MOST_OVERDRAW = 3
_NEVER_TURNS = np.isin(np.arange(len(BY_ID)), [each for each, look in LOOKS.items() if look.shape in ("orb", "coin")])
_IS_A_SLOPE = np.isin(BY_ID["piece_class"], (CLASS_NUMBERS["slope"], CLASS_NUMBERS["slope_hazard"]))
_BELOW_GROUND = 0.85  # how much of an object the ground hides


def paint_piece(painter: QPainter, view: Viewport, level: Level, row: Obstacles, colours: LevelColours) -> None:
    """One row, or several, that `level` could hold. Blocks are not joined."""
    ratio, objects = painter.device().devicePixelRatio(), drawn_of(level, np.atleast_2d(row))
    painter.save()
    painter.scale(1 / ratio, 1 / ratio)
    _paint_each(painter, colours, objects[objects["layer"] != Layer.UNSEEN], grid_of(view, ratio))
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


def grid_of(view: Viewport, ratio: float) -> PixelGrid:
    zoom = view.scale * ratio
    return PixelGrid(zoom * PX_A_UNIT, zoom * PX_A_UNIT, round(view.left * zoom), round(-view.top * zoom))


def has_room_for_sprites(grid: PixelGrid) -> bool:
    return BLOCK * grid.across >= _SMALLEST_BLOCK


def painted_objects(colours: LevelColours, objects: Drawn, grid: PixelGrid, size: int) -> QImage:
    """A square image. Decoration lies behind all that acts on a body."""
    if np.count_nonzero(objects["layer"] >= Layer.FILLER) > _MOST_SPRITES:
        return rasterised_objects(colours, objects, grid, (size, size))
    image = blank(size, size)
    with QPainter(image) as painter:
        _paint_pieces(painter, colours, objects.compress(objects["layer"] >= Layer.FILLER), grid)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
        _paint_each(painter, colours, objects.compress(objects["layer"] == Layer.SCENERY)[:_MOST_SCENERY], grid)
        paint_wash(painter, objects.compress(objects["layer"] == Layer.UNSEEN), grid, size, size)
        _sink_in_the_ground(painter, colours, grid)
    return image


def paint_moving_decoration(
    painter: QPainter, colours: LevelColours, objects: Drawn, grid: PixelGrid, size: QSize
) -> None:
    """The painter's units are the grid's pixels."""
    layers = objects["layer"]
    painter.save()
    painter.setClipRect(0, 0, size.width(), min(max(-grid.top, 0), size.height()))
    paint_wash(painter, objects.compress(layers == Layer.UNSEEN), grid, size.width(), size.height())
    scenery = objects.compress((layers > Layer.UNSEEN) & (layers <= Layer.FILLER))
    # The smallest come first, and together they may cover the picture only so many times.
    areas = np.abs(np.multiply(*scales_of(scenery))) * (2 * BLOCK * grid.across) ** 2 * (1 + 3 * (scenery["spin"] != 0))
    order = np.argsort(areas, kind="stable")[:_MOST_SCENERY]
    order = order[areas[order].cumsum() < _MOST_OVERDRAW * size.width() * size.height()]
    _paint_each(painter, colours, scenery.take(np.sort(order)), grid, is_moving=True)
    painter.restore()


def paint_moving_pieces(painter: QPainter, colours: LevelColours, objects: Drawn, grid: PixelGrid, size: QSize) -> None:
    """They are put together on a sheet of their own, because a wall's light falls on whatever lies under it."""
    objects = objects.compress(objects["layer"] > Layer.FILLER)
    if not len(objects):
        return
    (xs, ys), reaches = grid.pixels(objects["x"], objects["y"]), reaches_in(objects) * grid.across / PX_A_UNIT
    corners = (xs - reaches).min(), (ys - reaches).min(), (xs + reaches).max(), (ys + reaches).max()
    left, top, right, bottom = np.clip(corners, 0, [size.width(), size.height()] * 2).astype(int).tolist()
    if left == right or top == bottom:
        return
    grid = grid._replace(left=grid.left + left, top=grid.top + top)
    if not has_room_for_sprites(grid) or len(objects) > _MOST_SPRITES:
        sheet = rasterised_objects(colours, objects, grid, (right - left, bottom - top))
    else:
        sheet = blank(right - left, bottom - top)
        with QPainter(sheet) as on_sheet:
            _paint_pieces(on_sheet, colours, objects, grid, is_moving=True)
            _sink_in_the_ground(on_sheet, colours, grid)
    painter.drawImage(left, top, sheet)


def reaches_of(source: DashSource) -> tuple[NDArray[np.float64], float]:
    """Gives `reaches_in` for each record, and the most of those."""
    return _reaches(source, len(source.objects))


def reaches_in(objects: Objects) -> NDArray[np.float64]:
    """Says how many px from its centre each object's picture can reach, or -inf if it has none."""
    sizes, scale = SIZES[objects["id"]], np.maximum(*np.abs(scales_of(objects)))
    reaches: NDArray[np.float64] = (np.hypot(sizes["width"], sizes["height"]) / 2 + HALO) * scale * PX_A_UNIT
    reaches[sizes["layer"] == Layer.UNSEEN] = -np.inf
    may_be_washed = IS_WASHED[objects["id"]] | (sizes["layer"] == Layer.FILLER)
    reaches[may_be_washed] = PATCH_REACH * PX_A_UNIT
    return reaches


@functools.lru_cache(4)
def _reaches(source: DashSource, count: int) -> tuple[NDArray[np.float64], float]:
    reaches = reaches_in(source.objects[:count])
    return reaches, float(reaches.max(initial=0))


def _paint_pieces(
    painter: QPainter, colours: LevelColours, objects: Drawn, grid: PixelGrid, is_moving: bool = False
) -> None:
    layers = objects["layer"]
    is_wall = ((layers == Layer.SOLID) | (layers == Layer.FILLER)) & (objects["rotation"] % 90 == 0)
    order = np.argsort(layers, kind="stable")
    order = order[~is_wall[order]]
    behind, in_front = np.split(objects.take(order), layers[order].searchsorted([Layer.SOLID]))
    slopes = objects.compress(_IS_A_SLOPE[objects["id"]])
    walls = Walls(objects.compress(is_wall), grid, slopes)
    walls.paint_filler(painter, colours)
    _paint_each(painter, colours, behind, grid, is_moving)
    walls.paint_blocks(painter, colours)
    _paint_each(painter, colours, in_front, grid, is_moving)


def _sink_in_the_ground(painter: QPainter, colours: LevelColours, grid: PixelGrid) -> None:
    width, height = painter.device().width(), painter.device().height()
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
    painter.fillRect(0, min(max(-grid.top, 0), height), width, height, faded(colours.night, _BELOW_GROUND))


def _paint_each(
    painter: QPainter, colours: LevelColours, objects: Drawn, grid: PixelGrid, is_moving: bool = False
) -> None:
    if not len(objects):
        return
    spins = np.where(_NEVER_TURNS[objects["id"]], 0, objects["spin"])
    places = *grid.pixels(objects["x"], objects["y"]), spins, objects["opacity"]
    looks = objects["id"], objects["tint"], (objects["rotation"] % 360).round(), *scales_of(objects)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    for x, y, spin, opacity, object_id, tint, *shape in zip(*(each.tolist() for each in places + looks), strict=True):
        own, look = tinted(colours, tint), LOOKS[object_id]
        sprite, enlargement = _sprite(own, look, grid.across, *shape), 1.0
        while is_moving and not sprite:  # To draw a giant afresh in every frame would take too long.
            enlargement *= 2
            sprite = _sprite(own, look, grid.across / enlargement, *shape)
        painter.setOpacity(opacity)
        if sprite and not spin and enlargement == 1:
            painter.drawImage(x + sprite[1], y + sprite[2], sprite[0])
            continue
        painter.save()
        painter.translate(x, y)
        painter.rotate(spin)
        painter.scale(enlargement, enlargement)
        if sprite:
            painter.drawImage(sprite[1], sprite[2], sprite[0])
        else:
            _draw(painter, own, look, grid.across, *shape)
        painter.restore()
    painter.restore()


@functools.lru_cache(1500)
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
