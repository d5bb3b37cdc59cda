import itertools
import shutil
import time
from pathlib import Path
from unittest.mock import Mock

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QPushButton

from levels.dash.catalogue import SHELVES
from levels.dash.gmd import new_dash_level, records_of
from levels.dash.source import Start
from levels.files import format_level, read_level
from levels.model import DASH, KIND, TURN
from sandbox.games.gde.rules.trajectory import follow
from sandbox.games.gde.solver.verdict import NOT_FOUND, Verdict
from sandbox.storage.documents import MAX_DOCUMENT_BYTES
from sandbox.tabs.gde.editing.dash.search import offers_matching
from sandbox.tabs.gde.editing.files import GdeLevelKind, levels_folder
from sandbox.tabs.gde.editing.generate_dialog import GenerateDialog
from sandbox.ui.building import files
from tests.games.gde.doubt_kit import CAUSE, curtain_at, doubts_at

RECORDS = ["1,8,2,315,3,15,21,3", "1,29,2,315,3,15,7,255,8,0,9,0", "1,1,2,615,3,15"]


def records(level):
    return sorted(records_of(level, level.obstacles))


def write(path, objects):
    path.write_bytes(format_level(new_dash_level("Theirs", objects)))
    return path


def opened(builder, path):
    builder.shop.open_level.open_path(path)
    builder.settle()
    return builder


@pytest.fixture
def path(tmp_path):
    return write(tmp_path / "Theirs.gmd", RECORDS)


def test_keys_and_clicks_choose_from_the_palette(dash):
    dash.press("4", "4")
    dash.drag((310, 120))
    strip = dash.shop.palette
    assert [each.isChecked() for each in strip.piece_buttons if each.isVisible()] == [False, True, *[False] * 9]
    dash.qtbot.mouseClick(strip.shelf_buttons["Vehicles"], Qt.MouseButton.LeftButton)
    dash.qtbot.keyClick(strip.piece_buttons[1], Qt.Key.Key_Space)
    dash.drag((510, 70))
    assert [row[KIND] for row in dash.rows] == [141, 13]
    assert dash.steps == ["Paint pink orbs", "Paint ship portals"]
    dash.press("Ctrl+Shift+N", "S", "4", "T")
    dash.drag((310, 20))
    assert dash.rows == [[325, 0, 1]] and not strip.isVisible()


def test_every_piece_of_every_shelf_is_in_reach_in_a_narrow_window(dash):
    strip = dash.shop.palette
    strip.setFixedWidth(560)
    for shelf, offers in SHELVES.items():
        dash.qtbot.mouseClick(strip.shelf_buttons[shelf], Qt.MouseButton.LeftButton)
        strip.layout().activate()
        shown = [each.geometry() for each in (*strip.piece_buttons, strip.more_button) if each.isVisible()]
        assert shown[-1].right() < strip.width()
        assert (
            set(offers) <= set(offers_matching(shelf)) if strip.more_button.isVisible() else len(shown) == len(offers)
        )
        assert not any(one.intersects(other) for one, other in itertools.pairwise(shown))


def test_the_brush_and_the_selection_turn(dash):
    dash.press("S", "T")
    dash.drag((310, 20), (360, 20))
    assert [row[TURN] for row in dash.rows] == [1, 1]
    dash.press("Ctrl+A", "Shift+T")
    assert [row[: TURN + 1] for row in dash.rows] == [[325, 0, 8, 0], [325, 50, 8, 0]]


def test_the_start_is_a_step_and_is_drafted(dash, start):
    options = {each.text(): each for each in dash.shop.commands.start.actions()}
    for title in ("Ship", "Speed 2×", "Mini"):
        options[title].trigger()
    dash.press("Ctrl+Z")
    assert dash.shop.level.start == Start(1, 2)
    dash.shop.save_work()
    dash.die()
    assert start().shop.level.start == Start(1, 2)


