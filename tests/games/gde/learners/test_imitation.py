"""Marks, saving and threads are tested with the other lists of rules, in test_rule_lists.py."""

import numpy as np
import pytest
from numba import njit

from levels.bundled import bundled_level
from levels.dash.gmd import new_dash_level
from levels.model import DASH, Level
from sandbox.games.gde.brain.genome import EYE_REACH, EYE_STEP
from sandbox.games.gde.description import champion_of
from sandbox.games.gde.engines.course import VIEW, course_of
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.generator.classic import generate
from sandbox.games.gde.generator.practice import practice_levels
from sandbox.games.gde.learners.imitation.examples import add_examples, count_passes, new_pass_counts, new_table
from sandbox.games.gde.learners.imitation.expert import find_examples, new_expert
from sandbox.games.gde.replay import replay
from sandbox.games.gde.rules.classic.physics import x_at
from sandbox.games.gde.settings import GdeSettings, default_preset
from sandbox.games.gde.solver.state_graph import graph_of, reach_after
from sandbox.storage.errors import UserError
from sandbox.training.run import Goal, Run, fork, train
from sandbox.training.snapshot import Snapshot
from sandbox.training.streams import new_stream
from tests.benchmarks.level_maker import plain_level
from tests.creature_kit import forks


def blank(levels, **changes):
    return Snapshot(GdeEvolution, GdeSettings.of("generalist", **changes), tuple(levels))


def unseen_win_rate(practice, exam):
    return train(blank([*practice, *exam], held_out=len(exam)), Goal(12)).champion["unseen_wins"] / len(exam)


def bits_of(words):
    return np.unpackbits(words.view(np.uint8), axis=-1, bitorder="little")


@pytest.mark.parametrize("name", ["Stairway", "Neon Run", "The Cavern"])
def test_no_lesson_teaches_a_fatal_choice_and_most_forbid_one(name):
    level = bundled_level(name)
    course, graph = course_of((level,)), graph_of(level)
    views, presses = np.zeros(5000, VIEW), np.zeros(5000, bool)
    count = find_examples(course, new_expert(course), 0, views, presses)
    places = zip(x_at(graph.tick) // EYE_STEP + EYE_REACH, graph.y // EYE_STEP, strict=True)
    state_at, ground = {place: state for state, place in enumerate(places)}, views["row"][:count].min()
    states = [state_at[view["column"], view["row"] - ground] for view in views[:count]]
    taught = list(zip(states, presses.astype(int), strict=False))
    assert presses.any() and all(reach_after(graph, state, choice) >= level.finish for state, choice in taught)
    assert np.mean([reach_after(graph, state, 1 - choice) < level.finish for state, choice in taught]) > 0.9


def test_the_table_reads_the_same_both_ways_and_a_tally_counts_it():
    course = course_of(tuple(practice_levels(2, rules=DASH)))
    table, space = new_table(course, 2, EYE_REACH, True), new_expert(course)
    for level in range(2):
        add_examples(table, course, space, level)
    answers, tally, chosen = bits_of(table.by_example), new_pass_counts(table), table.wanted[1].copy()
    chosen[3:] = 0
    assert answers.any() and (answers == bits_of(table.by_test).T).all()
    assert njit(count_passes)(table, chosen, int(bits_of(chosen).sum()), new_stream(1), tally) == 1
    assert (tally.counts.T.ravel() == answers[bits_of(chosen) == 1].sum(axis=0)).all()


def test_varied_practice_carries_over_to_another_generator_better_than_motifs_alone():
    exam = [plain_level(seed) for seed in range(100)]
    motifs = [generate(seed, 190, 0.4, dead_ends=False) for seed in range(200)]
    assert unseen_win_rate(practice_levels(200), exam) > unseen_win_rate(motifs, exam) + 0.15


def test_a_dash_generalist_wins_most_levels_that_it_has_never_seen():
    assert unseen_win_rate(practice_levels(150, rules=DASH), practice_levels(60, 9000, rules=DASH)) > 0.55


def test_one_level_is_won_too_and_the_network_alone_plays_it():
    run = train(blank([bundled_level("Neon Run")]), Goal(20, win=True))
    assert run.won and replay(run.levels[0], champion_of(run)).trajectory.won
    assert "A solver coached" in run.game.description.champion_caption(run)


@pytest.mark.parametrize(
    "level", [Level.of(""), new_dash_level(""), Level.of("", [(425, y, 0) for y in range(0, 500, 50)])]
)
def test_a_level_with_nothing_to_teach_does_no_harm(level):
    run = train(blank([level]), Goal(4))
    assert run.won == (not len(level.obstacles))


def test_a_creature_with_memory_can_join_and_have_children():
    level = forks("udu")
    remembering = champion_of(train(blank([level], lessons=False, memory=True, population=300), Goal(200, win=True)))
    run = Run(train(blank([level]), Goal(1)))
    run.evolution.insert(remembering)
    end = run.train(Goal(4))
    run.evolution.check(end.state, end.history.entries())
    assert end.won and champion_of(end).creature.memories


def test_lessons_are_the_default_for_many_generated_levels_unless_a_setting_rules_them_out():
    assert [default_preset(count) for count in (0, 99, 100)] == ["best", "best", "generalist"]
    assert [default_preset(500, [name]) for name in ("seed", "coached", "memory")] == ["generalist", "best", "best"]


def test_a_fork_to_a_preset_without_lessons_says_why_it_cannot_be():
    run = train(blank([bundled_level("Stairway")]), Goal(1))
    with pytest.raises(UserError, match=r"Lessons cannot change.*the preset best changes it"):
        fork(run, settings=run.settings.with_preset("best"))
