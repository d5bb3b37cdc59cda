"""What a Journey adds to the table: the Charms that the Spell wears, what they pay, the coins and the Curse."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from sandbox.games.sorcerai.charms import CHARMS, CURSES, MOST_WORN, payments
from sandbox.games.sorcerai.journey import ANTES, Journey
from sandbox.games.sorcerai.learning import counts_of
from sandbox.games.sorcerai.rules import Cells
from sandbox.tabs.sorcerai import cards, drawing
from sandbox.tabs.sorcerai import table_layout as layout
from sandbox.tabs.sorcerai.charm_art import draw_coins, draw_emblem
from sandbox.ui import theme

_NECKLACE, _RADIUS = 62, 17
_CURSE = drawing.line_of(layout.PLOT, 0, 66)
_PAY = drawing.line_of(layout.PLOT, 72, 64)
_COINS = QRectF(_PAY.right() - 70, _PAY.y(), 66, _PAY.height())

Lines = tuple[tuple[str, str], ...]


def _worn_at(place: int) -> QPointF:
    """From the bottom, on alternate sides."""
    angle = math.tau / MOST_WORN * ((place + 1) // 2) * (-1) ** place
    return layout.SPELL_CENTRE + QPointF(math.sin(angle), math.cos(angle)) * _NECKLACE


def paint_worn(painter: QPainter, charms: tuple[str, ...], clock: float, paying: set[str], swell: float) -> None:
    if charms:
        painter.setPen(QPen(theme.faded(theme.GOLD, 0.7), 2, Qt.PenStyle.DotLine, Qt.PenCapStyle.RoundCap))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(layout.SPELL_CENTRE, _NECKLACE, _NECKLACE)
    for place, key in enumerate(charms):
        painter.save()
        painter.translate(_worn_at(place) + QPointF(0, 2 * math.sin(2 * clock + place)))
        zoom = 1 + 0.5 * swell * (key in paying)
        painter.scale(zoom, zoom)
        draw_emblem(painter, key, QPointF(), _RADIUS)
        painter.restore()


def pay_lines(game: Journey, picked: Cells, gauge: bool) -> tuple[str, Lines]:
    """A heading, and a figure for each scoring Charm: its chance to pay for these gems, or what it last paid."""
    if picked and gauge:
        cauldron = game.cauldron_of(picked)
        paid = payments(game.charms, game.glass, game.facts(cauldron, game.imagined.beliefs @ counts_of(cauldron.gems)))
        if paid:
            return "Chance that a Charm pays", tuple((key, f"{(each > 0).mean():.0%}") for key, each in paid.items())
    if game.casts and game.casts[-1].payments:
        return "Charms paid for the last cast", tuple((key, drawing.signed(x)) for key, x in game.casts[-1].payments)
    return f"The Spell wears {len(game.charms)} of {MOST_WORN} Charms", tuple((key, "") for key in game.charms)


def paint_panel(painter: QPainter, curse: str, away: int, coins: int, heading: str, lines: Lines) -> None:
    """The Curse is `away` Antes off."""
    fill = drawing.WELL if away else theme.faded(theme.mixed(theme.NIGHT, theme.RED, 0.2), 0.85)
    drawing.card(painter, _CURSE, fill, drawing.EDGE if away else theme.RED)
    draw_emblem(painter, curse, _CURSE.topLeft() + QPointF(34, 33), 21)
    words = _CURSE.adjusted(68, 0, -8, 0)
    title = f"{'Next Ante' if away else 'Curse'}  ·  {CURSES[curse].name}"
    drawing.heading(painter, drawing.line_of(words, 7, 16), title, theme.MUTED if away else theme.RED)
    drawing.write(painter, drawing.line_of(words, 25, 38), CURSES[curse].does, 13, drawing.SOFT, drawing.TOP)
    drawing.card(painter, _PAY)
    drawing.heading(painter, drawing.line_of(_PAY, 6, 16, 14), heading)
    if not lines:
        drawing.write(painter, drawing.line_of(_PAY, 28, 26, 14), "A shop opens after each Ante.", 13, theme.MUTED)
    for place, (key, figure) in enumerate(lines):
        area = _line_at(place)
        draw_emblem(painter, key, QPointF(area.x() + 13, area.center().y()), 12)
        drawing.write(painter, area.adjusted(29, 0, 0, 0), figure, 13, theme.GOLD, bold=True)
    draw_coins(painter, _COINS, coins, 20)


def tip_at(game: Journey, lines: Lines, point: QPointF) -> str:
    spots = [(drawing.around(_worn_at(place), 2 * _RADIUS, 2 * _RADIUS), key) for place, key in enumerate(game.charms)]
    spots += [(_line_at(place), key) for place, (key, _) in enumerate(lines)]
    if key := next((key for area, key in spots if area.contains(point)), ""):
        return cards.describe(key)
    if _CURSE.contains(point):
        curse = game.next_curse[1]
        return f"{cards.describe(curse)} Answered by {', '.join(CHARMS[key].name for key in CURSES[curse].answers)}."
    if layout.BONUS.contains(point) and game.bonus_is_for_endless:
        return "A bonus counts towards the next Ante, so this one helps only if you win and go on into Endless."
    if _COINS.contains(point) or layout.SCORE.contains(point):
        if game.ante == ANTES - 1:
            return "The star is the threshold. Reach it, and you win. Coins are of use only in Endless."
        return "The star is the threshold. Whatever you score beyond it becomes coins for the shop."
    return ""


def _line_at(place: int) -> QRectF:
    return QRectF(_PAY.x() + 12 + 65 * place, _PAY.y() + 26, 63, 32)
