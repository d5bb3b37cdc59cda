"""A Dash level's colours along its length: those that its channels start with, and its triggers' changes."""

import functools
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levels.dash.fields import fields_in
from levels.dash.groups import number_in
from levels.dash.objects import source_of
from levels.dash.pieces import BY_ID, CLASS_NUMBERS, Role
from levels.dash.source import DashSource, keys_of
from levels.model import KIND, MAX_X, RECORD, Level, X

Rgba = tuple[float, ...]
"""Red, green and blue go from 0 to 255, and opacity from 0 to 1."""

BACKGROUND, GROUND, OBJECT_LINE, _FIRST_PLAYER, _SECOND_PLAYER, _LIGHT_BACKGROUND = 1000, 1001, 1004, 1005, 1006, 1007
_BLACK, _CHANNELS = 1010, 1100

PAINT = np.dtype([("main", np.int16), ("detail", np.int16), ("is_hidden", bool), ("is_read", bool)])
"""The channels that an object is painted from. Channel 0 is always white."""

_WHITE: Rgba = (255, 255, 255, 1)
_DEFAULTS: dict[int, Rgba] = {
    BACKGROUND: (40, 125, 255, 1),
    GROUND: (0, 102, 255, 1),
    _FIRST_PLAYER: (125, 255, 0, 1),
    _SECOND_PLAYER: (0, 255, 255, 1),
    _BLACK: (0, 0, 0, 1),
}
# Older files have a key of the header, a trigger and a number of their own for each of a few channels.
_OLDER_SETTINGS = {"kS29": BACKGROUND, "kS30": GROUND, "kS32": OBJECT_LINE, "kS33": 1, "kS34": 2, "kS35": 3, "kS36": 4}
_OLDEST_SETTINGS = {BACKGROUND: (1, 2, 3), GROUND: (4, 5, 6), OBJECT_LINE: (10, 11, 12)}
_OLDER_CHANNELS = {1: _FIRST_PLAYER, 2: _SECOND_PLAYER, 3: 1, 4: 2, 5: _LIGHT_BACKGROUND, 6: 3, 7: 4, 8: 1003}
_TRIGGERS = {29: BACKGROUND, 30: GROUND, 105: OBJECT_LINE, 221: 1, 717: 2, 718: 3, 743: 4, 744: 1003, 899: 1}
_ANY_CHANNEL_TRIGGER = 899
_PX_A_SECOND = (419, 519, 646, 780, 960)  # at each of SPEEDS
_SPEED_OF = BY_ID["piece_class"] - CLASS_NUMBERS["speed_0"]
_MATTERS = (_SPEED_OF >= 0) & (len(_PX_A_SECOND) > _SPEED_OF)
_MATTERS[list(_TRIGGERS)] = True
_FAR = 2.0 * MAX_X
_MOST_COPIES = 2  # of a copy


class _Keys(NamedTuple):
    """The header and the triggers say the same things with different keys."""

    rgb: tuple[str, str, str]
    opacity: str
    blends: str
    copies: str


_IN_THE_HEADER = _Keys(("1", "2", "3"), "7", "5", "9")
_IN_A_TRIGGER = _Keys(("7", "8", "9"), "35", "17", "50")


class Fade(NamedTuple):
    x: float
    length: float  # px
    start: Rgba
    end: Rgba
    copies: int = 0  # It has this channel's colour instead, with its own opacity.
    blends: bool = False  # It only adds light, so the darker it is, the less of it is seen.

    def at(self, x: float) -> Rgba:
        share = min((x - self.x) / self.length, 1) if self.length else 1
        return tuple(low + (high - low) * share for low, high in zip(self.start, self.end, strict=True))


class Channels:
    """Every channel's fades, in one sorted table, so that many objects can be looked up at once."""

    def __init__(self, fades: list[list[Fade]]) -> None:
        columns = map(np.array, zip(*(fade for own in fades for fade in own), strict=True))
        self._xs, self._lengths, self._starts, self._ends, self._copies, self._blends = columns
        self._keys = _key(np.arange(len(fades)).repeat(list(map(len, fades))), self._xs)

    def at(self, channels: ArrayLike, xs: ArrayLike, copies_left: int = _MOST_COPIES) -> NDArray[np.float64]:
        """Gives an Rgba for each channel, as it is when a body gets to each x."""
        if np.ndim(xs) == 0 and np.size(channels) > _CHANNELS:
            return self.at(np.arange(_CHANNELS), xs).take(np.asarray(channels, np.intp), axis=0)
        channels, xs = np.broadcast_arrays(np.atleast_1d(channels), xs)
        fades = self._keys.searchsorted(_key(channels, xs), "right") - 1
        shares = ((xs - self._xs[fades] + 1e-9) / (self._lengths[fades] + 1e-9)).clip(0, 1)
        starts = self._starts[fades]
        colours: NDArray[np.float64] = starts + shares[:, None] * (self._ends[fades] - starts)
        if copies_left and len(copying := np.flatnonzero(self._copies[fades])):
            colours[copying, :3] = self.at(self._copies[fades[copying]], xs[copying], copies_left - 1)[:, :3]
        colours[:, 3] *= np.where(self._blends[fades], np.minimum(colours[:, :3].max(axis=1) / 100, 1), 1)
        return colours


@functools.lru_cache(16)  # The sky and the ground ask several times in each frame.
def colour_at(level: Level, channel: int, x: float) -> tuple[float, ...]:
    """Red, green and blue from 0 to 255, for a body at `x`."""
    return tuple(channels_of(level).at(channel, x)[0, :3].round(6).tolist())


