import numpy as np
import pytest
from PySide6.QtCore import QRect, QSize

from editors.level.viewport import Viewport
from levels.dash.gmd import new_dash_level
from levels.dash.source import Start
from sandbox.games.gde.brain.creature import Connector, Creature, Detector, Eye
from sandbox.games.gde.brain.creature_kinds import as_brain
from sandbox.games.gde.brain.genome import OUTPUT
from sandbox.games.gde.players import BrainPlayer
from sandbox.games.gde.rules.trajectory import follow
from sandbox.tabs.gde.evolve.exam import examine
from sandbox.tabs.gde.evolve.replay_scene import GhostGroup, ReplayScene, Viewpoint
from sandbox.tabs.gde.evolve.scene_painter import paint_overlay, view_of
from sandbox.tabs.gde.figures import following_body, paint_corridor, paint_runner, path_of
from sandbox.tabs.gde.focus import focus_on
from sandbox.tabs.gde.inspector.creature.eyes import eye_place
from sandbox.tabs.gde.trails import paint_trail
from sandbox.ui import theme
from sandbox.ui.pictures import painted

SIZE = QSize(800, 400)
FAR = "1,1,2,3000,3,900"


def view_at(run, tick, size=SIZE, zoom=1.0):
    return following_body(size, run.bodies[tick], focus_on(run, tick), zoom)


@pytest.mark.parametrize("size", [SIZE, QSize(400, 170), QSize(2560, 1440)])
def test_the_camera_holds_a_whole_corridor_still(size):
    run = follow(new_dash_level("", [FAR], Start(mode=1)), range(100, 400))
    views = [view_at(run, tick, size) for tick in range(0, 800, 40)]
    assert all(view.bottom == pytest.approx(views[0].bottom) and view.bottom < 0 and view.top > 500 for view in views)


@pytest.mark.parametrize("zoom", [1, 1.8])
def test_the_camera_glides_and_keeps_a_falling_cube_in_sight(zoom):
    run = follow(new_dash_level("", [FAR, "1,11,2,100,3,30"]), [])
    views = [view_at(run, tick, zoom=zoom) for tick in range(run.ticks)]
    assert run.y.max() > 2000
    assert all(view.shows(x, y + 25) for view, (x, y) in zip(views, run.points, strict=False))
    assert np.abs(np.diff([view.bottom for view in views])).max() < 7


def test_a_corridor_has_a_ceiling_and_a_cube_has_none(qapp):
    def ceiling_is_lit(mode):
        run = follow(new_dash_level("", [FAR], Start(mode=mode)), [])
        view = view_at(run, 0)
        image = painted(SIZE, lambda painter: paint_corridor(painter, view, run, 0))
        return image.pixelColor(9, round(view.point(0, 500).y()) - 1) == theme.CYAN

    assert ceiling_is_lit(1) and not ceiling_is_lit(0)


@pytest.mark.parametrize("mode", [1, 4])
def test_a_trail_runs_through_where_a_small_body_was(qapp, mode):
    run = follow(new_dash_level("", [FAR], Start(mode=mode, mini=True)), range(40, 120))
    view = view_at(run, 160)
    image = painted(SIZE, lambda painter: paint_trail(painter, view, run, 160, theme.GOLD))
    x, y = path_of(run)[110]
    on, off = (image.pixelColor(view.point(x, y + height).toPoint()).red() for height in (25, 90))
    assert on > off + 50
    painted(SIZE, lambda painter: paint_trail(painter, view, run, 0, theme.GOLD))


def test_a_twin_is_drawn_with_its_trail(qapp):
    run = follow(new_dash_level("", [FAR, "1,286,2,100,3,30"]), [])
    view, twin = view_at(run, 400), run.bodies[400]
    x, y = twin["twin_x"], twin["twin_y"] + 25
    image = painted(
        SIZE, lambda p: (paint_trail(p, view, run, 400, theme.GOLD), paint_runner(p, view, run, 400, theme.GOLD))
    )
    body, trail, sky = (
        image.pixelColor(view.point(x + dx, y + dy).toPoint()).red() for dx, dy in ((-19, 0), (-80, 0), (90, 0))
    )
    assert y > 300 and view.shows(x, y) and min(body, trail) > sky + 50


def test_a_teleport_leaves_a_beam_and_the_camera_cuts_to_its_exit(qapp):
    run = follow(new_dash_level("", [FAR, "1,747,2,300,3,30,54,900"]), [])
    tick = int(np.argmax(run.y > 1000))
    view = view_at(run, tick + 1)
    x, y = run.points[tick]
    assert abs(view.centre[1] - y) < 100 and run.pose(tick - 0.5)[1] == run.y[tick - 1]
    image = painted(SIZE, lambda painter: paint_trail(painter, view, run, tick + 1, theme.GOLD))
    assert image.pixelColor(view.point(x, y - 150).toPoint()).red() > 150


