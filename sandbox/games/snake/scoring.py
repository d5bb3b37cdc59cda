"""From games to numbers: fitness for breeding, figures for the plots, and the test that picks the champion."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sandbox.games.snake.network import Genome, genome_size
from sandbox.games.snake.play import Results
from sandbox.games.snake.rules import Fate
from sandbox.games.snake.settings import SnakeSettings
from sandbox.kernels.decorators import Record
from sandbox.training.contract import Entries, require
from sandbox.training.history import MAX_GENERATION

MIN_TEST_GAMES, MAX_TEST_GAMES = 24, 900
_WATCHED_GENERATIONS = 400  # until a first win each of these is tested, so that no stage of learning is missed
_WATCHED_IN_MAZES = 16  # games there are slow, and few are ever won
_KEPT_WEIGHTS = 1200
_TRAINING_GAMES_PER_TEST_GAME = 12
ALWAYS_DUE = MAX_TEST_GAMES * _TRAINING_GAMES_PER_TEST_GAME

_BANDS = {"apples_worst": 0.0, "apples_low": 0.25, "apples_median": 0.5, "apples_high": 0.75, "apples_best": 1.0}
_FATES = {
    "wall": Fate.WALL,
    "self": Fate.SELF,
    "starved": Fate.STARVED,
    "strayed": Fate.STRAYED,
    "filled": Fate.PERFECT,
}

TEST_FIELDS = [
    *((name, np.float64) for name in ("perfect_rate", "steps_per_win", "test_fitness")),
    *((name, np.int64) for name in ("tested_in", "test_games", "typical_game", "typical_steps")),
]
POPULATION_FIELDS = [
    *((name, np.float64) for name in (*_BANDS, *_FATES, "weight_spread", "distinct_games")),
    ("longest_steps", np.int64),
]
FITNESS_COLUMNS = "fitness_best", "fitness_median", "fitness_worst"


def kept_ranks(settings: SnakeSettings) -> list[int]:
    """Whose genomes a generation keeps: the best, the median, the worst, and more between them if they are small."""
    last = settings.population - 1
    # The strategy's whole population can be drawn again from its centre.
    count = 3 if settings.breeding == "strategy" else max(_KEPT_WEIGHTS // genome_size(settings), 3) | 1
    return sorted({(index * last + count // 2) // (count - 1) for index in range(count)})


def describe_fitness(entries: Entries) -> None:
    """Fills FITNESS_COLUMNS from the kept snakes."""
    for name, place in zip(FITNESS_COLUMNS, (0, entries["fitness"].shape[1] // 2, -1), strict=True):
        entries[name] = entries["fitness"][:, place]


def fitness(settings: SnakeSettings, results: Results) -> NDArray[np.float64]:
    """The mean over the last axis of `results`."""
    # Only perfect games pay for their steps. If others did, snakes would learn to die early.
    quickness = 1 - settings.slowness_penalty / results["area"] ** 2 * results["steps"]
    each: NDArray[np.float64] = (
        settings.apple_reward * results["apples"]
        + settings.perfect_reward * (results["fate"] == Fate.PERFECT.value) * quickness
        + settings.closer_reward * results["closer"]
        - settings.further_penalty * results["further"]
        + settings.survival_reward * (results["closer"] + results["further"])
    )
    return each.sum(axis=-1, dtype=np.float64) / results.shape[-1]  # type: ignore[no-any-return]


def test_size(generation: int, games: int, untested_games: int, has_won: bool, in_mazes: bool = False) -> int:
    """How many unseen games the leader plays in this generation. Tests get rarer and larger as a run goes on."""
    if generation <= (_WATCHED_IN_MAZES if in_mazes else _WATCHED_GENERATIONS) and not has_won:
        return MIN_TEST_GAMES
    size = min(max(int(games) // (40 if in_mazes else 100), MIN_TEST_GAMES), MAX_TEST_GAMES)
    return size if untested_games >= size * _TRAINING_GAMES_PER_TEST_GAME else 0


def describe_test(settings: SnakeSettings, generation: int, results: Results, test: Record, in_mazes: bool) -> None:
    """Two thirds of the games decide who is champion. The rest give its score, which that luck cannot raise."""
    scored, judged = np.split(results, [len(results) // 3])
    worth_of = functools.partial(_worth_in_mazes if in_mazes else _worth, settings)
    worth = worth_of(judged)
    # As if it had also lost one game: a short lucky test cannot outrank a long good one.
    test["merit"] = worth.sum() / (len(worth) + 1)
    wins = scored["steps"][scored["fate"] == Fate.PERFECT.value]
    test["score"], test["test_fitness"] = scored["apples"].mean(), fitness(settings, scored)
    test["perfect_rate"], test["steps_per_win"] = len(wins) / len(scored), wins.mean() if len(wins) else 0
    typical = np.argsort(worth_of(results), kind="stable")[len(results) // 2]
    test["won"] = results["fate"][typical] == Fate.PERFECT.value
    test["tested_in"], test["test_games"] = generation, len(scored)
    test["typical_game"], test["typical_steps"] = typical, results["steps"][typical]


def describe_population(results: Results, population: Genome, entry: Record) -> None:
    """`results` has a row of games for each snake."""
    apples = np.sort(results["apples"].sum(axis=1)) / results.shape[1]
    for name, share in _BANDS.items():
        entry[name] = apples[round(share * (len(apples) - 1))]
    fates = np.bincount(results["fate"].ravel(), minlength=len(Fate)) / results.size
    for name, fate in _FATES.items():
        entry[name] = fates[fate.value]
    first_games = results[:, 0]
    entry["weight_spread"] = population.std(axis=0).mean()
    entry["distinct_games"] = (len(set(first_games.tolist())) - 1) / (len(first_games) - 1)
    entry["longest_steps"] = first_games["steps"].max()


def check(area: int, test: NDArray[Any], entries: Entries) -> None:
    limits = {
        "score": area,
        "won": 1,
        "perfect_rate": 1,
        "tested_in": MAX_GENERATION,
        "test_games": MAX_TEST_GAMES,
        "typical_game": MAX_TEST_GAMES,
        "typical_steps": area * area,
    }
    for name, limit in limits.items():
        for values in (test[name], entries[name]):
            require((values >= 0) & (values <= limit), f"a test's {name}")
    require((entries["longest_steps"] >= 0) & (entries["longest_steps"] <= area * area), "the length of a game")


def _worth_in_mazes(settings: SnakeSettings, results: Results) -> NDArray[np.float64]:
    """A percentage, so that tests in large and small mazes compare. Perfect games are partly luck, and add little."""
    quickness = _quickness(settings, results)
    is_perfect = results["fate"] == Fate.PERFECT.value
    worth: NDArray[np.float64] = 100 * results["apples"] / results["most_apples"] + 5 * is_perfect * quickness
    return worth


def _worth(settings: SnakeSettings, results: Results) -> NDArray[np.float64]:
    """Whatever the rewards are: apples, and for a perfect game up to twice as much again."""
    area, quickness = results["area"], _quickness(settings, results)
    worth: NDArray[np.float64] = results["apples"] + (results["fate"] == Fate.PERFECT.value) * area * 2 * quickness
    return worth


def _quickness(settings: SnakeSettings, results: Results) -> NDArray[np.float64]:
    """From 1 down to 0 for the slowest possible game."""
    quickness: NDArray[np.float64] = 1 - settings.quick_champion * results["steps"] / results["area"] ** 2
    return quickness
