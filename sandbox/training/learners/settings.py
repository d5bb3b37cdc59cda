"""The settings of the general learners. A game gets them by building its own on `LearnerSettings`.

Each setting's type has a name, so that a game can declare it again with a default that suits it better.
"""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from sandbox.storage.errors import UserError
from sandbox.training.methods import ADVANCED
from sandbox.training.settings import Effect, LearnerKind, Option, Settings

OWN = "own"
GENERAL_LEARNERS = {"strategy": "Evolution strategy", "neat": "NEAT", "ppo": "PPO"}
FROM_PYTHON = ("own_senses", "own_rewards")  # they only record that a program gave functions, so no form has them
MAX_OWN_SENSES = 4096

_KEEPS, _FIXED = Effect.CONTINUE, Effect.NEW_RUN


def learner_option(own: str = "") -> Option:
    """`own` labels the game's own way to learn, if it has one."""
    return Option(
        "Learner",
        "An evolution strategy nudges one network towards its better variants. NEAT breeds networks that grow. "
        "PPO is reinforcement learning: one network learns from the reward of every step.",
        choices={**({OWN: own} if own else {}), **GENERAL_LEARNERS},
        effect=_FIXED,
    )


def _group(name: str) -> Callable[..., Option]:
    def option(label: str, text: str, low: float = 0, high: float = 0, step: float = 1, fixed: bool = False) -> Option:
        return Option(label, text, low, high, step, group=name, effect=_FIXED if fixed else _KEEPS)

    return option


_senses, _strategy, _neat, _ppo, _rare = map(_group, ("Senses", "Strategy", "NEAT", "PPO", ADVANCED))
_LAYERS = "Hidden layers", "Layers between the senses and the actions. 0 wires them directly.", 0, 4
_UNITS = "Units in a layer", "The size of each hidden layer.", 1, 256, 4
_EPISODES = "Games each", "Games that each member plays in a generation. More games tell luck from skill.", 1, 32

Standardise = Annotated[
    bool, _senses("Standardise senses", "Scale each sense by its mean and spread so far.", fixed=True)
]
StrategyLayers = Annotated[int, _strategy(*_LAYERS, fixed=True)]
StrategyUnits = Annotated[int, _strategy(*_UNITS, fixed=True)]
StrategyPopulation = Annotated[int, _strategy("Population", "Variants in a generation, in opposite pairs.", 2, 512, 2)]
StrategyGames = Annotated[int, _strategy(*_EPISODES)]
StrategySigma = Annotated[float, _strategy("Mutation", "How far each weight is varied (sigma).", 0.001, 5, 0.05)]
StrategyRate = Annotated[float, _strategy("Learning rate", "How far a weight moves in a generation.", 0.001, 1, 0.01)]
NeatPopulation = Annotated[int, _neat("Population", "Networks in a generation.", 10, 1000, 10, fixed=True)]
NeatGames = Annotated[int, _neat(*_EPISODES)]
NeatSpecies = Annotated[int, _neat("Species", "How many species it aims for. 1 protects no novelty.", 1, 8)]
NeatSigma = Annotated[float, _neat("Mutation", "How far a weight is varied (sigma).", 0, 5, 0.05)]
NeatWires = Annotated[float, _neat("New wire", "The chance that a child gains a wire.", 0, 1, 0.05)]
NeatUnits = Annotated[float, _neat("New unit", "The chance that a new unit splits one of a child's wires.", 0, 1, 0.05)]
PpoLayers = Annotated[int, _ppo(*_LAYERS, fixed=True)]
PpoUnits = Annotated[int, _ppo(*_UNITS, fixed=True)]
PpoGames = Annotated[int, _ppo("Games at once", "Games that are played side by side.", 1, 512, 8, fixed=True)]
PpoSteps = Annotated[int, _ppo("Steps in a rollout", "Steps in each of those games between two updates.", 4, 512, 8)]
PpoBatch = Annotated[int, _rare("Minibatch", "Steps that make one move of the weights.", 16, 8192, 64)]
PpoEpochs = Annotated[int, _rare("Epochs", "How often an update goes through its rollout.", 1, 20)]
PpoRate = Annotated[float, _ppo("Learning rate", "How far a weight moves at a time, at first.", 0.00001, 0.1, 0.0005)]
PpoHalving = Annotated[int, _rare("Updates to halve the rate", "With 0, the rate never falls.", 0, 10**6, 100)]
PpoGamma = Annotated[float, _ppo("Discount", "What a reward is worth one step earlier (gamma).", 0, 1, 0.005)]
PpoLambda = Annotated[float, _rare("Lambda", "0 trusts the critic's guesses, and 1 only real rewards.", 0, 1, 0.05)]
PpoClip = Annotated[float, _rare("Clip", "The share by which an update may change an action's chance.", 0.01, 1, 0.05)]
PpoEntropy = Annotated[float, _rare("Entropy bonus", "The reward for staying unsure, and so exploring.", 0, 1, 0.005)]
PpoLosing = Annotated[float, _rare("Cost of losing", "Reward lost when a game ends without a win.", 0, 1000)]


