"""The frame of a brain that is exported for Dash levels."""

from collections.abc import Sequence

from levels.dash.pieces import CLASSES
from levels.model import HALF_CELL
from sandbox.games.gde.rules.dash.pose import SQUARE_PX
from sandbox.games.gde.rules.dash.sight import SEEN_AS
from sandbox.games.gde.rules.script import REMEMBERED, Script, indented

_MODULE = '''"""A GDE creature for Dash levels, exported from Neurocade. It needs nothing but Python."""

UNIT = 40_000  # lengths are compared as whole numbers, this many to a unit
SQUARE = 3 * UNIT  # an eye sees whatever covers the middle of its square

# The eye that sees each class of piece, and by how many units it widens the hitbox.
PIECES = {{
{pieces}
}}
{remembered}

def jump(x, y, pieces, mode="cube", v=0, grounded=True, upside_down=False, floor=0):
    """Whether to hold the button. Ask on every fourth tick, 60 times a second.

    `x` and `y` are the body's centre in units, and `floor` is that of its corridor.
    `pieces` lists hitboxes as (class, x, y, width, height); those within 800 units of `x` are enough.
    `mode` is "cube", "ship", "ball", "ufo" or "wave".
    `v` is the speed away from its own floor, in thousandths: a cube jumps at 11,180.
    """
    column, row = round(x * UNIT) // SQUARE, (round(y * UNIT) - upside_down) // SQUARE
    rise = v * 9 / 5000  # cells a second

    def sees(across, up, eye):
        here = (column + across) * SQUARE + SQUARE // 2
        height = (row - up if upside_down else row + up) * SQUARE + SQUARE // 2
        if height < floor * UNIT or (mode != "cube" and height > (floor + (240 if mode == "ball" else 300)) * UNIT):
            return bool(eye & 1)
        for name, middle_x, middle_y, wide, high in pieces:
            seen_by, margin = PIECES.get(name, (0, 0))
            if eye & seen_by and abs(here - round(middle_x * UNIT)) <= round(wide / 2 * UNIT) + margin * UNIT:
                if abs(height - round(middle_y * UNIT)) <= round(high / 2 * UNIT) + margin * UNIT:
                    return here > 0
        return False

{body}
'''


def _looking(sees: int, dx: int, dy: int) -> str:
    return f"sees({dx // SQUARE_PX}, {(dy - HALF_CELL) // SQUARE_PX}, {sees:d})"


def _module(lines: Sequence[str]) -> str:
    seen = (f'    "{each.name}": {SEEN_AS[each.role]},' for each in CLASSES if each.role in SEEN_AS)
    return _MODULE.format(pieces="\n".join(seen), remembered=REMEMBERED, body=indented(lines))


DASH_SCRIPT = Script(_looking, _module)
