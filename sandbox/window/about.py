"""The About box."""

from PySide6.QtWidgets import QWidget

from sandbox import __version__
from sandbox.ui.dialogs import Dialog
from sandbox.ui.widgets import label


def show_about(parent: QWidget) -> None:
    dialog = Dialog(parent, "About Neurocade", (420, 160))
    dialog.fill(label(f"Neurocade {__version__}", "title"), label("Free software under the MIT licence."))
    dialog.show()
