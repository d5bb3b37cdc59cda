"""A tab made from an Evolution subclass alone: its form, plots and runs, and its drawing if it has one."""

import functools
from collections.abc import Callable, Iterator

import numpy as np
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QGridLayout, QWidget

from sandbox import games
from sandbox.failures import blame
from sandbox.state.run_state import RunState
from sandbox.tabs.plug_in import exports
from sandbox.tabs.plug_in.canvas import PlugInCanvas
from sandbox.tabs.plug_in.policy_pane import PolicyPane
from sandbox.training.contract import ENTRY_FIELDS
from sandbox.training.learners.settings import has_general_learner
from sandbox.training.snapshot import Snapshot
from sandbox.ui import theme
from sandbox.ui.celebration import Celebration
from sandbox.ui.evolving_tab import EvolvingTab
from sandbox.ui.history_plot import Chart
from sandbox.ui.notices import Offer, inform
from sandbox.ui.runs.commands import RunCommands
from sandbox.ui.tab import Menus, SelfTest, Steps, Tab
from sandbox.ui.transport import Scrubber
from sandbox.ui.widgets import column, holder, label, panel, row, scrolling

_TICKS = 60  # in a replay
_SECONDS_WITHOUT_DRAWING = 0.1  # for which Watch dwells on a generation
_PLOT_HEIGHT = 110
_HELP = """\
# {title}

{pitch}

Press **Start** to watch it evolve, or **Turbo** to train flat out. Click a plot to go back to a generation, and point
at a setting to see what it does. Every run is kept under **Runs**, where it can be forked, compared and shared.

| Key | Does |
| --- | --- |
| Space | start or pause |
| . | breed one generation |
| [ and ] | slower and faster |
"""


def plug_in_tab(name: str) -> Callable[[], Tab]:
    """Runs the game's own code, so call it off the window's thread."""
    game = games.find_game(name)
    blank = Snapshot(game, game.settings_type.of())
    try:
        is_unknown = game.level_files or has_general_learner(blank.settings)
        entry_type = np.dtype(ENTRY_FIELDS) if is_unknown else game(blank.settings, ()).entry
    except Exception as error:
        raise blame(f"The game {name} could not start", error) from error
    return functools.partial(PlugInTab, blank, exports.charts_of(game, entry_type))


class PlugInState(RunState):
    def prepare(self) -> int:
        return 0 if self.shown.row is None else _TICKS

    def ticks_per_second(self) -> float:
        return _TICKS / (exports.REPLAY_SECONDS if exports.draws(self.game) else _SECONDS_WITHOUT_DRAWING)


class PlugInTab(EvolvingTab):
    def __init__(self, blank: Snapshot, charts: tuple[Chart, ...]) -> None:
        super().__init__(blank, charts, PlugInState)
        self.game = blank.game
        manifest = games.GAMES[self.game.name]
        self.help_text = _HELP.format(title=manifest.title, pitch=manifest.pitch)
        self._draws = exports.draws(self.game)
        self.canvas = PlugInCanvas(manifest.title)
        self.policy_pane = PolicyPane()
        self.policy_pane.hide()
        self.scrubber = Scrubber(self.state, "frame")
        advice = f"This game needs a level. Train it with `neurocade {self.game.name} train LEVEL`, then open that run."
        self.level_advice = label(advice, wrap=True)

    def assemble(self) -> Steps:
        plots, tools = self._plot_grid(), panel(self.scrubber, margin=3)
        tools.setParent(self)
        tools.setVisible(self._draws)
        own_view = self.canvas if self._draws else self.plot_pages.around(plots)
        canvas = holder(row((self.policy_pane, 1), (own_view, 1)))
        game = holder(column(self.level_advice, (canvas, 1)))
        yield from self.arrange(game, tools if self._draws else None, {"Plots": plots} if self._draws else {}, canvas)
        for commands in self.findChildren(RunCommands):
            commands.replay.setVisible(self._draws)
        self.celebration = Celebration(canvas)
        self.state.won.connect(self._celebrate)
        self.state.changed.connect(self._show_state)
        self.state.ticked.connect(lambda: self.canvas.show_moment(self.state.tick / _TICKS))
        self.state.opened.connect(self.celebration.dismiss)

    def menus(self) -> Menus:
        replay = [self.scrubber.back, self.scrubber.play, self.scrubber.forward]
        menus = super().menus()
        return {**menus, "View": [*menus["View"], *replay * self._draws]}

    def replay_frames(self, snapshot: Snapshot) -> Iterator[QImage]:
        return exports.replay_frames(snapshot)

    def quick_start(self) -> None:
        if not self._lacks_level:
            super().quick_start()

    def self_test(self) -> SelfTest:
        if not self._lacks_level:
            yield from super().self_test()

    @property
    def _lacks_level(self) -> bool:
        return self.game.level_files is not None and not self.state.run.levels

    def _plot_grid(self) -> QWidget:
        count = len(self.plots)
        across = 1 if self._draws else 1 + (count > 2)
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(theme.GAP)
        for index, plot in enumerate(self.plots):
            plot.setMinimumHeight(_PLOT_HEIGHT)
            grid.addWidget(plot, *divmod(index, across), 1, -1 if index == count - 1 else 1)
        area = scrolling(holder(grid))
        area.setMinimumHeight(_PLOT_HEIGHT)
        return area

    def _show_state(self) -> None:
        shown = self.state.shown
        is_general = has_general_learner(shown.run.settings)
        self.policy_pane.setVisible(is_general)
        if self._draws:
            self.canvas.setVisible(not is_general)
        if is_general:
            self.policy_pane.show_generation(shown)
        else:
            self.canvas.show_generation(shown.run, shown.row)
        self.level_advice.setVisible(self._lacks_level)
        self.transport.setEnabled(not self._lacks_level)
        if self.state.playback.trains:
            self.celebration.dismiss()

    def _celebrate(self) -> None:
        if self.state.playback.trains:
            self.celebration.throw_confetti()
            inform(self, "A win! Training goes on.")
            return
        run = self.state.run
        generation = run.history["generation"][run.history.champion_row]
        keep_going = Offer("Keep going", "Train on, for a better score", self.state.start)
        self.celebration.celebrate("A win!", f"The champion is from generation {generation:,}.", keep_going)
