"""The kernels' eyes, networks and graphs against a plain model."""

import numpy as np
import pytest

from levels.bundled import bundled_level
from levels.model import Level
from sandbox.games.gde.brain.creature import CLASSIC_DETECTORS, Connector, Creature, Detector, Eye, Gate
from sandbox.games.gde.brain.genome import BOTTOM, MAX_NODES, OUTPUT, TOP
from sandbox.games.gde.brain.rule_genome import rule_genomes
from sandbox.games.gde.brain.rule_list import rules_in
from sandbox.games.gde.description import champion_of, show_progress
from sandbox.games.gde.engines.packed_graph import packed_graph_of
from sandbox.games.gde.engines.plain_engine import score
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.generator.classic import generate
from sandbox.games.gde.replay import Ghosts
from sandbox.games.gde.settings import GdeSettings
from sandbox.training.run import Goal, train
from sandbox.training.snapshot import Snapshot
from tests.creature_kit import (
    CAREFUL,
    creature_of,
    dash_level,
    evolved,
    holds_button,
    random_creature,
    random_rules,
    replay,
)
from tests.plain_gde import BOX, SPIKE, lit_eyes, on_grid, play_creature, scattered
from tests.run_kit import BREEDING_PRESETS

GRIDS = [(50, 50), (1, 50), (5, 10), (1, 1)]


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("seed", range(12))
def test_a_replay_agrees_with_a_plain_model(seed, grid):
    level, creature = scattered(seed, 30, *grid), random_creature(seed)
    run = replay(level, creature)
    assert (run.trajectory.y[1:].tolist(), run.trajectory.jumps, run.trajectory.won) == play_creature(level, creature)
    for tick, y in enumerate(run.trajectory.y.tolist()):
        lit = lit_eyes(level, creature, 40 + 5 * tick, y)
        assert {eye.id for eye in creature.eyes if run.states[tick, eye.id]} == lit
        assert run.states[tick, OUTPUT] == holds_button(creature, lit)


@pytest.mark.parametrize(("up", "down"), [(50, 0), (1, 0), (50, -100)])
@pytest.mark.parametrize("detector", CLASSIC_DETECTORS)
def test_an_eye_sees_to_the_edges_of_its_view(detector, up, down):
    far_corners = [(-370, 0, SPIKE), (-520, 550, BOX), (600, down, SPIKE), (700, 550 + up, SPIKE), (900, 550, BOX)]
    level = Level.of("", far_corners)
    for dx in (-400, 400):
        for dy in (-400, -55, -5, 0, 550):
            for inverted in (False, True):
                creature = Creature((Eye(0, detector, dx, dy),), (), (Connector(0, OUTPUT, BOTTOM, inverted),))
                assert replay(level, creature).trajectory.jumps == play_creature(level, creature)[1]


@pytest.mark.parametrize("preset", BREEDING_PRESETS)
@pytest.mark.parametrize("grid", GRIDS)
def test_every_creature_replays_as_it_scored_on_several_levels(preset, grid):
    levels = (scattered(1, 40, *grid), generate(2, 150), scattered(3, 20, *grid), generate(4, 30), generate(5, 40))
    end = train(Snapshot(GdeEvolution, GdeSettings.of(preset, population=20, held_out=2), levels), Goal(60))

    def shares(creature, chosen):
        return [min((40 + 5 * len(play_creature(level, creature)[0])) / level.finish, 1) for level in chosen]

    for each in end.state["creatures"]:
        own = shares(creature_of(each["genome"]), levels[:3])
        assert (each["marks"]["progress"], each["marks"]["wins"]) == (pytest.approx(np.mean(own)), own.count(1))
    assert end.score == pytest.approx(np.mean(shares(champion_of(end).creature, levels[:3])))
    assert end.champion["unseen"] == pytest.approx(np.mean(shares(champion_of(end).creature, levels[3:])))


@pytest.mark.parametrize("grid", [*GRIDS, None])
@pytest.mark.parametrize("seed", range(6))
def test_the_graph_engine_and_the_plain_engine_play_alike(seed, grid):
    level = scattered(seed, 30, *grid) if grid else generate(seed, 60, 0.2)
    creatures = [CAREFUL, Creature(), evolved(), *(random_creature(20 * seed + n, 2 + n, n) for n in range(20))]
    genomes = np.concatenate([creature.genomes() for creature in creatures])
    ghosts, trajectories = Ghosts(level, genomes), [replay(level, creature).trajectory for creature in creatures]
    assert ghosts.end_x.tolist() == score(level, genomes).tolist()
    assert ghosts.end_ticks.tolist() == [trajectory.ticks for trajectory in trajectories]
    ticks, fields = np.arange(ghosts.ticks + 3), ["tick", "x", "y", "v", "angle", "status", "has_choice", "size"]
    posed = np.array([ghosts.at(tick) for tick in ticks])[fields]
    for ghost, trajectory in enumerate(trajectories):
        expected = trajectory.bodies.take(np.column_stack([ticks, ticks + 1]), mode="clip")[fields]
        assert (posed[:, :, ghost] == expected).all()


@pytest.mark.parametrize("mode", range(8))
def test_dash_ghosts_are_posed_exactly_in_any_order(mode):
    level, creatures = dash_level(mode, mode, hazards=2), [random_rules(seed % 7) for seed in range(9)]
    paths = [replay(level, creature).trajectory for creature in creatures]
    ghosts = Ghosts(level, np.concatenate([rule_genomes(each, rules_in(each)) for each in creatures]))
    assert ghosts.end_ticks.tolist() == [path.ticks for path in paths]
    fields = ["tick", "x", "y", "angle", "status", "mode"]
    for leap in np.random.default_rng(mode).integers(ghosts.ticks + 50, size=(20, len(paths))):
        for ticks in (leap, leap, leap + 1, leap + 5, leap + 4):
            for ahead, posed in enumerate(ghosts.at(ticks)):
                expected = [
                    path.bodies[fields][min(tick + ahead, path.ticks)].item()
                    for path, tick in zip(paths, ticks, strict=True)
                ]
                assert posed[fields].tolist() == expected


