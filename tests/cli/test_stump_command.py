import statistics

import pytest

from levels.dash.gmd import new_dash_level
from levels.files import format_level
from sandbox.games.gde.stump.challenges import CHALLENGES
from sandbox.tabs.gde.stump import records
from tests.games.gde.doubt_kit import doubts_at
from tests.games.gde.stump_kit import TURNED_SPIKES, WALL


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "turned.gdat").write_bytes(format_level(TURNED_SPIKES))
    (tmp_path / "wall.gdat").write_bytes(format_level(WALL))


def test_it_reports_each_level_and_keeps_its_record(cli):
    easy, dash, hard, wall = cli("gde", "stump", "Neon Run", "Lift Off", "turned.gdat", "wall.gdat", "--json").rows
    for row in (easy, dash):
        assert (row["seeds"], row["won"], row["stumped"], row["is_exact"]) == (9, 9, False, True)
        assert row["median_generations"] == statistics.median(row["generations"]) == row["record"]
    assert (hard["won"], hard["median_generations"], hard["stumped"]) == (0, 500, True)
    assert "look the same" in hard["why"]
    assert (wall["verdict"], wall["median_generations"], wall["stumped"]) == ("impossible", None, False)
    (rematch,) = cli("gde", "stump", "turned.gdat", "--memory", "--json").rows
    assert rematch["won"] == 9 and rematch["record"] == 500
    assert not any(map(records.progress_in, CHALLENGES))  # nobody built these here


def test_a_level_that_cannot_be_honoured_gets_no_match(cli, tmp_path):
    (tmp_path / "odd.gmd").write_bytes(format_level(new_dash_level("", [*doubts_at(315, 15), "1,8,2,615,3,15"])))
    (row,) = cli("gde", "stump", "odd.gmd", "--json").rows
    assert row["generations"] == [] and row["why"].startswith("Can't tell who would win: this level has a keyframe")


def test_another_budget_sets_no_record(cli):
    lines = [line.split() for line in cli("gde", "stump", "turned.gdat", "--generations", 700).stdout.splitlines()]
    assert ["median", "generations", "700"] in lines and ["record", "0"] in lines
