"""Saves anything that can be painted as PNG, SVG or an animated GIF."""

import io
import re
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from sandbox.storage.atomic import write_atomically
from sandbox.storage.errors import UserError
from sandbox.ui import theme

Paint = Callable[[QPainter], object]

PICTURE_KINDS = {".png": "PNG picture", ".svg": "SVG drawing"}
GIF_KINDS = {".gif": "Animated GIF"}
GIF_FRAME_MS = 40
_PALETTE_FRAMES = 8


def painted(size: QSize, paint: Paint, scale: int = 1) -> QImage:
    image = QImage(size * scale, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(scale)
    image.fill(theme.NIGHT)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint(painter)
    return image


def picture_suffix(path: Path) -> str:
    if path.suffix.lower() not in PICTURE_KINDS:
        raise UserError(f"{path}: a picture's name must end in .png or .svg.")
    return path.suffix.lower()


def save_picture(path: Path, size: QSize, paint: Paint) -> None:
    write_picture(path, draw_picture(path, size, paint))


def draw_picture(path: Path, size: QSize, paint: Paint) -> QImage | bytes:
    """The quick half of `save_picture`, and the one that may need the window's thread."""
    if picture_suffix(path) == ".png":
        return painted(size, paint, scale=2)
    buffer, drawing = QBuffer(), QSvgGenerator()
    drawing.setOutputDevice(buffer)
    drawing.setTitle("Neurocade")
    drawing.setDescription("")
    drawing.setResolution(96)  # a browser's, so that it shows at `size`
    drawing.setSize(size)
    drawing.setViewBox(QRect(0, 0, size.width(), size.height()))
    with QPainter(drawing) as painter:
        painter.fillRect(drawing.viewBox(), theme.NIGHT)
        paint(painter)
    # Qt names this system's fonts, and a viewer that lacks them would fall back on a serif.
    return re.sub(rb'font-family="([^"]*)"', rb'font-family="\1, sans-serif"', bytes(buffer.data().data()))


def write_picture(path: Path, drawn: QImage | bytes) -> None:
    if isinstance(drawn, QImage):
        buffer = QBuffer()
        drawn.save(buffer, "PNG")  # type: ignore[call-overload]
        drawn = bytes(buffer.data().data())
    write_atomically(path, drawn)


def save_gif(path: Path, frames: Iterable[QImage], check_wanted: Callable[[], object] = lambda: None) -> None:
    """`check_wanted` is called while the frames are encoded, and may raise to stop that and leave no file."""
    from PIL import Image

    # Packed while they wait for the palette: a few hundred plain frames would double the app's memory.
    packed, size = [], (0, 0)
    for frame in frames:
        plain = frame.convertToFormat(QImage.Format.Format_RGBX8888)
        packed.append(zlib.compress(plain.constBits(), 1))
        size = plain.width(), plain.height()

    def stacked(*chosen: bytes) -> Image.Image:
        pixels = b"".join(map(zlib.decompress, chosen))
        return Image.frombytes("RGB", (size[0], size[1] * len(chosen)), pixels, "raw", "RGBX")

    # One palette for all frames, so that what stands still costs nothing.
    samples = stacked(*packed[:: max(len(packed) // _PALETTE_FRAMES, 1)], packed[-1])
    # The commonest colours keep skies smooth, and the most varied ones keep small bright things bright.
    halves = samples.quantize(112, Image.Quantize.MEDIANCUT), samples.quantize(143, Image.Quantize.MAXCOVERAGE)
    palette = Image.new("P", (1, 1))
    palette.putpalette([value for half in halves for value in half.getpalette() or ()])

    def in_palette(frame: bytes) -> Image.Image:
        check_wanted()
        return stacked(frame).quantize(palette=palette, dither=Image.Dither.NONE)

    pictures = map(in_palette, packed)
    content = io.BytesIO()
    next(pictures).save(content, "GIF", save_all=True, append_images=pictures, duration=GIF_FRAME_MS, loop=0)
    check_wanted()
    write_atomically(path, content.getvalue())
