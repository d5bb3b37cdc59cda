"""What the tabs of evolving games share: the open run and its state, with the settings, plots and list of runs."""

import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QImage, QShowEvent
from PySide6.QtWidgets import QWidget

from sandbox.games import find_game
from sandbox.state.experiment import Experiment
from sandbox.state.playback import Pace
from sandbox.state.run_state import RunState
from sandbox.storage.errors import UserError
from sandbox.storage.preferences import recall
from sandbox.training.learners.settings import has_general_learner
from sandbox.training.learners.task import NEEDS_ITS_PROGRAM
from sandbox.training.runfile import load_run
from sandbox.training.snapshot import Snapshot
from sandbox.ui.frame_clock import FrameClock
from sandbox.ui.game_layout import GameLayout
from sandbox.ui.history_plot import Chart, HistoryPlot
from sandbox.ui.learner_plots import PlotPages
from sandbox.ui.modes import ModeNeeds
from sandbox.ui.notices import inform
from sandbox.ui.runs.grouping import name_of
from sandbox.ui.runs.panel import RunsPanel
from sandbox.ui.runs.sweep_dialog import SweepDialog
from sandbox.ui.session import Session
from sandbox.ui.settings_form import SettingsForm
from sandbox.ui.story_caption import StoryCaption
from sandbox.ui.tab import Menus, SelfTest, Steps, Tab
from sandbox.ui.transport import TransportBar
from sandbox.ui.widgets import column, holder, label, panel, row, scrolling, submenu

_PLOT_TURN_MS = 90  # one plot at a time, so that no frame pays for all of them
_LEAST_PANEL_WIDTH = 260
_RACE_SEEDS, _RACE_SECONDS = 3, 3.0


