"""Asks for a seed, a length and a difficulty, and shows the level that they give."""

import random
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QFormLayout, QSpinBox, QWidget

from editors.level.painting.figures import paint_path, round_corners
from editors.level.painting.scenery import Scenery
from editors.level.viewport import Viewport
from levels.formats import FORMATS
from levels.model import CELL, Level
from sandbox.games.gde.generator.interface import generated_rules, generator_for
from sandbox.games.gde.solver.verdict import Verdict, solve
from sandbox.storage.preferences import recall, remember
from sandbox.tabs.gde.colours import level_colours
from sandbox.tabs.gde.editing.badge import summary
from sandbox.tabs.gde.figures import path_of
from sandbox.ui import theme
from sandbox.ui.dialogs import Dialog
from sandbox.ui.tasks import Worker
from sandbox.ui.widgets import button, choice, described, label, row, slider

_MAX_SEED = 999_999_999
_STRIPS = 2
_CELLS_A_STRIP = 60


class GenerateDialog(Dialog):
    def __init__(self, parent: QWidget, rules: str, keep: Callable[[Level], object]) -> None:
        super().__init__(parent, "Generate a level", (720, 460))
        self._keep, self._worker = keep, Worker(self)
        self._is_wanted = False
        self._making: object = None  # the search on any other level stops
        length, percent, dead_ends = recall("gde/generator", tuple[int, int, bool], (120, 50, True))
        self.seed = described(QSpinBox(maximum=_MAX_SEED), "Seed", "The same seed and settings give the same level")
        tip = "Allow forks where one lane turns out to be shut"
        self.dead_ends = described(QCheckBox("Dead ends", self), "Dead ends", tip)
        titles = {name: f"{FORMATS[name].title}: {FORMATS[name].holds}" for name in generated_rules()}
        self.rules = choice("Rules", "Which rules the level is played by", titles)
        self.rules.setCurrentIndex(self.rules.findData(rules))
        self.length = described(QSpinBox(suffix=" cells"), "Length", "A second is six cells, and about ten in Dash")
        self._follow_rules()
        self.difficulty = slider("Difficulty", "Harder levels have tighter jumps and less room between them", 100)
        self.another = button("Another", "Try a random seed", self._roll, "dice-5")
        self.add = button("Add to library", "Keep this level and open it", self._accept, primary=True)
        self._preview, self._summary = _Preview(), label(role="hint")
        self.length.setValue(length)
        self.length.setSingleStep(10)
        self.difficulty.setValue(percent)
        self.dead_ends.setChecked(dead_ends)
        self.buttons.addButton(self.add, QDialogButtonBox.ButtonRole.ActionRole)
        self.another.setAutoDefault(False)

        form = QFormLayout()
        form.addRow("Rules", self.rules)
        form.addRow("Seed", row((self.seed, 1), self.another))
        form.addRow("Length", row((self.length, 1), self.dead_ends))
        form.addRow("Difficulty", row(label("gentle", "hint"), (self.difficulty, 1), label("fierce", "hint")))
        self.fill((self._preview, 1), self._summary, form)
        self.add.setDefault(True)
        self._roll()
        self.rules.currentIndexChanged.connect(self._follow_rules)
        for changed in (
            self.rules.currentIndexChanged,
            self.seed.valueChanged,
            self.length.valueChanged,
            self.difficulty.valueChanged,
            self.dead_ends.toggled,
        ):
            changed.connect(self._refresh)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._making = None
        super().hideEvent(event)

    def _roll(self) -> None:
        self.seed.setValue(random.randrange(10_000))

    def _follow_rules(self) -> None:
        generator = generator_for(self.rules.currentData())
        self.length.setRange(generator.min_length, generator.max_length)
        self.dead_ends.setVisible(generator.has_dead_ends)

    def _refresh(self) -> None:
        recipe = self.seed.value(), self.length.value(), self.difficulty.value() / 100, self.dead_ends.isChecked()
        make = partial(generator_for(self.rules.currentData()).generate, *recipe)
        self._making = make
        self._summary.setText("Generating…")
        self._worker.submit(lambda: solve(make(), lambda: self._making is not make), self._show, replace=True)

    def _show(self, verdict: Verdict) -> None:
        self._preview.verdict = verdict
        self._preview.update()
        if not self._worker.busy:
            self._summary.setText(f"{' · '.join(summary(verdict))} · {len(verdict.level.obstacles):,} obstacles")
            if self._is_wanted:
                self._accept()

    def _accept(self) -> None:
        self._is_wanted = True  # once the preview has caught up with the settings
        if self._preview.verdict and self.isVisible() and not self._worker.busy:
            remember("gde/generator", (self.length.value(), self.difficulty.value(), self.dead_ends.isChecked()))
            self.accept()
            self._keep(self._preview.verdict.level)


class _Preview(QWidget):
    """The level's start, wrapped like lines of text."""

    def __init__(self) -> None:
        super().__init__()
        self.verdict: Verdict | None = None
        self.setAccessibleName("Preview of the level")
        self.setMinimumSize(QSize(400, 200))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, height = level_colours(), -(-self.height() // _STRIPS)
        with QPainter(self) as painter:
            if not self.verdict:
                theme.paint_backdrop(painter, self.rect())
                return
            span = _CELLS_A_STRIP * CELL + CELL
            for strip in range(_STRIPS):
                view = Viewport(strip * span, -CELL, self.width() / span, self.width(), height)
                painter.save()
                painter.translate(0, strip * height)
                painter.setClipRect(view.area)
                Scenery(colours).paint(painter, view, self.verdict.level)
                paint_path(painter, view, path_of(self.verdict.path), theme.faded(colours.good, 0.6))
                painter.restore()
            round_corners(painter, self, colours.radius)
