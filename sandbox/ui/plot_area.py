"""pyqtgraph's view with plain axes. Its own PlotItem and AxisItem cost 15 ms to build and 3 ms to paint."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGraphicsView, QWidget

from sandbox.ui import theme
from sandbox.ui.plot_symbols import paint_shape

_RIGHT_MARGIN = 16
_SHAPE_GAP = 130  # pixels along a line


@dataclass
class Axis:
    show_value: Callable[[float], str]
    depth: int  # pixels for its labels
    label_gap: int  # about how many pixels lie between two of them
    whole_numbers: bool = False
    names: dict[float, str] = field(default_factory=dict)  # in place of numbers

    def ticks(self, low: float, high: float, pixels: float) -> list[tuple[float, str]]:
        """Each tick's distance from the low end, in pixels, and its label."""
        rough = (high - low) / max(pixels / self.label_gap, 2)
        if not 0 < rough < math.inf:
            return []
        power = 10.0 ** math.floor(math.log10(rough))
        step = min((each * power for each in (1, 2, 5, 10)), key=lambda each: abs(math.log(each / rough)))
        step = max(step, 1) if self.whole_numbers else step
        values = [round(index * step, 12) for index in range(math.ceil(low / step), math.floor(high / step) + 1)]
        labels = self.names or {value: self.show_value(value) for value in values}
        if self.whole_numbers and not self.names and len(set(labels.values())) < len(labels):
            labels = {value: f"{value:,.0f}" for value in values}  # Close up, "12.35k" would name several.
        return [(pixels * (value - low) / (high - low), text) for value, text in labels.items() if low <= value <= high]


class PlotArea(pg.GraphicsView):  # type: ignore[misc]
    def __init__(self, parent: QWidget, x_axis: Axis, y_axis: Axis) -> None:
        self._x_axis, self._y_axis = x_axis, y_axis
        self.shaped: list[tuple[Any, QColor]] = []  # the curves that carry their colour's shape
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False)
        super().__init__(parent, background=None)
        self.box.disableAutoRange()
        self.addItem(self.box)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)  # the axes are its background
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self.box.setGeometry(QRectF(self.rect()).adjusted(self._y_axis.depth, 2, -_RIGHT_MARGIN, -self._x_axis.depth))

    def drawBackground(self, painter: QPainter, exposed: QRectF) -> None:
        area, (across, up), align = self.box.geometry(), self.box.viewRange(), Qt.AlignmentFlag
        painter.fillRect(exposed, theme.NIGHT)
        painter.setFont(theme.font(theme.SMALL - 1))
        painter.setPen(theme.MUTED)
        for distance, text in self._y_axis.ticks(up[0], up[1], area.height()):
            y = round(area.bottom() - distance)
            painter.fillRect(QRectF(area.left(), y, area.width(), 1), theme.SLATE)
            top = max(y - 8, -2)  # or the view's edge would cut the highest label
            painter.drawText(QRectF(0, top, area.left() - 5, 16), align.AlignRight | align.AlignVCenter, text)
        for distance, text in self._x_axis.ticks(across[0], across[1], area.width()):
            painter.drawText(QRectF(area.left() + distance - 40, area.bottom(), 80, 16), align.AlignCenter, text)

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        area, to_pixels = self.box.geometry(), self.box.childGroup.sceneTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for point, colour in self.shapes():
            if area.contains(centre := to_pixels.map(point)):
                paint_shape(painter, centre, colour)

    def shapes(self) -> Iterator[tuple[QPointF, QColor]]:
        """Each line has its shapes at other places, so that lines that coincide all show."""
        pixels_a_unit = self.box.childGroup.sceneTransform().m11()
        for number, (curve, colour) in enumerate(self.shaped):
            x, y = curve.getData()
            x, y = x[np.isfinite(x)], y[np.isfinite(x)]  # where only y is missing, so is the shape
            if not len(x):
                continue
            count = max(round((x[-1] - x[0]) * pixels_a_unit / _SHAPE_GAP), 1)
            along = x[0] + (x[-1] - x[0]) * (np.arange(count) + (number + 0.7) / len(self.shaped)) / count
            if self._x_axis.whole_numbers:  # A shape between two generations would look like a result.
                along = np.unique(along.round().clip(x[0], x[-1]))
            for across, up in zip(along.tolist(), np.interp(along, x, y).tolist(), strict=True):
                if math.isfinite(up):
                    yield QPointF(across, up), colour
