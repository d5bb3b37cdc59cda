"""Plain shapes as lists of corners, for the frames that are drawn without Qt. On a frame, y grows downwards."""

import cmath
import math
from collections.abc import Iterable

Point = tuple[float, float]


def placed(corners: Iterable[Point], centre: Point, size: Point, degrees: float = 0) -> list[Point]:
    """Corners from -1 to 1, stretched to a width and height, turned clockwise and moved."""
    turn = cmath.rect(1, math.radians(degrees))
    points = (complex(*centre) + turn * complex(x * size[0] / 2, y * size[1] / 2) for x, y in corners)
    return [(point.real, point.imag) for point in points]


def ring(corners: int, dents: float = 1.0) -> list[Point]:
    """A regular polygon with a corner at the top. Every other corner is `dents` as far out."""
    points = (cmath.rect(dents if each % 2 else 1, math.tau * each / corners) for each in range(corners))
    return [(point.imag, -point.real) for point in points]


CIRCLE = ring(24)
SQUARE = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
