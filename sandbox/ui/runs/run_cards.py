"""Draws a list of runs: a heading for a group, and for a run its score's curve, its title, best score and date."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from sandbox.training.runfile import Header
from sandbox.ui import theme
from sandbox.ui.runs.grouping import ListedRun, RunGroup
from sandbox.ui.runs.run_model import Index, RunModel

CARD_SIZE, _HEADING_SIZE = QSize(120, 38), QSize(120, 22)
_THUMBNAIL = 30
_LINE = 15
_RIGHT = Qt.AlignmentFlag.AlignRight


class RunCards(QStyledItemDelegate):
    def __init__(self, view: QWidget, model: RunModel, mark: Callable[[Path], QColor | None]) -> None:
        super().__init__(view)
        self._view, self._model, self._mark = view, model, mark

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return _HEADING_SIZE if isinstance(self._model.rows[index.row()], RunGroup) else CARD_SIZE

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, area = self._model.rows[index.row()], option.rect.adjusted(0, 1, 0, -1)
        text, muted = self._view.palette().windowText().color(), self._view.palette().placeholderText().color()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        is_selected = option.state & QStyle.StateFlag.State_Selected and isinstance(row, ListedRun)
        if is_selected or option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillPath(_rounded(area), theme.faded(muted, 0.22 if is_selected else 0.1))
        if option.state & QStyle.StateFlag.State_HasFocus and self._view.hasFocus():
            painter.strokePath(_rounded(area), QPen(muted, 1, Qt.PenStyle.DashLine))
        if isinstance(row, RunGroup):
            self._paint_heading(painter, area, row, muted)
        else:
            self._paint_card(painter, area, row, text, muted)
        painter.restore()

    def _paint_heading(self, painter: QPainter, area: QRect, group: RunGroup, muted: QColor) -> None:
        arrow = "chevron-right" if group.subject in self._model.folded else "chevron-down"
        theme.icon(arrow, muted).paint(painter, QRect(area.left() + 1, area.center().y() - 7, 15, 15))
        line = area.adjusted(18, 0, -4, 0)
        line.setRight(
            line.right() - _write(painter, line, f"{len(group.runs):,}", theme.font(theme.SMALL), muted, _RIGHT)
        )
        _write(painter, line, group.subject, theme.font(theme.SMALL, bold=True), muted)

    def _paint_card(self, painter: QPainter, area: QRect, listed: ListedRun, text: QColor, muted: QColor) -> None:
        run, header, session = listed.run, listed.run.header, self._model.kept.session
        thumbnail = QRect(area.left() + 3, area.top() + 3, _THUMBNAIL, _THUMBNAIL)
        _paint_thumbnail(painter, thumbnail, header, self._mark(run.path))
        line = QRect(thumbnail.right() + 7, area.top() + 3, area.right() - thumbnail.right() - 10, _LINE)
        small = theme.font(theme.SMALL)
        _write(painter, line, listed.title, theme.font(theme.SMALL + 1, bold=bool(header.name)), text)
        line.translate(0, _LINE)
        date = "unsaved" if run.path in session.unsaved and session.is_failing else _date(run.saved)
        score = header.standing.brief(header.subject)
        # What a win is about matters more than the time of day.
        if date == "unsaved" or QFontMetrics(small).horizontalAdvance(f"{score}  {date}") < line.width():
            line.setRight(line.right() - _write(painter, line, date, small, muted, _RIGHT))
        longer = f"{score} · gen {header.present.generation:,}"
        _write(
            painter,
            line,
            longer if QFontMetrics(small).horizontalAdvance(longer) < line.width() else score,
            small,
            muted,
        )


def _rounded(area: QRect) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
    return path


def _paint_thumbnail(painter: QPainter, area: QRect, header: Header, mark: QColor | None) -> None:
    theme.paint_backdrop(painter, area, 6)
    if header.curve:
        scores, inner = np.array(header.curve * 2 if len(header.curve) == 1 else header.curve), QRectF(area)
        inner.adjust(4, 5, -4, -4)
        low, high = min(scores.min(), 0), scores.max()
        xs = np.linspace(inner.left(), inner.right(), len(scores))
        ys = inner.bottom() - inner.height() * (scores - low) / (high - low or 1)
        points = [QPointF(x, y) for x, y in zip(xs.tolist(), ys.tolist(), strict=True)]
        colour = theme.GOLD if header.standing.has_star else theme.BLUE
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.faded(colour, 0.2))
        painter.drawPolygon(QPolygonF([inner.bottomLeft(), *points, inner.bottomRight()]))
        painter.setPen(QPen(colour, 1))
        painter.drawPolyline(QPolygonF(points))
    if mark:
        painter.strokePath(_rounded(area), QPen(mark, 2))


def _write(
    painter: QPainter,
    line: QRect,
    text: str,
    font: QFont,
    colour: QColor,
    side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> int:
    """Returns the width taken, with a gap. Long text loses its middle, since titles differ most at their ends."""
    painter.setFont(font)
    painter.setPen(colour)
    fitted = QFontMetrics(font).elidedText(" ".join(text[:200].split()), Qt.TextElideMode.ElideMiddle, line.width())
    painter.drawText(line, side | Qt.AlignmentFlag.AlignVCenter, fitted)
    return QFontMetrics(font).horizontalAdvance(fitted) + 4


def _date(moment: float) -> str:
    then, now = time.localtime(moment), time.localtime()
    if then[:3] == now[:3]:
        return time.strftime("%H:%M", then)
    return (
        f"{then.tm_mday} {time.strftime('%b', then)}" if then.tm_year == now.tm_year else time.strftime("%b %Y", then)
    )
