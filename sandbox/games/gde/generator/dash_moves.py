"""Single challenges for a Dash course, each sized to the body's speed and size, and to the course's window."""

import math
from collections.abc import Sequence
from itertools import pairwise

from sandbox.games.gde.generator.dash_course import CRAWLERS, FLYERS, DashCourse, Id, length_of

_TOPS = {Id.SPIKE: 0.7, Id.SMALL_SPIKE: 0.3, Id.MONSTER: 0.7}  # of their hitboxes, in cells
_LEVEL_WITH_THE_PIT = 0.8  # cells that a gap loses at an end where the surface is the ground
_BALL_CROSSING = 4.2  # cells that a ball travels from floor to ceiling, at normal speed


def portal(course: DashCourse, piece: Id) -> None:
    """For a cube, which can neither jump over it nor pass under it."""
    course.put(piece, 0, course.floor + (0.75 if course.mini and piece is Id.SLOW else 1))
    course.run(1)
    course.line = course.floor + 0.5
    course.take_effect(piece)


def most_spikes(course: DashCourse, piece: Id = Id.SPIKE) -> int:
    """In a row that one jump clears."""
    above = 2 * course.flight(_TOPS[piece]) - course.flight(0)
    return max(math.floor(above - course.size - course.slack + 0.8), 1)


def spikes(course: DashCourse, count: int = 1, piece: Id = Id.SPIKE) -> None:
    course.fill(piece, 0, course.floor, count)
    course.run(count)


def saw(course: DashCourse, piece: Id = Id.SAW) -> None:
    """Half sunk in the surface, unless it is the small one."""
    course.put(piece, 0, course.floor - (0 if piece is Id.SMALL_SAW else 0.5))
    course.run(1)


def low_roof(course: DashCourse, width: int, piece: Id = Id.SPIKE) -> None:
    """A jump kills here."""
    row = course.floor + (1 if course.mini else 2)
    course.fill(piece, 0, row, width, hanging=True)
    course.fill(Id.BLOCK, 0, row + 1, width)
    course.run(width)


def platform(course: DashCourse, floor: int, width: int, slab: bool = False) -> None:
    course.floor = floor
    if slab and floor > 1:
        course.fill(Id.SLAB, 0, floor - 1, width)
        course.pit(width)
    else:
        course.run(width)


def hop(course: DashCourse, rise: int, width: int = 1, slab: bool = False) -> None:
    """Over a pit, to a platform of at least that width."""
    flight, floor = course.flight(rise), course.floor + rise
    lost = _LEVEL_WITH_THE_PIT * ((course.floor == 0) + (floor == 0))
    gap = max(math.floor(min(flight, flight + course.size - course.slack - lost)), 1)
    course.pit(gap)
    least = max(flight - gap, course.slack - course.size + 0.3)
    platform(course, floor, max(width, math.ceil(least)), slab)


def ramp(course: DashCourse, rise: int, piece: Id = Id.GENTLE_SLOPE) -> None:
    """The surface climbs by so many rows, or sinks if that is negative."""
    for _ in range(abs(rise)):
        row = course.floor - (rise < 0)
        course.slope(piece, 0, row, rise > 0)
        platform(course, row, length_of(piece))
        course.floor = row + (rise > 0)


def thorny_mound(course: DashCourse) -> None:
    course.slope(Id.SPIKED_SLOPE, 0, course.floor, True)
    course.slope(Id.SPIKED_SLOPE, 1, course.floor, False)
    course.run(2)


def short_hop(course: DashCourse) -> None:
    """A robot that holds on for too long meets the teeth overhead."""
    course.fill(Id.SPIKE, -1, course.floor + 3, 4, hanging=True)
    course.fill(Id.BLOCK, -1, course.floor + 4, 4)
    spikes(course, 1, Id.SMALL_SPIKE)


def pad(course: DashCourse, piece: Id, rise: int, width: int = 3, slab: bool = False) -> None:
    """It throws the cube over a pit."""
    floor = course.floor + rise
    course.put(piece, 0, course.floor)
    course.run(1)
    course.pit(math.floor(course.flight(rise, piece) - 1.5 - _LEVEL_WITH_THE_PIT * (floor == 0)))
    platform(course, floor, round(width * course.pace), slab)


