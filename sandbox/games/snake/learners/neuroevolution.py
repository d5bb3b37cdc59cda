"""Neuroevolution: snakes learn by trying many sets of weights for one fixed network, and keeping what does best.

Every generation goes like this, whichever optimiser a subclass brings:

1. `ask`: the optimiser proposes a population of genomes, and a *leader*, which is its best guess so far.
2. `evaluate`: every member plays the same fresh games, so that all have the same luck and none can memorise a game.
   Now and then the leader also takes a test on unseen games. That picks the run's champion, and teaches nothing.
3. `tell`: a member's fitness is the mean reward of its games, and the optimiser learns from that alone.

Reference: Floreano, Dürr and Mattiussi, "Neuroevolution: from architectures to learning" (2008).
"""

import threading
from abc import abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sandbox.games.snake import scoring
from sandbox.games.snake.boards import Boards
from sandbox.games.snake.learners.leader_test import TEST, LeaderTest
from sandbox.games.snake.network import Genome, genome_size
from sandbox.games.snake.play import BREEDING_ROUNDS, RESULT, EarlyStop, Results, Round, Workbench, play_games
from sandbox.games.snake.rules import Fate, layouts_of
from sandbox.games.snake.settings import MAX_GAMES, MAX_SIDE, SnakeSettings
from sandbox.kernels.decorators import Record
from sandbox.training.contract import Entries, State, require
from sandbox.training.learner import Learner
from sandbox.training.optimisers.optimiser import Optimiser
from sandbox.training.optimisers.selection import Ranking, rank, ranking_space
from sandbox.training.snapshot import Snapshot
from sandbox.training.streams import Stream, new_stream

MUTATIONS, TIE_BREAKS, FIRST_WEIGHTS = range(3)  # a generation's random streams

_FITNESS_RESOLUTION = 1e5  # ranking takes whole numbers
_MOST_FLAWLESS = 0.25  # of the population
_MAX_WEIGHT = 1e9  # far beyond what training reaches, and small enough that no sum overflows

_PROGRESS = np.dtype(
    [
        ("games_each", np.int64),  # for each member, in the next generation
        ("games", np.int64),  # played in training
        ("untested_games", np.int64),  # of those, since the last test
        ("steps", np.int64),  # simulated, in training and in tests
    ]
)


def stream_of(settings: SnakeSettings, generation: int, purpose: int) -> Stream:
    return new_stream(settings.seed, BREEDING_ROUNDS + generation, purpose)


