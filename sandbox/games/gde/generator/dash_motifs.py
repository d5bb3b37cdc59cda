"""The Dash generator's vocabulary: for each vehicle, phrases of a few moves with their sizes left to the dice."""

import math
from collections.abc import Callable

from sandbox.games.gde.generator import dash_machines as machines
from sandbox.games.gde.generator import dash_moves as moves
from sandbox.games.gde.generator.dash_course import DashCourse, Id
from sandbox.games.gde.generator.motifs import Dice

DashMotif = Callable[[Dice, DashCourse], None]


def _highest_floor(course: DashCourse) -> int:
    return 2 if course.roof else 6


def _rise(dice: Dice, course: DashCourse, least: int, most: int) -> int:
    """It keeps the floor within bounds."""
    most = min(most, _highest_floor(course) - course.floor)
    return dice.between(min(max(least, -course.floor), most), most)


def _breathe(dice: Dice, course: DashCourse) -> None:
    course.rest(4 + dice.scaled(2, 0))


def come_down(dice: Dice, course: DashCourse, floor: int = 0) -> None:
    while course.floor > floor:
        moves.platform(course, max(course.floor - dice.between(1, 3), 0), round(4 * course.pace))


def _climb(course: DashCourse, floor: int) -> None:
    if course.floor < floor:
        moves.ramp(course, floor - course.floor)
        course.rest(3)


def spike_rows(dice: Dice, course: DashCourse) -> None:
    piece = dice.one_of(Id.SPIKE, Id.SPIKE, Id.SMALL_SPIKE, Id.MONSTER)
    for _ in range(dice.between(1, 3)):
        moves.spikes(course, max(moves.most_spikes(course, piece) - dice.between(0, 1), 1), piece)
        _breathe(dice, course)


def saws(dice: Dice, course: DashCourse) -> None:
    pieces = (Id.SMALL_SAW, Id.SAW, Id.LARGE_SAW)[: 2 if course.mini or course.window > 20 else 3]
    for _ in range(dice.between(1, 2)):
        course.run(1)
        moves.saw(course, dice.one_of(*pieces))
        _breathe(dice, course)


def steps(dice: Dice, course: DashCourse) -> None:
    for _ in range(dice.between(1, 3)):
        rise = _rise(dice, course, 1, 1 if course.mini or course.window > 25 else 2)
        if rise and dice.chance(0.2, 0.7):
            moves.spikes(course, 1, Id.SMALL_SPIKE if course.mini or rise > 1 else Id.SPIKE)
        moves.platform(course, course.floor + rise, round(dice.between(4, 6) * course.pace))


def drop(dice: Dice, course: DashCourse) -> None:
    """Off a ledge, often under teeth, so that it must not jump."""
    if course.floor and dice.chance(0.6):
        moves.low_roof(course, 2)
    come_down(dice, course, dice.between(0, max(course.floor - 1, 0)))
    course.rest(2)


def low_roofs(dice: Dice, course: DashCourse) -> None:
    course.rest(1)
    moves.low_roof(course, dice.between(2, 5), dice.one_of(Id.SPIKE, Id.SPIKE, Id.SMALL_SAW))
    course.run(math.ceil(course.slack + 1.5 * course.pace))
    moves.spikes(course)
    _breathe(dice, course)


def hops(dice: Dice, course: DashCourse) -> None:
    slab, trend = dice.chance(0.45), dice.one_of((1, 1), (0, 0), (-1, 1), (-1, -1), (0, 1))
    for _ in range(dice.between(2, 4)):
        rise = _rise(dice, course, *trend) if course.floor > 1 else 1 if course.floor == 0 else max(trend[0], 0)
        moves.hop(course, rise, dice.scaled(3, 1), slab)
    course.rest(3)


def pads(dice: Dice, course: DashCourse) -> None:
    for _ in range(dice.between(1, 2)):
        come_down(dice, course, 1 if course.roof else 5)
        piece = dice.one_of(Id.YELLOW_PAD, Id.YELLOW_PAD, Id.PINK_PAD)
        if piece is Id.YELLOW_PAD and not course.roof and dice.chance(0.3):
            piece = Id.RED_PAD
        rise = _rise(dice, course, -1, math.floor(course.height_of(piece) - 0.5))
        moves.pad(course, piece, rise, dice.between(4, 5), dice.chance(0.3))
    course.rest(1)


