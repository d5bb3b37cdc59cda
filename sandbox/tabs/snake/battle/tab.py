"""The Battle page: wires self-play to the shared widgets."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QStackedWidget, QWidget

from sandbox.games.snake.battle.evolution import BattleEvolution
from sandbox.games.snake.battle.players import BattlePlayer
from sandbox.games.snake.battle.senses import SENSES
from sandbox.games.snake.battle.settings import BattleSettings
from sandbox.state.playback import Playback
from sandbox.tabs.snake.battle import exports
from sandbox.tabs.snake.battle.bot_page import BattleBotPage
from sandbox.tabs.snake.battle.brain_view import BattleBrainView
from sandbox.tabs.snake.battle.champion_line import ChampionLine
from sandbox.tabs.snake.battle.fight_view import FightView
from sandbox.tabs.snake.battle.match_view import LEGEND, MatchView, play_turn
from sandbox.tabs.snake.battle.picture import MatchMoment
from sandbox.tabs.snake.battle.state import BattleState
from sandbox.tabs.snake.battle.tournament_dialog import TournamentDialog
from sandbox.tabs.snake.battle.why_line import BattleWhy
from sandbox.tabs.snake.chart_panel import ChartPanel
from sandbox.training.snapshot import Snapshot
from sandbox.ui.bots.desk import BotDesk
from sandbox.ui.evolving_tab import EvolvingTab
from sandbox.ui.modes import ModeNeeds, ModeSwitch
from sandbox.ui.tab import Menus, SelfTest, Steps
from sandbox.ui.transport import Scrubber
from sandbox.ui.widgets import action, column, holder, panel, row, tool_button

_SENSE_ROWS = "\n".join(f"| {sense.name} | {sense.meaning} |" for sense in SENSES)
_EVOLVING = ModeNeeds(("Plots", "Settings", "Network", "Runs"), trains=True)
_FIGHTING = ModeNeeds(other_panels=("Runs",))


class BattleTab(EvolvingTab):
    state: BattleState
    help_text = f"""\
# Snake: Battle

Two to four snakes move at once, under Battlesnake's standard rules, and the last one left wins. A head on a wall or a
body is out, and of two heads on one cell only a longer snake survives. They learn only by playing each other and past
champions. Press **Start** to watch, or **Turbo** to train flat out.

- **The board** shows a generation's *leader*, snake 1, against its past selves. {LEGEND}
- **The rating** is measured against past champions. The *champion* is the leader with the highest.
- **The network** rates each move of snake 1 in turn. You see it rate the one that wins, and read why it did.
- **Learner**, under Settings, trains by PPO, NEAT or an evolution strategy against a bot, in place of self-play.
- **Play** lets you fight the champion, any earlier generation, or a bot.
- **Bot** sets a bot against the champion, and says why it lost. **File > New bot** writes one in Python for you.
- **Tournament** sets champions and bots against each other. Click a score to replay its duels.
- The champion can be exported from **Runs**, as a Battlesnake in Python.