@functools.lru_cache(4)
def channels_of(level: Level) -> Channels:
    source = source_of(level)
    rows = level.obstacles.compress(_MATTERS.take(level.obstacles[:, KIND]), axis=0)
    events = tuple((x, kind, source.records[record]) for x, kind, record in rows[:, [X, KIND, RECORD]].tolist())
    return _channels(source.header, level.start.speed, events)


def paints_of(level: Level, records: NDArray[np.integer]) -> NDArray[Any]:
    """Gives a PAINT for each of those records. Each is read when it is first asked for, so a large level opens soon."""
    source = source_of(level)
    known = _known_paints(source, len(source.records))
    if len(unread := np.unique(records[~known["is_read"][records]])):
        known[unread] = _paints_in([source.records[each] for each in unread.tolist()], source.objects["id"][unread])
    paints: NDArray[Any] = known[records]
    return paints


@functools.lru_cache(4)
def _known_paints(source: DashSource, count: int) -> NDArray[Any]:
    return np.zeros(count, PAINT)


def _paints_in(records: list[str], object_ids: NDArray[np.int32]) -> NDArray[Any]:
    paints = np.zeros(len(records), PAINT)
    paints["is_read"] = True
    paints["main"] = OBJECT_LINE * np.isin(BY_ID["role"][object_ids], (Role.SOLID, Role.DEADLY))
    for key, numbers, values in fields_in(records, ("19", "21", "22", "135")):
        channel_in = {text: _channel(text) for text in set(values)}
        if key == "19":
            channel_in = {text: _OLDER_CHANNELS.get(number, 0) for text, number in channel_in.items()}
        channels = np.array([channel_in[text] for text in values], np.int16)
        field = {"22": "detail", "135": "is_hidden"}.get(key, "main")
        paints[field][numbers[channels > 0]] = channels[channels > 0]
    return paints


@functools.lru_cache(4)  # Most edits change none of these.
def _channels(header: str, speed: int, events: tuple[tuple[int, int, str], ...]) -> Channels:
    """A trigger takes over from an unfinished fade. Its seconds pass at the speed of the last portal before it."""
    fades = [[first] for first in _first_fades(keys_of(header))]
    for x, object_id, record in events:
        if object_id not in _TRIGGERS:
            speed = int(_SPEED_OF[object_id])
            continue
        keys = keys_of(record)
        if "1" in (keys.get("11"), keys.get("62")):  # It waits to be touched or spawned, which is not followed.
            continue
        channel = (object_id == _ANY_CHANNEL_TRIGGER and _channel(keys.get("23"))) or _TRIGGERS[object_id]
        length = _number(keys.get("10"), 3600) * _PX_A_SECOND[speed]
        fade = _fade_in(keys, _IN_A_TRIGGER, 1 if keys.get("15") == "1" else 2 * (keys.get("16") == "1"))
        tints_ground = channel == BACKGROUND and keys.get("14") == "1"
        for each in (channel, GROUND)[: 1 + tints_ground]:
            fades[each].append(fade._replace(x=x, length=length, start=fades[each][-1].at(x)))
    return Channels(fades)


def _first_fades(header: dict[str, str]) -> list[Fade]:
    entries = {
        channel: dict(zip(_IN_THE_HEADER.rgb, (header.get(f"kS{each}", "") for each in numbers), strict=True))
        for channel, numbers in _OLDEST_SETTINGS.items()
        if f"kS{numbers[0]}" in header
    }
    entries |= {channel: _entry(header[key]) for key, channel in _OLDER_SETTINGS.items() if header.get(key)}
    entries |= {_channel(keys.get("6")): keys for keys in map(_entry, header.get("kS38", "").split("|"))}
    usual = (_DEFAULTS.get(channel, _WHITE) for channel in range(_CHANNELS))
    fades = [Fade(-_FAR, 0, colour, colour) for colour in usual]
    for channel, keys in entries.items():
        if channel not in (0, _FIRST_PLAYER, _SECOND_PLAYER, _BLACK):  # No level can change these.
            fades[channel] = _fade_in(keys, _IN_THE_HEADER, _number(keys.get("4"), 2))
    fades[_LIGHT_BACKGROUND] = Fade(-_FAR, 0, _WHITE, _WHITE, BACKGROUND)
    return fades


def _fade_in(keys: dict[str, str], names: _Keys, player: float) -> Fade:
    """`player` is 1 or 2 if it takes that one of the player's colours."""
    colour = (*(_number(keys.get(name), 255) for name in names.rgb), _number(keys.get(names.opacity, "1"), 1))
    copies = _FIRST_PLAYER + math.ceil(player) - 1 if player else _channel(keys.get(names.copies))
    return Fade(-_FAR, 0, colour, colour, copies, keys.get(names.blends) == "1")


def _entry(text: str) -> dict[str, str]:
    return keys_of(text.replace("_", ","))


def _key(channel: Any, x: Any) -> Any:
    return 4 * _FAR * np.asarray(channel, float) + np.clip(x, -_FAR, _FAR)


def _channel(text: str | None) -> int:
    number = int(number_in(text))
    return number if 0 < number < _CHANNELS else 0


def _number(text: str | None, most: float) -> float:
    """A colour that cannot be read is no reason to refuse a level."""
    return min(max(number_in(text), 0.0), most)
