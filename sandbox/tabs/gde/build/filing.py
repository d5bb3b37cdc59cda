"""The File menu's commands for levels."""

import functools
from pathlib import Path

from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtGui import QAction, QDesktopServices, QKeySequence

from levels.bundled import DEFAULT_LEVEL
from levels.gdat import SUFFIX, read_level
from levels.model import Level
from sandbox.storage.places import file_stem
from sandbox.tabs.gde.build import files
from sandbox.tabs.gde.build.catalogue import Entry
from sandbox.tabs.gde.build.desk import Desk
from sandbox.tabs.gde.build.generate_dialog import GenerateDialog
from sandbox.ui.dialogs import ask_for_text, ask_to_save
from sandbox.ui.notices import Offer, complain, inform
from sandbox.ui.widgets import action


class Filing(QObject):
    created = Signal()  # a level to build on

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._owner = desk, desk.owner
        self._writing: set[Entry] = set()
        command, keys = functools.partial(action, desk.owner), QKeySequence.StandardKey
        self.new = command("New level", "Start an empty level", self._new, keys.New, "plus")
        self.generate = command("Generate a level…", "Make a random winnable level", self._generate, "Ctrl+G", "dice-5")
        self.save = command("Save level", "Save this level", self._save, keys.Save, "content-save")
        self.save_as = command(
            "Save level as…", "Save this level to a file that you choose", self._save_as, "Ctrl+Shift+S"
        )
        self.rename = command("Rename level…", "Give this level and its file another name", self._rename, "F2")
        self.duplicate = command("Duplicate level", "Add a copy of this level to the library", self._duplicate)
        self.revert = command("Revert level", "Go back to what was saved. This can be undone.", self._revert)
        self.delete = command("Move level to trash", "It can be fetched back from there", self._delete, icon="delete")
        self.show_folder = command("Show level's folder", "Open it in the file manager", self._show_folder)
        desk.switched.connect(self._enable)
        desk.catalogue.changed.connect(self._enable)
        desk.catalogue.entry_changed.connect(self._enable)
        self._enable()

    @property
    def for_open_level(self) -> list[QAction]:
        return [self.save, self.save_as, self.rename, self.duplicate, self.revert, self.show_folder, self.delete]

    def _enable(self) -> None:
        entry = self._desk.entry
        for command in (self.save, self.rename, self.delete):
            command.setEnabled(not entry.is_bundled)
        self.revert.setEnabled(entry.path is not None and entry.has_changes)

    def _new(self) -> None:
        self._desk.show_copy(Level.of(self._desk.catalogue.free_name("Untitled")), by_user=True)
        self.created.emit()

    def _generate(self) -> None:
        GenerateDialog(self._owner, self._keep_generated).open()

    def _keep_generated(self, level: Level) -> None:
        self._keep(level, level.name)
        self.created.emit()

    def _duplicate(self) -> None:
        self._keep(self._desk.document.level, f"{self._desk.entry.name} copy")

    def _keep(self, level: Level, name: str) -> None:
        self._desk.show_copy(Level(self._desk.catalogue.free_name(name), level.obstacles), by_user=True)
        self._desk.entry.baseline = ""
        self._desk.autosave.note(self._desk.entry)
        self._write(self._desk.entry, None, None)

    def _save(self, entry: Entry | None = None) -> None:
        saved = entry or self._desk.entry
        if saved in self._writing:  # the save under way decides which file this one goes to
            self._desk.worker.submit(lambda: None, lambda _: self._save(saved))
        else:
            self._write(saved, saved.path, saved.baseline)

    def _save_as(self) -> None:
        def save_to(path: Path) -> None:
            if self._desk.entry.is_bundled:
                self._desk.show_copy(self._desk.document.level, by_user=False)
            self._write(self._desk.entry, path.resolve(), None)

        ask_to_save(self._owner, "Save the level as", self._desk.entry.name, {SUFFIX: "Level"}, save_to)

    def _write(self, entry: Entry, path: Path | None, expected: str | None) -> None:
        level = entry.level()

        def write() -> Path | None:
            if path is None:
                return files.save_new(level)
            return path if files.save(path, level, expected) else None

        def fail(text: str) -> None:
            self._writing.discard(entry)
            complain(self._owner, text)

        def finish(written: Path | None) -> None:
            self._writing.discard(entry)
            if written:
                entry.baseline = files.fingerprint(level)
                self._desk.refile(entry, written, written.stem)
                self._desk.file_used.emit(written)
                inform(self._owner, f"Saved {written}")
            else:
                complain(
                    self._owner,
                    f"{path} has changed since you opened it, so nothing was saved.",
                    Offer(
                        "Keep both", "Save yours as a new level in the library", lambda: self._write(entry, None, None)
                    ),
                    Offer("Overwrite", "Replace the file with yours", lambda: self._write(entry, path, None)),
                )

        self._writing.add(entry)
        self._desk.worker.submit(write, finish, fail)

    def _rename(self) -> None:
        entry = self._desk.entry

        def rename(name: str) -> None:
            if name and (path := entry.path) and path.exists():
                self._desk.worker.submit(
                    lambda: files.rename(path, name), lambda new: self._desk.refile(entry, new, new.stem)
                )
            elif name:
                entry.baseline = ""  # a level that has been given a name is worth keeping
                self._desk.refile(entry, None, file_stem(name))

        ask_for_text(self._owner, "Rename the level", "Name", entry.name, rename)

    def _revert(self) -> None:
        entry = self._desk.entry
        if path := entry.path:
            self._desk.worker.submit(
                lambda: read_level(path), lambda level: self._desk.load_from_disk(entry, level, "Revert")
            )

    def _delete(self) -> None:
        desk, entry = self._desk, self._desk.entry

        def finish(_: None) -> None:
            if desk.entry is entry:
                desk.show(desk.catalogue.bundled_entry(DEFAULT_LEVEL))
            desk.discard(entry)
            inform(self._owner, f"{entry.name} is in the trash.")

        unsaved = entry.level() if entry.has_changes or not entry.path else None
        desk.worker.submit(functools.partial(files.trash, entry.path, unsaved), finish)

    def _show_folder(self) -> None:
        path = self._desk.entry.path
        QDesktopServices.openUrl(QUrl.fromLocalFile(path.parent if path else files.levels_folder()))
