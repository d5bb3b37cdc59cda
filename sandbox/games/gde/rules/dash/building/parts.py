"""Sorts the objects that triggers change into parts, and works out how far along the level each part can get."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.dash.groups import Groups
from levels.dash.objects import objects_of
from levels.dash.trigger_kinds import TARGET, Does
from levels.dash.triggers import Trigger
from levels.model import Level
from sandbox.games.gde.rules.dash.body import BLOCK, TICKS_PER_SECOND, UNIT
from sandbox.games.gde.rules.dash.building.props import Props, Rows, exact, radius_of
from sandbox.games.gde.rules.dash.stage.easing import OVERSHOOTING
from sandbox.games.gde.rules.dash.stage.tables import BUNCH, MEMBER
from sandbox.games.gde.rules.dash.terrain import REACH, SLOPE, SPIKED_SLOPE

FASTEST = 2.6 * UNIT * TICKS_PER_SECOND  # No body gets further in a second, even with the nudges of stairs.
_MOST_IN_A_BUNCH = 16
_WIDEST_GAP = 6 * BLOCK


@dataclass
class Freedom:
    """These are bounds on what triggers can do to a group or a part."""

    left: float = 0
    right: float = 0
    anyhow: float = 0  # all of its moves, along and up, added together
    pivots: set[int] = field(default_factory=set)  # the rows of the objects that it may swing round
    swivels: bool = False

    def add(self, other: "Freedom") -> None:
        self.left += other.left
        self.right += other.right
        self.anyhow += other.anyhow
        self.pivots |= other.pivots
        self.swivels |= other.swivels


class Parts:
    def __init__(self, level: Level, groups: Groups, triggers: list[Trigger]) -> None:
        self._level = level
        self._groups = groups
        honoured = [trigger for trigger in triggers if trigger.kind.does != Does.DOUBT]
        jumps_along = any(each.kind.does == Does.TELEPORT and each.named(each.kind.marks) for each in honoured)
        self._freedom: dict[int, Freedom] = defaultdict(Freedom)
        for trigger in honoured:
            for group in trigger.named(trigger.kind.moves):
                self._freedom[group].add(self._freedom_from(trigger, jumps_along))
        self.toggled = {group for trigger in honoured for group in trigger.named(trigger.kind.toggles)}
        self.faded = {group for each in honoured if each.kind.does == Does.FADE for group in each.named((TARGET,))}
        self._changed = self.toggled | self.faded | set(self._freedom)
        self.numbers: dict[frozenset[int], int] = {}
        """Each part is given by the groups of its objects that triggers change."""

    def of_groups(self, groups: Iterable[int]) -> int:
        changed = frozenset(self._changed.intersection(groups))
        return self.numbers.setdefault(changed, len(self.numbers)) if changed else -1

    def of_rows(self, rows: Rows) -> NDArray[np.int32]:
        if not self._changed:
            return np.full(len(rows), -1, np.int32)
        memberships, places = np.unique(self._groups.membership_of_row[rows], return_inverse=True)
        parts = [self.of_groups(self._groups.memberships[each]) for each in memberships.tolist()]
        return np.array(parts, np.int32)[places]

    def freedom_of(self, groups: Iterable[int]) -> Freedom:
        total = Freedom()
        for group in self._freedom.keys() & set(groups):
            total.add(self._freedom[group])
        return total

    def start_of(self, row: int) -> tuple[int, int]:
        x, y = exact(objects_of(self._level, self._level.obstacles[[row]])[["x", "y"]].item()).tolist()
        return x, y

    def ranges(self, bunches: NDArray[Any]) -> NDArray[np.float64]:
        """Gives the least and the greatest x from which a body could ever meet each bunch."""
        freedoms = list(map(self.freedom_of, self.numbers))
        ranges = [self._range_of(bunch, freedoms[bunch["part"]]) for bunch in bunches]
        spans: NDArray[np.float64] = np.reshape(ranges, (-1, 2)) + np.array([-REACH, REACH])
        return spans

    def _range_of(self, bunch: Any, freedom: Freedom) -> tuple[float, float]:
        if not freedom.pivots:
            return bunch["x"] - bunch["half_width"] + freedom.left, bunch["x"] + bunch["half_width"] + freedom.right
        row = min(freedom.pivots)
        pivot = self.freedom_of(self._groups.of_row(row))
        if freedom.pivots | pivot.pivots != {row}:
            return -math.inf, math.inf
        x, y = self.start_of(row)
        arm = math.hypot(bunch["x"] - x, bunch["y"] - y) + bunch["half_width"] + freedom.anyhow + pivot.anyhow
        return x + pivot.left - arm, x + pivot.right + arm

    def _freedom_from(self, trigger: Trigger, jumps_along: bool) -> Freedom:
        if trigger.kind.does == Does.ROTATE:
            centres = map(self._groups.first_row, trigger.named(trigger.kind.marks))
            return Freedom(pivots={row for row, count in centres if count == 1}, swivels=True)
        across = trigger.number("28") * UNIT
        up = math.inf if trigger.number("59") else trigger.number("29") * UNIT
        if trigger.number("58"):
            seconds = math.inf if jumps_along else trigger.number("10") + 0.02
            across = FASTEST * seconds * (trigger.number("143") or 1)
        if trigger.fires_again and (trigger.is_spawned or trigger.is_a_piece):
            across = across and across * math.inf
            up = up and math.inf
        if trigger.number("30") in OVERSHOOTING:
            return Freedom(-2 * abs(across), 2 * abs(across), 2 * (abs(across) + abs(up)))
        return Freedom(min(across, 0), max(across, 0), abs(across) + abs(up))


def bunches_of(props: Props, swivels: NDArray[np.bool_]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Returns the bunches of the props that are in parts, and their members. `swivels` says which parts may turn."""
    numbers = np.flatnonzero(props["part"] >= 0)
    numbers = numbers[np.lexsort((props["x"][numbers], props["part"][numbers]))]
    moving = props[numbers]
    members = np.zeros(len(numbers), MEMBER)
    members["x"] = moving["x"]
    members["y"] = moving["y"]
    members["reach"] = np.ceil(radius_of(moving).clip(max=1e14)) * (1 + np.isin(moving["kind"], (SLOPE, SPIKED_SLOPE)))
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
    turning = swivels[bunches["part"]]
    radius = np.ceil(np.sqrt(bunches["half_width"] ** 2.0 + bunches["half_height"] ** 2.0))
    bunches["half_width"][turning] = bunches["half_height"][turning] = radius[turning]
    return bunches, members
