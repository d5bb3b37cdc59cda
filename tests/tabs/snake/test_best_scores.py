import pytest

from levels.maze import Maze
from sandbox.storage.preferences import remember
from sandbox.tabs.snake.best_scores import BestScores

BOARD = Maze.open_board(10, 10)


def test_a_second_copy_of_the_app_never_lowers_a_best_score():
    copies = BestScores(pytest.fail), BestScores(pytest.fail)
    for scores, apples in zip(copies, (30, 2), strict=True):
        scores.note(BOARD, apples)
        scores.document.close()
    assert BestScores(pytest.fail).best_in(BOARD) == 30


def test_the_best_score_of_an_earlier_release_still_counts():
    remember("snake/best_10x10", 12)
    assert BestScores(pytest.fail).best_in(BOARD) == 12
