"""Evolve: rival families that win with no solver."""

import numpy as np
import pytest

from levels.bundled import bundled_level
from sandbox.games.gde.description import champion_of
from sandbox.games.gde.engines.packed_graph import packed_graph_of
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.generator.dash import generate
from sandbox.games.gde.generator.practice import practice_levels
from sandbox.games.gde.learners.families.choosing import families_of
from sandbox.games.gde.learners.networks import learner as networks
from sandbox.games.gde.learners.rule_lists import population as rule_lists
from sandbox.games.gde.settings import GdeSettings
from sandbox.training.run import Goal, Run, train
from sandbox.training.runfile import load_run, save_run
from sandbox.training.snapshot import Snapshot

BOTH_KINDS = pytest.mark.parametrize("name", ["The Gauntlet", "Grand Tour"])


def blank(*levels, **changes):
    levels = tuple(bundled_level(each) if isinstance(each, str) else each for each in levels)
    return Snapshot(GdeEvolution, GdeSettings.of("evolve", **changes), levels)


@pytest.mark.parametrize("name", ["Neon Run", "Dead End", "The Cavern", "Two Roads", "Springboard", "Grand Tour"])
def test_it_wins_and_the_champion_replays_that(name):
    run = train(blank(name), Goal(5000, win=True))
    assert champion_of(run).play(run.levels[0]).trajectory.won
    assert not run.settings.uses_solver and "coached" not in GdeEvolution.description.champion_caption(run)


def test_it_leaves_a_dead_end_in_which_the_leaders_fall_into_the_sky():
    level = generate(3, 400, 0.6)
    assert all(train(blank(level, seed=seed), Goal(60, win=True)).won for seed in (2, 3))


def test_lists_of_rules_evolve_without_the_coach_and_the_solver(monkeypatch):
    monkeypatch.setattr("sandbox.games.gde.learners.rule_lists.learner.new_coach", None)
    monkeypatch.setattr(rule_lists, "is_winnable", None)
    assert train(blank("Moving Day"), Goal(3)).generation == 3


def test_networks_evolve_alike_when_the_graph_forgets_which_choices_are_fatal(monkeypatch):
    informed = train(blank("The Gauntlet"), Goal(60))
    graph = packed_graph_of(informed.levels)
    ignorant = graph._replace(fatal=np.zeros_like(graph.fatal), last_chances=np.zeros_like(graph.last_chances))
    monkeypatch.setattr(networks, "packed_graph_of", lambda levels: ignorant)
    assert np.array_equal(train(blank("The Gauntlet"), Goal(60)).history.entries(), informed.history.entries())


@BOTH_KINDS
def test_each_family_keeps_its_share_and_the_leader_is_never_lost(name):
    start = blank(name, population=62)
    evolution = GdeEvolution(start.settings, start.levels)
    entries, families = np.zeros(40, evolution.entry), families_of(62)
    for generation in range(1, 41):
        evolution.advance(generation, entries[generation - 1 : generation], False)
        assert np.array_equal(families[evolution.state["survivors"]], families[::2])
        assert evolution.state["status"]["leader"][0] in evolution.state["survivors"]
    assert (np.diff(entries["merit"]) >= 0).all()
    assert evolution.state["evaluations"][0] == 62 + 39 * 31  # Every attempt is a creature.
    assert evolution.state["tries"].sum() == 39 * 31


def test_a_stuck_population_keeps_creatures_that_die_in_many_places():
    run = train(blank("The Gauntlet"), Goal(200))
    assert not run.won and len(set(run.state["creatures"]["marks"]["x"][run.state["survivors"]])) >= 30


@pytest.mark.parametrize("size", [2, 4, 10, 22])
@BOTH_KINDS
def test_any_population_has_families(name, size):
    assert train(blank(name, population=size), Goal(5)).generation == 5
    assert (np.bincount(families_of(size)) % 2 == 0).all()


@pytest.mark.parametrize("rules", ["classic", "dash"])
def test_it_learns_several_levels_and_examines_the_unseen(rules):
    run = train(blank(*practice_levels(4, rules=rules), held_out=1, population=60), Goal(25))
    assert run.history["score"][-1] > run.history["score"][0] and run.history["unseen"][-1] > 0


@BOTH_KINDS
def test_a_run_changes_between_evolve_and_coached_and_keeps_its_progress(name, tmp_path):
    run = Run(blank(name, population=40))
    before = run.train(Goal(10))
    for preset, size in (("best", 40), ("evolve", 40), ("evolve", 40), ("evolve", 24)):
        rate = run.snapshot.generation / 100
        run.change(before.settings.with_preset(preset).changed(population=size, mutation_rate=rate))
        after = run.train(Goal(before.generation + 10))
        assert after.history["score"][after.history.row_near(before.generation + 1)] >= before.history["score"][-1]
        before = after
    run.close()
    assert "A solver coached" in GdeEvolution.description.champion_caption(after)
    save_run(tmp_path / "a.ncrun", after)
    assert train(load_run(tmp_path / "a.ncrun", lambda name: GdeEvolution), Goal(55)).score >= after.score
