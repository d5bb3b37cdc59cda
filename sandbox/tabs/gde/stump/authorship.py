"""How much of the open level its builder has placed, since challenges are for levels of one's own. No Qt."""

import numpy as np

from levels.model import KIND, Level, sort_keys
from sandbox.tabs.gde.stump import records


class Authorship:
    """Follows a level from when it is opened. Pieces that came with it stay another's, even when they are moved."""

    def __init__(self, opened: Level) -> None:
        self._opened = opened
        self._given = len(opened.obstacles) - records.own_pieces_of(opened)
        self._fewest = len(opened.obstacles)  # that it has had since

    def note_edit(self, level: Level) -> None:
        self._fewest = min(self._fewest, len(level.obstacles))

    def own_pieces(self, level: Level) -> int:
        given = self._given
        if self._fewest < given:  # some have been erased, but an undo may have brought them back
            now, then = (sort_keys(each.obstacles[:, : KIND + 1]) for each in (level, self._opened))
            given = min(given, max(self._fewest, int(np.isin(now, then).sum())))
        return len(level.obstacles) - given
