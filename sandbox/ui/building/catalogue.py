"""Every level in the library: the user's, saved or not, and then the bundled ones."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from editors.level.document import Document
from levels.model import Level
from sandbox.storage.file_lock import FileLock
from sandbox.ui.building.kind import LevelKind


@dataclass(eq=False)
class Entry:
    kind: LevelKind
    name: str
    path: Path | None = None  # None until it is first saved, and for a bundled level
    idea: str = ""  # only a bundled level has one
    document: Document | None = None  # from when it is first opened
    baseline: str = ""  # the digest of the level as it was saved; without a file, of a state that is no loss
    on_disk: str = ""  # the file digest of what its file held when it was last read or written here
    draft: FileLock | None = None
    _counted = "", 0  # a baseline, and how many obstacles its level has

    @property
    def is_bundled(self) -> bool:
        return bool(self.idea)

    @property
    def has_changes(self) -> bool:
        """Most edits change the count, which spares the window a large level's digest."""
        if self.document is None:
            return False
        level, (baseline, count) = self.document.level, self._counted
        if baseline == self.baseline and count != len(level.obstacles):
            return True
        if (found := level.digest) == self.baseline:
            self._counted = found, len(level.obstacles)
        return found != self.baseline

    @property
    def key(self) -> str:
        """Finds it again after a restart."""
        return str(self.path or (self.draft.path if self.draft else self.name))

    def level(self) -> Level:
        if self.document:
            return self.document.level
        return self.kind.read(self.path) if self.path else self.kind.bundled(self.name)

    def hold(self, level: Level) -> Document:
        """Starts editing from `level`, which counts as saved."""
        self.document, self.baseline, self.name = self.kind.document(level), level.digest, level.name
        self.on_disk = level.file_digest
        self._counted = self.baseline, len(level.obstacles)
        return self.document

    def call(self, name: str) -> None:
        self.name = name
        if self.document and self.document.level.name != name:
            self.document.rename(name)


class Catalogue(QObject):
    changed = Signal()  # which entries there are, or their order
    entry_changed = Signal(object)

    def __init__(self, parent: QObject, kind: LevelKind) -> None:
        super().__init__(parent)
        self.kind = kind
        self.own: list[Entry] = []
        self.bundled = [Entry(kind, name, idea=idea) for name, idea in kind.bundled_ideas().items()]

    @property
    def entries(self) -> list[Entry]:
        return [*self.own, *self.bundled]

    def at(self, path: Path) -> Entry | None:
        return next((entry for entry in self.own if entry.path == path), None)

    def bundled_entry(self, name: str) -> Entry:
        exact = self.kind.bundled(name).name
        return next(entry for entry in self.bundled if entry.name == exact)

    def add(self, *entries: Entry) -> None:
        """With no entries, it puts renamed ones in order."""
        self.own = sorted([*self.own, *entries], key=lambda entry: (entry.path is not None, entry.name.casefold()))
        self.changed.emit()

    def remove(self, entry: Entry) -> None:
        if entry in self.own:
            self.own.remove(entry)
            self.changed.emit()

    def outside(self) -> list[Entry]:
        """Those whose files are not in the library's folder."""
        folder = self.kind.folder().resolve()
        return [entry for entry in self.own if entry.path and entry.path.parent != folder]

    def take_stock(self, paths: list[Path]) -> None:
        """Follows the library's folder, which holds `paths`. What has been opened stays."""
        found, known, outside = set(paths), {entry.path for entry in self.own}, set(self.outside())
        kept = [entry for entry in self.own if entry.document or entry.path in found or entry in outside]
        if len(kept) < len(self.own) or found - known:
            self.own = kept
            self.add(*(Entry(self.kind, path.stem, path) for path in found - known))

    def free_name(self, name: str) -> str:
        taken = {entry.name.casefold() for entry in self.entries}
        candidates = (name if number == 1 else f"{name} {number}" for number in range(1, len(taken) + 2))
        return next(each for each in candidates if each.casefold() not in taken)
