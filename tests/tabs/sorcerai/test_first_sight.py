"""What a newcomer reads on SorcerAI's screens, and how soon they appear."""

import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from sandbox.games.sorcerai import bots, saves, tutorial
from sandbox.games.sorcerai.first_edition import new_first_edition
from sandbox.games.sorcerai.journey import new_journey
from sandbox.tabs.sorcerai import cards, coin_targets, collection, drawing, legend_art, table_art, table_layout
from sandbox.ui.notices import notice_of
from tests.games.sorcerai.journey_kit import under
from tests.tabs.sorcerai.sorcerai_kit import Key, begin, cast, click, keys, open_post_mortem, press


@pytest.fixture
def tab(open_window):
    return open_window("sorcerai").page.tab


@pytest.fixture
def written(monkeypatch):
    """Every text that is painted."""
    texts, write = [], drawing.write

    def spy(painter, area, text, *rest, **named):
        texts.append(text)
        write(painter, area, text, *rest, **named)

    monkeypatch.setattr(drawing, "write", spy)
    return texts


def list_in_history(tab, qtbot, record):
    tab.keeper.saves.retire(record)
    press(tab, "History")
    qtbot.waitUntil(lambda: bool(tab.history.runs.records))


def test_the_setup_says_what_its_numbers_are(tab, written):
    press(tab, "New run")
    tab.grab()
    assert "A Curse on every second Ante. Thresholds run from 35 to 790." in written


def read(tab, written):
    written.clear()
    tab.table.refresh()
    tab.grab()
    return " | ".join(written)


def seat(tab, game):
    tab.start("apprentice", 1)
    tab.play.game = game
    tab.show_table()


def test_the_first_lessons_explain_the_marks_and_then_give_way_to_the_plot(tab, qtbot, written):
    assert set(legend_art.LEGENDS) <= {lesson.title for lesson in tutorial.LESSONS}
    tab.quick_start()
    table = tab.table
    qtbot.waitUntil(lambda: table.plot is not None)
    assert {"Hecat", "1.25", "Large 4"} <= set(read(tab, written).split(" | "))
    for _ in range(2):
        click(table.spot_of(6))
    for _ in range(2):
        assert "A gold star marks" in read(tab, written)
        cast(tab, table.hint.marked)
    assert "p^h is polish" in read(tab, written)
    press(tab, "Next")
    cast(tab, table.hint.marked)
    assert "Covered maps" in read(tab, written) and not table.plot.isVisible()
    cast(tab, [2, 4, 11])
    press(tab, "Climb on")
    assert table.plot.isVisible() and "Covered maps" not in read(tab, written)


def test_the_score_bar_starts_at_nothing_in_every_ante(tab, monkeypatch):
    pictures = []
    monkeypatch.setattr(drawing, "write", lambda *_, **__: None)
    for game in (new_journey(1, "apprentice"), under("")):
        seat(tab, replace(game, score=game.threshold / 2))
        pictures.append(tab.table.grab(tab.table.to_widget.mapRect(table_layout.SCORE).toRect()).toImage())
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("ante", [0, 1, 4])
def test_each_coin_target_is_where_the_rules_pay_another(ante):
    game = replace(new_journey(1, "apprentice"), ante=ante)
    paid = [
        [replace(game, score=target + offset).pay.surplus for offset in (-0.01, 0.01)]
        for target in coin_targets.targets(game)
    ]
    assert paid == [[0, 1], [1, 2], [2, 3], [3, 4]]
    assert replace(game, score=9999.0).pay.surplus == len(paid)


def test_an_old_run_is_told_its_own_rule_for_coins():
    game = new_first_edition(1, "apprentice")
    assert not coin_targets.targets(game) and coin_targets.rule(game) == game.pay_rule


def test_the_table_names_the_next_coin(tab, written):
    seat(tab, replace(new_journey(1, "apprentice"), score=41.0))
    cast(tab, [0])
    text = read(tab, written)
    assert "next coin at 45.5" in text and "Every 5.25 points past 35 pay an extra coin, up to 4." in text


@pytest.mark.parametrize("count", [2, 6, 8, 12])
def test_few_thresholds_are_shown_but_always_this_one_and_the_last(count):
    for now in range(count):
        shown = table_art._antes_shown(now, count)
        assert len(shown) <= 6 and {now, count - 1} <= set(shown)


def test_a_cards_back_lists_its_curses_once():
    assert cards.links("level") == "Answers The Foghorn. Backfires under The Liar, Fog, The Leak and Drowse."


def test_the_collection_draws_its_emblems_a_row_at_a_time_and_says_how_to_unlock(tab, qtbot, written, monkeypatch):
    drawn = set()
    monkeypatch.setattr(collection, "draw_emblem", lambda painter, key, *_: drawn.add(key))
    press(tab, "Collection")
    tab.grab()
    assert not drawn and "The adept stake. To unlock it, win a Journey as an apprentice." in written
    qtbot.waitUntil(lambda: drawn == set(tab.collection.tiles))


def test_an_empty_cell_does_not_invite_a_click(tab):
    begin(tab, "hard-3")
    cast(tab, [0])
    shapes = [tab.table.spot_of(cell).cursor().shape() for cell in (0, 1)]
    assert shapes == [Qt.CursorShape.ArrowCursor, Qt.CursorShape.PointingHandCursor]


def test_a_small_post_mortem_labels_its_bars_with_letters(tab, qtbot, written):
    list_in_history(tab, qtbot, saves.record_of(saves.new_id(), bots.play("planner", "apprentice", 3)))
    open_post_mortem(tab, qtbot)
    for size, labels in (((1268, 650), {"Stone", "Glass"}), ((895, 440), {"S", "G"})):
        written.clear()
        tab.setFixedSize(*size)
        tab.grab()
        assert {"Stone", "Glass", "S", "G"} & set(written) == labels


def test_a_run_is_replayed_off_the_windows_thread_and_not_shown_to_one_who_has_left(tab, qtbot, monkeypatch):
    threads, has_left, replay = [], threading.Event(), saves.replay

    def slowly(*arguments):
        threads.append(threading.current_thread())
        has_left.wait(20)
        return replay(*arguments)

    list_in_history(tab, qtbot, saves.record_of(saves.new_id(), bots.play("greedy", "standard", 3)))
    monkeypatch.setattr(saves, "replay", slowly)
    press(tab, "Post-mortem")
    keys(Key.Key_Escape)
    has_left.set()
    qtbot.waitUntil(lambda: not tab._replayer.busy)
    assert tab.screen_shown is tab.title and len(threads) == 1 and threading.main_thread() not in threads


def test_a_run_whose_moves_break_the_rules_gives_a_message(tab, qtbot):
    record = saves.record_of(saves.new_id(), bots.play("greedy", "standard", 3))
    record.moves[1] = record.moves[0]
    list_in_history(tab, qtbot, record)
    press(tab, "Post-mortem")
    qtbot.waitUntil(lambda: "This run's file is damaged" in notice_of(tab).message.text())
    assert tab.screen_shown is tab.history
