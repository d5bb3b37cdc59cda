"""A heatmap of what a Spell believes about each of the 60 gems."""

import functools

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter

from sandbox.games.sorcerai.gems import GEMS, POLISHES, SHAPES, SIZES, USUAL, Formula, Gems
from sandbox.tabs.sorcerai import drawing
from sandbox.tabs.sorcerai.canvas import ENTER_KEYS, Exposed, ScaledCanvas, after_a_frame
from sandbox.tabs.sorcerai.gem_art import draw_gem
from sandbox.training.optimisers.descent import Floats
from sandbox.ui import theme
from sandbox.ui.plot import short_number

_DESIGN = QSizeF(760, 420)
_LEFT, _TOP, _WIDTH, _GAP = 76, 62, 55, 7
_KEY_HEIGHT, _FIGURE_HEIGHT = 38, 20
_FULL_HEAT = 4.0
_GEMS_A_FRAME = 10
_ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}


def _cells(chart_height: float) -> tuple[QRectF, ...]:
    height = (chart_height - _TOP - _KEY_HEIGHT) / len(POLISHES)
    return tuple(
        QRectF(
            _LEFT + (size.rank * len(SHAPES) + shape.rank) * _WIDTH + size.rank * _GAP,
            _TOP + polish.rank * height,
            _WIDTH,
            height,
        ).adjusted(1, 1, -1, -1)
        for size, polish, shape in GEMS
    )


def _heat(miss: float) -> QColor:
    return _shade(round(min(max(miss / _FULL_HEAT, -1), 1), 2))


@functools.cache
def _shade(share: float) -> QColor:
    return theme.mixed(theme.DUSK, theme.RED if share > 0 else theme.BLUE, 0.72 * abs(share) ** 0.8)