def orb_chain(dice: Dice, course: DashCourse) -> None:
    come_down(dice, course, 0 if course.roof else 4)
    colours = dice.one_of([Id.YELLOW_ORB], [Id.YELLOW_ORB], [Id.PINK_ORB], [Id.YELLOW_ORB, Id.PINK_ORB])
    colours += [Id.RED_ORB] * (not course.roof and dice.chance(0.3))
    pieces = [dice.one_of(*colours) for _ in range(dice.scaled(1, 3))]
    climb = int(Id.PINK_ORB not in pieces and not course.roof and not course.mini and dice.chance(0.4))
    top = min(course.floor + 1 + climb * (len(pieces) - 1), _highest_floor(course))
    moves.orbs(course, pieces, climb, max(top - dice.between(0, 2), 0), dice.chance(0.3))
    course.rest(2)


def flips(dice: Dice, course: DashCourse) -> None:
    """To the ceiling, for a phrase or two, and back."""
    come_down(dice, course, 2)
    piece = dice.one_of(None, None, Id.BLUE_PAD, Id.BLUE_ORB, Id.SPIDER_PAD, Id.SPIDER_ORB)
    moves.flip(course, piece, dice.between(8, 9), 9)
    for _ in range(dice.between(0 if piece else 1, 2)):
        dice.one_of(*_UPSIDE_DOWN)(dice, course)
    moves.flip(course, piece, run=9)


def swoops(dice: Dice, course: DashCourse) -> None:
    come_down(dice, course, 3)
    _climb(course, 3)
    moves.swoop(course, 9)
    spike_rows(dice, course)
    moves.flip(course, run=9)


def hills(dice: Dice, course: DashCourse) -> None:
    come_down(dice, course, 0 if course.roof else 3)
    moves.ramp(course, _rise(dice, course, 1, 3), dice.one_of(Id.SLOPE, Id.GENTLE_SLOPE))
    course.rest(6)
    if course.window < 25 and not course.mini and dice.chance(0.5):
        moves.thorny_mound(course)
    else:
        moves.spikes(course)
    course.rest(4)
    moves.ramp(course, -dice.between(1, course.floor), dice.one_of(Id.SLOPE, Id.GENTLE_SLOPE))
    _breathe(dice, course)


def dashes(dice: Dice, course: DashCourse) -> None:
    moves.dash(course, round(dice.between(7, 11) * course.pace))


def dives(dice: Dice, course: DashCourse) -> None:
    course.rest(1)
    moves.dive(course)
    _breathe(dice, course)


def teleports(dice: Dice, course: DashCourse) -> None:
    if course.floor < machines.TELEPORT_RISE:
        come_down(dice, course, 2)
        machines.teleport(course, dice.between(course.floor + machines.TELEPORT_RISE, _highest_floor(course)))
        spike_rows(dice, course)
    machines.teleport(course, dice.between(0, course.floor - machines.TELEPORT_RISE))


def duets(dice: Dice, course: DashCourse) -> None:
    come_down(dice, course)
    sides = (True, True), (True, False), (False, True)
    machines.twins(course, [dice.one_of(*sides) for _ in range(dice.between(2, 3))])


def moving_decks(dice: Dice, course: DashCourse) -> None:
    come_down(dice, course, 3)
    _climb(course, 2)
    course.rest(2)
    move, least, most = dice.one_of((machines.lift, 2, 3), (machines.drawbridge, 4, 6), (machines.ferry, 6, 9))
    move(course, dice.between(least, most))


def ambushes(dice: Dice, course: DashCourse) -> None:
    for _ in range(dice.between(1, 2)):
        machines.falling(course, dice.one_of(Id.MONSTER, Id.SPIKE))
    _breathe(dice, course)


def vaults(dice: Dice, course: DashCourse) -> None:
    """Steps that only a robot can take."""
    come_down(dice, course, 3)
    course.rest(2)
    rise = 1 if course.mini else 2 if course.window > 15 else 3
    moves.platform(course, course.floor + rise, round(7 * course.pace))


def short_hops(dice: Dice, course: DashCourse) -> None:
    for _ in range(dice.between(1, 2)):
        course.rest(2)
        moves.short_hop(course)
        _breathe(dice, course)


def _gap(dice: Dice, course: DashCourse) -> int:
    easy, hard = {Id.SHIP: (5, 3), Id.UFO: (6, 4), Id.WAVE: (4, 2), Id.SWING: (6, 4)}[course.vehicle]
    return max(dice.scaled(easy, hard), math.floor(easy - (easy - hard) * dice.difficulty))


def _tip(dice: Dice) -> Id:
    return dice.one_of(Id.BLOCK, Id.SPIKE, Id.SPIKE, Id.SMALL_SAW)


