"""Keeps hand edits in order while a thread works out the replay that one of them leads to."""

from collections import deque
from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from levels.model import Level
from sandbox.games.gde.brain.analysis.firings import firings_in
from sandbox.games.gde.brain.creature import Creature
from sandbox.games.gde.brain.creature_kinds import as_brain
from sandbox.games.gde.brain.interface import Brain
from sandbox.games.gde.replay import replay
from sandbox.tabs.gde.line_up import is_quick_to_replay
from sandbox.ui.notices import complain
from sandbox.ui.tasks import Worker

Step = Callable[[], object]


class EditQueue:
    """Where replays are quick, everything here happens at once."""

    def __init__(self, owner: QWidget) -> None:
        self._owner, self._worker = owner, Worker(owner)
        self._edits: deque[tuple[Step, bool]] = deque()
        self._follow_ups: deque[Step] = deque()

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def add(self, edit: Step, is_part_of_drag: bool = False) -> None:
        """It waits until those before it are on show. The steps of a drag that have to wait are skipped."""
        if self._edits and self._edits[-1][1]:
            self._edits.pop()
        self._edits.append((edit, is_part_of_drag))
        self._go_on()

    def follow_up(self, step: Step) -> None:
        """Once the edit that is being made is on show, and before the next."""
        if self.busy:
            self._follow_ups.append(step)
        else:
            step()

    def once_replayed(self, level: Level, creature: Creature, show: Callable[[Brain], object]) -> None:
        if is_quick_to_replay(level, creature.node_count) and not self.busy:
            show(as_brain(creature))
            return

        def work() -> Brain:
            brain = as_brain(creature)
            _ = firings_in(replay(level, brain)).deciding  # each step of this is remembered
            return brain

        def finish(step: Step) -> None:
            step()
            self._go_on()

        self._worker.submit(
            work,
            lambda brain: finish(lambda: show(brain)),
            lambda cause: finish(lambda: complain(self._owner, cause)),
        )

    def _go_on(self) -> None:
        while not self.busy and (self._follow_ups or self._edits):
            (self._follow_ups.popleft() if self._follow_ups else self._edits.popleft()[0])()
