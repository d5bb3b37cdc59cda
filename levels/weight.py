"""How much work a level is to read, counted in pieces. Very wordy pieces count for more."""

from levels import gdat
from levels.dash import gmd
from levels.files import gmd_text
from levels.model import Level

_LETTERS_A_PIECE = 128  # the wordiest real levels come near it


def weight_in(data: bytes) -> int:
    """Of a level's file, in a fraction of the time that reading it takes."""
    document = gmd_text(data)
    if document is None:
        return max(gdat.line_count(data), len(data) // _LETTERS_A_PIECE)
    try:
        text = gmd.level_string(document)
    except ValueError:  # reading it will stop the whole run, and say why
        return 0
    return max(text.count(";"), len(text) // _LETTERS_A_PIECE)


def weight_of(level: Level) -> int:
    """What its file would weigh, without writing it. For an edited level of very wordy pieces it is an estimate."""
    letters = sum(map(len, level.source.records)) + len(level.source.records) if level.source else 0
    return max(len(level.obstacles) + 1, letters // _LETTERS_A_PIECE)  # a file has a header too
