"""What an eye sees in a Dash level.

The world is divided into squares of EYE_STEP px, and an eye sees whatever covers the middle of its square.
"""

import numpy as np

from levels.dash.pieces import Role
from levels.model import HALF_CELL
from levels.pieces import SEES_BOXES, SEES_SPIKES
from sandbox.games.gde.rules.dash.body import CUBE, PX, UNIT, corridor_height, up_of
from sandbox.games.gde.rules.dash.terrain import DashTerrain, column_at, touches
from sandbox.games.gde.rules.training import NO_CEILING
from sandbox.kernels.decorators import Record, inner

SEES_ORBS, SEES_PADS, SEES_PORTALS = 4, 8, 16
SQUARE_PX = 5
SQUARE = SQUARE_PX * PX

SEEN_AS = {
    Role.SOLID: (SEES_BOXES, 0),
    Role.DEADLY: (SEES_SPIKES, 8),
    Role.PAD: (SEES_PADS, 6),
    Role.ORB: (SEES_ORBS, 0),
    Role.PORTAL: (SEES_PORTALS, 0),
}
"""The eye that sees each, and by how many units it widens the hitbox. Spikes and pads would be too thin to catch."""
SEEN_BY = np.array([SEEN_AS.get(role, (0, 0))[0] for role in Role])
MARGIN = np.array([SEEN_AS.get(role, (0, 0))[1] * UNIT for role in Role])


@inner
def square_of(body: Record) -> tuple[int, int]:
    """The column and row of its centre. On a border it is the row further from its own floor."""
    return body.exact_x // SQUARE, (body.exact_y - body.upside_down) // SQUARE


@inner
def corridor_rows(body: Record) -> tuple[int, int]:
    """The first row above the floor, and the first of the ceiling. Beyond them an eye sees a solid and nothing else."""
    floor = body.exact_floor // SQUARE
    return floor, NO_CEILING if body.mode == CUBE else floor + corridor_height(body.mode) // SQUARE


@inner
def sight(terrain: DashTerrain, body: Record, sees: int, dx: int, dy: int) -> bool:
    """Offsets are in px and turn with gravity. As on a classic cube, dy = HALF_CELL is level with the centre."""
    across, row = square_of(body)
    across, row = across + dx // SQUARE_PX, row + up_of(body) * ((dy - HALF_CELL) // SQUARE_PX)
    floor, ceiling = corridor_rows(body)
    if not floor <= row < ceiling:
        return sees & SEES_BOXES != 0
    x, y = across * SQUARE + SQUARE // 2, row * SQUARE + SQUARE // 2
    column = column_at(terrain, x)
    first = column.items if sees >= SEES_ORBS else column.solids if sees & SEES_BOXES else column.hazards
    last = column.end if sees & SEES_SPIKES else column.hazards if sees & SEES_BOXES else column.solids
    for index in range(first, last):
        piece = terrain.pieces[index]
        if sees & SEEN_BY[piece.role] and touches(piece, x, y, MARGIN[piece.role]):
            return x > 0
    return False
