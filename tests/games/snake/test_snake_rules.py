import json
import random
from collections import Counter

import numpy as np
import pytest

from levels.maze import Maze
from levels.maze_generator import generate_maze
from levels.maze_text import parse_maze
from sandbox.games.snake.export import network_json
from sandbox.games.snake.network import genome_size, new_brain, take_genome
from sandbox.games.snake.play import Round, start_game, think
from sandbox.games.snake.room import flood
from sandbox.games.snake.rules import LEFT, RIGHT, STRAIGHT, Fate, body_of, neighbour, new_games, places, step
from sandbox.games.snake.sense_table import SENSE_GROUPS
from sandbox.games.snake.settings import SnakeSettings
from tests.snake_kit import PlainSnake, plus, turned

BOARDS = [(5, 5), (10, 10), (6, 5), (7, 12), (40, 5), (5, 40), (40, 40)]
MAZES = [
    *(generate_maze(3, size) for size in ((12, 12), (40, 9), (7, 33), (31, 6))),
    parse_maze(b"..#..\n..^..\n#....\n.....\n##.#.", "Northwards"),
]


class Pair:
    """The kernel's game and the plain model, compared after every step."""

    def __init__(self, board, number=0):
        self.game = new_games(1)[0]
        maze = board if isinstance(board, Maze) else Maze.open_board(*board)
        start_game(self.game, Round.on([maze], 1, 0), number, True)
        self.plain = PlainSnake(*maze.size, self.apple(), maze.walls, maze.body if maze.walls else None)

    def apple(self):
        return places(self.game["apple"]).tolist()

    def step(self, turn):
        step(self.game, turn)
        self.plain.step(turn, self.apple)
        assert Fate(self.game["fate"]).name.lower() == self.plain.fate
        assert list(map(tuple, body_of(self.game).tolist())) == self.plain.body

    def wander(self, chance):
        """Mostly safe and towards the apple, so that snakes grow and die in every way."""
        senses = {turn: self.plain.senses(turn) for turn in (LEFT, STRAIGHT, RIGHT)}
        worth = {turn: 3 * each["safe"] + each["closer to food"] for turn, each in senses.items()}
        self.step(max(worth, key=lambda turn: worth[turn] + chance.expovariate(1.2)))


@pytest.mark.parametrize("board", [*BOARDS, *MAZES])
def test_rules_and_senses_agree_with_a_plain_model(board):
    settings, chance = SnakeSettings.of(food_line=True, flood_fill="always", paths=True), random.Random(1)
    brain, pair = new_brain(settings), Pair(board)
    for number in range(1, 25 if board == (40, 40) else 350):
        think(pair.game, brain)
        for turn in (LEFT, STRAIGHT, RIGHT):
            expected = pair.plain.senses(turn) | pair.plain.path_senses(turn)
            assert list(expected) == settings.senses
            table = (sense for group in SENSE_GROUPS.values() for sense in group.senses)
            assert all(sense.low <= expected[sense.name] <= sense.high for sense in table)
            assert brain["senses"][turn + 1] == pytest.approx(np.array(list(expected.values()), float), abs=1e-6)
        pair.wander(chance)
        if pair.plain.fate != "alive":
            pair = Pair(board, number)


@pytest.mark.parametrize("board", [*BOARDS, *MAZES])
def test_a_flood_fill_that_is_brought_up_to_date_equals_a_fresh_one(board):
    """Some steps go unsensed, and some are followed by another fill, as when a person plays or inspects."""
    settings, chance = SnakeSettings.of(flood_fill="always"), random.Random(3)
    brain, fresh_brain, pair, fresh = new_brain(settings), new_brain(settings), Pair(board), new_games(1)
    game = pair.game
    round_ = Round.on([board if isinstance(board, Maze) else Maze.open_board(*board)], 1, 1)
    for number in range(6000):
        if game["fate"]:
            start_game(game, round_, number, False)
        fresh[0] = game
        fresh["room"] = 0
        think(fresh[0], fresh_brain)
        if chance.random() < 0.95:
            think(game, brain)
            assert np.array_equal(brain["senses"], fresh_brain["senses"])
        if chance.random() < 0.05:
            flood(game, neighbour(int(game["head"]), chance.randrange(4)))
        senses = dict(zip(settings.senses, fresh_brain["senses"].T, strict=False))
        worth = 9 * senses["safe"] + 2 * senses["tail reachable"] + senses["closer to food"]
        step(game, int(np.argmax(worth + [chance.expovariate(2) for _ in worth])) - 1)


