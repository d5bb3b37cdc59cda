"""A plain model of Snake that shares no code with the kernels, and a few trained runs."""

import functools

import numpy as np

from sandbox.games.snake.evolution import SnakeEvolution
from sandbox.games.snake.settings import SnakeSettings
from sandbox.training.run import Goal, train
from sandbox.training.snapshot import Snapshot

WAYS = (0, 1), (1, 0), (0, -1), (-1, 0)


@functools.cache
def trained(generations, preset="best", **changes):
    return train(Snapshot(SnakeEvolution, SnakeSettings.of(preset, **changes)), Goal(generations))


@functools.cache
def trained_in(mazes, generations=30, **changes):
    return train(Snapshot(SnakeEvolution, SnakeSettings.of("maze", **changes), mazes), Goal(generations))


@functools.cache
def winner():
    """A run that has just learnt to fill a small board."""
    return train(Snapshot(SnakeEvolution, SnakeSettings.of(width=6, height=6)), Goal(2000, win=True))


def turned(facing, turn):
    """y grows downwards, so a right turn takes (1, 0) to (0, 1)."""
    return facing if turn == 0 else (-turn * facing[1], turn * facing[0])


def plus(cell, way, times=1):
    return cell[0] + times * way[0], cell[1] + times * way[1]


def apart(cell, other):
    return abs(cell[0] - other[0]) + abs(cell[1] - other[1])


