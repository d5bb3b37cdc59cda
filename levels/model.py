"""A level: an immutable, sorted table of obstacles and a name."""

import hashlib
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levels.dash.source import DashSource, Start
from levels.errors import LevelError
from levels.pieces import CELL as CELL
from levels.pieces import HALF_CELL as HALF_CELL
from levels.pieces import PIECES, by_kind
from levels.pieces import Kind as Kind
from levels.rule_names import CLASSIC as CLASSIC
from levels.rule_names import DASH as DASH

START_X = 40
RUN_OUT = 300  # from the last obstacle to the finish

MAX_OBSTACLES = 200_000
LETTERS_A_PIECE = 128  # The wordiest real levels come near this in their files.
MAX_X = 2_000_000
MAX_Y = 20_000

X, Y, KIND = range(3)  # the columns of a table of obstacles
TURN, RECORD = 3, 4  # Dash has two more, and its KIND is an object id: see dash/objects.py

Obstacles = NDArray[np.int32]

_SEEN_BY = by_kind(lambda piece: piece.seen_by)


@dataclass(frozen=True, eq=False)
class Level:
    """It compares and hashes by identity, so it is a cheap cache key. Make one with `Level.of`.

    As it stands it holds the classic pieces. A rule set with others overrides what differs.
    """

    most_obstacles: ClassVar[int] = MAX_OBSTACLES
    start_x: ClassVar[int] = START_X

    name: str
    obstacles: Obstacles
    rules: str = CLASSIC  # the name of the rule set that it is played by
    source: DashSource | None = None  # It holds what the rows point to, and all versions of a level share it.
    start: Start = Start()  # noqa: RUF009 (it is immutable)

    @classmethod
    def of(cls, name: str, rows: ArrayLike = (), rules: str = CLASSIC) -> Self:
        """A level from `(x, y, kind)` rows in any order: x is the centre and y the underside."""
        return cls(name, np.zeros((0, 3), np.int32), rules).with_obstacles(rows)

    def with_obstacles(self, rows: ArrayLike) -> Self:
        """The same level with these, in any order, in place of its own."""
        is_table = isinstance(rows, np.ndarray) and rows.dtype == np.int32  # else it may hold numbers that are too big
        table: NDArray[np.integer] = np.asarray(rows, np.int32 if is_table else np.int64)
        table = table.reshape(-1, self.obstacles.shape[1])
        if len(table) > self.most_obstacles:
            raise LevelError(f"A level holds at most {self.most_obstacles:,} obstacles.")
        if _reach(table[:, X]) > MAX_X or _reach(table[:, Y]) > MAX_Y:
            raise LevelError(f"A level reaches at most {MAX_X:,} px along and {MAX_Y:,} px up or down.")
        if not self.knows_kinds(table[:, KIND]):
            raise LevelError("A level holds a kind of obstacle that this Neurocade does not know.")
        obstacles = table.take(np.argsort(sort_keys(table), kind="stable"), axis=0).astype(np.int32, copy=False)
        obstacles.flags.writeable = False
        return replace(self, obstacles=obstacles)

    def knows_kinds(self, kinds: NDArray[np.integer]) -> bool:
        return bool(0 <= kinds.min(initial=0) <= kinds.max(initial=0) < len(PIECES))

    def kinds_by_eye(self, rows: Obstacles) -> NDArray[np.integer]:
        """Gives a number for each row, which is the same for pieces that a creature's eye cannot tell apart."""
        kinds: NDArray[np.integer] = _SEEN_BY[rows[:, KIND]]
        return kinds

    @property
    def run_out(self) -> int:
        return RUN_OUT

    @cached_property
    def finish(self) -> int:
        return int(self.obstacles[:, X].max(initial=0)) + self.run_out

    @property
    def cells(self) -> int:
        """Its length, from the start to the finish."""
        return -(-self.finish // CELL)

    def between(self, left: float, right: float) -> Obstacles:
        """The obstacles whose centre lies from `left` to `right`."""
        xs = self.obstacles[:, X]
        return self.obstacles[bisect_left(xs, left) : bisect_right(xs, right)]

    def same_as(self, other: "Level") -> bool:
        """Whether both play alike, whatever their names."""
        if (self.rules, self.start, self.obstacles.shape) != (other.rules, other.start, other.obstacles.shape):
            return False
        if self.source is not other.source:
            return self.fingerprint == other.fingerprint
        return self.obstacles is other.obstacles or np.array_equal(self.obstacles, other.obstacles)

    @cached_property
    def fingerprint(self) -> str:
        """Alike for levels with the same obstacles and start, also after saving and opening one of them."""
        return hashlib.sha1(self.obstacles.tobytes(), usedforsecurity=False).hexdigest()

    @property
    def digest(self) -> str:
        """It changes with every edit, and comes back with its undo."""
        return self.fingerprint

    @property
    def file_digest(self) -> str:
        """It covers all that a save would replace in the file that this level has just been read from."""
        return self.fingerprint

    @property
    def weight(self) -> int:
        """It estimates the `LevelFormat.weight` of its file, without writing that. The header counts as a piece."""
        return len(self.obstacles) + 1


def sort_keys(rows: NDArray[np.integer]) -> NDArray[np.int64]:
    """One number for each obstacle, ordered by x, then y, then kind. A Dash record says the kind too."""
    keys = rows[:, X].astype(np.int64)
    keys <<= 16  # in place, since a stroke on a large level does this in every frame
    keys += rows[:, Y]
    keys += MAX_Y
    keys <<= 25
    keys += rows[:, KIND] if rows.shape[1] <= TURN else (rows[:, RECORD] << 4) + rows[:, TURN]
    return keys


def stable_order(numbers: NDArray[np.int32]) -> NDArray[np.int64]:
    """As a stable `argsort`, which on shuffled numbers is ten times slower than this plain sort."""
    return np.sort(numbers.astype(np.int64) << 32 | np.arange(len(numbers))) & 0xFFFF_FFFF


def _reach(values: NDArray[np.integer]) -> int:
    return max(-int(values.min(initial=0)), int(values.max(initial=0)))
