"""Reads a level's triggers, and finds those that could change a run. Most only move decoration."""

import functools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from levels.dash.groups import Groups, listed_in, number_in
from levels.dash.objects import file_order, objects_of, source_of
from levels.dash.pieces import BY_ID, Role
from levels.dash.source import keys_of
from levels.dash.trigger_keys import UNHONOURED_KEYS
from levels.dash.trigger_kinds import (
    AREA_EDIT,
    CENTRE,
    COLLISION_BLOCK,
    KEYFRAME,
    KINDS,
    STATE_BLOCK,
    TARGET,
    Does,
    TriggerKind,
)
from levels.model import KIND, RECORD, Level

MOST_TRIGGERS = 100_000  # One that acts under several names counts once for each.
_MOST_LINKS = 1_000_000  # from triggers to the groups that they are in, spawn or rename

_RENAMES = "442"
_PAIRED_KEYS = "152", "435"  # Each lists groups with a number after every one.
_HAS_A_TRIGGER = np.zeros(len(BY_ID), bool)
_HAS_A_TRIGGER[list(KINDS)] = True
_ROLES = {object_id: int(BY_ID["role"][object_id]) for object_id in KINDS}

Renames = frozenset[tuple[int, int]]
"""A spawn trigger can make the triggers that it fires act on other groups. These are the old and new numbers."""
Spawn = tuple[int, Renames]
"""A group whose triggers are fired, and the renames under which they then act."""
_Need = tuple[str, int]


@dataclass(eq=False)
class Trigger:
    row: int  # in the level's obstacles
    object_id: int
    kind: TriggerKind
    x: float  # units
    y: float
    keys: dict[str, str]
    groups: frozenset[int]
    renames: dict[int, int] = field(default_factory=dict)
    spawned_with: int = 0  # It stands for the same object when this group is spawned.

    @property
    def is_a_piece(self) -> bool:
        """Whether a body sets it off by touching it."""
        return _ROLES[self.object_id] != Role.TRIGGER or self.object_id == STATE_BLOCK or bool(self.number("11"))

    @property
    def is_spawned(self) -> bool:
        return _ROLES[self.object_id] == Role.TRIGGER and (self.object_id == KEYFRAME or bool(self.number("62")))

    @property
    def fires_again(self) -> bool:
        may_repeat = bool(self.number("87")) or self.kind.does in (Does.SWITCH, Does.STATE)
        return may_repeat and (self.is_spawned or self.is_a_piece)

    @property
    def minds_every_touch(self) -> bool:
        """Whether it is a trigger, and not an orb, that fires each time that a body comes to touch it."""
        return self.fires_again and self.is_a_piece and _ROLES[self.object_id] == Role.TRIGGER

    @property
    def handles(self) -> frozenset[int]:
        """A stop trigger finds it by these: its groups, and its control id as a negative number."""
        control_id = abs(int(self.number("534")))
        return self.groups | {-control_id} if control_id else self.groups

    @property
    def target(self) -> int:
        """It is a group, or for a stop trigger one of the `handles`."""
        return -self.name_in(TARGET) if self.kind.stops and self.number("535") else self.name_in(TARGET)

    @property
    def marks(self) -> list[int]:
        """Gives the groups whose places it reads. For a move these are its goal and its start."""
        if self.kind.does == Does.MOVE and (self.number("100") or self.number("394")):
            is_to_a_body = self.number("138") or self.number("200")
            return [0 if is_to_a_body else self.name_in(CENTRE), self.name_in("395") or self.target]
        return list(map(self.name_in, self.kind.marks))

    @property
    def block_ids(self) -> list[int]:
        watches_blocks = self.kind.does in (Does.COLLISION, Does.CHECK_COLLISION)
        return [self.name_in("80"), self.name_in("95")] if watches_blocks else []

    def number(self, key: str, otherwise: float = 0) -> float:
        return number_in(self.keys[key], otherwise) if key in self.keys else otherwise

    def name_in(self, key: str) -> int:
        """Gives the group, item or block id in a key, as it has been renamed."""
        number = max(int(self.number(key)), 0)
        return self.renames.get(number, number)

    def pairs_in(self, key: str) -> list[tuple[int, int]]:
        numbers = listed_in(self.keys.get(key, ""))
        return list(zip(numbers[::2], numbers[1::2], strict=False))

    @functools.cached_property
    def spawns(self) -> list[Spawn]:
        if not self.kind.spawns:
            return []
        own = {old: self.renames.get(new, new) for old, new in self.pairs_in(_RENAMES)}
        renames = frozenset((self.renames | own).items())
        if self.kind.spawns[0] in _PAIRED_KEYS:
            return [(self.renames.get(group, group), renames) for group, _ in self.pairs_in(self.kind.spawns[0])]
        return [(self.name_in(key), renames) for key in self.kind.spawns]


