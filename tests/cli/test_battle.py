"""`battle train`, `battle test`, `battle tournament`, and what a battle run exports."""

import pytest
from PIL import Image

from sandbox.games.snake.battle.contests import contest
from sandbox.games.snake.battle.players import BattlePlayer
from sandbox.training.runfile import save_run
from tests.games.snake.battle.battle_kit import load_module
from tests.run_kit import caller, trained


@pytest.fixture
def call(monkeypatch, capsys, tmp_path):
    for name, run in {"a": trained("battle"), "b": trained("battle-four"), "solo": trained("snake")}.items():
        save_run(tmp_path / f"{name}.ncrun", run)
    return caller(monkeypatch, capsys, tmp_path)


def test_train_reports_and_its_run_is_tested_with_as_many_snakes(call):
    [row] = call("battle", "train", "--snakes", 3, "--population", 4, "--generations", 3, "--out", "c.ncrun")
    assert (row["generations"], row["run"]) == (3, "c.ncrun") and row["turns"] > 0 < row["seconds"]
    assert call("battle", "test", "c.ncrun", "--against", "Hungry", "--games", 5)[0]["snakes"] == 3


@pytest.mark.parametrize("against", ["hungry", "careful", "lookahead", "b.ncrun"])
def test_test_gives_the_rates_of_wins_and_draws(call, against):
    rival = trained("battle-four") if against.endswith(".ncrun") else against
    tally = contest(BattlePlayer.of(trained("battle")), BattlePlayer.of(rival), 2, 40, 7)
    [row] = call("battle", "test", "a.ncrun", "--against", against, "--games", 40, "--seed", 7)
    assert (row["win_rate"], row["draw_rate"]) == (tally.wins / 40, tally.draws / 40)


def test_a_tournament_prints_its_table(call):
    first, second = call("battle", "tournament", "a.ncrun", "b.ncrun", "--games", 31)
    assert first["points"] >= second["points"] == 31 - first["points"] and first["wins"] == second["losses"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["train", "--snakes", "5"], "from 2 to 4"),
        (["test", "a.ncrun", "--against", "carefull"], "hungry, careful, lookahead"),
        (["test", "solo.ncrun", "--against", "careful"], "a run of snake, not of battle"),
        (["tournament", "a.ncrun"], "from 2 to 32 runs"),
    ],
)
def test_bad_input_gives_the_cause(call, arguments, cause):
    assert cause in call("battle", *arguments, ok=False)


def test_every_export_is_written(qapp, call, tmp_path):
    call("export", "b.ncrun", "snake.py", "match.gif", "plots.png", "history.csv")
    call("export", "b.ncrun", "network.svg", "--champion")
    assert callable(load_module(tmp_path / "snake.py").move) and "territory" in (tmp_path / "network.svg").read_text()
    with Image.open(tmp_path / "match.gif") as gif:
        assert gif.n_frames > 1


def test_comparing_ratings_says_that_they_do_not_compare(cli, tmp_path):
    for name, generations in (("a.ncrun", 12), ("b.ncrun", 25)):
        save_run(tmp_path / name, trained("battle", generations))
    assert "only against its own past" in cli("compare", "a.ncrun", "b.ncrun").stderr
