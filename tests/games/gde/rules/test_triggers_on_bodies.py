"""The triggers and keys that act on the body, and those that make a run doubtful. Lengths are in units."""

import numpy as np
import pytest

from sandbox.games.gde.rules.dash.body import UNIT
from sandbox.games.gde.rules.dash.state import FIRED_AN_ORB, HIT_A_PAD
from sandbox.games.gde.rules.lookup import doubts_of
from sandbox.games.gde.rules.trajectory import follow
from sandbox.games.gde.solver.verdict import solve
from tests.games.gde.rules import trigger_kit as kit
from tests.games.gde.rules.trigger_kit import SPAWNED, level_with


def run(*objects, held=(), **options):
    return follow(level_with(*objects, **options), held)


def path(*objects, **options):
    """The x and y on each tick of a run that meets nothing doubtful."""
    trajectory = run(*objects, **options)
    assert not trajectory.doubt
    return trajectory.bodies["exact_x"] / UNIT, trajectory.bodies["exact_y"] / UNIT


def test_half_the_gravity_makes_a_jump_twice_as_high():
    usual, light = (path((kit.GRAVITY, 0, 0, {148: gravity}), held=[9])[1].max() - 15 for gravity in (1, 0.5))
    assert light / usual == pytest.approx(2, abs=0.03)


def test_options_take_the_button_away_and_give_it_back():
    _, ys = path((kit.OPTIONS, 0, 0, {165: 1}), (kit.OPTIONS, 300, 0, {165: -1}), held=[50, 300])
    assert np.argmax(ys > 15) == 301


@pytest.mark.parametrize(("keys", "expected"), [({}, (700, 200)), ({352: 1}, (131, 200)), ({353: 1}, (700, 15))])
def test_a_teleport_trigger_sends_the_body_to_a_group(keys, expected):
    xs, ys = path((kit.TELEPORT, 131, 0, {51: 1} | keys), (kit.DECORATION, 700, 200, {57: 1}))
    assert (xs[101], ys[101]) == pytest.approx(expected, abs=0.2)


def test_the_header_can_name_a_group_to_start_at():
    xs, ys = path((kit.DECORATION, 700, 200, {57: 2}), header="kA36,2")
    assert (xs[0], ys[0], ys[-1]) == (700, 200, 15)
    assert run(*[(kit.DECORATION, 700, 200, {57: 2})] * 2, header="kA36,2").doubt


@pytest.mark.parametrize("reverser", [(kit.REVERSE, 400, 0), (140, 425, 2, {117: 1})])
def test_a_reversed_body_runs_back_and_fires_nothing_ahead(reverser):
    ahead = (kit.END, 500, 0)
    trajectory = run(
        reverser,
        ahead,
        (kit.SPIKE, 100, 15, {57: 1}),
        (kit.TOGGLE, 0, 0, {51: 1}),
        (kit.TOGGLE, 300, 0, {51: 1, 56: 1}),
    )
    xs = trajectory.bodies["exact_x"] / UNIT
    assert not (trajectory.won or trajectory.doubt) and (xs.max(), xs[-1]) == pytest.approx((400, 118), abs=4)


@pytest.mark.parametrize(("repeats", "throws"), [(0, 1), (1, 2)])
def test_a_pad_with_multi_activate_acts_on_every_touch(repeats, throws):
    assert np.count_nonzero(run((140, 210, 2, {128: 8, 99: repeats})).bodies["happened"] & HIT_A_PAD) == throws


@pytest.mark.parametrize(("repeats", "ticks"), [(0, [91]), (1, [91, 131])])
def test_an_orb_with_multi_activate_acts_on_every_press(repeats, ticks):
    trajectory = run((kit.ORB, 150, 80, {32: 4, 99: repeats}), held=[*range(90, 99), *range(130, 139)])
    assert np.flatnonzero(trajectory.bodies["happened"] & FIRED_AN_ORB).tolist() == ticks


