"""What there is to say of a bot's game, beside it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QPlainTextEdit, QSizePolicy, QWidget

from sandbox.games.bots.bot import BotAnswer
from sandbox.ui import theme
from sandbox.ui.bots.code_view import CodeView, code_font
from sandbox.ui.widgets import button, column, described, holder, label, row, scrolling

_WIDTHS = 264, 720
_LEAST_PRINTED_HEIGHT = 28
_IS_A_PROGRAM = "This is a program. Edit it in any text editor, and it runs at each save."
_IS_GONE = "Its file was moved, deleted or emptied, so this is its last save. Put it back, or open it again."


def live_label(height: int, role: str = "") -> QLabel:
    """Wrapped text that changes with each move. Its height is fixed, so that a change lays out nothing."""
    result = label(role=role, wrap=True)
    result.setAlignment(Qt.AlignmentFlag.AlignTop)
    result.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    result.setFixedHeight(height)
    return result


class BotCard(QFrame):
    moment_wanted = Signal()

    def __init__(self, tools: QWidget) -> None:
        """`tools` go beside its title."""
        super().__init__()
        self.setProperty("role", "panel")
        self.title = label(role="title")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.failure = label(role="error", wrap=True)
        self.verdict = label(wrap=True)
        self.verdict.setFont(theme.font(bold=True))
        self.downfall = label(wrap=True)
        self.show_me = button("Show me", "Go to the move that lost the game", self.moment_wanted.emit, "magnify")
        self.offers = row(self.show_me, None)
        self.advice = live_label(48, "hint")
        self.code = CodeView()
        self.printed = described(QPlainTextEdit(readOnly=True), "Printed", "What the bot printed for this move")
        self.printed.setFont(code_font())
        self.code.font_changed.connect(self.printed.setFont)
        self.printed.setPlaceholderText("What it prints shows here.")
        self.printed.setMinimumHeight(_LEAST_PRINTED_HEIGHT)
        self.printed.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.failure.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._inside = holder(column((self.code, 3), (self.printed, 1)))
        parts = self.failure, self.verdict, self.downfall, self.offers, self.advice, (self._inside, 99), None
        body = scrolling(holder(column(*parts)))
        self.file_note = label(_IS_A_PROGRAM, "hint", wrap=True)
        self._rows = column(row((self.title, 1), tools), self.file_note, (body, 1), margin=theme.PAD)
        self.setLayout(self._rows)
        self.setMinimumWidth(_WIDTHS[0])
        self.setMaximumWidth(_WIDTHS[1])

    def add_choices(self, choices: QWidget) -> None:
        self._rows.insertWidget(2, choices)

    def show_missing(self, is_missing: bool) -> None:
        self.file_note.setText(_IS_GONE if is_missing else _IS_A_PROGRAM)
        self.file_note.setProperty("role", "error" if is_missing else "hint")
        self.file_note.style().unpolish(self.file_note)
        self.file_note.style().polish(self.file_note)

    def tell(self, verdict: str, downfall: str = "", failure: str = "", source: str = "") -> None:
        """`source` is the bot's code, if it is a person's."""
        for part, text in ((self.verdict, verdict), (self.downfall, downfall), (self.failure, failure)):
            part.setText(text)
            part.setVisible(bool(text))
        self.show_me.setVisible(bool(downfall))
        self.advise("")
        self.code.set_source(source)
        self.printed.setMaximumHeight(_LEAST_PRINTED_HEIGHT)  # the code has the room until something is printed
        self._inside.setVisible(bool(source))

    def advise(self, advice: str) -> None:
        self.advice.setText(advice)
        self.advice.setVisible(bool(advice))

    def show_answer(self, answer: BotAnswer, is_error: bool = False) -> None:
        self.code.mark(answer.line, is_error)
        if answer.printed:
            self.printed.setMaximumHeight(self.maximumHeight())
        if answer.printed.rstrip() != self.printed.toPlainText():
            self.printed.setPlainText(answer.printed.rstrip())