class Neuroevolution(Learner[SnakeSettings]):
    """A subclass hands over its optimiser and its own state, and writes the abstract methods."""

    def __init__(self, settings: SnakeSettings, levels: tuple[Any, ...], optimiser: Optimiser, own: State) -> None:
        super().__init__(settings, levels)
        self._population = optimiser.population
        self._boards = Boards(settings, levels)
        self._layouts = layouts_of(self._boards.mazes)
        self._test = LeaderTest(settings, self._boards, self._layouts, in_mazes=bool(levels))
        self._kept_ranks = np.array(self.kept_ranks(settings))
        self.entry = _entry_type(len(self._kept_ranks), genome_size(settings))
        self.state = {"progress": np.zeros(1, _PROGRESS), **self._test.state, **own}
        self._progress = self.state["progress"][0]
        self._progress["games_each"] = 1
        self._early_stop = EarlyStop(
            float(settings.closer_reward), float(settings.further_penalty), float(settings.patience)
        )
        self._results = np.zeros(settings.population * settings.games, RESULT)
        self._ranking = np.zeros(settings.population, np.int32)
        self._ranking_space = ranking_space(settings.population)
        self._this_thread = threading.local()

    @abstractmethod
    def propose(self, generation: int) -> Genome:
        """Has the optimiser fill its population, and returns the leader. It changes no state."""

    @abstractmethod
    def learn(self, results: Results, fitness: NDArray[np.float64], ranking: Ranking, entry: Record) -> None:
        """Tells the optimiser how the members did. `results` has a row of games for each."""

    @classmethod
    @abstractmethod
    def kept_ranks(cls, settings: SnakeSettings) -> list[int]:
        """Returns the ranks of the members whose genomes the history keeps, where 0 is the best."""

    @classmethod
    @abstractmethod
    def population_in(cls, run: Snapshot, row: int) -> Genome | None:
        """Brings back all the genomes of a generation in the history, if that can be done."""

    @classmethod
    def parents(cls, settings: SnakeSettings) -> list[tuple[int, int]]:
        """Returns the ranks of each member's two parents, if those are the same in every generation."""
        return []

    def ask(self, generation: int) -> int:
        """A job is one game. The leader's test games come first, and then each member's training games."""
        progress = self._progress
        leader = self.propose(generation)
        self._test.prepare(generation, leader, progress["games"], progress["untested_games"])
        self._games_each = min(int(progress["games_each"]), self.settings.games)
        mazes = self._boards.in_training(generation, self._games_each)
        self._round = Round(self._layouts, mazes, self.settings.seed, generation)
        return self._test.games + self.settings.population * self._games_each

    def evaluate(self, first: int, last: int) -> None:
        if not hasattr(self._this_thread, "workbench"):
            self._this_thread.workbench = Workbench.of(self.settings)
        workbench = self._this_thread.workbench
        test_games = self._test.games
        if first < test_games:
            self._test.play(workbench, first, min(last, test_games))
        if last > test_games:
            first = max(first - test_games, 0)
            results = self._results[first : last - test_games]
            play_games(workbench, self._population, self._round, self._early_stop, self._games_each, first, results)

    def tell(self, generation: int, entries: Entries) -> None:
        settings = self.settings
        results = self._results[: settings.population * self._games_each].reshape(settings.population, -1)
        fitness = scoring.fitness(settings, results)
        tie_breaks = stream_of(settings, generation, TIE_BREAKS)
        rank((fitness * _FITNESS_RESOLUTION).astype(np.int64), tie_breaks, self._ranking, self._ranking_space)

        self._count_games(results)
        self._test.conclude(generation, entries[0])
        self._describe(results, fitness, entries[:1])
        self.learn(results, fitness, self._ranking, entries[0])

    def _count_games(self, results: Results) -> None:
        progress = self._progress
        progress["steps"] += results["steps"].sum() + self._test.results["steps"].sum()
        progress["games"] += results.size
        progress["untested_games"] = results.size + (0 if self._test.games else progress["untested_games"])
        # Once many members win every game, so few games no longer tell the good from the best.
        flawless = np.count_nonzero((results["fate"] == Fate.PERFECT.value).all(axis=1))
        if flawless > _MOST_FLAWLESS * len(results):
            progress["games_each"] = min(2 * self._games_each, self.settings.games)

    def _describe(self, results: Results, fitness: NDArray[np.float64], entries: Entries) -> None:
        """Writes down what the plots show of this generation, and what is needed to replay it."""
        entry = entries[0]
        kept = self._ranking[self._kept_ranks]
        entry["members"] = kept
        entry["fitness"] = fitness[kept]
        entry["genomes"] = self._population[kept]
        entry["steps"] = self._progress["steps"]
        entry["games_each"] = self._games_each
        entry["mutation"] = self.settings.mutation
        entry["closer_reward"], entry["further_penalty"], entry["patience"] = self._early_stop
        scoring.describe_population(results, self._population, entry)
        scoring.describe_fitness(entries)

    def inherit(self, state: State, rescore: bool) -> None:
        super().inherit(state, rescore)
        if rescore:  # the new scoring gets a champion of its own at once
            self._progress["untested_games"] = LeaderTest.ALWAYS_DUE

    def check(self, state: State, entries: Entries) -> None:
        for name in _PROGRESS.names or ():
            require((state["progress"][name] >= 0) & (state["progress"][name] < 2**62), "a count of games or steps")
        for games_each in (state["progress"]["games_each"], entries["games_each"]):
            require((games_each >= 1) & (games_each <= MAX_GAMES), "the number of games for each snake")
        weights = [array for array in state.values() if array.dtype == np.float32]
        for array in (*weights, entries["genomes"], entries["centre"], entries["champion"]):
            require(np.abs(array) <= _MAX_WEIGHT, "a weight")
        members = entries["members"]
        require((members >= 0) & (members < self.settings.population), "the number of a snake")
        require(np.diff(np.sort(members)) > 0, "the number of a snake")
        limits = {name: self.settings.declared()[name].option.high for name in ("mutation", *EarlyStop._fields)}
        for name, limit in {**limits, "boldness": 1}.items():
            require((entries[name] >= 0) & (entries[name] <= limit), f"a generation's {name}")
        # Mazes may have been larger before an edit.
        area = MAX_SIDE**2 if self.levels else self.settings.width * self.settings.height
        require((entries["longest_steps"] >= 0) & (entries["longest_steps"] <= area**2), "the length of a game")
        self._test.check(area, state, entries)


def spread_ranks(population: int, count: int) -> list[int]:
    """Returns up to `count` ranks, evenly spread from the best to the worst."""
    return sorted({(index * (population - 1) + count // 2) // (count - 1) for index in range(count)})


def _entry_type(kept: int, genes: int) -> np.dtype[Any]:
    """Run files hold these fields in this order. Only the evolution strategy fills `boldness` and `centre`."""
    return np.dtype(
        [
            *TEST.descr,
            *scoring.POPULATION_FIELDS,
            *((name, np.int64) for name in ("steps", "games_each")),
            *((name, np.float64) for name in ("mutation", "boldness", *EarlyStop._fields)),
            ("members", np.int64, (kept,)),
            ("fitness", np.float64, (kept,)),
            ("genomes", np.float32, (kept, genes)),
            ("centre", np.float32, (genes,)),
            ("champion", np.float32, (genes,)),  # the leader that was last tested
            *((name, np.float64) for name in scoring.FITNESS_COLUMNS),
        ]
    )
