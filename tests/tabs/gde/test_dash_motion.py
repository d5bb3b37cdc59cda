"""What is drawn of a level in motion is where the physics has it."""

import numpy as np
import pytest
from PySide6.QtCore import QSize

from editors.level.painting.dash_motion import movers_of
from editors.level.painting.dash_raster import scales_of
from editors.level.painting.scenery import Scenery
from editors.level.viewport import Viewport
from levels.dash.gmd import new_dash_level
from levels.dash.pieces import PX_A_UNIT
from levels.files import read_level
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.show import Show
from sandbox.games.gde.rules.trajectory import follow, play_on
from sandbox.games.gde.solver.verdict import solve
from sandbox.tabs.gde.colours import level_colours
from sandbox.ui.pictures import painted

SIZE = QSize(600, 400)
VIEW = Viewport(300, 0, 1.2, 600, 400)
IDLE = np.zeros(2000, bool)
SPIKE = "1,8,2,300,3,135,57,1"
PIVOT = "1,1,2,300,3,75,57,2,121,1"


def level_of(*records):
    return new_dash_level("", [*records, "1,1,2,3000,3,900"])


def picture(level, ticks=None, scenery=None):
    moment = None if ticks is None else Show(level).at(IDLE, ticks)
    scenery = scenery or Scenery(level_colours())
    image = painted(SIZE, lambda painter: scenery.paint(painter, VIEW, level, moment=moment))
    return np.frombuffer(image.constBits(), np.uint8).reshape(400, 600, 4).astype(int)


def in_view(moment):
    return movers_of(moment.loose).in_view(moment, Viewport(-1e5, -1e5, 0.001, 600, 400))


@pytest.mark.parametrize(
    ("moving", "still"),
    [
        ([SPIKE, "1,901,2,0,51,1,28,60,29,-30,10,0.2"], ["1,8,2,360,3,105"]),
        (["1,8,2,2000,3,135,57,1", "1,901,2,0,51,1,28,-1700,10,0.2"], ["1,8,2,300,3,135"]),
        (
            ["1,1,2,300,3,135,57,1", "1,1,2,330,3,135,57,1", "1,901,2,0,51,1,28,60"],
            ["1,1,2,360,3,135", "1,1,2,390,3,135"],
        ),
        ([SPIKE, PIVOT, "1,1346,2,0,51,1,71,2,68,90,10,0.2"], ["1,8,2,360,3,75,6,90", PIVOT]),
        (["1,40,2,300,3,135,57,1", PIVOT, "1,1346,2,0,51,1,71,2,68,90"], ["1,40,2,360,3,75", PIVOT]),
        ([SPIKE, "1,1,2,300,3,135,57,2,121,1,135,1", "1,2067,2,0,51,1,71,2,150,2,151,2"], ["1,8,2,300,3,135,32,2"]),
        ([SPIKE, "1,1049,2,0,51,1"], []),
        ([SPIKE, "1,1007,2,0,51,1,35,0,10,0.2"], ["1,8,2,300,3,135,135,1"]),
        (["1,18,2,300,3,135,57,1", "1,1007,2,0,51,1,35,0"], []),
        (["1,18,2,300,3,135,57,1", "1,901,2,0,51,1,28,60"], ["1,18,2,360,3,135"]),
        (["1,503,2,300,3,135,57,1", "1,901,2,0,51,1,28,60"], ["1,503,2,360,3,135"]),
        (["1,143,2,300,3,15"], []),
        (["1,1329,2,300,3,15"], []),
    ],
)
def test_a_piece_that_triggers_have_changed_looks_as_if_it_were_made_so(qapp, moving, still):
    level, wanted, scenery = level_of(*moving), picture(level_of(*still)), Scenery(level_colours())
    assert np.abs(picture(level, scenery=scenery) - wanted).max() > 12
    assert np.abs(picture(level, 400, scenery) - wanted).max() <= 6


def test_a_body_dies_on_the_tick_on_which_the_drawn_spike_reaches_it():
    level = level_of("1,8,2,900,3,15,57,1", "1,901,2,0,51,1,28,-600,10,3,30,1")
    run, show = follow(level, []), Show(level)
    gaps = [
        in_view(show.at(IDLE, tick))["x"][0] - run.bodies["x"][tick] / PX_A_UNIT for tick in (run.ticks - 1, run.ticks)
    ]
    assert gaps[0] > 15 + 3 >= gaps[1]  # half a body, and half a spike's hitbox


@pytest.mark.parametrize("place", [None, (400, 100)])
def test_a_body_rides_on_the_drawn_top_of_a_rising_floor(place):
    level = level_of("1,1,2,500,3,-15,57,1,128,40,511,1", "1,901,2,30,51,1,29,150,10,3")
    run, show = follow(level, [], place), Show(level, place)
    for tick in (300, 100.5, 200):
        floor = in_view(show.at(IDLE, tick))
        top = (floor["y"] + 15 * scales_of(floor)[1]) * PX_A_UNIT
        assert top[0] == pytest.approx(run.pose(tick)[1], abs=0.05) and top > 5


def test_seeking_and_other_presses_give_what_a_fresh_show_gives():
    level, chance = level_of(SPIKE, "1,901,2,0,51,1,59,1,58,1,10,20", "1,1329,2,500,3,75"), np.random.default_rng(1)
    runs, kept = [(chance.random(40) < 0.3).repeat(50) for _ in range(3)], Show(level)
    for _ in range(25):
        presses, ticks = runs[chance.integers(3)], chance.uniform(0, 2100)
        one, other = kept.at(presses, ticks), Show(level).at(presses, ticks)
        assert (one.poses == other.poses).all() and one.gone == other.gone


def test_moving_decoration_hides_no_hazard(qapp):
    clutter = [f"1,{each},2,300,3,135,57,2" for each in (5, 18, 503) for _ in range(30)]
    blue, _, red, _ = picture(level_of("1,8,2,300,3,135", *clutter, "1,901,2,0,51,2,28,1"), 100)[112, 240]
    assert red > blue + 30


@pytest.mark.parametrize("name", ["Deadlocked", "Fingerdash", "Dash"])
def test_bodies_move_in_a_real_levels_show_as_in_its_run(shared, name):
    level = read_level(shared / "dash-full" / "levels" / f"{name}.gmd")
    run, staging = solve(level, smooth=False).path, rules_of(level).staging(level)
    bodies = play_on(level, staging.terrain, staging.start(None), run.bodies["held"][:-1])
    assert run.won and np.array_equal(bodies[["x", "y", "status"]], run.bodies[["x", "y", "status"]])
