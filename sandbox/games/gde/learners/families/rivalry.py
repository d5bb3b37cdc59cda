"""Who survives and who breeds, where the population is a few rival families and nothing knows the way.

Breeding from whoever gets furthest leads into dead ends, and stays there. Three ideas from the field get it out:

1. Families are islands (Whitley, Rana and Heckendorn, 1999). Each has its own share of the population, and breeds by
   itself, so several routes are tried at once. One that falls far behind is replaced by children of the leader.
2. A creature's niche is the place where it died. A family keeps one creature for each niche, as in MAP-Elites (Mouret
   and Clune, 2015), so it never becomes a crowd of copies.
3. An archive counts the children that were bred from each niche. The more have been tried, the less promise the niche
   has, as in Go-Explore (Ecoffet and others, 2021). So a stuck family turns to creatures that died sooner, but
   somewhere new. Families differ in how soon they do.

All that is known of a creature comes from one attempt of its own.
"""

from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from levels.model import CELL, Level
from sandbox.games.gde.learners.families.choosing import NICHES, families_of, new_rivals
from sandbox.games.gde.learners.population import PopulationLearner
from sandbox.games.gde.settings import GdeSettings
from sandbox.training.contract import Entries, State, require


class Rivalry(PopulationLearner):
    """It goes in front of another learner, whose creatures and marks it shares. So a run can change between the two.

    A subclass sees to it that the kernels of `choosing.py` pick the parents and the survivors.
    """

    patience: ClassVar[int] = 1
    """It multiplies that of every family."""

    def __init__(self, settings: GdeSettings, levels: tuple[Level, ...]) -> None:
        super().__init__(settings, levels)
        cells = float(np.mean([level.finish for level in levels[: self.trained]]) / CELL)
        self.rivals = new_rivals(settings.population, cells, self.patience)
        self.state |= {"niches": self.rivals.niches, "tries": self.rivals.tries}

    def reaches(self) -> NDArray[np.float64]:
        """Gives the share of the levels that each creature of the population is credited with."""
        progress: NDArray[np.float64] = self.population.creatures["marks"]["progress"]
        return progress

    @classmethod
    def families_in(cls, state: State) -> NDArray[np.int64]:
        return families_of(len(state["creatures"]))

    def ask(self, generation: int) -> int:
        super().ask(generation)  # type: ignore[safe-super]  # The other learner has it.
        self.rivals.reaches[:] = self.reaches()
        return self.settings.population // 2 if self.is_breeding else self.settings.population

    def advance(self, generation: int, entries: Entries, stop_at_win: bool) -> int:
        self.rivals.reaches[:] = self.reaches()
        return super().advance(generation, entries, stop_at_win)

    def inherit(self, state: State, rescore: bool) -> None:
        """Families stay together. Any other population is dealt out like cards, so that each family gets good ones."""
        families = self.rivals.families
        if "niches" in state and len(state["niches"]) == len(families):
            order = np.arange(len(families))
        else:
            seats = np.arange(len(families)) - self.rivals.starts[families]
            turns = np.lexsort((families, seats))
            order = np.resize(state["ranking"], len(families))[np.argsort(turns)]
        super().inherit({**state, "ranking": order}, rescore)

    def check(self, state: State, entries: Entries) -> None:
        super().check(state, entries)
        require((state["niches"] >= 0) & (state["niches"] < NICHES), "a creature's niche")
