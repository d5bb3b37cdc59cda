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

_SLOT = np.dtype([("key", np.int64), ("serial", np.int64)])  # Serial numbers count the states added, from 1.
_SERIALS = np.dtype([("latest", np.int64), ("forgotten", np.int64)])  # A slot up to `forgotten` is free.
_WEAK_BITS = 40  # The low bits of a multiplicative hash are poorly mixed.


class SeenStates(NamedTuple):
    """A hash table with linear probing. When the slots that it probes are all taken, it forgets an older state."""

    slots: NDArray[Any]
    serials: NDArray[Any]
    probes: int
    window: int
    stride: int


def new_seen_states(size: int, probes: int, window: int = 0, stride: int = 0) -> SeenStates:
    """Makes an empty table. `size` and `window` are powers of two, and with `probes=size` it forgets only when full.

    A large table is quicker if the states of one decision lie close together. They then share a `window` of slots,
    which moves on by `stride` with each decision.
    """
    return SeenStates(np.zeros(size, _SLOT), np.zeros(1, _SERIALS), probes, window or size, stride)


@inner
def find_state(seen: SeenStates, decision: int, likeness: int) -> int:
    """Returns the number that `add_state` gave this state, or UNSEEN."""
    key = _key_of(decision, likeness)
    slot = seen.slots[_place_for(seen, decision, key)]
    number = slot.serial - seen.serials[0].forgotten - 1
    return int(number if number >= 0 and slot.key == key else UNSEEN)


@inner
def add_state(seen: SeenStates, decision: int, likeness: int) -> int:
    """Remembers a state, and returns its number. The first after `forget_states` has the number 0."""
    key = _key_of(decision, likeness)
    slot = seen.slots[_place_for(seen, decision, key)]
    serials = seen.serials[0]
    serials.latest += 1
    slot.key = key
    slot.serial = serials.latest
    return int(serials.latest - serials.forgotten - 1)


@inner
def forget_states(seen: SeenStates) -> None:
    """Empties the table, in a time that does not depend on its size."""
    seen.serials[0].forgotten = seen.serials[0].latest


@inner
def _key_of(decision: int, likeness: int) -> int:
    return (likeness * GOLDEN_RATIO + decision) * GOLDEN_RATIO


@inner
def _place_for(seen: SeenStates, decision: int, key: int) -> np.uint64:
    """Returns the slot that holds this key, or else a free one, or else the one to overwrite."""
    home = decision * seen.stride + (key >> _WEAK_BITS & seen.window - 1)
    mask = len(seen.slots) - 1
    for probe in range(seen.probes):
        place = np.uint64((home + probe) & mask)
        if seen.slots[place].key == key or seen.slots[place].serial <= seen.serials[0].forgotten:
            return place
    return np.uint64(home & mask)
