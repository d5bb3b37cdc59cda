"""A run that won keeps its win and its level, and never claims that it won the level as it is now."""

from dataclasses import replace

import pytest

import neurocade
from levels.bundled import bundled_level
from levels.model import Level
from sandbox.games import find_game
from sandbox.storage.errors import UserError
from sandbox.training import history, past_levels
from sandbox.training.run import Goal, Run, fork, train
from sandbox.training.runfile import header_of, load_run, read_header, save_run
from sandbox.training.runs import run_store
from sandbox.training.runs.comparison import Contender
from sandbox.training.standing import EarlierWin, Standing, standing_of
from tests.run_kit import blank, caller, edit_header, trained
from tests.training.test_changes import LEVEL, go_on, walled, won


def edited(start, level=None):
    run = Run(start)
    run.change(levels=(level or walled(LEVEL),), text="Paint")
    return run


def reopened(run, tmp_path):
    save_run(tmp_path / "run.ncrun", run)
    return load_run(tmp_path / "run.ncrun", find_game)


def test_an_edit_leaves_the_win_with_the_level_as_it_was(tmp_path):
    start = won()
    assert standing_of(start) == Standing("100%", won=True) and standing_of(start).brief("Neon Run") == "★ 100%"
    run, win = edited(start), EarlierWin("Neon Run", start.generation, "100%")
    assert standing_of(reopened(run.snapshot, tmp_path)) == Standing(earlier_win=win)
    assert read_header(tmp_path / "run.ncrun").standing.brief("Neon Run") == "★ 100% before edit"

    standing = standing_of(reopened(go_on(run, 5), tmp_path))
    assert (standing.won, standing.earlier_win) == (False, win)
    assert standing.text == f"{standing.score}; won Neon Run as it was in generation {start.generation}"
    assert Contender.of(run.snapshot).standing == standing

    run.change(levels=(LEVEL,), text="Undo")
    assert standing_of(run.snapshot).earlier_win == win
    assert standing_of(go_on(run, 1)) == Standing("100%", won=True)


def test_a_win_keeps_the_name_of_its_own_level():
    run = edited(won())
    run.rename_level(0, Level.of("Renamed", walled(LEVEL).obstacles))
    forked = fork(won(), levels=(bundled_level("Stairway"),))
    for each in (run.snapshot, forked):
        assert not each.surely_won and standing_of(each).brief(each.subject) == "★ 100% on Neon Run"


def test_a_win_is_described_with_the_settings_that_it_had(tmp_path):
    start = train(replace(blank("gde", held_out=1), levels=(bundled_level("First Jump"), LEVEL)), Goal(win=True))
    forked = reopened(fork(start, levels=(LEVEL,)), tmp_path)
    assert forked.settings.held_out == 0 and standing_of(forked).earlier_win.subject == "First Jump"


def test_no_number_of_edits_and_no_size_of_level_loses_the_win(monkeypatch, tmp_path):
    monkeypatch.setattr(past_levels, "MOST_BYTES", 0)
    monkeypatch.setattr(history, "CHAMPIONS_KEPT", 3)
    monkeypatch.setattr(history, "KEPT_PER_OCTAVE", 1)
    start = won()
    run = Run(start)
    for edit in range(40):
        run.change(levels=(walled(LEVEL, 225 + 5 * edit),))
        go_on(run, 2)
    loaded = reopened(run.snapshot, tmp_path)
    [row] = loaded.history.winner_rows
    assert loaded.history.entry(row).tobytes() == start.champion.tobytes()
    assert loaded.levels_in(0)[0].same_as(LEVEL) and len(loaded.past_levels) == 2
    assert standing_of(loaded).earlier_win == EarlierWin("Neon Run", start.generation, "100%")


@pytest.mark.parametrize(("case", "change"), [("snake", {"apple_reward": 3}), ("battle", {"population": 6})])
def test_a_generation_keeps_the_settings_that_it_had(case, change, tmp_path):
    start = trained(case, 3)
    run = Run(start)
    run.change(start.settings.changed(**change))
    loaded = reopened(go_on(run, 2), tmp_path)
    assert [loaded.settings_in(each) for each in (1, 3, 4)] == [start.settings, start.settings, loaded.settings]


def test_earlier_settings_that_do_not_fit_the_population_are_refused(tmp_path):
    run = trained("snake", 3)
    save_run(path := tmp_path / "run.ncrun", run)
    edit_header(
        path, lambda header: header["content"].update(past_settings={"1": run.settings.values() | {"population": 64}})
    )
    with pytest.raises(UserError, match="an earlier setting"):
        load_run(path, find_game)


def test_the_commands_and_python_say_which_level_was_won(monkeypatch, capsys, tmp_path):
    start, call = won(), caller(monkeypatch, capsys, tmp_path)
    save_run(path := run_store.new_run_path("gde"), edited(start).snapshot)
    win = f"Neon Run as it was in generation {start.generation}"
    for [row] in (call("runs"), call("compare", path)):
        assert (row["won"], row["verdict"], row["earlier_win"]) == (False, "not_won", win)
    run = neurocade.GdeRun.load(path)
    assert (run.won, run.score, run.earlier_win) == (False, None, win)


def test_an_older_file_gets_its_win_back_in_the_list_and_is_left_as_it_is():
    run = edited(won()).snapshot
    save_run(path := run_store.new_run_path("gde"), run)
    edit_header(
        path, lambda header: [header["content"].pop(name) for name in ("doubt", "earlier_win", "past_settings")]
    )
    stored = path.read_bytes()
    [listed] = run_store.listed_runs("gde", find_game, pytest.fail)
    assert listed.header.standing == header_of(run).standing and listed.header.standing.has_star
    assert path.read_bytes() == stored


def test_listing_the_files_of_today_needs_no_game():
    save_run(run_store.new_run_path("gde"), edited(won()).snapshot)
    assert run_store.listed_runs("gde", pytest.fail, pytest.fail)[0].header.standing.has_star