def _other_side(dice: Dice, course: DashCourse, gap: int) -> int:
    """The lowest row of an opening that lies across the middle from where the body is."""
    spare = course.corridor - gap
    margin = dice.between(0, (spare - 1) // 2)
    return margin if course.line > course.corridor / 2 else spare - margin


def gates(dice: Dice, course: DashCourse) -> None:
    tip, width = _tip(dice), dice.between(1, 3)
    for _ in range(dice.between(2, 3)):
        gap = _gap(dice, course)
        moves.gate(course, _other_side(dice, course, gap), gap, width, tip)


def slalom(dice: Dice, course: DashCourse) -> None:
    """Towers from the floor and from the ceiling in turn."""
    tip = _tip(dice)
    for _ in range(dice.between(2, 3)):
        gap = _gap(dice, course) + 1
        low = 0 if course.line > course.corridor / 2 else course.corridor - gap
        moves.gate(course, low, gap, dice.between(1, 2), tip)


def _winding(dice: Dice, course: DashCourse, gap: int) -> list[int]:
    """The lowest rows of a tunnel that goes up and down by turns."""
    spare = course.corridor - gap
    lows, slope = [dice.between(0, spare)], dice.one_of(-1, 1)
    for _ in range(dice.between(8, 14) if course.vehicle is Id.WAVE else dice.between(3, 6)):
        slope *= -1 if not 0 <= lows[-1] + slope <= spare else 1
        lows.append(lows[-1] + slope)
    return lows


def chutes(dice: Dice, course: DashCourse) -> None:
    gap = _gap(dice, course) + 1
    piece = Id.GENTLE_SPIKED_SLOPE if dice.chance(0.2, 0.6) else Id.GENTLE_SLOPE
    moves.chute(course, _winding(dice, course, gap), gap, Id.SLOPE if course.vehicle is Id.WAVE else piece)


def shutters(dice: Dice, course: DashCourse) -> None:
    for _ in range(dice.between(1, 2)):
        gap = _gap(dice, course)
        low = _other_side(dice, course, gap)
        machines.shutter(course, low, gap, -2 if low + gap / 2 < course.corridor / 2 else 2)


def cave(dice: Dice, course: DashCourse) -> None:
    gap, is_wave = _gap(dice, course) + 1, course.vehicle is Id.WAVE
    lows = _winding(dice, course, gap)
    width = dice.scaled(2, 1) if is_wave else round(dice.scaled(4, 2) * course.pace)
    moves.tunnel(course, lows, gap, width, dice.one_of(Id.BLOCK, Id.SPIKE))


def islands(dice: Dice, course: DashCourse) -> None:
    """Saws or blocks in the body's way, with room to pass on at least one side."""
    piece = dice.one_of(Id.LARGE_SAW, Id.SAW, Id.BLOCK)
    for _ in range(dice.between(2, 3)):
        row = min(max(round(course.line) + dice.between(-1, 0), 1), course.corridor - 2)
        moves.approach(course, row + (3.5 if row < course.corridor / 2 else -2.5))
        if piece is Id.BLOCK:
            course.fill(piece, 0, row, 3)
            course.put(Id.SPIKE, 1, row + 1)
            course.put(Id.SPIKE, 1, row - 1, hanging=True)
        else:
            course.put(piece, 1, row)
        course.run(3)


def inverted_flight(dice: Dice, course: DashCourse) -> None:
    moves.doorway(course, Id.GRAVITY_UP)
    slalom(dice, course)
    moves.doorway(course, Id.GRAVITY_DOWN)


def strips(dice: Dice, course: DashCourse) -> None:
    piece = dice.one_of(Id.SPIKE, Id.SPIKE, Id.SMALL_SPIKE, Id.SMALL_SAW)
    for _ in range(dice.between(2, 4)):
        moves.strip(course, dice.between(2, 6), 0, piece, dice.chance(0.15))


def ridges(dice: Dice, course: DashCourse) -> None:
    for _ in range(dice.between(2, 3)):
        moves.strip(course, dice.between(2, 4), dice.scaled(1, 3))


def bridges(dice: Dice, course: DashCourse) -> None:
    moves.bridge(course, dice.between(4, 8))


_UPSIDE_DOWN = (spike_rows, spike_rows, saws, steps, hops, orb_chain, pads, hills)
_FLYING = (gates, gates, slalom, cave, chutes, islands, shutters)
_ON_FOOT = (spike_rows, saws, drop, hops, hops, hills, teleports, moving_decks, ambushes)
MOTIFS: dict[Id, tuple[DashMotif, ...]] = {
    Id.CUBE: (*_ON_FOOT, steps, low_roofs, pads, orb_chain, orb_chain, flips, flips, swoops, dashes, dives, duets),
    Id.ROBOT: (*_ON_FOOT, vaults, vaults, short_hops, short_hops),
    Id.SHIP: (*_FLYING, inverted_flight),
    Id.UFO: (*_FLYING, inverted_flight),
    Id.WAVE: _FLYING,
    Id.SWING: _FLYING,
    Id.BALL: (strips, strips, ridges, bridges),
    Id.SPIDER: (strips, strips, ridges, bridges),
}
