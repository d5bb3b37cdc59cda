"""Players against each other, in games that no training has used."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sandbox.games.player import Progress, play_on_threads
from sandbox.games.snake.battle.players import BattleDeal, BattlePlayer
from sandbox.games.snake.battle.rules import DRAW
from sandbox.games.snake.battle.seating import Results
from sandbox.storage.errors import UserError

MOST_ENTRANTS = 32


class Tally(NamedTuple):
    wins: int
    draws: int
    losses: int

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2


class TablePlace(NamedTuple):
    place: int  # entrants that are level share one
    entrant: int
    total: Tally
    against: dict[int, Tally]  # by entrant


def contest(
    player: BattlePlayer,
    rival: BattlePlayer,
    snakes: int,
    count: int,
    seed: int,
    threads: int = 1,
    progress: Progress = lambda fraction: None,
) -> Tally:
    """`rival` takes every seat but the first."""

    def play(numbers: range) -> Results:
        return player.play(BattleDeal([rival] * (snakes - 1), seed, numbers))

    winners = play_on_threads([player, rival], play, count, threads, progress)["winner"]
    wins = int(np.count_nonzero(winners == 0))
    draws = int(np.count_nonzero(winners == DRAW))
    return Tally(wins, draws, count - wins - draws)


def check_entrants(count: int) -> None:
    if not 2 <= count <= MOST_ENTRANTS:
        raise UserError(f"A tournament takes from 2 to {MOST_ENTRANTS} runs, not {count}.")


def tournament(
    players: Sequence[BattlePlayer], count: int, seed: int, progress: Progress = lambda fraction: None
) -> list[TablePlace]:
    """Each pair plays `count` duels. The best come first."""
    results: list[dict[int, Tally]] = [{} for _ in players]
    pairs = list(itertools.combinations(range(len(players)), 2))
    for done, (one, other) in enumerate(pairs):
        progress(done / len(pairs))
        tally = results[one][other] = contest(players[one], players[other], 2, count, seed)
        results[other][one] = Tally(tally.losses, tally.draws, tally.wins)
    totals = [Tally(*map(sum, zip(*each.values(), strict=True))) for each in results]
    return sorted(
        TablePlace(1 + sum(other.points > total.points for other in totals), entrant, total, results[entrant])
        for entrant, total in enumerate(totals)
    )
