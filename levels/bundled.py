"""The levels that ship with Neurocade."""

import functools
import os
import re
from pathlib import Path
from typing import NamedTuple

from levels.errors import LevelError
from levels.gdat import SUFFIX, read_level
from levels.model import Level

FOLDER = Path(__file__).with_name("data")
DEFAULT_LEVEL = "Neon Run"

_IDEAS = {
    "First Jump": "One spike at a time, with room to breathe.",
    "Stairway": "Climb a step at a time, then find the way down.",
    "Neon Run": "A little of everything: spikes, steps, stones and a low roof.",
}


class BundledLevel(NamedTuple):
    name: str
    idea: str
    path: Path


def bundled_levels() -> list[BundledLevel]:
    """Easiest first."""
    return [BundledLevel(name, idea, FOLDER / f"{name}{SUFFIX}") for name, idea in _IDEAS.items()]


@functools.cache
def bundled_level(name: str) -> Level:
    """`name` may be in any case, with spaces or hyphens."""
    for each in bundled_levels():
        if _plain(each.name) == _plain(name):
            return read_level(each.path)
    raise LevelError(f"{name} is neither a file nor a bundled level. `neurocade gde levels` lists those.")


def find_level(text: str) -> Level:
    """A command line's LEVEL: the file at that path if there is one, else the bundled level of that name."""
    path = Path(text)
    is_file = os.path.exists(path) and not path.is_dir()  # noqa: PTH110 (Path.exists raises on a name too long)
    return read_level(path) if is_file or path.suffix or len(path.parts) > 1 else bundled_level(text)


def _plain(name: str) -> str:
    return re.sub(r"[\s_'-]", "", name).casefold()
