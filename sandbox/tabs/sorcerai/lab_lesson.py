"""What a lesson puts in place of the Lab's switches: only its own controls, and what the player has found with them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QLabel, QSlider, QWidget

from sandbox.games.sorcerai.lab import LabState
from sandbox.games.sorcerai.settings import LabSettings
from sandbox.tabs.experiments import LabLesson
from sandbox.ui import theme
from sandbox.ui.plot import short_number
from sandbox.ui.widgets import choice, column, described, holder, label

_LARGE_TYPE = f"""
QLabel, QComboBox {{ font-size: {theme.LARGE + 4}px; }}
QLabel[role="title"] {{ font-size: {theme.HUGE}px; }}
"""


class LessonPanel(QWidget):
    changed = Signal(str, object)  # a setting's name, and its new value

    def __init__(self) -> None:
        super().__init__()
        self.controls: dict[str, QComboBox | QSlider] = {}
        self.title = label(role="title", wrap=True)
        self.question = label(wrap=True)
        self.result = label(role="title", wrap=True)
        self.finding = label(wrap=True)
        self._lesson: LabLesson | None = None
        self._first_loss: float | None = None
        self._knobs = QWidget()
        self._layout = column(self.title, self.question, self._knobs, self.result, self.finding, None, gap=theme.PAD)
        self.setLayout(self._layout)

    def set_large(self, is_large: bool) -> None:
        """A large panel has larger type, and asks the question itself."""
        self.title.setVisible(is_large)
        self.question.setVisible(is_large)
        self._layout.setSpacing(theme.PAD * (2 if is_large else 1))
        if (sheet := _LARGE_TYPE * is_large) != self.styleSheet():
            self.setStyleSheet(sheet)

    def show_lesson(self, lesson: LabLesson, settings: LabSettings) -> None:
        self._lesson, self._first_loss = lesson, None
        self.title.setText(lesson.title)
        self.question.setText(lesson.look_for)
        self.controls = {}
        rows = [part for name, values in lesson.controls.items() for part in self._control(name, values, settings)]
        knobs = holder(column(*rows, gap=4))
        self._layout.replaceWidget(self._knobs, knobs)
        self._knobs.hide()
        self._knobs.deleteLater()
        self._knobs = knobs
        self.result.clear()
        self.finding.clear()

    def show_state(self, state: LabState) -> None:
        """The finding is told only once the player has reached the goal, and then it stays."""
        if not self._lesson:
            return
        if state.beliefs is None:
            self.result.setText("The Spell has diverged.")
            return
        loss, goal = float(state.unseen_losses[-1]), self._lesson.goal
        if self._first_loss is None:
            self._first_loss = loss
        aim = f"Goal: under {goal:g}" + " ✓" * (loss < goal) if goal else f"At first: {_figure(self._first_loss)}"
        self.result.setText(f"Unseen loss: {_figure(loss)}\n{aim}")
        if loss < goal:
            self.finding.setText(self._lesson.finding)

    def _control(self, name: str, values: Sequence[object], settings: LabSettings) -> tuple[QLabel, QWidget]:
        option, now = settings.declared()[name].option, getattr(settings, name)
        caption = label(option.label)
        if isinstance(now, str):
            names = {key: text for key, text in dict(option.choices).items() if key in values}
            box = self.controls[name] = choice(option.label, option.help, names)
            box.setCurrentIndex(box.findData(now))
            box.activated.connect(lambda: self.changed.emit(name, box.currentData()))
            return caption, box
        slider = self.controls[name] = described(QSlider(Qt.Orientation.Horizontal), option.label, option.help)
        slider.setRange(0, len(values) - 1)
        slider.setPageStep(1)
        slider.setValue(values.index(now))
        caption.setText(_caption(option.label, now))
        slider.valueChanged.connect(partial(self._slide, name, values, caption))
        return caption, slider

    def _slide(self, name: str, values: Sequence[object], caption: QLabel, place: int) -> None:
        caption.setText(_caption(LabSettings.declared()[name].option.label, values[place]))
        self.changed.emit(name, values[place])


def _caption(name: str, value: object) -> str:
    return f"{name}: {value:f}".rstrip("0").rstrip(".")


def _figure(loss: float) -> str:
    return short_number(float(f"{loss:.3g}"))
