"""Runs each Snake kernel once."""

import numpy as np

from sandbox.games import WarmUpSteps
from sandbox.games.snake.evolution import SnakeEvolution
from sandbox.games.snake.settings import SnakeSettings


def _train(breeding: str) -> None:
    evolution = SnakeEvolution(SnakeSettings.of(breeding=breeding, population=4))
    evolution.advance(1, np.zeros(2, evolution.entry), False)


STEPS: WarmUpSteps = [
    ("Teaching snakes the rules", lambda: _train("strategy")),
    ("Preparing the breeding", lambda: [_train("genetic"), _train("averaging")]),
]
