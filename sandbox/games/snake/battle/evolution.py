"""Battles, as the training core sees them. The learning itself is in `self_play`."""

from sandbox.games.snake.battle.description import BattleDescription
from sandbox.games.snake.battle.settings import BattleSettings
from sandbox.training.contract import EvolutionByLearner


class BattleEvolution(EvolutionByLearner[BattleSettings]):
    name = "battle"
    settings_type = BattleSettings
    description = BattleDescription()
