"""A tab's place in the window. It shows progress until the tab is there."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray, QEasingCurve, QPropertyAnimation, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QSplitter, QWidget

from sandbox.games import GAMES
from sandbox.state.experiment import Experiment
from sandbox.storage.preferences import recall, remember
from sandbox.tabs import tab_info
from sandbox.ui import theme
from sandbox.ui.tab import Steps, Tab
from sandbox.ui.widgets import button, column, described, holder, label, panel, row

_SLOW_COMPILE_MS = 25_000


class Page(QWidget):
    filled = Signal(object)  # the Tab

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.tab: Tab | None = None
        self._waiting_calls: list[Callable[[Tab], object]] = []
        self._steps: Steps = iter(())
        self._assembly: Steps = iter(())
        self._step_timer = QTimer(self, interval=theme.FRAME_MS)
        self._step_timer.timeout.connect(self._take_step)
        self.info = tab_info(GAMES[name])
        self.setStyleSheet(theme.accent_sheet(self.info.accent))
        self.status = label("Getting ready…", "hint", wrap=True)  # or why the game could not be loaded
        self.status.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.status.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.progress = described(QProgressBar(), "Progress", "How much of the game is ready")
        self.progress.setFixedWidth(360)
        self.progress.hide()
        self._creep = QPropertyAnimation(self.progress, b"value", self)
        self._creep.setEasingCurve(QEasingCurve.Type.OutQuart)
        self._creep.setDuration(_SLOW_COMPILE_MS)
        self._creep.setStartValue(2)
        self._creep.setEndValue(98)
        parts = label(self.info.title, "title"), self.progress
        layout = column(None, *parts, row(None, (self.status, 3), None), None, gap=14)
        for part in parts:
            layout.setAlignment(part, Qt.AlignmentFlag.AlignHCenter)
        self._switch: QWidget | None = None
        self._switch_row = row(None)
        self._waiting_view = holder(column(self._switch_row, (layout, 1)))
        self._guide_title, self.guide_text = label(), label(wrap=True)
        self._guide_title.setFont(theme.font(bold=True))
        done = button("Got it", "Hide this note. The run goes on.", lambda: self._show_guide(None), primary=True)
        self.guide = panel(row(self._guide_title, (self.guide_text, 1), done, gap=14), margin=theme.GAP + 2)
        self.guide.hide()
        self._layout = column(self.guide, (self._waiting_view, 1))
        self._layout.setContentsMargins(theme.GAP, 0, theme.GAP, theme.GAP)
        self.setLayout(self._layout)

    def add_game_switch(self, switch: QWidget) -> None:
        """It waits here for the tab, so that there is a way back while that loads."""
        self._switch = switch
        self._switch_row.insertWidget(0, switch)

    def show_progress(self, step: str) -> None:
        """One kernel takes most of the time and cannot say how far it is, so the bar follows the clock."""
        if self.tab:
            return
        self.status.setText(f"Compiling {step} for this computer. This happens only once.")
        self.progress.show()
        if self._creep.state() == QPropertyAnimation.State.Stopped and self.progress.value() <= 0:
            self._creep.start()

    def _show_guide(self, experiment: Experiment | None) -> None:
        self.guide.setVisible(experiment is not None)
        if experiment:
            self._guide_title.setText(experiment.title)
            self.guide_text.setText(experiment.look_for)

    def when_ready(self, call: Callable[[Tab], object]) -> None:
        if self.tab:
            call(self.tab)
        else:
            self._waiting_calls.append(call)

    def build(self, make_tab: Callable[[], Tab]) -> None:
        """In steps, with the window free between them."""
        self._steps = self._building(make_tab)
        self._step_timer.start()

    def shut_down(self) -> None:
        self._step_timer.stop()
        for _ in self._assembly:  # Half a tab could not stop its parts.
            pass
        if tab := self.findChild(Tab):
            tab.shut_down()

    def _take_step(self) -> None:
        try:
            next(self._steps)
        except StopIteration:
            self._step_timer.stop()

    def _building(self, make_tab: Callable[[], Tab]) -> Steps:
        tab = make_tab()
        tab.hide()
        self._layout.addWidget(tab, 1)
        self._assembly = tab.assemble()
        yield
        yield from self._assembly
        if self._switch:
            tab.take_game_switch(self._switch)
        yield
        for splitter in tab.findChildren(QSplitter):
            splitter.restoreState(QByteArray(recall(self._key(splitter), bytes, b"")))
            splitter.splitterMoved.connect(lambda *_, moved=splitter: self._remember(moved))
        self._creep.stop()
        self._waiting_view.hide()
        tab.show()
        yield
        tab.experiment_changed.connect(self._show_guide)
        tab.restore()
        yield
        self.tab = tab
        self.filled.emit(tab)
        while self._waiting_calls:
            self._waiting_calls.pop(0)(tab)

    def _remember(self, splitter: QSplitter) -> None:
        remember(self._key(splitter), bytes(splitter.saveState().data()))

    def _key(self, splitter: QSplitter) -> str:
        return f"{self.name}/splitter_{splitter.objectName()}"
