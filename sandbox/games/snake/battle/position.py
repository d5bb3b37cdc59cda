"""One turn of a battle as plain data, for whatever draws it or tells a bot of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sandbox.games.snake.battle import rules
from sandbox.games.snake.battle.cells import CELLS, OFF_BOARD, RING, neighbour
from sandbox.games.snake.battle.records import BOARD, SNAKE
from sandbox.kernels.decorators import Record

_NEIGHBOURS = [{neighbour(cell, move) for move in range(4)} - {OFF_BOARD} for cell in range(CELLS)]


@dataclass(frozen=True)
class Combatant:
    body: list[int]  # head first
    health: int
    fate: int
    move: int  # the last that it made

    @classmethod
    def of(cls, snake: Record) -> "Combatant":
        body = snake["ring"][(snake["head_at"] - np.arange(snake["length"])) % RING].tolist()
        return cls(body, int(snake["health"]), int(snake["fate"]), int(snake["move"]))


@dataclass(frozen=True)
class Position:
    """It stays packed until someone looks, since a jump through a replay passes hundreds."""

    packed_board: bytes
    packed_snakes: bytes

    @cached_property
    def snakes(self) -> list[Combatant]:
        return [Combatant.of(each) for each in np.frombuffer(self.packed_snakes, SNAKE)]

    @cached_property
    def food(self) -> list[int]:
        sets = np.frombuffer(self.packed_board, BOARD)[0]["food"].tolist()
        return [cell for cell in range(CELLS) if sets[cell & 1] >> (cell >> 1) & 1]

    @property
    def living(self) -> list[int]:
        return [seat for seat, snake in enumerate(self.snakes) if snake.fate == rules.ALIVE]

    @cached_property
    def territories(self) -> list[set[int]]:
        """Each snake owns the free cells that it can reach first. A tie goes to the longer snake, or to neither."""
        lengths = [len(snake.body) for snake in self.snakes]
        taken = {cell for seat in self.living for cell in self.snakes[seat].body}
        fronts = {seat: {self.snakes[seat].body[0]} for seat in self.living}
        owned: list[set[int]] = [set() for _ in self.snakes]
        while any(fronts.values()):
            reached = {seat: {c for cell in front for c in _NEIGHBOURS[cell]} - taken for seat, front in fronts.items()}
            for seat, cells in reached.items():
                stronger = (reached[other] for other in reached if other != seat and lengths[other] >= lengths[seat])
                fronts[seat] = cells.difference(*stronger)
                owned[seat] |= fronts[seat]
                taken |= cells
        return owned
