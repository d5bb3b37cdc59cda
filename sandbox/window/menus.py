"""The menu bar: the window's own commands around those of the tab on screen."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar, QTabWidget, QWidget

from sandbox.games import GAMES
from sandbox.storage.preferences import amend, recall, remember
from sandbox.tabs import TABS
from sandbox.ui import motion, theme
from sandbox.ui.dialogs import ask_to_open
from sandbox.ui.tab import Menus, Tab
from sandbox.ui.widgets import action, add_commands, menu_text
from sandbox.window.about import show_about
from sandbox.window.help import show_help
from sandbox.window.welcome import HELP

RECENT_FILES = 10
_WIDTH = 430
_FULLEST = "File", "Edit", "View", "Run", "Creature", "Help"  # No tab has more menus.
_SCHEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}


def apply_scheme() -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    theme.apply(app, recall("scheme", str, "system"))


class MenuBar(QMenuBar):
    def __init__(
        self,
        window: QWidget,
        open_file: Callable[[Path], None],
        go_to_tab: Callable[[int], None],
        switch_commands: Sequence[QAction],
        mute: QAction,
    ) -> None:
        super().__init__(window)
        self._window, self._open_file = window, open_file
        self._help_text = HELP
        self._menus: dict[str, QMenu] = {}
        self.recent = QMenu("Open recent", self)
        self.recent.aboutToShow.connect(self._list_recent)
        keys = QKeySequence.StandardKey
        self.open = action(window, "Open…", "Open a level or a run", self._ask_to_open, keys.Open, "folder-open")
        self.quit = action(window, "Quit", "Everything is saved and comes back", window.close, "Ctrl+Q")
        self.help = action(window, "Explain this tab", "What is on screen, and the keys", self._explain, "F1")
        self.about = action(window, "About Neurocade", "Version, credits and licences", lambda: show_about(window))
        self.full_screen = action(
            window, "Full screen", "Fill the screen", self._toggle_full_screen, ("F11", keys.FullScreen)
        )
        tip = "Leave out confetti, bursts, drifting backgrounds and whatever else only decorates"
        self.reduced_motion = action(window, "Reduced motion", tip, None, checkable=True)
        self.reduced_motion.setChecked(motion.is_reduced())
        self.reduced_motion.toggled.connect(motion.set_reduced)
        self._comforts = mute, self.reduced_motion
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)
        self.about.setMenuRole(QAction.MenuRole.AboutRole)
        self.games = QMenu("Go to", self, toolTipsVisible=True)
        for index, title in enumerate(["Welcome", *(info.title for info in TABS.values())]):
            go = functools.partial(go_to_tab, index)
            self.games.addAction(action(window, title, f"Go to {title}", go, f"Ctrl+{index}"))
        self.games.addSeparator()
        self.games.addActions(switch_commands)
        self.schemes = QMenu("Colours", self)
        group = QActionGroup(self)
        for name, text in _SCHEMES.items():
            command = action(self.schemes, text, text, functools.partial(_choose_scheme, name), checkable=True)
            command.setChecked(name == recall("scheme", str, "system"))
            group.addAction(command)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        for title in _FULLEST:
            self.addMenu(self._menu(title, []))
        self.ensurePolished()
        self._fullest_width = super().sizeHint().width()
        self.show_tab(None)

    def sizeHint(self) -> QSize:
        """As wide for every tab, so that the tabs beside it never move. In a small window it gives way to them."""
        if self.isNativeMenuBar():
            return QSize(0, 0)
        needed, tabs, spare = super().sizeHint(), self.parentWidget(), _WIDTH
        if isinstance(tabs, QTabWidget):
            spare = tabs.width() - tabs.tabBar().sizeHint().width() - tabs.cornerWidget().sizeHint().width()
        return QSize(max(min(_WIDTH, spare), needed.width()), needed.height())

    @property
    def needed_width(self) -> int:
        """It is the same in every tab, so that nothing beside the menus moves."""
        return 0 if self.isNativeMenuBar() else self._fullest_width

    def show_tab(self, tab: Tab | None) -> None:
        self._help_text = tab.help_text if tab else HELP
        own: Menus = dict(tab.menus()) if tab else {}
        view = [self.games.menuAction(), *self._comforts, self.schemes.menuAction(), self.full_screen]
        menus: Menus = {
            "File": [self.open, self.recent.menuAction(), None, *own.pop("File", []), None, self.quit],
            **({"Edit": own.pop("Edit")} if "Edit" in own else {}),
            "View": [*own.pop("View", []), None, *view],
            **own,
            "Help": [self.help, self.about],
        }
        for menu in (self, *self._menus.values()):
            for command in menu.actions():
                menu.removeAction(command)  # `clear` would make PySide forget the actions of submenus
                if command.isSeparator():
                    command.deleteLater()
        for title, commands in menus.items():
            menu = self._menu(title, list(commands))
            menu.menuAction().setEnabled(bool(commands))  # An empty one stays, so that the others do not move.
            self.addMenu(menu)

    def add_recent(self, path: Path) -> None:
        amend("recent", list[str], [], lambda names: list(dict.fromkeys([str(path), *names]))[:RECENT_FILES])

    def _menu(self, title: str, commands: list[QAction | None]) -> QMenu:
        if title not in self._menus:
            self._menus[title] = QMenu(f"&{title}", self, toolTipsVisible=True)
        add_commands(self._menus[title], commands)
        return self._menus[title]

    def _list_recent(self) -> None:
        self.recent.clear()
        for name in recall("recent", list[str], []):
            self.recent.addAction(menu_text(name), functools.partial(self._open_file, Path(name)))
        if self.recent.isEmpty():
            self.recent.addAction("Files that you open appear here").setEnabled(False)

    def _ask_to_open(self) -> None:
        patterns = " ".join(f"*{suffix}" for game in GAMES.values() for suffix in game.opens)
        filters = f"Levels, macros, runs and bots ({patterns} *.ncrun *.py);;All files (*)"
        ask_to_open(self._window, "Open a level or a run", filters, self._open_file)

    def _explain(self) -> None:
        show_help(self._window, self._help_text)

    def _toggle_full_screen(self) -> None:
        self._window.setWindowState(self._window.windowState() ^ Qt.WindowState.WindowFullScreen)  # keeps Maximized

    def _follow_system(self) -> None:
        apply_scheme()


def _choose_scheme(name: str) -> None:
    remember("scheme", name)
    apply_scheme()
