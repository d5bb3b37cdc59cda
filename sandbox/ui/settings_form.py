"""A form for any Settings, built from its declarations: the preset first, details folded away."""

import contextlib
from typing import Any

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QCheckBox, QComboBox, QLabel, QSizePolicy, QWidget

from sandbox.state.run_state import other_seed
from sandbox.storage.errors import UserError
from sandbox.training.methods import ADVANCED, has_methods, is_worth_showing, presets_on_offer
from sandbox.training.settings import Declared, Settings
from sandbox.ui import theme
from sandbox.ui.widgets import Fold, action, choice, column, described, holder, label, row, tool_button, tooltip

_FIELD_WIDTH = 104
_LONG_CHANGE = (
    "Changed from this method. Population size: 1,000 (was 1,000) and 10 more. Choose it again to restore it."
)
_PRESET = "Preset", "A complete set of settings that works"
_METHOD = "Method", "How the creatures learn, and what helps them"


class NumberField(QAbstractSpinBox):
    """Takes any text, so that a value out of range is refused with its reason and not silently clipped."""

    entered = Signal(object)

    def __init__(self, declared: Declared) -> None:
        super().__init__()
        self._declared = declared
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._is_typed = False
        self.lineEdit().textEdited.connect(self._note_typing)
        self.editingFinished.connect(self._enter)

    def show_text(self, text: str) -> None:
        self._is_typed = False
        self.lineEdit().setText(text)

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        return QAbstractSpinBox.StepEnabledFlag.StepUpEnabled | QAbstractSpinBox.StepEnabledFlag.StepDownEnabled

    def stepBy(self, steps: int) -> None:
        option = self._declared.option
        with contextlib.suppress(UserError):
            stepped = round(self._declared.accept(self.text()) + steps * option.step, 9)
            self.entered.emit(min(max(stepped, option.low), option.high))

    def wheelEvent(self, event: Any) -> None:
        event.ignore()  # scrolling the form must not change a run

    def sizeHint(self) -> QSize:
        return QSize(_FIELD_WIDTH, 27)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _note_typing(self) -> None:
        self._is_typed = True

    def _enter(self) -> None:
        if self._is_typed:
            self._is_typed = False
            self.entered.emit(self.text())


