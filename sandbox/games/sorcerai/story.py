"""The Drowned Lighthouse: a line or two before each Ante, and the endings."""

from typing import NamedTuple

from sandbox.games.sorcerai.rules import Game


class Passage(NamedTuple):
    title: str
    text: str


CHAPTERS = (
    Passage(
        "The Cellar",
        "The lighthouse is dark, the fleet is still at sea, and the old keeper has left you nothing but a box of "
        "gems and a Spell too young to count. The lamp is six floors up.",
    ),
    Passage(
        "The Kitchen",
        "The first lock drinks your light and turns. The Spell tugs at your sleeve: it has decided that all gems "
        "are exactly like the last ones it saw.",
    ),
    Passage(
        "The Library",
        "Forty years of the keeper's logs, and one line underscored in every volume: “It does not know what is "
        "true. It knows what you showed it.”",
    ),
    Passage(
        "The Clockwork",
        "The tide has taken the cellar. Among the stopped gears the Spell forgets its oldest lesson to make room "
        "for yours, and does not seem to mind.",
    ),
    Passage(
        "The Gallery",
        "Out in the rain you count eleven mast lights, all steering for the rocks. The Spell guesses twelve. You "
        "look again, and it is right.",
    ),
    Passage(
        "The Lantern",
        "No more locks and no more favours: only the great lens, cold and hungry. Whatever you have been saving, "
        "this is what you saved it for.",
    ),
)

_WINS = {
    "standard": Passage(
        "The Lamp Is Lit",
        "Gold sweeps the water, and twelve ships turn for home. The Spell never did learn the formula. It learnt "
        "enough, each time, just before it mattered.",
    ),
    "hard": Passage(
        "The Storm Breaks",
        "The beam cuts the gale in two. In the morning there is a thirteenth boat at the pier, a very small one, "
        "and the old keeper is asleep in it.",
    ),
    "master": Passage(
        "The New Keeper",
        "They see your light in three countries. You open a fresh log, think for a while, and write: “I did not "
        "know what was true either. We showed each other.”",
    ),
}
_NEAR_MISS = 3
_BY_A_HAIR = Passage(
    "One Spark Short",
    "The light gathers, trembles, and goes out. The Spell looks up at you, quite sure that it counted correctly.",
)
_EARLY = Passage(
    "The Door Stays Shut",
    "The ships drop anchor and wait for dawn. You sweep up the gems while the Spell, having forgotten the whole "
    "affair, asks what they are.",
)
_LATE = Passage(
    "So Near the Light",
    "You sit on the stairs with an empty box and listen to the foghorn do your job. Some of those gems would have "
    "been worth more up here.",
)


def ending(game: Game) -> Passage:
    if game.won:
        return _WINS[game.stake]
    if game.needed < _NEAR_MISS:
        return _BY_A_HAIR
    return _EARLY if game.ante < len(CHAPTERS) // 2 else _LATE
