"""How a bot shops. Drafting well means trying each Charm on practice casts, with the Curse in sight and without."""

import functools
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from sandbox.games.sorcerai import gauge, learning
from sandbox.games.sorcerai.charms import (
    CHARMS,
    CHISEL,
    CURSES,
    MOST_WORN,
    CastFacts,
    points_for,
    recipe_for,
    terms_to_strike,
)
from sandbox.games.sorcerai.gems import GEMS, Cauldron, Gems
from sandbox.games.sorcerai.journey import ANTES, BUY, LEAVE, REROLL, SELL, STRIKE, Journey, refund
from sandbox.games.sorcerai.recipe import CLASSIC, Recipe
from sandbox.games.sorcerai.rules import CELLS
from sandbox.games.sorcerai.spell import TERMS
from sandbox.training.optimisers.descent import Floats
from sandbox.training.streams import Stream, below, new_stream

_PRACTICE = 1001  # a stream that no run uses
_CASES, _DRAWS, _CASTS = 24, 16, 8
_COIN_WORTH = 0.25  # in points a Glass
_GOOD_GAIN = 4.0  # below it, a reroll is worth its price
_LEAST_GAIN = 0.2


class Trial(NamedTuple):
    """Means over the practice casts."""

    points: float
    error: float


class ShopAdvice(NamedTuple):
    move: str
    reason: str


@functools.lru_cache(maxsize=20_000)
def trial(charms: frozenset[str], curse: str, seed: int = 0, cases: int = _CASES, draws: int = _DRAWS) -> Trial:
    """Of a Glass of rich gems, after a Stone of the most similar gems that were left."""
    recipe = recipe_for(charms, curse, terms_to_strike(curse))
    runs = _practice(curse, recipe.glass_size, seed, cases)
    luck = gauge.imagined_luck(recipe, 0, draws=draws)
    starts, facts = luck.initial_weights, []
    for casts in range(2 if recipe.warm else _CASTS - 2, _CASTS):
        held = [run[:casts][-recipe.slots :] for run in runs]
        luck = gauge.imagined_luck(recipe, len(held[0]), casts, draws)
        data = learning.training_set(recipe, held, luck)
        weights = learning.fit(recipe, data, starts)[0]
        starts = weights if recipe.warm else starts
        facts.append((held, [run[casts] for run in runs], data.predict(weights.mean(axis=2))))
    stone, glass = (_facts(*each) for each in facts[-2:])
    points = points_for(charms, False, stone) + points_for(charms, True, glass)
    return Trial(float(points.mean()), float(np.abs(glass.miss).mean()))


def gains(game: Journey) -> dict[str, tuple[float, str]]:
    """For each Charm on offer: the points a Glass that it would add, and the Charm to sell for it, if any."""
    worn, result = frozenset(game.charms), {}
    now = _strength(game, worn)
    spare = max(game.charms, key=lambda key: _strength(game, worn - {key})) if len(worn) == MOST_WORN else ""
    for key in filter(None, game.shop or ()):
        result[key] = _strength(game, worn - {spare} | {key}) - now, spare
    return result


def report(game: Journey, key: str) -> str:
    """What a Charm on offer, or the Curse in sight, would do to practice casts by this Spell."""
    worn, curse = frozenset(game.charms), game.next_curse[1]
    if key in CURSES:
        before, after = trial(worn, "").error, trial(worn, curse).error
        return f"In practice casts with your Charms, it takes the mean error from {before:.1f} to {after:.1f}."
    lines, scoring = [], CHARMS[key].kind == "scoring"
    for name, under in (("With no Curse", ""), (f"Under {CURSES[curse].name}", curse)):
        trials = trial(worn, under), trial(worn | {key}, under)
        before, after = (each.points if scoring else each.error for each in trials)
        lines.append(f"{name}: from {before:.1f} to {after:.1f}")
    return "\n".join([f"{'Points' if scoring else 'Error'} per Glass, in practice casts", *lines])


def draft(game: Journey, way: str, stream: Stream) -> ShopAdvice:
    """The next move in the shop."""
    if way == "none":
        return ShopAdvice(LEAVE, "It buys nothing.")
    if CHISEL in game.charms:
        wanted = terms_to_strike(game.curse)
        if wrong := sorted(set(game.struck) - set(wanted)) or sorted(set(wanted) - set(game.struck)):
            return ShopAdvice(f"{STRIKE} {wrong[0]}", "It strikes out loud terms that say little about a gem's value.")
    return _draft_well(game) if way == "best" else _draft_at_random(game, stream)


