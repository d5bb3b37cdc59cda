"""Every Draught: something done to the data, once. Saves name them by key."""

from collections.abc import Callable
from typing import NamedTuple

from sandbox.games.sorcerai.gems import GEMS, POLISHES, SHAPES, SIZES, Gem, Gems

MOST_HELD = 2
POUCH_GEMS = 4
RARE_GEMS = tuple(index for index, gem in enumerate(GEMS) if gem.value >= 9)
RINSE, POUCH, LABEL, FORGET, TASTE = "rinse", "pouch", "label", "forget", "taste"


class Draught(NamedTuple):
    name: str
    price: int
    does: str
    but: str
    real_name: str
    story: str
    takes: int = 0  # the most gems of the grid that it acts on
    turns_into: Callable[[int], Gems] | None = None  # what becomes of each, in the bag too

    def result(self, gems: Gems) -> Gems:
        """Returns what the bag has in place of `gems` afterwards."""
        return tuple(new for gem in gems for new in self.turns_into(gem)) if self.turns_into else gems


def _polished(gem: int) -> Gems:
    size, polish, shape = GEMS[gem]
    return (GEMS.index(Gem(size, POLISHES[min(polish.rank + 1, len(POLISHES) - 1)], shape)),)


def _grown(gem: int) -> Gems:
    size, polish, shape = GEMS[gem]
    return (GEMS.index(Gem(SIZES[min(size.rank + 1, len(SIZES) - 1)], polish, shape)),)


def _recut(gem: int) -> Gems:
    return (GEMS.index(GEMS[gem]._replace(shape=SHAPES[-1])),)


# fmt: off
DRAUGHTS = {
    RINSE: Draught(
        "Brine", 1, "Swap up to 4 gems of the grid for others from the bag.",
        "The old gems stay in the bag.", "data cleaning", "The sea takes them, and the sea gives them back.", 4),
    "purge": Draught(
        "Aqua Fortis", 2, "Up to 4 gems leave the bag for good, and others are dealt.",
        "The Spell learns fewer kinds of gem.", "data curation", "Do not drink it. Do not even point it.",
        4, lambda gem: ()),
    "polish": Draught(
        "Jeweller's Oil", 3, "Up to 4 gems gain a step of polish, for good.",
        "The Spell must learn their new values.", "data augmentation",
        "A drop, a rag and a patient thumb.", 4, _polished),
    "grow": Draught(
        "Barm", 3, "Up to 3 gems grow a size, for good.",
        "The Spell must learn their new values.", "data augmentation", "Leave them somewhere warm.", 3, _grown),
    "cut": Draught(
        "Flint Water", 1, "Up to 8 gems are cut to Tivyst, the richest shape, for good.",
        "Shape adds little value.", "data augmentation", "It tastes of corners.", 8, _recut),
    "copy": Draught(
        "Quicksilver", 3, "Two copies of a gem join the bag, and any empty cells.",
        "A copy teaches nothing new.", "oversampling", "The pedlar swears that hers is the original.",
        1, lambda gem: (gem,) * 3),
    POUCH: Draught(
        "Wrecker's Rum", 4, f"{POUCH_GEMS} rare gems, worth 9 or more, join the bag and any empty cells.",
        "Rich gems are harder to learn.", "collecting data", "Nobody asks what rattles at the bottom."),
    LABEL: Draught(
        "Plain Truth", 2, "The Spell learns the true values of up to 4 gems, for this Ante.",
        "It learns nothing of other gems.", "labelling", "Clear as water, and harder to swallow.", 4),
    FORGET: Draught(
        "Lethe", 1, "The Spell forgets one held Cauldron, such as a false or stale one.",
        "Whatever was true in it goes too.", "unlearning", "There was a label on this bottle once."),
    TASTE: Draught(
        "Taster's Sip", 2, "Until you cast, the gauge shows the true error of any gems.",
        "It shows the error, and mends none.", "a validation set", "A cook never serves what she has not tried."),
}
# fmt: on
