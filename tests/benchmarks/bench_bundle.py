"""The frozen Linux app against the source. It needs `uv run packaging/build.py` first, and yields nothing without."""

import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from tests.benchmarks.bench import Figure, command, milliseconds

ROOT = Path(__file__).parents[2]
APP = ROOT / "build/neurocade/neurocade"
TRAINING = {
    "GDE": ("gde", "train", "Neon Run", "--keep-going"),
    "Dash": ("gde", "train", "Grand Tour", "--keep-going"),
    "Snake": ("snake", "train"),
    "maze": ("snake", "train", "--maze", "Four Rooms"),
    "battle": ("battle", "train"),
}
FIRST_STARTS = {
    "GDE has trained and played in the window": ("self-test",),
    **{f"{name} training": (*arguments, "--generations", "1") for name, arguments in TRAINING.items()},
}


def bench_size():
    for installer in sorted(ROOT.glob("dist/neurocade*")):
        limit = 130 if installer.suffix == ".deb" else None
        yield Figure(installer.name, installer.stat().st_size / 1e6, "MB", at_most=limit)


def bench_start():
    if not APP.exists():
        return
    yield Figure("bundle: --help", milliseconds(lambda: _run("--help")), "ms", at_most=300)
    if os.environ.get("DISPLAY") and shutil.which("xdotool"):
        yield Figure("bundle: window visible", statistics.median(_time_to_window() for _ in range(5)), "s", at_most=1.5)


def bench_first_start():
    """The .deb, unpacked far from where it was built, for a user with an empty home folder."""
    for deb in ROOT.glob("dist/neurocade_*.deb"):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["dpkg-deb", "--extract", deb, folder], check=True)
            app, shipped = Path(folder, "usr/bin/neurocade"), sorted(Path(folder).rglob("*"))
            for name, arguments in FIRST_STARTS.items():
                seconds, compiled = _first_start(app, *arguments)
                yield Figure(f"very first start: {name}", seconds, "s", at_most=5)
                yield Figure(f"very first start: {name}: kernels compiled", compiled, at_most=0)
            yield Figure("files added to the app", len(list(Path(folder).rglob("*"))) - len(shipped), at_most=0)


def bench_training():
    if not APP.exists():
        return
    for game, start in TRAINING.items():
        arguments = *start, "--seed", "1", "--threads", "1"
        generations = command(*arguments, "--seconds", "1.5")[0]["generations"]
        arguments += "--generations", str(generations)  # the same seed, so the very same work
        turns = [(command(*arguments)[0], json.loads(_run(*arguments, "--json"))) for _ in range(3)]
        source, frozen = (min(result["seconds"] for result in side) for side in zip(*turns, strict=True))
        yield Figure(f"bundle: {game} training, of the source's speed", 100 * source / frozen, "%", at_least=95)


def _run(*arguments):
    return subprocess.run([APP, *arguments], capture_output=True, check=True).stdout


def _first_start(app, *arguments):
    """The seconds until the command's first result, and how many kernels it has compiled by its end."""
    with tempfile.TemporaryDirectory() as home:
        environment = {name: os.environ[name] for name in ("PATH", "DISPLAY", "XAUTHORITY") if name in os.environ}
        started = time.perf_counter()
        with subprocess.Popen(
            [app, *arguments, "--json"], env=environment | {"HOME": home}, stdout=subprocess.PIPE
        ) as run:
            run.stdout.readline()
            seconds = time.perf_counter() - started
            run.stdout.read()
        if run.returncode:
            raise subprocess.CalledProcessError(run.returncode, run.args)
        return seconds, len(list(Path(home).rglob("*.nbc")))


def _time_to_window():
    started = time.perf_counter()
    with subprocess.Popen([APP], env=os.environ | {"QT_QPA_PLATFORM": "xcb"}) as app:
        search = ["xdotool", "search", "--all", "--onlyvisible", "--pid", str(app.pid), "--name", "Neurocade"]
        while subprocess.run(search, capture_output=True, check=False).returncode:
            if app.poll() is not None:
                raise RuntimeError("The app quit before it showed a window.")
            time.sleep(0.02)
        seconds = time.perf_counter() - started
        app.terminate()
    return seconds
