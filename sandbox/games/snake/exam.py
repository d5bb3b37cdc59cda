"""A network plays many games that no training has used, on any board or mazes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from levels.maze import Maze
from sandbox.games.snake.network import Genome, new_brain, take_genome
from sandbox.games.snake.play import (
    EXAM_ROUND,
    RESULT,
    EarlyStop,
    Players,
    Results,
    Round,
    play_games,
    record,
    start_game,
)
from sandbox.games.snake.rules import START_LENGTH, Fate, body_of, new_games, places
from sandbox.games.snake.settings import SnakeSettings
from sandbox.training.worker_pool import WorkerPool


def examine(
    settings: SnakeSettings,
    genome: Genome,
    mazes: Sequence[Maze],
    games: int,
    seed: int,
    threads: int = 1,
    progress: Callable[[float], object] = lambda fraction: None,
) -> Results:
    """The games take the mazes in turn. `progress` may raise to stop it."""
    results, genomes, round_ = np.zeros(games, RESULT), np.array([genome]), Round.on(mazes, seed, EXAM_ROUND)

    def play(first: int, last: int) -> None:
        progress(first / games)
        play_games(Players.of(settings), genomes, round_, EarlyStop(), games, first, results[first:last])

    workers = WorkerPool(threads)
    try:
        workers.do(play, games, lambda: False)
    finally:
        workers.close()
    return results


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
    """Of the apples that would fill the free cells."""
    return float((results["apples"] / results["most_apples"]).mean())


def records(
    settings: SnakeSettings, genome: Genome, mazes: Sequence[Maze], games: int, seed: int
) -> Iterator[dict[str, Any]]:
    """The games of `examine`, move by move."""
    round_, walls = Round.on(mazes, seed, EXAM_ROUND), [sorted(map(list, maze.walls)) for maze in mazes]
    area, game, brain = max(maze.width * maze.height for maze in mazes), new_games(1)[0], new_brain(settings)
    path, apples = np.zeros(area * area, np.int64), np.zeros(area, np.int64)
    take_genome(brain, np.array(genome))
    for number in range(games):
        start_game(game, round_, number, True)
        body = body_of(game)
        record(game, brain, path, apples)
        eaten, perfect = int(game["length"]) - START_LENGTH, bool(game["fate"] == Fate.PERFECT)
        yield {
            "board": list(mazes[number % len(mazes)].size),
            "walls": walls[number % len(mazes)],
            "body": body.tolist(),
            "foods": places(apples[: eaten + (not perfect)]).tolist(),
            "path": places(path[: game["moved"]]).tolist(),
            "apples": eaten,
            "perfect": perfect,
        }
