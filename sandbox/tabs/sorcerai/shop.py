"""The shop between two Antes of a Journey."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QHideEvent, QMouseEvent, QPainter, QShowEvent

from sandbox.games.sorcerai import bots, drafting
from sandbox.games.sorcerai.charms import CHARMS, CHISEL, CURSES, MOST_WORN
from sandbox.games.sorcerai.journey import BUY, LEAVE, OFFERS, REROLL, SELL, STRIKABLE, STRIKE, Journey, refund
from sandbox.storage.errors import UserError
from sandbox.tabs.sorcerai import cards, drawing
from sandbox.tabs.sorcerai.canvas import CanvasButton, ScaledCanvas
from sandbox.tabs.sorcerai.charm_art import draw_coins, draw_emblem
from sandbox.tabs.sorcerai.playthroughs import Playthrough
from sandbox.ui import theme
from sandbox.ui.tasks import Worker

_CARDS = (*(QRectF(22 + 304 * place, 84, 290, 340) for place in range(OFFERS)), QRectF(958, 84, 290, 340))
_WORN = tuple(QRectF(22 + 181.5 * place, 458, 172, 124) for place in range(MOST_WORN))
_MESSAGE = QRectF(24, 428, 896, 26)
_NEXT = QRectF(958, 440, 290, 86)
_BOT_THINKING_MS = 2200


class _ShopButton(CanvasButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click would buy or sell something else, or land here from the screen before."""


