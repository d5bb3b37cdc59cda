"""The bar that starts, steps and paces training, and the smaller one that scrubs a replay."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QFrame, QWidget

from sandbox.ui import theme
from sandbox.ui.director import SPEEDS, Director
from sandbox.ui.session import Session
from sandbox.ui.widgets import action, button, label, readout, row, slider, tool_button, tooltip


class TransportBar(QFrame):
    def __init__(self, session: Session, director: Director, reset: QAction) -> None:
        super().__init__()
        self._session, self._director = session, director
        self.setProperty("role", "panel")
        self.toggle = action(self, "Start or pause", "Start or pause training", self._press_space, "Space")
        self.step = action(self, "Step", "Breed one generation and watch it", director.step, ".", "skip-next")
        self.slower = action(self, "Slower", "Halve the speed", lambda: director.set_speed(director.speed - 1), "[")
        self.faster = action(self, "Faster", "Double the speed", lambda: director.set_speed(director.speed + 1), "]")
        tip = "Train flat out, and replay the latest champion meanwhile"
        self.turbo = action(self, "Turbo", tip, self._toggle_turbo, "Ctrl+T", "lightning-bolt", checkable=True)
        self.live = action(self, "Latest", "Return to the latest generation", director.follow, "Ctrl+L", "page-last")
        self.commands = [self.toggle, self.step, self.turbo, self.slower, self.faster, self.live]

        self.start_button = button("Start", "Start or pause training (Space)", self._start_or_pause, "play", True)
        self.start_button.setFixedWidth(96)
        self.speed = slider("Speed", "How fast replays run, from 0.5x to 512x ([ and ])", len(SPEEDS) - 1)
        self.speed.setFixedWidth(110)
        self.speed.setPageStep(1)
        self.speed.valueChanged.connect(director.set_speed)
        self.generation = slider("Generation", "Drag to replay any kept generation. Training goes on meanwhile.")
        self.generation.valueChanged.connect(self._choose_row)
        self._speed_text, self.generation_text, self.score_text = readout(40), readout(140), readout(166)
        self.score_text.setFont(theme.font(bold=True))
        self.score_text.setToolTip(tooltip("The score of the best creature so far"))
        self.setLayout(
            row(
                self.start_button,
                tool_button(self.step, with_text=True),
                tool_button(reset, with_text=True),
                label("Speed", "hint"),
                self.speed,
                self._speed_text,
                tool_button(self.turbo, with_text=True),
                label("Generation", "hint"),
                (self.generation, 1),
                self.generation_text,
                tool_button(self.live),
                self.score_text,
                margin=theme.GAP,
                gap=theme.PAD,
            )
        )
        director.changed.connect(self.refresh)

    def refresh(self) -> None:
        director, snapshot = self._director, self._session.snapshot
        text = "Pause" if director.training else "Start"
        if text != self.start_button.text():
            self.start_button.setText(text)
            self.start_button.setAccessibleName(text)
            self.start_button.setIcon(theme.icon("pause" if director.training else "play", theme.NIGHT))
        self.turbo.setChecked(director.turbo)
        is_behind = director.pinned or (director.generation != snapshot.generation and not director.training)
        self.live.setEnabled(is_behind)
        self._speed_text.setText(f"{SPEEDS[director.speed]:g}×")
        kept = len(snapshot.history)
        with QSignalBlocker(self.speed), QSignalBlocker(self.generation):
            self.speed.setValue(director.speed)
            self.generation.setEnabled(kept > 1)
            if not self.generation.isSliderDown():
                self.generation.setMaximum(max(kept - 1, 0))
                self.generation.setValue(snapshot.history.row_near(director.generation) if director.pinned else kept)
        total = f"{snapshot.generation:,}"
        self.generation_text.setText(f"{director.generation:,} of {total}" if is_behind else total)
        self.score_text.setText(f"Champion {snapshot.game.show_score(snapshot.score)}" if snapshot.is_scored else "")

    def _press_space(self) -> None:
        # Space also belongs to a control that was reached with Tab.
        focus = QApplication.focusWidget()
        if isinstance(focus, QAbstractButton):
            focus.click()
        elif isinstance(focus, QComboBox):
            focus.showPopup()
        else:
            self._start_or_pause()

    def _start_or_pause(self) -> None:
        if self._director.training:
            self._director.pause()
        else:
            self._director.start()

    def _toggle_turbo(self) -> None:
        self._director.set_turbo(self.turbo.isChecked())

    def _choose_row(self, row: int) -> None:
        generations = self._session.snapshot.history["generation"]
        self._director.go_to(generations[min(row, len(generations) - 1)])


class Scrubber(QWidget):
    """Plays, pauses and steps the replay alone. With `track`, that widget takes the place of its slider."""

    def __init__(self, director: Director, unit: str, track: QWidget | None = None) -> None:
        super().__init__()
        self._director, self._unit = director, unit
        self.back = action(self, "Back", f"One {unit} back", lambda: self._move(-1), "Alt+Left", "chevron-left")
        self.play = action(self, "Play or hold the replay", "Play or hold the replay", self._toggle, "Alt+Down", "play")
        self.forward = action(self, "On", f"One {unit} on", lambda: self._move(1), "Alt+Right", "chevron-right")
        self.position = slider(unit.capitalize(), f"Drag through the replay, {unit} by {unit}")
        self.position.valueChanged.connect(director.seek)
        self._text = readout(118, "hint")
        self._showed_playing = False
        buttons = [tool_button(each) for each in (self.back, self.play, self.forward)]
        self.setLayout(row(*buttons, (track or self.position, 1), self._text, gap=4))
        director.ticked.connect(self._refresh)

    def _toggle(self) -> None:
        self._director.set_playing(not self._director.playing)

    def _move(self, ticks: int) -> None:
        self._director.seek(int(self._director.tick) + ticks)

    def _refresh(self) -> None:
        director = self._director
        self.setEnabled(director.length > 0)
        if director.playing != self._showed_playing:
            self._showed_playing = director.playing
            self.play.setIcon(theme.icon("pause" if director.playing else "play"))
        with QSignalBlocker(self.position):
            self.position.setMaximum(director.length)
            self.position.setValue(int(director.tick))
        self._text.setText(f"{self._unit} {int(director.tick):,} / {director.length:,}")
