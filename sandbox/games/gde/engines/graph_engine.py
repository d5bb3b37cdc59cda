"""Plays a small network along a packed graph, with no physics.

A state of the graph is a place where the cube can stand. The network is evaluated for a whole block of states at once,
one to a bit, and its run is then a walk from each jump to the next.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.brain.genome import (
    EYE_DEPTH,
    EYE_REACH,
    EYE_STEP,
    NO_SLOTS,
    Slots,
    lowest,
    nodes_of,
    only,
    without_lowest,
)
from sandbox.games.gde.brain.network import (
    BLOCK_WORDS,
    WORD,
    Blocks,
    Signals,
    at,
    button_held,
    new_blocks,
    new_signals,
    node_on,
    propagate,
    set_eye,
)
from sandbox.games.gde.engines.packed_graph import (
    START,
    STRETCH_BIT,
    STRETCH_TICKS,
    STRETCH_X,
    STRETCH_Y,
    PackedGraph,
)
from sandbox.games.gde.engines.sight_raster import read_raster
from sandbox.games.gde.rules.classic.physics import ALL_BITS, sight
from sandbox.games.gde.solver.state_graph import JUMP, SLIDE
from sandbox.kernels.decorators import Record, inner
from sandbox.training.streams import Stream, below

NO_BLOCK = -1
NO_BLUNDER = 0
_EYE_PLACES_ACROSS = 2 * EYE_REACH + 1
_RUN_UP_TICKS = 30
_EARLIER_ONE_IN = 4
_ONE = np.uint64(1)


class Workspace(NamedTuple):
    """One thread's workspace. Relatives share most of their eyes, so what an eye saw in a block is remembered."""

    signals: Signals
    block: NDArray[np.int64]  # the one that `signals` holds for the creature at hand
    seen: Blocks
    seen_keys: NDArray[np.int64]
    stream: Stream


def new_workspace(graph: PackedGraph, most_lines: int = 1 << 17) -> Workspace:
    possible = 3 * _EYE_PLACES_ACROSS * int(graph.eye_rows[-1] + 1) * (len(graph.block_stretches) - 1)
    lines = min(1 << possible.bit_length(), most_lines)
    seen, keys = new_blocks(lines), np.zeros(lines, np.int64)
    # Padded, so that two threads never share a cache line.
    return Workspace(new_signals(), np.zeros(32, np.int64)[16:17], seen, keys, np.zeros(32, np.uint64)[16:17])


@inner
def forget(workspace: Workspace) -> None:
    """Drops the signals of the last creature. Call it before playing another."""
    workspace.block[0] = NO_BLOCK


