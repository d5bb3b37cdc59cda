"""Runs a creature along a course, hopping from one decision to the next."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.course import (
    FATAL_JUMP,
    FATAL_SLIDE,
    PIECE_BIT,
    PIECE_TICKS,
    PIECE_X,
    PIECE_Y,
    START,
    STRETCH_END,
    Course,
)
from sandbox.games.gde.genome import (
    EYE_DEPTH,
    EYE_HEIGHT,
    EYE_REACH,
    EYE_STEP,
    NO_SLOTS,
    Slots,
    lowest,
    nodes_of,
    only,
    without_lowest,
)
from sandbox.games.gde.graph import JUMP, SLIDE
from sandbox.games.gde.network import BLOCK_WORDS, WORD, Signals, button_held, new_signals, node_on, propagate, set_eye
from sandbox.games.gde.physics import ALL_BITS, sight
from sandbox.training.jit import Record, inner
from sandbox.training.streams import Stream

NO_BLOCK = -1
_EYE_PLACES_ACROSS = 2 * EYE_REACH + 1
_EYE_KINDS = 3 * _EYE_PLACES_ACROSS * (EYE_DEPTH + EYE_HEIGHT + 1)
_ONE = np.uint64(1)


class Mind(NamedTuple):
    """One thread's scratch. Relatives share most of their eyes, so what an eye saw in a block is remembered."""

    signals: Signals
    block: NDArray[np.int64]  # the one that `signals` holds for the creature at hand
    seen: NDArray[np.uint64]
    seen_keys: NDArray[np.int64]
    stream: Stream


def new_mind(course: Course, most_lines: int = 1 << 18) -> Mind:
    possible = _EYE_KINDS // course.grain * len(course.block_pieces)
    lines = min(1 << possible.bit_length(), most_lines)
    seen, keys = np.zeros((lines, BLOCK_WORDS), np.uint64), np.zeros(lines, np.int64)
    # Padded, so that two threads never share a cache line.
    return Mind(new_signals(), np.zeros(32, np.int64)[16:17], seen, keys, np.zeros(32, np.uint64)[16:17])


@inner
def forget(mind: Mind) -> None:
    """Call it before running another creature."""
    mind.block[0] = NO_BLOCK


@inner
def _look(course: Course, genome: Record, slot: int, block: int, seen: NDArray[np.uint64]) -> None:
    dx, dy = EYE_STEP * genome.dx[slot], EYE_STEP * genome.dy[slot]
    for word in range(BLOCK_WORDS):
        seen[word] = 0
    for index in range(course.block_pieces[block], course.block_pieces[block + 1]):
        piece = course.pieces[index]
        bits = sight(course.terrain, genome.sees[slot], piece[PIECE_X] + dx, piece[PIECE_Y] + dy, piece[PIECE_TICKS])
        seen[piece[PIECE_BIT] // WORD] |= bits << np.uint64(piece[PIECE_BIT] % WORD)


@inner
def _think(course: Course, genome: Record, mind: Mind, block: int) -> None:
    eyes, blocks = genome.eyes, len(course.block_pieces) - 1
    while eyes:
        slot, eyes = lowest(eyes), without_lowest(eyes)
        row = np.int64(np.uint32(genome.dy[slot] + EYE_DEPTH) // np.uint32(course.grain))
        kind = (row * _EYE_PLACES_ACROSS + genome.dx[slot] + EYE_REACH) * 3 + genome.sees[slot]
        key = kind * blocks + block
        line = np.uint64(key & (len(mind.seen_keys) - 1))
        if mind.seen_keys[line] != key:
            mind.seen_keys[line] = key
            _look(course, genome, slot, block, mind.seen[line])
        for word in range(BLOCK_WORDS):
            set_eye(mind.signals, slot, word, mind.seen[line, word])
    propagate(genome, mind.signals)
    mind.block[0] = block


@inner
def next_decision(course: Course, genome: Record, mind: Mind, state: int, coached: bool) -> tuple[int, int]:
    """Slides from `state` until the creature jumps or the stretch ends, and returns that state and its choice.

    If `coached`, it also stops where sliding on would be fatal.
    """
    while True:
        word, bit = np.uint64(state) // np.uint64(WORD), np.uint64(state) % np.uint64(WORD)
        block = np.int64(word // np.uint64(BLOCK_WORDS))
        if block != mind.block[0]:
            _think(course, genome, mind, int(block))
        held = button_held(mind.signals, word % np.uint64(BLOCK_WORDS))
        stops = held | course.flags[word, STRETCH_END] | (course.flags[word, FATAL_SLIDE] if coached else NO_SLOTS)
        if stops >> bit:
            ahead = lowest(stops >> bit)
            return state + ahead, int(np.int64(held >> bit >> np.uint64(ahead) & _ONE))
        state = int(np.int64(word) + 1) * WORD


@inner
def is_fatal(course: Course, state: int, choice: int) -> bool:
    word, bit = np.uint64(state) // np.uint64(WORD), np.uint64(state) % np.uint64(WORD)
    return bool(course.flags[word, np.uint64(FATAL_SLIDE + (FATAL_JUMP - FATAL_SLIDE) * choice)] >> bit & _ONE)


@inner
def after(course: Course, state: int, choice: int) -> int:
    return int(np.int64(course.successor[np.uint64(state), np.uint64(choice)]))


@inner
def play_from(course: Course, genome: Record, mind: Mind, state: int) -> int:
    """The x at which the run ends."""
    while state >= 0:
        state, choice = next_decision(course, genome, mind, state, False)
        state = after(course, state, choice)
    return -state


@inner
def play_coached(course: Course, genome: Record, mind: Mind, level: int) -> tuple[int, int]:
    """The x at which the creature's own run ends, and its fatal choices if it is put right after each."""
    state, mistakes, first_wrong_turn = course.levels[level, START], 0, 0
    while state >= 0:
        state, choice = next_decision(course, genome, mind, state, True)
        if is_fatal(course, state, choice):
            if not mistakes:
                first_wrong_turn = -play_from(course, genome, mind, after(course, state, choice))
            mistakes, choice = mistakes + 1, 1 - choice
        state = after(course, state, choice)
    return -(first_wrong_turn if mistakes else state), mistakes


@inner
def idle_nodes(course: Course, levels: int, genome: Record, mind: Mind) -> Slots:
    """The nodes that keep one state whenever the creature stands, on the first `levels` levels."""
    ever_on = ever_off = NO_SLOTS
    forget(mind)
    for level in range(levels):
        state = course.levels[level, START]
        while state >= 0:
            word, first = state // WORD, state % WORD
            if word // BLOCK_WORDS != mind.block[0]:
                _think(course, genome, mind, word // BLOCK_WORDS)
            held = button_held(mind.signals, word % BLOCK_WORDS)
            stops = (held | course.flags[word, STRETCH_END]) >> np.uint64(first)
            last = first + lowest(stops) if stops else WORD - 1
            visited = (ALL_BITS << np.uint64(first)) & (ALL_BITS >> np.uint64(WORD - 1 - last))
            unsettled = nodes_of(genome) & ~(ever_on & ever_off)
            while unsettled:
                slot, unsettled = lowest(unsettled), without_lowest(unsettled)
                on = node_on(mind.signals, slot, word % BLOCK_WORDS)
                ever_on |= only(slot) if on & visited else NO_SLOTS
                ever_off |= only(slot) if ~on & visited else NO_SLOTS
            state = after(course, word * WORD + last, JUMP if held >> np.uint64(last) & _ONE else SLIDE)
    return nodes_of(genome) & ~(ever_on & ever_off)
