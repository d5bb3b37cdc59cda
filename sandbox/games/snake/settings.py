"""What can be chosen about a Snake run: the board, the senses, the network, the breeding and the rewards."""

import re
from collections.abc import Mapping
from typing import Annotated, ClassVar, Self

from levels.maze import MAX_SIDE as MAX_SIDE
from levels.maze import MIN_SIDE as MIN_SIDE
from levels.maze_generator import MAX_MAZES
from sandbox.games.snake.learners.kinds import LEARNER_KINDS
from sandbox.games.snake.sense_table import SENSE_GROUPS as SENSE_GROUPS
from sandbox.storage.errors import UserError
from sandbox.training.learners import settings as general
from sandbox.training.methods import ADVANCED, Unlisted
from sandbox.training.settings import Effect, Option, Preset

MAX_HIDDEN = 32
MAX_POPULATION = 1000
MAX_GAMES = 64
MAX_EXAM_GAMES = 1_000_000
MOVES = ("left", "straight", "right")

_OF_OWN_LEARNERS = "Network", "Breeding", "Rewards", ADVANCED  # groups of settings
_REWARDS = ("apple_reward", "perfect_reward", "closer_reward", "further_penalty", "survival_reward")

_CLASSIC = {
    "food_line": True,
    "surroundings": False,
    "food": False,
    "body": False,
    "parity": False,
    "flood_fill": "never",
    "hidden": 6,
    "breeding": "averaging",
    "population": 10,
    "mutation": 0.3,
    "apple_reward": 0,
    "perfect_reward": 0,
    "closer_reward": 1,
    "further_penalty": 1.5,
    "patience": 20,
}


def _side(label: str, direction: str) -> Option:
    return Option(label, f"Cells {direction} the open board.", MIN_SIDE, MAX_SIDE, group="Board", effect=Effect.NEW_RUN)


def _sense(label: str, text: str, **choices: str) -> Option:
    return Option(label, text, choices=choices, group="Senses", effect=Effect.NEW_RUN)


def _reward(label: str, text: str, step: float, high: float = 1000, group: str = "Rewards") -> Option:
    return Option(label, text, 0, high, step, group=group, effect=Effect.RESCORE)


