"""Whether the collision blocks or bodies that a trigger names touch each other."""

from sandbox.games.gde.rules.dash.geometry import unseen
from sandbox.games.gde.rules.dash.stage.actions import may_act, spend
from sandbox.games.gde.rules.dash.stage.tables import (
    is_present,
    marker_at,
    marker_of,
    number_at,
    span_of,
    swivel_number,
    swivel_of,
)
from sandbox.games.gde.rules.dash.state import body_of, raise_doubt
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner, large_inner


@large_inner
def collides(terrain: Record, game: Record, trigger: Record) -> bool:
    if trigger.both_bodies:
        if not game.is_dual:
            return False
        first = body_of(game, 0)
        second = body_of(game, 1)
        return bool(max(abs(first.x - second.x), abs(first.y - second.y)) <= first.half + second.half)
    blocks = span_of(terrain, as_int(trigger.first_blocks))
    if trigger.first_body or trigger.second_body:
        for place in range(0 if trigger.first_body else 1, 2 if trigger.second_body and game.is_dual else 1):
            body = body_of(game, place)
            x, y = unseen(game, body.x, body.y)
            if _meets_any(terrain, game, trigger, as_int(-1), x, y, float(body.half), float(body.half)):
                return True
        return False
    for index in range(blocks.first, blocks.end):
        block = number_at(terrain, index)
        if is_present(terrain, game, as_int(marker_of(terrain, block).part)) and may_act(terrain, game, trigger):
            x, y = marker_at(terrain, game, block)
            half_width, half_height, _ = _size_of(terrain, game, block)
            if _meets_any(terrain, game, trigger, block, x, y, half_width, half_height):
                return True
    return False


@large_inner
def _meets_any(
    terrain: Record, game: Record, trigger: Record, block: int, x: int, y: int, half_width: float, half_height: float
) -> bool:
    """Tests a block, or with -1 a body, against the trigger's second blocks. One of two blocks must be dynamic."""
    others = span_of(terrain, as_int(trigger.second_blocks))
    spend(terrain, game, 1 + others.end - others.first)
    is_dynamic = block < 0 or marker_of(terrain, block).is_dynamic
    for index in range(others.first, others.end):
        number = number_at(terrain, index)
        other = marker_of(terrain, number)
        if number != block and (is_dynamic or other.is_dynamic) and is_present(terrain, game, as_int(other.part)):
            other_x, other_y = marker_at(terrain, game, number)
            width, height, is_exact = _size_of(terrain, game, number)
            if abs(other_x - x) <= half_width + width and abs(other_y - y) <= half_height + height:
                if not is_exact or (block >= 0 and not _size_of(terrain, game, block)[2]):
                    raise_doubt(game, as_int(trigger.doubt))
                return True
    return False


@inner
def _size_of(terrain: Record, game: Record, number: int) -> tuple[float, float, bool]:
    """Gives half of a block's width and height, and whether they are exact. For a slanted one they are too large."""
    block = marker_of(terrain, number)
    half_width = float(block.half_width)
    half_height = float(block.half_height)
    is_exact = not block.is_slanted
    if block.part >= 0 and swivel_number(terrain, as_int(block.part)) >= 0:
        swivel = swivel_of(terrain, game, swivel_number(terrain, as_int(block.part)))
        half_width *= swivel.growth[0]
        half_height *= swivel.growth[1]
        is_exact = is_exact and swivel.degrees == 0
    if is_exact:
        return half_width, half_height, True
    return half_width + half_height, half_width + half_height, False
