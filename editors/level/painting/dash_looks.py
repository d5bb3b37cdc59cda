"""What each Dash object id looks like: one of our own shapes, and its size in units."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from editors.level.painting.sprites import ALL_SIDES, LEFT, RIGHT, TOP
from levels.dash.pieces import BLOCK, BY_ID, CLASS_NUMBERS, CLASSES, Role


class Layer(IntEnum):
    """From the back to the front."""

    UNSEEN = 0
    SCENERY = 1
    FILLER = 2  # it looks like the inside of a wall, and has no hitbox
    THORNS = 3  # and saws, which may be half sunk in a wall
    SOLID = 4
    HAZARD = 5
    ITEM = 6


class PieceLook(NamedTuple):
    shape: str
    width: float
    height: float
    layer: Layer
    piece_class: str = "decoration"


# Spikes are much larger than their hitboxes. Any other hazard is a patch of thorns.
_SPIKES = {
    (30, 30): (8, 144, 177, 216),
    (30, 12): (39, 205, 217),
    (30, 14): (178,),
    (19, 18): (103, 145, 179, 218),
    (12, 11): (392, 458, 459),
}
_FILLERS = (5, 73, 80, 120, 164, 193, 211, 245, 246, 251, 259, 266, 273, 277, 278, *range(279, 283), 296, 297, 324, 325)
_LATER_FILLERS = (358, *range(476, 483), *range(485, 492), *range(641, 651))
# Blocks that are made to lie against filler, and their sides that face away from it. Any other faces all four ways.
_OUTER_SIDES = {
    0: (4, 72, 93, 94, 119, 163, 167, 210, 250, 258, 265, 272),
    TOP: (2, 70, 77, 91, 117, 161, 208, 248, 256, 263, 270),
    TOP | LEFT: (3, 71, 78, 92, 118, 162, 209, 249, 257, 264, 271, 469),
    TOP | LEFT | RIGHT: (6, 74, 81, 95, 121, 165, 212, 252, 260, 267, 274, 470),
    LEFT | RIGHT: (7, 75, 82, 96, 122, 166, 213, 253, 261, 268, 275, 471),
}
_SCENERY = {
    "rod": {15: (8, 42), 16: (8, 28), 17: (8, 14)},
    "peaks": {18: (120, 38), 19: (96, 38), 20: (66, 26), 21: (40, 14), 151: (56, 38), 152: (44, 30), 153: (28, 18)}
    | {124: (50, 30), 125: (40, 26), 126: (30, 16), 406: (30, 14), 407: (24, 12), 408: (16, 10)},
    "false spike": {191: (30, 30), 198: (30, 12), 199: (19, 18), 393: (12, 11)},
    "chain": {41: (12, 68), 106: (14, 56), 107: (14, 34), 110: (12, 34), 123: (10, 60)},
    "cloud": {48: (100, 34), 49: (76, 26), 129: (86, 30), 130: (62, 30), 131: (36, 16)},
    "bricks": {113: (116, 32), 114: (78, 26), 115: (44, 20)},
    "ripple": dict.fromkeys((157, 158, 159, 448, 449), (30, 24)),
    "bar": {227: (30, 20), 228: (16, 14), 229: (30, 30), 242: (30, 8), 225: (30, 10)},
    "link": dict.fromkeys((237, 409, 453), (30, 6)),
    "ring": dict.fromkeys((50, 51, 52, 53, 54, 60, 148, 149, 405), (20, 20)) | {236: (40, 40), 222: (70, 70)},
    "wheel": {85: (70, 70), 86: (52, 52), 87: (36, 36), 97: (24, 24), 137: (76, 76), 138: (50, 50), 139: (30, 30)}
    | {154: (70, 70), 155: (50, 50), 156: (34, 34), 180: (66, 66), 181: (48, 48), 182: (32, 32)}
    | {394: (66, 66), 395: (46, 46), 396: (28, 28)},
    "arrow": {132: (30, 26), 460: (36, 30), 494: (30, 26)},
}
_ITEMS = {"pad": (26, 6), "orb": (30, 30), "coin": (28, 28), "pickup": (24, 20)}
_AIMED_ORBS = ("orb_dash", "orb_dash_flip", "orb_spider")
_SMALLEST_MONSTER = 26
_ROUND_MONSTER = 918  # It kills as a saw does.

TELEPORT_EXIT = 749
"""A linked teleport's exit is no object in a file, so this id lends it a look."""
_UNLINKED_EXIT = 2064


def _look_of_piece(object_id: int) -> PieceLook:
    number, _, width, height, _ = BY_ID[object_id].item()
    name = CLASSES[number].name
    shape, layer = "monster" if object_id == _ROUND_MONSTER else name.split("_")[0], Layer.ITEM
    if shape == "hazard":
        spike = next((size for size, object_ids in _SPIKES.items() if object_id in object_ids), None)
        thorns = (BLOCK if width >= 9 else 4 * width, height + 11)
        shape, layer, (width, height) = ("spike", Layer.HAZARD, spike) if spike else ("thorns", Layer.THORNS, thorns)
    elif shape == "saw":
        layer, width, height = Layer.THORNS, 1.1 * width + 6, 1.1 * width + 6
    elif name == "slope_hazard":
        shape, layer = "spiked slope", Layer.HAZARD
    elif shape in ("solid", "breakable", "slope"):
        layer = Layer.SOLID if shape == "solid" else Layer.HAZARD
    elif shape == "monster":
        layer, width = Layer.HAZARD, max(1.2 * width, _SMALLEST_MONSTER)
        height = width
    elif shape == "force":
        layer = Layer.SCENERY
    elif shape == "portal":
        width, height = 34, height or 86
    else:
        width, height = _ITEMS.get(shape, (width, height))
    return PieceLook("aimed orb" if name in _AIMED_ORBS else shape, width, height, layer, name)


def _looks() -> dict[int, PieceLook]:
    is_seen = ~np.isin(BY_ID["role"], (Role.DECORATION, Role.UNKNOWN, Role.ZONE, Role.TRIGGER))
    is_seen |= np.isin(BY_ID["piece_class"], (CLASS_NUMBERS["force"], CLASS_NUMBERS["force_round"]))
    looks = {each: _look_of_piece(each) for each in np.flatnonzero(is_seen).tolist()}
    looks |= dict.fromkeys((TELEPORT_EXIT, _UNLINKED_EXIT), PieceLook("portal", 34, 90, Layer.ITEM, "portal_exit"))
    looks |= dict.fromkeys((*_FILLERS, *_LATER_FILLERS), PieceLook("filler", BLOCK, BLOCK, Layer.FILLER))
    for shape, sizes in _SCENERY.items():
        looks |= {each: PieceLook(shape, width, height, Layer.SCENERY) for each, (width, height) in sizes.items()}
    return looks


LOOKS = _looks()
"""An id that is not here, such as a trigger's or a letter block's, is not drawn."""

SIZES = np.zeros(len(BY_ID), [("layer", np.int8), ("width", np.float32), ("height", np.float32)])
"""The same by id, for arrays of objects."""
SIZES[list(LOOKS)] = [(look.layer, look.width, look.height) for look in LOOKS.values()]

OUTER_SIDES = np.full(len(BY_ID), ALL_SIDES, np.uint8)
for _sides, _object_ids in _OUTER_SIDES.items():
    OUTER_SIDES[list(_object_ids)] = _sides
