"""After a run: each Cauldron again, with what the Spell believed and what the planner would have cast."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from sandbox.games.sorcerai.charms import CHARMS, CURSES
from sandbox.games.sorcerai.gems import names_of
from sandbox.games.sorcerai.journey import ANTES, Journey
from sandbox.games.sorcerai.review import (
    Choice,
    Review,
    costliest_error,
    cut_after,
    earnings,
    losing_cast,
    losses,
    review,
)
from sandbox.games.sorcerai.rules import EMPTY, TURNS, Game
from sandbox.games.sorcerai.settings import seed_code
from sandbox.tabs.sorcerai import cards, drawing
from sandbox.tabs.sorcerai.canvas import CanvasButton, Hotspot, ScaledCanvas, after_a_frame
from sandbox.tabs.sorcerai.cauldron_art import draw_cauldron, kind_colour
from sandbox.tabs.sorcerai.charm_art import draw_emblem
from sandbox.tabs.sorcerai.gem_art import draw_gem
from sandbox.tabs.sorcerai.gem_chart import GemChart
from sandbox.ui import theme
from sandbox.ui.tasks import Worker

_STRIP = QRectF(22, 68, 1233, 136)
_EARNINGS = QRectF(22, 556, 760, 80)
_CHART = QRectF(22, 216, 760, 420)
_SITUATION, _PLAYED, _PLANNED = QRectF(794, 216, 454, 96), QRectF(794, 320, 454, 154), QRectF(794, 482, 454, 154)
_TALLEST_BAR, _NARROWEST_BAR = 52, 22
_KIND_PIXELS = 32  # what “Stone” needs at its smallest, with a gap to the next word


class PostMortem(ScaledCanvas):
    review: Review

    def __init__(self, back: Callable[[], object]) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.states: Sequence[Game] = ()
        self.step, self._player = 0, ""
        self._losing_step: int | None = None
        self.chart = self.place(GemChart("What the Spell believed each gem was worth"), _CHART)
        commands = (
            ("Previous", "The Cauldron before (Left)", lambda: self.go_to(self.step - 1), 100),
            ("Next", "The Cauldron after (Right)", lambda: self.go_to(self.step + 1), 100),
            ("Costliest error", "The Glass where the Spell cost most", self._go_to_costliest, 140),
            ("Back", "Leave the post-mortem (Esc)", back, 100),
        )
        self.buttons, x = dict[str, CanvasButton](), 810
        for name, tip, run, width in commands:
            self.buttons[name] = self.place(CanvasButton(name, tip, run, size=13), QRectF(x, 16, width, 40))
            x += width
        self.steps = [self.place(Hotspot("", "", lambda: None), QRectF()) for _ in range(ANTES * TURNS)]
        self.earned: dict[str, float] = {}
        self._wore_charms = False
        self._worker = Worker(self)
        self._antes: dict[int, QRectF] = {}  # those on show
        self._steps: dict[int, QRectF] = {}

    def examine(self, states: Sequence[Game], player: str) -> None:
        self.states, self._player, self.earned = states, player, {}
        self._wore_charms = any(game.charms for game in states[:-1] if isinstance(game, Journey))
        chart_area = _CHART.adjusted(0, 0, 0, -88 * self._wore_charms)
        self.chart.set_design_height(chart_area.height())
        self.place(self.chart, chart_area)
        if self._wore_charms:
            # Not sooner, or its thread would take turns with the first paint and double that.
            jobs = partial(earnings, states), partial(self._show_earnings, states)
            after_a_frame(self, lambda: self._worker.submit(*jobs, replace=True))
        self._losing_step = losing_cast(states) if states[-1].over and not states[-1].won else None
        self.go_to(costliest_error(states[-1]) if self._losing_step is None else self._losing_step)

    def go_to(self, step: int) -> None:
        self.step = min(max(step, 0), len(self.states) - 2)
        self.review = review(self.states, self.step)
        self.chart.show_beliefs(
            self.review.beliefs, self.review.played.cast.cauldron.gems, self.review.before.recipe.formula
        )
        self._lay_out_strip()
        verdict = _verdict(self.review.played, self.review.before)
        self.setAccessibleName(f"Post-mortem, Cauldron {self.step + 1}. {verdict}")
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = Qt.Key
        steps: dict[int, int] = {keys.Key_Left: self.step - 1, keys.Key_Right: self.step + 1}
        steps |= {keys.Key_Home: 0, keys.Key_End: len(self.states)}
        if event.key() in steps:
            self.go_to(steps[event.key()])
        else:
            super().keyPressEvent(event)

    def tip_at(self, point: QPointF) -> str:
        for area, choice in ((_PLAYED, self.review.played), (_PLANNED, self.review.planned)):
            if area.contains(point):
                return names_of(choice.cast.cauldron.gems)
        for area, key in self._earning_places():
            if area.contains(point):
                return f"{cards.describe(key)}\nThe figure is what the same casts would have lacked without it."
        return "Gold is what a Glass scored, and red what its Spell Error cost." if point.y() < _CHART.top() else ""

    def paint_still(self, painter: QPainter) -> None:
        game, lost = self.states[-1], losses(self.states[-1])
        drawing.write(painter, QRectF(22, 14, 180, 44), "Post-mortem", 26, bold=True)
        result = "Won" if game.won else f"{'Lost' if game.over else 'Unfinished'} in Ante {game.ante + 1}"
        summary = (
            f"{result} with {drawing.points(game.score)} of {game.threshold}  ·  {seed_code(game.stake, game.seed)}"
        )
        drawing.write(painter, QRectF(214, 17, 590, 19), summary, 14, theme.GOLD if game.won else theme.INK, bold=True)
        cuts = f"cuts threw away {drawing.points(lost.to_cuts)}"
        if isinstance(game, Journey):
            cuts = f"the Antes paid {sum(map(sum, game.pays))} coins"
        if self._wore_charms:
            self._paint_earnings(painter)
        where = f"Spell Error cost {lost.to_error:.1f} points, and {cuts}."
        drawing.write(painter, QRectF(214, 37, 590, 19), where, 14, drawing.SOFT)
        for ante, area in self._antes.items():
            _paint_ante(painter, area, game, ante)
        drawing.card(painter, self._steps[self.step], theme.faded(theme.VIOLET, 0.22), theme.VIOLET, 8)
        _paint_bars(painter, game, self._steps)
        before, played, planned, _ = self.review
        _paint_situation(painter, before)
        title = f"{self._player} cast" + "  ·  the run was lost here" * (self.step == self._losing_step)
        _paint_choice(painter, _PLAYED, title, played, _verdict(played, before))
        same = sorted(played.cast.cauldron.gems) == sorted(planned.cast.cauldron.gems)
        aside = ""
        if not same and planned.cast.points < played.cast.points:
            ends_run = game.over and self.step == len(game.casts) - 1
            aside = " Less: it cannot see the Spell's weights." if ends_run else " Less now, but it plans ahead."
        title = "The planner agrees" if same else "The planner would cast"
        _paint_choice(painter, _PLANNED, title, planned, _verdict(planned, before) + aside)

    def _lay_out_strip(self) -> None:
        """The Antes that were played share it. It has room for eight, and follows the step through endless ones."""
        game = self.states[-1]
        played = math.ceil(len(game.casts) / TURNS)
        count = min(played, ANTES)
        first = min(max(self.step // TURNS - count // 2, 0), played - count)
        width = _STRIP.width() / count
        self._antes = {first + at: QRectF(_STRIP.x() + width * at, _STRIP.y(), width - 7, 136) for at in range(count)}
        across = (width - 19) / TURNS
        self._steps = {
            step: QRectF(area.x() + 6 + across * turn, area.y() + 24, across, 88)
            for ante, area in self._antes.items()
            for turn in range(TURNS)
            if (step := ante * TURNS + turn) < len(game.casts)
        }
        for place, button in enumerate(self.steps):
            button.setVisible(place < len(self._steps))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for button, (step, area) in zip(self.steps, self._steps.items(), strict=False):
            cauldron = game.casts[step].cauldron
            self.place(button, area).retitle(f"Cauldron {step + 1}", f"{cauldron.kind}: {names_of(cauldron.gems)}")
            button.run = partial(self.go_to, step)

    def _show_earnings(self, states: Sequence[Game], earned: dict[str, float]) -> None:
        if states is self.states:
            self.earned = dict(sorted(earned.items(), key=lambda each: -each[1]))
            self.refresh(_EARNINGS)

    def _earning_places(self) -> list[tuple[QRectF, str]]:
        width = min(148, 744 / max(len(self.earned), 1))
        return [(QRectF(30 + width * at, _EARNINGS.y() + 22, width, 54), key) for at, key in enumerate(self.earned)]

    def _paint_earnings(self, painter: QPainter) -> None:
        drawing.card(painter, _EARNINGS)
        drawing.heading(painter, drawing.line_of(_EARNINGS, 5, 16, 14), "Points that each Charm earned")
        for area, key in self._earning_places():
            points, figure = self.earned[key], drawing.line_of(area, 4, 28).adjusted(38, 0, -2, 0)
            draw_emblem(painter, key, area.topLeft() + QPointF(19, 18), 14)
            drawing.write(
                painter, figure, drawing.signed(points), 16, theme.RED if points < 0 else theme.GOLD, bold=True
            )
            drawing.write(painter, drawing.line_of(area, 36, 16, 4), CHARMS[key].name, 12, drawing.SOFT)

    def _go_to_costliest(self) -> None:
        self.go_to(costliest_error(self.states[-1]))


def _paint_ante(painter: QPainter, area: QRectF, game: Game, ante: int) -> None:
    drawing.card(painter, area)
    top = drawing.line_of(area, 5, 18, 8)
    drawing.heading(painter, top, f"Ante {ante + 1}")
    if isinstance(game, Journey) and (curse := game.curse_in(ante)):
        draw_emblem(painter, curse, area.topLeft() + QPointF(20, 36), 10)
    if ante >= len(game.ante_results):
        return
    result = game.ante_results[ante]
    colour = drawing.SOFT if result.passed else theme.RED
    drawing.write(painter, top, f"{drawing.points(result.score)} / {result.threshold}", 12, colour, drawing.RIGHT, True)
    text = f"cut −{drawing.points(cut_after(game, ante))}   bonus +{result.bonus}"
    if isinstance(game, Journey) and ante < game.ante:
        text = f"+{sum(game.pays[ante])} coins   bonus +{result.bonus}"
    if ante == game.ante:
        text = "won" if result.passed else f"{drawing.shortfall(game.needed)} short"
    drawing.write(painter, drawing.line_of(area, 114, 18, 8), text, 12, colour, drawing.CENTRE)


def _paint_bars(painter: QPainter, game: Game, steps: dict[int, QRectF]) -> None:
    scale = _TALLEST_BAR / max(cast.cauldron.total for cast in game.casts)
    for step, area in steps.items():
        cast = game.casts[step]
        glass, height = cast.cauldron.glass, cast.cauldron.total * scale
        width = max(_NARROWEST_BAR, area.width() / 3)
        bar = QRectF(area.center().x() - width / 2, area.bottom() - 18 - height, width, height)
        drawing.card(painter, bar, theme.GOLD if glass else theme.faded(theme.MUTED, 0.3), None, 2)
        if glass:
            drawing.card(painter, drawing.line_of(bar, 0, min(cast.error * scale, height)), theme.RED, None, 1)
            above = QRectF(area.x(), bar.y() - 15, area.width(), 14)
            drawing.write(painter, above, f"−{cast.error:.1f}", theme.SMALL, theme.RED, drawing.CENTRE, bold=True)
        kind = cast.cauldron.kind if area.width() * painter.transform().m11() >= _KIND_PIXELS else cast.cauldron.kind[0]
        drawing.write(painter, drawing.line_of(area, 71, 15), kind, theme.SMALL, kind_colour(glass), drawing.CENTRE)


def _paint_situation(painter: QPainter, game: Game) -> None:
    drawing.card(painter, _SITUATION)
    draw_cauldron(painter, _SITUATION.topLeft() + QPointF(38, 19), 46, game.glass)
    words = _SITUATION.adjusted(74, 0, -12, 0)
    needed = f"{drawing.shortfall(game.needed)} needed" if game.needed > 0 else "threshold reached"
    drawing.write(
        painter,
        drawing.line_of(words, 9, 21),
        f"Ante {game.ante + 1}, Cauldron {game.turn + 1}: {needed}",
        16,
        bold=True,
    )
    curse = f"{CURSES[game.curse].name}  ·  " if isinstance(game, Journey) and game.curse else ""
    bonus = f"Bonus: {game.bonus.text if game.bonus else 'none'}"
    if game.bonus_is_for_endless:
        bonus = "Bonus: only for Endless"
    drawing.write(painter, drawing.line_of(words, 31), curse + bonus, 13, theme.MUTED)
    gems = sorted((gem for gem in game.grid if gem != EMPTY), key=game.recipe.formula.values.__getitem__, reverse=True)
    drawing.write(painter, drawing.line_of(_SITUATION, 64, 18, 14), "Grid", 12, theme.MUTED)
    for place, gem in enumerate(gems):
        draw_gem(painter, gem, _SITUATION.topLeft() + QPointF(60 + 24.8 * place, 73), 11)


def _paint_choice(painter: QPainter, area: QRectF, title: str, choice: Choice, verdict: str) -> None:
    cast = choice.cast
    drawing.card(painter, area)
    drawing.heading(painter, drawing.line_of(area, 9, 18, 14), title, theme.GOLD if area is _PLAYED else theme.VIOLET)
    for place, gem in enumerate(cast.cauldron.gems):
        centre = area.topLeft() + QPointF(44 + min(62, 262 / len(cast.cauldron.gems)) * place, 62)
        draw_gem(painter, gem, centre, 23)
        drawing.write(
            painter,
            drawing.around(centre + QPointF(0, 37), 56, 16),
            f"{cast.cauldron.formula.values[gem]:.1f}",
            12,
            drawing.SOFT,
            drawing.CENTRE,
        )
    figures = (
        ("Total Value", cast.cauldron.total, theme.INK),
        ("Prediction", cast.prediction, theme.VIOLET),
        ("Spell Error", cast.error, theme.RED),
    )
    for row, (name, figure, colour) in enumerate(figures):
        line = QRectF(area.right() - 160, area.y() + 32 + 24 * row, 144, 20)
        drawing.write(painter, line, name, 13, theme.MUTED)
        drawing.write(painter, line, f"{figure:.2f}".replace("-", "−"), 15, colour, drawing.RIGHT, bold=True)
    if choice.bonus:
        drawing.write(
            painter,
            drawing.line_of(area, 9, 18, 16),
            f"bonus +{choice.bonus}",
            13,
            theme.GOLD,
            drawing.RIGHT,
            bold=True,
        )
    drawing.write(painter, drawing.line_of(area, 122, 22, 14), verdict, 14, drawing.SOFT)


def _verdict(choice: Choice, before: Game) -> str:
    gain = drawing.signed(drawing.gain(before.needed, choice.cast.points))
    if choice.cast.cauldron.glass:
        paid = sum(points for _, points in choice.cast.payments)
        return f"It scores {gain}" + f", {paid:.1f} of it from Charms" * (paid > 0) + "."
    if glass := choice.next_glass:
        return f"After this lesson, a Glass of {glass.cauldron.total:.1f} is off by {glass.error:.1f}."
    return f"Charms pay {gain}." if choice.cast.payments else "Stone scores nothing."
