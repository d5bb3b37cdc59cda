"""A learner is never told of a win that rests on something that Dash cannot honour."""

import gymnasium
import numpy as np
import pytest

import neurocade.gym  # noqa: F401
from levels.files import format_level
from neurocade import GdeLevel
from sandbox.games.gde.batch.environments import GdeEnvironments
from sandbox.games.gde.rules.trajectory import follow
from tests.games.gde.doubt_kit import curtain_at, doubts_at
from tests.games.gde.solver.test_cant_tell import level_of

ONE_DOUBT = level_of(*doubts_at(615, 15), "1,8,2,1200,3,15")


@pytest.mark.parametrize("count", [None, 3], ids=["single", "vector"])
def test_info_claims_no_win_on_a_level_that_is_cant_tell(tmp_path, count):
    (file := tmp_path / "doubtful.gmd").write_bytes(format_level(level_of(*curtain_at(615))))
    assert GdeLevel.load(file).solve().verdict == "unknown"
    name = "neurocade/GDE-v0"
    env = gymnasium.make_vec(name, count, level=file) if count else gymnasium.make(name, level=file)
    for _ in range(2):
        _, info = env.reset()
        assert not np.any(info["unknown"])
        ended = False
        while not np.all(ended):
            _, _, ended, _, info = env.step([0] * count if count else 0)
        assert np.all(info["progress"] == 1) and np.all(info["unknown"]) and not np.any(info["won"])


def test_the_batch_judges_each_episode_as_its_trajectory_does():
    batch = GdeEnvironments([ONE_DOUBT], 200, stickiness=0.25)
    chance = np.random.default_rng(1)
    held_ticks = [[] for _ in batch.everyone]
    while not batch.ended.all():
        before = batch.bodies["tick"].copy()
        batch.step((chance.random(batch.count) < 0.1).astype(np.int64))
        for number in np.flatnonzero(batch.bodies["held"]):
            held_ticks[number] += range(before[number], batch.bodies["tick"][number])
    paths = [follow(ONE_DOUBT, each) for each in held_ticks]
    assert batch.won.tolist() == [path.surely_won for path in paths]
    assert batch.unknown.tolist() == [bool(path.doubt) for path in paths]
    assert len({(path.won, bool(path.doubt)) for path in paths}) == 4
