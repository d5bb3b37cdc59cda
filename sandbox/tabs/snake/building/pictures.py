"""A maze before its game begins."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from levels.maze import Maze
from sandbox.tabs.snake.art import SKIN, Grid, paint_floor, paint_snake, paint_walls
from sandbox.tabs.snake.scene import BoardState
from sandbox.ui import theme


def paint_maze(painter: QPainter, grid: Grid, maze: Maze) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    paint_floor(painter, grid, theme.GREEN)
    paint_walls(painter, grid, maze.wall_rows, theme.GREEN)
    paint_snake(painter, grid, BoardState.at_start(maze), SKIN, lambda: None)


def maze_picture(maze: Maze, side: int, pixel_ratio: float, margin: int = 4) -> QImage:
    """Any thread may call this."""
    picture = QImage(QSize(side, side) * pixel_ratio, QImage.Format.Format_ARGB32_Premultiplied)
    picture.setDevicePixelRatio(pixel_ratio)
    picture.fill(Qt.GlobalColor.transparent)
    area = QRectF(margin, margin, side - 2 * margin, side - 2 * margin)
    with QPainter(picture) as painter:
        paint_maze(painter, Grid.fitting(maze.size, area, pixel_ratio), maze)
    return picture
