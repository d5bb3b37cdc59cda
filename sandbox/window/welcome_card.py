"""A card of the welcome view: a picture, a few words and the buttons that start it."""

import math
import pkgutil
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton, QSizePolicy, QWidget

from editors.level.painting.figures import round_corners
from sandbox.games import GAMES
from sandbox.tabs import tab_info
from sandbox.tabs.cards import Card
from sandbox.ui import theme
from sandbox.ui.pictures import painted
from sandbox.ui.widgets import button, column, label, row

_MARGIN = 8
_LEAST_WIDTH_WITH_PICTURE = 200  # where the picture lies beside the words


class Poster(QWidget):
    clicked = Signal()

    def __init__(self, paint: Callable[[QPainter, QSize], None]) -> None:
        super().__init__()
        self._paint, self._picture = paint, QImage()
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumHeight(48)

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = math.ceil(self.devicePixelRatio())
        if self._picture.size() != self.size() * ratio:
            self._picture = painted(self.size(), lambda painter: self._paint(painter, self.size()), ratio)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(0, 0, self._picture)
            round_corners(painter, self, theme.RADIUS)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()


class CardView(QFrame):
    def __init__(self, card: Card, start: Callable[[str, object], object]) -> None:
        """`start` is given the game, and what to do in its tab."""
        super().__init__()
        accent = tab_info(GAMES[card.game]).accent
        self._is_upright = True
        self.buttons: dict[str, QPushButton] = {}
        buttons = row()
        for each in card.starts:
            is_main = not self.buttons
            run = partial(start, card.game, each.errand)
            self.buttons[each.name] = button(each.text, each.tip, run, "play" * is_main, primary=is_main)
            self.buttons[each.name].setAccessibleName(f"{card.title}: {each.text}")
            buttons.addWidget(self.buttons[each.name], int(is_main))
        self._poster = Poster(partial(pkgutil.resolve_name(card.poster), accent=accent))
        self._poster.clicked.connect(self.buttons[card.starts[0].name].click)
        self._poster.setAccessibleName(f"A picture of {card.title}")
        pitch = label(card.pitch, "hint", wrap=True)
        pitch.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._title = label(card.title, "title")
        self._heading = row(self._title)
        tab = GAMES[GAMES[card.game].host or card.game].title
        self.whereabouts = label(f"in the {tab} tab", "hint")
        self._heading.addWidget(self.whereabouts, 1)
        self.whereabouts.setHidden(tab == card.title)
        self._body = column((self._poster, 2), column(self._heading, (pitch, 1), gap=2), gap=_MARGIN)
        self.setLayout(column((self._body, 1), buttons, margin=_MARGIN))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)  # so that all are as wide
        self.setProperty("role", "panel")
        self.setStyleSheet(theme.accent_sheet(accent))

    def set_upright(self, is_upright: bool) -> None:
        """The picture is above the words, or else beside them."""
        self._is_upright = is_upright
        self._body.setDirection(QBoxLayout.Direction.TopToBottom if is_upright else QBoxLayout.Direction.LeftToRight)
        self._body.setStretch(1, 0 if is_upright else 4)
        self._fit_poster()
        self._fit_heading()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_poster()
        self._fit_heading()

    def _fit_heading(self) -> None:
        """The tab's name goes under the title where it has no room beside it."""
        wanted = self._title.sizeHint().width() + theme.GAP + self.whereabouts.sizeHint().width()
        is_beside = self._is_upright and wanted <= self.width() - 2 * (_MARGIN + self.frameWidth())
        self._heading.setDirection(QBoxLayout.Direction.LeftToRight if is_beside else QBoxLayout.Direction.TopToBottom)
        self._heading.setSpacing(theme.GAP * is_beside)

    def _fit_poster(self) -> None:
        self._poster.setVisible(self._is_upright or self.width() >= _LEAST_WIDTH_WITH_PICTURE)
