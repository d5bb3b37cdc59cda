"""All the plots side by side where there is room, and one at a time where there is not."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QTabBar, QWidget

from sandbox.ui import theme
from sandbox.ui.history_plot import HistoryPlot
from sandbox.ui.widgets import column, described, tooltip

_ROOM_FOR_ALL = QSize(560, 300)


class ChartDeck(QWidget):
    revealed = Signal()

    def __init__(self, plots: Sequence[HistoryPlot]) -> None:
        super().__init__()
        self._plots = plots
        self.tabs = described(QTabBar(drawBase=False, expanding=False), "Plots", "Choose a plot")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        grid = QGridLayout()
        grid.setSpacing(theme.GAP)
        for index, plot in enumerate(plots):
            self.tabs.setTabToolTip(self.tabs.addTab(plot.title), tooltip(plot.chart.tip))
            grid.addWidget(plot, *divmod(index, 2))
        self.setLayout(column(self.tabs, (grid, 1), gap=2))
        self.setMinimumSize(220, 120)
        self.tabs.currentChanged.connect(self._arrange)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        has_room = self.size().expandedTo(_ROOM_FOR_ALL) == self.size()
        self.tabs.setVisible(not has_room)
        for index, plot in enumerate(self._plots):
            plot.setVisible(has_room or index == self.tabs.currentIndex())
        self.revealed.emit()