class Shop(ScaledCanvas):
    """The last of its four cards is the Curse in sight. When a bot plays, it shops by itself."""

    def __init__(
        self, play: Playthrough, leave: Callable[[], object], menu: Callable[[], object], study: Callable[[str], object]
    ) -> None:
        super().__init__()
        self.play, self.speed, self.message, self.refused = play, 1.0, "", False
        self.turned: set[str] = set()
        self.trials: dict[str, str] = {}
        self._leave, self._study, self._worker = leave, study, Worker(self)
        self._bot_move = ""
        self._bot_timer = QTimer(self, singleShot=True)
        self._bot_timer.timeout.connect(lambda: self.do(self._bot_move))
        self.card_buttons, self.turn_buttons = list[CanvasButton](), list[CanvasButton]()
        for place, area in enumerate(_CARDS):
            low = drawing.line_of(area, 290, 42, 10)
            self.card_buttons.append(self._button(partial(self._use_card, place), low.adjusted(0, 0, -100, 0)))
            self.turn_buttons.append(self._button(partial(self._turn, place), low.adjusted(170, 0, 0, 0), 13))
        self.sell_buttons = [
            self._button(partial(self._sell, place), QRectF(area.x() + 66, area.y() + 29, 98, 28), 12)
            for place, area in enumerate(_WORN)
        ]
        self.term_buttons = {
            term: self._button(partial(self.do, f"{STRIKE} {term}"), QRectF(114 + 62 * place, 594, 62, 36), 13)
            for place, term in enumerate(STRIKABLE)
        }
        self.reroll_button = self._button(partial(self.do, REROLL), QRectF(956, 532, 294, 44))
        self.leave_button = self._button(partial(self.do, LEAVE), QRectF(956, 580, 294, 54), 18)
        self.leave_button.retitle("Climb on", "Leave the shop, and go to the table")
        self.leave_button.primary = True
        self.place(CanvasButton("Menu", "Go to the title screen (Esc)", menu, size=12), QRectF(1170, 24, 80, 35))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # not on a button, where one Enter too many would skip the shop

    @property
    def game(self) -> Journey:
        assert isinstance(self.play.game, Journey)
        return self.play.game

    def show_playthrough(self, play: Playthrough, speed: float) -> None:
        if play is not self.play:
            self.turned.clear()
        self.play, self.speed = play, speed
        self._show()

    def do(self, move: str) -> None:
        try:
            self.play.do(move)
        except UserError as error:
            self.message, self.refused = str(error), True
            self.setAccessibleDescription(self.message)
            self.refresh(_MESSAGE)
            return
        if move == LEAVE:
            self.turned.clear()
            self._leave()
        else:
            self.happened.emit(move.partition(" ")[0])
            self._show()
            self._ask_bot()

    def showEvent(self, event: QShowEvent) -> None:
        self._ask_bot()

    def hideEvent(self, event: QHideEvent) -> None:
        self._bot_timer.stop()

    def tip_at(self, point: QPointF) -> str:
        shown = zip((*_CARDS, *_WORN), (*self._cards, *self.game.charms), strict=False)
        return next((cards.describe(key) for area, key in shown if key and area.contains(point)), "")

    def paint_still(self, painter: QPainter) -> None:
        drawing.write(painter, _MESSAGE, self.message, 14, theme.ORANGE if self.refused else drawing.SOFT)
        game, (cursed_ante, curse) = self.game, self.game.next_curse
        drawing.heading(painter, QRectF(24, 14, 500, 18), f"Before Ante {game.ante + 1}  ·  {game.stake}", theme.VIOLET)
        drawing.write(painter, QRectF(22, 32, 500, 42), "The Pedlar's Tray", 32, bold=True)
        draw_coins(painter, QRectF(958, 20, 200, 44), game.coins, 32)
        for area, key in zip(_CARDS, self._cards, strict=True):
            if not key:
                _paint_gap(painter, area, "Sold")
            elif key in self.turned:
                cards.paint_back(painter, area, key, self.trials.get(key, ""))
            elif key == curse:
                when = "this Ante" if cursed_ante == game.ante else "the Ante after this"
                cards.paint_front(painter, area, key, f"Curse  ·  {when}")
            else:
                cards.paint_front(painter, area, key, cards.verdict(key, curse))
        for area in _WORN[len(game.charms) :]:
            _paint_gap(painter, area, "Room for a Charm")
        for area, key in zip(_WORN, game.charms, strict=False):
            drawing.card(painter, area, edge=theme.RED if key in CURSES[curse].backfires else drawing.EDGE)
            draw_emblem(painter, key, area.topLeft() + QPointF(34, 32), 21)
            drawing.write(painter, drawing.line_of(area, 8, 20).adjusted(70, 0, -6, 0), CHARMS[key].name, 14, bold=True)
            drawing.write(painter, drawing.line_of(area, 62, 58, 9), CHARMS[key].does, 12, drawing.SOFT, drawing.TOP)
        if CHISEL in game.charms:
            drawing.heading(painter, QRectF(24, 594, 88, 36), "Strike out", theme.PINK)
        drawing.card(painter, _NEXT)
        drawing.heading(
            painter, drawing.line_of(_NEXT, 8, 18, 14), f"Ante {game.ante + 1}  ·  {self.play.chapter.title}"
        )
        aim = f"{game.needed:.0f} more, to reach {game.threshold}" if game.needed > 0 else "The threshold is reached"
        drawing.write(painter, drawing.line_of(_NEXT, 28, 26, 14), aim, 19, bold=True)
        bonus_line = drawing.line_of(_NEXT, 57, 20, 14)
        if game.bonus_is_for_endless:
            drawing.write(painter, bonus_line, "Its bonus counts only in Endless", 13, theme.MUTED)
        elif game.bonus:
            drawing.write(painter, bonus_line, game.bonus.text, 13, theme.GOLD)

    @property
    def _cards(self) -> tuple[str, ...]:
        offers = self.game.shop or ()
        return *offers, *[""] * (OFFERS - len(offers)), self.game.next_curse[1]

    def _button(self, run: Callable[[], object], area: QRectF, size: int = 15) -> CanvasButton:
        return self.place(_ShopButton("", "", run, size=size), area)

    def _use_card(self, place: int) -> None:
        key = self._cards[place]
        if key in self.turned or key in CURSES:
            self._study(key)
        else:
            self.do(f"{BUY} {key}")

    def _sell(self, place: int) -> None:
        self.do(f"{SELL} {self.game.charms[place]}")

    def _turn(self, place: int) -> None:
        self.turned ^= {self._cards[place]}
        self._show_cards()

    def _show(self) -> None:
        game, by_person = self.game, not self.play.bot
        self.message, self.refused = f"The Spell wears {len(game.charms)} of {MOST_WORN} Charms.", False
        curse = CURSES[game.next_curse[1]]
        if harmful := [CHARMS[key].name for key in game.charms if key in curse.backfires]:
            self.message += f" Beware: under {curse.name}, {' and '.join(harmful)} can make the error far worse."
        self.trials = {}
        for place, button in enumerate(self.sell_buttons):
            button.setVisible(place < len(game.charms) and by_person)
        for button, key in zip(self.sell_buttons, game.charms, strict=False):
            button.retitle(f"Sell for {refund(key)}", f"Sell {cards.describe(key)}")
        for term, button in self.term_buttons.items():
            button.retitle(term + " ✕" * (term in game.struck), f"Strike out the term {term}, or put it back")
            button.choose(term in game.struck)
            button.setVisible(CHISEL in game.charms)
        self.reroll_button.retitle(f"Reroll for {game.reroll_price}", "Pay for three other Charms")
        for button in (self.reroll_button, self.leave_button, *self.term_buttons.values()):
            button.setEnabled(by_person)
        self.setAccessibleName(f"The shop. You have {game.coins} coins.")
        self._show_cards()

    def _show_cards(self) -> None:
        game = self.game
        for key, button, turn in zip(self._cards, self.card_buttons, self.turn_buttons, strict=True):
            if not key and (button.hasFocus() or turn.hasFocus()):
                self.setFocus()
            button.setVisible(bool(key))
            turn.setVisible(bool(key))
            if not key:
                continue
            turn.retitle("Turn over", f"See the other side of {cards.entry(key).name}")
            buys = key in CHARMS and key not in self.turned
            if buys:
                button.retitle(f"Buy for {CHARMS[key].price}", f"Buy {cards.describe(key)}")
            else:
                button.retitle("Open its lesson", f"See {cards.entry(key).real_name} at work in the Lab")
            can_buy = buys and CHARMS[key].price <= game.coins and len(game.charms) < MOST_WORN
            button.primary = can_buy and key not in CURSES[game.next_curse[1]].backfires
            button.setEnabled(not (buys and self.play.bot))
            if key in self.turned and key not in self.trials:
                self._worker.submit(partial(drafting.report, game, key), partial(self._show_trial, game, key))
        self.refresh()

    def _show_trial(self, game: Journey, key: str, text: str) -> None:
        if game is self.play.game:
            self.trials[key] = text
            self.refresh()

    def _ask_bot(self) -> None:
        if self.play.bot:
            self._worker.submit(partial(bots.shop, self.game), partial(self._hear_bot, self.game))

    def _hear_bot(self, game: Journey, advice: drafting.ShopAdvice) -> None:
        if game is self.play.game and self.isVisible():
            self._bot_move, self.message = advice.move, f"The bot will {advice.move.split()[0]}. {advice.reason}"
            self.refresh(_MESSAGE)
            self._bot_timer.start(round(_BOT_THINKING_MS / self.speed))


def _paint_gap(painter: QPainter, area: QRectF, text: str) -> None:
    drawing.card(painter, area, theme.faded(theme.NIGHT, 0.3), theme.faded(theme.GRID, 0.7))
    drawing.write(painter, area, text, 14, theme.faded(theme.MUTED, 0.7), drawing.CENTRE)
