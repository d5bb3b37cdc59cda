"""What Play draws over the level: the progress bar, coins and checkpoints."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from editors.level.viewport import Viewport
from sandbox.tabs.gde.play.game import PlayedLevel
from sandbox.ui import theme

_WORDS_WIDTH = 150  # px, on either side of the progress bar
_MOST_COINS = 8  # drawn one by one


def paint_checkpoints(painter: QPainter, view: Viewport, game: PlayedLevel) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(theme.GREEN, max(2.5 * view.scale, 1)))
    painter.setBrush(theme.faded(theme.GREEN, 0.35))
    for body in (each.body for each in game.checkpoints.placed):
        _paint_diamond(painter, view.point(float(body["x"]), float(body["y"] + body["size"] / 2)), 20 * view.scale)


def paint_progress(painter: QPainter, view: Viewport, game: PlayedLevel, champion_x: float | None) -> None:
    margin = max(0.3 * view.width, _WORDS_WIDTH)
    finish, track = game.level.finish, QRectF(margin, 20, max(view.width - 2 * margin, 0), 8)

    def along(x: float) -> float:
        return track.width() * min(x / finish, 1)

    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    best, own = game.best_percent, theme.GREEN if game.is_practice else theme.CYAN
    for x, colour in ((finish, theme.GRID), (finish * best / 100, theme.MUTED.darker(140)), (game.progress, own)):
        painter.setBrush(colour)
        painter.drawRoundedRect(QRectF(track.left(), track.top(), along(x), track.height()), 4, 4)
    painter.setBrush(theme.INK)
    for checkpoint in game.checkpoints.placed:
        progress = float(game.attempt.rules.progress(checkpoint.state[:1])[0])
        _paint_diamond(painter, QPointF(track.left() + along(progress), track.center().y()), 4)
    if champion_x is not None:
        painter.fillRect(QRectF(track.left() + along(champion_x) - 1, track.top() - 4, 2, 16), theme.GOLD)
    painter.setFont(theme.font(bold=True))
    painter.setPen(theme.INK)
    text = f"{game.percent}%   best {best}%" if best else f"{game.percent}%"
    if (sure := game.sure_percent) < best:
        text = f"{game.percent}%   sure to {sure}%"
    painter.drawText(QRectF(track.right() + 12, 14, 200, 20), Qt.AlignmentFlag.AlignVCenter, text)
    count = len(game.attempt.rules.coins(game.level))
    paint_coins(painter, QPointF(track.right(), 42), 6, [number in game.coins for number in range(count)])


def paint_coins(painter: QPainter, right: QPointF, radius: float, taken: list[bool]) -> None:
    """A row that ends at `right`: a disc for each coin that is taken, and a ring for each other."""
    painter.setPen(QPen(theme.GOLD, radius / 4))
    if len(taken) > _MOST_COINS:
        box, flags = QRectF(right.x() - 100, right.y() - 10, 100, 20), Qt.AlignmentFlag
        painter.drawText(box, flags.AlignRight | flags.AlignVCenter, f"{sum(taken)}/{len(taken)}")
        return
    for place, is_taken in enumerate(reversed(taken)):
        painter.setBrush(theme.GOLD if is_taken else theme.faded(theme.NIGHT, 0.6))
        painter.drawEllipse(right - QPointF(radius * (1 + 2.8 * place), 0), radius, radius)


def _paint_diamond(painter: QPainter, centre: QPointF, half: float) -> None:
    corners = ((0, -half), (0.7 * half, 0), (0, half), (-0.7 * half, 0))
    painter.drawPolygon([centre + QPointF(*corner) for corner in corners])
