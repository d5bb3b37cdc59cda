import itertools

import pytest

from levels.bundled import bundled_level
from sandbox.storage.errors import UserError
from sandbox.training.run import Goal, Run, fork, train
from tests.run_kit import blank, trained


def test_training_stops_at_the_first_win():
    history = train(blank(), Goal(win=True)).history
    assert history["won"].tolist() == [0] * (len(history) - 1) + [1]


def test_training_stops_at_the_next_record():
    after = train(trained(generations=60), Goal(record=True)).history
    assert after["generation"][after.record_rows[-2]] <= 60 < after["generation"][-1]
    assert after["record"][-1]


def test_even_no_time_gives_one_generation():
    assert train(blank(), Goal(seconds=1e-9)).generation == 1


def test_slices_shorter_than_a_generation_still_gain_one_each():
    ticks = itertools.count()
    run = Run(trained(), clock=lambda: next(ticks))
    gained = [run.train(Goal(seconds=run.snapshot.seconds + 0.5)).generation - trained().generation for _ in range(3)]
    assert gained == [1, 2, 3]


def test_seconds_count_from_the_start_of_the_run():
    first = train(blank(), Goal(seconds=0.02))
    assert first.seconds >= 0.02 and train(first, Goal(seconds=0.02)) is first


def test_a_setting_that_needs_a_new_run_is_refused_and_changes_nothing():
    run = Run(trained())
    with pytest.raises(UserError, match="Seed cannot change"):
        run.change(run.snapshot.settings.changed(seed=9))
    assert run.snapshot is trained()


def test_before_the_first_generation_anything_may_change_and_nothing_is_logged():
    run = Run(blank())
    run.change(run.snapshot.settings.changed(population=3))
    assert run.train(Goal(1)).settings.population == 3 and not run.snapshot.edits


def test_a_fork_onto_another_level_finds_a_champion_of_its_own():
    parent = train(blank("gde", population=100), Goal(30))
    child = fork(parent, levels=(bundled_level("Stairway"),))
    assert not child.is_scored and not child.won
    assert [edit.text for edit in child.edits] == ["Forked from Neon Run", "Level: Stairway"]
    later = train(child, Goal(31))
    assert later.history["generation"][later.history.champion_row] == 31
    assert parent.levels[0].name == "Neon Run" and not parent.edits


def test_a_checkpoint_brings_back_the_settings_of_its_time():
    run = Run(trained(generations=15))
    run.change(run.snapshot.settings.changed(wobble=1))
    late = run.train(Goal(30))
    early = fork(late, late.checkpoints[0])
    assert (early.generation, early.settings.wobble, len(early.edits)) == (10, 0.1, 1)
    assert fork(late, late.checkpoints[1]).settings.wobble == 1
