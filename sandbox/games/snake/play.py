"""Networks playing games: for training, for exams and for replays."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.maze import Maze
from sandbox.games.snake.network import Genome, choose, new_brain, take_genome
from sandbox.games.snake.rules import START_LENGTH, Fate, Games, layouts_of, new_games, start, step
from sandbox.games.snake.senses import sense
from sandbox.games.snake.settings import SnakeSettings
from sandbox.kernels.decorators import Record, inner, kernel

UNLIMITED = 2**62
_SLOTS = 6  # games that one thread plays at once
_IDLE = -1  # in place of a job

# A training game's round is its generation. No other game shares a round with one.
EXAM_ROUND = 0
TEST_ROUNDS = 2**41
BREEDING_ROUNDS = 2**42
LEARNING_ROUND = -1  # of a batch of environments

RESULT = np.dtype(
    [(name, np.int64) for name in ("fate", "apples", "steps", "closer", "further", "head", "area", "most_apples")]
)
Results = NDArray[Any]


class EarlyStop(NamedTuple):
    """Ends a training game once its steps towards and away from the apple sum to less than minus `patience`."""

    closer_reward: float = 0.0
    further_penalty: float = 0.0
    patience: float = 0.0


class Round(NamedTuple):
    """A series of numbered games, which are the same for whoever plays them."""

    layouts: NDArray[Any]
    picks: NDArray[np.int64]  # the layout of each game, over and over
    seed: int
    number: int

    @classmethod
    def on(cls, mazes: Sequence[Maze], seed: int, number: int) -> "Round":
        """Its games take the mazes in turn."""
        return cls(layouts_of(mazes), np.arange(len(mazes)), seed, number)


class Workbench(NamedTuple):
    """Each thread plays several games here in turn, so the processor has other work while a sum is pending."""

    games: Games
    brains: NDArray[Any]
    jobs: NDArray[np.int64]
    turns: NDArray[np.int64]

    @classmethod
    def of(cls, settings: SnakeSettings) -> "Workbench":
        return cls(new_games(_SLOTS), np.repeat(new_brain(settings), _SLOTS), *np.zeros((2, _SLOTS), np.int64))


@kernel
def start_game(game: Record, round_: Round, number: int, starves: bool) -> None:
    start(game, round_.layouts[round_.picks[number % len(round_.picks)]], round_.seed, round_.number, number, starves)


@kernel
def think(game: Record, brain: Record) -> int:
    sense(game, brain.groups, brain.senses)
    return choose(brain)


@inner
def _move(game: Record, turn: int, early_stop: EarlyStop) -> None:
    step(game, turn)
    balance = early_stop.closer_reward * game.closer - early_stop.further_penalty * (game.moved - game.closer)
    if balance < -early_stop.patience and game.fate == Fate.ALIVE.value:
        game.fate = Fate.STRAYED.value


@kernel
def play_on(game: Record, brain: Record, early_stop: EarlyStop, until: int) -> None:
    """Plays to the end of the game, or until it has taken `until` steps."""
    while game.fate == Fate.ALIVE.value and game.steps < until:
        _move(game, think(game, brain), early_stop)


@kernel
def play_games(
    workbench: Workbench,
    genomes: Genome,
    round_: Round,
    early_stop: EarlyStop,
    games_each: int,
    first: int,
    results: Results,
) -> None:
    """Fills `results` from job `first` on. Every genome has `games_each` jobs: the round's first games."""
    games, brains, jobs, turns = workbench
    begun = ended = 0
    for slot in range(_SLOTS):
        jobs[slot] = _IDLE
    while ended < len(results):
        for slot in range(_SLOTS):
            if jobs[slot] == _IDLE and begun < len(results):
                take_genome(brains[slot], genomes[(first + begun) // games_each])
                start_game(games[slot], round_, (first + begun) % games_each, True)
                jobs[slot] = begun
                begun += 1
            if jobs[slot] != _IDLE:
                sense(games[slot], brains[slot].groups, brains[slot].senses)
        for slot in range(_SLOTS):
            if jobs[slot] != _IDLE:
                turns[slot] = choose(brains[slot])
        for slot in range(_SLOTS):
            if jobs[slot] != _IDLE:
                _move(games[slot], turns[slot], early_stop)
                if games[slot].fate != Fate.ALIVE.value:
                    _note(games[slot], results[jobs[slot]])
                    jobs[slot] = _IDLE
                    ended += 1


@inner
def _note(game: Record, result: Record) -> None:
    result.fate = game.fate
    result.apples = game.length - START_LENGTH
    result.steps = game.steps
    result.closer = game.closer
    result.further = game.moved - game.closer
    result.head = game.head
    result.area = game.width * game.height
    result.most_apples = game.free - START_LENGTH


@kernel
def play_side_by_side(games: Games, brain: Record, genomes: Genome, early_stop: EarlyStop, until: int) -> None:
    """Each genome plays on in its own game."""
    for index in range(len(games)):
        if games[index].fate == Fate.ALIVE.value:
            take_genome(brain, genomes[index])
            play_on(games[index], brain, early_stop, until)


@kernel
def record(game: Record, brain: Record, path: NDArray[np.int64], apples: NDArray[np.int64]) -> None:
    """Plays a game that has just started, and notes the head's cell after each step and each apple's cell."""
    apples[0] = game.apple
    while game.fate == Fate.ALIVE.value:
        step(game, think(game, brain))
        path[game.steps - 1] = game.head
        apples[game.length - START_LENGTH] = game.apple