def _draft_at_random(game: Journey, stream: Stream) -> ShopAdvice:
    affordable = [key for key in game.shop or () if key and CHARMS[key].price <= game.coins]
    if not affordable or len(game.charms) == MOST_WORN:
        return ShopAdvice(LEAVE, "It can buy no more.")
    return ShopAdvice(f"{BUY} {affordable[below(stream, len(affordable))]}", "It buys at random.")


def _draft_well(game: Journey) -> ShopAdvice:
    thrift = _COIN_WORTH * (game.ante < ANTES - 1) * min(1, 10 / max(game.coins, 1))
    offers = [
        (gain - thrift * CHARMS[key].price, gain, key, spare)
        for key, (gain, spare) in gains(game).items()
        if CHARMS[key].price <= game.coins + (refund(spare) if spare else 0)
    ]
    net, gain, key, spare = max(offers, default=(0.0, 0.0, "", ""))
    can_look_on = game.coins >= game.reroll_price + 6 and game.rerolls < 2
    if net > (_GOOD_GAIN if can_look_on and spare else _LEAST_GAIN):
        why = f"In practice casts, {CHARMS[key].name} adds {gain:.1f} points a Glass"
        if spare:
            return ShopAdvice(f"{SELL} {spare}", f"{why} in place of {CHARMS[spare].name}.")
        return ShopAdvice(f"{BUY} {key}", f"{why}.")
    if can_look_on:
        return ShopAdvice(REROLL, "Nothing here adds enough in practice casts, and it has coins to spare.")
    return ShopAdvice(LEAVE, "Nothing that it can afford is worth the coins.")


def _strength(game: Journey, charms: Collection[str]) -> float:
    worn, cursed = frozenset(charms), 1.0 if game.ante == ANTES - 1 else 0.55 if game.curse else 0.3
    return cursed * trial(worn, game.next_curse[1]).points + (1 - cursed) * trial(worn, "").points


def _facts(held: list[list[Cauldron]], cast: list[Cauldron], beliefs: Floats) -> CastFacts:
    counts, totals = np.array([learning.counts_of(each.gems) for each in cast]), np.array([[e.total] for e in cast])
    kinds = map(gauge.covered_kinds, held)
    covered = [[sum(gauge.kind_of(gem) in seen for gem in each.gems)] for each, seen in zip(cast, kinds, strict=True)]
    misses = (beliefs @ counts[..., None])[..., 0] - totals
    return CastFacts(totals, misses, counts.sum(axis=1)[:, None], np.array(covered), 2)


@functools.cache
def _practice(curse: str, glass_size: int, seed: int, cases: int) -> list[list[Cauldron]]:
    """Runs of Stone and Glass in turn. The Curse holds for the last pair."""
    stream, runs = new_stream(seed, _PRACTICE), []
    for _ in range(cases):
        run: list[Cauldron] = []
        for pair in range(_CASTS // 2):
            recipe = recipe_for((), curse if pair == _CASTS // 2 - 1 else "")
            grid = sorted((below(stream, len(GEMS)) for _ in range(CELLS)), key=lambda gem: -recipe.formula.values[gem])
            glass, rest = tuple(grid[1 : 2 * glass_size : 2]), grid[: 2 * glass_size : 2] + grid[2 * glass_size :]
            marked = learning.most_uncertain(CLASSIC, run[-CLASSIC.slots :], tuple(grid))
            run += [
                Cauldron(_like(glass, rest, recipe), False, recipe.formula, marked),
                Cauldron(glass, True, recipe.formula),
            ]
        runs.append(run)
    return runs


def _like(glass: Gems, rest: list[int], recipe: Recipe) -> Gems:
    if recipe.small_stones:
        rest = [gem for gem in rest if GEMS[gem].size.rank == min(GEMS[other].size.rank for other in rest)]
    stone: list[int] = []
    for _ in range(min(recipe.stone_size, len(rest))):
        lacking = TERMS[list(glass)].mean(axis=0) * (len(stone) + 1) - TERMS[stone].sum(axis=0)
        stone.append(rest.pop(int(((TERMS[rest] - lacking) ** 2).sum(axis=1).argmin())))
    return tuple(stone)
