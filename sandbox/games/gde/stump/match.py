"""A match between a level and evolution: nine seeds, each trained until it wins or its budget is spent."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from levels.model import CELL, Level
from sandbox.games.gde.brain.interface import Brain
from sandbox.games.gde.description import champion_of
from sandbox.games.gde.diagnosis import STALL_GENERATIONS, stalled_for
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.settings import GdeSettings
from sandbox.games.gde.stump.budget import GENERATIONS, SECONDS, SEEDS
from sandbox.training.run import Goal, Run
from sandbox.training.snapshot import Snapshot


class Opponent(NamedTuple):
    """The default preset, whatever the open run has, so that any two levels can be compared."""

    memory: bool = False
    long_sight: bool = False

    def settings(self, seed: int) -> GdeSettings:
        return GdeSettings.of(seed=seed, memory=self.memory, long_sight=self.long_sight)


PLAIN, WITH_MEMORY, WITH_LONG_SIGHT = Opponent(), Opponent(memory=True), Opponent(long_sight=True)


class SeedEnd(Enum):
    WON = "won"
    STUCK = "stuck"
    OUT_OF_TIME = "out of time"  # while it was still getting further


class SeedResult(NamedTuple):
    seed: int
    generations: int
    end: SeedEnd
    champion: Brain | None = None  # of one that is stuck
    death_cells: tuple[int, ...] = ()  # of the best, in each generation before a win


@dataclass(frozen=True)
class Match:
    level: Level
    opponent: Opponent = PLAIN
    results: tuple[SeedResult, ...] = ()  # so far

    @property
    def is_over(self) -> bool:
        return len(self.results) == SEEDS

    @property
    def won(self) -> int:
        return sum(result.end is SeedEnd.WON for result in self.results)

    @property
    def middle(self) -> SeedResult:
        return sorted(self.results, key=lambda result: result.generations)[len(self.results) // 2]

    @property
    def median(self) -> int:
        return self.middle.generations

    @property
    def is_exact(self) -> bool:
        """Otherwise the median might be higher with a larger budget."""
        return all(result.end is SeedEnd.WON for result in self.results if result.generations <= self.median)

    @property
    def is_stumped(self) -> bool:
        return 2 * sum(result.end is SeedEnd.STUCK for result in self.results) > SEEDS


def play_match(
    match: Match,
    should_stop: Callable[[], bool] = lambda: False,
    generations: int = GENERATIONS,
    seconds: float = SECONDS,
) -> Iterator[Match]:
    """The match after each further seed. `seconds` are this thread's own, so a busy machine changes nothing."""
    while not match.is_over:
        result = _play_seed(match, should_stop, generations, seconds)
        if result is None:
            return
        match = replace(match, results=(*match.results, result))
        yield match


def _play_seed(match: Match, should_stop: Callable[[], bool], generations: int, seconds: float) -> SeedResult | None:
    seed, deadline = len(match.results) + 1, time.thread_time() + seconds
    run = Run(Snapshot(GdeEvolution, match.opponent.settings(seed), (match.level,)))
    try:
        last = run.train(Goal(generations, win=True), lambda: should_stop() or time.thread_time() > deadline)
    finally:
        run.close()
    if should_stop():
        return None
    if last.won:
        cells = last.history["score"][:-1] * match.level.finish // CELL
        return SeedResult(seed, last.generation, SeedEnd.WON, death_cells=tuple(map(int, cells)))
    if stalled_for(last) >= STALL_GENERATIONS or last.generation >= GENERATIONS:
        return SeedResult(seed, last.generation, SeedEnd.STUCK, champion_of(last))
    return SeedResult(seed, last.generation, SeedEnd.OUT_OF_TIME)
