import errno
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QPushButton

from levels.bundled import DEFAULT_LEVEL, FOLDER, bundled_level
from levels.files import format_level, read_level
from levels.model import Level
from sandbox.games.gde.generator.classic import generate
from sandbox.storage.atomic import write_atomically
from sandbox.tabs.gde.editing.files import GdeLevelKind, drafts_folder, levels_folder
from sandbox.tabs.gde.editing.generate_dialog import GenerateDialog
from sandbox.tabs.gde.state import Mode
from tests.run_kit import fill_disk

BOX, SPIKE, THEIRS = [325, 0, 0], [625, 0, 1], [825, 0, 1]


def put(path, *rows):
    write_atomically(path, format_level(Level.of("", rows)))
    return path


def drafts():
    return list(drafts_folder().glob("*.ncdraft"))


def answer(builder, kind, text):
    dialog = next(each for each in builder.findChildren(kind) if each.isVisible())
    if kind is QInputDialog:
        dialog.setTextValue(text)
        dialog.accept()
    else:
        dialog.fileSelected.emit(str(text))
        dialog.close()
    builder.settle()
    builder.take_focus_back()


def accept_offer(builder, text):
    (offer,) = (each for each in builder.notice.findChildren(QPushButton) if each.text() == text and each.isVisible())
    builder.qtbot.mouseClick(offer, Qt.MouseButton.LeftButton)
    builder.settle()


@pytest.fixture
def path(tmp_path):
    return put(tmp_path / "mine.gdat", SPIKE)


@pytest.fixture
def mine(start, path):
    builder = start()
    builder.shop.open_level.open_path(path)
    builder.settle()
    return builder


def test_editing_a_bundled_level_makes_a_copy(start):
    builder = start()
    original = (FOLDER / f"{DEFAULT_LEVEL}.gdat").read_bytes()
    assert builder.shop.level.name == DEFAULT_LEVEL and not builder.opened
    builder.drag((310, 20))
    builder.press("Ctrl+S")
    answer(builder, QInputDialog, builder.findChild(QInputDialog).textValue())
    assert BOX in read_level(levels_folder() / f"{DEFAULT_LEVEL} copy.gdat").obstacles.tolist()
    builder.press("Ctrl+Shift+S")
    answer(builder, QFileDialog, FOLDER / f"{DEFAULT_LEVEL}.gdat")
    assert "never changed" in builder.notice.message.text()
    assert (FOLDER / f"{DEFAULT_LEVEL}.gdat").read_bytes() == original
    builder.click_level(DEFAULT_LEVEL)
    assert BOX not in builder.rows


def test_unsaved_work_and_its_undo_outlast_a_visit_to_another_level(blank):
    blank.drag((310, 20))
    blank.press("Ctrl+Shift+N")
    blank.click_level("Citadel")
    assert blank.names == ["Untitled"]  # the empty one has gone
    blank.click_level("Untitled")
    assert blank.rows == [BOX]
    blank.press("Ctrl+Z")
    assert blank.rows == []


def test_unsaved_work_comes_back_after_a_kill(mine, start, path):
    mine.drag((310, 20))
    mine.qtbot.waitUntil(lambda: len(drafts()) == 1)
    mine.die()
    again = start()
    assert (again.shop.level.name, again.rows, again.opened) == ("mine", [BOX, SPIKE], [])
    assert read_level(path).obstacles.tolist() == [SPIKE]
    again.press("Ctrl+S")
    again.qtbot.waitUntil(lambda: not drafts())
    assert read_level(path).obstacles.tolist() == [BOX, SPIKE]


def test_closing_keeps_a_stroke_made_a_moment_before(blank, start):
    blank.drag((310, 20))
    blank.shop.save_work()
    blank.die()
    assert start().rows == [BOX]


def test_two_windows_keep_their_own_drafts_and_names(blank, start):
    blank.drag((310, 20))
    blank.shop.save_work()
    second = start()
    assert second.names == []
    second.press("Ctrl+Shift+N", "S")
    second.drag((610, 20))
    second.shop.save_work()
    assert len(drafts()) == 2
    for builder in (second, blank):
        builder.shop.file_actions.save.trigger()
        answer(builder, QInputDialog, "Untitled")
    assert {each.stem: read_level(each).obstacles.tolist() for each in levels_folder().iterdir()} == {
        "Untitled": [SPIKE],
        "Untitled 2": [BOX],
    }


def test_an_old_draft_opens_and_a_damaged_one_is_set_aside(start):
    drafts_folder().mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("samples") / "version1.ncdraft", drafts_folder())
    (drafts_folder() / "torn.ncdraft").write_text('{"kind":')
    builder = start()
    assert builder.shop.choices()["Old draft"]().obstacles.tolist() == [[425, 0, 1]]
    assert "damaged" in builder.notice.message.text()
    assert (drafts_folder() / "torn (set aside).json").read_text() == '{"kind":'


