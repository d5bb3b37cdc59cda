"""Damages the numbers in run files, keeps their checksums valid, and trains and replays those that still open.

test_fuzzed_runs.py runs it in a process of its own, with bounds checks compiled into every kernel. For a longer hunt:

    NUMBA_BOUNDSCHECK=1 NEUROCADE_CACHE=/tmp/checked python -m tests.training.fuzz_runs 20 gde snake
"""

import io
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from sandbox.storage.errors import UserError
from sandbox.training.run import Goal, fork, train
from sandbox.training.runfile import header_of, load_run, save_run
from sandbox.training.streams import uniform
from tests.run_kit import find_game, members_of, rewrite, trained

GENERATIONS = 11  # one past the first checkpoint


def fields_of(array, name):
    if not array.dtype.names:
        yield name, array
    for field in array.dtype.names or ():
        yield from fields_of(array[field], f"{name}.{field}")


def odd_value(dtype, random):
    if dtype.kind == "f":
        return random.choice([np.nan, np.inf, np.finfo(dtype).max, np.finfo(dtype).min, -1, 0, 1e8, 2.5])
    if dtype.kind == "b":
        return True
    limits = np.iinfo(dtype)
    values = [limits.min, limits.max, limits.max // 2, -1, 0, 1, 2, 3, 12, 63, 64, 65, 127, 300, 70_000]
    return max(min(values[random.integers(len(values))], limits.max), limits.min)


def damaged_files(path, rounds, random):
    """Every field of every array in turn, at one place or at all."""
    members = members_of(path)
    for name in (name for name in members if name.endswith(".npy") and not name.startswith("stages/0")):
        array = np.load(io.BytesIO(members[name]))
        for label, field in [*fields_of(array, name)] * rounds:
            before, value = field.copy(), odd_value(field.dtype, random)
            field[... if random.random() < 0.5 else tuple(random.integers(field.shape))] = value
            content = io.BytesIO()
            np.save(content, array)
            rewrite(path, {**members, name: content.getvalue()})
            yield f"{label} = {value}"
            field[...] = before


def replay_gde(run, row):
    from sandbox.games.gde.brain.kinds import brain_of
    from sandbox.games.gde.replay import Ghosts, replay

    entry = run.history.entry(row)
    genomes = np.array([entry[name] for name in ("best", "parent", "middle", "worst")])
    Ghosts(run.levels[0], np.concatenate([genomes, run.state["creatures"]["genome"]])).at(40)
    assert len(replay(run.levels[0], brain_of(genomes[0])).states)


def replay_snake(run, row):
    from sandbox.games.snake.replay import Generation

    generation = Generation(run, row)
    for replay in (generation.leader_replay(), generation.replay(generation.members(9))):
        replay.thought()
        assert replay.seek(generation.steps, seconds=5)


REPLAYS = {"gde": replay_gde, "snake": replay_snake}


def use(run):
    for row in {0, run.history.champion_row, len(run.history) - 1}:
        REPLAYS[run.game.name](run, row)
    json.dumps(run.game.description.report(run), allow_nan=False)
    header_of(train(run, Goal(GENERATIONS + 2)))
    train(fork(run, run.checkpoints[0]), Goal(GENERATIONS))


def verdict_on(run, damage):
    try:
        use(run)
    except Exception as error:
        return f"{damage} gives {error!r}"
    return "used"


def fuzz(case, rounds):
    verdicts = Counter()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "run.ncrun")
        save_run(path, trained(case, GENERATIONS))
        for damage in damaged_files(path, rounds, np.random.default_rng(rounds)):
            print(case, damage, file=sys.stderr)  # the last line names what crashed
            try:
                run = load_run(path, find_game)
            except UserError:
                verdicts["refused"] += 1
            else:
                verdicts[verdict_on(run, damage)] += 1
    return verdicts


if __name__ == "__main__":
    with pytest.raises(IndexError):  # or the checks are off, and the hunt would find nothing
        uniform(np.zeros(1, np.uint64)[:0])
    print(json.dumps({case: fuzz(case, int(sys.argv[1])) for case in sys.argv[2:]}))
