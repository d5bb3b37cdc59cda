"""Dash's objects as they are to be drawn: in the level's own colours, toned so that the course stays easy to read."""

import functools
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from editors.level.colours import LevelColours
from editors.level.painting.dash_looks import SIZES, TELEPORT_EXIT, Layer
from editors.shades import mixed
from levels.dash.colours import channels_of, paints_of
from levels.dash.groups import number_in
from levels.dash.objects import objects_of, source_of
from levels.dash.pieces import BY_ID, CLASS_NUMBERS, PX_A_UNIT, Role
from levels.dash.source import OBJECT, keys_of
from levels.model import RECORD, Level, Obstacles

DRAWN = np.dtype(
    [
        *OBJECT.descr,
        ("place", np.int32),  # among the rows that it came from
        ("layer", np.int8),
        ("main", np.int16),  # These two are channels.
        ("detail", np.int16),
        ("rgb", np.float32, 3),
        ("tint", np.int8),  # It is 0 for the theme's own colours.
        ("opacity", np.float32),
        ("spin", np.float32),  # the degrees by which triggers have turned it since
    ]
)
Drawn = NDArray[Any]
"""An array of DRAWN."""

LINKED_TELEPORT = 747
_EXIT_HEIGHT = "54"
_HUES = 18
_LEAST_CHROMA, _VIVID_CHROMA = 24, 110  # of 255
_FAINTEST = 0.4  # Whatever acts on a body keeps this much opacity.
_HARMLESS = 0.3  # the opacity of a piece that has been switched to No Touch
_KEEPS_ITS_COLOUR = (BY_ID["role"] > Role.SOLID) | (BY_ID["piece_class"] == CLASS_NUMBERS["breakable"])
_STANDS_UPRIGHT = (BY_ID["role"] == Role.SOLID) | (BY_ID["piece_class"] == CLASS_NUMBERS["slope_hazard"])


def drawn_of(level: Level, rows: Obstacles) -> Drawn:
    """Each has the colour that its channel will have when a body gets to it, so that its picture can be kept."""
    drawn = uncoloured(level, rows)
    return finished(level, drawn, drawn["x"] * PX_A_UNIT)


def uncoloured(level: Level, rows: Obstacles) -> Drawn:
    """A linked teleport's exit is added as an object of its own."""
    objects, paints = objects_of(level, rows), paints_of(level, rows[:, RECORD])
    drawn = np.zeros(len(rows), DRAWN)
    for name in OBJECT.names or ():
        drawn[name] = objects[name]
    drawn["place"] = np.arange(len(rows))
    drawn["main"] = paints["main"]
    drawn["detail"] = paints["detail"]
    drawn["opacity"] = ~paints["is_hidden"]
    layers = SIZES["layer"][drawn["id"]]
    is_false = drawn["no_hitbox"] & (layers > Layer.FILLER)
    drawn["layer"] = np.where(is_false, np.where(layers == Layer.SOLID, Layer.FILLER, Layer.SCENERY), layers)
    drawn["opacity"][is_false & (layers != Layer.SOLID)] *= _HARMLESS
    if len(exits := drawn[drawn["id"] == LINKED_TELEPORT]):
        records = (source_of(level).records[each] for each in rows[exits["place"], RECORD].tolist())
        exits["y"] += [number_in(keys_of(record).get(_EXIT_HEIGHT)) for record in records]
        exits["id"] = TELEPORT_EXIT
        drawn = np.concatenate([drawn, exits])
    return drawn


def finished(level: Level, drawn: Drawn, xs: NDArray[Any] | float) -> Drawn:
    """Gives them their colours for a body at `xs`, and leaves out the decoration that cannot be seen."""
    channels, ids = channels_of(level), drawn["id"]
    main, detail = channels.at(drawn["main"], xs), channels.at(drawn["detail"], xs)
    has_detail = (_chroma(main) < _LEAST_CHROMA) & (_chroma(detail) >= _LEAST_CHROMA)
    drawn["rgb"] = np.where(has_detail[:, None], detail[:, :3], main[:, :3])
    drawn["tint"] = _tints_of(drawn["rgb"]) * ~_KEEPS_ITS_COLOUR[ids]
    drawn["opacity"] *= np.where(has_detail, detail[:, 3], main[:, 3])
    acts = drawn["layer"] > Layer.FILLER
    drawn["opacity"][acts] = _FAINTEST + (1 - _FAINTEST) * drawn["opacity"][acts]

    # The rules keep a slanted block's hitbox upright, and a player must see it where it is.
    is_upright = acts & _STANDS_UPRIGHT[ids]
    headings = drawn["rotation"][is_upright] + drawn["spin"][is_upright]
    drawn["rotation"][is_upright] = np.where(headings % 90 == 0, headings, 0)
    drawn["spin"][is_upright] = 0
    return drawn.compress(drawn["opacity"] > 0.02)


def solidity(opacity: float) -> float:
    """Says how much of a block's face is seen. One that the level makes invisible keeps only its outline."""
    return max(opacity - _FAINTEST, 0) / (1 - _FAINTEST)


@functools.lru_cache(128)
def tinted(colours: LevelColours, tint: int) -> LevelColours:
    """Outlines stay light whatever the hue, so that a red wall is not taken for a hazard."""
    if not tint:
        return colours
    is_vivid, step = divmod(tint - 1, _HUES)
    hue = QColor.fromHsvF(step / _HUES, 0.85 if is_vivid else 0.5, 1)
    edge = mixed(hue, colours.ink, 0.42)
    return replace(colours, edge=edge, box=mixed(colours.night, hue, 0.21), ink=mixed(hue, colours.ink, 0.2))


def _chroma(rgb: NDArray[Any]) -> NDArray[Any]:
    red, green, blue = rgb.T[:3]
    chroma: NDArray[Any] = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    return chroma


def _tints_of(rgb: NDArray[Any]) -> NDArray[Any]:
    """There are only a few tints, so that pieces can share their pictures."""
    red, green, blue = rgb.T
    turns = np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue) / (2 * np.pi)
    chroma = _chroma(rgb)
    return np.where(chroma < _LEAST_CHROMA, 0, 1 + np.rint(turns * _HUES) % _HUES + _HUES * (chroma >= _VIVID_CHROMA))