class SnakeSettings(general.LearnerSettings, frozen=True, kw_only=True):
    learner_kinds = (*general.GENERAL_KINDS, *LEARNER_KINDS)
    task_source = "sandbox.games.snake.task:task"
    presets: ClassVar[Mapping[str, Preset]] = {
        "best": Preset(
            "Best", "Fills the board in seconds. Two of its senses are engineered: they count the cells to the walls."
        ),
        "no-parity": Preset(
            "No parity",
            "Flood fill, also engineered, in place of parity. It takes longer to learn, and plays safe, not fast.",
            {
                "parity": False,
                "flood_fill": "always",
                "learning_rate": 0.04,
                "leader_games": 300,
                "slowness_penalty": 0,
                "quick_champion": False,
            },
        ),
        "maze": Preset(
            "Maze",
            "For mazes. Its path senses are engineered: they search for the way to the apple and to the tail.",
            {
                "parity": False,
                "flood_fill": "never",
                "paths": True,
                "population": 48,
                "restart_after": 0,
            },
        ),
        "kletz": Unlisted(
            "Kletz, as published",
            "Marc Kletz's experiment without our hidden layer and our mutation. The ten soon become clones.",
            {**_CLASSIC, "network": "two", "hidden": 0, "mutation": 0},
        ),
        "classic": Unlisted(
            "Classic",
            "Marc Kletz's experiment: ten snakes, six senses, two outputs. The best four have six children.",
            {**_CLASSIC, "network": "two"},
        ),
        "classic-3": Unlisted(
            "Classic, three outputs",
            "Classic with one output a move. Apples pay and straying costs less, or many seeds would never eat.",
            {**_CLASSIC, "network": "three", "further_penalty": 1, "apple_reward": 5},
        ),
    }

    learner: Annotated[str, general.learner_option("Snake's own evolution")] = general.OWN
    strategy_population: general.StrategyPopulation = 96
    strategy_sigma: general.StrategySigma = 0.2
    strategy_rate: general.StrategyRate = 0.1
    neat_population: general.NeatPopulation = 100
    neat_games: general.NeatGames = 2
    ppo_units: general.PpoUnits = 16
    ppo_games: general.PpoGames = 256
    ppo_steps: general.PpoSteps = 128
    ppo_batch: general.PpoBatch = 1024
    ppo_epochs: general.PpoEpochs = 1
    ppo_rate: general.PpoRate = 0.02
    ppo_halving: general.PpoHalving = 200
    ppo_gamma: general.PpoGamma = 0.999
    ppo_lambda: general.PpoLambda = 0.99
    ppo_losing: general.PpoLosing = 20.0

    safety: Annotated[bool, _sense("Safety", "Is the next cell safe?")] = True
    food_line: Annotated[bool, _sense("Food in line", "Is the apple within five cells in that line?")] = False
    surroundings: Annotated[bool, _sense("Surroundings", "What is around the next cell, and how far it is clear.")] = (
        True
    )
    food: Annotated[bool, _sense("Food direction", "Where the apple is, and whether the move nears it.")] = True
    body: Annotated[bool, _sense("Own body", "Its length, its hunger, and whether it nears its tail.")] = True
    parity: Annotated[bool, _sense("Parity (engineered)", "Are the walls an odd number of cells away?")] = True
    flood_fill: Annotated[
        str,
        _sense(
            "Flood fill (engineered)",
            "How much room a move leaves, and whether the tail can still be reached.",
            never="Never",
            odd="If a side is odd",
            always="Always",
        ),
    ] = "odd"
    paths: Annotated[
        bool,
        _sense(
            "Paths (engineered)",
            "The way to the apple and to the tail around walls, and whether a move splits the room.",
        ),
    ] = False

    network: Annotated[
        str,
        Option(
            "Kind",
            "A scorer rates each move in turn. The others see all three moves at once.",
            choices={"scorer": "One scorer for each move", "three": "Three outputs", "two": "Two outputs"},
            group="Network",
            effect=Effect.NEW_RUN,
        ),
    ] = "scorer"
    hidden: Annotated[
        int,
        Option(
            "Hidden units",
            "Units between senses and moves. 0 wires them directly.",
            0,
            MAX_HIDDEN,
            group="Network",
            effect=Effect.NEW_RUN,
        ),
    ] = 8

    breeding: Annotated[
        str,
        Option(
            "Method",
            "A strategy nudges one network towards its better variants. A genetic algorithm mixes the weights of "
            "good parents. Averaging keeps the best few, and each pair's child is their average.",
            choices={"strategy": "Evolution strategy", "genetic": "Genetic algorithm", "averaging": "Averaging"},
            group="Breeding",
            effect=Effect.NEW_RUN,
        ),
    ] = "strategy"
    population: Annotated[
        int,
        Option("Population", "Snakes in a generation.", 4, MAX_POPULATION, 2, group="Breeding", effect=Effect.NEW_RUN),
    ] = 96
    mutation: Annotated[
        float, Option("Mutation", "The size of the random change to each weight (sigma).", 0, 5, 0.05, group="Breeding")
    ] = 0.2
    learning_rate: Annotated[
        float,
        Option("Learning rate", "How far the strategy moves in a generation.", 0.001, 1, 0.01, group="Breeding"),
    ] = 0.1
    restart_after: Annotated[
        int,
        Option(
            "Generations before a restart",
            "A strategy that is far from filling the board after this many generations begins again, "
            "and waits longer each time. 0 means never.",
            0,
            100_000,
            50,
            group=ADVANCED,
        ),
    ] = 150
    games: Annotated[
        int,
        Option(
            "Most games each",
            "Snakes play one game each, and twice as many whenever over a quarter of them win all of theirs. "
            "More games make surer snakes, but take longer.",
            1,
            MAX_GAMES,
            group=ADVANCED,
        ),
    ] = 1
    leader_games: Annotated[
        int,
        Option(
            "Leader's memory",
            "The leader is the strategy's average over about this many of each snake's latest games. "
            "A longer memory makes it steadier, but it lags behind.",
            0,
            10_000,
            10,
            group=ADVANCED,
        ),
    ] = 40

    apple_reward: Annotated[float, _reward("Apple", "Fitness for each apple.", 0.5)] = 1.0
    perfect_reward: Annotated[float, _reward("Perfect game", "Fitness for filling the board.", 5)] = 20.0
    slowness_penalty: Annotated[
        float,
        _reward("Slowness", "The share of its reward that the slowest possible perfect game loses.", 0.1, 1, ADVANCED),
    ] = 1.0
    quick_champion: Annotated[
        bool,
        Option(
            "Quick champion",
            "A leader that fills the board sooner can become champion, even if it does so a little less often.",
            group=ADVANCED,
            effect=Effect.RESCORE,
        ),
    ] = True
    closer_reward: Annotated[float, _reward("Step closer", "Fitness for a step towards the apple.", 0.5)] = 0.0
    further_penalty: Annotated[float, _reward("Step away", "Fitness lost for a step away from the apple.", 0.5)] = 0.0
    survival_reward: Annotated[float, _reward("Survival", "Fitness for each step that it survives.", 0.05)] = 0.0
    patience: Annotated[
        float,
        _reward(
            "Patience",
            "In training, a snake dies once steps closer and away sum to less than minus this.",
            5,
            group=ADVANCED,
        ),
    ] = 20.0

    width: Annotated[int, _side("Width", "across")] = 10
    height: Annotated[int, _side("Height", "down")] = 10
    held_out: Annotated[
        int,
        Option(
            "Mazes held back",
            "So many of the run's mazes, the last ones, are never trained on. They give the unseen score.",
            0,
            MAX_MAZES - 1,
            group="Board",
            effect=Effect.NEW_RUN,
        ),
    ] = 0

    @property
    def board(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def sense_groups(self) -> list[str]:
        has_odd_side = self.width % 2 == 1 or self.height % 2 == 1
        floods = self.flood_fill == "always" or (self.flood_fill == "odd" and has_odd_side)
        return [name for name in SENSE_GROUPS if (floods if name == "flood_fill" else getattr(self, name))]

    @property
    def senses(self) -> list[str]:
        """These name what is sensed of each of the three moves."""
        return [sense.name for name in self.sense_groups for sense in SENSE_GROUPS[name].senses]

    @property
    def inputs(self) -> list[str]:
        if self.network == "scorer":
            return self.senses
        return [f"{move}: {sense}" for move in MOVES for sense in self.senses]

    @property
    def outputs(self) -> tuple[str, ...]:
        return {"scorer": ("score",), "two": ("straight", "turn"), "three": MOVES}[self.network]

    def with_preset(self, preset: str) -> Self:
        return self.of(preset, seed=self.seed, width=self.width, height=self.height, held_out=self.held_out)

    def applies(self, name: str) -> bool:
        is_own = name not in general.LearnerSettings.declared()
        if is_own and general.has_general_learner(self) and self.declared()[name].option.group in _OF_OWN_LEARNERS:
            return False
        needed = {"patience": self.further_penalty > 0, "slowness_penalty": self.perfect_reward > 0}
        return needed.get(name, True) and super().applies(name)

    def check(self) -> None:
        if not self.senses:
            raise UserError("A snake with no senses cannot tell one move from another. Switch on at least one.")
        if self.network == "scorer" and not self.hidden:
            raise UserError("A scorer needs at least one hidden unit. Two or three outputs can do without.")
        if not any(getattr(self, name) for name in _REWARDS):
            raise UserError("With every reward at 0 no snake is better than another. Keep at least one above 0.")
        super().check()


def parse_board(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,3})\s*[xX×]\s*([0-9]{1,3})\s*", text)
    if not match or not all(MIN_SIDE <= int(side) <= MAX_SIDE for side in match.groups()):
        raise UserError(
            f"A board is WIDTHxHEIGHT, such as 10x10, with sides from {MIN_SIDE} to {MAX_SIDE}, not {text[:40]!r}."
        )
    return int(match[1]), int(match[2])
