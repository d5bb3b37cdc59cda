"""GDE's replay on the largest levels there can be: seeking in it, and changing whose it is."""

import itertools
from functools import partial

import numpy as np

from levels.formats import copy_into
from levels.model import CELL, MAX_OBSTACLES, MAX_X, Kind, Level
from levels.rule_names import DASH
from sandbox.training.run import Goal
from tests.benchmarks.bench import blocking, frames, spin, window_with


def floating(length, lowest, highest, on_grid):
    """As many platforms as a level can hold, at random over a ground that is free."""
    chance = np.random.default_rng(length)
    xs, ys = chance.integers(400, length, MAX_OBSTACLES), chance.integers(lowest, highest, MAX_OBSTACLES)
    if on_grid:
        xs, ys = xs // CELL * CELL + CELL // 2, ys // CELL * CELL
    return Level.of("Floating", np.column_stack([xs, ys, np.full(MAX_OBSTACLES, Kind.BOX)]))


def bench_seeking_free():
    """They are out of reach, so every ghost lives to the end."""
    yield from _seeking(floating(MAX_X - CELL, 6 * CELL, 20 * CELL, on_grid=True))


def bench_seeking_long():
    yield from _seeking(floating(MAX_X - CELL, 2 * CELL, 20 * CELL, on_grid=True))


def bench_seeking_dense():
    yield from _seeking(floating(2000 * CELL, 2 * CELL, 40 * CELL, on_grid=False))


def bench_seeking_dash():
    yield from _seeking(copy_into(DASH, floating(10_000 * CELL, 6 * CELL, 40 * CELL, on_grid=True)))


def _seeking(level):
    with window_with("gde") as window:
        tab = window.page.tab
        state, inspector, steps = tab.state, tab.inspector.panel, itertools.count(1)

        def is_ready():
            return not (state.is_preparing or tab.session.busy or inspector.queue.busy)

        def seek():
            inspector.strip.valueChanged.emit(next(steps) * 7919 * 13 % state.length)

        def hold_up(name, act):
            return blocking(name, act, is_ready)

        yield hold_up("opening it", partial(state.open_level, level))
        tab.session.pursue(Goal(4))
        spin(0.1, is_ready)
        yield hold_up("a step", state.step)
        spin(0.1, lambda: state.line_up.scene.crowd)
        for why in ("off", "on"):
            yield hold_up(f"Why {why}: the first seek", seek)
            yield hold_up(f"Why {why}: seeking its end", lambda: state.seek(state.length))
            yield from frames(f"Why {why}: scrubbing", 1.5, seek)
            yield hold_up(f"turning Why from {why}", inspector.commands.why.trigger)
        yield hold_up("going to a generation", partial(state.go_to, 2))
        yield hold_up("back to the latest", state.follow)
        yield hold_up("picking a rank", partial(state.pick_rank, 150))
        yield hold_up("a race", tab.evolve_mode.race.trigger)
        yield from frames("playing the race", 1.5)
        yield hold_up("ending the race", tab.evolve_mode.race.trigger)
        yield hold_up("adding an eye by hand", inspector.editing.additions[0].trigger)
        yield hold_up("undoing that", inspector.commands.undo.trigger)
        for mode in (0, 2, 1):
            yield hold_up(f"{tab.modes[mode].text()} mode", tab.modes[mode].trigger)
