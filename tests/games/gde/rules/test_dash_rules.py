"""A small case for each rule of Dash. Lengths are in units."""

import itertools

import numpy as np
import pytest

from levels.dash.gmd import new_dash_level
from sandbox.games.gde.rules.dash.body import BALL, CUBE, ROBOT, SHIP, SPIDER, SWING, UFO, UNIT, WAVE
from sandbox.games.gde.rules.dash.building.whole import terrain_of
from sandbox.games.gde.rules.dash.terrain import USED_BITS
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
    """The speed, in thousandths, on each tick on which it shot up."""
    v = np.rint(np.diff(trajectory.bodies["exact_y"], prepend=trajectory.bodies["exact_y"][0]) / 9).astype(int)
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
    assert throws(run((title, 105, 2))) == [speed - 216]  # less a tick of gravity


def test_a_blue_pad_flips_only_what_stands_on_its_side():
    assert run(("blue pad", 105, 3)).bodies["upside_down"][-1]
    assert not run(("blue pad", 105, 3, 6, 180)).bodies["upside_down"].any()


@pytest.mark.parametrize("title, speed", [("yellow orb", 11_180), ("pink orb", 8_050)])
def test_an_orb_needs_a_press_and_fires_once(title, speed):
    orb = (title, 75, 75)
    assert throws(run(orb, held=range(80))) == [10_964]  # that press was spent on the jump
    assert throws(run(orb, held=[0, 50, 54])) == [10_964, speed - 216]
    assert throws(run(orb, held=[0, *range(10, 60)])) == [10_964, speed - 216]  # pressed early, and still held


def test_an_orb_fires_one_tick_after_contact_ends():
    orb = ("blue orb", 75, 15)
    last = np.flatnonzero(xs(run(orb)) <= 75 + 18 + 15)[-1]
    assert [run(orb, held=[last + late]).bodies["upside_down"][-1] for late in (0, 1, 2)] == [True, True, False]


def test_gravity_size_and_speed_portals():
    end = run(("mini portal", 105, 45), ("speed 4×", 165, 15), ("gravity up portal", 225, 45), end=400).bodies[-1]
    assert end[["size", "speed", "upside_down"]].tolist() == (30, 4, True)


def test_an_upside_down_cube_dies_in_the_sky():
    fall = run(upside_down=True, end=9000)
    assert not fall.won and 2700 < ys(fall)[-1] < 2707


def test_a_cube_is_nudged_only_on_a_regular_stair():
    def nudge(across):
        climb = run(("block", 315, 15), ("block", 315 + across, 45), held=[150, 250])
        assert 75 in ys(climb)
        return abs(np.diff(xs(climb)) - 1.298).max()

    assert nudge(120) == pytest.approx(1, abs=0.01) and nudge(124) < 0.01


SLOPE, SPIKED_SLOPE = 289, 366
HILL = [(SLOPE, 315, 15), (SLOPE, 345, 45), (SLOPE, 375, 75)]


def test_a_cube_rides_a_slope_as_a_circle_would_and_is_thrown_from_its_top():
    ride = run(*HILL)
    halfway = abs(xs(ride) - 340).argmin()
    assert ys(ride)[halfway] == pytest.approx(xs(ride)[halfway] - 300 + 15 * 2**0.5, abs=0.01)
    assert ride.won and ys(ride).max() > 105 + 20


def test_a_spiked_slope_kills_and_so_does_any_slope_for_a_wave():
    assert not run((SPIKED_SLOPE, 315, 15)).won and not run(*HILL, mode=WAVE).won
    assert run(*HILL, *((1755, x, y) for _, x, y in HILL), (1755, 285, 15), mode=WAVE).won  # D blocks let it slide


def test_a_slanted_hazard_is_met_where_it_is_and_not_in_its_upright_box():
    def is_safe(degrees, height):
        return run(("spike", 315, height, 6, degrees, 128, 0.2, 129, 5)).won

    assert not is_safe(0, 55) and is_safe(60, 55) and not is_safe(60, 40)