def orbs(course: DashCourse, pieces: Sequence[Id], climb: int, floor: int, slab: bool = False) -> None:
    """Over a pit, each `climb` rows above the last, and then onto `floor`."""
    row = course.floor + 1
    ahead = course.flight(1) - (1.6 if course.floor else 2.1)
    for number, piece in enumerate(pieces, 1):
        course.put(piece, round(ahead), row)
        rise = climb if number < len(pieces) else floor - row
        ahead, row = round(ahead) + course.flight(rise, piece) - 0.2, row + rise
    course.pit(round(ahead - course.slack / 2 - _LEVEL_WITH_THE_PIT * (floor == 0)))
    platform(course, floor, round(4 * course.pace), slab)


def dash(course: DashCourse, width: int) -> None:
    """A dash orb carries the cube over a pit of that width. An unseen block then ends the dash."""
    course.put(Id.DASH_ORB, 1, course.floor + 1)
    course.fill(Id.END_OF_DASH, width, course.floor, height=3)
    course.pit(width)
    course.rest(5)


def dive(course: DashCourse) -> None:
    """A pad throws the cube at a hanging wall, and a black orb at the top of its flight takes it under."""
    top, peak = course.floor + round(course.height_of(Id.YELLOW_PAD)), course.flight(0, Id.YELLOW_PAD) / 2
    course.put(Id.YELLOW_PAD, 0, course.floor)
    course.put(Id.BLACK_ORB, round(peak - 2), top - 1)
    course.run(round(peak + course.pace))
    course.fill(Id.BLOCK, 0, course.floor + 3, 2, 4)
    low_roof(course, 2)


def swoop(course: DashCourse, roof: int) -> None:
    """From a ledge three rows high, a green orb sends the cube down over a pit, and then up to the ceiling."""
    course.put(Id.GREEN_ORB, round(course.flight(1) - 1.6), course.floor + 1)
    course.pit(round(5 * course.pace))
    course.fill(Id.SMALL_SPIKE, 0, 0, round(7 * course.pace))
    course.roof, course.floor = roof, 0
    course.rest(11)


def flip(course: DashCourse, piece: Id | None = None, roof: int = 8, run: float = 7) -> None:
    """Up to a ceiling at `roof`, or back down, by a pad, an orb or else a portal."""
    if piece is None:
        course.put(Id.GRAVITY_DOWN if course.roof else Id.GRAVITY_UP, 0, course.floor + 1)
    else:
        course.put(piece, 0, course.floor + (piece in (Id.BLUE_ORB, Id.SPIDER_ORB)))
    course.run(2)
    if piece:  # it can be missed, so the old side ends in more than a jump clears
        width = math.ceil(course.flight(-course.floor)) + 1
        course.fill(Id.SMALL_SPIKE, 0, 0, width)
        course.fill(Id.BLOCK, 0, -1, width if course.roof else 0)
    course.roof, course.floor = 0 if course.roof else roof, 0
    overhang = 4 if piece in (Id.SPIDER_PAD, Id.SPIDER_ORB) else 2  # A leap needs a ceiling straight overhead.
    course.fill(Id.BLOCK, -overhang, -1, overhang if course.roof else 0)
    course.rest(run - 2)


def approach(course: DashCourse, line: float) -> None:
    """Leaves a flying body the room to reach that height."""
    change = abs(line - course.line)
    if course.vehicle is Id.WAVE:
        course.run(math.ceil(change * (0.5 if course.mini else 1) + course.slack))
    else:
        course.run(math.ceil(3 * math.sqrt(change) * course.pace + 1.5 * course.slack))
    course.line = line


