"""Tells observers that something has happened."""

from collections.abc import Callable
from typing import Generic, TypeVarTuple

Values = TypeVarTuple("Values")


class Event(Generic[*Values]):
    """It keeps its observers alive. A widget that may close before the event's owner uses `ui.tasks.observe`."""

    def __init__(self) -> None:
        # A tuple, so that an observer can come or go during an `emit`, even one on another thread.
        self._observers: tuple[Callable[[*Values], object], ...] = ()

    def connect(self, observer: Callable[[*Values], object]) -> None:
        self._observers += (observer,)

    def disconnect(self, observer: Callable[[*Values], object]) -> None:
        self._observers = tuple(each for each in self._observers if each != observer)

    def emit(self, *values: *Values) -> None:
        for observer in self._observers:
            observer(*values)
