"""A population of rule lists, and the second half of its generations: everyone is ranked and described."""

import functools
from abc import abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.model import Level
from sandbox.games.gde.brain.creature import Creature
from sandbox.games.gde.brain.rule_genome import MAX_RULES, MAX_TESTS, RULE_GENOME, check_rule_genomes
from sandbox.games.gde.engines.course import Course, check_length, course_of
from sandbox.games.gde.learners.population import CreatureBreeding, whole
from sandbox.games.gde.learners.records import BIRTH, BREEDING, NO_PARENT, SAMPLES, entry_type, status_type
from sandbox.games.gde.learners.rule_lists.memetic_algorithm import RULE_CREATURE
from sandbox.games.gde.learners.rule_lists.translation import rule_genomes_like
from sandbox.games.gde.settings import GdeSettings
from sandbox.training.contract import Entries, State, require
from sandbox.training.optimisers.selection import cubic_survivors
from sandbox.training.streams import new_stream

_SELECTION_STREAM = -1
_WHOLE = 1 << 23  # progress as a whole number
_PERCENTILES = {"p90": 90, "p75": 75, "median": 50, "p25": 25, "p10": 10}


class RuleListBreeding(CreatureBreeding):
    """A subclass makes and scores the young. While breeding, each takes the place of the culled one at its index."""

    entry = entry_type(RULE_GENOME)

    def __init__(self, settings: GdeSettings, levels: tuple[Level, ...]) -> None:
        super().__init__(settings, levels)
        check_length(levels)
        self._trained, size = len(levels) - settings.held_out, settings.population
        ranking = np.arange(size, dtype=np.int32)
        self.state = {
            "creatures": np.zeros(size, RULE_CREATURE),
            "ranking": ranking,
            "survivors": ranking[: size // 2].copy(),
            "culled": ranking[size // 2 :].copy(),
            "status": np.zeros(1, status_type(RULE_GENOME)),
            "evaluations": np.zeros(1, np.int64),
        }
        self._young, self._viable = np.zeros(size, RULE_CREATURE), np.zeros(size, bool)

    @functools.cached_property
    def _course(self) -> Course:
        """Not made for a run that is only shown."""
        return course_of(self.levels)

    @abstractmethod
    def _examine(self, creature: NDArray[Any], generation: int) -> tuple[float, int]:
        """Its progress and its wins on the unseen levels."""

    def tell(self, generation: int, entries: Entries) -> None:
        state, status = self.state, self.state["status"][0]
        creatures, marks = state["creatures"], state["creatures"]["marks"]
        places = state["culled"] if status["phase"] == BREEDING else np.arange(len(creatures))
        viable = np.flatnonzero(self._viable[: len(places)])
        whole(creatures)[places[viable]] = whole(self._young)[viable]
        state["evaluations"] += len(viable)

        merits = np.floor(marks["progress"] * _WHOLE) - creatures["genome"]["tests"] / (MAX_RULES * MAX_TESTS + 1)
        by_progress = np.argsort(-merits, kind="stable")
        state["ranking"][:] = np.lexsort((-marks["born"], -marks["worth"]))
        self._find_leader(merits, generation)
        self._describe(entries[0], merits, by_progress)
        survives = np.arange(len(creatures)) < len(creatures) // 2
        if not self.settings.elitist:
            cubic_survivors(new_stream(self.settings.seed, generation, _SELECTION_STREAM), survives)
        state["survivors"][:], state["culled"][:] = state["ranking"][survives], state["ranking"][~survives]
        self._watch_for_a_stall(int(merits.max() + 1), bool(entries["won"][0]))

    def _watch_for_a_stall(self, best_key: int, won: bool) -> None:
        status = self.state["status"][0]
        if status["phase"] != BREEDING or best_key > status["best_key"]:
            status["best_key"], status["stalled"] = best_key, 0
        else:
            status["stalled"] += 1
        restarts = 0 < self.settings.restart_after <= status["stalled"] and not won
        status["phase"] = BIRTH if restarts else BREEDING
        status["restarts"] += restarts

    def _find_leader(self, merits: NDArray[np.float64], generation: int) -> None:
        """The one with most merit, which leads until it is beaten or culled."""
        creatures, status = self.state["creatures"], self.state["status"][0]
        leader = int(merits.argmax()) if merits.max() > merits[status["leader"]] else int(status["leader"])
        born, parent = creatures["marks"]["born"], creatures["marks"]["parent"][leader]
        if leader == status["leader"] and born[leader] != generation and status["phase"] == BREEDING:
            return
        status["leader"], status["has_parent"] = leader, parent != NO_PARENT and born[parent] < born[leader]
        status["leader_parent"] = creatures["genome"][parent if status["has_parent"] else leader]
        status["unseen"] = status["unseen_wins"] = 0
        if self.settings.held_out:
            status["unseen"], status["unseen_wins"] = self._examine(creatures[leader : leader + 1], generation)

    def _describe(self, entry: Any, merits: NDArray[np.float64], by_progress: NDArray[np.intp]) -> None:
        status, genomes, marks = (
            self.state["status"][0],
            *(self.state["creatures"][name] for name in ("genome", "marks")),
        )
        leader, last = status["leader"], len(marks) - 1
        entry["best"], entry["parent"] = genomes[leader], status["leader_parent"]
        entry["middle"], entry["worst"] = genomes[by_progress[(last + 1) // 2]], genomes[by_progress[last]]
        entry["score"], entry["merit"], entry["wins"] = marks["progress"][leader], merits[leader], marks["wins"][leader]
        entry["won"] = entry["wins"] == self._trained
        for name, percent in _PERCENTILES.items():
            entry[name] = marks["progress"][by_progress[((100 - percent) * last + 50) // 100]]
        for name in ("has_parent", "restarts", "unseen", "unseen_wins"):
            entry[name] = status[name]
        nodes = genomes["tests"] + genomes["gates"]
        entry["nodes"], entry["mean_nodes"] = nodes[leader], nodes.mean()
        entry["wires"] = 2 * genomes["gates"][leader] + genomes["count"][leader]
        samples = marks[by_progress[np.arange(SAMPLES) * last // (SAMPLES - 1)]]
        entry["sample_progress"], entry["sample_x"] = samples["progress"], samples["x"]

    def give_birth(self, generation: int) -> NDArray[Any]:
        self.evaluate(0, self.ask(generation))
        return self._young

    def genomes_like(self, creature: Creature) -> NDArray[Any]:
        return rule_genomes_like(creature, self.levels[: self._trained])

    def check_genomes(self, genomes: NDArray[Any]) -> None:
        check_rule_genomes(genomes)

    def check(self, state: State, entries: Entries) -> None:
        super().check(state, entries)
        require(state["status"]["stalled"] >= 0, "the run's status")