class EvolvingTab(Tab):
    """A subclass gives its kind of state, and hands its own views to `arrange`."""

    def __init__(self, blank: Snapshot, charts: tuple[Chart, ...], new_state: Callable[[Session], RunState]) -> None:
        super().__init__()
        self.charts = charts
        self._last_run = Path(recall(f"{blank.game.name}/run", str, ""))
        self.session = Session(self, blank)
        self.state = state = new_state(self.session)
        self.session.replaced.connect(state.take_run)
        self.session.updated.connect(state.take_progress)
        self.session.failed.connect(state.take_failure)
        self.transport = TransportBar(self, state)
        self.plots = [HistoryPlot(chart) for chart in charts]
        self.plot_pages = PlotPages()
        self.runs = RunsPanel(self)
        self.runs.keep_results_back(state)
        self._experiment: Experiment | None = None  # the one whose note was last shown
        self._shows_lock = False
        self._mode: tuple[str, ModeNeeds] | None = None  # A tab without modes shows everything.
        self._has_trained = False
        self._replay_menu = submenu(self, "Replay", self.transport.replay_commands)
        self._clock = FrameClock(self, state.advance)
        self._plotted_at: dict[str, float] = {}  # by title
        self._plot_timer = QTimer(self, interval=_PLOT_TURN_MS)
        self._plot_timer.timeout.connect(self._refresh_one_plot)
        state.trained.connect(self.refresh_plots)
        state.revealed.connect(self.refresh_plots)
        state.changed.connect(self._show_run_state)
        state.noted.connect(lambda text: inform(self, text))
        self.plot_pages.revealed.connect(self.refresh_plots)
        self.plot_pages.clicked.connect(state.go_to)
        for plot in self.plots:
            plot.clicked.connect(state.go_to)

    @property
    def is_theatre(self) -> bool:
        return self.game_layout.theatre.isChecked()

    def replay_frames(self, snapshot: Snapshot) -> Iterator[QImage]:
        """The champion's replay for a GIF. It runs on a worker thread, so it may touch no widget."""
        raise NotImplementedError

    def level_choices(self) -> dict[str, Callable[[], Any]]:
        """For Fork: the levels on offer, from a name to a function that loads it."""
        return {}

    def arrange(
        self,
        game: QWidget,
        tools: QWidget | None,
        panels: dict[str, QWidget],
        canvas: QWidget,
        brain: QWidget | None = None,
        extras: Sequence[QWidget] = (),
    ) -> Steps:
        """`panels` are joined by Settings and Runs. Captions, and the theatre view's `brain`, lie over `canvas`.

        `canvas` and `extras` are parts of `game`. The theatre view hides the `extras`.
        """
        yield
        settings = panel(label("Settings", "heading"), (settings_area := scrolling(), 1))
        settings.setMinimumWidth(_LEAST_PANEL_WIDTH)
        panels = {**panels, "Settings": settings, "Runs": panel(self.runs, margin=6)}
        if "Plots" in panels:
            panels["Plots"] = self.plot_pages.around(panels["Plots"])
        yield
        self.game_layout = layout = GameLayout(self, self.state.game.name, game, panels)
        yield
        yield from layout.side_panels.take_in_panels()
        self.form = SettingsForm(self.state.settings, locks_seed=True)
        self.form.changed.connect(self.state.change_settings)
        self.form.seed_locked.connect(self.state.lock_seed)
        yield
        settings_area.setWidget(self.form)
        yield
        self.side_panels, self.caption = layout.side_panels, StoryCaption(canvas, self.state)
        self.transport.add_command(layout.theatre)
        self._top_row = row(*[(tools, 1)] if tools else [], gap=4)
        # The bar has a holder, since the theatre view and a mode each hide it in their own time.
        layout.surround(holder(self._top_row), holder(column(self.transport)), extras)
        if brain:
            layout.set_brain(brain, canvas)
        self.addActions(self.transport.actions())  # Their keys work in the theatre view too.
        self.transport.set_small(layout.is_small)
        layout.switched.connect(self.transport.set_small)
        layout.theatre_changed.connect(self.theatre_changed)
        layout.theatre_changed.connect(self.setFocus)
        self.side_panels.arranged.connect(self.refresh_plots)
        self.setLayout(column(layout))

    def new_run(self) -> None:
        self.state.new_run()

    def take_game_switch(self, switch: QWidget) -> None:
        self._top_row.insertWidget(0, switch)

    def show_only(self, mode: str, needs: ModeNeeds) -> None:
        """Puts away the panels, the bar and the menu that a mode does not use."""
        self._mode = mode, needs
        self._offer_panels()
        self.transport.setVisible(needs.trains)
        for command in self.transport.actions():
            (self.addAction if needs.trains else self.removeAction)(command)
        self.menus_changed.emit()

    def own_run_commands(self) -> Sequence[QAction]:
        """The Run menu has room for two of the game's own."""
        return ()

    def menus(self) -> Menus:
        view = [self.game_layout.theatre, self.side_panels.fold]
        if self._mode and not self._mode[1].trains:
            return {"View": [*view, None]}
        run = [*self.transport.run_commands, None, *self.own_run_commands(), *self.runs.commands]
        return {"View": [*view, self._replay_menu.menuAction(), None], "Run": run}

    def restore(self) -> None:
        self.state.restore()
        if self._last_run.is_file():
            self.open_run(self._last_run)

    def open_file(self, path: Path) -> None:
        self.open_run(path, is_announced=True)
        self.file_used.emit(path)

    def open_run(self, path: Path, is_announced: bool = False) -> None:
        def load() -> Snapshot:
            run = self.session.unsaved.get(path) or load_run(path, find_game)
            if has_general_learner(run.settings) and run.settings.own_senses:
                raise UserError(NEEDS_ITS_PROGRAM)
            return run

        def show(run: Snapshot) -> None:
            if is_announced:  # It comes first, so that anything which the run has to say replaces it.
                inform(self, f"Opened {name_of(run)}, from {path.name}.")
            self.session.open(run, path)

        if path.resolve() != self.session.path.resolve():
            self.session.files.submit(load, show)

    def after_loading(self, then: Callable[[], object]) -> None:
        """Calls `then` once the run that is being opened, if any, is there."""
        self.session.files.submit(lambda: None, lambda _: then())

    def quick_start(self) -> None:
        self.after_loading(self.state.quick_start)

    def start_experiment(self, experiment: Experiment) -> None:
        if experiment.raced:
            self.after_loading(lambda: self._race(experiment))
        else:
            self.after_loading(lambda: self.state.start_experiment(experiment, ()))

    def _race(self, experiment: Experiment) -> None:
        state = self.state
        state.new_run(state.game.settings_type.of(experiment.preset, **experiment.changes), (), experiment)
        dialog = SweepDialog(self, state.run)
        dialog.race("learner", experiment.raced, _RACE_SEEDS, _RACE_SECONDS, experiment.look_for)
        dialog.show()

    def self_test(self) -> SelfTest:
        state = self.state
        state.start()
        yield lambda: state.shown.number and state.tick > 0
        state.set_pace(Pace.TURBO)
        yield lambda: state.run.generation >= 20
        state.set_pace(Pace.WATCH)
        state.pause()
        yield lambda: all(plot.shown for plot in self.plots if plot.isVisible())
        self.session.flush()
        yield lambda: load_run(self.session.path, find_game).generation >= 20

    def save_work(self) -> None:
        self.state.pause()
        self.session.flush()

    def shut_down(self) -> None:
        self.state.close()
        self._clock.stop()
        self._plot_timer.stop()
        self.session.close()

    def refresh_plots(self) -> None:
        """Call it when a plot that was hidden comes into view."""
        if self.isVisible() and not self._plot_timer.isActive():
            self._plot_timer.start()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh_plots()

    def resizeEvent(self, event: Any) -> None:
        self.refresh_plots()

    def _offer_panels(self) -> None:
        self._has_trained = self.state.run.generation > 0
        if self._mode:
            mode, needs = self._mode
            waiting = () if self._has_trained else needs.later_panels
            offered = [each for each in (*needs.open_panels, *needs.other_panels) if each not in waiting]
            self.side_panels.set_mode(mode, needs.open_panels, offered)

    def _show_run_state(self) -> None:
        state = self.state
        if self._has_trained != (state.run.generation > 0):
            self._offer_panels()
        if state.is_moving:
            self._clock.run()
        else:
            self._clock.stop()
        if state.settings != self.form.settings:
            self.form.show_settings(state.settings)
        if state.is_seed_locked != self._shows_lock:
            self._shows_lock = state.is_seed_locked
            self.form.show_lock(state.is_seed_locked)
        if state.experiment is not self._experiment:
            self._experiment = state.experiment
            self.experiment_changed.emit(state.experiment)
        self.refresh_plots()

    def _refresh_one_plot(self) -> None:
        self.transport.refresh()
        wanted = self.state.told, self.state.shown.number if self.state.is_pinned else None
        self.plot_pages.show_learner_of(self.state.told)
        stale = [
            plot for plot in (*self.plots, *self.plot_pages.all_plots) if plot.isVisible() and plot.shown != wanted
        ]
        if not stale:
            self._plot_timer.stop()
            return
        plot = min(stale, key=lambda each: self._plotted_at.get(each.title, 0.0))
        self._plotted_at[plot.title] = time.perf_counter()
        plot.show_run(*wanted)
