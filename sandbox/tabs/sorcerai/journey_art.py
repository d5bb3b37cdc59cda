"""The right side of a Journey's table: the Charms and what they will pay, the Spell, the Draughts and the Curse."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from sandbox.games.sorcerai.charms import CHARMS, CURSES, MOST_WORN, Worn, payments, points_for
from sandbox.games.sorcerai.draughts import DRAUGHTS
from sandbox.games.sorcerai.journey import ANTES, Journey
from sandbox.games.sorcerai.learning import counts_of
from sandbox.games.sorcerai.rules import TURNS, Cells, filled_cells
from sandbox.games.sorcerai.starts import STARTS
from sandbox.tabs.sorcerai import cards, coin_targets, drawing, paragraph
from sandbox.tabs.sorcerai import table_layout as layout
from sandbox.tabs.sorcerai.charm_art import colour_of, draw_coins, draw_emblem
from sandbox.tabs.sorcerai.paragraph import Phrase
from sandbox.ui import theme

TARGETS_HEIGHT = 82

_FIGURE_WIDTH = 78
_ROOMY_ROW = 60
_LESSON_DRAWS = 60


class PayFigure(NamedTuple):
    """What a Charm's row says of its pay."""

    amount: str = ""
    note: str = ""


class Outlook(NamedTuple):
    """What the picked gems should score, for the bar, and the same in words."""

    points: float = 0.0
    text: str = ""


def figures(game: Journey, picked: Cells, gauge: bool) -> dict[str, PayFigure]:
    """For picked gems, what each Charm pays if it does, and how likely that is. Otherwise what it last paid."""
    if not (picked and gauge):
        last = game.casts[-1].payments if game.turn else ()
        return {key: PayFigure(drawing.signed(points), "last cast") for key, points in last}
    cauldron = game.cauldron_of(picked)
    facts = game.facts(cauldron, game.imagined.beliefs @ counts_of(cauldron.gems))
    return {
        key: PayFigure(
            f"+{np.median(paid[paid > 0]):.0f}" if (paid > 0).any() else "0", f"{(paid > 0).mean():.0%} likely"
        )
        for key, paid in payments(game.worn, game.glass, facts).items()
    }


def outlook(game: Journey, picked: Cells, gauge: bool) -> Outlook:
    if not picked:
        return Outlook()
    if not game.glass:
        return Outlook(0.0, _lesson_of(game, picked) if gauge else "")
    cauldron = game.cauldron_of(picked)
    if not gauge:
        best = float(points_for(game.worn, True, game.facts(cauldron, cauldron.total)))
        return Outlook(best, f"{drawing.signed(best)} with no error")
    points = points_for(game.worn, True, game.facts(cauldron, game.imagined.beliefs @ counts_of(cauldron.gems)))
    likely = float(np.median(points))
    passes = f"  ·  {(points >= game.needed).mean():.0%} to pass" * (game.turn == TURNS - 1 and game.needed > 0)
    return Outlook(likely, f"likely {likely:+.0f}".replace("-", "−") + passes)


def _lesson_of(game: Journey, picked: Cells) -> str:
    """Says how well a Stone prepares the richest Glass that it leaves."""
    left = game.gems_in(cell for cell in filled_cells(game.grid) if cell not in picked)
    values = game.recipe.formula.values
    glass = tuple(sorted(left, key=values.__getitem__, reverse=True)[: game.recipe.glass_size])
    if not glass:
        return ""
    beliefs = game.imagined_after([game.cauldron_of(picked)], _LESSON_DRAWS)[0]
    error = np.median(np.abs((beliefs - values) @ counts_of(glass)))
    return f"likely error of next Glass: {error:.1f}"


def paint_heading(painter: QPainter, worn: int, coins: int) -> None:
    area = layout.CHARMS_HEADING
    drawing.heading(painter, area.adjusted(4, 0, 0, 0), f"Charms  ·  {worn} of {MOST_WORN}  ·  they pay from the top")
    draw_coins(painter, layout.COINS, coins, 18)


def paint_charm(painter: QPainter, area: QRectF, worn: Worn, figure: PayFigure) -> None:
    drawing.card(painter, area, edge=theme.faded(theme.GOLD, 0.8) if worn.upgraded else drawing.EDGE, radius=10)
    is_roomy = area.height() > _ROOMY_ROW
    radius, size, margin = (20, 15, (area.height() - _ROOMY_ROW) / 3) if is_roomy else (14, 13, 0)
    draw_emblem(painter, worn.key, QPointF(area.x() + radius + 6, area.center().y()), radius)
    words = area.adjusted(2 * radius + 13, 0, -_FIGURE_WIDTH - 3 if figure.amount else -6, 0)
    name, state, does = cards.worn_name(worn), cards.worn_state(worn), CHARMS[worn.key].does
    if paragraph.is_needed(painter, size):
        phrases = Phrase(name, theme.INK, True), Phrase(state, colour_of(worn.key), True), Phrase(does, drawing.SOFT)
        paragraph.write(painter, words, phrases)
    else:
        top = QRectF(words.x(), words.y() + margin, area.right() - _FIGURE_WIDTH - words.x(), size + 4)
        drawing.write(painter, top, name, size, bold=True)
        drawing.write(painter, top, state, 12, colour_of(worn.key), drawing.RIGHT, bold=True)
        drawing.write(painter, words.adjusted(0, margin + top.height(), 0, 0), does, size, drawing.SOFT, drawing.TOP)
    column = _figure_area(area)
    drawing.write(painter, drawing.line_of(column, 4, 24), figure.amount, 18, theme.GOLD, drawing.CENTRE, bold=True)
    drawing.write(painter, drawing.line_of(column, 27, 16), figure.note, 13, drawing.SOFT, drawing.CENTRE)


