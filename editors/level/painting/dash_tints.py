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
from levels.dash.colours import BACKGROUND, channels_of, paints_of
from levels.dash.groups import number_in
from levels.dash.objects import objects_of, source_of
from levels.dash.pieces import BY_ID, CLASS_NUMBERS, PX_A_UNIT, Role
from levels.dash.source import OBJECT, keys_of
from levels.model import RECORD, Level, Obstacles

DRAWN = np.dtype(
    [
        *OBJECT.descr,
        ("place", np.int32),  # among the rows that it came from
        ("layer", np.int8),  # What has no picture is part of the wash.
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
_REDS, _BLUES = (17, 0, 1), (10, 11, 12)  # The theme's own blocks suit a blue sky.
_PALE, _VIVID, _OF_THE_SKY = range(3)  # Each of these families has a tint for every hue.
_GREY = 1 + 3 * _HUES
_LEAST_CHROMA, _VIVID_CHROMA = 24, 110  # of 255
_FAINTEST = 0.6  # Whatever acts on a body keeps this much opacity.
_HARMLESS = 0.22  # the opacity of a piece that has been switched to No Touch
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
    # Makers paint pictures with stretched or slanted filler, and those must not look like walls.
    is_plain = (drawn["scale"] * drawn["scale_x"] * drawn["scale_y"] == 1) & (drawn["rotation"] % 90 == 0)
    drawn["layer"][(drawn["layer"] == Layer.FILLER) & ~is_plain] = Layer.UNSEEN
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
    drawn["tint"] = _tints_of(drawn["rgb"], channels.at(BACKGROUND, xs)) * ~_KEEPS_ITS_COLOUR[ids]
    drawn["opacity"] *= np.where(has_detail, detail[:, 3], main[:, 3])
    acts = drawn["layer"] > Layer.FILLER
    drawn["opacity"][acts] = _FAINTEST + (1 - _FAINTEST) * drawn["opacity"][acts]

    # The rules keep a slanted block's hitbox upright, and a player must see it where it is.
    is_upright = acts & _STANDS_UPRIGHT[ids]
    headings = drawn["rotation"][is_upright] + drawn["spin"][is_upright]
    drawn["rotation"][is_upright] = np.where(headings % 90 == 0, headings, 0)
    drawn["spin"][is_upright] = 0
    return drawn.compress(drawn["opacity"] > 0.02)


def glare_of(red: Any, green: Any, blue: Any) -> Any:
    """Says how much a colour would draw the eye from the course. Red counts for much, since hazards are red."""
    return (0.55 * red + 0.75 * green + 0.1 * blue) / 255


def solidity(opacity: float) -> float:
    """Says how much of a block's face is seen. One that the level makes invisible keeps only its outline."""
    return max(opacity - _FAINTEST, 0) / (1 - _FAINTEST)


@functools.lru_cache(128)
def tinted(colours: LevelColours, tint: int) -> LevelColours:
    """Outlines stay light whatever the hue, so that a red wall is not taken for a hazard."""
    if not tint:
        return colours
    if tint == _GREY:
        return replace(colours, box=mixed(colours.night, colours.muted, 0.17))
    family, step = divmod(tint - 1, _HUES)
    hue = QColor.fromHsvF(step / _HUES, 0.85 if family == _VIVID else 0.55, 1)
    if family == _OF_THE_SKY:
        return replace(colours, box=mixed(colours.night, hue, 0.23))
    edge = mixed(hue, colours.ink, 0.72 if step in _REDS else 0.42)
    return replace(colours, edge=edge, box=mixed(colours.night, hue, 0.21), ink=mixed(hue, colours.ink, 0.2))


def _chroma(rgb: NDArray[Any]) -> NDArray[Any]:
    red, green, blue = rgb.T[:3]
    chroma: NDArray[Any] = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    return chroma


def _tints_of(rgb: NDArray[Any], sky: NDArray[Any]) -> NDArray[Any]:
    """There are only a few tints, so that pieces can share their pictures. A colourless block takes the sky's hue."""
    chroma, sky_hues = _chroma(rgb), _hues_of(sky)
    under_the_sky = np.where(np.isin(sky_hues, _BLUES), 0, 1 + _OF_THE_SKY * _HUES + sky_hues)
    colourless = np.where(_chroma(sky) < _LEAST_CHROMA, _GREY, under_the_sky)
    own = 1 + np.where(chroma >= _VIVID_CHROMA, _VIVID, _PALE) * _HUES + _hues_of(rgb)
    return np.where(chroma < _LEAST_CHROMA, colourless, own)


def _hues_of(rgb: NDArray[Any]) -> NDArray[Any]:
    red, green, blue = rgb.T[:3]
    turns = np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue) / (2 * np.pi)
    hues: NDArray[Any] = np.rint(turns * _HUES) % _HUES
    return hues
