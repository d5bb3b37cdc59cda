import json
import threading

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog

from levels.files import read_level
from levels.game_files.macros import read_macro
from sandbox.games.gde.macros import play_macro
from sandbox.games.gde.rules.dash import doubts
from sandbox.games.gde.rules.dash.building.whole import built
from sandbox.games.gde.solver.verdict import solve
from sandbox.tabs.gde.editing import file_actions
from sandbox.tabs.gde.editing.files import levels_folder
from sandbox.tabs.gde.editing.save_chooser import SaveChooser
from sandbox.tabs.gde.macros.export_dialog import MacroExportDialog
from sandbox.tabs.gde.macros.viewer import MacroViewer
from sandbox.tabs.gde.state import Mode
from sandbox.ui.notices import notice_of
from tests.levels.game_file_kit import SPIKE, TWO_LEVELS, gdr_json, gmd2, level_keys, packed, plist, windows_save

FILES = {
    "CCLocalLevels.dat": windows_save(TWO_LEVELS),
    "Zipped.gmd2": gmd2(plist(level_keys("Mine"))),
    "String.gmd": SPIKE,
}


class Hands:
    def __init__(self, window, qtbot, folder):
        self.window, self.qtbot, self.folder = window, qtbot, folder
        self.tab = window.page.tab

    def drop(self, *names):
        dropped = QMimeData()
        dropped.setUrls([QUrl.fromLocalFile(self.folder / name) for name in names])
        middle = QPointF(self.window.rect().center())
        how = Qt.DropAction.CopyAction, dropped, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(self.window, QDragEnterEvent(middle, *how))
        QApplication.sendEvent(self.window, QDropEvent(middle, *how))

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)
        return condition()

    def dialog(self, kind):
        return self.wait(lambda: next((each for each in self.window.findChildren(kind) if each.isVisible()), None))

    def level_called(self, name):
        self.wait(lambda: self.tab.state.level.name == name)
        return self.tab.state.level

    def notice(self, words):
        return self.wait(lambda: words in notice_of(self.window).message.text())

    def press(self, keys):
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)
        self.qtbot.keySequence(self.window, keys)

    def choose_file(self, name):
        dialog = self.dialog(QFileDialog)
        dialog.fileSelected.emit(str(self.folder / name))
        dialog.reject()


@pytest.fixture
def hands(open_window, qtbot, tmp_path):
    for name, data in FILES.items():
        (tmp_path / name).write_bytes(data)
    window = open_window("gde")
    yield Hands(window, qtbot, tmp_path)
    window.close_regardless()
    assert {name: (tmp_path / name).read_bytes() for name in FILES} == FILES


def test_a_level_is_chosen_from_the_save_and_saved_as_a_copy(hands, qtbot, monkeypatch):
    monkeypatch.setattr(file_actions, "usual_save", lambda: hands.folder / "CCLocalLevels.dat")
    hands.press("Ctrl+Shift+O")
    chooser = hands.dialog(SaveChooser)
    assert chooser.list.rows() == [["One", "2"], ["Two: & more", "3"]]
    qtbot.keyClicks(chooser.search, "x")
    assert not chooser.open_level.isEnabled()
    qtbot.keyClick(chooser.search, Qt.Key.Key_Backspace)
    qtbot.keyClicks(chooser.search, "TWO")
    qtbot.keyClick(chooser.search, Qt.Key.Key_Return)
    level = hands.level_called("Two: & more")
    hands.press("Ctrl+S")
    hands.dialog(QInputDialog).accept()
    hands.notice("Saved")
    assert read_level(levels_folder() / "Two_ & more.gmd").same_as(level)


