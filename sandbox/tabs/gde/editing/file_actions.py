"""The File menu's commands that make a GDE level, or fetch one from Geometry Dash."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QGuiApplication, QKeySequence

from levels import file_kinds, files
from levels.formats import DEFAULT_RULES, FORMATS, NEW_LEVEL_RULES, copy_into
from levels.game_files.game_save import SAVE_NAME, LevelInSave, usual_save
from levels.game_files.macros import is_macro_file
from levels.model import Level
from sandbox.tabs.gde.editing.generate_dialog import GenerateDialog
from sandbox.tabs.gde.editing.save_chooser import SaveChooser
from sandbox.ui.building.file_actions import LibraryActions
from sandbox.ui.building.open_level import OpenLevel
from sandbox.ui.dialogs import ask_to_open
from sandbox.ui.notices import complain
from sandbox.ui.widgets import action


class FileActions(LibraryActions):
    def __init__(self, open_level: OpenLevel) -> None:
        super().__init__(open_level)
        command = partial(action, open_level.owner)
        keys: list[QKeySequence.StandardKey | str] = [QKeySequence.StandardKey.New, "Ctrl+Shift+N"]
        self.new_in: dict[str, QAction] = {}
        self.copy_into: dict[str, QAction] = {}
        for rules, each in {NEW_LEVEL_RULES: FORMATS[NEW_LEVEL_RULES], **FORMATS}.items():
            tip = f"Start an empty {each.noun}, for {each.holds}"
            key = keys.pop(0) if keys else ""
            icon = "plus" if rules == NEW_LEVEL_RULES else "plus-box-outline"
            self.new_in[rules] = command(f"New {each.noun}", tip, partial(self._new, each.empty), key, icon)
            if rules != DEFAULT_RULES:  # Only the default pieces are sure to arrive whole.
                tip = f"Add a copy with the {each.name} rules to the library. Jumps are not the same there."
                self.copy_into[rules] = command(f"Copy level into {each.name}", tip, partial(self._copy_into, rules))
        self.generate = command("Generate a level…", "Make a random winnable level", self._generate, "Ctrl+G", "dice-5")
        tip = "Choose one of the levels that you have made in the game. Its save is only ever read."
        self.from_save = command("Open from Geometry Dash…", tip, self._find_save, "Ctrl+Shift+O")
        tip = "Open the Geometry Dash level string that you have copied, as a new level"
        self.paste_string = command("Paste a level string", tip, self._paste_string, "Ctrl+Shift+V")
        open_level.switched.connect(self._follow_rules)

    @property
    def for_open_level(self) -> list[QAction]:
        commands = super().for_open_level
        after = commands.index(self.duplicate) + 1
        commands[after:after] = self.copy_into.values()
        return commands

    def open(self, path: Path, watch_macro: Callable[[Path], object]) -> None:
        """Opens a level's file, the game's save, SAVE:NAME or a macro, whichever it turns out to be."""

        def find_opener() -> Callable[[], object]:
            if in_save := files.save_and_name_in(str(path)):
                return partial(self._open_copy, partial(files.read_saved_level, *in_save))
            if files.kind_of_the_games_file(path) is file_kinds.GAME_SAVE:
                return partial(self._open_save, path)
            return partial(watch_macro if is_macro_file(path) else self._open_level.open_path, path)

        self._open_level.worker.submit(find_opener, lambda opener: opener())

    def _find_save(self) -> None:
        if save := usual_save():
            self._open_save(save)
        else:
            self._ask_for_save()

    def _ask_for_save(self) -> None:
        filters = "Geometry Dash saves (*.dat);;All files (*)"
        ask_to_open(self._owner, f"Find Geometry Dash's save, {SAVE_NAME}", filters, self._open_save)

    def _open_save(self, save: Path) -> None:
        def take(saved: LevelInSave) -> None:
            self._open_copy(partial(files.parse_saved_level, save, saved))

        def choose(levels: list[LevelInSave]) -> None:
            self._open_level.file_used.emit(save)
            SaveChooser(self._owner, save, levels, take, self._ask_for_save).open()

        self._open_level.worker.submit(partial(files.read_save, save), choose)

    def _paste_string(self) -> None:
        if files.is_level_string(text := QGuiApplication.clipboard().text()):
            self._open_copy(partial(files.parse_level_string, text))
        else:
            complain(self._owner, "The clipboard holds no level string. One begins with H4sI if packed, or with kS38.")

    def _open_copy(self, read: Callable[[], Level]) -> None:
        show = partial(self._open_level.show_copy, by_user=True)
        self._open_level.worker.submit(lambda: self._open_level.studied(read()), show)

    def _follow_rules(self) -> None:
        for command in self.copy_into.values():
            command.setEnabled(self._open_level.document.level.rules == DEFAULT_RULES)

    def _generate(self) -> None:
        GenerateDialog(self._owner, self._open_level.document.level.rules, self._keep_generated).open()

    def _copy_into(self, rules: str) -> None:
        entry = self._open_level.entry
        self._keep(copy_into(rules, entry.level()), f"{entry.name} in {FORMATS[rules].name}")
        self.created.emit()
