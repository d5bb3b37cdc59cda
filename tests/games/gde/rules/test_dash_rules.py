"""A small case for each rule of Dash. Lengths are in units."""

import itertools

import numpy as np
import pytest

from levels.dash.gmd import new_dash_level
from sandbox.games.gde.rules.dash.body import BALL, CUBE, SHIP, UFO, UNIT, WAVE
from sandbox.games.gde.rules.dash.terrain import USED_BITS, terrain_of
from sandbox.games.gde.rules.lookup import doubts_of
from sandbox.games.gde.rules.trajectory import follow
from tests.games.gde.rules.dash_kit import level_of

ALWAYS = range(5000)


def run(*pieces, held=(), **options):
    return follow(level_of(*pieces, **options), held)


def xs(trajectory):
    return trajectory.bodies["exact_x"] / UNIT


def ys(trajectory):
    return trajectory.bodies["exact_y"] / UNIT


def throws(trajectory):
    """The speed after each tick on which it shot up."""
    v = trajectory.bodies["v"]
    return v[1:][(np.diff(v) > 1000) & (v[1:] > 0)].tolist()


@pytest.mark.parametrize("speed, units_a_second", list(enumerate([251.2, 311.6, 387.4, 468, 576])))
def test_each_speed(speed, units_a_second):
    assert xs(run(speed=speed))[240] == pytest.approx(units_a_second, abs=0.1)


def test_a_cube_jumps_two_blocks_and_again_while_the_button_is_held():
    assert ys(run(held=[0])).max() - 15 == pytest.approx(63.8, abs=0.1)
    assert ys(run(held=[0], mini=True)).max() - 9 == pytest.approx(40.7, abs=0.1)
    assert throws(run(held=[0, 50])) == [10_964] and throws(run(held=range(150))) == [10_964, 11_180]


def test_a_solid_carries_the_outer_box_and_kills_the_inner_box():
    assert xs(run(("block", 315, 15)))[-1] == pytest.approx(300 - 4.5, abs=1.3)
    landed = run(("block", 315, 15), held=[150])
    assert landed.won and 45 in ys(landed)
    assert run(("block", 315, -6)).won and not run(("block", 315, -4)).won  # a low edge is stepped onto


def test_a_breakable_block_carries_but_never_kills():
    assert run(("breakable block", 315, 15)).won and 45 in ys(run(("breakable block", 315, 15), held=[150]))


def test_a_roof_kills_a_cube_and_only_stops_a_ship():
    roof = [("block", x, 75) for x in range(15, 400, 30)]
    assert not run(*roof, held=[0]).won
    assert ys(ship := run(*roof, held=range(200), mode=SHIP)).max() == 45 and ship.won


def test_a_spike_is_a_small_rectangle_and_a_saw_is_round():
    assert xs(run(("spike", 315, 15)))[-1] == pytest.approx(315 - 3 - 15 + 0.65, abs=0.65)
    assert run(("spike", 315, 37)).won and not run(("spike", 315, 36)).won
    assert xs(run(("large saw", 315, 60)))[-1] > xs(run(("large saw", 315, 15)))[-1] + 15


@pytest.mark.parametrize("mode, top", [(SHIP, 285), (WAVE, 290), (BALL, 225)])
def test_a_corridor_has_a_ceiling(mode, top):
    flight = run(held=ALWAYS, mode=mode)
    assert flight.won and ys(flight).max() == ys(flight)[-1] == top


def test_a_portal_sets_the_corridor_and_a_cube_portal_ends_it():
    flight = run(("yellow pad", 45, 2), ("ship portal", 150, 200), ("cube portal", 615, 75))
    corridors = [key for key, _ in itertools.groupby(flight.bodies[["mode", "floor", "ceiling"]].tolist())]
    assert corridors == [(CUBE, 0, 0), (SHIP, 50, 550), (CUBE, 0, 0)]