def test_a_robot_jumps_higher_the_longer_the_button_is_held_but_never_twice():
    low, high, longer = (ys(run(held=range(ticks), mode=ROBOT)) for ticks in (1, 80, 700))
    assert low.max() < 40 and high.max() > 110 and (longer == high).all()


def test_a_spider_goes_at_once_to_what_is_overhead():
    assert ys(run(held=[10], mode=SPIDER))[10:12].tolist() == [13.5, 256.5]
    assert ys(run(*(("block", x, 135) for x in (15, 45)), held=[10], mode=SPIDER))[11] == 106.5
    assert not run(("spike", 15, 135), held=[10], mode=SPIDER).won


def test_a_swing_flips_on_each_press():
    flight = run(held=[0, 60], mode=SWING)
    assert np.diff(flight.bodies["upside_down"]).nonzero()[0].tolist() == [0, 60] and 60 < ys(flight).max() < 285


def test_a_twin_shares_the_button_and_the_fate_and_a_single_portal_ends_it():
    pair = run((286, 105, 45), (287, 615, 45), held=[300]).bodies
    assert pair["twin_size"][[10, 200, -1]].tolist() == [0, 50, 0] and pair["twin_upside_down"][200]
    assert pair["twin_y"][299] == 400 and pair["twin_y"][340] + pair["y"][340] == pytest.approx(400, abs=0.01)
    assert not run((286, 105, 45), ("spike", 465, 255, 6, 180)).won


@pytest.mark.parametrize(("orb", "rises", "flips"), [(1333, True, False), (1022, False, True), (1330, False, False)])
def test_red_green_and_black_orbs(orb, rises, flips):
    flight = run((orb, 75, 75), held=[0, 50], end=120)
    assert (ys(flight)[55] > ys(flight)[50] + 10, flight.bodies["upside_down"][55]) == (rises, flips)
    assert rises or ys(flight)[55] < ys(flight)[50] - 10


def test_a_dash_orb_carries_a_body_along_its_heading_until_the_button_is_let_go():
    flight = run((1704, 75, 75, 6, -45), held=[0, *range(50, 150)])
    assert (np.diff(ys(flight)) / np.diff(xs(flight)))[51:150] == pytest.approx(1, abs=0.001)
    assert ys(flight)[170] < ys(flight)[150]


def test_a_teleport_moves_a_body_by_its_own_distance():
    assert np.diff(ys(run((747, 315, 45, 54, 200)))).max() == 230


def test_the_game_does_not_look_far_for_a_large_piece_unless_it_is_extended():
    def end_of(*keys):
        return xs(run(("block", 750, 15, 128, 30, *keys), end=1500))[-1]

    assert end_of() == pytest.approx(600, abs=2) and end_of(511, 1) == pytest.approx(295.5, abs=2)


def test_items_too_crowded_to_tell_apart_are_counted():
    piles = [("yellow orb", x, 100 + each) for x in (315, 615) for each in range(USED_BITS + 1024)]
    assert doubts_of(level_of(*piles)) is None
    assert doubts_of(level_of(*piles, *[("yellow orb", 615, 50)] * 5)).counts == {"crowded piece": 5}
    assert doubts_of(level_of(*(("yellow orb", 30 * each, 100) for each in range(1000)))) is None


def test_giant_pieces_take_bounded_memory():
    level = new_dash_level("", [f"1,1,2,{300 * each},3,{900 + each},128,9999999" for each in range(3000)])
    assert terrain_of(level).nbytes < 100e6 and follow(level, ()).won


@pytest.mark.parametrize(
    "records", [[], ["1,1,2,-900,3,15"], ["1,13,2,90,3,9999999,32,9999999"], ["1,8,2,9,3,9,32,-9"]]
)
def test_odd_levels_end(records):
    assert 0 < follow(new_dash_level("", records), ()).ticks < 200
