"""The kept runs beside a game, and the commands on them."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QItemSelectionModel, QModelIndex, QObject, QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QWidget

from sandbox.state.replay_state import ReplayState
from sandbox.ui.runs.commands import Host, RunCommands
from sandbox.ui.runs.grouping import ListedRun, name_of
from sandbox.ui.runs.run_files import RunFiles
from sandbox.ui.runs.run_list import ENTER_KEYS, RunList
from sandbox.ui.widgets import action, column, holder, label, row, submenu, tool_button, tooltip

_PROBLEMS_SHOWN = 8
_BUTTON_WIDTH = 27  # five and the heading fit the narrowest panel
_SELECTING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class RunsPanel(QWidget):
    """It is short, so its one row of tools gives way to the search field, or to the tools for several runs."""

    def __init__(self, tab: Host) -> None:
        super().__init__()
        assert isinstance(tab, QWidget)
        self._session = session = tab.session
        self._is_stale = self._must_select_open_run = True
        self.kept = RunFiles(tab, session)
        self._chosen = [session.path]
        self.on_open = RunCommands(tab, tab, self.kept, lambda: [session.path])
        self.on_chosen = RunCommands(self, tab, self.kept, lambda: self._chosen)
        self.open = action(
            self, "Open", "Make this the open run", lambda: tab.open_run(self._chosen[0]), icon="folder-open"
        )
        tip = "Find runs by name, level or setting"
        self.find_runs = action(self, "Search runs", tip, self._begin_search, icon="magnify")
        on_open = self.on_open
        self.commands = [on_open.compare, on_open.sweep, None, on_open.share.menuAction()]
        others = [each for each in on_open.listed if not each or each not in self.commands]
        self.commands.append(submenu(tab, "This run", others).menuAction())
        self._keys = {
            **dict.fromkeys(ENTER_KEYS, self.open),
            **dict.fromkeys((Qt.Key.Key_Delete, Qt.Key.Key_Backspace), self.on_chosen.trash),
            Qt.Key.Key_F2: self.on_chosen.rename,
        }

        self.list = RunList(self.kept, "Click a run to open it. Shift+click selects several. Right-click for more.")
        self.list.setSelectionMode(RunList.SelectionMode.ExtendedSelection)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a plain click leaves the keys with the game
        self.problems = label(role="error", wrap=True)
        self.problems.hide()
        self.unlisted = label(role="hint", wrap=True)
        self.unlisted.hide()
        self._lay_out()

        for each in (self.list, self.list.search):
            each.installEventFilter(self)
        self.list.picked.connect(self._follow_selection)
        self.list.clicked.connect(self._open_clicked)
        self.list.customContextMenuRequested.connect(self._offer_for_selection)
        self.kept.listed.connect(self._show_listing)
        self.list.rows.modelReset.connect(self._follow_rows)
        session.replaced.connect(self._select_open_run)
        session.replaced.connect(self._name_unlisted_run)
        session.saved.connect(self._name_unlisted_run)
        session.saved.connect(self._refresh)
        session.save_failed.connect(self._refresh)

    def keep_results_back(self, state: ReplayState) -> None:
        """The open run's card then says no more than the replay has shown."""
        self.kept.told = lambda: state.told
        state.revealed.connect(self._catch_up)

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate and watched is self.list:
            self._refresh()  # the command line or another copy of the app may have been at work
        elif event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self._show_tools()
        if not (isinstance(event, QKeyEvent) and (command := self._command_for(event, watched is self.list))):
            return False
        event.accept()  # or the same key in an editor's menu would win
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            self._chosen = self.list.selected or self._chosen
            command.trigger()
        return True

    def _lay_out(self) -> None:
        more = action(self, "More", "Rename, share and more, for the open run", self._offer_more, icon="dots-vertical")
        self._more, on_open, on_chosen = tool_button(more), self.on_open, self.on_chosen
        buttons = [*map(tool_button, (self.find_runs, on_open.fork, on_open.compare, on_open.sweep)), self._more]
        for each in buttons:
            each.setFixedWidth(_BUTTON_WIDTH)
        self._tools = holder(row(label("Runs", "heading"), None, *buttons, gap=0))
        self._cancel = action(self, "Cancel", "Show all runs, with the open one selected", self._back_out, icon="close")
        self._select_all = action(self, "Select all", "Select every run that is shown", self.list.selectAll)
        self.count = label(role="hint")
        buttons = [tool_button(each) for each in (on_chosen.compare, on_chosen.trash, self._cancel)]
        self._tools_for_several = holder(row(self.count, None, *buttons, gap=0))
        search = self.list.search
        search.addAction(self._cancel, QLineEdit.ActionPosition.TrailingPosition)
        search.setFixedHeight(self._tools.sizeHint().height())
        tools = self._tools, search, self._tools_for_several
        self.setLayout(column(*tools, self.problems, self.unlisted, (self.list, 1), gap=2))
        search.hide()
        self._show_tools()

    def _command_for(self, event: QKeyEvent, is_in_list: bool) -> QAction | None:
        if event.key() == Qt.Key.Key_Escape and self._tools.isHidden():
            return self._cancel
        if not is_in_list:
            return None
        if event.matches(QKeySequence.StandardKey.Find):
            return self.find_runs
        if event.matches(QKeySequence.StandardKey.SelectAll):
            return self._select_all
        command = self._keys.get(Qt.Key(event.key()))
        count = len(self.list.selected) if command else 0
        return command if count == 1 or (count and command is self.on_chosen.trash) else None

    def _catch_up(self) -> None:
        if self.kept.is_behind:
            self._refresh()

    def _refresh(self) -> None:
        self._is_stale = not self.isVisible()
        if self.isVisible():
            self.kept.refresh()

    def _show_listing(self) -> None:
        problems = self.kept.problems
        self.problems.setVisible(bool(problems))
        self.problems.setText(f"{len(problems)} {'file' if len(problems) == 1 else 'files'} cannot be read.")
        self.problems.setToolTip(tooltip("\n".join(problems[:_PROBLEMS_SHOWN])))

    def _name_unlisted_run(self) -> None:
        """A run from a file elsewhere has no row to select, until it changes and a copy is kept."""
        session = self._session
        is_kept = session.path in session.unsaved or session.path.exists()
        self.unlisted.setText(f"{name_of(session.snapshot)} is open from a file. Train it to keep a copy here.")
        self.unlisted.setVisible(session.snapshot.generation > 0 and not is_kept)

    def _show_tools(self) -> None:
        count = len(self.list.selected)
        self.count.setText(f"{count:,} selected")
        self._tools_for_several.setVisible(count > 1)
        self._tools.setVisible(count < 2 and self.list.search.isHidden())

    def _follow_selection(self) -> None:
        if len(selected := self.list.selected) > 1:
            self._chosen = selected
        self._show_tools()

    def _follow_rows(self) -> None:
        if (
            self._must_select_open_run
            and self.list.rows.index_of(self._session.path).isValid()
            and not self.list.selected
        ):
            self._select_open_run()
        self._follow_selection()

    def _select_open_run(self) -> None:
        """A run that has not trained is not listed yet, and is selected when it is."""
        index = self.list.rows.index_of(self._session.path)
        self._must_select_open_run = not index.isValid()
        self.list.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.list.viewport().update()

    def _begin_search(self) -> None:
        self.list.search.show()
        self.list.search.setFocus()
        self.list.search.selectAll()

    def _back_out(self) -> None:
        if self.list.search.hasFocus():
            self.list.setFocus()
        self.list.search.clear()
        self.list.search.hide()
        self._select_open_run()

    def _open_clicked(self, index: QModelIndex) -> None:
        if QApplication.keyboardModifiers() & _SELECTING:
            self.list.setFocus()  # so that Delete works
        elif isinstance(clicked := self.list.row_at(index), ListedRun):
            self._chosen = [clicked.run.path]
            self.open.trigger()
        else:
            self.list.select([self._session.path])  # a heading, whose group has just folded

    def _offer_for_selection(self, place: QPoint) -> None:
        where, on_chosen = self.list.viewport().mapToGlobal(place), self.on_chosen
        self._chosen = self.list.selected
        if len(self._chosen) > 1:
            self._pop_up([on_chosen.compare, on_chosen.trash], where)
        elif self._chosen:
            menu = self._pop_up([self.open, None, *on_chosen.listed], where)
            menu.aboutToHide.connect(lambda: self.list.select([self._session.path]))

    def _offer_more(self) -> None:
        self._pop_up(self.on_open.listed, self._more.mapToGlobal(self._more.rect().bottomLeft()))

    def _pop_up(self, commands: Sequence[QAction | None], place: QPoint) -> QMenu:
        menu = submenu(self, "", commands)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(place)
        return menu
