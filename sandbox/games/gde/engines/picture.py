"""What eyes see in a run's levels, worked out once for every place. It is a quicker `RuleSet.sight`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.model import Level
from sandbox.games.gde.brain.genome import EYE_REACH, EYE_STEP, FAR_REACH
from sandbox.games.gde.rules.training import Patches
from sandbox.kernels.decorators import kernel
from sandbox.storage.errors import UserError

MOST_SQUARES = 1 << 28

_AHEAD = FAR_REACH + 20  # columns past the finish, or past the start of the last patch if that is further


class Picture(NamedTuple):
    column_starts: NDArray[np.uint32]  # in `squares`, a column for each EYE_STEP. Columns that look alike share.
    squares: NDArray[np.uint8]  # a bit for each Detector
    top_row: int  # it is empty, as is all above it
    row_height: int  # px


def picture_of(levels: Sequence[Level], row_height: int, all_patches: list[Patches]) -> tuple[Picture, list[int]]:
    """Paints the levels side by side. Returns the picture, and each level's column for x = 0."""
    rows = 1 + max(int(patches[:, 3].max(initial=0)) for patches in all_patches)
    known: dict[bytes, int] = {}
    columns, origins, width = [], [], 0
    for level, patches in zip(levels, all_patches, strict=True):
        last_column = max(level.finish // EYE_STEP, patches[:, 0].max(initial=0))
        across = np.arange(-EYE_REACH, last_column + _AHEAD)
        borders = np.union1d(across[:1], patches[:, :2].clip(across[0], across[-1] + 1))
        if (len(known) + len(borders)) * rows > MOST_SQUARES:
            raise UserError("These levels are too tall and too varied to train on. Choose fewer or lower ones.")
        strips = np.zeros((len(borders), rows), np.uint8)
        spans = np.searchsorted(borders, patches[:, :2].clip(across[0], across[-1] + 1))
        _paint(strips, np.column_stack([spans, patches[:, 2:].clip(0)]).astype(np.int64))
        numbers = np.array([known.setdefault(strip.tobytes(), len(known)) for strip in strips])
        columns.append(numbers[np.searchsorted(borders, across, side="right") - 1])
        origins.append(width + EYE_REACH)
        width += len(across)
    starts, squares = (rows * np.concatenate(columns)).astype(np.uint32), bytearray().join(known)
    return Picture(starts, np.frombuffer(squares, np.uint8), rows - 1, row_height), origins


@kernel
def _paint(strips: NDArray[np.uint8], patches: NDArray[np.int64]) -> None:
    for number in range(len(patches)):
        left, right, bottom, top, seen_by = patches[number]
        for strip in range(left, right):
            for row in range(bottom, top):
                strips[strip, row] |= seen_by
