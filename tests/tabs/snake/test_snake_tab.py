import threading

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QLabel, QPushButton, QToolButton

from sandbox.games.snake.rules import NORTH, WEST, Fate, places
from sandbox.games.snake.settings import SnakeSettings
from sandbox.state.playback import SPEEDS
from sandbox.tabs.snake import exports
from sandbox.tabs.snake.exam_dialog import ExamDialog
from sandbox.tabs.snake.first_win import praise
from sandbox.ui import theme
from tests.snake_kit import trained, winner

Key = Qt.Key


@pytest.fixture
def tab(open_window):
    return open_window("snake").page.tab


@pytest.fixture
def press(qtbot, tab):
    def press(*keys, modifier=Qt.KeyboardModifier.NoModifier):
        for key in keys:
            qtbot.keyClick(QApplication.focusWidget() or tab, key, modifier)

    return press


def click(qtbot, widget, point=None):
    qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point or widget.rect().center())


def test_watch_goes_from_nothing_to_a_celebration(tab, qtbot):
    assert "Press Start" in tab.arena.board.picture.banner and not tab.exam.isEnabled()
    tab.state.new_run(SnakeSettings.of(width=6, height=6))
    tab.state.set_speed(len(SPEEDS) - 1)
    click(qtbot, tab.transport.start_button)
    qtbot.waitUntil(lambda: tab.celebration.card is not None, timeout=60_000)
    assert not tab.state.playback.trains and tab.arena.board.scene.fate is Fate.PERFECT
    assert any("The champion filled the board" in each.text() for each in tab.celebration.card.findChildren(QLabel))
    assert tab.celebration.card.width() <= tab.arena.minimumWidth()
    click(qtbot, next(each for each in tab.celebration.card.findChildren(QPushButton) if each.text() == "Race it"))
    assert tab.player.isVisible() and tab.player.rival_board.isVisible()


@pytest.mark.parametrize(("count", "words"), [(0, "but in none of the 8"), (1, "in 1 of the 8"), (8, "in all 8")])
def test_the_celebration_makes_sense_for_any_count(count, words):
    assert f"{words} unseen games" in praise(count, 8)


def test_turbo_names_the_generation_of_the_perfect_game(tab, qtbot):
    def notices():
        return [each.text() for each in tab.window().findChildren(QLabel) if each.text().startswith("A perfect game")]

    tab.state.new_run(SnakeSettings.of(width=6, height=6))
    click(qtbot, next(each for each in tab.findChildren(QToolButton) if each.text() == "Turbo"))
    qtbot.waitUntil(lambda: bool(notices()), timeout=60_000)
    history = tab.state.run.history
    assert any(f" in generation {number:,}!" in notices()[0] for number in history["tested_in"][history["won"] > 0])


def test_the_self_test_passes(tab, qtbot):
    for condition in tab.self_test():
        qtbot.waitUntil(lambda condition=condition: bool(condition()), timeout=30_000)


def test_inspecting_a_snake_by_mouse_and_by_keys(tab, qtbot, press):
    tab.session.open(trained(40))
    wall, board = tab.arena.population, tab.arena.board
    tab.state.seek(12)
    champion = tab.arena.network.graph
    click(qtbot, wall, wall.board_of(17).center().toPoint())
    assert board.picture.title.startswith("Snake 18") and tab.state.is_pinned and tab.arena.network.graph != champion
    qtbot.waitUntil(lambda: wall.replay.tick == 12)
    assert board.scene.head == tuple(places(wall.replay.games[17]["head"]))
    press(Key.Key_Right)
    assert wall.selected == 18
    press(Key.Key_Escape)
    assert board.picture.title.startswith("Leader") and tab.arena.network.graph == champion


def test_scrubbing_shows_the_move_that_the_network_then_makes(tab, press):
    tab.session.open(winner())
    for _ in range(12):
        before = tab.arena.board.scene
        press(Key.Key_Right, modifier=Qt.KeyboardModifier.AltModifier)
        assert tab.arena.board.scene.heading == (before.heading + before.sensed.thought.scores.argmax() - 1) % 4
    press(Key.Key_Left, modifier=Qt.KeyboardModifier.AltModifier)
    assert tab.arena.board.scene.body.tolist() == before.body.tolist()


def test_small_boards_dim_as_they_die(tab, qtbot):
    tab.session.open(trained(25, "classic"))
    wall = tab.arena.population

    def floors():
        image = wall.grab().toImage()
        return [image.pixelColor(wall.board_of(each).bottomRight().toPoint() - QPoint(1, 1)) for each in wall.members]

    assert wall.board_of(3).bottom() < wall.board_of(4).top() == wall.board_of(9).top()  # four above their six
    assert floors().count(theme.SLATE) >= 9
    tab.state.seek(tab.state.length)
    qtbot.waitUntil(lambda: wall.replay.tick == tab.state.length)
    assert theme.SLATE not in floors()


