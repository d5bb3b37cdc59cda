import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QToolButton

from sandbox.games.snake.rules import Fate
from sandbox.games.snake.settings import SnakeSettings
from sandbox.state.playback import NORMAL_SPEED, SPEEDS, Playback
from sandbox.ui.notices import notice_of

LONG = 60_000


def click(qtbot, owner, text, kind=QPushButton):
    button = next(each for each in owner.findChildren(kind) if each.text() == text and each.isVisible())
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)


@pytest.fixture
def tab(open_window, qtbot):
    """The champion has just set out on its lap."""
    tab = open_window("snake").page.tab
    tab.state.new_run(SnakeSettings.of(width=6, height=6))
    tab.state.set_speed(len(SPEEDS) - 1)
    tab.state.won.connect(lambda: tab.state.set_speed(NORMAL_SPEED))
    qtbot.mouseClick(tab.transport.start_button, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: "Here is the whole game" in notice_of(tab).message.text(), timeout=LONG)
    assert notice_of(tab).geometry().right() <= tab.arena.mapTo(tab.window(), tab.arena.rect().topRight()).x()
    assert tab.state.playback is Playback.REPLAYING and tab.state.tick < tab.state.length / 2
    assert tab.celebration.card is None
    return tab


def test_a_perfect_game_is_shown_whole_and_then_runs_on_behind_its_card(tab, qtbot):
    seconds = 0
    while not tab.celebration.card:
        tab.state.advance(0.1)
        seconds += 0.1
    assert 5 < seconds < 25
    qtbot.waitUntil(lambda: tab.arena.board.scene.fate is Fate.PERFECT)
    assert not notice_of(tab).isVisible()
    qtbot.waitUntil(lambda: tab.state.playback is Playback.REPLAYING, timeout=LONG)
    click(qtbot, tab.celebration.card, "Race it")
    assert tab.player.isVisible() and tab.state.playback is Playback.STOPPED


def test_skipping_the_lap_brings_the_full_board_and_the_card(tab, qtbot):
    click(qtbot, notice_of(tab), "Skip")
    assert tab.celebration.card and tab.state.playback is Playback.STOPPED
    qtbot.waitUntil(lambda: tab.arena.board.scene.fate is Fate.PERFECT)


@pytest.mark.parametrize("mode", ["Build", "Play"])
def test_another_mode_ends_the_lap(tab, qtbot, mode):
    click(qtbot, tab, mode, QToolButton)
    assert not (notice_of(tab).isVisible() or tab.celebration.card or tab.evolve.isChecked())
