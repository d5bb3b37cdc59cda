import pytest
from PySide6.QtWidgets import QApplication

from sandbox.storage.preferences import remember
from sandbox.ui import theme


@pytest.mark.parametrize(("first", "second"), [("dark", "light"), ("light", "dark")])
def test_after_a_switch_every_panel_looks_as_if_the_window_had_started_so(open_window, qapp, qtbot, first, second):
    def looks(window):
        tab = window.page.tab
        tab.side_panels.show_alone("Settings")
        qtbot.waitUntil(tab.form.isVisible)
        QApplication.processEvents()
        return [each.grab().toImage() for each in (tab.form, tab.transport, window.menuBar())]

    remember("scheme", first)
    window, sheet = open_window("gde"), qapp.styleSheet()
    theme.apply(qapp, second)
    assert qapp.styleSheet() == sheet  # which would be slow to change
    remember("scheme", second)
    for _ in qapp.allWidgets()[::10]:
        qapp.processEvents()
    switched = looks(window)
    window.close_regardless()
    assert switched == looks(open_window("gde"))
