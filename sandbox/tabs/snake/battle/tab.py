"""The Battle page: wires self-play to the shared widgets."""

from collections.abc import Iterator

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QStackedWidget

from sandbox.games.snake.battle.evolution import BattleEvolution
from sandbox.games.snake.battle.senses import SENSES
from sandbox.games.snake.battle.settings import BattleSettings
from sandbox.state.playback import Playback
from sandbox.tabs.snake.battle import exports
from sandbox.tabs.snake.battle.fight_view import FightView
from sandbox.tabs.snake.battle.match_view import LEGEND, MatchView, play_turn
from sandbox.tabs.snake.battle.picture import MatchMoment
from sandbox.tabs.snake.battle.state import BattleState
from sandbox.tabs.snake.battle.tournament_dialog import TournamentDialog
from sandbox.tabs.snake.chart_panel import ChartPanel
from sandbox.training.snapshot import Snapshot
from sandbox.ui.evolving_tab import EvolvingTab
from sandbox.ui.modes import ModeSwitch
from sandbox.ui.tab import Menus, SelfTest
from sandbox.ui.transport import Scrubber
from sandbox.ui.widgets import action, panel, row, tool_button

_SENSE_ROWS = "\n".join(f"| {sense.name} | {sense.meaning} |" for sense in SENSES)


class BattleTab(EvolvingTab):
    state: BattleState
    help_text = f"""\
# Snake: Battle

Two to four snakes move at once, under Battlesnake's standard rules, and the last one left wins. A head on a wall or a
body is out, and of two heads on one cell only a longer snake survives. They learn only by playing each other and past
champions. Press **Start** to watch, or **Turbo** to train flat out.

- **The board** shows a generation's *leader*, snake 1, against its past selves. {LEGEND}
- **The rating** is measured against past champions. The *champion* is the leader with the highest.
- **Play** lets you fight the champion, or any earlier generation.
- **Tournament** sets the champions of saved runs against each other. Swap run files with friends.
- The champion can be exported from **Runs**, as a Battlesnake in Python.

| Key | Does |
| --- | --- |
| Space | start or pause |
| . | breed one generation |
| [ and ] | slower and faster |
| Alt+Left, Alt+Right, Alt+Down | step through a match, or hold it |
| F6 and F7 | Evolve and Play |
| F3 and F4 | fold the side panels, and the theatre view |
| F8 | tournament |
| Ctrl+E | show or hide the territories |
| Arrows or W A S D | steer, in Play |

## Engineered senses

A small network scores each move that hits no wall or body, and the best is made. What it knows of a move is
*engineered*: worked out for it, by flood fill and by trying each reply of the nearest rival.

| Sense | Is |
| --- | --- |
{_SENSE_ROWS}
"""

    def __init__(self) -> None:
        super().__init__(Snapshot(BattleEvolution, BattleSettings.of()), exports.CHARTS, BattleState)
        self.view = MatchView("Match", "The generation's leader, snake 1, against its past selves.")
        self.fight = FightView(self.state.run)
        tips = {"Evolve": "Watch snakes learn to fight", "Play": "Fight the champion, or any earlier generation"}
        self._switch = ModeSwitch(self, tips, lambda mode: self.show_play() if mode else self.show_evolve())
        self.evolve, self.play = self._switch.commands
        tip = "Tint the cells that each snake can reach first"
        self.territory = action(self, "Territory", tip, self._show_territory, "Ctrl+E", "eye-outline", checkable=True)
        self.territory.setChecked(True)
        tip = "Set the champions of saved runs against each other"
        self.tournament = action(self, "Tournament…", tip, self.open_tournament, "F8", "tournament")
        self.scrubber = Scrubber(self.state, "turn")

    def lay_out(self) -> None:
        self._pages = QStackedWidget()
        self._pages.addWidget(self.view)
        self._pages.addWidget(self.fight)
        buttons = tool_button(self.territory), tool_button(self.tournament, with_text=True)
        tools = panel(row(self._switch, (self.scrubber, 1), (self.fight.controls, 1), *buttons), margin=3)
        plots = ChartPanel(self.plots)
        plots.revealed.connect(self.refresh_plots)
        self.arrange(self._pages, tools, {"Plots": plots}, self.view)
        self.state.played.connect(self._play_sounds)
        self.state.changed.connect(self._show_state)
        self.state.ticked.connect(self._show_tick)
        self.state.opened.connect(self._offer_rival)
        self.state.trained.connect(self._offer_rival)
        self.show_evolve()

    def menus(self) -> Menus:
        replay = self.scrubber.back, self.scrubber.play, self.scrubber.forward
        view = [self.evolve, self.play, None, *super().menus()["View"], self.territory, *replay]
        return {"Run": [*super().menus()["Run"], None, self.tournament], "View": view}

    def replay_frames(self, snapshot: Snapshot) -> Iterator[QImage]:
        return exports.replay_frames(snapshot)

    def show_evolve(self) -> None:
        self._show_mode(playing=False)

    def show_play(self) -> None:
        self.state.pause()
        self._show_mode(playing=True)
        self._offer_rival()
        self.fight.setFocus()

    def open_tournament(self) -> None:
        TournamentDialog(self, self.state.run, self.session.path).open()

    def self_test(self) -> SelfTest:
        yield from super().self_test()
        yield lambda: not self.session.busy
        self.show_play()
        self.fight.advance()
        yield lambda: self.fight.turn == 1
        self.show_evolve()

    def _show_mode(self, playing: bool) -> None:
        (self.play if playing else self.evolve).setChecked(True)
        self._pages.setCurrentWidget(self.fight if playing else self.view)
        self.scrubber.setVisible(not playing)
        self.fight.controls.setVisible(playing)
        self.side_panels.set_mode(*(("play", []) if playing else ("evolve", ["Plots", "Settings", "Runs"])))
        self.refresh_plots()

    def _show_state(self) -> None:
        if self.play.isChecked() and self.state.playback is not Playback.STOPPED:
            self.show_evolve()

    def _show_tick(self) -> None:
        match = self.state.match
        banner = "" if match else "No snakes yet. Press Start to breed them"
        self.view.show_moment(MatchMoment(match, self.state.tick, banner, self.territory.isChecked()))

    def _play_sounds(self, before: float) -> None:
        state = self.state
        if state.match and state.is_audible and int(before) != int(state.tick):
            play_turn(self.view, state.match.position(int(before)), state.match.position(int(state.tick)), seat=0)

    def _show_territory(self) -> None:
        self.fight.shows_territory = self.territory.isChecked()
        self.fight.redraw()
        self._show_tick()

    def _offer_rival(self) -> None:
        if self.play.isChecked():
            self.fight.take_run(self.state.run)
