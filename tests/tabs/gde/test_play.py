from dataclasses import replace
from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from levels.bundled import bundled_level
from levels.dash.gmd import new_dash_level
from levels.dash.source import Start
from levels.model import DASH, Level
from sandbox.games.gde.rules.happenings import Happening
from sandbox.games.gde.solver.verdict import solve
from sandbox.tabs.gde.editing.level_list import record_tags
from sandbox.tabs.gde.level_records import ATTEMPTS, BEST_PERCENT, coin_figure, level_records, undoubted_percent
from sandbox.tabs.gde.play import GdePlayView
from sandbox.tabs.gde.state import Mode
from sandbox.ui.notices import notice_of

INPUTS = [Qt.Key.Key_Space, Qt.Key.Key_Up, Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton]
DOUBT_ON_TOUCH = ["1,3033,2,315,3,15,11,1,51,4", "1,1,2,500,3,400,57,4"]  # a keyframe trigger, and its block


@pytest.fixture
def view(qtbot):
    view = GdePlayView()
    qtbot.addWidget(view)
    view.set_up(Level.of("", [(5025, 0, 1)]), None)
    view.start()
    yield view
    view.pause()


@pytest.mark.parametrize(("held", "tapped"), [(a, b) for a in INPUTS for b in INPUTS if a is not b])
def test_it_jumps_for_as_long_as_anything_is_held(view, qtbot, held, tapped):
    def send(what, source):
        getattr(qtbot, ("key" if isinstance(source, Qt.Key) else "mouse") + what)(view, source)

    def jumps_after(*events):
        for event in events:
            event()
        for _ in range(100):
            view.advance()
        return len(view.attempt.trajectory.jumps)

    assert jumps_after(partial(send, "Press", held), partial(send, "Click", tapped)) == 3
    assert jumps_after(partial(send, "Release", held)) == 3


def test_the_card_for_a_win_fits_the_smallest_view(view):
    view.resize(400, 150)
    view.set_up(Level.of(""), None)
    while not view.attempt.is_over:
        view.advance()
    assert view.size().toTuple() == (400, 150) and view.rect().contains(view.celebration.card.geometry())


SPIKE_AT_HALF = ["1,1329,2,300,3,15", "1,8,2,1500,3,15", "1,29,2,2970,3,15"]


def run_for(view, ticks):
    for _ in range(ticks):
        view.advance()


def tap(view, qtbot):
    qtbot.keyClick(view, Qt.Key.Key_Space)


def clear_the_spike(view, qtbot):
    while view.attempt.x < 2390:
        view.advance()
    tap(view, qtbot)
    run_for(view, 2000)


def record_of(level):
    return [level_records().get(level.fingerprint, each) for each in (BEST_PERCENT, ATTEMPTS, coin_figure(0))]


def play(view, level, *place):
    view.set_up(level, None, *place)
    view.start()
    return level


@pytest.mark.parametrize("phase", range(4))
def test_a_tap_between_two_decisions_counts(view, qtbot, phase):
    play(view, new_dash_level("", SPIKE_AT_HALF))
    run_for(view, 8 + phase)
    tap(view, qtbot)
    run_for(view, 10)
    assert view.attempt.body["y"] > 0


def test_letting_go_between_two_decisions_to_press_again_is_a_second_flap(view, qtbot):
    heard = []
    view.happened.connect(heard.append)
    play(view, new_dash_level("", SPIKE_AT_HALF, Start(mode=3)))
    for _ in range(2):
        qtbot.keyPress(view, Qt.Key.Key_Space)
        run_for(view, 21)
        qtbot.keyRelease(view, Qt.Key.Key_Space)
    assert heard == [Happening.JUMP] * 2


@pytest.mark.parametrize("rate", [30, 60, 75, 144])
def test_the_game_keeps_its_pace_at_any_refresh_rate(view, rate):
    play(view, new_dash_level("", SPIKE_AT_HALF))
    for _ in range(2 * rate):
        view._frame(1 / rate)
    assert view.attempt.ticks in (479, 480)


def test_everything_is_announced_in_order(view, qtbot):
    heard = []
    view.happened.connect(heard.append)
    pieces = ["1,35,2,405,3,2", "1,36,2,750,3,45", "1,201,2,1005,3,45"]
    play(view, new_dash_level("", SPIKE_AT_HALF + pieces))
    run_for(view, 575)
    tap(view, qtbot)
    clear_the_spike(view, qtbot)
    assert [each.name for each in heard] == ["COIN", "PAD", "ORB", "PORTAL", "JUMP", "WIN"]
    play(view, Level.of("", [(1025, 0, 1)]))
    tap(view, qtbot)
    run_for(view, 300)
    assert heard[6:] == [Happening.JUMP, Happening.DEATH]


def test_a_record_follows_the_obstacles_and_not_the_name_and_coins_count_at_the_finish(view, qtbot):
    level = play(view, new_dash_level("One", SPIKE_AT_HALF))
    run_for(view, 2000)
    assert record_of(level) == [49, 1, None] and view.game.coins == {0}
    view.retry()
    assert not view.game.coins
    clear_the_spike(view, qtbot)
    assert record_of(replace(level, name="Another")) == [100, 2, 1]
    assert record_of(level.with_obstacles(level.obstacles[1:])) == [None] * 3


