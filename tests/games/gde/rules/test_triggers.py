"""A small level for each trigger that acts on pieces. The first piece hangs far above the body's way."""

import numpy as np
import pytest

from tests.games.gde.rules import trigger_kit as kit
from tests.games.gde.rules.trigger_kit import SPAWNED, filmed, level_with

STEP = 1.29825  # units a tick
HOME = (600, 900)
PIECE = (kit.SPIKE, *HOME, {57: 1})
RAISE = (kit.MOVE, 0, 0, {51: 1, 29: 10, 57: 9} | SPAWNED)
"""It lifts the piece by 10 each time that group 9 is spawned."""


def film(*objects, held=(), piece=PIECE, **options):
    seen, bodies = filmed(level_with(piece, *objects, **options), held)
    assert not bodies[:, 2].any()
    return seen


def shift(*objects, **options):
    last = film(*objects, **options)[-1]
    return pytest.approx((last["x"] - HOME[0], last["y"] - HOME[1]), abs=0.01)


def raises(*objects, **options):
    """The ticks on which the piece rose."""
    return (np.flatnonzero(np.diff(film(RAISE, *objects, **options)["y"])) + 1).tolist()


def mark(group, x, y, *others):
    return kit.DECORATION, x, y, {57: ".".join(map(str, (group, *others)))}


def test_a_move_takes_its_time_and_a_silent_one_none():
    move = {51: 1, 28: 30, 29: -60, 10: 1}
    assert film((kit.MOVE, 0, 0, move))[[1, 121, 241]][["x", "y"]].tolist() == [(600, 900), (615, 870), (630, 840)]
    assert film((kit.MOVE, 0, 0, move | {544: 1}))[0][["x", "y"]].item() == (630, 840)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [({100: 1}, (30, 40)), ({100: 1, 101: 1}, (30, 0)), ({100: 1, 101: 2}, (0, 40)), ({394: 1, 396: 100}, (60, 80))],
)
def test_a_move_goes_to_a_goal_or_towards_it(keys, expected):
    assert shift(mark(2, 630, 940), (kit.MOVE, 0, 0, {51: 1, 71: 2, 10: 1} | keys)) == expected


def test_only_a_dynamic_move_keeps_up_with_its_goal():
    goal = mark(2, 630, 900), (kit.MOVE, 30, 0, {51: 2, 29: 50})
    move = {51: 1, 71: 2, 10: 1, 100: 1}
    assert shift(*goal, (kit.MOVE, 0, 0, move)) == (30, 0)
    assert shift(*goal, (kit.MOVE, 0, 0, move | {397: 1})) == (30, 50)


def test_a_locked_move_without_an_end_keeps_pace_with_the_body():
    assert np.diff(film((kit.MOVE, 0, 0, {51: 1, 58: 1, 10: -1}))["x"])[1:] == pytest.approx(STEP, abs=0.001)


def test_a_rotation_swings_round_a_groups_only_object_or_its_parent():
    quarter = (kit.ROTATE, 0, 0, {51: 1, 71: 2, 68: 90, 10: 1})
    assert shift(quarter, mark(2, 600, 800)) == (100, -100)
    assert shift(quarter, mark(2, 0, 0), mark(2, 600, 800)) == (0, 0)
    assert shift(quarter, mark(2, 0, 0), (kit.DECORATION, 600, 800, {57: 2, 274: 2})) == (100, -100)


def test_in_an_older_level_a_rotation_replaces_the_last():
    turns = [(kit.ROTATE, x, 0, {51: 1, 68: 40, 10: 1}) for x in (0, 120.5 * STEP)]
    assert film(*turns)["angle"][-1] == pytest.approx(80)
    assert film(*turns, header="")["angle"][-1] == pytest.approx(60, abs=0.2)


def test_a_scale_stretches_pieces_and_the_gaps_between_them():
    keys = {51: 1, 71: 2, 150: 3, 151: 2, 154: 1, 10: 0.5}
    seen = film(mark(2, 500, 800), (kit.SCALE, 0, 0, keys))
    assert seen[-1].item()[:4] == pytest.approx((800, 850, 3 * 3, 6 / 2), abs=0.001)
    assert film(mark(2, 500, 800), (kit.SCALE, 0, 0, keys | {133: 1}))[-1].item()[2:4] == (3, 6)


