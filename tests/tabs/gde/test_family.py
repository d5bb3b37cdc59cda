import itertools

import pytest
from PySide6.QtCore import Qt

from levels.bundled import bundled_level, bundled_levels
from sandbox.games.gde.brain.kinds import brain_of
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.settings import GdeSettings
from sandbox.tabs.gde.family import family_line
from sandbox.training.run import Goal, Run, train
from sandbox.training.snapshot import Snapshot
from sandbox.ui.runs.family_dialog import FamilyDialog
from tests.creature_kit import creature_of
from tests.run_kit import trained
from tests.training.test_changes import LEVEL, go_on, walled


def blank(level, preset="best"):
    return Snapshot(GdeEvolution, GdeSettings.of(preset), (level,))


def ancestors_of(run):
    return family_line(run, lambda done: None).ancestors


@pytest.mark.parametrize(
    "start",
    [
        blank(bundled_level("Neon Run")),
        blank(bundled_level("Neon Run"), "classic"),
        blank(bundled_level(bundled_levels("dash")[1].name)),
    ],
)
def test_it_leads_from_a_random_brain_through_real_parents_to_the_champion(start):
    run = train(start, Goal(30, win=True))
    line = ancestors_of(run)
    assert line[0].change == "was born with a random brain" and not any(each.is_marked for each in line)
    assert line[-1].featured.brain.creature == creature_of(run.champion["best"])
    if run.champion["has_parent"]:
        assert line[-2].featured.brain.creature == creature_of(run.champion["parent"])
    assert all(a.generation < b.generation for a, b in itertools.pairwise(line))
    assert [each.name for each in line] == [each.name for each in ancestors_of(run)]


def test_a_hand_wired_creature_and_its_descendants_are_marked():
    level = bundled_level("Neon Run")
    history = train(blank(level), Goal(win=True)).history
    halfway = next(history.entry(row) for row in history.record_rows if history["score"][row] > 0.4)
    run = Run(train(blank(level), Goal(1)))
    run.evolution.insert(brain_of(halfway["best"]))
    run.log("Put a creature into the population")
    line = ancestors_of(run.train(Goal(200, win=True)))
    run.close()
    assert len(line) > 1 and all(each.is_marked for each in line)


@pytest.mark.parametrize("game", ["gde", "snake"])
def test_a_click_replays_an_ancestor(open_window, qtbot, game):
    window = open_window(game)
    tab = window.page.tab
    tab.session.open(trained(game))
    tab.runs.on_open.family.trigger()
    qtbot.waitUntil(lambda: bool(window.findChild(FamilyDialog)), timeout=20_000)
    dialog = window.findChild(FamilyDialog)
    assert dialog.x() > window.geometry().center().x()
    place = dialog.list.visualItemRect(dialog.list.item(1)).center()
    qtbot.mouseClick(dialog.list.viewport(), Qt.MouseButton.LeftButton, pos=place)
    ancestor = dialog.line.ancestors[1]
    assert tab.state.shown.number == ancestor.generation
    if game == "gde":
        assert tab.state.line_up.scene.brain.creature == ancestor.featured.brain.creature


def test_an_ancestor_does_not_get_the_caption_of_its_generations_best(open_window, qtbot, monkeypatch):
    tab, asked = open_window("gde").page.tab, []
    tab.session.open(run := trained("gde"))
    ancestor = ancestors_of(run)[0]
    monkeypatch.setattr(type(run.game.description), "caption", lambda self, run, row: asked.append(row) or "News")
    tab.state.show_ancestor(ancestor)
    tab.state.arrived.emit()
    tab.state.follow()
    tab.state.arrived.emit()
    qtbot.waitUntil(tab.caption.isVisible)
    assert asked == [len(run.history) - 1]


@pytest.mark.parametrize("wins_after_an_edit", [False, True])
def test_a_winners_line_outlasts_edits_and_further_training(wins_after_an_edit):
    run = Run(train(blank(bundled_level("Stairway") if wins_after_an_edit else LEVEL), Goal(1)))
    run.change(levels=(LEVEL,))
    line = [(each.name, f"{each.score} before edit") for each in ancestors_of(run.train(Goal(win=True)))]
    for x in (225, 325, 425):
        run.change(levels=(walled(LEVEL, x),))
        assert [(each.name, each.score) for each in ancestors_of(run.snapshot)][: len(line)] == line
        now = ancestors_of(go_on(run, 12))
        assert [(each.name, each.score) for each in now][: len(line)] == line and "before" not in now[-1].score
    assert len(line) > 1 and line[-1][1] == "100% before edit"


def test_a_line_outlasts_a_change_of_settings_before_the_first_checkpoint():
    run = Run(train(blank(LEVEL), Goal(4)))
    line = ancestors_of(run.snapshot)
    run.change(run.snapshot.settings.changed(population=40))
    assert ancestors_of(run.snapshot) == line and line[0].change == "was born with a random brain"
