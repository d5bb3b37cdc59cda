"""Dash's table of pieces: what each object id is, and which of them the editor offers.

hitboxes.csv gives each id's class and hitbox in units, from the measurements of gdsolver, Pathfinder and OpenGD.
Any other id in gmdkit's list of the game's objects is harmless, and one that is not in that list is unknown.
"""

import csv
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import numpy as np

BLOCK = 30  # units; one cell
PX_A_UNIT = 5 / 3
MAX_ID = 65_535

MODES = ("cube", "ship", "ball", "ufo", "wave")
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
    UNSUPPORTED = 8  # it matters in Geometry Dash, and Dash plays as if it were not there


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
    PieceClass("hazard", "Spike", Role.DEADLY),
    PieceClass("saw", "Saw", Role.DEADLY),
    PieceClass("pad_yellow", "Yellow pad", Role.PAD),
    PieceClass("pad_pink", "Pink pad", Role.PAD),
    PieceClass("pad_blue", "Blue pad", Role.PAD),
    PieceClass("orb_yellow", "Yellow orb", Role.ORB),
    PieceClass("orb_pink", "Pink orb", Role.ORB),
    PieceClass("orb_blue", "Blue orb", Role.ORB),
    PieceClass("portal_cube", "Cube portal", Role.PORTAL),
    PieceClass("portal_ship", "Ship portal", Role.PORTAL),
    PieceClass("portal_ball", "Ball portal", Role.PORTAL),
    PieceClass("portal_ufo", "UFO portal", Role.PORTAL),
    PieceClass("portal_wave", "Wave portal", Role.PORTAL),
    PieceClass("portal_gravity_down", "Gravity down portal", Role.PORTAL),
    PieceClass("portal_gravity_up", "Gravity up portal", Role.PORTAL),
    PieceClass("portal_big", "Full size portal", Role.PORTAL),
    PieceClass("portal_mini", "Mini portal", Role.PORTAL),
    *(PieceClass(f"speed_{number}", f"Speed {speed}", Role.PORTAL) for number, speed in enumerate(SPEEDS)),
    PieceClass("coin", "Coin", Role.COIN),
    PieceClass("portal_mirror", "Mirror portal", Role.HARMLESS),
    PieceClass("portal_unmirror", "Unmirror portal", Role.HARMLESS),
    PieceClass("slope", "Slope", Role.UNSUPPORTED),
    PieceClass("slope_hazard", "Spiked slope", Role.UNSUPPORTED),
    PieceClass("pad_red", "Red pad", Role.UNSUPPORTED),
    PieceClass("orb_red", "Red orb", Role.UNSUPPORTED),
    PieceClass("orb_green", "Green orb", Role.UNSUPPORTED),
    PieceClass("orb_black", "Black orb", Role.UNSUPPORTED),
    PieceClass("portal_dual", "Dual portal", Role.UNSUPPORTED),
    PieceClass("portal_single", "Single portal", Role.UNSUPPORTED),
    PieceClass("portal_robot", "Robot portal", Role.UNSUPPORTED),
    PieceClass("portal_spider", "Spider portal", Role.UNSUPPORTED),
    PieceClass("portal_swing", "Swing portal", Role.UNSUPPORTED),
    PieceClass("portal_teleport", "Teleport", Role.UNSUPPORTED),
    PieceClass("portal_flip", "Gravity flip portal", Role.UNSUPPORTED),
    PieceClass("pad_spider", "Spider pad", Role.UNSUPPORTED),
    PieceClass("orb_dash", "Dash orb", Role.UNSUPPORTED),
    PieceClass("orb_spider", "Spider orb", Role.UNSUPPORTED),
    PieceClass("orb_teleport", "Teleport orb", Role.UNSUPPORTED),
    PieceClass("orb_toggle", "Toggle orb", Role.UNSUPPORTED),
    PieceClass("monster", "Monster", Role.UNSUPPORTED),
    PieceClass("area_solid", "Thin block", Role.UNSUPPORTED),
    PieceClass("area_damage", "Damage area", Role.UNSUPPORTED),
    PieceClass("area_letter", "Letter block", Role.UNSUPPORTED),
    PieceClass("area_force", "Force block", Role.UNSUPPORTED),
    PieceClass("unknown", "Unknown object", Role.UNSUPPORTED),
    # triggers.py says which of these matter in a level.
    PieceClass("moving_trigger", "Trigger that moves or toggles objects", Role.HARMLESS),
    PieceClass("camera_trigger", "Camera trigger", Role.UNSUPPORTED),
    PieceClass("control_trigger", "Control trigger", Role.UNSUPPORTED),
    PieceClass("end_trigger", "End trigger", Role.UNSUPPORTED),
    PieceClass("gravity_trigger", "Gravity trigger", Role.UNSUPPORTED),
    PieceClass("teleport_trigger", "Teleport trigger", Role.UNSUPPORTED),
    PieceClass("time_trigger", "Time warp trigger", Role.UNSUPPORTED),
    PieceClass("turn_trigger", "Turn trigger", Role.UNSUPPORTED),
)
CLASS_NUMBERS = {each.name: number for number, each in enumerate(CLASSES)}


