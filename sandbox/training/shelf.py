"""The user's kept runs: one folder for each game, one file for each run."""

import contextlib
import functools
import secrets
import time
from dataclasses import dataclass
from pathlib import Path

from sandbox.storage.atomic import sweep_drafts
from sandbox.storage.claims import Claim
from sandbox.storage.errors import UserError
from sandbox.storage.places import data_folder
from sandbox.training.runfile import RUN_SUFFIX, Header, read_header

AUTOSAVE_SECONDS = 4.0
TRIVIAL_SECONDS = 2.0
TRIVIAL_RUNS_KEPT = 10


@dataclass(frozen=True)
class KeptRun:
    path: Path
    saved: float
    header: Header

    @property
    def is_trivial(self) -> bool:
        """Unnamed, untouched by hand, and quicker to train again than to look for."""
        return not self.header.name and not self.header.edits and self.header.seconds < TRIVIAL_SECONDS


def runs_folder(game: str) -> Path:
    return data_folder() / "runs" / game


def new_run_path(game: str) -> Path:
    return runs_folder(game) / f"{time.strftime('%Y-%m-%d_%H%M%S')}_{secrets.token_hex(3)}{RUN_SUFFIX}"


def kept_runs(game: str) -> list[KeptRun]:
    """Newest first. A file that cannot be read is left alone and not listed."""
    runs = []
    for path in runs_folder(game).glob(f"*{RUN_SUFFIX}"):
        with contextlib.suppress(UserError, OSError):
            status = path.stat()
            runs.append(_kept_run(path, status.st_mtime, status.st_size))
    return sorted(runs, key=lambda run: (run.header.created, run.saved), reverse=True)


def tidy(game: str) -> None:
    """Removes all but the newest trivial runs, except those that are open somewhere."""
    sweep_drafts(runs_folder(game))
    trivial = sorted((run for run in kept_runs(game) if run.is_trivial), key=lambda run: run.saved, reverse=True)
    for run in trivial[TRIVIAL_RUNS_KEPT:]:
        claim = Claim(run.path)
        if claim.take():
            with contextlib.suppress(OSError):
                run.path.unlink()
            claim.release()


@functools.lru_cache(maxsize=4096)
def _kept_run(path: Path, saved: float, size: int) -> KeptRun:
    return KeptRun(path, saved, read_header(path))
