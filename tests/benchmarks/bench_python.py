"""`import neurocade` beside the command line, the Gymnasium environments, and an outside learner on one of them."""

import importlib.util
import os
import subprocess
import sys
import time
from pathlib import Path

import gymnasium
import numpy as np

import neurocade
import neurocade.gym
from sandbox import games
from tests.benchmarks.bench import Figure, scaling

SEEDS = (101, 102, 103)  # none was used in tuning
ENVS = 256
LEARNED_LEVEL = "Springboard"
PPO_SECONDS = 45


def seconds(work):
    """Of this process's CPU time."""
    started = time.process_time()
    work()
    return time.process_time() - started


def processes_ms(*commands, repeats=5):
    """For each list of arguments, the least time that a new Python takes. They take turns, so noise hits all alike."""
    times = np.zeros((repeats, len(commands)))
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # as the command sets it
    for repeat, command in np.ndindex(times.shape):
        started = _children_seconds()
        subprocess.run([sys.executable, *map(str, commands[command])], capture_output=True, check=True, env=environment)
        times[repeat, command] = _children_seconds() - started
    return 1000 * times.min(axis=0)


def _children_seconds():
    """CPU time. Windows does not tell, so there it is wall time."""
    if os.name == "nt":
        return time.perf_counter()
    import resource

    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def scratch(name):
    return Path(os.environ["NEUROCADE_HOME"], name)


def bench_imports():
    starts = {
        "Python alone": (("-c", "pass"), None),
        "import neurocade": (("-c", "import neurocade"), 50),
        "neurocade --help": (("-m", "sandbox", "--help"), 100),
        "import, and read a level": (("-c", "import neurocade; neurocade.GdeLevel.load('Zigzag')"), None),
        "import neurocade.gym": (("-c", "import neurocade.gym"), None),
    }
    for name, taken in zip(starts, processes_ms(*(command for command, _ in starts.values())), strict=True):
        yield Figure(name, taken, "ms", at_most=starts[name][1])


def bench_beside_the_command_line():
    """Whole processes that do the same work, on a level of 200 cells and on one of 2,000."""
    games.warm_up("gde")
    for length in (200, 2000):
        level = str(neurocade.GdeLevel.generate(SEEDS[0], length=length).save(scratch(f"{length}.gdat")))
        run, limit = str(scratch(f"{length}.ncrun")), ("--generations", 200, "--keep-going", "--threads", 1)
        neurocade.GdeRun(level).train(generations=200, keep_going=True, autosave=run)
        jobs = {
            "train": (
                ("train", level, *limit),
                f"GdeRun({level!r}).train(generations=200, keep_going=True, threads=1, autosave=True).report()",
            ),
            "solve": (("solve", level), f"GdeLevel.load({level!r}).solve()"),
            "load and play": (("play", level, "--run", run), f"GdeRun.load({run!r}).play({level!r})"),
        }
        for job, (arguments, program) in jobs.items():
            command = "-m", "sandbox", "gde", *arguments, "--json"
            theirs, ours = processes_ms(command, ("-c", f"import neurocade; neurocade.{program}"))
            yield Figure(f"{job}, {length:,} cells: the command", theirs, "ms")
            yield Figure(f"{job}, {length:,} cells: Python beside it", ours / theirs, "x", at_most=1.15)


def bench_calls():
    """Within one process, once the kernels are loaded."""
    games.warm_up("gde")
    for rules in ("classic", "dash"):
        _call_times(rules, 40, SEEDS[0])
        sizes = [[_call_times(rules, length, seed) for seed in SEEDS] for length in (200, 2000)]
        for job in sizes[0][0]:
            usual, tenfold = (1000 * np.mean([times[job] for times in size]) for size in sizes)
            yield from scaling(f"{rules}, 200 cells: {job}", usual, tenfold)


def _call_times(rules, length, seed):
    pieces, times = neurocade.GdeLevel.generate(seed, length=length, rules=rules).pieces, {}
    times["build"] = seconds(lambda: neurocade.GdeLevel(pieces, rules=rules))
    level, file = neurocade.GdeLevel(pieces, rules=rules), scratch(f"{rules}-{length}-{seed}.ncrun")
    times["solve"] = seconds(level.solve)
    jumps, run = level.solve().jumps, neurocade.GdeRun(level)
    times["play the solution"] = seconds(lambda: level.play(jumps))
    times["train 20 generations"] = seconds(lambda: run.train(generations=20, keep_going=True, threads=1))
    times["save the run"] = seconds(lambda: run.save(file))
    times["load it and play"] = seconds(lambda: neurocade.GdeRun.load(file).play())
    return times