def test_a_change_on_disk_is_loaded_and_can_be_undone(mine, path):
    put(path, THEIRS)
    mine.qtbot.waitUntil(lambda: mine.rows == [THEIRS])
    mine.press("Ctrl+Z")
    assert mine.rows == [SPIKE]


@pytest.mark.parametrize(("choice", "on_disk"), [("Overwrite", [BOX, SPIKE]), ("Keep both", [THEIRS])])
def test_a_change_on_disk_never_costs_either_version_unasked(mine, path, choice, on_disk):
    mine.drag((310, 20))
    put(path, THEIRS)
    mine.qtbot.waitUntil(lambda: "changed on disk" in mine.notice.message.text())
    mine.press("Ctrl+S")
    mine.settle()
    assert mine.rows == [BOX, SPIKE] and read_level(path).obstacles.tolist() == [THEIRS]
    accept_offer(mine, choice)
    assert read_level(path).obstacles.tolist() == on_disk
    assert read_level(mine.shop.open_level.entry.path).obstacles.tolist() == [BOX, SPIKE]


def test_a_level_whose_file_vanishes_is_kept_as_a_draft(mine, path):
    path.unlink()
    mine.qtbot.waitUntil(lambda: len(drafts()) == 1)
    assert mine.rows == [SPIKE] and "moved or deleted" in mine.notice.message.text()


def test_an_unreadable_file_leaves_the_open_level_alone(mine, tmp_path):
    (tmp_path / "bad.gdat").write_text("x,y,triangle,flipped\n1,2,three,0\n")
    mine.shop.open_level.open_path(tmp_path / "bad.gdat")
    mine.settle()
    assert "bad.gdat, line 2" in mine.notice.message.text() and mine.rows == [SPIKE] and len(mine.opened) == 1


def test_saving_twice_in_a_hurry_makes_one_file(blank):
    blank.drag((310, 20))
    blank.press("Ctrl+S")
    blank.findChild(QInputDialog).accept()
    blank.drag((410, 20))
    for _ in range(2):
        blank.shop.file_actions.save.trigger()
    blank.settle()
    assert [len(read_level(each).obstacles) for each in levels_folder().iterdir()] == [2]
    assert not blank.notice.is_error


def test_a_file_from_another_folder_is_open_again_at_the_next_start(mine, start):
    mine.die()
    assert start().rows == [SPIKE]


def test_a_spreadsheet_is_imported_and_never_saved_over(blank, tmp_path):
    (sheet := tmp_path / "plan.csv").write_text(text := "x;y;triangle;flipped;note\n625;0;1;0;keep me\n")
    blank.shop.open_level.open_path(sheet)
    blank.settle()
    blank.press("Ctrl+S")
    answer(blank, QInputDialog, "plan")
    assert sheet.read_text() == text and (levels_folder() / "plan.gdat").exists()


def test_rename_save_as_duplicate_and_revert(mine, path, tmp_path):
    put(tmp_path / "taken.gdat", THEIRS)
    mine.press("F2")
    answer(mine, QInputDialog, "taken")
    assert "already is a level" in mine.notice.message.text()
    mine.press("F2")
    answer(mine, QInputDialog, "a/b")
    assert mine.shop.level.name == "a_b" and not path.exists() and not mine.steps
    mine.drag((310, 20))
    mine.press("Ctrl+Shift+S")
    answer(mine, QFileDialog, tmp_path / "second.gdat")
    assert [len(read_level(tmp_path / name).obstacles) for name in ("a_b.gdat", "second.gdat")] == [1, 2]
    mine.drag((410, 20))
    mine.shop.file_actions.revert.trigger()
    mine.settle()
    mine.shop.file_actions.duplicate.trigger()
    mine.settle()
    assert read_level(levels_folder() / "second copy.gdat").obstacles.tolist() == [BOX, SPIKE]


def test_deleting_sends_the_file_and_its_unsaved_changes_to_the_trash(mine, path, monkeypatch):
    trashed = []
    monkeypatch.setattr(
        "sandbox.ui.building.files.move_to_trash",
        lambda file: (trashed.append(read_level(file).obstacles.tolist()), file.unlink()),
    )
    mine.drag((310, 20))
    mine.shop.save_work()
    mine.shop.file_actions.delete.trigger()
    mine.qtbot.waitUntil(lambda: not drafts())
    assert trashed == [[BOX, SPIKE], [SPIKE]] and mine.names == [] and mine.shop.level.name == DEFAULT_LEVEL


def test_the_library_follows_its_folder(blank):
    put(levels_folder() / "dropped in.gdat", SPIKE)
    blank.qtbot.waitUntil(lambda: "dropped in" in blank.names)
    blank.click_level("dropped in")
    assert blank.rows == [SPIKE] and blank.opened[-1] is blank.shop.level


