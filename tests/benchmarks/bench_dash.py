"""Dash without the window: the physics and the solver. Most of it needs the real levels beside the checkout."""

import statistics
import time
from pathlib import Path

import numpy as np

from levels.files import read_level
from sandbox.games.gde.rules.dash.building.whole import built
from sandbox.games.gde.rules.dash.physics import play
from sandbox.games.gde.rules.dash.running import first_state
from sandbox.games.gde.rules.dash.state import game_of
from sandbox.games.gde.rules.dash.terrain import header_of
from sandbox.games.gde.rules.rule_set import copied, copy_state
from sandbox.games.gde.solver.verdict import solve
from sandbox.kernels.decorators import kernel
from tests.benchmarks.bench import Figure
from tests.games.gde.rules.dash_kit import level_of

REAL = Path(__file__).parents[3] / "shared" / "dash-full"
FIRST_FIFTEEN = """StereoMadness BackOnTrack Polargeist DryOut BaseAfterBase CantLetGo Jumper TimeMachine Cycles xStep
Clutterfunk TheoryOfEverything Electroman Clubstep Electrodynamix""".split()  # noqa: SIM905
LAST_SEVEN = "HexagonForce BlastProcessing TheoryOfEverything2 GeometricalDominator Deadlocked Fingerdash Dash".split()  # noqa: SIM905
OFFICIAL = FIRST_FIFTEEN + LAST_SEVEN if REAL.exists() else []
PATIENCE = 30  # seconds for a published level


@kernel
def replay(terrain, start, state, buttons, repeats):
    for _ in range(repeats):
        copy_state(state, start)
        for index in range(len(buttons)):
            play(header_of(terrain), game_of(state), buttons[index], np.int64(4), np.bool_(False))


def cpu_seconds(work, *arguments, **options):
    began = time.thread_time()
    work(*arguments, **options)
    return time.thread_time() - began


def real_level(name):
    return read_level(REAL / "levels" / f"{name}.gmd")


def million_ticks_a_second(name):
    """It plays the solver's path a decision at a time, as training does."""
    level = real_level(name)
    held = solve(level).path.bodies["held"][:-1]
    start = first_state(level, built(level))
    run = built(level).terrain, start, copied(start), held[::4].copy()
    replay(*run, 1)
    return 20 * len(held) / min(cpu_seconds(replay, *run, 20) for _ in range(5)) / 1e6


def bench_physics():
    if OFFICIAL:
        rates = list(map(million_ticks_a_second, FIRST_FIFTEEN))
        yield Figure("ticks a second, median of the first fifteen", statistics.median(rates), "million", at_least=50)
        yield Figure("ticks a second, slowest of those", min(rates), "million")
        yield Figure("ticks a second, Deadlocked", million_ticks_a_second("Deadlocked"), "million", at_least=10)


def bench_solver():
    solve(level_of())
    for name, smooth in (("raw verdict", False), ("verdict with a smooth path", True)):
        levels = list(map(real_level, OFFICIAL))
        if times := [1000 * cpu_seconds(solve, level, smooth=smooth) for level in levels]:
            wins = sum(solve(level, smooth=smooth).winnable for level in levels)
            yield Figure(f"{name}, official levels that are Winnable", wins, "", at_least=22)
            yield Figure(f"{name}, median level", statistics.median(times), "ms", at_most=100)
            yield Figure(f"{name}, slowest level", max(times), "ms", at_most=5000)
    for name, mode in (("cube", 0), ("ship", 1)):
        walled = level_of(*(("block", 20_000, y) for y in range(15, 400, 30)), mode=mode)
        yield Figure(f"a {name} meets a wall after a minute", 1000 * cpu_seconds(solve, walled), "ms")


def bench_published():
    solve(level_of())
    outcomes = []
    for path in (*REAL.glob("levels/*.gmd"), *REAL.glob("corpus/*.gmd")):
        if path.stem not in OFFICIAL:
            level, limit = read_level(path), time.thread_time() + PATIENCE
            outcomes.append(solve(level, lambda limit=limit: time.thread_time() > limit, smooth=False).outcome)
    if outcomes:
        yield Figure("Winnable within 30 s", 100 * outcomes.count("winnable") / len(outcomes), "%", at_least=85)
        yield Figure("Impossible", outcomes.count("impossible"), "", at_most=0)
