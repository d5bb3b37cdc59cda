"""Draws the icon in every size and format that a system wants."""

from pathlib import Path

from common import ICON_SOURCE
from PIL import Image
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

SIZES = (16, 24, 32, 48, 64, 128, 256, 512)
_MACOS_MARGIN = 0.07  # icons in the Dock leave room around themselves


def write_icons(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pictures = [_drawn(size) for size in SIZES]
    for picture in pictures:
        picture.save(folder / f"{picture.width}.png")
    pictures[-1].save(folder / "neurocade.ico", append_images=pictures)
    _drawn(1024, _MACOS_MARGIN).save(folder / "neurocade.icns")


def _drawn(size: int, margin: float = 0) -> Image.Image:
    image = QImage(size, size, QImage.Format.Format_RGBA8888)
    image.fill(Qt.GlobalColor.transparent)
    inset = size * margin
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON_SOURCE)).render(painter, QRectF(inset, inset, size - 2 * inset, size - 2 * inset))
    return Image.frombytes("RGBA", (size, size), bytes(image.constBits()))
