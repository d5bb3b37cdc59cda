"""Plays a macro on a level, with a slider to go to any moment and an offset to try."""

from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from levels.game_files.macros import TICKS_PER_SECOND, RecordedMacro
from levels.model import Level
from sandbox.games.gde.macros import ending_of, play_macro
from sandbox.games.gde.rules.trajectory import Trajectory
from sandbox.tabs.gde import figures
from sandbox.tabs.gde.macros.offset import OFFSET_LABEL, offset_box
from sandbox.tabs.gde.run_stage import Runner, RunStage
from sandbox.tabs.gde.sounds import SongAt
from sandbox.ui import theme
from sandbox.ui.dialogs import Dialog, growth_in
from sandbox.ui.frame_clock import FrameClock
from sandbox.ui.sound import keep_music, keep_song
from sandbox.ui.tasks import Worker
from sandbox.ui.widgets import action, column, label, readout, row, slider, tool_button

_BURST_TICKS = round(figures.BURST_SECONDS * TICKS_PER_SECOND)
_SHARE_OF_THE_WINDOW = 0.85


class _Played(NamedTuple):
    run: Trajectory
    winning_offset: int | None  # one frame from the offset that was tried, if that one did not win


class MacroViewer(Dialog):
    def __init__(self, parent: QWidget, title: str, level: Level, macro: RecordedMacro, song_at: SongAt) -> None:
        size = parent.window().size() * _SHARE_OF_THE_WINDOW / growth_in(parent)  # Dialog grows it again.
        super().__init__(parent, title, (size.width(), size.height()))
        self._level = level
        self._macro = macro
        self._song_at = song_at
        self._worker = Worker(self)
        self._clock = FrameClock(self, self._frame)
        self.stage = RunStage("The macro's run")
        self.play = action(self, "Play", "Play or pause the macro", self._toggle, "Space", "pause")
        self.moment = slider("Moment", "Go to any moment of the run")
        self.moment.setSingleStep(TICKS_PER_SECOND // 60)
        self.moment.setPageStep(TICKS_PER_SECOND)
        self.offset = offset_box()
        self.summary = label("Playing it through…", wrap=True)
        self._time = readout(110, "hint")
        controls = row(tool_button(self.play), (self.moment, 1), self._time, label(OFFSET_LABEL), self.offset)
        self.setLayout(column((self.stage, 1), controls, row((self.summary, 1), self.buttons), margin=14, gap=10))
        self.moment.setFocus()
        self.moment.valueChanged.connect(self._seek)
        self.offset.valueChanged.connect(self._play_through)
        self._play_through()

    def hideEvent(self, event: QHideEvent) -> None:
        self._set_playing(False)
        super().hideEvent(event)

    def _play_through(self) -> None:
        work = partial(_played, self._level, self._macro, self.offset.value())
        self._worker.submit(work, self._take, replace=True)

    def _take(self, played: _Played) -> None:
        """A new offset keeps the moment on screen, so that the two runs can be compared there."""
        is_first = self.stage.run is None
        self.stage.star = Runner(played.run, _credit(self._macro))
        self.moment.setMaximum(played.run.ticks)
        self.summary.setText(_summary(played, self._macro))
        self._show(min(self.stage.tick, played.run.ticks))
        if is_first:
            self._set_playing(self.isVisible())

    def _toggle(self) -> None:
        if not self._clock.isActive() and self.stage.tick >= self.moment.maximum():
            self._show(0)
        self._set_playing(not self._clock.isActive())

    def _set_playing(self, is_playing: bool) -> None:
        self.play.setIcon(theme.icon("pause" if is_playing else "play"))
        if is_playing:
            self._clock.run()
        else:
            self._clock.stop()

    def _frame(self, seconds: float) -> None:
        if self.moment.isSliderDown():
            return
        self._show(self.stage.tick + seconds * TICKS_PER_SECOND)
        if cue := self._song_at(self._level, self.stage.tick / TICKS_PER_SECOND, 1):
            keep_song(self, cue)
        else:
            keep_music(self)
        if self.stage.tick >= self.moment.maximum() + _BURST_TICKS:
            self._set_playing(False)

    def _seek(self, tick: int) -> None:
        if tick != min(int(self.stage.tick), self.moment.maximum()):
            self._show(tick)

    def _show(self, tick: float) -> None:
        """The tick may pass the run's end, while the last burst plays out."""
        self.stage.tick = tick
        self.stage.update()
        self.moment.setValue(int(tick))
        now, end = self.moment.value() / TICKS_PER_SECOND, self.moment.maximum() / TICKS_PER_SECOND
        self._time.setText(f"{now:.1f} of {end:.1f} s")


def _played(level: Level, macro: RecordedMacro, offset: int) -> _Played:
    run = play_macro(level, macro, offset)
    nearby = () if run.won else (offset - 1, offset + 1)
    return _Played(run, next((each for each in nearby if play_macro(level, macro, each).surely_won), None))


def _credit(macro: RecordedMacro) -> str:
    author = f" by {macro.author}" if macro.author else ""
    recorder = f", recorded with {macro.recorder}" if macro.recorder else ""
    return f"A macro{author}{recorder}"


def _summary(played: _Played, macro: RecordedMacro) -> str:
    sentences = [ending_of(played.run)]
    if played.winning_offset is not None:
        sentences.append(f"With an offset of {played.winning_offset} it reaches the finish.")
    elif not played.run.won and macro.level_name not in ("", played.run.level.name):
        sentences.append(f"It was recorded on a level called “{macro.level_name}”.")
    return " ".join([*sentences, *macro.caveats])
