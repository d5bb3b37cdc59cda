"""Turns the triggers that matter into the stage's tables."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import chain, pairwise, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.dash.objects import objects_of
from levels.dash.trigger_keys import KEYS
from levels.dash.trigger_kinds import CENTRE, Does
from levels.dash.triggers import Trigger, Triggers
from levels.model import Level
from sandbox.games.gde.rules.dash.body import BLOCK, LONG_AGO, TICKS_PER_SECOND
from sandbox.games.gde.rules.dash.building.gates import Gates
from sandbox.games.gde.rules.dash.building.parts import Parts, bunches_of
from sandbox.games.gde.rules.dash.building.props import Props, exact
from sandbox.games.gde.rules.dash.stage.tables import (
    ACTION,
    BRANCH,
    FIRST_CHANNEL,
    FLAG,
    MARKER,
    MOST_WAITING,
    NEVER,
    NUMBER,
    OPACITY,
    PLACE,
    SPAN,
    SWIVEL,
    TRIGGER,
)

Tables = dict[str, NDArray[Any]]

_STRETCH_SHIFT = 21  # A stretch is 52 units long.
_MOST_LISTED = 1 << 21  # bunches in all stretches together
_MOST_ACTIONS = 1024
_MOST_ACTIONS_FOR_SHOW = 8192
_PATIENCE = 1 << 20  # The busiest real levels take a small share of these two.
_EFFORT_A_TICK = 1_500
_SHOW_FACTOR = 32
_ORDERED_SPEED = 311.58 / TICKS_PER_SECOND  # units a tick, at which an ordered spawn walks along its triggers
_LONGEST_FOLLOW_DELAY = 2 * TICKS_PER_SECOND
_PORTAL_WITH_ITS_OWN_EXIT = 747
_INDICES = [name for name in TRIGGER.names or () if TRIGGER[name] == np.int32]
_TIMES = "spawned", "touched"  # These counts hold a tick.


class _Numbering(dict[Any, int]):
    """It gives each new key the next number."""

    def __missing__(self, key: Hashable) -> int:
        return self.setdefault(key, len(self))


class StageBuilder:
    """It fills in the stage's fields of the terrain's `header`, and makes its `fixed` and `changing` tables."""

    def __init__(
        self, level: Level, found: Triggers, chosen: list[Trigger], parts: Parts, header: NDArray[Any]
    ) -> None:
        self._level = level
        self._found = found
        self._chosen = chosen
        self._parts = parts
        self._header = header
        self._trigger_numbers = {trigger: number for number, trigger in enumerate(chosen)}
        self._lists: list[Iterable[int]] = []
        self._flags = _Numbering({number: number for number in range(header["use_flags"][0])})
        self._markers = _Numbering()  # by row, and whether that object alone stands for its group
        self._counts = _Numbering()
        self._spans: dict[Hashable, int] = {}
        self._branches: list[tuple[int, int, int]] = []
        self._block_markers: dict[int, list[int]] = {}
        self.opacity_slots = _Numbering()
        self.busiest_stretch = 0
        self.channel_count = 0
        self.fixed: Tables = {}
        self.changing: Tables = {}

    def build(
        self,
        props: Props,
        doubt_of: Callable[[str], int],
        horizons: list[tuple[int, int]],
        for_show: set[Trigger] | None,
    ) -> None:
        """Each horizon is an x and the doubt that a body raises there.

        `for_show` has the triggers that cannot change a run. If it is None, what is left behind stops.
        """
        gates = Gates(self._found.passed, self._trigger_numbers, [x for x, _ in horizons])
        self.channel_count = len(gates.channels)
        self._reserve_counts()
        triggers = self._trigger_table(doubt_of, horizons, is_for_show=for_show is not None)
        triggers["new_channel"] = [gates.channels.get(each, 0) for each in triggers["new_channel"].tolist()]
        markers = self._marker_table()

        # All parts are known from here on.
        parts = self._parts.table()
        bunches, members = bunches_of(props, parts)
        parts["first_bunch"] = bunches["part"].searchsorted(np.arange(len(parts)))
        parts["end_bunch"] = bunches["part"].searchsorted(np.arange(len(parts)), side="right")
        parts["has_marker"][markers["part"][markers["part"] >= 0]] = True
        ranges = self._parts.ranges(bunches)
        if self._header["may_turn_back"]:
            ranges[:] = -np.inf, np.inf
        self._list_stretches(ranges)
        last_xs = np.where(parts["has_marker"], np.inf, -np.inf)
        np.maximum.at(last_xs, bunches["part"], ranges[:, 1])
        self._link(triggers, last_xs if for_show is None else np.full(len(parts), np.inf))
        swivels = parts["swivel"] >= 0
        self._header["last_slant"] = max(self._header["last_slant"][0], _last_slant(props, bunches, swivels, ranges))
        room = self._set_limits(triggers, gates, for_show)

        lists = [list(each) for each in self._lists]
        ends = np.cumsum([0, *map(len, lists)], dtype=np.int32)
        self._header["channel_spans"] = len(lists)
        self.fixed = {
            "triggers": triggers,
            "branches": np.array(self._branches, BRANCH),
            "numbers": np.array([number for each in lists for number in each], np.int32).view(NUMBER),
            "spans": np.array([*pairwise(ends), *gates.spans], SPAN),
            "markers": markers,
            "parts": parts,
            "bunches": bunches,
            "members": members,
            "gates": gates.table,
        }
        self.changing = self._first_state(swivels, room, bool(len(triggers)))

    def _reserve_counts(self) -> None:
        """These counts are found by their place, and not through a trigger."""
        delays = [each.number("91") for each in self._chosen if each.kind.does == Does.FOLLOW_BODY]
        delay = min(int(TICKS_PER_SECOND * max([0, *delays])), _LONGEST_FOLLOW_DELAY)
        first_height = FIRST_CHANNEL + self.channel_count
        height_count = delay and delay + 1
        self._header[["first_height", "height_count"]] = first_height, height_count
        self._counts.update({("reserved", number): number for number in range(first_height + height_count)})

    def _trigger_table(
        self, doubt_of: Callable[[str], int], horizons: list[tuple[int, int]], is_for_show: bool
    ) -> NDArray[Any]:
        triggers = np.zeros(len(self._chosen) + len(horizons), TRIGGER)
        triggers[_INDICES] = -1
        triggers["last_x"] = NEVER
        triggers["does"] = Does.DOUBT
        triggers["doubt"][len(self._chosen) :] = [doubt for _, doubt in horizons]
        names = defaultdict(list)
        for name, (number, usual) in KEYS.items():
            names[str(number)].append(name)
            triggers[name] = usual
        for trigger, record in zip(self._chosen, triggers, strict=False):
            for key in trigger.keys.keys() & names.keys():
                for name in names[key]:
                    record[name] = trigger.number(key, KEYS[name][1])
            # For show it moves decoration too, where going beyond what Dash honours does no harm.
            is_harmless = is_for_show and trigger.kind.does != Does.DOUBT
            record["doubt"] = 0 if is_harmless else doubt_of(trigger.kind.name)
            self._describe(trigger, record)
        return triggers

    def _describe(self, trigger: Trigger, record: Any) -> None:
        kind = trigger.kind
        record["does"] = kind.does
        record["part"] = self._parts.of_groups(trigger.groups & self._parts.toggled)
        record["target"] = trigger.target
        record["centre"] = trigger.name_in(CENTRE)
        record["has_own_exit"] = trigger.object_id == _PORTAL_WITH_ITS_OWN_EXIT
        if trigger.spawned_with:
            leftmost = self._found.groups.leftmost_spawned.get(trigger.spawned_with, trigger.x)
            record["lag"] = (trigger.x - leftmost) / _ORDERED_SPEED
        if not trigger.fires_again and (trigger.is_spawned or trigger.is_a_piece):
            record["spent_flag"] = self._flags["spent", trigger.row]
        if trigger.minds_every_touch:
            record["touched_at"] = self._counts["touched", trigger.row]
        if kind.does == Does.DOUBT:
            return
        if kind.toggles:
            record["off_flag"] = self._flags["off", trigger.target]
        if kind.does == Does.FADE:
            record["opacity_slot"] = self.opacity_slots[trigger.target]
        if kind.does == Does.AREA:
            self._parts.areas.describe(trigger, record)
        for name, (row, count) in zip(
            ("marker", "start_marker"), map(self._found.groups.main_row, trigger.marks), strict=False
        ):
            if count:
                record[name] = self._markers[row, count == 1]
        self._name_items(trigger, record)

    def _name_items(self, trigger: Trigger, record: Any) -> None:
        kind = trigger.kind
        if kind.does == Does.SEQUENCE:
            record["item"] = self._counts["steps", trigger.row]
        for key in kind.writes:
            record["item"] = self._counts["item", trigger.name_in(key)]
        for name, key, type_key in zip(("first_item", "second_item"), kind.reads, ("476", "477"), strict=False):
            may_be_left_out = kind.does == Does.EDIT_ITEM or name == "second_item"
            if not may_be_left_out or (trigger.number(type_key) and trigger.name_in(key)):
                record[name] = self._counts["item", trigger.name_in(key)]

    def _link(self, triggers: NDArray[Any], last_xs: NDArray[np.float64]) -> None:
        """Gives each trigger the lists of what it acts on."""
        parts_in = defaultdict(list)
        for groups, part in self._parts.numbers.items():
            for group in groups:
                parts_in[group].append(part)
        last_x_of = {group: int(np.clip(last_xs[parts].max(), -NEVER, NEVER)) for group, parts in parts_in.items()}
        for trigger, record in zip(self._chosen, triggers, strict=False):
            record["targets"] = self._span(("parts", trigger.target), parts_in[trigger.target])
            record["handles"] = self._span(trigger.handles, trigger.handles)
            if trigger.kind.moves:
                record["last_x"] = last_x_of.get(trigger.target, -NEVER)
            for name, block_id in zip(("first_blocks", "second_blocks"), trigger.block_ids, strict=False):
                record[name] = self._span(("blocks", block_id), self._block_markers[block_id])
            record["first_branch"] = len(self._branches)
            record["branch_count"] = len(trigger.spawns)
            steps = [times for _, times in trigger.pairs_in("435")] if trigger.kind.does == Does.SEQUENCE else []
            for spawn, times in zip(trigger.spawns, chain(steps, repeat(0)), strict=False):
                fired = map(self._trigger_numbers.get, self._found.by_spawn.get(spawn, ()))
                span = self._span(spawn, (number for number in fired if number is not None))
                self._branches.append((span, self._counts["spawned", spawn], times))

    def _span(self, name: Hashable, numbers: Iterable[int]) -> int:
        if name not in self._spans:
            self._spans[name] = len(self._lists)
            self._lists.append(numbers)
        return self._spans[name]

    def _marker_table(self) -> NDArray[Any]:
        blocks = self._found.blocks
        block_ids = dict.fromkeys(block_id for trigger in self._chosen for block_id in trigger.block_ids)
        self._block_markers = {
            each: [self._markers[block.row, True] for block in blocks.get(each, ())] for each in block_ids
        }
        rows = np.array([row for row, _ in self._markers], np.intp)
        objects = objects_of(self._level, self._level.obstacles[rows])
        markers = np.zeros(len(rows), MARKER)
        markers["x"] = exact(objects["x"])
        markers["y"] = exact(objects["y"])
        markers["part"] = self._parts.of_rows(rows)
        markers["is_alone"] = [is_alone for _, is_alone in self._markers]
        sizes = (abs(objects["scale"] * objects[axis]).clip(max=1e6) * BLOCK / 2 for axis in ("scale_x", "scale_y"))
        width, height = map(np.rint, sizes)
        is_on_its_side = objects["rotation"] % 180 == 90
        markers["half_width"] = np.where(is_on_its_side, height, width)
        markers["half_height"] = np.where(is_on_its_side, width, height)
        markers["is_slanted"] = objects["rotation"] % 90 != 0
        dynamic = [block.row for each in block_ids for block in blocks.get(each, ()) if block.number("94")]
        markers["is_dynamic"] = np.isin(rows, dynamic)
        return markers

    def _list_stretches(self, ranges: NDArray[np.float64]) -> None:
        if not len(ranges):
            return
        finish = max(int(self._header["finish"][0]), 0)
        shift = 62 if self._header["may_turn_back"] else _STRETCH_SHIFT
        spans = ranges.clip(0, finish).astype(np.int64)
        while ((spans[:, 1] >> shift) - (spans[:, 0] >> shift)).sum() > _MOST_LISTED:
            shift += 1
        first, last = (spans >> shift).T
        widths = (last + 1 - first).clip(0)
        stretches = (first - widths.cumsum() + widths).repeat(widths) + np.arange(widths.sum())
        order = stretches.argsort(kind="stable")
        bunches = np.arange(len(widths)).repeat(widths)[order]
        borders = stretches[order].searchsorted(np.arange((finish >> shift) + 2))
        self._lists += [bunches[start:end].tolist() for start, end in pairwise(borders.tolist())]
        self.busiest_stretch = max(len(list(each)) for each in self._lists)
        self._header[["stretch_count", "stretch_shift"]] = len(self._lists), shift

    def _set_limits(self, triggers: NDArray[Any], gates: Gates, for_show: set[Trigger] | None) -> int:
        """Returns the room for actions. What is only for show gives way first, so that it never changes a run."""
        is_extra = triggers["only_for_show"]
        is_extra[: len(self._chosen)] = [each in (for_show or ()) for each in self._chosen]
        may_jump = self._parts.jumps_along or bool(self._header["may_turn_back"])
        room = min(gates.room_for(triggers, ~is_extra, may_jump), _MOST_ACTIONS)
        extra_room = min(gates.room_for(triggers, is_extra, may_jump), _MOST_ACTIONS_FOR_SHOW)
        triggers["room"] = room + extra_room + np.where(is_extra, 0, room * bool(extra_room))
        factor = 1 if for_show is None else _SHOW_FACTOR
        triggers["patience"] = _PATIENCE * np.where(is_extra, factor // 4, factor)
        self._header["effort_a_tick"] = _EFFORT_A_TICK * factor
        return int(triggers["room"].max(initial=0))

    def _first_state(self, swivels: NDArray[np.bool_], room: int, has_triggers: bool) -> Tables:
        places = np.zeros(len(swivels), PLACE)
        places["moved_at"] = -1
        turns = np.zeros(swivels.sum(), SWIVEL)
        turns["matrix"] = 1, 0, 0, 1
        turns["growth"] = 1
        return {
            "flags": np.zeros(len(self._flags), FLAG),
            "places": places,
            "swivels": turns,
            "counts": np.array([LONG_AGO * (name[0] in _TIMES) for name in self._counts], np.int32).view(NUMBER),
            "actions": np.zeros(room, ACTION),
            "waiting": np.zeros(MOST_WAITING * has_triggers, NUMBER),
            "opacities": np.ones(len(self.opacity_slots), np.float32).view(OPACITY),
        }


def _last_slant(props: Props, bunches: NDArray[Any], swivels: NDArray[np.bool_], ranges: NDArray[np.float64]) -> int:
    """Gives the last x at which a body could meet a piece that triggers change and that may be slanted."""
    is_slanted = swivels.copy()
    is_slanted[props["part"][(props["part"] >= 0) & (props["heading"] % 90 != 0)]] = True
    return int(np.clip(ranges[is_slanted[bunches["part"]], 1].max(initial=-NEVER), -NEVER, NEVER))
