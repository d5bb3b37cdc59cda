"""The champion's family line. It stays open beside the game, so that one ancestor after another can be replayed."""

from collections.abc import Callable

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QListWidgetItem, QWidget

from sandbox.state.family import Ancestor, FamilyLine
from sandbox.ui import theme
from sandbox.ui.dialogs import Dialog
from sandbox.ui.widgets import choice_list, label

_WIDTH, _TALLEST, _INSET = 340, 640, 44


class FamilyDialog(Dialog):
    def __init__(self, owner: QWidget, line: FamilyLine, replay: Callable[[Ancestor], object]) -> None:
        window = owner.window()
        super().__init__(owner, "Family line", (_WIDTH, min(window.height() - 2 * _INSET, _TALLEST)))
        self.move(window.mapToGlobal(QPoint(window.width() - _WIDTH, _INSET)))  # clear of the replay
        self.line, self._replay = line, replay
        self.list = choice_list("Ancestors", "Choose one to replay it")
        self.list.setWordWrap(True)
        self.list.setSpacing(1)
        mark = theme.icon("hand-back-right", theme.GOLD)
        for each in line.ancestors:
            text = f"{each.name} · generation {each.generation:,} · {each.score}\n{each.change}".strip()
            item = QListWidgetItem(text, self.list)
            if each.is_marked:
                item.setIcon(mark)
        # Not on a change of the current row, which the first gets as soon as the dialog has the focus.
        self.list.itemSelectionChanged.connect(self._replay_chosen)
        marks = " A hand marks your own creature and its descendants." * any(each.is_marked for each in line.ancestors)
        self.fill(
            label(f"The line of {line.ancestors[-1].name}", "title"),
            label(f"{line.about}{marks} Choose one to replay it.", "hint", wrap=True),
            (self.list, 1),
        )

    def _replay_chosen(self) -> None:
        for index in self.list.selectedIndexes():
            self._replay(self.line.ancestors[index.row()])
