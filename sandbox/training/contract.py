"""What an evolving game gives the core. In return it gets threads, pacing, history, saving and resuming."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from sandbox.storage.errors import UserError
from sandbox.training.description import Description, LevelFiles
from sandbox.training.environments import Environments
from sandbox.training.history import Entries as Entries
from sandbox.training.learner import Learner, SettingsType, learner_for
from sandbox.training.learner import State as State
from sandbox.training.settings import Settings

ENTRY_FIELDS = [
    ("score", np.float64),  # the figure by which runs are listed and compared
    ("merit", np.float64),  # the generation with the most is the champion
    ("won", np.int64),
]


class StoredForm:
    """How a game's settings and arrays are read from a run file: here, just as the game has them today.

    A game that changes them raises its `version`, and subclasses this to convert what each older version stored.
    `read` refuses an array of any other type or shape than the one asked for, and `check` follows.
    """

    def settings(self, values: dict[str, Any]) -> dict[str, Any]:
        return values

    def state(
        self, today: "Evolution[Any]", read: Callable[[str, np.dtype[Any], tuple[int, ...]], NDArray[Any]]
    ) -> State:
        return {name: read(name, like.dtype, like.shape) for name, like in today.state.items()}

    def entries(self, today: "Evolution[Any]", read: Callable[[np.dtype[Any]], Entries]) -> Entries:
        return read(today.entry)

    def new_rules(self, levels: tuple[Any, ...]) -> str:
        """Override if such levels play differently today. The words are logged, and the run is scored again."""
        return ""


class Evolution(Learner[SettingsType]):
    """A game, with the learner that trains on it.

    A game with one way to learn writes the methods of `Learner` itself. One with several is an `EvolutionByLearner`.
    """

    name: ClassVar[str]
    settings_type: ClassVar[type[Settings]]
    description: ClassVar[Description] = Description()
    level_files: ClassVar[LevelFiles | None] = None  # for a game with levels
    stops_at_win: ClassVar[bool] = False  # on the command line; Watch always pauses for a first win
    version: ClassVar[int] = 1  # of its settings and arrays in a run file
    older_forms: ClassVar[Mapping[int, StoredForm]] = {}  # by version

    @classmethod
    def load_kernels(cls, settings: SettingsType, levels: tuple[Any, ...]) -> None:
        """Override if only some runs need kernels that are left to the game's later warm-up."""

    @classmethod
    def for_other_levels(cls, settings: SettingsType) -> SettingsType:
        """Override to reset the settings that describe a run's own levels."""
        return settings

    @classmethod
    def environments(cls, settings: SettingsType, levels: tuple[Any, ...], count: int) -> Environments:
        """Override to offer a general learner a batch of `count` environments, on the levels that a run trains on."""
        raise UserError(f"The game {cls.name} offers no batch of environments.")


class EvolutionByLearner(Evolution[SettingsType]):
    """A game that leaves its generations to the learner that its settings choose."""

    def __init__(self, settings: SettingsType, levels: tuple[Any, ...] = ()) -> None:
        super().__init__(settings, levels)
        self.learner = learner_for(settings, levels)(settings, levels)
        self.state = self.learner.state
        self.entry = self.learner.entry

    def ask(self, generation: int) -> int:
        return self.learner.ask(generation)

    def evaluate(self, first: int, last: int) -> None:
        self.learner.evaluate(first, last)

    def tell(self, generation: int, entries: Entries) -> None:
        self.learner.tell(generation, entries)

    def advance(self, generation: int, entries: Entries, stop_at_win: bool) -> int:
        return self.learner.advance(generation, entries, stop_at_win)

    def inherit(self, state: State, rescore: bool) -> None:
        self.learner.inherit(state, rescore)

    def readmit(self, champions: Entries) -> None:
        self.learner.readmit(champions)

    def check(self, state: State, entries: Entries) -> None:
        self.learner.check(state, entries)


def level_files_of(game: type[Evolution[Any]]) -> LevelFiles:
    if game.level_files is None:
        raise UserError(f"The game {game.name} has no levels.")
    return game.level_files


def needs_level(game: type[Evolution[Any]]) -> bool:
    return game.level_files is not None and not game.level_files.is_optional


def find_levels(game: type[Evolution[Any]], names: Iterable[str]) -> tuple[Any, ...]:
    return tuple(level_files_of(game).find(name) for name in names)


def require(condition: object, what: str) -> None:
    """For `check`: `condition` is a truth value or an array of them."""
    if not np.all(condition):  # type: ignore[call-overload]
        raise ValueError(f"{what} is out of range")
