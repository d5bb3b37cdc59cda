"""A whole further learner: a (1 + λ) evolution strategy on perceptrons. It needs only a row in `learner_kinds`."""

import numpy as np

from sandbox.games.gde.engines.plain_engine import score
from sandbox.games.gde.learners.population import PopulationLearner
from sandbox.games.gde.learners.records import BIRTH, NO_PARENT
from sandbox.games.gde.learners.selection import FULL_PROGRESS, SELECTION_STREAM, admit_offspring, close_generation
from sandbox.storage.errors import UserError
from sandbox.training.streams import new_stream, normal
from tests.games.gde.brain.perceptron import Perceptron

MARKS = [("progress", np.float64), *((name, np.int64) for name in ("x", "wins", "born", "parent"))]


class OnePlusLambda(PopulationLearner):
    """Every child is the best creature plus Gaussian noise."""

    creature_type = np.dtype([("genome", Perceptron.GENOME), ("marks", MARKS)])

    def ask(self, generation):
        self.generation = generation
        return self.settings.population // 2 if self.is_breeding else self.settings.population

    def evaluate(self, first, last):
        for job in range(first, last):
            parent = self.population.ranking[0] if self.is_breeding else job
            child = self.offspring.creatures[job : job + 1]
            child[:] = self.population.creatures[parent]
            weights, marks = child["genome"]["weights"][0], child["marks"]
            if self.phase == BIRTH:
                weights[:] = 0
            if self.phase == BIRTH or self.is_breeding:
                stream = new_stream(self.settings.seed, self.generation, job)
                weights += [normal(stream) for _ in weights]
                marks["born"] = self.generation
                marks["parent"] = parent if self.is_breeding else NO_PARENT
            levels = self.levels[: self.trained]
            ends = np.concatenate([score(level, child["genome"]) for level in levels])
            shares = (ends / [level.finish for level in levels]).clip(0, 1)
            marks["progress"], marks["wins"], marks["x"] = shares.mean(), (shares == 1).sum(), ends[0]
            self.offspring.viable[job] = True

    def tell(self, generation, entries):
        admit_offspring(self.population, self.offspring)
        marks = self.population.creatures["marks"]
        self.standings.merits[:] = marks["progress"] * FULL_PROGRESS
        self.standings.by_progress[:] = self.population.ranking[:] = np.lexsort((-marks["born"], -marks["progress"]))
        stream = new_stream(self.settings.seed, generation, SELECTION_STREAM)
        attainment = int(self.standings.merits.max())
        close_generation(self.selection, self.population, self.standings, attainment, stream, generation, entries)

    def genomes_like(self, brain):
        if not isinstance(brain, Perceptron):
            raise UserError("This population takes only perceptrons.")
        return np.array([(brain.weights,)], Perceptron.GENOME)

    def check_genomes(self, genomes):
        """Any finite weights will do."""
