"""Snake's speed and learning, beside neat-python, and each feature through the window and the command line."""

import contextlib
import os
import random
import tempfile
import time
from pathlib import Path

import numpy as np

from levels.maze import Maze
from levels.maze_generator import generate_mazes
from levels.maze_text import maze_text, read_maze
from sandbox import games
from sandbox.games.snake import exam
from sandbox.games.snake.evolution import SnakeEvolution
from sandbox.games.snake.network import new_brain
from sandbox.games.snake.play import EXAM_ROUND, Round, start_game, think
from sandbox.games.snake.players import SnakePlayer
from sandbox.games.snake.rules import START_LENGTH, new_games, step
from sandbox.games.snake.settings import SnakeSettings
from sandbox.training.run import Goal, Run
from sandbox.training.snapshot import Snapshot
from tests.benchmarks.bench import Figure, blocking, command, frames, milliseconds, scaling, spin, window_with
from tests.benchmarks.other_mazes import baseline_share, unseen_mazes

SEEDS = range(101, 111)  # none was used in tuning


def trained(goal, preset="best", mazes=(), **changes):
    """On one thread, and by its CPU time, so that a busy machine changes little."""
    games.warm_up("snake")
    run = Run(Snapshot(SnakeEvolution, SnakeSettings.of(preset, **changes), mazes), clock=time.thread_time)
    with contextlib.closing(run):
        return run.train(goal)


def examined(run, board=None, count=1000):
    paper = SnakePlayer.of(run), [Maze.open_board(*(board or run.settings.board))], count, 1
    return exam.summary(exam.examine(*paper, threads=os.cpu_count()))


def speed(run):
    return SnakeEvolution.description.report(run)["steps"] / run.seconds / 1e6


def command_scaling(name, usual, tenfold):
    return scaling(name, *(milliseconds(lambda line=line: command(*line), 1) for line in (usual, tenfold)))


def bench_learning_in_ten_seconds():
    runs = [trained(Goal(seconds=10), seed=seed) for seed in SEEDS]
    results, larger = [examined(run) for run in runs], [examined(run, (20, 20))["perfect_rate"] for run in runs]
    steps = [each["steps_per_win"] or np.inf for each in results]
    yield Figure(
        "best: seeds of 10 with 99% perfect", sum(each["perfect_rate"] >= 0.99 for each in results), at_least=9
    )
    yield Figure("best: steps a perfect game, median seed", np.median(steps), at_most=1100)
    yield Figure("best: steps a perfect game, worst seed", max(steps))
    yield Figure("best on 20 x 20, median seed", 100 * np.median(larger), "% perfect", at_least=90)
    yield Figure("best on 20 x 20, worst seed", 100 * min(larger), "% perfect")
    yield Figure("best: steps a second", np.median([speed(run) for run in runs]), "million", at_least=12)


def bench_learning_in_a_minute():
    minute, seeds = Goal(seconds=60), SEEDS[:3]
    results = [examined(trained(minute, seed=seed), count=3000) for seed in seeds]
    steps = [each["steps_per_win"] for each in results]
    yield Figure("best: steps a perfect game, median seed", np.median(steps), at_most=950)
    yield Figure("best: steps a perfect game, worst seed", max(steps))
    yield Figure("best, worst seed", 100 * min(each["perfect_rate"] for each in results), "% perfect")
    runs = [trained(minute, "no-parity", seed=seed) for seed in seeds]
    results = [examined(run, count=3000) for run in runs]
    rates = [100 * each["perfect_rate"] for each in results]
    yield Figure("no-parity, median seed", np.median(rates), "% perfect", at_least=98)
    yield Figure("no-parity, worst seed", min(rates), "% perfect")
    yield Figure("no-parity: steps a perfect game", np.median([each["steps_per_win"] for each in results]))
    yield Figure("no-parity: steps a second", np.median([speed(run) for run in runs]), "million")
    run = trained(minute, seed=seeds[0], width=11, height=11)
    yield Figure("best on 11 x 11", examined(run)["mean_apples"], "apples", at_least=110)


def bench_learning_on_other_boards():
    for width, height in ((8, 14), (16, 16), (9, 12), (5, 5)):
        result = examined(trained(Goal(seconds=10), seed=SEEDS[1], width=width, height=height))
        yield Figure(f"best on {width} x {height}", 100 * result["mean_apples"] / (width * height - 3), "% of apples")
    for preset in ("classic", "classic-3"):
        yield Figure(preset, examined(trained(Goal(seconds=2), preset, seed=SEEDS[1]))["mean_apples"], "apples")


