"""Captions tell of what really changed."""

from dataclasses import replace

import pytest

from levels.bundled import bundled_level
from levels.model import Kind, Level
from sandbox.games.gde.brain.creature import Creature, Detector, Eye, Gate
from sandbox.games.gde.brain.creature_kinds import as_brain
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.generator.dash import generate
from sandbox.games.gde.settings import GdeSettings
from sandbox.games.gde.story import obstacle_text
from sandbox.training.run import Goal, Run, train
from sandbox.training.snapshot import Snapshot

ONE_EYE = Creature((Eye(0, Detector.TRIANGLE, 100, 25),))
caption = GdeEvolution.description.caption


@pytest.mark.parametrize(
    ("child", "text"),
    [
        (replace(ONE_EYE, eyes=(*ONE_EYE.eyes, Eye(1, Detector.BOX, 50, 150))), "grew an eye for the ceiling"),
        (Creature((Eye(0, Detector.TRIANGLE, 300, 25),)), "turned an eye to spikes far ahead"),
        (Creature(gates=(Gate(1, 3), Gate(2, 3))), "lost an eye and grew 2 gates"),
        (ONE_EYE, ""),
    ],
)
def test_a_mutation_in_words(child, text):
    assert as_brain(child).change_from(as_brain(ONE_EYE)) == text


@pytest.mark.parametrize(("kind", "text"), [(Kind.SPIKE, "the spikes"), (Kind.BOX, "the wall")])
def test_what_ends_a_run_is_named(kind, text):
    assert obstacle_text(Level.of("", [(525, 0, kind), (2025, 0, 1 - kind)]), as_brain(Creature())) == text


@pytest.mark.parametrize("level", [bundled_level("Neon Run"), generate(3, 120, 0.5)], ids=["classic", "dash"])
def test_each_record_says_where_the_last_one_ended(level):
    run = train(Snapshot(GdeEvolution, GdeSettings.of(), (level,)), Goal(win=True))
    history, show = run.history, GdeEvolution.description.show_score
    assert caption(run, 0).startswith("Random brains") and caption(run, None) == ""
    for before, row in zip(history.record_rows, history.record_rows[1:], strict=False):
        is_further = history["score"][row] > history["score"][before]
        assert (f" at {show(history['score'][before])}" if is_further else "smaller brain") in caption(run, row)
    assert caption(run, history.champion_row).endswith("to reach the finish.")


def test_a_fresh_start_is_announced():
    run = Run(train(Snapshot(GdeEvolution, GdeSettings.of(), (bundled_level("Neon Run"),)), Goal(40)))
    assert caption(run.snapshot, 39) == ""
    run.evolution.restart()
    run.log("Restarted")
    expected = "A fresh start from random brains, in generation 41. The champion, at 100%, is kept."
    assert caption(run.train(Goal(42)), 41) == expected