@pytest.mark.parametrize("steps", [1, 12, 150])
def test_a_ghost_that_slides_far_and_then_falls_is_posed_exactly(steps):
    """It climbs a stair, slides along a high shelf and drops off its end."""
    stair = [(225 + 50 * cell, 50 * (cell // 8), BOX) for cell in range(8 * steps)]
    shelf = [(stair[-1][0] + 50 * cell, stair[-1][1], BOX) for cell in range(1, 120)]
    level = Level.of("", [*stair, *shelf, (shelf[-1][0] + 9000, 450, BOX)])
    climber = Creature((Eye(0, Detector.BOX, 120, 25),), (), (Connector(0, OUTPUT, TOP, False),))
    ghosts, bodies = Ghosts(level, climber.genomes()), replay(level, climber).trajectory.bodies
    assert bodies["y"].max() > 50 * steps and bodies["x"][-1] >= level.finish
    fields = ["tick", "x", "y", "v", "status"]
    assert (np.array([ghosts.at(tick)[0][0] for tick in range(len(bodies))])[fields] == bodies[fields]).all()


@pytest.mark.parametrize("cells", [403, 404, 900])
def test_a_long_run_is_recorded_whole(cells):
    hopper = Creature((), (Gate(0, 1),), (Connector(0, OUTPUT, TOP, True),))
    level = Level.of("", [(50 * cells + 20, 450, BOX)])  # 404 cells end just where the first array is full
    run, (heights, jumps, _) = replay(level, hopper), play_creature(level, hopper)
    assert (run.trajectory.y[1:].tolist(), run.trajectory.jumps) == (heights, jumps)
    assert run.states[:, OUTPUT].tolist() == [True] * (len(heights) + 1)
    assert Ghosts(level, hopper.genomes()).at(len(heights) - 20)[1]["y"] == heights[-20]


def test_the_plain_engine_takes_more_nodes_than_a_genome_holds():
    level = on_grid((10, 0, SPIKE), (20, 0, SPIKE))
    crowd = tuple(Eye(node, Detector.MULTI, 0, 500) for node in range(100, 400))
    wires = tuple(Connector(eye.id, OUTPUT, TOP, False) for eye in crowd)
    large = Creature(CAREFUL.eyes + crowd, CAREFUL.gates, CAREFUL.wires + wires)
    assert replay(level, large).trajectory.jumps == play_creature(level, large)[1] != []


@pytest.mark.parametrize(
    ("share", "shown"),
    [
        (0.2, "20%"),
        (0.29, "29%"),
        (float(np.float32(0.58)), "58%"),
        (0.2 - 2**-36, "20%"),
        (0.199999, "19%"),
        (0, "0%"),
        (1 - 1e-12, "99%"),
        (1, "100%"),
        (1.001, "100%"),
    ],
)
def test_a_whole_percent_reads_as_itself_and_only_a_win_as_100(share, shown):
    assert show_progress(share) == shown


def test_both_ways_of_looking_are_covered():
    assert [len(packed_graph_of((scattered(1, 30, *grid),)).raster) > 0 for grid in GRIDS] == [True, True, False, False]


def test_a_creature_survives_its_genome_at_the_largest_size():
    creature = random_creature(1, eyes=MAX_NODES - 24, gates=24)
    again = creature_of(creature.genomes()[0])
    assert (again.eyes, again.gates, set(again.wires)) == (creature.eyes, creature.gates, set(creature.wires))


@pytest.mark.parametrize(
    "creature",
    [
        Creature((Eye(0, Detector.BOX, -405, 0),)),
        Creature((Eye(0, Detector.BOX, 1280, 0),)),
        Creature((Eye(0, Detector.BOX, 3, 0),)),
        Creature((Eye(MAX_NODES, Detector.BOX, 0, 0),)),
        Creature((), (Gate(0, 11),)),
        Creature((), (Gate(0, 4), Gate(1, 3)), (Connector(0, 1, TOP, False),)),
        Creature((Eye(0, Detector.BOX, 0, 0),), (Gate(1, 3),), (Connector(1, 0, TOP, False),)),
        Creature((), (), (Connector(3, OUTPUT, TOP, False),)),
    ],
)
def test_a_creature_that_breaks_the_rules_has_no_genome(creature):
    with pytest.raises(ValueError, match="out of range"):
        creature.genomes()


def test_dash_ghosts_are_in_the_same_places_after_they_are_thinned_out():
    level = bundled_level("Grand Tour")
    run = train(Snapshot(GdeEvolution, GdeSettings.of("evolve", population=60), (level,)), Goal(60))
    genomes = run.state["creatures"]["genome"]
    whole, thinned = Ghosts(level, genomes), Ghosts(level, genomes)
    thinned.thin_out()
    assert whole.ticks > 2 * 16 * 64  # so some keyframes besides the first are left
    assert thinned._runs._recording.keyframes.nbytes < whole._runs._recording.keyframes.nbytes / 4
    for tick in (0, whole.ticks, 1024, 1023, *np.random.default_rng(1).integers(whole.ticks, size=20)):
        assert all(map(np.array_equal, whole.at(tick), thinned.at(tick)))
