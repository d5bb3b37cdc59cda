import errno
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from sandbox.games.gde.brain.creature import Creature
from sandbox.storage.errors import UserError
from sandbox.tabs.gde.inspector.creature.dialog import CreaturesDialog
from sandbox.tabs.gde.inspector.creature.document import CreatureDocument
from sandbox.tabs.gde.inspector.creature.store import creatures_folder
from sandbox.ui.notices import notice_of
from tests.creature_kit import CAREFUL
from tests.run_kit import fill_disk
from tests.trash_kit import trash_in

RELEASED = Path(__file__).with_name("edited_creatures_1.json").read_text()


@pytest.fixture
def start(qtbot):
    """Each is like another start of the app."""
    opened = []

    def start(restore=True):
        qtbot.addWidget(owner := QWidget())
        opened.append((owner, document := CreatureDocument(owner)))
        if restore:
            document.restore()
        return document

    yield start
    for _, document in opened:
        document.save()


def edit(document, *titles):
    for title in titles:
        document.take(title, Creature())
        document.push("Build", CAREFUL)


def titles(document):
    return [draft.title for draft in document.drafts]


def store_as_released(home, text):
    home.mkdir(exist_ok=True)
    (home / "edited creatures.json").write_text(text)


def test_no_creature_pushes_out_another(start):
    edit(document := start(), *map(str, range(130)))
    document.save()
    assert titles(start()) == [str(number) for number in reversed(range(130))]


def test_edits_are_saved_unasked_even_after_a_full_disk(start, qtbot, monkeypatch):
    document = start()
    with monkeypatch.context() as patch:
        fill_disk(patch)
        edit(document, "mine")
        qtbot.waitUntil(lambda: "No space left" in notice_of(document.parent()).message.text())
    qtbot.waitUntil(lambda: any(creatures_folder().glob("*.json")))
    assert titles(start()) == ["mine"]


def test_two_windows_that_go_on_with_one_creature_both_keep_their_work(start):
    edit(first := start(), "mine")
    first.save()
    for document, dx in ((start(), 100), (start(), 200)):
        [draft] = document.drafts
        document.take(draft.title, draft.creature, draft)
        document.push("Move", replace(CAREFUL, eyes=(CAREFUL.eyes[0]._replace(dx=dx), *CAREFUL.eyes[1:])))
        document.save()
    assert [draft.creature.eyes[0].dx for draft in start().drafts] == [200, 100]


def test_going_on_with_a_creature_spares_what_another_window_has_made_of_it_since(start):
    edit(first := start(), "mine")
    first.save()
    second = start()
    first.push("Cut", cut := replace(CAREFUL, wires=CAREFUL.wires[1:]))
    first.save()
    second.take("mine", CAREFUL, second.drafts[0])
    second.push("Clear", Creature())
    second.save()
    assert [draft.creature for draft in start().drafts] == [Creature(), cut]


def test_the_released_file_opens_and_is_kept(start, home):
    store_as_released(home, RELEASED)
    for _ in range(2):
        document = start()
        assert [draft.creature for draft in document.drafts] == [CAREFUL]
        document.save()
    assert (home / "edited creatures (set aside).json").read_text() == RELEASED


@pytest.mark.parametrize(
    "damage", [("]}", ""), ("[2,5]", "[2,55]"), ("[0,2,90", "[0,2,90000"), ("[0,2,0,", "[0,2,-1,")]
)
def test_a_damaged_file_is_set_aside_and_the_others_open(start, home, damage):
    edit(document := start(), "whole")
    document.save()
    store_as_released(home, text := RELEASED.replace(*damage))
    with pytest.raises(UserError, match="is damaged"):
        document.restore()
    assert titles(document) == ["whole"] and [path.read_text() for path in home.glob("*set aside*")] == [text]


def test_a_failed_read_loses_nothing(start, monkeypatch):
    edit(document := start(), "old")
    document.save()
    with monkeypatch.context() as patch, pytest.raises(UserError, match="left as it is"):
        patch.setattr(Path, "read_bytes", Mock(side_effect=OSError(errno.EIO, "I/O error")))
        document.restore()
    edit(document, "new")
    document.save()
    assert titles(start()) == ["new", "old"]


def test_the_dialog_searches_removes_and_opens(start, qtbot, home, monkeypatch):
    trashed = trash_in(home, monkeypatch)
    edit(document := start(), "Ant", "Bee", "Beetle", "Cat")
    opened = []
    dialog = CreaturesDialog(document.parent(), document, opened.append)
    with qtbot.waitActive(dialog):
        dialog.open()
    qtbot.keyClicks(dialog.search, "bee")
    dialog.list.setFocus()
    qtbot.keySequence(dialog.list, "Ctrl+A")
    with qtbot.waitSignal(document.removed):
        qtbot.keyClick(dialog.list, Qt.Key.Key_Backspace)
    assert titles(document) == titles(start()) == ["Cat", "Ant"] and len(trashed()) == 2
    dialog.search.clear()
    qtbot.keyClick(dialog.list, Qt.Key.Key_Down)
    qtbot.mouseClick(dialog.go, Qt.MouseButton.LeftButton)
    assert [draft.title for draft in opened] == ["Ant"]
