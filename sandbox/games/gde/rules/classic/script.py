"""The frame of a brain that is exported for classic levels."""

from collections.abc import Sequence

from levels.pieces import PIECES, SEES_BOXES, SEES_SPIKES, Piece
from sandbox.games.gde.rules.script import REMEMBERED, Script, indented

_MODULE = '''"""A GDE creature exported from Neurocade. It needs nothing but Python."""

# Whether it is seen as a box, and as a spike; and the half width, bottom and top of what is seen.
PIECES = {{
{pieces}
}}
{remembered}

def jump(x, y, obstacles{body_arguments}):
    """Whether to hold the button on this tick.

    `x` is the cube's centre and `y` its underside, in pixels, upward from the ground.
    `obstacles` is a list of the level's .gdat rows as whole numbers: (x, y, triangle, flipped).
    A row may go on with the name of its piece.{body_help}
    """

    def sees(dx, dy, boxes, spikes):
        if boxes and y + dy < 0:
            return True
        for centre, base, triangle, *rest in obstacles:
            name = rest[1] if rest[1:] and rest[1] in PIECES else "spike" if triangle else "box"
            as_box, as_spike, half_width, bottom, top = PIECES[name]
            if -half_width <= x + dx - centre < half_width and bottom <= y + dy - base < top:
                if (boxes and as_box) or (spikes and as_spike):
                    return True
        return False

{body}
'''
_BODY_HELP = """
    `v` is its upward speed, in tenths of a pixel a tick. Ask on every tick, in the air too."""


def _looking(sees: int, dx: int, dy: int) -> str:
    return f"sees({dx}, {dy}, boxes={bool(sees & SEES_BOXES)}, spikes={bool(sees & SEES_SPIKES)})"


def _module(lines: Sequence[str]) -> str:
    feeling = 'mode, rise = "cube", v * 3 / 25  # cells a second'
    return _filled([feeling, *lines], REMEMBERED, ", v=0, grounded=True", _BODY_HELP)


def _filled(lines: Sequence[str], remembered: str = "", body_arguments: str = "", body_help: str = "") -> str:
    pieces = "\n".join(map(_row, PIECES))
    return _MODULE.format(
        pieces=pieces, remembered=remembered, body_arguments=body_arguments, body_help=body_help, body=indented(lines)
    )


def _row(piece: Piece) -> str:
    box = piece.hitbox
    seen_as = (bool(piece.seen_by & sees) for sees in (SEES_BOXES, SEES_SPIKES))
    return f'    "{piece.name}": {(*seen_as, box.half_width, box.bottom, box.top)},'


CLASSIC_SCRIPT = Script(_looking, _module, sight_only_module=_filled)
