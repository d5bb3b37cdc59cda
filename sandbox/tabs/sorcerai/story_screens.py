"""The screens in front of the lighthouse: the title, and the story between Antes and at the end."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QTimer
from PySide6.QtGui import QFontMetricsF, QHideEvent, QLinearGradient, QPainter, QPainterPath, QShowEvent

from sandbox.games.sorcerai import tutorial
from sandbox.games.sorcerai.charms import CURSES
from sandbox.games.sorcerai.gems import POLISHES, SHAPES
from sandbox.games.sorcerai.journey import ANTES, Journey, ante_name
from sandbox.games.sorcerai.review import cut_after, losses
from sandbox.games.sorcerai.rules import Game
from sandbox.tabs.sorcerai import coin_targets, drawing
from sandbox.tabs.sorcerai.canvas import CanvasButton, Exposed, ScaledCanvas
from sandbox.tabs.sorcerai.charm_art import draw_emblem
from sandbox.tabs.sorcerai.gem_art import draw_gem, draw_sparkle
from sandbox.tabs.sorcerai.lighthouse_art import FLOORS, LAMP, paint_seascape
from sandbox.tabs.sorcerai.playthroughs import Playthrough
from sandbox.tabs.sorcerai.spell_art import SpellPicture
from sandbox.ui import theme
from sandbox.ui.celebration import Celebration
from sandbox.ui.notices import Offer

COLUMN = QRectF(96, 0, 540, 650)
_THRIFT = "Save gems only in Classic. In a Journey, points past the threshold pay coins."

_SKY = drawing.around(LAMP, 580, 390)
_NEWS = QRectF(720, 554, 480, 86)
_LARGE_LUCENT = (2 * len(POLISHES) + 3) * len(SHAPES)
_ORBITING = tuple(_LARGE_LUCENT + number for number in (4, 1, 6, 3, 0, 5, 2, 7))
_BOT_READING_MS = 2500


class LighthouseScreen(ScaledCanvas):
    """Words and buttons on the left; on the right, the Spell around the lighthouse's lamp."""

    lively = True

    def __init__(self) -> None:
        super().__init__()
        self.floors_lit, self.floors = 0, FLOORS
        self.spell = SpellPicture(LAMP, 190, 140)
        self.buttons: dict[str, CanvasButton] = {}
        self._button_pool: list[CanvasButton] = []

    def offer(self, offers: Sequence[Offer], areas: Sequence[QRectF]) -> None:
        """The first is the primary one, and takes the focus."""
        while len(self._button_pool) < len(offers):
            self._button_pool.append(CanvasButton("", "", lambda: None, primary=not self._button_pool))
        self.buttons = {}
        for button, offer, area in zip(self._button_pool, offers, areas, strict=False):
            button.retitle(offer.text, offer.tip)
            button.run = offer.run
            self.buttons[offer.text] = self.place(button, area)
        for button in self._button_pool:
            button.setVisible(button in self.buttons.values())
        self.setFocusProxy(self._button_pool[0])
        self.refresh()

    def light(self, game: Game | None) -> None:
        """A window for each Ante that the run has passed."""
        self.floors = min(len(game.thresholds), ANTES) if game and game.stake != tutorial.STAKE else FLOORS
        self.floors_lit = sum(result.passed for result in game.ante_results) if game else 0

    def advance(self, seconds: float) -> None:
        self.update_area(_SKY)

    def paint_still(self, painter: QPainter) -> None:
        self.spell.paint_still(painter)
        paint_seascape(painter, self.to_widget.inverted()[0].mapRect(QRectF(self.rect())), self.floors_lit, self.floors)

    def paint_moving(self, painter: QPainter, exposed: Exposed) -> None:
        if not exposed(_SKY):
            return
        self.spell.paint(painter, self.clock)
        for number, gem in enumerate(_ORBITING):
            angle = 0.12 * self.clock + math.tau * (number + 0.5) / len(_ORBITING)
            position = LAMP + QPointF(245 * math.cos(angle), 160 * math.sin(angle))
            draw_gem(painter, gem, position, 22, 0.8 + 0.2 * math.sin(angle))


