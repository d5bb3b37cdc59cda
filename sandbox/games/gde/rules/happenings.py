"""What there is to hear in a run."""

from enum import Enum, auto


class Happening(Enum):
    JUMP = auto()  # also a ball's flip and a UFO's flap
    PAD = auto()
    ORB = auto()
    PORTAL = auto()
    COIN = auto()
    CHECKPOINT = auto()
    DEATH = auto()
    WIN = auto()


Happenings = list[tuple[int, Happening]]
"""Each comes with its tick, counted from the first of the bodies that it was found in."""
