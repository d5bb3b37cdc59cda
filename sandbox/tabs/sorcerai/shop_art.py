"""Where everything is in the shop, and how it is painted."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from sandbox.games.sorcerai.charms import CHARMS, CHISEL, CURSES, MOST_WORN, Worn
from sandbox.games.sorcerai.draughts import DRAUGHTS, MOST_HELD
from sandbox.games.sorcerai.journey import ANTES, Journey
from sandbox.tabs.sorcerai import cards, drawing
from sandbox.tabs.sorcerai.charm_art import colour_of, draw_coins, draw_emblem
from sandbox.ui import theme

CARRIED = tuple(QRectF(574 + 184 * place, 16, 176, 58) for place in range(MOST_HELD))
CURSE_CARDS = tuple(QRectF(958, 84 + 182 * place, 290, 176) for place in range(2))
MESSAGE = QRectF(24, 408, 910, 26)
COINS = QRectF(958, 20, 110, 44)
NEXT = QRectF(958, 450, 290, 80)

_TRAY = QRectF(22, 84, 920, 322)


def offer_areas(count: int) -> list[QRectF]:
    step = _TRAY.width() / max(count, 1)
    return [QRectF(_TRAY.x() + step * place, _TRAY.y(), step - 8, _TRAY.height()) for place in range(count)]


def worn_areas(charms: Collection[str]) -> list[QRectF]:
    """They reach the bottom, unless the Chisel needs that for its buttons."""
    height = 156 if CHISEL in charms else 196
    return [QRectF(22 + 184 * place, 436, 176, height) for place in range(MOST_WORN)]


def paint(painter: QPainter, game: Journey, chapter: str, turned: Collection[str], trials: Mapping[str, str]) -> None:
    drawing.heading(painter, QRectF(24, 14, 400, 18), f"Before Ante {game.ante + 1}  ·  {game.stake}", theme.VIOLET)
    drawing.write(painter, QRectF(22, 32, 400, 42), "The Pedlar's Tray", 32, bold=True)
    draw_coins(painter, COINS, game.coins, 32)
    offers = game.shop or ()
    for area, key in zip(offer_areas(len(offers)), offers, strict=True):
        if not key:
            cards.paint_gap(painter, area, "Sold")
        elif key in turned:
            cards.paint_back(painter, area, key, trials.get(key, ""), game.start)
        else:
            cards.paint_front(painter, area, key, cards.verdict(key, game.curses_in_sight, game.start))
    for area, key in zip(CURSE_CARDS, game.next_curses[1], strict=False):
        _paint_curse(painter, area, game, key, trials.get(key, ""))
    places = worn_areas(game.charms)
    for area, worn in zip(places, game.worn, strict=False):
        _paint_worn(painter, area, worn, cards.verdict(worn.key, game.curses_in_sight, game.start))
    for area in places[len(game.charms) :]:
        cards.paint_gap(painter, area, "Room for a Charm")
    for area, key in zip(CARRIED, game.draughts, strict=False):
        drawing.card(painter, area, edge=theme.BLUE)
        draw_emblem(painter, key, area.topLeft() + QPointF(30, 29), 19)
        drawing.write(painter, drawing.line_of(area, 5, 20).adjusted(62, 0, -6, 0), DRAUGHTS[key].name, 13, bold=True)
    for area in CARRIED[len(game.draughts) :] if game.bag else ():
        cards.paint_gap(painter, area, "Room for a Draught")
    _paint_next(painter, game, chapter)


def _paint_curse(painter: QPainter, area: QRectF, game: Journey, key: str, trial: str) -> None:
    ante, curses = game.next_curses
    painter.setOpacity(0.55 if game.curse and key != game.curse else 1)
    when = "this Ante" if ante == game.ante else "the Ante after this"
    cards.paint_blank(painter, area, key, f"Curse  ·  {when}" if key == curses[0] else "or this Curse")
    if key == game.curse:
        drawing.outline(painter, area, theme.RED, 16)
    draw_emblem(painter, key, area.topLeft() + QPointF(36, 58), 21)
    words = area.adjusted(70, 0, -10, 0)
    top = drawing.line_of(words, 28, 22)
    drawing.write(painter, top.adjusted(0, 0, -52, 0), CURSES[key].name, 16, bold=True)
    if (coins := game.coins_for_passing(key)) and ante != ANTES - 1:
        draw_coins(painter, top.adjusted(top.width() - 48, 0, 0, 0), f"+{coins}", 16)
    drawing.write(painter, drawing.line_of(words, 51, 48), CURSES[key].does, 13, align=drawing.TOP)
    drawing.write(painter, drawing.line_of(area, 102, 32, 14), trial, 12, theme.ORANGE, drawing.TOP)
    painter.setOpacity(1)


def _paint_worn(painter: QPainter, area: QRectF, worn: Worn, verdict: str) -> None:
    backfires = verdict.startswith("Backfires")
    drawing.card(painter, area, edge=theme.RED if backfires else theme.GOLD if worn.upgraded else drawing.EDGE)
    draw_emblem(painter, worn.key, area.topLeft() + QPointF(27, 26), 17)
    words = area.adjusted(54, 0, -5, 0)
    drawing.write(painter, drawing.line_of(words, 7, 20), cards.worn_name(worn), 14, bold=True)
    colour = theme.RED if backfires else colour_of(worn.key)
    drawing.write(painter, drawing.line_of(words, 27, 16), cards.worn_state(worn) or verdict, 12, colour)
    drawing.write(painter, area.adjusted(9, 51, -9, -35), CHARMS[worn.key].does, 15, drawing.SOFT, drawing.TOP)


def _paint_next(painter: QPainter, game: Journey, chapter: str) -> None:
    drawing.card(painter, NEXT)
    drawing.heading(painter, drawing.line_of(NEXT, 6, 18, 14), f"Ante {game.ante + 1}  ·  {chapter}")
    aim = f"{game.needed:.0f} more, to reach {game.threshold}" if game.needed > 0 else "The threshold is reached"
    drawing.write(painter, drawing.line_of(NEXT, 25, 26, 14), aim, 19, bold=True)
    bonus_line = drawing.line_of(NEXT, 53, 20, 14)
    if game.bonus_is_for_endless:
        drawing.write(painter, bonus_line, "Its bonus counts only in Endless", 13, theme.MUTED)
    elif game.bonus:
        drawing.write(painter, bonus_line, game.bonus.text, 13, theme.GOLD)
