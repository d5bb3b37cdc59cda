import numpy as np
import pytest

from levels.dash.source import Start
from sandbox.games.gde.rules.dash.body import UNIT, new_body
from sandbox.games.gde.rules.dash.likeness import dash_likeness
from sandbox.games.gde.rules.training import EVERYTHING, POSE, Grain
from sandbox.games.gde.solver.seen_states import UNSEEN, add_state, find_state, forget_states, new_seen_states
from sandbox.kernels.decorators import kernel

add, find, forget, likeness = map(kernel, (add_state, find_state, forget_states, dash_likeness))
STATES = [(index % 7, int(bits)) for index, bits in enumerate(np.random.default_rng(1).integers(1 << 62, size=200))]


def test_a_table_that_probes_everywhere_numbers_every_state_until_it_is_emptied():
    seen = new_seen_states(256, probes=256)
    for states in (STATES[:150], STATES[150:]):
        forget(seen)
        assert {find(seen, *state) for state in STATES} == {UNSEEN}
        assert [add(seen, *state) for state in states] == list(range(len(states)))
        assert [find(seen, *state) for state in states] == list(range(len(states)))
        assert {find(seen, decision + 1, bits) for decision, bits in states} == {UNSEEN}


def test_a_state_stays_forgotten_when_the_eras_run_out():
    seen = new_seen_states(64, probes=1)
    add(seen, *STATES[0])
    for _ in range(600):
        forget(seen)
        assert find(seen, *STATES[0]) == UNSEEN


def test_a_crowded_table_forgets_states_but_never_mistakes_one():
    seen = new_seen_states(64, probes=4, window=16, stride=8)
    for state in STATES:
        assert find(seen, *state) == UNSEEN
        assert add(seen, *state) == find(seen, *state) != UNSEEN
    assert UNSEEN in [find(seen, *state) for state in STATES]


@pytest.mark.parametrize(
    "field",
    ["exact_x", "exact_y", "v", "exact_floor", "grace", "used", "stair_y", "stair_offset", "has_press", "is_pushing"],
)
def test_the_finest_grain_tells_dash_bodies_apart_by_the_least_change(field):
    one = new_body(Start())
    one["exact_x"] = one["stair_x"] = 100 * UNIT
    other = one.copy()
    other[field] = one[field] + 1
    finest, loose = Grain(np.inf, np.inf, np.inf, EVERYTHING), Grain(0.0, 1.0, 1.0, POSE)
    assert likeness(one[0], finest, 0) != likeness(other[0], finest, 0)
    assert (likeness(one[0], loose, 0) == likeness(other[0], loose, 0)) == (field != "has_press")
