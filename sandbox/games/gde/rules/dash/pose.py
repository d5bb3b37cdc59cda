"""Shows the rest of GDE how a Dash attempt stands. No rule reads these fields, so a search need not work them out."""

from sandbox.games.gde.rules.dash.body import PX, TICKS_PER_DECISION, full_half, sized
from sandbox.games.gde.rules.dash.corridor import is_enclosed
from sandbox.games.gde.rules.dash.geometry import unseen
from sandbox.games.gde.rules.dash.state import body_of
from sandbox.games.gde.rules.dash.terrain import layout_of
from sandbox.games.gde.rules.rule_set import DEAD, WON
from sandbox.games.gde.rules.training import NO_CEILING
from sandbox.kernels.arithmetic import wrapped
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner

SQUARE_PX = 5
SQUARE = SQUARE_PX * PX
"""Eyes divide the world into squares of this size."""


@inner
def show_to_a_brain(terrain: Record, game: Record, finish: int, shown: Record) -> None:
    """The finish is rounded to a px, so progress is made to reach it exactly when the body has won."""
    body = body_of(game, 0)
    shown.tick = game.now
    shown.status = game.status
    shown.doubt = game.doubt
    shown.mode = body.mode
    shown.upside_down = body.upside_down
    shown.rise = min(max(-(-body.v * 9 // 5_000_000), -127), 127)
    along = float(body.x)
    if terrain.may_turn_back:  # It is the share of the whole way, if the rest were straight.
        along = terrain.finish * (game.travelled / max(game.travelled + terrain.finish - game.furthest, 1))
    shown.progress = max(along / PX, finish) if game.status == WON else min(along / PX, finish - 0.25)

    shown.eye_column = min(max(body.x + layout_of(terrain, game).eye_shift, 0), terrain.last_eye_x) // SQUARE
    # On a border, the row is the one further from its own floor.
    shown.eye_row = min(max((body.y - body.upside_down) // SQUARE, -NO_CEILING), NO_CEILING)
    has_corridor = is_enclosed(game, body)
    shown.floor_row = game.floor // SQUARE if has_corridor else 0
    shown.ceiling_row = game.ceiling // SQUARE if has_corridor else NO_CEILING


@inner
def show(terrain: Record, game: Record, finish: int, shown: Record) -> None:
    show_to_a_brain(terrain, game, finish, shown)
    body = body_of(game, 0)
    shown.exact_x, shown.exact_y = unseen(game, body.x, body.y)
    shown.x, shown.y, shown.angle, shown.size = _pose(game, body)
    if not terrain.may_turn_back:
        shown.x = shown.progress
    has_corridor = is_enclosed(game, body)
    shown.floor = game.floor / PX if has_corridor else 0
    shown.ceiling = game.ceiling / PX if has_corridor else 0
    shown.has_choice = game.status < DEAD and game.now % TICKS_PER_DECISION == 0
    shown.is_steered = True
    shown.speed = game.speed
    shown.mini = body.mini
    shown.happened = game.happened
    shown.sideways = game.sideways
    shown.backwards = game.backwards
    shown.is_dashing = body.is_dashing
    shown.twin_size = 0
    if game.is_dual:
        twin = body_of(game, 1)
        shown.twin_x, shown.twin_y, shown.twin_angle, shown.twin_size = _pose(game, twin)
        shown.twin_mode = twin.mode
        shown.twin_upside_down = twin.upside_down


@inner
def _pose(game: Record, body: Record) -> tuple[float, float, float, int]:
    """Gives a body's centre x, its underside, its angle and its size, in px."""
    x, y = unseen(game, body.x, body.y)
    size = (2 * sized(body, full_half(body)) + PX // 2) // PX
    return x / PX, y / PX - size / 2, wrapped(body.angle + 180, 360.0) - 180, as_int(size)
