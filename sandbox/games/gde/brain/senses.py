"""How far a brain can see, and what it feels of its own body. It has no clock, and does not know where it is."""

from enum import IntEnum
from typing import Any

import numpy as np

from sandbox.games.gde.brain.genome import EYE_DEPTH, EYE_HEIGHT, EYE_REACH, EYE_STEP, FAR_REACH
from sandbox.games.gde.rules.rule_set import GROUNDED
from sandbox.kernels.decorators import Record, inner

DX_RANGE = (-EYE_REACH * EYE_STEP, EYE_REACH * EYE_STEP)  # px from the body's centre
FAR_DX_RANGE = (DX_RANGE[0], FAR_REACH * EYE_STEP)  # with long sight
DY_RANGE = (-EYE_DEPTH * EYE_STEP, EYE_HEIGHT * EYE_STEP)  # px from its feet
FASTEST_RISE = 40  # cells a second, up or down, that a sense can ask about


class Feeling(IntEnum):
    """What a sense tells. Runs and edited creatures store these numbers, so a new one goes at the end."""

    CUBE = 0
    SHIP = 1
    BALL = 2
    UFO = 3
    WAVE = 4
    GROUNDED = 5
    BUTTON = 6  # it is still down from the last decision
    RISING = 7  # away from its own floor, at more than `value` cells a second, which may be negative
    RECALL = 8  # the memory whose id is `value` was on after the last decision
    ROBOT = 9
    SPIDER = 10
    SWING = 11


VEHICLE_FEELINGS = (
    *(Feeling.CUBE, Feeling.SHIP, Feeling.BALL, Feeling.UFO, Feeling.WAVE),
    *(Feeling.ROBOT, Feeling.SPIDER, Feeling.SWING),
)
"""The feeling of being each vehicle, by a body's `mode`. From the robot on, the two numbers differ."""

# Kernels take plain numbers.
RISING = int(Feeling.RISING)
RECALL = int(Feeling.RECALL)
_GROUNDED = int(Feeling.GROUNDED)
_BUTTON = int(Feeling.BUTTON)
_ROBOT = int(Feeling.ROBOT)
_ROBOT_MODE = VEHICLE_FEELINGS.index(Feeling.ROBOT)


@inner
def feeling_of_mode(mode: Any) -> Any:
    """Gives a kernel what VEHICLE_FEELINGS gives Python."""
    return mode if mode < _ROBOT_MODE else mode - _ROBOT_MODE + _ROBOT


@inner
def feelings(body: Record) -> int:
    """Sets the bit of each Feeling that holds, leaving out RISING and RECALL, which depend on a sense's value."""
    vehicle = 1 << feeling_of_mode(np.int64(body.mode))
    grounded = (body.status == GROUNDED) << _GROUNDED
    button = body.held << _BUTTON
    return int(vehicle | grounded | button)
