"""Tells whether a level has been edited, and whether its file has changed."""

import functools
import hashlib

from levels.dash.source import DashSource
from levels.model import RECORD, Level


def digest(level: Level) -> str:
    """Changes with every edit, and comes back with its undo."""
    return _dash_digest(level, level.source) if level.source else level.fingerprint


def file_digest(level: Level) -> str:
    """Of the file that `level` has just been read from. It covers all that a save would replace.

    A Dash level replaces its whole file. Any other is saved into the file as it then is, between its title and notes.
    """
    return _hash(level.source.document) if level.source else level.fingerprint


@functools.lru_cache(maxsize=8)
def _dash_digest(level: Level, source: DashSource) -> str:
    added = source.records[source.records_in_file : level.obstacles[:, RECORD].max(initial=-1) + 1]
    words = _hash(";".join([file_digest(level), str(level.start), *added]))
    return hashlib.sha1(words.encode() + level.obstacles.tobytes(), usedforsecurity=False).hexdigest()


def _hash(text: str) -> str:
    return hashlib.sha1(text.encode(errors="surrogatepass"), usedforsecurity=False).hexdigest()
