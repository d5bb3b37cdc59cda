"""What a rule set is to the rest of GDE, and the record of a body that it moves."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from levels.model import Level
from levels.pieces import SEES_BOXES, SEES_SPIKES
from sandbox.games.gde.rules.script import NO_SCRIPT, Script
from sandbox.games.gde.rules.training import TrainingRules
from sandbox.games.polygons import Point
from sandbox.kernels.decorators import Record, inner

GROUNDED, AIRBORNE, DEAD, WON = range(4)

Bodies = NDArray[Any]
"""An array of a `body_type`."""
Place = tuple[int, int]

HITBOX = np.dtype([*((side, np.float64) for side in ("left", "right", "bottom", "top")), ("role", np.int64)])
"""The box round a piece, in px, and its Role: whether it is a solid, a hazard, a pad, an orb or a portal."""


class Area(NamedTuple):
    """A part of a level, in px, with y upwards from the ground."""

    left: float
    right: float
    bottom: float
    top: float


class Outline(NamedTuple):
    corners: list[Point]  # in px, with y downwards from the ground
    colour: str  # the name of one of the theme's


def body_type(length: DTypeLike, *own_fields: tuple[str, DTypeLike]) -> np.dtype[Any]:
    """A body before one tick. Only its rule set reads `own_fields`, which hold all else that a step depends on."""
    fields: list[tuple[str, DTypeLike]] = [
        ("tick", np.int32),
        ("x", length),  # its centre, in px
        ("y", length),  # its underside
        ("floor", length),  # of its corridor
        ("ceiling", length),  # 0 where there is no corridor
        ("angle", np.float32),  # degrees clockwise
        ("status", np.int8),
        ("held", np.bool_),  # the button, during this tick
        ("has_choice", np.bool_),  # whether the button is read now, and matters
        ("is_steered", np.bool_),  # whether the button matters between choices too
        ("mode", np.int8),  # its vehicle; 0 is the cube
        ("upside_down", np.bool_),
        ("size", np.int8),  # px across
    ]
    return np.dtype([*fields, *own_fields], align=True)


@inner
def _no_rise(body: Record) -> int:
    return 0


@inner
def _usual_speed(body: Record) -> int:
    return 1


@dataclass(frozen=True, eq=False)
class RuleSet:
    """`step`, `sight`, `rise` and `speed` are parts of kernels. Every run must end, whatever the button does."""

    ticks_per_second: int
    ticks_per_decision: int  # people and creatures can change the button on every so many ticks
    terrain_of: Callable[[Level], Any]
    """The level in the form that `step` and `sight` take."""
    start: Callable[[Level, Place | None], Bodies]
    """An array of one body: at the level's start, or as near to that place as one can stand."""
    step: Callable[[Any, int, Record], None]
    """(terrain, finish, body): moves the body on by one tick, by its `held`."""
    sight: Callable[[Any, Record, int, int, int], bool]
    """(terrain, body, sees, dx, dy): whether such an eye of that body is on."""
    rise: Callable[[Record], int] = _no_rise
    """(body): its speed away from its own floor, in cells a second, rounded up."""
    sees: int = SEES_BOXES | SEES_SPIKES
    """A bit for each kind of thing that its levels hold for an eye to see."""
    vehicles: int = 1
    """A body's `mode` is below this."""
    script: Script = NO_SCRIPT
    training: TrainingRules | None = None
    """Without this, its levels can be played but not trained on."""
    speed: Callable[[Record], int] = _usual_speed
    """(body): its forward speed, from 0 for the slowest to 4, where 1 is the usual one."""
    hitboxes: Callable[[Level], NDArray[Any]] = lambda level: np.zeros(0, HITBOX)
    """A HITBOX for each piece that acts on a body. They are all that a batch of environments shows of the level."""
    outlines: Callable[[Level, Area], Iterable[Outline]] = lambda level, area: ()
    """The pieces in an area, from back to front, for a frame that is drawn without Qt."""
