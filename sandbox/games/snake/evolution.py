"""A population of snakes and how it learns.

A generation's jobs are single games: those of the population, and now and then a test of its leader on unseen seeds.
"""

import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from sandbox.games.snake import scoring
from sandbox.games.snake.export import network_json
from sandbox.games.snake.network import Genome, genome_size, new_brain
from sandbox.games.snake.play import BREEDING_ROUNDS, RESULT, TEST_ROUNDS, Leash, Round, play_games
from sandbox.games.snake.rules import Fate, new_games
from sandbox.games.snake.settings import MAX_GAMES, SnakeSettings
from sandbox.training import breeding, strategy
from sandbox.training.contract import ENTRY_FIELDS, Entries, Evolution, State, require
from sandbox.training.selection import rank, ranking_space
from sandbox.training.streams import new_stream

if TYPE_CHECKING:
    from sandbox.training.snapshot import Snapshot

MAX_WEIGHT = 1e9  # far beyond what training reaches, and small enough that no sum overflows
_FIRST_GAMES = 2
_FIRST_CENTRE_SIGMA, _FIRST_POPULATION_SIGMA = 0.1, 0.5
_KEPT_WEIGHTS = 1200
_FITNESS_RESOLUTION = 1e5
_BREEDING, _RANKING = range(2)

_PROGRESS = np.dtype(
    [
        ("games_each", np.int64),
        ("games", np.int64),  # played in training
        ("untested_games", np.int64),  # of those, since the last test
        ("steps", np.int64),  # simulated, in training and in tests
    ]
)