class Title(LighthouseScreen):
    def show_menu(self, offers: Sequence[Offer], game: Game | None) -> None:
        self.light(game)
        rest = [QRectF(94 + 192 * (index % 2), 372 + 50 * (index // 2), 188, 46) for index in range(len(offers) - 1)]
        self.offer(offers, [QRectF(94, 308, 380, 58), *rest])

    def paint_still(self, painter: QPainter) -> None:
        super().paint_still(painter)
        drawing.heading(painter, drawing.line_of(COLUMN, 92), "A game of teaching and thrift", theme.VIOLET)
        x, font = COLUMN.x() - 4, drawing.font(92, True, -2.0)
        for word, top, bottom in (("Sorcer", theme.INK, theme.VIOLET), ("AI", theme.YELLOW, theme.ORANGE)):
            letters, fill = QPainterPath(), QLinearGradient(0, 130, 0, 215)
            letters.addText(x, 196, font, word)
            fill.setColorAt(0, top)
            fill.setColorAt(1, bottom)
            painter.fillPath(letters, fill)
            x += QFontMetricsF(font).horizontalAdvance(word) + 4
        draw_sparkle(painter, QPointF(x + 8, 124), 20, theme.INK)
        pitch = "Your Spell learns from every Cauldron you cast, and you pay for whatever it gets wrong."
        drawing.write(painter, QRectF(96, 222, 420, 60), pitch, 18, drawing.SOFT, drawing.TOP)
        drawing.write(painter, drawing.line_of(COLUMN, 606), "After the game by Oskar Lazar", 12, theme.MUTED)


class Interlude(LighthouseScreen):
    """Before an Ante, or after the run. When a bot plays, it goes on by itself."""

    def __init__(self) -> None:
        super().__init__()
        self.kicker = self.title = self.text = self.footnote = ""
        self.figures: list[tuple[str, str]] = []
        self.confetti = Celebration(self)
        self._lost = self._hurries = self._celebrates = False
        self.omen = self.news = ""
        self._emblems: tuple[str, ...] = ()
        self._reading = QTimer(self, singleShot=True)
        self._reading.timeout.connect(lambda: self._button_pool[0].click())

    def tell(self, play: Playthrough, offers: Sequence[Offer], speed: float = 1.0, news: str = "") -> None:
        game, self.news = play.game, news
        self.omen = _omen(game) if isinstance(game, Journey) and not game.over else ""
        self.title, self.text = play.ending if game.over else play.chapter
        self._lost, self._hurries = game.over and not game.won, bool(play.bot) and not game.over
        self._reading.setInterval(round(_BOT_READING_MS / speed))
        self.light(game)
        self._celebrates = game.over and self.floors_lit == self.floors == len(game.ante_results)
        self._emblems = game.charms if isinstance(game, Journey) else ()
        self.spell.show(game.training)
        ante = ante_name(game.ante, len(game.thresholds))
        if game.over:
            self.kicker = f"{'Won' if game.won else f'Lost in {ante}'}  ·  {game.stake}"
            if game.ante >= ANTES:
                self.kicker = f"Won, and stopped in {ante}  ·  {game.stake}"
            self.figures, self.footnote = _final_figures(game), _THRIFT * (game.stake == tutorial.STAKE)
        else:
            self.kicker = f"Ante {game.ante} passed  ·  {ante} is next" if game.ante else ante
            self.figures = _ante_figures(game)
            bonus = f"Bonus: {game.bonus.text}." if game.bonus else "The last Ante has no bonus."
            if game.bonus_is_for_endless:
                bonus = "Its bonus counts only in Endless."
            self.footnote = f"Reach {game.threshold} in four Cauldrons. {bonus}"
        width = min(COLUMN.width() / len(offers), 220)
        self.offer(offers, [QRectF(94 + width * index, 462, width, 52) for index in range(len(offers))])
        self.setAccessibleName(f"{self.kicker}. {self.title}. {self.text} {self.footnote} {self.omen} {self.news}")

    def compare(self, planners: Game) -> None:
        """Adds to an ending how the planner does with the same deal."""
        result = "wins" if planners.won else f"loses in Ante {planners.ante + 1}"
        self.footnote = f"With the same seed, the Planner bot {result} with {drawing.points(planners.score)}."
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._hurries:
            self._reading.start()
        if self._celebrates:
            self.confetti.throw_confetti()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._reading.stop()

    def paint_still(self, painter: QPainter) -> None:
        super().paint_still(painter)
        drawing.heading(painter, drawing.line_of(COLUMN, 92), self.kicker, theme.RED if self._lost else theme.GOLD)
        drawing.write(painter, drawing.line_of(COLUMN, 114, 64), self.title, 48, bold=True)
        drawing.write(painter, drawing.line_of(COLUMN, 192, 108), self.text, 19, drawing.SOFT, drawing.TOP)
        strip = drawing.line_of(COLUMN, 316, 84)
        drawing.card(painter, strip)
        width = strip.width() / len(self.figures)
        for column, (name, figure) in enumerate(self.figures):
            area = QRectF(strip.x() + column * width, strip.y(), width, strip.height())
            colour = theme.GOLD if column == len(self.figures) - 1 else theme.INK
            drawing.write(painter, drawing.line_of(area, 13, 18, 4), name, 13, theme.MUTED, drawing.CENTRE)
            drawing.write(painter, drawing.line_of(area, 33, 38, 6), figure, 27, colour, drawing.CENTRE, bold=True)
        drawing.write(painter, drawing.line_of(COLUMN, 416, 28), self.footnote, 15, theme.INK)
        drawing.write(painter, drawing.line_of(COLUMN, 536, 100), self.omen, 15, theme.ORANGE, drawing.TOP)
        if self.news:
            drawing.card(painter, _NEWS, theme.faded(theme.NIGHT, 0.9), theme.GOLD)
            drawing.heading(painter, drawing.line_of(_NEWS, 8, 18, 16), "Earned by a feat", theme.GOLD)
            drawing.write(painter, _NEWS.adjusted(16, 30, -16, -6), self.news, 15, theme.INK, drawing.TOP)

    def paint_moving(self, painter: QPainter, exposed: Exposed) -> None:
        super().paint_moving(painter, exposed)
        for place, key in enumerate(self._emblems if exposed(_SKY) else ()):
            angle = math.tau * place / len(self._emblems) - 0.2 * self.clock
            draw_emblem(painter, key, LAMP + QPointF(120 * math.sin(angle), 92 * math.cos(angle)), 24)


def _omen(game: Journey) -> str:
    ante, keys = game.next_curses
    names = " or ".join(CURSES[key].name for key in keys)
    if ante > game.ante:
        return f"{names} waits in Ante {ante + 1}." + f" {coin_targets.whole_rule(game)}" * (game.ante == 0)
    if game.curse:
        return f"{CURSES[game.curse].omen} {names}: {CURSES[game.curse].does}"
    return f"{' '.join(CURSES[key].omen for key in keys)} You must face {names}."


def _ante_figures(game: Game) -> list[tuple[str, str]]:
    if not game.ante_results:
        return [(f"Ante {ante + 1}", str(threshold)) for ante, threshold in enumerate(game.thresholds)]
    last = game.ante_results[-1]
    cut = cut_after(game, game.ante - 1)
    if isinstance(game, Journey):
        pay = game.pays[-1]
        margin = f"Passed by {drawing.points(cut)}"
        parts = ("Wage", pay.wage), (margin, pay.surplus), ("The Curse", pay.curse), ("Interest", pay.interest)
        return [*((name, f"+{coins}") for name, coins in parts if coins), ("Coins now", str(game.coins))]
    return [
        ("Score", drawing.points(last.score)),
        (f"Cut to {last.threshold}", f"−{drawing.points(cut)}"),
        ("Bonus", f"+{last.bonus}"),
        ("Carried on", f"{game.score:.0f}"),
    ]


def _final_figures(game: Game) -> list[tuple[str, str]]:
    lost = losses(game)
    return [
        ("Lost to error", f"{lost.to_error:.1f}"),
        ("Best Glass", drawing.points(max(cast.points for cast in game.casts)))
        if isinstance(game, Journey)
        else ("Lost to cuts", drawing.points(lost.to_cuts)),
        ("Threshold", str(game.threshold)),
        ("Final score", drawing.points(game.score)),
    ]
