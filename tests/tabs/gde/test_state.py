"""The GDE tab's state, without a window."""

import numpy as np
import pytest

from levels.bundled import bundled_level
from levels.model import Kind, Level
from sandbox.games.gde.description import champion_of
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.generator.dash import generate
from sandbox.games.gde.settings import GdeSettings
from sandbox.state.experiment import Experiment
from sandbox.state.playback import Pace
from sandbox.tabs.gde.state import GdeState, Mode, Venue
from sandbox.training.run import Goal, train
from sandbox.training.snapshot import Snapshot
from tests.state_kit import opened

LEVEL = bundled_level("Neon Run")
WALLED = Level.of(LEVEL.name, [*LEVEL.obstacles, *((225, 50 * row, Kind.BOX) for row in range(8))])


class Rig:
    def __init__(self, generations, levels=(LEVEL,), **changes):
        self.jobs = []
        run = train(Snapshot(GdeEvolution, GdeSettings.of(**changes), levels), Goal(generations))
        self.state, self.session = opened(GdeState, run, lambda work, done: self.jobs.append((work, done)))
        self.state.changed.connect(self.finish_jobs)
        self.finish_jobs()

    def finish_jobs(self):
        while self.jobs:
            work, done = self.jobs.pop()
            done(work())


def test_ghosts_are_only_ever_those_of_the_generation_on_screen():
    rig = Rig(0)
    state = rig.state
    state.set_pace(Pace.TURBO)
    with_ghosts = 0
    for _ in range(12):
        rig.session.frames(seconds=0.8)
        if crowd := state.line_up.scene.crowd:
            with_ghosts += 1
            assert set(state.shown.entry["sample_x"]) <= set(crowd.ghosts.end_x)
            assert state.shown.entry["median"] == pytest.approx(np.median(crowd.ghosts.end_x) / LEVEL.finish, abs=0.1)
    assert with_ghosts == 12
    state.go_to(7)
    assert state.line_up.scene.crowd is None
    state.go_to(10)  # a checkpoint
    assert set(state.shown.entry["sample_x"]) <= set(state.line_up.scene.crowd.ghosts.end_x)


def test_a_past_generation_replays_on_the_level_that_it_had():
    rig = Rig(40)
    state = rig.state
    state.edit_level(WALLED, "Paint")
    assert state.venue is Venue.CHANGED and not state.line_up.scene.run.trajectory.won
    state.step()
    rig.session.until(lambda: state.shown.number == 41)
    assert state.venue is Venue.OWN and state.line_up.level is WALLED
    state.go_to(40)
    assert state.venue is Venue.AS_IT_WAS and state.line_up.scene.run.trajectory.won
    state.set_mode(Mode.BUILD)
    assert state.venue is Venue.CHANGED and state.line_up.level is WALLED


def test_an_edit_that_is_undone_changes_nothing():
    state = Rig(40).state
    before = state.run
    state.edit_level(WALLED, "Paint")
    state.edit_level(Level.of("Neon Run copy", LEVEL.obstacles), "Undo paint")
    assert state.run.won and state.venue is Venue.OWN
    assert (state.run.edits, state.run.title, champion_of(state.run)) == ((), "Neon Run", champion_of(before))


def test_a_rank_of_a_run_that_has_gone_is_ignored():
    state = Rig(5).state
    state.reset()
    state.pick_rank(3)
    assert state.rank is None and state.line_up.scene is None


def test_a_renamed_level_is_renamed_in_its_run():
    state = Rig(40).state
    state.rename_level(Level("Mine", LEVEL.obstacles))
    assert state.run.title == "Mine" and state.run.won and not state.run.edits


def test_an_experiment_compares_presets_alone_and_stays_on_its_level():
    state = Rig(0, population=100).state
    state.start_experiment(Experiment("gde", "Stuck", "?", "!", "classic", {"population": 40, "seed": 9}), (LEVEL,))
    state.change_settings(state.settings.with_preset("best"))
    assert state.experiment and state.run.settings == GdeSettings.of("best", population=40, seed=9)
    state.open_level(bundled_level("Stairway"))
    assert not state.experiment and state.run.settings == GdeSettings.of(population=100)


def test_a_generalist_visits_other_levels():
    state = Rig(5, (LEVEL, bundled_level("Stairway"))).state
    run = state.run
    state.open_level(bundled_level("Citadel"))
    assert state.run is run and state.venue is Venue.VISITED
    state.open_level(bundled_level("Stairway"))
    assert state.run is run and (state.place, state.venue) == (1, Venue.OWN)


DASH_LEVEL = generate(3, 400, 0.6)


def test_a_dash_creature_is_replayed_in_the_background_and_its_ghosts_follow():
    rig = Rig(4, (DASH_LEVEL,))
    state, jobs = rig.state, rig.jobs
    state._background = lambda work, done: waiting.append((work, done))
    waiting = []
    state.pick_rank(7)
    state.pick_rank(200)
    assert state.is_preparing and state.line_up.featured.title.startswith("Best") and not jobs
    for (work, done), title in zip(waiting[:2], ("Best", "Rank 201"), strict=True):
        done(work())  # the first is out of date
        assert state.line_up.featured.title.startswith(title)
    assert not state.is_preparing and state.line_up.scene.crowd is None and state.length == state.line_up.scene.ticks
    work, done = waiting[2]
    done(work())
    assert len(state.line_up.scene.crowd.ghosts) == 300
    assert state.line_up.scene.crowd.ghosts.end_ticks[200] == state.length


def test_watch_shows_each_part_of_a_dash_level_at_normal_speed_about_once():
    rig = Rig(0, (DASH_LEVEL,))
    state, seconds = rig.state, 0
    state.start()
    while state.playback.trains and seconds < 600:
        rig.session.frames(20)
        seconds += 1
    length = state.length / state.real_time
    assert state.run.won and state.shown.number > 2 and length < seconds < length + 4 * state.shown.number


def test_a_dash_generalist_visits_a_classic_level_and_a_classic_one_a_dash_level():
    for levels, other in (((DASH_LEVEL, generate(1, 60)), LEVEL), ((LEVEL, WALLED), DASH_LEVEL)):
        state = Rig(3, levels, population=20).state
        state.open_level(other)
        assert state.venue is Venue.VISITED and len(state.line_up.scene.crowd.ghosts) == 20 and state.length


def test_the_replay_of_a_very_long_classic_level_is_made_in_the_background():
    rig = Rig(2, (Level.of("Long", [(150_000, 500, Kind.BOX)]),), population=20)
    state, before = rig.state, rig.state.line_up
    state._background = lambda work, done: waiting.append((work, done))
    waiting = []
    state.pick_rank(3)
    assert state.is_preparing and state.line_up is before
    for work, done in waiting:  # the creature, and then its ghosts
        done(work())
    assert state.line_up.featured.title.startswith("Rank 4") and len(state.line_up.scene.crowd.ghosts) == 20
