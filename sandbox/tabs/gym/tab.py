"""The Gym tab: a Gymnasium environment, the network that plays it, and the plots of its learner."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QWidget

from editors.network.graph import Graph
from editors.network.view import NetworkView
from sandbox.games.gym.environments import CLASSICS
from sandbox.games.gym.evolution import GymEvolution
from sandbox.games.gym.replay import GymEpisode
from sandbox.games.gym.settings import GymSettings
from sandbox.storage.errors import UserError
from sandbox.tabs.gym import exports
from sandbox.tabs.gym.art import at_rest, paint_problem
from sandbox.tabs.gym.descriptions import LEARNERS, TASKS
from sandbox.tabs.gym.state import GymState, first_problem
from sandbox.training.learners.reports import learner_name
from sandbox.training.snapshot import Snapshot
from sandbox.ui import theme
from sandbox.ui.celebration import Celebration
from sandbox.ui.evolving_tab import EvolvingTab
from sandbox.ui.modes import ModeNeeds
from sandbox.ui.network_colours import network_colours
from sandbox.ui.notices import Offer, complain, inform
from sandbox.ui.policy_view import PolicyDiagram
from sandbox.ui.tab import Menus, Steps
from sandbox.ui.transport import Scrubber
from sandbox.ui.widgets import choice, described, label, panel, row

_HEADING_HEIGHT = 68
_USUAL_HEIGHT, _LARGEST_TEXT = 600, 1.7


class GymCanvas(QWidget):
    def __init__(self, state: GymState) -> None:
        super().__init__()
        self._state = state
        described(self, "The environment", "The generation's leader, in an episode that it never trained on.")
        self.setMinimumSize(300, 200)

    def paintEvent(self, event: QPaintEvent) -> None:
        state, area = self._state, QRectF(self.rect())
        scale = min(max(area.height() / _USUAL_HEIGHT, 1), _LARGEST_TEXT)
        stage, text = area.adjusted(8, _HEADING_HEIGHT * scale, -8, -8), area.adjusted(14, theme.PAD, -14, 0)
        show, problem = state.game.description.show_score, state.problem
        goal = "" if problem.goal is None else f" The goal is a mean reward of {problem.goal:g}."
        task = f"{TASKS.get(problem.name, '')}{goal}".strip()
        title, subtitle, reward = problem.name, "Press Start to watch it learn.", ""
        with QPainter(self) as painter:
            theme.paint_backdrop(painter, area)
            if state.episode and state.shown.row is not None:
                exports.paint_episode(painter, stage, state.episode, state.tick)
                history, kept = state.shown.run.history, state.shown.row
                title = f"{learner_name(state.shown.run)}, generation {history['tested_in'][kept]:,}"
                average = f" In {history['test_games'][kept]} it averages {show(history['score'][kept])}."
                subtitle = f"An unseen episode.{average * (not state.is_in_suspense)}"
                reward = f"Reward {show(state.episode.moment(int(state.tick)).reward)}"
            else:
                paint_problem(painter, stage, problem.name, at_rest(problem.name))
            painter.setFont(theme.font(round(theme.LARGE * scale), bold=True))
            painter.setPen(theme.ORANGE)
            painter.drawText(text, Qt.AlignmentFlag.AlignRight, reward)
            painter.setPen(theme.INK)
            painter.drawText(text, title)
            painter.setFont(theme.font(round(theme.BODY * scale)))
            below_task = painter.drawText(text.adjusted(0, 24 * scale, 0, 0), Qt.TextFlag.TextWordWrap, task).bottom()
            text.setTop(below_task + 2)
            painter.setPen(theme.MUTED)
            painter.drawText(text, subtitle)


class GymTab(EvolvingTab):
    state: GymState
    help_text = """\
# Gym

Gymnasium is the usual set of test problems for learning programs. Choose an **Environment**, or type the id of any
other with a flat observation, and press **Start**. Five classic ones have a picture, and the others are shown as bars.

