"""Run by test_rule_sets.py: a small rule set unlike the classic one, and all that must then work by itself.

A rocket rises while the button is held, gathers speed, and dies in any cell that holds an obstacle.
"""

import numpy as np
import pytest
from PySide6.QtCore import QSize, Qt

from editors.level.viewport import Viewport
from levels import gdat
from levels.formats import FORMATS, LevelFormat
from levels.gdat_update import Update
from levels.model import Level
from sandbox.games.gde.brain.analysis.simplify import simplified
from sandbox.games.gde.brain.choices import decision_tick
from sandbox.games.gde.brain.creature import Connector, Creature, Detector, Eye
from sandbox.games.gde.brain.creature_kinds import as_brain
from sandbox.games.gde.brain.genome import OUTPUT, TOP
from sandbox.games.gde.engines.plain_engine import score
from sandbox.games.gde.rules.lookup import RULE_SETS
from sandbox.games.gde.rules.rule_set import AIRBORNE, DEAD, WON, RuleSet, body_type
from sandbox.games.gde.rules.trajectory import follow
from sandbox.kernels.decorators import inner
from sandbox.tabs.gde.evolve.replay_scene import CROWD_GAP, GhostGroup, ReplayScene
from sandbox.tabs.gde.evolve.scene_painter import paint_overlay, paint_scene
from sandbox.tabs.gde.play import GdePlayView
from sandbox.ui.pictures import painted
from tests.creature_kit import random_creature, replay
from tests.games.gde.rules.test_conformance import DUTIES


def start(level, place):
    bodies = np.zeros(1, body_type(np.float64, ("speed", np.float64)))
    bodies[["x", "speed", "size", "status", "has_choice", "is_steered"]] = (40, 1, 50, AIRBORNE, True, True)
    bodies["mode"] = 1  # It flies, as a ship does.
    return bodies


@inner
def sight(obstacles, body, sees, dx, dy):
    found = False
    for row in obstacles:
        found |= abs(body.x + dx - row[0]) < 25 and 0 <= body.y + dy - row[1] < 50
    return found


@inner
def step(obstacles, finish, state):
    body = state[0]
    body.tick, body.speed = body.tick + 1, body.speed + 0.002
    body.x, body.y = body.x + body.speed, max(body.y + (2 if body.held else -0.5), 0)
    body.status = DEAD if sight(obstacles, body, 3, 0, 0) else WON if body.x >= finish else AIRBORNE
    body.has_choice = body.status == AIRBORNE and body.tick % 4 == 0


RULE_SETS["rocket"] = RuleSet(240, 4, lambda level: level.obstacles, start, step, sight, vehicles=2)
FORMATS["rocket"] = LevelFormat(
    name="rocket",
    holds="rockets",
    suffix=".rocket",
    empty=lambda name: Level.of(name, (), "rocket"),
    begins_as=lambda data: data.startswith(b"rocket"),
    parse=lambda name, data, called: Level.of(name, gdat.parse_gdat(name, data, called).obstacles, "rocket"),
    write=lambda level, quickly: b"rocket\n" + gdat.format_gdat(level),
    updated=lambda old, level: Update(FORMATS["rocket"].write(level, False)),
)
LEVEL = Level.of("", [(525, 0, 0), (1525, 0, 0)], "rocket")
WINNER = Creature(
    (Eye(0, Detector.BOX, 100, 0), Eye(1, Detector.BOX, 30, -25)),
    wires=(Connector(0, OUTPUT, TOP, False), Connector(1, OUTPUT, TOP, False)),
)
CREATURES = [WINNER, Creature(), *map(random_creature, range(30))]
GENOMES = np.concatenate([creature.genomes() for creature in CREATURES])


@pytest.mark.parametrize("duty", DUTIES)
def test_it_does_what_every_rule_set_must(duty):
    duty("rocket")


def test_a_creature_decides_on_every_fourth_tick_and_its_presses_replay():
    trajectory = replay(LEVEL, WINNER).trajectory
    held = trajectory.bodies["held"]
    assert trajectory.won and np.ptp(np.diff(trajectory.bodies["x"])) > 1
    assert {tick % 4 for tick in np.flatnonzero(np.diff(held)) + 1} == {0} and decision_tick(trajectory, 11) == 8
    assert (follow(LEVEL, np.flatnonzero(held)).points == trajectory.points).all()
    assert replay(LEVEL, simplified(WINNER, [LEVEL])).trajectory.jumps == trajectory.jumps


def test_a_population_is_scored_and_its_ghosts_follow_their_replays():
    crowd, trajectories = GhostGroup(LEVEL, GENOMES), [replay(LEVEL, each).trajectory for each in CREATURES]
    assert score(LEVEL, GENOMES).tolist() == crowd.ghosts.end_x.tolist() == [each.end_x for each in trajectories]
    assert len(set(crowd.ghosts.end_x)) > 1
    for tick in np.arange(0, crowd.ticks + 20, 7.3):
        assert np.column_stack(crowd.poses(tick)[:3]) == pytest.approx(
            np.array([each.pose(tick) for each in trajectories])
        )


def test_a_scene_is_painted_and_followed(qapp):
    scene = ReplayScene(LEVEL, as_brain(WINNER), GhostGroup(LEVEL, GENOMES, CROWD_GAP))
    x, y, _ = scene.run.trajectory.pose(400)
    view = Viewport(0, 0, 1, 300, 300).centred_on(x, y + 25)

    def paint(painter):
        paint_scene(painter, view, scene, 400)
        paint_overlay(painter, view, scene, 400, scene.viewpoint(400))

    colour = painted(QSize(300, 300), paint).pixelColor(135, 168)
    assert scene.camera(400)[0] == x and colour.red() > 150 > colour.blue()


def test_a_person_plays_it_and_a_tap_waits_for_the_next_decision(qtbot):
    view = GdePlayView()
    qtbot.addWidget(view)
    view.set_up(LEVEL, None)
    view.start()
    view.advance()
    qtbot.keyClick(view, Qt.Key.Key_Space)
    for _ in range(11):
        view.advance()
    assert np.flatnonzero(view.attempt.trajectory.bodies["held"]).tolist() == [4, 5, 6, 7]
    assert not view.grab().isNull()
    view.pause()
