import threading

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from sandbox.games.sorcerai.gems import VALUES
from sandbox.games.sorcerai.settings import LabSettings
from sandbox.storage.preferences import remember
from sandbox.training.optimisers.descent import descend
from tests.tabs.sorcerai.sorcerai_kit import LEFT, Key, keys, open_lab, press


@pytest.fixture
def tab(open_window):
    return open_window("sorcerai").page.tab


def click_gem(lab, gem):
    QTest.mouseClick(lab.chart, LEFT, pos=lab.chart.to_widget.map(lab.chart.cells[gem].center()).toPoint())


def test_the_lab_builds_adds_tests_drops_and_comes_back(open_window, qtbot):
    tab = open_window("sorcerai").page.tab
    lab = open_lab(tab, qtbot)
    click_gem(lab, 59)
    lab.chart.setFocus()
    keys(Key.Key_Right, Key.Key_Space, Key.Key_Space)
    QTest.mouseClick(lab.tray.viewport(), LEFT, pos=lab.tray.visualItemRect(lab.tray.item(2)).center())
    assert lab.gems == (59, 1) and "Total Value 19.00" in lab.verdict.text()
    press(tab, "Add and retrain")
    press(tab, "Drop oldest")
    qtbot.waitUntil(lambda: lab.state.sets == ((59, 1),))
    qtbot.waitUntil(lambda: list(lab.plots.fit.data("gems")[1]) == list(lab.state.beliefs))
    assert tuple(lab.plots.fit.data("gems")[0]) == VALUES
    press(tab, "Its best gem")
    assert lab.gems == (lab.state.beliefs.argmax(),)
    press(tab, "Random set")
    assert len(lab.gems) == 4
    tab.window().close()
    again = open_window("sorcerai").page.tab
    assert open_lab(again, qtbot).state.sets == ((59, 1),)
    again.lab.pages.setCurrentIndex(1)  # the window reopens within the screen, which may be small
    press(again, "Reset")
    qtbot.waitUntil(lambda: len(again.lab.state.sets) == 7)


def test_the_lab_never_trains_on_the_thread_of_the_window(tab, qtbot, monkeypatch):
    threads = []

    def spy(*arguments):
        threads.append(threading.current_thread())
        return descend(*arguments)

    monkeypatch.setattr("sandbox.games.sorcerai.learning.descend", spy)
    lab = open_lab(tab, qtbot)
    for name in ("Random set", "Add and retrain", "Drop oldest", "Reset"):
        press(tab, name)
    qtbot.waitUntil(lambda: not lab.is_training)
    assert len(threads) == 4 and threading.main_thread() not in threads


def test_the_lab_shows_divergence_as_such(tab, qtbot):
    lab = open_lab(tab, qtbot)
    lab.form.preset.setFocus()
    keys(Key.Key_Down)
    for _ in range(4):
        click_gem(lab, 59)
    press(tab, "Add and retrain")
    qtbot.waitUntil(lambda: not lab.is_training)
    assert "Diverged" in lab.summary.text() and lab.chart.beliefs is None
    qtbot.waitUntil(lambda: "diverged" in lab.plots.status.text(), timeout=20_000)
    tab.grab()


def test_a_diverged_loss_rises_off_the_scale_and_the_curves_mark_it(tab, qtbot):
    lab = open_lab(tab, qtbot)
    lab.form.changed.emit(LabSettings.of("published", rate=0.01, start="picked-sets"))
    qtbot.waitUntil(lambda: "diverged" in lab.plots.status.text(), timeout=20_000)
    cycles, powers = lab.plots.loss.data("training")
    assert list(cycles) == [0, 1] and powers[1] - powers[0] == pytest.approx(3)
    assert lab.plots.loss.data("off the scale")[1][0] == lab.plots.loss.y_range[1]
    assert lab.plots.rows[-1].diverged == [1] * 6 and len(lab.plots.curves.data("_all diverged 7")[0]) == 6


def test_one_bad_switch_or_set_of_an_earlier_release_does_not_cost_the_other_sets(open_window, qtbot):
    remember("sorcerai/lab", {"settings": {"model": "from a newer release"}, "added": [[1, 2], [99], [3]]})
    assert open_lab(open_window("sorcerai").page.tab, qtbot).state.added == ((1, 2), (3,))


def test_two_windows_keep_each_others_sets(open_window, qtbot):
    tabs = [open_window("sorcerai").page.tab for _ in range(2)]
    labs = [open_lab(tab, qtbot) for tab in tabs]
    for gem, (tab, lab) in enumerate(zip(tabs, labs, strict=True)):
        click_gem(lab, gem)
        press(tab, "Add and retrain")
        qtbot.waitUntil(lambda lab=lab: bool(lab.state.added))
        tab.window().close()
    assert open_lab(open_window("sorcerai").page.tab, qtbot).state.added == ((0,), (1,))


def test_every_part_of_the_lab_is_reachable_in_a_small_window(tab, qtbot):
    lab = open_lab(tab, qtbot)
    tab.setFixedSize(895, 440)
    qtbot.waitUntil(lab.pages.isVisible)
    parts = {lab.chart, lab.tray, lab.data, lab.plots.loss, lab.plots.weights, lab.plots.table, *lab.buttons.values()}
    seen = set()
    for page in range(lab.pages.count()):
        QTest.mouseClick(lab.pages, LEFT, pos=lab.pages.tabRect(page).center())
        tab.grab()
        inside = {each for each in parts if tab.rect().contains(each.rect().translated(each.mapTo(tab, QPoint())))}
        seen |= {each for each in inside if each.isVisible()}
    assert seen == parts
    tab.setFixedSize(1268, 650)
    qtbot.waitUntil(lambda: not lab.pages.isVisible() and all(each.isVisible() for each in parts))


def test_under_a_lessons_note_the_sets_give_way_to_the_chart(tab, qtbot):
    lab = open_lab(tab, qtbot)
    qtbot.waitUntil(lambda: lab.data.height() == 2 * lab.data.minimumHeight())
    two_rows = lab.data.height()
    tab.setFixedSize(1268, 590)
    qtbot.waitUntil(lambda: lab.data.height() == two_rows // 2 and lab.chart.height() > 260)
    assert (
        not lab.pages.isVisible()
        and lab.chart.mapTo(lab, lab.chart.rect().bottomLeft()).y() < lab.tray.mapTo(lab, QPoint()).y()
    )
