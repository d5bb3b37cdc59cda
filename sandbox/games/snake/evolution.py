"""A population of snakes and how it learns.

A generation's jobs are single games: those of the population, and now and then a test of its leader on unseen seeds.
"""

import threading
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from sandbox.games.snake import scoring
from sandbox.games.snake.boards import Boards, MazeFiles
from sandbox.games.snake.breeders import RANKING, Parents, Strategy, stream_of
from sandbox.games.snake.description import SnakeDescription
from sandbox.games.snake.network import genome_size
from sandbox.games.snake.older_runs import WithoutFitnessColumns, WithoutLeaderSettings
from sandbox.games.snake.play import RESULT, TEST_ROUNDS, EarlyStop, Players, Round, play_games
from sandbox.games.snake.rules import Fate, layouts_of
from sandbox.games.snake.settings import MAX_GAMES, MAX_SIDE, SnakeSettings
from sandbox.training.contract import ENTRY_FIELDS, Entries, Evolution, State, StoredForm, require
from sandbox.training.environments import Environments
from sandbox.training.optimisers.selection import rank, ranking_space

_MAX_WEIGHT = 1e9  # far beyond what training reaches, and small enough that no sum overflows
_FITNESS_RESOLUTION = 1e5

_PROGRESS = np.dtype(
    [
        ("games_each", np.int64),
        ("games", np.int64),  # played in training
        ("untested_games", np.int64),  # of those, since the last test
        ("steps", np.int64),  # simulated, in training and in tests
    ]
)
_TEST = np.dtype([*ENTRY_FIELDS, *scoring.TEST_FIELDS])


class SnakeEvolution(Evolution[SnakeSettings]):
    name = "snake"
    settings_type = SnakeSettings
    description = SnakeDescription()
    level_files = MazeFiles()
    version = 3
    older_forms: ClassVar[Mapping[int, StoredForm]] = {1: WithoutFitnessColumns(), 2: WithoutLeaderSettings()}

    def __init__(self, settings: SnakeSettings, levels: tuple[Any, ...] = ()) -> None:
        super().__init__(settings, levels)
        size, count = genome_size(settings), settings.population
        self._breeder = (Strategy if settings.breeding == "strategy" else Parents)(settings)
        self._kept = np.array(scoring.kept_ranks(settings))
        self.entry = np.dtype(
            [
                *_TEST.descr,
                *scoring.POPULATION_FIELDS,
                *((name, np.int64) for name in ("steps", "games_each")),
                *((name, np.float64) for name in ("mutation", "boldness", *EarlyStop._fields)),
                ("members", np.int64, self._kept.shape),
                ("fitness", np.float64, self._kept.shape),
                ("genomes", np.float32, (len(self._kept), size)),
                ("centre", np.float32, (size,)),
                ("champion", np.float32, (size,)),
                *((name, np.float64) for name in scoring.FITNESS_COLUMNS),
            ]
        )
        self.state = {
            "progress": np.zeros(1, _PROGRESS),
            "test": np.zeros(1, _TEST),
            "champion": np.zeros(size, np.float32),
            **self._breeder.state,
        }
        self._progress = self.state["progress"][0]
        self._progress["games_each"] = 1
        self._early_stop = EarlyStop(
            float(settings.closer_reward), float(settings.further_penalty), float(settings.patience)
        )
        self._ranking, self._ranking_space = np.zeros(count, np.int32), ranking_space(count)
        self._results = np.zeros(count * settings.games, RESULT)
        self._test_results = np.zeros(scoring.MAX_TEST_GAMES, RESULT)
        self._test_games = self._games_each = 0
        self._boards = Boards(settings, levels)
        self._layouts = layouts_of(self._boards.mazes)
        self._scratch = threading.local()

    def ask(self, generation: int) -> int:
        progress, has_won = self._progress, bool(self.state["test"]["won"][0])
        self._test_games = tests = scoring.test_size(
            generation, progress["games"], progress["untested_games"], has_won, bool(self.levels)
        )
        self._games_each = min(int(progress["games_each"]), self.settings.games)
        boards, seed = self._boards, self.settings.seed
        self._unseen = Round(self._layouts, boards.in_test(tests, tests // 3), seed, TEST_ROUNDS + generation)
        self._fresh = Round(self._layouts, boards.in_training(generation, self._games_each), seed, generation)
        self._breeder.breed(generation)
        return self._test_games + self.settings.population * self._games_each

    def evaluate(self, first: int, last: int) -> None:
        if not hasattr(self._scratch, "players"):
            self._scratch.players = Players.of(self.settings)
        players, tests = self._scratch.players, self._test_games
        if first < tests:
            results = self._test_results[first : min(last, tests)]
            play_games(players, self._breeder.leader[None], self._unseen, EarlyStop(), tests, first, results)
        if last > tests:
            first, fresh = max(first - tests, 0), self._fresh
            results = self._results[first : last - tests]
            play_games(players, self._breeder.population, fresh, self._early_stop, self._games_each, first, results)

    def tell(self, generation: int, entries: Entries) -> None:
        settings, state, breeder, progress = self.settings, self.state, self._breeder, self._progress
        results = self._results[: settings.population * self._games_each].reshape(settings.population, -1)
        tests = self._test_results[: self._test_games]
        fitness, stream = scoring.fitness(settings, results), stream_of(settings, generation, RANKING)
        rank((fitness * _FITNESS_RESOLUTION).astype(np.int64), stream, self._ranking, self._ranking_space)
        progress["steps"] += results["steps"].sum() + tests["steps"].sum()
        progress["games"] += results.size
        progress["untested_games"] = results.size + (0 if len(tests) else progress["untested_games"])
        flawless = np.count_nonzero((results["fate"] == Fate.PERFECT.value).all(axis=1))
        if 4 * flawless > len(results):  # so few games no longer tell the good from the best
            progress["games_each"] = min(2 * self._games_each, settings.games)
        if len(tests):
            scoring.describe_test(settings, generation, tests, state["test"][0], bool(self.levels))
            state["champion"][:] = breeder.leader

        entry, members = entries[0], self._ranking[self._kept]
        for name, value in zip(_TEST.names or (), state["test"].item(), strict=True):
            entry[name] = value
        scoring.describe_population(results, breeder.population, entry)
        entry["steps"], entry["games_each"] = progress["steps"], self._games_each
        entry["mutation"], entry["boldness"] = settings.mutation, breeder.boldness
        entry["closer_reward"], entry["further_penalty"], entry["patience"] = self._early_stop
        entry["members"], entry["fitness"], entry["genomes"] = members, fitness[members], breeder.population[members]
        entry["centre"], entry["champion"] = breeder.centre, state["champion"]
        scoring.describe_fitness(entries[:1])
        breeder.learn(results, fitness, self._ranking)

    def inherit(self, state: State, rescore: bool) -> None:
        super().inherit(state, rescore)
        if rescore:  # the new scoring gets a champion of its own at once
            self._progress["untested_games"] = scoring.ALWAYS_DUE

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
        self._breeder.check(state)
        # Mazes may have been larger before an edit.
        scoring.check(
            MAX_SIDE**2 if self.levels else self.settings.width * self.settings.height, state["test"], entries
        )

    @classmethod
    def for_other_levels(cls, settings: SnakeSettings) -> SnakeSettings:
        return settings.changed(held_out=0)

    @classmethod
    def environments(cls, settings: SnakeSettings, levels: tuple[Any, ...], count: int) -> Environments:
        from sandbox.games.snake.environments import Senses, SnakeEnvironments

        return SnakeEnvironments(Boards(settings, levels).trained_on, count, Senses(settings.sense_groups))
