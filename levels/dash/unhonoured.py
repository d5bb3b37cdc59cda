"""The settings and options that Dash cannot play as Geometry Dash does, and the words for all such things."""

from levels.dash.source import keys_of

ASTRAY = "missed turn"
CROWDED = "crowded piece"
ENDLESS = "endless run"
RANDOM_START = "unknown start"
TOO_BUSY = "too many triggers"
TOO_LONG = "past the length limit"
UNKNOWN_OBJECT = "unknown"

_SETTINGS = {
    "kA10": "two-player",
    "kA20": "reversed start",
    "kA22": "platformer",
    "kA29": "turned start",
}
REVERSES = "117"  # Dash honours it, unless the header makes a body catch up with the piece afterwards.
OPTIONS = {
    REVERSES: "reversing piece",
    "131": "warped piece",
    "132": "warped piece",
}
"""A piece that has one of these keys acts otherwise than Dash plays it."""

_WORDS = {
    "two-player": "controls for two players",
    "reversed start": "a start that runs backwards",
    "platformer": "platformer controls",
    "turned start": "a start that runs upwards",
    RANDOM_START: "a start that Dash cannot place",
    ENDLESS: "a way that goes round and round",
    ASTRAY: "a turn that this run has missed",
    TOO_BUSY: "more triggers than Dash can follow",
    TOO_LONG: "objects past the length limit",
}
_NOUNS = {
    UNKNOWN_OBJECT: ("object that Neurocade does not know", "objects that Neurocade does not know"),
    CROWDED: ("piece too many for one place", "pieces too many for one place"),
}


def unhonoured_settings(header: str) -> list[str]:
    keys = keys_of(header)
    return [name for key, name in _SETTINGS.items() if keys.get(key, "") not in ("", "0")]


def in_words(name: str, count: int | None = None) -> str:
    """Words a kind of thing, such as "12 random triggers" or, without a count, "a random trigger"."""
    if name in _WORDS:
        return _WORDS[name]
    one, several = _NOUNS.get(name, (name, f"{name}s"))
    if count is None:
        return f"{'an' if one[0] in 'aeio' else 'a'} {one}"
    return f"{count:,} {one if count == 1 else several}"
