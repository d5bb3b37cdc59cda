import datetime
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from sandbox.games.sorcerai import bots
from sandbox.games.sorcerai.charms import CHARMS, CURSES, TEACHERS
from sandbox.games.sorcerai.draughts import DRAUGHTS
from sandbox.games.sorcerai.feats import FEATS, locked_charms
from sandbox.games.sorcerai.lab import LabState
from sandbox.games.sorcerai.settings import LabSettings
from sandbox.games.sorcerai.starts import STARTS
from sandbox.storage.preferences import remember
from sandbox.tabs.sorcerai import drawing, table_layout
from sandbox.tabs.sorcerai.lessons import lesson_for
from sandbox.tabs.sorcerai.playthroughs import Playthrough
from sandbox.tabs.sorcerai.unlocks import known_feats
from sandbox.ui.notices import Offer
from tests.games.sorcerai.journey_kit import in_shop, under
from tests.games.sorcerai.test_first_edition import stored
from tests.tabs.sorcerai.sorcerai_kit import LEFT, cast, click, keys, open_post_mortem, press

FIRST_RUN = locked_charms(())


@pytest.fixture
def tab(open_window):
    return open_window("sorcerai").page.tab


def begin(tab, code):
    press(tab, "New run")
    QTest.keyClicks(tab.setup.seed, code)
    press(tab, "Begin")
    press(tab, "Go in")


def play_ante(tab, bot="planner"):
    for _ in range(4 - tab.play.game.turn):
        while move := bots.errand(tab.play.game):
            drink(tab, *move.split()[1:])
        cast(tab, bots.choose(bot, tab.play.game))


def drink(tab, key, *targets):
    click(tab.table.bottles[tab.play.game.draughts.index(key)])
    for target in map(int, targets):
        click(tab.table.held_spots[target] if key == "forget" else tab.table.spot_of(target))
    press(tab, "Drink")


def go_shopping(tab):
    press(tab, "To the shop")
    while tab.screen_shown is tab.shop:
        game, shop = tab.play.game, tab.shop
        buttons = {"reroll": shop.reroll_button, "leave": shop.leave_button}
        shelves = (
            ("buy", game.shop, shop.card_buttons),
            ("sell", game.charms, shop.sell_buttons),
            ("upgrade", game.charms, shop.upgrade_buttons),
            ("face", game.next_curses[1], shop.face_buttons),
        )
        for verb, wares, shelf in shelves:
            buttons |= {f"{verb} {key}": button for key, button in zip(wares, shelf, strict=False)}
        buttons |= {f"strike {term}": button for term, button in shop.term_buttons.items()}
        click(buttons[bots.shop(game).move])


def at_table(tab, curse="", **changes):
    tab.play = Playthrough(under(curse, **changes))
    tab.show_table()


def test_a_whole_journey_by_clicks_then_endless_antes_and_the_post_mortem(tab, qtbot):
    runs = (bots.play("planner", "apprentice", seed, locked=FIRST_RUN) for seed in range(20))
    expected, moments, news = next(game for game in runs if game.won), [], []
    tab.happened.connect(moments.append)
    begin(tab, str(expected.seed))
    play_ante(tab)
    while not tab.play.game.over:
        go_shopping(tab)
        play_ante(tab)
        news.append(tab.interlude.news)
    assert tab.play.game.moves == expected.moves and tab.interlude.title == "The Curse Is Lifted" and not tab.run
    assert moments[-1] == "win" and moments.count("pass") == 7 and "buy" in moments
    assert "unlocks the adept stake" in news[-1] and "".join(news).count("unlocks Ember") == 1
    press(tab, "Endless")
    while not tab.play.game.over:
        go_shopping(tab)
        play_ante(tab, "random")
    open_post_mortem(tab, qtbot)
    qtbot.waitUntil(lambda: set(tab.post_mortem.earned) >= set(expected.charms))
    for key, step in ((Qt.Key.Key_End, len(tab.play.game.casts) - 1), (Qt.Key.Key_Home, 0)):
        keys(key)
        tab.post_mortem.grab()
        assert tab.post_mortem.step == step
    tab.save_work()
    (record,) = tab.keeper.saves.history()[0]
    assert record.outcome == "won" and record.ante > 8 and not record.can_go_on

    for key in known_feats():
        remember(f"sorcerai/feats/{key}", False)
    tab.show_collection()
    qtbot.waitUntil(lambda: "adept" in known_feats())
    keys(Qt.Key.Key_Escape)
    begin(tab, "adept-1")
    assert tab.run.game.stake == "adept" and tab.run.game.locked < FIRST_RUN