def test_a_follower_takes_a_share_of_its_leaders_steps():
    leader = mark(2, 0, 0), (kit.MOVE, 30, 0, {51: 2, 28: 40, 29: 40, 10: 0.5})
    assert shift(*leader, (kit.FOLLOW, 0, 0, {51: 1, 71: 2, 72: 0.5, 73: -1, 10: 2})) == (20, -40)


@pytest.mark.parametrize("delay", [0, 0.25])
def test_a_piece_follows_the_bodys_height(delay):
    follow = (kit.FOLLOW_BODY, 0, 0, {51: 1, 90: 4, 91: delay, 92: 300, 10: 9})
    seen, bodies = filmed(level_with(PIECE, follow), held=[100])
    lag = 1 + int(240 * delay)
    assert np.ptp(seen["y"][5:]) > 60 and seen["y"][5 + lag :] == pytest.approx(bodies[5:-lag, 1] / 40_000 + 300)


def test_a_toggle_hides_a_piece_until_all_of_its_groups_are_on():
    toggles = [
        (kit.TOGGLE, x, 0, {51: group, 56: on}) for x, group, on in [(50, 1, 0), (99, 2, 0), (200, 1, 1), (300, 2, 1)]
    ]
    absent = np.flatnonzero(~film(*toggles, piece=(kit.SPIKE, *HOME, {57: "1.2"}))["is_present"])
    assert absent.tolist() == list(range(int(50 / STEP), int(300 / STEP)))


def test_a_spawn_waits_loops_and_renames():
    assert raises((kit.SPAWN, 0, 0, {51: 9, 63: 0.5})) == [120]
    loop = (kit.SPAWN, 0, 0, {51: 9, 63: 1, 57: 9} | SPAWNED)
    assert raises((kit.SPAWN, 0, 0, {51: 9}), loop) == [1, 240, 480, 720]
    other = (kit.MOVE, 0, 0, {51: 5, 28: 7, 57: 8} | SPAWNED)
    assert shift(other, (kit.SPAWN, 0, 0, {51: 8, 442: "5.1"})) == (7, 0)


def test_an_ordered_spawn_walks_from_its_leftmost_trigger_even_one_of_colour():
    colour = (899, -311.58 / 2, 0, {57: 9} | SPAWNED)
    later = (kit.MOVE, 311.5, 0, RAISE[3])
    assert raises(later, (kit.SPAWN, 0, 0, {51: 9, 441: 1})) == [1, 240]
    assert raises(later, colour, (kit.SPAWN, 0, 0, {51: 9, 441: 1})) == pytest.approx([120, 360], abs=1)


@pytest.mark.parametrize(("handle", "stop"), [({57: 4}, {51: 4}), ({534: 4}, {51: 4, 535: 1})])
def test_a_stop_ends_pauses_or_resumes(handle, stop):
    move = (kit.MOVE, 0, 0, {51: 1, 28: 240, 10: 1} | handle)
    end, pause, resume = ((kit.STOP, x, 0, stop | {580: mode}) for mode, x in enumerate([131, 131, 500]))
    assert shift(move, end, resume) == (99, 0) and shift(move, pause) == (99, 0)
    assert shift(move, pause, resume) == (240, 0)


