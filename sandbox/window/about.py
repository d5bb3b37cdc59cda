"""The About box: version, credits and licences."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QStackedWidget, QWidget

from sandbox import __version__
from sandbox.ui import theme
from sandbox.ui.dialogs import Dialog
from sandbox.ui.tasks import Worker
from sandbox.ui.widgets import button, choice, column, described, holder, label, panel, row
from sandbox.window.licences import all_licences, terms

_ICON_SIZE = 104
_CREDITS = {
    "marko213": "GDE, the platformer whose cubes evolve networks of logic gates.",
    "carykh": "The rule that picks which cubes survive, from evolutionMATH2.",
    "Marc Kletz": "The experiment in evolving networks that play Snake.",
    "Oskar Lazar": "SorcerAI, the game about choosing what a model learns from.",
}


class About(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About Neurocade", (660, 440))
        self.licence_choice = choice("Licence", "Choose whose licence to read", {})
        self.licence_text = described(QPlainTextEdit(readOnly=True), "Licence text", "The terms, in full")
        self.licence_text.setFont(theme.font(theme.SMALL))
        self.licence_text.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.licence_text.setTabChangesFocus(True)
        self.licence_choice.currentIndexChanged.connect(self._show_licence)
        self._pages = QStackedWidget()
        self._pages.addWidget(_credits())
        self._pages.addWidget(panel(self.licence_choice, self.licence_text))
        self.turn = button("Licences", "Switch between the credits and the licences", self._turn_page)
        self.turn.setAutoDefault(False)
        self.buttons.addButton(self.turn, self.buttons.ButtonRole.HelpRole)
        self._reader = Worker(self)
        self.fill(_banner(self.devicePixelRatio()), (self._pages, 1))

    def _turn_page(self) -> None:
        to_licences = self._pages.currentIndex() == 0
        self._pages.setCurrentIndex(int(to_licences))
        self.turn.setText("Credits" if to_licences else "Licences")
        self.turn.setAccessibleName(self.turn.text())
        if to_licences and not self.licence_choice.count() and not self._reader.busy:
            self._reader.submit(all_licences, self._list_licences)

    def _list_licences(self, licences: dict[str, str]) -> None:
        for name, text in licences.items():
            self.licence_choice.addItem(name, text)

    def _show_licence(self) -> None:
        self.licence_text.setPlainText(self.licence_choice.currentData())


def show_about(parent: QWidget) -> None:
    About(parent).show()


def _banner(pixel_ratio: float) -> QWidget:
    icon = label()
    size = QSize(_ICON_SIZE, _ICON_SIZE)
    icon.setPixmap(QIcon(str(theme.ART / "neurocade.svg")).pixmap(size, pixel_ratio))
    name = label("Neurocade")
    name.setFont(theme.font(theme.HUGE, bold=True))
    pitch = label("Build levels, watch small networks evolve to beat them, and play at training one.", wrap=True)
    version = label(f"Version {__version__}. {terms()}", "hint", wrap=True)
    version.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return holder(row(icon, (column(None, name, pitch, version, None, gap=4), 1), margin=4, gap=18))


def _credits() -> QWidget:
    grid = QGridLayout()
    grid.setHorizontalSpacing(24)
    grid.setVerticalSpacing(12)
    grid.setContentsMargins(0, theme.PAD, 0, theme.PAD)
    grid.setColumnStretch(1, 1)
    for line, (person, work) in enumerate(_CREDITS.items()):
        name = label(person)
        name.setFont(theme.font(bold=True))
        grid.addWidget(name, line, 0)
        grid.addWidget(label(work, wrap=True), line, 1)
    libraries = "Built with Python, Qt and PySide6 (under the LGPL 3), pyqtgraph, NumPy, Numba, LLVM and FFmpeg."
    heading = label("Rebuilt from the designs of", "heading")
    return panel(heading, (grid, 1), label(libraries, "hint", wrap=True), margin=18)