def test_every_purchase_is_saved_and_the_shop_comes_back_as_it_was(open_window):
    first = open_window("sorcerai").page.tab
    begin(first, "3")
    play_ante(first, "planner")
    press(first, "To the shop")
    press(first, "Reroll for 2")
    before = first.play.game
    click(next(button for button in first.shop.card_buttons[:3] if button.primary))
    game = first.play.game
    first.window().close()
    second = open_window("sorcerai").page.tab
    again = second.play.game
    assert second.screen_shown is second.shop and len(game.charms) == 1 and game.coins < before.coins
    assert (again.shop, again.coins, again.charms) == (game.shop, game.coins, game.charms)


def test_the_shop_says_why_not_and_a_double_click_sells_once(tab):
    at_table(tab, shop=("ember", "ruler", "sieve"), coins=0, charms=("chisel", "level"))
    click(tab.shop.card_buttons[0])
    assert "costs 5 coins, and you have 0" in tab.shop.message
    press(tab, "p^s")
    assert "p^s" not in tab.play.game.recipe.terms
    click(tab.shop.sell_buttons[0])
    QTest.mouseDClick(tab.shop.sell_buttons[0], LEFT)
    assert tab.play.game.charms == ("level",) and "p^s" in tab.play.game.recipe.terms


def test_the_back_of_a_card_opens_its_lesson_and_back_returns_to_the_shop(tab, qtbot):
    at_table(tab, shop=("ruler", "", ""))
    click(tab.shop.turn_buttons[0])
    qtbot.waitUntil(lambda: "in practice" in tab.shop.trials.get("ruler", ""))
    click(tab.shop.card_buttons[0])
    qtbot.waitUntil(lambda: tab.lab.ready and "charm" in tab.lab.lesson_panel.controls, timeout=20_000)
    tab.lab.lesson_panel.controls["charm"].setFocus()
    keys(Qt.Key.Key_Down)
    qtbot.waitUntil(lambda: tab.lab.state.recipe.least_squares and not tab.lab.is_training)
    press(tab, "Back")
    assert tab.screen_shown is tab.shop


@pytest.mark.parametrize("key", [*sorted(TEACHERS), *CURSES, *STARTS])
def test_a_cards_lesson_has_a_control_that_makes_a_difference(key):
    lesson = lesson_for(key)
    settings = LabSettings.of(lesson.preset, **lesson.changes)
    name, values = next(iter(lesson.controls.items()))
    losses = [LabState(settings.changed(**{name: value})).unseen_losses[-1] for value in values]
    assert key in values and np.isfinite(losses).all() and len(set(losses)) == len(values)


@pytest.mark.parametrize("curse", CURSES)
def test_an_ante_can_be_played_under_each_curse_in_full_dress(tab, curse):
    at_table(tab, curse, charms=("ladle", "satchel", "rod", "scales", "slate"))
    for _ in range(3):
        cast(tab, bots.choose("greedy", tab.play.game))
        patched = tab.table.grab().toImage()
        tab.table.refresh()
        assert patched == tab.table.grab().toImage()
    assert len(tab.play.game.casts[-2].cells) == 5
    assert "Ladle" in tab.table.tip_at(table_layout.charm_rows(5)[0].center())
    assert CURSES[curse].real_name in tab.table.tip_at(table_layout.CURSE.center())


