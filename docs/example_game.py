"""A whole evolving game: archers who learn where a hidden target is. Run it with `python docs/example_game.py`.

The core adds threads, history, checkpoints, saving, resuming, forking and sweeps.
docs/contributing/adding-a-game.md shows how it gets its commands and its tab.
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

    @staticmethod
    def draw(painter, run: Snapshot, row: int, moment: float) -> None:
        """Optional: paints a row of the history on 640 x 360 units, as `moment` goes from 0 to 1."""
        from PySide6.QtCore import QPointF, Qt  # here, so that training needs no Qt
        from PySide6.QtGui import QColor, QPen

        def place(point: np.ndarray) -> QPointF:
            return QPointF(230, 60) + 48 * QPointF(point[0], -point[1])

        painter.setPen(Qt.PenStyle.NoPen)
        for radius, colour in ((88, "#26325a"), (66, "#5b93ff"), (44, "#ff5d73"), (22, "#ffcd57")):
            painter.setBrush(QColor(colour))
            painter.drawEllipse(place(TARGET), radius, radius)
        *earlier, latest = (place(run.history.entry(each)["arrow"]) for each in range(max(row - 100, 0), row + 1))
        painter.setPen(QPen(QColor("#e9eefc"), 3, c=Qt.PenCapStyle.RoundCap))
        painter.drawPoints(earlier)
        tip = latest - QPointF(300, -90) * (1 - min(2 * moment, 1))  # it flies for the first half
        painter.drawLine(tip, tip - QPointF(50, -15))
        for feather in (QPointF(61, -11), QPointF(57, -24)):
            painter.drawLine(tip - QPointF(48, -14.4), tip - feather)


def main() -> None:
    start = Snapshot(Archery, ArcherySettings.of(seed=7))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "archery.ncrun")
        save_run(file, train(start, Goal(generation=20)))
        resumed = train(load_run(file, lambda name: Archery), Goal(win=True), threads=2)
    print(f"Bullseye in generation {resumed.generation}, at {resumed.champion['arrow'].round(2)}")


if __name__ == "__main__":
    main()
