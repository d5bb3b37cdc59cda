"""Battles in the real window: the switch in Snake's tab, watching, fighting and the tournament."""

import re
from dataclasses import replace

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QToolButton

from sandbox import games
from sandbox.games.snake.battle.cells import DOWN, RIGHT, UP
from sandbox.games.snake.battle.senses import SENSES
from sandbox.tabs import TABS
from sandbox.tabs.snake.battle.champion_line import champion_generation
from sandbox.tabs.snake.battle.duel_dialog import DuelDialog
from sandbox.tabs.snake.battle.picture import MatchMoment, grid_in, paint_match, verdict
from sandbox.tabs.snake.battle.tournament_dialog import DUELS, TournamentDialog
from sandbox.training.runfile import save_run
from sandbox.training.runs import run_store
from sandbox.training.runs.nicknames import nickname
from sandbox.ui.frame_clock import FrameClock
from sandbox.ui.runs.compare_dialog import CompareDialog
from sandbox.ui.runs.sweep_dialog import SweepDialog
from tests.drop_kit import drop
from tests.run_kit import HOSTILE_NAME, trained

LEFT, Key, LONG = Qt.MouseButton.LeftButton, Qt.Key, 60_000


@pytest.fixture
def tab(open_window):
    return open_window("battle").page.tab


def click(qtbot, owner, command):
    qtbot.mouseClick(next(each for each in owner.findChildren(QToolButton) if each.defaultAction() is command), LEFT)


def test_battles_share_snakes_tab_and_load_only_when_chosen(open_window, qtbot):
    games.warm_up("battle")
    window = open_window("snake")
    solo, battle, bar = window.pages["snake"], window.pages["battle"], window.tabs.tabBar()
    assert window.tabs.count() == len(TABS) + 1 and "battle" not in TABS and battle.tab is None
    click(qtbot, solo, window.tabs.switches[battle])
    qtbot.waitUntil(lambda: battle.tab is not None, timeout=LONG)
    assert window.page is battle and bar.tabText(bar.currentIndex()) == "Snake" and not solo.isVisible()
    qtbot.keyClick(window, Key.Key_Space)
    assert battle.tab.state.playback.trains and not solo.tab.state.playback.trains
    click(qtbot, battle, window.tabs.switches[solo])
    assert window.page is solo and not window.tabs.switches[battle].isChecked()


def test_a_battle_run_opens_on_its_side_of_the_switch_which_is_remembered(open_window, qtbot, tmp_path):
    games.warm_up("battle")
    save_run(tmp_path / "friend.ncrun", trained("battle"))
    window = open_window()
    window.open_file(tmp_path / "friend.ncrun")
    page = window.pages["battle"]
    qtbot.waitUntil(lambda: bool(page.tab and page.tab.state.run.generation == 25), timeout=LONG)
    assert window.page is page and window.tabs.switches[page].isChecked()
    window.close()
    assert open_window().page.name == "battle"


def test_start_shows_a_live_match(tab, qtbot):
    qtbot.mouseClick(tab.transport.start_button, LEFT)
    qtbot.waitUntil(lambda: tab.view.moment.tick > 0, timeout=LONG)
    assert tab.view.moment.match.fighters[0].name == f"Generation {tab.state.shown.number}"


def test_the_bar_names_the_champion_among_the_generations_that_the_board_has_shown(tab, qtbot, monkeypatch):
    monkeypatch.setattr(FrameClock, "run", lambda clock: None)
    state = tab.state
    qtbot.mouseClick(tab.transport.start_button, LEFT)
    for generation in (1, 2, 4, 8):
        qtbot.waitUntil(lambda wanted=generation: state.advance(1) or state.shown.number >= wanted, timeout=LONG)
        scores = state.run.history["score"]
        assert state.is_in_suspense
        lines = tab.champion_line.words.text().splitlines()
        assert lines == [f"Champion rated {round(scores.max())}", f"from generation {scores.argmax() + 1}"]
    assert tab.champion_line.isVisible() and not tab.transport.score_text.isVisible()


def test_a_past_generation_meets_its_past_selves_and_every_moment_can_be_drawn(tab, qtbot):
    tab.session.open(trained("battle-four"))
    tab.state.go_to(16)
    assert [each.name.split()[1] for each in tab.view.moment.match.fighters] == ["16", "8", "4", "2"]
    for tick in [*range(2 * min(tab.state.length, 40)), 2 * tab.state.length - 1, 2 * tab.state.length]:
        tab.state.seek(tick / 2)
        tab.view.repaint()
    assert tab.view.moment.match.is_over
    tab.state.seek(0)
    tinted = tab.view.grab().toImage()
    click(qtbot, tab, tab.territory)
    assert tab.view.grab().toImage() != tinted


def test_a_person_fights_the_champion_turn_by_turn(tab, qtbot):
    tab.session.open(run := trained("battle"))
    click(qtbot, tab, tab.play)
    fight = tab.fight
    fight.pace.setCurrentIndex(0)
    assert (fight.match.fighters[0].player.genome == run.champion["leader"]).all()
    for turn, (keys, move) in enumerate([([Key.Key_Right], RIGHT), ([Key.Key_Left, Key.Key_W], UP)], 1):
        for key in keys:  # the way back is ignored
            qtbot.keyClick(fight, key)
        qtbot.waitUntil(lambda turn=turn: fight.view.moment.tick == turn)
        assert fight.match.positions[-1].snakes[-1].move == move
    assert fight.turn == 2 and not tab.state.playback.trains