def test_random_games_end_in_every_way():
    chance, fates = random.Random(2), Counter()
    for number in range(150):
        pair = Pair((5, 6), number)
        while pair.plain.fate == "alive":
            safe = [
                t for t in (-1, 0, 1) if not pair.plain.blocked(plus(pair.plain.body[0], turned(pair.plain.facing, t)))
            ]
            pair.step(chance.choice(safe if safe and chance.random() < 0.97 else (-1, 0, 1)))
        fates[pair.plain.fate] += 1
    assert set(fates) == {"wall", "self", "starved"}


def round_trip(plain):
    """The next turn on a route through every cell: along the rows, and back up the first column."""
    (x, y), last = plain.body[0], plain.width - 1
    eastwards = (y - plain.height // 2) % 2 == 0
    if x == 0:
        way = (0, -1) if y else (1, 0)
    elif eastwards:
        way = (1, 0) if x < last else (0, 1)
    else:
        way = (-1, 0) if x > 1 or y == plain.height - 1 else (0, 1)
    return next(turn for turn in (-1, 0, 1) if turned(plain.facing, turn) == way)


@pytest.mark.parametrize("board", [(6, 8), (7, 12)])
def test_a_full_board_is_a_perfect_game(board):
    pair = Pair(board)
    while pair.plain.fate == "alive":
        pair.step(round_trip(pair.plain))
    assert pair.game["fate"] == Fate.PERFECT and pair.game["length"] == board[0] * board[1]


@pytest.mark.parametrize(("length", "fate"), [(4, "starved"), (5, "self")])
def test_only_the_cell_that_the_tail_leaves_is_free(length, fate):
    for number in range(20):
        pair = Pair((12, 12), number)
        while len(pair.plain.body) < length:
            pair.step(round_trip(pair.plain))
        if all(0 < each < 11 for each in pair.plain.body[0]):  # room to circle
            break
    while pair.plain.fate == "alive":
        pair.step(RIGHT)
    assert pair.plain.fate == fate
    assert fate == "self" or pair.game["hunger"] == 144


def test_people_do_not_starve():
    game = new_games(1)[0]
    start_game(game, Round.on([Maze.open_board(10, 10)], 1, 0), 0, False)
    for _ in range(500):
        step(game, RIGHT)
    assert game["fate"] == Fate.ALIVE and game["hunger"] > 400


def test_the_first_apple_falls_evenly_on_the_free_cells():
    counts = Counter(tuple(Pair((5, 5), number).apple()) for number in range(4400))
    assert len(counts) == 22 and not {(0, 2), (1, 2), (2, 2)} & set(counts)
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 47  # chi squared, at p = 0.001


@pytest.mark.parametrize(
    ("preset", "hidden"),
    [
        ("best", 8),
        ("best", 3),
        ("no-parity", 21),
        ("best", 32),
        ("classic", 6),
        ("classic-3", 1),
        ("kletz", 0),
        ("classic-3", 0),
    ],
)
def test_the_exported_network_alone_picks_the_move(preset, hidden):
    settings, chance = SnakeSettings.of(preset, hidden=hidden), random.Random(3)
    genome = np.random.default_rng(hidden).normal(size=genome_size(settings)).astype(np.float32)
    brain, pair, network = new_brain(settings), Pair((10, 10)), json.loads(network_json(settings, genome))
    take_genome(brain, genome)
    for number in range(60):
        turn, scores = think(pair.game, brain), pair.plain.scores(network)
        assert brain["scores"] == pytest.approx(scores, abs=1e-4)
        assert scores[turn + 1] == pytest.approx(max(scores), abs=1e-4)
        pair.wander(chance)
        if pair.plain.fate != "alive":
            pair = Pair((10, 10), number)
