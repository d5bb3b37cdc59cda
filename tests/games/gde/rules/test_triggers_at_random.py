"""Properties of triggers on seeded random levels, and files that try to overwhelm them."""

import random

import numpy as np
import pytest

from levels.dash.trigger_keys import KEYS
from levels.dash.trigger_kinds import KINDS
from sandbox.games.gde.rules.dash.body import UNIT
from sandbox.games.gde.rules.dash.building.parts import bunches_of
from sandbox.games.gde.rules.dash.building.whole import built, built_for_show
from sandbox.games.gde.rules.dash.terrain import REACH
from sandbox.games.gde.rules.trajectory import follow
from tests.games.gde.rules import trigger_kit as kit
from tests.games.gde.rules.dash_kit import random_presses
from tests.games.gde.rules.test_dash_reference import real, reference, saved  # noqa: F401
from tests.games.gde.rules.trigger_kit import SPAWNED, any_triggers, filmed, level_with, older_triggers


def test_random_triggers_agree_with_the_reference_tick_for_tick(reference, tmp_path):  # noqa: F811
    changed = 0
    for seed in range(30):
        objects = older_triggers(seed)
        level, held = level_with(*objects), random_presses(random.Random(seed))
        expected = []
        theirs = saved(reference, level, tmp_path)
        won, _ = reference.play(theirs, held, lambda _, game, rows=expected: rows.append(game.where(game.bodies[0])))
        run = follow(level, held)
        ours = np.column_stack([run.bodies["exact_x"], run.bodies["exact_y"]])[1:]
        assert (run.won, len(ours)) == (won, len(expected)) and not run.doubt, seed
        # The reference rounds a swinging piece's place on every tick, so the two drift apart a little.
        assert ours[:-1] == pytest.approx(np.array(expected[:-1]), abs=UNIT / 1000), seed
        still = follow(level_with(*(each for each in objects if each[0] not in KINDS)), held)
        changed += not np.array_equal(run.bodies["exact_y"], still.bodies["exact_y"])
    assert changed > 8


def test_the_stage_that_is_shown_moves_a_body_just_the_same():
    for seed in range(60):
        rng = random.Random(seed)
        scenery = [(kit.DECORATION, rng.randrange(900), 99, {57: f"{rng.randrange(1, 7)}.20"}) for _ in range(5)]
        level = level_with(*any_triggers(seed), *scenery, (kit.MOVE, 0, 0, {51: 20, 28: 99, 10: 2}))
        held = random_presses(rng)
        plain, shown = (filmed(level, held, whole=build(level))[1] for build in (built, built_for_show))
        sure = plain[:, 2] == 0
        assert built_for_show(level) is not built(level) and np.array_equal(plain[sure], shown[: sure.sum()]), seed


def test_no_piece_leaves_the_range_that_was_worked_out_for_it():
    bounded = 0
    for seed in range(60):
        level = level_with(*((kind, x, y + 900 * (kind not in KINDS), keys) for kind, x, y, keys in any_triggers(seed)))
        whole = built(level)
        bunches, members = bunches_of(whole.props, whole.parts.table())
        for bunch, (least, most) in zip(bunches, whole.parts.ranges(bunches), strict=True):
            seen, _ = filmed(level, [100, 400], members["number"][bunch["first"]])
            assert least + REACH - 1 <= UNIT * (seen["x"] - seen["half_width"]).min(), seed
            assert UNIT * (seen["x"] + seen["half_width"]).max() <= most - REACH + 1, seed
            bounded += np.isfinite(most) and np.ptp(seen["x"]) > 0
    assert bounded > 50


def test_absurd_keys_never_break_a_run():
    keys = [key for key, _ in KEYS.values()] + [11, 51, 57, 62, 71, 80, 87, 95, 170, 173, 274, 395, 435, 442, 534]
    values = ["nan", "inf", "-1e30", "1e30", "1e-30", "-1", "0", "x", "1.2.3.4", *"111223"]
    doubts = 0
    for seed in range(150):
        rng = random.Random(seed)
        kinds = [kind for kind in KINDS if kind < 4402] + [kit.BLOCK, kit.SPIKE, 289] * 5
        objects = [
            (
                rng.choice(kinds),
                rng.randrange(600),
                rng.randrange(99),
                {key: rng.choice(values) for key in keys if rng.random() < (0.6 if key in (51, 57) else 0.15)},
            )
            for _ in range(40)
        ]
        level = level_with((kit.BLOCK, 0, 900, {57: 1}), *objects, end=600)
        run = follow(level, random_presses(rng))
        assert run.ticks <= built(level).header["most_ticks"] + 1
        assert len(filmed(level, whole=built_for_show(level))[0])
        doubts += bool(run.doubt)
    assert 10 < doubts < 150


def crowd(count):
    """Pieces that are each a part of their own, and all in group 1."""
    pieces = [(kit.SPIKE, 1100, 900 + n, {57: f"1.{100 + n}"}) for n in range(count)]
    return pieces + [(kit.TOGGLE, 1190, 0, {51: 100 + n}) for n in range(count)]


@pytest.mark.parametrize(
    "objects",
    [
        [*crowd(1000), *[(kit.MOVE, 0, 0, {51: 1, 29: 9, 10: 99})] * 1000],
        [
            *crowd(1),
            (kit.SPAWN, 0, 0, {51: 2}),
            *[(kit.SPAWN, 0, 0, {51: 2, 63: 0.01, 57: 2} | SPAWNED)] * 300,
            *[(kit.MOVE, 0, 0, {51: 1, 10: 99, 57: 2} | SPAWNED)] * 300,
        ],
        [
            *crowd(1),
            (kit.SPAWN, 0, 0, {51: 2}),
            *((kit.SPAWN, 0, 0, {51: 2, 57: 2, 442: f"{n}.{n + 1}"} | SPAWNED) for n in range(3, 40)),
        ],
        [
            *crowd(1),
            *((kit.COLLISION_BLOCK, 40 * n, 900, {80: 1, 94: 1}) for n in range(1500)),
            *[(kit.COLLISION, 0, 0, {51: 1, 80: 1, 95: 1})] * 99,
        ],
    ],
    ids=["many moves of many parts", "a loop that starts ever more", "endless renames", "many collision blocks"],
)
def test_a_run_with_too_much_to_do_is_doubted(objects):
    assert follow(level_with(*objects), []).doubt.cause == "more triggers than Dash can follow"
