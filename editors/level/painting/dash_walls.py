"""Dash's blocks of any size, joined into shapes with one lit outline."""

import functools
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QRadialGradient, QTransform

from editors.level.colours import LevelColours
from editors.level.painting.dash_looks import OUTER_SIDES
from editors.level.painting.dash_raster import PixelGrid, boxes_of, covered, scales_of
from editors.level.painting.raster import Mask, Pixels
from editors.level.painting.sprites import ALL_SIDES, BOTTOM, GLOW, LEFT, RIGHT, TOP, blank, fading
from editors.shades import faded, mixed
from levels.dash.pieces import BLOCK
from levels.dash.source import Objects

_Mode = QPainter.CompositionMode
_SMALLEST_PANEL, _LARGEST_PANEL = 14, 320  # pixels
_STRENGTHS = (1.0, 0.62, 0.75, 0.62)  # of the top, right, bottom and left: what can be stood on shines most


class Walls:
    """Blocks and filler that stand at quarter turns. Light falls on whatever the image already holds."""

    def __init__(self, objects: Objects, is_solid: Mask, grid: PixelGrid, slopes: Objects) -> None:
        self._backs = _backs_of(slopes[slopes["rotation"] % 90 == 0], grid)
        self._objects, self._is_solid, self._boxes = objects, is_solid, boxes_of(objects, grid)
        self._block, self._ground = BLOCK * grid.across, -grid.top

    def paint_filler(self, painter: QPainter, colours: LevelColours) -> None:
        self._paint_faces(painter, colours, ~self._is_solid, faded(mixed(colours.box, colours.night, 0.3), 0.7))

    def paint_blocks(self, painter: QPainter, colours: LevelColours) -> None:
        if not self._is_solid.any():
            return
        self._paint_faces(painter, colours, self._is_solid, colours.box)
        line, glow, depth = max(round(self._block / 24), 1), round(GLOW * self._block), round(self._block / 2)
        sides = list(enumerate(zip(_STRENGTHS, self._edges(), strict=True)))
        painter.setCompositionMode(_Mode.CompositionMode_SourceAtop)
        for turn, (strength, edges) in sides:
            painter.setTransform(QTransform().rotate(90 * turn))
            inward, bright = _lights(colours, strength, glow, depth)[1], faded(colours.edge, 0.35 + 0.65 * strength)
            for left, right, y, _ in edges:
                painter.drawImage(QRectF(left, y, right - left, depth), inward)
                painter.fillRect(left, y, right - left, line, bright)
        painter.setCompositionMode(_Mode.CompositionMode_SourceOver)
        for turn, (strength, edges) in sides:
            painter.setTransform(QTransform().rotate(90 * turn))
            outward, _, corner = _lights(colours, strength, glow, depth)
            for left, right, y, ends_in_corner in edges:
                painter.drawImage(QRectF(left, y - glow, right - left, glow), outward)
                if ends_in_corner:
                    painter.drawImage(right, y - glow, corner)
        painter.resetTransform()

    def _paint_faces(self, painter: QPainter, colours: LevelColours, chosen: Mask, shade: QColor) -> None:
        has_panels = self._block >= _SMALLEST_PANEL
        painter.setCompositionMode(_Mode.CompositionMode_Source)
        for left, top, right, bottom in self._boxes[chosen].tolist():
            width, height = right - left, bottom - top
            if has_panels and min(width, height) > 8 and max(width, height) < _LARGEST_PANEL:
                painter.drawImage(left, top, _face(colours, shade.rgba(), width, height))
            else:
                painter.fillRect(left, top, width, height, shade)

    def _edges(self) -> Iterator[list[list[int]]]:
        """For each side, turned to be the top: the left, right and y of each lit stretch, and if it ends freely."""
        # Only the boxes' own edges matter, so the grid has a line for each of those, and none for each pixel.
        boxes = np.vstack([self._boxes, self._backs])
        xs, columns = np.unique(boxes[:, ::2], return_inverse=True)
        ys, rows = np.unique(boxes[:, 1::2], return_inverse=True)
        cells = np.stack([columns.reshape(-1, 2), rows.reshape(-1, 2)], axis=2).reshape(-1, 4) + 1
        cells, backs = np.split(cells, [len(self._boxes)])
        shape, outer_sides = (len(xs) + 1, len(ys) + 1), _outer_sides(self._objects) * self._is_solid
        solid, wall = covered(cells[self._is_solid], *shape), covered(cells, *shape)
        is_ground = np.broadcast_to(np.r_[False, ys >= self._ground][:, None], solid.shape)
        hiding = solid | is_ground | covered(backs, *shape)
        for turn in range(4):
            faces_out = solid if self._is_solid.all() else covered(cells[outer_sides >> turn & 1 > 0], *shape)
            own, hard, soft = (np.rot90(each, turn) for each in (solid, hiding, wall))
            is_top = own[1:] & ~hard[:-1] & (np.rot90(faces_out, turn)[1:] | ~soft[:-1])
            rows, ends = np.nonzero(is_top[:, 1:] != is_top[:, :-1])
            rows, lefts, rights = rows[::2], ends[::2], ends[1::2]
            yield np.column_stack([xs[lefts], xs[rights], ys[rows], ~soft[rows + 1, rights + 1]]).tolist()
            xs, ys = ys, -xs[::-1]


def _backs_of(slopes: Objects, grid: PixelGrid) -> Pixels:
    """Gives a box one pixel thick along each straight side of each slope. A block's edge is not lit there."""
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


@functools.lru_cache(128)
def _face(colours: LevelColours, rgba: int, width: int, height: int) -> QImage:
    image, inset = blank(width, height), 0.17 * min(width, height)
    image.fill(QColor.fromRgba(rgba))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(faded(colours.edge, 0.06))
        painter.setBrush(faded(colours.night, 0.22))
        painter.drawRoundedRect(QRectF(image.rect()).adjusted(inset, inset, -inset, -inset), inset / 2, inset / 2)
    return image


@functools.lru_cache(16)
def _lights(colours: LevelColours, strength: float, glow: int, depth: int) -> list[QImage]:
    """The light above an edge, below it, and off its right end."""
    images = [blank(2, glow), blank(2, depth), blank(glow, glow)]
    gradients = QLinearGradient(0, glow, 0, 0), QLinearGradient(0, 0, 0, depth), QRadialGradient(0, glow, glow)
    for image, gradient, opacity in zip(images, gradients, (0.3 * strength, 0.36 * strength, 0.22), strict=True):
        with QPainter(image) as painter:
            painter.fillRect(image.rect(), fading(gradient, colours.edge, opacity))
    return images
