import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from sandbox.games.sorcerai import bots
from sandbox.games.sorcerai.gems import GEMS
from sandbox.games.sorcerai.saves import SavedRuns
from sandbox.sound.effects import Sound
from sandbox.tabs.sorcerai import canvas, drawing, table_layout
from sandbox.ui import motion
from sandbox.ui.notices import notice_of
from tests.tabs.sorcerai.sorcerai_kit import (
    LEFT,
    Key,
    begin,
    cast,
    click,
    keys,
    open_lab,
    open_post_mortem,
    play_out,
    press,
)


@pytest.fixture
def tab(open_window):
    return open_window("sorcerai").page.tab


def drag(spot, target):
    end = spot.mapFromGlobal(target.mapToGlobal(target.rect().center()))
    QTest.mousePress(spot, LEFT)
    QTest.mouseMove(spot, end)
    spot.window().grab()
    QTest.mouseRelease(spot, LEFT, pos=end)


def test_the_tutorial_by_clicks(tab):
    tab.quick_start()
    table = tab.table
    cast(tab, [0])
    assert "Not yet" in table.objection and not tab.play.game.casts
    for cell in (0, 6, 6):
        click(table.spot_of(cell))
    cast(tab, table.hint.marked)
    cast(tab, table.hint.marked)
    assert f"cost you {tab.play.game.casts[-1].error:.1f} points" in table.hint.text
    press(tab, "Next")
    cast(tab, table.hint.marked)
    cast(tab, [6])
    assert "Keep the Large Brilliant" in table.objection
    click(table.slots[0])
    cast(tab, [2, 4, 11])
    first_ante = dict(tab.interlude.figures)
    assert first_ante["Bonus"] == "+6"
    press(tab, "Climb on")
    play_out(tab, "planner")
    assert tab.interlude.title == "Ready" and tab.run is None
    assert first_ante["Cut to 42"] == "−" + dict(tab.interlude.figures)["Lost to cuts"]
    press(tab, "Once more")
    assert "Lesson 1 " in table.hint.title
    press(tab, "Skip tutorial")
    tab.quick_start()
    assert tab.run is tab.play


def test_a_won_run_by_clicks_then_its_post_mortem_and_history(tab, qtbot):
    begin(tab, "hard-21")
    play_out(tab, "planner")
    game = tab.play.game
    assert game.won and game.score == bots.play("planner", "hard", 21).score
    assert tab.interlude.title == "The Storm Breaks"
    open_post_mortem(tab, qtbot)
    view = tab.post_mortem
    assert view.review.played.cast.error == max(each.error for each in game.casts[1::2])
    click(view.steps[6])
    keys(Key.Key_Right)
    assert view.review.played.cast == view.review.planned.cast == game.casts[7]
    assert view.chart.beliefs[list(view.chart.marked)].sum() == pytest.approx(game.casts[7].prediction)
    view.grab()
    keys(Key.Key_Escape, Key.Key_Escape)
    press(tab, "History")
    qtbot.waitUntil(lambda: bool(tab.history.runs.records))
    assert tab.history.trophies.lines["hard"] == (True, f"Won, {drawing.points(game.score)}", "1 won of 1 played")
    press(tab, "Copy seed")
    assert QGuiApplication.clipboard().text() == "hard-21"
    press(tab, "Play this seed")
    press(tab, "Begin")
    assert (tab.run.game.stake, tab.run.game.seed) == ("hard", 21)


def test_a_lost_run_ends_and_cannot_be_continued(tab, qtbot):
    begin(tab, "master-2")
    play_out(tab, "random")
    assert tab.interlude.kicker.startswith("Lost in Ante")
    qtbot.waitUntil(lambda: drawing.points(bots.play("planner", "master", 2).score) in tab.interlude.footnote)
    press(tab, "Menu")
    assert "Continue" not in tab.title.buttons
    tab.save_work()
    assert [each.outcome for each in SavedRuns().history()[0]] == ["lost"]


