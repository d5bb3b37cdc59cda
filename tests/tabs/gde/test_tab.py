"""The GDE tab in the real window, by clicks and keys."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QApplication

from levels.bundled import bundled_level
from levels.files import format_level
from levels.model import Kind, Level
from sandbox.games.gde.description import champion_of
from sandbox.games.gde.diagnosis import Cause
from sandbox.games.gde.rules.rule_set import DEAD
from sandbox.games.gde.solver.verdict import solve
from sandbox.state.playback import SPEEDS
from sandbox.tabs.gde import line_up
from sandbox.tabs.gde.inspector.creature.eyes import eye_point
from sandbox.tabs.gde.state import Mode
from sandbox.training.run import Goal
from sandbox.ui.notices import notice_of
from tests.creature_kit import creature_of, replay

LEFT = Qt.MouseButton.LeftButton
LONG = 30_000
WALL = Level.of("Wall", [(625, 50 * row, Kind.BOX) for row in range(8)])


@pytest.fixture
def window(open_window, qtbot):
    window = open_window("gde")
    qtbot.waitUntil(lambda: not window.page.tab.state.is_preparing, timeout=LONG)
    return window


@pytest.fixture
def tab(window):
    return window.page.tab


@pytest.fixture
def press(qtbot):
    return lambda key, *modifiers: qtbot.keyClick(QApplication.focusWidget(), key, *modifiers)


@pytest.fixture
def click(qtbot):
    def click(parent, name):
        (found,) = (
            each for each in parent.findChildren(QAbstractButton) if each.accessibleName() == name and each.isVisible()
        )
        qtbot.mouseClick(found, LEFT)

    return click


@pytest.fixture
def train(tab, qtbot):
    def train(**goal):
        tab.session.pursue(Goal(**goal))
        qtbot.waitUntil(lambda: not tab.session.busy, timeout=LONG)
        tab.state.follow()
        qtbot.waitUntil(lambda: tab.evolve_mode.ranks.population is tab.session.snapshot.state)
        return tab.session.snapshot

    return train


@pytest.fixture
def open_level(window, tab, qtbot, tmp_path):
    def open_level(level):
        path = tmp_path / f"{level.name}.gdat"
        path.write_bytes(format_level(level))
        window.open_file(path)
        qtbot.waitUntil(lambda: tab.evolve_mode.replay.level.name == level.name)

    return open_level


def test_start_leads_to_a_win_that_pauses_and_offers_to_go_on(tab, qtbot, press, click):
    for _ in SPEEDS:
        press(Qt.Key.Key_BracketRight)
    assert SPEEDS[tab.state.speed] == 512
    click(tab, "Start")
    qtbot.waitUntil(lambda: tab.celebration.card is not None, timeout=LONG)
    won = tab.session.snapshot
    assert won.won and not tab.state.playback.trains
    assert tab.state.line_up.scene.run.trajectory.won
    assert len(tab.state.line_up.scene.crowd.wins) == 300
    qtbot.waitUntil(lambda: tab.plots[0].shown is not None and tab.plots[0].shown[0] is won)
    assert np.nanmax(tab.plots[0].data("best")[1]) == 1

    press(Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: tab.session.snapshot.generation > won.generation + 5, timeout=LONG)
    assert tab.celebration.card is None


def test_opening_the_tab_leaves_a_small_window_as_it_is(open_window, qtbot):
    window = open_window()
    window.resize(1280, 720)
    window.tabs.setCurrentWidget(window.pages["gde"])
    qtbot.waitUntil(lambda: window.page.tab is not None, timeout=LONG)
    assert window.size().toTuple() == (1280, 720)


def test_the_level_keeps_most_of_the_room_while_evolving_in_build(tab, qtbot, press):
    inspector, height = tab.inspector, tab.inspector.height()
    press(Qt.Key.Key_F5)
    press(Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: tab.plots[0].isVisible() and tab.edit_mode.canvas.height() > 2 * tab.plots[0].height())
    press(Qt.Key.Key_F6)
    qtbot.waitUntil(lambda: inspector.height() == height)


def test_step_breeds_one_generation_and_space_starts_and_pauses(tab, qtbot, press):
    for generation in (1, 2):
        press(Qt.Key.Key_Period)
        qtbot.waitUntil(lambda: tab.state.shown.number == generation)  # noqa: B023
    assert tab.session.snapshot.generation == 2 and not tab.state.playback.trains
    press(Qt.Key.Key_Space)
    assert tab.state.playback.trains
    press(Qt.Key.Key_Space)
    assert not tab.state.playback.trains


def test_the_past_replays_while_turbo_goes_on(tab, qtbot, click):
    click(tab, "Turbo")
    qtbot.waitUntil(lambda: tab.session.snapshot.generation > 300 and tab.plots[0].shown is not None, timeout=LONG)
    qtbot.keyClick(tab.transport.generation, Qt.Key.Key_End)
    qtbot.keyClick(tab.transport.generation, Qt.Key.Key_Home)
    assert (tab.state.shown.number, tab.state.is_pinned) == (1, True)
    qtbot.keyClick(tab.evolve_mode.kept, Qt.Key.Key_End)
    assert tab.state.line_up.scene.brain.creature == creature_of(tab.session.snapshot.history.entry(0)["worst"])
    before = tab.session.snapshot.generation
    qtbot.waitUntil(lambda: tab.session.snapshot.generation > before)
    assert tab.state.shown.number == 1


def test_a_click_on_a_plot_goes_to_that_generation(tab, qtbot, train):
    snapshot, plot = train(generation=100), tab.plots[0]
    qtbot.waitUntil(lambda: plot.shown == (snapshot, None))
    qtbot.mouseClick(plot, LEFT, pos=plot.rect().center() + QPoint(10, 10))
    assert tab.state.is_pinned and 40 < tab.state.shown.number < 60


def test_a_rank_or_a_ghost_can_be_picked(tab, qtbot, train):
    state, population_list, stage = train(generation=4).state, tab.evolve_mode.ranks, tab.evolve_mode.replay
    qtbot.mouseClick(
        population_list.viewport(), LEFT, pos=population_list.visualRect(population_list.model().index(2)).center()
    )
    assert tab.inspector.panel.creature == creature_of(state["creatures"][state["ranking"][2]]["genome"])
    assert stage.scene.run.trajectory.end_x == state["creatures"][state["ranking"][2]]["marks"]["x"]

    tab.state.seek(50)
    poses = stage.scene.crowd.poses(50)
    qtbot.mouseClick(stage, LEFT, pos=stage.view.point(poses.x[6], poses.y[6] + 25).toPoint())
    picked = tab.state.line_up.ghost_numbers.index(population_list.currentIndex().row())
    assert (poses.x[picked], poses.y[picked]) == (poses.x[6], poses.y[6])


def test_dragging_an_eye_replays_at_once_and_the_creature_can_join(tab, qtbot, train):
    train(win=True)
    stage, before = tab.evolve_mode.replay, tab.inspector.panel.creature
    eye = next(each for each in before.eyes if abs(each.dx) < 300 and stage.view.shows(40 + each.dx, each.dy))
    start = eye_point(stage.view, stage.cube, eye).toPoint()
    qtbot.mousePress(stage, LEFT, pos=start)
    qtbot.mouseMove(stage, start + QPoint(20, 0))
    qtbot.mouseRelease(stage, LEFT, pos=start + QPoint(20, 0))
    after = stage.scene.brain.creature
    assert after != before and after == tab.inspector.panel.creature

    tab.inspector.panel.commands.insert.trigger()
    qtbot.waitUntil(lambda: not tab.session.busy)
    assert after in map(creature_of, tab.session.snapshot.state["creatures"]["genome"])
    assert "creature" in tab.session.snapshot.edits[-1].text


def test_a_race_has_champions_that_got_ever_further(tab, train, click):
    train(win=True)
    click(tab, "Race champions")
    cast = tab.state.line_up.scene
    assert len(cast.names) > 2 and (np.diff(cast.crowd.ghosts.end_x) < 0).all()
    tab.state.seek(200)
    assert not tab.grab().isNull()
    click(tab, "New run")
    assert not tab.evolve_mode.race.isChecked()


def test_an_edit_rescores_the_run_and_marks_the_plot(tab, qtbot, train, press):
    won = train(win=True)
    press(Qt.Key.Key_F5)
    canvas = tab.edit_mode.canvas
    qtbot.mouseClick(canvas, LEFT, pos=canvas.view.point(175, 25).toPoint())
    qtbot.waitUntil(lambda: tab.session.snapshot.epoch == 1)
    assert not tab.session.snapshot.won and tab.session.snapshot.levels[0] is tab.edit_mode.level
    qtbot.waitUntil(lambda: tab.evolve_mode.ranks.population is None)
    press(Qt.Key.Key_F6)
    after = train(generation=won.generation + 3)
    assert after.history["generation"][after.history.champion_row] > won.generation
    qtbot.waitUntil(lambda: tab.plots[0].shown is not None and tab.plots[0].shown[0] is after)
    assert np.isnan(tab.plots[0].data("best")[1]).sum() == 1


def test_an_impossible_level_is_explained_and_can_be_edited_there(tab, qtbot, open_level, train, click):
    open_level(WALL)
    train(generation=100)
    qtbot.waitUntil(tab.evolve_mode.advice.isVisible, timeout=LONG)
    assert tab.state.diagnosis.cause is Cause.IMPOSSIBLE and "impossible" in tab.evolve_mode.advice.text.text()
    assert not tab.evolve_mode.advice.restart.isVisible()
    click(tab, "Edit there")
    assert tab.state.mode == Mode.BUILD and tab.edit_mode.canvas.view.shows(600, 50)


def test_an_unreadable_level_leaves_the_open_work_as_it_was(window, tab, qtbot, train, tmp_path):
    snapshot, path = train(generation=3), tmp_path / "bad.gdat"
    path.write_text("x,y,triangle,flipped\n425,0,1,0\n475,high,1,0\n")
    window.open_file(path)
    qtbot.waitUntil(notice_of(window).isVisible)
    assert all(part in notice_of(window).message.text() for part in ("bad.gdat", "line 3", "high"))
    assert tab.session.snapshot is snapshot and tab.edit_mode.level.same_as(snapshot.levels[0])


def test_a_person_can_win_die_and_retry(tab, qtbot, press, train):
    champion = champion_of(train(generation=5))
    press(Qt.Key.Key_F7)
    player = tab.player
    assert (
        tab.state.mode == Mode.PLAY
        and player.champion.ghosts.end_x[0] == replay(tab.edit_mode.level, champion).trajectory.end_x
    )
    press(Qt.Key.Key_Space)
    assert player.is_running and not tab.state.playback.trains
    qtbot.waitUntil(lambda: player.attempt.status == DEAD, timeout=LONG)
    qtbot.waitUntil(lambda: player.attempts == 2)

    press(Qt.Key.Key_R)
    jumps = solve(tab.edit_mode.level).path.jumps
    while not player.attempt.is_over:
        if player.attempt.ticks in jumps:
            press(Qt.Key.Key_Up)
        player.advance()
    assert player.attempt.trajectory.jumps == jumps and player.celebration.card
    press(Qt.Key.Key_Escape)
    assert tab.state.mode == Mode.EVOLVE and tab.edit_mode.canvas.trail.succeeds


@pytest.mark.parametrize(("cursor", "start"), [(1025, 725), (825, 825), (1125, 1125)])
def test_playing_from_a_spike_gets_a_run_up(tab, open_level, cursor, start):
    open_level(Level.of("Spike", [(1025, 0, Kind.SPIKE)]))
    tab.edit_mode.play_requested.emit(cursor, 25)
    assert tab.state.mode == Mode.PLAY and tab.player.is_running and tab.player.attempt.x == start


def test_several_levels_plot_the_unseen_score_and_the_exam_covers_the_library(tab, qtbot, click):
    click(tab, "Levels")
    chooser = QApplication.activeModalWidget()
    chooser.generated.setValue(2)
    chooser.unseen.setValue(3)
    click(chooser, "Start a new run")
    qtbot.waitUntil(lambda: tab.session.snapshot.generation > 20 and tab.state.line_up.scene is not None, timeout=LONG)
    click(tab, "Pause")
    qtbot.waitUntil(
        lambda: (
            not tab.session.busy and tab.plots[0].shown is not None and tab.plots[0].shown[0] is tab.session.snapshot
        )
    )
    assert (len(tab.session.snapshot.levels), tab.session.snapshot.settings.held_out) == (6, 3)
    assert tab.plots[0].data("unseen")[1].max() > 0

    creature = champion_of(tab.state.run)
    click(tab, "Exam")
    qtbot.waitUntil(lambda: hasattr(QApplication.activeModalWidget(), "results"), timeout=LONG)
    exam = QApplication.activeModalWidget()
    assert len(exam.results) >= 12
    assert all(result.won == replay(result.level, creature).trajectory.won for result in exam.results)
    run = tab.session.snapshot
    qtbot.mouseClick(exam.cards.viewport(), LEFT, pos=exam.cards.visualItemRect(exam.cards.item(1)).center())
    qtbot.waitUntil(lambda: tab.evolve_mode.replay.level is bundled_level("Stairway"))
    assert tab.session.snapshot is run


def test_the_exam_grades_the_champion_unless_asked_otherwise(tab, qtbot, train, click):
    def exam():
        qtbot.waitUntil(lambda: hasattr(QApplication.activeModalWidget(), "results"), timeout=LONG)
        return QApplication.activeModalWidget()

    champion = champion_of(train(win=True))
    tab.state.go_to(1)
    click(tab, "Exam")
    assert "CHAMPION" in exam().whom.text() and any(each.won and each.was_trained_on for each in exam().results)
    click(exam(), "Test the one on screen")
    assert exam().whom.text() == "BEST OF GENERATION 1" and not any(each.won for each in exam().results[1:])
    exam().close()
    click(tab, "Exam")
    cards = exam().cards
    qtbot.mouseClick(cards.viewport(), LEFT, pos=cards.visualItemRect(cards.item(1)).center())
    qtbot.waitUntil(lambda: tab.state.line_up.scene is not None and tab.state.line_up.level.name == "Stairway")
    assert tab.state.line_up.scene.brain == champion and tab.edit_mode.level.name == "Stairway"


def test_the_slider_stands_where_its_label_says(tab, qtbot):
    tab.state.step()
    qtbot.waitUntil(lambda: tab.state.shown.number == 1, timeout=LONG)
    tab.session.pursue(Goal(578))
    qtbot.waitUntil(lambda: tab.transport.generation_text.text() == "1 of 578", timeout=LONG)
    assert tab.transport.generation.value() == 0 < tab.transport.generation.maximum()


def test_painting_a_box_and_undoing_it_keeps_the_win(tab, qtbot, train, press):
    won = train(win=True)
    press(Qt.Key.Key_F5)
    canvas = tab.edit_mode.canvas
    qtbot.mouseClick(canvas, LEFT, pos=canvas.view.point(175, 25).toPoint())
    qtbot.waitUntil(lambda: not tab.state.run.won)
    press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(lambda: tab.state.run.won)
    assert tab.state.run.edits == () and champion_of(tab.state.run) == champion_of(won)


def test_opening_a_level_goes_back_to_its_run(tab, qtbot, train):
    won = train(win=True)
    tab.edit_mode.open_bundled("Stairway")
    assert not tab.state.run.generation
    tab.edit_mode.open_bundled("Neon Run")
    qtbot.waitUntil(lambda: tab.state.run.created == won.created, timeout=LONG)
    assert tab.state.run.generation == won.generation


def test_small_trackpad_movements_add_up_to_one_step_of_zoom(tab):
    view, middle = tab.evolve_mode.replay, QPointF(50, 50)
    before, buttons, keys = view.view.scale, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    for _ in range(16):
        turn = QWheelEvent(middle, middle, QPoint(), QPoint(0, 8), buttons, keys, Qt.ScrollPhase.ScrollUpdate, False)
        QApplication.sendEvent(view, turn)
    assert view.view.scale == pytest.approx(1.35 * before)


def test_a_small_window_shows_one_panel_at_a_time(window, tab, qtbot, click):
    window.resize(911, 480)
    qtbot.waitUntil(lambda: not tab.side_panels.shown)
    click(tab, "Start")
    contents = tab.edit_mode.library, tab.inspector, tab.plots[1], tab.evolve_mode.ranks, tab.form.preset, tab.runs
    offered = [title for title, toggle in tab.side_panels.toggles.items() if toggle.isEnabled()]
    for title, content in zip(offered, contents, strict=True):
        click(tab.side_panels.rail, title)
        qtbot.waitUntil(lambda content=content: content.visibleRegion().boundingRect() == content.rect())
        assert tab.side_panels.shown == [title] and window.size().toTuple() == (911, 480)
        assert tab.evolve_mode.replay.width() > window.width() / 2


@pytest.mark.parametrize("way", ["the notice", "after playing"])
def test_a_run_on_several_levels_can_be_left_for_another_level(tab, window, qtbot, click, open_level, way):
    tab.state.new_run(levels=(bundled_level("First Jump"), bundled_level("Stairway")))
    open_level(WALL)
    assert len(tab.session.snapshot.levels) == 2
    if way == "the notice":
        click(tab.visit_note, "Evolve on it")
    else:
        tab.player.evolve_requested.emit()
    qtbot.waitUntil(lambda: [each.name for each in tab.session.snapshot.levels] == ["Wall"])
    assert not tab.visit_note.isVisible()


def test_a_new_level_gets_a_run_of_its_own(tab, press):
    tab.state.new_run(levels=(bundled_level("First Jump"), bundled_level("Stairway")))
    press(Qt.Key.Key_N, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    assert [each.name for each in tab.session.snapshot.levels] == ["Untitled"]


def test_quitting_mid_training_brings_everything_back(window, tab, qtbot, click, open_window):
    tab.edit_mode.open_bundled("Citadel")
    click(tab, "Turbo")
    qtbot.waitUntil(lambda: tab.session.snapshot.generation > 50, timeout=LONG)
    window.close()
    last = tab.session._trainer.latest

    again = open_window("gde").page.tab
    qtbot.waitUntil(lambda: again.state.line_up.scene is not None, timeout=LONG)
    assert again.session.snapshot.generation == last.generation
    assert again.edit_mode.level.name == "Citadel"
    assert again.state.shown.entry["merit"] == last.champion["merit"]


def test_a_champion_that_is_slow_to_replay_joins_play_a_moment_later(tab, qtbot, train, monkeypatch):
    champion = champion_of(train(generation=5))
    monkeypatch.setattr(line_up, "_QUICK_REPLAY", 0)
    tab.modes[Mode.PLAY].trigger()
    assert tab.player.champion is None
    qtbot.waitUntil(lambda: tab.player.champion is not None)
    assert tab.player.champion.ghosts.end_x[0] == replay(tab.state.level, champion).trajectory.end_x


def test_p_begins_at_the_start_while_the_pointer_is_elsewhere(tab, open_level, press):
    open_level(WALL)
    press(Qt.Key.Key_F5)
    QApplication.sendEvent(tab.edit_mode.canvas, QEvent(QEvent.Type.Leave))
    press(Qt.Key.Key_P)
    assert tab.state.mode == Mode.PLAY and tab.player.is_running and tab.player.game.counts


def test_a_finish_from_part_way_says_so_and_offers_the_start(tab, open_level, click):
    open_level(Level.of("Roof", [(1025, 400, Kind.BOX)]))
    tab.edit_mode.play_requested.emit(800, 0)
    player = tab.player
    assert "part-way" in player._caption()[1]
    while not player.attempt.is_over:
        player.advance()
    click(player, "From the start")
    assert player.is_running and player.game.counts and "part-way" not in player._caption()[1]
