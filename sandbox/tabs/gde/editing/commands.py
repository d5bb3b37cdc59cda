"""The editor's tools and commands as actions, for the toolbar and the menus."""

import functools
from collections.abc import Callable

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from editors.level.camera import ZOOM_STEP
from editors.level.canvas import Canvas
from editors.level.tools import Brush, Eraser, Eyedropper, Fill, Selector, Tool
from levels.pieces import PIECES
from sandbox.tabs.gde.editing.dash.tools import DashTools
from sandbox.tabs.gde.editing.start_menu import StartMenu
from sandbox.ui.building.canvas_commands import CanvasCommands
from sandbox.ui.tab import Menus
from sandbox.ui.widgets import holder, row, tool_button

_TOOLS: tuple[tuple[type[Tool], int | None, str, str, tuple[str, ...], str], ...] = (
    *((Brush, kind, piece.title, piece.tip, piece.keys, piece.icon) for kind, piece in enumerate(PIECES)),
    (Fill, None, "Rectangle fill", "Fill a rectangle with what you last painted", ("R",), "format-color-fill"),
    (Eraser, None, "Eraser", "Erase. The right button does this with any tool", ("E",), "eraser"),
    (Eyedropper, None, "Eyedropper", "Paint with the kind of obstacle that you click", ("I",), "eyedropper-variant"),
    (Selector, None, "Select", "Select obstacles to move, copy, flip or delete", ("V",), "select"),
)


class EditorCommands(CanvasCommands):
    def __init__(
        self,
        canvas: Canvas,
        play: Callable[[], object],
        toggle_path: Callable[[], object],
        preview: Callable[[], object],
    ) -> None:
        super().__init__(canvas)
        self._canvas: Canvas = canvas
        edit, add = self._edit, self._add
        group = QActionGroup(self)
        group.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)  # a Dash brush is none of them
        self.tools = [
            group.addAction(add(text, tip, functools.partial(self._choose, tool, kind), shortcuts, icon, True))
            for tool, kind, text, tip, shortcuts, icon in _TOOLS
        ]
        self.dash = DashTools(canvas, add)
        self.start = StartMenu(canvas)
        self._on_selection += self.dash.on_selection
        self._tool_menu = QMenu("Pieces and tools", canvas, toolTipsVisible=True)
        self._tool_menu.addActions([*self.dash.palette.shelves, self.dash.palette.find_piece, *self.tools])
        self._all += [self.start.menuAction(), self._tool_menu.menuAction(), self.dash.menu.menuAction()]
        what = "the selection, or else the brush"
        self._turns = [
            add("Turn left", f"Turn {what}, anticlockwise", lambda: edit.turn(False), "Shift+T", "rotate-left-variant"),
            add("Turn right", f"Turn {what}, clockwise", lambda: edit.turn(True), "T", "rotate-right-variant"),
        ]
        self._flips = [
            add("Flip left to right", f"Mirror {what}", lambda: edit.flip(upside_down=False), "X"),
            add("Flip upside down", f"Turn over {what}", lambda: edit.flip(upside_down=True), "Y"),
        ]
        self._brushes = self.tools[: len(PIECES)]
        self._on_level = [
            add("Select all", "Select every obstacle", edit.select_all, "Ctrl+A"),
            add(
                "Insert column",
                "Move all from the cursor on one cell right",
                lambda: edit.shift_columns(1),
                ("C", "Ins"),
            ),
            add(
                "Remove column",
                "Delete the cursor's column and close the gap",
                lambda: edit.shift_columns(-1),
                "Shift+C",
            ),
        ]
        self.play = add("Play from the cursor", "Try the level from the cursor", play, "P", "gamepad-variant")
        self.preview = add("Preview", "Watch the solver's run here, with all that moves", preview, "M")
        self.fit = add("Fit the level", "Show the whole level", canvas.fit, "F", "fit-to-screen-outline")
        self._zooms = [
            add("Zoom in", "The mouse wheel zooms too", lambda: self._zoom(ZOOM_STEP), ("+", "=")),
            add("Zoom out", "The mouse wheel zooms too", lambda: self._zoom(1 / ZOOM_STEP), "-"),
        ]
        self.path = add(
            "Winning path", "Show the solver's path and its tightest spot", toggle_path, "W", "chart-bell-curve", True
        )
        self.hitboxes = add(
            "Hitboxes", "Shade what carries and what kills", self._toggle_hitboxes, "O", "vector-square", True
        )
        self.path.setChecked(True)
        self.refresh()

    def toolbar(self) -> QWidget:
        self._spare_buttons: list[QToolButton] = []
        layout, common = row(gap=0), self.tools[len(PIECES) :]
        tools = [*self._brushes, self.start.menuAction(), *self._turns, *common]
        for commands in (tools, (self.undo, self.redo), (self.path, self.hitboxes, self.fit, self.play)):
            layout.addSpacing(8)
            for command in commands:
                layout.addWidget(button := tool_button(command))
                button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
                command.visibleChanged.connect(lambda each=command, shown=button: shown.setVisible(each.isVisible()))
                if not command.isVisible():
                    button.hide()
                if command in (self.undo, self.redo):
                    self._spare_buttons.append(button)
        return holder(layout)

    def set_small(self, is_small: bool) -> None:
        """A small window has no room for Undo and Redo, whose keys everyone knows."""
        for button in self._spare_buttons:
            button.setVisible(not is_small)

    def menus(self) -> Menus:
        changes = [
            *self._flips,
            *self._turns,
            self.dash.menu.menuAction(),
            None,
            *self._on_level,
            self.start.menuAction(),
        ]
        return {
            "Edit": [*self._common_edits(), *changes, None, self._tool_menu.menuAction(), self.play, self.dash.play],
            "View": [*self._zooms, self.fit, self.path, self.hitboxes, self.preview],
        }

    def refresh(self) -> None:
        canvas = self._canvas
        pieces = canvas.document.pieces
        for commands, are_offered in (
            (self._brushes, not pieces.has_palette),
            ([*self.dash.commands, self.dash.menu.menuAction()], pieces.has_palette),
            (self._turns, pieces.can_turn),
            ([self.start.menuAction()], pieces.has_start_menu),
        ):
            for command in commands:
                command.setVisible(are_offered)
        super().refresh()
        for command, (tool, kind, *_) in zip(self.tools, _TOOLS, strict=True):
            command.setChecked(tool is canvas.tool and kind in (None, canvas.kind) and command.isVisible())

    def _choose(self, tool: type[Tool], kind: int | None) -> None:
        if kind is None:
            self._canvas.choose(tool)
        else:
            self._canvas.choose_piece(kind)
        self._canvas.setFocus()
        if tool is Fill:
            self._canvas.announce(f"Filling with {self._canvas.document.pieces.plural(self._canvas.kind)}")

    def _zoom(self, factor: float) -> None:
        self._canvas.zoom(factor, self._canvas.view.point(*self._canvas.target.point))

    def _toggle_hitboxes(self) -> None:
        self._canvas.shows_hitboxes = self.hitboxes.isChecked()
        self._canvas.update()
