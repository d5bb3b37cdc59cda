"""Says what a Geometry Dash level has that Dash plays without."""

from typing import TYPE_CHECKING

from sandbox.scripting.console import warn

if TYPE_CHECKING:
    from levels.model import Level


def warn_of_unsupported(level: "Level") -> None:
    from levels.dash.unhonoured import in_words
    from sandbox.games.gde.solver.verdict import unhonoured_in

    if counts := unhonoured_in(level):
        kinds = ", ".join(in_words(kind, count) for kind, count in counts.items())
        warn(f"{level.name} has what Dash cannot honour, so it plays differently here: {kinds}.")
