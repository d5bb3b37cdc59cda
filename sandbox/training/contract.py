"""What an evolving game gives the core. In return it gets threads, pacing, history, saving and resuming."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from sandbox.storage.errors import UserError
from sandbox.training.settings import Settings

if TYPE_CHECKING:
    from sandbox.training.snapshot import Snapshot

State = Mapping[str, NDArray[Any]]
Entries = NDArray[Any]
"""A structured array of the game's `entry` type: one element for each generation."""

ENTRY_FIELDS = [
    ("score", np.float64),  # the figure by which runs are listed and compared
    ("merit", np.float64),  # the generation with the most is the champion
    ("won", np.int64),
]

SettingsType = TypeVar("SettingsType", bound=Settings)


class Evolution(ABC, Generic[SettingsType]):
    """One population and how it breeds. A generation is `ask`, then `evaluate` on every job, then `tell`.

    Only `tell` may change `state`, so the core can drop a generation half done. All chance comes from streams named
    by the seed and the generation.
    """

    name: ClassVar[str]
    settings_type: ClassVar[type[Settings]]
    score_label: ClassVar[str] = "Score"
    stops_at_win: ClassVar[bool] = False  # on the command line; Watch always pauses for a first win
    has_levels: ClassVar[bool] = False
    champion_kinds: ClassVar[Mapping[str, str]] = {}  # from the suffix of a `champion_text` file to its description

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

    def check(self, state: State, entries: Entries) -> None:
        """Raises ValueError if a file holds an index or a size that a kernel could not follow safely.

        The core has already checked types and shapes, and that every number is finite.
        """

    @classmethod
    def read_level(cls, name: str, data: bytes) -> Any:
        """For a game with levels, which are immutable objects with a `name`."""
        raise ValueError(f"{cls.name} has no levels")

    @classmethod
    def write_level(cls, level: Any) -> bytes:
        raise ValueError(f"{cls.name} has no levels")

    @classmethod
    def find_level(cls, text: str) -> Any:
        """The level that a command line names."""
        raise UserError(f"The game {cls.name} has no levels.")

    @classmethod
    def for_other_levels(cls, settings: SettingsType) -> SettingsType:
        """Override to reset the settings that describe a run's own levels."""
        return settings

    @classmethod
    def champion_text(cls, snapshot: "Snapshot") -> str:
        """The champion, for use outside Neurocade."""
        raise NotImplementedError

    @classmethod
    def show_score(cls, score: float) -> str:
        return f"{score:.3g}"

    @classmethod
    def subject(cls, snapshot: "Snapshot") -> str:
        """What the run trains on, in a few words."""
        return cls.name

    @classmethod
    def report(cls, snapshot: "Snapshot") -> dict[str, Any]:
        """What `train` and `resume` print beside generations and seconds."""
        return {}


def require(condition: object, what: str) -> None:
    """For `check`: `condition` is a truth value or an array of them."""
    if not np.all(condition):  # type: ignore[call-overload]
        raise ValueError(f"{what} is out of range")
