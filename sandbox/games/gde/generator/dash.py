"""Seeded, winnable Dash levels: chapters of motifs, each with its own vehicle, size, speed and colour."""

from dataclasses import replace

from levels.errors import LevelError
from levels.model import Level
from sandbox.games.gde.generator import dash_moves as moves
from sandbox.games.gde.generator.classic import MIN_LENGTH
from sandbox.games.gde.generator.dash_course import FLYERS, JUMPERS, DashCourse, Id
from sandbox.games.gde.generator.dash_motifs import MOTIFS, come_down
from sandbox.games.gde.generator.interface import Generator
from sandbox.games.gde.generator.motifs import Dice
from sandbox.games.gde.rules.trajectory import follow
from sandbox.games.gde.solver.verdict import is_winnable

MAX_LENGTH = 10_000

_FIRST_COLUMN, _LAST_CELLS = 9, 3
_EASIEST_WINDOW, _HARDEST_WINDOW = 40, 10  # ticks of room that presses are planned with, at difficulty 0 and 1
_TRIES = 8  # at a motif that fits into what is left
_DRAFTS = 50
_PRACTICE_CELLS = 130
_PRACTICE_DIFFICULTY = 0.4
_VEHICLES = (*[Id.CUBE] * 4, Id.SHIP, Id.SHIP, Id.BALL, Id.UFO, Id.WAVE, Id.ROBOT, Id.SPIDER, Id.SWING)
_SPEEDS = (Id.SLOW, Id.NORMAL, Id.FAST, Id.FASTER, Id.FASTEST)


def generate(seed: int, length: int, difficulty: float = 0.5) -> Level:
    """`length` is in cells, from the start to the finish. `difficulty` runs from 0 to 1."""
    if not MIN_LENGTH <= length <= MAX_LENGTH:
        raise LevelError(f"A generated Dash level is {MIN_LENGTH} to {MAX_LENGTH:,} cells long, not {length:,}.")
    if not 0 <= difficulty <= 1:
        raise LevelError(f"A generated level's difficulty is from 0 to 1, not {difficulty}.")
    dice = Dice(seed, difficulty)
    for _ in range(_DRAFTS):
        level = draft(dice, f"Generated {seed}", length)
        if not follow(level, ()).won and is_winnable(level):
            return level
    raise LevelError(f"Seed {seed} gave no winnable level. Try another.")


def draft(dice: Dice, name: str, length: int) -> Level:
    """Winnable by its measurements, but not yet proved to be."""
    window = _EASIEST_WINDOW * (_HARDEST_WINDOW / _EASIEST_WINDOW) ** dice.difficulty
    course = DashCourse(dice.between(0, 35) / 36, window, pen=_FIRST_COLUMN)
    chapter_end, misfits = course.pen + dice.between(1, 30), 0
    while misfits < _TRIES:
        trial, is_new_chapter = replace(course, records=[]), course.pen >= chapter_end and misfits < _TRIES // 2
        if is_new_chapter:
            _begin_chapter(dice, trial)
        dice.one_of(*MOTIFS[trial.vehicle])(dice, trial)
        if trial.pen > length - _LAST_CELLS:
            misfits += 1
            continue
        if is_new_chapter:
            chapter_end = course.pen + round(dice.between(30, 60) * trial.pace)
        course.records += trial.records
        course, misfits = replace(trial, records=course.records), 0
    return course.finished(name, length)


def _begin_chapter(dice: Dice, course: DashCourse) -> None:
    vehicle = dice.one_of(*(each for each in _VEHICLES if each is not course.vehicle))
    size = Id.MINI if dice.chance(0.15, 0.3) else Id.FULL_SIZE
    speed = dice.one_of(*_SPEEDS[: dice.scaled(3, 5)]) if dice.chance(0.3, 0.7) else Id.NORMAL
    present = (course.speed, Id.MINI if course.mini else Id.FULL_SIZE)
    portals = [each for each in (speed, size) if each not in present]
    course.recolour(dice.between(0, 35) / 36)
    if course.vehicle in JUMPERS:
        come_down(dice, course, 2)
        for piece in portals:
            moves.portal(course, piece)
            course.run(1)
        moves.portal(course, vehicle)
        course.rest(5)
    else:
        moves.doorway(course, *portals, vehicle)
    course.thorns = vehicle in FLYERS and dice.chance(0.3, 0.8)


GENERATOR = Generator(
    generate=lambda seed, length, difficulty, dead_ends: generate(seed, length, difficulty),
    practice_level=lambda seed: generate(seed, _PRACTICE_CELLS, _PRACTICE_DIFFICULTY),
    min_length=MIN_LENGTH,
    max_length=MAX_LENGTH,
)