| Key | Does |
| --- | --- |
| Space | start or pause |
| . | breed one generation |
| [ and ] | slower and faster |
| Alt+Left, Alt+Right, Alt+Down | step through a match, or hold it |
| F6, F7 and Shift+F7 | Evolve, Play and Bot |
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

    def _make_parts(self) -> None:
        self.view = MatchView("Match", "The generation's leader, snake 1, against its past selves or its rival.")
        self.brain = BattleBrainView(self.state)
        self.why = BattleWhy(self.state)
        self.bots = BotDesk(self, BattlePlayer.game, BattlePlayer.of)
        self.bot_page = BattleBotPage(self.state, self.bots)
        self.fight = FightView(self.state.run, self.bots)
        tips = {"Evolve": "Watch snakes learn to fight", "Play": "Fight the champion, or any earlier generation"}
        tips["Bot"] = "Watch your own bot, or a built-in one, fight the champion"
        shows = self.show_evolve, self.show_play, self.show_bot
        self._switch = ModeSwitch(self, tips, lambda mode: shows[mode]())
        self.evolve, self.play, self.bot = self._switch.commands
        tip = "Tint the cells that each snake can reach first"
        self.territory = action(self, "Territory", tip, self._show_territory, "Ctrl+E", "eye-outline", checkable=True)
        self.territory.setChecked(True)
        tip = "Set the champions of saved runs, and bots, against each other"
        self.tournament = action(self, "Tournament…", tip, self.open_tournament, "F8", "tournament")
        self.scrubber = Scrubber(self.state, "turn")
        self.champion_line = ChampionLine(self.state)

    def assemble(self) -> Steps:
        self._make_parts()
        yield
        self._pages = QStackedWidget()
        for view in (self.view, self.fight, self.bot_page):
            self._pages.addWidget(view)
        self._tools = self.scrubber, self.fight.controls, self.bot_page.controls
        buttons = tool_button(self.territory), tool_button(self.tournament, with_text=True)
        tools = panel(row(self._switch, *((each, 1) for each in self._tools), *buttons), margin=3)
        plots = ChartPanel(self.plots)
        plots.revealed.connect(self.refresh_plots)
        panels: dict[str, QWidget] = {"Network": holder(column((self.brain, 1), self.why)), "Plots": plots}
        yield from self.arrange(self._pages, tools, panels, self.view, extras=[self.bot_page.card])
        bar = self.transport.layout()
        assert bar
        bar.replaceWidget(self.transport.score_text, self.champion_line)
        self.transport.score_text.hide()
        self.game_layout.switched.connect(self._switch.set_small)
        self._switch.set_small(self.game_layout.is_small)
        self.bots.chosen.connect(self.show_bot)
        self.state.played.connect(self._play_sounds)
        self.state.changed.connect(self._show_state)
        self.state.ticked.connect(self._show_tick)
        self.state.opened.connect(self._offer_rival)
        self.state.trained.connect(self._offer_rival)
        self.show_evolve()

    def own_run_commands(self) -> Sequence[QAction]:
        return [self.tournament]

    def menus(self) -> Menus:
        shared = super().menus()
        view = [*self._switch.commands, None, *shared["View"], self.territory]
        if self.evolve.isChecked():
            view += [self.scrubber.back, self.scrubber.play, self.scrubber.forward]
        elif self.bot.isChecked():
            view += self.bot_page.bar.commands
        return {**shared, "File": self.bots.commands, "View": view}

    def open_bot(self, path: Path) -> None:
        self.after_loading(lambda: self.bots.choose(path))

    def shut_down(self) -> None:
        self.bots.shut_down()
        super().shut_down()

    def replay_frames(self, snapshot: Snapshot) -> Iterator[QImage]:
        return exports.replay_frames(snapshot)

    def show_evolve(self) -> None:
        self._show_mode(self.evolve)

    def show_play(self) -> None:
        self.state.pause()
        self._show_mode(self.play)
        self._offer_rival()
        self.fight.setFocus()

    def show_bot(self) -> None:
        self.state.pause()
        self._show_mode(self.bot)

    def open_tournament(self) -> None:
        TournamentDialog(self, self.state.run, self.session.path, self.bots).open()

    def self_test(self) -> SelfTest:
        yield from super().self_test()
        yield lambda: not self.session.busy
        self.show_play()
        self.fight.advance()
        yield lambda: self.fight.turn == 1
        self.show_evolve()

    def _show_mode(self, mode: QAction) -> None:
        mode.setChecked(True)
        self._pages.setCurrentIndex(self._switch.commands.index(mode))
        for each, tools in zip(self._switch.commands, self._tools, strict=True):
            tools.setVisible(each is mode)
        self.show_only(mode.text().lower(), _EVOLVING if mode is self.evolve else _FIGHTING)
        self.refresh_plots()

    def _show_state(self) -> None:
        hides_the_run = self.play.isChecked() or (self.bot.isChecked() and not self.bot_page.is_breeding)
        if hides_the_run and self.state.playback is not Playback.STOPPED:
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
        self.bot_page.show_territory(self.territory.isChecked())
        self._show_tick()

    def _offer_rival(self) -> None:
        if self.play.isChecked():
            self.fight.take_run(self.state.run)
