"""Reads a level's triggers, and finds those that could change a run. Most only move decoration."""

import functools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from levels.dash.groups import Groups, listed_in, number_in
from levels.dash.objects import file_order, source_of
from levels.dash.pieces import BY_ID, Role
from levels.dash.source import keys_of
from levels.dash.trigger_kinds import KINDS, UNHONOURED_KEYS, Does, TriggerKind
from levels.model import KIND, RECORD, Level

MOST_TRIGGERS = 200_000  # One that acts under several names counts once for each.

_RENAMES = "442"
_HAS_A_TRIGGER = np.zeros(len(BY_ID), bool)
_HAS_A_TRIGGER[list(KINDS)] = True

Renames = frozenset[tuple[int, int]]
"""A spawn trigger can make the triggers that it fires act on other groups. These are the old and new numbers."""
Spawn = tuple[int, Renames]
"""A group whose triggers are fired, and the renames under which they then act."""
_Need = tuple[str, int]


@dataclass(eq=False)
class Trigger:
    row: int  # in the level's obstacles
    object_id: int
    keys: dict[str, str]
    groups: frozenset[int]
    renames: Renames = frozenset()
    is_first_hand: bool = True  # Otherwise it stands for the same object when another trigger spawns it.

    @functools.cached_property
    def kind(self) -> TriggerKind:
        kind = KINDS[self.object_id]
        if any(map(self.number, UNHONOURED_KEYS.get(self.object_id, ()))):
            return kind._replace(does=Does.DOUBT, name=f"special {kind.name}")
        return kind

    @property
    def is_a_piece(self) -> bool:
        """Whether a body sets it off by touching it."""
        return BY_ID["role"][self.object_id] != Role.TRIGGER or bool(self.number("11"))

    @property
    def is_spawned(self) -> bool:
        return BY_ID["role"][self.object_id] == Role.TRIGGER and bool(self.number("62"))

    @property
    def fires_again(self) -> bool:
        return bool(self.number("87")) or self.kind.does == Does.SWITCH

    def number(self, key: str, otherwise: float = 0) -> float:
        return number_in(self.keys.get(key), otherwise)

    def named(self, keys: tuple[str, ...]) -> list[int]:
        """Gives the groups or items in these keys, as they have been renamed."""
        numbers = [number for key in keys for number in listed_in(self.keys.get(key, ""))]
        renames = dict(self.renames)
        return [renames.get(number, number) for number in numbers if number]

    @functools.cached_property
    def spawns(self) -> list[Spawn]:
        renames = dict(self.renames)
        pairs = listed_in(self.keys.get(_RENAMES, ""))
        renames |= {old: renames.get(new, new) for old, new in zip(pairs[::2], pairs[1::2], strict=False)}
        return [(group, frozenset(renames.items())) for group in self.named(self.kind.spawns)]


@dataclass
class Triggers:
    groups: Groups
    all: list[Trigger] = field(default_factory=list)
    by_spawn: dict[Spawn, list[Trigger]] = field(default_factory=dict)  # Each list is in the order of firing.
    passed: list[Trigger] = field(default_factory=list)  # These fire when a body passes them.
    are_too_many: bool = False


@functools.lru_cache(maxsize=4)
def triggers_of(level: Level) -> Triggers:
    """Gives every trigger that something can fire, once for each set of renames under which it can act."""
    found = Triggers(Groups(level))
    records = source_of(level).records
    order = file_order(level)
    rows = order[_HAS_A_TRIGGER[level.obstacles[order, KIND]]]
    waiting_in: dict[int, list[Trigger]] = defaultdict(list)
    for row, (object_id, record) in zip(rows.tolist(), level.obstacles[rows][:, [KIND, RECORD]].tolist(), strict=True):
        trigger = Trigger(row, object_id, keys_of(records[record]), found.groups.of_row(row))
        if trigger.is_a_piece or not trigger.is_spawned:
            found.all.append(trigger)
            found.passed += [] if trigger.is_a_piece else [trigger]
        for group in trigger.groups if trigger.is_spawned else ():
            waiting_in[group].append(trigger)

    for trigger in found.all:  # The list grows meanwhile.
        for spawn in trigger.spawns:
            group, renames = spawn
            if len(found.all) > MOST_TRIGGERS:
                found.are_too_many = True
            elif spawn not in found.by_spawn:
                members = sorted(waiting_in[group], key=lambda each: level.obstacles[each.row, 0])
                fired = [Trigger(each.row, each.object_id, each.keys, each.groups, renames, False) for each in members]
                found.by_spawn[spawn] = fired
                found.all += fired
    return found


def that_matter(triggers: Triggers, rows: NDArray[np.intp], with_looks: bool = False) -> list[Trigger]:
    """Gives the triggers that could change the objects in `rows`, or the bodies, however indirectly."""
    providers: dict[_Need, list[Trigger]] = defaultdict(list)
    for trigger in triggers.all:
        for need in _provided_by(trigger):
            providers[need].append(trigger)
    aspects = ("place", "presence", "look") if with_looks else ("place", "presence")
    needs = [("bodies", 0), *((aspect, group) for group in triggers.groups.of_rows(rows) for aspect in aspects)]
    chosen: set[Trigger] = set()
    while needs:
        for trigger in providers.pop(needs.pop(), ()):
            if trigger not in chosen:
                chosen.add(trigger)
                needs += _needed_by(trigger, triggers.groups)
    return [trigger for trigger in triggers.all if trigger in chosen]


def _provided_by(trigger: Trigger) -> Iterator[_Need]:
    kind = trigger.kind
    if kind.steers:
        yield "bodies", 0
    fades = ("51",) if kind.does == Does.FADE else ()
    for aspect, keys in (
        ("place", kind.moves),
        ("presence", kind.toggles),
        ("spawning", kind.spawns),
        ("running", kind.stops),
        ("item", kind.writes),
        ("look", fades),
    ):
        for number in trigger.named(keys) if keys else ():
            yield aspect, number


def _needed_by(trigger: Trigger, groups: Groups) -> Iterator[_Need]:
    for group in trigger.groups:
        yield "presence", group
        yield "running", group
        if trigger.is_spawned:
            yield "spawning", group
        if trigger.is_a_piece:
            yield "place", group
    for marked in trigger.named(trigger.kind.marks):
        row, _ = groups.first_row(marked)
        for group in groups.of_row(row) if row >= 0 else ():
            yield "place", group
    for item in trigger.named(trigger.kind.reads):
        yield "item", item
