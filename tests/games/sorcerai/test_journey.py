import itertools
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import pytest

from sandbox.games.sorcerai import bots, drafting, gauge, story
from sandbox.games.sorcerai.charms import CHARMS, CURSES, recipe_for
from sandbox.games.sorcerai.feats import FEATS, feats_of, locked_charms
from sandbox.games.sorcerai.gems import DRIFTED, GEMS, USUAL
from sandbox.games.sorcerai.journey import STRIKABLE, Journey, coins_for, new_journey
from sandbox.games.sorcerai.modes import replay
from sandbox.games.sorcerai.review import earnings, review
from sandbox.games.sorcerai.saves import FORMAT, Record, SavedRuns, new_id, record_of
from sandbox.games.sorcerai.settings import BOTS
from sandbox.storage.documents import load_document, save_document
from sandbox.storage.errors import UserError


@pytest.fixture(scope="module")
def runs():
    return [bots.play("planner", "apprentice", seed) for seed in range(12)]


@pytest.fixture(scope="module")
def won(runs):
    return next(game for game in runs if game.won)


def states_of(game):
    return replay(game.seed, game.stake, game.moves, game.locked)


def played(game, casts, bot="planner"):
    for _ in range(casts):
        game = game.cast(bots.choose(bot, game))
    return game


def in_shop(seed=1, **changes):
    return replace(played(new_journey(seed, "apprentice"), 4), **changes)


def under(curse, **changes):
    """At the start of the second Ante."""
    seed = next(seed for seed in range(200) if new_journey(seed, "apprentice").curse_in(1) == curse)
    return replace(played(replace(new_journey(seed, "apprentice"), score=99.0), 4).after("leave"), **changes)


def test_the_cut_becomes_coins_and_a_shop_opens():
    game = in_shop()
    result = game.ante_results[0]
    assert game.coins == coins_for(result.score - result.threshold) and coins_for(8) == coins_for(0) + 2
    assert game.score == result.threshold + result.bonus and len(set(game.shop)) == 3
    with pytest.raises(UserError, match="Leave the shop"):
        game.cast((0,))


def test_buying_selling_and_rerolling():
    game = in_shop(coins=20)
    key = game.shop[1]
    bought = game.after(f"buy {key}")
    assert (bought.charms, bought.coins, bought.shop[1]) == ((key,), 20 - CHARMS[key].price, "")
    assert bought.after(f"sell {key}").coins == bought.coins + CHARMS[key].price // 2
    rerolled = bought.after("reroll")
    assert rerolled.coins == bought.coins - 2 and not set(rerolled.shop) & set(game.shop)
    assert rerolled.after("reroll").coins == rerolled.coins - 3


@pytest.mark.parametrize(
    ("changes", "move", "cause"),
    [
        ({"coins": 0}, "buy ember", "costs"),
        ({"coins": 0}, "reroll", "costs"),
        ({"charms": ("level", "rod", "conch", "sieve", "quill")}, "buy ember", "Sell one"),
        ({}, "buy ruler", "cannot"),
        ({}, "buy ", "cannot"),
        ({}, "sell ember", "cannot"),
        ({}, "strike s^p", "cannot"),
        ({}, "endless", "cannot"),
        ({"charms": ("chisel",), "struck": ("p^s", "s^h", "h^s", "p^h")}, "strike s^p", "up to 4"),
        ({"shop": None}, "reroll", "shut"),
    ],
)
def test_the_shop_refuses(changes, move, cause):
    with pytest.raises(UserError, match=cause):
        in_shop(**{"coins": 50, "shop": ("ember", "", "")} | changes).after(move)


def test_a_seed_fixes_shops_and_curses_however_it_is_played():
    one, other = (played(replace(new_journey(4, "apprentice"), score=99.0), 4, bot) for bot in ("planner", "random"))
    assert one.shop == other.shop and one.next_curse == other.next_curse
    curses = [one.curse_in(ante) for ante in range(18)]
    assert not any(curses[::2]) and set(curses[1::2]) == set(CURSES)
    assert all(map(new_journey(4, "archmage").curse_in, range(1, 8)))


def test_a_first_run_has_half_of_the_charms_and_feats_unlock_the_rest():
    locked = locked_charms(())
    assert 2 * len(locked) == len(CHARMS) and not locked_charms(FEATS)
    game = in_shop(coins=9999, locked=locked, shop=())
    offered = {key for each in itertools.accumulate(["reroll"] * 40, Journey.after, initial=game) for key in each.shop}
    assert offered == set(CHARMS) - locked
    assert all(set(curse.answers) - locked for curse in CURSES.values())


