"""The sounds of a run, for the replay, for Play and for a film."""

from sandbox.games.gde.rules.happenings import Happening
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.trajectory import Trajectory
from sandbox.sound.effects import Sound

SOUNDS = {
    Happening.JUMP: Sound.JUMP,
    Happening.PAD: Sound.PAD,
    Happening.ORB: Sound.ORB,
    Happening.PORTAL: Sound.PORTAL,
    Happening.COIN: Sound.COIN,
    Happening.CHECKPOINT: Sound.GEM,
    Happening.DEATH: Sound.DEATH,
    Happening.WIN: Sound.WIN,
}


def cues_of(trajectory: Trajectory) -> list[tuple[float, Sound]]:
    """Each sound with its time, in seconds from the trajectory's start."""
    per_second = rules_of(trajectory.level).ticks_per_second
    return [(tick / per_second, SOUNDS[happening]) for tick, happening in trajectory.happenings()]
