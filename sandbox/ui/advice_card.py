"""A card in the corner of a view, which says why evolution is stuck and offers the way out."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from sandbox.ui import theme
from sandbox.ui.widgets import action, column, label, row, tool_button

_CHECK_MS = 1200
_WIDTH, _LEAST_WIDTH = 430, 210


class AdviceCard(QFrame):
    """`check` is called a moment after `check_soon`, however often that is."""

    def __init__(
        self, view: QWidget, check: Callable[[], object], dismiss: Callable[[], object], *buttons: QWidget
    ) -> None:
        super().__init__(view)
        self.setProperty("role", "panel")
        self._view = view
        self._clear_of: QWidget | None = None
        self._timer = QTimer(self, singleShot=True, interval=_CHECK_MS)
        self._timer.timeout.connect(check)
        self.heading, self.text = label(wrap=True), label(wrap=True)
        self.heading.setFont(theme.font(bold=True))
        self.dismiss = tool_button(action(self, "Dismiss", "Close this advice", dismiss, icon="close"))
        heading = row((self.heading, 1), self.dismiss)
        self._buttons = row(*buttons)
        self.setLayout(column(heading, self.text, row(self._buttons, None), margin=theme.PAD, gap=4))
        self.hide()
        view.installEventFilter(self)

    def say(self, heading: str, text: str) -> None:
        """Show or hide the buttons first."""
        self.heading.setText(heading)
        self.text.setText(text)
        self.show()
        self._place()

    def keep_clear_of(self, part: QWidget) -> None:
        """The card stays to the right of that part of the view, as far as there is room."""
        self._clear_of = part
        part.installEventFilter(self)

    def check_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def close_down(self) -> None:
        self._timer.stop()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        room = self._view.width() - 2 * theme.PAD - (self._clear_of.width() if self._clear_of else 0)
        width, directions = min(max(room, _LEAST_WIDTH), _WIDTH), QBoxLayout.Direction
        self._buttons.setDirection(directions.LeftToRight)
        if self._buttons.sizeHint().width() > width - 2 * theme.PAD:
            self._buttons.setDirection(directions.TopToBottom)
        width = max(width, self._buttons.sizeHint().width() + 2 * theme.PAD + 2)
        self.setGeometry(self._view.width() - width - theme.PAD, theme.PAD, width, self.heightForWidth(width))
