"""A pen that lays a Dash level from left to right. It knows the body that will arrive, and so how far it flies."""

import colorsys
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum

from levels.dash.gmd import new_dash_level
from levels.dash.pieces import BACKGROUND_TRIGGER, BLOCK, GROUND_TRIGGER, PALETTE
from levels.model import Level


class Id(IntEnum):
    BLOCK, SLAB = 1, 40
    SPIKE, SMALL_SPIKE = 8, 39
    SMALL_SAW, SAW, LARGE_SAW = 98, 89, 88
    YELLOW_PAD, PINK_PAD, BLUE_PAD = 35, 140, 67
    YELLOW_ORB, PINK_ORB, BLUE_ORB = 36, 141, 84
    CUBE, SHIP, BALL, UFO, WAVE = 12, 13, 47, 111, 660
    GRAVITY_UP, GRAVITY_DOWN, MINI, FULL_SIZE = 11, 10, 101, 99
    SLOW, NORMAL, FAST, FASTER, FASTEST = 200, 201, 202, 203, 1334
    SLOPE, GENTLE_SLOPE, SPIKED_SLOPE, GENTLE_SPIKED_SLOPE = 289, 291, 363, 364
    MONSTER = 1327
    RED_PAD, SPIDER_PAD = 1332, 3005
    RED_ORB, GREEN_ORB, BLACK_ORB, SPIDER_ORB, DASH_ORB = 1333, 1022, 1330, 3004, 1704
    ROBOT, SPIDER, SWING = 745, 1331, 1933
    DUAL, SINGLE, TELEPORT = 286, 287, 747
    END_OF_DASH, MOVE_TRIGGER = 1829, 901
    COIN = 1329


JUMPERS = Id.CUBE, Id.ROBOT
CRAWLERS = Id.BALL, Id.SPIDER  # A press sends them from floor to ceiling, or back.
FLYERS = Id.SHIP, Id.UFO, Id.WAVE, Id.SWING


_PACES = {Id.SLOW: 0.81, Id.NORMAL: 1, Id.FAST: 1.24, Id.FASTER: 1.5, Id.FASTEST: 1.85}
_LAUNCHES = {  # of a jump
    None: 1,
    Id.YELLOW_ORB: 1,
    Id.PINK_ORB: 0.72,
    Id.RED_ORB: 1.38,
    Id.YELLOW_PAD: 1.43,
    Id.PINK_PAD: 0.93,
    Id.RED_PAD: 1.79,
}
_ROBOT_LAUNCH = 1.25  # A robot's longest press takes it as high as this launch would, and further.
_CORRIDORS = {Id.BALL: 8, Id.SPIDER: 9}
_CELLS_A_SECOND = 10.39  # at normal speed
_POINTED = Id.SPIKE, Id.SPIDER_ORB
_JUMP_HEIGHT, _JUMP_LENGTH, _CELLS_A_TICK = 2.15, 4.45, 0.0433  # at full size and normal speed
_LIFTS = {piece.object_id: piece.lift for piece in PALETTE}
_TRIGGER_ROW = 5


