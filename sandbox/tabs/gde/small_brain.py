"""The followed creature's network, live, for the corner of the theatre view."""

from PySide6.QtGui import QShowEvent

from editors.network.graph import Graph
from editors.network.view import NetworkView
from sandbox.games.gde.brain.analysis.graphs import node_values
from sandbox.games.gde.brain.creature import Creature
from sandbox.tabs.gde.inspector.diagram import COLOURS, deciding_graph
from sandbox.tabs.gde.state import GdeState


class SmallBrain(NetworkView):
    def __init__(self, state: GdeState) -> None:
        super().__init__(COLOURS, "Space starts evolution.")
        self._state = state
        self._drawn: tuple[Creature, bytes] | None = None
        state.ticked.connect(self._show_tick)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_tick()

    def _show_tick(self) -> None:
        if not self.isVisible():
            return
        if (scene := self._state.line_up.scene) is None:
            self._drawn = None
            self.set_graph(Graph())
            return
        states = scene.run.states[min(int(self._state.tick), scene.run.trajectory.ticks)]
        if self._drawn != (scene.creature, states.tobytes()):
            self._drawn = scene.creature, states.tobytes()
            self.set_graph(deciding_graph(scene.creature, states))
            self.set_values(node_values(scene.creature, self.graph, states))
