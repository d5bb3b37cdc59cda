"""How a generation ends, for every learner: the children join, a leader is named, half survive, and a stall is noticed.

A learner judges its creatures in three ways, which need not agree:

    rank         decides who breeds. It may reward whatever makes learning quick.
    merit        decides who leads, and so who is shown and who is champion. It is progress, and then a small brain.
    attainment   is the best result in the population: the fewest mistakes and then wires for coached networks, and
                 otherwise the most progress. The run has stalled for as long as it does not rise.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.learners.records import (
    BIRTH,
    BREEDING,
    NO_PARENT,
    SAMPLES,
    Offspring,
    Population,
    offspring_count,
    place_for,
)
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import Record, inner, kernel
from sandbox.training.contract import Entries
from sandbox.training.optimisers.selection import Ranking, at_percentile, cubic_survivors, tournament_winner
from sandbox.training.streams import Stream

FULL_PROGRESS = 1 << 23  # Merit counts progress in whole steps, fine enough to tell one tick on the longest level.
SELECTION_STREAM = -1  # The jobs of a generation have the random streams from 0 up.
_TOURNAMENT = 8


class SelectionRules(NamedTuple):
    elitist: bool
    restart_after: int  # stalled generations, or 0 for never
    levels: int  # how many are trained on


class Standings(NamedTuple):
    """A learner fills in the first two, and the population's `ranking`, before it closes a generation."""

    merits: NDArray[np.float64]  # by place
    by_progress: Ranking
    survives: NDArray[np.bool_]  # by rank


@inner
def choose_parent(population: Population, elitist: bool, job: int, stream: Stream) -> int:
    """Holds a tournament among the survivors. Without elitism, each survivor is the parent in one job."""
    rank = tournament_winner(len(population.survivors), _TOURNAMENT, stream) if elitist else job
    return int(np.int64(population.survivors[rank]))


@kernel
def admit_offspring(population: Population, offspring: Offspring) -> None:
    """Each viable child replaces a creature. Where a child was given up, the culled one stays at its low rank."""
    for child in range(offspring_count(population)):
        if offspring.viable[child]:
            copy_record(population.creatures[place_for(population, child)], offspring.creatures[child])
            population.evaluations[0] += 1


@kernel
def close_generation(
    rules: SelectionRules,
    population: Population,
    standings: Standings,
    attainment: int,
    stream: Stream,
    generation: int,
    entries: Entries,
) -> bool:
    """Returns whether the leader is new. It fills in `entries[0]`, but for the brains' sizes and the unseen levels."""
    has_new_leader = _find_leader(population, standings, generation)
    _describe(population, standings, entries[0])
    entries[0].won = entries[0].wins == rules.levels
    _choose_survivors(rules, population, standings.survives, stream)
    _restart_if_stalled(rules, population.status[0], attainment, entries[0].won != 0)
    return has_new_leader


@inner
def _find_leader(population: Population, standings: Standings, generation: int) -> bool:
    """The creature with most merit leads until it is beaten or replaced."""
    creatures = population.creatures
    status = population.status[0]
    leader = status.leader
    for place in standings.by_progress:
        if standings.merits[place] > standings.merits[leader]:
            leader = place
    marks = creatures[leader].marks
    if leader == status.leader and marks.born != generation and status.phase == BREEDING:
        return False
    status.leader = leader
    status.has_parent = marks.parent != NO_PARENT and creatures[marks.parent].marks.born < marks.born
    copy_record(status.leader_parent, creatures[marks.parent if status.has_parent else leader].genome)
    return True


@inner
def _choose_survivors(
    rules: SelectionRules, population: Population, survives: NDArray[np.bool_], stream: Stream
) -> None:
    """Elitism means truncation selection, in which the better half survives. Otherwise a low rank has a chance too."""
    size = len(survives)
    if rules.elitist:
        for rank in range(size):
            survives[rank] = rank < size // 2
    else:
        cubic_survivors(stream, survives)
    kept = 0
    for rank in range(size):
        if survives[rank]:
            population.survivors[kept] = population.ranking[rank]
            kept += 1
        else:
            population.culled[rank - kept] = population.ranking[rank]


@inner
def _restart_if_stalled(rules: SelectionRules, status: Record, attainment: int, has_won: bool) -> None:
    """A restart discards the population, but the run's history keeps its champion."""
    if status.phase != BREEDING or attainment > status.best_key:
        status.best_key = attainment
        status.stalled = 0
    else:
        status.stalled += 1
    # On several levels a win is not the end: of many winners, the smallest tends to do best on unseen levels.
    keeps_its_winner = has_won and rules.levels == 1
    if 0 < rules.restart_after <= status.stalled and not keeps_its_winner:
        status.phase = BIRTH
        status.restarts += 1
    else:
        status.phase = BREEDING


@inner
def _describe(population: Population, standings: Standings, entry: Record) -> None:
    creatures = population.creatures
    status = population.status[0]
    by_progress = standings.by_progress
    leader = creatures[status.leader]
    copy_record(entry.best, leader.genome)
    copy_record(entry.parent, status.leader_parent)
    copy_record(entry.middle, creatures[at_percentile(by_progress, 50)].genome)
    copy_record(entry.worst, creatures[at_percentile(by_progress, 0)].genome)
    entry.has_parent = status.has_parent
    entry.restarts = status.restarts
    entry.score = leader.marks.progress
    entry.merit = standings.merits[status.leader]
    entry.wins = leader.marks.wins
    entry.p90 = creatures[at_percentile(by_progress, 90)].marks.progress
    entry.p75 = creatures[at_percentile(by_progress, 75)].marks.progress
    entry.median = creatures[at_percentile(by_progress, 50)].marks.progress
    entry.p25 = creatures[at_percentile(by_progress, 25)].marks.progress
    entry.p10 = creatures[at_percentile(by_progress, 10)].marks.progress
    for sample in range(SAMPLES):
        marks = creatures[by_progress[sample * (len(creatures) - 1) // (SAMPLES - 1)]].marks
        entry.sample_progress[sample] = marks.progress
        entry.sample_x[sample] = marks.x
