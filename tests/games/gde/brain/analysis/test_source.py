import csv
import itertools
import json
import runpy
import subprocess
import sys

import pytest

from levels.bundled import bundled_level
from levels.dash.objects import hitboxes_of
from levels.dash.pieces import CLASSES, MODES
from levels.files import format_level
from levels.model import CLASSIC, DASH, Level
from sandbox.games.gde.brain.analysis import edits
from sandbox.games.gde.brain.analysis.formula import formula_text
from sandbox.games.gde.brain.analysis.source import python_source
from sandbox.games.gde.brain.creature import Connector, Creature, Detector, Eye, Gate
from sandbox.games.gde.brain.genome import OUTPUT, TOP
from sandbox.games.gde.rules.lookup import RULE_SETS
from sandbox.games.gde.rules.rule_set import GROUNDED
from sandbox.games.gde.rules.trajectory import Attempt
from tests.creature_kit import CAREFUL, dash_level, evolved, holds_button, random_creature, random_rules, replay


@pytest.fixture
def exported(tmp_path):
    def load(creature, rules=CLASSIC):
        (tmp_path / "creature.py").write_text(python_source(creature, RULE_SETS[rules]), encoding="ascii")
        return runpy.run_path(str(tmp_path / "creature.py"))["jump"]

    return load


def rows_of(level):
    return [tuple(map(int, row)) for row in csv.reader(format_level(level).decode().splitlines()[1:])]


@pytest.mark.parametrize("seed", range(2))
def test_an_exported_champion_plays_the_real_game_as_the_kernels_do(exported, seed):
    level, creature = bundled_level("Neon Run"), evolved(seed=seed)
    jump, rows, attempt = exported(creature), rows_of(level), Attempt(level)
    while not attempt.is_over:
        attempt.advance(jump(attempt.x, attempt.body["y"], rows))
    trajectory = replay(level, creature).trajectory
    assert len(trajectory.jumps) > 5
    assert attempt.trajectory.bodies[:-1].tolist() == trajectory.bodies[:-1].tolist()


@pytest.mark.parametrize("seed", range(20))
def test_any_creature_agrees_with_the_kernels_on_every_tick_off_the_grid_too(exported, seed):
    level = Level.of("clutter", [(300 + 37 * cell, 51 + 23 * (cell * 7 % 5), cell % 3) for cell in range(25)])
    creature = random_creature(seed, eyes=2 + seed // 2, gates=seed)
    run, jump, rows = replay(level, creature), exported(creature), rows_of(level)
    assert [jump(x, y, rows) for x, y in run.trajectory.points.tolist()] == run.states[:, OUTPUT].tolist()


@pytest.mark.parametrize("seed", range(30))
def test_the_logic_is_right_for_everything_that_the_eyes_could_see(exported, seed):
    tangle = random_creature(seed, eyes=5, gates=12)
    eyes = tuple(Eye(eye.id, Detector.BOX, 50 * place, 0) for place, eye in enumerate(tangle.eyes))
    jump = exported(Creature(eyes, tangle.gates, tangle.wires))
    for seen in itertools.product([False, True], repeat=len(eyes)):
        lit = list(itertools.compress(eyes, seen))
        assert jump(0, 0, [(eye.dx, 0, 0, 0) for eye in lit]) == holds_button(tangle, {eye.id for eye in lit})


def test_it_needs_no_library(tmp_path):
    script = tmp_path / "alone.py"
    script.write_text(python_source(CAREFUL, RULE_SETS[CLASSIC]) + "print(int(jump(40, 0, [(125, 0, 1, 0)])))")
    assert json.loads(subprocess.run([sys.executable, "-I", "-S", script], capture_output=True, check=True).stdout) == 1


def test_formulas():
    assert formula_text(CAREFUL).splitlines()[0] == "jump = spike1 and not box2"
    assert formula_text(Creature()) == "Never jump."
    assert formula_text(Creature((), (Gate(0, 1),), (Connector(0, OUTPUT, TOP, True),))) == "Always jump."


def test_a_formula_says_nothing_twice():
    wires = (
        *CAREFUL.wires[:2],
        Connector(2, 3, TOP, False),
        Connector(0, 3, 1 - TOP, False),
        Connector(3, OUTPUT, TOP, False),
    )
    assert formula_text(Creature(CAREFUL.eyes, (Gate(2, 1), Gate(3, 2)), wires)).startswith(
        "jump = spike1 and not box2\n"
    )


@pytest.mark.parametrize("seed", range(16))
def test_a_dash_creature_agrees_with_the_kernels_at_every_decision(exported, seed):
    level, creature = dash_level(seed, seed % 8, hazards=2), random_rules(seed)
    creature = edits.invert(creature, creature.wires[0]) if seed % 2 else creature  # no longer a list of rules
    run, jump = replay(level, creature), exported(creature, DASH)
    pieces = [
        (CLASSES[box["piece_class"]].name, *box[["x", "y", "width", "height"]].item()) for box in hitboxes_of(level)
    ]
    for body in run.trajectory.bodies[::4]:
        x, y, floor = body["exact_x"] / 40_000, body["exact_y"] / 40_000, 3 * int(body["floor_row"])
        felt = (
            MODES[body["mode"]],
            (int(body["rise"]) - 0.5) * 5000 / 9,
            body["status"] == GROUNDED,
            bool(body["upside_down"]),
        )
        assert jump(x, y, pieces, *felt, floor) == body["held"]


@pytest.mark.parametrize("seed", range(6))
def test_a_creature_that_remembers_agrees_with_the_kernels_on_a_classic_level(exported, seed):
    level, creature = bundled_level("Neon Run"), random_rules(seed)
    run, jump, rows = replay(level, creature), exported(creature), rows_of(level)
    for body in run.trajectory.bodies:
        assert jump(int(body["x"]), int(body["y"]), rows, int(body["v"]), body["status"] == GROUNDED) == body["held"]