@pytest.mark.parametrize(("mode", "expected"), [(0, [1, 2]), (1, [1, 2, 4, 5]), (2, [1, 2])])
def test_a_sequence_spawns_its_groups_in_turn(mode, expected):
    sequence = (kit.SEQUENCE, 0, 0, {435: "9.2.7.1", 436: mode, 57: 8} | SPAWNED)
    ticks = raises(sequence, *((kit.SPAWN, 130 * call, 0, {51: 8}) for call in range(1, 6)))
    assert [tick // 100 for tick in ticks] == expected


def test_a_touch_trigger_hears_presses_from_its_firing_on():
    held = [10, *range(200, 220), 400]
    assert raises((kit.TOUCH, 100, 0, {51: 9, 82: 1}), held=held) == [200, 400]
    while_held = film((kit.TOUCH, 100, 0, {51: 1, 81: 1, 82: 2}), held=held)["is_present"]
    assert np.flatnonzero(~while_held).tolist() == held[1:]
    assert np.flatnonzero(~film((kit.TOUCH, 100, 0, {51: 1}), held=held)["is_present"]).tolist() == [*range(200, 400)]


def test_a_touched_trigger_fires_once_or_on_every_new_touch():
    long_bar = {51: 9, 11: 1, 128: 6, 129: 0.1}
    assert len(raises((kit.SPAWN, 200, 70, long_bar), held=[70, 180])) == 1
    assert len(raises((kit.SPAWN, 200, 70, long_bar | {87: 1}), held=[70, 180])) == 2
    assert raises((kit.SPAWN, 300, 15, {51: 9, 11: 1, 369: 1})) == [int(300 / STEP) + 1]


def test_a_collision_trigger_sees_a_body_enter_or_leave_a_block():
    block = (kit.COLLISION_BLOCK, 300, 15, {80: 2})
    keys = {51: 9, 56: 1, 95: 2, 138: 1}
    assert raises(block, (kit.COLLISION, 0, 0, keys)) == [int(270 / STEP) + 1]
    assert raises(block, (kit.COLLISION, 0, 0, keys | {93: 1})) == [int(330 / STEP) + 1]
    for x, expected in ((200, 0), (300, 1)):
        assert len(raises(block, (kit.INSTANT_COLLISION, x, 0, keys))) == expected
        assert len(raises(block, (kit.INSTANT_COLLISION, x, 0, keys | {51: 0, 71: 9}))) == 1 - expected


@pytest.mark.parametrize(("dynamic", "expected"), [(0, []), (1, [72])])
def test_two_blocks_collide_if_one_is_dynamic(dynamic, expected):
    blocks = (kit.COLLISION_BLOCK, 0, 500, {80: 1, 57: 2, 94: dynamic}), (kit.COLLISION_BLOCK, 100, 500, {80: 2})
    trigger = (kit.COLLISION, 0, 0, {51: 9, 56: 1, 80: 1, 95: 2})
    assert raises(*blocks, trigger, (kit.MOVE, 0, 0, {51: 2, 28: 240, 10: 1})) == expected


def test_a_state_block_spawns_on_entering_and_on_leaving():
    assert raises((kit.STATE_BLOCK, 300, 15, {51: 9})) == [int(270 / STEP) + 1]
    assert raises((kit.STATE_BLOCK, 300, 15, {71: 9})) == [int(330 / STEP) + 1]


def test_a_count_fires_when_its_item_crosses_the_goal():
    changes = [(kit.PICKUP, 130 * n, 0, {80: 3, 77: by}) for n, by in enumerate([2, 5, 1, -9], 1)]
    keys = {51: 9, 56: 1, 80: 3, 77: 4}
    assert [tick // 100 for tick in raises(*changes, (kit.COUNT, 0, 0, keys))] == [2]
    assert [tick // 100 for tick in raises(*changes, (kit.COUNT, 0, 0, keys | {104: 1}))] == [2, 4]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ((kit.KEY, 100, 15, {79: 1, 80: 3}), 8),
        ((kit.PICKUP, 100, 0, {80: 3, 77: 2, 139: 1}), 2),
        ((kit.PICKUP, 100, 0, {80: 3, 88: 1, 449: 1.5}), 11),
        ((kit.ITEM_EDIT, 100, 0, {51: 3, 478: 1, 479: 5, 480: 2}), 2),
        ((kit.ITEM_EDIT, 100, 0, {51: 3, 476: 1, 80: 3, 477: 1, 95: 3, 481: 3, 479: 2, 482: 4, 485: 3}), 25),
    ],
)
def test_items_are_changed_and_compared(change, expected):
    seven = (kit.PICKUP, 0, 0, {80: 3, 77: 7})
    for guess in (expected - 1, expected):
        assert len(raises(seven, change, (kit.INSTANT_COUNT, 300, 0, {51: 9, 56: 1, 80: 3, 77: guess}))) == (
            guess == expected
        )
        is_more = (kit.ITEM_COMPARE, 300, 0, {51: 9, 80: 3, 479: 1, 482: 1, 483: guess})
        assert len(raises(seven, change, is_more)) == (guess < expected)
