"""The grid, what the Spell holds, and the score."""

import numpy as np
from numpy.typing import NDArray

from neurocade.gym._sheet import Sheet, colour
from sandbox.games.polygons import CIRCLE, Point, placed, ring
from sandbox.games.sorcerai.gems import GEMS
from sandbox.games.sorcerai.rules import EMPTY, SIDE, Game

WIDTH, HEIGHT = 640, 400
_CELL, _MARGIN, _PANEL = 92, 16, 404
_SHAPES = (("cyan", CIRCLE), ("green", ring(6)), ("pink", ring(4)), ("orange", ring(3)))


def sorcerai_frame(game: Game) -> NDArray[np.uint8]:
    sheet = Sheet(WIDTH, HEIGHT)
    for cell, gem in enumerate(game.grid):
        left, top = _MARGIN + _CELL * (cell % SIDE), _MARGIN + _CELL * (cell // SIDE)
        sheet.box(left + 3, top + 3, left + _CELL - 3, top + _CELL - 3, colour("slate", gem != EMPTY), 8)
        if gem != EMPTY:
            _draw_gem(sheet, gem, (left + _CELL / 2, top + _CELL / 2 - 6), 60)
            sheet.text((left + _CELL - 9, top + _CELL - 14), f"{GEMS[gem].value:.1f}", colour("muted"), 11, "rm")
            for dot in range(GEMS[gem].polish.rank + 1):
                sheet.shape(placed(CIRCLE, (left + 13 + 7 * dot, top + _CELL - 14), (4, 4)), colour("ink"))
            if game.bonus and game.bonus.matches(gem):
                sheet.shape(placed(ring(10, 0.45), (left + _CELL - 15, top + 15), (15, 15)), colour("gold"))

    status = ("won" if game.won else "lost") if game.over else f"{'Glass' if game.glass else 'Stone'} is next"
    sheet.text((_PANEL, 30), f"Ante {game.ante + 1} of {len(game.thresholds)}: {status}", colour("violet"), 16)
    sheet.text((_PANEL, 68), f"{game.score:.1f} of {game.threshold}", colour("ink"), 28)
    sheet.text((_PANEL, 102), game.bonus.text if game.bonus else "No bonus", colour("gold"), 11)
    sheet.text((_PANEL, 146), "The Spell has learnt from", colour("muted"))
    for slot, cast in enumerate(game.casts[-game.recipe.slots :]):
        top = 164 + 55 * slot
        sheet.box(_PANEL, top, WIDTH - _MARGIN, top + 50, colour("slate"), 8)
        sheet.text((_PANEL + 9, top + 17), cast.cauldron.kind, colour("ink"))
        sheet.text((_PANEL + 9, top + 35), f"error {cast.error:.1f}", colour("muted"), 11)
        for place, gem in enumerate(cast.cauldron.gems):
            _draw_gem(sheet, gem, (_PANEL + 90 + 36 * place, top + 25), 33)
    return sheet.pixels()


def _draw_gem(sheet: Sheet, gem: int, centre: Point, largest: float) -> None:
    size, polish, shape = GEMS[gem]
    (tint, corners), across = _SHAPES[shape.rank], largest * size.number / 4
    sheet.shape(placed(corners, centre, (across, across)), colour(tint, 0.2 + 0.14 * polish.rank), colour(tint))
    sheet.shape(placed(corners, centre, (across / 2, across / 2)), colour(tint, 0.4 + 0.15 * polish.rank))
