"""The shop between two Antes of a Journey."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QHideEvent, QMouseEvent, QPainter, QShowEvent

from sandbox.games.sorcerai import bots, drafting
from sandbox.games.sorcerai.charms import CHARMS, CHISEL, CURSES, MOST_WORN, UPGRADE_PRICE
from sandbox.games.sorcerai.errands import (
    BUY,
    FACE,
    LEAVE,
    REROLL,
    SELL,
    STRIKABLE,
    STRIKE,
    UPGRADE,
    has_room,
    price,
    refund,
)
from sandbox.games.sorcerai.journey import DRAUGHT_OFFERS, OFFERS, Journey
from sandbox.storage.errors import UserError
from sandbox.tabs.sorcerai import cards, coin_targets, drawing, shop_art
from sandbox.tabs.sorcerai.canvas import CanvasButton, ScaledCanvas
from sandbox.tabs.sorcerai.playthroughs import Playthrough
from sandbox.ui import theme
from sandbox.ui.tasks import Worker

_BOT_THINKING_MS = 2200


class _ShopButton(CanvasButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click would buy or sell something else, or land here from the screen before."""


class Shop(ScaledCanvas):
    """When a bot plays, it shops by itself."""

    def __init__(
        self,
        play: Playthrough,
        leave: Callable[[], object],
        menu: Callable[[], object],
        study: Callable[[str], object],
        open_bag: Callable[[], object],
    ) -> None:
        super().__init__()
        self.play = play
        self.speed = 1.0
        self.message, self.refused = "", False
        self.turned: set[str] = set()
        self.trials: dict[str, str] = {}
        self._leave, self._study, self._worker = leave, study, Worker(self)
        self._bot_move = ""
        self._bot_timer = QTimer(self, singleShot=True)
        self._bot_timer.timeout.connect(lambda: self.do(self._bot_move))
        offers = [QRectF()] * (OFFERS + DRAUGHT_OFFERS)  # they are placed when it is known how many there are
        self.card_buttons = self._buttons(offers, 13)
        self.turn_buttons = self._buttons(offers)
        self.upgrade_buttons = self._buttons([QRectF()] * MOST_WORN)
        self.sell_buttons = self._buttons([QRectF()] * MOST_WORN)
        self.pour_buttons = self._buttons([QRectF(area.x() + 58, area.y() + 26, 80, 29) for area in shop_art.CARRIED])
        feet = [drawing.line_of(area, 135, 37, 8) for area in shop_art.CURSE_CARDS]
        self.face_buttons = self._buttons([area.adjusted(0, 0, -110, 0) for area in feet], 14)
        self.lesson_buttons = self._buttons([area.adjusted(164, 0, 0, 0) for area in feet])
        terms = self._buttons([QRectF(114 + 62 * place, 598, 62, 36) for place in range(len(STRIKABLE))], 13)
        self.term_buttons = dict(zip(STRIKABLE, terms, strict=True))
        self.reroll_button = self.place(_ShopButton("", "", partial(self.do, REROLL)), QRectF(956, 534, 294, 44))
        onward = _ShopButton("Climb on", "Leave the shop, and go to the table", partial(self.do, LEAVE), size=18)
        self.leave_button = self.place(onward, QRectF(956, 580, 294, 54))
        self.bag_button = self.place(_ShopButton("", "", open_bag, size=13), QRectF(456, 24, 108, 42))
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
            self.refresh(shop_art.MESSAGE)
            return
        if move == LEAVE:
            self.turned.clear()
            self._leave()
            return
        verb, _, key = move.partition(" ")
        self.happened.emit(verb)
        self._show(f"{CHARMS[key].name} is upgraded. {CHARMS[key].upgrade}" if verb == UPGRADE else "")
        self._ask_bot()

    def showEvent(self, event: QShowEvent) -> None:
        self._ask_bot()

    def hideEvent(self, event: QHideEvent) -> None:
        self._bot_timer.stop()

    def tip_at(self, point: QPointF) -> str:
        game = self.game
        if shop_art.COINS.contains(point):
            return coin_targets.whole_rule(game)
        offers = game.shop or ()
        shelves = (
            (shop_art.offer_areas(len(offers)), offers),
            (shop_art.worn_areas(game.charms), game.charms),
            (shop_art.CARRIED, game.draughts),
            (shop_art.CURSE_CARDS, game.next_curses[1]),
        )
        shown = (each for areas, keys in shelves for each in zip(areas, keys, strict=False))
        key = next((key for area, key in shown if area.contains(point)), "")
        return key and cards.describe(key) + f" {cards.links(key, game.start)}" * (key in CURSES)

    def paint_still(self, painter: QPainter) -> None:
        drawing.write(painter, shop_art.MESSAGE, self.message, 14, theme.ORANGE if self.refused else drawing.SOFT)
        shop_art.paint(painter, self.game, self.play.chapter.title, self.turned, self.trials)
        if CHISEL in self.game.charms:
            drawing.heading(painter, QRectF(24, 598, 88, 36), "Strike out", theme.PINK)

    def _buttons(self, areas: Sequence[QRectF], size: int = 12) -> list[CanvasButton]:
        return [self.place(_ShopButton("", "", lambda: None, size=size), area) for area in areas]

    def _offer(self, button: CanvasButton, text: str, tip: str, move: str, primary: bool = False) -> None:
        button.retitle(text, tip)
        button.run, button.primary = partial(self.do, move), primary
        button.setEnabled(not self.play.bot)

    def _offer_lesson(self, button: CanvasButton, key: str) -> None:
        button.retitle("Its lesson", f"See {cards.entry(key).real_name} at work in the Lab")
        button.run, button.primary = partial(self._study, key), False
        button.setEnabled(True)

    def _reveal(self, buttons: Sequence[CanvasButton], wanted: Sequence[object]) -> None:
        """Shows the buttons whose places in `wanted` hold something."""
        for place, button in enumerate(buttons):
            is_wanted = place < len(wanted) and bool(wanted[place])
            if button.hasFocus() and not is_wanted:
                self.setFocus()
            button.setVisible(is_wanted)

    def _turn(self, key: str) -> None:
        self.turned ^= {key}
        self._show_offers()

    def _show(self, news: str = "") -> None:
        game = self.game
        self.message, self.refused = news or _advice(game), False
        self.trials = {}
        self._show_owned()
        self._show_curses()
        self._offer(self.reroll_button, f"Reroll for {game.reroll_price}", "Pay for other wares", REROLL)
        self.leave_button.primary = not game.must_choose
        self.leave_button.setEnabled(not self.play.bot)
        self.bag_button.retitle(f"Bag of {len(game.bag)}", "See the gems from which each Ante is dealt")
        self._reveal([self.bag_button], [game.bag])
        self.setAccessibleName(f"The shop. You have {game.coins} coins.")
        self._show_offers()

    def _show_owned(self) -> None:
        game = self.game
        for place, area in enumerate(shop_art.worn_areas(game.charms)):
            foot = drawing.line_of(area, area.height() - 35, 32, 4)
            self.place(self.upgrade_buttons[place], foot.adjusted(0, 0, -68, 0))
            self.place(self.sell_buttons[place], foot.adjusted(98, 0, 0, 0))
        for buttons, keys in ((self.sell_buttons, game.charms), (self.pour_buttons, game.draughts)):
            self._reveal(buttons, keys)
            for button, key in zip(buttons, keys, strict=False):
                text = f"Sell for {coins}" if (coins := refund(game, key)) else "Pour away"
                self._offer(button, text, f"Sell {cards.describe(key)}", f"{SELL} {key}")
        self._reveal(self.upgrade_buttons, [game.upgrades and not each.upgraded for each in game.worn])
        for button, key in zip(self.upgrade_buttons, game.charms, strict=False):
            tip = f"Upgrade {CHARMS[key].name}, once. {CHARMS[key].upgrade}"
            self._offer(button, f"Upgrade for {UPGRADE_PRICE}", tip, f"{UPGRADE} {key}")
        for term, button in self.term_buttons.items():
            tip = f"Strike out the term {term}, or put it back. In a term, s is size, p is polish and h is shape."
            self._offer(button, term + " ✕" * (term in game.struck), tip, f"{STRIKE} {term}")
            button.choose(term in game.struck)
            button.setVisible(CHISEL in game.charms)

    def _show_curses(self) -> None:
        game = self.game
        ante, curses = game.next_curses
        self._reveal(self.face_buttons, curses if ante == game.ante and len(curses) > 1 else ())
        self._reveal(self.lesson_buttons, curses)
        for face, lesson, key in zip(self.face_buttons, self.lesson_buttons, curses, strict=False):
            tip = f"Play this Ante under {CURSES[key].name}. You can change your mind until you climb on."
            self._offer(face, "Chosen ✓" if key == game.curse else "Face it", tip, f"{FACE} {key}", game.must_choose)
            face.choose(key == game.curse)
            self._offer_lesson(lesson, key)
            self._try_out(key)

    def _show_offers(self) -> None:
        game, offers = self.game, self.game.shop or ()
        self._reveal(self.card_buttons, offers)
        self._reveal(self.turn_buttons, offers)
        shelf = zip(offers, shop_art.offer_areas(len(offers)), self.card_buttons, self.turn_buttons, strict=False)
        for key, area, button, turn in shelf:
            if not key:
                continue
            foot = drawing.line_of(area, 276, 40, 5)
            self.place(button, foot.adjusted(0, 0, -66, 0))
            self.place(turn, foot.adjusted(foot.width() - 68, 0, 0, 0))
            turn.retitle("Flip", f"See the other side of {cards.entry(key).name}")
            turn.run = partial(self._turn, key)
            if key in self.turned:
                self._offer_lesson(button, key)
                self._try_out(key)
                continue
            backfires = cards.verdict(key, game.curses_in_sight, game.start).startswith("Backfires")
            invites = price(key) <= game.coins and has_room(game, key) and not backfires
            self._offer(button, f"Buy for {price(key)}", f"Buy {cards.describe(key)}", f"{BUY} {key}", invites)
        self.refresh()

    def _try_out(self, key: str) -> None:
        if key not in self.trials and (key in CHARMS or key in CURSES):
            self._worker.submit(partial(drafting.report, self.game, key), partial(self._show_trial, self.game, key))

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
            self.refresh(shop_art.MESSAGE)
            self._bot_timer.start(round(_BOT_THINKING_MS / self.speed))


def _advice(game: Journey) -> str:
    if game.must_choose:
        return "This Ante has a Curse. Choose one of the two on the right, and shop for it."
    verdicts = {CHARMS[key].name: cards.verdict(key, (game.curse,), game.start) for key in game.charms if game.curse}
    if harmful := [name for name, verdict in verdicts.items() if verdict.startswith("Backfires")]:
        return f"Beware: under {CURSES[game.curse].name}, {' and '.join(harmful)} can make the error far worse."
    if game.bag and not game.charms:
        return "Charms stay with you. A Draught is drunk once, at the table. The thresholds soon outgrow bare gems."
    if game.upgrades and not game.upgraded and len(game.charms) > 2 and game.coins >= UPGRADE_PRICE:
        return "An upgrade makes a paying Charm pay half as much again. Any other then adds a fifth to a close Glass."
    return "Charms pay from left to right, and a percentage counts all that was paid before it."
