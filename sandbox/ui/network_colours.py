"""The theme, as the network view wants it."""

from PySide6.QtGui import QColor

from editors.network.colours import NetworkColours
from sandbox.ui import theme


def network_colours(accent: QColor) -> NetworkColours:
    return NetworkColours(
        paint_backdrop=theme.paint_backdrop,
        font=theme.font,
        corner=theme.RADIUS,
        dark=theme.NIGHT,
        text=theme.INK,
        muted=theme.MUTED,
        accent=accent,
        negative=theme.RED,
        gate=theme.GREEN,
        box_eye=theme.BLUE,
        spike_eye=theme.YELLOW,
        multi_eye=theme.GREEN,
        selection=theme.GOLD,
    )