def paint_targets(painter: QPainter, area: QRectF, targets: tuple[float, ...], score: float) -> None:
    drawing.card(painter, area)
    drawing.heading(painter, drawing.line_of(area, 7, 18, 14), "Passing well  ·  extra coins for a score of")
    width = area.width() / len(targets)
    for place, target in enumerate(targets):
        column = QRectF(area.x() + width * place, area.y(), width, area.height())
        colour = theme.GREEN if score >= target else theme.INK
        text = drawing.shortfall(target)
        drawing.write(painter, drawing.line_of(column, 28, 24), text, 18, colour, drawing.CENTRE, bold=True)
        draw_coins(painter, drawing.line_of(column, 54, 20, width / 2 - 20), f"+{place + 1}", 15)


def paint_paying(painter: QPainter, charms: tuple[str, ...], paid: dict[str, float]) -> None:
    """Lights the row of each Charm that has paid for the cast on show."""
    for row, key in zip(layout.charm_rows(len(charms)), charms, strict=True):
        if key in paid:
            colour = theme.GOLD if paid[key] > 0 else theme.RED
            drawing.outline(painter, row.adjusted(1, 1, -1, -1), colour, 10)
            chip = _figure_area(row).adjusted(0, 4, 0, -4)
            drawing.card(painter, chip, colour, None, 8)
            drawing.write(painter, chip, drawing.signed(paid[key]), 17, theme.NIGHT, drawing.CENTRE, bold=True)


def paint_spell(painter: QPainter, start: str, labelled: int) -> None:
    area = layout.JOURNEY_SPELL
    drawing.card(painter, area)
    draw_emblem(painter, start, area.topLeft() + QPointF(20, 12), 8)
    top = drawing.line_of(area, 3, 18, 12).adjusted(23, 0, 0, 0)
    drawing.heading(painter, top, f"{STARTS[start].name} holds", theme.VIOLET)
    aside = f"and {labelled} true value{'s' * (labelled > 1)}" if labelled else STARTS[start].real_name
    drawing.write(painter, top, aside, 12, theme.BLUE if labelled else theme.MUTED, drawing.RIGHT)


def paint_draught(painter: QPainter, place: int, key: str, is_open: bool) -> None:
    area = layout.DRAUGHTS[place]
    if not key:
        cards.paint_gap(painter, area, "Room for a Draught", 10)
        return
    fill = theme.faded(theme.mixed(theme.NIGHT, theme.BLUE, 0.45 if is_open else 0.16), 0.9)
    drawing.card(painter, area, fill, theme.INK if is_open else theme.BLUE, 10)
    draw_emblem(painter, key, area.topLeft() + QPointF(24, 35), 17)
    words = area.adjusted(48, 0, -5, 0)
    drawing.write(painter, drawing.line_of(words, 3, 17), DRAUGHTS[key].name, 13, bold=True)
    drawing.write(painter, drawing.line_of(words, 20, 48), DRAUGHTS[key].does, 11, drawing.SOFT, drawing.TOP)


def paint_curse(painter: QPainter, curse: str, coming: tuple[str, ...], coins: int) -> None:
    """Without a `curse`, it shows those that are `coming` in the next Ante."""
    area = layout.CURSE
    fill = theme.faded(theme.mixed(theme.NIGHT, theme.RED, 0.2), 0.85) if curse else drawing.WELL
    drawing.card(painter, area, fill, theme.RED if curse else drawing.EDGE)
    shown = (curse,) if curse else coming
    for place, key in enumerate(shown):
        draw_emblem(painter, key, QPointF(area.x() + 30 + 44 * place, area.center().y()), 17)
    words = area.adjusted(16 + 44 * len(shown), 0, -10, 0)
    top = drawing.line_of(words, 5, 16)
    if curse:
        drawing.heading(painter, top, CURSES[curse].name, theme.RED)
        drawing.write(painter, top, f"pays {coins} coins" * (coins > 0), 12, theme.GOLD, drawing.RIGHT)
        text = CURSES[curse].does
    else:
        drawing.heading(painter, top, "Next Ante's Curse")
        text = ", or ".join(CURSES[key].name for key in coming) + ". You choose in the shop." * (len(coming) > 1)
    drawing.write(painter, drawing.line_of(words, 23, 36), text, 13, drawing.SOFT, drawing.TOP)


def tip_at(game: Journey, point: QPointF) -> str:
    for area, worn in zip(layout.charm_rows(len(game.worn)), game.worn, strict=True):
        if area.contains(point):
            return cards.describe(worn.key) + f" Upgraded: {CHARMS[worn.key].upgrade}" * worn.upgraded
    if layout.CURSE.contains(point):
        return "\n".join(f"{cards.describe(key)} {cards.links(key, game.start)}" for key in game.curses_in_sight)
    if drawing.line_of(layout.JOURNEY_SPELL, 0, 22).contains(point):
        return cards.describe(game.start)
    if layout.BONUS.contains(point) and game.bonus_is_for_endless:
        return "A bonus counts towards the next Ante, so this one helps only if you win and go on into Endless."
    if layout.COINS.contains(point) or layout.SCORE.contains(point):
        if game.ante == ANTES - 1:
            return "The star is the threshold. Reach it, and you win. Coins are of use only in Endless."
        return f"The star is the threshold. {coin_targets.whole_rule(game)}"
    if layout.ANTE.contains(point):
        thresholds = ", ".join(map(str, game.thresholds[-ANTES:]))
        return f"Your score must reach each Ante's threshold after its four Cauldrons: {thresholds}."
    return ""


def _figure_area(row: QRectF) -> QRectF:
    return QRectF(row.right() - _FIGURE_WIDTH + 2, row.center().y() - 24, _FIGURE_WIDTH - 6, 48)
