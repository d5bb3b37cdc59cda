"""Where Dash's objects fall on a grid of pixels, and a plain picture of those too small or too many for sprites."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from editors.level.colours import LevelColours
from editors.level.painting.dash_art import colour_of
from editors.level.painting.dash_looks import SIZES, Layer
from editors.level.painting.raster import Mask, Pixels
from editors.shades import faded, mixed
from levels.dash.pieces import BY_ID, CLASSES, Role
from levels.dash.source import Objects

_LARGEST_SCALE = 64
_FILLER, _THORNS, _BODY, _TOP, _SPIKE, _FIRST_CLASS = range(1, 7)  # shades


class PixelGrid(NamedTuple):
    across: float  # pixels for each unit
    up: float
    left: int  # of the image, in pixels from the level's origin, with y down
    top: int

    def pixels(self, x: NDArray[Any], y: NDArray[Any]) -> tuple[Pixels, Pixels]:
        columns, rows = (np.floor(each + 0.5001).astype(np.int64) for each in (x * self.across, y * -self.up))
        return columns - self.left, rows - self.top


def scales_of(objects: Objects) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Across and up, before it is turned. A flip is negative."""
    across, up = (
        (objects["scale"] * objects[f"scale_{axis}"] * (1 - 2 * objects[f"flip_{axis}"])).clip(
            -_LARGEST_SCALE, _LARGEST_SCALE
        )
        for axis in "xy"
    )
    return across, up


def boxes_of(objects: Objects, grid: PixelGrid, share: NDArray[Any] | float = 1.0) -> Pixels:
    """A left, top, right and bottom for each, at its nearest quarter turn, and at least a pixel apart."""
    sizes, (wide, tall) = SIZES[objects["id"]], scales_of(objects)
    width, height = np.abs(wide) * sizes["width"] * share / 2, np.abs(tall) * sizes["height"] * share / 2
    is_sideways = np.round(objects["rotation"] / 90) % 2 == 1
    across, up = np.where(is_sideways, height, width), np.where(is_sideways, width, height)
    left, top = grid.pixels(objects["x"] - across, objects["y"] + up)
    right, bottom = grid.pixels(objects["x"] + across, objects["y"] - up)
    return np.column_stack([left, top, np.maximum(right, left + 1), np.maximum(bottom, top + 1)])


def covered(boxes: Pixels, width: int, height: int) -> Mask:
    """The pixels that any box covers. It costs the same however large the boxes are."""
    left, top, right, bottom = boxes.clip(0, [width, height, width, height]).T
    steps = np.zeros((height + 1, width + 1), np.int32)
    for rows, columns, step in ((top, left, 1), (top, right, -1), (bottom, left, -1), (bottom, right, 1)):
        np.add.at(steps.ravel(), rows * (width + 1) + columns, np.int32(step))
    mask: Mask = steps.cumsum(0, out=steps).cumsum(1, out=steps)[:-1, :-1] > 0
    return mask


def rasterised_objects(colours: LevelColours, objects: Objects, grid: PixelGrid, size: tuple[int, int]) -> QImage:
    """Scenery is left out."""
    (width, height), ids = size, objects["id"]
    layers, classes, roles = SIZES["layer"][ids], BY_ID["piece_class"][ids], BY_ID["role"][ids]
    is_pointed = (roles == Role.DEADLY) | (layers == Layer.ITEM)  # so it fills little of its box
    boxes = boxes_of(objects, grid._replace(top=grid.top - 1), np.where(is_pointed, 0.65, 1))
    shades = np.zeros((height + 1, width), np.uint8)  # the extra row shows which walls carry on above

    def fill(chosen: Mask, shade: int) -> None:
        if chosen.any():
            own = boxes[chosen].clip(0, [width, height + 1] * 2)
            (left, top), (right, bottom) = own[:, :2].min(0), own[:, 2:].max(0)
            shades[top:bottom, left:right][covered(own - [left, top] * 2, right - left, bottom - top)] = shade

    acts = ~objects["no_hitbox"]
    fill((layers == Layer.FILLER) | ((layers == Layer.SOLID) & ~acts), _FILLER)
    fill((layers == Layer.THORNS) & acts, _THORNS)
    fill((roles == Role.SOLID) & acts, _BODY)
    shades[1:][(shades[1:] == _BODY) & (shades[:-1] != _BODY) & (shades[:-1] != _FILLER)] = _TOP
    fill((layers == Layer.HAZARD) & (roles == Role.DEADLY) & acts, _SPIKE)
    is_special = (roles > Role.DEADLY) & (layers == Layer.ITEM)
    for number in np.unique(classes[is_special]).tolist():
        fill(classes == number, _FIRST_CLASS + number)

    pixels = np.ascontiguousarray(shades[1:])
    image = QImage(pixels.data, width, height, width, QImage.Format.Format_Indexed8)
    plain = colours.box, faded(colours.spike, 0.6), mixed(colours.box, colours.edge, 0.3), colours.edge, colours.spike
    special = (
        faded(colours.warning, 0.6) if each.role == Role.UNKNOWN else colour_of(each.name, colours) for each in CLASSES
    )
    image.setColorTable([0, *(colour.rgba() for colour in (*plain, *special))])
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
