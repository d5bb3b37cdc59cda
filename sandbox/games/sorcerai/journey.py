"""The Journey: Classic's turn, with coins, a shop, Charms and Curses. Seed, stake, locks and moves fix every state."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from sandbox.games.sorcerai import gauge, learning
from sandbox.games.sorcerai.charms import (
    CHANCES,
    CHARMS,
    CHISEL,
    CURSES,
    MOST_STRUCK,
    MOST_WORN,
    STREAK_ERROR,
    CastFacts,
    payments,
    recipe_for,
)
from sandbox.games.sorcerai.gauge import Spells
from sandbox.games.sorcerai.gems import NO_GEM, Cauldron
from sandbox.games.sorcerai.recipe import TERM_NAMES, Recipe
from sandbox.games.sorcerai.rules import WEIGHTS, Cast, Game, Move, filled_cells, opening
from sandbox.games.sorcerai.settings import JOURNEY_STAKES
from sandbox.games.sorcerai.spell import fresh_weights
from sandbox.storage.errors import UserError
from sandbox.training.optimisers.descent import Descent, Floats
from sandbox.training.streams import new_stream, normal, uniform

ANTES = 8
OFFERS = 3
WAGE, POINTS_A_COIN = 3, 4
STRIKABLE = (*TERM_NAMES, "glow")
BUY, SELL, STRIKE, REROLL, LEAVE, ENDLESS = "buy", "sell", "strike", "reroll", "leave", "endless"

_SHOPS, _CURSES, _SLIPS = range(4, 7)  # after Classic's streams
_ENDLESS_GROWTH = 1.15


def coins_for(surplus: float) -> int:
    return WAGE + int(surplus // POINTS_A_COIN)


def ante_name(ante: int, count: int) -> str:
    return f"Ante {ante + 1} of {count}" if ante < ANTES else f"Endless Ante {ante + 1}"


def refund(key: str) -> int:
    return CHARMS[key].price // 2


@dataclass(frozen=True, eq=False)
class Journey(Game):
    locked: frozenset[str] = frozenset()
    coins: int = 0
    charms: tuple[str, ...] = ()
    struck: tuple[str, ...] = ()
    shop: tuple[str, ...] | None = None  # its offers, while it is open. One that is sold out is empty.
    rerolls: int = 0
    earlier: "Journey | None" = None  # as the last Cauldron was cast

    @cached_property
    def recipe(self) -> Recipe:
        return recipe_for(self.charms, self.curse, self.struck)

    @property
    def curse(self) -> str:
        return self.curse_in(self.ante)

    @property
    def next_curse(self) -> tuple[int, str]:
        """The Ante and the Curse that the player is shown: this Ante's, or else the next one's."""
        return (self.ante, self.curse) if self.curse else (self.ante + 1, self.curse_in(self.ante + 1))

    @property
    def in_last_ante(self) -> bool:
        return False  # an endless one can always follow

    @property
    def won(self) -> bool:
        return len(self.ante_results) >= ANTES and self.ante_results[ANTES - 1].passed

    @property
    def can_go_on(self) -> bool:
        return self.over and self.ante_results[-1].passed

    @property
    def reroll_price(self) -> int:
        return 2 + self.rerolls

    @property
    def streak(self) -> int:
        glasses = reversed(self.casts[1::2])
        return next((run for run, cast in enumerate(glasses) if cast.error >= STREAK_ERROR), len(self.casts) // 2)

    @cached_property
    def marked(self) -> int:
        if self.glass or not self.recipe.teaches_marked:
            return NO_GEM
        return learning.most_uncertain(self.recipe, self.held, self.gems_in(filled_cells(self.grid)))

    @cached_property
    def spell(self) -> Spells:
        return gauge.trained(self.recipe, self.held, self._luck)

    @cached_property
    def training(self) -> Descent:
        data = learning.training_set(self.recipe, [self.held], self._luck)
        return learning.learning_curve(self.recipe, data, self._luck.initial_weights[0])

    @property
    def beliefs(self) -> Floats:
        believed: Floats = self.spell.beliefs[0]
        return believed

    @cached_property
    def imagined(self) -> Spells:
        luck = gauge.imagined_luck(self.recipe, len(self.held), len(self.casts))
        earlier = self.earlier.imagined if self.earlier and self.recipe.warm else None
        return gauge.trained(self.recipe, self.held, gauge.warmed(self.recipe, luck, earlier))

    def curse_in(self, ante: int) -> str:
        """None comes twice before all have come."""
        every = JOURNEY_STAKES[self.stake].curse_every
        if ante < 1 or (ante - 1) % every:
            return ""
        round_, place = divmod((ante - 1) // every, len(CURSES))
        stream = new_stream(self.seed, _CURSES, round_)
        return sorted(CURSES, key=lambda _: uniform(stream))[place]

    def check(self, cells: Sequence[int]) -> None:
        if self.shop is not None:
            raise UserError("Leave the shop first.")
        super().check(cells)

    def after(self, move: Move) -> Self:
        """A move in the shop is text, such as "buy ember"."""
        if not isinstance(move, str):
            return self.cast(move)
        verb, _, name = move.partition(" ")
        if move == ENDLESS and self.can_go_on:
            changed = self._next_ante()
        elif self.shop is None:
            raise UserError("The shop is shut.")
        elif verb == BUY and name and name in self.shop:
            if len(self.charms) == MOST_WORN:
                raise UserError(f"The Spell wears up to {MOST_WORN} Charms. Sell one first.")
            shop = tuple("" if key == name else key for key in self.shop)
            changed = replace(self._paid(CHARMS[name].price), charms=(*self.charms, name), shop=shop)
        elif verb == SELL and name in self.charms:
            changed = replace(self._paid(-refund(name)), charms=tuple(key for key in self.charms if key != name))
        elif verb == STRIKE and name in STRIKABLE and CHISEL in self.charms:
            struck = tuple(term for term in STRIKABLE if (term in self.struck) != (term == name))
            if len(struck) > MOST_STRUCK:
                raise UserError(f"The Chisel strikes out up to {MOST_STRUCK} terms. Put one back first.")
            changed = replace(self, struck=struck)
        elif move == REROLL:
            changed = self._paid(self.reroll_price)._stocked(self.rerolls + 1)
        elif move == LEAVE:
            changed = replace(self, shop=None)
        else:
            raise UserError(f"{move[:40]!r} cannot be done in this shop.")
        return replace(changed, moves=(*self.moves, move))

    def cauldron_of(self, cells: Sequence[int]) -> Cauldron:
        return super().cauldron_of(cells)._replace(marked=self.marked)

    def facts(self, cauldron: Cauldron, prediction: float | Floats) -> CastFacts:
        kinds = gauge.covered_kinds(self.held)
        covered = sum(gauge.kind_of(gem) in kinds for gem in cauldron.gems)
        return CastFacts(cauldron.total, prediction - cauldron.total, len(cauldron.gems), covered, self.streak)

    def judge(self, cells: Sequence[int]) -> Cast:
        cauldron = self.cauldron_of(cells)
        prediction = float(self.beliefs @ learning.counts_of(cauldron.gems))
        paid = payments(self.charms, self.glass, self.facts(cauldron, prediction))
        return Cast(tuple(cells), cauldron, prediction, tuple((key, float(each)) for key, each in paid.items() if each))

    @cached_property
    def _luck(self) -> learning.Luck:
        """It depends on the number of casts alone, so no purchase can re-roll it."""
        recipe, casts = self.recipe, len(self.casts)
        starts = fresh_weights(new_stream(self.seed, WEIGHTS, casts), recipe.spells * len(recipe.terms))
        slips = [normal(new_stream(self.seed, _SLIPS, cast)) for cast in range(casts - len(self.held), casts)]
        luck = learning.Luck(recipe.start_scale * starts.reshape(1, recipe.spells, -1), np.array([slips]))
        return gauge.warmed(recipe, luck, self.earlier.spell if self.earlier else None)

    def _retrained(self, before: Self) -> Self:
        return replace(self, earlier=before)

    def _next_ante(self) -> Self:
        thresholds = self.thresholds
        if self.ante + 1 == len(thresholds):
            thresholds += (thresholds[-1] + round(_ENDLESS_GROWTH * (thresholds[-1] - thresholds[-2])),)
        paid = replace(self, thresholds=thresholds, coins=self.coins + coins_for(-self.needed))
        return super(Journey, paid)._next_ante()._stocked(0)

    def _ends_here(self) -> bool:
        return self.ante == ANTES - 1

    def _paid(self, price: int) -> Self:
        if price > self.coins:
            raise UserError(f"That costs {price} coins, and you have {self.coins}.")
        return replace(self, coins=self.coins - price)

    def _stocked(self, rerolls: int) -> Self:
        """Every Charm draws a lot, locked or not, so two players of a seed see as much the same as they can."""
        stream = new_stream(self.seed, _SHOPS, self.ante << 16 | rerolls)
        order = sorted(CHARMS, key=lambda key: -(uniform(stream) ** (1 / CHANCES[CHARMS[key].rarity])))
        gone = self.locked.union(self.charms, self.shop or ())
        return replace(self, shop=tuple(key for key in order if key not in gone)[:OFFERS], rerolls=rerolls)


def new_journey(seed: int, stake: str, locked: Collection[str] = ()) -> Journey:
    return Journey(seed, stake, JOURNEY_STAKES[stake].thresholds, *opening(seed), locked=frozenset(locked))
