"""The creatures that were edited by hand, one file each, so that there is no limit to how many are kept."""

import contextlib
import time
from collections.abc import Callable
from pathlib import Path

import msgspec

from sandbox.games.gde.brain.creature import Creature
from sandbox.storage.atomic import sweep_drafts
from sandbox.storage.autosaver import Autosaver
from sandbox.storage.documents import Format, save_document, set_aside
from sandbox.storage.places import data_folder
from sandbox.storage.shared_document import Report, SharedFiles
from sandbox.storage.trash import move_to_trash

FORMAT = Format("edited creatures", 1)
_DELAY_SECONDS = 0.5


class EditedCreature(msgspec.Struct, frozen=True):
    title: str
    creature: Creature
    begun: int = 0  # in nanoseconds of Unix time, which names its file


def creatures_folder() -> Path:
    return data_folder() / "edited creatures"


class CreatureStore:
    def __init__(self, report: Report) -> None:
        self.folder = creatures_folder()
        self._files = SharedFiles(self.folder, FORMAT, list[EditedCreature], _check)
        self._report = report
        self.saver = Autosaver[int, Callable[[], object]](lambda _, job: job(), report)
        self._last_begun = 0

    def load(self, problems: list[str]) -> list[EditedCreature]:
        """The latest first."""
        sweep_drafts(self.folder)
        found = {each.begun: each for each in self._split_shared_file(problems)}
        for path in self.folder.glob("*.json"):
            if path.stem.isdecimal() and len(path.stem) < 20:
                found |= {int(path.stem): each for each in self._files.read(path, problems) or ()}
        return [EditedCreature(found[key].title, found[key].creature, key) for key in sorted(found, reverse=True)]

    def next_time(self) -> int:
        self._last_begun = max(time.time_ns(), self._last_begun + 1)  # some clocks tick slowly
        return self._last_begun

    def keep(self, draft: EditedCreature, instead_of: EditedCreature | None) -> None:
        def write() -> None:
            self._write(draft)
            if instead_of:
                self._remove(instead_of)

        self.saver.put(draft.begun, write, _DELAY_SECONDS)

    def trash(self, draft: EditedCreature) -> None:
        """For a worker thread."""
        self.saver.write_now()
        self.saver.discard(draft.begun)
        if self._path(draft).exists():
            move_to_trash(self._path(draft))

    def _path(self, draft: EditedCreature) -> Path:
        return self.folder / f"{draft.begun}.json"

    def _write(self, draft: EditedCreature) -> None:
        """Only the window that began a file writes it, so there is nothing to merge."""
        save_document(self._path(draft), FORMAT, [draft])

    def _remove(self, draft: EditedCreature) -> None:
        """The file stays if the window that began it has gone on with it meanwhile."""

        def unless_changed(stored: list[EditedCreature] | None) -> list[EditedCreature] | None:
            return None if [each.creature for each in stored or ()] == [draft.creature] else stored

        self._files.update(self._path(draft), unless_changed, self._report)

    def _split_shared_file(self, problems: list[str]) -> list[EditedCreature]:
        """Release 1.0 kept them all in one file, which is set aside once each has its own."""
        path = self.folder.with_suffix(".json")
        if not (stored := self._files.read(path, problems)):
            return []
        begun = path.stat().st_mtime_ns
        drafts = [EditedCreature(each.title, each.creature, begun - age) for age, each in enumerate(stored)]

        def split() -> None:
            for draft in drafts:
                self._write(draft)
            with contextlib.suppress(FileNotFoundError):  # another copy of the app was quicker
                set_aside(path)

        self.saver.put(-1, split)
        return drafts


def _check(drafts: list[EditedCreature]) -> None:
    for draft in drafts:
        draft.creature.check()
