"""Sorts the objects that triggers change into parts, and works out how far along the level each part can get."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.dash.objects import objects_of
from levels.dash.trigger_kinds import Does
from levels.dash.triggers import Trigger, Triggers
from levels.model import Level
from sandbox.games.gde.rules.dash.body import BLOCK, TICKS_PER_SECOND, UNIT
from sandbox.games.gde.rules.dash.building.areas import Areas
from sandbox.games.gde.rules.dash.building.props import Props, Rows, exact, radius_of
from sandbox.games.gde.rules.dash.stage.easing import OVERSHOOTING
from sandbox.games.gde.rules.dash.stage.tables import BUNCH, MEMBER, PART
from sandbox.games.gde.rules.dash.terrain import REACH, SLOPE, SPIKED_SLOPE

FASTEST = 2.6 * UNIT * TICKS_PER_SECOND  # No body gets further in a second, even with the nudges of stairs.
MOST_GROWTH = 32.0  # A run in which a piece is scaled by more than this is doubted.
_MOST_IN_A_BUNCH = 16
_WIDEST_GAP = 6 * BLOCK


@dataclass
class Freedom:
    """These are bounds on what triggers can do to a group or a part."""

    left: float = 0
    right: float = 0
    anyhow: float = 0  # all of its moves, along and up, added together
    pivots: set[int] = field(default_factory=set)  # the rows of the objects that it may swing round or spread from
    swivels: bool = False
    growth: float = 1  # It is more than 1 for whatever is scaled at all.

    def add(self, other: "Freedom") -> None:
        self.left += other.left
        self.right += other.right
        self.anyhow += other.anyhow
        self.pivots = set(sorted(self.pivots | other.pivots)[:2])  # With two it could be anywhere.
        self.swivels |= other.swivels
        self.growth = min(self.growth * other.growth, MOST_GROWTH)


class Parts:
    def __init__(self, level: Level, found: Triggers, triggers: list[Trigger]) -> None:
        self._level = level
        self._groups = found.groups
        self.areas = Areas(found)
        honoured = [trigger for trigger in triggers if trigger.kind.does != Does.DOUBT]
        self.jumps_along = any(map(sends_along, honoured))
        self._freedom: dict[int, Freedom] = defaultdict(Freedom)
        for trigger in honoured:
            if trigger.kind.moves:
                self._freedom[trigger.target].add(self._freedom_from(trigger))
        self.toggled = {trigger.target for trigger in honoured if trigger.kind.toggles}
        self.faded = {each.target for each in honoured if each.kind.does == Does.FADE}
        self._followers = {each.target for each in honoured if each.kind.does == Does.FOLLOW_BODY}
        self._in_areas = {each.target for each in honoured if each.kind.does == Does.AREA}
        self._changed = self.toggled | self.faded | set(self._freedom)
        self._height_numbers: dict[int, int] = {}
        self.numbers: dict[frozenset[int], int] = {}
        """Each part is given by the groups of its objects that triggers change.

        Objects that follow the body move by their own height, so there a negative number stands for that as well.
        """

    def of_groups(self, groups: Iterable[int]) -> int:
        changed = frozenset(self._changed.intersection(groups))
        return self.numbers.setdefault(changed, len(self.numbers)) if changed else -1

    def of_props(self, rows: Rows) -> NDArray[np.int32]:
        """A piece that only fades is in no part, so that a body meets it just as it does where nothing fades."""
        parts = self.of_rows(rows)
        only_fade = self.faded - self.toggled - set(self._freedom)
        parts[np.isin(parts, [part for groups, part in self.numbers.items() if groups <= only_fade])] = -1
        return parts

    def of_rows(self, rows: Rows) -> NDArray[np.int32]:
        if not self._changed:
            return np.full(len(rows), -1, np.int32)
        memberships, places = np.unique(self._groups.membership_of_row[rows], return_inverse=True)
        groups = [self._groups.memberships[each] for each in memberships.tolist()]
        follows = [not self._followers.isdisjoint(each) for each in groups]
        parts = np.array([-1 if follows[n] else self.of_groups(each) for n, each in enumerate(groups)], np.int32)[
            places
        ]
        followers = np.flatnonzero(np.array(follows, bool)[places])
        heights = exact(objects_of(self._level, self._level.obstacles[rows[followers]])["y"])
        for index, height in zip(followers.tolist(), heights.tolist(), strict=True):
            height_number = self._height_numbers.setdefault(height, ~len(self._height_numbers))
            name = (groups[places[index]] & self._changed) | {height_number}
            parts[index] = self.numbers.setdefault(name, len(self.numbers))
        return parts

    def link_to_area_parents(self, props: Props, rows: Rows) -> None:
        in_areas = [number for groups, number in self.numbers.items() if not self._in_areas.isdisjoint(groups)]
        numbers = np.flatnonzero(np.isin(props["part"], in_areas))
        if len(numbers):
            parents = objects_of(self._level, self._level.obstacles[self._groups.area_parents(rows[numbers])])
            for axis in "xy":
                props[f"parent_{axis}"][numbers] = exact(parents[axis]) - props[axis][numbers]

    def freedom_of(self, groups: Iterable[int]) -> Freedom:
        total = Freedom()
        for group in groups:
            if group in self._freedom:
                total.add(self._freedom[group])
        return total

    def start_of(self, row: int) -> tuple[int, int]:
        x, y = exact(objects_of(self._level, self._level.obstacles[[row]])[["x", "y"]].item()).tolist()
        return x, y

    def table(self) -> NDArray[Any]:
        """Gives a PART for each, as yet without bunches and markers. Ask once all parts are known."""
        freedoms = list(map(self.freedom_of, self.numbers))
        swivels = np.array([each.swivels for each in freedoms], bool)
        heights = list(self._height_numbers)
        table = np.zeros(len(freedoms), PART)
        table["swivel"] = np.where(swivels, swivels.cumsum() - 1, -1)
        table["most_growth"] = [each.growth for each in freedoms]
        table["height"] = [heights[~min(groups)] if min(groups) < 0 else 0 for groups in self.numbers]
        return table

    def ranges(self, bunches: NDArray[Any]) -> NDArray[np.float64]:
        """Gives the least and the greatest x from which a body could ever meet each bunch."""
        freedoms = list(map(self.freedom_of, self.numbers))
        pivots = {row: self._pivot_at(row) for row in {min(each.pivots) for each in freedoms if each.pivots}}
        ranges = [
            _range_of(x, y, half_width, freedoms[part], pivots)
            for x, y, half_width, part in bunches[["x", "y", "half_width", "part"]].tolist()
        ]
        spans: NDArray[np.float64] = np.array(ranges, float).reshape(-1, 2) + np.array([-REACH, REACH])
        return spans

    def _pivot_at(self, row: int) -> tuple[int, int, Freedom]:
        return *self.start_of(row), self.freedom_of(self._groups.of_row(row))

    def _freedom_from(self, trigger: Trigger) -> Freedom:
        does = trigger.kind.does
        if does in (Does.ROTATE, Does.SCALE):
            pivots = {row for row, count in map(self._groups.main_row, trigger.marks) if count == 1}
            return Freedom(pivots=pivots, swivels=True, growth=_growth_from(trigger) if does == Does.SCALE else 1)
        left, right, up = self._extent_of(trigger)
        if trigger.fires_again:
            left, right, up = (length and length * math.inf for length in (left, right, up))
        if trigger.number("30") in OVERSHOOTING:
            left, right, up = 2 * (left - right), 2 * (right - left), 2 * up
        return Freedom(left, right, max(right, -left) + up)

    def _extent_of(self, trigger: Trigger) -> tuple[float, float, float]:
        """Says how far one firing can move a group to the left, to the right, and up or down."""
        number = trigger.number
        across = up = math.inf
        if trigger.kind.does == Does.FOLLOW_BODY:
            across = 0
        elif trigger.kind.does == Does.FOLLOW:
            across = math.inf if number("72") else 0
        elif trigger.kind.does == Does.AREA:
            across = up = max(map(abs, self.areas.shifts_of(trigger)))
        elif number("100") and not number("394"):
            across = 0 if number("101") == 2 else math.inf
        elif not number("394"):
            up = math.inf if number("59") else abs(number("29")) * UNIT
            across = number("28") * UNIT
            if number("58") and not number("544"):
                seconds = math.inf if self.jumps_along or number("10") < 0 else number("10") + 0.02
                across = FASTEST * seconds * (number("143") or 1)
            return min(across, 0), max(across, 0), up
        return -across, across, up


def sends_along(trigger: Trigger) -> bool:
    """Says whether it is a teleport that can change a body's x."""
    return trigger.kind.does in (Does.TELEPORT, Does.SEND) and any(trigger.marks) and not trigger.number("352")


