"""Every colour, spacing and font. Canvases are always dark; the frame follows the system's scheme."""

import functools
from pathlib import Path
from string import Template
from typing import Any

import shiboken6
from PySide6.QtCore import QEvent, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QGuiApplication, QIcon, QLinearGradient, QPainter, QPalette
from PySide6.QtWidgets import QApplication, QStyle, QWidget

from editors.shades import faded as faded
from editors.shades import mixed as mixed
from sandbox.ui.icons import Glyph
from sandbox.ui.wheel_guard import WheelGuardStyle

ART = Path(__file__).with_name("art")

# On canvases.
NIGHT = QColor("#070b16")
DUSK = QColor("#121b36")
SLATE = QColor("#1a2444")
GRID = QColor("#26325a")
MUTED = QColor("#8e9bbd")
INK = QColor("#e9eefc")
CYAN = QColor("#35d7f5")
GREEN = QColor("#4be08a")
VIOLET = QColor("#ab8bff")
GOLD = QColor("#ffcd57")
BLUE = QColor("#5b93ff")
YELLOW = QColor("#ffe14d")
ORANGE = QColor("#ff9d4d")
RED = QColor("#ff5d73")
PINK = QColor("#ff6bb5")  # any bluer, and it looks like CYAN to people who lack green cones
SERIES = (CYAN, GOLD, PINK, GREEN, VIOLET, ORANGE, BLUE, RED)

GAP = 6
PAD = 10
RADIUS = 8
MOTION_MS = 240
FRAME_MS = 16

SMALL, BODY, LARGE, HUGE = 11, 13, 17, 30

_DARK = {
    "window": "#0b101e",
    "panel": "#121829",
    "raised": "#1b2339",
    "hover": "#273252",
    "line": "#252f4c",
    "text": "#e4e9f7",
    "muted": "#97a2bf",
    "disabled": "#525d7c",
    "error": "#ff8595",
}
_LIGHT = {
    "window": "#e9edf5",
    "panel": "#fbfcfe",
    "raised": "#eff2f8",
    "hover": "#dde3f0",
    "line": "#cfd6e6",
    "text": "#182038",
    "muted": "#55617f",
    "disabled": "#a2abc2",
    "error": "#bd1f39",
}
_ROLES_IN_SHEETS = {
    "window": "window",
    "panel": "base",
    "raised": "alternate-base",
    "hover": "highlight",
    "line": "mid",
    "text": "text",
    "muted": "placeholder-text",
    "disabled": "link-visited",  # these two roles have no other use here
    "error": "bright-text",
}
"""The style sheet takes its colours from the palette, because Qt needs a third of a second to change the sheet."""
_RESTYLED_AT_ONCE = 60  # hidden widgets
_STANDARD_ICONS = {
    QStyle.StandardPixmap.SP_LineEditClearButton: "close-circle",
    QStyle.StandardPixmap.SP_ArrowBack: "arrow-left",
    QStyle.StandardPixmap.SP_ArrowForward: "arrow-right",
    QStyle.StandardPixmap.SP_FileDialogToParent: "arrow-up",
    QStyle.StandardPixmap.SP_FileDialogNewFolder: "folder-plus-outline",
    QStyle.StandardPixmap.SP_FileDialogListView: "view-grid-outline",
    QStyle.StandardPixmap.SP_FileDialogDetailedView: "view-list-outline",
}


class _Style(WheelGuardStyle):
    def standardIcon(self, which: QStyle.StandardPixmap, *context: Any) -> QIcon:
        """Qt's own arrows are black, whatever the scheme."""
        name = _STANDARD_ICONS.get(which)
        return icon(name) if name else super().standardIcon(which, *context)


def apply(app: QApplication, scheme: str = "system") -> None:
    """`scheme` is "light", "dark" or "system". A system that states none gets dark."""
    system_is_light = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Light
    colours = _LIGHT if scheme == "light" or (scheme == "system" and system_is_light) else _DARK
    if not app.styleSheet():
        app.setStyle(_Style("Fusion"))
        app.setFont(font())
        app.setPalette(_palette(colours))
        roles = {name: f"palette({role})" for name, role in _ROLES_IN_SHEETS.items()}
        app.setStyleSheet(_template("frame").substitute(roles, art=ART.as_posix()) + accent_sheet(CYAN))
    elif app.palette().window().color() != QColor(colours["window"]):
        app.setPalette(_palette(colours))
        widgets = [each for each in app.allWidgets() if each.testAttribute(Qt.WidgetAttribute.WA_WState_Polished)]
        widgets.sort(key=lambda widget: not widget.isVisible())
        _restyle(app, widgets, sum(widget.isVisible() for widget in widgets))


def accent_sheet(accent: QColor) -> str:
    wash = faded(accent, 0.22).name(QColor.NameFormat.HexArgb)
    bright = mixed(accent, INK, 0.3).name()
    return _template("accent").substitute(accent=accent.name(), bright=bright, wash=wash, night=NIGHT.name())


@functools.cache
def font(pixels: int = BODY, bold: bool = False) -> QFont:
    """Shared: copy it before changing it."""
    result = QFont(QApplication.font())
    result.setFamilies(["Inter", *result.families()])
    result.setPixelSize(pixels)
    result.setBold(bold)
    return result


def icon(name: str, colour: QColor | None = None) -> QIcon:
    """A Material Design icon by name, in the frame's text colour unless given another."""
    return QIcon(Glyph(name, colour))


def paint_backdrop(painter: QPainter, area: QRect | QRectF, radius: float = RADIUS) -> None:
    """The soft blue-black gradient behind every canvas."""
    bounds = QRectF(area)
    gradient = QLinearGradient(bounds.topLeft(), bounds.bottomLeft())
    gradient.setColorAt(0, NIGHT)
    gradient.setColorAt(1, DUSK)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(gradient)
    painter.drawRoundedRect(bounds, radius, radius)
    painter.restore()


def _restyle(app: QApplication, widgets: list[QWidget], count: int = _RESTYLED_AT_ONCE) -> None:
    """So many now, and the rest between frames. A style sheet reads the palette only when it polishes a widget."""
    for widget in filter(shiboken6.isValid, widgets[:count]):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        QApplication.sendEvent(widget, QEvent(QEvent.Type.StyleChange))
    if widgets[count:]:
        QTimer.singleShot(0, app, lambda: _restyle(app, widgets[count:]))


def _template(name: str) -> Template:
    return Template((ART / f"{name}.qss").read_text(encoding="utf-8"))


def _palette(colours: dict[str, str]) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours["raised"]), QColor(colours["window"]))
    for name, roles in {
        "text": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText, role.Link),
        "panel": (role.Base,),
        "raised": (role.AlternateBase, role.ToolTipBase),
        "hover": (role.Highlight,),
        "line": (role.Mid,),
        "muted": (role.PlaceholderText,),
        "disabled": (role.LinkVisited,),
        "error": (role.BrightText,),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(colours[name]))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours["disabled"]))
    return palette
