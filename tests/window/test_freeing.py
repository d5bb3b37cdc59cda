"""What closes is freed: a window with its tabs, and each dialog."""

import gc
import weakref

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QDialog, QProgressDialog, QWidget

from sandbox import games
from sandbox.state.event import Event
from sandbox.ui.modes import ModeSwitch
from sandbox.ui.tasks import Worker, observe
from sandbox.window.main_window import MainWindow


def survivors(references):
    """Returns the class of each object that is still there once Qt and Python have cleared up."""
    for _ in range(3):  # what one deletes may be all that kept the other's garbage
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
    return sorted(type(each()).__name__ for each in references if each() is not None)


def use(tab, qtbot):
    for condition in tab.self_test():
        qtbot.waitUntil(lambda condition=condition: bool(condition()), timeout=120_000)


def our_parts(window):
    """Returns a weak reference to the window, and to every Qt object of our own classes within it."""
    parts = (window, *window.findChildren(QObject))
    return [weakref.ref(each) for each in parts if type(each).__module__.startswith(("sandbox", "editors"))]


@pytest.mark.parametrize("name", games.GAMES)
def test_a_closed_window_is_freed_with_all_of_its_tab(qtbot, name):
    games.warm_up(name)
    window = MainWindow(preload=False)
    try:
        window.show()
        window.tabs.setCurrentWidget(window.pages[name])
        qtbot.waitUntil(lambda: window.page.tab is not None, timeout=60_000)
        use(window.page.tab, qtbot)
        references = our_parts(window)
    finally:
        window.close_regardless()
        window.deleteLater()
        window = None
    assert len(references) > 10 and survivors(references) == []


def commands_in(menu):
    for command in menu.actions():
        yield from commands_in(command.menu()) if command.menu() else [command]


def open_and_close(window, command, qtbot):
    """Returns weak references to the dialogs that the command opened."""
    command.trigger()
    qtbot.waitUntil(lambda: not any(each.busy for each in window.findChildren(Worker)), timeout=120_000)
    references = [weakref.ref(dialog) for dialog in window.findChildren(QDialog)]
    qtbot.waitUntil(lambda: not window.findChild(QProgressDialog))  # it goes by itself
    for dialog in window.findChildren(QDialog):
        dialog.reject()
    return references


@pytest.mark.parametrize("name", games.GAMES)
def test_every_dialog_in_the_menus_is_freed_when_it_closes(open_window, qtbot, name):
    window = open_window(name)
    use(window.page.tab, qtbot)
    switch = window.page.tab.findChild(ModeSwitch)
    references, tried = [], set()
    for mode in switch.commands if switch else [QAction()]:
        mode.trigger()
        for command in list(commands_in(window.menus)):
            opens_dialog = command.text().endswith("…") or command.text().startswith(("About", "Exam", "Explain"))
            if opens_dialog and command.isEnabled() and command.isVisible() and command not in tried:
                tried.add(command)
                references += open_and_close(window, command, qtbot)
                assert survivors(references) == [], command.text()
    assert len(references) >= 3


def test_an_observer_hears_an_event_only_while_its_owner_lives(qapp):
    event, heard, owner = Event[int](), [], QWidget()
    observe(event, owner, lambda number, owner=owner: heard.append(number))
    event.emit(1)
    reference = weakref.ref(owner)
    owner.deleteLater()
    del owner
    assert survivors([reference]) == []
    event.emit(2)
    assert heard == [1]


def test_an_observer_can_leave_during_an_event_without_another_missing_it():
    event, heard = Event[()](), []

    def once():
        heard.append("once")
        event.disconnect(once)

    event.connect(once)
    event.connect(lambda: heard.append("always"))
    event.emit()
    event.emit()
    assert heard == ["once", "always", "always"]
