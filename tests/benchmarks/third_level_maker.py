"""Hobbyist levels, written without sight of the product's generator; used only for measuring."""

import random
from functools import cache

from levels.model import Kind, Level
from sandbox.games.gde.solver.verdict import solve

MARKS = {"#": Kind.BOX, "^": Kind.SPIKE, "v": Kind.HANGING_SPIKE}


def _stairs(n):
    up = ["#" * height for height in range(1, n(2, 4) + 1) for _ in range(n(3, 5))]
    return up + up[::-2] * n(0, 1)


def _pillars(n):
    height, columns = 1, []
    for _ in range(n(2, 4)):
        columns += ["#" * height] * n(1, 2) + ["^"] * n(2, 3)
        height = max(1, height + n(-1, 1))
    return columns + ["#" * height] * 2


# Each drawing takes randint and gives its columns, left to right, spelt from the ground up.
OBSTACLES = {
    "spikes": lambda n: ["^"] * n(1, 3),
    "rhythm": lambda n: (["^"] * n(1, 2) + [""] * n(3, 5)) * n(1, 3) + ["^"],
    "block": lambda n: ["#" * n(1, 2)] * n(1, 5),
    "guarded block": lambda n: ["^"] * n(1, 2) + ["#" * n(1, 2)] * n(2, 5) + ["^"] * n(0, 2),
    "hurdle": lambda n: ["#^"] + ["^"] * n(0, 1),
    "spiked deck": lambda n: ["#"] * n(3, 6) + ["#^"] * n(1, 2) + ["#"] * n(2, 5),
    "stairs": _stairs,
    "pillars": _pillars,
    "bridge": lambda n: ["^", *["^#"] * n(2, 4), *["^"] * n(1, 3), *["^" + " " * n(0, 1) + "#"] * 3],
    "low roof": lambda n: [" " * n(1, 2) + "v#"] * n(2, 6),
    "hall": lambda n: ["     v#"] * n(2, 4) + ["^    v#"] * n(1, 2) + ["     v#"] * n(2, 4),
}


def _level(columns):
    cells = [(i, j, mark) for i, column in enumerate(columns) for j, mark in enumerate(column)]
    return Level.of("benchmark", [(25 + 50 * i, 50 * j, MARKS[m]) for i, j, m in cells if m != " "])


def _playable(level):
    verdict = solve(level)
    return verdict.winnable and all(window.ticks >= 6 for window in verdict.windows)


@cache
def _piece_is_playable(piece):
    return _playable(_level(("",) * 10 + piece))


def _piece(draw, rng):
    """Redraw the same kind until it passes, so that hard kinds are as common as easy ones."""
    while not _piece_is_playable(piece := tuple(draw(rng.randint))):
        pass
    return piece


def hobby_level(seed, length=130):
    """A seeded level of about `length` cells that a person can play; the first ten are empty."""
    rng = random.Random(seed)
    while True:
        columns = [""] * 10
        while True:
            piece = _piece(rng.choice(list(OBSTACLES.values())), rng)
            columns += piece
            if len(columns) >= length - 8:
                break
            # A drop from a high last column needs more ground to land on.
            columns += [""] * (rng.randint(4, 8) + piece[-1].startswith("##") * 2)
        if _playable(level := _level(columns)):
            return level
