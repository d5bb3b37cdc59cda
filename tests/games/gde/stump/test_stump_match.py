import functools
import itertools

import pytest

from levels.bundled import bundled_level
from levels.files import read_level
from levels.model import CELL, Kind
from sandbox.games.gde.description import champion_of
from sandbox.games.gde.diagnosis import Cause, Diagnosis
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.rules.trajectory import follow
from sandbox.games.gde.settings import GdeSettings
from sandbox.games.gde.solver.verdict import is_winnable, solve
from sandbox.games.gde.stump.challenges import CHALLENGES
from sandbox.games.gde.stump.look_alikes import look_alikes
from sandbox.games.gde.stump.match import PLAIN, WITH_LONG_SIGHT, Match, SeedEnd, SeedResult, play_match
from sandbox.games.gde.stump.reason import reason_for
from sandbox.training.run import Goal, train
from sandbox.training.snapshot import Snapshot
from tests.games.gde.stump_kit import TURNED_SPIKES, built, dash_twin_forks, twin_forks

FORKS = twin_forks()


@functools.cache
def played(level, opponent=PLAIN, **budget):
    return list(play_match(Match(level, opponent), **budget))[-1]


def test_each_seed_is_an_ordinary_run():
    level = bundled_level("Neon Run")
    runs = [train(Snapshot(GdeEvolution, GdeSettings.of(seed=seed), (level,)), Goal(win=True)) for seed in range(1, 10)]
    match = played(level)
    assert [result.generations for result in match.results] == [run.generation for run in runs]
    assert (match.won, match.median, match.is_exact, match.is_stumped) == (9, 10, True, False)


def test_a_match_that_was_stopped_goes_on_where_it_was():
    level, seen = bundled_level("Neon Run"), []
    for match in play_match(Match(level), lambda: len(seen) == 4):
        seen.append(match)
    assert len(seen) == 4 and list(play_match(seen[-1]))[-1] == played(level)


def test_running_out_of_time_is_no_win_for_the_builder():
    match = played(bundled_level("The Gauntlet"), seconds=1e-9)
    assert {result.end for result in match.results} == {SeedEnd.OUT_OF_TIME}
    assert not match.is_stumped and not match.is_exact


@pytest.mark.parametrize(("stuck", "median", "is_stumped"), [(4, 7, False), (5, 500, True)])
def test_most_seeds_must_be_stuck(stuck, median, is_stumped):
    ends = [(500, SeedEnd.STUCK)] * stuck + [(7, SeedEnd.WON)] * (9 - stuck)
    match = Match(TURNED_SPIKES, results=tuple(SeedResult(seed, *end, None) for seed, end in enumerate(ends)))
    assert (match.median, match.is_stumped, match.is_exact) == (median, is_stumped, not is_stumped)


def test_the_twins_are_shown_as_two_places_that_look_the_same(shared):
    reason = reason_for(played(read_level(shared / "gde" / "twins.gdat")))
    assert [spot.caption for spot in reason.spots] == ["Cell 19: jump", "Cell 59: do not jump"]
    assert "spike" not in reason.text


def test_a_level_that_falls_is_shown_its_hardest_place():
    level = built("Triple", (10, 0, Kind.SPIKE), *((column, 0, Kind.SPIKE) for column in (30, 31, 32)))
    (spot,) = reason_for(played(level)).spots
    assert 25 * CELL < spot.x < 31 * CELL and "hardest" in spot.caption


def test_it_says_when_only_the_spikes_differ():
    assert "which way a spike points" in reason_for(played(TURNED_SPIKES)).text


def test_a_level_without_look_alikes_is_explained_by_its_diagnosis():
    level = bundled_level("Needle's Eye")
    blank = train(Snapshot(GdeEvolution, GdeSettings.of(population=2), (level,)), Goal(1))
    reason = reason_for(Match(level, results=(SeedResult(1, 500, SeedEnd.STUCK, champion_of(blank)),) * 9))
    assert len(reason.spots) == 1 and reason.text.startswith("The leaders")


@pytest.mark.parametrize(("reach", "is_found"), [(8 * CELL, True), (24 * CELL, False)])
def test_look_alikes_in_dash_are_those_within_sight(reach, is_found):
    level = dash_twin_forks()
    leader = follow(level, [])
    diagnosis = Diagnosis(level, Cause.CRASH, leader.end_x, 0, leader.end_x)
    pair = look_alikes(diagnosis, leader, solve(level, smooth=False).path, reach)
    assert bool(pair) == is_found
    assert not pair or pair[1][0] - pair[0][0] == 46 * CELL


def _first_five_last(level, opponent, generations):
    """Five seeds settle the median of nine."""
    *_, match = itertools.islice(play_match(Match(level, opponent), generations=generations, seconds=600), 5)
    return match


PROOFS = {
    "Speed bump": lambda: played(TURNED_SPIKES),
    "Hard but fair": lambda: played(bundled_level("The Gauntlet")),
    "Small change": lambda: played(TURNED_SPIKES),
    "Easy for people": lambda: played(FORKS),
    "Out of sight": lambda: _first_five_last(twin_forks(30), WITH_LONG_SIGHT, 100),
}


@pytest.mark.parametrize("challenge", CHALLENGES, ids=lambda challenge: challenge.name)
def test_each_challenge_can_be_met(challenge):
    match = PROOFS[challenge.name]()
    assert is_winnable(match.level) and challenge.progress_of(match) == challenge.generations


def test_a_level_counts_only_towards_the_challenges_whose_terms_it_keeps():
    assert [each.progress_of(played(TURNED_SPIKES)) for each in CHALLENGES] == [10, 0, 100, 0, 0]
    assert [each.progress_of(played(FORKS)) for each in CHALLENGES] == [10, 0, 0, 100, 0]


@pytest.mark.parametrize("first", [10, 15, 24, 37])
def test_the_guides_recipe_stumps_every_seed_wherever_it_begins(first):
    pairs = (first, Kind.SPIKE), (first + 2 + 18, Kind.HANGING_SPIKE)
    level = built("Recipe", *((column + step, 1, kind) for column, kind in pairs for step in range(2)))
    *_, match = play_match(Match(level))
    assert is_winnable(level) and match.won == 0 and match.is_stumped
