"""Games in which some snakes are steered by Python functions, which are given Battlesnake's `game_state`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from sandbox.games.snake.battle import rules
from sandbox.games.snake.battle.battlesnake_api import game_state, read_answer
from sandbox.games.snake.battle.contests import Progress, Tally
from sandbox.games.snake.battle.match import Position
from sandbox.games.snake.battle.network import choose_moves
from sandbox.games.snake.battle.play import TEST_ROUND
from sandbox.games.snake.battle.records import SNAKE, Genome, new_battle
from sandbox.games.snake.battle.settings import YARDSTICKS
from sandbox.games.snake.battle.yardsticks import IMAGINED, yardstick_move
from sandbox.training.streams import open_stream

OwnBot = Callable[[dict[str, Any]], Mapping[str, object] | str]
Player = OwnBot | Genome | str
"""A function, a network or the name of a yardstick."""


def open_contest(player: Player, rival: Player, snakes: int, count: int, seed: int, progress: Progress) -> Tally:
    """The games of `contests.contest`, between players of any kind."""
    winners = []
    for deal in range(count):
        winners.append(_winner([player, *[rival] * (snakes - 1)], seed, deal))
        progress((deal + 1) / count)
    wins, draws = winners.count(0), winners.count(rules.DRAW)
    return Tally(wins, draws, count - wins - draws)


def _winner(players: Sequence[Player], seed: int, deal: int) -> int:
    networks = {seat: each for seat, each in enumerate(players) if isinstance(each, np.ndarray)}
    board, snakes, brains, races, stream = new_battle(len(players), max(networks, default=-1) + 1)
    for seat, genome in networks.items():
        brains["weights"][seat] = genome
    open_stream(stream, seed, TEST_ROUND, deal)
    rules.start(board, snakes, stream)
    imagined, goes_on = np.zeros(IMAGINED, SNAKE), True
    shouts: dict[int, str] = {}
    while goes_on:
        heard = shouts.copy()
        position = Position(board.tobytes(), snakes.tobytes())
        if networks:
            choose_moves(board, snakes, brains, races)
        for seat, player in enumerate(players):
            if snakes["fate"][seat] or isinstance(player, np.ndarray):
                continue
            if isinstance(player, str):
                snakes["move"][seat] = yardstick_move(YARDSTICKS.index(player), board, snakes, seat, imagined)
            else:
                state = game_state(position, seat, int(board["turn"]), f"{seed}-{deal}", heard)
                snakes["move"][seat], shouts[seat] = read_answer(player(state))
        goes_on = rules.step(board, snakes, stream)
    living = np.flatnonzero(snakes["fate"] == rules.ALIVE)
    return int(living[0]) if len(living) == 1 else rules.DRAW
