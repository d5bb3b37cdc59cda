"""The network of a match's first snake, as it rates the move that it is about to make."""

import numpy as np

from editors.network.graph import Graph
from editors.network.view import NetworkView
from sandbox.games.snake.battle.match import BattleMatch
from sandbox.games.snake.battle.records import BOARD, SNAKE
from sandbox.games.snake.battle.task import BattlePolicy, policy_of
from sandbox.tabs.snake.battle.state import BattleState
from sandbox.ui import theme
from sandbox.ui.network_colours import network_colours
from sandbox.ui.policy_view import PolicyDiagram


class BattleBrainView(NetworkView):
    def __init__(self, state: BattleState) -> None:
        super().__init__(network_colours(theme.GREEN), "The network that steers snake 1 will show here.")
        self._state = state
        self._match: BattleMatch | None = None
        self._brain: tuple[BattlePolicy, PolicyDiagram] | None = None
        self._turn = -1
        state.ticked.connect(self._show_turn)

    def showEvent(self, event: object) -> None:
        self._show_turn()

    def _show_turn(self) -> None:
        state, turn = self._state, int(self._state.tick)
        if not self.isVisible() or (state.match is self._match and turn == self._turn):
            return
        self._turn = turn
        if state.match is not self._match:
            self._match, self._brain = state.match, None
            if state.shown.row is not None:
                policy = policy_of(state.shown.run, state.shown.row)
                # Every sense is drawn, since the sentence below may name any of them.
                self._brain = BattlePolicy(policy), PolicyDiagram(policy, len(policy.task.input_names))
            self.set_graph(self._brain[1].graph if self._brain else Graph())
        if not (self._match and self._brain):
            return
        eyes, diagram = self._brain
        now, then = self._match.position(turn), self._match.position(turn + 1)
        if now is then or 0 not in now.living:
            self.set_values(None)
            return
        board, snakes = np.frombuffer(now.packed_board, BOARD)[0], np.frombuffer(now.packed_snakes, SNAKE)
        observation = eyes.observe(board, snakes, 0)[0]
        is_possible = observation.reshape(eyes.policy.task.passes, -1)[:, -1] > 0
        self.set_values(*diagram.activity(observation, then.snakes[0].move, is_possible))
