"""Asking for a file, a name or consent. Nothing here blocks: answers come through a callback."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import cast

from PySide6.QtCore import QSize, QStandardPaths, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QHeaderView,
    QInputDialog,
    QMessageBox,
    QTreeView,
    QWidget,
)

from sandbox.storage.places import file_stem
from sandbox.storage.preferences import recall, remember
from sandbox.ui.screen import fit_to_screen
from sandbox.ui.widgets import Part, column

_USUAL_FOLDER = "last_folder"
_USUAL_WINDOW = QSize(1600, 900)  # Dialogs have their own sizes in any window up to this.
_WIDEST_FORM = 680  # A dialog this narrow holds a few fields, which gain nothing from more room.
_FILE_DIALOG_SIZE = QSize(760, 460)


def growth_in(widget: QWidget) -> float:
    """Says how many times their own size the dialogs of that widget's main window are."""
    window = widget.window()
    while owner := window.parentWidget():
        window = owner.window()
    return max(min(window.width() / _USUAL_WINDOW.width(), window.height() / _USUAL_WINDOW.height()), 1)


class Dialog(QDialog):
    """A column of parts above a Close button, deleted when it closes. It grows with a large window."""

    def __init__(self, parent: QWidget, title: str, size: tuple[int, int]) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(QSize(*size) * (growth_in(parent) if size[0] > _WIDEST_FORM else 1))
        fit_to_screen(self)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.buttons.rejected.connect(self.reject)

    @property
    def owner(self) -> QWidget:
        """Asked of Qt: a dialog that kept the last reference to its parent would be deleted twice."""
        return cast(QWidget, self.parentWidget())

    def fill(self, *parts: Part) -> None:
        self.setLayout(column(*parts, self.buttons, margin=14, gap=10))


def ask_to_open(
    parent: QWidget, title: str, filters: str, chosen: Callable[[Path], object], folder_key: str = _USUAL_FOLDER
) -> None:
    """It starts in the folder that was last used with the same `folder_key`."""
    dialog = _file_dialog(parent, title, chosen, folder_key)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilter(filters)
    dialog.open()


def ask_to_save(
    parent: QWidget,
    title: str,
    name: str,
    kinds: dict[str, str],
    chosen: Callable[[Path], object],
    folder_key: str = _USUAL_FOLDER,
) -> None:
    """`kinds` maps each suffix, such as ".png", to its description. The first is the default."""
    suffixes = {f"{description} (*{suffix})": suffix for suffix, description in kinds.items()}
    default = next(iter(kinds))

    def complete(path: Path) -> None:
        """Not setDefaultSuffix: GNOME's dialog would check one name, and Qt then hand us another."""
        if path.name.lower().endswith(tuple(kinds)):
            chosen(path)
            return
        whole = path.with_name(path.name + suffixes.get(dialog.selectedNameFilter(), default))
        if os.path.lexists(whole):
            confirm(parent, title, f"{whole.name} already exists. Replace it?", "Replace", lambda: chosen(whole))
        else:
            chosen(whole)

    dialog = _file_dialog(parent, title, complete, folder_key)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(suffixes))
    dialog.selectFile(file_stem(name) + (default if len(kinds) == 1 else ""))  # else the chosen kind decides
    dialog.open()


def open_next_in(folder: Path) -> None:
    """File > Open will start there."""
    remember(_USUAL_FOLDER, str(folder))


def confirm(parent: QWidget, title: str, question: str, verb: str, agreed: Callable[[], object]) -> None:
    """Enter and Escape both cancel."""
    box = QMessageBox(QMessageBox.Icon.Question, title, question, QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    box.addButton(verb, QMessageBox.ButtonRole.AcceptRole)
    box.accepted.connect(agreed)
    box.open()


def ask_for_text(parent: QWidget, title: str, prompt: str, text: str, entered: Callable[[str], object]) -> None:
    dialog = QInputDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    dialog.setLabelText(prompt)
    dialog.setTextValue(text)
    dialog.textValueSelected.connect(lambda value: entered(value.strip()))
    dialog.open()


def _file_dialog(parent: QWidget, title: str, chosen: Callable[[Path], object], folder_key: str) -> QFileDialog:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = recall(folder_key, str, documents), documents
    folder = next((each for each in folders if Path(each).is_dir()), str(Path.home()))
    dialog = QFileDialog(parent, title, folder)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.resize(_FILE_DIALOG_SIZE * growth_in(parent))
    fit_to_screen(dialog)
    if files := dialog.findChild(QTreeView):  # The system's own dialog has none.
        files.header().setStretchLastSection(False)
        files.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        files.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def accept(name: str) -> None:
        remember(folder_key, str(Path(name).parent))
        chosen(Path(name))

    dialog.fileSelected.connect(accept)
    return dialog
