"""The table with what goes around it: the error plot, the way out, and the hand that moves for a bot."""

import math
from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent

from sandbox.games.sorcerai.journey import Journey
from sandbox.tabs.sorcerai import table_layout as layout
from sandbox.tabs.sorcerai.canvas import CanvasButton, after_a_frame
from sandbox.tabs.sorcerai.playthroughs import BotPlaythrough, Playthrough, TutorialPlaythrough
from sandbox.tabs.sorcerai.table import GameTable
from sandbox.ui import theme
from sandbox.ui.plot import Plot, short_number

_SPEEDS = (1.0, 3.0, 10.0)
_BOT_PAUSE_MS, _BOT_READING_MS = 420, 2000


class TableScreen(GameTable):
    def __init__(self, play: Playthrough, leave: Callable[[], object], copy_seed: Callable[[], object]) -> None:
        super().__init__(play)
        self._leave = leave
        self.plot: Plot | None = None
        self.side_button = self.place(CanvasButton("", "", leave, size=12), layout.SIDE_BUTTON)
        self.place(CanvasButton("Menu", "Go to the title screen (Esc)", leave, size=12), layout.MENU)
        self.seed_button = self.place(
            CanvasButton("Copy seed", "Copy a code that deals this run", copy_seed, size=12), layout.SEED
        )
        self.bot_timer = QTimer(self, singleShot=True)
        self.bot_timer.timeout.connect(self._move_bot)
        self.cast_shown.connect(lambda: after_a_frame(self, self._plot_errors))
        self.cast_shown.connect(self._schedule_bot)

    def show_playthrough(self, play: Playthrough) -> None:
        if play is not self.play:
            self.speed = _SPEEDS[0]
        super().show_playthrough(play)
        in_tutorial = isinstance(play, TutorialPlaythrough)
        self.seed_button.setVisible(not in_tutorial)
        self.side_button.setVisible(in_tutorial or bool(play.bot))
        if in_tutorial:
            self.side_button.retitle("Skip tutorial", "Go to the title screen. You can take the tutorial again there.")
            self.side_button.run = self._leave
        else:
            self.side_button.retitle(f"Speed {self.speed:g}×", "Change how fast the bot plays")
            self.side_button.run = self._change_speed
        self._plot_errors()
        self._schedule_bot()

    def proceed(self) -> None:
        super().proceed()
        self._schedule_bot()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._schedule_bot()
        after_a_frame(self, self._add_plot)  # the first frame has enough to do

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.bot_timer.stop()

    def _add_plot(self) -> None:
        if not self.plot:
            tip = "How far off each Cauldron's prediction was, on a square-root scale. Only Glass costs points."
            empty = "Cast a Cauldron to see how far off the Spell is."
            plot = Plot("Spell Error", tip, show_y=lambda root: short_number(root * root), empty=empty)
            self.plot = self.place(plot, layout.PLOT)
            self._plot_errors()

    def _plot_errors(self) -> None:
        if not self.plot:
            return
        self.plot.setVisible(not isinstance(self.game, Journey))  # the Curse and the coins are there
        # An untaught Spell's first guesses would flatten everything else on a linear scale.
        errors = [math.sqrt(cast.error) for cast in self.game.casts]
        if not errors:
            self.plot.clear()
            return
        self.plot.x_range = (0.4, max(len(errors), 8) + 0.6)
        self.plot.y_range = (0, max(*errors, 2))
        self.plot.bars("Glass", theme.RED, range(2, len(errors) + 1, 2), errors[1::2], 0.6)
        self.plot.bars("Stone (free)", theme.MUTED, range(1, len(errors) + 1, 2), errors[::2], 0.2)

    def _change_speed(self) -> None:
        self.speed = _SPEEDS[(_SPEEDS.index(self.speed) + 1) % len(_SPEEDS)]
        self.side_button.retitle(f"Speed {self.speed:g}×", self.side_button.accessibleDescription())

    def _schedule_bot(self) -> None:
        self.bot_timer.stop()
        if isinstance(self.play, BotPlaythrough) and not (self.play.paused or self.play.game.over) and self.isVisible():
            self.bot_timer.start(round((_BOT_READING_MS if self.play.has_chosen else _BOT_PAUSE_MS) / self.speed))

    def _move_bot(self) -> None:
        if self.reveal or not isinstance(self.play, BotPlaythrough):
            return
        if (cell := self.play.next_cell()) is None:
            self.cast()
        else:
            self.toggle(cell)
            self._schedule_bot()