def _growth_from(scale: Trigger) -> float:
    """It leaves room for an easing that overshoots."""
    sizes = [(scale.number(key) or 1, scale.number(divides)) for key, divides in (("150", "153"), ("151", "154"))]
    largest = max(1 / size if divides else size for size, divides in sizes)
    return MOST_GROWTH if scale.fires_again else min(1.5 * max(largest, 1), MOST_GROWTH)


def _range_of(
    x: int, y: int, half_width: int, freedom: Freedom, pivots: dict[int, tuple[int, int, Freedom]]
) -> tuple[float, float]:
    if not freedom.pivots:
        return x - half_width + freedom.left, x + half_width + freedom.right
    pivot_x, pivot_y, pivot = pivots[min(freedom.pivots)]
    drift = freedom.anyhow + pivot.anyhow
    if len(freedom.pivots | pivot.pivots) > 1 or (drift and freedom.growth > 1):  # Growth can multiply a move.
        return -math.inf, math.inf
    arm = math.hypot(x - pivot_x, y - pivot_y) * _spread_of(freedom.growth) + half_width + drift
    return pivot_x + pivot.left - arm, pivot_x + pivot.right + arm


def _spread_of(growth: Any) -> Any:
    """A matrix whose entries stay within `growth` makes no length more than twice that much longer."""
    return growth * (1 + (growth > 1))


