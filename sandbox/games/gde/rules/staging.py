"""What a rule set offers if its levels change during a run."""

from typing import Any, Protocol

from numpy.typing import NDArray

from levels.motion import LoosePieces


class Staging(Protocol):
    """A level in which everything moves, even what no body can meet. Bodies move in it just as in a real run."""

    terrain: Any
    """The rule set's `step` takes it, together with a state that `start` gave."""
    loose: LoosePieces

    def start(self, place: tuple[int, int] | None) -> NDArray[Any]: ...

    def poses(self, state: NDArray[Any]) -> NDArray[Any]:
        """Gives a POSE for each part."""

    def used_up(self, state: NDArray[Any], bodies: NDArray[Any]) -> list[int]:
        """Gives the rows of the pieces that those bodies took or broke on the last few ticks before `state`."""
