"""What a GDE run looks like outside the window: its plots, its champion's network, its film and its family line."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtGui import QImage

from sandbox.games.gde.description import champion_of
from sandbox.tabs.gde.family import family_line as family_line
from sandbox.tabs.gde.film.director import GdeDirector
from sandbox.tabs.gde.inspector.diagram import save_brain_picture
from sandbox.training.snapshot import Snapshot
from sandbox.ui import theme
from sandbox.ui.film.saving import gif_frames
from sandbox.ui.history_plot import Band, Chart, Line
from sandbox.ui.plot import percent

FilmDirector = GdeDirector
CHARTS = (
    Chart(
        "Fitness",
        "How far creatures get. The bands hold the middle half and the middle 80% of the population.",
        (
            Band("_p10 to p90", theme.CYAN, "p10", "p90"),
            Band("_p25 to p75", theme.CYAN, "p25", "p75"),
            Line("median", theme.CYAN, "median"),
            Line("best", theme.GOLD, "score"),
            Line("unseen", theme.PINK, "unseen", dashed=True, shown_if=lambda run: run.settings.held_out > 0),
        ),
        percent,
        (0, 1),
        scores=("score", "median", "p10", "p25", "p75", "p90"),
    ),
    Chart(
        "Network size",
        "How many nodes (eyes and gates) the networks have.",
        (Line("mean", theme.CYAN, "mean_nodes"), Line("best", theme.GOLD, "nodes")),
    ),
)


def save_network(path: Path, snapshot: Snapshot) -> None:
    save_brain_picture(champion_of(snapshot), path)


def replay_frames(snapshot: Snapshot) -> Iterator[QImage]:
    return gif_frames(snapshot, GdeDirector)
