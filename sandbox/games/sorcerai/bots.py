"""Players that need no person. None reads the real Spell, the seed or a coming draw."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from sandbox.games.sorcerai import drafting
from sandbox.games.sorcerai.journey import Journey
from sandbox.games.sorcerai.journey_planner import plan_journey
from sandbox.games.sorcerai.modes import new_run
from sandbox.games.sorcerai.planner import plan
from sandbox.games.sorcerai.rules import BOT_CHOICES, TURNS, Cells, Game
from sandbox.training.streams import Stream, below, new_stream


def _random(game: Game, stream: Stream) -> Cells:
    cells = list(game.allowed_cells)
    return tuple(cells.pop(below(stream, len(cells))) for _ in range(min(1 + below(stream, game.room), len(cells))))


def _greedy(game: Game, stream: Stream) -> Cells:
    values = game.recipe.formula.values
    return tuple(sorted(game.allowed_cells, key=lambda cell: values[game.grid[cell]], reverse=game.glass)[: game.room])


def _planner(game: Game, stream: Stream) -> Cells:
    return plan_journey(game) if isinstance(game, Journey) else plan(game.player_view)


def _careless(game: Game, stream: Stream) -> Cells:
    return (_planner if game.glass else _greedy)(game, stream)


_BOTS: dict[str, Callable[[Game, Stream], Cells]] = {
    "random": _random,
    "greedy": _greedy,
    "planner": _planner,
    "careless": _careless,
}


class BotResult(NamedTuple):
    seed: int
    won: bool
    antes_passed: int
    score: float
    error_per_glass: float


def choose(bot: str, game: Game) -> Cells:
    return _BOTS[bot](game, _stream(game))


def shop(game: Journey, draft: str = "best") -> drafting.ShopAdvice:
    return drafting.draft(game, draft, _stream(game))


def play(bot: str, stake: str, seed: int, draft: str = "best", locked: Collection[str] = ()) -> Game:
    game = new_run(seed, stake, locked)
    while not game.over:
        if isinstance(game, Journey) and game.shop is not None:
            game = game.after(shop(game, draft).move)
        else:
            game = game.cast(choose(bot, game))
    return game


def explain(bot: str, game: Game, cells: Cells) -> str:
    """Why it makes this move, in figures that a player could check."""
    cauldron, bonus = game.cauldron_of(cells), game.bonus_for(game.gems_in(cells))
    if bot == "random":
        return f"No reason: chance gave it gems worth {cauldron.total:.1f}."
    if not game.glass and bot != "planner":
        return f"Stone scores nothing, so it throws in its cheapest gems, worth {cauldron.total:.1f}."
    earns = f" It earns a bonus of {bonus}." * (bonus > 0 and not game.bonus_is_for_endless)
    if not game.glass:
        taught = game.cast(cells)
        glass = taught.cauldron_of(choose(bot, taught))
        before, after = (each.imagined.likely_error(glass).middle for each in (game, taught))
        aim = f"It plans a Glass of {glass.total:.1f}."
        return f"{aim} This Stone takes that Glass's likely error from {before:.1f} to {after:.1f}.{earns}"
    risk = f"with a likely error of {game.imagined.likely_error(cauldron).text}"
    kept = game.cauldron_of(_greedy(game, _stream(game))).total - cauldron.total
    if bot == "greedy":
        return f"Its richest gems are worth {cauldron.total:.1f}. It casts them without a thought, {risk}."
    need = f"It needs {game.needed:.1f}" + " from two Glasses" * (game.turn < TURNS - 1)
    thrift = f" Its richest gems would give {kept:.1f} more, but it holds them back." * (kept > 0.05)
    return f"{need if game.needed > 0 else 'It has enough'}, and casts {cauldron.total:.1f} {risk}.{thrift}{earns}"


def _stream(game: Game) -> Stream:
    return new_stream(game.seed, BOT_CHOICES, len(game.moves))


def outcome(game: Game) -> BotResult:
    passed = sum(result.passed for result in game.ante_results)
    return BotResult(game.seed, game.won, passed, game.score, game.glass_error / (len(game.casts) // 2))
