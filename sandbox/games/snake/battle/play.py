"""Whole games between networks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sandbox.games.snake.battle.network import choose_moves
from sandbox.games.snake.battle.records import GENES, Battle, Genome
from sandbox.games.snake.battle.rules import start, step, winner
from sandbox.kernels.decorators import Record, inner, kernel
from sandbox.training.streams import open_stream

# With a seed and a deal, a round names a game's start and its food. Training's rounds are its generations.
TEST_ROUND = -1
SHOW_ROUND = -2
LEARNING_ROUND = -3  # of a batch of environments

GAME = np.dtype(
    [
        ("players", np.int64, 4),  # the genome in each seat
        ("is_extra", np.int64, 4),  # once only such snakes are left the game stops, perhaps without a winner
        ("deal", np.int64),
        ("winner", np.int64),
        ("turns", np.int64),
        ("fate", np.int64),  # of the first seat
        ("company", np.int64, 4),  # how many snakes there were on each one's last turn
    ]
)
Games = NDArray[Any]


@kernel
def play_games(battle: Battle, genomes: Genome, games: Games, seed: int, round_: int) -> None:
    board, snakes, brains, races, stream = battle
    for index in range(len(games)):
        game = games[index]
        for seat in range(len(snakes)):
            game.company[seat] = len(snakes)
            for gene in range(GENES):
                brains[seat].weights[gene] = genomes[game.players[seat], gene]
        open_stream(stream, seed, round_, game.deal)
        start(board, snakes, stream)
        goes_on = True
        while goes_on:
            choose_moves(board, snakes, brains, races)
            goes_on = step(board, snakes, stream) and _count_survivors(snakes, game)
        game.winner, game.turns, game.fate = winner(snakes), board.turn, snakes[0].fate


@inner
def _count_survivors(snakes: Record, game: Record) -> bool:
    """Notes their company, and returns whether any of them is more than an extra."""
    living, matters = 0, False
    for seat in range(len(snakes)):
        living += not snakes[seat].fate
    for seat in range(len(snakes)):
        if not snakes[seat].fate:
            game.company[seat] = living
            matters |= not game.is_extra[seat]
    return matters
