"""Those who can play Snake. A player is dealt some games of a round, and the outcome is a result for each."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.maze import Maze
from sandbox.games.player import Player
from sandbox.games.snake.diagnosis import unlike_training
from sandbox.games.snake.network import Genome, new_brain, take_genome
from sandbox.games.snake.play import RESULT, EarlyStop, Results, Round, Workbench, play_games, record
from sandbox.games.snake.replay import GameReplay, SnakeReplay
from sandbox.games.snake.rules import Games
from sandbox.games.snake.sense_table import SENSE_GROUPS
from sandbox.games.snake.settings import SnakeSettings
from sandbox.training.snapshot import Snapshot

Cells = NDArray[np.int64]


class SnakeDeal(NamedTuple):
    """Several games are dealt at once, since a network plays them faster side by side."""

    round: Round
    numbers: range


class SnakePlayer(Player[SnakeDeal, Results]):
    game = "snake"

    name: str
    """A sentence calls it this, such as "the champion"."""
    origin = ""
    """This follows the name in a title, such as " of Seed 7"."""
    engineered_senses: Sequence[str] = ()
    """These groups of senses are worked out for it, so an exam must name them."""

    @abstractmethod
    def trace(self, games: Games, path: Cells, apples: Cells) -> None:
        """Plays `games[0]`, which has just started, and notes the head's cell after each step and each apple's cell."""

    @abstractmethod
    def replay(self, round_: Round, number: int) -> GameReplay:
        """Returns one game to watch, which is played only as far as it is looked at."""

    def form_in(self, maze: Maze) -> str:
        """Says in a few words how well it is known to play there."""
        return "Not scored here yet"

    def explain_poor_result(self, mazes: Sequence[Maze], share: float) -> str:
        """Says why it ate only that share of the apples there, if the reason is known."""
        return ""


class SnakeNetwork(SnakePlayer):
    """An evolved snake, which plays in the kernels that trained it."""

    name = "the network"

    def __init__(self, settings: SnakeSettings, genome: Genome) -> None:
        self._settings = settings
        self._genomes = np.array([genome])
        self.engineered_senses = [name for name in settings.sense_groups if SENSE_GROUPS[name].engineered]

    def play(self, deal: SnakeDeal) -> Results:
        results = np.zeros(len(deal.numbers), RESULT)
        workbench = Workbench.of(self._settings)
        play_games(workbench, self._genomes, deal.round, EarlyStop(), deal.numbers.stop, deal.numbers.start, results)
        return results

    def trace(self, games: Games, path: Cells, apples: Cells) -> None:
        brain = new_brain(self._settings)
        take_genome(brain, self._genomes[0])
        record(games[0], brain, path, apples)

    def replay(self, round_: Round, number: int) -> SnakeReplay:
        return SnakeReplay(self._settings, self._genomes, round_, number, EarlyStop())


class SnakeChampion(SnakeNetwork):
    name = "the champion"

    def __init__(self, run: Snapshot) -> None:
        super().__init__(run.settings, run.champion["champion"])
        self._run = run
        self.origin = f" of {run.title}"

    def form_in(self, maze: Maze) -> str:
        run = self._run
        is_at_home = run.is_scored and (not run.levels or any(map(maze.same_as, run.levels)))
        return f"It averages {run.score:.1f}" if is_at_home else super().form_in(maze)

    def explain_poor_result(self, mazes: Sequence[Maze], share: float) -> str:
        return unlike_training(self._run, mazes, share)