def test_levels_come_by_drop_argument_and_paste_and_never_go_back(hands, qtbot):
    hands.drop("CCLocalLevels.dat")
    hands.dialog(SaveChooser).reject()
    hands.window.open_file(hands.folder / "CCLocalLevels.dat:One")
    one = hands.level_called("One")
    for name in ("Zipped.gmd2", "String.gmd"):
        hands.drop(name)
        assert hands.level_called(name.partition(".")[0]).same_as(one)
        assert hands.tab.edit_mode.open_level.entry.path is None
    hands.press("Ctrl+Shift+S")
    hands.choose_file("String.gmd")
    hands.notice("only ever reads")
    QApplication.clipboard().setText("Dear diary")
    hands.press("Ctrl+Shift+V")
    hands.notice("The clipboard holds no level string")
    QApplication.clipboard().setText(packed(SPIKE).decode())
    hands.press("Ctrl+Shift+V")
    assert hands.level_called("Pasted level").same_as(one)
    QApplication.clipboard().clear()


def test_a_dropped_macro_is_watched_and_its_offset_mended(hands, qtbot):
    level = read_level(hands.folder / "String.gmd")

    def macro_at(frame):
        (path := hands.folder / "late.gdr.json").write_bytes(gdr_json((frame, True), (frame + 1, False)))
        return read_macro(path)

    macro_at(
        next(frame for frame in range(solve(level).path.jumps[0], 999) if not play_macro(level, macro_at(frame)).won)
    )
    assert not hands.tab.macros.watch.isEnabled()
    hands.drop("late.gdr.json")
    hands.notice("Open its Dash level and then the macro")
    hands.drop("String.gmd")
    hands.level_called("String")
    hands.drop("late.gdr.json")
    viewer = hands.dialog(MacroViewer)
    hands.wait(lambda: viewer.moment.value() > 10)
    assert viewer.summary.text().endswith("%. With an offset of -1 it reaches the finish.")
    qtbot.keyClick(viewer.offset, Qt.Key.Key_Down)
    hands.wait(lambda: viewer.summary.text() == "It reaches the finish.")
    qtbot.keyClick(viewer.moment, Qt.Key.Key_End)
    assert viewer.stage.tick >= viewer.stage.run.ticks and not viewer.grab().isNull()
    viewer.reject()


def test_the_solvers_the_champions_and_my_own_run_are_exported_as_what_they_are(hands, qtbot):
    tab = hands.tab

    def exported(name):
        tab.macros.export.trigger()
        dialog = hands.dialog(MacroExportDialog)
        hands.wait(dialog.save.isEnabled)
        qtbot.mouseClick(dialog.save, Qt.MouseButton.LeftButton)
        hands.choose_file(name)
        hands.notice(name)
        return json.loads((hands.folder / name).read_text()), play_macro(level, read_macro(hands.folder / name))

    hands.drop("Zipped.gmd2")
    level = hands.level_called("Zipped")
    macro, run = exported("solver.gdr.json")
    assert macro["author"] == "Neurocade solver (bot)" and run.won
    tab.state.train_on_level()
    hands.wait(lambda: tab.state.run.won)
    macro, run = exported("champion.gdr.json")
    assert macro["author"] == "Neurocade champion (bot)" and run.won
    tab.state.set_mode(Mode.PLAY)
    tab.player.marks.trigger()
    tab.player.game.button.press(Qt.Key.Key_Space)
    for _ in range(120):
        tab.player.advance()
    macro, run = exported("mine.gdr.json")
    assert macro["description"].startswith("Played by a person in Neurocade, with marks. It ends at")
    assert (run.jumps, macro["duration"]) == (list(range(120)), 0.5)


@pytest.mark.parametrize("name", ["Zipped.gmd2", "Plain.gmd"])
def test_a_level_that_is_opened_is_not_built_on_the_windows_thread(hands, monkeypatch, name):
    (hands.folder / "Plain.gmd").write_bytes(plist(level_keys("Plain")))
    threads = []
    monkeypatch.setattr(doubts, "built", lambda level: threads.append(threading.current_thread()) or built(level))
    first = hands.tab.state.level
    hands.drop(name)
    hands.wait(lambda: hands.tab.state.level is not first)
    assert threads and threading.main_thread() not in threads
