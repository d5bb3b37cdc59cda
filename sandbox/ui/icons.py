"""Material Design icons. qtawesome would draw the glyph anew at every paint, which adds up to 10 ms a window."""

import functools

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QIconEngine, QPainter, QPalette, QPixmap


class Glyph(QIconEngine):
    """Without a colour, it takes that of the frame's text, and so follows the scheme."""

    def __init__(self, name: str, colour: QColor | None) -> None:
        super().__init__()
        self._name, self._colour = name, colour

    def clone(self) -> "Glyph":
        return Glyph(self._name, self._colour)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        is_disabled = mode == QIcon.Mode.Disabled
        group = QPalette.ColorGroup.Disabled if is_disabled else QPalette.ColorGroup.Active
        text = QGuiApplication.palette().color(group, QPalette.ColorRole.Text)
        colour = text if is_disabled or self._colour is None else self._colour
        return _drawn(self._name, colour.rgba(), size.width(), size.height())

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        painter.drawPixmap(rect, self.pixmap(rect.size() * painter.device().devicePixelRatio(), mode, state))


@functools.lru_cache(maxsize=512)
def _drawn(name: str, rgba: int, width: int, height: int) -> QPixmap:
    import qtawesome

    glyph: QIcon = qtawesome.icon(f"mdi6.{name}", color=QColor.fromRgba(rgba))
    return glyph.pixmap(QSize(width, height), 1.0)
