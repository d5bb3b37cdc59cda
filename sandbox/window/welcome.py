"""The first view: one click starts any game or a guided experiment."""

import math
import pkgutil
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QSizePolicy, QWidget

from editors.level.painting.figures import round_corners
from sandbox import games
from sandbox.state.experiment import Experiment
from sandbox.tabs import TABS
from sandbox.tabs.experiments import EXPERIMENTS, LESSONS
from sandbox.ui import theme
from sandbox.ui.pictures import painted
from sandbox.ui.widgets import button, column, holder, label, panel, row, scrolling

_CARDS_ACROSS, _CARD_GAP, _CARD_MARGIN = 4, 16, 8
_ROOMY_HEIGHT = 600
_BESIDE_A_TITLE = 38  # an experiment's icon and margins
_GAME_LIST = "\n".join(f"- **{info.title}** (Ctrl+{key}): {info.pitch}" for key, info in enumerate(TABS.values(), 1))

HELP = f"""
# Neurocade

Games about small networks that learn. Nothing here needs the internet, and everything you do is kept for you.

{_GAME_LIST}

A **guided experiment** sets up a run and tells you what to look for. Ctrl+0 returns here, and F1 explains any tab.

## Words

- **Network**: a few connected nodes that turn what a creature senses into what it does.
- **Generation**: every creature has a go, the better ones breed, and their changed copies replace the rest.
- **Mutation**: a small random change to a copy.
- **Fitness**: the score by which creatures are ranked.
- **Champion**: the best creature so far.
- **Seed**: a number that fixes all chance, so that a run can be repeated exactly.
- **Overfitting**: learning the examples by heart, and failing on anything new.
"""


class Poster(QWidget):
    clicked = Signal()

    def __init__(self, paint: Callable[[QPainter, QSize], None]) -> None:
        super().__init__()
        self._paint, self._picture = paint, QImage()
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumHeight(64)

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


class Welcome(QWidget):
    started = Signal(str)
    experiment_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.start_buttons: dict[str, QPushButton] = {}
        self.experiment_buttons = {each.title: self._experiment(each) for each in EXPERIMENTS}
        self.lesson_buttons = {each.title: self._lesson(each) for each in LESSONS}
        self._pitches: list[QLabel] = []
        self._title = label("Neurocade")
        pitch = label("Build levels, watch small networks evolve to beat them, and play a game about training one.")
        self._cards = QGridLayout()
        self._cards.setSpacing(_CARD_GAP)
        across = math.ceil(len(TABS) / math.ceil(len(TABS) / _CARDS_ACROSS))
        for index, name in enumerate(TABS):
            self._cards.addWidget(self._card(name), *divmod(index, across))
            self._cards.setColumnStretch(index % across, 1)
        self._experiments = row(*self.experiment_buttons.values(), gap=theme.PAD)
        self._layout = column(
            column(self._title, pitch, *(label(problem, "error", wrap=True) for problem in games.PROBLEMS), gap=2),
            (self._cards, 1),
            column(
                label("Guided experiments", "heading"),
                self._experiments,
                row(label("Lessons in SorcerAI's Lab", "hint"), *((each, 1) for each in self.lesson_buttons.values())),
            ),
        )
        self.setLayout(column(scrolling(holder(self._layout))))  # it scrolls only with many games on a small screen
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_roomy = self.height() >= _ROOMY_HEIGHT
        side = max(self.width() // 24, (self.width() - 2100) // 2) if is_roomy else _CARD_GAP
        top = max(20, (self.height() - 620) * 3 // 10) if is_roomy else theme.GAP
        self._layout.setContentsMargins(side, top, side, top + 8)
        self._layout.setSpacing(20 if is_roomy else theme.PAD)
        self._title.setStyleSheet(f"font-size: {max(theme.HUGE, self.height() // 22)}px; font-weight: 700")
        self._share_experiments(self.width() - 2 * side)
        # As tall as the longest, so that the pictures end on one line.
        width = (self.width() - 2 * side) // self._cards.columnCount() - _CARD_GAP - 2 * (_CARD_MARGIN + theme.GAP)
        room, wrap = QRect(0, 0, width, 0), Qt.TextFlag.TextWordWrap
        height = max(each.fontMetrics().boundingRect(room, wrap, each.text()).height() for each in self._pitches)
        for each in self._pitches:
            each.setFixedHeight(height + theme.GAP)

    def _share_experiments(self, width: int) -> None:
        """Equally, unless that would cut a title short. A question has two lines."""
        bold, plain = (QFontMetrics(font).horizontalAdvance for font in (theme.font(bold=True), theme.font()))
        needed = [max(bold(each.title), plain(each.question) // 2) + _BESIDE_A_TITLE for each in EXPERIMENTS]
        for index, own in enumerate(needed):
            self._experiments.setStretch(index, 1 if (max(needed) + theme.PAD) * len(needed) <= width else own)

    def _card(self, name: str) -> QWidget:
        info, manifest, start = TABS[name], games.GAMES[name], partial(self.started.emit, name)
        poster = Poster(partial(pkgutil.resolve_name(manifest.poster), accent=info.accent))
        poster.clicked.connect(start)
        poster.setAccessibleName(f"A picture of {info.title}")
        go = self.start_buttons[name] = button(manifest.invitation, info.pitch, start, "play", primary=True)
        go.setMinimumHeight(36)
        pitch = label(info.pitch, wrap=True)
        self._pitches.append(pitch)
        pitch.setAlignment(Qt.AlignmentFlag.AlignTop)
        text = column(label(info.title, "title"), pitch, go, margin=theme.GAP)
        card = panel((poster, 1), text, margin=_CARD_MARGIN)
        card.setStyleSheet(theme.accent_sheet(info.accent))
        return card

    def _lesson(self, lesson: Experiment) -> QPushButton:
        result = button(lesson.title, lesson.question, partial(self.experiment_chosen.emit, lesson))
        result.setIcon(theme.icon(TABS[lesson.game].icon, TABS[lesson.game].accent))
        return result

    def _experiment(self, experiment: Experiment) -> QPushButton:
        info = TABS[experiment.game]
        result = button("", experiment.look_for, partial(self.experiment_chosen.emit, experiment))
        result.setAccessibleName(experiment.title)
        result.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        symbol, title = QLabel(), label(experiment.title)
        symbol.setPixmap(theme.icon(info.icon, info.accent).pixmap(16))
        title.setFont(theme.font(bold=True))
        text = column(row(symbol, (title, 1)), label(experiment.question, "hint", True), None, gap=4)
        text.setContentsMargins(_CARD_MARGIN, 12, _CARD_MARGIN, 12)
        result.setLayout(text)
        result.setStyleSheet("QPushButton { min-height: 66px; }")
        return result
