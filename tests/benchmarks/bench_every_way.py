"""What people bring, and the ways to learn it, from Python, by the command and in the window.

Each job is done at its usual size and at ten times that, by the clock. Python has its kernels loaded, and the
command's time includes its start. Nothing was tuned to these seeds.
"""

import gzip
import os
import time
from functools import partial
from pathlib import Path

import neurocade
from levels.files import read_level
from sandbox import games
from sandbox.state.playback import Pace
from sandbox.training.run import Goal
from tests.benchmarks.bench import Figure, command, frames, milliseconds, scaling, spin, window_with
from tests.benchmarks.bench_editor import building, is_solved
from tests.benchmarks.bench_features import dialog
from tests.bot_kit import example_file, write_bot
from tests.levels import game_file_kit as kit

SEED = 911
CELLS = 600, 6_000
LEVELS_IN_A_SAVE = 20, 200


def scratch(name):
    return Path(os.environ["NEUROCADE_HOME"], name)


def level_file(cells, rules="dash", seed=SEED):
    path = scratch(f"{seed}-{cells}.{'gmd' if rules == 'dash' else 'gdat'}")
    return path if path.exists() else neurocade.GdeLevel.generate(seed, length=cells, rules=rules).save(path)


def level_string(cells, seed):
    source = read_level(level_file(cells, seed=seed)).source
    return ";".join([source.header, *source.records, ""]).encode()


def outside_the_window(name, sizes, in_python, arguments):
    yield from scaling(f"{name}: Python", *(milliseconds(partial(in_python, size), 1) for size in sizes))
    commands = (partial(command, *arguments(size)) for size in sizes)
    yield from scaling(f"{name}: the command", *(milliseconds(each, 1) for each in commands))


def in_the_window(name, sizes, act, is_done):
    times, longest = [], 0
    for size in sizes:
        pending = [partial(act, size)]
        began = time.perf_counter()
        turns = spin(0, partial(is_done, size), lambda pending=pending: pending and pending.pop()())
        times.append(1000 * (time.perf_counter() - began))
        longest = max(longest, turns.max())
    yield from scaling(f"{name}: the window", *times)
    yield Figure(f"{name}: the window held up", longest, "ms", at_most=50)


def bench_level_files():
    packers = {
        ".gmd2": lambda string: kit.gmd2(kit.plist(kit.level_keys("Packed", string))),
        ".lvl": lambda string: gzip.compress(b"<d>%b</d>" % kit.level_keys("Packed", string)),
        ".txt": kit.packed,
    }
    with building() as (shop, _):
        before = {}

        def open_it(path):
            before[path] = shop.level
            shop.canvas.window().open_file(path)

        for number, (suffix, pack) in enumerate(packers.items()):
            files = [scratch(f"{cells}{suffix}") for cells in CELLS]
            for cells, path in zip(CELLS, files, strict=True):
                path.write_bytes(pack(level_string(cells, SEED + number)))
            yield from in_the_window(suffix, files, open_it, lambda path: shop.level is not before[path])
            spin(0, lambda: is_solved(shop))
            shop.open_bundled("First Jump")
            yield from outside_the_window(
                f"{suffix}, solved too",
                files,
                lambda path: neurocade.GdeLevel.load(path).solve(),
                lambda path: ("gde", "solve", path),
            )


def bench_saves():
    string = level_string(CELLS[0], SEED)
    saves = [scratch(f"{count}.dat") for count in LEVELS_IN_A_SAVE]
    for count, save in zip(LEVELS_IN_A_SAVE, saves, strict=True):
        levels = (kit.level_keys(f"Level {number}", string) for number in range(count))
        save.write_bytes(kit.windows_save(kit.plain_save(*levels)))
    yield from outside_the_window("listing", saves, neurocade.GdeLevel.in_save, lambda save: ("gde", "levels", save))
    with window_with("gde") as window:
        yield from in_the_window(
            "listing", saves, window.open_file, lambda _: dialog(window) and dialog(window).close()
        )


