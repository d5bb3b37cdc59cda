"""What can be set for a GDE run."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar, Self

from sandbox.storage.errors import UserError
from sandbox.training.learners import settings as general
from sandbox.training.methods import ADVANCED, Ingredient, Unlisted
from sandbox.training.settings import Effect, LearnerKind, Option, Preset

MAX_LEVELS = 2000
EVOLVE, COACHED, TAUGHT, GENERALIST = "evolve", "best", "sight-reader", "generalist"
_OF_EVOLUTION = "mutation_rate", "memory", "coached", "families", "wired", "elitist"
_OF_FAMILIES = "mutation_rate", "memory", "coached", "families"
_OF_THE_READER = "own_levels", "from_shipped"
_UNAIDED = {"families": True, "coached": False}
# Small networks have no memory and no far eyes, so those settings leave a run to the lists of rules.
_SMALL = {"memory": False, "long_sight": False}
_GENERAL_METHODS = {
    "ppo": "one network sees the lanes ahead, and learns from the reward of every step.",
    "neat": "species of networks that see the lanes ahead grow as they are bred. It suits short levels.",
    "strategy": "one network that sees the lanes ahead is nudged towards its better variants. It suits short levels.",
}
_LEARNERS = "sandbox.games.gde.learners"
_GENERALIST_FROM = 100  # generated levels


def default_preset(generated_levels: int, changed: Iterable[str] = ()) -> str:
    """Chooses for a run with so many generated levels to train on, where the user has set those settings."""
    suits = generated_levels >= _GENERALIST_FROM and {*_OF_EVOLUTION, "lessons"}.isdisjoint(changed)
    return GENERALIST if suits else COACHED


class GdeSettings(general.LearnerSettings, frozen=True, kw_only=True):
    task_source = "sandbox.games.gde.batch.task:task"
    presets: ClassVar[Mapping[str, Preset]] = {
        EVOLVE: Preset(
            "Evolve",
            "No solver helps: five rival families mutate, and breed from those that got far or died somewhere new.",
            {"families": True, "coached": False, "restart_after": 1000},
        ),
        COACHED: Preset("Coached", "A solver shows evolution which choices were fatal, but never helps it play."),
        TAUGHT: Preset(
            "Taught",
            "A solver marks the safer choices on fresh generated levels, and a network learns to read them at sight.",
            {"lessons": True},
        ),
        GENERALIST: Unlisted(
            "Taught on these levels",
            "A solver marks the safer choices on these levels and on generated ones, for a sight reader.",
            {"lessons": True, "own_levels": True},
        ),
        "classic": Preset(
            "Classic (2017)",
            "Nothing helps the original algorithm, which has distance alone and blind mutations.",
            {"coached": False, "wired": False, "elitist": False, "wire_cost": 0.0, "restart_after": 0},
        ),
        **{
            name: Preset(general.GENERAL_LEARNERS[name], f"No solver helps: {text}", {"learner": name})
            for name, text in _GENERAL_METHODS.items()
        },
    }
    learner_kinds = (
        *general.GENERAL_KINDS,
        LearnerKind(f"{_LEARNERS}.reading.learner:ReaderLessons", {"lessons": True}, _OF_THE_READER),
        LearnerKind(f"{_LEARNERS}.families.learner:NetworkFamilies", {**_UNAIDED, **_SMALL}, _OF_FAMILIES),
        LearnerKind(f"{_LEARNERS}.families.learner:RuleListFamilies", _UNAIDED, _OF_FAMILIES),
        LearnerKind(f"{_LEARNERS}.networks.learner:NetworkEvolution", _SMALL, _OF_EVOLUTION),
        LearnerKind(f"{_LEARNERS}.rule_lists.learner:MemeticAlgorithm", {}, _OF_EVOLUTION),
    )

    learner: Annotated[str, Ingredient(**vars(general.learner_option("GDE's own")))] = general.OWN
    standardise: general.Standardise = False
    strategy_population: general.StrategyPopulation = 96
    strategy_rate: general.StrategyRate = 0.1
    neat_population: general.NeatPopulation = 150
    ppo_games: general.PpoGames = 256
    ppo_steps: general.PpoSteps = 32
    ppo_batch: general.PpoBatch = 1024
    ppo_epochs: general.PpoEpochs = 2
    ppo_rate: general.PpoRate = 0.003
    ppo_halving: general.PpoHalving = 0
    ppo_gamma: general.PpoGamma = 0.97
    ppo_lambda: general.PpoLambda = 0.95
    ppo_entropy: general.PpoEntropy = 0.05
    repeat: Annotated[
        int,
        Option(
            "Hold a choice (1/60 s)",
            "PPO, NEAT and the strategy keep each choice for so many sixtieths of a second.",
            1,
            16,
            effect=Effect.NEW_RUN,
        ),
    ] = 4

    population: Annotated[
        int, Option("Population", "How many creatures live at once, an even number.", 2, 5000, step=50)
    ] = 300
    mutation_rate: Annotated[
        float,
        Option("Mutation rate", "A clone gets one mutation, then another with this chance, up to six.", 0, 1, 0.05),
    ] = 0.5
    restart_after: Annotated[
        int,
        Option(
            "Generations before a restart",
            "Start again from random creatures after this many generations without progress; 0 is never. On several "
            "levels it does so after a win too, to find a smaller winner. The champion is kept.",
            0,
            1_000_000,
            step=50,
            group=ADVANCED,
        ),
    ] = 400
    memory: Annotated[
        bool,
        Option(
            "Memory",
            "Creatures can grow nodes that remember, and so tell apart places that look the same.",
            effect=Effect.NEW_RUN,
        ),
    ] = False
    long_sight: Annotated[
        bool,
        Option("Long sight", "Eyes can look 24 cells ahead, instead of 8.", group=ADVANCED, effect=Effect.NEW_RUN),
    ] = False
    lessons: Annotated[
        bool,
        Ingredient(
            "Lessons",
            "Teach a sight reader, in place of evolving creatures. The solver marks its choices, but it plays alone.",
            group=ADVANCED,
            effect=Effect.NEW_RUN,
        ),
    ] = False
    own_levels: Annotated[
        bool,
        Option(
            "Teach on these levels too",
            "A quarter of the lessons come from this run's levels. Otherwise those only examine it.",
            effect=Effect.RESCORE,
        ),
    ] = False
    from_shipped: Annotated[
        bool,
        Option(
            "Start from the shipped reader",
            "Go on teaching the sight reader that comes with Neurocade. Otherwise it starts from nothing.",
            effect=Effect.NEW_RUN,
        ),
    ] = False
    coached: Annotated[
        bool,
        Ingredient(
            "Coached scoring",
            "Rank by fatal choices over the whole level, as counted by the solver, which puts a creature right after "
            "each. Levels that stay lost count for more. In Dash, or with memory or long sight, the solver instead "
            "finds which choices some children should reverse. It never helps a creature play.",
            group=ADVANCED,
        ),
    ] = True
    families: Annotated[
        bool,
        Ingredient(
            "Rival families",
            "Without coached scoring: five families breed apart, and turn to creatures that died somewhere new.",
            group=ADVANCED,
        ),
    ] = False
    wired: Annotated[
        bool,
        Ingredient(
            "Ready-wired mutations",
            "New eyes arrive connected, mostly just ahead. With coached scoring they are aimed at what was in view "
            "where the solver saw the parent go wrong.",
            group=ADVANCED,
        ),
    ] = True
    elitist: Annotated[
        bool,
        Ingredient(
            "Leaders breed most",
            "Otherwise every survivor has one clone. With coached scoring on several levels, most clones are redrawn "
            "until one does better on a level that its parent loses.",
            group=ADVANCED,
        ),
    ] = True
    wire_cost: Annotated[
        float,
        Option(
            "Wire cost",
            "How many fatal choices one wire weighs as, on one level. On more levels it weighs more.",
            0,
            10,
            0.05,
            group=ADVANCED,
        ),
    ] = 0.15
    held_out: Annotated[
        int,
        Option(
            "Unseen levels",
            "The last so many of the levels are only examined, never trained on.",
            0,
            MAX_LEVELS,
            effect=Effect.RESCORE,
        ),
    ] = 0

    @classmethod
    def of(cls, /, preset: str | None = None, **changes: object) -> Self:
        """The window begins with the first method, but a program that names none gets the quickest.

        A general learner is a method too, so naming one chooses its preset.
        """
        learner, preset = str(changes.get("learner")).strip().lower(), preset or COACHED
        return super().of(learner if learner in _GENERAL_METHODS and preset == COACHED else preset, **changes)

    def check(self) -> None:
        super().check()
        if self.population % 2:
            raise UserError(f"Population must be an even number from 2 to 5,000, not {self.population}.")

    @property
    def uses_solver(self) -> bool:
        """Whether a solver has a part in training. It never has one in playing."""
        return (self.coached or self.lessons) and not general.has_general_learner(self)

    @property
    def teaches_a_reader(self) -> bool:
        return self.lessons and not general.has_general_learner(self)

    @property
    def trains_on_its_levels(self) -> bool:
        """Otherwise they only examine it."""
        return self.own_levels or not self.teaches_a_reader

    @property
    def could_use_a_coach(self) -> bool:
        """Whether these very creatures could go on under the Coached method, which they do not have yet."""
        return self.applies("coached") and not self.uses_solver

    def applies(self, name: str) -> bool:
        if name == "held_out":  # the levels chosen for a run decide that
            return False
        if general.has_general_learner(self):
            return name == "repeat" or (name in general.LearnerSettings.declared() and super().applies(name))
        if self.teaches_a_reader:
            return name in ("seed", "lessons", *_OF_THE_READER)
        if name == "repeat":
            return False
        if name == "wire_cost":
            return self.uses_solver
        return super().applies(name)

    def with_preset(self, preset: str) -> Self:
        return self.of(preset, seed=self.seed, held_out=self.held_out, memory=self.memory, long_sight=self.long_sight)
