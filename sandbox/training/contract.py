"""What an evolving game gives the core. In return it gets threads, pacing, history, saving and resuming."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from sandbox.storage.errors import UserError
from sandbox.training.description import Description, LevelFiles
from sandbox.training.history import Entries as Entries
from sandbox.training.settings import Settings

State = Mapping[str, NDArray[Any]]

ENTRY_FIELDS = [
    ("score", np.float64),  # the figure by which runs are listed and compared
    ("merit", np.float64),  # the generation with the most is the champion
    ("won", np.int64),
]

SettingsType = TypeVar("SettingsType", bound=Settings)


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


class Evolution(ABC, Generic[SettingsType]):
    """One population and how it breeds. A generation is `ask`, then `evaluate` on every job, then `tell`.

    Only `tell` may change `state`, so the core can drop a generation half done. All chance comes from streams named
    by the seed and the generation.
    """

    name: ClassVar[str]
    settings_type: ClassVar[type[Settings]]
    description: ClassVar[Description] = Description()
    level_files: ClassVar[LevelFiles | None] = None  # for a game with levels
    stops_at_win: ClassVar[bool] = False  # on the command line; Watch always pauses for a first win
    version: ClassVar[int] = 1  # of its settings and arrays in a run file
    older_forms: ClassVar[Mapping[int, StoredForm]] = {}  # by version

    state: State
    """All that resuming needs. Shapes depend on the settings alone, and the arrays are changed in place."""

    entry: np.dtype[Any]
    """What is kept of a generation: ENTRY_FIELDS, then more numbers to plot and arrays to replay. Fixed for a run."""

    def __init__(self, settings: SettingsType, levels: tuple[Any, ...]) -> None:
        self.settings = settings
        self.levels = levels

    @abstractmethod
    def ask(self, generation: int) -> int:
        """Prepares a generation, counted from 1, and returns its number of jobs."""

    @abstractmethod
    def evaluate(self, first: int, last: int) -> None:
        """Does jobs `first` to `last - 1`. Several threads call it at once, on different jobs."""

    @abstractmethod
    def tell(self, generation: int, entries: Entries) -> None:
        """Selects, and describes the generation in `entries[0]`, which arrives zeroed."""

    def advance(self, generation: int, entries: Entries, stop_at_win: bool) -> int:
        """Runs one generation for each entry and returns how many it ran.

        Where a generation is too short for a Python loop, override this with one kernel that does the same.
        """
        for done in range(len(entries)):
            self.evaluate(0, self.ask(generation + done))
            self.tell(generation + done, entries[done:])
            if stop_at_win and entries["won"][done]:
                return done + 1
        return len(entries)

    def inherit(self, state: State, rescore: bool) -> None:
        """Takes over a population from before a change of settings or levels. Override if shapes can differ."""
        for name, array in self.state.items():
            array[...] = state[name]

    def readmit(self, champions: Entries) -> None:
        """After the scoring has changed: puts earlier champions, latest first, back among those to be scored."""

    def check(self, state: State, entries: Entries) -> None:
        """Raises ValueError if a file holds an index or a size that a kernel could not follow safely.

        The core has already checked types and shapes, and that every number is finite.
        """

    @classmethod
    def load_kernels(cls, settings: SettingsType, levels: tuple[Any, ...]) -> None:
        """Override if only some runs need kernels that are left to the game's later warm-up."""

    @classmethod
    def for_other_levels(cls, settings: SettingsType) -> SettingsType:
        """Override to reset the settings that describe a run's own levels."""
        return settings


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
