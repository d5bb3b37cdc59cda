"""The post-mortem's facts about one Cauldron of a run."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sandbox.games.sorcerai.bots import choose
from sandbox.games.sorcerai.journey import Journey
from sandbox.games.sorcerai.rules import Cast, Game
from sandbox.training.optimisers.descent import Floats


class Choice(NamedTuple):
    cast: Cast
    bonus: int
    next_glass: Cast | None  # after a Stone: the Glass that it was teaching for


class Review(NamedTuple):
    before: Game
    played: Choice
    planned: Choice
    beliefs: Floats  # of each gem's value, as the Cauldron was cast


class Losses(NamedTuple):
    to_error: float
    to_cuts: float


def review(states: Sequence[Game], step: int) -> Review:
    """`states` is a replay. The planner's move is cast against the very Spell that the player faced."""
    before = states[step]
    other_future = [before.cast(choose("planner", before))]
    if not before.glass:
        other_future.append(other_future[0].cast(choose("planner", other_future[0])))
    played, planned = _choice(before, states[step + 1 :]), _choice(before, other_future)
    return Review(before, played, planned, before.beliefs)


def costliest_error(game: Game) -> int:
    """The step of the Glass on which the Spell erred most."""
    return max(range(len(game.casts)), key=lambda step: game.casts[step].error * game.casts[step].cauldron.glass)


def losing_cast(states: Sequence[Game]) -> int:
    """The step that lost a run: its last Glass, unless the error on the Glass before had left that no chance."""
    last = len(states) - 2
    before, earlier = states[last], last - 2
    out_of_reach_by = before.needed - before.cauldron_of(choose("greedy", before)).total
    return earlier if 0 < out_of_reach_by <= before.casts[earlier].error else last


def cut_after(game: Game, ante: int) -> float:
    """The points above that Ante's threshold that were thrown away. The last Ante of a run keeps its score."""
    return game.ante_results[ante].score - game.ante_results[ante].threshold if ante < game.ante else 0.0


def losses(game: Game) -> Losses:
    return Losses(game.glass_error, sum((cut_after(game, ante) for ante in range(game.ante)), 0.0))


def earnings(states: Sequence[Game]) -> dict[str, float]:
    """For each Charm that was worn: the points that the same casts would have lacked without it.

    Charms that help each other are each credited with what they earn together.
    """
    earned: dict[str, float] = {}
    for before, cast in zip(states, states[-1].casts, strict=False):
        for key in before.charms if isinstance(before, Journey) else ():
            assert isinstance(before, Journey)
            without = replace(before, charms=tuple(other for other in before.charms if other != key))
            richest = sorted(cast.cells, key=lambda cell: -before.recipe.formula.values[before.grid[cell]])
            earned[key] = earned.get(key, 0.0) + cast.points - without.judge(richest[: without.room]).points
    return earned


def _choice(before: Game, future: Sequence[Game]) -> Choice:
    cast = future[0].casts[-1]
    next_glass = future[1].casts[-1] if not before.glass and len(future) > 1 else None
    bonus = 0 if before.bonus_is_for_endless else before.bonus_for(cast.cauldron.gems)
    return Choice(cast, bonus, next_glass)
