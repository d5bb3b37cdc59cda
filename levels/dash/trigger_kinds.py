"""What each kind of trigger does, and what its keys mean. Some pieces, such as pickups, have a trigger inside them.

The ids and keys are those that gmdkit lists for version 2.2 of the game.
"""

from enum import IntEnum, auto
from typing import NamedTuple


class Does(IntEnum):
    # These take time.
    SPAWN = 0
    ROTATE = auto()
    MOVE = auto()
    FADE = auto()
    ZOOM = auto()
    CAMERA = auto()
    # These act at once.
    TOGGLE = auto()
    SWITCH = auto()  # It toggles a group, and spawns it if it is now on.
    STOP = auto()
    COUNT = auto()
    COMPARE = auto()
    PICK_UP = auto()
    DOUBT = auto()  # It stands for whatever Dash cannot honour.
    # These act on the bodies, at the end of the tick.
    TURN = auto()
    WARP = auto()
    OPTIONS = auto()
    END = auto()
    # These are never fired. A body reads their keys when it meets their piece.
    TELEPORT = auto()
    FORCE = auto()


TARGET = "51"
CENTRE = "71"


class TriggerKind(NamedTuple):
    """The fields after `name` list the keys that hold the groups and items that it deals with."""

    does: Does
    name: str
    moves: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()  # It reads where this group is.
    toggles: tuple[str, ...] = ()
    spawns: tuple[str, ...] = ()
    stops: tuple[str, ...] = ()
    reads: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()
    steers: bool = False  # It acts on the bodies, so it matters even where no piece is in a group.


_ON_TARGET = (TARGET,)
_ITEM = ("80",)


def _switch(does: Does, name: str, reads: tuple[str, ...] = (), writes: tuple[str, ...] = ()) -> TriggerKind:
    return TriggerKind(does, name, toggles=_ON_TARGET, spawns=_ON_TARGET, reads=reads, writes=writes)


def _unknown_motion(name: str) -> TriggerKind:
    return TriggerKind(Does.DOUBT, name, moves=_ON_TARGET)


NEW_PICKUPS = range(4401, 4540)
_PICKUPS = (142, 1275, 1329, 1587, 1589, 1598, 1614, 3601, *NEW_PICKUPS)

KINDS = {
    901: TriggerKind(Does.MOVE, "move trigger", moves=_ON_TARGET),
    1346: TriggerKind(Does.ROTATE, "rotate trigger", moves=_ON_TARGET, marks=(CENTRE,)),
    1007: TriggerKind(Does.FADE, "alpha trigger"),
    1049: TriggerKind(Does.TOGGLE, "toggle trigger", toggles=_ON_TARGET),
    1268: TriggerKind(Does.SPAWN, "spawn trigger", spawns=_ON_TARGET),
    1616: TriggerKind(Does.STOP, "stop trigger", stops=_ON_TARGET),
    1611: _switch(Does.COUNT, "count trigger", reads=_ITEM),
    1811: _switch(Does.COMPARE, "instant count trigger", reads=_ITEM),
    **dict.fromkeys((1594, 3643), _switch(Does.SWITCH, "toggle orb")),
    **dict.fromkeys(_PICKUPS, _switch(Does.PICK_UP, "pickup", writes=_ITEM)),
    1913: TriggerKind(Does.ZOOM, "zoom trigger", steers=True),
    1914: TriggerKind(Does.CAMERA, "camera trigger", marks=(CENTRE,), steers=True),
    2900: TriggerKind(Does.TURN, "turn trigger", steers=True),
    1935: TriggerKind(Does.WARP, "time warp trigger", steers=True),
    2899: TriggerKind(Does.OPTIONS, "options trigger", steers=True),
    3600: TriggerKind(Does.END, "end trigger", steers=True),
    **dict.fromkeys((747, 2902, 3027), TriggerKind(Does.TELEPORT, "teleport", marks=_ON_TARGET, steers=True)),
    **dict.fromkeys((2069, 3645), TriggerKind(Does.FORCE, "force block", steers=True)),
    # Dash cannot honour the rest.
    **dict.fromkeys((1347, 1814), _unknown_motion("follow trigger")),
    2067: _unknown_motion("scale trigger"),
    **dict.fromkeys((3006, 3007, 3008), _unknown_motion("area trigger")),
    **dict.fromkeys((3016, 3660, 3661), _unknown_motion("advanced follow trigger")),
    3033: _unknown_motion("keyframe trigger"),
    3613: _unknown_motion("UI trigger"),
    1595: _switch(Does.DOUBT, "touch trigger"),
    1815: _switch(Does.DOUBT, "collision trigger"),
    2063: _switch(Does.DOUBT, "checkpoint"),
    **dict.fromkeys((1817, 3619), TriggerKind(Does.DOUBT, "item trigger", writes=(*_ITEM, TARGET))),
    **dict.fromkeys((3609, 3640), TriggerKind(Does.DOUBT, "collision trigger", spawns=(TARGET, CENTRE))),
    3620: TriggerKind(Does.DOUBT, "item trigger", spawns=(TARGET, CENTRE)),
    **dict.fromkeys((1912, 2068), TriggerKind(Does.DOUBT, "random trigger", spawns=(TARGET, CENTRE, "152"))),
    3607: TriggerKind(Does.DOUBT, "sequence trigger", spawns=("435",)),
    3604: TriggerKind(Does.DOUBT, "event trigger", spawns=_ON_TARGET),
    **dict.fromkeys((3614, 3615), TriggerKind(Does.DOUBT, "timer trigger", spawns=_ON_TARGET)),
    1917: TriggerKind(Does.DOUBT, "reverse trigger", steers=True),
    1932: TriggerKind(Does.DOUBT, "control trigger", steers=True),
    2066: TriggerKind(Does.DOUBT, "gravity trigger", steers=True),
    2925: TriggerKind(Does.DOUBT, "camera mode trigger", steers=True),
    3022: TriggerKind(Does.DOUBT, "teleport trigger", steers=True),
}

