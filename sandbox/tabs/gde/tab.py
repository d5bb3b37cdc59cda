"""The GDE tab: lays out its modes around the one state."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from levels.bundled import DEFAULT_LEVEL, bundled_level
from levels.model import Level
from sandbox.games.gde.description import champion_of
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.players import GdePlayer
from sandbox.games.gde.settings import GENERALIST, GdeSettings
from sandbox.games.gde.solver.verdict import solve
from sandbox.sound.decoding import PLAYLIST_SUFFIXES, SONG_SUFFIXES
from sandbox.state.experiment import Experiment
from sandbox.state.playback import Pace
from sandbox.tabs.gde import exports
from sandbox.tabs.gde.bots.page import GdeBotPage
from sandbox.tabs.gde.editing.edit_mode import EditMode
from sandbox.tabs.gde.evolve.evolve_mode import EvolveMode
from sandbox.tabs.gde.evolve.exam import open_exam
from sandbox.tabs.gde.evolve.first_win import FirstWin
from sandbox.tabs.gde.evolve.level_chooser import LevelChooser, gather
from sandbox.tabs.gde.evolve.replay_scene import GhostGroup
from sandbox.tabs.gde.help import HELP
from sandbox.tabs.gde.inspector.inspector import Inspector
from sandbox.tabs.gde.kept_runs import newest_run_on
from sandbox.tabs.gde.line_up import is_quick_to_replay
from sandbox.tabs.gde.macros.commands import MacroCommands
from sandbox.tabs.gde.play import GdePlayView, starting_place
from sandbox.tabs.gde.playtest.announcer import ShortcutAnnouncer
from sandbox.tabs.gde.playtest.live import LivePlayTest
from sandbox.tabs.gde.reader.read_mode import ReadMode
from sandbox.tabs.gde.replay_sounds import ReplaySounds
from sandbox.tabs.gde.small_brain import SmallBrain
from sandbox.tabs.gde.song.in_build import SongInBuild
from sandbox.tabs.gde.state import GdeState, Mode, Venue
from sandbox.tabs.gde.stump.badge import StumpBadge
from sandbox.training.runfile import is_run_file
from sandbox.training.snapshot import Snapshot
from sandbox.ui.bots.desk import BotDesk
from sandbox.ui.evolving_tab import EvolvingTab
from sandbox.ui.modes import ModeNeeds, ModeSwitch
from sandbox.ui.session import Session
from sandbox.ui.tab import Menus, SelfTest, Steps
from sandbox.ui.tasks import Worker, with_progress
from sandbox.ui.widgets import action, button, column, holder, label, panel, row, splitter, tool_button

_MODES = {
    "Build": "Edit the level",
    "Evolve": "Watch creatures learn the level",
    "Play": "Play the level yourself",
    "Bot": "Watch your own bot beside the champion",
    "Read": "Watch the sight reader play this level at its first attempt",
}
_NEEDS = {
    Mode.BUILD: ModeNeeds(("Library", "Plots"), ("Details",), trains=True, later_panels=("Plots",)),
    Mode.EVOLVE: ModeNeeds(("Network", "Plots", "Settings", "Ranks"), ("Library", "Runs"), trains=True),
    Mode.PLAY: ModeNeeds(other_panels=("Library",)),
    Mode.BOT: ModeNeeds(other_panels=("Library", "Runs")),
    Mode.READ: ModeNeeds(("Network",), ("Library",)),
}
_NEEDS_WITHOUT_RANKS = _NEEDS[Mode.EVOLVE]._replace(open_panels=("Network", "Plots", "Settings"))


class GdeTab(EvolvingTab):
    help_text = HELP
    state: GdeState

    def __init__(self) -> None:
        blank = Snapshot(GdeEvolution, GdeSettings.of(), (bundled_level(DEFAULT_LEVEL),))
        super().__init__(blank, exports.CHARTS, self._new_state)

    def assemble(self) -> Steps:
        yield from self._make_parts()
        yield
        yield from self._lay_out()
        self._connect()

    def _make_parts(self) -> Steps:
        state = self.state
        self.edit_mode = EditMode(self, state)
        yield
        self.evolve_mode = EvolveMode(self, state)
        self.song = SongInBuild(self, self.edit_mode)
        yield
        self.inspector = Inspector(state)
        yield
        self.player = GdePlayView(self.song.songs.cue)
        self.macros = MacroCommands(self.edit_mode.open_level, state, self.player, self.song.songs.cue)
        files = self.edit_mode.file_actions
        self.edit_mode.add_commands("File", files.from_save, files.paste_string, self.macros.watch, self.macros.export)
        self._rival_maker = Worker(self)
        self.celebration = FirstWin(self.evolve_mode.replay, state)
        self.small_brain = SmallBrain(state)
        self._sounds = ReplaySounds(self.evolve_mode.replay, state, self.song.songs.cue)
        self.play_test = LivePlayTest(self, self.edit_mode)
        self.announcer = ShortcutAnnouncer(self.evolve_mode.replay, state)
        self.stump_badge = StumpBadge(self, state)
        yield
        self.bots = BotDesk(self, GdePlayer.game, GdePlayer.of)
        self.bot_page = GdeBotPage(state, self.bots, self.level_choices)
        self.read_mode = ReadMode(self, self.evolve_mode.replay, state, self.level_choices)
        self._switch = ModeSwitch(self, _MODES, lambda mode: state.set_mode(Mode(mode)))
        self.modes = self._switch.commands
        tip = "Train one creature on several levels, and see whether it overfits"
        self.choose_levels = action(self, "Levels…", tip, self._ask_for_levels, icon="layers-triple")
        tip = "Try the champion on every level of the library"
        self.exam = action(self, "Exam", tip, partial(self._examine, champion=True), icon="school")
        tip = "Try the creature on screen on every level of the library"
        self.own_exam = action(self, "Exam for this creature", tip, partial(self._examine, champion=False))
        tip = "Go on from random creatures. The history and the champion are kept."
        self.restart = action(self, "Restart the population", tip, state.restart)

    def _lay_out(self) -> Steps:
        editing, evolving = self.edit_mode, self.evolve_mode
        toggles = [tool_button(each) for each in (evolving.race, evolving.heat)]
        dialogs = [tool_button(each, with_text=True) for each in (self.choose_levels, self.exam)]
        following = row(label("Follow", "hint"), evolving.kept, evolving.levels, *toggles, *dialogs, gap=4)
        self._tools = {Mode.BUILD: editing.toolbar, Mode.EVOLVE: holder(following), Mode.READ: self.read_mode.tools}
        editing.toolbar.hide()  # both sets of tools at once would widen the window
        header = holder(
            row(panel(self._switch, margin=2), *self._tools.values(), None, self.stump_badge, editing.badge)
        )
        self._views = QStackedWidget()
        bot_view = holder(column((self.bot_page, 1), self.bot_page.controls, gap=4))
        self._pages = editing.view, evolving.view, self.player, bot_view
        for view in self._pages:
            self._views.addWidget(view)
        tip = "Start a new run on this level alone"
        note = label("The open run trains on other levels, and only visits this one.", wrap=True)
        self.visit_note = panel(row((note, 1), button("Evolve on it", tip, self.state.train_on_level)), margin=4)
        self.visit_note.hide()
        game = holder(column(self.visit_note, (self._views, 1), gap=4))
        yield
        plots = splitter("plots", (self.plots[0], 150, True), (self.plots[1], 110, True), vertical=True)
        ranks = panel(label("Creatures, by rank", "heading"), (evolving.ranks, 1), evolving.legend, margin=6)
        panels: dict[str, QWidget] = {
            "Details": editing.details,
            "Library": panel(editing.library, margin=6),
            "Network": self.inspector,
            "Plots": plots,
            "Ranks": splitter("ranks", (evolving.histogram, 105, True), (ranks, 184, True), vertical=True),
        }
        extras = [evolving.minimap, self.bot_page.card]
        yield from self.arrange(game, header, panels, evolving.replay, self.small_brain, extras)

    def _connect(self) -> None:
        state = self.state
        self.edit_mode.open_level.file_used.connect(self.file_used)
        self.edit_mode.play_requested.connect(self._play_from)
        self.edit_mode.start_position_chosen.connect(self._play_at)
        self.edit_mode.details.offered.connect(self._offer_details)
        self.edit_mode.details.wanted.connect(lambda: self.side_panels.choose("Details"))
        self.player.left.connect(state.leave_play)
        self.player.evolve_requested.connect(state.train_on_level)
        self.inspector.enlarged.connect(lambda is_on: self.side_panels.show_alone("Network" if is_on else None))
        self.inspector.menus_changed.connect(self.menus_changed)
        self.bots.chosen.connect(lambda: state.set_mode(Mode.BOT))
        self.bots.changed.connect(self._take_bot)
        self._switch.offer(Mode.BOT, False)
        for fit in (self._switch.set_small, self.edit_mode.commands.set_small):
            self.game_layout.switched.connect(fit)
            fit(self.game_layout.is_small)
        state.kept_run_wanted.connect(self._open_kept_run)
        state.mode_changed.connect(self._show_mode)
        state.changed.connect(self._show_state)

    def replay_frames(self, snapshot: Snapshot) -> Iterator[QImage]:
        return exports.replay_frames(snapshot)

    def level_choices(self) -> dict[str, Callable[[], Any]]:
        return self.edit_mode.choices()

    def own_run_commands(self) -> Sequence[QAction]:
        return [self.choose_levels, *self.stump_badge.commands]

    def menus(self) -> Menus:
        building, shared = self.edit_mode.menus(), super().menus()
        view = [*self.modes, None, *shared["View"]]
        menus = {**shared, "File": [*building["File"], None, *self.bots.commands], "View": view}
        if self.state.mode is Mode.BUILD:
            return {**menus, "Edit": building["Edit"], "View": [*view, *building["View"]]}
        if self.state.mode is Mode.BOT:
            return {**menus, "View": [*view, *self.bot_page.bar.commands]}
        if self.state.mode is Mode.PLAY:
            return menus
        inspecting = self.inspector.panel.commands.menus()
        if self.state.mode is Mode.READ:
            return {**menus, "Creature": [*inspecting["Creature"], None, *self.read_mode.commands]}
        return {
            **menus,
            "Edit": inspecting["Edit"],
            "View": [*view, self.evolve_mode.race, self.evolve_mode.heat],
            "Creature": [*inspecting["Creature"], None, self.exam, self.own_exam, self.restart],
        }

    def restore(self) -> None:
        self.edit_mode.restore()
        self.song.songs.restore()
        self.inspector.restore()
        super().restore()

    def open_file(self, path: Path) -> None:
        if path.is_file() and is_run_file(path):  # It may also be SAVE:NAME.
            self.state.set_mode(Mode.EVOLVE)
            super().open_file(path)
        elif path.suffix.lower() in (*SONG_SUFFIXES, *PLAYLIST_SUFFIXES):
            self.after_loading(lambda: self.song.songs.choose(path))
        else:
            self.after_loading(lambda: self.edit_mode.file_actions.open(path, self.macros.open))

    def open_bot(self, path: Path) -> None:
        self.after_loading(lambda: self.bots.choose(path))

    def quick_start(self) -> None:
        self.state.set_mode(Mode.EVOLVE)
        super().quick_start()

    def evolve_on(self, name: str) -> None:
        """Starts on that bundled level, unless the user cancels while its rules compile."""

        def start() -> None:
            self.edit_mode.open_bundled(name)
            if self.state.level.name == name:
                if len(self.state.levels) > 1:
                    self.state.new_run(levels=(self.state.level,))
                self.state.set_mode(Mode.EVOLVE)
                self.state.quick_start()

        self.after_loading(start)

    def read_at_sight(self, name: str) -> None:
        """Has the sight reader play that bundled level, unless the user cancels while its rules compile."""

        def start() -> None:
            self.edit_mode.open_bundled(name)
            if self.state.level.name == name:
                self.state.set_mode(Mode.READ)

        self.after_loading(start)

    def build_anew(self, rules: str) -> None:
        self.after_loading(self.edit_mode.file_actions.new_in[rules].trigger)

    def start_experiment(self, experiment: Experiment) -> None:
        chosen = [partial(bundled_level, name) for name in experiment.levels]
        unseen = GdeSettings.of(**experiment.changes).held_out  # type: ignore[arg-type]
        work = partial(gather, chosen, experiment.generated_levels, unseen)
        start = partial(self.state.start_experiment, experiment)
        self.state.set_mode(Mode.EVOLVE)
        self.side_panels.choose("Plots" if experiment.turbo else "Settings")
        self.after_loading(lambda: with_progress(self, "Making levels…", work, start))

    def self_test(self) -> SelfTest:
        yield from super().self_test()
        self.state.set_mode(Mode.BUILD)
        yield lambda: self.edit_mode.verdict and self.edit_mode.verdict.winnable
        self.state.set_mode(Mode.PLAY)
        for _ in range(solve(self.state.level).path.jumps[0]):
            self.player.advance()
        yield lambda: self.player.best_x > 0 and not self.player.attempt.is_over

    def save_work(self) -> None:
        self.edit_mode.save_work()
        self.inspector.save_work()
        super().save_work()

    def shut_down(self) -> None:
        self.player.pause()
        self.bots.shut_down()
        self.evolve_mode.close()
        self.stump_badge.shut_down()
        self.play_test.shut_down()
        self.announcer.shut_down()
        self.edit_mode.shut_down()
        super().shut_down()

    def _new_state(self, session: Session) -> GdeState:
        return GdeState(session, partial(Worker(self).submit, replace=True))

    def _show_mode(self, before: Mode) -> None:
        mode = self.state.mode
        if mode is Mode.PLAY and before is not Mode.PLAY:
            self.edit_mode.open_level.hide_notice()
            self._set_up_play()
        elif before is Mode.PLAY and mode is not Mode.PLAY:
            self.player.pause()
            self.edit_mode.show_trail(self.player.trail)
        if mode is Mode.BOT:
            self.state.pause()
        self.modes[mode].setChecked(True)
        page = Mode.EVOLVE if mode is Mode.READ else mode  # The two share the replay.
        self._views.setCurrentIndex(page)
        for index, view in enumerate(self._pages):  # A hidden view must not keep the side panels narrow.
            across = QSizePolicy.Policy.Preferred if index == page else QSizePolicy.Policy.Ignored
            view.setSizePolicy(across, QSizePolicy.Policy.Preferred)
        self._views.updateGeometry()
        for owner, tools in self._tools.items():
            tools.setVisible(owner is mode)
        self._show_what_is_needed()
        self.setFocusProxy((self.edit_mode.canvas, self.evolve_mode.replay, self.player, self.bot_page)[page])
        self.setFocus()

    def _show_what_is_needed(self) -> None:
        mode = self.state.mode
        lacks_ranks = mode is Mode.EVOLVE and not self.state.run.description.has_population
        wanted = mode.name.lower(), _NEEDS_WITHOUT_RANKS if lacks_ranks else _NEEDS[mode]
        if wanted != self._mode:
            self.show_only(*wanted)

    def _show_state(self) -> None:
        state, mode = self.state, self.state.mode
        if mode is Mode.BOT and state.playback.trains and not self.bot_page.is_breeding:
            state.set_mode(Mode.EVOLVE)
            return
        self._show_what_is_needed()
        self.visit_note.setVisible(state.place is None and mode in (Mode.BUILD, Mode.EVOLVE))
        self.edit_mode.badge.setVisible(state.venue is not Venue.AS_IT_WAS)  # its verdict is on today's level
        self.stump_badge.setVisible(mode is Mode.BUILD)  # in Evolve it would give away when the win comes
        if state.playback.trains and mode is Mode.EVOLVE:  # The notice would cover the replay, and then its card.
            self.edit_mode.open_level.hide_notice()
        self.exam.setEnabled(state.run.generation > 0)
        self.own_exam.setEnabled(state.line_up.featured is not None)
        self.restart.setEnabled(state.shown.number > 0)
        if mode is Mode.PLAY and not state.is_preparing and self.player.attempt.level is not state.level:
            self._set_up_play()
            self.setFocus()

    def _take_bot(self) -> None:
        self._switch.offer(Mode.BOT, self.bots.file is not None)
        if self.state.mode is Mode.BOT and not self.bots.file:
            self.state.set_mode(Mode.EVOLVE)
        elif self.state.mode is Mode.PLAY:
            self.bot_page.ask_for_racer(self.player.show_bot)

    def _set_up_play(self, x: int = 0, y: int = 0) -> None:
        level, run = self.state.level, self.state.run
        self.bot_page.ask_for_racer(self.player.show_bot)
        champion = champion_of(run) if run.generation and not self.state.is_preparing else None
        if champion is None or is_quick_to_replay(level, champion.node_count):
            self.player.set_up(level, GhostGroup(level, np.array([champion])) if champion else None, x, y)
            return

        def take(rival: GhostGroup) -> None:
            if self.player.attempt.level is level and self.state.run.created == run.created:
                self.player.show_champion(rival)

        self.player.set_up(level, None, x, y)
        self._rival_maker.submit(lambda: GhostGroup(level, np.array([champion])), take, replace=True)

    def _play_from(self, x: int, y: int) -> None:
        self._play_at(*starting_place(self.state.level, x, y))

    def _play_at(self, x: int, y: int) -> None:
        self.state.set_mode(Mode.PLAY)
        self._set_up_play(x, y)
        self.player.start()

    def _offer_details(self) -> None:
        if self.side_panels.shown and "Details" not in self.side_panels.shown:
            self.side_panels.choose("Details")

    def _open_kept_run(self) -> None:
        """Unless the user has gone on meanwhile."""
        state, level, blank = self.state, self.state.level, self.state.run

        def take(found: tuple[Snapshot, Path] | None) -> None:
            if found and state.run is blank and not state.is_moving and state.level is level:
                self.session.open(*found)

        self.session.files.submit(partial(newest_run_on, level), take)

    def _ask_for_levels(self) -> None:
        def start(levels: tuple[Level, ...], unseen: int, lessons: bool) -> None:
            settings = self.state.own_settings
            if lessons != settings.values()["lessons"]:
                settings = settings.with_preset(GENERALIST if lessons else "best")
            self.state.set_mode(Mode.EVOLVE)
            self.state.new_run(settings.changed(held_out=unseen), levels)
            self.state.set_pace(Pace.TURBO)

        LevelChooser(self, self.level_choices(), {level.name for level in self.state.levels_to_win}, start).open()

    def _examine(self, champion: bool) -> None:
        open_exam(self, self.state, list(self.level_choices().values()), champion)


TAB = GdeTab
