"""Where a Dash run begins: at the level's start, or part of the way through it."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.dash.pieces import Role
from levels.model import HALF_CELL, Level
from sandbox.games.gde.rules.dash.body import CUBE, PX, corridor_floor, corridor_height, flies, half_of, new_body, up_of
from sandbox.games.gde.rules.dash.items import CUBE_PORTAL, GRAVITY_UP, MINI_PORTAL, SLOWEST, WAVE_PORTAL
from sandbox.games.gde.rules.dash.pose import show
from sandbox.games.gde.rules.dash.terrain import pieces_of
from sandbox.games.gde.rules.rule_set import AIRBORNE, GROUNDED, Bodies, Place
from sandbox.games.gde.solver.dash.findings import findings_in
from sandbox.kernels.decorators import Record


def start(level: Level, place: Place | None) -> Bodies:
    bodies = new_body(level.start)
    if place:
        x = min(max(int(place[0]), 0), level.finish - 1) * PX
        if not _take_after_path(level, bodies, x):
            _pass_portals(level, bodies[0], x)
        bodies["exact_x"] = x
        _settle(level, bodies[0], (int(place[1]) + HALF_CELL) * PX)
    show(bodies[0], level.finish)
    return bodies


def _take_after_path(level: Level, bodies: Bodies, x: int) -> bool:
    """Gives the body what the solver's path has at x, or else where it ends. Returns whether the path gets to x."""
    path = findings_in(level).bodies
    there = path[max(int(np.searchsorted(path["exact_x"], x, "right")) - 1, 0)]
    for name in ("mode", "speed", "mini", "upside_down", "exact_floor", "exact_x"):
        bodies[name] = there[name]
    return bool(path["exact_x"][-1] >= x)


@functools.lru_cache(maxsize=1)
def _portals_of(level: Level) -> NDArray[Any]:
    pieces = pieces_of(level)
    portals: NDArray[Any] = pieces[pieces["role"] == Role.PORTAL]
    return portals.take(np.argsort(portals["x"], kind="stable"))


def _pass_portals(level: Level, body: Record, x: int) -> None:
    """As if the body went through every portal between it and x."""
    portals = _portals_of(level)
    first, last = np.searchsorted(portals["x"], [body["exact_x"], x])
    for kind, y in portals[first:last][["kind", "y"]].tolist():
        if kind <= WAVE_PORTAL:
            body["mode"], body["exact_floor"] = kind - CUBE_PORTAL, corridor_floor(kind - CUBE_PORTAL, y)
        elif kind <= GRAVITY_UP:
            body["upside_down"] = kind == GRAVITY_UP
        elif kind < SLOWEST:
            body["mini"] = kind == MINI_PORTAL
        else:
            body["speed"] = kind - SLOWEST


def _settle(level: Level, body: Record, y: int) -> None:
    """A flier stays at y, and the others drop to what is under them. From inside a pile, it is the top of it."""
    pieces, up, half, mode = pieces_of(level), up_of(body), half_of(body), int(body["mode"])
    lowest = int(body["exact_floor"]) + half
    highest = np.inf if mode == CUBE else lowest + corridor_height(mode) - 2 * half
    solids = pieces[(pieces["role"] == Role.SOLID) & (abs(pieces["x"] - body["exact_x"]) < pieces["half_width"] + half)]
    # From here on, heights are of the body's centre, and grow away from its own floor.
    ground, roof = sorted((up * lowest, up * highest))
    reach = solids["half_height"] + half
    spans = sorted(zip((up * solids["y"] - reach).tolist(), (up * solids["y"] + reach).tolist(), strict=True))
    wanted = min(max(up * y, ground), roof)
    surface = max([ground, *(top for bottom, top in spans if bottom < wanted and top <= roof)])
    height = wanted if flies(mode) or surface == -np.inf else surface
    for bottom, top in spans:
        if bottom < height < top:
            height = top
    if height > roof:  # that pile hangs from the roof
        height = wanted
        for bottom, top in sorted(spans, key=lambda span: -span[1]):
            if bottom < height < top:
                height = max(bottom, ground)
    body["exact_y"], body["grounded"] = up * height, height == ground or any(height == top for _, top in spans)
    body["status"] = GROUNDED if body["grounded"] else AIRBORNE
