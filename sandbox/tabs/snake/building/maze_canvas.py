"""The editing surface of a maze: the whole board, with its traps marked."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import replace

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap

from editors.level.surface import Surface
from editors.level.tools import OFF_GRID_HINT, Eraser, Pointer, Selector
from editors.level.viewport import Viewport
from editors.maze.maze_document import MazeDocument
from editors.maze.maze_level import cell_at, cells_of, maze_of
from editors.maze.start_tool import StartPlacer
from levels.maze import Maze, Place
from levels.maze_traps import pocket_cells, unreachable_cells
from levels.model import CELL
from sandbox.tabs.snake.art import (
    SKIN,
    Grid,
    paint_apple,
    paint_cross,
    paint_floor,
    paint_snake,
    paint_walls,
    stroke,
    text_scale,
)
from sandbox.tabs.snake.scene import BoardState
from sandbox.ui import theme

_MARGIN, _HEADER, _FOOTER = 14, 40, 34
_Align = Qt.AlignmentFlag


class MazeCanvas(Surface):
    fine_nudge = CELL
    document: MazeDocument

    def __init__(self, document: MazeDocument) -> None:
        super().__init__(document)
        self.live_game: Callable[[], BoardState | None] = lambda: None
        self._floor, self._still = QPixmap(), QPixmap()
        self._floor_for: object = None
        self._still_for: Maze | None = None
        self.document_changed.connect(self.fit)

    @property
    def maze(self) -> Maze:
        """The maze includes the stroke under way."""
        return maze_of(self.level)

    @property
    def grid(self) -> Grid:
        whole = QRectF(self.rect())
        area = whole.adjusted(_MARGIN, _HEADER * text_scale(whole), -_MARGIN, -_FOOTER * text_scale(whole))
        return Grid.fitting(self.maze.size, area, self.devicePixelRatioF())

    @property
    def target(self) -> Pointer:
        return self.pointer or Pointer(self.maze.width * CELL / 2, self.maze.height * CELL / 2)

    def look(self, view: Viewport) -> None:
        """Always at the whole board."""
        grid, height = self.grid, self.height()
        scale = grid.side / CELL
        self.view = Viewport(-grid.left / scale, (grid.area.bottom() - height) / scale, scale, self.width(), height)
        self.pointer = self.pointer and self._allowed(self.pointer)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.tool is Selector or self.grid.area.contains(event.position()):
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if not (self._stroke or self.grid.area.contains(event.position())):
            self.pointer = None

    def paintEvent(self, event: QPaintEvent) -> None:
        grid, maze = self.grid, self.maze
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still_picture(grid, maze))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            start = BoardState.at_start(maze)
            if game := self.live_game():
                _outline_start(painter, grid, start)
                paint_snake(painter, grid, game, SKIN, lambda: paint_apple(painter, grid, game.apple))
            else:
                paint_snake(painter, grid, start, SKIN, lambda: None)
            self._paint_mirrors(painter, grid)
            self._paint_tool(painter, grid)
            self._paint_words(painter)

    def _allowed(self, pointer: Pointer) -> Pointer:
        x, y = (min(max(at, 1), cells * CELL - 1) for at, cells in zip(pointer.point, self.maze.size, strict=True))
        return replace(pointer, x=x, y=y, off_grid=False)

    def _still_picture(self, grid: Grid, maze: Maze) -> QPixmap:
        ratio, window = self.devicePixelRatioF(), self.palette().window().color()
        if self._floor_for != (wanted := (self.size(), ratio, grid, window)):
            self._floor, self._floor_for, self._still_for = QPixmap(self.size() * ratio), wanted, None
            self._floor.setDevicePixelRatio(ratio)
            self._floor.fill(window)
            with QPainter(self._floor) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                theme.paint_backdrop(painter, self.rect())
                paint_floor(painter, grid, theme.GREEN)
        if self._still_for != maze:
            self._still, self._still_for = self._floor.copy(), maze
            with QPainter(self._still) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                _paint_traps(painter, grid, maze)
                paint_walls(painter, grid, maze.wall_rows, theme.GREEN)
        return self._still

    def _paint_mirrors(self, painter: QPainter, grid: Grid) -> None:
        area, middle = grid.area.adjusted(-8, -8, 8, 8), grid.area.center()
        painter.setPen(QPen(theme.faded(theme.CYAN, 0.7), 1.2, Qt.PenStyle.DashLine))
        if self.document.symmetry.across:
            painter.drawLine(QLineF(middle.x(), area.top(), middle.x(), area.bottom()))
        if self.document.symmetry.down:
            painter.drawLine(QLineF(area.left(), middle.y(), area.right(), middle.y()))

    def _paint_tool(self, painter: QPainter, grid: Grid) -> None:
        _tint(painter, grid, cells_of(self.document.selection, self.maze.height), theme.faded(theme.CYAN, 0.45))
        if self._stroke and self._stroke.frame:
            painter.setPen(QPen(theme.INK, 1, Qt.PenStyle.DashLine))
            painter.setBrush(theme.faded(theme.INK, 0.07))
            painter.drawRect(QRectF(*(self.view.point(*corner) for corner in self._stroke.frame)).normalized())
        elif self.pointer:
            cell, colour = (
                cell_at(*self.pointer.point, self.maze.height),
                theme.RED if self.tool is Eraser else theme.INK,
            )
            painter.setBrush(theme.faded(colour, 0.15))
            for each in [cell] if self.tool in (StartPlacer, Selector) else self.document.with_mirror_images([cell]):
                painter.setPen(QPen(theme.faded(colour, 0.8 if each == cell else 0.35), 1.5))
                painter.drawRoundedRect(grid.square(each), 2, 2)

    def _paint_words(self, painter: QPainter) -> None:
        area, maze = QRectF(self.rect()).adjusted(_MARGIN, 9, -_MARGIN, -7), self.maze
        scale = text_scale(QRectF(self.rect()))
        painter.setFont(theme.font(round(theme.SMALL * scale), bold=True))
        header = QRectF(area.left(), area.top(), area.width(), 18 * scale)
        for text, colour in [(self._news, theme.INK)] if self._news else reversed(findings(maze)):
            header.setRight(_write(painter, header, _Align.AlignRight, text, colour).left() - _MARGIN)
        footer = QRectF(area.left(), area.bottom() - 16 * scale, area.width(), 16 * scale)
        place = f"{maze.width} × {maze.height}"
        if self.pointer:
            x, y = cell_at(*self.pointer.point, maze.height)
            place = f"column {x + 1}, row {y + 1}"
        footer.setRight(_write(painter, footer, _Align.AlignRight, place, theme.MUTED).left() - _MARGIN)
        hint = self.tool.hint if maze.walls or not self.tool.places else self.document.pieces.invitation
        _write(painter, footer, _Align.AlignLeft, hint.removesuffix(OFF_GRID_HINT), theme.MUTED)
        painter.setFont(theme.font(round(theme.BODY * scale), bold=True))
        _write(painter, header, _Align.AlignLeft, maze.name, theme.INK)


def findings(maze: Maze) -> list[tuple[str, QColor]]:
    """Each finding has the colour of its cells."""
    unreachable, pockets = map(len, _traps(maze))
    found = [
        (f"× {_cells(unreachable)} out of reach", theme.RED, unreachable),
        (f"● {_cells(pockets)} in a pocket", theme.GOLD, pockets),
    ]
    return [(text, colour) for text, colour, count in found if count] or [("No traps", theme.GREEN)]


@functools.lru_cache(2)
def _traps(maze: Maze) -> tuple[frozenset[Place], frozenset[Place]]:
    return unreachable_cells(maze), pocket_cells(maze)


def _cells(count: int) -> str:
    return f"{count:,} cell{'s' * (count != 1)}"


def _paint_traps(painter: QPainter, grid: Grid, maze: Maze) -> None:
    """Shapes tell the two apart, as well as colours."""
    unreachable, pockets = _traps(maze)
    _tint(painter, grid, unreachable, theme.faded(theme.RED, 0.2))
    _tint(painter, grid, pockets, theme.faded(theme.GOLD, 0.2))
    pen = stroke(theme.RED, max(grid.side * 0.05, 1))
    for cell in unreachable:
        paint_cross(painter, grid.centre(*cell), grid.side * 0.14, pen)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.GOLD)
    for cell in pockets:
        painter.drawEllipse(grid.square(cell, 0.24))


def _outline_start(painter: QPainter, grid: Grid, start: BoardState) -> None:
    """While a snake plays, a second one at the start would look like a rival."""
    head, tail = (grid.square((x, y)) for x, y in start.body[[0, -1]].tolist())
    inset = grid.side * 0.16
    radius = grid.side / 2 - inset
    painter.setPen(QPen(theme.faded(theme.GREEN, 0.5), max(grid.side * 0.02, 1), Qt.PenStyle.DashLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(head.united(tail).adjusted(inset, inset, -inset, -inset), radius, radius)
    painter.drawEllipse(head.center(), radius / 3, radius / 3)


def _tint(painter: QPainter, grid: Grid, cells: Iterable[Place], colour: QColor) -> None:
    for cell in cells:
        painter.fillRect(grid.square(cell), colour)


def _write(painter: QPainter, line: QRectF, side: Qt.AlignmentFlag, text: str, colour: QColor) -> QRectF:
    painter.setPen(colour)
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(line.width()))
    return painter.drawText(line, side | _Align.AlignVCenter, text)
