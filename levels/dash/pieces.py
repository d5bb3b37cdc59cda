"""Dash's table of pieces: what each object id is, and which of them the editor offers.

hitboxes.csv gives each id's class and hitbox in units, from the measurements of gdsolver, Pathfinder and OpenGD.
Any other id in gmdkit's list of the game's objects is harmless, and one that is not in that list is unknown.
"""

import csv
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import numpy as np

from levels.dash.trigger_kinds import KINDS, NEW_PICKUPS

BLOCK = 30  # units; one cell
PX_A_UNIT = 5 / 3
MAX_ID = 65_535

MODES = ("cube", "ship", "ball", "ufo", "wave", "robot", "spider", "swing")
SPEEDS = ("0.5×", "1×", "2×", "3×", "4×")
BACKGROUND_TRIGGER, GROUND_TRIGGER = 29, 30


class Role(IntEnum):
    DECORATION = 0
    SOLID = 1
    DEADLY = 2
    PAD = 3
    ORB = 4
    PORTAL = 5
    COIN = 6
    HARMLESS = 7
    UNKNOWN = 8
    ZONE = 9  # It cannot be seen, and changes what happens to a body inside it.
    PICKUP = 10
    TRIGGER = 11


@dataclass(frozen=True)
class PieceClass:
    """Objects that act alike."""

    name: str  # as hitboxes.csv has it
    title: str
    role: Role


CLASSES = (
    PieceClass("decoration", "Decoration", Role.DECORATION),
    PieceClass("solid", "Block", Role.SOLID),
    PieceClass("breakable", "Breakable block", Role.SOLID),
    PieceClass("slope", "Slope", Role.SOLID),
    PieceClass("slope_hazard", "Spiked slope", Role.DEADLY),
    PieceClass("hazard", "Spike", Role.DEADLY),
    PieceClass("saw", "Saw", Role.DEADLY),
    PieceClass("monster", "Monster", Role.DEADLY),
    *(
        PieceClass(f"pad_{name}", f"{name.capitalize()} pad", Role.PAD)
        for name in ("yellow", "pink", "blue", "red", "spider")
    ),
    *(
        PieceClass(f"orb_{name}", f"{name.capitalize()} orb", Role.ORB)
        for name in ("yellow", "pink", "blue", "red", "green", "black", "spider", "teleport", "toggle", "dash")
    ),
    PieceClass("orb_dash_flip", "Flipping dash orb", Role.ORB),
    *(
        PieceClass(f"portal_{mode}", f"{'UFO' if mode == 'ufo' else mode.capitalize()} portal", Role.PORTAL)
        for mode in MODES
    ),
    PieceClass("portal_gravity_down", "Gravity down portal", Role.PORTAL),
    PieceClass("portal_gravity_up", "Gravity up portal", Role.PORTAL),
    PieceClass("portal_gravity_flip", "Gravity flip portal", Role.PORTAL),
    PieceClass("portal_big", "Full size portal", Role.PORTAL),
    PieceClass("portal_mini", "Mini portal", Role.PORTAL),
    PieceClass("portal_dual", "Dual portal", Role.PORTAL),
    PieceClass("portal_single", "Single portal", Role.PORTAL),
    PieceClass("portal_teleport", "Teleport", Role.PORTAL),
    *(PieceClass(f"speed_{number}", f"Speed {speed}", Role.PORTAL) for number, speed in enumerate(SPEEDS)),
    PieceClass("coin", "Coin", Role.COIN),
    PieceClass("portal_mirror", "Mirror portal", Role.HARMLESS),
    PieceClass("portal_unmirror", "Unmirror portal", Role.HARMLESS),
    PieceClass("zone_slide", "D block", Role.ZONE),
    PieceClass("zone_no_jump", "J block", Role.ZONE),
    PieceClass("zone_end_dash", "S block", Role.ZONE),
    PieceClass("zone_head", "H block", Role.ZONE),
    PieceClass("zone_flip", "F block", Role.ZONE),
    PieceClass("force", "Force block", Role.ZONE),
    PieceClass("force_round", "Round force block", Role.ZONE),
    PieceClass("pickup", "Pickup", Role.PICKUP),
    PieceClass("collision_block", "Collision block", Role.TRIGGER),
    PieceClass("state_block", "State block", Role.TRIGGER),
    PieceClass("trigger", "Trigger", Role.TRIGGER),
    PieceClass("unknown", "Unknown object", Role.UNKNOWN),
)
CLASS_NUMBERS = {each.name: number for number, each in enumerate(CLASSES)}


@dataclass(frozen=True)
class PalettePiece:
    object_id: int
    title: str
    group: str
    tip: str
    lift: float = 0  # units from the middle of its cell to its own, when it is not turned
    shift: float = 0  # the same to the right, for a piece that fills two cells


