"""The frame of a brain that is exported for Dash levels."""

from collections.abc import Sequence

from levels.dash.pieces import CLASSES, MODES
from levels.model import HALF_CELL
from sandbox.games.gde.rules.dash.body import UNIT
from sandbox.games.gde.rules.dash.corridor import HEIGHTS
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
# The usual height of each vehicle's corridor, in units.
CORRIDORS = {corridors}
{remembered}

def jump(x, y, pieces, mode="cube", v=0, grounded=True, upside_down=False, floor=0, ceiling=None):
    """Whether to hold the button. Ask on every fourth tick, 60 times a second.

    `x` and `y` are the body's centre in units, and `floor` is that of its corridor.
    `ceiling` is needed only where it is not the usual one, as with two bodies or in free mode. 0 means none.
    `pieces` lists hitboxes as (class, x, y, width, height); those within 800 units of `x` are enough.
    Give a slope as upright "solid" strips, 6 units wide, and a moving piece where it will be when the body gets there.
    `mode` is one of the keys of CORRIDORS.
    `v` is the speed away from its own floor, in thousandths: a cube jumps at 11,180.
    """
    column, row = round(x * UNIT) // SQUARE, (round(y * UNIT) - upside_down) // SQUARE
    rise = v * 9 / 5000  # cells a second
    if ceiling is None:
        ceiling = CORRIDORS[mode] and floor + CORRIDORS[mode]

    def sees(across, up, eye):
        here = (column + across) * SQUARE + SQUARE // 2
        height = (row - up if upside_down else row + up) * SQUARE + SQUARE // 2
        if height < floor * UNIT or (ceiling and height > ceiling * UNIT):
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
    corridors = dict(zip(MODES, (HEIGHTS // UNIT).tolist(), strict=True))
    return _MODULE.format(pieces="\n".join(seen), corridors=corridors, remembered=REMEMBERED, body=indented(lines))


DASH_SCRIPT = Script(_looking, _module)
