"""The Snake tab: wires the game to the shared widgets."""

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from pathlib import Path
from typing import Any

from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QStackedWidget, QWidget

from levels.maze import Maze
from sandbox.games.bots.file import BOT_SUFFIX
from sandbox.games.snake.evolution import SnakeEvolution
from sandbox.games.snake.players import SnakePlayer
from sandbox.games.snake.settings import SnakeSettings
from sandbox.state.experiment import Experiment
from sandbox.state.playback import Playback
from sandbox.storage.errors import UserError
from sandbox.storage.places import data_folder, free_path
from sandbox.tabs.snake import exports
from sandbox.tabs.snake.arena import Arena
from sandbox.tabs.snake.bot_page import SnakeBotPage
from sandbox.tabs.snake.building.build_mode import MazeBuildMode
from sandbox.tabs.snake.chart_panel import ChartPanel
from sandbox.tabs.snake.exam_dialog import ExamDialog
from sandbox.tabs.snake.first_win import FirstPerfectGame
from sandbox.tabs.snake.maze_chooser import MazeChooser
from sandbox.tabs.snake.play_view import SnakePlayView
from sandbox.tabs.snake.sense_art import MARKS
from sandbox.tabs.snake.stall_card import StallCard
from sandbox.tabs.snake.state import SnakeState
from sandbox.training.runfile import is_run_file
from sandbox.training.snapshot import Snapshot
from sandbox.ui.bots.desk import BotDesk
from sandbox.ui.evolving_tab import EvolvingTab
from sandbox.ui.modes import ModeNeeds, ModeSwitch
from sandbox.ui.tab import Menus, SelfTest, Steps
from sandbox.ui.transport import Scrubber
from sandbox.ui.widgets import action, holder, named_apart, panel, row, tool_button


class SnakeMode(IntEnum):
    BUILD = 0
    EVOLVE = 1
    PLAY = 2
    BOT = 3


_MODES = {
    "Build": "Draw a maze",
    "Evolve": "Watch snakes learn",
    "Play": "Steer a snake yourself",
    "Bot": "Watch your own bot beside the champion",
}
_MARK_LIST = "\n".join(f"- {mark}" for mark in MARKS)
_NEEDS = {
    SnakeMode.BUILD: ModeNeeds(("Library", "Plots"), trains=True, later_panels=("Plots",)),
    SnakeMode.EVOLVE: ModeNeeds(("Network", "Plots", "Settings", "Runs", "Why"), ("Library",), trains=True),
    SnakeMode.PLAY: ModeNeeds(other_panels=("Library",)),
    SnakeMode.BOT: ModeNeeds(other_panels=("Library", "Runs")),
}