# Each has gravity's direction and that of travel in a file's words, the way ahead, and the way to the body's floor.
@pytest.mark.parametrize(
    ("keys", "ahead", "down"),
    [("166,2,167,3", (-1, 0), (0, -1)), ("166,4,167,1", (0, 1), (1, 0)), ("166,3,167,2", (0, -1), (-1, 0))],
)
def test_in_turned_gameplay_a_ship_points_ahead_and_the_camera_leaves_room_there(qapp, keys, ahead, down):
    records = ["1,1,2,3000,3,2000", "1,747,2,900,3,30,54,900", "1,13,2,925,3,930,111,1", f"1,2900,2,960,3,930,{keys}"]
    run = follow(new_dash_level("", records), [])
    straight = follow(new_dash_level("", [FAR], Start(mode=1)), [])
    tick = int(np.argmax(run.bodies["sideways"] | run.bodies["backwards"])) + 140
    x, y, _ = run.pose(tick)
    assert tick < run.ticks and np.dot(np.subtract(view_at(run, tick).centre, (x, y + 25)), ahead) > 60

    def colours(run, tick, ahead, down):
        run.bodies["angle"] = 0
        x, y, _ = run.pose(tick)
        view = Viewport(0, 0, 4, 800, 400).centred_on(x, y + 25)
        image = painted(SIZE, lambda painter: paint_runner(painter, view, run, tick, theme.GOLD))
        places = (
            np.dot(step, (ahead, down)) + np.array([x, y + 25])
            for step in np.mgrid[-28:29:8, -20:21:8].reshape(2, -1).T
        )
        return np.array([image.pixelColor(view.point(*place).toPoint()).red() for place in places])

    assert np.abs(colours(run, tick, ahead, down) - colours(straight, 0, (1, 0), (0, -1))).mean() < 12


@pytest.mark.parametrize("direction", range(4))
@pytest.mark.parametrize("up", [1, -1])
def test_an_eye_is_dragged_the_way_that_it_is_drawn(direction, up):
    seen_from = Viewpoint(0, -25, up, direction)
    assert seen_from.as_seen(*seen_from.place_of(30, 70)) == (30, 70)


def test_eyes_turn_with_gravity():
    eye = Eye(0, Detector.BOX, 100, 75)
    assert (eye_place(Viewpoint(0, 200, 1), eye), eye_place(Viewpoint(0, 200, -1), eye)) == ((100, 275), (100, 175))


def flier(eyes=1):
    """It holds the button while its first eye sees the floor."""
    others = (Eye(100 + each, Detector.ORB, 10 * each, 100) for each in range(eyes - 1))
    return Creature((Eye(0, Detector.BOX, 0, -100), *others), wires=(Connector(0, OUTPUT, 0, False),))


def test_ghosts_have_the_form_that_their_bodies_have():
    level = new_dash_level("", [FAR, "1,13,2,100,3,30", "1,101,2,150,3,30"])
    crowd = GhostGroup(level, flier().genomes())
    assert [(each["mode"][0], each["size"][0]) for each in map(crowd.bodies, (0, 300))] == [(0, 50), (1, 30)]


@pytest.mark.parametrize("eyes", [1, 40])
def test_an_upside_down_body_shows_its_eye_on_the_side_of_its_floor(qapp, eyes):
    scene = ReplayScene(new_dash_level("", [FAR], Start(mode=1, mini=True, upside_down=True)), as_brain(flier(eyes)))
    tick = int(np.flatnonzero(scene.run.states[:, 0])[0]) + 8
    view, (x, y, *_) = view_of(scene, SIZE, tick, 0.6), scene.viewpoint(tick)
    image = painted(SIZE, lambda painter: paint_overlay(painter, view, scene, tick, scene.viewpoint(tick)))
    above, below = (image.copy(QRect(view.point(x - 15, y + 40 + dy).toPoint(), QSize(12, 12))) for dy in (125, -125))
    assert y + 25 + 125 > 500  # it is on because it is beyond the ceiling
    assert above != below == image.copy(0, 0, 12, 12)


def test_the_exam_has_a_card_for_a_dash_level(qapp):
    level = new_dash_level("Flight", [FAR], Start(mode=1))
    (result,) = examine(BrainPlayer(as_brain(flier())), [lambda: level], [], 1, lambda share: None)
    assert result.won and result.card.width() > 0