def test_a_ball_flips_once_for_each_press_and_a_ufo_flaps_once():
    assert np.diff(run(held=[0, 20, 300], mode=BALL).bodies["upside_down"]).nonzero()[0].tolist() == [0, 300]
    assert throws(run(held=[*range(60), 70], mode=UFO)) == [6_871, 6_871]


@pytest.mark.parametrize("mini, slope", [(False, 1), (True, 2)])
def test_a_wave_goes_diagonally_and_dies_on_any_solid(mini, slope):
    flight = run(held=range(50), mode=WAVE, mini=mini)
    assert (np.diff(ys(flight)) / np.diff(xs(flight)))[[40, 60]] == pytest.approx([slope, -slope], abs=0.01)
    assert not run(*(("block", x, 15) for x in range(105, 300, 30)), held=range(50), mode=WAVE, mini=mini).won


@pytest.mark.parametrize("title, speed", [("yellow pad", 16_000), ("pink pad", 10_400)])
def test_a_pad_throws_once(title, speed):
    assert throws(run((title, 105, 2))) == [speed]


def test_a_blue_pad_flips_only_what_stands_on_its_side():
    assert run(("blue pad", 105, 3)).bodies["upside_down"][-1]
    assert not run(("blue pad", 105, 3, 6, 180)).bodies["upside_down"].any()


@pytest.mark.parametrize("title, speed", [("yellow orb", 11_180), ("pink orb", 8_050)])
def test_an_orb_needs_a_press_and_fires_once(title, speed):
    orb = (title, 75, 75)
    assert throws(run(orb, held=range(80))) == [10_964]  # that press was spent on the jump
    assert throws(run(orb, held=[0, 50, 54])) == [10_964, speed - 216]
    assert throws(run(orb, held=[0, *range(10, 60)])) == [10_964, speed]  # pressed early, and still held


def test_an_orb_fires_one_tick_after_contact_ends():
    orb = ("blue orb", 75, 15)
    last = np.flatnonzero(xs(run(orb)) <= 75 + 18 + 15)[-1]
    assert [run(orb, held=[last + late]).bodies["upside_down"][-1] for late in (0, 1, 2)] == [True, True, False]


def test_gravity_size_and_speed_portals():
    end = run(("mini portal", 105, 45), ("speed 4×", 165, 15), ("gravity up portal", 225, 45), end=400).bodies[-1]
    assert end[["size", "speed", "upside_down"]].tolist() == (30, 4, True)


def test_an_upside_down_cube_dies_in_the_sky():
    fall = run(upside_down=True, end=9000)
    assert not fall.won and 2700 < ys(fall)[-1] < 2704


def test_a_cube_is_nudged_only_on_a_regular_stair():
    def nudge(across):
        climb = run(("block", 315, 15), ("block", 315 + across, 45), held=[150, 250])
        assert 75 in ys(climb)
        return abs(np.diff(xs(climb)) - 1.298).max()

    assert nudge(120) == pytest.approx(1, abs=0.01) and nudge(124) < 0.01


def test_items_too_crowded_to_tell_apart_are_counted():
    pile = level_of(*(("yellow orb", 315, 100 + each) for each in range(USED_BITS + 5)))
    assert doubts_of(pile).counts == {"crowded piece": 5}
    assert doubts_of(level_of(*(("yellow orb", 30 * each, 100) for each in range(1000)))) is None


def test_giant_pieces_take_bounded_memory():
    level = new_dash_level("", [f"1,1,2,{300 * each},3,{900 + each},128,9999999" for each in range(3000)])
    assert terrain_of(level).pieces.nbytes < 100e6 and follow(level, ()).won


@pytest.mark.parametrize(
    "records", [[], ["1,1,2,-900,3,15"], ["1,13,2,90,3,9999999,32,9999999"], ["1,8,2,9,3,9,32,-9"]]
)
def test_odd_levels_end(records):
    assert 0 < follow(new_dash_level("", records), ()).ticks < 200