class SnakeTab(EvolvingTab):
    state: SnakeState
    help_text = f"""\
# Snake

Each snake is steered by a small network, and by nothing else. The networks begin random, and those that eat more
shape the next generation. Press **Start** to watch the stages of learning, or **Turbo** to skip to the end.

- **The large board** shows the generation's *leader* on a game that it never trained on. The *champion* is the best
  leader of the whole run.
- **The population** plays beside it. Click a small board to inspect that snake, and the flag to go back.
- **The network** shows the senses and the outputs; the lit one decides. A *scorer* has one output and rates each
  move in turn, so you see it rate the move that won. Point at a sense to see its group alone on the board.
- **Why** says which senses decided each move. Untick one to see the same game without it.
- **File > New bot** writes a snake in Python for you to change. It plays in **Bot**, and again whenever you save it.
- **Learner**, under Settings, also offers PPO, NEAT and a general evolution strategy, each with plots of its own.
- **Exam** has the champion play 1,000 unseen games on any board or maze. Click a bar to replay such a game.
- **Mazes** trains in one maze or many. Draw your own in **Build**, or type one as text, with `#` for a wall and `.`
  for a free cell, and open the file.
- **A card** says why, when the snakes stop improving.
- **Senses** marked *engineered* are worked out for the snake, by counting cells, by flood fill or by finding paths.

## The marks on the board

{_MARK_LIST}

## Keys

| Key | Does |
| --- | --- |
| Space | start or pause |
| . | breed one generation |
| [ and ] | slower and faster |
| Alt+Left, Alt+Right, Alt+Down | step through a game, or hold it |
| F5, F6 and F7 | Build, Evolve and Play |
| Shift+F7 | Bot, while one is open |
| F3 and F4 | fold the side panels, and the theatre view |
| F8 | exam |
| F9 | mazes |
| Ctrl+E | show or hide the senses |
| Arrows or W A S D | steer, in Play |
| R | the same apples again, in Play |
"""

    def __init__(self) -> None:
        super().__init__(Snapshot(SnakeEvolution, SnakeSettings.of()), exports.CHARTS, SnakeState)

    def _make_parts(self) -> Steps:
        self.chart_panel = ChartPanel(self.plots)
        self.arena = Arena(self.state)
        yield
        self.player = SnakePlayView(self.state.board)
        self.build_mode = MazeBuildMode(self, self.state)
        shows = self.show_build, self.show_evolve, self.show_play, self.show_bot
        self._switch = ModeSwitch(self, _MODES, lambda mode: shows[mode]())
        self.build, self.evolve, self.play, self.bot = self._switch.commands
        self.celebration = FirstPerfectGame(self.arena, self.state, self.build, self.evolve)
        tip = "Play many unseen games, on any board"
        self.exam = action(self, "Exam…", tip, self.open_exam, "F8", "school-outline")
        tip = "Train in one maze or many, or go back to the open board"
        self.mazes = action(self, "Mazes…", tip, lambda: MazeChooser(self, self.state).open(), "F9", "wall")
        yield
        self.stall_card = StallCard(self.arena, self.state)
        self.stall_card.keep_clear_of(self.arena.board)
        self.scrubber = Scrubber(self.state, "step")
        self.bots = BotDesk(self, SnakePlayer.game, SnakePlayer.of)
        self.bot_page = SnakeBotPage(self.state, self.bots, self.exam)

    def assemble(self) -> Steps:
        yield from self._make_parts()
        yield
        switches = [tool_button(each) for each in (self.arena.leader, self.arena.senses)]
        arena, building = self.arena, self.build_mode
        evolve_tools = holder(row((self.scrubber, 1), *switches, tool_button(self.exam, with_text=True)))
        self._tools = [holder(row(building.toolbar, None)), evolve_tools, holder(row(None, self.player.controls))]
        self._tools.append(self.bot_page.controls)
        self._pages = QStackedWidget()
        for view in (building.view, arena, self.player, self.bot_page):
            self._pages.addWidget(view)
        mazes = tool_button(self.mazes, with_text=True)
        tools = panel(row(self._switch, mazes, *((each, 1) for each in self._tools)), margin=3)
        library = panel(building.library, margin=6)
        panels: dict[str, QWidget] = {"Library": library, "Network": arena.network_pane, "Why": panel(arena.why)}
        panels["Plots"] = self.chart_panel
        extras = [arena.population, self.bot_page.card]
        yield from self.arrange(self._pages, tools, panels, arena.board, arena.small_brain, extras)

        self.theatre_changed.connect(arena.fit_crowd)
        building.wanted.connect(self.show_build)
        building.file_used.connect(self.file_used)
        self.chart_panel.revealed.connect(self.refresh_plots)
        self.celebration.race_wanted.connect(self.race)
        self.state.changed.connect(self._show_state)
        self.state.level_changed.connect(self._take_run)
        self.bots.chosen.connect(self.show_bot)
        self.bots.changed.connect(self._take_bot)
        self._switch.offer(SnakeMode.BOT, False)
        self.game_layout.switched.connect(self._switch.set_small)
        self._switch.set_small(self.game_layout.is_small)
        self.show_evolve()

    def own_run_commands(self) -> Sequence[QAction]:
        return [self.mazes, self.exam]

    def menus(self) -> Menus:
        shared, building = super().menus(), self.build_mode.menus()
        view = [*self._switch.commands, None, *shared["View"]]
        menus = {**shared, "File": [*building["File"], None, *self.bots.commands], "View": view}
        if self.build.isChecked():
            return {**menus, "Edit": building["Edit"], "View": [*view, *building.get("View", [])]}
        if self.bot.isChecked():
            return {**menus, "View": [*view, *self.bot_page.bar.commands]}
        if self.play.isChecked():
            return menus
        replay = self.scrubber.back, self.scrubber.play, self.scrubber.forward
        return {**menus, "View": [*view, self.arena.senses, self.arena.leader, *replay]}

    def replay_frames(self, snapshot: Snapshot) -> Iterator[QImage]:
        return exports.replay_frames(snapshot)

    def level_choices(self) -> dict[str, Callable[[], Any]]:
        def giving(maze: Maze) -> Callable[[], Maze]:
            return lambda: maze

        return named_apart((maze.name, giving(maze)) for maze in self.state.maze_choices())

    def open_file(self, path: Path) -> None:
        if is_run_file(path):
            super().open_file(path)
        else:
            self.after_loading(lambda: self.build_mode.open_file(path))

    def open_bot(self, path: Path) -> None:
        self.after_loading(lambda: self.bots.choose(path))

    def restore(self) -> None:
        self.build_mode.restore()
        super().restore()

    def save_work(self) -> None:
        self.build_mode.save_work()
        super().save_work()

    def shut_down(self) -> None:
        self.bots.shut_down()
        self.stall_card.close_down()
        self.build_mode.shut_down()
        self.player.scores.document.close()
        super().shut_down()

    def show_build(self) -> None:
        self._show_mode(SnakeMode.BUILD)

    def show_evolve(self) -> None:
        self._show_mode(SnakeMode.EVOLVE)

    def show_play(self) -> None:
        self.state.pause()
        self._set_play_scene()
        self._show_mode(SnakeMode.PLAY)

    def show_bot(self) -> None:
        self.state.pause()
        self._show_mode(SnakeMode.BOT)

    def race(self) -> None:
        self.show_play()
        self.player.race.setChecked(True)

    def open_exam(self) -> None:
        player = self.bots.player() if self.bot.isChecked() else SnakePlayer.of(self.state.run)
        dialog = ExamDialog(self, player, self.state.run, self.state.maze_choices())
        dialog.open()
        dialog.take()

    def quick_start(self) -> None:
        self.show_evolve()
        super().quick_start()

    def start_experiment(self, experiment: Experiment) -> None:
        self.show_evolve()
        titles = [chart.title for chart in self.charts]
        self.chart_panel.tabs.setCurrentIndex(titles.index(experiment.plot or titles[0]))
        if experiment.plot:
            self.side_panels.choose("Plots")
        super().start_experiment(experiment)

    def self_test(self) -> SelfTest:
        yield from super().self_test()
        self.race()
        self.player.advance()
        yield lambda: self.player.rival and self.player.rival.tick == 1
        self.bots.create(free_path(data_folder(), "self-test", BOT_SUFFIX))  # an installed app must host it itself
        yield lambda: self.bot_page.bout or self.bot_page.card.failure.text()
        if failure := self.bot_page.card.failure.text():
            raise UserError(failure)
        self.bots.put_away.trigger()

    def _show_mode(self, mode: SnakeMode) -> None:
        self._switch.commands[mode].setChecked(True)
        self._pages.setCurrentIndex(mode)
        for index, tools in enumerate(self._tools):
            tools.setVisible(index == mode)
        self.show_only(mode.name.lower(), _NEEDS[mode])
        (self.build_mode.canvas, self.arena, self.player, self.bot_page)[mode].setFocus()
        self.celebration.follow()
        self._offer_exam()

    def _show_state(self) -> None:
        state = self.state
        self._offer_exam()
        hides_the_run = self.play.isChecked() or (self.bot.isChecked() and not self.bot_page.is_breeding)
        if hides_the_run and state.playback is not Playback.STOPPED:
            self.show_evolve()

    def _offer_exam(self) -> None:
        self.exam.setEnabled(self.state.run.generation > 0 or self.bot.isChecked())

    def _take_bot(self) -> None:
        is_open = self.bots.file is not None
        if self.bot.isChecked() and not is_open:
            self.show_evolve()
        self._switch.offer(SnakeMode.BOT, is_open)
        if self.play.isChecked():
            self._set_play_scene()
        if self.bot.isChecked() and (exam := self.findChild(ExamDialog)):
            exam.retake_with(self.bots.player())

    def _take_run(self) -> None:
        self.celebration.dismiss()
        if self.play.isChecked():
            self._set_play_scene()

    def _set_play_scene(self) -> None:
        run = self.state.run
        champion = SnakePlayer.of(run) if run.generation else None
        bot = self.bots.player() if self.bots.file else None
        self.player.set_scene(self.state.level or Maze.open_board(*run.settings.board), champion, bot)


TAB = SnakeTab
