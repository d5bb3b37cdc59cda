import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from levels.dash.pieces import BACKGROUND_TRIGGER, GROUND_TRIGGER
from levels.errors import LevelError
from levels.files import format_level, parse_level
from levels.model import KIND
from sandbox.games.gde.generator.dash import MAX_LENGTH, MIN_LENGTH, draft, generate
from sandbox.games.gde.generator.dash_course import Id
from sandbox.games.gde.generator.motifs import Dice
from sandbox.games.gde.rules.lookup import doubts_of
from sandbox.games.gde.rules.trajectory import follow
from sandbox.games.gde.solver.verdict import is_winnable, solve


@given(st.integers(), st.integers(MIN_LENGTH, 400), st.floats(0, 1))
def test_every_level_is_winnable_and_as_long_as_asked(seed, length, difficulty):
    level = generate(seed, length, difficulty)
    assert follow(level, solve(level, smooth=False).path.jumps).won and not follow(level, []).won
    assert level.cells == length and not doubts_of(level)


@pytest.mark.parametrize("difficulty", [0, 1])
def test_the_longest_level_is_winnable(difficulty):
    assert is_winnable(generate(5, MAX_LENGTH, difficulty))


def test_the_shortest_level_always_needs_a_press():
    assert not any(follow(generate(seed, MIN_LENGTH, seed % 2), []).won for seed in range(200))


def test_the_moves_fit_the_physics_so_that_no_motif_is_quietly_thrown_away():
    assert all(is_winnable(draft(Dice(seed, seed / 60), "", 400)) for seed in range(61))


def test_difficulty_tightens_the_presses():
    windows = [[solve(generate(seed, 130, each)).tightest.ticks for seed in range(15)] for each in (0, 1)]
    assert np.median(windows[0]) >= 32 > np.median(windows[1])
    assert min(windows[0]) >= 20


def test_a_seed_keeps_its_level():
    level = generate(1, 200)
    assert parse_level("", format_level(level)).same_as(generate(1, 200))
    assert len({generate(seed, 100).fingerprint for seed in range(-20, 20)}) == 40


def test_a_few_levels_use_every_piece():
    used = {each for seed in range(80) for each in generate(seed, 400, 0.7).obstacles[:, KIND].tolist()}
    assert used == {*Id, BACKGROUND_TRIGGER, GROUND_TRIGGER} - {Id.COIN}


@pytest.mark.parametrize(("length", "difficulty"), [(MIN_LENGTH - 1, 0), (MAX_LENGTH + 1, 0), (50, 2), (50, np.nan)])
def test_nonsense_is_refused(length, difficulty):
    with pytest.raises(LevelError):
        generate(0, length, difficulty)