class GemChart(ScaledCanvas):
    chosen = Signal(int)

    def __init__(self, title: str, pickable: bool = False) -> None:
        super().__init__(_DESIGN)
        self.title = title
        self.beliefs: Floats | None = None
        self.marked: Gems = ()
        self.formula = USUAL
        self.cells = _cells(_DESIGN.height())
        self._cursor = 0
        self._gems_drawn = 0
        self.setAccessibleName(title)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, False)  # its corners are round
        if pickable:
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return _DESIGN.toSize() * 0.75

    def set_design_height(self, height: float) -> None:
        """A lower chart has smaller gems, and figures of the same size. Call it before resizing."""
        self.design = QSizeF(_DESIGN.width(), height)
        self.cells = _cells(height)

    def show_beliefs(self, beliefs: Floats | None, marked: Gems, formula: Formula = USUAL) -> None:
        """Without beliefs, the Spell has diverged."""
        if beliefs is not self.beliefs:
            self.refresh()
        self.beliefs, self.marked, self.formula = beliefs, marked, formula
        self.update()

    def paint_ground(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), Qt.GlobalColor.transparent)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        drawing.card(painter, QRectF(self.rect()), theme.NIGHT, None, theme.RADIUS)

    def tip_at(self, point: QPointF) -> str:
        gem = self._gem_at(point)
        if gem is None:
            return "Each number is what the Spell takes that gem to be worth. The arrow says which way it errs."
        belief = "has diverged" if self.beliefs is None else f"believes {self.beliefs[gem]:.2f}"
        return f"{GEMS[gem].name}\n{self.formula.sum(gem)}\nThe Spell {belief}."

    def mousePressEvent(self, event: QMouseEvent) -> None:
        gem = self._gem_at(self.to_design(event.position()))
        if gem is not None and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(gem)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            cell, arrow = self.cells[self._cursor], _ARROWS[event.key()]
            gem = self._gem_at(cell.center() + QPointF(arrow.x() * cell.width(), arrow.y() * cell.height()))
            self._cursor = self._cursor if gem is None else gem
            self.setAccessibleDescription(self.tip_at(self.cells[self._cursor].center()))
            self.update()
        elif event.key() in (Qt.Key.Key_Space, *ENTER_KEYS):
            self.chosen.emit(self._cursor)
        else:
            super().keyPressEvent(event)

    def paint_still(self, painter: QPainter) -> None:
        drawing.write(painter, QRectF(14, 3, 730, 20), self.title, 15, bold=True)
        for gem, (area, (size, polish, shape)) in enumerate(zip(self.cells, GEMS, strict=True)):
            if polish.rank == 0:
                drawing.write(painter, drawing.line_of(area, -19, 18), shape.name, 12, theme.MUTED, drawing.CENTRE)
            if polish.rank == shape.rank == 0:
                above = QRectF(area.x(), area.y() - 38, _WIDTH * len(SHAPES), 18)
                drawing.heading(painter, above, SIZES[size.rank].name, drawing.SOFT, drawing.CENTRE)
            if size.rank == shape.rank == 0:
                beside = QRectF(4, area.y(), _LEFT - 10, area.height())
                drawing.write(painter, beside, POLISHES[polish.rank].name, 13, theme.MUTED, drawing.RIGHT)
            self._paint_belief(painter, gem)
        self._paint_key(painter)

    def paint_moving(self, painter: QPainter, exposed: Exposed) -> None:
        for gem, area in enumerate(self.cells[: self._gems_drawn]):
            radius = min(0.45 * (area.height() - _FIGURE_HEIGHT), 16)
            draw_gem(painter, gem, area.center() - QPointF(0, 9), radius)
        if self._gems_drawn < len(GEMS):
            # Drawing sixty sprites for the first time would cost several frames at once.
            self._gems_drawn += _GEMS_A_FRAME
            after_a_frame(self, self.update)
        for gem in set(self.marked):
            drawing.outline(painter, self.cells[gem], theme.GOLD, 6)
        if self.hasFocus():
            drawing.outline(painter, self.cells[self._cursor], theme.INK, 6, dashed=True)

    def _paint_belief(self, painter: QPainter, gem: int) -> None:
        if self.beliefs is None:
            drawing.card(painter, self.cells[gem], theme.DUSK, None, 6)
            return
        belief = float(self.beliefs[gem])
        miss = belief - self.formula.values[gem]
        drawing.card(painter, self.cells[gem], _heat(miss), None, 6)
        text = f"{belief:.1f}" if abs(belief) < 1000 else short_number(belief)
        arrow = "" if abs(miss) < 0.5 else "↑" if miss > 0 else "↓"
        line = drawing.line_of(self.cells[gem], self.cells[gem].height() - _FIGURE_HEIGHT, 18, 1)
        drawing.write(painter, line, text.replace("-", "−") + arrow, 16, align=drawing.CENTRE)

    def _paint_key(self, painter: QPainter) -> None:
        row = QRectF(_LEFT, self.design.height() - 30, 674, 22)
        if self.beliefs is None:
            drawing.write(
                painter, row, "The Spell has diverged, and believes nothing.", 14, theme.RED, drawing.CENTRE, True
            )
            return
        middle = row.center().x()
        for step in range(-8, 9):
            painter.fillRect(QRectF(middle + 12 * step - 6, row.y() + 6, 12.5, 10), _heat(step * _FULL_HEAT / 8))
        low, high = row.adjusted(0, 0, -row.width() / 2 - 112, 0), row.adjusted(row.width() / 2 + 112, 0, 0, 0)
        drawing.write(painter, low, f"↓ {_FULL_HEAT:g} or more too low", 13, theme.MUTED, drawing.RIGHT)
        drawing.write(painter, high, f"{_FULL_HEAT:g} or more too high ↑", 13, theme.MUTED)

    def _gem_at(self, point: QPointF) -> int | None:
        return next((gem for gem, area in enumerate(self.cells) if area.adjusted(-1, -1, 1, 1).contains(point)), None)
