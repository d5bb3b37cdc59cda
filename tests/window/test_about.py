import sys

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from sandbox import __version__
from sandbox.window.about import About
from sandbox.window.licences import all_licences


def open_about(open_window):
    window = open_window()
    window.menus.about.trigger()
    return window.findChild(About)


def test_it_shows_the_icon_the_version_and_the_credits(open_window):
    labels = [each for each in open_about(open_window).findChildren(QLabel) if each.isVisible()]
    text = " ".join(each.text() for each in labels)
    for expected in (__version__, "MIT", "marko213", "carykh", "Marc Kletz", "Oskar Lazar"):
        assert expected in text
    assert any(not each.pixmap().isNull() for each in labels)


def test_an_installed_app_says_that_it_is_under_the_gpl(open_window, monkeypatch):
    window = open_window()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "frozen", True, raising=False)
        window.menus.about.trigger()
    text = " ".join(each.text() for each in window.findChild(About).findChildren(QLabel))
    assert "Free software under the GPL, version 3" in text and "Free software under the MIT" not in text


def test_licences_can_be_read_in_full(open_window, qtbot):
    about = open_about(open_window)
    qtbot.mouseClick(about.turn, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: about.licence_choice.count() > 0)
    assert about.licence_text.isVisible()
    assert "Permission is hereby granted" in about.licence_text.toPlainText()
    qtbot.keyClicks(about.licence_choice, "Qt")
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in about.licence_text.toPlainText()
    qtbot.mouseClick(about.turn, Qt.MouseButton.LeftButton)
    assert not about.licence_text.isVisible()


def test_licences_cover_what_the_app_needs_and_no_development_tool():
    names = [name.split()[0].lower() for name in all_licences()]
    assert names[0] == "neurocade"
    assert {"qt", "numba", "llvmlite", "numpy", "pyqtgraph", "qtawesome", "pillow", "mdurl"} <= set(names)
    assert "pytest" not in names
