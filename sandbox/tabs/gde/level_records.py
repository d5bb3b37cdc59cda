"""What has been achieved on each level: a few named figures, under the level's fingerprint."""

import atexit
import functools
import operator
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from levels.model import Level
from sandbox.games.gde.rules.lookup import doubts_of
from sandbox.games.gde.rules.trajectory import share_of
from sandbox.state.event import Event
from sandbox.storage.documents import Format
from sandbox.storage.places import data_folder
from sandbox.storage.shared_document import SharedDocument

RECORDS_FORMAT = Format("level records", 1)

_Table = dict[str, dict[str, int]]


class Figure(NamedTuple):
    """To keep a further one, just note it. The file keeps those that it does not know."""

    name: str
    combine: Callable[[int, int], int]  # what is kept, with something new


BEST_PERCENT = Figure("best percent", max)
SURE_PERCENT = Figure("sure percent", max)  # This leaves out all that came after something doubtful.
ATTEMPTS = Figure("attempts", operator.add)


def coin_figure(number: int) -> Figure:
    """1 once that coin, counted from the left, has been carried to the finish."""
    return Figure(f"coin {number + 1}", max)


class _Note(NamedTuple):
    fingerprint: str
    figure: Figure
    value: int

    def entered_in(self, table: _Table) -> _Table:
        figures, (name, combine) = table.get(self.fingerprint, {}), self.figure
        value = combine(figures[name], self.value) if name in figures else self.value
        return table | {self.fingerprint: figures | {name: value}}


class LevelRecords:
    """Two copies of the app add up."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.changed, self.failed = Event[()](), Event[Exception]()  # a failure comes on the thread that writes
        self._document = SharedDocument[_Table](path, RECORDS_FORMAT, _Table, {}, self.failed.emit)

    def get(self, fingerprint: str, figure: Figure) -> int | None:
        return self._document.content.get(fingerprint, {}).get(figure.name)

    def note(self, fingerprint: str, figure: Figure, value: int) -> None:
        before = self.get(fingerprint, figure)
        if before is None or figure.combine(before, value) != before:
            self._document.change(_Note(fingerprint, figure, value).entered_in)
            self.changed.emit()

    def sure_percent(self, fingerprint: str, undoubted: int) -> int:
        """How much of the best percentage is certain. No run meets a doubt in the first `undoubted` percent."""
        best, sure = (self.get(fingerprint, figure) or 0 for figure in (BEST_PERCENT, SURE_PERCENT))
        return max(sure, min(best, undoubted))

    def close(self) -> None:
        """Has a last try at what is unwritten."""
        self._document.close()


def undoubted_percent(level: Level) -> int:
    """How much of the level lies before the first thing that its rules cannot honour."""
    doubts = doubts_of(level)
    return int(100 * share_of(level, doubts.first_x)) if doubts and doubts.first_x <= level.finish else 100


def level_records() -> LevelRecords:
    return _records_in(data_folder())


@functools.cache
def _records_in(folder: Path) -> LevelRecords:
    records = LevelRecords(folder / "level records.json")
    atexit.register(records.close)
    return records