def test_playing_by_keyboard_alone(tab):
    keys(Key.Key_Tab, Key.Key_Return, Key.Key_Return, Key.Key_Return)
    assert tab.screen_shown is tab.table
    keys(Key.Key_Right, Key.Key_Space, Key.Key_Down, Key.Key_Space, Key.Key_Right, Key.Key_Space)
    assert tab.play.picked == (0, 4, 5)
    keys(Key.Key_Backspace, Key.Key_Return)
    assert tab.table.reveal and tab.play.game.casts[0].cells == (0, 4)
    keys(Key.Key_Right)
    assert not tab.table.reveal


def test_pointing_at_a_gem_spells_out_its_sum(tab):
    begin(tab, "5")
    strip = tab.table.to_widget.mapRect(table_layout.SUM).toRect()
    pictures = []
    for _ in range(3):
        pictures.append(tab.table.grab(strip).toImage())
        keys(Key.Key_Right)
    assert pictures[0] != pictures[1] != pictures[2]


def test_dragging_taking_back_and_a_full_cauldron(tab):
    begin(tab, "5")
    table = tab.table
    drag(table.spot_of(3), table.slots[2])
    drag(table.spot_of(4), table.spot_of(9))
    assert tab.play.picked == (3,)
    drag(table.slots[0], table.spot_of(9))
    press(tab, "Cast")
    assert tab.play.picked == () and "Put a gem" in table.objection
    for cell in range(5):
        click(table.spot_of(cell))
    assert tab.play.picked == (0, 1, 2, 3) and "full" in table.objection


@pytest.mark.parametrize("key", ["size", "polish", "shape", "value"])
def test_sorting_moves_gems_and_changes_no_rule(tab, key):
    begin(tab, "5")
    grid = tab.play.game.grid
    press(tab, key.capitalize())
    shown = [GEMS[grid[cell]] for cell in tab.table.order]
    ranks = [gem.value if key == "value" else getattr(gem, key).number for gem in shown]
    assert ranks == sorted(ranks, reverse=True)
    click(tab.table.places[0])
    assert GEMS[grid[tab.play.picked[0]]] == shown[0] and tab.play.game.grid == grid
    assert shown[0].sum in tab.table.places[0].accessibleDescription()


def test_the_reveal_runs_by_itself_and_the_spell_settles_on_its_real_weights(tab, qtbot):
    begin(tab, "5")
    table = tab.table
    table.speed = 6
    click(table.spot_of(0))
    press(tab, "Cast")
    assert len(table.reveal.figures[0]) == 1
    qtbot.waitUntil(lambda: table.reveal is None and table.spell.cycle is None)
    assert table.spell.weights == pytest.approx(tab.play.game.training.weights)
    assert table.spell.unrest == 0


def test_repainting_only_what_changed_gives_the_whole_picture(tab):
    tab.start_tutorial()
    table = tab.table
    for step in (lambda: table.toggle(6), lambda: table.toggle(6), lambda: cast(tab, table.hint.marked)):
        table.grab()
        step()
        patched = table.grab().toImage()
        table.refresh()
        assert patched == table.grab().toImage()


def test_animation_leaves_no_trails_on_screen(tab, qtbot, monkeypatch):
    monkeypatch.setattr(canvas, "_AWAKE_SECONDS", 0.7)
    begin(tab, "hard-21")
    table, window = tab.table, tab.window()
    table.speed = 4
    cast(tab, bots.choose("planner", tab.play.game))
    for cell in bots.choose("planner", tab.play.game):
        click(table.spot_of(cell))
    press(tab, "Value")
    qtbot.wait(100)
    press(tab, "Cast")
    qtbot.waitUntil(lambda: not table.timer.isActive())
    board = table.to_widget.mapRect(table_layout.ANTE.united(table_layout.HELD)).toRect()
    area = board.translated(table.mapTo(window, QPoint()))

    def matches():
        images = window.screen().grabWindow(window.winId()).copy(area).toImage(), table.grab(board).toImage()
        on_screen, whole = (np.frombuffer(image.constBits(), np.uint8).astype(int) for image in images)
        return bool(abs(on_screen - whole).max() <= 1)  # a sprite that is repainted in part may round differently

    qtbot.waitUntil(matches)


