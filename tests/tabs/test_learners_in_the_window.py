"""The strategy, NEAT and PPO in the real window."""

import pytest
from PySide6.QtCore import Qt

from sandbox.games.gde.players import GdePlayer
from sandbox.games.gym.environments import CLASSICS
from sandbox.games.snake.battle.match import BattleMatch
from sandbox.tabs.gym.descriptions import LEARNERS, TASKS
from sandbox.training.learners.settings import GENERAL_LEARNERS
from sandbox.training.run import Goal
from sandbox.ui import evolving_tab
from sandbox.ui.runs.sweep_dialog import SweepDialog

LEFT = Qt.MouseButton.LeftButton
LONG = 120_000


def choose(qtbot, box, data):
    """By the keyboard, one choice after another."""
    while box.currentData() != data:
        qtbot.keyClick(box, Qt.Key.Key_Down if box.currentIndex() < box.findData(data) else Qt.Key.Key_Up)


def train(qtbot, tab, generations):
    """Ends with the last generation's replay at its end."""
    tab.session.pursue(Goal(generations))
    qtbot.waitUntil(lambda: tab.state.run.generation == generations and not tab.session.busy, timeout=LONG)
    tab.state.go_to(generations)
    qtbot.waitUntil(lambda: tab.state.length and not tab.state.is_preparing, timeout=LONG)
    tab.state.seek(tab.state.length)


def test_neat_shows_its_snake_its_network_and_its_species_and_then_gives_way_again(open_window, qtbot):
    tab = open_window("snake").page.tab
    choose(qtbot, tab.form.fields["learner"], "neat")
    assert not tab.form.folds["NEAT"].isHidden() and tab.form.folds["Breeding"].isHidden()
    train(qtbot, tab, 4)
    arena, entry = tab.arena, tab.state.shown.entry
    qtbot.waitUntil(lambda: bool(arena.board.scene.ending), timeout=LONG)
    assert arena.featured.games[0]["steps"] == entry["shown_steps"] and not arena.population.isVisible()
    assert arena.network.graph.nodes[0].label == "safe" and arena.board.picture.title == "NEAT, generation 4"

    pages = tab.plot_pages
    tab.side_panels.show_alone("Plots")
    qtbot.waitUntil(lambda: bool(pages.score_plot and pages.score_plot.shown and pages.plots[0].shown), timeout=LONG)
    assert [plot.title for plot in pages.plots] == ["Species", "Growth"] and not tab.chart_panel.isVisible()
    qtbot.waitUntil(lambda: pages.score_plot.data("leader")[1][-1] == entry["score"], timeout=LONG)

    choose(qtbot, tab.form.fields["learner"], "own")
    train(qtbot, tab, 2)
    qtbot.waitUntil(tab.chart_panel.isVisible, timeout=LONG)
    assert arena.population.isVisible() and not pages.score_plot.isVisible()


@pytest.mark.parametrize("learner", ["own", "ppo"])
def test_a_battles_network_lights_the_move_that_it_rates_highest(open_window, qtbot, learner):
    tab = open_window("battle").page.tab
    tab.state.change_settings(tab.state.settings.changed(learner=learner, rival="hungry", ppo_games=16))
    train(qtbot, tab, 2)
    tab.side_panels.show_alone("Network")
    tab.state.seek(0)
    match = BattleMatch.with_past_selves(tab.state.run, 1)
    assert (match.fighters[1].name == "Hungry") == (learner == "ppo")
    decision = tab.brain.drawing._decision
    assert decision.label == ("up", "down", "left", "right")[match.position(1).snakes[0].move]
    rejected = [float(line.split()[1]) for line in decision.note.splitlines()[1:]]
    assert tab.brain.drawing.value_of(tab.brain.graph.nodes[-1]) >= max(rejected) - 0.01


def test_ppo_is_a_method_of_gde_and_replays_just_as_it_scored(open_window, qtbot):
    tab = open_window("gde").page.tab
    choose(qtbot, tab.form.preset, "ppo")
    assert not tab.state.settings.uses_solver and tab.form.fields["learner"].parent().isHidden()
    train(qtbot, tab, 3)
    run, scene = tab.state.run, tab.state.line_up.scene
    assert scene.run.trajectory.progress == pytest.approx(run.history["score"][-1], abs=0.002)
    assert GdePlayer.of(run).play(run.levels[0]).progress == pytest.approx(run.score, abs=0.002)
    tab.state.set_races(True)
    qtbot.waitUntil(lambda: bool(tab.state.line_up.ghost_numbers), timeout=LONG)
    tab.modes[2].trigger()
    qtbot.waitUntil(lambda: tab.player.champion is not None, timeout=LONG)


def test_the_gym_solves_what_is_chosen_and_takes_a_typed_id(open_window, qtbot):
    tab = open_window("gym").page.tab
    choose(qtbot, tab.form.fields["learner"], "neat")
    qtbot.mouseClick(tab.transport.start_button, LEFT)
    tab.state.set_speed(99)
    qtbot.waitUntil(lambda: tab.state.run.won and not tab.state.playback.trains, timeout=LONG)
    assert tab.state.episode.moment(10**6).reward == 500 and tab.network.graph.nodes[2].label == "angle"

    qtbot.mouseClick(tab.environment.lineEdit(), LEFT)
    assert tab.environment.hasFocus()
    tab.environment.lineEdit().selectAll()
    qtbot.keyClicks(tab.environment, "FrozenLake-v1")
    qtbot.keyClick(tab.environment, Qt.Key.Key_Return)
    assert (tab.state.problem.name, tab.state.run.generation) == ("FrozenLake-v1", 0)
    train(qtbot, tab, 1)
    assert len(tab.state.episode.moment(0).observation) == 16 and not tab.canvas.grab().isNull()


def test_the_experiment_races_the_three_on_one_plot(open_window, qtbot, monkeypatch):
    monkeypatch.setattr(evolving_tab, "_RACE_SECONDS", 0.05)
    window = open_window()
    qtbot.mouseClick(window.welcome.experiment_buttons["Race three learners"], LEFT)
    qtbot.waitUntil(lambda: bool((dialog := window.findChild(SweepDialog)) and dialog.results), timeout=LONG)
    dialog = window.findChild(SweepDialog)
    assert [each.label for each in dialog.results[1]] == ["Evolution strategy", "NEAT", "PPO"]
    choose(qtbot, dialog.axis, "steps")
    assert dialog.plot.x_label == "steps of play" and dialog.plot.data("Learner PPO")[0][0] >= 16_384


def test_the_gym_says_what_each_classic_asks_and_what_the_chosen_learner_does(open_window, qtbot):
    tab = open_window("gym").page.tab
    assert set(TASKS) == set(CLASSICS)
    for learner in GENERAL_LEARNERS:
        choose(qtbot, tab.form.fields["learner"], learner)
        assert tab.learner_note.isVisible() and tab.learner_note.text() == LEARNERS[learner]
