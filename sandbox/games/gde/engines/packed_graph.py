"""Levels laid out for fast play: their graphs' states in one row, so that a flat stretch is a run of bits."""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.model import CELL, KIND, Level, Y
from sandbox.games.gde.brain.genome import EYE_DEPTH, EYE_HEIGHT, EYE_STEP
from sandbox.games.gde.brain.network import BLOCK, BLOCK_WORDS, WORD
from sandbox.games.gde.engines.sight_raster import Raster, raster_of
from sandbox.games.gde.rules.classic.physics import BOTTOM, SPEED, TOP, Terrain, terrain_of_all, width_of, x_at
from sandbox.games.gde.solver.state_graph import SLIDE, graph_of
from sandbox.storage.errors import UserError

SECTION_TICKS = 128  # states are ordered by section, height and tick, so a run moves through the blocks in order

MAX_STATES = 5_000_000  # any one level has fewer
MAX_OBSTACLES_IN_ALL = 2_000_000

START, FINISH = range(2)  # the columns of `levels`
STRETCH_BIT, STRETCH_TICKS, STRETCH_X, STRETCH_Y = range(4)  # of `stretches`


class PackedGraph(NamedTuple):
    terrain: Terrain
    raster: Raster
    levels: NDArray[np.int64]
    places: NDArray[np.int64]  # each state's (x, y) in the terrain
    successor: NDArray[np.int32]  # as in a StateGraph, but by move: 2 * state + choice
    fatal: NDArray[np.bool_]  # by move: it gives up the furthest reach
    stretch_ends: NDArray[np.uint64]  # a bit for each state
    last_chances: NDArray[np.uint64]  # the same, and also where sliding on is fatal
    stretches: NDArray[np.int64]  # the flat runs of states within one word
    block_stretches: NDArray[np.int64]  # where each block's stretches start
    eye_rows: NDArray[np.int64]  # by dy, from the lowest: eyes in the same row see the same


@functools.lru_cache(maxsize=4)
def packed_graph_of(levels: tuple[Level, ...]) -> PackedGraph:
    if sum(len(level.obstacles) for level in levels) > MAX_OBSTACLES_IN_ALL:
        raise _too_large(f"{MAX_OBSTACLES_IN_ALL:,} obstacles")
    if sum(level.finish for level in levels) > MAX_STATES * SPEED:
        raise _too_large(f"{MAX_STATES * SPEED // CELL:,} cells of length")
    parts = []
    table = []
    first_state = shift = 0
    for level in levels:
        graph = graph_of(level)
        if first_state + len(graph.tick) > MAX_STATES:
            raise _too_large(f"{MAX_STATES:,} places for the cube to stand")
        order = np.lexsort((graph.y, graph.tick // SECTION_TICKS))
        place = np.empty(len(order), np.int32)
        place[order] = first_state + np.arange(len(order))
        old = graph.successor[order]
        ends = old < 0
        onward = np.maximum(old, 0)
        fatal = np.where(ends, -old, graph.reach[onward]) < graph.reach[order, None]
        tick = graph.tick[order]
        x = x_at(0) + shift + SPEED * tick.astype(np.int64)
        parts.append((tick, graph.y[order], x, fatal, np.where(ends, old, place[onward])))
        table.append((first_state, level.finish))
        first_state += len(order)
        shift += width_of(level)
    tick, y, x, fatal, successor = (np.concatenate(column) for column in zip(*parts, strict=True))

    states = np.arange(len(tick))
    blocks = len(states) // BLOCK + 1
    goes_on = (successor[:, SLIDE] == states + 1) & (np.roll(tick, -1) == tick + 1) & (np.roll(y, -1) == y)
    firsts = np.flatnonzero(~np.roll(goes_on, 1) | (states % WORD == 0))
    stretches = np.column_stack([firsts % BLOCK, np.diff(firsts, append=len(states)), x[firsts], y[firsts]])
    terrain = terrain_of_all(levels)
    edges = terrain.hitboxes[:, [BOTTOM, TOP]][np.flatnonzero(np.bincount(terrain.obstacles[:, KIND]))]
    common_height = math.gcd(CELL, int(np.gcd.reduce(terrain.obstacles[:, Y])), *edges.ravel().tolist())
    return PackedGraph(
        terrain,
        raster_of(terrain),
        np.array(table, np.int64),
        np.column_stack([x, y]),
        successor.ravel(),
        fatal.ravel(),
        _as_words(~goes_on, blocks * BLOCK_WORDS),
        _as_words(~goes_on | fatal[:, SLIDE], blocks * BLOCK_WORDS),
        stretches.astype(np.int64),
        np.searchsorted(firsts, BLOCK * np.arange(blocks + 1)).astype(np.int64),
        np.arange(EYE_DEPTH + EYE_HEIGHT + 1) // (common_height // EYE_STEP if common_height % EYE_STEP == 0 else 1),
    )


def _too_large(limit: str) -> UserError:
    return UserError(f"The levels of a run can have at most {limit} in all. Choose fewer or shorter ones.")


def _as_words(bits: NDArray[np.bool_], words: int) -> NDArray[np.uint64]:
    return np.packbits(np.pad(bits, (0, words * WORD - len(bits))), bitorder="little").view(np.uint64)
