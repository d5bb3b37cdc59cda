"""Dash's blocks of any size, joined into shapes with one lit outline."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QRadialGradient, QTransform

from editors.level.colours import LevelColours
from editors.level.painting.dash_looks import OUTER_SIDES, Layer
from editors.level.painting.dash_raster import PixelGrid, boxes_of, covered, scales_of
from editors.level.painting.dash_tints import Drawn, solidity, tinted
from editors.level.painting.raster import Pixels
from editors.level.painting.sprites import ALL_SIDES, BOTTOM, GLOW, LEFT, RIGHT, TOP, blank, fading
from editors.shades import faded, mixed
from levels.dash.pieces import BLOCK
from levels.dash.source import Objects

_Mode = QPainter.CompositionMode
_SMALLEST_PANEL, _LARGEST_PANEL = 14, 320  # pixels
_STEPS = 10  # of opacity
_FAINTEST_FACE = 0.45
_STRENGTHS = (1.0, 0.62, 0.75, 0.62)  # of the top, right, bottom and left: what can be stood on shines most


class Walls:
    """Blocks and filler that stand at quarter turns. Light falls on whatever the image already holds."""

    def __init__(self, objects: Drawn, grid: PixelGrid, slopes: Drawn) -> None:
        self._objects = objects = objects.take(np.argsort(objects["opacity"], kind="stable"))  # The plainest is on top.
        self._is_solid, self._grid, self._slopes = objects["layer"] == Layer.SOLID, grid, slopes
        self._boxes = boxes_of(objects, grid)
        self._block, self._ground = BLOCK * grid.across, -grid.top

    def paint_filler(self, painter: QPainter, colours: LevelColours) -> None:
        self._paint_faces(painter, colours, is_solid=False)

    def paint_blocks(self, painter: QPainter, colours: LevelColours) -> None:
        if not self._is_solid.any():
            return
        self._paint_faces(painter, colours, is_solid=True)
        line, glow, depth = max(round(self._block / 24), 1), round(GLOW * self._block), round(self._block / 2)
        sides = list(enumerate(zip(_STRENGTHS, self._edges(), strict=True)))
        painter.save()
        painter.setCompositionMode(_Mode.CompositionMode_SourceAtop)
        for turn, (strength, edges) in sides:
            painter.setTransform(QTransform().rotate(90 * turn))
            for left, right, y, _, style in edges:
                painter.drawImage(
                    QRectF(left, y, right - left, depth), _lights(colours, style, strength, glow, depth).inward
                )
        painter.setCompositionMode(_Mode.CompositionMode_SourceOver)
        for turn, (strength, edges) in sides:
            painter.setTransform(QTransform().rotate(90 * turn))
            for left, right, y, ends_in_corner, style in edges:
                lights = _lights(colours, style, strength, glow, depth)
                painter.fillRect(left, y, right - left, line, lights.line)
                painter.drawImage(QRectF(left, y - glow, right - left, glow), lights.outward)
                if ends_in_corner:
                    painter.drawImage(right, y - glow, lights.corner)
        painter.restore()

    def _paint_faces(self, painter: QPainter, colours: LevelColours, is_solid: bool) -> None:
        has_panels, chosen = self._block >= _SMALLEST_PANEL, self._is_solid == is_solid
        painter.save()
        if not is_solid:  # Overlapping filler would look darker.
            painter.setCompositionMode(_Mode.CompositionMode_Source)
        for (left, top, right, bottom), style in zip(
            self._boxes[chosen].tolist(), _styles_of(self._objects)[chosen].tolist(), strict=True
        ):
            width, height, shade = right - left, bottom - top, _shade(colours, style, is_solid)
            if has_panels and min(width, height) > 8 and max(width, height) < _LARGEST_PANEL:
                painter.drawImage(left, top, _face(colours, style, is_solid, width, height))
            else:
                painter.fillRect(left, top, width, height, shade)
        painter.restore()

    def _edges(self) -> Iterator[list[list[int]]]:
        """Turns each side to the top, and gives each lit stretch's left, right, y, if it ends freely, and style."""
        # Only the boxes' own edges matter, so the grid has a line for each of those, and none for each pixel.
        boxes = np.vstack([self._boxes, _backs_of(self._slopes, self._grid)])
        xs, columns = np.unique(boxes[:, ::2], return_inverse=True)
        ys, rows = np.unique(boxes[:, 1::2], return_inverse=True)
        cells = np.stack([columns.reshape(-1, 2), rows.reshape(-1, 2)], axis=2).reshape(-1, 4) + 1
        cells, backs = np.split(cells, [len(self._boxes)])
        shape, outer_sides = (len(xs) + 1, len(ys) + 1), _outer_sides(self._objects) * self._is_solid
        styles = np.zeros(shape[::-1], np.int16)
        for left, top, right, bottom, style in np.c_[cells, _styles_of(self._objects)][self._is_solid].tolist():
            styles[top:bottom, left:right] = style
        solid, has_filler = styles > 0, not self._is_solid.all()
        wall = covered(cells, *shape) if has_filler else solid
        hiding = solid | np.r_[False, ys >= self._ground][:, None] | (len(backs) > 0 and covered(backs, *shape))
        for turn in range(4):
            faces_out = covered(cells[outer_sides >> turn & 1 > 0], *shape) if has_filler else solid
            own, hard, soft, outer = (np.rot90(each, turn) for each in (styles, hiding, wall, faces_out))
            tops = own[1:] * (~hard[:-1] & (outer[1:] | ~soft[:-1]))
            rows, ends = np.nonzero(tops[:, 1:] != tops[:, :-1])
            starts = np.flatnonzero(tops[rows, ends + 1])
            rows, lefts, rights = rows[starts], ends[starts], ends[starts + 1]
            stretches = xs[lefts], xs[rights], ys[rows], ~soft[rows + 1, rights + 1], tops[rows, lefts + 1]
            yield np.column_stack(stretches).tolist()
            xs, ys = ys, -xs[::-1]


