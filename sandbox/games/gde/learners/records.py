"""The arrays of a GDE run: its state, what is kept of each generation, and the workspace of the one in progress."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.brain.genome import GENOME
from sandbox.kernels.decorators import inner
from sandbox.training.contract import ENTRY_FIELDS
from sandbox.training.optimisers.selection import Ranking, ranking_space

BIRTH, BREEDING, RESCORING = range(3)  # what the next generation does
NO_PARENT = -1
SAMPLES = 64
MISTAKE = 1 << 10  # costs are whole numbers, and this is what one fatal choice costs on a level of normal weight

MARKS = np.dtype(
    [
        ("progress", np.float64),  # the mean share of the training levels that it covers
        ("x", np.int64),  # where it ends on the first level
        ("wins", np.int64),
        ("mistakes", np.int64),  # a lower bound for a child that had too many to survive
        ("blunder", np.int64),  # a state at which it went wrong, or NO_BLUNDER
        ("born", np.int64),
        ("parent", np.int64),  # its place in the population, which holds it for as long as that one is the older
    ]
)
CREATURE = np.dtype([("genome", GENOME), ("marks", MARKS)])


def status_type(genome: np.dtype[Any]) -> np.dtype[Any]:
    return np.dtype(
        [
            *((name, np.int64) for name in ("phase", "best_key", "stalled", "restarts", "leader", "has_parent")),
            ("unseen", np.float64),  # how the leader does on the unseen levels
            ("unseen_wins", np.int64),
            ("leader_parent", genome),
        ]
    )


def entry_type(genome: np.dtype[Any]) -> np.dtype[Any]:
    return np.dtype(
        [
            *ENTRY_FIELDS,
            *((name, np.float64) for name in ("p90", "p75", "median", "p25", "p10", "unseen", "mean_nodes")),
            *((name, np.int64) for name in ("nodes", "wires", "wins", "unseen_wins", "restarts", "has_parent")),
            ("best", genome),
            ("parent", genome),
            ("middle", genome),
            ("worst", genome),
            ("sample_progress", np.float32, SAMPLES),  # of creatures evenly spread over the ranks, best first
            ("sample_x", np.int32, SAMPLES),
        ]
    )


STATUS, ENTRY = status_type(GENOME), entry_type(GENOME)


class Method(NamedTuple):
    seed: int
    mutation_rate: float
    restart_after: int
    coached: bool
    wired: bool
    elitist: bool
    wire_cost: int  # in the unit of MISTAKE
    trained: int  # how many of the packed levels; the rest are unseen


class Population(NamedTuple):
    """The state of a run."""

    creatures: NDArray[Any]
    mistakes: NDArray[np.int32]  # [creature, level]
    weights: NDArray[np.int32]  # what a fatal choice costs, by level
    ranking: Ranking  # as selection sees them
    survivors: Ranking  # each half in order of rank
    culled: Ranking
    status: NDArray[Any]
    evaluations: NDArray[np.int64]  # one number: how many creatures were run to their end


class Offspring(NamedTuple):
    """What a generation works in before selection makes it count."""

    creatures: NDArray[Any]
    mistakes: NDArray[np.int32]
    viable: NDArray[np.bool_]
    keys: NDArray[np.int64]
    by_progress: Ranking
    survives: NDArray[np.bool_]
    space: NDArray[np.int32]


def new_population(size: int, levels: int) -> Population:
    ranking = np.arange(size, dtype=np.int32)
    return Population(
        np.zeros(size, CREATURE),
        np.zeros((size, levels), np.int32),
        np.full(levels, MISTAKE, np.int32),
        ranking,
        ranking[: size // 2].copy(),
        ranking[size // 2 :].copy(),
        np.zeros(1, STATUS),
        np.zeros(1, np.int64),
    )


def new_offspring(size: int, levels: int) -> Offspring:
    return Offspring(
        np.zeros(size, CREATURE),
        np.zeros((size, levels), np.int32),
        np.zeros(size, bool),
        np.zeros(size, np.int64),
        np.zeros(size, np.int32),
        np.zeros(size, bool),
        ranking_space(size),
    )


@inner
def job_count(population: Population) -> int:
    return len(population.culled) if population.status[0].phase == BREEDING else len(population.creatures)


@inner
def weighed_mistakes(population: Population, index: int) -> int:
    total = 0
    for level in range(len(population.weights)):
        total += population.mistakes[index, level] * population.weights[level]
    return total