class PlainSnake:
    """It is told where each apple lies."""

    def __init__(self, width, height, apple, walls=(), body=None):
        self.width, self.height, self.apple = width, height, tuple(apple)
        self.walls = set(map(tuple, walls))
        self.body = list(map(tuple, body or [(width // 2 - behind, height // 2) for behind in range(3)]))
        self.facing, self.hunger, self.fate = plus(self.body[0], self.body[1], -1), 0, "alive"

    def inside(self, cell):
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height and cell not in self.walls

    def blocked(self, cell):
        return not self.inside(cell) or cell in self.body[:-1]

    def step(self, turn, next_apple):
        self.facing = turned(self.facing, turn)
        cell = plus(self.body[0], self.facing)
        if self.blocked(cell):
            self.fate = "self" if self.inside(cell) else "wall"
        elif cell != self.apple:
            self.body, self.hunger = [cell, *self.body[:-1]], self.hunger + 1
            self.fate = "starved" if self.hunger >= self.width * self.height else "alive"
        else:
            self.body, self.hunger = [cell, *self.body], 0
            if len(self.body) == self.width * self.height - len(self.walls):
                self.fate = "perfect"
            else:
                self.apple = tuple(next_apple())
                assert self.inside(self.apple) and self.apple not in self.body

    def senses(self, turn):
        """By name, as docs/reference/snake-rules.md defines them."""
        ahead = turned(self.facing, turn)
        left, right, head = turned(ahead, -1), turned(ahead, 1), self.body[0]
        cell, side, area = plus(head, ahead), max(self.width, self.height), self.width * self.height
        offset = self.apple[0] - cell[0], self.apple[1] - cell[1]

        def to_wall(way):
            corners = [(x - cell[0], y - cell[1]) for x in (0, self.width - 1) for y in (0, self.height - 1)]
            return max(np.dot(corner, way) for corner in corners)

        room, waiting = set(), [cell]
        while waiting:
            each = waiting.pop()
            if each not in room and not self.blocked(each):
                room.add(each)
                waiting += [plus(each, way) for way in WAYS]
        return {
            "safe": not self.blocked(cell),
            "food in line": any(plus(head, ahead, cells) == self.apple for cells in range(1, 6)),
            "block ahead": self.blocked(plus(cell, ahead)),
            "block left": self.blocked(plus(cell, left)),
            "block right": self.blocked(plus(cell, right)),
            "corner left": self.blocked(plus(plus(cell, ahead), left)),
            "corner right": self.blocked(plus(plus(cell, ahead), right)),
            "free ray": next(cells for cells in range(99) if self.blocked(plus(cell, ahead, cells))) / side,
            "turn": turn,
            "on the edge": 0 in (to_wall(ahead), to_wall(left), to_wall(right)),
            "food forward": np.dot(offset, ahead) / side,
            "food leftward": np.dot(offset, left) / side,
            "food distance": apart(cell, self.apple) / side,
            "closer to food": apart(cell, self.apple) < apart(head, self.apple),
            "eats": cell == self.apple,
            "closer to tail": apart(cell, self.body[-1]) < apart(head, self.body[-1]),
            "length": len(self.body) / area,
            "hunger": self.hunger / area,
            "odd ahead": 1 if to_wall(ahead) % 2 else -1,
            "odd left": 1 if to_wall(left) % 2 else -1,
            "room left": len(room) / (area - len(self.walls) - len(self.body) + 1),
            "tail reachable": self.body[-1] in room,
        }

    def path_senses(self, turn):
        def steps_to(goal):
            steps, waiting = {goal: 0}, [goal]
            for each in waiting:
                for near in (plus(each, way) for way in WAYS):
                    if near not in steps and not self.blocked(near):
                        steps[near] = steps[each] + 1
                        waiting.append(near)
            cells = {move: plus(self.body[0], turned(self.facing, move)) for move in (-1, 0, 1)}
            return {move: steps[cell] for move, cell in cells.items() if cell in steps}

        food, tail, ahead = steps_to(self.apple), steps_to(self.body[-1]), turned(self.facing, turn)
        cell, left, right = plus(self.body[0], ahead), turned(ahead, -1), turned(ahead, 1)
        ring = [left, plus(left, ahead), ahead, plus(right, ahead), right]
        runs = "".join(" " if self.blocked(plus(cell, way)) else "oc"[at % 2] for at, way in enumerate(ring)).split()
        return {
            "food in reach": turn in food,
            "path to food": food.get(turn, 0) / (self.width + self.height),
            "best for food": turn in food and food[turn] == min(food.values()),
            "tail in reach": turn in tail,
            "path to tail": tail.get(turn, 0) / (self.width + self.height),
            "far from tail": turn in tail and tail[turn] == max(tail.values()),
            "splits room": sum("o" in run for run in runs) > 1,
            "food exits": sum(not self.blocked(plus(self.apple, way)) for way in WAYS) / 4,
        }

    def scores(self, network):
        """Of left, straight and right, from exported weights."""
        senses = {move: self.senses(turn) for move, turn in (("left", -1), ("straight", 0), ("right", 1))}

        def outputs(inputs):
            sums = np.array(inputs, float) @ network["hidden_weights"] + network["hidden_biases"]
            units = np.maximum(sums, 0) if network["activation"] == "relu" else np.tanh(sums)
            return network["output_weights"] @ units + network["output_biases"]

        if network["network"] == "scorer":
            return [outputs([each[name] for name in network["inputs"]])[0] for each in senses.values()]
        values = outputs([senses[move][name] for move, name in (each.split(": ") for each in network["inputs"])])
        return list(values) if network["network"] == "three" else [-values[1], abs(values[0]), values[1]]


def follow(record):
    """Plays a recorded game by the plain rules, and returns the snake as it ends."""
    foods = iter(record["foods"])
    snake = PlainSnake(*record["board"], next(foods), record["walls"], record["body"] if record["walls"] else None)
    assert list(map(list, snake.body)) == record["body"]
    for cell in map(tuple, record["path"]):
        assert snake.fate == "alive"
        turn = next(each for each in (-1, 0, 1) if plus(snake.body[0], turned(snake.facing, each)) == cell)
        snake.step(turn, lambda: next(foods))
        assert snake.body[0] == cell
    assert (len(snake.body) - 3, snake.fate == "perfect") == (record["apples"], record["perfect"])
    return snake
