from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QToolButton

from sandbox.tabs.gde.evolve.exam import Exam


def test_classic_and_dash_levels_are_counted_apart(open_window, qtbot):
    tab = open_window("gde").page.tab
    tab.state.step()
    (button,) = (each for each in tab.findChildren(QToolButton) if each.isVisible() and each.accessibleName() == "Exam")
    qtbot.waitUntil(button.isEnabled, timeout=60_000)
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: isinstance(QApplication.activeModalWidget(), Exam), timeout=60_000)
    exam = QApplication.activeModalWidget()
    for name in ("classic", "Dash"):
        won = [result.won for result in exam.results if result.level.rules == name.lower()]
        assert won and f" {sum(won)} of {len(won)} {name} levels" in exam.summary.text()
    assert exam.hint.text().startswith("That includes")
    exam.close()
    unseen = [replace(result, was_trained_on=False) for result in exam.results]
    assert Exam(tab, "Sight reader", unseen, print).hint.text().startswith("It trained on none of them.")
