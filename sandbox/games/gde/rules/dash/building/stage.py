"""Turns the triggers that matter into the stage's tables."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.dash.objects import objects_of
from levels.dash.trigger_kinds import KEYS, TARGET, Does
from levels.dash.triggers import Trigger, Triggers
from levels.model import Level
from sandbox.games.gde.rules.dash.body import UNIT
from sandbox.games.gde.rules.dash.building.parts import FASTEST, Parts, bunches_of
from sandbox.games.gde.rules.dash.building.props import Props, exact
from sandbox.games.gde.rules.dash.stage.tables import (
    ACTION,
    FLAG,
    GATE,
    MARKER,
    MOST_WAITING,
    NEVER,
    NUMBER,
    OPACITY,
    PART,
    PLACE,
    SPAN,
    SWIVEL,
    TRIGGER,
)
from sandbox.games.gde.rules.dash.steering import DOWN, LEFT

Tables = dict[str, NDArray[Any]]

_STRETCH_SHIFT = 21  # A stretch is 52 units long.
_MOST_LISTED = 1 << 21  # bunches in all stretches together
_MOST_ACTIONS = 2048
_CHANNEL = "170"
_ORDER = "115"
_INDICES = [name for name in TRIGGER.names or () if TRIGGER[name] == np.int32]


def view_after(turn: Trigger) -> int:
    """Gives the number of the LAYOUT that a turn trigger leads to."""
    return 2 * (turn.number("166") >= LEFT) + (turn.number("167") in (DOWN, LEFT))


class _Numbering(dict[Hashable, int]):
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
        self._markers = _Numbering()
        self._spans: dict[Hashable, int] = {}
        channels = {0, *(each.number(_CHANNEL) for each in chosen), *(each.number("173") for each in chosen)}
        self._channels = sorted(channels, key=abs)
        self._counts = _Numbering({("channel", each): number for number, each in enumerate(self._channels)})
        self.opacity_slots = _Numbering()
        self.busiest_stretch = 0
        self.fixed: Tables = {}
        self.changing: Tables = {}

    def build(
        self, props: Props, doubt_of: Callable[[str], int], horizons: list[tuple[int, int]], prunes: bool
    ) -> None:
        """Each horizon is an x and the doubt that a body raises there. If it `prunes`, what is left behind stops."""
        triggers = np.zeros(len(self._chosen) + len(horizons), TRIGGER)
        triggers[_INDICES] = -1
        triggers["last_x"] = NEVER
        triggers["does"] = Does.DOUBT
        triggers["doubt"][len(self._chosen) :] = [doubt for _, doubt in horizons]
        self._read_keys(triggers[: len(self._chosen)])
        for trigger, record in zip(self._chosen, triggers, strict=False):
            self._describe(trigger, record, doubt_of)
        markers = self._marker_table()

        # All parts are known from here on.
        swivels = np.array([self._parts.freedom_of(groups).swivels for groups in self._parts.numbers], bool)
        bunches, members = bunches_of(props, swivels)
        ranges = self._parts.ranges(bunches)
        if self._header["may_turn_back"]:
            ranges[:] = -np.inf, np.inf
        self._list_stretches(ranges)
        last_xs = np.full(len(swivels), -np.inf if prunes else np.inf)
        np.maximum.at(last_xs, bunches["part"], ranges[:, 1])
        last_xs[markers["part"][markers["part"] >= 0]] = np.inf
        self._link(triggers, last_xs)
        self._header["last_slant"] = max(self._header["last_slant"][0], _last_slant(props, bunches, swivels, ranges))
        self._header["listeners"] = self._span("listeners", np.flatnonzero(triggers["does"] == Does.COUNT).tolist())
        gates, gate_spans = self._gates(horizons)

        lists = [list(each) for each in self._lists]
        ends = np.cumsum([0, *map(len, lists)], dtype=np.int32)
        self._header["channel_spans"] = len(lists)
        self._header["most_actions"] = self._most_actions(triggers, gates)
        self.fixed = {
            "triggers": triggers,
            "numbers": np.array([number for each in lists for number in each], np.int32).view(NUMBER),
            "spans": np.array([*zip(ends[:-1], ends[1:], strict=True), *gate_spans], SPAN),
            "markers": markers,
            "parts": np.where(swivels, swivels.cumsum() - 1, -1).astype(np.int32).view(PART),
            "bunches": bunches,
            "members": members,
            "gates": gates,
        }
        self.changing = self._first_state(swivels, bool(len(triggers)))

    def _read_keys(self, triggers: NDArray[Any]) -> None:
        names = {str(key): name for name, (key, _) in KEYS.items()}
        for name, (_, usual) in KEYS.items():
            triggers[name] = usual
        for trigger, record in zip(self._chosen, triggers, strict=True):
            for key in trigger.keys.keys() & names.keys():
                record[names[key]] = trigger.number(key, record[names[key]])

    def _describe(self, trigger: Trigger, record: Any, doubt_of: Callable[[str], int]) -> None:
        kind = trigger.kind
        record["does"] = kind.does
        record["part"] = self._parts.of_groups(trigger.groups & self._parts.toggled)
        record["new_channel"] = self._channels.index(trigger.number("173"))
        if not trigger.fires_again and (trigger.is_spawned or trigger.is_a_piece):
            record["spent_flag"] = self._flags["spent", trigger.row]
        if kind.does == Does.DOUBT:
            record["doubt"] = doubt_of(kind.name)
            return
        for group in trigger.named((TARGET,)):
            record["target_group"] = group
            if kind.toggles:
                record["off_flag"] = self._flags["off", group]
        if kind.does == Does.FADE:
            record["opacity_slot"] = self.opacity_slots[int(record["target_group"])]
        for group in trigger.named(kind.marks):
            if self._found.groups.first_row(group)[1]:
                record["marker"] = self._markers[group]
        if kind.reads or kind.writes:
            record["item"] = self._counts["item", *trigger.named(kind.reads + kind.writes)[:1]]
        if kind.does == Does.COUNT:
            record["listening_flag"] = self._flags["listening", trigger]

    def _link(self, triggers: NDArray[Any], last_xs: NDArray[np.float64]) -> None:
        """Gives each trigger the lists of what it acts on."""
        parts_in = defaultdict(list)
        for groups, part in self._parts.numbers.items():
            for group in groups:
                parts_in[group].append(part)
        last_x_of = {group: last_xs[parts].max() for group, parts in parts_in.items()}
        for trigger, record in zip(self._chosen, triggers, strict=False):
            group = int(record["target_group"])
            record["targets"] = self._span(("parts", group), parts_in[group])
            record["own_groups"] = self._span(trigger.groups, trigger.groups)
            if trigger.kind.moves:
                record["last_x"] = np.clip(last_x_of.get(group, -np.inf), -NEVER, NEVER)
            for spawn in trigger.spawns[:1]:
                fired = map(self._trigger_numbers.get, self._found.by_spawn.get(spawn, ()))
                record["spawns"] = self._span(spawn, (number for number in fired if number is not None))
                record["spawned_at"] = self._counts["spawned", spawn]

    def _span(self, name: Hashable, numbers: Iterable[int]) -> int:
        if name not in self._spans:
            self._spans[name] = len(self._lists)
            self._lists.append(numbers)
        return self._spans[name]

    def _marker_table(self) -> NDArray[Any]:
        markers = np.zeros(len(self._markers), MARKER)
        groups = self._found.groups
        for group, number in self._markers.items():
            assert isinstance(group, int)
            row, count = groups.first_row(group)
            markers[number] = *self._parts.start_of(row), self._parts.of_groups(groups.of_row(row)), count == 1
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
        self._lists += [
            np.flatnonzero((first <= stretch) & (stretch <= last)).tolist() for stretch in range((finish >> shift) + 1)
        ]
        self.busiest_stretch = max(len(list(each)) for each in self._lists)
        self._header[["stretch_count", "stretch_shift"]] = len(self._lists), shift

    def _gates(self, horizons: list[tuple[int, int]]) -> tuple[NDArray[Any], list[tuple[int, int]]]:
        """A channel's triggers fire strictly in turn, so one that does not matter can still hold up the next."""
        passed = self._found.passed if self._chosen else []
        objects = objects_of(self._level, self._level.obstacles[[trigger.row for trigger in passed]])
        queues = defaultdict(list)
        for trigger, x, y in zip(passed, exact(objects["x"]).tolist(), exact(objects["y"]).tolist(), strict=True):
            queues[trigger.number(_CHANNEL)].append((trigger.number(_ORDER), x, y, self._trigger_numbers.get(trigger)))
        queues[0] += [(0, x, 0, len(self._chosen) + number) for number, (x, _) in enumerate(horizons)]
        gates: list[tuple[int, int, int]] = []
        spans = []
        for channel in self._channels:
            sideways, backwards = divmod(self._view_of(channel), 2)
            line = [
                (order, (y if sideways else x) * (1 - 2 * backwards), x, y, n) for order, x, y, n in queues[channel]
            ]
            first = len(gates)
            furthest = (-NEVER, 0, 0)
            for _, along, x, y, number in sorted(line, key=lambda each: (each[0], each[1] // UNIT)):
                furthest = max(furthest, (along, x, y))
                if number is not None:
                    gates.append((*furthest[1:], number))
            spans.append((first, len(gates)))
        return np.array(gates, GATE), spans

    def _view_of(self, channel: float) -> int:
        """Gives the way in which gameplay is turned by the trigger that chooses a channel."""
        turns = {
            each.number("173"): each for each in self._chosen if each.kind.does == Does.TURN and each.number("171")
        }
        while channel and (turn := turns.pop(channel, None)):
            if not turn.number("172"):
                return view_after(turn)
            channel = turn.number(_CHANNEL)
        return 0

    def _most_actions(self, triggers: NDArray[Any], gates: NDArray[Any]) -> int:
        """Every state has room for these, so it counts only what could be under way at the same time."""
        takes_time = triggers["does"] <= Does.CAMERA
        gates = gates[takes_time[gates["trigger"]]]
        timed = triggers[gates["trigger"]]
        ends = np.minimum(gates["x"] + FASTEST * (np.maximum(timed["seconds"], timed["delay"]) + 0.02), timed["last_x"])
        ends = np.maximum(ends, gates["x"]) + FASTEST * 0.02
        overlap = (np.arange(1, len(gates) + 1) - np.sort(ends).searchsorted(np.sort(gates["x"]))).max(initial=0)
        if self._header["may_turn_back"] or (triggers["does"] == Does.TELEPORT).any():
            overlap = len(gates)
        takes_time[gates["trigger"]] = False
        others = takes_time.sum() + 7 * (takes_time & (triggers["spent_flag"] < 0)).sum()
        return int(min(overlap + others, _MOST_ACTIONS))

    def _first_state(self, swivels: NDArray[np.bool_], has_triggers: bool) -> Tables:
        places = np.zeros(len(swivels), PLACE)
        places["moved_at"] = -1
        turns = np.zeros(swivels.sum(), SWIVEL)
        turns["matrix"] = 1, 0, 0, 1
        return {
            "flags": np.zeros(len(self._flags), FLAG),
            "places": places,
            "swivels": turns,
            "counts": np.zeros(len(self._counts), NUMBER),
            "actions": np.zeros(self._header["most_actions"][0], ACTION),
            "waiting": np.zeros(MOST_WAITING * has_triggers, NUMBER),
            "opacities": np.ones(len(self.opacity_slots), np.float32).view(OPACITY),
        }


def _last_slant(props: Props, bunches: NDArray[Any], swivels: NDArray[np.bool_], ranges: NDArray[np.float64]) -> int:
    """Gives the last x at which a body could meet a piece that triggers change and that may be slanted."""
    is_slanted = swivels.copy()
    is_slanted[props["part"][(props["part"] >= 0) & (props["heading"] % 90 != 0)]] = True
    return int(np.clip(ranges[is_slanted[bunches["part"]], 1].max(initial=-NEVER), -NEVER, NEVER))
