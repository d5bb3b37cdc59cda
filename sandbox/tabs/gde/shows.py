"""Gets a widget the Show of its level, without holding up a frame."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from editors.level.painting.renderers import renderer_of
from levels.model import Level
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import Place
from sandbox.games.gde.rules.show import Show
from sandbox.ui.tasks import Worker

_MOST_AT_ONCE = 3000  # objects that the window's thread can afford to prepare


def ready_show(level: Level, place: Place | None = None) -> Show | None:
    """There is none under rules whose levels stand still. Any thread may call this."""
    if not rules_of(level).staging:
        return None
    show = Show(level, place)
    renderer_of(level).get_ready(show.loose)
    return show


class ShowKeeper(Worker):
    """It keeps the Show that was last asked for."""

    arrived = Signal()

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self._wanted: tuple[Level, Place | None] | None = None
        self._show: Show | None = None

    def of(self, level: Level, place: Place | None = None) -> Show | None:
        """A large level has none at first, and `arrived` is sent once it has."""
        if self._wanted and self._wanted[0] is level and self._wanted[1] == place:
            return self._show
        self._wanted = wanted = level, place
        self._show = None

        def take(show: Show | None) -> None:
            if self._wanted is wanted:
                self._show = show
                self.arrived.emit()

        if len(level.obstacles) <= _MOST_AT_ONCE or not rules_of(level).staging:
            self._show = ready_show(level, place)
        else:
            self.submit(lambda: ready_show(level, place), take, replace=True)
        return self._show