@dataclass
class Triggers:
    groups: Groups
    all: list[Trigger] = field(default_factory=list)
    by_spawn: dict[Spawn, list[Trigger]] = field(default_factory=dict)  # Each list is in the order of firing.
    passed: list[Trigger] = field(default_factory=list)  # These fire when a body passes them.
    blocks: dict[int, list[Trigger]] = field(default_factory=dict)  # collision blocks, by their id
    area_edits: list[Trigger] = field(default_factory=list)
    are_too_many: bool = False


@functools.lru_cache(maxsize=4)
def triggers_of(level: Level) -> Triggers:
    """Gives every trigger that something can fire, once for each set of renames under which it can act."""
    found = Triggers(Groups(level))
    waiting_in: dict[int, list[Trigger]] = defaultdict(list)
    for trigger in _as_written(level, found.groups):
        if trigger.object_id == COLLISION_BLOCK:
            found.blocks.setdefault(trigger.name_in("80"), []).append(trigger)
        elif trigger.object_id == AREA_EDIT:
            found.area_edits.append(trigger)
        elif trigger.is_a_piece or not trigger.is_spawned:
            found.all.append(trigger)
            found.passed += [] if trigger.is_a_piece else [trigger]
        for group in trigger.groups if trigger.is_spawned else ():
            waiting_in[group].append(trigger)

    links = 0
    for trigger in found.all:  # The list grows meanwhile.
        trigger.kind = _honoured_kind(trigger, found.groups)
        links += len(trigger.groups)
        for spawn in () if found.are_too_many else trigger.spawns:
            group, renames = spawn
            links += 1 + len(renames) + len(trigger.keys.get(_RENAMES, "")) // 8
            found.are_too_many = len(found.all) > MOST_TRIGGERS or links > _MOST_LINKS
            if spawn not in found.by_spawn and not found.are_too_many:
                names = dict(renames)
                members = sorted(waiting_in[group], key=lambda each: each.x)
                fired = [
                    replace(each, kind=KINDS[each.object_id], renames=names, spawned_with=group) for each in members
                ]
                found.by_spawn[spawn] = fired
                found.all += fired
    found.are_too_many |= len(found.all) > MOST_TRIGGERS or links > _MOST_LINKS
    return found


def _as_written(level: Level, groups: Groups) -> list[Trigger]:
    records = source_of(level).records
    order = file_order(level)
    rows = order[_HAS_A_TRIGGER[level.obstacles[order, KIND]]]
    objects = objects_of(level, level.obstacles[rows])[["id", "x", "y"]].tolist()
    triggers = [
        Trigger(row, object_id, KINDS[object_id], x, y, keys_of(records[record]), groups.of_row(row))
        for row, record, (object_id, x, y) in zip(
            rows.tolist(), level.obstacles[rows, RECORD].tolist(), objects, strict=True
        )
    ]
    # An animation is played whole, by the group of any of its keyframes.
    keyframes = [each for each in triggers if each.object_id == KEYFRAME]
    animations: dict[float, set[int]] = defaultdict(set)
    for keyframe in keyframes:
        animations[keyframe.number("373")] |= keyframe.groups
    shared = {animation: frozenset(its_groups) for animation, its_groups in animations.items()}
    for keyframe in keyframes:
        keyframe.groups = shared[keyframe.number("373")]
    return triggers


