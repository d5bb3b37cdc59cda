"""A match at one moment: the snakes on their territories, under a card for each."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from sandbox.games.snake.battle import rules
from sandbox.games.snake.battle.cells import FULL_HEALTH, OFF_BOARD, SIDE, distance, neighbour
from sandbox.games.snake.battle.match import BattleMatch
from sandbox.games.snake.battle.position import Combatant, Position
from sandbox.games.snake.rules import EAST, NORTH, SOUTH, WEST, Fate
from sandbox.tabs.snake.art import (
    PLAYER_SKIN,
    SKIN,
    Grid,
    Skin,
    paint_apple,
    paint_floor,
    paint_snake,
    stroke,
    text_scale,
)
from sandbox.tabs.snake.scene import BoardState, Place
from sandbox.ui import theme

_Align = Qt.AlignmentFlag
_SKINS = SKIN, *((each, theme.mixed(each, theme.NIGHT, 0.5)) for each in (theme.ORANGE, theme.PINK, theme.VIOLET))
_COLOUR_NAMES = "green", "orange", "pink", "violet"  # of those skins
_HEADINGS = NORTH, SOUTH, WEST, EAST  # of each move
_FATES = {
    rules.STARVED: "starved",
    rules.HIT_WALL: "hit the wall",
    rules.HIT_BODY: "hit a body",
    rules.LOST_HEAD_ON: "met head-on",
}
_MARGIN, _CARD_HEIGHT = 10, 48
_BUMP = 0.2  # how far a snake gets into a wall or a body
_FADE_TURNS = 4
_CLEAR_OF_STARTS = 0.32  # how far down the board a banner goes


@dataclass(frozen=True)
class MatchMoment:
    match: BattleMatch | None = None
    tick: float = 0  # a turn, and how far the snakes have glided towards the next
    banner: str = ""  # without one, a match that is over says how it ended
    shows_territory: bool = True


def grid_in(area: QRectF, pixel_ratio: float = 1) -> Grid:
    top = _CARD_HEIGHT * text_scale(area) + 2 * _MARGIN
    return Grid.fitting((SIDE, SIDE), area.adjusted(_MARGIN, top, -_MARGIN, -_MARGIN), pixel_ratio)


def paint_still(painter: QPainter, area: QRectF, grid: Grid) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    theme.paint_backdrop(painter, area)
    paint_floor(painter, grid, theme.GREEN)


def paint_match(painter: QPainter, area: QRectF, grid: Grid, moment: MatchMoment) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    match, banner, down = moment.match, moment.banner, _CLEAR_OF_STARTS
    if match:
        turn = int(moment.tick)
        now = match.position(turn)
        is_last = match.is_over and now is match.positions[-1]
        skins = [PLAYER_SKIN if each.player is None else _SKINS[seat] for seat, each in enumerate(match.fighters)]
        if moment.shows_territory:
            # Once it is over one snake has everything, so the last turn's territories tell the story.
            _paint_territories(painter, grid, match.positions[-2] if is_last else now, skins)
        for cell in now.food:
            paint_apple(painter, grid, _place(cell))
        for seat in sorted(range(len(skins)), key=lambda seat: seat in now.living):
            _paint_fighter(painter, grid, match, seat, turn if is_last else moment.tick, skins[seat])
        _paint_cards(painter, area, grid, match, now, skins)
        if is_last:  # the banner keeps clear of the last to go, where the story is
            losers = [now.snakes[seat] for seat in match.positions[-2].living if seat not in now.living]
            banner, down = banner or verdict(match), 0.8 if losers and losers[0].body[0] >= SIDE**2 // 2 else 0.2
    if banner:
        _paint_banner(painter, area, grid, banner, down)


def paint_thumbnail(painter: QPainter, square: QRectF, position: Position) -> None:
    """Draws the living snakes and the food as plain cells, which is quick."""
    painter.fillRect(square, theme.SLATE)
    side = square.width() / SIDE
    parts = [(position.snakes[seat].body, colour_of(seat)) for seat in position.living]
    for cells, colour in (*parts, (position.food, theme.RED)):
        for x, y in map(_place, cells):
            painter.fillRect(QRectF(square.left() + x * side, square.top() + y * side, side - 1, side - 1), colour)


def verdict(match: BattleMatch) -> str:
    """Says how a match ended."""
    living, turns = match.positions[-1].living, len(match.positions) - 1
    after = f"after {turns:,} turn{'s' * (turns != 1)}"
    if len(living) != 1:
        return f"A draw {after}"
    winner = match.fighters[living[0]]
    if sum(each.name == winner.name for each in match.fighters) > 1:
        return f"Snake {living[0] + 1} ({_COLOUR_NAMES[living[0]]}) wins {after}"
    return f"{winner.name} {'win' if winner.player is None else 'wins'} {after}"


def colour_of(seat: int) -> QColor:
    return _SKINS[seat][0]


def _place(cell: int) -> Place:
    return cell % SIDE, SIDE - 1 - cell // SIDE


def _paint_territories(painter: QPainter, grid: Grid, position: Position, skins: list[Skin]) -> None:
    """An outline shows where they meet, without the help of colour."""
    for territory, skin, snake in zip(position.territories, skins, position.snakes, strict=True):
        wash, line, own = theme.faded(skin[0], 0.15), theme.faded(skin[0], 0.6), {*territory, *snake.body}
        for cell in own if territory else ():
            square = grid.square(_place(cell))
            painter.fillRect(square, wash)
            width, height = square.width(), square.height()
            edges = (0, 0, 0, 1 - height), (0, height - 1, 0, 0), (0, 0, 1 - width, 0), (width - 1, 0, 0, 0)
            for move, edge in enumerate(edges):
                if (beside := neighbour(cell, move)) != OFF_BOARD and beside not in own:
                    painter.fillRect(square.adjusted(*edge), line)


def _paint_fighter(painter: QPainter, grid: Grid, match: BattleMatch, seat: int, tick: float, skin: Skin) -> None:
    turn, glide = int(tick), tick % 1
    now = match.position(turn)
    snake, move, fate = now.snakes[seat], now.snakes[seat].move, Fate.ALIVE
    if snake.fate != rules.ALIVE:
        recent = range(turn - 1, max(turn - 1 - _FADE_TURNS, -1), -1)
        last_alive = next((each for each in recent if seat in match.positions[each].living), None)
        if last_alive is None:
            return
        painter.setOpacity(1 - (tick - last_alive - 1) / _FADE_TURNS)
        glide, fate = 0, Fate.STARVED
        if _has_crashed(snake):
            snake, fate = match.positions[last_alive].snakes[seat], Fate.WALL
    elif glide:
        soon = match.position(turn + 1).snakes[seat]
        move, glide = soon.move, glide * (_BUMP if _has_crashed(soon) else 1)
    ahead = neighbour(snake.body[0], move)
    food = min(now.food, key=lambda cell: (cell != ahead, distance(cell, snake.body[0])), default=snake.body[0])
    body = np.array([_place(cell) for cell in snake.body])
    scene = BoardState(board=grid.board, body=body, heading=_HEADINGS[move], apple=_place(food), fate=fate, glide=glide)
    paint_snake(painter, grid, scene, skin, lambda: None)
    if len(set(snake.body)) > 2:
        behind = body[1] + (body[0] - body[1]) * glide
        _paint_number(painter, grid.centre(*behind), grid.side * 0.26, seat, None)
    elif not turn:  # it has no neck yet
        _paint_number(painter, grid.centre(*body[0] + (0.55, 0.55)), grid.side * 0.3, seat, skin[0])
    painter.setOpacity(1)


def _has_crashed(snake: Combatant) -> bool:
    return snake.fate in (rules.HIT_WALL, rules.HIT_BODY)


def _paint_number(painter: QPainter, centre: QPointF, radius: float, seat: int, disc: QColor | None) -> None:
    """The number looks the same on a snake's neck and on its card."""
    if disc:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(disc)
        painter.drawEllipse(centre, radius, radius)
    painter.setPen(theme.NIGHT)
    painter.setFont(theme.font(max(round(radius * 1.5), 8), bold=True))
    reach = QPointF(2, 2) * radius
    painter.drawText(QRectF(centre - reach, centre + reach), _Align.AlignCenter, str(seat + 1))