@dataclass
class DashCourse:
    """Lengths are in cells. Rows count from the side that the cube stands on, so a move works upside down too."""

    hue: float  # at the start, from 0 to 1
    window: float  # ticks of room that each press should have
    records: list[str] = field(default_factory=list)
    pen: int = 0  # the first free column
    floor: int = 0  # the height of the cube's surface
    roof: int = 0  # the height of the ceiling that an upside-down cube runs on; otherwise 0
    vehicle: Id = Id.CUBE
    speed: Id = Id.NORMAL
    mini: bool = False
    line: float = 0  # the height at which a body in a corridor is expected
    thorns: bool = False  # whether a corridor's floor and ceiling are deadly
    groups: int = 0  # how many have been given to moving pieces

    @property
    def pace(self) -> float:
        return _PACES[self.speed]

    @property
    def size(self) -> float:
        return 0.6 if self.mini else 1

    @property
    def slack(self) -> float:
        """`window`, in cells."""
        return self.window * _CELLS_A_TICK * self.pace

    @property
    def corridor(self) -> int:
        return _CORRIDORS.get(self.vehicle, 10)

    def height_of(self, launcher: Id | None = None) -> float:
        """How high that pad or orb throws the cube, or else a jump."""
        return _JUMP_HEIGHT * self._launch(launcher) ** 2

    def flight(self, rise: float, launcher: Id | None = None) -> float:
        """How far the cube goes before it comes down at `rise` above where it set off."""
        descent = math.sqrt(max(1 - rise / self.height_of(launcher), 0))
        return _JUMP_LENGTH * self.pace * self._launch(launcher) * (1 + descent) / 2

    def put(self, piece: Id, ahead: float, row: float, hanging: bool = False, keys: str = "") -> None:
        """`keys` are further words of its record, each after a comma."""
        lift = _LIFTS.get(piece, 0)
        if self.roof:
            row, hanging = self.roof - 1 - row, not hanging
        x, y = BLOCK * (self.pen + ahead + 0.5), BLOCK * (row + 0.5) + lift * (-1 if hanging else 1)
        is_turned = hanging and (lift or piece in _POINTED)
        self.records.append(f"1,{piece:d},2,{x:.7g},3,{y:g}" + (",6,180" if is_turned else "") + keys)

    def slope(self, piece: Id, ahead: int, row: int, climbs: bool, hanging: bool = False) -> None:
        """One that `climbs` is thickest at its right end, whether it stands or hangs."""
        flips = ",4,1" * (not climbs) + ",5,1" * (hanging != bool(self.roof))
        self.put(piece, ahead + (length_of(piece) - 1) / 2, row, keys=flips)

    @contextmanager
    def moving(self, start: float, end: float, across: float = 0, up: float = 0) -> Iterator[None]:
        """What is laid inside the block moves by so many cells, while the body goes from `start` to `end` ahead."""
        self.groups += 1
        first, seconds = len(self.records), (end - start) / (_CELLS_A_SECOND * self.pace)
        motion = f"28,{BLOCK * across:g},29,{BLOCK * (-up if self.roof else up):g},10,{seconds:.3f}"
        self.put(Id.MOVE_TRIGGER, start, _TRIGGER_ROW, keys=f",51,{self.groups},{motion}")
        yield
        self.records[first + 1 :] = [f"{record},57,{self.groups}" for record in self.records[first + 1 :]]

    def fill(self, piece: Id, ahead: int, row: int, width: int = 1, height: int = 1, hanging: bool = False) -> None:
        for across in range(ahead, ahead + width):
            for up in range(row, row + height):
                self.put(piece, across, up, hanging)

    def skip(self, width: int) -> None:
        """Moves on, and lays only the ceiling of an upside-down cube."""
        if self.roof:
            self.fill(Id.BLOCK, 0, -1, width)
        self.pen += max(width, 0)

    def run(self, width: int) -> None:
        """More of the present surface."""
        self.fill(Id.BLOCK, 0, 0, width, self.floor)
        if self.thorns:
            self.fill(Id.SMALL_SPIKE, 0, 0, width)
            self.fill(Id.SMALL_SPIKE, 0, self.corridor - 1, width, hanging=True)
        self.skip(width)

    def rest(self, width: float) -> None:
        """For as long as `width` cells take at normal speed."""
        self.run(round(width * self.pace))

    def pit(self, width: int) -> None:
        self.fill(Id.SMALL_SPIKE, 0, 0, width)
        self.skip(width)

    def take_effect(self, portal: Id) -> None:
        if portal in _PACES:
            self.speed = portal
        elif portal in (Id.MINI, Id.FULL_SIZE):
            self.mini = portal is Id.MINI
        elif portal in (*JUMPERS, *CRAWLERS, *FLYERS):
            self.vehicle, self.floor, self.thorns = portal, 0, False

    def recolour(self, hue: float, seconds: float = 1) -> None:
        for trigger, (red, green, blue) in zip((BACKGROUND_TRIGGER, GROUND_TRIGGER), _colours(hue), strict=True):
            place = f"2,{BLOCK * (self.pen + 0.5):.7g},3,{BLOCK * (_TRIGGER_ROW + 0.5):g}"
            self.records.append(f"1,{trigger},{place},7,{red},8,{green},9,{blue},10,{seconds:g}")

    def finished(self, name: str, length: int) -> Level:
        """The finish is a cell after the last object, which is a change back to the first colours."""
        self.thorns = False
        self.run(length - 2 - self.pen)
        self.recolour(self.hue)
        channels = zip((1000, 1001), _colours(self.hue), strict=True)
        colours = "".join(f"1_{red}_2_{green}_3_{blue}_6_{channel}|" for channel, (red, green, blue) in channels)
        return new_dash_level(name, self.records, header=f"kS38,{colours}")

    def _launch(self, launcher: Id | None) -> float:
        strength = _ROBOT_LAUNCH if self.vehicle is Id.ROBOT and not launcher else _LAUNCHES[launcher]
        return strength * (0.8 if self.mini else 1)


def length_of(slope: Id) -> int:
    return 2 if slope in (Id.GENTLE_SLOPE, Id.GENTLE_SPIKED_SLOPE) else 1


def _colours(hue: float) -> list[list[int]]:
    """The background's and the ground's."""
    return [[round(255 * part) for part in colorsys.hsv_to_rgb(hue % 1, 0.85, value)] for value in (0.9, 0.65)]
