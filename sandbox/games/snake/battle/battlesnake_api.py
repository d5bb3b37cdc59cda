"""What a bot is told and what it answers, as in Battlesnake's API: https://docs.battlesnake.com/api"""

from collections.abc import Mapping
from typing import Any

from sandbox.games.snake.battle.cells import MOVES, SIDE
from sandbox.games.snake.battle.position import Position
from sandbox.games.snake.battle.rules import FOOD_PERCENT
from sandbox.storage.errors import UserError

_SQUAD_RULES = "allowBodyCollisions", "sharedElimination", "sharedHealth", "sharedLength"


def game_state(position: Position, seat: int, turn: int, game_id: str, shouts: Mapping[int, str]) -> dict[str, Any]:
    """Returns a whole move request. Every part of it is new, so the bot may change it as it likes.

    `shouts` are those of the turn before, by seat.
    """
    return {
        "game": {"id": game_id, "ruleset": _ruleset(), "map": "standard", "timeout": 500, "source": "custom"},
        "turn": turn,
        "board": {
            "width": SIDE,
            "height": SIDE,
            "food": _points(position.food),
            "hazards": [],
            "snakes": [_snake(position, each, shouts) for each in position.living],
        },
        "you": _snake(position, seat, shouts),
    }


def read_answer(answer: object) -> tuple[int, str]:
    """Returns the move and the shout in a bot's answer, which may also be just the name of a move."""
    fields = answer if isinstance(answer, Mapping) else {"move": answer}
    move = fields.get("move")
    if not isinstance(move, str) or move not in MOVES:
        raise UserError(f'A battle bot returns {{"move": ...}} with one of {", ".join(MOVES)}, not {answer!r:.60}.')
    return MOVES.index(move), str(fields.get("shout") or "")


def _ruleset() -> dict[str, Any]:
    """The API sends the settings of every rule set, even those that the standard rules never use."""
    settings = {
        "foodSpawnChance": FOOD_PERCENT,
        "minimumFood": 1,
        "hazardDamagePerTurn": 0,
        "royale": {"shrinkEveryNTurns": 0},
        "squad": dict.fromkeys(_SQUAD_RULES, False),
    }
    return {"name": "standard", "version": "neurocade", "settings": settings}


def _snake(position: Position, seat: int, shouts: Mapping[int, str]) -> dict[str, Any]:
    snake = position.snakes[seat]
    body = _points(snake.body)
    return {
        "id": str(seat),
        "name": f"Snake {seat + 1}",
        "health": snake.health,
        "body": body,
        "head": body[0].copy(),
        "length": len(body),
        "latency": "0",
        "shout": shouts.get(seat, ""),
        "squad": "",
        "customizations": {"color": "#888888", "head": "default", "tail": "default"},
    }


def _points(cells: list[int]) -> list[dict[str, int]]:
    return [{"x": cell % SIDE, "y": cell // SIDE} for cell in cells]
