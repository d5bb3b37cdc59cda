"""Dash against the reference model, and against runs made in the real game."""

import csv
import gzip
import importlib
import json
import random
import sys

import numpy as np
import pytest

from levels.dash.pieces import MODES
from levels.files import format_level, read_level
from sandbox.games.gde.rules.dash.body import UNIT
from sandbox.games.gde.rules.trajectory import follow
from tests.games.gde.rules.dash_kit import level_of, random_level, random_presses, wild_level

FIELDS = ["exact_x", "exact_y", "mode", "speed", "upside_down", "mini"]


@pytest.fixture
def real(shared):
    return shared / "dash-full"


@pytest.fixture
def reference(real, monkeypatch):
    monkeypatch.syspath_prepend(real)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    module = importlib.import_module("reference")
    push, usual = module.push, module.FORCE

    def push_by_size(game, body):
        """The game pushes a mini flyer harder, which the reference leaves out."""
        module.FORCE = usual | {"ship": 0.5875, "ufo": 0.725, "swing": 0.61538464} if body.mini else usual
        push(game, body)

    module.push = push_by_size
    yield module
    for name in ("reference", "pieces", "stage"):
        del sys.modules[name]


def assert_agree(reference, theirs, level, held):
    expected, twins = [], []

    def watch(_, game):
        body = game.bodies[0]
        expected.append((*game.where(body), MODES.index(body.mode), game.speed, body.flipped, body.mini))
        twins.append(game.where(game.bodies[1])[1] / UNIT if game.dual else 0)

    won, _ = reference.play(theirs, held, watch)
    run = follow(level, held)
    ours = run.bodies[1:]
    assert (run.won, len(ours)) == (won, len(expected)) and not run.doubt
    assert ours[FIELDS].tolist()[:-1] == expected[:-1]  # A body's place means nothing once it has died.
    heights = (ours["twin_y"] + ours["twin_size"] / 2) * 0.6 * (ours["twin_size"] > 0)
    assert heights[:-1] == pytest.approx(twins[:-1], abs=0.001)
    return run


def saved(reference, level, tmp_path):
    (tmp_path / "level.gmd").write_bytes(format_level(level))
    return reference.Level(tmp_path / "level.gmd")


def real_runs(real, folder):
    for path in sorted((real / folder).glob("*.json")):
        level = read_level(real / "levels" / f"{path.stem.split('-')[0]}.gmd")
        held = json.loads(path.read_text())["jumps"]
        yield path, held, follow(level, held)


def test_every_replay_from_the_real_game_wins(real):
    wins = {path.stem: run.surely_won for path, _, run in real_runs(real, "replays")}
    assert len(wins) == 24 and [name for name, won in wins.items() if not won] == []


def test_every_recording_is_followed_as_closely_as_by_the_reference(real):
    gaps = {}
    for path, held, run in real_runs(real, "recordings"):
        assert run.surely_won, path.stem
        with gzip.open(path.with_suffix(".csv.gz"), "rt") as table:
            rows = np.array([(row["tick"], row["x"], row["y"]) for row in csv.DictReader(table)], float)
        rows = rows[rows[:, 0] < run.ticks]
        ticks = rows[:, 0].astype(int)
        after = run.bodies[ticks + 1]
        # The game takes over near the finish, and the recorder shows a spider's leap a tick early.
        flips_next = run.bodies["upside_down"].take(ticks + 2, mode="clip") != after["upside_down"]
        leaps_next = np.isin(ticks + 1, held) & ~np.isin(ticks, held) & flips_next
        counts = (after["exact_x"] < run.bodies["exact_x"][-1] - 300 * UNIT) & ~leaps_next
        off = np.column_stack([after["exact_x"], after["exact_y"]]) / UNIT - rows[:, 1:]
        gaps[path.stem] = abs(off[counts]).max()
    # That one recording has a seam between two attempts.
    assert len(gaps) == 23 and [name for name, gap in gaps.items() if gap > 0.0215] == ["BlastProcessing"]


@pytest.mark.parametrize(("make", "count", "forms"), [(random_level, 50, 18), (wild_level, 120, 30)])
def test_random_levels_agree_tick_for_tick(reference, tmp_path, make, count, forms):
    seen, wins = set(), 0
    for seed in range(count):
        level, rng = make(seed), random.Random(seed)
        theirs = saved(reference, level, tmp_path)
        for _ in range(3):
            run = assert_agree(reference, theirs, level, random_presses(rng))
            seen |= set(run.bodies[["mode", "mini", "upside_down"]].tolist())
            wins += run.won
    assert len(seen) >= forms and wins > 5


def test_a_field_of_orbs_and_pads_agrees(reference, tmp_path):
    rng, titles = random.Random(1), ["yellow orb", "pink orb", "blue orb", "pink pad", "blue pad"]
    level = level_of(*((rng.choice(titles), x, y) for x in range(75, 900, 30) for y in range(15, 900, 30)))
    theirs = saved(reference, level, tmp_path)
    for _ in range(5):
        assert_agree(reference, theirs, level, random_presses(rng))