@pytest.mark.parametrize(
    "changes",
    [
        {"food_line": True, "width": 7, "height": 40},
        {"breeding": "genetic", "network": "two", "population": 1000, "width": 5, "height": 5},
        {"breeding": "averaging", "population": 4, "hidden": 32, "width": 40, "height": 40},
    ],
)
def test_odd_mixes_can_be_watched(tab, qtbot, changes):
    tab.session.open(trained(3, **changes))
    for generation in (2, 3):
        tab.state.go_to(generation)
        tab.state.seek(0.5)
        wall = tab.arena.population
        assert all(wall.rect().contains(wall.board_of(each).toRect()) for each in wall.members)
        with_senses = tab.arena.board.grab().toImage()
        tab.arena.senses.trigger()
        assert tab.grab() and tab.arena.board.grab().toImage() != with_senses
        tab.arena.senses.trigger()


def test_pointing_at_a_sense_shows_its_group_alone(tab):
    tab.session.open(winner())
    tab.arena.network.point_at(next(each for each in tab.arena.network.graph.nodes if each.label == "odd left"))
    assert tab.arena.board.picture.only_group == "parity"


def test_each_plot_fills_when_chosen(tab, qtbot):
    tab.window().resize(1280, 720)
    tab.session.open(trained(40))
    for index, plot in enumerate(tab.plots):
        click(qtbot, tab.chart_panel.tabs, tab.chart_panel.tabs.tabRect(index).center())
        qtbot.waitUntil(lambda plot=plot: plot.shown is not None and plot.shown[0].generation == 40)
    assert tab.plots[0].data("unseen")[1].tolist() == trained(40).history["score"].tolist()


def test_quick_turns_are_buffered_and_reversing_is_ignored(tab, press):
    press(Key.Key_F7, Key.Key_Left, Key.Key_W, Key.Key_A, Key.Key_D)
    headings = []
    for _ in range(3):
        tab.player.advance()
        headings.append(tab.player.game["heading"])
    assert headings == [NORTH, WEST, WEST]


def test_space_pauses_the_game_and_not_the_training(tab, qtbot, press):
    press(Key.Key_F7, Key.Key_Space)
    qtbot.waitUntil(lambda: bool(tab.player.game["steps"] > 0))
    press(Key.Key_Space)
    assert not tab.player.is_running and not tab.state.playback.trains
    press(Key.Key_Space, Key.Key_F6)
    assert not tab.player.is_running and tab.arena.isVisible()


def test_a_race_has_the_same_apple_and_keeps_the_best_score(tab, qtbot, press):
    tab.session.open(winner())
    press(Key.Key_F7)
    player, keys = tab.player, (Key.Key_Right, Key.Key_Down, Key.Key_Left, Key.Key_Up)
    player.race.click()
    assert player.board.scene.apple == player.rival_board.scene.apple
    while not player.apples:  # it copies the champion
        press(keys[(player.game["heading"] + player.rival.thought().turn) % 4])
        player.advance()
        if player.game["fate"] != Fate.ALIVE:
            player.new_game()
    while player.game["fate"] == Fate.ALIVE:
        player.advance()
    apples = player.apples
    assert "the champion" in player.board.picture.banner and "new best" in player.board.picture.banner
    press(Key.Key_Space)
    assert player.apples == 0 and player.board.picture.subtitle.endswith(f": {apples}")


def test_the_exam_on_another_board(tab, qtbot, press):
    tab.session.open(winner())
    press(Key.Key_F8)
    dialog = tab.findChild(ExamDialog)
    qtbot.waitUntil(lambda: dialog.results is not None)
    assert len(dialog.results) == 1000 and "of 33 apples" in dialog.verdict.text()
    dialog.across.setValue(9)
    dialog.games.setValue(50)
    click(qtbot, dialog.run)
    qtbot.waitUntil(lambda: len(dialog.results) == 50)
    assert f"{np.mean(dialog.results['apples']):.1f} of 51 apples" in dialog.verdict.text()
    dialog.close()


def test_closing_the_exam_stops_it(tab, qtbot, press):
    tab.session.open(winner())
    press(Key.Key_F8)
    dialog = tab.findChild(ExamDialog)
    dialog.games.setValue(1_000_000)
    click(qtbot, dialog.run)
    dialog.close()
    qtbot.waitUntil(lambda: not any(each.name == "neurocade-task" for each in threading.enumerate()))


def test_the_replay_and_the_network_are_exported(qapp, tmp_path):
    frames = list(exports.replay_frames(winner()))
    assert 100 < len(frames) <= 400 and frames[0] != frames[50] != frames[-1]
    exports.save_network(tmp_path / "network.svg", winner())
    assert "odd left" in (tmp_path / "network.svg").read_text()