def test_the_clipboard_crosses_levels_windows_and_rules(start, path):
    builder = opened(start(), path)
    builder.press("Ctrl+A", "Ctrl+C", "Ctrl+N")
    QGuiApplication.clipboard().setText(QGuiApplication.clipboard().text() + "\n")  # as if from another window
    builder.hover(525, 20)
    builder.press("Ctrl+V")
    assert records(builder.shop.level) == sorted(RECORDS)
    builder.press("Ctrl+Shift+N", "Ctrl+V")
    assert builder.rows == [[525, 0, 1], [1025, 0, 0]]
    builder.press("Ctrl+C", "Ctrl+N", "Ctrl+V")
    assert records(builder.shop.level) == ["1,1,2,615,3,15", "1,8,2,315,3,15"]


def test_a_change_of_colour_on_disk_is_reloaded_and_can_be_undone(start, path):
    builder = opened(start(), path)
    recoloured = [RECORDS[0].replace("21,3", "21,4"), *RECORDS[1:]]
    write(path, recoloured)
    builder.qtbot.waitUntil(lambda: builder.steps == ["Reload"], timeout=30_000)
    assert records(builder.shop.level) == sorted(recoloured) and not builder.shop.open_level.entry.has_changes
    builder.press("Ctrl+Z")
    assert records(builder.shop.level) == sorted(RECORDS) and builder.shop.open_level.entry.has_changes


def test_save_revert_duplicate_rename_and_trash_keep_the_suffix(start, path, monkeypatch):
    builder = opened(start(), path)
    builder.drag((710, 20))
    builder.press("Ctrl+S")
    builder.settle()
    saved = sorted([*RECORDS, "1,1,2,435,3,15"])
    builder.drag((810, 20))
    for command in (builder.shop.file_actions.revert, builder.shop.file_actions.duplicate):
        command.trigger()
        builder.settle()
    renamed = files.rename(GdeLevelKind(), levels_folder() / "Theirs copy.gmd", "Mine", "").path
    assert files.own_levels(GdeLevelKind()) == [renamed] and renamed.name == "Mine.gmd"
    assert records(read_level(path)) == records(read_level(renamed)) == saved
    trashed = []
    monkeypatch.setattr(files, "move_to_trash", lambda each: trashed.append((each.name, records(read_level(each)))))
    files.trash(GdeLevelKind(), None, read_level(path))
    assert trashed == [("Theirs (unsaved).gmd", saved)]


def test_the_library_watches_for_gmd_files(start, path):
    builder = start()
    shutil.copy(path, levels_folder() / "Dropped.GMD")
    builder.qtbot.waitUntil(lambda: builder.names == ["Dropped"], timeout=30_000)


def test_a_draft_larger_than_a_document_comes_back_byte_for_byte(path):
    content = path.read_bytes().replace(b"</dict>", b"<k>k3</k><s>\xe9" + b"a" * MAX_DOCUMENT_BYTES + b"</s></dict>")
    path.write_bytes(content)
    lock = files.new_draft(GdeLevelKind())
    files.write_draft(GdeLevelKind(), lock, read_level(path), path, "")
    level, draft = files.read_draft(GdeLevelKind(), lock.path)
    lock.release()
    assert format_level(level) == content and Path(draft.path) == path


def test_what_cannot_be_played_is_named_and_damage_gets_its_cause(start, path, qtbot):
    write(path, [*RECORDS, *doubts_at(45, 315, 345), "1,289,2,75,3,315", "1,901,2,15,3,15"])
    builder = opened(start(), path)
    message = builder.notice.message
    assert "cannot play" in message.text() and message.height() < 2 * message.fontMetrics().height()
    qtbot.mouseClick(builder.notice.findChild(QPushButton), Qt.MouseButton.LeftButton)
    listed = builder.findChild(QPlainTextEdit)
    assert "2 keyframe triggers" in (text := listed.toPlainText()) and "slope" not in text and "move" not in text
    listed.window().close()
    write(wall := path.with_name("Wall.gmd"), [*curtain_at(405), "1,5,2,1500,3,9"])
    badge = opened(builder, wall).shop.badge
    assert (badge.headline, badge.detail) == ("Can't tell", "Sure of the first 24%") and CAUSE in badge.toolTip()
    assert builder.notice.isVisible() and not builder.shop.canvas.solution.crashes
    builder.activateWindow()
    qtbot.waitUntil(builder.isActiveWindow)
    builder.press("Ctrl+Shift+N")
    assert not builder.notice.isVisible()
    (torn := path.with_name("Torn.gmd")).write_bytes(path.read_bytes()[:150])
    assert "cut short" in opened(builder, torn).notice.message.text() and builder.shop.level.name == "Untitled"


