import pytest
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPalette, QScreen
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QHeaderView,
    QScrollBar,
    QTabBar,
    QTextBrowser,
    QWidget,
)

from sandbox import games
from sandbox.tabs import TABS
from sandbox.tabs.experiments import EXPERIMENTS
from sandbox.ui.notices import notice_of
from sandbox.window.main_window import MainWindow
from tests.drop_kit import drop

LEFT = Qt.MouseButton.LeftButton
LONG = 60_000
CONTROLS = (QAbstractButton, QAbstractItemView, QAbstractSlider, QAbstractSpinBox, QComboBox)


def test_a_first_start_shows_the_welcome_view_and_loads_no_game(open_window):
    window = open_window()
    assert window.welcome.isVisible() and not any(page.tab for page in window.pages.values())


@pytest.mark.parametrize("name", ["gde", "snake"])
def test_one_click_starts_evolution(open_window, qtbot, name):
    games.warm_up(name)
    window = open_window()
    qtbot.mouseClick(window.welcome.start_buttons[name], LEFT)
    qtbot.waitUntil(lambda: bool(window.page.tab and window.page.tab.state.tick > 0), timeout=LONG)
    assert window.page.name == name and window.page.tab.state.playback.trains


@pytest.mark.parametrize("experiment", [each for each in EXPERIMENTS if not each.raced], ids=lambda each: each.title)
def test_an_experiment_sets_itself_up_and_says_what_to_look_for(open_window, qtbot, experiment):
    games.warm_up(experiment.game)
    window = open_window()
    qtbot.mouseClick(window.welcome.experiment_buttons[experiment.title], LEFT)
    qtbot.waitUntil(lambda: bool(window.page.tab and window.page.tab.session.snapshot.generation), timeout=LONG)
    settings = window.page.tab.session.snapshot.settings.values()
    assert settings == {**settings, "preset": experiment.preset, **experiment.changes}
    assert window.page.guide_text.isVisible() and window.page.guide_text.text() == experiment.look_for
    assert window.minimumSizeHint().height() <= 720

    window.tabs.setCurrentWidget(window.welcome)
    qtbot.mouseClick(window.welcome.start_buttons[experiment.game], LEFT)
    qtbot.waitUntil(window.page.guide.isHidden, timeout=LONG)
    run = window.page.tab.session.snapshot
    first_preset = next(iter(run.settings.presets))
    assert run.settings == run.settings.of(first_preset, seed=run.settings.seed) and len(run.levels) <= 1


@pytest.mark.parametrize("name", TABS)
def test_a_tab_fits_explains_itself_and_names_its_controls(open_window, qtbot, name):
    window = open_window(name)
    assert window.minimumSizeHint().width() <= 1280 and window.minimumSizeHint().height() <= 690
    for control in window.findChildren(QWidget):
        is_part = isinstance(control, QScrollBar | QHeaderView) or isinstance(control.parent(), QTabBar)
        if isinstance(control, CONTROLS) and control.isVisible() and not is_part:
            assert control.accessibleName() and control.toolTip(), control
            assert control.focusPolicy() & Qt.FocusPolicy.TabFocus, control.accessibleName()
    qtbot.keyClick(window, Qt.Key.Key_F1)
    assert TABS[name].title in window.findChild(QDialog).findChild(QTextBrowser).toPlainText()


@pytest.mark.parametrize("name", TABS)
def test_a_window_that_was_large_can_be_small_again(open_window, qtbot, name):
    window = open_window(name)
    for size in ((2560, 1440), (1280, 720)):
        window.resize(*size)
        for view in (window.welcome, window.pages[name]):
            window.tabs.setCurrentWidget(view)
            qtbot.wait(20)
        assert window.size().toTuple() == size


def test_keys_switch_tabs_and_menus_follow(open_window, qtbot):
    window = open_window("gde")
    for key, has_run_menu in ((Qt.Key.Key_0, False), (Qt.Key.Key_1, True)):
        qtbot.keyClick(window, key, Qt.KeyboardModifier.ControlModifier)
        assert ("&Run" in [each.text() for each in window.menus.actions()]) == has_run_menu


def test_a_dropped_level_opens_and_is_recent_and_the_tab_comes_back(open_window, qtbot, tmp_path):
    games.warm_up("gde")
    window, path = open_window(), tmp_path / "<b>née & co.gdat"
    path.write_text("x,y,triangle,flipped\n425,0,1,0\n")
    assert not drop(window, "https://example.invalid/level.gdat") and drop(window, path)
    qtbot.waitUntil(lambda: bool(window.page and window.page.tab), timeout=LONG)
    qtbot.waitUntil(lambda: window.page.tab.edit_mode.level.name == path.stem)
    window.close()

    again = open_window()
    assert again.page.name == "gde"
    again.menus.recent.aboutToShow.emit()
    assert again.menus.recent.actions()[0].text() == str(path).replace("&", "&&")


