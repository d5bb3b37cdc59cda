"""The moment of truth: the Glass that decides an Ante of a Journey is told line by line, and waits for the player."""

from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from sandbox.games.sorcerai.charms import CHARMS
from sandbox.tabs.sorcerai import drawing
from sandbox.tabs.sorcerai import table_layout as layout
from sandbox.tabs.sorcerai.charm_art import draw_emblem
from sandbox.tabs.sorcerai.gem_art import draw_gem
from sandbox.tabs.sorcerai.reveal import Reveal
from sandbox.ui import theme

_FIRST_BEAT, _BEAT, _FADE = 0.45, 0.45, 0.2
_BEFORE_CHARMS = 4  # beats: the guess, the truth, the error and the plain score
_BOT_READING = 1.5
_LINE = 29


@dataclass
class Truth(Reveal):
    charms: tuple[str, ...] = ()  # those that could have paid, in their order
    waits: bool = True  # a bot goes on by itself

    @property
    def finished(self) -> bool:
        return not self.waits and self.age >= self._end + _BOT_READING

    @property
    def told(self) -> bool:
        return self._shown(2) > 0

    @property
    def is_waiting(self) -> bool:
        return self.age >= self._end

    @property
    def points(self) -> float:
        return sum(points * self._shown(beat) for beat, (_, points) in enumerate(self._lines, _BEFORE_CHARMS - 1))

    @property
    def paid(self) -> dict[str, float]:
        lines = enumerate(self._gains[1:], _BEFORE_CHARMS)
        return {key: points for beat, (key, points) in lines if points and self._shown(beat)}

    def hurry(self) -> bool:
        was_waiting = self.is_waiting
        self.age = max(self.age, self._end)
        return not was_waiting

    def paint(self, painter: QPainter) -> None:
        area, cast = layout.TRUTH, self.cast
        painter.setOpacity(drawing.eased(self.age / _FADE))
        drawing.card(painter, area, theme.mixed(theme.NIGHT, theme.DUSK, 0.6), theme.faded(theme.GOLD, 0.7), 16)
        title = f"The moment of truth  ·  {drawing.shortfall(self.needed)} needed"
        title = title if self.needed > 0 else "The last Glass"
        drawing.heading(painter, drawing.line_of(area, 8), title, theme.GOLD, drawing.CENTRE)
        for place, gem in enumerate(cast.cauldron.gems):
            offset = 54 * (place - (len(cast.cauldron.gems) - 1) / 2)
            draw_gem(painter, gem, QPointF(area.center().x() + offset, area.y() + 54), 20)
        self._paint_figure(painter, 0, "The guess", cast.prediction, theme.VIOLET)
        self._paint_figure(painter, 1, "The truth", cast.cauldron.total, theme.INK)
        self._paint_figure(painter, 2, "The error", cast.error, theme.RED)
        for place, (key, points) in enumerate(self._gains):
            painter.setOpacity(self._shown(_BEFORE_CHARMS - 1 + place))
            _paint_line(painter, drawing.line_of(area, 150 + _LINE * place, _LINE, 26), key, points)
        painter.setOpacity(self._shown(_BEFORE_CHARMS + len(self.charms)))
        self._paint_verdict(painter)
        painter.setOpacity(1)

    @cached_property
    def _lines(self) -> list[tuple[str, float]]:
        """The plain score, which has no key, and then each Charm's pay."""
        paid = dict(self.cast.payments)
        return [("", self.cast.cauldron.total - self.cast.error), *((key, paid.get(key, 0.0)) for key in self.charms)]

    @cached_property
    def _gains(self) -> list[tuple[str, float]]:
        """The lines as they are written, so that they add up to the verdict."""
        gains, needed = [], self.needed
        for key, points in self._lines:
            gains.append((key, drawing.gain(needed, points)))
            needed -= points
        return gains

    @property
    def _end(self) -> float:
        return _FIRST_BEAT + _BEAT * (_BEFORE_CHARMS + len(self.charms)) + _FADE

    def _shown(self, beat: int) -> float:
        return drawing.eased((self.age - _FIRST_BEAT - _BEAT * beat) / _FADE)

    def _paint_figure(self, painter: QPainter, beat: int, name: str, figure: float, colour: QColor) -> None:
        width = layout.TRUTH.width() / 3
        area = QRectF(layout.TRUTH.x() + width * beat, layout.TRUTH.y() + 84, width, 56)
        drawing.write(painter, drawing.line_of(area, 0), name, 13, theme.MUTED, drawing.CENTRE)
        shown = self._shown(beat)
        text = f"{figure:.2f}".replace("-", "−") if shown else "?"
        colour = theme.faded(colour, shown or 0.4)
        drawing.write(painter, drawing.line_of(area, 18, 38, 6), text, 30, colour, drawing.CENTRE, bold=True)

    def _paint_verdict(self, painter: QPainter) -> None:
        spare = self.cast.points - self.needed
        colour = theme.GREEN if spare >= 0 else theme.RED
        area = drawing.line_of(layout.TRUTH, layout.TRUTH.height() - 68, 56, 14)
        drawing.card(painter, area, theme.faded(colour, 0.14), colour)
        words = area.adjusted(14, 0, -14, 0)
        text = f"Passed by {drawing.points(spare)}" if spare >= 0 else f"{drawing.shortfall(-spare)} short"
        drawing.write(painter, words, text, 22, colour, bold=True)
        drawing.write(painter, words, self.gain, 30, theme.GOLD, drawing.RIGHT, bold=True)


def _paint_line(painter: QPainter, area: QRectF, key: str, points: float) -> None:
    if key:
        draw_emblem(painter, key, QPointF(area.x() + 12, area.center().y()), 11)
    name = CHARMS[key].name if key else "The truth less the error"
    drawing.write(painter, area.adjusted(32 * bool(key), 0, 0, 0), name, 15, theme.INK if points else theme.MUTED)
    if not points:
        drawing.write(painter, area, "pays nothing", 14, theme.MUTED, drawing.RIGHT)
        return
    colour = theme.GOLD if points > 0 else theme.RED
    drawing.write(painter, area, drawing.signed(points), 18, colour, drawing.RIGHT, bold=True)
