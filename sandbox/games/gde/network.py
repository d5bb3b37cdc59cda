"""Evaluates a network in 512 situations at once, one bit each."""

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.genome import BOTTOM, OUTPUT, TOP, lowest, without_lowest
from sandbox.training.jit import Record, inner

WORD = 64
BLOCK_WORDS = 8
BLOCK = WORD * BLOCK_WORDS

Signals = NDArray[np.uint64]
"""[slot, port, word]: what arrives at each input. An eye has what it sees on both."""


def new_signals() -> Signals:
    return np.zeros((OUTPUT + 1, 2, BLOCK_WORDS), np.uint64)


@inner
def set_eye(signals: Signals, slot: int, word: int, seen: np.uint64) -> None:
    signals[slot, TOP, word] = signals[slot, BOTTOM, word] = seen


@inner
def node_on(signals: Signals, slot: int, word: int) -> np.uint64:
    return np.uint64(signals[slot, TOP, word] & signals[slot, BOTTOM, word])


@inner
def button_held(signals: Signals, word: int) -> np.uint64:
    return np.uint64(signals[OUTPUT, TOP, word] | signals[OUTPUT, BOTTOM, word])


@inner
def propagate(genome: Record, signals: Signals) -> None:
    """Carries what the eyes see through to the output."""
    _silence(signals, OUTPUT)
    gates = genome.gates
    while gates:
        _silence(signals, lowest(gates))
        gates = without_lowest(gates)
    for wire in range(genome.wires):
        source, target, port = genome.source[wire], genome.target[wire], genome.port[wire]
        flip = np.uint64(-np.int64(genome.inverted[wire]))
        for word in range(BLOCK_WORDS):
            signals[target, port, word] |= node_on(signals, source, word) ^ flip


@inner
def _silence(signals: Signals, slot: int) -> None:
    for word in range(BLOCK_WORDS):
        signals[slot, TOP, word] = signals[slot, BOTTOM, word] = 0
