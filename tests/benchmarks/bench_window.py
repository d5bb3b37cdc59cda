"""The window as a whole: starting, resting, and GDE's Evolve and Play modes."""

import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial

from sandbox.state.playback import Pace
from tests.benchmarks.bench import Figure, application, blocking, frames, milliseconds, spin, window_with
from tests.benchmarks.level_maker import make_level


def bench_start():
    for arguments in (["--help"], ["gde", "train", "--help"]):
        line = [sys.executable, "-m", "sandbox", *arguments]
        yield Figure(
            " ".join(arguments), milliseconds(partial(subprocess.run, line, capture_output=True)), "ms", at_most=300
        )
    with tempfile.TemporaryDirectory() as cache:
        for name in ("very first start", "later start"):
            with tempfile.TemporaryDirectory() as home:
                began, environment = time.time(), {**os.environ, "NEUROCADE_CACHE": cache, "NEUROCADE_HOME": home}
                environment.pop("PYTHONDONTWRITEBYTECODE", None)  # A person's Python keeps its bytecode.
                line = [sys.executable, "-m", "tests.benchmarks.timed_start"]
                stages = json.loads(subprocess.run(line, env=environment, capture_output=True, check=True).stdout)
                ended = time.time()
                line = [sys.executable, "-m", "sandbox", "compile", "gde"]  # what the window had left for later
                subprocess.run(line, env=environment, capture_output=True, check=True)
            yield Figure(f"{name}: window visible", stages["visible"] - began, "s", at_most=1.5)
            yield Figure(f"{name}: GDE trains", stages["training"] - began, "s", at_most=15)
            yield Figure(f"{name}: longest pause while loading", 1000 * stages["longest_pause"], "ms", at_most=50)
            yield Figure(f"{name}: from closing in Turbo to exit", ended - stages["closing"], "s")


def bench_rest():
    from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
    from PySide6.QtWidgets import QWidget

    class PaintCounter(QObject):
        count = 0

        def eventFilter(self, watched, event):
            self.count += event.type() == QEvent.Type.Paint
            return False

    with window_with("sorcerai", "snake", "gde") as window:
        for name, page in window.pages.items():
            window.tabs.setCurrentWidget(page)
            spin(8 if name == "sorcerai" else 1)  # its title screen glows for a few seconds
            loop, before = QEventLoop(), time.process_time()
            QTimer.singleShot(3000, loop.quit)
            loop.exec()
            yield Figure(f"idle on {name}", 100 * (time.process_time() - before) / 3, "%", at_most=1)
        counter = PaintCounter()
        for name in ("gde", "snake"):
            window.pages[name].tab.state.set_pace(Pace.TURBO)
            for widget in window.pages[name].findChildren(QWidget):
                widget.installEventFilter(counter)
        spin(2)
        yield Figure("paints in two hidden tabs that train", counter.count, at_most=0)


def _rate(name, tab, seconds):
    before, began = tab.session.snapshot.generation, time.perf_counter()
    figures = list(frames(f"{name}, Turbo", seconds))
    return figures, (tab.session.snapshot.generation - before) / (time.perf_counter() - began)


def _watch_and_turbo(name, tab):
    from sandbox.training.run import Goal, train

    tab.state.start()
    yield from frames(f"{name}, Watch", 6)
    tab.state.set_pace(Pace.TURBO)
    spin(2)
    start = tab.session.snapshot
    figures, rate = _rate(name, tab, 6)
    yield from figures
    tab.state.pause()
    spin(1.5)
    end = train(start, Goal(seconds=start.seconds + 6))
    headless = (end.generation - start.generation) / (end.seconds - start.seconds)
    yield Figure(f"{name}, Turbo: share of the headless speed", 100 * rate / headless, "%", at_least=90)


def bench_dash_turbo():
    from sandbox.games.gde.generator.dash import generate

    with window_with("gde") as window:
        tab = window.page.tab
        tab.state.new_run(tab.form.settings, (generate(3, 900, 0.8),))
        spin(until=lambda: not tab.state.is_preparing)
        yield from _watch_and_turbo("Dash", tab)


def bench_turbo():
    with window_with("snake", "sorcerai", "gde") as window:
        yield from _watch_and_turbo("GDE", window.page.tab)
        for name in ("gde", "snake"):
            window.pages[name].tab.state.set_pace(Pace.TURBO)
        for name, page in window.pages.items():
            window.tabs.setCurrentWidget(page)
            spin(1)
            yield from frames(f"{name} on screen, GDE and Snake in Turbo", 5)


def bench_large_screen():
    with window_with("gde", size=(2560, 1440)) as window:
        window.page.tab.state.start()
        spin(1)
        yield from frames("GDE at 2560 x 1440, Watch", 5)
        window.page.tab.state.set_pace(Pace.TURBO)
        yield from frames("GDE at 2560 x 1440, Turbo", 5)


def bench_gde_actions():
    from sandbox.training.run import Goal

    with window_with("snake", "gde") as window:
        tab = window.page.tab
        for name, cells, population in (("500 cells", 500, 300), ("5,000 cells, 3,000 cubes", 5000, 3000)):
            new_run = partial(
                tab.state.new_run, tab.form.settings.changed(population=population), (make_level(7, cells),)
            )
            yield blocking(f"{name}: new run", new_run, lambda: not tab.state.is_preparing)
            tab.session.pursue(Goal(30))
            spin(until=lambda: not tab.session.busy)
            yield blocking(f"{name}: step", tab.state.step, lambda: not tab.session.busy)
            yield from frames(f"{name}: replay", 2)
            yield blocking(f"{name}: pick a rank", partial(tab.evolve_mode.ranks.picked.emit, 5))
            yield blocking(f"{name}: go to a generation", partial(tab.state.go_to, 10))
            yield blocking(f"{name}: race", tab.evolve_mode.race.trigger)
            tab.evolve_mode.race.trigger()
            yield blocking(f"{name}: exam", tab.exam.trigger, application().activeModalWidget)
            application().activeModalWidget().close()
            for mode in (0, 1, 2):
                yield blocking(f"{name}: {tab.modes[mode].text()} mode", tab.modes[mode].trigger)
            tab.player.start()
            yield from frames(f"{name}: playing", 2)
            tab.modes[1].trigger()
        for name, page in window.pages.items():
            if page.tab:
                yield blocking(f"switch to {name}", partial(window.tabs.setCurrentWidget, page))
                window.tabs.setCurrentWidget(window.welcome)
                spin(0.1)