def kept_ranks(settings: SnakeSettings) -> list[int]:
    """Whose genomes a generation keeps: the best, the median and the worst, and more between them if they are small."""
    last = settings.population - 1
    # The strategy's whole population can be drawn again from its centre.
    count = 3 if settings.breeding == "strategy" else max(_KEPT_WEIGHTS // genome_size(settings), 3) | 1
    return sorted({(index * last + count // 2) // (count - 1) for index in range(count)})


def draw_samples(settings: SnakeSettings, generation: int, centre: Genome, sigma: float, population: Genome) -> None:
    strategy.sample(centre, sigma, new_stream(settings.seed, BREEDING_ROUNDS + generation, _BREEDING), population)


class SnakeEvolution(Evolution[SnakeSettings]):
    name = "snake"
    settings_type = SnakeSettings
    score_label = "Apples on unseen seeds"
    champion_kinds: ClassVar[Mapping[str, str]] = {".json": "JSON weights"}

    def __init__(self, settings: SnakeSettings, levels: tuple[Any, ...] = ()) -> None:
        super().__init__(settings, levels)
        size, count = genome_size(settings), settings.population
        self._is_strategy = settings.breeding == "strategy"
        self._kept = kept_ranks(settings)
        kept = len(self._kept)
        self.entry = np.dtype(
            [
                *ENTRY_FIELDS,
                *scoring.TEST_FIELDS,
                *scoring.POPULATION_FIELDS,
                *((name, np.int64) for name in ("games_each", "steps")),
                *((name, np.float64) for name in ("mutation", *Leash._fields)),
                ("members", np.int64, (kept,)),
                ("fitness", np.float64, (kept,)),
                ("genomes", np.float32, (kept, size)),
                ("leader", np.float32, (size,)),
                ("champion", np.float32, (size,)),
            ]
        )
        state = {
            "progress": np.zeros(1, _PROGRESS),
            "test": np.zeros(1, [*ENTRY_FIELDS, *scoring.TEST_FIELDS]),
            "champion": np.zeros(size, np.float32),
        }
        if self._is_strategy:
            state |= {"centre": np.zeros(size, np.float32), "moments": strategy.new_moments(size)}
        else:
            state |= {"population": np.zeros((count, size), np.float32), "ranking": np.arange(count, dtype=np.int32)}
        self.state = state
        self._progress = state["progress"][0]
        self._progress["games_each"] = _FIRST_GAMES

        self._leash = Leash(float(settings.closer_reward), float(settings.further_penalty), float(settings.patience))
        self._population = np.zeros((count, size), np.float32)
        self._leader = np.zeros((1, size), np.float32)
        self._couples = breeding.couples(count)
        self._ranking, self._ranking_space = np.zeros(count, np.int32), ranking_space(count)
        self._results = np.zeros(count * settings.games, RESULT)
        self._test_results = np.zeros(scoring.MAX_TEST_GAMES, RESULT)
        self._generation = self._games_each = self._test_games = 0
        self._desks = threading.local()

    def ask(self, generation: int) -> int:
        self._generation = generation
        self._games_each = min(int(self._progress["games_each"]), self.settings.games)
        self._test_games = scoring.test_size(generation, self._progress["games"], self._progress["untested_games"])
        if self._is_strategy:
            self._sample(generation)
        else:
            self._breed(generation)
        return self._test_games + self.settings.population * self._games_each

    def evaluate(self, first: int, last: int) -> None:
        if not hasattr(self._desks, "desk"):
            self._desks.desk = new_games(1)[0], new_brain(self.settings)
        game, brain = self._desks.desk
        settings, tests = self.settings, self._test_games
        if first < tests:
            unseen = Round(*settings.board, settings.seed, TEST_ROUNDS + self._generation)
            results = self._test_results[first : min(last, tests)]
            play_games(game, brain, self._leader, unseen, Leash(), tests, first, results)
        if last > tests:
            first, fresh = max(first - tests, 0), Round(*settings.board, settings.seed, self._generation)
            results = self._results[first : last - tests]
            play_games(game, brain, self._population, fresh, self._leash, self._games_each, first, results)

    def tell(self, generation: int, entries: Entries) -> None:
        settings, state, ranking = self.settings, self.state, self._ranking
        results = self._results[: settings.population * self._games_each].reshape(settings.population, -1)
        fitness = scoring.fitness(settings, results)
        stream = new_stream(settings.seed, BREEDING_ROUNDS + generation, _RANKING)
        rank((fitness * _FITNESS_RESOLUTION).astype(np.int64), stream, ranking, self._ranking_space)
        self._count(results)
        if self._test_games:
            scoring.describe_test(settings, generation, self._test_results[: self._test_games], state["test"][0])
            state["champion"][:] = self._leader[0]

        entry, members = entries[0], ranking[self._kept]
        for name in state["test"].dtype.names or ():
            entry[name] = state["test"][name][0]
        scoring.describe_population(results, self._population, entry)
        entry["games_each"], entry["steps"] = self._games_each, self._progress["steps"]
        entry["mutation"] = settings.mutation
        entry["closer_reward"], entry["further_penalty"], entry["patience"] = self._leash
        entry["members"], entry["fitness"], entry["genomes"] = members, fitness[members], self._population[members]
        entry["leader"], entry["champion"] = self._leader[0], state["champion"]

        if self._is_strategy:
            state["centre"][:] = self._leader[0]
            rate = float(settings.learning_rate)
            strategy.climb(state["centre"], state["moments"], self._population, ranking, rate, generation)
        else:
            state["population"][:], state["ranking"][:] = self._population, ranking

    def inherit(self, state: State, rescore: bool) -> None:
        super().inherit(state, rescore)
        if rescore:  # the new scoring gets a champion of its own at once
            self._progress["untested_games"] = scoring.ALWAYS_DUE

    def check(self, state: State, entries: Entries) -> None:
        count, progress = self.settings.population, state["progress"]
        for games_each in (progress["games_each"], entries["games_each"]):
            require((games_each >= 1) & (games_each <= MAX_GAMES), "the number of games for each snake")
        for name in _PROGRESS.names or ():
            require((progress[name] >= 0) & (progress[name] < 2**62), "a count of games or steps")
        weights = [state[name] for name in ("champion", "centre", "population") if name in state]
        for array in (*weights, entries["genomes"], entries["leader"], entries["champion"]):
            require(np.abs(array) <= MAX_WEIGHT, "a weight")
        if self._is_strategy:
            momentum, squares = state["moments"]
            require((squares >= 0) & (np.abs(momentum) <= 100 * np.sqrt(np.abs(squares))), "the strategy's momentum")
        else:
            require(np.sort(state["ranking"]) == np.arange(count), "the ranking")
        require((entries["members"] >= 0) & (entries["members"] < count), "the number of a snake")
        for name in ("mutation", *Leash._fields):
            require((entries[name] >= 0) & (entries[name] <= self.settings.declared()[name].option.high), name)
        scoring.check(self.settings, state["test"], entries)

    @classmethod
    def champion_text(cls, snapshot: "Snapshot") -> str:
        return network_json(snapshot.settings, snapshot.champion["champion"])

    @classmethod
    def show_score(cls, score: float) -> str:
        return f"{score:.1f} apples"

    @classmethod
    def subject(cls, snapshot: "Snapshot") -> str:
        return f"Snake {snapshot.settings.width} × {snapshot.settings.height}"

    @classmethod
    def report(cls, snapshot: "Snapshot") -> dict[str, Any]:
        champion = snapshot.champion
        return {
            "steps": int(snapshot.state["progress"]["steps"][0]),
            "fitness": float(champion["test_fitness"]),
            "mean_apples": float(champion["score"]),
            "perfect_rate": float(champion["perfect_rate"]),
        }

    def _sample(self, generation: int) -> None:
        if generation == 1:
            breeding.scatter(_FIRST_CENTRE_SIGMA, new_stream(self.settings.seed, BREEDING_ROUNDS), self._leader)
        else:
            self._leader[0] = self.state["centre"]
        draw_samples(self.settings, generation, self._leader[0], float(self.settings.mutation), self._population)

    def _breed(self, generation: int) -> None:
        stream = new_stream(self.settings.seed, BREEDING_ROUNDS + generation, _BREEDING)
        parents, ranking, sigma = self.state["population"], self.state["ranking"], float(self.settings.mutation)
        if generation == 1:
            breeding.scatter(_FIRST_POPULATION_SIGMA, stream, self._population)
        elif self.settings.breeding == "averaging":
            breeding.average(parents, ranking, self._couples, sigma, stream, self._population)
        else:
            breeding.cross(parents, ranking, sigma, stream, self._population)
        self._leader[0] = self._population[0]

    def _count(self, results: Any) -> None:
        progress = self._progress
        progress["steps"] += results["steps"].sum() + self._test_results["steps"][: self._test_games].sum()
        progress["games"] += results.size
        progress["untested_games"] = results.size + (0 if self._test_games else progress["untested_games"])
        flawless = np.count_nonzero((results["fate"] == Fate.PERFECT.value).all(axis=1))
        if 4 * flawless > len(results):  # so few games no longer tell the good from the best
            progress["games_each"] = min(2 * self._games_each, MAX_GAMES)


EVOLUTION = SnakeEvolution
