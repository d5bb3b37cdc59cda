"""A frame being drawn. It uses Pillow, since Qt would need an application and system libraries that servers lack."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont

from sandbox.games.polygons import Point

COLOURS = {  # the theme's, which a test holds them to
    "night": "#070b16",
    "dusk": "#121b36",
    "slate": "#1a2444",
    "grid": "#26325a",
    "muted": "#8e9bbd",
    "ink": "#e9eefc",
    "cyan": "#35d7f5",
    "green": "#4be08a",
    "violet": "#ab8bff",
    "gold": "#ffcd57",
    "blue": "#5b93ff",
    "yellow": "#ffe14d",
    "orange": "#ff9d4d",
    "red": "#ff5d73",
    "pink": "#ff6bb5",
}
_FINENESS = 2  # it is drawn larger and then reduced, which smooths the edges

Colour = tuple[int, ...]


def colour(name: str, strength: float = 1.0) -> Colour:
    """A weaker colour is nearer to the dusk."""
    own, dusk = (ImageColor.getrgb(COLOURS[each]) for each in (name, "dusk"))
    return tuple(round(low + strength * (high - low)) for low, high in zip(dusk, own, strict=True))


class Sheet:
    """In pixels, from the top left."""

    def __init__(self, width: int, height: int) -> None:
        self._image = _backdrop(width, height).copy()
        self._draw = ImageDraw.Draw(self._image)

    def shape(self, corners: Sequence[Point], fill: Colour | None, edge: Colour | None = None) -> None:
        if fill:
            self._draw.polygon(_fine(corners), fill)
        if edge:
            self.line([*corners, *corners[:2]], edge)

    def box(self, left: float, top: float, right: float, bottom: float, fill: Colour, radius: float = 0) -> None:
        self._draw.rounded_rectangle(_fine([(left, top), (right, bottom)]), _FINENESS * radius, fill)

    def line(self, points: Sequence[Point], ink: Colour, width: float = 1.5) -> None:
        self._draw.line(_fine(points), ink, round(_FINENESS * width))

    def text(self, place: Point, text: str, ink: Colour, size: int = 13, anchor: str = "lm") -> None:
        self._draw.text(_fine([place])[0], text, ink, _font(size), anchor)

    def pixels(self) -> NDArray[np.uint8]:
        return np.array(self._image.reduce(_FINENESS))


def _fine(points: Sequence[Point]) -> list[Point]:
    return [(_FINENESS * x, _FINENESS * y) for x, y in points]


@functools.lru_cache(maxsize=4)
def _backdrop(width: int, height: int) -> Image.Image:
    shades = np.linspace(colour("night"), colour("dusk"), height).round().astype(np.uint8)
    return Image.fromarray(shades[:, None]).resize((_FINENESS * width, _FINENESS * height))


@functools.cache
def _font(size: int) -> Any:
    return ImageFont.load_default(_FINENESS * size)
