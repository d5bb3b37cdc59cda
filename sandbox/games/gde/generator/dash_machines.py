"""Challenges for a Dash course that have teleports, a twin or moving parts."""

import math
from collections.abc import Sequence

from levels.dash.pieces import BLOCK
from sandbox.games.gde.generator import dash_moves as moves
from sandbox.games.gde.generator.dash_course import DashCourse, Id

TELEPORT_RISE = 4  # The least: a portal is three rows high, and a deck lies between its two ends.
_DUAL_CORRIDOR = 9


def teleport(course: DashCourse, floor: int) -> None:
    """A wall bars the way, and a teleport before it leads to a surface far above or below."""
    rise, low, high = floor - course.floor, min(floor, course.floor), max(floor, course.floor)
    course.put(Id.TELEPORT, 1, course.floor + 1, keys=f",54,{BLOCK * rise}")
    course.fill(Id.BLOCK, 0, high - 1, 4)
    if rise < 0:
        course.fill(Id.BLOCK, 3, high, height=4)
    moves.platform(course, low, 4)
    course.floor = floor
    course.rest(5)


def twins(course: DashCourse, sides: Sequence[tuple[bool, bool]]) -> None:
    """From the ground. Each of `sides` says whether there is a spike on the floor, and on the ceiling."""
    moves.portal(course, Id.DUAL)
    course.rest(8)
    for on_floor, on_ceiling in sides:
        course.fill(Id.SPIKE, 0, 0, on_floor)
        course.fill(Id.SPIKE, 0, _DUAL_CORRIDOR - 1, on_ceiling, hanging=True)
        course.run(math.ceil(course.flight(0) + course.slack))
    moves.portal(course, Id.SINGLE)
    course.rest(3)


def lift(course: DashCourse, rise: int) -> None:
    """From a raised surface, a deck carries the body up a cliff."""
    width = round((2 * rise + 3) * course.pace)
    with course.moving(1, width - 2 * course.pace, up=rise):
        course.fill(Id.BLOCK, 0, course.floor - 1, width)
    moves.platform(course, course.floor - 1, width)
    course.floor += 1 + rise
    course.rest(4)


def drawbridge(course: DashCourse, width: int) -> None:
    """From a raised surface. A deck comes down just in time, in the middle of a pit that no jump clears."""
    lead, drop = round(6 * course.pace), 3
    gap = max(math.floor(course.flight(0) - course.slack - 0.5), 1)
    with course.moving(0, lead, up=-drop):
        course.fill(Id.SLAB, lead + gap, course.floor - 1 + drop, width)
    course.run(lead)
    course.pit(2 * gap + width)
    course.rest(4)


def ferry(course: DashCourse, width: int) -> None:
    """From a raised surface, a deck keeps pace with the body over a pit."""
    deck = 4
    with course.moving(1, 1 + width, across=width):
        course.fill(Id.SLAB, 0, course.floor - 1, deck)
    course.pit(deck + width)
    course.rest(4)


def falling(course: DashCourse, piece: Id) -> None:
    """A hazard drops onto the surface ahead."""
    lead, drop = round(7 * course.pace), 4
    with course.moving(0, lead - 3 * course.pace, up=-drop):
        course.put(piece, lead, course.floor + drop)
    course.run(lead + 1)


def shutter(course: DashCourse, low: int, gap: int, shift: int) -> None:
    """A gate for a flyer. Its opening slides up by `shift` rows as the body comes, and stops at row `low`."""
    first = course.pen
    course.rest(2)
    moves.approach(course, low + gap / 2)
    with course.moving(first - course.pen, -2 * course.pace, up=shift):
        course.fill(Id.BLOCK, 0, -shift, 2, low)
        course.fill(Id.BLOCK, 0, low + gap - shift, 2, course.corridor - low - gap)
    course.run(2)
