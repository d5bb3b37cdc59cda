"""Words what a level holds that Dash cannot honour. The physics itself notes when a run meets any of it."""

import functools

from levels.dash.unhonoured import in_words
from levels.model import Level
from sandbox.games.gde.rules.dash.body import PX
from sandbox.games.gde.rules.dash.building.whole import built
from sandbox.games.gde.rules.doubts import Doubts


@functools.lru_cache(maxsize=8)
def doubts_of(level: Level) -> Doubts | None:
    """Returns None if Dash honours all of the level."""
    whole = built(level)
    if not whole.doubts:
        return None
    first_x, first_name = whole.first_doubt
    return Doubts(
        counts=dict(whole.doubts.most_common()),
        listed=[in_words(name, count) for name, count in whole.doubts.most_common()],
        first_x=first_x / PX,
        first_cause=in_words(first_name),
    )


def doubt_cause(level: Level, doubt: int) -> str:
    return in_words(built(level).causes[doubt])
