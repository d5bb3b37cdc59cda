"""The limit on what a run's levels unpack to."""

from dataclasses import replace

import pytest

from levels.dash.gmd import new_dash_level
from levels.files import format_level
from levels.formats import format_of
from levels.model import Level
from sandbox.games import find_game
from sandbox.games.gde.description import GdeLevelFiles
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.settings import GdeSettings
from sandbox.storage.errors import UserError
from sandbox.training import level_weight
from sandbox.training.run import Goal, Run, train
from sandbox.training.runfile import load_run, read_checked_header, save_run
from sandbox.training.snapshot import Snapshot
from tests.run_kit import edit_header

WALL = [(525, 50 * row, 0) for row in range(99)]  # With its header and what any level costs, it weighs 300.


def walls(count):
    return tuple(
        Level.of(f"Wall {place}", [(x + 50 * place, y, kind) for x, y, kind in WALL]) for place in range(count)
    )


def start(levels):
    return Snapshot(GdeEvolution, GdeSettings.of(population=4), levels)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a.ncrun"


@pytest.mark.parametrize(
    ("level", "weight"),
    [
        (Level.of("", WALL), 100),
        (new_dash_level("", ["1,5,2,15,3,15"] * 99), 100),
        (new_dash_level("", ["1,5,31," + "a" * 1272] * 99), 990),
    ],
)
def test_a_level_weighs_what_its_file_does(level, weight):
    assert level.weight == format_of(level).weight(format_level(level)) == weight


def test_one_limit_holds_for_starting_changing_saving_and_opening(file, monkeypatch):
    save_run(heavy := file.with_stem("heavy"), start(walls(4)))
    monkeypatch.setattr(level_weight, "MOST_WEIGHT", 900)
    save_run(file, light := train(start(walls(3)), Goal(1)))
    assert len(load_run(file, find_game).levels) == 3
    run = Run(light)
    monkeypatch.delattr(GdeLevelFiles, "read")
    for attempt in (
        lambda: Run(start(walls(4))),
        lambda: run.change(levels=walls(4)),
        lambda: save_run(file, start(walls(4))),
        lambda: load_run(heavy, find_game),
    ):
        with pytest.raises(UserError, match="at most 900 pieces in all"):
            attempt()
    run.close()


def test_a_run_that_edits_have_made_too_heavy_is_still_saved_and_opens(file, monkeypatch):
    first, *others = walls(4)
    run = Run(start((first,)))
    for level, generation in zip(others, (10, 20, 50), strict=True):
        run.train(Goal(generation))
        run.change(levels=(level,))
    last = run.train(Goal(51))
    run.close()
    save_run(file, last)
    assert len(load_run(file, find_game).past_levels) == 3
    monkeypatch.setattr(level_weight, "MOST_WEIGHT", 600)
    save_run(file, last)
    again = load_run(file, find_game)
    assert again.generation == 51 and [level.name for (level,) in again.past_levels.values()] == ["Wall 2"]


@pytest.mark.parametrize("is_older", [False, True])
def test_a_list_reads_no_heavy_level(file, monkeypatch, is_older):
    won = train(start((new_dash_level("Flat", ["1,5,2,315,3,15"]),)), Goal(1))
    save_run(file, replace(won, levels=(new_dash_level("Flat", ["1,5,2,315,3,15"] * 60_000),)))
    if is_older:
        edit_header(file, lambda header: header["content"].pop("doubt"))
    monkeypatch.delattr(GdeLevelFiles, "read")
    header = read_checked_header(file, find_game)
    assert (header.won, header.doubt.startswith("Can't tell")) == (not is_older, is_older)
