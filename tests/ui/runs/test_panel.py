import csv
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QMenu

from sandbox.storage.file_lock import locking
from sandbox.storage.preferences import remember
from sandbox.training.run import Goal, fork
from sandbox.training.runfile import load_run, read_header
from sandbox.training.runs import run_store
from sandbox.ui.runs.details import DetailsDialog
from sandbox.ui.widgets import action
from tests.run_kit import HOSTILE_NAME, assert_alike, fill_disk, find_game, trained


def named(name, created=1e9):
    return replace(trained("gde"), name=name, created=created)


def press_on(tab, path, key):
    tab.runs.list.setFocus()
    tab.runs.list.setCurrentIndex(tab.runs.list.rows.index_of(path))
    tab.bot.keyClick(tab.runs.list, key)
    tab.settle()


def test_a_run_joins_the_list_by_itself(tab, qtbot):
    assert tab.titles == []
    tab.session.pursue(Goal(25))
    qtbot.waitUntil(lambda: tab.titles == ["Neon Run"])
    assert tab.runs.list.selected == [tab.session.path]
    tip = tab.runs.list.rows.index(1).data(Qt.ItemDataRole.ToolTipRole)
    assert "Coached, population 20, generations before a restart 15" in tip


def test_a_click_or_enter_opens_a_run_in_its_own_file(tab):
    old, new = tab.keep(named("old", 1), named("new", 2))
    assert tab.titles == ["new", "old"]
    tab.click(old)
    assert (tab.session.path, tab.session.snapshot.name) == (old, "old")
    press_on(tab, new, Qt.Key.Key_Return)
    assert tab.session.path == new
    assert_alike(tab.session.snapshot, trained("gde"))


@pytest.mark.parametrize("is_open", [False, True])
def test_any_name_stays_plain_text(tab, qtbot, is_open):
    [path] = tab.keep(named("old"))
    if is_open:
        tab.click(path)
    press_on(tab, path, Qt.Key.Key_F2)
    tab.answer(QInputDialog, HOSTILE_NAME)
    qtbot.waitUntil(lambda: tab.titles == [HOSTILE_NAME])
    assert "&lt;b&gt;naïve" in tab.runs.list.rows.index(1).data(Qt.ItemDataRole.ToolTipRole)
    assert_alike(load_run(path, find_game), trained("gde"))


def test_the_menu_of_a_card_acts_on_that_run_and_the_run_menu_on_the_open_one(tab, qtbot):
    mine, other = tab.keep(named("mine", 2), named("other", 1))
    tab.click(mine)
    view = tab.runs.list.viewport()
    place = tab.runs.list.visualRect(tab.runs.list.rows.index_of(other)).center()
    qtbot.mouseClick(view, Qt.MouseButton.RightButton, pos=place)
    QApplication.sendEvent(view, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, view.mapToGlobal(place)))
    menu = tab.dialog(QMenu)
    qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(tab.runs.on_chosen.duplicate).center())
    tab.settle()
    tab.runs.on_open.duplicate.trigger()
    tab.settle()
    assert tab.titles == ["mine copy", "other copy", "mine", "other"] and tab.session.path == mine


def test_delete_moves_a_run_to_the_trash_whatever_else_uses_that_key(tab, in_trash):
    action(tab, "Delete", "An editor's", lambda: pytest.fail("the editor got the key"), "Del")
    doomed, _ = tab.keep(named("doomed"), named("spared"))
    press_on(tab, doomed, Qt.Key.Key_Delete)
    assert (tab.titles, in_trash()) == (["spared"], ["doomed"])


def test_trashing_the_open_run_starts_a_new_one_and_autosave_does_not_bring_it_back(tab, in_trash):
    [path] = tab.keep(named("doomed"))
    tab.click(path)
    tab.session.pursue(Goal())
    tab.runs.on_open.trash.trigger()
    tab.settle()
    tab.session.flush()
    assert (run_store.kept_runs("gde"), in_trash(), tab.session.snapshot.generation) == ([], ["doomed"], 0)