def test_the_deciding_cast_is_told_in_turn_and_waits_until_the_player_goes_on(tab):
    at_table(tab, charms=("feather", "tally", "kaleidoscope"), score=99.0)
    for _ in range(3):
        cast(tab, bots.choose("planner", tab.play.game))
    for cell in bots.choose("planner", tab.play.game):
        click(tab.table.spot_of(cell))
    assert "likely" in tab.table.accessibleDescription().lower()
    press(tab, "Cast")
    truth, scores = tab.table.reveal, []
    for _ in range(600):
        tab.table.advance(0.1)
        scores.append(truth.points)
    tab.grab()
    assert truth.charms == ("tally", "kaleidoscope") and tab.table.reveal is truth and tab.screen_shown is tab.table
    assert scores[0] == 0 and scores[-1] == pytest.approx(tab.play.game.casts[-1].points)
    keys(Qt.Key.Key_Return)
    assert tab.screen_shown is tab.interlude


def test_a_draught_is_spent_only_by_drinking_it_and_the_bag_shows_the_change(tab):
    at_table(tab, "neck", draughts=("grow", "forget"))
    before = tab.play.game
    cell = next(cell for cell in range(16) if cell not in before.allowed_cells and before.grid[cell] < 40)
    keys(Qt.Key.Key_1, Qt.Key.Key_Return)
    assert "needs 1 to 3 gems" in tab.table.objection
    keys(Qt.Key.Key_Escape)
    assert tab.play.game is before and not tab.play.draught and tab.screen_shown is tab.table
    drink(tab, "grow", cell)
    drink(tab, "forget", 3)
    assert tab.play.game.grid[cell] == before.grid[cell] + 20 and tab.play.game.held == before.held[:3]
    patched = tab.table.grab().toImage()
    tab.table.refresh()
    assert patched == tab.table.grab().toImage()
    press(tab, "Bag of 36")
    tab.grab()
    assert tab.bag.gems == tab.play.game.bag != before.bag
    keys(Qt.Key.Key_Escape)
    assert tab.screen_shown is tab.table


def test_the_shop_is_not_left_before_a_curse_is_chosen(tab):
    tab.play = Playthrough(in_shop())
    tab.show_table()
    press(tab, "Climb on")
    assert "Choose which Curse" in tab.shop.message
    click(tab.shop.face_buttons[1])
    press(tab, "Climb on")
    assert tab.screen_shown is tab.table and tab.play.game.curse == tab.play.game.next_curses[1][1]


@pytest.mark.parametrize("start", ["neighbours", "tree", "network"])
def test_a_starting_spell_is_locked_until_its_feat_and_then_plays(tab, start):
    press(tab, "New run")
    click(tab.setup.starts[start])
    QTest.keyClicks(tab.setup.seed, "2")
    press(tab, "Begin")
    assert "Locked" in tab.setup.error and not tab.run
    remember(f"sorcerai/feats/{start}", True)
    for text in ("Begin", "Go in"):
        press(tab, text)
    play_ante(tab)
    tab.grab()
    go_shopping(tab)
    tab.grab()
    assert tab.run.record.spell == start


def test_a_journey_of_an_earlier_release_is_finished_by_clicks(tab, qtbot):
    tab.keeper.saves.retire(stored("journey-2-in-a-shop"))
    press(tab, "History")
    qtbot.waitUntil(lambda: bool(tab.history.runs.records))
    press(tab, "Continue")
    qtbot.waitUntil(lambda: tab.screen_shown is tab.shop)
    tab.grab()
    press(tab, "Climb on")
    tab.grab()
    play_ante(tab)
    assert tab.play.game.over and tab.play.game.threshold == 437
    open_post_mortem(tab, qtbot)


