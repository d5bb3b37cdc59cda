"""The first view: one click starts any game or a guided experiment."""

import functools

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from sandbox.tabs import TABS
from sandbox.ui.widgets import button, row

HELP = """
# Neurocade
"""


class Welcome(QWidget):
    started = Signal(str)
    experiment_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.start_buttons = {
            name: button(info.invitation, info.pitch, functools.partial(self.started.emit, name), "play", True)
            for name, info in TABS.items()
        }
        self.setLayout(row(*self.start_buttons.values()))
