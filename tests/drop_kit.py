"""Dropping files on a widget."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication


def drop(widget, *things):
    """Paths or addresses. True if the widget takes them."""
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(each) if isinstance(each, Path) else QUrl(each) for each in things])
    how = QPointF(1, 1), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(widget, enter := QDragEnterEvent(*how))
    if enter.isAccepted():
        QApplication.sendEvent(widget, QDropEvent(*how))
    return enter.isAccepted()
