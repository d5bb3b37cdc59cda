"""Snakes learn by an evolution strategy: one network, the centre, is nudged towards its better random variants.

`training/optimisers/strategy.py` has the method itself, after Salimans and others (2017). Snake adds three things:

- The leader is a moving average of the centre (Polyak averaging), since the centre jitters with each noisy step.
- *Boldness* rises while most games are won, and widens the search, which then finds surer and shorter games.
- A search that stays poor restarts from new random weights. Some starts lead to snakes that rush at apples and never
  learn to keep a way out.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sandbox.games.snake.learners.neuroevolution import (
    FIRST_WEIGHTS,
    MUTATIONS,
    Neuroevolution,
    spread_ranks,
    stream_of,
)
from sandbox.games.snake.learners.step_sizes import StepSizer
from sandbox.games.snake.network import Genome, genome_size
from sandbox.games.snake.play import Results
from sandbox.games.snake.rules import Fate
from sandbox.games.snake.settings import SnakeSettings
from sandbox.kernels.decorators import Record
from sandbox.training.contract import Entries, State, require
from sandbox.training.history import MAX_GENERATION
from sandbox.training.optimisers.optimiser import scatter
from sandbox.training.optimisers.selection import Ranking
from sandbox.training.optimisers.strategy import EvolutionStrategy
from sandbox.training.snapshot import Snapshot

_FIRST_SIGMA = 0.1  # of a new centre's random weights
_AVERAGED_SHARE = 1 / 16  # the leader's average reaches back over at most this share of a search
_MOSTLY_WON = 0.8  # of a generation's games
_BOLDNESS_STEP = 0.05
_SKILLED = 0.7  # the share of the board's apples that a stuck search never reaches

_SEARCH = np.dtype(
    [
        ("attempt", np.int64),  # restarts so far
        ("age", np.int64),  # generations since the last start
        ("skilled", np.int64),  # whether the population has ever been good enough to need no restart
        ("boldness", np.float64),  # from 0 to 1
    ]
)


class StrategyLearner(Neuroevolution):
    """The population is mirrored pairs of samples around the centre, drawn afresh in every generation."""

    def __init__(self, settings: SnakeSettings, levels: tuple[Any, ...]) -> None:
        genes = genome_size(settings)
        self._strategy = EvolutionStrategy(settings.population, genes)
        own_state = {
            "search": np.zeros(1, _SEARCH),
            "centre": self._strategy.state["centre"],
            "average": np.zeros(genes, np.float32),
            "moments": self._strategy.state["moments"],
        }
        super().__init__(settings, levels, self._strategy, own_state)
        self._search = self.state["search"][0]
        self._sizer = StepSizer(settings)
        self._centre = np.zeros(genes, np.float32)  # as it was when this generation was drawn
        self._leader = np.zeros(genes, np.float32)

    def propose(self, generation: int) -> Genome:
        settings = self.settings
        if self._search["age"] == 0:
            sigmas = np.full(len(self._centre), _FIRST_SIGMA)
            scatter(sigmas, stream_of(settings, generation, FIRST_WEIGHTS), self._centre[None])
            self._leader[:] = self._centre
        else:
            self._centre[:] = self.state["centre"]
            self._leader[:] = self.state["average"]
        self._sizes = self._sizer.sizes(settings.mutation, float(self._search["boldness"]))
        self._strategy.ask(self._sizes.sigmas, stream_of(settings, generation, MUTATIONS), self._centre)
        return self._leader

    def learn(self, results: Results, fitness: NDArray[np.float64], ranking: Ranking, entry: Record) -> None:
        entry["centre"] = self._centre
        entry["boldness"] = self._search["boldness"]
        self._search["age"] += 1
        age = int(self._search["age"])
        self._strategy.tell(fitness, self._sizes.rates, age, self._sizes.decay)
        self._move_leader(age, games_each=results.shape[1])
        self._adapt_boldness(results)
        self._restart_if_stuck(age, results)

    def _move_leader(self, age: int, games_each: int) -> None:
        """A young search changes quickly, so its average looks back only a little way."""
        generations = 1 + min(age * _AVERAGED_SHARE, self.settings.leader_games / games_each)
        self.state["average"][:] = self._leader + (self.state["centre"] - self._leader) / generations

    def _adapt_boldness(self, results: Results) -> None:
        """Without the parity senses a wider search only does harm, so boldness then stays at 0."""
        is_winning = np.count_nonzero(results["fate"] == Fate.PERFECT.value) > _MOSTLY_WON * results.size
        change = _BOLDNESS_STEP if is_winning and self.settings.parity else -_BOLDNESS_STEP
        self._search["boldness"] = min(max(self._search["boldness"] + change, 0), 1)

    def _restart_if_stuck(self, age: int, results: Results) -> None:
        """Each restart adds a fifth to the wait for the next, in case learning is just slow here."""
        search = self._search
        search["skilled"] |= results["apples"].mean() > _SKILLED * results["most_apples"].mean()
        wait = self.settings.restart_after * (1 + int(search["attempt"]) / 5)
        if wait > 0 and age >= wait and not search["skilled"]:
            search["attempt"] += 1
            search["age"] = 0
            self._strategy.forget()

    @classmethod
    def kept_ranks(cls, settings: SnakeSettings) -> list[int]:
        """The best, the median and the worst are enough, since everyone can be drawn again."""
        return spread_ranks(settings.population, 3)

    @classmethod
    def population_in(cls, run: Snapshot, row: int) -> Genome:
        """The same centre and the same random stream give the same samples."""
        generation = int(run.history["generation"][row])
        settings = run.settings_in(generation)
        entry = run.history.entry(row)
        sigmas = StepSizer(settings).sizes(entry["mutation"], entry["boldness"]).sigmas
        stream = stream_of(settings, generation, MUTATIONS)
        return EvolutionStrategy(settings.population, len(sigmas)).ask(sigmas, stream, entry["centre"])

    def check(self, state: State, entries: Entries) -> None:
        super().check(state, entries)
        search = state["search"]
        for name, limit in (("attempt", MAX_GENERATION), ("age", MAX_GENERATION), ("skilled", 1), ("boldness", 1)):
            require((search[name] >= 0) & (search[name] <= limit), f"the strategy's {name}")
        mean, mean_square = state["moments"]
        is_possible = np.abs(mean) <= 100 * np.sqrt(np.abs(mean_square)) + 1e-9
        require((mean_square >= 0) & is_possible, "the strategy's momentum")
