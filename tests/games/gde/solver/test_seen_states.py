import numpy as np
import pytest

from levels.dash.gmd import new_dash_level
from sandbox.games.gde.rules.dash.body import BODY
from sandbox.games.gde.rules.dash.building.whole import terrain_of
from sandbox.games.gde.rules.dash.likeness import dash_likeness
from sandbox.games.gde.rules.dash.state import BODIES_AT, GAME_AT, game_of
from sandbox.games.gde.rules.dash.terrain import header_of
from sandbox.games.gde.rules.rule_set import copied
from sandbox.games.gde.rules.training import EVERYTHING, POSE, Grain
from sandbox.games.gde.rules.trajectory import Attempt
from sandbox.games.gde.solver.seen_states import UNSEEN, add_state, find_state, forget_states, new_seen_states
from sandbox.kernels.decorators import kernel
from sandbox.kernels.records import table_in

add, find, forget = map(kernel, (add_state, find_state, forget_states))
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


@kernel
def likeness(terrain, state, grain):
    return dash_likeness(header_of(terrain), game_of(state), grain)


@pytest.mark.parametrize("field", ["x", "y", "v", "flipped_at", "used", "stair_offset", "unspent", "rising", "zones"])
def test_the_finest_grain_tells_dash_states_apart_by_the_least_change(field):
    level = new_dash_level("")
    one = Attempt(level).state
    body = table_in(one, GAME_AT + BODIES_AT, BODY)
    body[["stair", "flipped_at"]] = 0, -5
    other = copied(one)
    table_in(other, GAME_AT + BODIES_AT, BODY)[field] = body[field] + 1

    def are_alike(grain):
        return likeness(terrain_of(level), one, grain) == likeness(terrain_of(level), other, grain)

    assert not are_alike(Grain(np.inf, np.inf, np.inf, EVERYTHING))
    assert are_alike(Grain(0.0, 1.0, 1.0, POSE)) == (field != "unspent")
