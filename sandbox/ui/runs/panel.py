"""The list of kept runs."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from sandbox.ui.widgets import column, label


class RunsPanel(QWidget):
    def __init__(self, tab: QWidget) -> None:
        super().__init__()
        self.commands: list[QAction | None] = []
        self.setLayout(column(label("Runs", "heading"), None))
