"""One game of an exam, played again."""

from PySide6.QtWidgets import QWidget

from sandbox.games.snake.replay import GameReplay
from sandbox.tabs.snake.board import BoardView
from sandbox.tabs.snake.scene import BoardState
from sandbox.tabs.snake.sense_art import LEGEND
from sandbox.ui.dialogs import Dialog
from sandbox.ui.frame_clock import FrameClock
from sandbox.ui.widgets import action, button, row, slider, tool_button

_STEPS_A_SECOND, _HURRY = 8, 0.6  # the rest is hurried through, and the end is slow again
_SLOW_STEPS = 16
_SEEK_SECONDS = 0.004


class ExamReplay(Dialog):
    def __init__(self, parent: QWidget, replay: GameReplay, steps: int, title: str, subtitle: str) -> None:
        super().__init__(parent, "A game from the exam", (480, 560))
        self.replay, self._steps, self._tick = replay, steps, 0.0
        self.board = BoardView("Board", LEGEND)
        self.board.picture.title, self.board.picture.subtitle = title, subtitle
        self.slider = slider("Step", "Drag to any step of the game", steps)
        self.play = action(self, "Play", "Play or pause", self._toggle, "Space", "play-pause", checkable=True)
        self.ending = button("How it ended", "Go to the last steps", self._show_ending, "skip-next")
        self.ending.setAutoDefault(False)
        self._clock = FrameClock(self, self._frame)
        self.slider.valueChanged.connect(self._drag)
        self.finished.connect(self._clock.stop)
        self.fill((self.board, 1), row(tool_button(self.play), (self.slider, 1), self.ending))
        self._go_to(0, plays=True)

    def _toggle(self) -> None:
        self._go_to(self._tick if self._tick < self._steps else 0, self.play.isChecked())

    def _drag(self, step: int) -> None:
        if step != int(self._tick):
            self._go_to(step, plays=False)

    def _show_ending(self) -> None:
        self._go_to(max(self._steps - _SLOW_STEPS, 0), plays=True)

    def _go_to(self, tick: float, plays: bool) -> None:
        self._tick = tick
        self.play.setChecked(plays)
        self._clock.run()

    def _frame(self, seconds: float) -> None:
        if self.play.isChecked() and self.replay.tick == int(self._tick):
            from_an_end = max(min(self._tick, self._steps - self._tick) - _SLOW_STEPS, 0)
            self._tick = min(self._tick + seconds * (_STEPS_A_SECOND + _HURRY * from_an_end), self._steps)
            self.play.setChecked(self._tick < self._steps)
        has_arrived = self.replay.seek(int(self._tick), _SEEK_SECONDS)
        self.slider.setValue(int(self._tick))
        self.board.show_scene(BoardState.of_replay(self.replay, self._tick % 1))
        if has_arrived and not self.play.isChecked():
            self._clock.stop()
