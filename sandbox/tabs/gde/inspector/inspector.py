"""Shows the panel that suits the brain on screen."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from sandbox.tabs.gde.inspector.kinds import PANEL_WITHOUT_BRAIN, VIEWS, views_of
from sandbox.tabs.gde.inspector.panel import BrainPanel
from sandbox.tabs.gde.state import GdeState


class Inspector(QStackedWidget):
    enlarged = Signal(bool)
    menus_changed = Signal()

    def __init__(self, state: GdeState) -> None:
        super().__init__()
        self._state = state
        self._panels: dict[type[BrainPanel], BrainPanel] = {}
        self.panel = self._panel_of_type(PANEL_WITHOUT_BRAIN)
        self.setMinimumSize(self.panel.minimumSize())  # The side column takes its least width from this.
        for views in VIEWS.values():  # these may have work to restore
            self._panel_of_type(views.panel)
        state.changed.connect(self._choose_panel)

    def restore(self) -> None:
        for panel in self._panels.values():
            panel.restore()

    def save_work(self) -> None:
        for panel in self._panels.values():
            panel.save_work()

    def _panel_of_type(self, panel_type: type[BrainPanel]) -> BrainPanel:
        if panel_type not in self._panels:
            panel = self._panels[panel_type] = panel_type(self._state)
            panel.enlarged.connect(self.enlarged)
            self.addWidget(panel)
        return self._panels[panel_type]

    def _choose_panel(self) -> None:
        featured = self._state.line_up.featured
        panel = self._panel_of_type(views_of(featured.brain).panel if featured else PANEL_WITHOUT_BRAIN)
        if panel is not self.panel:
            panel.commands.enlarge.setChecked(self.panel.commands.enlarge.isChecked())
            self.panel = panel
            self.setCurrentWidget(panel)
            self.menus_changed.emit()