def test_feats_are_earned_and_none_is_free(runs, won):
    assert not feats_of(new_journey(1, "apprentice"))
    assert {"adept", "ember"} <= set(feats_of(won)) and "archmage" not in feats_of(won)
    assert (
        len({feat for game in runs for feat in feats_of(game)})
        > len(FEATS) / 2
        > np.mean([len(feats_of(game)) for game in runs])
    )


@pytest.mark.parametrize("key", CHARMS)
def test_a_charm_changes_the_spell_or_pays_and_never_both(key):
    game = played(under("liar", struck=("p^s",)), 1)
    wearing = under("liar", struck=("p^s",), charms=(key,)).cast(game.casts[-1].cells)
    assert (not np.allclose(game.beliefs, wearing.beliefs)) == (CHARMS[key].kind != "scoring")
    cast = played(wearing, 1).casts[-1]
    assert cast.error == pytest.approx(abs(wearing.beliefs[list(cast.cauldron.gems)].sum() - cast.cauldron.total))
    assert wearing.training.weights == pytest.approx(wearing.spell.weights[0].mean(axis=0))


@pytest.mark.parametrize("key", CURSES)
def test_every_curse_hurts_and_has_two_answers(key):
    def error(charms, curse):
        return drafting.trial(frozenset(charms), curse, 7, 40, 40).error

    assert error((), key) > 1.15 * error((), "") and len(CURSES[key].answers) >= 2
    in_practice = [charm for charm in CURSES[key].answers if (key, charm) != ("tide", "conch")]  # see the next test
    assert all(error((charm,), key) < 0.95 * error((), key) for charm in in_practice)
    ratios = {charm: error((charm,), key) / error((), key) for charm in CHARMS}
    warned = set(CURSES[key].backfires)
    assert all(ratios[charm] > 1.3 for charm in warned), ratios
    assert {charm for charm, ratio in ratios.items() if ratio > 1.7} <= warned, ratios


def test_the_conch_is_the_best_answer_to_the_tide_when_the_stone_is_unlike_the_glass():
    deals = (new_journey(seed, "apprentice") for seed in range(300))
    starts = [played(replace(game, score=99.0), 4, "greedy") for game in deals if game.curse_in(1) == "tide"]

    def error(*charms):
        return sum(played(replace(game.after("leave"), charms=charms), 2, "greedy").casts[-1].error for game in starts)

    assert min(CURSES["tide"].answers, key=error) == "conch" and error("conch") < 0.75 * error()
    assert "Tide" in CHARMS["conch"].but


@pytest.mark.parametrize("curse", ["", *CURSES])
def test_the_conch_is_useless_just_where_its_card_says(curse):
    game = played(under(curse) if curse else new_journey(1, "apprentice"), 2)
    changes_nothing = np.array_equal(game.beliefs, replace(game, charms=("conch",)).beliefs)
    assert changes_nothing == (curse not in ("whispers", "liar", "tide"))


def test_the_sieve_and_the_chisel_stop_where_their_cards_say():
    game = new_journey(1, "apprentice")
    for casts in (2, 3):
        bare = played(game, casts)
        assert np.array_equal(bare.beliefs, replace(bare, charms=("sieve",)).beliefs) == (casts < 3)
    assert {"fire", "heft"} <= set(replace(game, charms=("prism", "scales", "chisel"), struck=STRIKABLE).recipe.terms)


def test_the_reference_repeats_the_cards():
    reference = (Path(__file__).parents[3] / "docs/reference/charms.md").read_text("utf-8")
    for key, charm in CHARMS.items():
        assert f"| {charm.name} | `{key}` | {charm.price} | {charm.does} | {charm.real_name} |" in reference
    for curse in CURSES.values():
        answers = ", ".join(CHARMS[key].name for key in curse.answers)
        assert f"| {curse.name} | {curse.does} | {curse.real_name} | {answers} |" in reference


def test_under_drift_held_cauldrons_keep_their_old_totals():
    game = played(under("tide"), 1)
    assert [each.formula for each in game.held] == [USUAL] * 3 + [DRIFTED]
    assert game.held[-1].total == sum(
        11 - s.number * p.number + h.number for s, p, h in map(GEMS.__getitem__, game.held[-1].gems)
    )


