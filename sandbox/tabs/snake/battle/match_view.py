"""The widget that shows a match."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from sandbox.games.snake.battle.position import Position
from sandbox.sound.effects import Sound
from sandbox.tabs.snake.battle.picture import MatchMoment, grid_in, paint_match, paint_still
from sandbox.ui.sound import play_sound
from sandbox.ui.widgets import described

LEGEND = (
    "A snake's territory is the tinted cells that it can reach before any rival. The bar on its card is its health, "
    "which falls each turn until it eats."
)


def play_turn(view: QWidget, before: Position, after: Position, seat: int) -> None:
    """Any snake's end is heard, and the meals of the one in `seat`."""
    if len(after.snakes[seat].body) > len(before.snakes[seat].body):
        play_sound(view, Sound.APPLE)
    if len(after.living) < len(before.living):
        play_sound(view, Sound.DEATH)


class MatchView(QWidget):
    def __init__(self, name: str, tip: str) -> None:
        super().__init__()
        described(self, name, f"{tip} {LEGEND}")
        self.moment = MatchMoment()
        self._still = QPixmap()
        self.setMinimumSize(300, 230)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(520, 520)

    def show_moment(self, moment: MatchMoment) -> None:
        self.moment = moment
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area, ratio = QRectF(self.rect()), self.devicePixelRatioF()
        grid = grid_in(area, ratio)
        if (self._still.size(), self._still.devicePixelRatio()) != (self.size() * ratio, ratio):
            self._still = QPixmap(self.size() * ratio)
            self._still.setDevicePixelRatio(ratio)
            self._still.fill(Qt.GlobalColor.transparent)
            with QPainter(self._still) as painter:
                paint_still(painter, area, grid)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still)
            paint_match(painter, area, grid, self.moment)
