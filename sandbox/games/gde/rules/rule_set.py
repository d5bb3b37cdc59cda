"""What a rule set is to the rest of GDE, and the record of a body that it moves."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from levels.model import Level
from levels.pieces import SEES_BOXES, SEES_SPIKES
from sandbox.games.gde.rules.script import NO_SCRIPT, Script
from sandbox.games.gde.rules.training import TrainingRules
from sandbox.kernels.decorators import Record, inner

GROUNDED, AIRBORNE, DEAD, WON = range(4)

Bodies = NDArray[Any]
"""An array of a `body_type`."""
Place = tuple[int, int]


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


@dataclass(frozen=True, eq=False)
class RuleSet:
    """`step`, `sight` and `rise` are parts of kernels. Every run must come to an end, whatever the button does."""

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