def test_the_open_levels_name_has_its_plate_while_it_is_unsaved(blank):
    library = blank.shop.library
    blank.drag((310, 20))

    def accented_pixels():
        card = library.list.viewport().grab(library.list.visualRect(library.list.currentIndex())).toImage()
        return sum(card.pixelColor(x, y) == library.accent for x in range(6, 40) for y in range(8, 20))

    def has_its_dot():
        library.list.grab()  # A card is drawn only once it is painted.
        return any(look.unsaved for look in library._cards._looks.values())

    blank.qtbot.waitUntil(has_its_dot)
    assert accented_pixels() > 100


def test_adopting_a_runs_level_finds_it_or_copies_it_and_loses_nothing(blank):
    blank.drag((310, 20))
    blank.state.visit(Level.of("Citadel", bundled_level("Citadel").obstacles))
    assert blank.shop.open_level.entry.is_bundled
    blank.state.visit(Level.of("Untitled", [SPIKE]))
    assert blank.rows == [SPIKE] and len(blank.opened) == 1
    assert [BOX] in [load().obstacles.tolist() for load in blank.shop.choices().values()]


def test_the_generator_dialog_adds_the_level_that_it_shows(blank):
    blank.press("Ctrl+G")
    dialog = blank.findChild(GenerateDialog)
    dialog.seed.setValue(7)
    dialog.length.setValue(60)
    blank.state.set_mode(Mode.EVOLVE)
    blank.qtbot.mouseClick(dialog.add, Qt.MouseButton.LeftButton)
    blank.qtbot.waitUntil(lambda: blank.state.mode is Mode.BUILD, timeout=30_000)
    blank.settle()
    assert read_level(levels_folder() / "Generated 7.gdat").same_as(generate(7, 60))


def test_the_first_save_asks_for_a_name_and_every_new_name_is_announced(blank, tmp_path):
    names = []
    blank.shop.open_level.renamed.connect(lambda: names.append(blank.shop.level.name))
    blank.drag((310, 20))
    blank.press("Ctrl+S")
    blank.settle()
    assert not list(levels_folder().iterdir())
    answer(blank, QInputDialog, "Mine")
    assert read_level(levels_folder() / "Mine.gdat").obstacles.tolist() == [BOX]
    blank.press("Ctrl+S", "F2")
    answer(blank, QInputDialog, "Ours")
    blank.press("Ctrl+Shift+S")
    answer(blank, QFileDialog, tmp_path / "Theirs")
    assert names == ["Mine", "Ours", "Theirs"]


def test_saving_keeps_the_title_and_notes_or_else_the_original(blank, tmp_path):
    top = "My level\nx;y;triangle;flipped;note\n"
    (path := tmp_path / "mine.gdat").write_text(top + "625;0;1;0;tricky\n")
    blank.shop.open_level.open_path(path)
    blank.settle()
    blank.drag((310, 20))
    blank.press("Ctrl+S")
    blank.settle()
    assert path.read_text() == (saved := top + "325;0;0;0;\n625;0;1;0;tricky\n") and list(tmp_path.iterdir()) == [path]
    blank.drag((610, 20), button=Qt.MouseButton.RightButton)
    blank.press("Ctrl+S")
    blank.settle()
    assert path.read_text() == top + "325;0;0;0;\n" and (tmp_path / "mine (original).gdat").read_text() == saved
    assert "mine (original).gdat" in blank.notice.message.text()
    blank.press("Ctrl+Shift+S")
    answer(blank, QFileDialog, tmp_path / "other.gdat")
    assert (tmp_path / "other.gdat").read_text() == path.read_text()


def test_a_draft_that_a_full_disk_refused_is_written_without_another_edit(blank, monkeypatch):
    with monkeypatch.context() as patch:
        fill_disk(patch)
        blank.drag((310, 20))
        blank.qtbot.waitUntil(lambda: "not being autosaved" in blank.notice.message.text())
    blank.qtbot.waitUntil(lambda: len(drafts()) == 1)


def test_a_draft_that_cannot_be_read_once_is_there_the_next_time(blank, start, monkeypatch):
    blank.drag((310, 20))
    blank.shop.save_work()
    blank.die()
    with monkeypatch.context() as patch:
        patch.setattr("sandbox.ui.building.files.open_archive", Mock(side_effect=OSError(errno.EIO, "I/O error")))
        start().die()
    assert start().shop.choices()["Untitled"]().obstacles.tolist() == [BOX]


def test_a_file_that_can_no_longer_be_read_does_not_stop_save_as(mine, path, tmp_path):
    path.unlink()
    path.mkdir()
    mine.press("Ctrl+Shift+S")
    answer(mine, QFileDialog, tmp_path / "rescued.gdat")
    assert read_level(tmp_path / "rescued.gdat").obstacles.tolist() == [SPIKE]


def test_a_file_is_parsed_again_only_when_it_has_changed(tmp_path):
    kind, path = GdeLevelKind(), put(tmp_path / "Mine.gdat", BOX)
    first = kind.read(path)
    assert kind.read(path) is first
    assert kind.read(put(path, SPIKE)).obstacles.tolist() == [SPIKE]
