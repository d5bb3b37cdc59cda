"""What a level holds that its rule set cannot honour."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Doubts:
    """A run that meets none of these things is as true as any other."""

    counts: dict[str, int]  # of each kind of thing, the commonest first
    listed: list[str]  # It says the same in words, such as "12 random triggers".
    first_x: float  # No body meets any of them before this many px.
    first_cause: str  # It names what stands there, such as "a random trigger".
