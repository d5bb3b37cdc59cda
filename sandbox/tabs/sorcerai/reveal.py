"""The sequence after a cast: the gems sink, a spark reaches the Spell, and it answers figure by figure."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from sandbox.games.sorcerai.rules import Cast
from sandbox.tabs.sorcerai import drawing
from sandbox.tabs.sorcerai import table_layout as layout
from sandbox.tabs.sorcerai.gem_art import draw_sparkle
from sandbox.ui import motion, theme

_PREDICTION, _ERROR, _SCORE, _END = 0.55, 0.9, 1.25, 1.9
_FADE = 0.2
_SPARKS = 14
_CLOSE = 0.03  # an error under this share of the total earns praise


def figures_of(cast: Cast) -> list[str]:
    score = f"{cast.points:+.2f}" if cast.cauldron.glass or cast.payments else "0"
    figures = f"{cast.cauldron.total:.2f}", f"{cast.prediction:.2f}", f"{cast.error:.2f}", score
    return [figure.replace("-", "−") for figure in figures]


@dataclass
class Reveal:
    cast: Cast
    spell: QPointF  # where the sparks fly to
    age: float = 0.0
    needed: float = 0.0  # before the cast

    @property
    def finished(self) -> bool:
        return self.age >= (_END if self.scores else _SCORE + _FADE)

    @property
    def told(self) -> bool:
        """Whether the error is on show."""
        return self.age >= _ERROR

    @property
    def scores(self) -> bool:
        return self.cast.cauldron.glass or bool(self.cast.payments)

    @property
    def figures(self) -> tuple[list[str], float]:
        """Those revealed so far, and how far the last has faded in."""
        passed = [moment for moment in (-_FADE, _PREDICTION, _ERROR, _SCORE) if self.age >= moment]
        return figures_of(self.cast)[: len(passed)], drawing.eased((self.age - passed[-1]) / _FADE)

    @property
    def points(self) -> float:
        return self.cast.points * drawing.eased((self.age - _SCORE) / 0.3)

    @property
    def gain(self) -> str:
        return drawing.signed(drawing.gain(self.needed, self.cast.points))

    @property
    def flare(self) -> float:
        return self._pulse(_PREDICTION, 0.18)

    @property
    def is_waiting(self) -> bool:
        """Whether all is told, and it waits for the player."""
        return False

    @property
    def paid(self) -> dict[str, float]:
        """By the Charms, as far as that is on show."""
        return dict(self.cast.payments) if self.age > _SCORE else {}

    def hurry(self) -> bool:
        """Tells all at once, if there is anything to wait for after that. Returns whether it did."""
        return False

    def paint(self, painter: QPainter) -> None:
        glass = self.cast.cauldron.glass
        painter.setPen(Qt.PenStyle.NoPen)
        for spark in range(0 if motion.is_reduced() else _SPARKS):
            share = (self.age - 0.14 - 0.012 * spark) / 0.3
            if 0 < share < 1:
                arc = QPointF(0, -math.sin(math.pi * share) * (90 + 24 * math.sin(spark * 2.1)))
                position = layout.RIM + (self.spell - layout.RIM) * share + arc
                draw_sparkle(painter, position, 15 - 0.7 * spark, theme.GOLD if glass else theme.VIOLET)
        if self.scores and self.age > _SCORE:
            self._paint_points(painter, drawing.eased((self.age - _SCORE) / _FADE))

    def _pulse(self, peak: float, seconds: float) -> float:
        return 0 if motion.is_reduced() else math.exp(-(((self.age - peak) / seconds) ** 2))

    def _paint_points(self, painter: QPainter, shown: float) -> None:
        colour = theme.faded(theme.GOLD if self.cast.points >= 0 else theme.RED, shown)
        area = drawing.around(layout.RIM - QPointF(0, 48 + 30 * shown), 260, 64)
        drawing.write(painter, area, self.gain, 54, colour, drawing.CENTRE, bold=True)
        if self.cast.error < _CLOSE * self.cast.cauldron.total:
            drawing.heading(
                painter, drawing.line_of(area, -12), "Well taught", theme.faded(theme.GREEN, shown), drawing.CENTRE
            )
            for ray in range(0 if motion.is_reduced() else 10):
                angle, reach = ray * math.tau / 10, 70 + 110 * (self.age - _SCORE)
                offset = QPointF(1.3 * math.cos(angle), 0.55 * math.sin(angle)) * reach
                draw_sparkle(painter, area.center() + offset, 14 * max(_END - self.age, 0), theme.GOLD)
