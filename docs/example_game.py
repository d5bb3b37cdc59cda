"""A whole evolving game: archers who learn where a hidden target is. Run it with `python docs/example_game.py`.

The core adds threads, history, checkpoints, saving, resuming, forking and sweeps.
"""

import tempfile
from pathlib import Path
from typing import Annotated

import numpy as np

from sandbox.training.contract import ENTRY_FIELDS, Entries, Evolution, State
from sandbox.training.run import Goal, train
from sandbox.training.runfile import load_run, save_run
from sandbox.training.settings import Effect, Option, Settings
from sandbox.training.snapshot import Snapshot
from sandbox.training.streams import new_stream, normal

TARGET = np.array([3.0, -4.0])
BULLSEYE = 0.01


class ArcherySettings(Settings, frozen=True):
    """Each declaration becomes a form field, a command-line option and a check."""

    population: Annotated[int, Option("Population", "Arrows in a volley.", 2, 1000, effect=Effect.NEW_RUN)] = 8
    wobble: Annotated[float, Option("Wobble", "How far arrows stray from the aim.", 0, 5, step=0.05)] = 0.1


class Archery(Evolution[ArcherySettings]):
    name = "archery"
    settings_type = ArcherySettings

    def __init__(self, settings: ArcherySettings, levels: tuple[()]) -> None:
        super().__init__(settings, levels)
        self.state: State = {"aim": np.zeros(2)}  # all that a run file must hold
        self.entry = np.dtype([*ENTRY_FIELDS, ("median_miss", np.float64), ("arrow", np.float64, 2)])
        self.arrows = np.zeros((settings.population, 2))  # scratch, filled anew in each generation
        self.generation = 0

    def ask(self, generation: int) -> int:
        self.generation = generation
        return self.settings.population

    def evaluate(self, first: int, last: int) -> None:
        for index in range(first, last):
            # A stream for each job makes the result the same on any number of threads.
            stream = new_stream(self.settings.seed, self.generation, index)
            self.arrows[index] = self.state["aim"] + self.settings.wobble * np.array([normal(stream), normal(stream)])

    def tell(self, generation: int, entries: Entries) -> None:
        misses = np.linalg.norm(self.arrows - TARGET, axis=1)
        best = misses.argmin()
        self.state["aim"][:] = self.arrows[best]
        score = 1 / (1 + misses[best])
        entries[0] = score, score, misses[best] < BULLSEYE, np.median(misses), self.arrows[best]


def main() -> None:
    start = Snapshot(Archery, ArcherySettings.of(seed=7))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "archery.ncrun")
        save_run(file, train(start, Goal(generation=20)))
        resumed = train(load_run(file, lambda name: Archery), Goal(win=True), threads=2)
    print(f"Bullseye in generation {resumed.generation}, at {resumed.champion['arrow'].round(2)}")


if __name__ == "__main__":
    main()
