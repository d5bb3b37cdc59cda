"""The graph of the brain on screen, live: for the corner of the theatre view, and for the plain panel."""

from PySide6.QtGui import QShowEvent

from editors.network.graph import Graph
from editors.network.view import NetworkView
from sandbox.games.gde.brain.interface import Brain
from sandbox.tabs.gde.inspector.diagram import COLOURS
from sandbox.tabs.gde.state import GdeState


class SmallBrain(NetworkView):
    def __init__(self, state: GdeState) -> None:
        super().__init__(COLOURS, "Space starts evolution.")
        self._state = state
        self._drawn: tuple[Brain, bytes] | None = None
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
        states = scene.run.states_at(self._state.tick)
        if self._drawn != (scene.brain, states.tobytes()):
            self._drawn = scene.brain, states.tobytes()
            self.set_graph(scene.brain.graph(states))
            self.set_values(scene.brain.node_values(self.graph, states))