def bench_own_bots():
    def cautious(state):
        taken = {(cell["x"], cell["y"]) for snake in state["board"]["snakes"] for cell in snake["body"]}
        x, y = state["you"]["head"].values()
        ways = {"up": (x, y + 1), "left": (x - 1, y), "down": (x, y - 1), "right": (x + 1, y)}
        return next((way for way, cell in ways.items() if cell not in taken and 0 <= min(cell) <= max(cell) < 11), "up")

    def richest(view):
        return sorted(view.gems, key=lambda cell: view.gems[cell].value, reverse=view.glass)[: view.room]

    for name, play, bot in (
        ("battle", neurocade.play_battles, cautious),
        ("SorcerAI", neurocade.play_sorcerai, richest),
    ):
        play(bot, games=1)
        usual, tenfold = (1000 * seconds(lambda: play(bot, games=count)) for count in (100, 1000))  # noqa: B023
        yield from scaling(f"100 games of a {name} bot in Python", usual, tenfold)


def vector_speed(level, count=ENVS, steps=4000):
    """Millions of steps a second. Each follows the solver's path from a start of its own, so all the level is met."""
    solved = np.array(level.solve().jumps)
    envs, ticks = gymnasium.make_vec("neurocade/GDE-v0", count, level=level), 4 if level.rules == "dash" else 1
    held = np.isin(ticks * np.arange(len(level.play(solved).heights) // ticks + 2), solved).astype(np.int64)
    ages, starts = np.zeros(count, np.int64), np.random.default_rng(SEEDS[0]).integers(len(held), size=count)
    envs.reset(seed=SEEDS[0])
    spent, ended = 0.0, np.zeros(count, bool)
    for step in range(len(held) + steps):
        if (is_due := starts == step).any():
            envs.reset(options={"reset_mask": is_due})
            ages[is_due], ended[is_due] = 0, False
        actions, ages = held[ages], np.where(ended, 0, ages + 1)
        started = time.process_time()
        ended = envs.step(actions)[2]
        spent += (time.process_time() - started) * (step >= len(held))
    return count * steps / spent / 1e6


def bench_environments():
    for name in ("Grand Tour", "Clockwork", "Event Horizon", "Neon Run"):
        speed = vector_speed(neurocade.GdeLevel.load(name))
        yield Figure(f"make_vec, {ENVS} on {name}: million steps a second", speed, at_least=2)
    usual, long = (neurocade.GdeLevel.generate(SEEDS[2], length=length, rules="dash") for length in (200, 2000))
    yield Figure("the same on a generated Dash level of 200 cells", vector_speed(usual), at_least=2)
    yield Figure("the same on one of 2,000 cells", vector_speed(long), at_least=2)
    yield Figure(f"the same with {10 * ENVS:,} at once, on 200 cells", vector_speed(usual, 10 * ENVS, 400), at_least=2)
    for name in ("GDE", "Snake", "SorcerAI"):
        env = gymnasium.make(f"neurocade/{name}-v0", render_mode="rgb_array")
        env.action_space.seed(SEEDS[0])
        actions = [env.action_space.sample() for _ in range(5000)]
        _take(env, actions[:10])
        yield Figure(f"one {name}: steps a second", len(actions) / seconds(lambda: _take(env, actions)))  # noqa: B023
        yield Figure(f"one {name}: a frame", 50 * seconds(lambda: [env.render() for _ in range(20)]), "ms")  # noqa: B023


def _take(env, actions):
    env.reset(seed=SEEDS[0])
    for action in actions:
        if env.step(action)[2]:
            env.reset()


def bench_outside_learner():
    """Stable-Baselines3's PPO beside our evolution, each on one thread, until its best play first wins."""
    if not importlib.util.find_spec("stable_baselines3"):
        print("  skipped: it needs stable-baselines3")
        return
    for seed in SEEDS:
        yield from _ppo(seed)
    for name, settings in (("ours", {}), ("ours without the coach", {"coached": False})):
        for seed in SEEDS:
            run = neurocade.GdeRun(LEARNED_LEVEL, seed=seed, **settings).train(generations=1, threads=1)
            spent = seconds(lambda: run.won or run.train(seconds=PPO_SECONDS, threads=1))  # noqa: B023
            yield Figure(f"{name}, seed {seed}: progress after {run.generation:,} generations", 100 * run.score, "%")
            yield Figure(f"{name}, seed {seed}: training", spent + run.history["seconds"][0], "s")


def _ppo(seed):
    from tests.benchmarks import outside_ppo

    model = outside_ppo.new_model(LEARNED_LEVEL, seed)
    best = spent = 0.0
    while best < 1 and spent < PPO_SECONDS:
        spent += seconds(lambda: outside_ppo.learn_once(model))
        best = max(best, outside_ppo.progress(model, LEARNED_LEVEL))
    yield Figure(f"PPO, seed {seed}: best progress within {model.num_timesteps:,} actions", 100 * best, "%")
    yield Figure(f"PPO, seed {seed}: training", spent, "s")
