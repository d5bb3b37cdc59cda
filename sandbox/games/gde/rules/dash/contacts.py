"""What one body has met so far on this tick."""

import numpy as np

from sandbox.games.gde.rules.dash.body import NOTHING
from sandbox.games.gde.rules.dash.state import TOO_CROWDED, raise_doubt
from sandbox.games.gde.rules.dash.terrain import PIECE
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import Record, inner
from sandbox.kernels.records import row_of

_MOST_SLOPES = 96
MOST_FORCES = 8
NO_FACE = 1 << 60

CONTACTS = np.dtype(
    [
        ("slopes", np.uint8, _MOST_SLOPES * PIECE.itemsize),  # These are near it, and may hide a solid's face.
        ("slope_count", np.int64),
        ("y_before", np.int64),
        ("face_below", np.int64),  # the height of what it rests against
        ("face_above", np.int64),
        ("platform", np.int64),
        ("carried", np.int64),
        ("force_count", np.int64),
        ("force_ids", np.int64, MOST_FORCES),
        ("forces", np.float64, MOST_FORCES),
        ("forces_ahead", np.float64, MOST_FORCES),
    ]
)


@inner
def clear(contacts: Record, y_before: int) -> None:
    contacts.slope_count = contacts.force_count = contacts.carried = 0
    contacts.y_before = y_before
    contacts.face_below = -NO_FACE
    contacts.face_above = NO_FACE
    contacts.platform = NOTHING


@inner
def slope_in(contacts: Record, index: int) -> Record:
    return row_of(contacts, 0, PIECE, index)


@inner
def note_slope(game: Record, contacts: Record, slope: Record) -> None:
    if contacts.slope_count == _MOST_SLOPES:
        raise_doubt(game, TOO_CROWDED)
    else:
        copy_record(slope_in(contacts, contacts.slope_count), slope)
        contacts.slope_count += 1


@inner
def note_face(contacts: Record, side: int, height: int) -> None:
    """Side 1 is below the body on the screen, and -1 is above it."""
    if side == 1:
        contacts.face_below = height
    else:
        contacts.face_above = height
