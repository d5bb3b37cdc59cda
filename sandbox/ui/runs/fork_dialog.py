"""Branches a run: from the present or a checkpoint, with other settings or another level."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QWidget

from sandbox.training.run import fork
from sandbox.training.settings import Effect
from sandbox.training.snapshot import Checkpoint, Snapshot
from sandbox.ui.dialogs import Dialog
from sandbox.ui.notices import inform
from sandbox.ui.runs.run_files import MAX_NAME
from sandbox.ui.session import Session
from sandbox.ui.settings_form import SettingsForm
from sandbox.ui.tasks import Worker
from sandbox.ui.widgets import button, choice, column, described, label, row, scrolling, tooltip

_FIXED = "Grey settings cannot change, since a fork goes on from where this run is. They need a new run."


class ForkDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, run: Snapshot, levels: Mapping[str, Callable[[], Any]]
    ) -> None:
        super().__init__(parent, "Fork", (620, 460))
        self._session, self._run, self._levels = session, run, levels
        self.worker = Worker(self)
        past = {str(each.generation): each for each in reversed(run.checkpoints) if each.generation < run.generation}
        self._checkpoints: dict[str, Checkpoint] = past
        moments = {"": f"The present, generation {run.generation:,}"}
        moments |= {key: f"Generation {each.generation:,}" for key, each in past.items()}
        self.moment = choice(
            "Go on from", "The whole population is kept at generations 10, 20, 50, 100 and so on", moments
        )
        self.level = choice("Level", "Where the fork trains", {"": "The same", **{name: name for name in levels}})
        self.name = described(
            QLineEdit(maxLength=MAX_NAME, placeholderText=f"Fork of {run.title}"), "Name", "What to call the fork"
        )
        self.form = SettingsForm(run.settings)
        for name, declared in run.settings.declared().items():
            if declared.option.effect is Effect.NEW_RUN and (field_row := self.form.fields[name].parentWidget()):
                # A check box may be a row by itself.
                fixed = self.form.fields[name] if declared.type is bool else field_row
                fixed.setEnabled(False)
                self.form.fields[name].setToolTip(tooltip(_FIXED))
        self.error = label(role="error", wrap=True)
        self.go = button("Fork", "Open the new run. The old one stays as it is.", self._fork, "source-fork", True)
        self.buttons.addButton(self.go, QDialogButtonBox.ButtonRole.ActionRole)
        self.moment.currentIndexChanged.connect(self._show_settings)

        about = f"A new run that shares the past of “{run.title}”. Change something, train both, and compare them."
        where = (label("Level", "heading"), self.level) if levels else ()
        choices = label("Go on from", "heading"), self.moment, *where, label("Name", "heading"), self.name
        left = column(label(about, wrap=True), *choices, self.error, None, label(_FIXED, "hint", wrap=True), gap=8)
        right = column(label("Settings", "heading"), (scrolling(self.form), 1), gap=8)
        self.fill((row((left, 1), (right, 1), gap=20), 1))

    def _checkpoint(self) -> Checkpoint | None:
        return self._checkpoints.get(self.moment.currentData())

    def _show_settings(self) -> None:
        """The settings of the chosen moment, unless the user has already changed some."""
        if self.form.settings in (self._run.settings, *(each.settings for each in self._checkpoints.values())):
            self.form.show_settings((self._checkpoint() or self._run).settings)

    def _fork(self) -> None:
        self.go.setFocus()  # commits a number that is still being typed
        if self.form.error.isVisible():
            return
        run, checkpoint, settings = self._run, self._checkpoint(), self.form.settings
        name = self.name.text().strip() or self.name.placeholderText()[:MAX_NAME]
        load_level = self._levels.get(self.level.currentData())

        def work() -> Snapshot:
            return replace(fork(run, checkpoint, settings, (load_level(),) if load_level else None), name=name)

        self.go.setEnabled(False)
        self.worker.submit(work, self._open, self._refuse)

    def _open(self, forked: Snapshot) -> None:
        self._session.open(forked)
        inform(self.owner, "The fork is open. Press Start to train it.")
        self.accept()

    def _refuse(self, text: str) -> None:
        self.go.setEnabled(True)
        self.error.setText(text)