@inner
def _look(graph: PackedGraph, genome: Record, slot: int, block: int, seen: Blocks, line: int) -> None:
    sees, dx, dy = int(np.int64(genome.sees[slot])), EYE_STEP * genome.dx[slot], EYE_STEP * genome.dy[slot]
    for word in range(BLOCK_WORDS):
        seen[at(line, word)] = 0
    for index in range(graph.block_stretches[block], graph.block_stretches[block + 1]):
        stretch = graph.stretches[index]
        x, y, ticks = stretch[STRETCH_X] + dx, stretch[STRETCH_Y] + dy, stretch[STRETCH_TICKS]
        if len(graph.raster):
            bits = read_raster(graph.raster, sees, x, y, ticks)
        else:
            bits = sight(graph.terrain, sees, x, y, ticks)
        seen[at(line, stretch[STRETCH_BIT] // WORD)] |= bits << np.uint64(stretch[STRETCH_BIT] % WORD)


@inner
def _think(graph: PackedGraph, genome: Record, workspace: Workspace, block: int) -> None:
    """Evaluates the network at every state of a block."""
    eyes = genome.eyes
    blocks = len(graph.block_stretches) - 1
    while eyes:
        slot, eyes = lowest(eyes), without_lowest(eyes)
        row = graph.eye_rows[np.uint64(genome.dy[slot] + EYE_DEPTH)]
        kind = (row * _EYE_PLACES_ACROSS + genome.dx[slot] + EYE_REACH) * 3 + genome.sees[slot]
        key = kind * blocks + block
        line = key & (len(workspace.seen_keys) - 1)
        if workspace.seen_keys[line] != key:
            workspace.seen_keys[line] = key
            _look(graph, genome, slot, block, workspace.seen, line)
        set_eye(workspace.signals, slot, workspace.seen, line)
    propagate(genome, workspace.signals)
    workspace.block[0] = block


@inner
def next_move(graph: PackedGraph, genome: Record, workspace: Workspace, state: int, forced: NDArray[np.uint64]) -> int:
    """Slides from `state` until the creature jumps or reaches a `forced` stop. A move is 2 * state + choice."""
    while True:
        word, bit = np.uint64(state) // np.uint64(WORD), np.uint64(state) % np.uint64(WORD)
        block = np.int64(word // np.uint64(BLOCK_WORDS))
        if block != workspace.block[0]:
            _think(graph, genome, workspace, int(block))
        held = button_held(workspace.signals, int(np.int64(word % np.uint64(BLOCK_WORDS)))) >> bit
        stops = held | forced[word] >> bit
        if stops:
            return 2 * (state + lowest(stops)) + (JUMP if held & stops & -stops else SLIDE)
        state = int(np.int64(word) + 1) * WORD


@inner
def after(graph: PackedGraph, move: int) -> int:
    return int(np.int64(graph.successor[np.uint64(move)]))


@inner
def play_from(graph: PackedGraph, genome: Record, workspace: Workspace, state: int) -> int:
    """Returns the x at which the run ends. The graph holds that as a negative state."""
    while state >= 0:
        state = after(graph, next_move(graph, genome, workspace, state, graph.stretch_ends))
    return -state


@inner
def play_coached(
    graph: PackedGraph, genome: Record, workspace: Workspace, level: int, allowed: int, marks: Record
) -> int:
    """Returns the x at which the creature's own run ends. It is put right after each fatal choice, and plays on.

    Those add to `marks.mistakes`, until there are more than `allowed`. `marks.blunder` is the state of a random one,
    or now and then one on the run-up to the move before it, whose timing may be the real fault.
    """
    state = graph.levels[level, START]
    own_end = 0
    run_up = take_off = state
    while state >= 0:
        move = next_move(graph, genome, workspace, state, graph.last_chances)
        if graph.fatal[np.uint64(move)]:
            own_end = own_end or play_from(graph, genome, workspace, after(graph, move))
            marks.mistakes += 1
            if marks.mistakes > allowed:
                break
            if below(workspace.stream, marks.mistakes) == 0:
                earlier = max(take_off - below(workspace.stream, _RUN_UP_TICKS), run_up)
                marks.blunder = earlier if below(workspace.stream, _EARLIER_ONE_IN) == 0 else move // 2
            move ^= 1  # It makes the other choice instead.
        if move % 2 == JUMP:
            run_up, take_off = state, move // 2
        state = after(graph, move)
    return own_end or -state


@inner
def idle_nodes(graph: PackedGraph, levels: int, genome: Record, workspace: Workspace) -> Slots:
    """Returns the nodes that keep one state whenever the creature stands, on the first `levels` levels."""
    ever_on = ever_off = NO_SLOTS
    forget(workspace)
    for level in range(levels):
        state = graph.levels[level, START]
        while state >= 0:
            word, first = state // WORD, state % WORD
            if word // BLOCK_WORDS != workspace.block[0]:
                _think(graph, genome, workspace, word // BLOCK_WORDS)
            held = button_held(workspace.signals, word % BLOCK_WORDS)
            stops = (held | graph.stretch_ends[word]) >> np.uint64(first)
            last = first + lowest(stops) if stops else WORD - 1
            visited = (ALL_BITS << np.uint64(first)) & (ALL_BITS >> np.uint64(WORD - 1 - last))
            unsettled = nodes_of(genome) & ~(ever_on & ever_off)
            while unsettled:
                slot, unsettled = lowest(unsettled), without_lowest(unsettled)
                on = node_on(workspace.signals, slot, word % BLOCK_WORDS)
                ever_on |= only(slot) if on & visited else NO_SLOTS
                ever_off |= only(slot) if ~on & visited else NO_SLOTS
            state = after(graph, 2 * (word * WORD + last) + (JUMP if held >> np.uint64(last) & _ONE else SLIDE))
    return nodes_of(genome) & ~(ever_on & ever_off)
