"""Stochastic gradient descent (SGD) on the squared error of a linear model.

The model predicts `weights · x`. For one example at a time, in the order given, every weight moves a little in the
direction that lowers that example's error: `weights += rate * error * x`. This is also called the delta rule, or least
mean squares. One pass over all the examples is an epoch, which the interface calls a cycle. A `DescentRule` can add the
usual refinements: momentum, weight decay, gradient clipping, a schedule for the rate and early stopping.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.kernels.decorators import inner, kernel

Floats = NDArray[np.float64]

CONSTANT, DECAYING, ADAPTIVE = range(3)
SCHEDULES = {"constant": CONSTANT, "decaying": DECAYING, "adaptive": ADAPTIVE}

_DECAY = 0.1
_SPEED_UP = 1.1
_SLOW_DOWN = 0.5
_RUNAWAY = 1000.0  # times the loss of the starting weights or of zero weights, whichever is worse


class DescentRule(NamedTuple):
    """The hyperparameters. Zero turns off `clip`, `momentum`, `penalty` and `tolerance`."""

    rate: float  # the learning rate
    cycles: int  # how many epochs
    capped: bool = True  # the rate is at most 1 / |x|^2, so a step never overshoots its own example
    schedule: int = CONSTANT  # how the rate changes from one epoch to the next
    clip: float = 0.0  # gradient clipping: the longest that error * x may be
    momentum: float = 0.0  # the share of each step that carries on into the next
    penalty: float = 0.0  # weight decay, or L2
    tolerance: float = 0.0  # early stopping: it ends once an epoch lowers the loss by less than this share


class Descent(NamedTuple):
    """A learning curve. It has a row for the start, and one for each epoch that did not diverge."""

    path: Floats  # the weights
    losses: Floats  # their mean squared error
    diverged: bool

    @property
    def weights(self) -> Floats:
        last: Floats = self.path[-1]
        return last


class _Workspace(NamedTuple):
    """The arrays that the kernel fills, since it allocates none."""

    path: Floats
    losses: Floats
    velocity: Floats  # the last step, for momentum


def descend(start: Floats, inputs: Floats, targets: Floats, rule: DescentRule) -> Descent:
    """Fits `inputs @ weights` to `targets`."""
    space = _new_workspace(rule, len(start))
    diverged = np.zeros(1, np.bool_)
    rows = _descend_each(start[None].copy(), inputs[None].copy(), targets[None].copy(), rule, space, diverged)
    return Descent(space.path[:rows], space.losses[:rows], bool(diverged[0]))


def descend_many(
    starts: Floats, inputs: Floats, targets: Floats, rule: DescentRule
) -> tuple[Floats, NDArray[np.bool_]]:
    """Solves one problem for each first index. Returns the final weights, and which problems diverged."""
    weights = starts.copy()
    diverged = np.zeros(len(starts), np.bool_)
    _descend_each(weights, inputs.copy(), targets.copy(), rule, _new_workspace(rule, starts.shape[1]), diverged)
    return weights, diverged


def _new_workspace(rule: DescentRule, size: int) -> _Workspace:
    return _Workspace(np.empty((rule.cycles + 1, size)), np.empty(rule.cycles + 1), np.empty(size))


@kernel
def _descend_each(
    weights: Floats, inputs: Floats, targets: Floats, rule: DescentRule, space: _Workspace, diverged: NDArray[np.bool_]
) -> int:
    """Leaves the last problem's learning curve in `space`, and returns how many rows it has."""
    rows = 0
    for each in range(len(weights)):
        rows, diverged[each] = _run_epochs(weights[each], inputs[each], targets[each], rule, space)
    return rows


@inner
def _run_epochs(
    weights: Floats, inputs: Floats, targets: Floats, rule: DescentRule, space: _Workspace
) -> tuple[int, bool]:
    """Trains `weights` in place. Returns how many rows of the learning curve it filled, and whether it diverged."""
    for index in range(len(weights)):
        space.velocity[index] = 0.0
    _copy(weights, space.path[0])
    space.losses[0] = _mean_squared_error(weights, inputs, targets)
    loss_of_zero_weights = dot(targets, targets) / max(len(targets), 1)
    runaway_loss = _RUNAWAY * max(space.losses[0], loss_of_zero_weights)
    rate = rule.rate
    for epoch in range(1, rule.cycles + 1):
        for example in range(len(targets)):
            _step(weights, space.velocity, inputs[example], targets[example], rate, rule)
        loss = _mean_squared_error(weights, inputs, targets)
        if not loss <= runaway_loss:  # written so that NaN counts too
            _copy(space.path[epoch - 1], weights)
            return epoch, True
        _copy(weights, space.path[epoch])
        space.losses[epoch] = loss

        loss_before = space.losses[epoch - 1]
        if rule.tolerance > 0.0 and loss_before - loss <= rule.tolerance * loss_before:
            return epoch + 1, False
        if rule.schedule == DECAYING:
            rate = rule.rate / (1.0 + _DECAY * epoch)
        elif rule.schedule == ADAPTIVE:  # known as the bold driver
            rate *= _SPEED_UP if loss < loss_before else _SLOW_DOWN
    return rule.cycles + 1, False


@inner
def _step(weights: Floats, velocity: Floats, x: Floats, target: float, rate: float, rule: DescentRule) -> None:
    """Learns from one example. The gradient of half its squared error is -error * x."""
    error = target - dot(weights, x)
    squared_length = dot(x, x)
    if rule.capped:
        rate = capped_step(rate, squared_length)
    if rule.clip > 0.0 and error * error * squared_length > rule.clip * rule.clip:
        error = math.copysign(rule.clip / math.sqrt(squared_length), error)
    for index in range(len(weights)):
        downhill = error * x[index] - rule.penalty * weights[index]
        velocity[index] = rule.momentum * velocity[index] + rate * downhill
        weights[index] += velocity[index]


@inner
def capped_step(rate: float, squared_length: float) -> float:
    """Limits the rate to 1 / |x|^2, at which one step fits its example exactly."""
    return 1.0 / squared_length if rate * squared_length > 1.0 else rate


@inner
def _mean_squared_error(weights: Floats, inputs: Floats, targets: Floats) -> float:
    total = 0.0
    for example in range(len(targets)):
        error = targets[example] - dot(weights, inputs[example])
        total += error * error
    return total / max(len(targets), 1)


@inner
def dot(left: Floats, right: Floats) -> float:
    total = 0.0
    for index in range(len(left)):
        total += left[index] * right[index]
    return total


@inner
def _copy(source: Floats, target: Floats) -> None:
    for index in range(len(source)):
        target[index] = source[index]
