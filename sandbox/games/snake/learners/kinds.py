"""The table of Snake's learners. It imports none of them, so that settings load without numba."""

from typing import Any

from sandbox.storage.errors import UserError
from sandbox.training.settings import LearnerKind

_OF_NEUROEVOLUTION = ("population", "mutation", "games")
_OF_STRATEGY = (*_OF_NEUROEVOLUTION, "learning_rate", "restart_after", "leader_games")
_LEAST_MUTATION = 0.001


def _check_strategy(settings: Any) -> None:
    if settings.population % 2:
        raise UserError("An evolution strategy tries each change in both directions, so it needs an even population.")
    if settings.mutation < _LEAST_MUTATION:
        raise UserError(
            "An evolution strategy learns only from its mutations, so Mutation must be at least 0.001. "
            "To breed without any, choose averaging or the genetic algorithm."
        )


LEARNER_KINDS = (
    LearnerKind(f"{__package__}.strategy:StrategyLearner", {"breeding": "strategy"}, _OF_STRATEGY, _check_strategy),
    LearnerKind(f"{__package__}.breeding:GeneticLearner", {"breeding": "genetic"}, _OF_NEUROEVOLUTION),
    LearnerKind(f"{__package__}.breeding:AveragingLearner", {"breeding": "averaging"}, _OF_NEUROEVOLUTION),
)