class _PresetCaption(QLabel):
    """It keeps its height when a change replaces the preset's description, or a field would leave the pointer."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True, alignment=Qt.AlignmentFlag.AlignTop, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", "hint")
        self.description = ""

    def heightForWidth(self, width: int) -> int:
        room, wrap = QRect(0, 0, width, 0), Qt.TextFlag.TextWordWrap
        texts = self.description, _LONG_CHANGE, self.text()
        return max(self.fontMetrics().boundingRect(room, wrap, text).height() for text in texts)


class SettingsForm(QWidget):
    changed = Signal(object)  # new, valid Settings
    seed_locked = Signal(bool)

    def __init__(self, settings: Settings, locks_seed: bool = False) -> None:
        super().__init__()
        tip = "Keep this seed for a new run, which then repeats this one. Unlocked, each new run draws its own."
        self.lock = action(self, "Lock the seed", tip, None, checkable=True)
        self.lock.triggered.connect(self.seed_locked)
        self._locks_seed = locks_seed
        self.show_lock(False)
        self.settings: Any = settings
        self.fields: dict[str, QWidget] = {}
        self.folds: dict[str, Fold] = {}
        self._rows: dict[str, QWidget] = {}
        self.error = label(role="error", wrap=True)
        self.caption = _PresetCaption()
        self._noun, tip = _METHOD if has_methods(settings) else _PRESET
        self.preset = choice(self._noun, tip, {})
        self.preset.activated.connect(self._choose_preset)
        preset_row = holder(row(label(self._noun), (self.preset, 1), gap=theme.PAD))
        self._layout = column(preset_row, self.caption, self.error)

        groups: dict[str, list[QWidget]] = {"": []}
        for declared in sorted(settings.declared().values(), key=lambda each: each.name == "seed"):
            self._rows[declared.name] = self._row(declared)
            groups.setdefault(declared.option.group, []).append(self._rows[declared.name])
        for group, rows in sorted(groups.items(), key=lambda each: each[0] == ADVANCED):
            content = holder(column(*rows, gap=4))
            if group:
                self.folds[group] = content = Fold(group, content)
            self._layout.addWidget(content)
        self._layout.addStretch(1)
        self.setLayout(self._layout)
        _set_shown(preset_row, len(settings.presets) > 1)
        _set_shown(self.caption, len(settings.presets) > 1)
        self.show_settings(settings)

    def show_settings(self, settings: Settings) -> None:
        """Does not emit `changed`."""
        self.settings = settings
        self.error.hide()
        self._show_preset()
        groups_in_use = set()
        for name, declared in settings.declared().items():
            field, value = self.fields[name], getattr(settings, name)
            is_shown = is_worth_showing(settings, name)
            _set_shown(self._rows[name], is_shown)
            if is_shown:
                groups_in_use.add(declared.option.group)
            with QSignalBlocker(field):
                if isinstance(field, QCheckBox):
                    field.setChecked(value)
                elif isinstance(field, QComboBox):
                    field.setCurrentIndex(field.findData(value))
                elif isinstance(field, NumberField):
                    field.show_text(declared.show(value))
        for group, fold in self.folds.items():
            _set_shown(fold, group in groups_in_use)

    def add_note(self, name: str, note: QWidget) -> None:
        """It goes under that setting's field."""
        layout: Any = self._rows[name].layout()
        layout.addWidget(note)

    def show_lock(self, is_locked: bool) -> None:
        self.lock.setChecked(is_locked)
        self.lock.setIcon(theme.icon("lock" if is_locked else "lock-open-variant-outline"))

    def _show_preset(self) -> None:
        """A preset's description is true only of the preset, so a list of the changes takes its place."""
        settings, changes = self.settings, self.settings.changes_from_preset()
        offered = presets_on_offer(settings)
        if len(offered) != self.preset.count():
            self.preset.clear()
            for index, (name, preset) in enumerate(offered.items()):
                self.preset.addItem(preset.label, name)
                self.preset.setItemData(index, tooltip(preset.help), Qt.ItemDataRole.ToolTipRole)
        self.preset.setCurrentIndex(self.preset.findData(settings.preset))
        self.caption.description = settings.presets[settings.preset].help
        self.caption.setText(_describe(changes, self._noun) if changes else self.caption.description)
        self.caption.setToolTip(tooltip("\n".join(changes)) if changes else "")

    def _row(self, declared: Declared) -> QWidget:
        name, option = declared.name, declared.option
        if declared.type is bool:
            box = self.fields[name] = described(QCheckBox(option.label), option.label, option.help)
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            box.toggled.connect(lambda checked: self._enter(name, checked))
            return holder(column(box, label(option.help, "hint", wrap=True), gap=0)) if option.group else box
        caption = label(option.label, wrap=True)
        caption.setToolTip(tooltip(option.help))
        if declared.type is str:
            choices = self.fields[name] = choice(option.label, option.help, dict(option.choices))
            choices.activated.connect(lambda: self._enter(name, choices.currentData()))
            return holder(column(caption, choices, gap=2))
        number = described(NumberField(declared), option.label, f"{option.help}\nIt can be {declared.allowed}.")
        number.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        number.entered.connect(lambda value: self._enter(name, value))
        self.fields[name] = number
        if name != "seed":
            return holder(row((caption, 1), number))
        roll = action(self, "New seed", "Pick a seed at random", self._roll_seed, icon="dice-5")
        number.entered.connect(self._lock_entered_seed)
        buttons = [tool_button(each) for each in ((roll, self.lock) if self._locks_seed else (roll,))]
        return holder(row((caption, 1), *buttons, number, gap=2))

    def _lock_entered_seed(self) -> None:
        if self.error.isHidden():
            self.seed_locked.emit(True)

    def _roll_seed(self) -> None:
        self._enter("seed", other_seed(self.settings.seed))

    def _choose_preset(self) -> None:
        self._accept(self.settings.with_preset(self.preset.currentData()))

    def _enter(self, name: str, value: object) -> None:
        try:
            settings = self.settings.changed(**{name: value})
        except UserError as error:
            self.show_settings(self.settings)
            self.error.setText(str(error))
            self._show_error_under(self._rows[name])
        else:
            self._accept(settings)

    def _show_error_under(self, field_row: QWidget) -> None:
        group: Any = field_row.parentWidget().layout()  # type: ignore[union-attr]
        group.removeWidget(self.error)
        group.insertWidget(group.indexOf(field_row) + 1, self.error)
        self.error.show()

    def _accept(self, settings: Settings) -> None:
        is_new = settings != self.settings
        self.show_settings(settings)
        if is_new:
            self.changed.emit(settings)


def _set_shown(part: QWidget, is_shown: bool) -> None:
    """Showing a widget styles it, even in a form that is not on screen yet. Each new parent would then do so again."""
    if not is_shown:
        part.hide()
    elif part.isHidden():
        part.show()


def _describe(changes: list[str], noun: str) -> str:
    """Its tooltip lists them all."""
    others = f" and {len(changes) - 1} more" if len(changes) > 1 else ""
    return f"Changed from this {noun.lower()}. {changes[0]}{others}. Choose it again to restore it."
