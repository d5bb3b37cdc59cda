"""GDE without the window: the speed of evolution, first wins, the commands and the first compilation."""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from levels.files import format_level, read_level
from sandbox import games
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.generator.classic import generate
from sandbox.games.gde.settings import GdeSettings
from sandbox.games.gde.solver.verdict import solve
from sandbox.training.run import Goal, train
from sandbox.training.snapshot import Snapshot
from tests.benchmarks.bench import Figure, command, milliseconds, scaling
from tests.benchmarks.level_maker import make_level, plain_level

REFERENCE = Path(__file__).parents[3] / "shared" / "gde" / "original" / "level.gdat"


def trained(levels, goal, preset="best", **changes):
    games.warm_up("gde")
    return train(Snapshot(GdeEvolution, GdeSettings.of(preset, **changes), tuple(levels)), goal)


def written(folder, levels):
    paths = [Path(folder, f"{index}.gdat") for index in range(len(levels))]
    for path, level in zip(paths, levels, strict=True):
        path.write_bytes(format_level(level))
    return paths


def bench_reference_level():
    if not REFERENCE.exists():
        return
    for preset in ("best", "classic"):
        (run,) = command("gde", "train", REFERENCE, "--preset", preset, "--keep-going", "--seconds", 3, "--threads", 1)
        yield Figure(f"{preset}: generations a second", run["generations"] / run["seconds"])
        wins = [trained([read_level(REFERENCE)], Goal(seconds=5, win=True), preset, seed=seed) for seed in range(20)]
        median = 1000 * statistics.median(run.seconds for run in wins)
        yield Figure(f"{preset}: first win, median of 20 seeds", median, "ms", at_most=30 if preset == "best" else None)


def bench_long_levels():
    makers = {
        "harsh": lambda seed: make_level(seed, 500),
        "harsh with dead ends": lambda seed: make_level(seed, 500, dead_ends=True),
        "generated with dead ends": lambda seed: generate(seed, 500, 0.7),
    }
    for name, make in makers.items():
        runs = [trained([make(5000 + seed)], Goal(seconds=60, win=True), seed=seed) for seed in range(20)]
        seconds = [run.seconds for run in runs]
        yield Figure(f"500 cells, {name}: won within 60 s", sum(run.won for run in runs), at_least=len(runs))
        yield Figure(f"500 cells, {name}: median", statistics.median(seconds), "s", at_most=0.3)
        yield Figure(f"500 cells, {name}: slowest", max(seconds), "s")


def bench_many_levels_without_lessons():
    makers = {
        "plain": plain_level,
        "generated": lambda seed: generate(seed, 130, 0.5, dead_ends=False),
        "harsh": lambda seed: make_level(seed, 130),
    }
    for name, make in makers.items():
        with tempfile.TemporaryDirectory() as folder:
            paths, out = written(folder, [make(5000 + seed) for seed in range(700)]), Path(folder, "run.ncrun")
            for how, options in (("to the first win", ()), ("for all 30 s", ("--keep-going",))):
                command("gde", "train", *paths[:200], "--seconds", 30, "--threads", 2, "--out", out, *options)
                wins = [row["won"] for row in command("gde", "play", *paths[200:], "--run", out)]
                yield Figure(f"{name} levels, {how}: unseen levels won", 100 * statistics.mean(wins), "%", at_least=98)


def bench_ctrl_c():
    """On the largest run allowed, in its second generation."""
    with tempfile.TemporaryDirectory() as folder:
        paths, out = written(folder, [make_level(seed, 130) for seed in range(2000)]), Path(folder, "run.ncrun")
        line = [sys.executable, "-m", "sandbox", "gde", "train", *paths, "--population", "5000", "--seconds", "999"]
        with subprocess.Popen([*line, "--out", out], stdout=subprocess.DEVNULL) as process:
            while not out.exists():
                time.sleep(0.1)
            time.sleep(3)
            started = time.perf_counter()
            process.send_signal(signal.SIGINT)
        yield Figure("Ctrl-C, 5,000 creatures on 2,000 levels", time.perf_counter() - started, "s", at_most=1)


def bench_scaling():
    def per_generation(levels, population=300):
        return 1000 * trained(levels, Goal(200), population=population).seconds / 200

    short, long = generate(1, 500), generate(1, 5000)
    many = [generate(seed, 130, dead_ends=False) for seed in range(200)]
    yield from scaling("a generation on 500 cells", per_generation([short]), per_generation([long]))
    yield from scaling("a generation of 300", per_generation([short]), per_generation([short], 3000))
    yield from scaling("a generation on 20 levels", per_generation(many[:20]), per_generation(many))

    def afresh(work, level):
        return milliseconds(lambda: work(type(level)(level.name, level.obstacles)))

    yield from scaling("solve 500 cells", afresh(solve, short), afresh(solve, long))
    starts = (afresh(lambda level: trained([level], Goal(1)), level) for level in (short, long))
    yield from scaling("start a run on 500 cells", *starts)


def bench_commands():
    with tempfile.TemporaryDirectory() as folder:
        paths, out = written(folder, [make_level(7, 500), make_level(7, 5000)]), Path(folder, "run.ncrun")
        for name, options in (("solve", ()), ("train", ("--generations", 100, "--out", out)), ("play", ("--run", out))):
            lines = [("gde", name, path, *options) for path in paths]
            times = (milliseconds(lambda line=line: command(*line), 1) for line in lines)
            yield from scaling(f"gde {name}, 500 cells", *times)


def bench_first_compilation():
    for arguments, at_most in ((("compile", "gde"), None), (("gde", "solve", "First Jump"), None)):
        with tempfile.TemporaryDirectory() as cache:
            line, started = [sys.executable, "-m", "sandbox", *arguments], time.perf_counter()
            subprocess.run(line, env={**os.environ, "NEUROCADE_CACHE": cache}, capture_output=True, check=True)
            yield Figure(f"{' '.join(arguments)}, empty cache", time.perf_counter() - started, "s", at_most=at_most)
