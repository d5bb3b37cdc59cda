"""Battle snakes learn by self-play: an evolution strategy whose only opponents are its own snakes, never a bot.

1. `ask`: the strategy draws a population around its centre, and each member gets a few games. Some of its rivals are
   other members. The rest are past leaders, so that it cannot forget how to beat an older style of play.
2. `evaluate`: the games are played.
3. `tell`: a member's fitness is its mean points, and the strategy moves its centre towards the members with more.

The *leader* is a moving average of the centre. A win rate against oneself says nothing about progress, so now and then
the leader also plays the past leaders for an Elo rating, and joins them. The best rated leader is the run's champion.

References: Rosin and Belew, "New Methods for Competitive Coevolution" (1997), for the hall of fame of past leaders,
and `training/optimisers/strategy.py` for the strategy.
"""

import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sandbox.games.snake.battle import rules
from sandbox.games.snake.battle.play import GAME, Games, play_games
from sandbox.games.snake.battle.rating import performance
from sandbox.games.snake.battle.records import GENES, new_battle
from sandbox.games.snake.battle.settings import MAX_SNAKES, BattleSettings
from sandbox.kernels.decorators import Record
from sandbox.training.contract import ENTRY_FIELDS, Entries, State, require
from sandbox.training.learner import Learner
from sandbox.training.optimisers.strategy import EvolutionStrategy
from sandbox.training.streams import new_stream

_AGE_GROUPS = 4
_GROUP_SIZE = 8
_PAST_LEADERS = _AGE_GROUPS * _GROUP_SIZE

# A game names its players by their rows in one array of genomes: the past leaders, the leader, then the members.
_LEADER = _PAST_LEADERS
_FIRST_MEMBER = _LEADER + 1
_RIVAL_SEATS = MAX_SNAKES - 1  # all are filled in, and a smaller game uses the first

_FINALIST_POINTS = 2
_RATING_GAMES = 192
_MOST_BETWEEN_RATINGS = 16  # generations
_LEADER_MEMORY = 50  # generations, at most
_RATE_HALVES_AT = 300  # generations
_WEIGHT_DECAY = 0.02  # for each unit of learning rate
_MUTATIONS = -1  # the random stream that no game's deal names
_GOLDEN_RATIO = 0.618034  # its multiples spread evenly between whole numbers
_MAX_WEIGHT = _MAX_RATING = 1e9

_ENDINGS = {"starved": [rules.STARVED], "trapped": [rules.HIT_WALL, rules.HIT_BODY], "head_on": [rules.LOST_HEAD_ON]}
_PROGRESS = np.dtype(
    [
        ("turns", np.int64),  # played so far
        ("ratings", np.int64),  # how many leaders have been rated
        ("rating", np.float64),  # of the latest of them
    ]
)


