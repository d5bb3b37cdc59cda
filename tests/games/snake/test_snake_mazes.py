from dataclasses import replace

import numpy as np

from levels.bundled_mazes import bundled_mazes
from levels.maze_generator import generate_mazes
from levels.maze_text import parse_maze
from sandbox.games import find_game
from sandbox.games.snake import exam
from sandbox.games.snake.players import SnakePlayer
from sandbox.games.snake.replay import Generation
from sandbox.games.snake.rules import Fate
from sandbox.training.run import Goal, Run, train
from sandbox.training.runfile import load_run, save_run
from sandbox.training.trainer import LevelEdit
from tests.snake_kit import follow, trained_in

COURTYARD = bundled_mazes()[0]
MAZES = generate_mazes(5, 1)


def test_it_learns_a_maze_by_the_rules():
    run = trained_in((COURTYARD,), 80)
    games = list(exam.records(SnakePlayer.of(run), [COURTYARD], 5, 1))
    assert run.subject == "Snake in Courtyard" and np.mean([len(follow(game).body) for game in games]) > 50


def test_a_perfect_game_fills_the_free_cells():
    ring = parse_maze(b"..>..\n.###.\n.###.\n.###.\n.....", "Ring")
    run = trained_in((ring,))
    assert run.won and run.score == 13


def test_held_back_mazes_give_the_score_and_nothing_else():
    one, other = trained_in(MAZES, held_out=2), trained_in((*MAZES[:3], *bundled_mazes()[:2]), held_out=2)
    assert np.array_equal(one.state["centre"], other.state["centre"])
    assert np.array_equal(one.history["merit"], other.history["merit"])
    assert not np.array_equal(one.history["score"], other.history["score"])
    assert {Generation(one, row).maze for row in range(10)} == set(MAZES[:3])


def test_replays_are_the_games_that_were_scored():
    run = trained_in(MAZES, held_out=2)
    for row in range(len(run.history)):
        generation = Generation(run, row)
        best = next(iter(generation.ranks))
        leader, member = generation.leader_replay(), generation.replay([best])
        leader.seek(generation.steps + 1), member.seek(generation.steps + 1)
        assert leader.games[0]["steps"] == generation.entry["typical_steps"] and leader.games[0]["fate"] != Fate.ALIVE
        assert member.games[0]["length"] - 3 == generation.entry["apples_best"]


def test_an_edit_keeps_the_past_in_its_own_maze_and_survives_saving(tmp_path):
    edited, run = replace(COURTYARD, walls=COURTYARD.walls | {(0, 0)}), Run(trained_in((COURTYARD,)))
    LevelEdit((edited,), "Paint")(run)
    save_run(tmp_path / "a.ncrun", saved := run.train(Goal(35)))
    run.close()
    loaded = load_run(tmp_path / "a.ncrun", find_game)
    assert [Generation(loaded, row).leader_maze for row in (3, 34)] == [COURTYARD, edited] and loaded.is_scored
    assert np.array_equal(train(loaded, Goal(40), 2).state["centre"], train(saved, Goal(40)).state["centre"])
