"""What saving does to a .gmd file that others read and write too."""

import pytest
from PySide6.QtWidgets import QFileDialog, QInputDialog

from levels.dash.gmd import title_in
from levels.files import read_level
from sandbox.storage.archive import write_archive
from sandbox.storage.documents import encode_document
from sandbox.tabs.gde.editing.files import drafts_folder, levels_folder
from sandbox.ui.building.files import DRAFT_FORMAT
from tests.tabs.gde.editing.test_dash import opened
from tests.tabs.gde.editing.test_files import accept_offer, answer

FILE = b"<d><k>k2</k><s>Real name</s><k>k14</k><t /><k>k4</k><s>kA2,0;1,8,2,315,3,15;1,1,2,615,3,15;</s></d>"
CHANGES = [(b"315,3,15", b"315,3,15,6,30"), (b"315", b"315.25"), (b"Real name", b"Other"), (b"kA2,0", b"kA2,5")]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "123.gmd").write_bytes(FILE)
    return tmp_path / "123.gmd"


@pytest.fixture
def mine(start, path):
    return opened(start(), path)


def edit_and_save(builder, x=110):
    builder.drag((x, 120))
    builder.press("Ctrl+S")
    builder.settle()


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("restarts", [False, True])
def test_the_smallest_outside_change_is_not_saved_over(mine, start, path, change, restarts):
    mine.drag((210, 120))
    if restarts:
        mine.shop.save_work()
        mine.die()
    path.write_bytes(theirs := FILE.replace(*change))
    builder = start() if restarts else mine
    builder.qtbot.waitUntil(lambda: "changed on disk" in builder.notice.message.text())
    edit_and_save(builder)
    assert path.read_bytes() == theirs and "has changed since" in builder.notice.message.text()


@pytest.mark.parametrize("change", CHANGES)
def test_without_unsaved_work_an_outside_change_is_taken_up(mine, path, change):
    path.write_bytes(theirs := FILE.replace(*change))
    mine.qtbot.waitUntil(lambda: "has been reloaded" in mine.notice.message.text())
    mine.press("Ctrl+S")
    mine.settle()
    assert path.read_bytes() == theirs and not mine.notice.is_error


def test_our_own_saves_are_no_outside_change_even_after_a_restart(mine, start, path):
    edit_and_save(mine)
    assert not mine.shop.open_level.entry.has_changes
    mine.drag((210, 120))
    mine.shop.save_work()
    mine.die()
    edit_and_save(start(), 410)
    assert len(read_level(path).obstacles) == 5
    assert title_in(path.read_bytes()) == "Real name" and b"k14" not in path.read_bytes()


def test_an_older_draft_cannot_tell_so_it_asks(start, path):
    about = encode_document(DRAFT_FORMAT, {"name": "123", "path": str(path), "baseline": "a summary"})
    drafts_folder().mkdir(parents=True)
    write_archive(drafts_folder() / "old.ncdraft", [("draft.json", about), ("level", FILE.replace(b"615", b"645"))])
    builder = start()
    builder.click_level("123")
    builder.press("Ctrl+S")
    builder.settle()
    assert path.read_bytes() == FILE and "may have changed" in builder.notice.message.text()
    accept_offer(builder, "Overwrite")
    assert b"645" in path.read_bytes()


def test_every_new_name_becomes_the_title(mine, path, tmp_path):
    for step, name in enumerate(["R&B", "123"]):
        mine.press("F2")
        answer(mine, QInputDialog, name)
        assert title_in(path.with_stem(name).read_bytes()) == name
        edit_and_save(mine, 110 + 100 * step)
        assert title_in(path.with_stem(name).read_bytes()) == name and not mine.notice.is_error
    mine.press("Ctrl+Shift+S")
    answer(mine, QFileDialog, tmp_path / "Second.gmd")
    assert title_in((tmp_path / "Second.gmd").read_bytes()) == "Second"
    mine.shop.file_actions.duplicate.trigger()
    mine.settle()
    assert title_in((levels_folder() / "Second copy.gmd").read_bytes()) == "Second copy"


def test_renaming_does_not_hide_an_outside_change(mine, path):
    mine.drag((210, 120))
    path.write_bytes(FILE.replace(b"315", b"315.25"))
    mine.press("F2")
    answer(mine, QInputDialog, "New")
    edit_and_save(mine)
    assert b"315.25" in path.with_stem("New").read_bytes()


def test_an_untouched_level_goes_to_another_folder_byte_for_byte(mine, tmp_path):
    (tmp_path / "other").mkdir()
    mine.press("Ctrl+Shift+S")
    answer(mine, QFileDialog, tmp_path / "other" / "123.gmd")
    assert (tmp_path / "other" / "123.gmd").read_bytes() == FILE
