"""Which of a level's triggers could change a run. Dash fires none of them, but most only move decoration.

The ids and keys are those that gmdkit lists for version 2.2 of the game.
"""

import functools
import math
import re
from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.dash.objects import objects_of
from levels.dash.pieces import BLOCK, BY_ID, CLASS_NUMBERS, MOVING_TRIGGERS, Role
from levels.dash.source import DashSource, keys_of
from levels.model import KIND, RECORD, Level

_GROUP_KEYS = "33", "57"
_TARGET = "51"
_IS_SPAWNED = "62"  # Another trigger fires it, wherever it stands.
_RENAMES = "442"
_NAMES_A_GROUP = re.compile(r"(?:^|,)(?:33|57),")
_NUMBER = re.compile(r"\d{1,9}")

_PICKUPS = (142, 1275, 1329, 1587, 1589, 1598, 1614, 3601, *range(4401, 4540))
_SWITCHES = (1594, 1595, 1611, 1811, 1815, 3643, *_PICKUPS)  # Each can toggle its target group, or spawn it.
_SPAWNERS = (*_SWITCHES, 1268, 1912, 2063, 2068, 3032, 3033, 3604, 3607, 3609, 3614, 3615, 3620, 3640)
_CHANGERS = frozenset((*MOVING_TRIGGERS, *_SWITCHES))
_KEYFRAME = 3032  # An animation plays it, wherever it stands.
_OPTIONS = 2899
_OPTIONS_THAT_STEER = "160", "165", "199", "593"
_CORRIDOR_CAMERAS = (1913, 1914, 2925)  # The camera sets a vehicle's floor and ceiling.
_CORRIDOR_PORTALS = [CLASS_NUMBERS[f"portal_{mode}"] for mode in ("ship", "ball", "ufo", "wave", "spider", "swing")]

_IS_TRIGGER = np.char.endswith(np.array(list(CLASS_NUMBERS)), "_trigger")[BY_ID["piece_class"]]
_IS_TRIGGER[[*_CHANGERS, *_SPAWNERS]] = True
_ACTS_ON_A_BODY = ~np.isin(BY_ID["role"], (Role.DECORATION, Role.COIN, Role.HARMLESS))


def triggers_that_matter(level: Level, source: DashSource) -> list[tuple[int, float]]:
    """Each one's id, and the least x in units at which a body could set it off."""
    rows = level.obstacles[_IS_TRIGGER[level.obstacles[:, KIND]]]
    if not len(rows):
        return []
    objects = objects_of(level, rows)
    triggers = list(zip(objects["id"].tolist(), _left_edges(objects), _keys_in(source, rows), strict=True))
    first_spawn = min((x for kind, x, keys in triggers if kind in _SPAWNERS and not _waits(kind, keys)), default=None)
    live_groups = _with_renamed(_groups_that_act(level, source), [keys for _, _, keys in triggers])
    has_corridor = level.start.mode or np.isin(BY_ID["piece_class"][level.obstacles[:, KIND]], _CORRIDOR_PORTALS).any()

    def matters(kind: int, keys: dict[str, str]) -> bool:
        if kind in _CHANGERS:
            return not live_groups.isdisjoint(_numbers(keys, _TARGET))
        if kind == _OPTIONS:
            return any(keys.get(key, "0") != "0" for key in _OPTIONS_THAT_STEER)
        if kind in _CORRIDOR_CAMERAS:
            return bool(has_corridor)
        return kind not in _SPAWNERS

    fired = ((kind, first_spawn if _waits(kind, keys) else x) for kind, x, keys in triggers if matters(kind, keys))
    return [(kind, x) for kind, x in fired if x is not None]


def _waits(kind: int, keys: dict[str, str]) -> bool:
    return kind == _KEYFRAME or keys.get(_IS_SPAWNED) == "1"


def _left_edges(objects: NDArray[Any]) -> list[float]:
    """Some triggers fire on a touch, so each counts from the edge of a box that is turned to its widest."""
    scale = abs(objects["scale"]) * np.maximum(abs(objects["scale_x"]), abs(objects["scale_y"]))
    edges: list[float] = (objects["x"] - scale * BLOCK / math.sqrt(2)).tolist()
    return edges


def _keys_in(source: DashSource, rows: NDArray[Any]) -> list[dict[str, str]]:
    return [keys_of(source.records[number]) for number in rows[:, RECORD].tolist()]


def _numbers(keys: dict[str, str], *names: str) -> list[int]:
    return [int(number) for name in names for number in _NUMBER.findall(keys.get(name, ""))]


def _groups_that_act(level: Level, source: DashSource) -> set[int]:
    """The groups that hold something which acts on a body."""
    records, groups = _memberships(source, len(source.records))
    return set(groups[np.isin(records, level.obstacles[:, RECORD])].tolist()) - {0}


@functools.lru_cache(maxsize=4)
def _memberships(source: DashSource, count: int) -> NDArray[np.int64]:
    """A row of record numbers above a row of their groups. It is cached, because every edit asks again."""
    objects = source.objects[:count]
    acting = np.flatnonzero(_ACTS_ON_A_BODY[objects["id"]] & ~objects["no_hitbox"]).tolist()
    grouped = (number for number in acting if _NAMES_A_GROUP.search(source.records[number]))
    pairs = [(number, group) for number in grouped for group in _numbers(keys_of(source.records[number]), *_GROUP_KEYS)]
    return np.array(pairs, np.int64).reshape(-1, 2).T


def _with_renamed(groups: set[int], triggers: list[dict[str, str]]) -> set[int]:
    """A spawn trigger can turn the triggers that it fires from one group to another, so both names count."""
    older_names = defaultdict(set)
    for keys in triggers:
        numbers = _numbers(keys, _RENAMES)
        for old, new in zip(numbers[::2], numbers[1::2], strict=False):
            older_names[new].add(old)
    waiting = list(groups)
    while waiting:
        fresh = older_names.pop(waiting.pop(), set()) - groups
        groups |= fresh
        waiting += fresh
    return groups
