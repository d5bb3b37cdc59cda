import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sandbox.training.contract import ENTRY_FIELDS
from sandbox.training.history import KEPT_PER_OCTAVE, MAX_GENERATION, MAX_KEPT, TIMELINE, History, keeps


def history_of(merits, cuts=(), pinned=()):
    timeline, entries = np.zeros(len(merits), TIMELINE), np.zeros(len(merits), ENTRY_FIELDS)
    timeline["generation"], entries["merit"] = np.arange(1, len(merits) + 1), merits
    history = History.empty(entries.dtype)
    for piece in np.split(np.arange(len(merits)), sorted(cuts)):
        history = history.extended(timeline[piece], entries[piece], [each for each in pinned if each <= piece[-1]])
    return history


@given(st.sets(st.integers(1, 4999), max_size=8), st.integers(0, 99))
def test_what_is_kept_does_not_depend_on_when_it_was_thinned(cuts, seed):
    merits = np.random.default_rng(seed).normal(0.1, 1, 5000).cumsum()
    whole, pieced = history_of(merits), history_of(merits, cuts)
    assert np.array_equal(whole.timeline(), pieced.timeline()) and np.array_equal(whole.entries(), pieced.entries())
    assert whole["generation"][whole.champion_row] == merits.argmax() + 1


def test_an_old_champion_and_pinned_generations_outlive_their_neighbours():
    merits = np.zeros(100_000)
    merits[50_000] = 1
    kept = history_of(merits, [60_000], pinned=[33_333])["generation"]
    assert {1, 33_333, 50_001, 100_000} <= set(kept) and 50_002 not in kept and len(kept) < 1500


def test_even_a_record_in_every_generation_stays_under_the_limit_of_a_file():
    octaves = int(np.log2(MAX_GENERATION / 2 / (2 * KEPT_PER_OCTAVE)))
    per_rule = 2 * KEPT_PER_OCTAVE * (2 + octaves) + 1
    assert 2 * per_rule + 80 < MAX_KEPT
    assert keeps(np.arange(1, 2**20 + 1), 2**20).sum() <= per_rule - 2 * KEPT_PER_OCTAVE * 20