def test_a_fight_with_an_earlier_generation_pauses_ends_and_starts_again(tab, qtbot):
    tab.session.open(run := trained("battle"))
    click(qtbot, tab, tab.play)
    fight = tab.fight
    fight.rival.setValue(2)
    assert (fight.match.fighters[0].player.genome == run.history.entry(2)["leader"]).all()
    fight.pace.setCurrentIndex(fight.pace.count() - 1)
    for key in (Key.Key_Down, Key.Key_Space):
        qtbot.keyClick(fight, key)
    assert "Paused" in fight.view.moment.banner
    qtbot.keyClick(fight, Key.Key_Space)
    qtbot.waitUntil(lambda: "Press Space for a new fight" in fight.view.moment.banner, timeout=LONG)
    assert fight.match.positions[-1].snakes[-1].move == DOWN
    qtbot.keyClick(fight, Key.Key_Space)
    assert fight.turn == 0 and fight.match.fighters[0].name == "Generation 3"


def test_without_a_rival_play_says_what_to_do(tab, qtbot):
    click(qtbot, tab, tab.play)
    qtbot.keyClick(tab.fight, Key.Key_Up)
    assert "breed a rival in Evolve" in tab.fight.view.moment.banner and not tab.fight.rival.isVisible()


def test_the_open_run_a_kept_one_and_a_friends_file_meet_in_a_tournament(tab, qtbot, tmp_path):
    save_run(run_store.new_run_path("battle"), trained("battle-four"))
    save_run(friend := tmp_path / "friend.ncrun", replace(trained("battle", 12), name=HOSTILE_NAME))
    save_run(solo := tmp_path / "solo.ncrun", trained("snake"))
    tab.session.open(trained("battle"))
    click(qtbot, tab, tab.tournament)
    dialog = tab.findChild(TournamentDialog)
    assert drop(dialog, friend, friend, solo)
    qtbot.waitUntil(lambda: "Only battle runs" in dialog.status.text(), timeout=LONG)
    qtbot.mouseClick(dialog.play_button, LEFT)
    qtbot.waitUntil(lambda: dialog.table.rowCount() > 0, timeout=LONG)
    rows = dialog.table.rows()
    runs = trained("battle"), trained("battle-four")
    unnamed = {f"{nickname(run.created)} · gen. {champion_generation(run)}" for run in runs}
    assert {row[1] for row in rows} == {*unnamed, f"{HOSTILE_NAME} · gen. {champion_generation(trained('battle', 12))}"}
    assert [sum(map(int, row[3:6])) for row in rows] == [2 * DUELS] * 3 and rows[0][1] in dialog.status.text()
    first, second = (row[1].rsplit(" · ", 1)[0] for row in rows[:2])
    assert dialog.table.horizontalHeaderItem(7).text() == f"against\n{second}"
    dialog.table.cellClicked.emit(0, 7)
    duels = dialog.findChild(DuelDialog)
    assert any(f"{first} wins" in duels.games.item(number).text() for number in range(DUELS))
    duels.close()
    for index in (0, 1):
        dialog.entrants.item(index).setCheckState(Qt.CheckState.Unchecked)
    assert not dialog.play_button.isEnabled()


def test_the_self_test_passes(tab, qtbot):
    for condition in tab.self_test():
        qtbot.waitUntil(lambda condition=condition: bool(condition()), timeout=LONG)


def test_compare_numbers_its_axis_and_says_what_a_rating_cannot_tell(tab):
    tab.session.open(trained("battle"))
    tab.runs.on_open.compare.trigger()
    dialog = tab.findChild(CompareDialog)
    assert dialog.plot.y_axis.show_value(1200) == "1,200"
    assert dialog.caveat.isVisible() and "Tournament" in dialog.caveat.text()


def test_a_sweep_gives_a_range_of_ratings_and_counts_no_wins(tab, qtbot):
    tab.runs.on_open.sweep.trigger()
    qtbot.waitUntil(lambda: tab.findChild(SweepDialog) is not None)
    dialog = tab.findChild(SweepDialog)
    dialog.values.setText("4 8")
    dialog.budget.show_settings(dialog.budget.settings.changed(seeds=2, generations=2))
    qtbot.mouseClick(dialog.go, LEFT)
    qtbot.waitUntil(lambda: bool(dialog.table.rows()), timeout=LONG)
    assert dialog.caveat.isVisible()
    for _value, _median, middle_half in dialog.table.rows():
        assert re.fullmatch(r"rated -?[\d,]+ to -?[\d,]+", middle_half)


@pytest.mark.parametrize(("width", "facts"), [(911, r"length \d+ · territory \d+"), (300, r"territory \d+")])
def test_a_card_says_what_it_counts(tab, qtbot, width, facts):
    class Reader(QPainter):
        def drawText(self, *arguments):
            written.append(arguments[-1])

    qtbot.keyClick(tab, Key.Key_Period)
    qtbot.waitUntil(lambda: tab.state.match is not None, timeout=LONG)
    written, area, image = [], QRectF(0, 0, width, 380), QImage(width, 380, QImage.Format.Format_RGB32)
    with Reader(image) as painter:
        paint_match(painter, area, grid_in(area), MatchMoment(tab.state.match))
    assert sum(bool(re.fullmatch(facts, text)) for text in written) == 2


def test_the_network_has_room_for_every_sense_that_the_sentence_can_name(tab, qtbot):
    tab.session.open(trained("battle"))
    tab.window().resize(2560, 1440)
    qtbot.waitUntil(lambda: len(tab.side_panels.shown) == 4 and tab.brain.height() > 350)
    tab.state.seek(1)
    assert {node.label for node in tab.brain.graph.nodes} >= {sense.name for sense in SENSES}


def test_a_winner_that_shares_its_name_is_told_by_number_and_colour(tab):
    tab.session.open(trained("battle"))
    tab.state.go_to(1)
    tab.state.match.position(tab.state.length)
    assert re.match(r"Snake (1 \(green|2 \(orange)\) wins after", verdict(tab.state.match))