def _honoured_kind(trigger: Trigger, groups: Groups) -> TriggerKind:
    """A trigger whose keys ask for more than Dash can do becomes a doubt."""
    kind = trigger.kind
    number = trigger.number
    is_special = any(map(number, UNHONOURED_KEYS.get(trigger.object_id, ())))
    if kind.does in (Does.MOVE, Does.TELEPORT, Does.SEND):  # The game picks one of several objects at random.
        is_special |= any(groups.main_row(group)[1] > 1 for group in trigger.marks)
        is_special |= bool(number("345")) and not _throws_straight_up(trigger)
    elif kind.does in (Does.EDIT_ITEM, Does.COMPARE_ITEMS):  # These stand for timers, points and attempts.
        is_special |= any(number(key) > 1 for key in ("476", "477", "478"))
    elif kind.does == Does.SCALE:
        is_special |= min(number("150"), number("151")) < 0
    elif kind.does == Does.OPTIONS:  # Key 199 is for a second player.
        is_special |= number("199") not in (0, number("165"))
    return kind._replace(does=Does.DOUBT, name=f"special {kind.name}") if is_special else kind


def _throws_straight_up(teleport: Trigger) -> bool:
    """A real run shows how a teleport throws only for this one way of placing it."""
    return (teleport.number("6") + 180 * teleport.number("4")) % 360 == 270 and teleport.number("354") == 1


def that_matter(triggers: Triggers, rows: NDArray[np.intp], with_looks: bool = False) -> list[Trigger]:
    """Gives the triggers that could change the objects in `rows`, or the bodies, however indirectly."""
    providers: dict[_Need, list[Trigger]] = defaultdict(list)
    for trigger in triggers.all:
        for need in _provided_by(trigger):
            providers[need].append(trigger)
    aspects = ("place", "presence", "look") if with_looks else ("place", "presence")
    needs = {("bodies", 0), *((aspect, group) for group in triggers.groups.of_rows(rows) for aspect in aspects)}
    met: set[_Need] = set()
    chosen: set[Trigger] = set()
    while needs:
        need = needs.pop()
        met.add(need)
        further = set(_implied_by(need, triggers))
        for trigger in providers.get(need, ()):
            if trigger not in chosen:
                chosen.add(trigger)
                further.update(_needed_by(trigger))
        needs |= further - met
    return [trigger for trigger in triggers.all if trigger in chosen]


def _provided_by(trigger: Trigger) -> Iterator[_Need]:
    kind = trigger.kind
    if kind.steers:
        yield "bodies", 0
    fades = kind.does == Does.FADE
    for aspect, has_it in (("place", kind.moves), ("presence", kind.toggles), ("running", kind.stops), ("look", fades)):
        if has_it:
            yield aspect, trigger.target
    yield from (("spawning", group) for group, _ in trigger.spawns)
    yield from (("item", trigger.name_in(key)) for key in kind.writes)


def _needed_by(trigger: Trigger) -> Iterator[_Need]:
    aspects = ["presence"] + ["spawning"] * trigger.is_spawned + ["place"] * trigger.is_a_piece
    yield from ((aspect, group) for group in trigger.groups for aspect in aspects)
    yield from (("running", handle) for handle in trigger.handles)
    yield from (("mark", group) for group in trigger.marks)
    yield from (("blocks", block_id) for block_id in trigger.block_ids)
    yield from (("item", trigger.name_in(key)) for key in trigger.kind.reads)
    if trigger.kind.does == Does.TOUCH:  # It may invert what others have toggled.
        yield "presence", trigger.target


def _implied_by(need: _Need, triggers: Triggers) -> Iterator[_Need]:
    aspect, number = need
    if aspect == "mark" and (row := triggers.groups.main_row(number)[0]) >= 0:
        yield from (("place", group) for group in triggers.groups.of_row(row))
    for block in triggers.blocks.get(number, ()) if aspect == "blocks" else ():
        yield from ((each, group) for group in block.groups for each in ("place", "presence"))
