import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QFileDialog, QLineEdit

from levels.bundled import bundled_level
from sandbox.state.run_state import RunState
from sandbox.training.runfile import read_header, save_run
from sandbox.training.runs import run_store
from sandbox.ui import theme
from sandbox.ui.evolving_tab import EvolvingTab
from sandbox.ui.history_plot import Chart, Line
from sandbox.ui.notices import notice_of
from sandbox.ui.settings_form import SettingsForm
from sandbox.ui.tasks import Worker, finish_tasks
from sandbox.ui.widgets import row
from tests.run_kit import blank
from tests.trash_kit import trash_in


class NoReplay(RunState):
    def prepare(self):
        return 0


class BareTab(EvolvingTab):
    """GDE's engine with nothing on screen but the list of runs, and ways to work it as a user would."""

    def __init__(self, qtbot):
        super().__init__(blank("gde"), (Chart("Score", "The best", (Line("best", theme.CYAN, "score"),)),), NoReplay)
        self.bot, self.has_closed = qtbot, False
        self.form = SettingsForm(self.state.settings, locks_seed=True)
        self.setLayout(row(self.runs, (self.transport, 1)))
        self.resize(900, 500)

    def level_choices(self):
        return {"Stairway": lambda: bundled_level("Stairway")}

    def replay_frames(self, snapshot):
        for shade in range(0, 250, 50):
            frame = QImage(33, 20, QImage.Format.Format_RGB32)
            frame.fill(QColor(shade, 0, 0))
            yield frame

    @property
    def message(self):
        return notice_of(self).message.text()

    @property
    def titles(self):
        return [run.header.title for run in self.runs.kept.runs]

    def settle(self):
        self.bot.waitUntil(lambda: not self.session.busy and not any(w.busy for w in self.findChildren(Worker)))

    def keep(self, *snapshots):
        """Adds runs from outside, as the command line does."""
        paths = [run_store.new_run_path("gde") for _ in snapshots]
        for path, snapshot in zip(paths, snapshots, strict=True):
            save_run(path, snapshot)
        self.runs.kept.refresh()
        self.settle()
        return paths

    def click(self, path, view=None, keys=Qt.KeyboardModifier.NoModifier):
        view = view or self.runs.list
        place = view.visualRect(view.rows.index_of(path)).center()
        self.bot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, keys, place)
        self.settle()

    def dialog(self, kind):
        self.settle()
        [found] = [each for each in self.findChildren(kind) if each.isVisible()]
        return found

    def answer(self, kind, text):
        dialog = self.dialog(kind)
        field = dialog.findChild(QLineEdit, "fileNameEdit") if kind is QFileDialog else dialog.findChild(QLineEdit)
        field.setText(str(text))
        self.bot.keyClick(field, Qt.Key.Key_Return)
        self.settle()


@pytest.fixture
def in_trash(home, monkeypatch):
    files = trash_in(home, monkeypatch)
    return lambda: [read_header(file).title for file in files()]


@pytest.fixture
def tab(qapp, qtbot):
    theme.apply(qapp, "dark")
    widget = BareTab(qtbot)
    with qtbot.waitActive(widget):
        widget.show()
        widget.activateWindow()
    widget.settle()
    yield widget
    widget.has_closed = True
    widget.close()
    widget.shut_down()
    finish_tasks()
    widget.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
