"""The Levels list: each card shows a stretch of its level, and the player's records."""

import functools
from pathlib import Path

import shiboken6
from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from editors.level.painting.scenery import thumbnail
from levels.bundled import bundled_levels
from levels.formats import DEFAULT_RULES, FORMATS, rules_by_suffix
from levels.model import Level
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.wording import counted
from sandbox.tabs.gde.colours import level_colours
from sandbox.tabs.gde.editing.file_actions import FileActions
from sandbox.tabs.gde.level_records import ATTEMPTS, BEST_PERCENT, coin_figure, level_records, undoubted_percent
from sandbox.tabs.gde.play.overlay import paint_coins
from sandbox.tabs.gde.stump.records import ai_text
from sandbox.ui import theme
from sandbox.ui.building.catalogue import Entry
from sandbox.ui.building.library_list import ALL, OWN, CardLook, LibraryList
from sandbox.ui.building.open_level import OpenLevel
from sandbox.ui.tasks import observe

_TAG_HEIGHT = 15
_TITLE_HEIGHT = 23


class LevelList(LibraryList):
    card_height = 72

    def __init__(self, open_level: OpenLevel, file_actions: FileActions) -> None:
        groups = {ALL: "All levels", **{rules: each.title for rules, each in FORMATS.items()}, OWN: "Yours"}
        super().__init__(open_level, file_actions, (*file_actions.new_in.values(), file_actions.generate), groups)
        observe(level_records().changed, self, self._repaint)

    def group_of(self, entry: Entry) -> str:
        return _rules_of(entry)

    def look_of(self, level: Level, size: QSize, ratio: float) -> CardLook:
        return CardLook(
            thumbnail(level, size - QSize(0, _TITLE_HEIGHT), level_colours(), ratio),
            f"{level.cells:,} cells",
            fingerprint=level.fingerprint,
            coins=len(rules_of(level).coins(level)),
            undoubted_percent=undoubted_percent(level),
        )

    def paint_face(self, painter: QPainter, card: QRectF, entry: Entry, look: CardLook) -> float:
        corner = card.topRight() + QPointF(-7, 4)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.NIGHT)
        painter.drawRoundedRect(card, theme.RADIUS, theme.RADIUS)
        strip = card.adjusted(0, _TITLE_HEIGHT, 0, 0)
        strip.setLeft(_paint_records(painter, strip, look))
        if look.picture:
            _paint_picture(painter, card, strip, look.picture)
        taken = [bool(level_records().get(look.fingerprint, coin_figure(number))) for number in range(look.coins)]
        paint_coins(painter, strip.topRight() + QPointF(-8, 8), 3.5, taken)
        if (rules := _rules_of(entry)) != DEFAULT_RULES:
            return _paint_tag(painter, corner, FORMATS[rules].title, theme.PINK, to_the_left=True).left() - 4
        return corner.x()

    def _repaint(self) -> None:
        if shiboken6.isValid(self):  # the records outlive a window
            self.list.viewport().update()


def _rules_of(entry: Entry) -> str:
    """Without reading its file."""
    if entry.document:
        return entry.document.level.rules
    path = entry.path or _bundled_paths()[entry.name]
    return rules_by_suffix(path.suffix) or DEFAULT_RULES


@functools.cache
def _bundled_paths() -> dict[str, Path]:
    return {each.name: each.path for each in bundled_levels(None)}


def record_tags(fingerprint: str, undoubted: int = 100) -> list[tuple[str, QColor]]:
    """What a level's card says of its records, from the bottom line up. There is room for two."""
    best, attempts = (level_records().get(fingerprint, figure) for figure in (BEST_PERCENT, ATTEMPTS))
    yours = "" if best is None else f"you: {best}% · {counted(attempts or 1, 'attempt')}"
    sure = level_records().sure_percent(fingerprint, undoubted)
    if best and sure < best:
        yours = f"you: can't tell past {sure}%"
    # The record of a first win does not say which way it went.
    the_ai = ai_text(fingerprint) if undoubted == 100 else ""
    tags = (yours, theme.GREEN if sure == 100 else theme.INK), (the_ai, theme.CYAN)
    return [(text, colour) for text, colour in tags if text]


def _paint_records(painter: QPainter, strip: QRectF, look: CardLook) -> float:
    """Returns where the picture may begin."""
    right = strip.left()
    for line, (text, colour) in enumerate(record_tags(look.fingerprint, look.undoubted_percent), 1):
        tag = _paint_tag(painter, strip.bottomLeft() + QPointF(4, -4 - line * (_TAG_HEIGHT + 2)), text, colour)
        right = max(right, tag.right() + 4)
    return right


def _paint_tag(painter: QPainter, corner: QPointF, text: str, colour: QColor, to_the_left: bool = False) -> QRectF:
    """It hangs from `corner`."""
    width = painter.fontMetrics().horizontalAdvance(text) + 10
    tag = QRectF(corner.x() - width * to_the_left, corner.y(), width, _TAG_HEIGHT)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.faded(theme.mixed(theme.NIGHT, colour, 0.15), 0.9))
    painter.drawRoundedRect(tag, 5, 5)
    painter.setPen(colour)
    painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)
    return tag


def _paint_picture(painter: QPainter, card: QRectF, strip: QRectF, picture: QImage) -> None:
    """It is cut to the `strip` that the words leave."""
    outline = QPainterPath()
    outline.addRoundedRect(card, theme.RADIUS, theme.RADIUS)
    painter.save()
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    painter.drawImage(QRectF(strip.topLeft(), QSizeF(card.width(), strip.height())), picture)
    painter.restore()
