"""A player plays many games that no training has used, on any board or mazes."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from levels.maze import Maze
from sandbox.games.player import Progress, play_on_threads
from sandbox.games.snake.play import EXAM_ROUND, Results, Round, start_game
from sandbox.games.snake.players import SnakeDeal, SnakePlayer
from sandbox.games.snake.rules import START_LENGTH, Fate, body_of, new_games, places


def examine(
    player: SnakePlayer,
    mazes: Sequence[Maze],
    games: int,
    seed: int,
    threads: int = 1,
    progress: Progress = lambda fraction: None,
) -> Results:
    """The games take the mazes in turn."""
    round_ = Round.on(mazes, seed, EXAM_ROUND)
    return play_on_threads([player], lambda numbers: player.play(SnakeDeal(round_, numbers)), games, threads, progress)


def summary(results: Results) -> dict[str, Any]:
    wins = results["steps"][results["fate"] == Fate.PERFECT.value]
    fates = np.bincount(results["fate"], minlength=len(Fate)) / len(results)
    return {
        "games": len(results),
        "mean_apples": float(results["apples"].mean()),
        "perfect_rate": len(wins) / len(results),
        "steps_per_win": float(wins.mean()) if len(wins) else None,
        **{f"{fate.name.lower()}_rate": float(fates[fate]) for fate in (Fate.WALL, Fate.SELF, Fate.STARVED)},
    }


def eaten_share(results: Results) -> float:
    """Returns the mean share eaten of the apples that would fill the free cells."""
    return float((results["apples"] / results["most_apples"]).mean())


def records(player: SnakePlayer, mazes: Sequence[Maze], games: int, seed: int) -> Iterator[dict[str, Any]]:
    """Yields the games of `examine`, move by move."""
    round_ = Round.on(mazes, seed, EXAM_ROUND)
    walls = [sorted(map(list, maze.walls)) for maze in mazes]
    area = max(maze.width * maze.height for maze in mazes)
    path = np.zeros(area * area, np.int64)
    apples = np.zeros(area, np.int64)
    one_game = new_games(1)
    game = one_game[0]
    for number in range(games):
        start_game(game, round_, number, True)
        body = body_of(game)
        player.trace(one_game, path, apples)
        eaten = int(game["length"]) - START_LENGTH
        perfect = bool(game["fate"] == Fate.PERFECT)
        yield {
            "board": list(mazes[number % len(mazes)].size),
            "walls": walls[number % len(mazes)],
            "body": body.tolist(),
            "foods": places(apples[: eaten + (not perfect)]).tolist(),
            "path": places(path[: game["moved"]]).tolist(),
            "apples": eaten,
            "perfect": perfect,
        }