def test_quitting_during_a_reveal_cannot_re_roll_it(open_window):
    first = open_window("sorcerai").page.tab
    begin(first, "9")
    cast(first, (0, 1))
    click(first.table.spot_of(7))
    press(first, "Cast")
    score = first.play.game.score
    first.window().close()
    second = open_window("sorcerai").page.tab
    assert second.screen_shown is second.table and second.play.game.score == score
    click(second.table.spot_of(8))
    second.window().close()
    assert open_window("sorcerai").page.tab.play.picked == (8,)


def test_a_damaged_save_is_set_aside_with_a_message(open_window, home):
    (home / "sorcerai").mkdir(parents=True)
    (home / "sorcerai" / "game 1.json").write_text("{broken")
    window = open_window("sorcerai")
    assert "set aside" in notice_of(window).message.text()
    begin(window.page.tab, "1")
    window.close()
    assert (home / "sorcerai" / "game 1 (set aside).json").read_text() == "{broken"


def test_a_failed_save_is_reported_and_the_run_goes_on(tab, home, qtbot):
    (home / "sorcerai").write_text("in the way")
    begin(tab, "1")
    cast(tab, (0,))
    qtbot.waitUntil(lambda: "kept in memory" in notice_of(tab).message.text())
    assert not tab.window().close()
    (home / "sorcerai").unlink()
    assert tab.window().close() and (home / "sorcerai" / "game 1.json").exists()


def test_a_bad_seed_is_explained_and_a_replaced_run_goes_to_the_history(tab):
    begin(tab, "1")
    cast(tab, (0,))
    press(tab, "Menu")
    press(tab, "New run")
    QTest.keyClicks(tab.setup.seed, "lucky")
    press(tab, "Begin")
    assert "A seed is" in tab.setup.error and tab.run.game.seed == 1
    tab.setup.seed.clear()
    press(tab, "Begin")
    assert [(each.seed, each.outcome) for each in tab.keeper.saves.history()[0]] == [(1, "unfinished")]


def test_watching_a_bot_leaves_the_run_alone(tab, qtbot):
    begin(tab, "1")
    run = tab.run
    press(tab, "Menu")
    press(tab, "Watch a bot")
    press(tab, "Classic")
    press(tab, "Greedy")
    QTest.keyClicks(tab.setup.seed, "3")
    press(tab, "Begin")
    press(tab, "Go in")
    press(tab, "Pause")
    click(tab.table.spot_of(0))
    assert not tab.table.bot_timer.isActive() and not tab.play.picked
    for text in ("Speed 1×", "Speed 3×", "Resume"):
        press(tab, text)
    qtbot.waitUntil(lambda: len(tab.play.game.casts) > 4, timeout=20_000)
    assert tab.play.game.casts[:5] == bots.play("greedy", "standard", 3).casts[:5]
    tab.window().tabs.setCurrentIndex(0)
    assert not (tab.table.bot_timer.isActive() or tab.table.timer.isActive())
    assert tab.run is run and not run.game.casts


def test_animation_comes_to_rest_and_wakes_on_input(tab, qtbot, monkeypatch):
    monkeypatch.setattr(canvas, "_AWAKE_SECONDS", 0.1)
    tab.title.wake()
    qtbot.waitUntil(lambda: not tab.title.timer.isActive())
    QTest.mouseClick(tab.title, LEFT, pos=QPoint(700, 100))
    assert tab.title.timer.isActive()


def test_a_score_never_seems_to_reach_a_threshold_that_it_missed():
    assert (drawing.points(24.97), drawing.shortfall(0.03), drawing.points(25.0), drawing.points(-1.2)) == (
        "24.9",
        "0.1",
        "25.0",
        "−1.2",
    )


