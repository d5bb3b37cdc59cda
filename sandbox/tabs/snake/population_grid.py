"""The population as a grid of small boards, which dim as their snakes die."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QFontMetrics,
    QHelpEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QToolTip, QWidget

from sandbox.games.snake.replay import Generation, SnakeReplay
from sandbox.games.snake.rules import Fate
from sandbox.games.snake.thumbnails import draw_boards
from sandbox.tabs.snake.art import FLOOR, PERFECT_SKIN, SKIN, WALL, dimmed
from sandbox.tabs.snake.scene import BoardState, apples_text
from sandbox.ui import theme
from sandbox.ui.widgets import described, tooltip

_Align = Qt.AlignmentFlag
_MOST_BOARDS, _FEWEST_CELLS, _MOST_CELLS = 100, 9_600, 40_000
_PIXELS_A_CELL = 15  # with seams and margins, that leaves each cell three pixels a side
_WALL = theme.mixed(WALL, theme.MUTED, 0.3)
_MOST_IN_FAMILY = 10
_SHADES = 16
_HEADING, _CAPTION, _SEAM = 28, 15, 3
_EMPTY = "Every snake of a generation will play here. Click one to see inside its head."
_STEPS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


def board_palette() -> np.ndarray:
    gone = theme.mixed(theme.GRID, theme.SLATE, 0.3)
    looks = (
        (theme.SLATE, _WALL, theme.RED, theme.INK, SKIN),
        (
            FLOOR,
            theme.GRID,
            theme.mixed(theme.RED, FLOOR, 0.75),
            theme.mixed(theme.MUTED, gone, 0.5),
            dimmed(dimmed(SKIN)),
        ),
        (theme.SLATE, _WALL, theme.GOLD, theme.INK, PERFECT_SKIN),
    )
    rows = [[*plain, *(theme.mixed(*skin, shade / _SHADES) for shade in range(_SHADES))] for *plain, skin in looks]
    return np.array([[colour.rgba() for colour in row] for row in rows], np.uint32)


def standing(generation: Generation, member: int) -> str:
    """Gives a snake's standing in a word or two, if it is known."""
    rank, count = generation.ranks.get(member), generation.settings.population
    return "" if rank is None else {0: "best", count // 2: "median", count - 1: "worst"}.get(rank, f"rank {rank + 1}")


class PopulationGrid(QWidget):
    chosen = Signal(object)  # a member, or None for the leader

    def __init__(self) -> None:
        super().__init__()
        tip = "Every snake of this generation, on the same apples. Click one, or use the arrow keys, to inspect it."
        described(self, "Population", tip)
        self.generation: Generation | None = None
        self.replay: SnakeReplay | None = None
        self.members: list[int] = []
        self.selected: int | None = None
        self._parents: list[tuple[int, int]] = []  # of each member, where the family is small enough to draw
        self._palette = board_palette()
        self._laid_out_for: object = None
        self._boards: list[QRectF] = []
        self._corners, self._side, self._pixels = np.zeros((0, 2), np.int64), 1, np.zeros((1, 1), np.uint32)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(220, 200)

    def sizeHint(self) -> QSize:
        return QSize(400, 360)

    def show_generation(self, generation: Generation | None) -> None:
        self.generation, self.replay, self.members, self.selected, self._parents = generation, None, [], None, []
        if generation:
            cells = min(max(self.width() * self.height() // _PIXELS_A_CELL, _FEWEST_CELLS), _MOST_CELLS)
            self.members = generation.members(min(_MOST_BOARDS, cells // math.prod(generation.maze.size)))
            self.replay = generation.replay(self.members)
            if len(self.members) == len(generation.parents) <= _MOST_IN_FAMILY:
                self._parents = generation.parents
        self.update()

    def board_of(self, member: int) -> QRectF:
        self._lay_out()
        return self._boards[self.members.index(member)]

    def caption_of(self, member: int) -> str:
        """Where parents are known, it gives a survivor's number, or those of a child's parents."""
        first, second = (parent + 1 for parent in self._parents[member])
        full, short = (
            (f"survivor {first}", str(first)) if first == second else (f"{first} + {second}", f"{first}+{second}")
        )
        in_row = sum((one == other) == (first == second) for one, other in self._parents)
        widest = QFontMetrics(theme.font(theme.SMALL)).horizontalAdvance("survivor 0" if first == second else "0 + 0")
        return full if widest + 2 * theme.GAP <= (self.width() - 2 * theme.GAP) / in_row else short

    def member_at(self, point: QPointF) -> int | None:
        return next((member for member in self.members if self.board_of(member).contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        member = self.member_at(event.position())
        self.chosen.emit(None if member == self.selected else member)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.chosen.emit(None)
        elif event.key() in _STEPS and self.members:
            self.chosen.emit(self._next_member(QPointF(*_STEPS[Qt.Key(event.key())])))
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (member := self.member_at(QPointF(event.pos()))) is not None:
            assert self.generation and self.replay
            scene = BoardState.of_game(self.replay.games[self.members.index(member)])
            facts = f"Snake {member + 1}", standing(self.generation, member), apples_text(scene.apples), scene.ending
            QToolTip.showText(event.globalPos(), tooltip(" · ".join(filter(None, facts))), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            theme.paint_backdrop(painter, self.rect())
            self._paint_heading(painter)
            if self.replay is None:
                flags = _Align.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(30, 0, -30, 0), flags, _EMPTY)
                return
            self._lay_out()
            draw_boards(self.replay.games, self._corners, self._side, self._palette, self._pixels)
            height, width = self._pixels.shape
            boards = QImage(self._pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)
            boards.setDevicePixelRatio(self.devicePixelRatioF())
            painter.drawImage(0, 0, boards)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_family(painter)
            self._paint_marks(painter)

    def _next_member(self, step: QPointF) -> int:
        if self.selected is None:
            return self.members[0]
        here = self.board_of(self.selected)
        wanted = here.center() + step * here.width()
        offsets = {member: self.board_of(member).center() - here.center() for member in self.members}
        beyond = [member for member, offset in offsets.items() if QPointF.dotProduct(offset, step) > 1]
        return min(
            beyond, key=lambda each: (self.board_of(each).center() - wanted).manhattanLength(), default=self.selected
        )

    def _rows(self, area: QRectF, across: int, down: int) -> list[int]:
        """Returns how many boards go in each row."""
        count = len(self.members)
        if self._parents:
            survivors = sum(first == second for first, second in self._parents)
            return [survivors, count - survivors]

        def cell_size(columns: int) -> float:
            return min((area.width() / columns - _SEAM) / across, (area.height() / -(-count // columns) - _SEAM) / down)

        columns = max(range(1, count + 1), key=lambda each: (cell_size(each), count % each == 0))
        return [min(columns, count - first) for first in range(0, count, columns)]

    def _lay_out(self) -> None:
        assert self.generation
        ratio, (across, down) = self.devicePixelRatioF(), self.generation.maze.size
        wanted = self.size(), ratio, across, down, len(self.members), bool(self._parents)
        if wanted == self._laid_out_for:
            return
        self._laid_out_for = wanted
        area = QRectF(self.rect()).adjusted(theme.GAP, _HEADING, -theme.GAP, -theme.GAP)
        rows = self._rows(area, across, down)
        pitch = QPointF(area.width() / max(rows), area.height() / len(rows))
        tallest = pitch.y() - (3 * _CAPTION if self._parents else _SEAM)
        self._side = max(int(min((pitch.x() - _SEAM) / across, tallest / down) * ratio), 1)
        size = QPointF(across, down) * self._side / ratio
        if not self._parents:  # the same seam both ways, and the whole in the middle
            seam = min(pitch.x() - size.x(), pitch.y() - size.y(), 4 * _SEAM)
            pitch = size + QPointF(1, 1) * int(seam)
        corners = []
        for row, count in enumerate(rows):
            slots, step = (count, area.width() / count) if self._parents else (max(rows), pitch.x())
            top = area.center().y() + (row - (len(rows) - 1) / 2) * pitch.y() - size.y() / 2
            lefts = area.center().x() + (np.arange(count) - (slots - 1) / 2) * step - size.x() / 2
            corners += [(left, top) for left in lefts]
        self._corners = np.maximum(np.floor(np.array(corners) * ratio), 0).astype(np.int64)
        self._boards = [QRectF(x, y, size.x(), size.y()) for x, y in (self._corners / ratio).tolist()]
        self._pixels = np.zeros((math.ceil(self.height() * ratio), math.ceil(self.width() * ratio)), np.uint32)

    def _paint_heading(self, painter: QPainter) -> None:
        line = QRectF(theme.PAD, 0, self.width() - 2 * theme.PAD, _HEADING)
        painter.setFont(theme.font(bold=True))
        painter.setPen(theme.INK)
        title = painter.drawText(line, _Align.AlignVCenter, "Population")
        painter.setFont(theme.font(theme.SMALL))
        painter.setPen(theme.MUTED)
        if self.generation and self.replay:
            fates, count = self.replay.games["fate"], self.generation.settings.population
            perfect = np.count_nonzero(fates == Fate.PERFECT)
            facts = [
                f"{len(fates)} of {count:,} shown" if len(fates) < count else "",
                f"{perfect} perfect" if perfect else "",
                f"{np.count_nonzero(fates == Fate.ALIVE)} alive",
            ]
            room = round(line.width() - title.width() - theme.GAP)
            text = painter.fontMetrics().elidedText(" · ".join(filter(None, facts)), Qt.TextElideMode.ElideRight, room)
            painter.drawText(line, _Align.AlignVCenter | _Align.AlignRight, text)

    def _paint_family(self, painter: QPainter) -> None:
        for member, parents in enumerate(self._parents):
            board, is_child = self._boards[member], parents[0] != parents[1]
            caption = QRectF(board.left() - 20, board.bottom() + 2 if is_child else board.top() - _CAPTION - 2, 0, 0)
            caption.setSize(QSize(round(board.width()) + 40, _CAPTION))
            painter.setPen(theme.MUTED)
            painter.drawText(caption, _Align.AlignCenter, self.caption_of(member))
            for parent in parents if is_child else ():
                start = QPointF(self._boards[parent].center().x(), self._boards[parent].bottom() + 2)
                end = QPointF(board.center().x(), board.top() - 2)
                bend, line = QPointF(0, (end.y() - start.y()) / 2), QPainterPath(start)
                line.cubicTo(start + bend, end - bend, end)
                is_lit = self.selected in (None, member, parent)
                painter.strokePath(line, QPen(theme.faded(theme.SERIES[parent], 0.75 if is_lit else 0.15), 1))

    def _paint_marks(self, painter: QPainter) -> None:
        assert self.generation
        painter.setBrush(Qt.BrushStyle.NoBrush)
        best = next(iter(self.generation.ranks))
        for member, pen in ((best, QPen(theme.GOLD, 1)), (self.selected, QPen(theme.INK, 2))):
            if member is not None:
                painter.setPen(pen)
                painter.drawRoundedRect(self.board_of(member).adjusted(-1.5, -1.5, 1.5, 1.5), 2, 2)
        painter.setPen(theme.GOLD)
        painter.drawText(self.board_of(best).adjusted(2, -1, 0, 0), _Align.AlignTop | Qt.TextFlag.TextDontClip, "★")
        if self.hasFocus():
            painter.setPen(QPen(theme.faded(theme.GREEN, 0.6), 1))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), theme.RADIUS, theme.RADIUS)