@dataclass(frozen=True)
class PalettePiece:
    object_id: int
    title: str
    group: str
    tip: str
    lift: float = 0  # units from the middle of its cell to its own, when it is not turned


PALETTE = (
    PalettePiece(1, "Block", "Blocks", "Safe on top, deadly from the side"),
    PalettePiece(40, "Slab", "Blocks", "Half a block", 8),
    PalettePiece(143, "Breakable block", "Blocks", "Carries from above, and gives way from the side"),
    PalettePiece(8, "Spike", "Hazards", "Deadly"),
    PalettePiece(39, "Small spike", "Hazards", "Deadly, and low", -9),
    PalettePiece(98, "Small saw", "Hazards", "Deadly, and round"),
    PalettePiece(89, "Saw", "Hazards", "Deadly, and round"),
    PalettePiece(88, "Large saw", "Hazards", "Deadly, and round"),
    PalettePiece(35, "Yellow pad", "Pads", "Throws high on contact", -13),
    PalettePiece(140, "Pink pad", "Pads", "Throws low on contact", -13),
    PalettePiece(67, "Blue pad", "Pads", "Flips gravity on contact", -12),
    PalettePiece(36, "Yellow orb", "Orbs", "A press here jumps in mid-air"),
    PalettePiece(141, "Pink orb", "Orbs", "A press here makes a small jump"),
    PalettePiece(84, "Blue orb", "Orbs", "A press here flips gravity"),
    PalettePiece(12, "Cube portal", "Vehicles", "The button jumps"),
    PalettePiece(13, "Ship portal", "Vehicles", "The button lifts while it is held"),
    PalettePiece(47, "Ball portal", "Vehicles", "The button flips gravity"),
    PalettePiece(111, "UFO portal", "Vehicles", "Each press flaps"),
    PalettePiece(660, "Wave portal", "Vehicles", "Up while the button is held, otherwise down"),
    PalettePiece(11, "Gravity up portal", "Gravity and size", "Things fall upwards from here"),
    PalettePiece(10, "Gravity down portal", "Gravity and size", "Things fall downwards again"),
    PalettePiece(101, "Mini portal", "Gravity and size", "Shrinks the body"),
    PalettePiece(99, "Full size portal", "Gravity and size", "Back to full size"),
    *(
        PalettePiece(object_id, f"Speed {speed}", "Speeds", f"The body moves at {speed} from here")
        for object_id, speed in zip((200, 201, 202, 203, 1334), SPEEDS, strict=True)
    ),
    PalettePiece(1329, "Coin", "Coins", "Something to collect on the way"),
)

MOVING_TRIGGERS = (901, 1049, 1346, 1347, 1814, 2067, 3006, 3007, 3008, 3016, 3032, 3033, 3613, 3660, 3661)
"""They move, turn, resize or remove the objects of a group."""

_WITHOUT_HITBOX = {
    "moving_trigger": MOVING_TRIGGERS,
    "camera_trigger": (1913, 1914, 2925),
    "control_trigger": (1932, 2899),
    "end_trigger": (1931, 3600),
    "gravity_trigger": (2066,),
    "teleport_trigger": (3022,),
    "time_trigger": (1935,),
    "turn_trigger": (1917, 2900),
}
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
        BY_ID[int(first) : int(last or first) + 1] = CLASS_NUMBERS["unknown"], Role.UNSUPPORTED, BLOCK, BLOCK, 0
    with Path(__file__).with_name("hitboxes.csv").open(encoding="ascii") as table:
        for row in csv.DictReader(table):
            enter(int(row["id"]), row["class"], *(float(row[key]) for key in ("width", "height", "offset_x")))
    for name, object_ids in _WITHOUT_HITBOX.items():
        for object_id in object_ids:
            enter(object_id, name, 0, 0, 0)
    BY_ID.flags.writeable = False


_fill_in()