PALETTE = (
    PalettePiece(1, "Block", "Blocks", "Safe on top, deadly from the side"),
    PalettePiece(40, "Slab", "Blocks", "Half a block", 8),
    PalettePiece(143, "Breakable block", "Blocks", "Carries from above, and gives way from the side"),
    PalettePiece(289, "Slope", "Blocks", "Carries the body up, and throws it from the top"),
    PalettePiece(291, "Gentle slope", "Blocks", "Two cells long", shift=15),
    PalettePiece(8, "Spike", "Hazards", "Deadly"),
    PalettePiece(39, "Small spike", "Hazards", "Deadly, and low", -9),
    PalettePiece(98, "Small saw", "Hazards", "Deadly, and round"),
    PalettePiece(89, "Saw", "Hazards", "Deadly, and round"),
    PalettePiece(88, "Large saw", "Hazards", "Deadly, and round"),
    PalettePiece(363, "Spiked slope", "Hazards", "Deadly all along"),
    PalettePiece(364, "Gentle spiked slope", "Hazards", "Deadly, and two cells long", shift=15),
    PalettePiece(1327, "Monster", "Hazards", "Deadly in the middle"),
    PalettePiece(35, "Yellow pad", "Pads", "Throws high on contact", -13),
    PalettePiece(140, "Pink pad", "Pads", "Throws low on contact", -13),
    PalettePiece(67, "Blue pad", "Pads", "Flips gravity on contact", -12),
    PalettePiece(1332, "Red pad", "Pads", "Throws highest on contact", -12),
    PalettePiece(3005, "Spider pad", "Pads", "Moves the body at once to the surface that it faces", -12),
    PalettePiece(36, "Yellow orb", "Orbs", "A press here jumps in mid-air"),
    PalettePiece(141, "Pink orb", "Orbs", "A press here makes a small jump"),
    PalettePiece(84, "Blue orb", "Orbs", "A press here flips gravity"),
    PalettePiece(1333, "Red orb", "Orbs", "A press here makes a high jump"),
    PalettePiece(1022, "Green orb", "Orbs", "A press here flips gravity, and then jumps"),
    PalettePiece(1330, "Black orb", "Orbs", "A press here throws the body down"),
    PalettePiece(3004, "Spider orb", "Orbs", "A press here moves the body at once to the surface that it faces"),
    PalettePiece(1704, "Dash orb", "Orbs", "Hold here to fly straight on"),
    PalettePiece(1751, "Flipping dash orb", "Orbs", "Hold here to flip gravity and fly straight on"),
    PalettePiece(12, "Cube portal", "Vehicles", "The button jumps"),
    PalettePiece(13, "Ship portal", "Vehicles", "The button lifts while it is held"),
    PalettePiece(47, "Ball portal", "Vehicles", "The button flips gravity"),
    PalettePiece(111, "UFO portal", "Vehicles", "Each press flaps"),
    PalettePiece(660, "Wave portal", "Vehicles", "Up while the button is held, otherwise down"),
    PalettePiece(745, "Robot portal", "Vehicles", "The longer the press, the higher the jump"),
    PalettePiece(1331, "Spider portal", "Vehicles", "Each press swaps floor and ceiling at once"),
    PalettePiece(1933, "Swing portal", "Vehicles", "Each press flips gravity in mid-air"),
    PalettePiece(11, "Gravity up portal", "Other portals", "Things fall upwards from here"),
    PalettePiece(10, "Gravity down portal", "Other portals", "Things fall downwards again"),
    PalettePiece(2926, "Gravity flip portal", "Other portals", "Things fall the other way from here"),
    PalettePiece(101, "Mini portal", "Other portals", "Shrinks the body"),
    PalettePiece(99, "Full size portal", "Other portals", "Back to full size"),
    PalettePiece(286, "Dual portal", "Other portals", "Adds an upside-down twin that shares the button"),
    PalettePiece(287, "Single portal", "Other portals", "Only the body that enters goes on"),
    *(
        PalettePiece(object_id, f"Speed {speed}", "Speeds", f"The body moves at {speed} from here")
        for object_id, speed in zip((200, 201, 202, 203, 1334), SPEEDS, strict=True)
    ),
    PalettePiece(1329, "Coin", "Coins", "Something to collect on the way"),
)

_UNKNOWN_IDS = """
14 37-38 42-44 79 100 102 108-109 112 189 214 262 276 288 290 292-293 298 300 302-304 306 308 310 312-314 316
318-320 322 330 332 334-336 338 340-342 344 346-348 350 352 354 356-357 359-362 379-391 400-404 415-418 423-445 746
748 750-751 760-761 776-806 834-840 849 851-852 858 860 864-866 875-876 879 892 897-898 912-913 922 962-963 978-979
993-996 1008 1023 1072-1074 1119 1121 1128-1131 1211-1219 1321 1323-1324 1335-1337 1396-1430 1465-1470 1474-1495
1497-1506 1508-1509 1541-1551 1570-1581 1822 1918 1929-1930 1940-1963 1965-2011 2013-2014 2017-2019 2056-2061
2701-2702 2705-2707 2771-2772 2774-2775 2898 2906 2908 2918 3003 3025-3026 3028 3098-3100 3616 3644 3663-3699
4386-4400 4540-65535
"""

BY_ID = np.zeros(
    MAX_ID + 1, [("piece_class", np.int8), ("role", np.int8), ("width", float), ("height", float), ("offset", float)]
)
"""For each object id: its place in CLASSES, its Role, and its hitbox. A saw's width is its diameter."""


def _fill_in() -> None:
    def enter(object_id: int, name: str, *hitbox: float) -> None:
        BY_ID[object_id] = CLASS_NUMBERS[name], CLASSES[CLASS_NUMBERS[name]].role, *hitbox

    for span in _UNKNOWN_IDS.split():
        first, _, last = span.partition("-")
        BY_ID[int(first) : int(last or first) + 1] = CLASS_NUMBERS["unknown"], Role.UNKNOWN, BLOCK, BLOCK, 0
    for object_id in KINDS:  # The table below then says which of them are pieces too.
        enter(object_id, "trigger", BLOCK, BLOCK, 0)
    for object_id in NEW_PICKUPS:
        enter(object_id, "pickup", BLOCK, BLOCK, 0)
    with Path(__file__).with_name("hitboxes.csv").open(encoding="ascii") as table:
        for row in csv.DictReader(table):
            enter(int(row["id"]), row["class"], *(float(row[key]) for key in ("width", "height", "offset_x")))
    BY_ID.flags.writeable = False


_fill_in()
