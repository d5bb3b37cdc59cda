"""Whatever a user does, in whatever order, everything on screen describes one run, level and generation."""

import random

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton

from levels.bundled import bundled_level
from sandbox.tabs.gde.state import Mode, Venue
from sandbox.ui.notices import notice_of
from sandbox.ui.tasks import Worker
from tests.creature_kit import creature_of, replay

Key, LEFT, CTRL = Qt.Key, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier
STEPS = 120


def actions(tab, qtbot, chance):
    evolving, editing, canvas = tab.evolve_mode, tab.edit_mode, tab.edit_mode.canvas

    def press(key, *modifiers):
        return lambda: qtbot.keyClick(tab, key, *modifiers)

    def somewhere_in(widget):
        point = widget.rect().topLeft()
        point.setX(chance.randrange(widget.width()))
        point.setY(chance.randrange(widget.height()))
        return point

    def click_in(widget):
        return lambda: widget.isVisible() and qtbot.mouseClick(widget, LEFT, pos=somewhere_in(widget))

    def paint():
        press(Key.Key_F5)()
        qtbot.mouseClick(canvas, LEFT, pos=canvas.view.point(chance.randrange(200, 900), 25).toPoint())

    def paint_and_look():
        paint()
        press(Key.Key_F6)()

    def scrub():
        qtbot.keyClick(tab.transport.generation, chance.choice([Key.Key_Home, Key.Key_Left, Key.Key_PageDown]))

    def pick_at_once_after_reset():
        tab.transport.reset.trigger()
        evolving.ranks.picked.emit(0)

    def open_a_run():
        tab.side_panels.choose("Runs")
        if runs := tab.runs.kept.runs:
            tab.open_run(chance.choice(runs).path)

    def click_on_note():
        if tab.visit_note.isVisible():
            qtbot.mouseClick(tab.visit_note.findChild(QAbstractButton), LEFT)

    names = "First Jump", "Stairway", "Neon Run"
    return [
        *(lambda: qtbot.mouseClick(tab.transport.start_button, LEFT),) * 3,
        *(press(Key.Key_Period), press(Key.Key_F6), scrub, click_in(evolving.ranks.viewport())) * 2,
        *(press(Key.Key_T, CTRL), press(Key.Key_L, CTRL), press(Key.Key_Z, CTRL), press(Key.Key_F7)),
        *(click_in(evolving.replay), click_in(tab.plots[0]), paint, paint_and_look, open_a_run, click_on_note),
        *(
            evolving.race.trigger,
            tab.inspector.panel.commands.empty.trigger,
            tab.restart.trigger,
            pick_at_once_after_reset,
        ),
        lambda: qtbot.keyClick(evolving.kept, chance.choice([Key.Key_Home, Key.Key_End])),
        *(press(Key.Key_F3), lambda: tab.side_panels.choose(chance.choice(["Network", "Plots", "Ranks"]))),
        lambda: editing.open_bundled(chance.choice(names)),
        lambda: tab.state.new_run(levels=tuple(map(bundled_level, names[:2]))),
        lambda: qtbot.keyClick(tab.form.fields[chance.choice(["population", "seed"])], Key.Key_Up),
    ]


def check(tab):
    state, evolving, transport = tab.state, tab.evolve_mode, tab.transport
    run, shown, scene, level = state.run, state.shown, evolving.replay.scene, evolving.replay.level
    transport.refresh()

    assert shown.run.created == run.created and tab.form.settings == state.settings
    assert tab.edit_mode.level.same_as(state.level)
    assert tab.visit_note.isVisible() == (
        state.mode is not Mode.PLAY and not any(map(state.level.same_as, state.levels))
    )
    assert level.same_as(state.level) or "as it was then" in evolving.replay.status

    assert transport.generation_text.text().split(" of ")[0] == f"{shown.number:,}"
    assert state.told.created == run.created
    assert not state.is_in_suspense or not (state.is_pinned or state.is_in_turbo)
    if not shown.number:
        assert evolving.ranks.population is None and (scene is None or tab.inspector.panel.is_editing)
        return
    assert transport.generation.value() == run.history.row_near(shown.number)
    assert evolving.replay.title == f"Generation {shown.number:,}"
    assert (
        tab.inspector.panel.view.creature == scene.brain.creature
        and scene.level is level
        and state.length == scene.ticks
    )
    if not tab.inspector.panel.is_editing:
        assert tab.inspector.panel.heading.whole_text.endswith(f" of generation {shown.number:,}")

    # What is replayed is what that generation scored.
    if state.venue in (Venue.OWN, Venue.AS_IT_WAS) and len(run.levels) == 1:
        best = replay(level, creature_of(shown.entry["best"])).trajectory
        assert min(best.end_x / level.finish, 1) == pytest.approx(shown.entry["score"])
        if scene.crowd and not state.races:
            assert scene.crowd.ghosts.end_x.max() <= best.end_x
            assert len(scene.crowd.wins) == 500 or set(shown.entry["sample_x"]) <= set(scene.crowd.ghosts.end_x)
    if listed := evolving.ranks.population:
        assert state.venue is not Venue.CHANGED
        assert np.max(listed["creatures"]["marks"]["progress"]) == shown.entry["score"]


@pytest.mark.parametrize("seed", range(4))
def test_everything_on_screen_describes_one_run_level_and_generation(open_window, qtbot, seed):
    window = open_window("gde")
    tab, chance = window.page.tab, random.Random(seed)
    tab.state.set_speed(7)
    choices = actions(tab, qtbot, chance)
    for _ in range(STEPS):
        chance.choice(choices)()
        qtbot.wait(chance.choice([0, 0, 20, 60]))
        qtbot.waitUntil(lambda: not tab.state.is_preparing, timeout=30_000)
        check(tab)
        assert not (notice_of(window).isVisible() and notice_of(window).is_error), notice_of(window).message.text()
    tab.state.pause()
    qtbot.waitUntil(lambda: not tab.session.busy and not any(w.busy for w in tab.findChildren(Worker)), timeout=30_000)
    assert all(map(lambda ours, its: ours.same_as(its), tab.state.levels, tab.state.run.levels))
    assert tab.state.run.settings == tab.form.settings
