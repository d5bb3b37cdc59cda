import numpy as np
import pytest

from levels.bundled import DEFAULT_LEVEL, FOLDER, bundled_level, bundled_levels, find_level
from levels.dash.objects import rows_for
from levels.dash.pieces import MODES, PX_A_UNIT
from levels.errors import LevelError
from levels.files import format_level
from levels.model import CLASSIC, DASH, KIND
from sandbox.games.gde.generator.dash_course import Id
from sandbox.games.gde.rules.dash.story import coins
from sandbox.games.gde.rules.lookup import doubts_of
from sandbox.games.gde.rules.trajectory import follow
from sandbox.games.gde.solver.verdict import solve


@pytest.mark.parametrize("record", bundled_levels(), ids=lambda record: record.name)
def test_each_is_winnable_and_stored_in_the_plain_form(record):
    level = bundled_level(record.name)
    assert follow(level, solve(level).path.jumps).won
    assert not follow(level, []).won
    assert record.path.read_text() == format_level(level).decode()


DASH_NAMES = [record.name for record in bundled_levels(DASH)]
IDEAS = {
    "Springboard": [Id.YELLOW_PAD],
    "Fireflies": [Id.YELLOW_ORB],
    "Lift Off": [Id.SHIP],
    "Topsy-Turvy": [Id.GRAVITY_UP, Id.BLUE_PAD, Id.BLUE_ORB],
    "Pinball": [Id.BALL],
    "Saucer Hop": [Id.UFO],
    "Zigzag": [Id.WAVE],
    "Heavy Metal": [Id.ROBOT],
    "Trapdoor": [Id.SPIDER, Id.TELEPORT],
    "Moving Day": [Id.MOVE_TRIGGER],
}


@pytest.mark.parametrize("name", DASH_NAMES)
def test_each_dash_level_is_winnable_with_room_for_a_person(name):
    level = bundled_level(name)
    verdict = solve(level)
    assert follow(level, verdict.path.jumps).won and not follow(level, []).won
    assert verdict.tightest.ticks >= (12 if name in DASH_NAMES[-3:] else 20) and not doubts_of(level)


@pytest.mark.parametrize("name", DASH_NAMES)
def test_one_run_can_take_all_three_coins(name):
    level = bundled_level(name)
    heights = [each for each in range(-300, 400, 15) if abs(each) >= 45]
    centres = [(x / PX_A_UNIT, y / PX_A_UNIT) for x, y in coins(level)[["x", "y"]].tolist()]
    fences = [f"1,8,2,{x},3,{y + up}" for x, y in centres for up in heights if y + up > 0]
    fenced = level.with_obstacles(np.vstack([level.obstacles, rows_for(level, fences)]))
    run = follow(level, solve(fenced, smooth=False).path.jumps)
    assert run.won and run.coins_touched() == [0, 1, 2]


@pytest.mark.parametrize(("name", "piece"), [(name, piece) for name, pieces in IDEAS.items() for piece in pieces])
def test_a_level_needs_its_idea(name, piece):
    level = bundled_level(name)
    assert not solve(level.with_obstacles(level.obstacles[level.obstacles[:, KIND] != piece]), smooth=False).winnable


def test_double_act_has_a_swing_and_a_twin():
    bodies = solve(bundled_level("Double Act")).path.bodies
    assert MODES.index("swing") in bodies["mode"] and bodies["twin_size"].any()


@pytest.mark.parametrize("name", DASH_NAMES[-3:])
def test_the_last_three_are_a_minute_long_and_use_five_vehicles(name):
    level = bundled_level(name)
    path = solve(level).path
    assert 58 <= path.ticks / 240 <= 65
    assert set(path.bodies["mode"]) == set(range(5)) and path.bodies["mini"].any() and path.bodies["upside_down"].any()
    assert len(set(path.bodies["speed"])) > 1
    launchers = {Id.YELLOW_PAD, Id.PINK_PAD, Id.BLUE_PAD, Id.YELLOW_ORB, Id.PINK_ORB, Id.BLUE_ORB}
    assert launchers <= set(level.obstacles[:, KIND].tolist())


def test_each_rule_set_has_its_own_list():
    assert bundled_levels(None) == bundled_levels() + bundled_levels(DASH) and len(DASH_NAMES) == 15
    for rules in (CLASSIC, DASH):
        assert {bundled_level(record.name).rules for record in bundled_levels(rules)} == {rules}


def test_the_list_and_the_folder_agree():
    assert {record.path for record in bundled_levels(None)} == {path for path in FOLDER.iterdir() if path.is_file()}
    assert len(bundled_levels()) >= 12
    assert bundled_level(DEFAULT_LEVEL).name == DEFAULT_LEVEL


@pytest.mark.parametrize("text", ["Needle's Eye", "needles-eye", "NEEDLES EYE", "needles_eye"])
def test_a_name_is_found_however_it_is_typed(text):
    assert find_level(text).name == "Needle's Eye"


def test_a_file_comes_before_a_bundled_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "citadel").write_text("x,y,triangle,flipped\n")
    assert len(find_level("citadel").obstacles) == 0
    with pytest.raises(LevelError, match="neither a file nor a bundled level"):
        find_level("nowhere" * 100)
    with pytest.raises(LevelError, match="could not be opened"):
        find_level("citadel.gdat")
