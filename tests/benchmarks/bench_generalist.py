"""How a generalist does on levels that it has never seen. The seconds are the processor's, on one thread."""

import statistics
import time

from levels.bundled import bundled_level, bundled_levels
from levels.files import read_level
from levels.model import CLASSIC, DASH
from sandbox.games.gde.description import champion_of
from sandbox.games.gde.generator.practice import practice_levels
from sandbox.training.run import Goal, train
from tests.benchmarks.bench import Figure
from tests.benchmarks.bench_dash_learning import real_levels, trained
from tests.benchmarks.bench_gde import REFERENCE
from tests.benchmarks.level_maker import make_level, plain_level
from tests.benchmarks.third_level_maker import hobby_level

SEEDS = 1, 2, 3
UNSEEN = range(5000, 5200)


def generalists(levels, seconds):
    return [champion_of(trained(levels, Goal(seconds=seconds), preset="generalist", seed=seed)) for seed in SEEDS]


def exam(name, champions, levels, target=None):
    wins = sorted(sum(each.play(level).trajectory.won for level in levels) for each in champions)
    yield Figure(f"{name}: won of {len(levels)}, median of {wins}", statistics.median(wins), at_least=target)


def bench_classic():
    started = time.thread_time()
    levels = practice_levels(2000)
    yield Figure("making 2,000 practice levels", time.thread_time() - started, "s")
    champions = generalists(levels, 30)
    yield from exam("our generator", champions, practice_levels(len(UNSEEN), UNSEEN.start))
    others = {"hobby": hobby_level, "plain": plain_level, "harsh": lambda seed: make_level(seed, 130)}
    for name, make in others.items():
        yield from exam(f"another generator, {name}", champions, [*map(make, UNSEEN)], 0.95 * len(UNSEEN))
    yield from exam("the bundled levels", champions, [bundled_level(each.name) for each in bundled_levels()], 11)
    if REFERENCE.exists():
        yield from exam("the 2017 levels", champions, [*map(read_level, REFERENCE.parent.glob("*.gdat"))], 4)


def bench_dash():
    champions = generalists(practice_levels(1500, rules=DASH), 60)
    yield from exam("our generator", champions, practice_levels(1000, UNSEEN.start, rules=DASH), 900)
    if shares := [
        100 * each.play(level).trajectory.end_x / level.finish for level in real_levels() for each in champions
    ]:
        yield Figure("the share of a real level: median", statistics.median(shares), "%")
        yield Figure("the share of a real level: most", max(shares), "%")


def bench_resuming():
    """By the clock on the wall. The first generation finds every lesson again."""
    for rules in (CLASSIC, DASH):
        run = trained(practice_levels(1000, rules=rules), Goal(11), preset="generalist")
        for threads in (1, 2):
            seconds = train(run, Goal(12), threads=threads).seconds - run.seconds
            yield Figure(f"1,000 {rules} levels, threads: {threads}", seconds, "s")
