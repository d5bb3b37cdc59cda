"""The duels of one pair of a tournament, any of which can be played again."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidgetItem, QWidget

from sandbox.games.snake.battle.contests import Duels
from sandbox.games.snake.battle.match import BattleMatch, Fighter
from sandbox.games.snake.battle.play import TEST_ROUND
from sandbox.games.snake.battle.rules import DRAW
from sandbox.tabs.snake.battle.match_view import MatchView
from sandbox.tabs.snake.battle.picture import MatchMoment, colour_of
from sandbox.tabs.snake.battle.short_names import short_names
from sandbox.ui import theme
from sandbox.ui.dialogs import Dialog
from sandbox.ui.replay_bar import ReplayBar
from sandbox.ui.widgets import choice_list, column, row

_LIST_WIDTH = 290
_SWATCH = QSize(10, 10)
_MOST_TURNS_A_FRAME = 60  # a longer jump is caught up with over several frames


class DuelDialog(Dialog):
    def __init__(self, parent: QWidget, fighters: Sequence[Fighter], duels: Duels, seed: int) -> None:
        super().__init__(parent, " v ".join(each.name for each in fighters), (800, 580))
        self._fighters = fighters
        self._duels = duels
        self._seed = seed
        self.view = MatchView("Duel", "One duel of the tournament.")
        self.bar = ReplayBar("turn", self._show_tick, "Space")
        self.games = choice_list("Duels", "Choose a duel to replay")
        self.games.setFixedWidth(_LIST_WIDTH)
        self.games.setIconSize(_SWATCH)
        names = short_names(fighters)
        for number, (winner, turns) in enumerate(duels.results.tolist(), 1):
            outcome = "A draw" if winner == DRAW else f"{names[winner]} wins"
            item = QListWidgetItem(f"{number}. {outcome} after {turns:,} turns", self.games)
            item.setData(Qt.ItemDataRole.DecorationRole, theme.MUTED if winner == DRAW else colour_of(winner))
        self.fill((row(self.games, (column((self.view, 1), self.bar), 1), gap=14), 1))
        self.games.currentRowChanged.connect(self._replay)
        self.games.setCurrentRow(0)

    def _replay(self, number: int) -> None:
        self.match = BattleMatch(self._fighters, self._seed, number, TEST_ROUND, self._duels.log.get(number, b""))
        self.bar.load(int(self._duels.results["turns"][number]), slow_at=())
        self.bar.go_to(0, plays=True)

    def _show_tick(self, tick: float) -> bool:
        reached = min(tick, len(self.match.positions) + _MOST_TURNS_A_FRAME)
        self.match.position(int(reached))
        self.view.show_moment(MatchMoment(self.match, reached))
        return reached == tick
