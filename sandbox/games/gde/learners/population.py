"""What populations of networks and of rule lists have in common."""

from abc import abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.brain.creature import Creature
from sandbox.games.gde.brain.creature_brain import creature_in
from sandbox.games.gde.brain.genome import HAND_WIRED
from sandbox.games.gde.brain.interface import Brain
from sandbox.games.gde.learners.records import BIRTH, NO_PARENT, RESCORING
from sandbox.games.gde.settings import GdeSettings
from sandbox.storage.errors import UserError
from sandbox.training.contract import Entries, State, require
from sandbox.training.learner import Learner


def whole(records: NDArray[Any]) -> NDArray[Any]:
    """A view whose elements are copied whole, where numpy would go field by field."""
    return records.view(f"V{records.dtype.itemsize}")


def hand_wired(genomes: Any) -> Any:
    """For either kind of genome, one or many: whether it is one that the user made, or descends from one. A view."""
    return genomes["hand_wired"] if "hand_wired" in genomes.dtype.names else genomes["column"][..., HAND_WIRED]


class CreatureBreeding(Learner[GdeSettings]):
    """Its state has at least `creatures`, `ranking`, `survivors`, `culled`, `status` and `evaluations`."""

    state: dict[str, NDArray[Any]]

    @abstractmethod
    def give_birth(self, generation: int) -> NDArray[Any]:
        """A whole new population, while the phase is BIRTH."""

    @abstractmethod
    def genomes_like(self, creature: Creature) -> NDArray[Any]:
        """An array of one of this population's kind. Raises UserError if there can be none."""

    @abstractmethod
    def check_genomes(self, genomes: NDArray[Any]) -> None: ...

    def inherit(self, state: State, rescore: bool) -> None:
        """A smaller population keeps the best; a larger one repeats them."""
        creatures, status = self.state["creatures"], self.state["status"]
        if state["creatures"].dtype != creatures.dtype:
            raise UserError(
                "These creatures cannot go on there, since classic levels and Dash levels breed different kinds of "
                "brain. Start a new run on that level."
            )
        whole(creatures)[:] = whole(state["creatures"])[np.resize(state["ranking"], len(creatures))]
        creatures["marks"]["parent"] = NO_PARENT
        status[:], self.state["evaluations"][:] = state["status"], state["evaluations"]
        status["phase"] = RESCORING if status["phase"][0] != BIRTH else BIRTH
        status["leader"] = status["has_parent"] = 0

    def readmit(self, champions: Entries) -> None:
        self.put_in(champions["best"][: self.settings.population // 2])

    def insert(self, brain: Brain) -> None:
        """Adds a brain that a person made. Raises UserError if this population cannot hold it."""
        genomes = self.genomes_like(creature_in(brain))
        hand_wired(genomes)[:] = 1
        self.put_in(genomes)

    def put_in(self, genomes: NDArray[Any]) -> None:
        """In place of the lowest ranked. A population that is about to be born is born first."""
        creatures, status = self.state["creatures"], self.state["status"]
        newcomers = np.zeros(len(genomes), creatures.dtype)
        newcomers["genome"], newcomers["marks"]["parent"] = genomes, NO_PARENT
        places = self.state["ranking"][-len(genomes) :]
        if status["phase"][0] == BIRTH:
            creatures[:] = self.give_birth(-int(status["restarts"][0]))  # from streams that no generation has
            creatures["marks"]["born"] = 0
        parents = creatures["marks"]["parent"]
        parents[np.isin(parents, places)] = NO_PARENT
        creatures[places] = newcomers
        status["phase"] = RESCORING

    def check(self, state: State, entries: Entries) -> None:
        creatures, status, everyone = state["creatures"], state["status"], np.arange(len(state["creatures"]))
        kept = (entries[name] for name in ("best", "parent", "middle", "worst"))
        for genomes in (creatures["genome"], status["leader_parent"], *kept):
            self.check_genomes(genomes)
        marks = creatures["marks"]
        for shares in (marks["progress"], entries["score"], entries["sample_progress"]):
            require((shares >= 0) & (shares <= 1), "a creature's progress")
        require((marks["parent"] >= NO_PARENT) & (marks["parent"] < len(creatures)), "a creature's parent")
        require(np.sort(state["ranking"]) == everyone, "the ranking")
        require(np.sort(np.concatenate([state["survivors"], state["culled"]])) == everyone, "the list of survivors")
        require(BIRTH <= status["phase"][0] <= RESCORING and status["leader"][0] in everyone, "the run's status")
        require(state["evaluations"] >= 0, "the number of evaluations")
