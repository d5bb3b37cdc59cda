"""Bots on the Battle page: watched, fought and entered in a tournament."""

import pytest
from PySide6.QtCore import Qt

from sandbox.games.snake.battle.cells import MOVES
from sandbox.games.snake.battle.match import BattleMatch, Fighter
from sandbox.games.snake.battle.players import BattlePlayer
from sandbox.games.snake.battle.why import Adviser, downfall_in
from sandbox.tabs.snake.battle.duel_dialog import DuelDialog
from sandbox.tabs.snake.battle.short_names import short_names
from sandbox.tabs.snake.battle.tournament_dialog import DUELS_WITH_A_FILE, TournamentDialog
from tests.bot_kit import agree_to_run, example_file, write_bot
from tests.drop_kit import drop
from tests.run_kit import trained

LEFT, LONG = Qt.MouseButton.LeftButton, 60_000
GOES_UP = "def move(game_state):\n    return 'up'\n"
NEVER_REPEATS = "import secrets\ndef move(state):\n    return secrets.choice(['up', 'right'])\n"


@pytest.fixture
def tab(open_window):
    tab = open_window("battle").page.tab
    tab.session.open(trained("battle"))
    return tab


def test_a_battle_bot_that_is_dropped_on_another_tab_fights_the_champion(tab, qtbot, tmp_path):
    window, card = tab.window(), tab.bot_page.card
    window.tabs.setCurrentWidget(window.welcome)
    drop(window, write_bot(tmp_path, GOES_UP))
    agree_to_run(window, qtbot)
    qtbot.waitUntil(
        lambda: card.verdict.text().startswith("Champion wins") and card.title.text() == "mybot.py", timeout=LONG
    )
    assert "it went up, into the wall" in card.downfall.text()
    qtbot.mouseClick(card.show_me, LEFT)
    qtbot.waitUntil(lambda: "where the champion would go" in card.advice.text())
    assert card.code.marked == "return 'up'"
    write_bot(tmp_path, GOES_UP.replace("'up'", "'north'"))
    qtbot.waitUntil(lambda: "not 'north'.\nmybot.py, line 2" in card.failure.text(), timeout=LONG)
    write_bot(tmp_path, example_file("battle").source)
    qtbot.waitUntil(lambda: "Before your edit, it lost after" in card.verdict.text(), timeout=LONG)


def test_the_built_in_bots_can_be_watched_without_any_file_or_run(open_window, qtbot):
    tab = open_window("battle").page.tab
    tab.bot.trigger()
    qtbot.waitUntil(lambda: tab.bot_page.bar.tick > 1, timeout=LONG)
    assert [each.name for each in tab.bot_page.bout.match.fighters] == ["Lookahead", "Careful"]


def test_a_person_fights_a_bot(tab, qtbot, tmp_path):
    tab.bots.choose(write_bot(tmp_path, example_file("battle").source))
    agree_to_run(tab, qtbot)
    qtbot.waitUntil(tab.bot.isChecked)
    tab.play.trigger()
    qtbot.keyClick(tab.fight.who, Qt.Key.Key_Up)
    qtbot.keyClick(tab.fight, Qt.Key.Key_Up)
    qtbot.waitUntil(lambda: "mybot.py wins" in tab.fight.view.moment.banner, timeout=LONG)


def test_any_duel_of_a_tournament_replays_as_it_was_scored(tab, qtbot, tmp_path):
    tab.tournament.trigger()
    dialog = tab.findChild(TournamentDialog)
    qtbot.waitUntil(dialog.play_button.isEnabled, timeout=LONG)
    drop(dialog, write_bot(tmp_path, NEVER_REPEATS))
    agree_to_run(dialog, qtbot)
    qtbot.mouseClick(dialog.play_button, LEFT)
    qtbot.waitUntil(lambda: dialog.table.rowCount() == 5, timeout=LONG)
    last = dialog.table.rows()[-1]
    assert last[1] == "mybot.py" and sum(map(int, last[3:6])) == 4 * DUELS_WITH_A_FILE
    for line in (4, 1):
        cell = dialog.table.item(line, 6)
        qtbot.mouseClick(dialog.table.viewport(), LEFT, pos=dialog.table.visualItemRect(cell).center())
        duels = dialog.findChild(DuelDialog)
        for number in range(6):
            duels.games.setCurrentRow(number)
            duels.match.finish()
            living = duels.match.positions[-1].living
            outcome = f"{short_names(duels.match.fighters)[living[0]]} wins" if living else "A draw"
            assert duels.games.currentItem().text().endswith(f"{outcome} after {duels.match.turns:,} turns")
        duels.close()
        qtbot.waitUntil(lambda: not dialog.findChild(DuelDialog))
    dialog.close()


def test_the_champion_agrees_with_itself_and_each_loss_has_its_reason():
    champion, reasons = BattlePlayer.of(trained("battle")), set()
    adviser = Adviser(trained("battle"))
    for deal in range(12):
        match = BattleMatch([Fighter("", "", champion), Fighter("", "", BattlePlayer.of("lookahead"))], 1, deal)
        match.finish()
        turn, sentence = downfall_in(match)
        assert bool(sentence) == (0 not in match.positions[-1].living) and 0 in match.positions[turn].living
        assert all(adviser.opinion_of(match, each).endswith("as the champion would.") for each in range(turn))
        reasons.add(sentence[:14])
    assert "It was trapped" in reasons


def test_each_turn_of_a_replay_is_explained(tab, qtbot):
    tab.side_panels.choose("Network")
    match, sentences = tab.state.match, []
    for turn in range(min(match.turns, 30)):
        tab.state.seek(turn)
        if 0 in match.position(turn + 1).living:
            sentences.append(tab.why.sentence.text())
            assert sentences[-1].startswith(MOVES[match.position(turn + 1).snakes[0].move].capitalize())
    assert sum("mostly because of “" in each for each in sentences) > len(sentences) / 2
