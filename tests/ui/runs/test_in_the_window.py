"""Runs in each game's real tab."""

import pytest
from PySide6.QtCore import Qt

from sandbox.games import EVOLVING_GAMES
from sandbox.state.playback import Pace
from sandbox.training.run import Goal
from sandbox.training.runfile import load_run, read_header, save_run
from sandbox.ui.notices import notice_of
from tests.drop_kit import drop
from tests.run_kit import assert_alike, find_game, trained

every_game = pytest.mark.parametrize("game", EVOLVING_GAMES)


@every_game
def test_a_dropped_run_trains_on_exactly_and_is_there_at_the_next_start(open_window, qtbot, tmp_path, game):
    save_run(tmp_path / "from a friend.ncrun", trained(game, 12))
    window = open_window(game)
    session = window.page.tab.session
    drop(window, tmp_path / "from a friend.ncrun")
    qtbot.waitUntil(lambda: session.snapshot.generation == 12)
    session.pursue(Goal(25))
    qtbot.waitUntil(lambda: not session.busy)
    assert window.close()
    assert_alike(load_run(session.path, find_game), trained(game))

    tab = open_window(game).page.tab
    tab.side_panels.choose("Runs")
    qtbot.waitUntil(lambda: tab.session.snapshot.generation == 25 and len(tab.runs.kept.runs) == 1)
    assert (tab.session.path, tab.form.settings) == (session.path, trained(game).settings)


@every_game
def test_pausing_saves(open_window, qtbot, game):
    window = open_window(game)
    tab = window.page.tab
    tab.state.set_pace(Pace.TURBO)
    qtbot.waitUntil(tab.session.path.exists)
    qtbot.mouseClick(tab.transport.start_button, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: not tab.session.busy)
    paused_at = tab.session.snapshot.generation
    qtbot.waitUntil(lambda: read_header(tab.session.path).present.generation == paused_at, timeout=3000)


def test_a_damaged_run_is_refused_and_the_open_one_stays(open_window, qtbot, tmp_path):
    save_run(file := tmp_path / "cut.ncrun", trained("snake"))
    file.write_bytes(file.read_bytes()[:-200])
    window = open_window("snake")
    window.page.tab.session.open(trained("snake", 12))
    drop(window, file)
    qtbot.waitUntil(lambda: "cut short" in notice_of(window).message.text())
    assert window.page.tab.session.snapshot.generation == 12
