"""The person's own sets and switches in the Lab, kept between starts."""

import contextlib
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from sandbox.games.sorcerai.gems import Gems
from sandbox.games.sorcerai.lab import LabState
from sandbox.games.sorcerai.settings import LabSettings
from sandbox.storage.documents import Format
from sandbox.storage.errors import UserError
from sandbox.storage.places import data_folder
from sandbox.storage.preferences import recall
from sandbox.storage.shared_document import SharedDocument

LAB_FORMAT = Format("SorcerAI Lab", 1)


class _Kept(msgspec.Struct):
    settings: dict[str, Any] = {}
    added: list[Gems] = []
    start_dropped: bool = False


class LabFile:
    """The sets that two copies of the app add are all kept, and each can drop only those that it shows."""

    def __init__(self, report: Callable[[Exception], object]) -> None:
        older = recall("sorcerai/lab", _Kept, _Kept())  # earlier releases kept it among the preferences
        self.document = SharedDocument(data_folder() / "sorcerai lab.json", LAB_FORMAT, _Kept, older, report)
        self.state = _usable(self.document.content)

    def keep(self, state: LabState) -> None:
        before, self.state = self.state.added, state
        switches, added, start_dropped = state.settings.values(), state.added, state.start_dropped

        def change(kept: _Kept) -> _Kept:
            sets = _without(kept.added, _without(before, added)) + _without(added, before)
            return _Kept(switches, list(added) if Counter(sets) == Counter(added) else sets, start_dropped)

        self.document.change(change)


def _usable(kept: _Kept) -> LabState:
    """What cannot be used is left out piece by piece, so that one bad switch does not cost a person's sets."""
    switches = dict(kept.settings)
    try:
        settings = LabSettings.of(str(switches.pop("preset", "")), **switches)
    except UserError:
        settings = LabSettings()
    state = LabState(settings, start_dropped=kept.start_dropped)
    for gems in kept.added:
        with contextlib.suppress(UserError):
            state = state.add(gems)
    return state


def _without(sets: Sequence[Gems], others: Sequence[Gems]) -> list[Gems]:
    """Each of `others` takes away the oldest set like it."""
    to_skip, left = Counter(others), []
    for gems in sets:
        to_skip[gems] -= 1
        if to_skip[gems] < 0:
            left.append(gems)
    return left