def test_the_self_test_passes_and_every_control_is_described_and_fits(tab, qtbot):
    tab.show_setup()
    for condition in tab.self_test():
        qtbot.waitUntil(lambda condition=condition: bool(condition()), timeout=20_000)
    smallest = tab.window().minimumSizeHint()
    assert smallest.width() < 1280 and smallest.height() < 720
    assert tab.minimumSizeHint().width() <= 895 and tab.minimumSizeHint().height() <= 440
    for button in tab.findChildren(QAbstractButton):
        assert not button.text() or (button.accessibleName() and button.toolTip())


def test_a_lost_run_opens_on_the_cast_that_lost_it(tab, qtbot):
    begin(tab, "hard-3")
    play_out(tab, "greedy")
    open_post_mortem(tab, qtbot)
    assert not tab.play.game.won and tab.post_mortem.step == len(tab.play.game.casts) - 1
    press(tab, "Costliest error")
    assert tab.post_mortem.step == 1


def test_a_run_left_for_a_new_one_is_continued_from_the_history(tab, qtbot):
    def history_shows(seeds):
        press(tab, "Menu")
        press(tab, "History")
        qtbot.waitUntil(lambda: [each.seed for each in tab.history.runs.records] == seeds)

    begin(tab, "1")
    cast(tab, (0,))
    press(tab, "Menu")
    begin(tab, "2")
    cast(tab, (3, 4))
    history_shows([1])
    press(tab, "Continue")
    qtbot.waitUntil(lambda: tab.screen_shown is tab.table)
    assert [each.cells for each in tab.run.game.casts] == [(0,)]
    play_out(tab, "random")
    history_shows([1, 2])
    assert not tab.history.buttons["Continue"].isEnabled()
    tab.save_work()
    assert [(each.seed, each.outcome) for each in SavedRuns().history()[0]] == [(1, "lost"), (2, "unfinished")]


def hold(key, repeats=5):
    """As a keyboard does it, each event going to whatever has the focus by then."""
    down, up = QEvent.Type.KeyPress, QEvent.Type.KeyRelease
    for kind, repeated in ((down, False), *[(up, True), (down, True)] * repeats, (up, False)):
        QApplication.sendEvent(QApplication.focusWidget(), QKeyEvent(kind, key, Qt.KeyboardModifier(0), "", repeated))


def test_a_held_key_acts_once(tab, qtbot):
    press(tab, "New run")
    tab.setup.seed.setFocus()
    hold(Key.Key_Return)
    assert tab.screen_shown is tab.interlude
    hold(Key.Key_Return)
    keys(Key.Key_Right)
    hold(Key.Key_Space)
    assert tab.play.picked == (0,)
    hold(Key.Key_Return)
    assert tab.table.reveal and len(tab.play.game.casts) == 1
    tab.start("standard", 1, "greedy")
    tab.show_table()
    hold(Key.Key_Space)
    assert tab.play.paused
    lab = open_lab(tab, qtbot)
    lab.chart.setFocus()
    hold(Key.Key_Space)
    hold(Key.Key_Enter)
    assert len(lab.gems) == 2
    lab.tray.setFocus()
    hold(Key.Key_Space)
    assert len(lab.gems) == 1


def test_gems_the_cast_and_the_reveal_are_heard(tab, heard):
    begin(tab, "7")
    cast(tab, (0, 1))
    assert heard == [Sound.GEM, Sound.GEM, Sound.CAST, Sound.REVEAL]


def test_reduced_motion_stills_what_decorates_and_the_game_goes_on(tab, qtbot):
    motion.set_reduced(True)
    begin(tab, "7")
    click(tab.table.spot_of(0))
    press(tab, "Cast")
    qtbot.waitUntil(lambda: tab.table.reveal is None, timeout=30_000)
    assert tab.table.clock == 0 and len(tab.table.game.casts) == 1
