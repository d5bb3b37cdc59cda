"""The base class of GDE's learners. It holds a population, and sees it through changes that come from outside."""

import threading
from abc import abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from levels.model import Level
from sandbox.games.gde.brain.interface import Brain
from sandbox.games.gde.learners.records import (
    BIRTH,
    BREEDING,
    NO_PARENT,
    RESCORING,
    Offspring,
    entry_type,
    new_population,
    whole,
)
from sandbox.games.gde.learners.selection import SelectionRules, Standings
from sandbox.games.gde.settings import GdeSettings
from sandbox.storage.errors import UserError
from sandbox.training.contract import Entries, State, require
from sandbox.training.learner import Learner

_Made = TypeVar("_Made")


class PopulationLearner(Learner[GdeSettings]):
    """A subclass fills `offspring` in `evaluate`. Its `tell` calls `admit_offspring` and `close_generation`."""

    creature_type: ClassVar[np.dtype[Any]]
    state: dict[str, NDArray[Any]]

    def __init__(self, settings: GdeSettings, levels: tuple[Level, ...]) -> None:
        super().__init__(settings, levels)
        size = settings.population
        self.trained = len(levels) - settings.held_out  # The levels after these are only examined.
        self.population = new_population(self.creature_type, size)
        self.offspring = Offspring(np.zeros(size, self.creature_type), np.zeros(size, bool))
        self.standings = Standings(np.zeros(size), np.zeros(size, np.int32), np.zeros(size, bool))
        self.selection = SelectionRules(settings.elitist, settings.restart_after, self.trained)
        self.state = self.population._asdict()
        self.entry = entry_type(self.creature_type["genome"])
        self._threads = threading.local()

    @abstractmethod
    def genomes_like(self, brain: Brain) -> NDArray[Any]:
        """Encodes a brain that a person made as an array of one genome, or raises UserError."""

    @abstractmethod
    def check_genomes(self, genomes: NDArray[Any]) -> None:
        """Raises ValueError unless the kernels can follow every one of them."""

    @classmethod
    def load_kernel_parts(cls) -> None:
        """Runs those kernels once that its main kernel calls, so that another process can compile them."""

    @classmethod
    def slips_in(cls, state: State, settings: GdeSettings) -> NDArray[np.int64] | None:
        """Returns each creature's count of fatal choices, if rank goes by those."""
        return None

    @classmethod
    def families_in(cls, state: State) -> NDArray[np.int64] | None:
        """Returns each creature's family, if they breed apart."""
        return None

    @property
    def phase(self) -> int:
        return int(self.population.status["phase"][0])

    @property
    def is_breeding(self) -> bool:
        return self.phase == BREEDING

    def per_thread(self, make: Callable[[], _Made]) -> _Made:
        """Returns the calling thread's own scratch arrays, which are made on its first call."""
        if not hasattr(self._threads, "made"):
            self._threads.made = make()
        made: _Made = self._threads.made
        return made

    def restart(self) -> None:
        self.population.status["phase"] = BIRTH
        self.population.status["restarts"] += 1

    def inherit(self, state: State, rescore: bool) -> None:
        """A smaller population keeps the best creatures, and a larger one repeats them."""
        creatures = self.population.creatures
        if state["creatures"].dtype != creatures.dtype:
            raise UserError(
                "These creatures cannot go on there, since classic levels and Dash levels breed different kinds of "
                "brain. Start a new run on that level."
            )
        whole(creatures)[:] = whole(state["creatures"])[np.resize(state["ranking"], len(creatures))]
        creatures["marks"]["parent"] = NO_PARENT
        self.population.evaluations[:] = state["evaluations"]
        status = self.population.status
        status[:] = state["status"]
        status["phase"] = BIRTH if self.phase == BIRTH else RESCORING
        status["leader"] = status["has_parent"] = 0

    def readmit(self, champions: Entries) -> None:
        self._replace_the_worst(champions["best"][: self.settings.population // 2])

    def insert(self, brain: Brain) -> None:
        self._replace_the_worst(self.genomes_like(brain))

    def _replace_the_worst(self, genomes: NDArray[Any]) -> None:
        creatures = self.population.creatures
        status = self.population.status
        if self.phase == BIRTH:
            # The birth is held now, or it would replace the newcomers. No real generation has its random streams.
            self.evaluate(0, self.ask(-int(status["restarts"][0])))
            creatures[:] = self.offspring.creatures
            creatures["marks"]["born"] = 0
        newcomers = np.zeros(len(genomes), creatures.dtype)
        newcomers["genome"] = genomes
        newcomers["marks"]["parent"] = NO_PARENT
        places = self.population.ranking[-len(genomes) :]
        parents = creatures["marks"]["parent"]
        parents[np.isin(parents, places)] = NO_PARENT
        creatures[places] = newcomers
        status["phase"] = RESCORING

    def check(self, state: State, entries: Entries) -> None:
        creatures = state["creatures"]
        status = state["status"]
        kept = (entries[name] for name in ("best", "parent", "middle", "worst"))
        for genomes in (creatures["genome"], status["leader_parent"], *kept):
            self.check_genomes(genomes)
        marks = creatures["marks"]
        for shares in (marks["progress"], entries["score"], entries["sample_progress"]):
            require((shares >= 0) & (shares <= 1), "a creature's progress")
        everyone = np.arange(len(creatures))
        require((marks["parent"] >= NO_PARENT) & (marks["parent"] < len(creatures)), "a creature's parent")
        require(np.sort(state["ranking"]) == everyone, "the ranking")
        require(np.sort(np.concatenate([state["survivors"], state["culled"]])) == everyone, "the list of survivors")
        require(BIRTH <= status["phase"][0] <= RESCORING and status["leader"][0] in everyone, "the run's status")
        require(status["stalled"] >= 0, "the run's status")
        require(state["evaluations"] >= 0, "the number of evaluations")