def test_a_classic_level_is_copied_into_dash(start):
    builder = start()
    count = len(builder.rows)
    builder.shop.file_actions.copy_into[DASH].trigger()
    builder.settle()
    assert len(read_level(levels_folder() / "Neon Run in Dash.gmd").obstacles) == count
    assert builder.shop.level.rules == DASH and not builder.shop.file_actions.copy_into[DASH].isEnabled()


def test_the_generator_offers_dash(start):
    builder = start()
    builder.press("Ctrl+G")
    dialog = builder.findChild(GenerateDialog)
    dialog.rules.setCurrentIndex(dialog.rules.findData(DASH))
    dialog.add.click()
    builder.qtbot.waitUntil(
        lambda: [each.suffix for each in files.own_levels(GdeLevelKind())] == [".gmd"], timeout=120_000
    )
    builder.settle()
    assert builder.shop.verdict.winnable


def test_the_verdict_follows_every_edit(dash, qtbot):
    dash.drag((510, 20))
    dash.settle()
    dash.canvas.pointer = None  # or the canvas would ask for its own arc, in turn with the test
    qtbot.waitUntil(lambda: dash.canvas.arc_from(100, 20) is not None)
    assert dash.shop.badge.headline.startswith("Winnable") and dash.canvas.arc_from(100, 20).succeeds
    dash.drag((510, 20), (510, 270))
    dash.settle()
    assert dash.shop.badge.headline == "Impossible"


def test_a_superseded_search_stops_and_one_that_gives_up_says_so(dash, monkeypatch):
    def search(level, should_stop, smooth=True):
        searched.append(len(level.obstacles))
        while len(level.obstacles) == 1 and not should_stop():
            time.sleep(0.001)
        return Verdict(level, follow(level, ()), (), NOT_FOUND, 0, was_stopped=should_stop())

    dash.settle()
    searched = []
    monkeypatch.setattr("sandbox.tabs.gde.editing.edit_mode.solve", search)
    monkeypatch.setattr(dash.shop.badge, "show_verdict", Mock(wraps=dash.shop.badge.show_verdict))
    dash.drag((510, 20))
    dash.qtbot.waitUntil(lambda: searched == [1])
    dash.drag((510, 70))
    dash.settle()
    assert searched == [1, 2] and dash.shop.badge.show_verdict.call_count == 1
    assert dash.shop.badge.headline == "No way found" and "No way found" in dash.canvas.solution.ending


def test_play_from_the_cursor_waits_for_the_solver_instead_of_solving_on_the_windows_thread(start, qtbot):
    builder, places = start(), []
    builder.shop.play_requested.connect(lambda *place: places.append(place))
    builder.press("Ctrl+N")
    builder.drag((425, 25))
    builder.shop.commands.play.trigger()
    assert not places
    qtbot.waitUntil(lambda: len(places) == 1, timeout=60_000)
    assert builder.shop.verdict.level is builder.shop.level


def test_on_a_first_start_a_dash_level_opens_once_its_rules_are_compiled(start, monkeypatch):
    builder = start()
    compiled = {"classic"}
    monkeypatch.setattr("sandbox.tabs.gde.editing.files._compiled_rules", compiled)
    monkeypatch.setattr("sandbox.games.is_compiled", lambda name: False)
    builder.shop.file_actions.new_in[DASH].trigger()
    assert builder.shop.level.rules == DASH and DASH in compiled
    builder.settle()
    assert builder.shop.badge.headline.startswith("Winnable")
