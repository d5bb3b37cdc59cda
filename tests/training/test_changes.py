"""Changing a run's levels and settings between generations loses nothing."""

import numpy as np
import pytest

from levels.bundled import bundled_level, bundled_levels
from levels.model import Kind, Level
from sandbox.games import find_game
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.settings import GdeSettings
from sandbox.training import past_levels
from sandbox.training.run import Goal, Run, fork, train
from sandbox.training.runfile import load_run, save_run
from sandbox.training.snapshot import Snapshot
from sandbox.training.trainer import LevelEdit, Trainer

LEVEL = bundled_level("Neon Run")


def walled(level, x=225):
    return Level.of(level.name, [*level.obstacles, *((x, 50 * row, Kind.BOX) for row in range(8))])


def won(level=LEVEL, **changes):
    return train(Snapshot(GdeEvolution, GdeSettings.of(**changes), (level,)), Goal(win=True))


def go_on(run, generations):
    return run.train(Goal(run.snapshot.generation + generations))


def test_changes_that_come_to_nothing_leave_the_run_as_it_was():
    start = won()
    run = Run(start)
    run.change(levels=(walled(LEVEL),), text="Paint")
    run.change(start.settings.changed(population=2))
    assert not run.snapshot.won and len(run.snapshot.edits) == 1
    run.change(levels=(Level.of("Copy", LEVEL.obstacles),), text="Undo")
    run.change(start.settings)
    assert run.snapshot.won and run.snapshot.edits == () and run.snapshot.levels == (LEVEL,)
    untouched = train(start, Goal(start.generation + 20))
    assert go_on(run, 20).history.entries().tobytes() == untouched.history.entries().tobytes()


@pytest.mark.parametrize("level", [each.name for each in bundled_levels()][-4:])
@pytest.mark.parametrize("preset", ["best", "classic"])
def test_the_old_champion_is_scored_again_however_long_the_edit_lasted(level, preset):
    level = bundled_level(level)
    run = Run(won(level))
    run.change(run.snapshot.settings.with_preset(preset))
    for x in range(225, 825, 100):  # more edits than champions are readmitted
        run.change(levels=(walled(level, x),))
        go_on(run, 90)
    run.change(levels=(Level.of(level.name, level.obstacles),))
    assert go_on(run, 1).won


def test_the_old_champion_and_its_level_stay_reachable(tmp_path):
    run = Run(train(won(), Goal(333)))
    champion = run.snapshot.champion
    for edit in range(300):
        run.change(levels=(walled(LEVEL, 225 + 5 * edit),))
        go_on(run, 3)
    save_run(tmp_path / "run.ncrun", run.snapshot)
    loaded = load_run(tmp_path / "run.ncrun", find_game)
    assert loaded.history.entry(loaded.history.champion_rows[0]).tobytes() == champion.tobytes()
    assert len(loaded.history.champion_rows) == 301
    assert loaded.levels_in(0)[0].same_as(LEVEL) and loaded.levels_in(7)[0].same_as(walled(LEVEL, 255))
    assert set(fork(loaded, loaded.checkpoints[-2]).past_levels) == set(range(223))


def test_of_too_many_past_levels_the_briefest_go(monkeypatch):
    monkeypatch.setattr(past_levels, "MOST_BYTES", 20_000)
    run = Run(train(won(), Goal(600)))
    for edit in range(20):
        run.change(levels=(walled(LEVEL, 225 + 5 * edit),))
        go_on(run, 9 if edit == 4 else 1)
    assert {0, 5, 19} <= set(run.snapshot.past_levels) and len(run.snapshot.past_levels) < 7
    assert run.snapshot.levels_in(2) is None


def test_edits_that_wait_for_the_trainer_give_way_to_the_latest():
    trainer, seen = Trainer(won()), []

    def queue_up(run):
        change = run.change
        run.change = lambda **what: (seen.append(what["text"]), change(**what))
        for x in (225, 325, 425):
            trainer.apply(LevelEdit((walled(LEVEL, x),), str(x)))

    trainer.apply(queue_up)
    trainer.close()
    assert seen == ["425"] and np.array_equal(trainer.latest.levels[0].obstacles, walled(LEVEL, 425).obstacles)