def bench_mazes():
    folder = Path(__file__).parents[3] / "shared" / "snake" / "mazes"
    samples = [read_maze(path) for path in sorted(folder.glob("*.txt")) if "pocket" not in path.name]
    rooms = [maze for maze in samples if maze.name == "rooms12"]

    def champions(mazes):
        return [trained(Goal(seconds=30), "maze", mazes, seed=seed) for seed in SEEDS[:3]]

    def figures(name, runs, mazes, target=None):
        results = [exam.examine(SnakePlayer.of(run), mazes, 400, 1) for run in runs]
        shares = [100 * exam.eaten_share(each) for each in results]
        yield Figure(f"{name}, median seed", np.median(shares), "% of apples", at_least=target)
        yield Figure(f"{name}, worst seed", min(shares), "% of apples")
        by_hand = [baseline_share(mazes[game % len(mazes)], game) for game in range(40)]
        yield Figure(f"{name}, hand-written", 100 * np.mean(by_hand), "% of apples")

    generalists = champions(generate_mazes(800, 1))
    yield from figures("40 mazes of another generator", generalists, unseen_mazes(), 81)
    if rooms:
        yield from figures("8 sample mazes, unseen", generalists, samples)
        yield from figures("rooms12", champions(tuple(rooms)), rooms, 91)


def bench_threads():
    def seconds(threads):
        reports = (command("snake", "train", "--generations", 500, "--threads", threads)[0] for _ in range(3))
        return np.median([report["seconds"] for report in reports])

    one, two = seconds(1), seconds(2)
    yield Figure("two threads", one / two, "x one", at_least=1.8)


NEAT_SETTINGS = """
[NEAT]
fitness_criterion = max
fitness_threshold = 1e9
pop_size = 150
reset_on_extinction = True
no_fitness_termination = True
seed = 1
[DefaultGenome]
num_inputs = {inputs}
num_hidden = 0
num_outputs = 1
feed_forward = True
initial_connection = full_direct
activation_default = tanh
activation_options = tanh
activation_mutate_rate = 0
aggregation_default = sum
aggregation_options = sum
aggregation_mutate_rate = 0
compatibility_disjoint_coefficient = 1
compatibility_weight_coefficient = 0.5
conn_add_prob = 0.5
conn_delete_prob = 0.5
node_add_prob = 0.2
node_delete_prob = 0.2
enabled_default = True
enabled_mutate_rate = 0.01
{genes}
[DefaultSpeciesSet]
compatibility_threshold = 3
[DefaultStagnation]
species_fitness_func = max
max_stagnation = 20
species_elitism = 2
[DefaultReproduction]
elitism = 2
survival_threshold = 0.2
"""
NEAT_GENE = {"min_value": -30, "max_value": 30, "mutate_power": 0.5}


def bench_beside_neat_python():
    """NEAT gets our compiled rules, our senses and one scorer for each move, so only the learner differs."""
    import neat

    seconds, settings = 20, SnakeSettings.of()
    ours = trained(Goal(seconds=seconds))
    genes = [
        f"{gene}_{name} = {value}"
        for gene, (mean, spread, rate) in {"weight": (0, 1, 0.8), "bias": (0, 1, 0.7), "response": (1, 0, 0)}.items()
        for name, value in dict(
            NEAT_GENE, init_mean=mean, init_stdev=spread, mutate_rate=rate, replace_rate=rate / 8
        ).items()
    ]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "neat.ini")
        file.write_text(NEAT_SETTINGS.format(inputs=len(settings.senses), genes="\n".join(genes)))
        parts = neat.DefaultGenome, neat.DefaultReproduction, neat.DefaultSpeciesSet, neat.DefaultStagnation
        config = neat.Config(*parts, str(file))
    game, brain, steps = new_games(1)[0], new_brain(settings), []
    senses = brain["senses"][:, : len(settings.senses)]

    def apples(genome, round_, count):
        network, total = neat.nn.FeedForwardNetwork.create(genome, config), 0
        for number in range(count):
            start_game(game, Round.on([Maze.open_board(10, 10)], 1, round_), number, True)
            while not game["fate"]:
                think(game, brain)
                scores = [network.activate(each)[0] for each in senses.tolist()]
                step(game, scores.index(max(scores)) - 1)
            total += int(game["length"]) - START_LENGTH
            steps.append(int(game["steps"]))
        return total / count

    latest = []

    def evaluate(genomes, _):
        for _, genome in genomes:
            genome.fitness = apples(genome, population.generation + 1, 1)
        latest[:] = max((genome for _, genome in genomes), key=lambda genome: genome.fitness), *latest[:4]

    random.seed(1)
    population, started = neat.Population(config), time.perf_counter()
    while time.perf_counter() - started < seconds:
        population.run(evaluate, 1)
    yield Figure("neat-python: steps a second", sum(steps) / (time.perf_counter() - started) / 1e6, "million")
    yield Figure("Neurocade: steps a second", speed(ours), "million")
    best = max(latest, key=lambda genome: apples(genome, population.generation + 2, 30))
    yield Figure(f"neat-python after {seconds} s", apples(best, EXAM_ROUND, 1000), "apples")
    yield Figure(f"Neurocade after {seconds} s", examined(ours)["mean_apples"], "apples")