def bench_play_tester():
    games.warm_up("gde")
    files = [level_file(cells) for cells in CELLS]
    check = "a whole report"
    yield from outside_the_window(
        check, files, lambda path: neurocade.GdeLevel.load(path).check(), lambda path: ("gde", "check", path)
    )
    with building() as (shop, _):
        tester = shop.canvas.window().page.tab.play_test

        def is_done(path):
            return shop.level.name == path.stem and tester.report and tester.report.is_complete

        yield from in_the_window(check, files, shop.open_level.open_path, is_done)


def bench_macros():
    levels = {cells: neurocade.GdeLevel.load(level_file(cells)) for cells in CELLS}
    for suffix in (".gdr.json", ".gdr2"):
        macros = {cells: levels[cells].save_macro(scratch(f"{cells}{suffix}")) for cells in CELLS}
        yield from outside_the_window(
            suffix,
            CELLS,
            lambda cells, macros=macros: levels[cells].play_macro(macros[cells]),
            lambda cells, macros=macros: ("gde", "play", level_file(cells), "--jumps", macros[cells]),
        )
    with window_with("gde") as window:

        def drop_both(cells):
            window.open_file(level_file(cells))
            window.open_file(macros[cells])

        def is_watched(_):
            viewer = dialog(window)
            return viewer and viewer.moment.maximum() > 1 and viewer.close()

        yield from in_the_window(f"{suffix}, with its level", CELLS, drop_both, is_watched)


def trained_every_way(name, generations, rules, **settings):
    files = [level_file(cells, rules) for cells in (200, 2_000)]
    options = [word for key, value in settings.items() for word in (f"--{key}", value)]

    def in_python(path):
        neurocade.GdeRun(path, **settings).train(generations=generations, keep_going=True, threads=1, progress=False)

    def arguments(path):
        return "gde", "train", path, *options, "--generations", generations, "--keep-going", "--threads", 1

    yield from outside_the_window(name, files, in_python, arguments)
    with window_with("gde") as window:
        tab = window.page.tab

        def start(path):
            tab.state.new_run(tab.state.game.settings_type.of(**settings), (read_level(path),))
            tab.session.pursue(Goal(generations))

        yield from in_the_window(name, files, start, lambda _: tab.session.snapshot.generation >= generations)
        tab.state.set_pace(Pace.TURBO)
        yield from frames(f"{name}: Turbo on the larger", 3)


def bench_learners():
    games.warm_up("gde")
    yield from trained_every_way("Evolve, classic", 2_000, "classic", preset="evolve")
    yield from trained_every_way("Evolve, Dash", 20, "dash", preset="evolve")
    for learner in ("strategy", "neat", "ppo"):
        yield from trained_every_way(learner, 10, "dash", learner=learner)


def bench_bots():
    games.warm_up("snake")
    games.warm_up("battle")
    snake = write_bot(scratch(""), example_file("snake").source, "snake.py")
    yield from outside_the_window(
        "50 games of Snake",
        (50, 500),
        lambda count: neurocade.play_snake(snake, games=count, seed=SEED, progress=False),
        lambda count: ("snake", "test", "--player", snake, "--games", count, "--seed", SEED),
    )
    fighter = write_bot(scratch(""), example_file("battle").source, "fighter.py")
    yield from outside_the_window(
        "20 battles",
        (20, 200),
        lambda count: neurocade.play_battles(fighter, games=count, seed=SEED, progress=False),
        lambda count: ("battle", "test", fighter, "--against", "careful", "--games", count, "--seed", SEED),
    )
    for game in ("gde", "snake", "battle"):
        with window_with(game) as window:
            window.page.tab.bots.create(scratch(f"new_{game}.py"))
            yield from frames(f"{game}: a new bot is examined and plays", 3)


def bench_gym():
    def in_python(count):
        run.test(games=count, seed=SEED, progress=False)

    run = neurocade.GymRun("CartPole-v1", learner="neat", seed=SEED).train(generations=30, progress=False)
    path = run.save(scratch("cart.ncrun"))
    yield from outside_the_window("20 episodes", (20, 200), in_python, lambda n: ("gym", "test", path, "--games", n))
    with window_with("gym") as window:
        window.page.tab.state.set_pace(Pace.TURBO)
        yield from frames("Turbo", 3)
