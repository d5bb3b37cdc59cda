"""What can be chosen about a battle run."""

from typing import Annotated, ClassVar

from sandbox.storage.errors import UserError
from sandbox.training.settings import Effect, LearnerKind, Option, Preset, Settings

MIN_SNAKES, MAX_SNAKES = 2, 4
MAX_TEST_GAMES = 1_000_000
YARDSTICKS = ("hungry", "careful", "lookahead")

_LEARNING = "Learning"


def _check_pairs(settings: "BattleSettings") -> None:
    if settings.population % 2:
        raise UserError(f"Population must be even, since snakes come in pairs, and {settings.population} is not.")


class BattleSettings(Settings, frozen=True, kw_only=True):
    learner_kinds = (
        LearnerKind(
            f"{__package__}.self_play:SelfPlay",
            own_settings=("population", "games", "past_share", "mutation", "learning_rate"),
            check=_check_pairs,
        ),
    )
    presets: ClassVar[dict[str, Preset]] = {
        "best": Preset("Duel", "Two snakes. The default."),
        "four": Preset("Four snakes", "Four snakes, and the last one left wins.", {"snakes": 4}),
    }

    snakes: Annotated[
        int, Option("Snakes", "How many snakes share the board.", MIN_SNAKES, MAX_SNAKES, effect=Effect.NEW_RUN)
    ] = 2
    population: Annotated[
        int, Option("Population", "Snakes in each generation, in pairs of opposite mutations.", 2, 2000, 2)
    ] = 128
    games: Annotated[int, Option("Games each", "Games that each snake plays in a generation.", 1, 32)] = 2
    past_share: Annotated[
        float,
        Option(
            "Past rivals", "The share of rivals that are past champions. The rest are of this generation.", 0, 1, 0.1
        ),
    ] = 0.5
    mutation: Annotated[float, Option("Mutation", "How far each weight is varied.", 0.01, 2, 0.05, group=_LEARNING)] = (
        0.2
    )
    learning_rate: Annotated[
        float,
        Option(
            "Learning rate", "How far the weights move towards the winners, at first.", 0.001, 1, 0.01, group=_LEARNING
        ),
    ] = 0.06
