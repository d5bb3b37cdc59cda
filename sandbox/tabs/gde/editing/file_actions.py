"""The File menu's commands that make a GDE level."""

from functools import partial

from PySide6.QtGui import QAction, QCursor, QKeySequence
from PySide6.QtWidgets import QMenu

from levels.formats import DEFAULT_RULES, FORMATS, copy_into
from sandbox.tabs.gde.editing.generate_dialog import GenerateDialog
from sandbox.ui.building.file_actions import LibraryActions
from sandbox.ui.building.open_level import OpenLevel
from sandbox.ui.widgets import action


class FileActions(LibraryActions):
    def __init__(self, open_level: OpenLevel) -> None:
        super().__init__(open_level)
        command = partial(action, open_level.owner)
        keys: list[QKeySequence.StandardKey | str] = [QKeySequence.StandardKey.New, "Ctrl+Shift+N"]
        self.new_in: dict[str, QAction] = {}
        self.copy_into: dict[str, QAction] = {}
        for rules, each in FORMATS.items():
            tip = f"Start an empty level for {each.holds}"
            key = keys.pop(0) if keys else ""
            self.new_in[rules] = command(f"New {each.noun}", tip, partial(self._new, each.empty), key)
            if rules != DEFAULT_RULES:  # Only the default pieces are sure to arrive whole.
                tip = f"Add a copy with the {each.name} rules to the library. Jumps are not the same there."
                self.copy_into[rules] = command(f"Copy level into {each.name}", tip, partial(self._copy_into, rules))
        choices = QMenu(self._owner, toolTipsVisible=True)
        choices.addActions(list(self.new_in.values()))
        tip = f"Start an empty level, {' or '.join(each.name for each in FORMATS.values())}"
        first = self.new_in[DEFAULT_RULES]
        self.new = command("New level", tip, lambda: choices.popup(QCursor.pos(), first), icon="plus")
        self.generate = command("Generate a level…", "Make a random winnable level", self._generate, "Ctrl+G", "dice-5")
        open_level.switched.connect(self._follow_rules)

    @property
    def for_open_level(self) -> list[QAction]:
        commands = super().for_open_level
        after = commands.index(self.duplicate) + 1
        commands[after:after] = self.copy_into.values()
        return commands

    def _follow_rules(self) -> None:
        for command in self.copy_into.values():
            command.setEnabled(self._open_level.document.level.rules == DEFAULT_RULES)

    def _generate(self) -> None:
        GenerateDialog(self._owner, self._open_level.document.level.rules, self._keep_generated).open()

    def _copy_into(self, rules: str) -> None:
        entry = self._open_level.entry
        self._keep(copy_into(rules, entry.level()), f"{entry.name} in {FORMATS[rules].name}")
        self.created.emit()
