"""Messages that float over the window and never block it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from sandbox.ui import theme
from sandbox.ui.game_layout import GameLayout
from sandbox.ui.widgets import action, button, label, row, tool_button

BRIEF_MS = 5000
_WIDTH = 660
_LEAST_WIDTH = 270  # besides its offers
_BELOW_TOOLS = 132  # and below an experiment's note


class Offer(NamedTuple):
    text: str
    tip: str
    run: Callable[[], object]


class Notice(QFrame):
    """One for each window. It keeps off the side panels, and a passing message never hides an error."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setObjectName("notice")
        self.is_error = False
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.message.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._symbol = QLabel()
        self._offers = row()
        self._timer = QTimer(self, singleShot=True, interval=BRIEF_MS)
        self._timer.timeout.connect(self.hide)
        dismiss = tool_button(action(self, "Dismiss", "Close this message", self.hide, icon="close"))
        self.setLayout(row(self._symbol, (self.message, 1), self._offers, dismiss, margin=theme.PAD, gap=theme.PAD))
        window.installEventFilter(self)
        self.hide()

    def say(self, text: str, is_error: bool, offers: Sequence[Offer], stays: bool) -> None:
        if self.isVisible() and self.is_error and not (is_error or offers or stays):
            return
        self.is_error = is_error
        colour = theme.RED if is_error else theme.CYAN
        self.setStyleSheet(
            f"#notice {{ background: palette(button); border: 1px solid {colour.name()}; border-radius: 8px; }}"
        )
        self._symbol.setPixmap(theme.icon("alert-circle" if is_error else "information", colour).pixmap(20))
        self.message.setText(text)
        self.setAccessibleName(text)
        while item := self._offers.takeAt(0):
            if old := item.widget():
                old.hide()
                old.deleteLater()
        for offer in offers:
            self._offer(offer)
        self._timer.stop()
        if not (is_error or offers or stays):
            self._timer.start()
        self.show()
        self.raise_()
        self._place()

    def leave_behind(self) -> None:
        """On a change of tab. An error stays until it is dismissed."""
        if self.is_error:
            self._place()
        else:
            self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and not self.isHidden():
            self._place()
        return False

    def _offer(self, offer: Offer) -> None:
        def accept() -> None:
            self.hide()
            offer.run()

        offered = button(offer.text, offer.tip, accept)
        self._offers.addWidget(offered)
        offered.show()

    def _place(self) -> None:
        window, offers = self.window(), self._offers.sizeHint().width()
        wanted = self.message.fontMetrics().horizontalAdvance(self.message.text()) + 110
        stage, widest = self._stage(), window.width() - 2 * theme.PAD
        room = max(stage.width() - 2 * theme.PAD, _LEAST_WIDTH + offers)
        width = min(min(wanted, _WIDTH) + offers, room, widest)
        if self.heightForWidth(width) > window.height() - _BELOW_TOOLS:
            width = widest
        height = min(self.heightForWidth(width), window.height() - 2 * theme.PAD)
        top = min(_BELOW_TOOLS, window.height() - height - theme.PAD)
        self.setGeometry(max(stage.center().x() - width // 2, theme.PAD), top, width, height)

    def _stage(self) -> QRect:
        """Returns where the game is, and follows it from now on. A page without side panels is all stage."""
        window = self.window()
        for layout in window.findChildren(GameLayout):
            if layout.game.isVisible():
                layout.game.installEventFilter(self)
                return QRect(layout.game.mapTo(window, QPoint()), layout.game.size())
        return window.rect()


def notice_of(widget: QWidget) -> Notice:
    window = widget.window()
    return window.findChild(Notice, options=Qt.FindChildOption.FindDirectChildrenOnly) or Notice(window)


def inform(widget: QWidget, text: str, *offers: Offer, stays: bool = False) -> None:
    """Fades by itself, unless it `stays` or offers something."""
    notice_of(widget).say(text, False, offers, stays)


def complain(widget: QWidget, text: str, *offers: Offer) -> None:
    notice_of(widget).say(text, True, offers, True)
