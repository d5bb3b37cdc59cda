"""Run by test_rule_sets.py: with `TrainingRules`, the toy rocket also trains, saves and resumes."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from levels.model import Level
from sandbox.games import find_game
from sandbox.games.gde.description import champion_of
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.rules.lookup import RULE_SETS
from sandbox.games.gde.rules.rule_set import DEAD
from sandbox.games.gde.rules.training import NO_CEILING, TrainingRules, end_to_end
from sandbox.games.gde.settings import GdeSettings
from sandbox.kernels.decorators import inner
from sandbox.training.run import Goal, train
from sandbox.training.runfile import load_run, save_run
from sandbox.training.snapshot import Snapshot
from tests.games.gde.second_rule_set import step

WALLS = Level.of(
    "Walls",
    [(x, y, 0) for x in range(525, 9000, 1000) for y in (0, 50)]
    + [(x, y, 0) for x in range(1025, 9000, 1000) for y in range(100, 900, 50)],
    "rocket",
)
DEPTH = 200  # Row 0 lies this many rows below the ground.


class RocketTerrains(NamedTuple):
    obstacles: np.ndarray
    firsts: np.ndarray

    def advance(self, level, finish, state):
        for _ in range(4):
            if state[0].status < DEAD:
                step(self.obstacles[self.firsts[level] : self.firsts[level + 1]], finish, state)
        return int(state[0].x)

    def locate(self, body, row_height, view):
        view.column, view.row, view.up, view.has_choice = body.x // 5, body.y // 5 + DEPTH, 1, True
        view.floor, view.ceiling, view.rise = 0, NO_CEILING, 0

    def motion(self, state):
        return int(2 * state[0].y)

    def likeness(self, level, state, grain):
        return int(2 * state[0].y)


@inner
def sight(obstacles, body, sees, dx, dy):
    """Unlike the rocket's own, it sees just what the patches hold."""
    found = False
    for row in obstacles:
        found |= -25 <= body.x + dx - row[0] < 25 and 0 <= body.y + dy - row[1] < 50
    return found and sees & 1 != 0


def patches(levels):
    def of(level):
        return np.array(
            [(x - 5, x + 5, y + DEPTH, y + DEPTH + 10, 1) for x, y in level.obstacles[:, :2] // 5], np.int64
        )

    return 5, [of(level) for level in levels]


def join(levels):
    return RocketTerrains(*end_to_end([level.obstacles for level in levels]))


def test_it_trains_saves_and_resumes(monkeypatch, tmp_path):
    training = TrainingRules(join, patches, most_decisions=lambda level: level.finish // 4, tiny_level=WALLS)
    monkeypatch.setitem(RULE_SETS, "rocket", replace(RULE_SETS["rocket"], sight=sight, training=training))
    young = train(Snapshot(GdeEvolution, GdeSettings.of(population=20), (WALLS,)), Goal(1))
    save_run(tmp_path / "rocket.ncrun", young)
    runs = [train(each, Goal(20)) for each in (young, load_run(tmp_path / "rocket.ncrun", find_game))]
    assert runs[0].history.packed.tolist() == runs[1].history.packed.tolist()
    assert runs[1].won and runs[1].history["median"][-1] > young.history["median"][0]
    assert champion_of(runs[1]).play(WALLS).trajectory.won
