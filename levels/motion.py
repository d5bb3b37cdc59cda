"""What a level's triggers have done to its pieces, as plain data. A rule set works it out, and a renderer draws it."""

import functools
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.model import RECORD, Level, Obstacles

POSE = np.dtype(
    [
        ("matrix", float, 4),  # By rows, it turns and stretches a part about the origin, before that is moved.
        ("x", float),  # how far it has been moved, in px
        ("y", float),
        ("degrees", float),  # clockwise, by which each of its pieces has been turned
        ("wide", float),  # how many times its own size each of its pieces is, along the level
        ("tall", float),
        ("opacity", float),
        ("is_present", bool),
    ]
)
AT_REST = np.array([((1, 0, 0, 1), 0, 0, 0, 1, 1, 1, True)], POSE)

_GRADUAL = "matrix", "x", "y", "degrees", "wide", "tall", "opacity"


@dataclass(frozen=True, eq=False)
class LoosePieces:
    """The pieces that may move, fade or go during a run. Those that always change as one form a part."""

    level: Level
    rows: NDArray[np.intp]  # among the level's obstacles
    parts: NDArray[np.int32]  # for each of those, its place among a Moment's poses

    def left_out_of(self, obstacles: Obstacles) -> Obstacles:
        """Gives those that stand still. Copies of one record are in the same groups, so all are loose or none is."""
        return obstacles.compress(~self._has_record.take(obstacles[:, RECORD]), axis=0)

    @functools.cached_property
    def _has_record(self) -> NDArray[np.bool_]:
        records = self.level.obstacles[:, RECORD]
        return np.bincount(records[self.rows], minlength=records.max(initial=0) + 1) > 0


class Moment(NamedTuple):
    loose: LoosePieces
    poses: NDArray[Any]  # a POSE for each part
    gone: frozenset[int]  # the rows of the coins that have been taken and the blocks that have been broken


def carried(poses: NDArray[Any], x: NDArray[Any], y: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Says where points are now, given the pose of each one's part and where it was at the start. All is in px."""
    matrix = poses["matrix"].T
    return matrix[0] * x + matrix[1] * y + poses["x"], matrix[2] * x + matrix[3] * y + poses["y"]


def poses_between(before: NDArray[Any], after: NDArray[Any], share: float) -> NDArray[Any]:
    poses = before.copy()
    for name in _GRADUAL:
        poses[name] += share * (after[name] - before[name])
    return poses