def test_the_narrow_neck_refuses_larger_gems_in_stone_only():
    game = under("neck")
    large = next(cell for cell, gem in enumerate(game.grid) if GEMS[gem].size.name == "Large")
    with pytest.raises(UserError, match="smallest"):
        game.cast((large,))
    assert game.cast(game.allowed_cells[:1]).cast((large,)).turn == 2


def test_every_bot_can_play_any_mix_of_charms_under_any_curse():
    random = np.random.default_rng(1)
    for curse in CURSES:
        for bot in BOTS:
            game = under(curse, charms=tuple(random.choice(list(CHARMS), 5, replace=False).tolist()))
            for _ in range(4):
                cells = bots.choose(bot, game)
                assert "nan" not in bots.explain(bot, game, cells)
                game = game.cast(cells)
            assert np.isfinite(game.score)


def test_the_planner_and_the_gauge_never_see_the_real_spell(won, monkeypatch):
    def looks(states):
        return [(bots.choose("planner", game), game.imagined.beliefs.tolist()) for game in states[:-1:3]]

    expected, states = looks(states_of(won)), states_of(won)
    monkeypatch.setattr(Journey, "spell", property(lambda game: pytest.fail("it peeked")))
    assert looks(states) == expected


@pytest.mark.parametrize("stake", ["standard", "apprentice"])
def test_eight_errors_in_ten_fall_within_the_gauge(stake, runs):
    inside = []
    for game in runs if stake == "apprentice" else [bots.play("careless", stake, seed) for seed in range(16)]:
        for before, cast in zip(replay(game.seed, stake, game.moves), game.casts, strict=False):
            likely = before.imagined.likely_error(cast.cauldron)
            inside.append(likely.low <= cast.error <= likely.high)
    assert 0.75 <= np.mean(inside) <= 0.85


def test_every_recipe_fits_the_imagined_luck():
    recipe = recipe_for(CHARMS, "wisp")
    assert gauge.imagined_luck(recipe, recipe.slots).initial_weights.shape[1:] == (recipe.spells, len(recipe.terms))


def test_a_win_can_go_on_without_end_and_stays_a_win(won):
    game = won.after("endless")
    assert game.won and not game.over and game.shop and game.threshold > won.threshold
    assert record_of(new_id(), game).in_progress and not record_of(new_id(), won).in_progress
    while not game.over:
        game = played(game.after("leave"), 4, "random")
    assert game.won and not game.can_go_on and story.ending(game) != story.ending(won)


def test_a_saved_journey_replays_with_its_purchases(won):
    store = SavedRuns()
    store.resume()
    store.retire(record_of(new_id(), won))
    store.flush()
    store.close()
    (record,), _ = SavedRuns().history()
    game = record.checked_states()[-1]
    assert (game.score, game.coins, game.charms) == (won.score, won.coins, won.charms) and "adept" in record.feats


def test_the_post_mortem_credits_each_charm(won):
    states = states_of(won)
    earned = earnings(states)
    assert set(earned) == {key for game in states for key in game.charms}
    for key in (key for key in earned if CHARMS[key].pays):
        assert earned[key] == pytest.approx(sum(dict(cast.payments).get(key, 0) for cast in won.casts))
    assert all(review(states, step).planned.cast == won.casts[step] for step in range(len(won.casts)))


@pytest.mark.parametrize(
    "moves", [["leave"], [[0], "reroll"], [[0]] * 2, ["endless"], [[0], [1], [2], [3], "buy "], ["reroll"] * 20_001]
)
def test_a_journey_whose_moves_break_the_rules_is_set_aside(home, moves):
    path = home / "sorcerai" / "game 1.json"
    path.parent.mkdir(parents=True)
    content = msgspec.to_builtins(record_of(new_id(), new_journey(1, "apprentice"))) | {"moves": moves}
    save_document(path, FORMAT, content)
    store = SavedRuns()
    record, (problem,) = store.resume()
    store.close()
    assert record is None and "damaged" in problem and "set aside" in problem


def test_a_save_of_the_second_format_replays_to_the_same_score():
    record = load_document(Path(__file__).with_name("samples") / "journey-2.json", FORMAT, Record)
    game = record.checked_states()[-1]
    assert game.charms and (game.score, game.glass_error) == pytest.approx((record.score, record.error))