def test_the_solver_finds_the_press_that_a_touch_trigger_wants():
    wall = [(kit.BLOCK, 600, y, {57: 1}) for y in range(15, 300, 30)]
    assert solve(level_with(*wall, (kit.TOUCH, 100, 0, {51: 1}))).winnable
    assert solve(level_with(*wall, (kit.TOUCH, 100, 0, {51: 1, 82: 1}))).outcome == "impossible"


def test_an_area_is_doubted_only_where_a_shifted_piece_could_be_met():
    def doubt(y, keys, *more):
        area = (kit.AREA, 0, 0, {51: 1, 538: -1, 222: 300, 262: 1, 263: 1, 264: 1, 218: 100} | keys)
        return run((kit.SPIKE, 600, y, {57: 1}), area, *more).doubt

    assert doubt(120, {}).cause == "an area trigger" and not doubt(200, {})
    assert not doubt(120, {231: 180}) and doubt(120, {231: 180, 232: 200})
    assert not doubt(120, {276: 1, 282: 0.5}) and doubt(120, {276: 1, 282: 0.5, 223: 50})
    assert doubt(200, {57: 2}, (kit.AREA_EDIT, 0, 0, {51: 2, 218: 200}))


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        (kit.RANDOM, {51: 9}),
        (kit.SPAWN, {51: 9, 556: 1}),
        (kit.MOVE, {51: 1, 141: 1}),
        (kit.MOVE, {51: 1, 100: 1, 71: 3}),
        (kit.ROTATE, {51: 1, 100: 1}),
        (kit.ITEM_COMPARE, {51: 9, 476: 2}),
        (3033, {76: 4}),
        (3016, {51: 1}),
    ],
)
def test_what_dash_cannot_honour_is_doubted_only_if_it_can_reach_a_piece(kind, keys):
    others = [(kit.MOVE, 0, 0, {51: 1, 57: 9} | SPAWNED), (3032, 0, 0, {57: 4}), (3032, 9, 0, {51: 1})]
    others += [(kind, 300, 0, keys), *[(kit.DECORATION, 0, 0, {57: 3})] * 2]
    assert run((kit.SPIKE, 600, 900, {57: 1}), *others).doubt.tick == 232
    harmless = level_with((kit.DECORATION, 600, 900, {57: 1}), *others)
    assert follow(harmless, []).surely_won and not doubts_of(harmless)


def test_an_item_at_a_teleports_exit_is_met_at_once_even_if_it_could_move():
    exit_ = (747, 150, 15, {54: 300}), (kit.PAD, 135, 315, {57: 1, 32: 3})
    assert (
        np.array_equal(path(*exit_)[1], path(*exit_, (kit.MOVE, 1000, 0, {51: 1}))[1]) and path(*exit_)[1].max() > 400
    )


def test_a_teleport_orb_needs_a_press():
    objects = (3027, 150, 15, {51: 1}), (kit.DECORATION, 700, 200, {57: 1})
    assert path(*objects)[1].max() == 15 and path(*objects, held=[110])[0][111] == pytest.approx(701.3, abs=0.1)


def test_an_orb_that_claims_the_press_leaves_none_for_another():
    heights = [
        path((kit.ORB, 150, 15), (kit.TOGGLE_ORB, 150, 15, {445: claims}), held=[110])[1].max() for claims in (0, 1)
    ]
    assert heights[0] > 70 and heights[1] == 15


def test_a_camera_mode_trigger_takes_the_corridor_away():
    highest = [path((2925, 0, 0, {111: frees}), held=range(900), mode=1)[1].max() for frees in (0, 1)]
    assert highest[0] == 285 and highest[1] > 900


def test_a_control_trigger_lets_go_of_the_button():
    assert path((1932, 100, 0, {540: 1}), held=range(900))[1][200:].max() == 15 < path(held=range(900))[1][200:].max()


def test_a_run_that_misses_the_turn_of_its_channel_is_doubted():
    assert run((2900, 100, 0, {167: 3, 171: 1, 172: 1, 173: 1})).doubt.cause == "a turn that this run has missed"
