"""The ticks of a run on which the button counts, and what it does there to each vehicle."""

import functools

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.brain.senses import VEHICLE_FEELINGS, Feeling
from sandbox.games.gde.rules.rule_set import GROUNDED
from sandbox.games.gde.rules.trajectory import Trajectory

Ticks = NDArray[np.intp]
Flags = NDArray[np.bool_]

_FLYING_MODES = [VEHICLE_FEELINGS.index(each) for each in (Feeling.SHIP, Feeling.UFO, Feeling.WAVE, Feeling.SWING)]
_NOT_DONE = {Feeling.CUBE: "did not jump", Feeling.BALL: "did not flip", Feeling.UFO: "did not flap"}


@functools.lru_cache(maxsize=2)
def choice_ticks(trajectory: Trajectory) -> Ticks:
    """A flyer always has a choice. Other vehicles have one on the ground, and where they start a press in the air."""
    bodies = trajectory.bodies
    ticks = np.flatnonzero(trajectory.has_choice)
    if not len(ticks):
        return np.zeros(1, np.intp)
    touches_down = np.logical_or.reduceat(trajectory.status == GROUNDED, ticks)
    flies = np.isin(bodies["mode"][ticks], _FLYING_MODES)
    counts = touches_down | flies | ~bodies["is_steered"][ticks] | np.isin(ticks, press_ticks(trajectory))
    counts[0] = True
    chosen: Ticks = ticks[counts]
    return chosen


@functools.lru_cache(maxsize=2)
def choosing(trajectory: Trajectory, ticks_per_decision: int) -> Flags:
    """Says for each tick whether the decision that governs it was a choice."""
    is_choice = np.zeros(trajectory.ticks // ticks_per_decision + 1, bool)
    is_choice[choice_ticks(trajectory) // ticks_per_decision] = True
    return is_choice.repeat(ticks_per_decision)[: len(trajectory.bodies)]


def press_ticks(trajectory: Trajectory) -> Ticks:
    """Returns the tick on which each press begins."""
    held = np.array(trajectory.jumps, np.intp)
    starts: Ticks = held[np.diff(held, prepend=-2) > 1]
    return starts


def decision_tick(trajectory: Trajectory, tick: int) -> int:
    """Returns the last tick up to this one on which the brain had a choice."""
    ticks = choice_ticks(trajectory)
    return int(ticks[max(int(np.searchsorted(ticks, tick, "right")) - 1, 0)])


def deed(trajectory: Trajectory, tick: int) -> str:
    """Says what the body did with a choice, in words that can follow "it"."""
    later = np.flatnonzero(trajectory.has_choice[tick + 1 :])
    until_next = trajectory.bodies[tick : tick + 1 + (later[0] if len(later) else trajectory.ticks)]
    body = until_next[0]
    vehicle = VEHICLE_FEELINGS[body["mode"]]
    was_held = tick > 0 and trajectory.bodies["held"][tick - 1]
    if not body["held"]:
        return _NOT_DONE.get(vehicle, "let go" if was_held else "left the button up")
    if vehicle in (Feeling.SHIP, Feeling.WAVE):
        return "flew down" if body["upside_down"] else "flew up"
    if vehicle == Feeling.UFO:
        return "kept the button down" if was_held else "flapped"
    if not (until_next["status"] == GROUNDED).any():
        return "pressed in the air"
    if vehicle == Feeling.CUBE:
        return "jumped"
    after = trajectory.bodies[min(tick + len(until_next) + 1, trajectory.ticks)]
    return "flipped" if after["upside_down"] != body["upside_down"] else "kept the button down"