def bunches_of(props: Props, parts: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Returns the bunches of the props that are in parts, and their members. `parts` is the table of PART."""
    numbers = np.flatnonzero(props["part"] >= 0)
    numbers = numbers[np.lexsort((props["x"][numbers], props["part"][numbers]))]
    moving = props[numbers]
    radius = radius_of(moving).clip(max=1e14) * parts["most_growth"][moving["part"]]
    members = np.zeros(len(numbers), MEMBER)
    members["x"] = moving["x"]
    members["y"] = moving["y"]
    members["reach"] = np.ceil(radius * (1 + np.isin(moving["kind"], (SLOPE, SPIKED_SLOPE))))
    members["number"] = numbers

    is_apart = (np.diff(moving["part"], prepend=-1) != 0) | (np.diff(moving["x"], prepend=0) > _WIDEST_GAP)
    places = np.arange(len(members))
    firsts = np.flatnonzero((places - np.maximum.accumulate(places * is_apart)) % _MOST_IN_A_BUNCH == 0)
    bunches = np.zeros(len(firsts), BUNCH)
    bunches["part"] = moving["part"][firsts]
    bunches["first"] = firsts
    bunches["end"] = np.append(firsts, len(members))[1:]
    for axis, half in (("x", "half_width"), ("y", "half_height")):
        low = np.minimum.reduceat(members[axis] - members["reach"], firsts)
        high = np.maximum.reduceat(members[axis] + members["reach"], firsts)
        bunches[axis] = (low + high) // 2
        bunches[half] = (high - low) // 2 + 2
    turning = parts["swivel"][bunches["part"]] >= 0
    spread = _spread_of(parts["most_growth"][bunches["part"]])
    radius = np.ceil(np.sqrt(bunches["half_width"] ** 2.0 + bunches["half_height"] ** 2.0) * spread)
    bunches["half_width"][turning] = bunches["half_height"][turning] = radius[turning]
    return bunches, members
