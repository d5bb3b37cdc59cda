"""Those who can play GDE. A player is dealt a level, and the outcome is the trajectory of its one attempt."""

from collections.abc import Iterable

from levels.model import Level
from sandbox.games.gde.brain.interface import Brain
from sandbox.games.gde.rules.trajectory import Trajectory, follow
from sandbox.games.player import Player
from sandbox.training.snapshot import Snapshot


class GdePlayer(Player[Level, Trajectory]):
    game = "gde"


class BrainPlayer(GdePlayer):
    """A brain of any kind steers, whether it is a champion's or not."""

    def __init__(self, brain: Brain) -> None:
        self._brain = brain

    def play(self, deal: Level) -> Trajectory:
        return self._brain.play(deal).trajectory


def champion(run: Snapshot) -> GdePlayer:
    from sandbox.games.gde.description import champion_of  # It is slow to import, and a macro does without it.

    return BrainPlayer(champion_of(run))


class Macro(GdePlayer):
    """It holds the button on the given ticks, whatever the level."""

    def __init__(self, held_ticks: Iterable[int]) -> None:
        self._held_ticks = list(held_ticks)

    def play(self, deal: Level) -> Trajectory:
        return follow(deal, self._held_ticks)
