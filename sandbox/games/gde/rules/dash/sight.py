"""What an eye sees in a Dash level.

The world is divided into squares of EYE_STEP px, and an eye sees whatever covers the middle of its square.
"""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.dash.pieces import Role
from levels.model import HALF_CELL, Level
from levels.pieces import SEES_BOXES, SEES_SPIKES
from sandbox.games.gde.brain.senses import DY_RANGE, FAR_DX_RANGE
from sandbox.games.gde.rules.dash.body import UNIT, up_of
from sandbox.games.gde.rules.dash.building.whole import built
from sandbox.games.gde.rules.dash.foresight import boxes_of
from sandbox.games.gde.rules.dash.pose import SQUARE, SQUARE_PX
from sandbox.games.gde.rules.training import NO_CEILING, Patches
from sandbox.kernels.decorators import Record, inner

SEES_ORBS, SEES_PADS, SEES_PORTALS = 4, 8, 16

SEEN_AS = {
    Role.SOLID: (SEES_BOXES, 0),
    Role.DEADLY: (SEES_SPIKES, 8),
    Role.PAD: (SEES_PADS, 6),
    Role.ORB: (SEES_ORBS, 0),
    Role.PORTAL: (SEES_PORTALS, 0),
}
"""The eye that sees each, and by how many units it widens the hitbox. Spikes and pads would be too thin to catch."""
SEEN_BY = np.array([SEEN_AS.get(role, (0, 0))[0] for role in Role])
_MARGIN = np.array([SEEN_AS.get(role, (0, 0))[1] * UNIT for role in Role])
_STRIP_SHIFT = 3


class Sights(NamedTuple):
    """It lists the patches for each strip of eight columns."""

    patches: Patches
    listed: NDArray[np.int64]
    firsts: NDArray[np.int64]


@functools.lru_cache(maxsize=8)
def patches_of(level: Level) -> Patches:
    """The last is empty, and marks the furthest column that a body can look from."""
    boxes = boxes_of(level)
    header = built(level).header

    def squares(low: str, high: str) -> NDArray[np.int64]:
        """Returns the first square whose middle each box covers, and the one past the last."""
        margin = _MARGIN[boxes["role"]]
        first = -((SQUARE // 2 + margin - boxes[low]) // SQUARE)
        return np.column_stack([first, (boxes[high] + margin - SQUARE // 2) // SQUARE + 1]).clip(0)

    highest = max(header["sky"], header["finish"] * (max(built(level).views) > 1))
    last_column = header["last_eye_x"] // SQUARE
    columns = squares("left", "right").clip(max=last_column + FAR_DX_RANGE[1] // SQUARE_PX + 1)
    rows = squares("bottom", "top").clip(max=min(highest // SQUARE + 2 * DY_RANGE[1] // SQUARE_PX, NO_CEILING - 1))
    patches = np.column_stack([columns, rows, SEEN_BY[boxes["role"]]])
    return np.vstack([patches, [last_column, last_column, 0, 0, 0]])


@functools.lru_cache(maxsize=8)
def sights_of(level: Level) -> Sights:
    patches = patches_of(level)
    first = patches[:, 0] >> _STRIP_SHIFT
    counts = np.maximum((patches[:, 1] - 1 >> _STRIP_SHIFT) - first + 1, 0)
    owners = np.repeat(np.arange(len(patches)), counts)
    strips = np.arange(len(owners)) + np.repeat(first - (counts.cumsum() - counts), counts)
    firsts = np.concatenate([[0], np.bincount(strips).cumsum()])
    return Sights(patches, owners[np.argsort(strips, kind="stable")], firsts)


@inner
def sight(sights: Sights, body: Record, sees: int, dx: int, dy: int) -> bool:
    """Offsets are in px and turn with gravity. As on a classic cube, dy = HALF_CELL is level with the centre.

    Beyond its corridor an eye sees a solid and nothing else.
    """
    column = body.eye_column + dx // SQUARE_PX
    row = body.eye_row + up_of(body) * ((dy - HALF_CELL) // SQUARE_PX)
    if not body.floor_row <= row < body.ceiling_row:
        return sees & SEES_BOXES != 0
    strip = column >> _STRIP_SHIFT
    if 0 <= strip < len(sights.firsts) - 1:
        for index in range(sights.firsts[strip], sights.firsts[strip + 1]):
            patch = sights.patches[sights.listed[index]]
            if sees & patch[4] and patch[0] <= column < patch[1] and patch[2] <= row < patch[3]:
                return True
    return False
