"""What a level holds that its rule set cannot honour."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sandbox.kernels.decorators import Record


@dataclass(frozen=True, eq=False)
class Doubts:
    """A run that meets none of these things is as true as any other."""

    counts: dict[str, int]  # of each kind of thing, the commonest first
    listed: list[str]  # It says the same in words, such as "12 slopes".
    first_x: float  # No body meets any of them before this many px.
    first_cause: str  # It names what stands there, such as "a slope".
    terrain: Any  # In this one, a run ends as soon as it meets any of them.
    met_by: Callable[[Record], str]  # It names what a body is meeting, or is empty.
