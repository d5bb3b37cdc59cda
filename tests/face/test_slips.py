"""Easy mistakes get a message that names them."""

import pytest

from neurocade import GdeRun, SnakeMaze, SnakeRun

BOARD = [*["........"] * 3, "...>....", *["........"] * 3]


@pytest.mark.parametrize("row", ["..XX..XX", "XXXXXXXX", "........ top"])
def test_a_mistyped_first_row_is_not_taken_for_a_title(row):
    with pytest.raises(ValueError, match="Line 1, column"):
        SnakeMaze([row, *BOARD])


@pytest.mark.parametrize("title", ["Fortress", "X marks it", "XXX"])
def test_a_title_right_above_the_rows_is_still_one(title):
    assert SnakeMaze([title, "========", *BOARD]).name == SnakeMaze([title, *BOARD]).name == title


@pytest.mark.parametrize("kind", [GdeRun, SnakeRun])
def test_a_run_in_place_of_a_level_is_called_a_run(kind, tmp_path):
    GdeRun("First Jump", preset="Best").train(generations=1).save(tmp_path / "a.ncrun")
    with pytest.raises(ValueError, match="is a saved run"):
        kind(tmp_path / "a.ncrun")
