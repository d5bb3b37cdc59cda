"""Decoration that has no picture of ours, as a soft wash of its colours behind everything else."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from editors.level.painting.dash_looks import SIZES, Layer
from editors.level.painting.dash_raster import PixelGrid, scales_of
from editors.level.painting.dash_tints import Drawn, glare_of
from levels.dash.pieces import BLOCK, BY_ID, Role

LARGEST_PATCH = 2 * BLOCK  # units
PATCH_REACH = LARGEST_PATCH / 2 + BLOCK  # from a patch's centre, with its blur

# These are triggers that only change how the game looks or sounds, and emitters of particles.
_UNSEEN_IDS = np.r_[22:34, 55:60, 104, 105, 221, 717, 718, 743, 744, 899, 900, 915, 1006, 1520, 1585, 1612, 1613]
_LATER_UNSEEN_IDS = np.r_[1818, 1819, 1916, 1931, 1934, 2015, 2016, 2062, 2065, 2899:2926, 2999:3034, 3600:3663]
IS_WASHED = (BY_ID["role"] == Role.DECORATION) & (SIZES["layer"] == Layer.UNSEEN)
IS_WASHED[np.r_[_UNSEEN_IDS, _LATER_UNSEEN_IDS]] = False

_STRENGTH = 0.22  # It is never more opaque than this, so that no wash looks like a wall.
_CELLS_A_BLOCK = 3


def paint_wash(painter: QPainter, patches: Drawn, grid: PixelGrid, width: int, height: int) -> None:
    """Each object counts as a square. Where squares overlap, their colours are averaged."""
    if not len(patches):
        return
    step = max(round(BLOCK * grid.across / _CELLS_A_BLOCK), 2)  # pixels
    first_column, first_row = grid.left // step - 2, grid.top // step - 2
    columns, rows = width // step + 6, height // step + 6
    half = np.minimum(BLOCK * np.sqrt(np.abs(np.multiply(*scales_of(patches)))), LARGEST_PATCH) / 2
    xs = (patches["x"] + [-half, half]) * grid.across / step - first_column
    ys = (-patches["y"] + [-half, half]) * grid.up / step - first_row

    # A square is a step up and a step down along each axis. A step is shared by two cells, so that motion is smooth.
    (across, across_shares), (down, down_shares) = _steps(xs, columns), _steps(ys, rows)
    cells = (down[:, None] * (columns + 2) + across).ravel()
    shares = (down_shares[:, None] * across_shares * patches["opacity"]).reshape(-1, len(patches))
    weights = (*(patches["rgb"].T / (1 + 0.6 * glare_of(*patches["rgb"].T))), 1)
    sums = [np.bincount(cells, (shares * each).ravel(), (rows + 2) * (columns + 2)) for each in weights]
    sheet = np.stack(sums, axis=1).reshape(rows + 2, columns + 2, 4).cumsum(0).cumsum(1)[:rows, :columns]
    sheet = sheet.astype(np.float32)

    depth = np.maximum(sheet[..., 3:], 1e-6)
    sheet[..., 3:] = 255 * depth
    sheet *= _STRENGTH / np.maximum(depth, 1)
    sheet = sheet[:-2] + sheet[1:-1] + sheet[2:]
    sheet = sheet[:, :-2] + sheet[:, 1:-1] + sheet[:, 2:]
    pixels = (sheet / 9).clip(0, 255).astype(np.uint8)
    columns, rows = columns - 2, rows - 2  # The blur has used up the rim.
    image = QImage(pixels.data, columns, rows, 4 * columns, QImage.Format.Format_RGBA8888_Premultiplied)
    area = QRectF((first_column + 1) * step - grid.left, (first_row + 1) * step - grid.top, columns * step, rows * step)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(area, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))
    painter.restore()


def _steps(ends: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Gives four cells for each pair of ends, and by how much the cover changes at each."""
    parts, cells = np.modf(ends.clip(0, count))
    return np.vstack([cells, cells + 1]).astype(np.intp), np.vstack([1 - parts, parts]) * [[1], [-1], [1], [-1]]
