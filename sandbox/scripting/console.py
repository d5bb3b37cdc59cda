"""Notices and progress bars, for a terminal or a notebook. A pipe or a log file gets no bar."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from sandbox.training.snapshot import Snapshot

Update = Callable[[float | None, str], None]

_BAR_WIDTH, _REDRAW_SECONDS = 30, 0.1
_loaded_games: set[str] = set()


def warn(text: str) -> None:
    click.echo(f"neurocade: {text}", err=True)


def progress_bar(title: str, quiet: bool) -> contextlib.AbstractContextManager[Update]:
    """Yields `update(fraction or None, text)`. The bar goes away at the end."""
    if not quiet and _is_notebook():
        return _notebook_bar(title)
    if not quiet and sys.stderr and sys.stderr.isatty():
        return _terminal_bar(title)
    return contextlib.nullcontext(lambda fraction, text: None)


def load_kernels(game: str, quiet: bool, only_for: "Snapshot | None" = None) -> None:
    """So that no compiling is ever counted as training. With `only_for`, it leaves out what that run does not need."""
    from sandbox import games

    if game in _loaded_games:
        return
    with progress_bar("Compiling, once only", quiet or games.is_compiled(game)) as update:
        if only_for and games.GAMES[game].later_warm_up:
            for part in games.PARTS:
                games.warm_up(game, update, part)
            only_for.game.load_kernels(only_for.settings, only_for.levels)
        else:
            games.warm_up(game, update)
            _loaded_games.add(game)


def _is_notebook() -> bool:
    if "IPython" not in sys.modules:
        return False
    from rich.console import Console

    return Console().is_jupyter


@contextlib.contextmanager
def _terminal_bar(title: str) -> Iterator[Update]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = TextColumn(title, markup=False), BarColumn(), TextColumn("{task.description}", markup=False)
    # What a user's bot prints appears above the bar, unless it is meant for a file.
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task("", total=None)
        yield lambda fraction, text: bar.update(
            task, total=None if fraction is None else 1, completed=fraction or 0, description=text
        )


@contextlib.contextmanager
def _notebook_bar(title: str) -> Iterator[Update]:
    """One line of text, written over itself: rich's bar would need widgets, and an extension to show them."""
    width, due = 0, 0.0

    def update(fraction: float | None, text: str) -> None:
        nonlocal width, due
        if time.monotonic() >= due:
            line = f"{title} {'█' * round(_BAR_WIDTH * min(fraction or 0, 1)):░<{_BAR_WIDTH}} {text}".ljust(width)
            width, due = len(line), time.monotonic() + _REDRAW_SECONDS
            print(f"\r{line}", end="", flush=True)

    try:
        yield update
    finally:
        if width:
            print(f"\r{' ' * width}\r", end="", flush=True)