UNHONOURED_KEYS = {
    901: ("100", "141", "142", "394"),
    1346: ("100", "394"),
    1268: ("441", "556"),
    1616: ("535", "580"),
    2899: ("160", "165", "593"),
}
"""A trigger that has any of these keys switched on does something that Dash cannot honour."""

KEYS = {
    "seconds": (10, 0),
    "easing": (30, 0),
    "rate": (85, 2),
    "delay": (63, 0),
    "turns_on": (56, 0),
    # Move
    "across": (28, 0),
    "up": (29, 0),
    "locks_x": (58, 0),
    "locks_y": (59, 0),
    "lock_x_factor": (143, 1),
    "lock_y_factor": (144, 1),
    # Rotate
    "degrees": (68, 0),
    "full_turns": (69, 0),
    "keeps_heading": (70, 0),
    # Alpha
    "opacity": (35, 0),
    # Items
    "count": (77, 0),
    "subtracts": (78, 0),
    "pickup_mode": (79, 0),  # 1 adds to an item, and 2 switches a group.
    "adds_item": (381, 0),
    "switches": (382, 0),
    "comparison": (88, 0),  # 0 is equal, 1 larger and 2 smaller.
    # Camera
    "axis": (101, 0),  # 1 is x alone, and 2 is y alone.
    "lets_go": (110, 0),
    "zoom": (371, 1),
    # Turn. The directions are 1 up, 2 down, 3 left and 4 right.
    "gravity_direction": (166, 0),
    "travel_direction": (167, 0),
    "changes_speed": (169, 0),
    "changes_channel": (171, 0),
    "only_channel": (172, 0),
    "new_channel": (173, 0),
    "speed_factor": (583, 0),
    "overrides_speed": (584, 0),
    # Time warp and options
    "warp": (120, 1),
    "controls": (199, 0),  # 1 takes them away, and -1 gives them back.
    # Teleport
    "exit_height": (54, 0),
    "throws": (345, 0),
    "throw_speed": (346, 0),
    "keeps_x": (352, 0),
    "keeps_y": (353, 0),
    "exit_gravity": (354, 0),  # 1 is down, 2 up and 3 the opposite of before.
    # Force
    "force": (149, 0),
    "least_force": (526, 0),
    "most_force": (527, 0),
    "pushes_outwards": (528, 0),
    "fades": (529, 0),
    "force_id": (530, 0),
}
"""The numbers that kernels read of a trigger, each with its key and the value that a missing key stands for."""
