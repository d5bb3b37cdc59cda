"""What the window needs of a tab."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from sandbox.state.experiment import Experiment
from sandbox.storage.errors import UserError

Menus = dict[str, Sequence[QAction | None]]
"""From a menu's title ("File", "Edit", "View" or one of the tab's own) to its actions. None is a separator."""

Steps = Iterator[None]
"""Work that yields after each step, so that the window can draw and answer in between."""

SelfTest = Iterator[Callable[[], object]]
"""Yields conditions. The window runs on until each is true."""


class Tab(QWidget):
    """The window builds a tab once its kernels are loaded, and then calls `assemble` and `restore`."""

    file_used = Signal(Path)  # for the recent files
    menus_changed = Signal()
    theatre_changed = Signal()
    experiment_changed = Signal(object)  # the Experiment that the open run is, or None

    help_text = ""  # Markdown, for F1

    @property
    def is_theatre(self) -> bool:
        """Whether it wants the whole window."""
        return False

    def assemble(self) -> Steps:
        """Makes and nests the tab's widgets, which would take too long for one turn of the event loop."""
        yield from ()

    def take_game_switch(self, switch: QWidget) -> None:
        """A game that shares its tab shows the switch between them, first among its tools."""
        raise NotImplementedError

    def menus(self) -> Menus:
        return {}

    def restore(self) -> None:
        """Brings back the work that was open."""

    def open_file(self, path: Path) -> None:
        raise UserError(f"{path} is not a file that this tab opens.")

    def open_bot(self, path: Path) -> None:
        """Asks whether to run it. It is apart from `open_file`, which also reopens what was remembered."""
        raise UserError(f"This tab cannot run {path.name}.")

    def quick_start(self) -> None:
        """The welcome view's one click: something worth watching or playing starts at once."""

    def start_experiment(self, experiment: Experiment) -> None:
        raise NotImplementedError

    def self_test(self) -> SelfTest:
        """Trains and plays briefly."""
        raise NotImplementedError

    def save_work(self) -> None:
        """Called before closing. Raises UserError if something exists only in memory; the user may then stay."""

    def shut_down(self) -> None:
        """Stops every timer and thread."""
