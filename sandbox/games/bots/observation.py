"""What a bot's `act` is given."""

import difflib
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

import numpy as np

Places = Mapping[str, Sequence[int]]
"""From a name to the index of its number, or to the start and the stop of its row of numbers."""


class BotObservation(np.ndarray[Any, np.dtype[np.float32]]):
    """The array that the game's Gymnasium environment gives, whose numbers can also be had by name.

    `facts` are had by name alone. What is computed from an observation has no names.
    """

    places: Places = MappingProxyType({})
    facts: Mapping[str, Any] = MappingProxyType({})

    @classmethod
    def of(cls, numbers: Any, places: Places, facts: Mapping[str, Any]) -> "BotObservation":
        observation = np.array(numbers, np.float32).view(cls)
        observation.places = places
        observation.facts = facts
        return observation

    def keys(self) -> list[str]:
        return [*self.places, *self.facts]

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return np.asarray(self)[key]
        if key in self.facts:
            return self.facts[key]
        if key not in self.places:
            alike = difflib.get_close_matches(key, self.keys(), 1)
            raise LookupError(f"an observation has no {key!r}" + "".join(f", but it has {each!r}" for each in alike))
        place = self.places[key]
        return self.item(place[0]) if len(place) == 1 else np.asarray(self)[slice(*place)]

    def __repr__(self) -> str:
        return repr(dict(self) if self.places else np.asarray(self))

    def __str__(self) -> str:
        """For `print`: a line for each name, with the numbers rounded."""
        if not self.places:
            return str(np.asarray(self))
        numbers = [f"{name!r}: {_rounded(self[name])}" for name in self.places]
        facts = [f"{name!r}: {fact!r}" for name, fact in self.facts.items()]
        return "\n".join(numbers + facts)


def _rounded(numbers: Any) -> str:
    text = " ".join(f"{round(float(each), 2):g}" for each in np.atleast_1d(numbers))
    return f"[{text}]" if np.ndim(numbers) else text