def test_practice_and_a_start_from_the_cursor_set_no_record(view, qtbot):
    level = play(view, new_dash_level("", SPIKE_AT_HALF), 2000, 0)
    clear_the_spike(view, qtbot)
    assert view.attempt.trajectory.won
    play(view, level)
    view.practice.trigger()
    clear_the_spike(view, qtbot)
    assert view.attempt.trajectory.won and record_of(level) == [None] * 3
    view.practice.trigger()
    assert view.attempt.x == 0 and not view.game.checkpoints.placed and view.game.counts


@pytest.mark.parametrize("name", ["Neon Run", "Grand Tour"])
def test_automatic_checkpoints_leave_time_to_react(view, name):
    level = play(view, bundled_level(name))
    view.practice.trigger()
    held, button = set(solve(level).path.jumps), view.game.button
    while not view.attempt.is_over:
        if view.attempt.reads_button:
            (button.press if view.attempt.ticks in held else button.release)("key")
        view.advance()
    placed = view.game.checkpoints.placed
    assert view.attempt.trajectory.won and len(placed) >= 3
    button.release("key")
    while placed:
        view.game.attempt, _ = view.game.checkpoints.resume(level, None)
        run_for(view, int(0.4 * view.attempt.rules.ticks_per_second))
        assert not view.attempt.is_over
        placed.pop()


@pytest.mark.parametrize("by_key", [True, False])
def test_checkpoints_are_placed_and_removed_in_the_window(open_window, qtbot, by_key):
    tab = open_window("gde").page.tab
    tab.state.set_mode(Mode.PLAY)
    view = tab.player
    qtbot.waitUntil(view.hasFocus)

    def use(command):
        (button,) = (each for each in view.findChildren(QToolButton) if each.defaultAction() is command)
        if by_key:
            qtbot.keySequence(view, command.shortcut())
        else:
            qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    start = view.attempt.x
    run_for(view, 30)
    here = view.attempt.x
    use(view.add_checkpoint)
    run_for(view, 1000)
    view.retry()
    assert view.practice.isChecked() and view.attempt.x == here > start and view.hasFocus()
    use(view.remove_checkpoint)
    view.retry()
    assert view.attempt.x == start
    use(view.practice)
    run_for(view, 1000)
    percent = view.game.percent
    assert record_tags(tab.state.level.fingerprint)[0][0] == f"you: {percent}% · 2 attempts"


def test_the_list_narrows_to_one_rule_set_and_keeps_the_open_level(open_window):
    levels = open_window("gde").page.tab.edit_mode.library
    levels.group.setCurrentIndex(levels.group.findData(DASH))
    listed = [entry for row, entry in enumerate(levels.entries) if not levels.list.isRowHidden(row)]
    assert listed == [each for each in levels.entries if each.name == "Neon Run" or each.level().rules == DASH]
    assert len(listed) < len(levels.entries)


def test_a_finish_through_a_doubt_is_no_record(view):
    level = new_dash_level("", [*DOUBT_ON_TOUCH, "1,5,2,600,3,15"])
    undoubted = undoubted_percent(level)
    view.show()

    def finish(*presses):
        view.set_up(level, None)
        view.start()
        while not view.attempt.is_over:
            (view.game.button.press if view.attempt.ticks in presses else view.game.button.release)(0)
            view.advance()
        return record_tags(level.fingerprint, undoubted)[0][0]

    assert finish() == "you: can't tell past 45%" and not view.celebration.isVisible()
    assert "because of a keyframe trigger" in notice_of(view).message.text()
    assert finish(*solve(level).path.jumps) == "you: 100% · 2 attempts" and view.celebration.isVisible()


def test_an_older_record_is_sure_only_up_to_the_first_doubt():
    level = new_dash_level("", ["1,4600,2,325,3,15", "1,5,2,600,3,15"])
    level_records().note(level.fingerprint, BEST_PERCENT, 100)
    assert record_tags(level.fingerprint, undoubted_percent(level))[0][0] == "you: can't tell past 46%"


def test_a_coin_is_taken_where_it_has_moved_to_and_stays_taken_at_a_checkpoint(view):
    sinks, rises = "1,901,2,0,3,0,51,1,29,-200,10,0.2", "1,901,2,0,3,0,51,2,29,200,10,0.2"
    coins = ["1,1329,2,300,3,215,57,1", "1,1329,2,400,3,15,57,2"]
    play(view, new_dash_level("", [sinks, rises, *coins, "1,8,2,700,3,15"]))
    run_for(view, 400)
    view.add_checkpoint.trigger()
    moment = view.game.moment(0)
    run_for(view, 400)
    view.retry()
    assert view.game.coins == {0} and view.game.moment(0).gone == moment.gone == {2}
    assert (view.game.moment(0).poses == moment.poses).all() and moment.poses["y"].any()


def test_a_large_level_starts_to_move_once_it_is_ready(view, qtbot):
    filler = [f"1,5,2,{each},3,500" for each in range(4000)]
    play(view, new_dash_level("", ["1,901,2,0,3,0,51,1,29,90", "1,8,2,300,3,15,57,1", *filler]))
    view.pause()
    assert view.game.moment(0) is None and not view.grab().isNull()
    qtbot.waitUntil(lambda: view.game.show is not None, timeout=30_000)
    run_for(view, 30)
    assert view.game.moment(0).poses["y"].max() == 150
