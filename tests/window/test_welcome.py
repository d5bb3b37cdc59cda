"""Each card of the welcome view gets to what it shows with one click."""

import pytest
from PySide6.QtCore import Qt

from sandbox import games
from sandbox.tabs.gde.state import Mode

LONG = 120_000


@pytest.fixture
def click(open_window, qtbot):
    window = open_window()

    def click(name, game):
        games.warm_up(game)
        window.tabs.setCurrentWidget(window.welcome)
        qtbot.mouseClick(window.welcome.start_buttons[name], Qt.MouseButton.LeftButton)
        qtbot.waitUntil(lambda: bool(window.page.tab), timeout=LONG)
        assert window.page.name == game
        return window.page.tab

    return click


def test_dash_and_classic_each_evolve_on_a_level_of_their_own(click, qtbot):
    for name, level in (("dash", "Grand Tour"), ("gde", "Neon Run")):
        state = click(name, "gde").state
        qtbot.waitUntil(lambda s=state, name=level: s.run.subject == name and s.run.generation > 0, timeout=LONG)
        assert state.level.name == level and state.mode is Mode.EVOLVE and state.playback.trains


@pytest.mark.parametrize(("name", "rules"), [("build", "dash"), ("build classic", "classic")])
def test_your_own_level_is_dash_with_classic_beside_it(click, qtbot, name, rules):
    state = click(name, "gde").state
    qtbot.waitUntil(lambda: state.mode is Mode.BUILD, timeout=LONG)
    assert (state.level.name, state.level.rules, len(state.level.obstacles)) == ("Untitled", rules, 0)


def test_the_sight_reader_plays_without_any_training(click, qtbot):
    state = click("read", "gde").state
    qtbot.waitUntil(lambda: state.mode is Mode.READ and state.tick > 0, timeout=LONG)
    assert state.level.name == "Grand Tour" and state.run.generation == 0


def test_battles_begin(click, qtbot):
    state = click("battle", "battle").state
    qtbot.waitUntil(lambda: state.run.generation > 0, timeout=LONG)


def test_a_new_run_is_a_journey(click):
    tab = click("journey", "sorcerai")
    assert tab.screen_shown is tab.setup and tab.setup.mode == "journey"


def test_a_card_names_its_tab_unless_it_has_the_same_name(open_window):
    cards = open_window().welcome.cards
    told = {next(iter(card.buttons)): card.whereabouts.text() for card in cards if card.whereabouts.isVisible()}
    assert told["dash"] == "in the GDE tab" and told["battle"] == "in the Snake tab" and "snake" not in told
