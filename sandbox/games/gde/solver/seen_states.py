"""The transposition table of every search over bodies: the Dash solver, the coach, and the expert of imitation.

A state is the number of a decision together with a likeness, which is one number that the rule set gives to all
bodies that may be taken for one another. The table knows no more of a state than that. So a world that moves with time
needs no change here, and a rule set adds a second body or the effect of a trigger by folding it into its likeness.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.rules.training import GOLDEN_RATIO
from sandbox.kernels.decorators import inner

UNSEEN = -1

_WEAK_BITS = 40  # The low bits of a multiplicative hash are poorly mixed.
_ERA_BITS = 0xFF
_COUNTS = np.dtype([("era", np.int64), ("added", np.int64)])


class SeenStates(NamedTuple):
    """A hash table with linear probing. When the slots that it probes are all taken, it forgets an older state.

    A slot holds a state's hash, with the era in which it was added as its lowest byte. A slot of another era is free.
    """

    slots: NDArray[np.int64]
    numbers: NDArray[np.int64]  # by slot, or empty
    counts: NDArray[Any]
    probes: int
    window: int
    stride: int


def new_seen_states(size: int, probes: int, window: int = 0, stride: int = 0) -> SeenStates:
    """Makes an empty table. `size` and `window` are powers of two.

    With `probes=size` it forgets only when full, and numbers its states. Otherwise every state has the number 0.
    A large table is quicker if the states of one decision lie close together. They then share a `window` of slots,
    which moves on by `stride` with each decision.
    """
    numbers = np.zeros(size if probes == size else 0, np.int64)
    return SeenStates(np.zeros(size, np.int64), numbers, np.array([(1, 0)], _COUNTS), probes, window or size, stride)


@inner
def find_state(seen: SeenStates, decision: int, likeness: int) -> int:
    """Returns the number that `add_state` gave this state, or UNSEEN."""
    key = _key_of(seen, decision, likeness)
    slot = _slot_for(seen, decision, key)
    if seen.slots[slot] != key:
        return UNSEEN
    return int(seen.numbers[slot]) if len(seen.numbers) else 0


@inner
def add_state(seen: SeenStates, decision: int, likeness: int) -> int:
    """Remembers a state, and returns its number. The first after `forget_states` has the number 0."""
    key = _key_of(seen, decision, likeness)
    slot = _slot_for(seen, decision, key)
    seen.slots[slot] = key
    if not len(seen.numbers):
        return 0
    seen.numbers[slot] = seen.counts[0].added
    seen.counts[0].added += 1
    return int(seen.numbers[slot])


@inner
def forget_states(seen: SeenStates) -> None:
    """Empties the table. It begins a new era, and clears the slots only when the eras have run out."""
    counts = seen.counts[0]
    if counts.era == _ERA_BITS:
        counts.era = 0
        for slot in range(len(seen.slots)):
            seen.slots[slot] = 0
    counts.era += 1
    counts.added = 0


@inner
def _key_of(seen: SeenStates, decision: int, likeness: int) -> int:
    hashed = (likeness * GOLDEN_RATIO + decision) * GOLDEN_RATIO
    return int(hashed & ~_ERA_BITS | seen.counts[0].era)


@inner
def _slot_for(seen: SeenStates, decision: int, key: int) -> np.uint64:
    """Returns the slot that holds this key, or else a free one, or else the one to overwrite."""
    home = decision * seen.stride + (key >> _WEAK_BITS & seen.window - 1)
    mask = len(seen.slots) - 1
    for probe in range(seen.probes):
        slot = np.uint64((home + probe) & mask)
        if seen.slots[slot] == key or (seen.slots[slot] ^ key) & _ERA_BITS:
            return slot
    return np.uint64(home & mask)
