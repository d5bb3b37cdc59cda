"""Games in which some snakes are steered by Python functions, which are given Battlesnake's `game_state`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from sandbox.games.snake.battle import rules
from sandbox.games.snake.battle.cells import MOVES, SIDE
from sandbox.games.snake.battle.contests import Progress, Tally
from sandbox.games.snake.battle.match import Position
from sandbox.games.snake.battle.network import choose_moves
from sandbox.games.snake.battle.play import TEST_ROUND
from sandbox.games.snake.battle.records import SNAKE, Genome, new_battle
from sandbox.games.snake.battle.settings import YARDSTICKS
from sandbox.games.snake.battle.yardsticks import IMAGINED, yardstick_move
from sandbox.storage.errors import UserError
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
    while goes_on:
        position = Position(board.tobytes(), snakes.tobytes())
        if networks:
            choose_moves(board, snakes, brains, races)
        for seat, player in enumerate(players):
            if snakes["fate"][seat] or isinstance(player, np.ndarray):
                continue
            if isinstance(player, str):
                snakes["move"][seat] = yardstick_move(YARDSTICKS.index(player), board, snakes, seat, imagined)
            else:
                state = _game_state(position, seat, int(board["turn"]), f"{seed}-{deal}")
                snakes["move"][seat] = _move_in(player(state))
        goes_on = rules.step(board, snakes, stream)
    living = np.flatnonzero(snakes["fate"] == rules.ALIVE)
    return int(living[0]) if len(living) == 1 else rules.DRAW


def _move_in(answer: object) -> int:
    move = answer.get("move") if isinstance(answer, Mapping) else answer
    if not isinstance(move, str) or move not in MOVES:
        raise UserError(f'A battle bot returns {{"move": ...}} with one of {", ".join(MOVES)}, not {answer!r:.60}.')
    return MOVES.index(move)


def _game_state(position: Position, seat: int, turn: int, game_id: str) -> dict[str, Any]:
    """Made anew for each bot, which may change it as it likes."""

    def points(cells: list[int]) -> list[dict[str, int]]:
        return [{"x": cell % SIDE, "y": cell // SIDE} for cell in cells]

    def snake(seat: int) -> dict[str, Any]:
        body, health = position.snakes[seat].body, position.snakes[seat].health
        names = {"id": str(seat), "name": f"Snake {seat + 1}", "latency": "0", "shout": ""}
        return {**names, "health": health, "body": points(body), "head": points(body[:1])[0], "length": len(body)}

    board = {"width": SIDE, "height": SIDE, "food": points(position.food), "hazards": []}
    return {
        "game": {"id": game_id, "ruleset": {"name": "standard"}, "map": "standard", "timeout": 500},
        "turn": turn,
        "board": {**board, "snakes": list(map(snake, position.living))},
        "you": snake(seat),
    }
