"""How high the following camera looks. It needs no Qt."""

from typing import Any

import numpy as np

from levels.model import CELL
from sandbox.games.gde.rules.trajectory import Trajectory
from sandbox.kernels.decorators import Record

_GLIDE_TICKS = 130  # of Dash's


def camera_height(bodies: Record) -> Any:
    """The height for the camera to glide towards, for one body or an array: its own, or its corridor's middle."""
    return np.where(bodies["ceiling"] == 0, bodies["y"] + CELL, (bodies["floor"] + bodies["ceiling"]) / 2)


def glided_height(trajectory: Trajectory, ticks: float, reach: int = _GLIDE_TICKS, looks_ahead: bool = False) -> float:
    """A weighted mean of `camera_height` near that moment, so that the camera glides and needs no memory."""
    moments = np.arange(int(ticks) - reach, int(ticks) + 2 + reach * looks_ahead)
    weights = np.maximum(reach - np.abs(moments - ticks), 0) * (looks_ahead or np.clip(ticks + 1 - moments, 0, 1))
    first = min(max(moments[0], 0), trajectory.ticks)
    heights = camera_height(trajectory.bodies[first : moments[-1] + 1])
    return float(heights.take(moments - first, mode="clip") @ weights / weights.sum())
