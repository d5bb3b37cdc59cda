"""The sizes of a film's picture, and where its parts go."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QSize


class Places(NamedTuple):
    game: QRect
    bar: QRect
    words: QRect  # A title and a caption stand on its bottom edge.
    counter: QRect
    inset: QRect
    card: QRect  # for the film's result
    title: QRect  # for its title, which must not hide whoever leads


class FilmShape(NamedTuple):
    """It is laid out in logical pixels, which `ratio` turns into real ones."""

    label: str
    size: QSize
    ratio: float
    filled: Places  # for a game that fills the frame
    square: Places  # for a board


_WIDE = QSize(960, 540)
_WIDE_PLACES = (
    Places(
        game=QRect(0, 0, 960, 540),
        bar=QRect(280, 16, 400, 26),
        words=QRect(24, 380, 912, 148),
        counter=QRect(640, 64, 296, 96),
        inset=QRect(566, 58, 370, 250),
        card=QRect(70, 50, 820, 290),
        title=QRect(24, 6, 912, 140),
    ),
    Places(
        game=QRect(420, 0, 540, 540),
        bar=QRect(24, 16, 380, 26),
        words=QRect(24, 300, 380, 216),
        counter=QRect(24, 130, 380, 96),
        inset=QRect(24, 58, 380, 290),
        card=QRect(16, 40, 396, 460),
        title=QRect(16, 40, 396, 460),
    ),
)
_UPRIGHT_PLACES = (
    Places(
        game=QRect(0, 0, 540, 960),
        bar=QRect(24, 44, 492, 26),
        words=QRect(24, 740, 492, 196),
        counter=QRect(250, 110, 266, 96),
        inset=QRect(24, 92, 492, 300),
        card=QRect(20, 100, 500, 400),
        title=QRect(20, 100, 500, 400),
    ),
    Places(
        game=QRect(0, 270, 540, 540),
        bar=QRect(24, 24, 492, 26),
        words=QRect(24, 790, 492, 152),
        counter=QRect(24, 110, 492, 96),
        inset=QRect(24, 58, 492, 212),
        card=QRect(12, 4, 516, 272),
        title=QRect(12, 4, 516, 272),
    ),
)
SHAPES = {
    "720p": FilmShape("720p", _WIDE, 4 / 3, *_WIDE_PLACES),
    "1080p": FilmShape("1080p", _WIDE, 2, *_WIDE_PLACES),
    "upright": FilmShape("Upright, for phones", QSize(540, 960), 2, *_UPRIGHT_PLACES),
}
GIF_SHAPE = FilmShape("GIF", _WIDE, 2 / 3, *_WIDE_PLACES)
