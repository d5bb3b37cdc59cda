"""Two kinds of player that the app lacks, in the one file that they need: a function for GDE, and one for Snake."""

from collections.abc import Callable

import numpy as np

from sandbox.games.gde.batch.environments import GdeEnvironments
from sandbox.games.gde.players import GdePlayer, Macro
from sandbox.games.player import PlayerKind
from sandbox.games.snake.environments import Senses
from sandbox.games.snake.play import RESULT
from sandbox.games.snake.players import SnakePlayer
from sandbox.games.snake.replay import GameReplay
from sandbox.games.snake.rules import LEFT, START_LENGTH, Fate, step
from sandbox.games.snake.settings import MOVES

TOY_KINDS = [
    PlayerKind("gde", "function", Callable, f"{__name__}:GdeFunction"),
    PlayerKind("snake", "function", Callable, f"{__name__}:SnakeFunction"),
]


class GdeFunction(GdePlayer):
    """At each decision it is given the batch's observation, by name, and says whether to hold the button."""

    is_thread_safe = False

    def __init__(self, holds):
        self._holds = holds

    def play(self, deal):
        batch = GdeEnvironments([deal], 1)
        held_ticks = []
        while not batch.ended[0]:
            holds = self._holds(batch.observation.named(batch.observe()[0]))
            before = int(batch.bodies["tick"][0])
            batch.step(np.array([holds], np.int64))
            if holds:
                held_ticks += range(before, batch.bodies["tick"][0])
        return Macro(held_ticks).play(deal)


class SnakeFunction(SnakePlayer):
    """At each step it is given its senses, by name, and returns the name of a move."""

    name = "your bot"
    is_thread_safe = False

    def __init__(self, move):
        self._move = move
        self._senses = Senses()

    def play(self, deal):
        results = np.zeros(len(deal.numbers), RESULT)
        for number, result in zip(deal.numbers, results, strict=True):
            replay = self.replay(deal.round, number)
            game = replay.games[0]
            while game["fate"] == Fate.ALIVE:
                self.move(replay.games)
            result["fate"], result["steps"] = game["fate"], game["steps"]
            result["apples"], result["most_apples"] = game["length"] - START_LENGTH, game["free"] - START_LENGTH
        return results

    def trace(self, games, path, apples):
        game = games[0]
        apples[0] = game["apple"]
        while game["fate"] == Fate.ALIVE:
            self.move(games)
            path[game["steps"] - 1] = game["head"]
            apples[game["length"] - START_LENGTH] = game["apple"]

    def replay(self, round_, number):
        return _Replay(self, round_, number)

    def move(self, games):
        seen = np.empty((1, self._senses.table.size), np.float32)
        self._senses.write(games, seen)
        step(games[0], LEFT + MOVES.index(self._move(self._senses.table.named(seen[0]))))


class _Replay(GameReplay):
    def __init__(self, player, round_, number):
        super().__init__(1, round_, number)
        self._player = player

    def _play_on(self, until):
        while self.games[0]["fate"] == Fate.ALIVE and self.games[0]["steps"] < until:
            self._player.move(self.games)
