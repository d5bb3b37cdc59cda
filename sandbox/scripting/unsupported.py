"""Says what a Geometry Dash level has that Dash plays without."""

from typing import TYPE_CHECKING

from sandbox.scripting.console import warn

if TYPE_CHECKING:
    from levels.model import Level


def warn_of_unsupported(level: "Level") -> None:
    from sandbox.games.gde.rules.lookup import doubts_of

    if doubts := doubts_of(level):
        warn(f"{level.name} has what Dash cannot honour, so it plays differently here: {', '.join(doubts.listed)}.")
