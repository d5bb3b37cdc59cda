"""Battles, as the training core sees them. The learning itself is in `self_play`."""

from typing import Any

from sandbox.games.snake.battle.description import BattleDescription
from sandbox.games.snake.battle.settings import BattleSettings
from sandbox.training.contract import EvolutionByLearner
from sandbox.training.environments import Environments


class BattleEvolution(EvolutionByLearner[BattleSettings]):
    name = "battle"
    settings_type = BattleSettings
    description = BattleDescription()

    @classmethod
    def environments(cls, settings: BattleSettings, levels: tuple[Any, ...], count: int) -> Environments:
        """The rival is a built-in bot, so a contest against that bot is no unseen test of what learnt here."""
        from sandbox.games.snake.battle.environments import BattleEnvironments
        from sandbox.games.snake.battle.players import BattlePlayer

        return BattleEnvironments(BattlePlayer.of("hungry"), settings.snakes, count)