def _paint_cards(
    painter: QPainter, area: QRectF, grid: Grid, match: BattleMatch, now: Position, skins: list[Skin]
) -> None:
    scale, count = text_scale(area), len(skins)
    gap, height = 12 * scale, _CARD_HEIGHT * scale
    across = min(max(grid.area.width(), 170 * scale * count + gap * (count - 1)), area.width() - 2 * _MARGIN)
    width = (across - gap * (count - 1)) / count
    for seat, (fighter, snake, (colour, _)) in enumerate(zip(match.fighters, now.snakes, skins, strict=True)):
        card = QRectF(area.center().x() - across / 2 + seat * (width + gap), grid.top - height - _MARGIN, width, height)
        is_roomy, territory = width > 165 * scale, len(now.territories[seat])
        facts = f"length {len(snake.body)} · " * is_roomy + f"territory {territory}"
        name = fighter.name if is_roomy else fighter.name.replace("Generation", "Gen.")
        painter.setOpacity(1 if seat in now.living else 0.6)
        _paint_number(painter, card.topLeft() + QPointF(8, 8) * scale, 7.5 * scale, seat, colour)
        for text, left, top, size, pen in (
            (name, 20, 0, theme.BODY, theme.INK),
            (fighter.detail, 0, 16, theme.SMALL, colour),
            (_FATES.get(snake.fate, facts), 0, 29, theme.SMALL, theme.MUTED),
        ):
            line = card.adjusted(left * scale, top * scale, 0, 0)
            painter.setFont(theme.font(round(size * scale), bold=not top))
            painter.setPen(pen)
            painter.drawText(
                line, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(line.width()))
            )
        health = snake.health / FULL_HEALTH if seat in now.living else 0
        for share, pen in ((1, theme.GRID), (health, colour)):
            if share:
                painter.setPen(stroke(pen, 3 * scale))
                painter.drawLine(card.bottomLeft(), card.bottomLeft() + QPointF(width * share, 0))
    painter.setOpacity(1)


def _paint_banner(painter: QPainter, area: QRectF, grid: Grid, text: str, down: float) -> None:
    painter.setFont(theme.font(round((theme.BODY + 1) * text_scale(area)), bold=True))
    flags = _Align.AlignCenter | Qt.TextFlag.TextWordWrap
    words = painter.boundingRect(area.adjusted(3 * _MARGIN, 0, -3 * _MARGIN, 0), flags, text)
    words.moveCenter(grid.centre((SIDE - 1) / 2, SIDE * down - 0.5))
    painter.setPen(theme.GRID)
    painter.setBrush(theme.faded(theme.NIGHT, 0.88))
    painter.drawRoundedRect(words.adjusted(-14, -7, 14, 7), theme.RADIUS, theme.RADIUS)
    painter.setPen(theme.INK)
    painter.drawText(words.adjusted(-1, 0, 1, 0), flags, text)
