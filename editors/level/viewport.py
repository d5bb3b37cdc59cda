"""The camera: which part of the world a widget shows."""

from dataclasses import dataclass, replace
from typing import Self

from PySide6.QtCore import QPointF, QRectF, QSize

from levels.model import CELL, HALF_CELL, Level, Y


@dataclass(frozen=True)
class Viewport:
    """`left` and `bottom` are in the world, where y points up. `scale` is screen pixels for each world pixel."""

    left: float
    bottom: float
    scale: float
    width: int
    height: int

    @classmethod
    def fitting(cls, level: Level, size: QSize) -> Self:
        """The whole level, with the ground low in the picture."""
        low, high = heights_of(level)
        scale = min(size.width() / (1.04 * level.finish + 2 * CELL), size.height() / (high - low + 5 * CELL), 1.0)
        spare = size.height() / scale - (high - low)
        return cls((level.finish - size.width() / scale) / 2, low - 0.3 * spare, scale, size.width(), size.height())

    @property
    def right(self) -> float:
        return self.left + self.width / self.scale

    @property
    def top(self) -> float:
        return self.bottom + self.height / self.scale

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    @property
    def area(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    def point(self, x: float, y: float) -> QPointF:
        return QPointF((x - self.left) * self.scale, self.height - (y - self.bottom) * self.scale)

    def world(self, point: QPointF) -> tuple[float, float]:
        return self.left + point.x() / self.scale, self.bottom + (self.height - point.y()) / self.scale

    def cell(self, x: float, y: float) -> QRectF:
        """The square of an obstacle or a cube whose centre is at `x` and whose underside is at `y`."""
        return QRectF(self.point(x - HALF_CELL, y + CELL), self.point(x + HALF_CELL, y))

    def shows(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def moved(self, dx: float, dy: float) -> Self:
        return replace(self, left=self.left + dx, bottom=self.bottom + dy)

    def centred_on(self, x: float, y: float) -> Self:
        middle_x, middle_y = self.centre
        return self.moved(x - middle_x, y - middle_y)

    def zoomed(self, scale: float, fixed: QPointF) -> Self:
        """What is under the screen point `fixed` stays there."""
        x, y = self.world(fixed)
        return replace(self, left=x - fixed.x() / scale, bottom=y - (self.height - fixed.y()) / scale, scale=scale)


def heights_of(level: Level) -> tuple[int, int]:
    """The lowest and the highest y that the ground or an obstacle reaches."""
    heights = level.obstacles[:, Y]
    return int(heights.min(initial=0)), int(heights.max(initial=0)) + CELL
