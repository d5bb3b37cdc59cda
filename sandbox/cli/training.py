"""What `train` and `resume` add to a run's own `train`, for every game: more ways to stop, and the report."""

import contextlib
import signal
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sandbox.cli.output import print_results

if TYPE_CHECKING:
    from neurocade import TrainingRun


def train_and_report(run: "TrainingRun", out: Path | None, as_json: bool, **given: Any) -> None:
    """Without `out`, the run joins the kept runs."""
    from sandbox.training.runs import run_store

    with _every_stop_as_ctrl_c():
        run.train(autosave=out or True, overwrite=True, progress=not as_json, **given)
    if not run.generation:
        raise click.Abort
    is_in_out = out and run.path == out.absolute()
    print_results([{**run.report(), "run": str(out if is_in_out else run.path)}], as_json)
    if out and not is_in_out and out.parent != run_store.runs_folder(run.game):
        raise click.exceptions.Exit(1)  # a script must not go on to read the file that it asked for


@contextlib.contextmanager
def _every_stop_as_ctrl_c() -> Iterator[None]:
    from sandbox.scripting.training import STOP_SIGNALS

    watched = [number for number in STOP_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]  # as under nohup
    before = {number: signal.signal(number, signal.default_int_handler) for number in watched}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
