"""Arithmetic on tables of obstacles. Nothing here changes its arguments."""

from bisect import bisect_left, bisect_right

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levels.errors import LevelError
from levels.model import CELL, HALF_CELL, KIND, MAX_OBSTACLES, Obstacles, X, Y, sort_keys
from levels.pieces import KINDS, by_kind

Place = tuple[int, int]
"""An obstacle's centre x and underside y."""
Point = tuple[float, float]

_UPSIDE_DOWN = by_kind(lambda piece: KINDS[piece.upside_down or piece.name])


def place_at(x: float, y: float, through: Place = (HALF_CELL, 0)) -> Place:
    """The cell that holds a point, on the grid that has a cell at `through`. It is never behind or below the start."""
    left, floor = (through[0] - HALF_CELL) % CELL, through[1] % CELL
    return left + HALF_CELL + CELL * max(int((x - left) // CELL), 0), floor + CELL * max(int((y - floor) // CELL), 0)


def line(start: Place, end: Place, brush: Obstacles) -> Obstacles:
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1])) // CELL
    cells = np.linspace((0, 0), np.subtract(end, start) / CELL, steps + 1).round()
    return stamped(brush, start + CELL * cells)


def rectangle(corner: Place, opposite: Place, brush: Obstacles) -> Obstacles:
    xs, ys = (np.arange(min(ends), max(ends) + 1, CELL) for ends in zip(corner, opposite, strict=True))
    if len(xs) * len(ys) > MAX_OBSTACLES:
        raise LevelError(f"A rectangle fills at most {MAX_OBSTACLES:,} cells. Fill a smaller one.")
    return stamped(brush, np.column_stack([xs.repeat(len(ys)), np.tile(ys, len(xs))]))


def stamped(brush: Obstacles, places: ArrayLike) -> Obstacles:
    """A copy of `brush`, which is one obstacle in the first cell, at each of `places`."""
    offsets = np.asarray(places, np.int32) - (HALF_CELL, 0)
    rows = brush.repeat(len(offsets), axis=0)
    rows[:, [X, Y]] += offsets
    return rows


def painted(rows: Obstacles, fresh: Obstacles) -> Obstacles:
    """`fresh` takes the place of whatever is at exactly the same spots. `rows` must be sorted."""
    (left, _), (right, _) = bounds(fresh)
    first, last = bisect_left(rows[:, X], left), bisect_right(rows[:, X], right)
    near = rows[first:last]
    spots, taken = sort_keys(near * (1, 1, 0)), np.sort(sort_keys(fresh * (1, 1, 0)))
    spared = near[taken.take(taken.searchsorted(spots), mode="clip") != spots]
    return np.concatenate([rows[:first], spared, fresh, rows[last:]])


def without(rows: Obstacles, gone: Obstacles) -> Obstacles:
    """`rows` must be sorted. Of identical obstacles, only as many go as `gone` lists."""
    keys, leaving = sort_keys(rows), np.sort(sort_keys(gone), kind="stable")
    positions = keys.searchsorted(leaving) + np.arange(len(leaving)) - leaving.searchsorted(leaving)
    present = positions < len(keys)
    present[present] = keys[positions[present]] == leaving[present]
    return dropping(rows, positions[present])


def dropping(rows: Obstacles, positions: NDArray[np.intp]) -> Obstacles:
    """Several times quicker than `np.delete`."""
    kept = np.ones(len(rows), np.bool_)
    kept[positions] = False
    return rows.compress(kept, axis=0)


def around(rows: Obstacles, corner: Point, opposite: Point) -> NDArray[np.intp]:
    """The positions of those that are `touching`, in sorted `rows`. `corner` is the left one."""
    first, last = bisect_left(rows[:, X], corner[0] - CELL), bisect_right(rows[:, X], opposite[0] + CELL)
    return first + np.flatnonzero(touching(rows[first:last], corner, opposite))


def touching(rows: Obstacles, corner: Point, opposite: Point) -> NDArray[np.bool_]:
    """Which obstacles' cells meet a rectangle, or hold a point that is given twice."""
    (left, right), (low, high) = (sorted(ends) for ends in zip(corner, opposite, strict=True))
    xs, ys = rows[:, X], rows[:, Y]
    return (xs > left - HALF_CELL) & (xs <= right + HALF_CELL) & (ys > low - CELL) & (ys <= high)


def crossed(rows: Obstacles, start: Point, end: Point) -> NDArray[np.bool_]:
    """Which obstacles' cells a straight line passes through."""
    hit = touching(rows, start, end)
    dx, dy = end[0] - start[0], end[1] - start[1]
    aside = (rows[hit, X] - start[0]) * dy - (rows[hit, Y] + HALF_CELL - start[1]) * dx
    hit[hit] = np.abs(aside) <= HALF_CELL * (abs(dx) + abs(dy))
    return hit


def bounds(rows: Obstacles) -> tuple[Place, Place]:
    """The lower left and upper right places."""
    xs, ys = rows[:, X], rows[:, Y]
    return (int(xs.min()), int(ys.min())), (int(xs.max()), int(ys.max()))


def widened(corner: Point, opposite: Point, margin: float) -> tuple[Point, Point]:
    (left, right), (low, high) = (sorted(ends) for ends in zip(corner, opposite, strict=True))
    return (left - margin, low - margin), (right + margin, high + margin)


def flipped(rows: Obstacles, upside_down: bool) -> Obstacles:
    """Of a classic level."""
    result = mirrored(rows, bounds(rows), upside_down)
    if upside_down:
        result[:, KIND] = _UPSIDE_DOWN[rows[:, KIND]]
    return result


def moved(rows: Obstacles, dx: int, dy: int) -> Obstacles:
    result = rows.copy()
    result[:, X] += dx
    result[:, Y] += dy
    return result


def mirrored(rows: Obstacles, within: tuple[Place, Place], upside_down: bool) -> Obstacles:
    """Only their places."""
    axis, result = Y if upside_down else X, rows.copy()
    result[:, axis] = within[0][axis] + within[1][axis] - rows[:, axis]
    return result