Under **Settings**, choose the **Learner**. No one of them is best at everything, so try each on MountainCar and on
Pendulum, and put the runs on one plot with **Run > Compare**.

- **An evolution strategy** nudges one small network towards its better random variants.
- **NEAT** breeds networks that grow. Watch the **Network** gain units, and the **Species** plot shift.
- **PPO** is reinforcement learning: one network learns from the reward of every step.

| Key | Does |
| --- | --- |
| Space | start or pause |
| . | train one generation |
| [ and ] | slower and faster |
| Alt+Left, Alt+Right, Alt+Down | step through an episode, or hold it |
| F3 and F4 | fold the side panels, and the theatre view |
"""

    def __init__(self) -> None:
        super().__init__(Snapshot(GymEvolution, GymSettings.of(), (first_problem(),)), exports.CHARTS, GymState)
        self.canvas = GymCanvas(self.state)
        self.network = NetworkView(network_colours(theme.ORANGE), "The network that plays will show here.")
        tip = "Choose one, or type the id of any Gymnasium environment and press Enter"
        self.environment = choice("Environment", tip, {name: name for name in CLASSICS})
        self.environment.setEditable(True)
        self.environment.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.environment.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.environment.setMinimumWidth(220)
        self.scrubber = Scrubber(self.state, "step")
        self.celebration = Celebration(self.canvas)
        self.learner_note = label(role="hint", wrap=True)
        self._drawn: GymEpisode | None = None
        self._diagram: PolicyDiagram | None = None

    def assemble(self) -> Steps:
        tools = panel(
            row(label("Environment"), self.environment, (self.scrubber, 1), gap=theme.PAD, margin=2), margin=4
        )
        yield from self.arrange(self.canvas, tools, {"Network": self.network, "Plots": QWidget()}, self.canvas)
        self.show_only("", ModeNeeds(("Plots", "Settings", "Network", "Runs"), trains=True))
        self.form.add_note("learner", self.learner_note)
        self.environment.activated.connect(self._choose_environment)
        if typed := self.environment.lineEdit():
            typed.textEdited.connect(self.celebration.dismiss)  # or its card would take the Enter key
            typed.returnPressed.connect(self._choose_environment)
        self.state.opened.connect(self._take_run)
        self.state.changed.connect(self._show_state)
        self.state.ticked.connect(self._show_tick)
        self.state.won.connect(self._celebrate)

    def menus(self) -> Menus:
        menus = super().menus()
        return {**menus, "View": [*menus["View"], self.scrubber.back, self.scrubber.play, self.scrubber.forward]}

    def replay_frames(self, snapshot: Snapshot) -> Iterator[QImage]:
        return exports.replay_frames(snapshot)

    def _choose_environment(self) -> None:
        try:
            self.state.choose_problem(self.environment.currentText())
        except UserError as error:
            self._take_run()
            complain(self, str(error))
        self.setFocus()

    def _take_run(self) -> None:
        self.environment.setCurrentText(self.state.problem.name)
        self.celebration.dismiss()

    def _show_state(self) -> None:
        self.learner_note.setText(LEARNERS[self.state.settings.values()["learner"]])
        if self.state.playback.trains:
            self.celebration.dismiss()
        if (episode := self.state.episode) is not self._drawn:
            self._drawn, self._diagram = episode, PolicyDiagram(episode.policy) if episode else None
            self.network.set_graph(self._diagram.graph if self._diagram else Graph())

    def _show_tick(self) -> None:
        self.canvas.update()
        if self._drawn and self._diagram:
            self.network.set_values(*self._diagram.activity(self._drawn.moment(int(self.state.tick)).senses))

    def _celebrate(self) -> None:
        run = self.state.run
        if self.state.playback.trains:
            self.celebration.throw_confetti()
            inform(self, "Solved! Training goes on.")
            return
        champion = run.champion
        text = (
            f"It averages {run.game.description.show_score(run.score)}, after {champion['steps']:,} steps of training."
        )
        self.celebration.celebrate("Solved!", text, Offer("Keep going", "Train on, for more reward", self.state.start))
