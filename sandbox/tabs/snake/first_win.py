"""Celebrates a run's first perfect game with a lap of honour, and then offers what to do next."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction

from sandbox.tabs.snake.arena import Arena
from sandbox.tabs.snake.state import SnakeState
from sandbox.ui.lap_of_honour import LapOfHonour
from sandbox.ui.notices import Offer, inform, notice_of


class FirstPerfectGame(LapOfHonour):
    race_wanted = Signal()

    rest_ms = 3000  # The full board is the best of the game.
    _state: SnakeState

    def __init__(self, arena: Arena, state: SnakeState, build: QAction, evolve: QAction) -> None:
        """`build` and `evolve` are checked in those modes."""
        super().__init__(arena, state)
        self._board = arena.board
        self._build, self._evolve = build, evolve

    @property
    def is_on_show(self) -> bool:
        return self._evolve.isChecked()

    def show_win(self) -> None:
        state = self._state
        if not (self.is_on_show or self._build.isChecked()):
            return
        if self._build.isChecked() and not state.playback.trains:
            state.start()  # whoever is building wants it to go on
        news = f"A perfect game in generation {int(state.run.champion['tested_in']):,}!"
        if state.playback.trains:  # the board may still be showing an earlier generation
            self.throw_confetti()
            inform(self, f"{news} Training goes on, for surer and quicker ones.")
        else:
            # Watch has rushed through this game, so it is now shown at a pace that can be followed.
            state.line_up_for_lap()
            self.begin_lap(f"{news} Here is the whole game.")
            self._move_notice_off_the_board()

    def skip_lap(self) -> None:
        """The card speaks of a full board, so that is what it stands on."""
        self._state.seek(self._state.length)

    def celebrate_win(self) -> None:
        run = self._state.run
        games = int(run.champion["test_games"])
        self.celebrate(
            "A perfect game!",
            praise(round(run.description.report(run)["perfect_rate"] * games), games),
            Offer("Keep going", "Train on, for surer and quicker games", self._state.start),
            Offer("Race it", "Play against the champion on the same apples", self.race_wanted.emit),
        )

    def _move_notice_off_the_board(self) -> None:
        notice, window = notice_of(self), self.window()
        beside = self._board.mapTo(window, self._board.rect().topRight()).x()
        edge = self._canvas.mapTo(window, self._canvas.rect().topRight()).x()  # The side panels begin there.
        notice.move(max(min(beside, edge - notice.width()), 0), notice.y())


def praise(perfect: int, games: int) -> str:
    """The perfect game that is shown need not be among those that are scored, so the count can be 0."""
    record = {0: "but in none of the", games: "and did so in all"}.get(perfect, f"and did so in {perfect:,} of the")
    return f"The champion filled the board,\n{record} {games:,} unseen games that give its score."
