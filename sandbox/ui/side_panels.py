"""The panels beside a game, and the rail of buttons that opens and folds them."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from sandbox.storage.preferences import recall, remember
from sandbox.ui import theme
from sandbox.ui.tab import Steps
from sandbox.ui.widgets import action, column, holder, splitter, tool_button

RAIL_WIDTH = 46
_BUTTON_HEIGHTS = 36, 50
_NARROW, _NARROW_WIDTH = "Details", 250  # It is used together with the canvas, so it leaves that more room.
_KINDS = {  # the icon, the tip, and the height below which it is cramped
    "Details": ("pencil-ruler", "The selected pieces, and more about the level", 300),
    "Library": ("view-agenda-outline", "The levels to choose from", 320),
    "Settings": ("tune-variant", "How evolution works in this run", 300),
    "Network": ("brain", "The network that steers, live", 270),
    "Why": ("chat-question-outline", "Why the snake makes each move", 220),
    "Plots": ("chart-line", "How the run has gone", 250),
    "Ranks": ("podium", "Every creature of this generation", 300),
    "Runs": ("history", "The runs that are kept", 200),
}
_SPARE_SHARES = {"Network": 8, "Settings": 1, "Why": 1, "Runs": 1}  # A picture gains most from more height.
_USUAL_SPARE_SHARE = 3


class _Choice(NamedTuple):
    titles: list[str]  # the latest to be opened comes first
    is_folded: bool


class SidePanels(QObject):
    """As many of the open panels show as have room, so in a small window they take turns. Each mode has its own."""

    arranged = Signal()

    def __init__(self, owner: QWidget, game: str, panels: dict[str, QWidget]) -> None:
        super().__init__(owner)
        self._game, self._panels = game, panels
        self._mode, self._usual = "", list(panels)
        self._height, self._is_small = 0, False
        self._alone: str | None = None
        dragged = recall(f"{game}/heights", dict[str, int], {})
        self._heights = {title: _KINDS[title][2] for title in panels} | dragged
        self._is_dragged = bool(dragged)
        self.shown: list[str] = []
        self.column = splitter("panels", vertical=True)
        self.column.hide()
        self._usual_width = max(each.minimumWidth() for each in panels.values())
        self.column.setMinimumWidth(self._usual_width)
        self.column.splitterMoved.connect(self._remember_heights)
        self.fold = action(owner, "Side panels", "Fold the side panels away, or bring them back", self._fold, "F3")
        self.toggles = {
            title: action(owner, title, tip, partial(self._toggle, title), icon=icon, checkable=True)
            for title in panels
            for icon, tip, _ in [_KINDS[title]]
        }
        fold = tool_button(self.fold)
        fold.setFixedWidth(RAIL_WIDTH)
        self._buttons = {title: _rail_button(toggle) for title, toggle in self.toggles.items()}
        self.rail = holder(column(fold, *((each, 9) for each in self._buttons.values()), None, gap=2))
        self.rail.setStyleSheet(f"QToolButton {{ padding: 2px 0; font-size: {theme.SMALL - 1}px; }}")
        self.rail.setFixedWidth(RAIL_WIDTH)

    def take_in_panels(self) -> Steps:
        """Call it once the column is in its place, since each new parent restyles everything within."""
        for index, each in enumerate(self._panels.values()):
            each.hide()
            self.column.addWidget(each)
            self.column.setStretchFactor(index, 1)
            each.ensurePolished()
            yield

    def set_mode(self, mode: str, usual: Sequence[str], offered: Sequence[str]) -> None:
        """Of the `offered` panels, the `usual` ones are open until the user chooses others."""
        self._mode, self._usual = mode, list(usual)
        for title, toggle in self.toggles.items():
            toggle.setEnabled(title in offered)
            self._buttons[title].setVisible(title in offered)
        self._arrange()

    def fit(self, height: int, is_small: bool) -> None:
        self._height, self._is_small = height, is_small
        self._arrange()

    def choose(self, title: str) -> None:
        """It then stays, and the others give way if the room shrinks."""
        if self.shown[:1] != [title]:
            self._keep(_Choice([title, *(each for each in self._choice.titles if each != title)], False))

    def show_alone(self, title: str | None) -> None:
        self._alone = title
        self._arrange()

    @property
    def is_one_alone(self) -> bool:
        return self.shown == [self._alone]

    @property
    def _key(self) -> str:
        return f"{self._game}/panels_{self._mode}_{'small' if self._is_small else 'roomy'}"

    @property
    def _choice(self) -> _Choice:
        return recall(self._key, _Choice, _Choice(self._usual, self._is_small))

    def _keep(self, choice: _Choice) -> None:
        self._alone = None
        remember(self._key, choice)
        self._arrange()

    def _toggle(self, title: str) -> None:
        others = [each for each in self.shown if each != title]
        self._keep(_Choice(others or [title], not others) if title in self.shown else _Choice([title, *others], False))

    def _fold(self) -> None:
        self._keep(_Choice(self._choice.titles or list(self._panels)[:1], bool(self.shown)))

    def _with_room(self) -> list[str]:
        titles, is_folded = self._choice
        if self._alone and self.toggles[self._alone].isEnabled():
            return [self._alone]
        shown, left = list[str](), self._height
        for title in [] if is_folded else dict.fromkeys(titles):
            if title in self.toggles and self.toggles[title].isEnabled():
                left -= _KINDS[title][2] + theme.GAP
                shown += [title] if left >= 0 or not shown else []
        return shown

    def _arrange(self) -> None:
        before, self.shown = self.shown, self._with_room()
        for title in sorted(self._panels, key=self.shown.__contains__):  # hiding first, or the window would grow
            self._panels[title].setVisible(title in self.shown)
            self.toggles[title].setChecked(title in self.shown)
        self.column.setVisible(bool(self.shown))
        self.column.setMinimumWidth(_NARROW_WIDTH if self.shown == [_NARROW] else self._usual_width)
        self.fold.setIcon(theme.icon("chevron-double-right" if self.shown else "chevron-double-left"))
        if self.shown and (self.shown != before or not self._is_dragged):
            self._share_height()
        self.arranged.emit()

    def _share_height(self) -> None:
        heights = {title: max(self._heights[title], 1) for title in self._panels}
        shares = {title: _SPARE_SHARES.get(title, _USUAL_SPARE_SHARE) for title in self._panels}
        shares = heights if self._is_dragged else shares
        spare = self._height - sum(heights[title] for title in self.shown)
        one_share = spare / sum(shares[title] for title in self.shown)
        self.column.setSizes([max(round(heights[title] + shares[title] * one_share), 1) for title in self._panels])

    def _remember_heights(self) -> None:
        self._is_dragged = True
        sizes = dict(zip(self._panels, self.column.sizes(), strict=True))
        scale = sum(self._heights[title] for title in self.shown) / sum(sizes.values())
        self._heights |= {title: round(sizes[title] * scale) for title in self.shown}
        remember(f"{self._game}/heights", self._heights)


def _rail_button(toggle: QAction) -> QToolButton:
    button = tool_button(toggle)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    button.setMinimumHeight(_BUTTON_HEIGHTS[0])
    button.setMaximumHeight(_BUTTON_HEIGHTS[1])
    return button
