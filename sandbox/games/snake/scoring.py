"""From games to numbers: the fitness that snakes are bred by, and the figures that the plots show of a population."""

import numpy as np
from numpy.typing import NDArray

from sandbox.games.snake.network import Genome
from sandbox.games.snake.play import Results
from sandbox.games.snake.rules import Fate
from sandbox.games.snake.settings import SnakeSettings
from sandbox.kernels.decorators import Record
from sandbox.training.contract import Entries

_QUANTILES = {"apples_worst": 0.0, "apples_low": 0.25, "apples_median": 0.5, "apples_high": 0.75, "apples_best": 1.0}
_FATES = {
    "wall": Fate.WALL,
    "self": Fate.SELF,
    "starved": Fate.STARVED,
    "strayed": Fate.STRAYED,
    "filled": Fate.PERFECT,
}

POPULATION_FIELDS = [
    *((name, np.float64) for name in (*_QUANTILES, *_FATES, "weight_spread", "distinct_games")),
    ("longest_steps", np.int64),
]
FITNESS_COLUMNS = "fitness_best", "fitness_median", "fitness_worst"


def describe_fitness(entries: Entries) -> None:
    """Fills FITNESS_COLUMNS from the kept snakes."""
    for name, place in zip(FITNESS_COLUMNS, (0, entries["fitness"].shape[1] // 2, -1), strict=True):
        entries[name] = entries["fitness"][:, place]


def fitness(settings: SnakeSettings, results: Results) -> NDArray[np.float64]:
    """Returns the mean reward of each row of games."""
    # Only perfect games pay for their steps. If others did, snakes would learn to die early.
    quickness = 1 - settings.slowness_penalty / results["area"] ** 2 * results["steps"]
    rewards: NDArray[np.float64] = (
        settings.apple_reward * results["apples"]
        + settings.perfect_reward * (results["fate"] == Fate.PERFECT.value) * quickness
        + settings.closer_reward * results["closer"]
        - settings.further_penalty * results["further"]
        + settings.survival_reward * (results["closer"] + results["further"])
    )
    return rewards.sum(axis=-1, dtype=np.float64) / results.shape[-1]  # type: ignore[no-any-return]


def describe_population(results: Results, population: Genome, entry: Record) -> None:
    """Fills POPULATION_FIELDS. `results` has a row of games for each snake."""
    apples = np.sort(results["apples"].sum(axis=1)) / results.shape[1]
    for name, share in _QUANTILES.items():
        entry[name] = apples[round(share * (len(apples) - 1))]
    fates = np.bincount(results["fate"].ravel(), minlength=len(Fate)) / results.size
    for name, fate in _FATES.items():
        entry[name] = fates[fate.value]
    first_games = results[:, 0]
    entry["weight_spread"] = population.std(axis=0).mean()
    entry["distinct_games"] = (len(set(first_games.tolist())) - 1) / (len(first_games) - 1)
    entry["longest_steps"] = first_games["steps"].max()
