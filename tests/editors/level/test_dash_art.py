"""Each of Dash's pieces and vehicles can be told from the others, and is drawn where it acts."""

import itertools

import numpy as np
import pytest
from PySide6.QtGui import QColor

from editors.level.painting.dash_looks import LOOKS
from editors.level.painting.dash_pieces import piece_picture
from editors.level.painting.vehicles import ghost_vehicle
from levels.dash.pieces import CLASSES, MODES, Role
from tests.editors.level.test_dash_painting import at, colours, level_of, picture, pixels  # noqa: F401


def test_only_triggers_letter_blocks_and_strangers_are_unseen():
    seen = {look.piece_class for look in LOOKS.values()}
    unseen = [each for each in CLASSES if each.name not in seen]
    assert all(each.role in (Role.TRIGGER, Role.UNKNOWN) or each.name.startswith("zone_") for each in unseen)
    assert not seen & {"trigger", "collision_block", "zone_slide"}


@pytest.mark.parametrize("family", ["pad_", "orb_", "portal_"])
def test_colour_is_never_the_only_cue(colours, family, monkeypatch):  # noqa: F811
    monkeypatch.setattr("editors.level.painting.dash_strokes.colour_of", lambda *_: colours.muted)
    ids = {look.piece_class: each for each, look in LOOKS.items() if look.piece_class.startswith(family)}
    pictures = {name: pixels(piece_picture(each, 64, colours)).astype(int) for name, each in ids.items()}
    for one, other in itertools.combinations(pictures, 2):
        assert (abs(pictures[one] - pictures[other]).max(axis=2) > 40).sum() > 20, (one, other)


def test_every_vehicle_has_an_outline_of_its_own(qapp):
    ghosts = [ghost_vehicle(QColor("white").rgba(), 30, 0, mode, False) for mode in range(len(MODES))]
    assert len({pixels(each).tobytes() for each in ghosts}) == len(MODES)


@pytest.mark.parametrize(
    ("keys", "corner"),
    [("6,0", (1, -1)), ("4,1", (-1, -1)), ("5,1", (1, 1)), ("6,90", (-1, -1)), ("6,180", (-1, 1)), ("6,270", (1, 1))],
)
def test_a_slope_fills_the_half_that_has_its_square_corner(colours, keys, corner):  # noqa: F811
    image, empty = picture(level_of(f"1,289,2,150,3,100,32,2,{keys}")), picture(level_of())
    inside, outside = (np.add((150, 100), np.multiply(corner, far)) for far in (22, -22))
    assert at(image, *inside) == colours.box and at(image, *outside) == at(empty, *outside)


def test_a_dash_orb_shows_its_heading_and_a_yellow_one_has_none(colours):  # noqa: F811
    def turned(object_id, degrees):
        return picture(level_of(f"1,{object_id},2,150,3,100,6,{degrees}"))

    assert turned(36, 0) == turned(36, 45)
    assert at(turned(1704, -45), 163, 113).green() > at(turned(1704, 45), 163, 113).green() + 60


def test_no_edge_is_lit_between_a_slope_and_the_block_that_it_leans_on(colours):  # noqa: F811
    def edge(slope):
        return at(picture(level_of("1,1,2,165,3,105", slope)), 150.3, 97).green()

    assert edge("1,289,2,135,3,105") < 100 < 150 < edge("1,289,2,75,3,105")
