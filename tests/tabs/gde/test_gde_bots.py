"""A person's bot in the GDE tab."""

import pytest
from PySide6.QtCore import Qt

from levels.bundled import bundled_level
from sandbox.games.gde.downfall import rescue_of
from sandbox.games.gde.players import GdePlayer
from sandbox.games.gde.rules.trajectory import follow
from sandbox.tabs.gde.evolve.exam import Exam
from sandbox.tabs.gde.state import Mode
from sandbox.ui.film.arc import ShotRole
from sandbox.ui.film.frames import pictures
from sandbox.ui.film.shapes import GIF_SHAPE
from sandbox.ui.film.shots import Shot
from sandbox.ui.notices import notice_of
from sandbox.ui.tasks import Worker
from tests.bot_kit import agree_to_run, example_file, write_bot
from tests.drop_kit import drop
from tests.run_kit import trained

LEFT, LONG = Qt.MouseButton.LeftButton, 120_000
NEVER_JUMPS = "def act(observation):\n    return 'let go'\n"


@pytest.mark.parametrize("name", ["First Jump", "Springboard"])
def test_a_run_that_died_is_saved_by_the_change_that_was_found(name):
    level = bundled_level(name)
    died = follow(level, ())
    tick, holds = rescue_of(died)
    assert holds and max(follow(level, range(tick, tick + ticks)).ticks for ticks in (1, 4)) > died.ticks + 15


def test_the_example_wins_the_first_level():
    assert GdePlayer.of(example_file("gde")).play(bundled_level("First Jump")).won


def test_the_verdict_says_whether_an_edit_helped_on_the_same_level(open_window, qtbot, tmp_path):
    def says(words):
        qtbot.waitUntil(lambda: words in page.card.verdict.text(), timeout=LONG)

    window = open_window("gde")
    state, page = window.page.tab.state, window.page.tab.bot_page
    state.new_run(levels=(bundled_level("First Jump"),))
    drop(window, write_bot(tmp_path, example_file("gde").source))
    agree_to_run(window, qtbot)
    says("It wins.")
    assert "edit" not in page.card.verdict.text()
    write_bot(tmp_path, NEVER_JUMPS)
    says("That is down from 100% before your edit.")
    write_bot(tmp_path, f"{NEVER_JUMPS}# The same again.\n")
    says("That is as far as before your edit.")
    state.new_run(levels=(bundled_level("Stairway"),))
    qtbot.waitUntil(lambda: bool(page.bout) and page.bout.bot.run.level.name == "Stairway", timeout=LONG)
    assert "edit" not in page.card.verdict.text()


def test_a_dropped_bot_is_watched_edited_examined_filmed_and_raced(open_window, qtbot, tmp_path):
    window = open_window("gde")
    tab = window.page.tab
    tab.session.open(trained("gde"))
    page, card = tab.bot_page, tab.bot_page.card
    drop(window, write_bot(tmp_path, NEVER_JUMPS))
    agree_to_run(window, qtbot)
    qtbot.waitUntil(lambda: card.downfall.text().startswith("Holding"), timeout=LONG)
    assert tab.state.mode is Mode.BOT and "Your bot dies at" in card.verdict.text() and page.bout.champion
    qtbot.mouseClick(card.show_me, LEFT)
    qtbot.waitUntil(lambda: page.stage.tick == page.bout.moment)
    assert card.advice.text().startswith("Here it lets go") and card.code.marked == "return 'let go'"
    film = list(pictures([Shot(ShotRole.FINALE, page.film_take(page.bout), "mybot.py", "")], GIF_SHAPE, 2, fades=False))
    assert film[0] != film[1]

    before = page.bout.bot.run.ticks
    write_bot(tmp_path, example_file("gde").source)
    qtbot.waitUntil(lambda: bool(page.bout) and page.bout.bot.run.ticks > before, timeout=LONG)

    page.exam.trigger()
    qtbot.waitUntil(lambda: bool(page.findChild(Exam)), timeout=LONG)
    exam = page.findChild(Exam)
    place, won = next((place, each) for place, each in enumerate(exam.results) if each.won)
    qtbot.mouseClick(exam.cards.viewport(), LEFT, pos=exam.cards.visualItemRect(exam.cards.item(place)).center())
    qtbot.waitUntil(lambda: bool(page.bout) and page.bout.bot.run.level.same_as(won.level), timeout=LONG)
    assert "Your bot wins" in card.verdict.text()

    tab.state.set_mode(Mode.PLAY)
    qtbot.waitUntil(lambda: tab.player.bot is not None, timeout=LONG)
    assert tab.player.bot.run.won and not tab.player.grab().isNull()
    tab.state.set_mode(Mode.BOT)
    tab.transport.turbo.trigger()
    assert tab.state.mode is Mode.EVOLVE


def test_a_bot_that_fails_stays_out_of_play_and_keeps_its_error_in_bot(open_window, qtbot, tmp_path):
    window = open_window("gde")
    tab = window.page.tab
    drop(window, write_bot(tmp_path, "def act(observation):\n    return observation['hazard'][77]\n"))
    agree_to_run(window, qtbot)
    qtbot.waitUntil(lambda: "IndexError" in tab.bot_page.card.failure.text(), timeout=LONG)
    tab.modes[Mode.PLAY].trigger()
    qtbot.waitUntil(lambda: not any(each.busy for each in tab.bot_page.findChildren(Worker)), timeout=LONG)
    assert tab.player.bot is None and "IndexError" not in notice_of(window).message.text()


def test_a_large_window_wraps_no_line_of_the_example_and_prints_a_line_for_each_name(open_window, qtbot, tmp_path):
    window = open_window("gde")
    window.resize(2560, 1440)
    card = window.page.tab.bot_page.card
    source = example_file("gde").source.replace(
        "def act(observation):", "def act(observation):\n    print(observation)"
    )
    drop(window, write_bot(tmp_path, source))
    agree_to_run(window, qtbot)
    qtbot.waitUntil(lambda: "'grounded': 1" in card.printed.toPlainText().splitlines(), timeout=LONG)
    assert all(row.is_first for row in card.code.rows())