class SelfPlay(Learner[BattleSettings]):
    """A job is one game. The training games come first, and then any that rate the leader."""

    entry = np.dtype(
        [
            *ENTRY_FIELDS,
            ("turns", np.int64),
            *((name, np.float64) for name in ("game_length", *_ENDINGS)),
            ("leader", np.float32, (GENES,)),
        ]
    )

    def __init__(self, settings: BattleSettings, levels: tuple[Any, ...]) -> None:
        super().__init__(settings, levels)
        self._strategy = EvolutionStrategy(settings.population, GENES)
        self.state = {
            "progress": np.zeros(1, _PROGRESS),
            "leader": np.zeros(GENES, np.float32),
            "past": np.zeros((_PAST_LEADERS, GENES), np.float32),
            "past_ratings": np.zeros(_PAST_LEADERS),
            **self._strategy.state,
        }
        self._progress = self.state["progress"][0]
        self._genomes = np.zeros((_FIRST_MEMBER + settings.population, GENES), np.float32)
        self._games = np.zeros(settings.population * settings.games + _RATING_GAMES, GAME)
        self._training_games = self._games[:-_RATING_GAMES]
        self._rating_games = self._games[-_RATING_GAMES:]
        self._this_thread = threading.local()

    def ask(self, generation: int) -> int:
        self._generation = generation
        self._draw_population(generation)
        past_leaders = min(max(int(self._progress["ratings"]), 1), _PAST_LEADERS)
        self._schedule_training(generation, past_leaders)
        if generation == 1 or not _is_rated(generation):
            return len(self._training_games)
        self._schedule_rating(past_leaders)
        return len(self._games)

    def evaluate(self, first: int, last: int) -> None:
        if not hasattr(self._this_thread, "battle"):
            self._this_thread.battle = new_battle(self.settings.snakes, self.settings.snakes)
        games = self._games[first:last]
        play_games(self._this_thread.battle, self._genomes, games, self.settings.seed, self._generation)

    def tell(self, generation: int, entries: Entries) -> None:
        leader = self.state["leader"]
        leader[:] = self._genomes[_LEADER]  # the first leader is made in `ask`, which may not store it
        self._progress["turns"] += self._training_games["turns"].sum()
        if _is_rated(generation):
            self._rate_leader(generation)
        self._describe(entries[0])

        rate = self.settings.learning_rate / (1 + generation / _RATE_HALVES_AT)
        self._strategy.tell(self._fitness(self._training_games), rate, generation, _WEIGHT_DECAY * rate)
        # The centre changes quickly at first, so the average then looks back only a little way.
        memory = min(1 + generation / 8, _LEADER_MEMORY)
        leader += (self.state["centre"] - leader) / memory

    def _draw_population(self, generation: int) -> None:
        sigma = self.settings.mutation
        stream = new_stream(self.settings.seed, generation, _MUTATIONS)
        if generation == 1:
            # At all zeros no weight matters, so one random network is the centre, the leader and the only past rival.
            centre = self._strategy.begin(sigma, stream)[0].copy()
            self._genomes[:_FIRST_MEMBER] = centre
        else:
            centre = self.state["centre"]
            self._genomes[:_PAST_LEADERS] = self.state["past"]
            self._genomes[_LEADER] = self.state["leader"]
        self._genomes[_FIRST_MEMBER:] = self._strategy.ask(sigma, stream, centre)

    def _schedule_training(self, generation: int, past_leaders: int) -> None:
        """In each round, every member has the first seat of one game.

        The strategy compares the two members of a mirrored pair, so they get the same luck (common random numbers):
        the same *deal* of start and food, the same past leaders, and peers from the same pairs.
        """
        games = self._training_games
        population = self.settings.population
        round_, member = np.divmod(np.arange(len(games)), population)
        deal = round_ * population // 2 + member // 2
        games["deal"] = deal
        games["players"][:, 0] = _FIRST_MEMBER + member

        # These have a row for each game, and a column for each rival's seat.
        seats = np.arange(_RIVAL_SEATS)
        ticket = _RIVAL_SEATS * deal[:, None] + seats + generation
        is_past = ticket * _GOLDEN_RATIO % 1 < self.settings.past_share
        pairs_ahead = 1 + seats + _RIVAL_SEATS * round_[:, None]
        peer = (member[:, None] + 2 * pairs_ahead) % population
        games["players"][:, 1:] = np.where(is_past, ticket % past_leaders, _FIRST_MEMBER + peer)
        games["is_extra"][:, 1:] = is_past

    def _schedule_rating(self, past_leaders: int) -> None:
        """The leader meets the past leaders in turn. Copies of one of them take all the other seats."""
        games = self._rating_games
        numbers = np.arange(len(games))
        games["deal"] = len(self._training_games) + numbers
        games["players"][:, 0] = _LEADER
        games["players"][:, 1:] = numbers[:, None] % past_leaders
        games["is_extra"][:, 1:] = True

    def _fitness(self, games: Games) -> NDArray[np.float64]:
        """Returns each member's mean points, in whichever seats it had.

        Being one of the last two earns points, or in a crowd snakes take any risk. Winning earns one more. A draw earns
        no more than a loss, or they settle for meeting head-on.

        `company` is how many snakes were alive when one died. An extra is a player that earns no fitness in that game.
        """
        seats = np.arange(self.settings.snakes)
        has_won = games["winner"][:, None] == seats
        is_finalist = has_won | (games["company"][:, seats] <= 2)
        points = has_won + _FINALIST_POINTS * is_finalist
        is_member = games["is_extra"][:, seats] == 0
        members = games["players"][:, seats][is_member] - _FIRST_MEMBER
        population = self.settings.population
        return np.bincount(members, points[is_member], population) / np.bincount(members, minlength=population)

    def _rate_leader(self, generation: int) -> None:
        """Rates the leader, and adds it to the past leaders. The first leader, which is random, is rated 0."""
        progress = self._progress
        if generation > 1:
            games = self._rating_games
            snakes = self.settings.snakes
            wins = np.count_nonzero(games["winner"] == 0)
            # A larger game also has no winner when it is cut short because the leader is out, and that is a loss.
            draws = np.count_nonzero(games["winner"] == rules.DRAW) if snakes == 2 else 0
            rivals_ratings = self.state["past_ratings"][games["players"][:, 1]]
            progress["rating"] = performance(wins + draws / 2, rivals_ratings, snakes)
            progress["turns"] += games["turns"].sum()
        place = _place_among_past(int(progress["ratings"]))
        self.state["past"][place] = self.state["leader"]
        self.state["past_ratings"][place] = progress["rating"]
        progress["ratings"] += 1

    def _describe(self, entry: Record) -> None:
        games = self._training_games
        entry["score"] = entry["merit"] = self._progress["rating"]
        entry["turns"] = self._progress["turns"]
        entry["leader"] = self.state["leader"]
        entry["game_length"] = games["turns"].mean()
        fates = np.bincount(games["fate"], minlength=rules.LOST_HEAD_ON + 1)
        deaths = max(len(games) - fates[rules.ALIVE], 1)
        for name, causes in _ENDINGS.items():
            entry[name] = fates[causes].sum() / deaths

    def check(self, state: State, entries: Entries) -> None:
        progress = state["progress"]
        for count in (progress["turns"], progress["ratings"]):
            require((count >= 0) & (count < 2**62), "a count of turns or ratings")
        for weights in (state["leader"], state["past"], state["centre"], entries["leader"]):
            require(np.abs(weights) <= _MAX_WEIGHT, "a weight")
        for ratings in (state["past_ratings"], progress["rating"], entries["score"]):
            require(np.abs(ratings) <= _MAX_RATING, "a rating")
        _, mean_square = state["moments"]
        require(mean_square >= 0, "the strategy's momentum")


def _is_rated(generation: int) -> bool:
    """Every generation is rated at first, then every second, every fourth and so on, as progress slows."""
    next_power_of_two = 1 << generation.bit_length()
    interval = min(max(next_power_of_two // 8, 1), _MOST_BETWEEN_RATINGS)
    return generation % interval == 0


def _place_among_past(number: int) -> int:
    """Returns the place of the `number`th leader, where it replaces an older one once all places are taken.

    The places form groups, so that there are rivals of every age. The first group takes every second newcomer, the
    second every fourth, and the last two every eighth each. A group that takes fewer keeps them longer.
    """
    if number < _PAST_LEADERS:
        return number
    factors_of_two = (number & -number).bit_length() - 1
    group = min(factors_of_two, _AGE_GROUPS - 1)
    taken_so_far = number >> min(group + 1, _AGE_GROUPS - 1)
    return group * _GROUP_SIZE + taken_so_far % _GROUP_SIZE