def _check_pairs(settings: Any) -> None:
    if settings.strategy_population % 2:
        raise UserError("An evolution strategy tries each change in both directions, so it needs an even population.")


def _kind(name: str, learner: str, own: str, check: Callable[[Any], None] | None = None) -> LearnerKind:
    settings = ("standardise", *(f"{name}_{each}" for each in own.split()))
    return LearnerKind(f"{__package__}.{name}:{learner}", {"learner": name}, settings, check)


GENERAL_KINDS = (
    _kind("strategy", "GeneralStrategy", "layers units population games sigma rate", _check_pairs),
    _kind("neat", "Neat", "population games species sigma wires units"),
    _kind("ppo", "Ppo", "layers units games steps batch epochs rate halving gamma lambda clip entropy losing"),
)
"""These rows go first in a game's table of learners."""


class LearnerSettings(Settings, frozen=True, kw_only=True):
    """The defaults suit small control problems, such as Gymnasium's."""

    learner_kinds: ClassVar[tuple[LearnerKind, ...]] = GENERAL_KINDS
    task_source: ClassVar[str]
    """A function from the settings and the levels to a Task, as "module:function"."""

    learner: Annotated[str, learner_option()] = "ppo"
    standardise: Standardise = True

    strategy_layers: StrategyLayers = 1
    strategy_units: StrategyUnits = 8
    strategy_population: StrategyPopulation = 24
    strategy_games: StrategyGames = 1
    strategy_sigma: StrategySigma = 0.5
    strategy_rate: StrategyRate = 0.5

    neat_population: NeatPopulation = 50
    neat_games: NeatGames = 1
    neat_species: NeatSpecies = 5
    neat_sigma: NeatSigma = 0.5
    neat_wires: NeatWires = 0.4
    neat_units: NeatUnits = 0.1

    ppo_layers: PpoLayers = 2
    ppo_units: PpoUnits = 64
    ppo_games: PpoGames = 16
    ppo_steps: PpoSteps = 64
    ppo_batch: PpoBatch = 128
    ppo_epochs: PpoEpochs = 8
    ppo_rate: PpoRate = 0.002
    ppo_halving: PpoHalving = 200
    ppo_gamma: PpoGamma = 0.98
    ppo_lambda: PpoLambda = 0.9
    ppo_clip: PpoClip = 0.2
    ppo_entropy: PpoEntropy = 0.01
    ppo_losing: PpoLosing = 0.0

    own_senses: Annotated[
        int, Option("Own senses", "How many senses a program gave it.", 0, MAX_OWN_SENSES, effect=_FIXED)
    ] = 0
    own_rewards: Annotated[bool, Option("Own rewards", "Whether a program gave it its rewards.", effect=_FIXED)] = False

    def applies(self, name: str) -> bool:
        return name not in FROM_PYTHON and super().applies(name)


def has_general_learner(settings: Settings) -> bool:
    """Such a run keeps a policy for each generation, in place of what the game's own learners keep."""
    return any(kind.is_chosen_by(settings) for kind in GENERAL_KINDS if kind in settings.learner_kinds)
