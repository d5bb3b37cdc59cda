"""Between the kernels' records and Battlesnake's JSON."""

import importlib.util

import numpy as np

from sandbox.games.snake.battle.cells import SIDE
from sandbox.games.snake.battle.position import Position
from sandbox.games.snake.battle.records import new_battle
from sandbox.training.streams import open_stream


def load_module(path):
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def cells_of(points):
    return [SIDE * point["y"] + point["x"] for point in points]


def sets_of(cells):
    return [sum(1 << (cell >> 1) for cell in set(cells) if cell % 2 == colour) for colour in (0, 1)]


def battle_of(bodies, food=(), healths=(), brains=0, seed=0):
    battle = new_battle(len(bodies), brains)
    open_stream(battle.stream, seed, 0, 0)
    battle.board["food"] = sets_of(food)
    for snake, body, health in zip(battle.snakes, bodies, healths or [100] * len(bodies), strict=True):
        snake["health"], snake["length"], snake["head"], snake["head_at"] = health, len(body), body[0], len(body) - 1
        snake["ring"][: len(body)], snake["solid"] = body[::-1], sets_of(body[:-1])
    return battle


def battle_from_json(state, brains=0):
    snakes = state["board"]["snakes"]
    bodies, healths = [cells_of(each["body"]) for each in snakes], [each["health"] for each in snakes]
    return battle_of(bodies, cells_of(state["board"]["food"]), healths, brains)


def position_of(battle):
    return Position(battle.board.tobytes(), battle.snakes.tobytes())


def game_state(position, seat):
    def points(cells):
        return [{"x": cell % SIDE, "y": cell // SIDE} for cell in cells]

    snakes = {
        each: {"id": str(each), "health": position.snakes[each].health, "body": points(position.snakes[each].body)}
        for each in position.living
    }
    board = {"width": SIDE, "height": SIDE, "food": points(position.food), "snakes": list(snakes.values())}
    return {"board": board, "you": snakes[seat]}


def random_genome(seed):
    return np.random.default_rng(seed).normal(size=new_battle(1, 1).brains["weights"].shape[1]).astype(np.float32)