def walls(course: DashCourse, low: int, gap: int, width: int = 1, tip: Id = Id.BLOCK) -> None:
    """From a corridor's floor and ceiling, with `gap` free rows from row `low`."""
    high = low + gap
    course.fill(Id.BLOCK, 0, 0, width, low - 1)
    course.fill(Id.BLOCK, 0, high + 1, width, course.corridor - high - 1)
    for row, hanging in ((low - 1, False), (high, True)):
        if 0 <= row < course.corridor:
            course.fill(tip, 0, row, width, hanging=hanging)
    if course.thorns:
        course.fill(Id.SMALL_SPIKE, 0, 0, width * (low <= 0))
        course.fill(Id.SMALL_SPIKE, 0, course.corridor - 1, width * (high >= course.corridor), hanging=True)
    course.skip(width)
    course.line = low + gap / 2


def gate(course: DashCourse, low: int, gap: int, width: int = 1, tip: Id = Id.BLOCK) -> None:
    approach(course, low + gap / 2)
    walls(course, low, gap, width, tip)


def tunnel(course: DashCourse, lows: Sequence[int], gap: int, width: int, tip: Id = Id.BLOCK) -> None:
    approach(course, lows[0] + gap / 2)
    for low in lows:
        walls(course, low, gap, width, tip)


def chute(course: DashCourse, lows: Sequence[int], gap: int, piece: Id) -> None:
    """A tunnel with sloping sides. Each of `lows` is a row above or below the one before."""
    gate(course, lows[0], gap)
    width = length_of(piece)
    for before, after in pairwise(lows):
        low = min(before, after)
        course.slope(piece, 0, low, after > before)
        course.slope(piece, 0, low + gap, after < before, hanging=True)
        walls(course, low, gap + 1, width)
    walls(course, lows[-1], gap)


def strip(course: DashCourse, width: int, height: int = 0, piece: Id = Id.SPIKE, by_pad: bool = False) -> None:
    """Hazards on the side that a ball or a spider is on, which send it to the other."""
    on_top, last = course.line > course.corridor / 2, course.corridor - 1
    lead = max(round(2 * course.slack - 1.5), 0) + round(height * course.pace) + 2 * by_pad
    if course.vehicle is Id.SPIDER:  # It crosses at once, so all of its room lies between two strips.
        lead = math.ceil(course.slack + 1.5) + 2 * by_pad
    else:
        width = max(width, math.ceil(_BALL_CROSSING * course.pace + course.slack) - lead)
    course.run(lead)
    if by_pad:
        course.put(Id.BLUE_PAD, -1 - round(height * course.pace), last * on_top, on_top)
    course.fill(Id.BLOCK, 0, course.corridor - height if on_top else 0, width, height)
    course.fill(piece, 0, last - height if on_top else height, width, hanging=on_top)
    course.run(width + height // 2)
    course.line = 0 if on_top else course.corridor


def bridge(course: DashCourse, width: int) -> None:
    """The ball must cross by a bar in the middle, with both sides deadly."""
    on_top, lead, last = course.line > course.corridor / 2, math.ceil(course.slack + 1), course.corridor - 1
    course.rest(3)
    course.fill(Id.BLOCK, 0, 3, lead + width, 2)
    course.fill(Id.SPIKE, lead, last * on_top, width + 2, hanging=on_top)
    course.fill(Id.SPIKE, 0, last * (not on_top), lead + width, hanging=not on_top)
    course.run(lead + width + 2)
    course.rest(2)
    course.line = 0 if on_top else course.corridor


def doorway(course: DashCourse, *portals: Id) -> None:
    """A wall across the corridor, with portals in its only opening. The body leaves it the right way up."""
    low = 0 if course.vehicle in CRAWLERS else 2
    if course.vehicle in CRAWLERS:
        course.rest(4)
        portals = (Id.GRAVITY_DOWN, *portals)
    else:
        approach(course, low + 1.5)
    if course.vehicle is Id.SWING:  # It could flip again until it is another vehicle.
        portals = (*portals, Id.GRAVITY_DOWN)
    walls(course, max(low - 1, 0), 5)
    for piece in portals:
        course.put(piece, 0.5, low + 1)
        walls(course, low, 3, 2)
    for piece in portals:
        course.take_effect(piece)
    if course.vehicle not in FLYERS:
        course.line = 0
        course.rest(3)
    course.rest(3)
