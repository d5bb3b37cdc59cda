"""The editor's commands that are not strokes: the clipboard, the selection and whole columns."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QGuiApplication

from editors.level import edits
from editors.level.document import Document
from editors.level.surface import Surface
from editors.level.tools import Selector
from levels.errors import LevelError
from levels.files import format_level, parse_level
from levels.formats import rows_from
from levels.model import CELL, HALF_CELL, Level, Obstacles


class Operations:
    """Any of these may raise LevelError, and has then changed nothing."""

    def __init__(self, canvas: Surface) -> None:
        self._canvas = canvas
        self._copied = "", Level.of("")  # spares reading back what was copied here

    @property
    def _document(self) -> Document:
        return self._canvas.document

    def select_all(self) -> None:
        self._canvas.choose(Selector)
        self._canvas.document.select(self._canvas.level.obstacles)

    def copy(self) -> None:
        """As the text of a level file, so that it also goes into another window or a spreadsheet."""
        part = self._document.level.with_obstacles(self._document.selection)
        self._copied = format_level(part, quickly=True).decode(errors="replace"), part
        QGuiApplication.clipboard().setText(self._copied[0])
        self._canvas.announce(f"Copied {len(part.obstacles):,}")

    def cut(self) -> None:
        self.copy()
        self._document.replace_selection("Cut", self._document.nothing)

    def paste(self) -> None:
        """With its lower left corner at the cursor."""
        text, part, pieces = QGuiApplication.clipboard().text(), self._copied[1], self._document.pieces
        if text and text != self._copied[0]:
            part = parse_level("", text.encode(errors="replace"), "The clipboard")
        if not text or not len(part.obstacles):
            raise LevelError("There is nothing to paste. Select some obstacles and copy them first.")
        if not len(rows := rows_from(part, self._document.level)):
            raise LevelError("A classic level takes only blocks and spikes, and the clipboard holds neither.")
        (left, low), (x, y) = pieces.bounds(rows)[0], edits.place_at(*self._canvas.target.point)
        self._add("Paste", pieces.shifted(rows, x - HALF_CELL - left // CELL * CELL, y - low // CELL * CELL))
        if left_out := len(part.obstacles) - len(rows):
            self._canvas.announce(f"Left out {left_out:,} that a classic level cannot hold")

    def duplicate(self) -> None:
        rows, pieces = self._document.selection, self._document.pieces
        (left, _), (right, _) = pieces.bounds(rows)
        self._add("Duplicate", pieces.shifted(rows, right - left + CELL, 0))

    def delete(self) -> None:
        self._document.replace_selection("Delete", self._document.nothing)

    def flip(self, upside_down: bool) -> None:
        self._transform("Flip", lambda rows: self._document.pieces.flipped(rows, upside_down))

    def turn(self, clockwise: bool) -> None:
        turned = self._document.pieces.turned
        self._transform("Turn", turned if clockwise else lambda rows: turned(turned(turned(rows))))

    def shift_columns(self, count: int) -> None:
        """Inserts or, with a negative count, removes columns at the cursor."""
        left = edits.place_at(*self._canvas.target.point)[0] - HALF_CELL
        name = "Insert column" if count > 0 else "Remove column"
        self._document.apply(name, self._document.pieces.with_columns(self._canvas.level.obstacles, left, count))

    def _transform(self, name: str, change: Callable[[Obstacles], Obstacles]) -> None:
        """The selection, or without one the brush."""
        if len(self._document.selection):
            self._document.replace_selection(name, change(self._document.selection))
        else:
            self._canvas.choose(self._canvas.tool, change(self._canvas.brush))

    def _add(self, name: str, rows: Obstacles) -> None:
        self._document.apply(name, np.concatenate([self._canvas.level.obstacles, rows]), rows)
        self._canvas.choose(Selector)
        self._canvas.bring_into_view(rows)
