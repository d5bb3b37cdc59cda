import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from sandbox import games
from sandbox.games.sorcerai import bots
from sandbox.tabs.experiments import LESSONS
from sandbox.tabs.sorcerai import table_layout
from tests.tabs.sorcerai.sorcerai_kit import cast, click, keys, open_lab, press


@pytest.fixture
def tab(open_window):
    return open_window("sorcerai").page.tab


def settle(lab, qtbot):
    qtbot.waitUntil(lambda: lab.ready and not lab.is_training, timeout=20_000)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda each: each.title)
def test_a_lesson_opens_from_the_welcome_view(open_window, qtbot, lesson):
    games.warm_up("sorcerai")
    window = open_window()
    next(each for each in window.welcome.lessons.actions() if each.text() == lesson.title).trigger()
    qtbot.waitUntil(lambda: bool(window.page.tab), timeout=20_000)
    lab = window.page.tab.lab
    settle(lab, qtbot)
    settings = lab.state.settings.values()
    assert settings == {**settings, **lesson.changes}
    assert window.page.guide_text.isVisible() and window.page.guide_text.text() == lesson.look_for
    assert window.minimumSizeHint().height() <= 480
    keys(Qt.Key.Key_Escape)
    assert window.page.guide.isHidden()


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda each: each.title)
def test_a_lesson_shows_only_its_own_parts_and_tells_its_finding_once_it_is_found(tab, qtbot, lesson):
    tab.start_experiment(lesson)
    lab = tab.lab
    settle(lab, qtbot)
    panel = lab.lesson_panel
    assert not any(part.isVisible() for part in (lab.form, lab.tray, lab.plots.model, lab.plots.experiment))
    assert lab.plots.loss.isVisible() and "Goal" in panel.result.text() and not panel.finding.text()
    assert set(panel.controls) == set(lesson.controls) and lab.data.isVisible() == lesson.changes_sets
    for control in panel.controls.values():
        control.setFocus()
        keys(*[Qt.Key.Key_Down if isinstance(control, QComboBox) else Qt.Key.Key_Right] * 10)
    for text in ["Add a random set"] * 10 + ["Drop oldest"] if lesson.changes_sets else ():
        press(tab, text)
    qtbot.waitUntil(lambda: panel.finding.text() == lesson.finding and not lab.is_training, timeout=20_000)
    lab.take_lesson(None)
    assert lab.form.isVisible() and lab.plots.experiment.isVisible() and not panel.isVisible()


def test_a_lesson_leaves_a_persons_own_sets_alone(open_window, qtbot):
    tab = open_window("sorcerai").page.tab
    lab = open_lab(tab, qtbot)
    press(tab, "Add a random gem")
    settle(lab, qtbot)
    own = lab.state.added
    lab.lessons.setFocus()
    keys(Qt.Key.Key_End)
    press(tab, "Add a random set")
    settle(lab, qtbot)
    assert [len(gems) for gems in (*own, *lab.state.added)] == [1, 4]
    lab.lessons.setFocus()
    keys(Qt.Key.Key_Home)
    settle(lab, qtbot)
    assert lab.state.added == own
    keys(Qt.Key.Key_Down)
    settle(lab, qtbot)
    tab.window().close()
    assert open_lab(open_window("sorcerai").page.tab, qtbot).state.added == own


def test_adding_only_waits_and_retraining_keeps_the_previous_curves(tab, qtbot):
    lab = open_lab(tab, qtbot)
    before = [list(lab.plots.loss.data(name)[1]) for name in ("training", "unseen")]
    for name in ("Random set", "Add only"):
        press(tab, name)
    qtbot.waitUntil(lambda: "1 waiting" in lab.summary.text())
    press(tab, "Retrain")
    qtbot.waitUntil(lambda: list(lab.plots.loss.data("training")[1]) != before[0])
    assert [list(lab.plots.loss.data(name)[1]) for name in ("training before", "unseen before")] == before


def test_the_gauge_follows_the_cauldron_and_can_be_switched_off(tab):
    tab.start("standard", 5)
    tab.show_table()
    table = tab.table
    cast(tab, (0, 1))
    areas = [table.to_widget.mapRect(area).toRect() for area in (table_layout.GAUGE, table_layout.COVERAGE)]
    seen = []
    for step in (lambda: None, lambda: click(table.spot_of(2)), lambda: keys(Qt.Key.Key_G)):
        step()
        seen.append(([table.grab(area).toImage() for area in areas], table.accessibleDescription()))
    game = tab.play.game
    assert game.imagined.likely_error(game.cauldron_of([2])).text in seen[1][1] and "Likely" not in seen[2][1]
    assert all(a != b != c for a, b, c in zip(*(pictures for pictures, _ in seen), strict=True))


def test_a_watched_bot_gives_its_reasons_for_the_move(tab, qtbot):
    tab.start("standard", 3, "planner")
    tab.show_table()
    qtbot.waitUntil(lambda: bool(tab.play.picked))
    glass = bots.play("planner", "standard", 3).casts[1].cauldron
    assert f"plans a Glass of {glass.total:.1f}" in tab.table.hint.text


def test_the_moments_of_a_cast_are_announced_once_each(tab):
    moments = []
    tab.happened.connect(moments.append)
    tab.start("standard", 5)
    tab.show_table()
    cast(tab, (0, 0, 1))
    assert moments == ["pick", "take back", "pick", "cast", "reveal"]


def test_in_a_large_window_the_question_stands_above_the_controls(tab, qtbot):
    window, lesson = tab.window(), LESSONS[0]
    tab.start_experiment(lesson)
    settle(tab.lab, qtbot)
    question = tab.lab.lesson_panel.question
    window.resize(2560, 1440)
    qtbot.waitUntil(lambda: question.isVisible() and window.page.guide.isHidden())
    qtbot.waitUntil(lambda: 700 < tab.lab.plots.loss.height() <= 900)
    assert question.text() == lesson.look_for
    window.resize(911, 512)
    qtbot.waitUntil(lambda: window.page.guide.isVisible() and not question.isVisible())
    assert window.size().toTuple() == (911, 512)
