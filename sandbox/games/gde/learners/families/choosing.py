"""These kernels choose a generation's parents and survivors, family by family. `rivalry.py` gives the reasons."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.learners.records import BREEDING, Offspring, Population, offspring_count, place_for
from sandbox.kernels.decorators import inner, kernel

NICHES = 1 << 17  # A place is hashed to one of these.
_LEAST_FAMILY = 4  # creatures
_PATIENCE = (400, 160, 60, 25, 10)  # For each family, so many children cost a niche a cell of its promise.
_LEFT_BEHIND = 45  # cells of promise
_MOST_TRIES = np.iinfo(np.uint16).max
_NOBODY = -1
_HOLDS_ITS_NICHE, _PROMISE, _MERIT, _YOUTH = range(4)  # Survivors are sorted by these keys, in this order.


class Contest(NamedTuple):
    """These are the scratch arrays of `choose_within_families`."""

    holders: NDArray[np.int32]  # By niche, it has the place of the best creature that the family has there.
    keys: NDArray[np.float64]  # By place, it has a row of numbers to sort by.
    order: NDArray[np.int32]
    space: NDArray[np.int32]


class Rivals(NamedTuple):
    """A family has places side by side in the population, and the same share of the survivors and of the children."""

    families: NDArray[np.int64]  # by place
    starts: NDArray[np.int64]  # each family's first place, and then the size of the population
    patience: NDArray[np.int64]  # by family
    cells: float  # the length of a level
    parent_ranks: NDArray[np.int64]  # For each child, it says which survivor is usually the parent.
    niches: NDArray[np.int32]  # by place
    tries: NDArray[np.uint16]  # By niche, it counts the children that were bred from there.
    reaches: NDArray[np.float64]  # By place, it has the share of the levels that the creature is credited with.
    new_niches: NDArray[np.int64]  # For each of the offspring, a number that is the same for two that died alike.
    contest: Contest


def families_of(size: int) -> NDArray[np.int64]:
    """Gives the family that each place in a population belongs to. Each has an even number, side by side."""
    count = min(max(size // _LEAST_FAMILY, 1), len(_PATIENCE))
    return np.arange(size) // 2 * count // (size // 2)


def new_rivals(size: int, cells: float, patience: int) -> Rivals:
    families = families_of(size)
    starts = np.searchsorted(families, np.arange(families[-1] + 2))
    # A family's head has half of its children, the next survivor a quarter, and so on.
    heads = starts[families[::2]] // 2
    ends = starts[families[::2] + 1] // 2
    still_to_come = ends - np.arange(size // 2)
    return Rivals(
        families=families,
        starts=starts,
        patience=patience * np.array(_PATIENCE, np.int64),
        cells=cells,
        parent_ranks=heads + np.log2((ends - heads) // still_to_come).astype(np.int64),
        niches=np.zeros(size, np.int32),
        tries=np.zeros(NICHES, np.uint16),
        reaches=np.zeros(size),
        new_niches=np.zeros(size, np.int64),
        contest=Contest(
            holders=np.full(NICHES, _NOBODY, np.int32),
            keys=np.zeros((size, _YOUTH + 1)),
            order=np.zeros(size, np.int32),
            space=np.zeros(size, np.int32),
        ),
    )


@inner
def parent_of(rivals: Rivals, population: Population, child: int) -> int:
    """A family breeds from its own survivors, unless it has fallen far behind the leader."""
    family = rivals.families[2 * child]
    leader = population.status[0].leader
    head = int(np.int64(population.survivors[rivals.starts[family] // 2]))
    if _promise(rivals, leader, family) - _promise(rivals, head, family) > _LEFT_BEHIND:
        return int(leader)
    return int(np.int64(population.survivors[rivals.parent_ranks[child]]))


@kernel
def record_niches(rivals: Rivals, population: Population, offspring: Offspring) -> None:
    """Counts the children against their parents' niches, and notes their own. It runs before they are admitted."""
    if population.status[0].phase == BREEDING:
        for child in range(offspring_count(population)):
            niche = rivals.niches[offspring.creatures[child].marks.parent]
            rivals.tries[niche] += rivals.tries[niche] < _MOST_TRIES
    else:
        for niche in range(NICHES):
            rivals.tries[niche] = 0
    for child in range(offspring_count(population)):
        rivals.niches[place_for(population, child)] = rivals.new_niches[child] % NICHES


@kernel
def choose_within_families(rivals: Rivals, population: Population, merits: NDArray[np.float64]) -> None:
    """Each family keeps the best of each of its most promising niches, and lists them by promise."""
    contest = rivals.contest
    for family in range(len(rivals.starts) - 1):
        first = rivals.starts[family]
        end = rivals.starts[family + 1]
        _write_keys(rivals, population, merits, family)
        order = contest.order[first:end]
        _merge_sort(contest.keys, first, order, contest.space)

        # The leader is kept even when its family has tired of it, in place of the last survivor.
        kept = len(order) // 2
        for rank in range(kept, len(order)):
            if order[rank] == population.status[0].leader:
                order[rank], order[kept - 1] = order[kept - 1], order[rank]
        for rank in range(kept):
            population.survivors[first // 2 + rank] = order[rank]
            population.culled[first // 2 + rank] = order[kept + rank]


@inner
def _promise(rivals: Rivals, place: int, family: int) -> float:
    """Says what that family makes of that creature, in cells. Nobody tires of a win."""
    reach = rivals.reaches[place]
    impatience = rivals.tries[rivals.niches[place]] / rivals.patience[family]
    boredom = impatience * impatience if reach < 1 else 0.0
    return float(rivals.cells * reach - boredom)


@inner
def _write_keys(rivals: Rivals, population: Population, merits: NDArray[np.float64], family: int) -> None:
    keys = rivals.contest.keys
    holders = rivals.contest.holders
    members = range(rivals.starts[family], rivals.starts[family + 1])
    for place in members:
        keys[place, _PROMISE] = _promise(rivals, place, family)
        keys[place, _MERIT] = merits[place]
        keys[place, _YOUTH] = population.creatures[place].marks.born
        holder = int(np.int64(holders[rivals.niches[place]]))
        if holder == _NOBODY or _is_better(keys, place, holder, _MERIT):
            holders[rivals.niches[place]] = place
    for place in members:
        keys[place, _HOLDS_ITS_NICHE] = holders[rivals.niches[place]] == place
    for place in members:
        holders[rivals.niches[place]] = _NOBODY


@inner
def _is_better(keys: NDArray[np.float64], one: int, other: int, first_key: int) -> bool:
    """The first key that differs decides, and the higher is the better."""
    for key in range(first_key, keys.shape[1]):
        if keys[one, key] != keys[other, key]:
            return bool(keys[one, key] > keys[other, key])
    return False


@inner
def _merge_sort(keys: NDArray[np.float64], first: int, order: NDArray[np.int32], space: NDArray[np.int32]) -> None:
    """Fills `order` with the places from `first` on, best first. numba's own sorts allocate, which no kernel can."""
    count = len(order)
    for index in range(count):
        order[index] = first + index
    width = 1
    while width < count:
        for index in range(count):
            space[index] = order[index]
        for low in range(0, count, 2 * width):
            left = low
            right = middle = min(low + width, count)
            high = min(middle + width, count)
            for index in range(low, high):
                if left == middle or (right < high and _is_better(keys, space[right], space[left], 0)):
                    order[index] = space[right]
                    right += 1
                else:
                    order[index] = space[left]
                    left += 1
        width *= 2
