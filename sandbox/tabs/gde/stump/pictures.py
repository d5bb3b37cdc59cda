"""The dialog's drawings: a place in the level with what the eyes cover, and a match's seeds."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from editors.level.marks import Marks, Route
from editors.level.painting.figures import paint_cube, paint_path, round_corners
from editors.level.painting.scenery import Scenery
from editors.level.viewport import Viewport
from levels.model import CELL, Level
from sandbox.games.gde.brain.senses import DX_RANGE, DY_RANGE
from sandbox.games.gde.stump.budget import GENERATIONS, SEEDS
from sandbox.games.gde.stump.match import SeedEnd, SeedResult
from sandbox.games.gde.stump.reason import Reason, Spot
from sandbox.tabs.gde.colours import level_colours
from sandbox.ui import theme
from sandbox.ui.widgets import described

_BEHIND, _BEYOND = 5 * CELL, 9 * CELL  # shown behind the cube, and beyond its sight
_LOOKS = {SeedEnd.WON: (theme.VIOLET, ""), SeedEnd.STUCK: (theme.GOLD, "+"), SeedEnd.OUT_OF_TIME: (theme.MUTED, "+")}


class SpotPicture(QAbstractButton):
    def __init__(self, level: Level, reason: Reason, spot: Spot) -> None:
        super().__init__()
        self._level, self._reason, self.spot, self._scenery = level, reason, spot, Scenery(level_colours())
        self._way, self._leader = reason.way.points, reason.leader and Route(reason.leader.points, succeeds=False)
        tip = "No eye reaches the shaded part. The solid line wins, and a dotted one is the AI's. Click to edit here."
        described(self, spot.caption, tip)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(96)

    def paintEvent(self, event: QPaintEvent) -> None:
        (x, y, caption), reach = self.spot, self._reason.reach
        scale = min(self.width() / (_BEHIND + reach + _BEYOND), self.height() / (7 * CELL))
        view = Viewport(x - _BEHIND, y - 0.25 * self.height() / scale, scale, self.width(), self.height())
        seen = QRectF(view.point(x + DX_RANGE[0], y + DY_RANGE[1]), view.point(x + reach, y + DY_RANGE[0]))
        unseen = QPainterPath()
        unseen.addRect(view.area)
        unseen.addRect(seen.intersected(view.area))
        with QPainter(self) as painter:
            self._scenery.paint(painter, view, self._level)
            painter.fillPath(unseen, theme.faded(theme.NIGHT, 0.5))
            painter.setPen(QPen(theme.MUTED, 1, Qt.PenStyle.DashLine))
            painter.drawRect(seen)
            marks = Marks(painter, view, level_colours())
            paint_path(painter, view, self._way, theme.GREEN)
            if self._leader:
                marks.dotted_route(self._leader, theme.RED)
            paint_cube(painter, view, x, y, theme.GOLD)
            marks.label(QPointF(0, 0), caption, theme.INK if self.hasFocus() else theme.GOLD)
            marks.footer("", "out of sight")
            round_corners(painter, self, theme.RADIUS)


class SeedBars(QWidget):
    """A bar for each seed, as tall as the logarithm of the generations that the level lasted."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(SEEDS * 31, 32)
        self._results: tuple[SeedResult, ...] = ()
        self.show_results(())

    def show_results(self, results: tuple[SeedResult, ...]) -> None:
        self._results = results
        lines = [f"Seed {each.seed}: {each.end.value} in generation {each.generations:,}" for each in results]
        described(self, "Seeds", "\n".join(lines) or "No seed has tried yet")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(theme.font(theme.SMALL - 1))
            width = self.width() / SEEDS
            for index in range(SEEDS):
                cell = QRectF(index * width, 0, width - 2, self.height())
                painter.fillRect(cell, theme.DUSK)
                if index < len(self._results):
                    result = self._results[index]
                    (colour, more), share = _LOOKS[result.end], math.log1p(result.generations) / math.log1p(GENERATIONS)
                    bar = cell.adjusted(0, (1 - share) * cell.height(), 0, 0)
                    painter.fillRect(bar, theme.faded(colour, 0.3))
                    painter.fillRect(QRectF(cell.left(), cell.bottom() - 2, cell.width(), 2), colour)
                    painter.setPen(theme.INK)
                    painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, f"{result.generations}{more}")
