"""The open level and its file. Opening another never asks: unsaved work stays in the library."""

import contextlib
import functools
import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from levels.errors import LevelError
from levels.model import Level
from sandbox.storage.preferences import recall, remember
from sandbox.ui.building import files
from sandbox.ui.building.autosave import LevelDrafts
from sandbox.ui.building.catalogue import Catalogue, Entry
from sandbox.ui.building.kind import LevelKind, LevelNotice
from sandbox.ui.dialogs import Dialog
from sandbox.ui.notices import Offer, complain, inform, notice_of
from sandbox.ui.tasks import Worker, wait_with_progress
from sandbox.ui.widgets import label

_SETTLE_MS = 200  # another program may write in several steps
_OUTSIDE_FILES_KEPT = 10


class OpenLevel(QObject):
    leaving = Signal()  # the last moment to finish a stroke
    switched = Signal(bool)  # to another document; whether the user asked for it
    edited = Signal(str)
    renamed = Signal()  # the open level, by Rename, a first save or Save as
    file_used = Signal(Path)

    def __init__(self, owner: QWidget, kind: LevelKind) -> None:
        super().__init__(owner)
        self.owner, self.kind, self.worker = owner, kind, Worker(owner)
        self.catalogue, self.autosave = Catalogue(self, kind), LevelDrafts(owner, kind)
        self.entry = self.catalogue.bundled_entry(kind.default_name)
        self.document = self.entry.hold(self.entry.level())
        self.document.edited.connect(self._note_edit)
        self._remembered = recall(self.kind.preference, tuple[str, list[str]], ("", []))
        self._requests = 0  # so that a slow file does not replace what was chosen after it
        self._noticed: tuple[Entry, str] | None = None  # the last change on disk that the user was told of
        self._notice_text = ""
        self._watcher = QFileSystemWatcher(self)
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._look_at_disk)
        self._watcher.fileChanged.connect(self._disk_stirred)
        self._watcher.directoryChanged.connect(self._disk_stirred)

    def restore(self) -> None:
        (wanted, outside), catalogue = self._remembered, self.catalogue
        for entry in self.autosave.recover():
            if entry.path and catalogue.at(entry.path):  # two copies of the app each left a draft of one file
                entry.path, entry.baseline = None, ""
                entry.call(catalogue.free_name(entry.name))
            catalogue.add(entry)
        paths = (path for path in map(Path, outside) if os.path.isfile(path))  # noqa: PTH113 (it never raises)
        catalogue.add(*(Entry(self.kind, path.stem, path) for path in paths if not catalogue.at(path)))
        with contextlib.suppress(OSError):
            self.kind.folder().mkdir(parents=True, exist_ok=True)
        catalogue.take_stock(files.own_levels(self.kind))
        last = next((entry for entry in catalogue.entries if entry.key == wanted), self.entry)
        try:
            self.show(last, by_user=False)
        except LevelError as error:
            complain(self.owner, str(error))
            self.show(self.entry, by_user=False)

    def show(self, entry: Entry, by_user: bool = True) -> None:
        """Shows it before returning, and reads its file on this thread if need be."""
        if by_user and not self._is_prepared(entry.level()):
            return
        self.leaving.emit()
        document, left = entry.document or entry.hold(entry.level()), self.entry
        self._requests += 1
        if entry not in self.catalogue.entries:
            self.catalogue.add(entry)
        self.document.edited.disconnect(self._note_edit)
        self.entry, self.document = entry, document
        document.edited.connect(self._note_edit)
        if left is not entry and not (left.path or left.is_bundled or left.has_changes):
            self.discard(left)
        self._remember()
        self._watch()
        self.switched.emit(by_user)
        self._show_notice(self.kind.notice(document.level) if by_user else None)
        if entry.path:
            self._settle.start()

    def choose(self, entry: Entry) -> None:
        if entry is self.entry:
            self._requests += 1
        elif entry.path and not entry.document:
            self.open_path(entry.path)
        else:
            self.show(entry)

    def open_path(self, path: Path) -> None:
        self._requests += 1
        arrive = functools.partial(self._arrive, path, self._requests)
        self.worker.submit(lambda: self.studied(files.read(self.kind, path)), arrive, self._fail)

    def studied(self, level: Level) -> Level:
        """Call it on the worker's thread. It works out what `show` will ask of the level, which is slow but cached."""
        _ = level.digest
        if not self.kind.preparation(level):
            self.kind.notice(level)
        return level

    def show_copy(self, level: Level, by_user: bool) -> None:
        """A level without a file. Unless it gets edited, it leaves the library when another is opened."""
        entry = Entry(self.kind, level.name)
        entry.hold(level)
        self.show(entry, by_user)

    def adopt(self, level: Level) -> None:
        for entry in [self.entry, *self.catalogue.entries]:
            with contextlib.suppress(LevelError):
                if entry.name == level.name and entry.level().same_as(level):
                    self.show(entry, by_user=False)
                    return
        if self.document.level.same_as(level) and not self.entry.is_bundled:  # renamed since
            return
        self.show_copy(level, by_user=False)

    def discard(self, entry: Entry) -> None:
        self.autosave.forget(entry)
        self.catalogue.remove(entry)

    def refile(self, entry: Entry, path: Path | None, name: str) -> None:
        """Call it when an entry has been saved or renamed."""
        if (other := path and self.catalogue.at(path)) and other is not entry:
            other.path = None  # its file has been replaced, but not its unsaved work
            if not other.has_changes:
                self.discard(other)
            else:
                self.autosave.note(other)
        is_renamed = entry is self.entry and name != entry.name
        entry.path = path
        entry.call(name)
        self.autosave.note(entry)
        self.catalogue.add()
        self._remember()
        self._watch()
        if is_renamed:
            self.renamed.emit()

    def load_from_disk(self, entry: Entry, level: Level, step: str) -> None:
        """As a step that can be undone."""
        assert entry.document
        if level.rules != entry.document.level.rules:
            self._tell_of_loss(entry, f"{entry.path} now holds a level with other rules.")
            return
        self.leaving.emit()
        entry.baseline = level.digest
        entry.on_disk = level.file_digest
        entry.document.replace_level(step, level)
        self._touch(entry)

    def hide_notice(self) -> None:
        """Takes the level's notice away, unless another message has replaced it."""
        if self._notice_text and (notice := notice_of(self.owner)).message.text() == self._notice_text:
            notice.hide()

    def close(self) -> None:
        self._settle.stop()
        self._watcher.blockSignals(True)
        self.autosave.close(self.catalogue.own)

    def _is_prepared(self, level: Level) -> bool:
        """Waits behind a progress bar if it must. It is false if the user has cancelled, or opened another."""
        if not (prepare := self.kind.preparation(level)):
            return True
        request = self._requests
        wait_with_progress(self.owner, "Compiling this level's rules, once only…", prepare)
        return not self.kind.preparation(level) and request == self._requests

    def _arrive(self, path: Path, request: int, level: Level) -> None:
        self.file_used.emit(path)
        if files.is_bundled(self.kind, path):
            self.show(self.catalogue.bundled_entry(level.name))
        elif not self.kind.can_save_to(path, level):  # saving must not turn a spreadsheet into a plain level
            self.show_copy(level, by_user=True)
        else:
            entry = self.catalogue.at(path.resolve())
            if not entry:
                self.catalogue.add(entry := Entry(self.kind, level.name, path.resolve()))
            if not entry.document:
                entry.hold(level)
            if request == self._requests:
                self.show(entry)

    def _show_notice(self, told: LevelNotice | None) -> None:
        """The notice goes when its level does."""
        self.hide_notice()
        self._notice_text = told.line if told else ""
        if told:
            inform(
                self.owner, told.line, Offer("Show the list", "See what they are", partial(_explain, self.owner, told))
            )

    def _fail(self, text: str) -> None:
        complain(self.owner, text)
        self.catalogue.changed.emit()  # the list goes back to the level that is open

    def _note_edit(self, step: str) -> None:
        if self.entry.is_bundled:
            original = self.entry
            self.entry = Entry(self.kind, original.name, document=self.document, baseline=original.baseline)
            self.entry.call(self.catalogue.free_name(f"{original.name} copy"))
            original.document = None
            self.catalogue.add(self.entry)
        self._touch(self.entry)
        self.edited.emit(step)

    def _touch(self, entry: Entry) -> None:
        self.autosave.note(entry)
        self._remember()
        self.catalogue.entry_changed.emit(entry)

    def _remember(self) -> None:
        opened_first = sorted(self.catalogue.outside(), key=lambda entry: not entry.document)
        state = self.entry.key, [entry.key for entry in opened_first[:_OUTSIDE_FILES_KEPT]]
        if state != self._remembered:
            self._remembered = state
            remember(self.kind.preference, state)

    def _watch(self) -> None:
        """A file that is replaced drops out of the watcher, so its folder is watched too."""
        path = self.entry.path
        wanted = {str(each) for each in (self.kind.folder(), path, path and path.parent) if each and each.exists()}
        watched = {*self._watcher.files(), *self._watcher.directories()}
        for each in watched - wanted:
            self._watcher.removePath(each)
        for each in wanted - watched:
            self._watcher.addPath(each)

    def _disk_stirred(self) -> None:
        if not self._settle.isActive():
            self._settle.start()

    def _look_at_disk(self) -> None:
        if self.worker.busy:  # a save of our own has yet to report back
            self._settle.start()
            return
        self._watch()
        self.worker.submit(lambda: files.own_levels(self.kind), self.catalogue.take_stock)
        entry, path = self.entry, self.entry.path
        if path:
            self.worker.submit(
                lambda: files.read(self.kind, path) if path.exists() else None,
                functools.partial(self._compare, entry),
                functools.partial(self._tell_of_loss, entry),
            )

    def _compare(self, entry: Entry, on_disk: Level | None) -> None:
        if not on_disk:
            self._tell_of_loss(entry, f"{entry.path} has been moved or deleted.")
        elif (found := on_disk.file_digest) == entry.on_disk and entry.baseline:
            self._noticed = None
        elif on_disk.rules != entry.level().rules:
            self.load_from_disk(entry, on_disk, "Reload")  # which refuses, and says why
        else:
            self.leaving.emit()
            self._tell_of_change(entry, on_disk, found)

    def _tell_of_change(self, entry: Entry, on_disk: Level, found: str) -> None:
        if not entry.has_changes or on_disk.digest == entry.level().digest:
            self.load_from_disk(entry, on_disk, "Reload")
            inform(self.owner, f"{entry.name} changed on disk and has been reloaded. Undo brings back what you had.")
        elif self._noticed != (entry, found) and entry.on_disk not in (found, files.UNKNOWN):
            self._noticed = entry, found
            load = functools.partial(self.load_from_disk, entry, on_disk, "Reload")
            offer = Offer("Load it", "Show what is on disk. Undo brings back your version.", load)
            inform(self.owner, f"{entry.name} changed on disk while you have unsaved changes, which are kept.", offer)

    def _tell_of_loss(self, entry: Entry, cause: str) -> None:
        """What is on screen may now be the only copy, so it counts as unsaved."""
        if self._noticed != (entry, cause):
            self._noticed, entry.baseline = (entry, cause), ""
            self._touch(entry)
            inform(self.owner, f"{cause} The {self.kind.noun} stays open here, unsaved.", stays=True)


def _explain(owner: QWidget, told: LevelNotice) -> None:
    dialog = Dialog(owner, "About this level", (460, 400))
    details = QPlainTextEdit(told.details, readOnly=True)
    details.setAccessibleName("The list")
    dialog.fill(label(told.line, wrap=True), (details, 1))
    dialog.open()
