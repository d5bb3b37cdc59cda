"""What a level holds that Dash cannot play as Geometry Dash does, and where each such thing could change a run."""

import functools
import math
import re
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levels.dash.objects import hitboxes_of, objects_of, source_of
from levels.dash.pieces import BY_ID, CLASS_NUMBERS, CLASSES, MODES, PX_A_UNIT, Role
from levels.dash.source import DashSource, keys_of
from levels.dash.triggers import triggers_that_matter
from levels.model import MAX_X, RECORD, Level

ZONE = np.dtype([("name", "O"), ("x", float), ("y", float), ("half_width", float), ("half_height", float)])
"""A box in units: a run is in doubt once its body touches one. An infinite height means all that lies past `x`."""
Zones = NDArray[Any]

CROWDED = "crowded piece"
_SLANTED = "slanted "
_TOO_LONG = "past the length limit"
_OTHER_VEHICLE = "start as another vehicle"
_SLOPE_MARGIN = 4  # A body clings to a slope from this many units away, and spikes stand as proud of it.

_SETTINGS = {
    "kA8": "dual start",
    "kA10": "two-player",
    "kA20": "reversed start",
    "kA22": "platformer",
    "kA29": "turned start",
    "kA36": "start at a group",
}
_OPTIONS = {
    "99": "piece that fires again",
    "111": "free mode",
    "117": "reversing piece",
    "131": "warped piece",
    "132": "warped piece",
    "134": "passable block",
    "369": "portal with options",
    "370": "portal with options",
}
_HAS_AN_OPTION = re.compile(rf"(?:^|,)(?:{'|'.join(_OPTIONS)}),")
_WORDS = {
    "dual start": "a start with two bodies",
    "two-player": "controls for two players",
    "reversed start": "a start that runs backwards",
    "platformer": "platformer controls",
    "turned start": "a start that runs upwards",
    "start at a group": "a start somewhere else",
    _OTHER_VEHICLE: "a start in a vehicle that Dash lacks",
    _TOO_LONG: "objects past the length limit",
}
_NOUNS = {
    "moving_trigger": ("trigger that moves or toggles pieces", "triggers that move or toggle pieces"),
    "unknown": ("object that Neurocade does not know", "objects that Neurocade does not know"),
    "piece that fires again": ("pad or orb that fires again", "pads or orbs that fire again"),
    "free mode": ("portal with free mode", "portals with free mode"),
    "portal with options": ("portal with special options", "portals with special options"),
    CROWDED: ("piece too many for one place", "pieces too many for one place"),
}


@functools.lru_cache(maxsize=8)
def zones_of(level: Level) -> Zones:
    """A ZONE for each thing in the level that Dash cannot honour."""
    source = source_of(level)
    triggers = triggers_that_matter(level, source)
    names = [_trigger_name(object_id) for object_id, _ in triggers]
    zones = [
        _onwards_from(0, _settings_of(level)),
        _onwards_from([x for _, x in triggers], names),
        _piece_zones(level, source),
    ]
    if level.finish > MAX_X:  # The table of obstacles ends there, so the finish would come too soon.
        zones.append(_onwards_from(MAX_X / PX_A_UNIT, [_TOO_LONG]))
    return np.concatenate(zones)


def unsupported_in(level: Level) -> dict[str, int]:
    """How many there are of each kind of thing that Dash cannot honour, the commonest first."""
    return dict(Counter(zones_of(level)["name"].tolist()).most_common())


def in_words(name: str, count: int | None = None) -> str:
    """A kind of zone in a person's words, such as "12 slopes" or, without a count, "a slope"."""
    if name in _WORDS:
        return _WORDS[name]
    noun = name
    if (number := CLASS_NUMBERS.get(name.removeprefix(_SLANTED))) is not None:
        title = CLASSES[number].title
        title = title if title.startswith("UFO") else title.lower() + " portal" * title.startswith("Speed")
        noun = _SLANTED * name.startswith(_SLANTED) + title
    one, several = _NOUNS.get(name, (noun, f"{noun}s"))
    if count is None:
        return f"{'an' if one[0] in 'aeio' else 'a'} {one}"
    return f"{count:,} {one if count == 1 else several}"


