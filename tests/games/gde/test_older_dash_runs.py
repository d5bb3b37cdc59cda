"""A run from before Dash's exact physics keeps its wins, says that it is scored again, and trains on."""

import pytest

from sandbox.games import find_game
from sandbox.games.gde.description import champion_of, show_progress
from sandbox.training.run import Goal, Run, fork, train
from sandbox.training.runfile import load_run, save_run
from sandbox.training.standing import standing_of
from tests.training.samples.make import FOLDER, SAVED_AT

WINNER = FOLDER / "gde-2-dash-won.ncrun"
NEWS = "Dash's physics became more exact"


@pytest.fixture
def old():
    return load_run(WINNER, find_game)


def true_score(run):
    return champion_of(run).play(run.levels[0]).trajectory.progress


def test_it_keeps_its_win_and_tells_what_its_champion_gets_today(old):
    standing = standing_of(old)
    assert not standing.won and standing.has_star and standing.earlier_win.score == "100%"
    assert old.history["won"][-1] and old.edits[-1].text.startswith(NEWS) and true_score(old) < 1
    caption = old.game.description.caption(old, len(old.history) - 1)
    assert caption.startswith(NEWS) and caption.endswith(f"had 100%, and now gets {show_progress(true_score(old))}.")


def test_every_way_of_going_on_scores_it_again_first(old):
    changed = Run(old)
    changed.change(old.settings.changed(mutation_rate=0.3))
    for start in (old, fork(old), fork(old, old.checkpoints[0]), changed.snapshot):
        run = train(start, Goal(start.generation + 1))
        assert run.epoch == 1 and run.score == pytest.approx(true_score(run), abs=1e-3)
        assert run.score >= true_score(start) - 1e-3
        assert run.game.description.caption(run, len(run.history) - 1).startswith(NEWS)


def test_it_wins_again_and_saving_logs_nothing_twice(old, tmp_path):
    save_run(tmp_path / "run.ncrun", old)
    again = load_run(tmp_path / "run.ncrun", find_game)
    first, second = (train(each, Goal(500, win=True)) for each in (old, again))
    assert again.edits == old.edits and first.history.packed.tolist() == second.history.packed.tolist()
    assert first.surely_won and first.generation > SAVED_AT


def test_a_classic_run_is_left_as_it_was():
    assert load_run(FOLDER / "gde-2-classic.ncrun", find_game).is_scored


def test_the_window_says_so(open_window, qtbot, tmp_path):
    (file := tmp_path / "old.ncrun").write_bytes(WINNER.read_bytes())
    window = open_window("gde")
    window.open_file(file)
    caption = window.page.tab.caption
    qtbot.waitUntil(lambda: caption.isVisible() and NEWS in caption.text, timeout=30_000)
    assert file.read_bytes() == WINNER.read_bytes()
