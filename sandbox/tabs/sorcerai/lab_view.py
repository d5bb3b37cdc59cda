"""The Lab: the Spell outside a run, with every switch."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QBoxLayout, QComboBox, QWidget

from sandbox.games.sorcerai.gems import GEMS, VALUES, Gems, total_value
from sandbox.games.sorcerai.lab import LabState, mean_error
from sandbox.games.sorcerai.recipe import CAULDRON_SIZE
from sandbox.games.sorcerai.settings import LabSettings
from sandbox.tabs.experiments import LESSONS, LabLesson
from sandbox.tabs.sorcerai.canvas import after_a_frame
from sandbox.tabs.sorcerai.gem_chart import GemChart
from sandbox.tabs.sorcerai.lab_file import LabFile
from sandbox.tabs.sorcerai.lab_lesson import LessonPanel
from sandbox.tabs.sorcerai.lab_plots import LabPlots, divergence_remedy
from sandbox.tabs.sorcerai.lab_sets import SetList
from sandbox.ui import theme
from sandbox.ui.compact_tabs import CompactPage, CompactTabs
from sandbox.ui.notices import Offer, inform
from sandbox.ui.settings_form import SettingsForm
from sandbox.ui.tasks import Worker
from sandbox.ui.widgets import button, column, described, holder, label, panel, row, scrolling

_ROOM_FOR_ALL, _SMALLEST = QSize(1150, 560), QSize(800, 360)
_HEIGHT_FOR_TWO_ROWS = 640  # of sets. With less, the chart of gems needs the room.
_SIDE_WIDTH, _LARGE_SIDE_WIDTH = 240, 500
_ROOM_FOR_LARGE_LESSON = QSize(1700, 860)
_LARGEST_LESSON = QSize(2400, 900)  # Any more would only stretch the plot.
_BELIEFS = "What the Spell believes"


class LabView(QWidget):
    """It builds itself a piece each frame, and is `ready` after the last.

    A lesson has switches and sets of its own, and leaves the remembered ones alone. It hides all that it is not about.
    """

    lesson_changed = Signal(object)  # the Experiment whose question the window should show, or None

    def __init__(self, back: Callable[[], object], file: LabFile) -> None:
        super().__init__()
        self.ready = False
        self.state = self._latest = file.state  # the one on screen, and the trainer's
        self._trainer = Worker(self)
        self.gems: Gems = ()
        self._random_sets = 0
        self.lesson: LabLesson | None = None
        self._is_large = False
        self._file = file
        self._before: LabState | None = None  # the last that trained differently
        self._pieces = self._build(back)
        self._build_next()

    @property
    def is_training(self) -> bool:
        return self._trainer.busy

    def take_lesson(self, lesson: LabLesson | None) -> None:
        """None goes back to the person's own switches and sets."""
        self.lesson = lesson
        self._announce_lesson()
        if not self.ready:
            return
        titles = [each.title for each in LESSONS]
        self.lessons.setCurrentIndex(titles.index(lesson.title) + 1 if lesson in LESSONS else -1 if lesson else 0)
        state = LabState(LabSettings.of(lesson.preset, **lesson.changes)) if lesson else self._file.state
        self.form.show_settings(state.settings)
        if lesson:
            self.lesson_panel.show_lesson(lesson, state.settings)
        self.pages.setCurrentIndex(0)
        self.pages.fit(self.size())
        self._change(lambda _: state, lambda: setattr(self, "_before", None))

    def _announce_lesson(self) -> None:
        self.lesson_changed.emit(None if self._is_large else self.lesson)

    def _build_next(self) -> None:
        if next(self._pieces, True):
            self.ready = True
            if self.lesson:
                self.take_lesson(self.lesson)
        else:
            after_a_frame(self, self._build_next)

    def _build(self, back: Callable[[], object]) -> Iterator[None]:
        leave = button("Back", "Go to the title screen (Esc)", back, "arrow-left")
        switches, middle, self.plots = column(), column(), LabPlots()
        self.lessons = described(QComboBox(), "Lesson", "A guided lesson. Your own sets and switches wait for you.")
        self.lessons.addItems(["No lesson: your own sets", *(f"Lesson: {each.title}" for each in LESSONS)])
        self.lessons.setPlaceholderText("Lesson from a card")
        self.lessons.activated.connect(lambda index: self.take_lesson([None, *LESSONS][index]))
        side = panel(row(leave, label("The Lab", "title"), None, gap=theme.PAD), self.lessons, (switches, 1))
        side.setFixedWidth(_SIDE_WIDTH)
        self._side = side
        gems_side = holder(middle)
        self._body = row((gems_side, 4), (self.plots, 3))
        main = column((self._body, 1), gap=2)
        self.setLayout(row(side, (main, 1)))
        self.setMinimumSize(_SMALLEST)
        self.setFocusProxy(leave)
        self._trainer.submit(lambda: (self.state.beliefs, self.state.unseen_losses))
        yield
        self.form = SettingsForm(self.state.settings)
        yield
        self._switches = scrolling(self.form)
        self.lesson_panel = LessonPanel()
        self.lesson_panel.changed.connect(self._change_setting)
        self._lesson_side = scrolling(self.lesson_panel)
        self._lesson_side.hide()
        switches.addWidget(self._switches)
        switches.addWidget(self._lesson_side)
        yield
        yield from self.plots.build()
        yield
        while self.is_training:
            yield
        self.plots.show_state(self.state)
        yield
        self.chart = GemChart(f"{_BELIEFS}. Click gems to build a set.", pickable=True)
        self.chart.chosen.connect(self._add_gem)
        self.buttons = {offer.text: button(*offer, primary=offer.text == "Add and retrain") for offer in self._offers()}
        tray, data = self._build_tray(), self._build_data()
        yield
        for part, stretch in ((self.chart, 1), (tray, 0), (data, 0)):
            middle.addWidget(part, stretch)
        pages = (
            CompactPage("Gems", "What the Spell believes, and the set under test", [gems_side, self.chart, tray]),
            CompactPage("Training", "Its sets and its loss", [gems_side, data, self.plots, self.plots.loss]),
            CompactPage("Weights", "Its weights and predictions", [self.plots, self.plots.model]),
            CompactPage("Experiment", "Every model on more and more sets", [self.plots, self.plots.experiment]),
        )
        self.pages = CompactTabs(self, _ROOM_FOR_ALL, "Parts of the Lab", pages)
        self._gems_side, self._tray_panel, self._data_panel = gems_side, tray, data
        main.insertWidget(0, self.pages)
        self.pages.arranged.connect(self._arrange)
        self.pages.fit(self.size())
        self.form.show_settings(self.state.settings)
        self.form.changed.connect(lambda settings: self._change(lambda state: state.with_settings(settings)))
        self._show_data()

    def _arrange(self) -> None:
        compact, directions = self.pages.is_compact, QBoxLayout.Direction
        self._body.setDirection(directions.TopToBottom if compact else directions.LeftToRight)
        self._body.setStretch(0, 0 if compact else 4)
        self.data.set_rows(1 if compact or self.height() < _HEIGHT_FOR_TWO_ROWS else 2)
        self._switches.setVisible(not self.lesson)
        self._lesson_side.setVisible(bool(self.lesson))
        for name in ("Add a random gem", "Retrain"):
            self.buttons[name].setVisible(not self.lesson)
        self.chart.title = _BELIEFS if self.lesson else f"{_BELIEFS}. Click gems to build a set."
        self.chart.setEnabled(not self.lesson)
        self._fit_lesson()
        if self.lesson:
            self._arrange_lesson(self.lesson)

    def _fit_lesson(self) -> None:
        """In a large window a lesson keeps to the middle, with its question above its controls."""
        is_large = bool(self.lesson) and self.size().expandedTo(_ROOM_FOR_LARGE_LESSON) == self.size()
        margins = (self.size() - _LARGEST_LESSON).expandedTo(QSize(0, 0)) / 2 if is_large else QSize(0, 0)
        self.setContentsMargins(margins.width(), margins.height(), margins.width(), margins.height())
        self._side.setFixedWidth(_LARGE_SIDE_WIDTH if is_large else _SIDE_WIDTH)
        self.lesson_panel.set_large(is_large)
        if is_large != self._is_large:
            self._is_large = is_large
            self._announce_lesson()

    def _arrange_lesson(self, lesson: LabLesson) -> None:
        """The loss has the room, and beside it what the Spell believes, if that fits."""
        has_chart = not self.pages.is_compact
        for part in (self.pages, self._tray_panel, self.plots.model, self.plots.experiment):
            part.hide()
        for part in (self.plots, self.plots.loss):
            part.show()
        self.chart.setVisible(has_chart)
        self._data_panel.setVisible(lesson.changes_sets)
        self._gems_side.setVisible(has_chart or lesson.changes_sets)

    def _change_setting(self, name: str, value: object) -> None:
        self._change(lambda state: state.with_settings(state.settings.changed(**{name: value})))

    def _offers(self) -> list[Offer]:
        return [
            Offer(
                "Add and retrain",
                "Add this set to the training data, and train from fresh weights",
                partial(self._add_set, True),
            ),
            Offer("Add only", "Add this set, and leave the Spell as it is", partial(self._add_set, False)),
            Offer("Random set", "Test the Spell on a random set", self._randomise),
            Offer("Its best gem", "Ask for the gem that the Spell believes most valuable", self._ask_for_best),
            Offer("Clear", "Empty the set", lambda: self._hold(())),
            Offer("Add a random set", "Add a random set, and retrain", partial(self._add_random, LabState.random_set)),
            Offer(
                "Add a random gem", "Add one random gem, and retrain", partial(self._add_random, LabState.random_gem)
            ),
            Offer("Retrain", "Train on the sets that wait", lambda: self._change(LabState.retrained)),
            Offer("Drop oldest", "Drop the oldest data, and train on from the present weights", self._drop),
            Offer("Reset", "Go back to the starting data and fresh weights", self._reset),
        ]

    def _build_tray(self) -> QWidget:
        self.tray = SetList("The set", "The set under test. Click a gem to take it out.", rows=1)
        self.tray.chosen.connect(self._take_out)
        self.verdict = label(role="title")
        return panel(row((self.tray, 6), (self.verdict, 5)), row(*list(self.buttons.values())[:5], None))

    def _build_data(self) -> QWidget:
        self.data = SetList("Training sets", "What the Spell trains on, oldest first. Click a set to test it.", rows=2)
        self.data.chosen.connect(lambda place: self._hold(self.state.sets[place]))
        self.summary = label(role="hint", wrap=True)
        return panel(self.summary, (self.data, 1), row(*list(self.buttons.values())[5:], None))

    def _change(self, change: Callable[[LabState], LabState], then: Callable[[], object] = lambda: None) -> None:
        """Changes are made and trained in order, off the window's thread."""

        def train() -> LabState:
            state = self._latest = change(self._latest)
            _ = state.beliefs, state.unseen_losses
            return state

        def show(state: LabState) -> None:
            self._show(state, lesson)
            then()

        lesson = self.lesson
        self._trainer.submit(train, show)

    def _show(self, state: LabState, lesson: LabLesson | None) -> None:
        if not np.array_equal(state.training.losses, self.state.training.losses):
            self._before = self.state
        self.state = state
        if not lesson:
            self._file.keep(state)
        elif lesson is self.lesson:
            self.lesson_panel.show_state(state)
        self._show_data()
        after_a_frame(self, lambda: self.plots.show_state(self.state, self._before, self.lesson))

    def _show_data(self) -> None:
        state = self.state
        self.data.show_sets(state.sets, len(state.starting))
        self.buttons["Drop oldest"].setEnabled(state.can_drop)
        self.buttons["Retrain"].setEnabled(state.waiting > 0)
        self.buttons["Its best gem"].setEnabled(state.beliefs is not None)
        count, cycles = len(state.sets), len(state.training.losses) - 1
        if state.beliefs is None:
            self.summary.setText(f"Diverged in cycle {cycles + 1}. {divergence_remedy(state.settings)}")
        elif count:
            error = mean_error(state.beliefs)
            sets = f"{count - state.waiting}" + f", and {state.waiting} waiting" * (state.waiting > 0)
            figures = f"Training sets: {sets}.  Cycles: {cycles}.  Mean error over all gems: {error:.2f}."
            self.summary.setText(figures if self.lesson else f"{figures}\n{state.advice}".strip())
        else:
            self.summary.setText("No training sets. Build one from the gems, and add it.")
        self._hold(self.gems)

    def _hold(self, gems: Gems) -> None:
        self.gems, beliefs = gems, self.state.beliefs
        self.tray.show_sets([(gem,) for gem in gems])
        self.chart.show_beliefs(beliefs, gems)
        for name in ("Add and retrain", "Add only", "Clear"):
            self.buttons[name].setEnabled(bool(gems))
        total = total_value(gems)
        if not gems:
            self.verdict.setText("Click gems above\nto test the Spell.")
        elif beliefs is None:
            self.verdict.setText(f"Total Value {total:.2f}\nThe Spell has diverged.")
        else:
            guess = beliefs[list(gems)].sum()
            self.verdict.setText(
                f"Total Value {total:.2f}\nPrediction {guess:.2f}\nSpell Error {abs(total - guess):.2f}"
            )

    def _add_gem(self, gem: int) -> None:
        """A fifth gem pushes out the first."""
        self._hold((*self.gems, gem)[-CAULDRON_SIZE:])

    def _take_out(self, place: int) -> None:
        self._hold(self.gems[:place] + self.gems[place + 1 :])

    def _randomise(self) -> None:
        self._random_sets += 1
        self._hold(self.state.random_set(self._random_sets))

    def _ask_for_best(self) -> None:
        assert self.state.beliefs is not None
        gem = int(self.state.beliefs.argmax())
        self._hold((gem,))
        verdict = "rightly" if VALUES[gem] == max(VALUES) else "wrongly"
        inform(self, f"The Spell believes, {verdict}, that {GEMS[gem].name} is the most valuable gem.")

    def _add_set(self, retrain: bool) -> None:
        gems = self.gems
        self._hold(())
        self._change(lambda state: state.add(gems, retrain), self.data.scrollToBottom)

    def _add_random(self, draw: Callable[[LabState, int], Gems]) -> None:
        self._random_sets += 1
        number = self._random_sets
        self._change(lambda state: state.add(draw(state, number)), self.data.scrollToBottom)

    def _drop(self) -> None:
        self._change(LabState.drop)

    def _reset(self) -> None:
        before = self.state
        self._change(lambda state: LabState(state.settings))
        if before.added and not self.lesson:
            undo = partial(self._undo_reset, before)
            inform(self, "Your sets are gone from the Lab.", Offer("Undo", "Bring your sets back", undo))

    def _undo_reset(self, before: LabState) -> None:
        if self.lesson:
            self.take_lesson(None)
        self._change(lambda state: before.with_settings(state.settings))
