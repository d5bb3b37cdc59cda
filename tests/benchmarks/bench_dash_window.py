"""Painting Dash levels: opening, following a run, panning, zooming and editing, in the editor's own widgets."""

import itertools
import time
from pathlib import Path

import numpy as np

from levels.dash.gmd import new_dash_level
from levels.dash.objects import rows_for
from levels.dash.pieces import BY_ID, Role
from levels.files import read_level
from levels.model import KIND, Y
from tests.benchmarks.bench import Figure, application, blocking, frames, milliseconds, spin

CLUBSTEP = Path(__file__).parents[3] / "shared" / "dash" / "levels" / "Clubstep.gmd"
FULL = CLUBSTEP.parents[2] / "dash-full"
MOVING = [FULL / "levels" / "Deadlocked.gmd", FULL / "corpus" / "WhiteSpace.gmd"]


def crowded(objects):
    """Four objects for each cell of a band 20 cells high, which is denser than any of the game's own levels."""
    chance = np.random.default_rng(objects)
    ids = chance.choice([1, 2, 5, 5, 8, 9, 18, 36, 41, 88, 468, 1000], objects)
    columns = ids, *(15 * chance.integers(0, most, objects) for most in (objects // 40, 40))
    return new_dash_level("Crowded", [f"1,{each},2,{x},3,{y}" for each, x, y in zip(*columns, strict=True)])


def figures_of(name, load, size, most_to_open=None):
    application()
    from PySide6.QtCore import QPointF

    from editors.level.canvas import Canvas
    from editors.level.document import Document
    from editors.level.minimap import Minimap
    from editors.level.viewport import Viewport
    from sandbox.tabs.gde.colours import level_colours

    name, canvas, minimap = f"{name} at {size[0]}x{size[1]}", Canvas(level_colours()), Minimap(level_colours())
    xs = itertools.count(15_015, 30)
    canvas.resize(*size)
    minimap.resize(size[0], minimap.height())
    canvas.show()
    minimap.show()
    spin()

    def show(level):
        view = canvas.view
        canvas.set_document(Document(level))
        canvas.look(view)
        minimap.set_level(level)
        canvas.repaint()
        while not canvas.scenery.is_whole:
            canvas.repaint()
        minimap.repaint()

    def add_block():
        level = canvas.level
        show(level.with_obstacles(np.vstack([level.obstacles, rows_for(level, [f"1,1,2,{next(xs)},3,135"])])))

    yield Figure(f"{name}: open and paint", milliseconds(lambda: show(load()), 1), "ms", at_most=most_to_open)
    canvas.look(Viewport(24_800, -80, size[1] / 660, *size))
    spin()
    yield Figure(f"{name}: add a block and paint", milliseconds(add_block), "ms")
    yield from frames(f"{name}, at a body's pace", 2, lambda: canvas.pan(QPointF(-8.7 * canvas.view.scale, 0)))
    places = itertools.cycle(np.random.default_rng(3).uniform(0, canvas.level.finish, 50))
    yield blocking(f"{name}: jumping to a place", lambda: canvas.go_to(next(places), 0))
    yield from frames(f"{name}, dragging along the minimap", 1.5, lambda: canvas.go_to(next(places), 0))
    factors = itertools.cycle([0.95] * 15 + [1 / 0.95] * 15)
    yield from frames(f"{name}, zooming", 1.5, lambda: canvas.zoom(next(factors), QPointF(400, size[1] - 100)))
    canvas.zoom(0.15, QPointF(size[0], size[1]))
    spin()
    yield from frames(f"{name}, panning zoomed out", 1.5, lambda: canvas.pan(QPointF(-25, 0)))
    canvas.close()
    minimap.close()


def bench_painting():
    large = crowded(80_000)
    for size in ((1280, 720), (2560, 1440)):
        if CLUBSTEP.exists():
            yield from figures_of("Clubstep", lambda: read_level(CLUBSTEP), size, most_to_open=200)
        yield from figures_of("80,000 objects", lambda: large, size)


def bench_motion():
    """It counts processor time, which other programs disturb little. Nobody presses, so most attempts are short."""
    application()
    from sandbox.games.gde.solver.verdict import solve
    from sandbox.tabs.gde.play import GdePlayView

    solve(crowded(40))  # This loads the kernels.
    for path in filter(Path.exists, MOVING):
        view = GdePlayView()
        view.resize(1280, 720)
        started = time.process_time()
        level = read_level(path)
        view.set_up(level, None)
        view.grab()
        name = f"{path.stem}, {len(level.obstacles):,} objects"
        yield Figure(f"{name}: read, built and painted", time.process_time() - started, "s", at_most=2)
        spin(until=lambda view=view: view.game.show)
        yield Figure(f"{name}: ready to move", time.process_time() - started, "s")
        view.show()
        times = [each for share in np.arange(0.02, 1, 0.05) for each in frames_from(view, level, share * level.finish)]
        yield Figure(f"{name}: a frame of play", np.median(times), "ms", at_most=16)
        yield Figure(f"{name}: 95% of frames", np.percentile(times, 95), "ms", at_most=16)
        view.close()


def frames_from(view, level, x):
    """Yields the ms that each frame takes, for a second of play from there."""
    rows = level.between(x - 300, x + 700)
    rows = rows[np.isin(BY_ID["role"][rows[:, KIND]], (Role.SOLID, Role.DEADLY))]
    view.set_up(level, None, int(x), int(np.median(rows[:, Y])) if len(rows) else 0)
    spin(0.2, until=lambda: view.game.show)
    for _ in range(60):
        started = time.process_time()
        for _ in range(4):
            view.advance()
        if view.attempt.is_over:
            view.retry()
        view.repaint()
        yield 1000 * (time.process_time() - started)
