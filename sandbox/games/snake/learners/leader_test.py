"""The test of a generation's leader, on games that training never uses. It picks the champion, and teaches nothing.

The best of many tests is partly just the luckiest, so each test is split. Two thirds are a *validation* set, whose
result is the leader's `merit`: the leader with the most is the champion. One third is the *test* set proper, which
gives the `score` that people see. It has no say in the choice, so that luck cannot raise it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sandbox.games.snake import scoring
from sandbox.games.snake.boards import Boards
from sandbox.games.snake.network import Genome, genome_size
from sandbox.games.snake.play import RESULT, TEST_ROUNDS, EarlyStop, Results, Round, Workbench, play_games
from sandbox.games.snake.rules import Fate
from sandbox.games.snake.settings import SnakeSettings
from sandbox.kernels.decorators import Record
from sandbox.training.contract import ENTRY_FIELDS, Entries, State, require
from sandbox.training.history import MAX_GENERATION

_FEWEST_GAMES = 24
_MOST_GAMES = 900
_TRAINING_GAMES_PER_TEST_GAME = 12
_WATCHED_GENERATIONS = 400  # until a first win each of these is tested, so that no stage of learning is missed
_WATCHED_IN_MAZES = 16  # games there are slow, and few are ever won

TEST = np.dtype(
    [
        *ENTRY_FIELDS,
        *((name, np.float64) for name in ("perfect_rate", "steps_per_win", "test_fitness")),
        *((name, np.int64) for name in ("tested_in", "test_games", "typical_game", "typical_steps")),
    ]
)


class LeaderTest:
    """Its state is the last test's result, and the leader that took it."""

    ALWAYS_DUE = _MOST_GAMES * _TRAINING_GAMES_PER_TEST_GAME
    """After this many untested training games, a test of any size is due."""

    def __init__(self, settings: SnakeSettings, boards: Boards, layouts: NDArray[Any], in_mazes: bool) -> None:
        self._settings = settings
        self._boards = boards
        self._layouts = layouts
        self._in_mazes = in_mazes
        self._all_results = np.zeros(_MOST_GAMES, RESULT)
        # Run files call the last leader that was tested "champion". Only the one with most merit is the run's.
        self.state: State = {"test": np.zeros(1, TEST), "champion": np.zeros(genome_size(settings), np.float32)}

    def prepare(self, generation: int, leader: Genome, training_games: int, untested_games: int) -> None:
        """Sets `games`, which is 0 if no test is due."""
        has_won = bool(self.state["test"]["won"][0])
        self.games = games_due(generation, training_games, untested_games, has_won, self._in_mazes)
        self.results = self._all_results[: self.games]
        self._leader = leader
        mazes = self._boards.in_test(self.games, scored=self.games // 3)
        self._round = Round(self._layouts, mazes, self._settings.seed, TEST_ROUNDS + generation)

    def play(self, workbench: Workbench, first: int, last: int) -> None:
        """A test has the plain rules, with no early stop."""
        play_games(workbench, self._leader[None], self._round, EarlyStop(), self.games, first, self.results[first:last])

    def conclude(self, generation: int, entry: Record) -> None:
        """Puts the latest test into the entry, whether it is this generation's or an earlier one's."""
        if self.games:
            mark(self._settings, generation, self.results, self.state["test"][0], self._in_mazes)
            self.state["champion"][:] = self._leader
        for name, value in zip(TEST.names or (), self.state["test"].item(), strict=True):
            entry[name] = value
        entry["champion"] = self.state["champion"]

    def check(self, area: int, state: State, entries: Entries) -> None:
        limits = {
            "score": area,
            "won": 1,
            "perfect_rate": 1,
            "tested_in": MAX_GENERATION,
            "test_games": _MOST_GAMES,
            "typical_game": _MOST_GAMES,
            "typical_steps": area**2,
        }
        for name, limit in limits.items():
            for values in (state["test"][name], entries[name]):
                require((values >= 0) & (values <= limit), f"a test's {name}")


def games_due(generation: int, training_games: int, untested_games: int, has_won: bool, in_mazes: bool = False) -> int:
    """Returns how many games the leader plays now. Tests grow larger and rarer, so they keep a small share of a run."""
    if generation <= (_WATCHED_IN_MAZES if in_mazes else _WATCHED_GENERATIONS) and not has_won:
        return _FEWEST_GAMES
    size = int(training_games) // (40 if in_mazes else 100)
    size = min(max(size, _FEWEST_GAMES), _MOST_GAMES)
    return size if untested_games >= size * _TRAINING_GAMES_PER_TEST_GAME else 0


def mark(settings: SnakeSettings, generation: int, results: Results, test: Record, in_mazes: bool) -> None:
    """Fills `test` from the leader's games."""
    worth = _game_values(settings, results, in_mazes)
    split = len(results) // 3

    # The merit counts one more game as lost, so that a short lucky test cannot outrank a long good one.
    validation = worth[split:]
    test["merit"] = validation.sum() / (len(validation) + 1)

    scored = results[:split]
    steps_of_wins = scored["steps"][scored["fate"] == Fate.PERFECT.value]
    test["score"] = scored["apples"].mean()
    test["test_fitness"] = scoring.fitness(settings, scored)
    test["perfect_rate"] = len(steps_of_wins) / len(scored)
    test["steps_per_win"] = steps_of_wins.mean() if len(steps_of_wins) else 0
    test["test_games"] = len(scored)
    test["tested_in"] = generation

    # The median game is the one that the window shows. The run has won when even that one is perfect.
    typical = np.argsort(worth, kind="stable")[len(results) // 2]
    test["typical_game"] = typical
    test["typical_steps"] = results["steps"][typical]
    test["won"] = results["fate"][typical] == Fate.PERFECT.value


def _game_values(settings: SnakeSettings, results: Results, in_mazes: bool) -> NDArray[np.float64]:
    """Rates each game by apples and perfection, whatever rewards the user has chosen for training."""
    is_perfect = results["fate"] == Fate.PERFECT.value
    quickness = 1 - settings.quick_champion * results["steps"] / results["area"] ** 2  # 0 for the slowest possible
    if in_mazes:
        # A percentage lets large and small mazes compare. Perfect games there are partly luck, so they add little.
        worth = 100 * results["apples"] / results["most_apples"] + 5 * is_perfect * quickness
    else:
        worth = results["apples"] + is_perfect * results["area"] * 2 * quickness
    return np.asarray(worth, np.float64)
