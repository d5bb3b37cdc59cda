"""The inspector: scrubbing, explaining, editing, simplifying and exporting."""

import functools
import itertools
import tempfile
from pathlib import Path

from levels.bundled import bundled_level, bundled_levels
from levels.files import format_level
from levels.model import DASH
from sandbox.games.gde.brain.analysis.difference import differences
from sandbox.games.gde.brain.analysis.rule_edits import add_rule
from sandbox.games.gde.brain.analysis.simplify import simplified
from sandbox.games.gde.brain.analysis.source import python_source
from sandbox.games.gde.brain.analysis.why import EXHAUSTIVE_EYES, find_reason
from sandbox.games.gde.brain.creature import Action, Condition, Creature, Rule
from sandbox.games.gde.brain.creature_kinds import as_brain
from sandbox.games.gde.brain.rule_list import with_rules
from sandbox.games.gde.description import champion_of
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.rules.classic.rule_set import CLASSIC_RULES
from sandbox.games.gde.settings import GdeSettings
from sandbox.training.run import Goal, train
from sandbox.training.snapshot import Snapshot
from tests.benchmarks.bench import Figure, application, blocking, frames, milliseconds, scaling, spin, window_with
from tests.benchmarks.level_maker import make_level
from tests.creature_kit import random_creature, random_rules

FRAME_MS = 16


@functools.cache
def trained(cells):
    level = make_level(41, cells)
    return level, champion_of(
        train(Snapshot(GdeEvolution, GdeSettings.of("best"), (level,)), Goal(seconds=4, win=True))
    ).creature


def bench_analysis():
    _, champion = trained(500)
    largest = random_creature(1, 32, 32)
    levels = [make_level(seed, 130) for seed in range(200)]
    usual, tenfold = (milliseconds(lambda n=n: simplified(champion, levels[:n]), 3) for n in (20, 200))
    yield from scaling("simplify on 20 levels", usual, tenfold)
    yield Figure("simplify 64 nodes on 20 levels", milliseconds(lambda: simplified(largest, levels[:20]), 3), "ms")
    hardest = random_creature(1, EXHAUSTIVE_EYES, 40)
    why = milliseconds(lambda: find_reason.__wrapped__(hardest, frozenset()))
    yield Figure(f"why, trying all that {EXHAUSTIVE_EYES} eyes could see", why, "ms", at_most=FRAME_MS)
    yield Figure("export 64 nodes as Python", milliseconds(lambda: python_source(largest, CLASSIC_RULES)), "ms")


def bench_pictures():
    application()
    from sandbox.tabs.gde.inspector.diagram import save_brain_picture

    with tempfile.TemporaryDirectory() as folder:
        for path in (Path(folder, "network.png"), Path(folder, "network.svg")):
            saves = (functools.partial(save_brain_picture, as_brain(random_creature(1, n, n)), path) for n in (3, 30))
            yield from scaling(f"export 6 nodes as {path.suffix}", *map(milliseconds, saves))


def bench_window():
    for cells in (500, 5000):
        with window_with("gde") as window, tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "long.gdat")
            path.write_bytes(format_level(trained(cells)[0]))
            window.page.tab.open_file(path)
            spin(1)
            yield from _inspecting(
                window, f"champion, {cells} cells", trained(cells)[1], FRAME_MS if cells == 500 else 50
            )
            if cells == 500:
                yield from _inspecting(window, "60 nodes, 500 cells", random_creature(2, 30, 30), 50)


def bench_big_brain():
    """It wins a Dash level, and is then padded with rules below its own to the largest size."""
    from sandbox.tabs.gde.inspector.creature.store import EditedCreature

    level, creature = _big_winner()
    yield Figure("simplify 500 rules", milliseconds(lambda: simplified(creature, [level]), 3), "ms", at_most=1000)
    edited = add_rule(creature, creature.eyes[0].id)
    yield Figure("changes among 500 rules", milliseconds(lambda: differences(creature, edited)), "ms", at_most=FRAME_MS)
    with window_with("gde") as window:
        inspector, state, steps = window.page.tab.inspector.panel, window.page.tab.state, itertools.count()

        def is_shown():
            return not inspector.queue.busy

        state.open_level(level)
        spin(1)
        inspector.open_draft(EditedCreature("big", creature))
        spin(2)
        assert inspector.presenter.focus.is_folded
        yield blocking("list 500 rules", inspector.commands.rules.trigger)
        inspector.commands.why.trigger()
        yield from frames("scrub with Why on, 500 rules", 1.5, lambda: state.seek(next(steps) * 37 % state.length))
        state.seek(0)
        state.set_playing(True)
        yield from frames("play with Why on, 500 rules", 3, lambda: None)
        state.seek(state.length // 2)
        eye = creature.eyes[-1].id
        yield from frames(
            "drag an eye, 500 rules", 1.5, lambda: state.handle_dragged.emit(eye, next(steps) % 50 * 5, 0, False)
        )
        state.handle_dragged.emit(eye, 0, 0, True)
        spin(0.3, is_shown)
        yield blocking("delete the last of 500 rules", lambda: inspector.editing.delete_rule(-1), is_shown)
        yield blocking("undo, 500 rules", inspector.commands.undo.trigger, is_shown)


def _big_winner():
    level = max((bundled_level(each.name) for each in bundled_levels(DASH)), key=lambda each: each.finish)
    winner = champion_of(
        train(Snapshot(GdeEvolution, GdeSettings.of("best"), (level,)), Goal(seconds=30, win=True))
    ).creature
    own, padding = list(winner.made_from), random_rules(1, 500 - len(winner.made_from), memories=0)
    shift = max(winner.columns) + 1
    eyes, senses = ([each._replace(id=each.id + shift) for each in nodes] for nodes in (padding.eyes, padding.senses))
    rules = [
        Rule(tuple(Condition(node + shift, on) for node, on in rule.conditions), Action.RELEASE)
        for rule in padding.made_from
    ]
    return level, with_rules(Creature((*winner.eyes, *eyes), senses=(*winner.senses, *senses)), own + rules)


def _inspecting(window, case, creature, edit_ms):
    from sandbox.tabs.gde.inspector.creature.store import EditedCreature

    inspector, state = window.page.tab.inspector.panel, window.page.tab.state
    view, eye, steps = inspector.view, creature.eyes[0], itertools.count()
    inspector.open_draft(EditedCreature(case, creature))
    spin(0.3)
    assert inspector.isVisible() and state.length
    inspector.commands.why.trigger()
    yield from frames(f"scrub with Why on, {case}", 1.5, lambda: state.seek(next(steps) * 37 % state.length))
    inspector.commands.why.trigger()
    yield from frames(
        f"drag an eye, {case}",
        1.5,
        lambda: state.handle_dragged.emit(eye.id, eye.dx + 5 + next(steps) % 4 * 5, eye.dy, False),
    )
    state.handle_dragged.emit(eye.id, eye.dx, eye.dy, True)
    yield blocking(f"invert a wire, {case}", lambda: view.toggle_requested.emit(view.graph.wires[0]), at_most=edit_ms)
    yield blocking(f"undo, {case}", inspector.commands.undo.trigger, at_most=edit_ms)
    yield blocking(f"zoom, {case}", lambda: view.set_zoom(2))
    view.set_zoom(1)
    yield blocking(f"simplify, {case}", inspector.simplify, inspector.details.isVisible)
    inspector.commands.enlarge.trigger()
