"""Each mode shows only what it uses, and nothing moves under the pointer."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QComboBox, QFileDialog, QToolButton

from sandbox.games import EVOLVING_GAMES
from sandbox.tabs.gde.state import Mode
from sandbox.ui import theme
from sandbox.ui.modes import ModeSwitch
from sandbox.ui.notices import complain, notice_of

SIZES = [(911, 512), (1280, 720)]
LONG = 60_000


def menus_of(window):
    """From each title to the entries that show."""
    return {
        title.text(): [each for each in title.menu().actions() if each.isVisible() and not each.isSeparator()]
        for title in window.menus.actions()
    }


def buttons_of(widget, commands):
    return [each for each in widget.findChildren(QToolButton) if each.defaultAction() in commands and each.isVisible()]


def places_of(widgets):
    return [(each.mapTo(each.window(), QPoint()).x(), each.width()) for each in widgets]


def offered_panels(tab):
    return {each.text() for each in buttons_of(tab, tab.side_panels.toggles.values())}


@pytest.mark.parametrize("name", EVOLVING_GAMES)
def test_the_run_menu_has_ten_entries_at_most_and_loses_no_command(open_window, name):
    window = open_window(name)
    entries = menus_of(window)["&Run"]
    within = [each for entry in entries for each in (entry.menu().actions() if entry.menu() else [])]
    assert len(entries) <= 10 and set(filter(None, window.page.tab.runs.on_open.listed)) <= {*entries, *within}


@pytest.mark.parametrize("name", ["gde", "snake", "battle"])
def test_play_has_nothing_of_training_and_evolve_gets_it_back(open_window, qtbot, name):
    window = open_window(name)
    tab = window.page.tab
    qtbot.keyClick(window, Qt.Key.Key_F7)
    for _ in range(2):  # Leaving the theatre view must not bring the bar back.
        tab.game_layout.theatre.trigger()
    run = tab.state.run
    qtbot.keySequence(window, "Ctrl+R")
    assert tab.state.run is run and not tab.transport.isVisible()
    assert list(menus_of(window)) == ["&File", "&View", "&Help"] and offered_panels(tab) <= {"Library", "Runs"}
    qtbot.keyClick(window, Qt.Key.Key_F6)
    qtbot.keySequence(window, "Ctrl+R")
    assert tab.state.run is not run and tab.transport.isVisible() and "Settings" in offered_panels(tab)


@pytest.mark.parametrize("name", ["gde", "snake"])
def test_build_offers_plots_only_once_there_is_something_in_them(open_window, qtbot, name):
    window = open_window(name)
    tab = window.page.tab
    qtbot.keyClick(window, Qt.Key.Key_F5)
    assert offered_panels(tab) <= {"Library", "Details"}
    tab.transport.step.trigger()
    qtbot.waitUntil(lambda: "Plots" in offered_panels(tab), timeout=LONG)
    assert tab.side_panels.shown == ["Library", "Plots"]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", ["gde", "snake", "battle"])
def test_the_modes_and_the_tabs_stay_where_they_are(open_window, qtbot, name, size):
    window = open_window(name)
    window.resize(*size)
    qtbot.wait(50)
    switch = window.page.tab.findChild(ModeSwitch)
    buttons = buttons_of(switch, switch.commands)
    watched = [*buttons, window.tabs.tabBar()]
    places = places_of(watched)
    for each in buttons:
        qtbot.mouseClick(each, Qt.MouseButton.LeftButton)
        qtbot.wait(50)
        assert places_of(watched) == places, each.text()
    window.tabs.setCurrentWidget(window.welcome)
    qtbot.wait(50)
    assert places_of(watched)[-1] == places[-1]


def test_solo_and_battle_show_only_in_snake_and_in_one_place(open_window, qtbot):
    window, places = open_window("battle"), []
    for name in ("battle", "snake"):
        window.tabs.setCurrentWidget(window.pages[name])
        qtbot.waitUntil(lambda: window.page.tab is not None, timeout=LONG)
        qtbot.wait(50)
        places.append(places_of(buttons_of(window, window.tabs.switches.values())))
    assert len(places[0]) == 2 and places[0] == places[1]
    window.tabs.setCurrentWidget(window.welcome)
    assert not buttons_of(window, window.tabs.switches.values())


def test_the_levels_name_stays_once_a_generation_has_the_title(open_window, qtbot):
    tab = open_window("gde").page.tab
    tab.state.set_mode(Mode.EVOLVE)
    tab.state.step()
    qtbot.waitUntil(lambda: tab.evolve_mode.replay.title == "Generation 1", timeout=LONG)
    assert tab.evolve_mode.replay.subtitle.startswith("Neon Run")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_file_dialogs_arrows_stand_out_from_it(open_window, qapp, scheme):
    window = open_window()
    theme.apply(qapp, scheme)
    window.menus.open.trigger()
    dialog = window.findChild(QFileDialog)
    ground = dialog.palette().window().color().lightness()
    for name in ("backButton", "forwardButton", "toParentButton"):
        picture = dialog.findChild(QToolButton, name).icon().pixmap(32).toImage()
        colours = [picture.pixelColor(x, y) for x in range(picture.width()) for y in range(picture.height())]
        assert min(abs(each.lightness() - ground) for each in colours if each.alpha() == 255) > 128
    dialog.reject()


@pytest.mark.parametrize("size", SIZES)
def test_another_method_moves_no_menu_and_its_notice_keeps_off_the_settings(open_window, qtbot, size):
    window = open_window("gde")
    window.resize(*size)
    tab = window.page.tab
    qtbot.keyClick(window, Qt.Key.Key_F6)
    tab.side_panels.choose("Settings")
    tab.state.step()
    qtbot.waitUntil(lambda: tab.state.shown.number == 1 and not tab.state.is_preparing, timeout=LONG)
    titles = list(menus_of(window))
    method = next(each for each in tab.form.findChildren(QComboBox) if each.accessibleName() == "Method")
    qtbot.keyClicks(method, "P")
    notice = notice_of(window)
    qtbot.waitUntil(lambda: "new run" in notice.message.text(), timeout=LONG)
    assert notice.geometry().right() < tab.side_panels.column.mapTo(window, QPoint()).x()
    tab.state.step()
    qtbot.waitUntil(lambda: not menus_of(window).get("&Edit"), timeout=LONG)
    assert list(menus_of(window)) == titles and not window.menus.actions()[1].isEnabled()


def test_a_notice_makes_way_for_a_panel_that_opens(open_window, qtbot):
    window = open_window("gde")
    window.resize(*SIZES[0])
    qtbot.keyClick(window, Qt.Key.Key_F7)
    panels = window.page.tab.side_panels
    complain(window, "A message that is long enough to reach across the whole of a small window, and then some more.")
    [library] = buttons_of(window, [panels.toggles["Library"]])
    qtbot.mouseClick(library, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(panels.column.isVisible)
    qtbot.waitUntil(lambda: notice_of(window).geometry().right() < panels.column.mapTo(window, QPoint()).x())
