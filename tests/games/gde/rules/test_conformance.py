"""What every rule set must do. DUTIES also serves the toy one in second_rule_set.py."""

import numpy as np
import pytest

from levels.files import format_level, parse_level
from levels.formats import FORMATS, copy_into
from levels.model import Kind, Level
from sandbox.games.gde.generator.interface import generated_rules, generator_for
from sandbox.games.gde.rules.happenings import Happening
from sandbox.games.gde.rules.lookup import RULE_SETS
from sandbox.games.gde.rules.rule_set import DEAD, Area
from sandbox.games.gde.rules.trajectory import Attempt, follow
from sandbox.games.gde.solver.verdict import is_winnable, solve

SPIKES = Level.of("Spikes", [(525, 0, Kind.SPIKE), (1525, 0, Kind.SPIKE)])


def level_under(name):
    return copy_into(name, SPIKES)


def every_run_ends_and_plays_the_same_again(name):
    level = level_under(name)
    step = RULE_SETS[name].ticks_per_decision
    for seed in range(5):
        held = np.random.default_rng(seed).random(400).repeat(5 * step) < 0.4
        run = follow(level, np.flatnonzero(held).tolist())
        assert run.status[-1] >= DEAD > run.status[:-1].max()
        assert np.array_equal(follow(level, run.jumps).points, run.points)
        attempt = Attempt(level)
        while not attempt.is_over:
            attempt.advance(attempt.ticks < len(held) and bool(held[attempt.ticks]))
        assert np.array_equal(attempt.trajectory.points, run.points)


def doing_nothing_dies_at_the_first_spike(name):
    level = level_under(name)
    run = follow(level, ())
    assert not run.won and 450 < run.end_x < 550 and run.doubt is None
    assert run.happenings()[-1][1] is Happening.DEATH
    assert RULE_SETS[name].obstacle_at(level, run.bodies[-1]).startswith("the ")


def its_levels_come_back_from_their_files(name):
    level = level_under(name)
    data = format_level(level)
    again = parse_level("Spikes", data)
    assert again.rules == name and again.same_as(level) and again.fingerprint == level.fingerprint
    assert parse_level("", FORMATS[name].updated(data, FORMATS[name].empty("")).data).obstacles.size == 0
    assert level.digest != FORMATS[name].empty("").digest


def its_solver_claims_only_what_replays(name):
    level = level_under(name)
    verdict = solve(level)
    assert verdict.winnable == is_winnable(level) == (RULE_SETS[name].solver is not None)
    assert follow(level, verdict.path.jumps).won == verdict.winnable


def its_shapes_lie_where_the_pieces_do(name):
    rules, level = RULE_SETS[name], level_under(name)
    boxes = rules.hitboxes(level)
    assert len(list(rules.outlines(level, Area(0, 2000, 0, 500), rules.start(level, None)))) == len(boxes) <= 2
    assert np.allclose((boxes["left"] + boxes["right"]) / 2, [525, 1525][: len(boxes)])


DUTIES = [
    every_run_ends_and_plays_the_same_again,
    doing_nothing_dies_at_the_first_spike,
    its_levels_come_back_from_their_files,
    its_solver_claims_only_what_replays,
    its_shapes_lie_where_the_pieces_do,
]


@pytest.mark.parametrize("name", RULE_SETS)
@pytest.mark.parametrize("duty", DUTIES)
def test_every_rule_set(duty, name):
    duty(name)


def test_every_rule_set_has_a_format():
    assert RULE_SETS.keys() == FORMATS.keys()


@pytest.mark.parametrize("name", generated_rules())
def test_a_generator_makes_winnable_levels_under_its_own_rules(name):
    generator = generator_for(name)
    level = generator.generate(1, generator.min_length, 0.3, False)
    assert level.rules == name and is_winnable(level)