def bench_commands():
    with tempfile.TemporaryDirectory() as folder:
        run, record = Path(folder, "run.ncrun"), Path(folder, "games.jsonl")

        def training(*options):
            (report,) = command("snake", "train", "--threads", 1, "--out", run, *options)
            return 1e9 * report["seconds"] / report["steps"]

        yield Figure("snake train, 960 snakes", training("--seconds", 1, "--population", 960), "ns a step")
        yield Figure("snake train, 32 x 32", training("--seconds", 1, "--board", "32x32"), "ns a step")
        yield Figure("snake train", training("--generations", 200), "ns a step")
        for name, options in {"snake test": (), "snake test --record": ("--record", record)}.items():
            lines = [("snake", "test", run, "--games", count, *options) for count in (500, 5000)]
            yield from command_scaling(name, *lines)


def bench_maze_commands():
    with tempfile.TemporaryDirectory() as folder:
        run, record = Path(folder, "run.ncrun"), Path(folder, "games.jsonl")
        files = [Path(folder, f"{number}.maze") for number in range(40)]
        for file, maze in zip(files, unseen_mazes(), strict=True):
            file.write_text(maze_text(maze))
        few, many = ([word for file in files[:count] for word in ("--maze", file)] for count in (4, 40))
        training = "snake", "train", "--threads", 1, "--generations", 30, "--out", run
        command(*training)  # compiles
        yield from command_scaling("snake train, 4 mazes from files", (*training, *few), (*training, *many))
        for name, option, usual in (
            ("48 snakes in mazes", "--population", 48),
            ("150 more mazes", "--generated-mazes", 150),
        ):
            lines = [(*training, *few, option, size) for size in (usual, 10 * usual)]
            yield from command_scaling(f"snake train, {name}", *lines)
        for name, options in {"snake test in mazes": (), "snake test --record in mazes": ("--record", record)}.items():
            lines = [("snake", "test", run, *many, "--games", count, *options) for count in (500, 5000)]
            yield from command_scaling(name, *lines)


def bench_window():
    from sandbox.state.playback import Pace
    from sandbox.tabs.snake.exam_dialog import ExamDialog

    runs = {
        "10 x 10": trained(Goal(200)),
        "32 x 32": trained(Goal(seconds=3), width=32, height=32),
        "960 snakes": trained(Goal(seconds=1), population=960),
    }
    with window_with("snake") as window:
        tab = window.page.tab
        state = tab.state
        for name, run in runs.items():
            yield blocking(f"open {name}", lambda run=run: tab.session.open(run))
            yield blocking(f"jump in a game, {name}", lambda: state.seek(state.length // 2))
            yield blocking(f"inspect, {name}", lambda: state.pick(tab.arena.population.members[3]))
            state.set_playing(True)
            yield from frames(f"replay, {name}", 2)
            yield blocking(f"exam, {name}", tab.open_exam)
            for dialog in window.findChildren(ExamDialog):
                dialog.close()
        tab.state.new_run(SnakeSettings.of())
        state.start()
        yield from frames("Watch")
        state.set_pace(Pace.TURBO)
        yield from frames("Turbo")
        yield blocking("race", tab.play.trigger)
        tab.show_evolve()
        window.resize(2560, 1440)
        spin(0.5)
        state.start()
        yield from frames("Turbo at 2560 x 1440")


def bench_first_win_in_watch():
    with window_with("snake") as window:
        tab, started = window.page.tab, time.perf_counter()
        wins = []
        tab.state.won.connect(lambda: wins.append(True))
        tab.state.start()
        spin(until=lambda: wins)
        yield Figure("Watch: first perfect game", time.perf_counter() - started, "s", at_most=75)
