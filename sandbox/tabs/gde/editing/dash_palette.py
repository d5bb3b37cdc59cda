"""Dash's pieces to paint with: a button for each group, and beside them the pieces of the group that is open."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QIcon, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from editors.level.canvas import Canvas
from editors.level.painting.dash_pieces import piece_picture
from editors.level.tools import Brush
from levels.dash.pieces import PALETTE, PalettePiece
from sandbox.tabs.gde.colours import level_colours
from sandbox.ui import theme
from sandbox.ui.widgets import described, row

GROUPS = {
    group: [piece for piece in PALETTE if piece.group == group] for group in dict.fromkeys(p.group for p in PALETTE)
}

_BY_KIND = {piece.object_id: piece for piece in PALETTE}
_LETTERS = {"Blocks": "B", "Hazards": "S"}  # as for a classic level
_PICTURE, _BUTTON = 28, 36
_GAP = 2


class DashPalette(QObject):
    """A group's key takes the piece last used from it, and then goes on to the next."""

    def __init__(self, canvas: Canvas, add: Callable[..., QAction]) -> None:
        super().__init__(canvas)
        self.canvas = canvas
        self.latest = {group: pieces[0] for group, pieces in GROUPS.items()}
        self.open_group = PALETTE[0].group
        self.groups = [
            add(group, _group_tip(group), partial(self.cycle, group), (str(number), _LETTERS.get(group, "")))
            for number, group in enumerate(GROUPS, 1)
        ]
        canvas.tool_changed.connect(self._follow_brush)

    @property
    def in_hand(self) -> PalettePiece | None:
        canvas = self.canvas
        return _BY_KIND.get(canvas.kind) if canvas.document.pieces.has_palette and canvas.tool.places else None

    def strip(self) -> "PaletteStrip":
        return PaletteStrip(self)

    def take(self, piece: PalettePiece) -> None:
        self.canvas.choose_piece(piece.object_id)
        self.canvas.announce(f"{piece.title} · {piece.tip}")

    def cycle(self, group: str) -> None:
        pieces, piece = GROUPS[group], self.latest[group]
        goes_on = piece is self.in_hand and self.canvas.tool is Brush
        self.take(pieces[(pieces.index(piece) + goes_on) % len(pieces)])
        self.canvas.setFocus()

    def _follow_brush(self) -> None:
        if piece := self.in_hand:
            self.open_group, self.latest[piece.group] = piece.group, piece


class PaletteStrip(QWidget):
    """It shows only while a Dash level is open."""

    def __init__(self, palette: DashPalette) -> None:
        super().__init__()
        self._palette = palette
        self._shown: object = None
        self.group_buttons = {group: _PieceButton(str(number)) for number, group in enumerate(GROUPS, 1)}
        self.piece_buttons = [_PieceButton() for _ in range(max(map(len, GROUPS.values())))]
        for (group, button), command in zip(self.group_buttons.items(), palette.groups, strict=True):
            described(button, group, "").setToolTip(command.toolTip())
            button.clicked.connect(lambda _=False, group=group: self._take(palette.latest[group]))
        for index, button in enumerate(self.piece_buttons):
            button.clicked.connect(lambda _=False, index=index: self._take(GROUPS[palette.open_group][index]))
        layout = row(*self.group_buttons.values(), *self.piece_buttons, None, margin=3, gap=_GAP)
        layout.insertSpacing(len(GROUPS), 13)
        self.setLayout(layout)
        self.setAccessibleName("Pieces")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()
        palette.canvas.tool_changed.connect(self._refresh)
        palette.canvas.document_changed.connect(self._refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            theme.paint_backdrop(painter, self.rect())
            painter.fillRect(self.piece_buttons[0].x() - 8, 8, 1, self.height() - 16, theme.faded(theme.MUTED, 0.5))

    def _take(self, piece: PalettePiece) -> None:
        self._shown = None  # the click has toggled its button
        self._palette.take(piece)

    def _has_room_for_captions(self) -> bool:
        pieces = GROUPS[self._palette.open_group]
        needed = sum(self.piece_buttons[0].width_with(_caption(piece)) + _GAP for piece in pieces)
        return (len(GROUPS) + 1) * (_BUTTON + _GAP) + needed <= self.width()

    def _refresh(self) -> None:
        palette = self._palette
        is_wanted = palette.canvas.document.pieces.has_palette
        in_hand = palette.in_hand
        self.setVisible(is_wanted)  # first, since it may bring the width
        has_captions = self._has_room_for_captions()
        if self._shown == (state := (is_wanted, in_hand, palette.latest[palette.open_group], has_captions)):
            return
        self._shown = state
        if not is_wanted:
            return
        for group, button in self.group_buttons.items():
            button.present(palette.latest[group], group == palette.open_group)
        pieces = GROUPS[palette.open_group]
        for button, piece in zip(self.piece_buttons, pieces, strict=False):
            described(button, piece.title, f"{piece.title}: {piece.tip[0].lower()}{piece.tip[1:]}")
            button.present(piece, piece is in_hand, _caption(piece) * has_captions)
        for index, button in enumerate(self.piece_buttons):
            button.setVisible(index < len(pieces))


class _PieceButton(QToolButton):
    """Dark in either theme, as the pieces are drawn for the night sky."""

    def __init__(self, key: str = "") -> None:
        super().__init__()
        self._key = key
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFixedSize(_BUTTON, _BUTTON)

    def present(self, piece: PalettePiece, is_chosen: bool, caption: str = "") -> None:
        self.setIcon(_icon(piece.object_id))
        self.setText(caption)
        self.setChecked(is_chosen)
        self.setFixedWidth(self.width_with(caption))

    def width_with(self, caption: str) -> int:
        return _BUTTON + (self.fontMetrics().horizontalAdvance(caption) + 6 if caption else 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        inset, is_piece = (_BUTTON - _PICTURE) // 2, not self._key
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            outline = theme.INK if self.hasFocus() else theme.CYAN if self.isChecked() and is_piece else None
            painter.setPen(outline or theme.faded(theme.MUTED, 0.6 * self.isChecked()))
            painter.setBrush(theme.faded(theme.CYAN, 0.16 if self.isChecked() else 0.08 * self.underMouse()))
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            self.icon().paint(painter, inset, inset, _PICTURE, _PICTURE)
            painter.setPen(theme.INK if self.isChecked() else theme.MUTED)
            painter.drawText(self.rect().adjusted(_BUTTON, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self.text())
            painter.setFont(theme.font(theme.SMALL - 2))
            painter.drawText(self.rect().adjusted(3, 0, 0, 0), Qt.AlignmentFlag.AlignTop, self._key)


def _caption(piece: PalettePiece) -> str:
    """The open group already says what kind of piece it is."""
    return piece.title.removesuffix(" portal").removesuffix(" orb")


def _group_tip(group: str) -> str:
    return f"{group}. Press the key again for the next one" if len(GROUPS[group]) > 1 else group


@cache
def _icon(object_id: int) -> QIcon:
    return QIcon(QPixmap.fromImage(piece_picture(object_id, 2 * _PICTURE, level_colours())))