def test_a_barred_gem_is_refused_with_the_reason(tab):
    at_table(tab, "neck")
    click(tab.table.spot_of(min(set(range(16)) - set(tab.play.game.allowed_cells))))
    assert not tab.play.picked and "smallest size" in tab.table.objection


def test_a_higher_stake_is_locked_for_a_person_and_open_to_a_bot(tab):
    for text in ("New run", "Adept", "Begin"):
        press(tab, text)
    assert "Win a Journey as an apprentice" in tab.setup.error and not tab.run
    for text in ("Planner", "Begin"):
        press(tab, text)
    assert tab.play.game.stake == "adept"


def test_the_daily_journey_comes_from_the_date_and_has_every_charm(tab):
    days = [datetime.date.today()]
    press(tab, "Daily Journey")
    press(tab, "Begin")
    days.append(datetime.date.today())
    assert str(tab.run.game.seed) in [f"{day:%Y%m%d}" for day in days] and not tab.run.game.locked


def test_a_watched_bot_shops_and_says_why(tab, qtbot):
    tab.start("apprentice", 3, "planner")
    tab.show_table()
    tab.table.speed = 100
    qtbot.waitUntil(lambda: tab.screen_shown is tab.shop and "The bot will" in tab.shop.message, timeout=30_000)
    qtbot.waitUntil(lambda: len(tab.play.game.casts) > 4, timeout=30_000)
    moves = tab.play.game.moves
    assert moves == bots.play("planner", "apprentice", 3).moves[: len(moves)] and not known_feats()


def test_the_collection_shows_every_card_and_what_unlocks_it(tab):
    press(tab, "Collection")
    for key, tile in tab.collection.tiles.items():
        click(tile)
        tab.collection.grab()
        assert tab.collection.chosen == key and ("To unlock" in tile.accessibleDescription()) == (key in FEATS)
    assert set(tab.collection.tiles) == {*CHARMS, *CURSES, *DRAUGHTS, *STARTS}


def test_the_shop_warns_of_a_charm_that_backfires_under_the_curse_in_sight(tab):
    at_table(tab, "liar", shop=("ruler", "sieve", ""), coins=20, charms=("level",))
    assert "Beware: under The Liar, Spirit Level" in tab.shop.message
    assert [button.primary for button in tab.shop.card_buttons[:2]] == [False, True]


@pytest.mark.parametrize("ante", [6, 7, 8])
def test_no_screen_advertises_a_bonus_that_cannot_help_to_win(tab, monkeypatch, ante):
    written, write = [], drawing.write
    monkeypatch.setattr(drawing, "write", lambda *args, **more: (written.append(args[2]), write(*args, **more)))
    at_table(tab, chosen={7: "fog"}, ante=ante, thresholds=tuple(range(25, 250, 25)), shop=())
    tab.play.game = replace(tab.play.game, ante_results=tab.play.game.ante_results * ante)
    bonus = tab.play.game.bonus.text
    for show in (tab.show_table, tab._show_interlude, lambda: (tab.play.do("leave"), tab.show_table())):
        written.clear()
        show()
        tab.grab()
        about_it = [text for text in written if bonus in text or "bonus" in text]
        assert about_it and all(("Endless" in text) == (ante == 7) for text in about_it)


def test_the_post_mortem_of_a_short_run_gives_its_room_to_what_was_played(tab, qtbot):
    begin(tab, "986099")
    play_ante(tab, "random")
    open_post_mortem(tab, qtbot)
    view = tab.post_mortem
    assert view.steps[3].x() > view.width() / 2 and not view.steps[4].isVisible()
    assert view.chart.geometry().bottom() > 0.9 * view.height()


def test_an_unlock_is_told_apart_from_the_curse(tab):
    tab.interlude.tell(Playthrough(in_shop()), [Offer("On", "Go on", tab.show_title)], news="It unlocks Ember.")
    assert tab.interlude.news == "It unlocks Ember." and "You must face" in tab.interlude.omen
