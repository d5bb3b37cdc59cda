"""Obstacles too small or too many for sprites, drawn with array operations whose cost hardly grows with them."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from editors.level.colours import LevelColours
from editors.shades import mixed
from levels.model import Kind

Mask = NDArray[np.bool_]
Pixels = NDArray[np.int64]


def rasterised(
    colours: LevelColours,
    lefts: Pixels,
    tops: Pixels,
    kinds: NDArray[np.int32],
    cell: tuple[int, int],
    size: tuple[int, int],
) -> QImage:
    """An image of `size` with an obstacle of `cell` pixels at each (left, top)."""
    (cell_width, cell_height), (width, height) = cell, size
    # A border lets cells reach in from outside, and shows which boxes carry on beyond the image.
    columns, rows = lefts + cell_width + 1, tops + cell_height + 1
    shape = (len(Kind), height + cell_height + 2, width + cell_width + 2)
    inside = (columns >= 0) & (columns < shape[2]) & (rows >= 0) & (rows < shape[1])
    corners = np.zeros(shape, np.bool_)
    corners[kinds[inside], rows[inside], columns[inside]] = True

    boxes = _smeared(_smeared(corners[Kind.BOX].T, cell_width).T, cell_height)
    shades = boxes.astype(np.uint8)
    if min(cell) > 2:
        shades[1:-1, 1:-1] += boxes[1:-1, 1:-1] & ~(boxes[1:-1, :-2] & boxes[1:-1, 2:] & boxes[2:, 1:-1])
    np.putmask(shades[1:], boxes[1:] & ~boxes[:-1], 3)
    for kind in (Kind.SPIKE, Kind.HANGING_SPIKE):
        if corners[kind].any():
            np.putmask(shades, _triangles(corners[kind], cell_width, cell_height, kind), 4)

    pixels = np.ascontiguousarray(shades[cell_height + 1 : -1, cell_width + 1 : -1])
    image = QImage(pixels.data, width, height, width, QImage.Format.Format_Indexed8)
    body, side = mixed(colours.box, colours.edge, 0.14), mixed(colours.box, colours.edge, 0.62)
    image.setColorTable([0, body.rgba(), side.rgba(), colours.edge.rgba(), colours.spike.rgba()])
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _smeared(mask: Mask, length: int) -> Mask:
    """Each set pixel also sets those below it, `length` in all."""
    result, covered = mask.copy(order="K"), 1
    while covered < length:
        step = min(covered, length - covered)
        result[step:] |= result[:-step]
        covered += step
    return result


def _triangles(corners: Mask, width: int, height: int, kind: Kind) -> Mask:
    result = np.zeros_like(corners)
    for row in range(height):
        from_base = height - 1 - row if kind == Kind.SPIKE else row
        inset = from_base * width // (2 * height)
        stripe = _smeared(corners.T, width - 2 * inset).T
        result[row:, inset:] |= stripe[: len(stripe) - row, : stripe.shape[1] - inset]
    return result