def test_a_missing_file_is_named(open_window, qtbot, tmp_path):
    window = open_window()
    window.open_file(tmp_path / "gone.gdat")
    qtbot.waitUntil(notice_of(window).isVisible, timeout=LONG)
    assert "gone.gdat" in notice_of(window).message.text()


def test_the_colour_scheme_can_be_chosen(open_window):
    _, light, dark = open_window().menus.schemes.actions()
    for command, is_light in ((light, True), (dark, False)):
        command.trigger()
        assert (QApplication.palette().color(QPalette.ColorRole.Window).lightness() > 128) == is_light


def test_a_first_start_compiles_in_another_process_with_progress(open_window, qtbot, monkeypatch):
    games.warm_up("sorcerai")
    monkeypatch.setattr(games, "is_compiled", lambda name: False)
    window = open_window()
    with qtbot.waitSignal(window.loader.progressed, timeout=LONG):
        window.tabs.setCurrentWidget(window.pages["sorcerai"])
    assert "Compiling" in window.page.status.text()
    qtbot.waitUntil(lambda: window.page.tab is not None, timeout=LONG)


def test_a_tab_opens_before_its_later_kernels_are_compiled_in_the_background(open_window, qtbot, monkeypatch):
    games.warm_up("gde")
    monkeypatch.setattr(games, "is_compiled", lambda name: False)
    window, has_tab_at = open_window(), {}
    window.loader.progressed.connect(lambda _, step: has_tab_at.setdefault(step, bool(window.pages["gde"].tab)))
    window.tabs.setCurrentWidget(window.pages["gde"])
    qtbot.waitUntil(lambda: "evolution with memory" in has_tab_at, timeout=LONG)
    assert (has_tab_at["evolution"], has_tab_at["Dash evolution"]) == (False, True)


def test_an_experiments_plot_stays_when_its_note_takes_room(open_window, qtbot):
    experiment = next(each for each in EXPERIMENTS if each.plot == "Diversity")
    window = open_window("snake")
    tab = window.page.tab
    assert tab.side_panels.shown == ["Network", "Plots"]
    window.welcome.experiment_buttons[experiment.title].click()
    qtbot.waitUntil(window.page.guide.isVisible, timeout=LONG)
    window.resize(1280, 670)
    qtbot.waitUntil(lambda: len(tab.side_panels.shown) == 1)
    assert [plot.title for plot in tab.plots if plot.isVisible()] == ["Diversity"]


def test_only_the_tab_on_screen_is_lit_and_in_its_own_colour(open_window):
    def colours():
        picture = window.tabs.tabBar().grab().toImage()
        columns = range(window.tabs.tabBar().tabRect(2).center().x(), picture.width())  # past Snake's icon
        return {picture.pixel(x, y) for x in columns for y in range(picture.height())}

    window, green = open_window("snake"), TABS["snake"].accent.rgb()
    height = window.tabs.tabBar().height()
    assert green in colours() and TABS["gde"].accent.rgb() not in colours()
    window.tabs.setCurrentWidget(window.welcome)
    assert green not in colours() and window.tabs.tabBar().sizeHint().height() == height


def test_a_first_start_on_a_large_screen_takes_much_of_it_and_a_chosen_size_is_kept(qtbot, monkeypatch):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda screen: QRect(0, 0, 2560, 1440))
    monkeypatch.setattr(QScreen, "availableSize", lambda screen: QSize(2560, 1440))
    for is_first in (True, False):
        window = MainWindow(preload=False)
        qtbot.addWidget(window)
        window.show_within_screen()
        assert (window.width() > 1700) == is_first
        window.resize(1000, 600)
        window.close()


def test_the_view_menu_goes_to_a_game_and_names_its_commands(open_window):
    window = open_window("snake")
    view = next(each.menu() for each in window.menus.actions() if each.text() == "&View")
    assert {"Go to", "One step back", "One step on", "Back to the leader"} <= {each.text() for each in view.actions()}
    window.menus.games.actions()[0].trigger()
    assert window.tabs.currentWidget() is window.welcome


@pytest.mark.parametrize("steps", [1, 4, 12])
def test_it_closes_cleanly_while_a_tab_is_half_built(open_window, qtbot, monkeypatch, steps):
    games.warm_up("gde")
    window = open_window()
    page = window.pages["gde"]
    monkeypatch.setattr(page._step_timer, "start", lambda: None)
    with qtbot.waitSignal(window.loader.ready, timeout=60_000):
        window.tabs.setCurrentWidget(page)
    for _ in range(steps):
        page._take_step()
    assert not page.tab
    assert window.close() and window.has_closed
