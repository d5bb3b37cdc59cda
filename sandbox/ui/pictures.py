"""Saves anything that can be painted as PNG, SVG or an animated GIF."""

import io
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
GIF_FRAME_MS = 40


def painted(size: QSize, paint: Paint, scale: int = 1) -> QImage:
    image = QImage(size * scale, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(scale)
    image.fill(theme.NIGHT)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint(painter)
    return image


def save_picture(path: Path, size: QSize, paint: Paint) -> None:
    if path.suffix.lower() not in PICTURE_KINDS:
        raise UserError(f"{path}: a picture's name must end in .png or .svg.")
    buffer = QBuffer()
    if path.suffix.lower() == ".png":
        painted(size, paint, scale=2).save(buffer, "PNG")  # type: ignore[call-overload]
    else:
        drawing = QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setTitle("Neurocade")
        drawing.setSize(size)
        drawing.setViewBox(QRect(0, 0, size.width(), size.height()))
        with QPainter(drawing) as painter:
            paint(painter)
    write_atomically(path, bytes(buffer.data().data()))


def save_gif(path: Path, frames: Iterable[QImage], frame_ms: int = GIF_FRAME_MS) -> None:
    from PIL import Image

    pictures = [
        Image.frombytes("RGB", (frame.width(), frame.height()), bytes(frame.constBits()), "raw", "BGRX")
        for frame in frames
    ]
    # One palette for all frames, so that what stands still costs nothing.
    samples = pictures[:: max(len(pictures) // 6, 1)]
    width, height = pictures[0].size
    sheet = Image.frombytes("RGB", (width, height * len(samples)), b"".join(each.tobytes() for each in samples))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    content = io.BytesIO()
    first.save(content, "GIF", save_all=True, append_images=rest, duration=frame_ms, loop=0)
    write_atomically(path, content.getvalue())
