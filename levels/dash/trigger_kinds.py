"""What each kind of trigger does. Some pieces, such as pickups, have a trigger inside them.

The ids and keys are those that gmdkit lists for version 2.2 of the game.
"""

from enum import IntEnum, auto
from typing import NamedTuple


class Does(IntEnum):
    # These take time, and within a tick they act in this order.
    TOUCH = 0
    SPAWN = auto()
    SCALE = auto()
    ROTATE = auto()
    MOVE = auto()
    FOLLOW_BODY = auto()
    FOLLOW = auto()
    FADE = auto()
    ZOOM = auto()
    CAMERA = auto()
    # These keep watch until they are stopped.
    AREA = auto()
    COLLISION = auto()
    STATE = auto()
    COUNT = auto()
    # These act at once.
    TOGGLE = auto()
    SWITCH = auto()  # It toggles a group, and spawns it if it is now on.
    STOP = auto()
    SEQUENCE = auto()
    CHECK_COLLISION = auto()
    CHECK_COUNT = auto()
    COMPARE_ITEMS = auto()
    PICK_UP = auto()
    CHANGE_ITEM = auto()
    EDIT_ITEM = auto()
    DOUBT = auto()  # It stands for whatever Dash cannot honour.
    # These act on the bodies, at the end of the tick.
    TURN = auto()
    REVERSE = auto()
    WARP = auto()
    OPTIONS = auto()
    CONTROL = auto()
    GRAVITY = auto()
    CAMERA_MODE = auto()
    SEND = auto()  # It is a teleport without a portal.
    END = auto()
    # These are never fired. A body reads their keys when it meets their piece.
    TELEPORT = auto()
    FORCE = auto()
    NOTHING = auto()  # Other triggers read its keys.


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

COLLISION_BLOCK, STATE_BLOCK, KEYFRAME, AREA_EDIT = 1816, 3640, 3032, 3011
_EITHER = (TARGET, CENTRE)

KINDS = {
    901: TriggerKind(Does.MOVE, "move trigger", moves=_ON_TARGET),
    1346: TriggerKind(Does.ROTATE, "rotate trigger", moves=_ON_TARGET, marks=(CENTRE,)),
    2067: TriggerKind(Does.SCALE, "scale trigger", moves=_ON_TARGET, marks=(CENTRE,)),
    1347: TriggerKind(Does.FOLLOW, "follow trigger", moves=_ON_TARGET, marks=(CENTRE,)),
    1814: TriggerKind(Does.FOLLOW_BODY, "follow trigger", moves=_ON_TARGET),
    3006: TriggerKind(Does.AREA, "area trigger", moves=_ON_TARGET, marks=(CENTRE,)),
    AREA_EDIT: TriggerKind(Does.NOTHING, "area trigger"),
    1007: TriggerKind(Does.FADE, "alpha trigger"),
    1049: TriggerKind(Does.TOGGLE, "toggle trigger", toggles=_ON_TARGET),
    1268: TriggerKind(Does.SPAWN, "spawn trigger", spawns=_ON_TARGET),
    1616: TriggerKind(Does.STOP, "stop trigger", stops=_ON_TARGET),
    3607: TriggerKind(Does.SEQUENCE, "sequence trigger", spawns=("435",)),
    1595: _switch(Does.TOUCH, "touch trigger"),
    1815: _switch(Does.COLLISION, "collision trigger"),
    3609: TriggerKind(Does.CHECK_COLLISION, "collision trigger", spawns=_EITHER),
    COLLISION_BLOCK: TriggerKind(Does.NOTHING, "collision block"),
    STATE_BLOCK: TriggerKind(Does.STATE, "state block", spawns=_EITHER),
    1611: _switch(Does.COUNT, "count trigger", reads=_ITEM),
    1811: _switch(Does.CHECK_COUNT, "instant count trigger", reads=_ITEM),
    1817: TriggerKind(Does.CHANGE_ITEM, "item trigger", writes=_ITEM),
    3619: TriggerKind(Does.EDIT_ITEM, "item trigger", reads=("80", "95"), writes=_ON_TARGET),
    3620: TriggerKind(Does.COMPARE_ITEMS, "item trigger", reads=("80", "95"), spawns=_EITHER),
    **dict.fromkeys((1594, 3643), _switch(Does.SWITCH, "toggle orb")),
    **dict.fromkeys(_PICKUPS, _switch(Does.PICK_UP, "pickup", writes=_ITEM)),
    1913: TriggerKind(Does.ZOOM, "zoom trigger", steers=True),
    1914: TriggerKind(Does.CAMERA, "camera trigger", marks=(CENTRE,), steers=True),
    2925: TriggerKind(Does.CAMERA_MODE, "camera mode trigger", steers=True),
    2900: TriggerKind(Does.TURN, "turn trigger", steers=True),
    1917: TriggerKind(Does.REVERSE, "reverse trigger", steers=True),
    1935: TriggerKind(Does.WARP, "time warp trigger", steers=True),
    2899: TriggerKind(Does.OPTIONS, "options trigger", steers=True),
    1932: TriggerKind(Does.CONTROL, "control trigger", steers=True),
    2066: TriggerKind(Does.GRAVITY, "gravity trigger", steers=True),
    3600: TriggerKind(Does.END, "end trigger", steers=True),
    3022: TriggerKind(Does.SEND, "teleport trigger", marks=_ON_TARGET, steers=True),
    **dict.fromkeys((747, 2902, 3027), TriggerKind(Does.TELEPORT, "teleport", marks=_ON_TARGET, steers=True)),
    **dict.fromkeys((2069, 3645), TriggerKind(Does.FORCE, "force block", steers=True)),
    # Dash cannot honour the rest.
    **dict.fromkeys((3007, 3008), _unknown_motion("area trigger")),
    **dict.fromkeys((3016, 3660, 3661), _unknown_motion("advanced follow trigger")),
    3033: TriggerKind(Does.DOUBT, "keyframe trigger", moves=_ON_TARGET, spawns=("76",)),
    KEYFRAME: TriggerKind(Does.DOUBT, "keyframe", moves=_ON_TARGET, spawns=(CENTRE,)),
    3613: _unknown_motion("UI trigger"),
    2063: _switch(Does.DOUBT, "checkpoint"),
    3618: TriggerKind(Does.DOUBT, "reset trigger", toggles=_ON_TARGET),
    1912: TriggerKind(Does.DOUBT, "random trigger", spawns=_EITHER),
    2068: TriggerKind(Does.DOUBT, "random trigger", spawns=("152",)),
    3604: TriggerKind(Does.DOUBT, "event trigger", spawns=_ON_TARGET),
    **dict.fromkeys((3614, 3615), TriggerKind(Does.DOUBT, "timer trigger", spawns=_ON_TARGET)),
}