def test_a_run_that_another_copy_has_open_is_neither_renamed_nor_trashed(tab):
    [path] = tab.keep(named("theirs"))
    with locking(path):
        press_on(tab, path, Qt.Key.Key_Delete)
        tab.runs.kept.rename(path, "mine")
        tab.settle()
    assert "is open in Neurocade" in tab.message and read_header(path).name == "theirs"


def test_a_file_that_cannot_be_read_is_mentioned(tab):
    [path] = tab.keep(named("whole"))
    path.with_name("cut.ncrun").write_bytes(path.read_bytes()[:500])
    tab.keep()
    assert tab.titles == ["whole"] and tab.runs.problems.isVisible() and "cut short" in tab.runs.problems.toolTip()


def test_on_a_full_disk_a_run_stays_in_the_list_and_a_copy_rescues_it(tab, qtbot, monkeypatch, tmp_path):
    fill_disk(monkeypatch, run_store.runs_folder("gde"))
    tab.session.pursue(Goal(25))
    tab.settle()
    path = tab.session.path
    tab.state.new_run()
    qtbot.waitUntil(lambda: "Save a copy" in tab.message)
    tab.settle()
    tab.click(path)
    tab.runs.on_open.save_copy.trigger()
    tab.answer(QFileDialog, tmp_path / "rescued")
    assert_alike(load_run(tmp_path / "rescued.ncrun", find_game), trained("gde"))


def test_the_details_show_settings_and_the_log_of_edits(tab):
    run = trained("gde")
    tab.session.open(fork(replace(run, name=HOSTILE_NAME), None, run.settings.changed(population=40)))
    tab.runs.on_open.details.trigger()
    details = tab.dialog(DetailsDialog)
    assert ["Population", "40"] in details.settings.rows()
    assert details.edits.rows() == [["25", "Population: 40"], ["25", f"Forked from {HOSTILE_NAME}"]]


def test_everything_can_be_shared(tab, tmp_path):
    tab.session.open(trained("gde"))
    commands = tab.runs.on_open
    files = {"a.csv": commands.history, "a.png": commands.plots, "a.svg": commands.plots, "a.gif": commands.replay}
    for name, command in {**files, "a.py": commands.champion}.items():
        command.trigger()
        tab.answer(QFileDialog, tmp_path / name)
        assert tab.message == f"Saved {tmp_path / name}"
    assert len(list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))) == 25
    with Image.open(tmp_path / "a.png") as plots, Image.open(tmp_path / "a.gif") as replay:
        assert len(plots.getcolors(1 << 20)) > 20 and (replay.n_frames, replay.size) == (5, (33, 20))
    assert "Score" in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert "def " in (tmp_path / "a.py").read_text()


def test_a_run_that_has_not_started_says_what_to_do(tab):
    tab.runs.on_open.replay.trigger()
    tab.settle()
    assert "Train it for a generation first" in tab.message and not tab.findChildren(QFileDialog)


def test_a_copy_is_saved_under_the_runs_name_and_says_which_it_is_when_opened(tab, qtbot, tmp_path):
    remember("last_folder", str(levels := tmp_path / "levels"))
    levels.mkdir()
    tab.session.open(replace(trained("gde"), name="Sunny Crane"))
    tab.runs.on_open.save_copy.trigger()
    dialog = tab.dialog(QFileDialog)
    proposed = Path(dialog.selectedFiles()[0])
    assert proposed.name == "Sunny Crane.ncrun" and proposed.parent != levels and tab.runs.unlisted.isHidden()
    tab.answer(QFileDialog, tmp_path / "mine.ncrun")
    tab.open_file(tmp_path / "mine.ncrun")
    tab.settle()
    assert tab.message == "Opened Sunny Crane, from mine.ncrun."
    assert tab.runs.unlisted.isVisible() and tab.runs.unlisted.text().startswith("Sunny Crane is open")
    tab.session.rename("Kept")
    qtbot.waitUntil(tab.runs.unlisted.isHidden)
