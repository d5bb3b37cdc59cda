"""A course is all the levels of a run, in the form in which kernels move a body through them and let it look.

It works under any rule set. Kernels that take a course are compiled once for each.
"""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.model import Level
from sandbox.games.gde.brain.senses import Feeling, feelings
from sandbox.games.gde.engines.picture import Picture, picture_of
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import DEAD, WON, State
from sandbox.games.gde.rules.training import Grain, Terrains, TrainingRules
from sandbox.kernels.decorators import Record, inner, inner_method
from sandbox.storage.errors import UserError

MAX_CELLS = 400_000  # of all the levels of a run

PLACE = np.dtype(
    [
        ("level", np.int64),  # its number in the course
        ("finish", np.int64),  # px
        ("origin", np.int64),  # the picture's column for x = 0
        ("decisions", np.int64),  # no attempt has more
        ("records", np.int64),  # in one of its states
        ("sky_row", np.int64),
        ("shuns_doubts", np.int64),  # If so, a run ends where it meets what the rules cannot honour.
    ]
)
"""Where one level lies in a course."""

VIEW = np.dtype(
    [
        ("column", np.int32),  # in the picture
        ("row", np.int32),  # of the body's feet
        ("floor", np.int32),  # below this row, eyes see solid ground
        ("ceiling", np.int32),  # and so they do from this row up
        ("memory", np.int32),  # a bit for each memory that is on
        ("memory_after", np.int32),
        ("motion", np.int32),  # alike for bodies at the same height and speed
        ("progress", np.int32),  # px. Only a trace keeps it, and no creature is told.
        ("felt", np.uint16),  # a bit for each Feeling that holds
        ("up", np.int8),  # rows for each step of an eye, which is negative when upside down
        ("rise", np.int8),
        ("mode", np.int8),  # the vehicle
        ("has_choice", np.bool_),
        ("button", np.bool_),  # as decided
    ],
    align=True,
)
"""An observation: all that a creature can know at one decision, and what it then decided."""

States = NDArray[Any]
"""A row for each state, with room for the longest of a course."""

FLYING = 1 << Feeling.SHIP | 1 << Feeling.UFO | 1 << Feeling.WAVE | 1 << Feeling.SWING
"""A view's `felt` has one of these bits while the button steers the body through the air."""

_advance = inner_method(Terrains.advance)
_locate = inner_method(Terrains.locate)
_motion = inner_method(Terrains.motion)
_likeness = inner_method(Terrains.likeness)


class Course(NamedTuple):
    terrains: Terrains
    places: NDArray[Any]  # a PLACE for each level
    starts: States
    picture: Picture


def training_of(level: Level) -> TrainingRules:
    training = rules_of(level).training
    if training is None:
        raise UserError(f"Creatures cannot be trained under the rules of {level.name}.")
    return training


def check_length(levels: Sequence[Level]) -> None:
    if sum(level.cells for level in levels) > MAX_CELLS:
        raise UserError(f"The levels of this run can have at most {MAX_CELLS:,} cells of length in all.")


@functools.lru_cache(maxsize=4)
def course_of(levels: tuple[Level, ...]) -> Course:
    """The levels must share one rule set."""
    training = training_of(levels[0])
    places = np.zeros(len(levels), PLACE)
    picture, places["origin"] = picture_of(levels, *training.patches(levels))
    places["level"] = np.arange(len(levels))
    places["finish"] = [level.finish for level in levels]
    places["decisions"] = [training.most_decisions(level) for level in levels]
    places["sky_row"] = [training.sky_row(level) for level in levels]
    starts = [rules_of(level).start(level, None) for level in levels]
    places["records"] = [len(start) for start in starts]
    rows = np.zeros((len(levels), places["records"].max()), starts[0].dtype)
    for row, start in zip(rows, starts, strict=True):
        row.view(np.uint8)[: start.nbytes] = start.view(np.uint8)
    return Course(training.join(levels), places, rows, picture)


def new_states(course: Course, count: int) -> States:
    return np.zeros((count, course.starts.shape[1]), course.starts.dtype)


@inner
def advance(course: Course, place: Record, state: State) -> int:
    """Moves a state on to its next decision, and returns its progress in px. That is the finish only if it has won."""
    progress = _advance(course.terrains, place.level, place.finish, state)
    if state[0].doubt and place.shuns_doubts:
        state[0].status = DEAD
    return int(place.finish if state[0].status == WON else min(progress, place.finish - 1))


@inner
def look(course: Course, place: Record, state: State, view: Record) -> None:
    """Fills in all of a view but the memory, the progress and the decision."""
    body = state[0]
    _locate(course.terrains, body, course.picture.row_height, view)
    view.column += place.origin
    view.felt = feelings(body)
    view.mode = body.mode
    view.motion = motion_of(course, state)


@inner
def motion_of(course: Course, state: State) -> int:
    return _motion(course.terrains, state) & 0x7FFF_FFFF


@inner
def likeness(course: Course, place: Record, state: State, grain: Grain) -> int:
    return _likeness(course.terrains, place.level, state, grain)