def _styles_of(objects: Drawn) -> Pixels:
    """A style is a tint and a step of opacity in one number, which is above 0 for a block."""
    styles: Pixels = np.rint(objects["tint"] * (_STEPS + 1.0) + objects["opacity"] * _STEPS).astype(np.int64)
    return styles


def _of_style(colours: LevelColours, style: int) -> tuple[LevelColours, float]:
    tint, step = divmod(style, _STEPS + 1)
    return tinted(colours, tint), step / _STEPS


def _backs_of(slopes: Objects, grid: PixelGrid) -> Pixels:
    """Gives a box one pixel thick along each straight side of each slope. A block's edge is not lit there."""
    if not len(slopes):
        return np.zeros((0, 4), np.int64)
    wide, tall = np.sign(scales_of(slopes))
    corner = (wide + 1j * tall) * 1j ** (slopes["rotation"] // 90 % 4).astype(np.int64)  # the square one, with y down
    left, top, right, bottom = boxes_of(slopes, grid).T
    x, y = np.where(corner.real > 0, right - 1, left), np.where(corner.imag > 0, bottom - 1, top)
    return np.vstack([np.column_stack([x, top, x + 1, bottom]), np.column_stack([left, y, right, y + 1])])


def _outer_sides(objects: Objects) -> Pixels:
    """A bit for each side, clockwise from the top, once the object is flipped and turned."""
    sides = OUTER_SIDES[objects["id"]].astype(np.int64)
    for flip, pair in (("flip_x", LEFT | RIGHT), ("flip_y", TOP | BOTTOM)):
        opposite = (sides << 2 | sides >> 2) & pair
        sides = np.where(objects[flip], sides & ~pair | opposite, sides)
    quarters = (objects["rotation"] // 90 % 4).astype(np.int64)
    turned: Pixels = (sides << quarters | sides >> 4 - quarters) & ALL_SIDES
    return turned


@functools.lru_cache(256)
def _shade(colours: LevelColours, style: int, is_solid: bool) -> QColor:
    own, opacity = _of_style(colours, style)
    if is_solid:
        return faded(own.box, max(solidity(opacity), _FAINTEST_FACE))
    return faded(mixed(own.box, own.night, 0.3), 0.6 * opacity)


@functools.lru_cache(256)
def _face(colours: LevelColours, style: int, is_solid: bool, width: int, height: int) -> QImage:
    image, inset, shade = blank(width, height), 0.17 * min(width, height), _shade(colours, style, is_solid)
    image.fill(shade)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(shade.alphaF())
        painter.setPen(faded(_of_style(colours, style)[0].edge, 0.06))
        painter.setBrush(faded(colours.night, 0.22))
        painter.drawRoundedRect(QRectF(image.rect()).adjusted(inset, inset, -inset, -inset), inset / 2, inset / 2)
    return image


class _Lights(NamedTuple):
    outward: QImage  # above an edge
    inward: QImage
    corner: QImage  # off its right end
    line: QColor


@functools.lru_cache(512)
def _lights(colours: LevelColours, style: int, strength: float, glow: int, depth: int) -> _Lights:
    own, opacity = _of_style(colours, style)
    outward, inward, corner = images = blank(2, glow), blank(2, depth), blank(glow, glow)
    gradients = QLinearGradient(0, glow, 0, 0), QLinearGradient(0, 0, 0, depth), QRadialGradient(0, glow, glow)
    for image, gradient, share in zip(images, gradients, (0.3 * strength, 0.36 * strength, 0.22), strict=True):
        with QPainter(image) as painter:
            painter.fillRect(image.rect(), fading(gradient, own.edge, share * opacity))
    return _Lights(outward, inward, corner, faded(own.edge, (0.35 + 0.65 * strength) * opacity**0.7))
