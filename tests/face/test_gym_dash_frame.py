"""A frame shows Dash's pieces where they are, and every body."""

import numpy as np
import pytest

from levels.dash.gmd import new_dash_level
from levels.dash.pieces import MODES, PX_A_UNIT
from levels.dash.source import Start
from neurocade.gym._gde_frame import gde_frame
from neurocade.gym._sheet import colour
from sandbox.games.gde.batch.environments import GdeEnvironments
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import Area

END = "1,5,2,1500,3,15"


def state_after(level, steps):
    batch = GdeEnvironments([level], 1)
    for _ in range(steps):
        batch.step(np.zeros(1, np.int64))
    return batch.state_of(0)


def corners_in_units(level, steps=0):
    [outline] = rules_of(level).outlines(level, Area(0, 2000, 0, 900), state_after(level, steps))
    return {(round(x / PX_A_UNIT), round(-y / PX_A_UNIT)) for x, y in outline.corners}


@pytest.mark.parametrize(
    ("keys", "corners"),
    [
        ("4,0", {(270, 135), (330, 135), (330, 165)}),
        ("4,1", {(270, 135), (330, 135), (270, 165)}),
        ("6,90", {(285, 120), (315, 120), (285, 180)}),
    ],
)
def test_a_slope_is_its_triangle(keys, corners):
    assert corners_in_units(new_dash_level("", [f"1,291,2,300,3,150,{keys}", END])) == corners


def test_a_piece_is_drawn_where_it_has_moved_to():
    level = new_dash_level("", ["1,1,2,600,3,150,57,2", "1,901,2,15,3,15,51,2,29,60,10,0.1", END])
    assert corners_in_units(level, 30) == {(x, y + 60) for x, y in corners_in_units(level)}


def test_each_vehicle_looks_different():
    levels = [new_dash_level("", [END], Start(mode=mode)) for mode in range(len(MODES))]
    assert len({gde_frame(level, state_after(level, 0)).tobytes() for level in levels}) == len(MODES)


def test_the_twin_is_drawn():
    level = new_dash_level("", ["1,286,2,90,3,45", END])
    before, after = ((gde_frame(level, state_after(level, steps)) == colour("green")).all(axis=2) for steps in (0, 60))
    assert not before.any() and after.sum() > 300
