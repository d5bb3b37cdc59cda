"""How fast battles run, and how strong a minute of self-play makes a snake."""

import tempfile
import time
from pathlib import Path

import numpy as np

from sandbox import games
from sandbox.games.snake.battle.cells import MOVES
from sandbox.games.snake.battle.contests import contest
from sandbox.games.snake.battle.evolution import BattleEvolution
from sandbox.games.snake.battle.network import choose_moves
from sandbox.games.snake.battle.players import BattlePlayer
from sandbox.games.snake.battle.settings import BattleSettings
from sandbox.training.run import Goal, Run
from sandbox.training.snapshot import Snapshot
from tests.benchmarks.bench import Figure, command
from tests.benchmarks.bench_snake import command_scaling
from tests.games.snake.battle.battle_kit import battle_from_json, load_module

SEEDS = (101, 102)  # none was used in tuning
SECONDS = 60
GAMES = 2000
REFEREED_GAMES = 100  # plain Python is slow
REFERENCE = Path(__file__).parents[3] / "shared" / "snake"


def trained(seed, snakes):
    """On one thread, and by its CPU time, so that a busy machine changes little."""
    games.warm_up("battle")
    run = Run(Snapshot(BattleEvolution, BattleSettings.of(seed=seed, snakes=snakes)), clock=time.thread_time)
    try:
        return run.train(Goal(seconds=SECONDS))
    finally:
        run.close()


def wins(runs, bot, at_least=None):
    tallies = [
        contest(BattlePlayer.of(run), BattlePlayer.of(bot), run.settings.snakes, GAMES, run.settings.seed)
        for run in runs
    ]
    rates = [100 * each.wins / GAMES for each in tallies]
    name = f"wins against {bot} after {SECONDS} s (seeds: {min(rates):.1f} to {max(rates):.1f})"
    return Figure(name, float(np.mean(rates)), "%", at_least)


def refereed_wins(runs, bot):
    """The same with the reference's own referee and bots, where they are at hand."""
    if not REFERENCE.is_dir():
        return
    referee, rival = load_module(REFERENCE / "referee.py"), getattr(load_module(REFERENCE / "bots.py"), bot)
    won = 0
    for run in runs:

        def champion(state, genome=run.champion["leader"]):
            battle = battle_from_json(state, brains=1)
            battle.brains["weights"] = genome
            choose_moves(*battle[:4])
            return {"move": MOVES[battle.snakes["move"][0]]}

        players = [champion, *[rival] * (run.settings.snakes - 1)]
        won += sum(referee.play(players, f"{run.settings.seed} {game}")[0] == 0 for game in range(REFEREED_GAMES))
    yield Figure(f"wins against the reference's {bot}, before its referee", 100 * won / REFEREED_GAMES / len(runs), "%")


def speed(runs, at_least=None):
    rates = [BattleEvolution.description.report(run)["turns"] / run.seconds / 1e6 for run in runs]
    return Figure("turns a second, in millions", float(np.median(rates)), "", at_least)


def bench_duels():
    runs = [trained(seed, 2) for seed in SEEDS]
    yield from (speed(runs, 1), wins(runs, "hungry"), wins(runs, "careful", 95), wins(runs, "lookahead", 65))
    yield from (*refereed_wins(runs, "careful"), *refereed_wins(runs, "lookahead"))


def bench_four_snakes():
    runs = [trained(seed, 4) for seed in SEEDS]
    yield from (speed(runs), wins(runs, "careful", 85), wins(runs, "lookahead"), *refereed_wins(runs, "careful"))


def bench_commands():
    with tempfile.TemporaryDirectory() as folder:
        runs = [Path(folder, f"{seed}.ncrun") for seed in range(8)]
        training = "battle", "train", "--threads", 1, "--generations", 20
        for seed, run in enumerate(runs):
            command(*training, "--seed", seed, "--out", run)
        for preset in ("best", "four"):
            usual = BattleSettings.of(preset).population
            lines = [(*training, "--preset", preset, "--population", size) for size in (usual, 10 * usual)]
            yield from command_scaling(f"battle train, {preset}, {usual} snakes", *lines)
        for name, rival in {"careful": "careful", "lookahead": "lookahead", "a run": runs[1]}.items():
            lines = [("battle", "test", runs[0], "--against", rival, "--games", count) for count in (1000, 10_000)]
            yield from command_scaling(f"battle test against {name}", *lines)
        lines = [("battle", "tournament", *runs[:4], "--games", count) for count in (1000, 10_000)]
        yield from command_scaling("battle tournament of 4", *lines)
        lines = [("battle", "tournament", *runs[:count]) for count in (3, 8)]
        yield from command_scaling("battle tournament, 3 pairs", *lines)