def _onwards_from(x: ArrayLike, names: list[str]) -> Zones:
    zones = np.zeros(len(names), ZONE)
    zones["name"], zones["x"], zones["half_height"] = names, x, math.inf
    return zones


def _settings_of(level: Level) -> list[str]:
    header = keys_of(source_of(level).header)
    names = [name for key, name in _SETTINGS.items() if header.get(key, "") not in ("", "0")]
    is_known_vehicle = (header.get("kA2") or "0") in map(str, range(len(MODES)))
    return names if is_known_vehicle or level.start.mode else [*names, _OTHER_VEHICLE]


def _trigger_name(object_id: int) -> str:
    name = CLASSES[BY_ID["piece_class"][object_id]].name
    return name if name.endswith("_trigger") else "moving_trigger"  # Pickups and some orbs toggle pieces too.


def _piece_zones(level: Level, source: DashSource) -> Zones:
    boxes = hitboxes_of(level)
    class_names = np.array([each.name for each in CLASSES], "O")
    is_trigger = np.array([name.endswith("_trigger") for name in class_names])[boxes["piece_class"]]
    is_unsupported = (boxes["role"] == Role.UNSUPPORTED) & ~is_trigger
    # The game keeps a slanted block's hitbox upright, and so does Dash where the block is square.
    is_slanted = boxes["is_slanted"] & ((boxes["role"] != Role.SOLID) | (boxes["width"] != boxes["height"]))
    options = _options_of(source, len(source.records))[level.obstacles[boxes["row"], RECORD]]
    chosen = is_unsupported | is_slanted | (options != "")
    boxes, options, is_slanted = boxes[chosen], options[chosen], is_slanted[chosen]

    zones, names = np.zeros(len(boxes), ZONE), class_names[boxes["piece_class"]]
    zones["name"] = np.where(options != "", options, np.where(is_slanted, _SLANTED + names, names))
    zones["x"], zones["y"] = boxes["x"], boxes["y"]
    # The box must hold the hitbox as Dash has it, at the nearest quarter turn, and at its true angle too.
    slant = np.radians((objects_of(level, level.obstacles[boxes["row"]])["rotation"] + 45) % 90 - 45)
    is_upright_in_game = (boxes["role"] == Role.SOLID) | np.isin(names, ("slope", "slope_hazard"))
    might_lie_across = (is_upright_in_game & (slant != 0)) | (options == "warped piece")
    margin = _SLOPE_MARGIN * np.isin(names, ("slope", "slope_hazard"))
    for half, along, across in (("half_width", "width", "height"), ("half_height", "height", "width")):
        turned = boxes[along] * np.cos(slant) + boxes[across] * abs(np.sin(slant))
        zones[half] = np.maximum.reduce([boxes[along], turned, boxes[across] * might_lie_across]) / 2 + margin
    zones["half_height"][names == "unknown"] = math.inf  # For all that we know, it is a trigger.
    return zones


@functools.lru_cache(maxsize=4)
def _options_of(source: DashSource, count: int) -> NDArray[Any]:
    """For each record, the name of an option that makes its piece act otherwise, or else an empty one."""
    roles = BY_ID["role"][source.objects["id"][:count]]
    names = np.full(count, "", "O")
    for number in np.flatnonzero((roles != Role.DECORATION) & (roles <= Role.PORTAL)).tolist():
        if _HAS_AN_OPTION.search(source.records[number]):
            keys = keys_of(source.records[number])
            names[number] = next((name for key, name in _OPTIONS.items() if keys.get(key, "") not in ("", "0")), "")
    return names
