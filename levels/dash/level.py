"""A level under the Dash rules. Its rows point to records in a file's own words, which say all else about an object."""

import hashlib
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from levels.dash.objects import source_of
from levels.dash.pieces import BLOCK, PX_A_UNIT
from levels.model import KIND, LETTERS_A_PIECE, RECORD, RUN_OUT, Level, Obstacles, stable_order

MAX_OBJECTS = 500_000  # Most of them are decoration.


class DashLevel(Level):
    """A row's KIND is an object id."""

    most_obstacles = MAX_OBJECTS
    start_x = 0

    @property
    def run_out(self) -> int:
        """As in Geometry Dash, the finish is one block after the last object, decoration included."""
        return round(BLOCK * PX_A_UNIT) if len(self.obstacles) else RUN_OUT

    @cached_property
    def fingerprint(self) -> str:
        rows = self.obstacles.take(stable_order(self.obstacles[:, RECORD]), axis=0)
        objects = source_of(self).objects
        records = rows[:, RECORD].astype(np.intp)
        sizes = (objects[name][records].tobytes() for name in ("scale", "scale_x", "scale_y", "no_hitbox"))
        facts = b"".join([rows[:, :RECORD].copy().tobytes(), *sizes, bytes(self.start)])
        return hashlib.sha1(facts, usedforsecurity=False).hexdigest()

    @cached_property
    def digest(self) -> str:
        source = source_of(self)
        added = source.records[source.records_in_file : self.obstacles[:, RECORD].max(initial=-1) + 1]
        words = _hash(";".join([self.file_digest, str(self.start), *added]))
        return hashlib.sha1(words.encode() + self.obstacles.tobytes(), usedforsecurity=False).hexdigest()

    @property
    def file_digest(self) -> str:
        """A save replaces the whole file."""
        return _hash(source_of(self).document)

    @property
    def weight(self) -> int:
        records = source_of(self).records
        return max(super().weight, (sum(map(len, records)) + len(records)) // LETTERS_A_PIECE)

    def knows_kinds(self, kinds: NDArray[np.integer]) -> bool:
        """An id that Dash cannot play is kept, and named as such."""
        return True

    def kinds_by_eye(self, rows: Obstacles) -> NDArray[np.integer]:
        return rows[:, KIND]


def _hash(text: str) -> str:
    return hashlib.sha1(text.encode(errors="surrogatepass"), usedforsecurity=False).hexdigest()
