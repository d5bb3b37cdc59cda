"""What `train` and `resume` do for every game: progress, autosave, Ctrl-C and the report."""

import contextlib
import math
import signal
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from sandbox.cli.output import load_kernels, print_results, progress_bar
from sandbox.storage.claims import Claim
from sandbox.storage.errors import UserError
from sandbox.training import shelf
from sandbox.training.history import MAX_GENERATION
from sandbox.training.run import Goal
from sandbox.training.runfile import save_run
from sandbox.training.snapshot import Snapshot
from sandbox.training.trainer import Trainer

DEFAULT_SECONDS = 60.0


def train_and_report(
    start: Snapshot,
    generations: int | None,
    seconds: float | None,
    threads: int,
    out: Path | None,
    as_json: bool,
    keep_going: bool = False,
    default_seconds: float = DEFAULT_SECONDS,
) -> None:
    """Without `out`, the run joins the kept runs."""
    goal = Goal(
        generation=start.generation + generations if generations else MAX_GENERATION,
        seconds=start.seconds + (seconds or (math.inf if generations else default_seconds)),
        win=start.game.stops_at_win and not keep_going and not start.won,
    )
    claim = Claim(out or shelf.new_run_path(start.game.name))
    if not claim.take():
        raise UserError(f"{out} is open in another Neurocade. Close it there, or choose another file with --out.")
    try:
        load_kernels(start.game.name, as_json)
        end = _train(start, goal, threads, claim.path, as_json)
    finally:
        claim.release()
    shelf.tidy(start.game.name)
    result = {"generations": end.generation, "seconds": end.seconds, **end.game.report(end), "run": str(claim.path)}
    print_results([result], as_json)


def _train(start: Snapshot, goal: Goal, threads: int, path: Path, quiet: bool) -> Snapshot:
    trainer, saved_at = Trainer(start, threads), time.monotonic()
    try:
        trainer.pursue(goal)
        with _on_interrupt(lambda: trainer.pursue(None)), progress_bar("Training", quiet) as update:
            while not trainer.wait(0.1):
                now = trainer.latest
                by_generations = (now.generation - start.generation) / (goal.generation - start.generation)
                by_seconds = (now.seconds - start.seconds) / (goal.seconds - start.seconds)
                text = f"generation {now.generation:,}, best {now.game.show_score(now.score)}"
                update(max(by_generations, by_seconds), text)
                if time.monotonic() - saved_at > shelf.AUTOSAVE_SECONDS:
                    saved_at = time.monotonic()
                    save_run(path, now)
            if trainer.latest.generation:
                save_run(path, trainer.latest)
    finally:
        trainer.close()
    if trainer.errors:
        raise trainer.errors[0]
    return trainer.latest


@contextlib.contextmanager
def _on_interrupt(stop: Callable[[], None]) -> Iterator[None]:
    before = {number: signal.signal(number, lambda *_: stop()) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
