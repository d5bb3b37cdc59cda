"""The shapes of a classic level's pieces, as a general learner sees them and as a plain frame draws them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.dash.pieces import Role
from levels.model import CELL, KIND, Level, X, Y
from levels.pieces import PIECES, PieceEffect
from sandbox.games.gde.rules.classic.physics import BOTTOM, CARRIES, HALF_WIDTH, HITBOXES, TOP
from sandbox.games.gde.rules.rule_set import HITBOX, Area, Outline, State


def hitboxes(level: Level) -> NDArray[Any]:
    x, y = level.obstacles[:, X], level.obstacles[:, Y]
    shapes = HITBOXES[level.obstacles[:, KIND]]
    boxes = np.zeros(len(x), HITBOX)
    boxes["left"], boxes["right"] = x - shapes[:, HALF_WIDTH], x + shapes[:, HALF_WIDTH]
    boxes["bottom"], boxes["top"] = y + shapes[:, BOTTOM], y + shapes[:, TOP]
    boxes["role"] = np.where(shapes[:, CARRIES], Role.SOLID, Role.DEADLY)
    return boxes


def outlines(level: Level, area: Area, state: State) -> Iterator[Outline]:
    for x, y, kind in level.between(area.left - CELL, area.right + CELL).tolist():
        if area.bottom - CELL < y < area.top:
            piece = PIECES[kind]
            corners = [(x + along, -y - up) for along, up in piece.hitbox.outline]
            yield Outline(corners, "red" if piece.effect is PieceEffect.KILLS else "cyan")
