"""Small builders, so that every control has a tooltip and an accessible name, and text stays text."""

import html
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QMouseEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QLabel,
    QLayout,
    QListWidget,
    QMenu,
    QPushButton,
    QScrollArea,
    QSlider,
    QSplitter,
    QStyle,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from sandbox.ui import theme
from sandbox.ui.keys import Keys, native_keys, shortcuts, should_repeat

Widget = TypeVar("Widget", bound=QWidget)
Value = TypeVar("Value")
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""Something to lay out: alone, with a stretch factor, or None for a spring."""


def tooltip(text: str) -> str:
    """Qt would read markup in a tooltip. This keeps it as typed, and wraps long lines."""
    return f"<qt>{html.escape(text, quote=False).replace(chr(10), '<br>')}</qt>"


def menu_text(text: str) -> str:
    return text.replace("&", "&&")


def named_apart(named: Iterable[tuple[str, Value]]) -> dict[str, Value]:
    """For a list of choices. A name that is taken gets a number, so that none is left out."""
    result: dict[str, Value] = {}
    last_numbers: dict[str, int] = {}
    for name, value in named:
        shown = name
        while shown in result:
            last_numbers[name] = last_numbers.get(name, 1) + 1
            shown = f"{name} ({last_numbers[name]})"
        result[shown] = value
    return result


def described(widget: Widget, name: str, tip: str) -> Widget:
    tip = native_keys(tip)
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(tip)
    widget.setToolTip(tooltip(tip))
    return widget


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Roles: heading, hint, title, error."""
    result = QLabel(text.upper() if role == "heading" else text)
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setProperty("role", role)
    result.setWordWrap(wrap)
    return result


def readout(width: int, role: str = "") -> QLabel:
    """A label that changes often. With any freedom of size, each change would lay out and repaint the whole window."""
    result = label(role=role)
    result.setFixedSize(width, 20)
    return result


def action(
    owner: QWidget,
    text: str,
    tip: str,
    run: Callable[[], object] | None,
    keys: Keys | Sequence[Keys] = (),
    icon: str = "",
    checkable: bool = False,
) -> QAction:
    """Its keys work while `owner`, or a menu that holds it, is visible. Held, they act once: see `should_repeat`."""
    result = QAction(text, owner, checkable=checkable)
    result.setMenuRole(QAction.MenuRole.NoRole)  # macOS would guess from the text: "Settings…" becomes Preferences
    result.setShortcuts(shortcuts(keys))
    result.setAutoRepeat(should_repeat(result.shortcut()))
    tip, key_name = native_keys(tip), result.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    result.setToolTip(tooltip(f"{tip} ({key_name})" if key_name else tip))
    if icon:
        result.setIcon(theme.icon(icon))
    if run:
        result.triggered.connect(lambda: run())
    owner.addAction(result)
    return result


def submenu(owner: QWidget, title: str, commands: Iterable[QAction | None] = ()) -> QMenu:
    """None is a separator."""
    result = QMenu(title, owner, toolTipsVisible=True)
    add_commands(result, commands)
    return result


def add_commands(menu: QMenu, commands: Iterable[QAction | None]) -> None:
    for command in commands:
        if command:
            menu.addAction(command)
        else:
            menu.addSeparator()


def tool_button(command: QAction, with_text: bool = False) -> QToolButton:
    result = QToolButton()
    result.setDefaultAction(command)
    result.setAccessibleName(command.iconText())
    result.setIconSize(QSize(18, 18))
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the game
    if with_text:
        result.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return result


def button(text: str, tip: str, run: Callable[[], object], icon: str = "", primary: bool = False) -> QPushButton:
    result = described(QPushButton(text), text, tip)
    result.setProperty("role", "primary" if primary else "")
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if icon:
        result.setIcon(theme.icon(icon, theme.NIGHT if primary else None))
    result.clicked.connect(lambda: run())
    return result


def choice(name: str, tip: str, choices: dict[str, str]) -> QComboBox:
    """`choices` maps each value, which `currentData` returns, to its label."""
    result = described(QComboBox(), name, tip)
    result.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    result.setMinimumContentsLength(6)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    for value, text in choices.items():
        result.addItem(text, value)
    return result


def choice_list(name: str, tip: str) -> QListWidget:
    """Only what is chosen is filled in. Qt would also fill in the item that merely has the focus."""
    result = described(QListWidget(), name, tip)
    result.setProperty("role", "choices")
    return result


class _Slider(QSlider):
    """A click goes straight to where it points. Qt's style does that for the middle button, and pages for the left."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            jumps = Qt.MouseButton(self.style().styleHint(QStyle.StyleHint.SH_Slider_AbsoluteSetButtons))
            event = QMouseEvent(event.type(), event.position(), event.globalPosition(), jumps, jumps, event.modifiers())
        super().mousePressEvent(event)


def slider(name: str, tip: str, maximum: int = 0) -> QSlider:
    result = described(_Slider(Qt.Orientation.Horizontal), name, tip)
    result.setMaximum(maximum)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return result


def row(*parts: Part, margin: int = 0, gap: int = theme.GAP) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, margin, gap)


def column(*parts: Part, margin: int = 0, gap: int = theme.GAP) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, margin, gap)


def holder(layout: QLayout) -> QWidget:
    result = QWidget()
    result.setLayout(layout)
    return result


def panel(*parts: Part, margin: int = theme.PAD) -> QFrame:
    """A rounded card around a column."""
    result = QFrame()
    result.setProperty("role", "panel")
    result.setLayout(column(*parts, margin=margin))
    return result


def scrolling(content: QWidget | None = None) -> QScrollArea:
    result = QScrollArea()
    result.setWidgetResizable(True)
    result.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    result.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if content:
        result.setWidget(content)
    return result


def splitter(
    name: str, *parts: tuple[QWidget, int, bool], vertical: bool = False, parent: QWidget | None = None
) -> QSplitter:
    """Each part is (widget, size at 1280 x 720, whether it grows with the window). The window restores it by name."""
    result = QSplitter(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal, parent)
    result.setObjectName(name)
    result.setHandleWidth(theme.GAP)
    result.setChildrenCollapsible(False)
    for index, (widget, _, grows) in enumerate(parts):
        result.addWidget(widget)
        result.setStretchFactor(index, int(grows))
    result.setSizes([size for _, size, _ in parts])
    return result


class Fold(QWidget):
    """Details under a heading that folds them away."""

    def __init__(self, title: str, content: QWidget) -> None:
        super().__init__()
        self.toggle = described(QToolButton(), title, f"Show or hide: {title.lower()}")
        self.toggle.setText(menu_text(title))
        self.toggle.setProperty("role", "fold")
        self.toggle.setCheckable(True)
        self.toggle.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.toggle.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggle.toggled.connect(self._show)
        self._content = content
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(self.toggle)
        layout.addWidget(content)
        self._show(False)

    def _show(self, unfolded: bool) -> None:
        self._content.setVisible(unfolded)
        self.toggle.setIcon(theme.icon("chevron-down" if unfolded else "chevron-right"))


def _box(direction: QBoxLayout.Direction, parts: Sequence[Part], margin: int, gap: int) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout
