"""Finds two places that no eye can tell apart, and from which the way to the finish differs."""

from collections.abc import Iterator

import numpy as np

from levels.model import CELL, HALF_CELL, KIND, TURN, Level, X, Y
from sandbox.games.gde.brain.senses import DX_RANGE, DY_RANGE
from sandbox.games.gde.diagnosis import Diagnosis
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import GROUNDED, Place
from sandbox.games.gde.rules.trajectory import Trajectory
from sandbox.games.gde.solver.state_graph import JUMP, SLIDE, graph_of

_NEAR = 6 * CELL  # from where the leaders go wrong
_MOST_COMPARED = 5000

Pair = tuple[Place, Place]
"""The place where the way goes up, and the one where it stays down."""


def look_alikes(diagnosis: Diagnosis, leader: Trajectory, way: Trajectory, reach: int) -> Pair | None:
    """One of them is where the `leader` goes wrong. `way` wins, and `reach` is how far ahead an eye can be."""
    level = diagnosis.level
    pairs = _opposite_choices(level, diagnosis.x) if rules_of(level).has_graph else _opposite_lanes(level, leader, way)
    for _, (up, down) in zip(range(_MOST_COMPARED), pairs, strict=False):
        if _in_view(level, up, reach) == _in_view(level, down, reach) and _boxes_agree(level, up, down, reach):
            return up, down
    return None


def differ_in_spikes(level: Level, pair: Pair, reach: int) -> bool:
    """Whether a person can tell look-alikes apart, by which way the spikes point."""
    up, down = (_in_view(level, place, reach, by_eye=False) for place in pair)
    return up != down


def _in_view(level: Level, place: Place, reach: int, by_eye: bool = True) -> set[tuple[int, ...]]:
    x, y = place
    rows = level.between(x + DX_RANGE[0] - HALF_CELL + 1, x + reach + HALF_CELL)[:, : TURN + 1].copy()
    rows[:, [X, Y]] -= np.array(place, rows.dtype)
    rows = rows[(rows[:, Y] > DY_RANGE[0] - CELL) & (rows[:, Y] <= DY_RANGE[1])]
    if by_eye:
        rows[:, KIND] = level.kinds_by_eye(rows)
    return {(max(-y, DY_RANGE[0]),), *map(tuple, rows.tolist())}


def _boxes_agree(level: Level, one: Place, other: Place, reach: int) -> bool:
    """Pieces that were laid alike may be of different sizes, or have moved by the time that a body comes."""
    boxes = rules_of(level).hitboxes(level)
    sides = np.column_stack([boxes[side] for side in ("left", "bottom", "right", "top")]).astype(float)
    low, high = (DX_RANGE[0], DY_RANGE[0]), (reach, DY_RANGE[1])
    views = []
    for place in (one, other):
        near = (sides - np.tile(place, 2)).clip(np.tile(low, 2), np.tile(high, 2)).round()
        is_seen = (near[:, :2] < near[:, 2:]).all(axis=1)
        views.append(set(map(tuple, np.column_stack([near, boxes["role"]])[is_seen].tolist())))
    return views[0] == views[1]


def _opposite_choices(level: Level, near_x: int) -> Iterator[Pair]:
    """A state where only a jump wins and one where only sliding does, equally far from the next obstacle."""
    graph, centres = graph_of(level), level.obstacles[:, X]
    wins = np.where(graph.successor < 0, -graph.successor, graph.reach[graph.successor.clip(0)]) >= level.finish
    forced = np.flatnonzero(wins[:, JUMP] != wins[:, SLIDE])
    xs, ys, jumps = graph.x_of(forced), graph.y[forced], wins[forced, JUMP]
    gaps, distances = centres.take(centres.searchsorted(xs), mode="clip") - xs, np.abs(xs - near_x)
    for one in np.argsort(distances, kind="stable")[: np.count_nonzero(distances <= _NEAR)]:
        for other in np.flatnonzero((jumps != jumps[one]) & (ys == ys[one]) & (gaps == gaps[one])):
            up, down = (one, other) if jumps[one] else (other, one)
            yield (int(xs[up]), int(ys[up])), (int(xs[down]), int(ys[down]))


def _opposite_lanes(level: Level, leader: Trajectory, way: Trajectory) -> Iterator[Pair]:
    """Without a graph, one is where the leader last stood on the way. At the other, the way takes its lane."""

    def way_at(x: float) -> np.void:
        body: np.void = way.bodies[min(int(way_xs.searchsorted(x)), way.ticks)]
        return body

    way_xs, last_x = np.ascontiguousarray(way.bodies["x"]), leader.end_x
    ticks = min(leader.ticks, way.ticks)
    standing = np.flatnonzero(leader.status[:ticks] == GROUNDED)
    on_way = standing[(way.status[standing] == GROUNDED) & (np.abs(way.y[standing] - leader.y[standing]) < 1)]
    if not len(on_way) or on_way[-1] == standing[-1]:
        return
    x, y = (round(float(each)) for each in leader.points[on_way[-1]])
    lane_x, lane_y = leader.points[standing[-1]].tolist()
    ahead, rows = level.between(x, last_x), level.obstacles
    if not len(ahead):
        return
    for other_x in rows[(rows[:, Y : TURN + 1] == ahead[0, Y : TURN + 1]).all(axis=1), X].tolist():
        shift = other_x - int(ahead[0, X])
        if shift and abs(way_at(lane_x + shift)["y"] - lane_y) < abs(way_at(lane_x)["y"] - lane_y) - HALF_CELL:
            here, there = (x, y), (x + shift, y)
            yield (here, there) if way_at(lane_x)["y"] > lane_y else (there, here)
