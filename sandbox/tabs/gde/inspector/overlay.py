"""What a brain shows of itself over the level."""

from collections.abc import Collection
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from editors.level.viewport import Viewport
from sandbox.games.gde.brain.interface import Replay
from sandbox.tabs.gde.evolve.replay_scene import Viewpoint


class Handle(NamedTuple):
    """A person can point at this part of an overlay, and drag it."""

    id: int  # of its node
    dx: int  # px from the viewpoint
    dy: int


class Overlay:
    """This one draws nothing. A kind of brain that has something to show subclasses it."""

    def paint(
        self,
        painter: QPainter,
        view: Viewport,
        run: Replay[Any],
        tick: float,
        seen_from: Viewpoint,
        lit: Collection[int],
    ) -> None:
        """`lit` holds the ids of the nodes that the inspector is pointing out."""

    def handle_at(self, point: QPointF, view: Viewport, run: Replay[Any], seen_from: Viewpoint) -> Handle | None:
        return None
