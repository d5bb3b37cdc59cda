"""The Mazes list: each card shows its maze and its size."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter

from editors.maze.maze_level import maze_of
from levels.model import Level
from sandbox.tabs.snake.building.maze_actions import MazeActions
from sandbox.tabs.snake.building.pictures import maze_picture
from sandbox.ui import theme
from sandbox.ui.building.catalogue import Entry
from sandbox.ui.building.library_list import ALL, OWN, CardLook, LibraryList
from sandbox.ui.building.open_level import OpenLevel


class MazeList(LibraryList):
    accent = theme.GREEN

    def __init__(self, open_level: OpenLevel, actions: MazeActions) -> None:
        super().__init__(open_level, actions, (actions.new, actions.generate), {ALL: "All mazes", OWN: "Yours"})

    def look_of(self, level: Level, size: QSize, ratio: float) -> CardLook:
        maze = maze_of(level)
        return CardLook(maze_picture(maze, size.height(), ratio, 6), "", caption=f"{maze.width} × {maze.height}")

    def paint_face(self, painter: QPainter, card: QRectF, entry: Entry, look: CardLook) -> float:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.NIGHT)
        painter.drawRoundedRect(card, theme.RADIUS, theme.RADIUS)
        if not look.picture:
            return card.right() - 7
        painter.drawImage(card.topRight() - QPointF(card.height(), 0), look.picture)
        painter.setPen(theme.MUTED)
        painter.drawText(card.adjusted(8, 0, 0, -6), Qt.AlignmentFlag.AlignBottom, look.caption)
        return card.right() - card.height()
