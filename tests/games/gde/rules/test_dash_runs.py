"""What the rest of GDE does with a rule set, on Dash levels."""

import random

import numpy as np
import pytest

from levels.model import Level
from sandbox.games.gde.replay import Ghosts
from sandbox.games.gde.rules.dash.body import BALL, CUBE, SHIP, WAVE
from sandbox.games.gde.rules.rule_set import DEAD, GROUNDED
from sandbox.games.gde.rules.trajectory import Attempt, follow, jump_arc
from tests.creature_kit import random_creature, replay
from tests.games.gde.rules.dash_kit import level_of, random_level, random_presses, wild_level


def test_an_attempt_goes_on_from_any_earlier_tick():
    for seed in range(10):
        level = wild_level(seed)
        held = {4 * tick + part for tick in random_presses(random.Random(seed)) for part in range(4)}
        whole = follow(level, held)
        first = Attempt(level)
        while not first.is_over:
            first.advance(first.body["tick"] in held)
        attempt = Attempt(level, state=first.state_after(whole.ticks // 2))
        while not attempt.is_over:
            attempt.advance(attempt.body["tick"] in held)
        assert (attempt.trajectory.points == whole.points[whole.ticks // 2 :]).all()


def test_ghosts_follow_their_replays():
    level, creatures = random_level(3), [random_creature(seed) for seed in range(8)]
    ghosts = Ghosts(level, np.concatenate([creature.genomes() for creature in creatures]))
    runs = [replay(level, creature).trajectory for creature in creatures]
    assert ghosts.at(150)[0]["y"].tolist() == [run.y[min(150, run.ticks)] for run in runs]


def test_every_run_ends_and_reaches_the_finish_only_by_winning():
    for seed in range(60):
        level, rng = (random_level, wild_level)[seed % 2](seed), random.Random(seed)
        run = follow(level, random_presses(rng), (rng.randrange(-99, 2700), rng.randrange(-99, 900)))
        assert run.status[-1] >= DEAD and run.won == (run.end_x >= level.finish)


def test_an_arc_begins_on_what_is_under_the_cursor():
    arc = jump_arc(level_of(("block", 315, 15), ("block", 315, 45)), 525, 10)
    assert arc.points[0].tolist() == [525, 100] and arc.y.max() > 200 and arc.status[-1] == GROUNDED


def test_a_start_further_on_has_what_the_portals_before_it_gave():
    level = level_of(("ship portal", 105, 45), ("mini portal", 165, 45), ("speed 3×", 225, 15))
    body = Attempt(level, (900, 200)).body
    assert body[["mode", "size", "speed", "ceiling", "y"]].tolist() == (SHIP, 30, 3, 500, 210)
    assert Attempt(level, (100, 200)).body[["mode", "size", "ceiling", "y"]].tolist() == (CUBE, 50, 0, 0)


def test_each_vehicle_turns_in_its_own_way():
    def angles(mode, held):
        return follow(level_of(mode=mode), held).bodies["angle"]

    assert angles(CUBE, [0])[52] == pytest.approx(90, abs=2) and abs(angles(CUBE, [0])[-1]) == 180
    assert angles(SHIP, range(60))[60] < -20 and angles(SHIP, range(60))[-1] == pytest.approx(0, abs=1)
    assert angles(WAVE, range(120))[110] == pytest.approx(-45, abs=0.1)
    assert 0 < angles(BALL, [])[10] < angles(BALL, [])[20]


def test_coins_are_counted_from_left_to_right():
    level = level_of(("coin", 615, 15), ("coin", 315, 85), ("coin", 465, 300))
    assert follow(level, []).coins_touched() == [2]
    assert follow(level, [190]).coins_touched() == [0, 2]
    assert follow(Level.of("classic"), []).coins_touched() == []
