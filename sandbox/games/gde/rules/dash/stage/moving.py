"""Slides, turns and stretches the parts in a trigger's target group."""

import math

import numpy as np

from sandbox.games.gde.rules.dash.body import TICKS_PER_SECOND, UNIT, rounded
from sandbox.games.gde.rules.dash.geometry import unseen
from sandbox.games.gde.rules.dash.stage.tables import (
    count_of,
    marker_at,
    marker_of,
    number_at,
    part_of,
    place_of,
    span_of,
    swivel_number,
    swivel_of,
)
from sandbox.games.gde.rules.dash.state import body_of, raise_doubt
from sandbox.games.gde.rules.training import folded
from sandbox.kernels.arithmetic import sine_and_cosine
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner, large_inner

_FURTHEST = 1e14  # Sums of such lengths still fit in 64 bits.
_X_ALONE, _Y_ALONE = 1, 2


@large_inner
def slide(terrain: Record, game: Record, trigger: Record, across: int, up: int) -> None:
    parts = span_of(terrain, as_int(trigger.targets))
    for index in range(parts.first, parts.end):
        _shift(_about_to_move(terrain, game, number_at(terrain, index)), across, up)


@large_inner
def whole_move(terrain: Record, game: Record, trigger: Record) -> tuple[float, float]:
    """Gives how far a move trigger would move its group in all, as things stand now."""
    if not (trigger.has_goal or trigger.has_direction):
        return trigger.across * UNIT, trigger.up * UNIT
    is_to_a_body = trigger.first_body or trigger.second_body
    if trigger.start_marker < 0 or (trigger.marker < 0 and not is_to_a_body):
        return 0.0, 0.0
    if is_to_a_body:
        body = body_of(game, as_int(game.is_dual and not trigger.first_body))
        goal_x, goal_y = unseen(game, body.x, body.y)
        game.history = folded(folded(game.history, goal_x), goal_y)
    else:
        goal_x, goal_y = marker_at(terrain, game, as_int(trigger.marker))
    start_x, start_y = marker_at(terrain, game, as_int(trigger.start_marker))
    across = float(goal_x - start_x)
    up = float(goal_y - start_y)
    if trigger.has_direction:
        stretch = trigger.distance * UNIT / max(math.sqrt(across * across + up * up), 1.0)
        return across * stretch, up * stretch
    return across * (trigger.axis != _Y_ALONE), up * (trigger.axis != _X_ALONE)


@inner
def follow(terrain: Record, game: Record, trigger: Record) -> None:
    """The group takes a share of the step that the leader has made on this tick."""
    if not _has_centre(terrain, trigger):
        return
    leader = marker_of(terrain, as_int(trigger.marker))
    part = as_int(leader.part)
    if part < 0 or place_of(terrain, game, part).moved_at != game.now:
        return
    across = float(np.float64(place_of(terrain, game, part).step_x))
    up = float(np.float64(place_of(terrain, game, part).step_y))
    if swivel_number(terrain, part) >= 0:
        before = swivel_of(terrain, game, swivel_number(terrain, part)).before
        x, y = marker_at(terrain, game, as_int(trigger.marker))
        across = x - np.rint(before[0] * leader.x + before[1] * leader.y + before[4])
        up = y - np.rint(before[2] * leader.x + before[3] * leader.y + before[5])
    slide(
        terrain, game, trigger, rounded(_bounded(across * trigger.follow_x)), rounded(_bounded(up * trigger.follow_y))
    )


@inner
def follow_body(terrain: Record, game: Record, trigger: Record) -> None:
    """Each part closes a share of the gap between its own height and the body's."""
    goal = unseen(game, body_of(game, 0).x, body_of(game, 0).y)[1]
    delay = int(TICKS_PER_SECOND * trigger.follow_delay)
    if delay >= terrain.height_count and delay > 0:
        raise_doubt(game, as_int(trigger.doubt))
    elif delay > 0 and game.now > 0:
        goal = count_of(terrain, game, terrain.first_height + max(game.now - 1 - delay, 0) % terrain.height_count).value
    game.history = folded(game.history, goal)
    fastest = abs(trigger.fastest_follow) * game.warp / 4 * UNIT or _FURTHEST
    parts = span_of(terrain, as_int(trigger.targets))
    for index in range(parts.first, parts.end):
        part = number_at(terrain, index)
        place = _about_to_move(terrain, game, part)
        if swivel_number(terrain, part) >= 0 and _has_swung(swivel_of(terrain, game, swivel_number(terrain, part))):
            raise_doubt(game, as_int(trigger.doubt))  # Its objects no longer share a height.
        gap = goal + trigger.follow_offset * UNIT - part_of(terrain, part).height - place.y
        step = gap * min(trigger.follow_speed * game.warp / 4, 1.0)
        _shift(place, 0, rounded(min(max(step, -fastest), fastest)))


@inner
def note_height(terrain: Record, game: Record) -> None:
    """Keeps the body's height on this tick, for the triggers that follow it late."""
    height = unseen(game, body_of(game, 0).x, body_of(game, 0).y)[1]
    count_of(terrain, game, terrain.first_height + game.now % terrain.height_count).value = height
    game.history = folded(game.history, height)


@inner
def rotate(terrain: Record, game: Record, trigger: Record, degrees: float) -> None:
    """Pieces swing round the centre if that group has a main object. Otherwise each turns where it stands."""
    has_centre = _has_centre(terrain, trigger)
    centre_x, centre_y = marker_at(terrain, game, as_int(trigger.marker)) if has_centre else (0, 0)
    sine, cosine = sine_and_cosine(degrees) if has_centre else (0.0, 1.0)
    parts = span_of(terrain, as_int(trigger.targets))
    for index in range(parts.first, parts.end):
        swivel = _transform(terrain, game, number_at(terrain, index), centre_x, centre_y, cosine, cosine, sine)
        if not trigger.keeps_heading:
            swivel.degrees += degrees


@inner
def scale(terrain: Record, game: Record, trigger: Record, before: float, share: float) -> None:
    """Pieces spread from the centre if that group has a main object. Otherwise each grows where it stands."""
    wider = _size(trigger.scale_x, trigger.divides_x, share) / _size(trigger.scale_x, trigger.divides_x, before)
    taller = _size(trigger.scale_y, trigger.divides_y, share) / _size(trigger.scale_y, trigger.divides_y, before)
    has_centre = _has_centre(terrain, trigger)
    centre_x, centre_y = marker_at(terrain, game, as_int(trigger.marker)) if has_centre else (0, 0)
    across, up = (wider, taller) if has_centre else (1.0, 1.0)
    parts = span_of(terrain, as_int(trigger.targets))
    for index in range(parts.first, parts.end):
        part = number_at(terrain, index)
        swivel = swivel_of(terrain, game, swivel_number(terrain, part))
        largest = max(swivel.growth[0] * wider, swivel.growth[1] * taller) * (not trigger.keeps_size)
        for entry in range(4):
            largest = max(largest, abs(swivel.matrix[entry]) * (across if entry < 2 else up))
        is_too_large = not largest <= part_of(terrain, part).most_growth
        if is_too_large or (wider != taller and swivel.degrees != 0):
            raise_doubt(game, as_int(trigger.doubt))
        if not is_too_large:
            _transform(terrain, game, part, centre_x, centre_y, across, up, 0.0)
            swivel.growth[0] *= 1.0 if trigger.keeps_size else wider
            swivel.growth[1] *= 1.0 if trigger.keeps_size else taller


@inner
def _size(factor: float, divides: float, share: float) -> float:
    whole = 1.0 if factor == 0 else 1 / factor if divides else factor
    return max(abs(1 + (whole - 1) * share), 0.01)


@large_inner
def _transform(
    terrain: Record, game: Record, part: int, centre_x: int, centre_y: int, wider: float, taller: float, sine: float
) -> Record:
    """Applies the matrix [[wider, sine], [-sine, taller]] about a centre, and returns the part's swivel."""
    place = _about_to_move(terrain, game, part)
    swivel = swivel_of(terrain, game, swivel_number(terrain, part))
    for column in range(2):
        top = swivel.matrix[column]
        bottom = swivel.matrix[2 + column]
        swivel.matrix[column] = top * wider + bottom * sine
        swivel.matrix[2 + column] = bottom * taller - top * sine
    across = place.x - centre_x
    up = place.y - centre_y
    place.x = _bounded(centre_x + across * wider + up * sine)
    place.y = _bounded(centre_y + up * taller - across * sine)
    return swivel


@inner
def _has_centre(terrain: Record, trigger: Record) -> bool:
    return bool(trigger.marker >= 0 and marker_of(terrain, as_int(trigger.marker)).is_alone)


@inner
def _has_swung(swivel: Record) -> bool:
    return bool(swivel.matrix[2] != 0 or swivel.matrix[3] != 1)


@inner
def _bounded(length: float) -> float:
    return min(max(length, -_FURTHEST), _FURTHEST)


@inner
def _shift(place: Record, across: int, up: int) -> None:
    place.x = _bounded(place.x + across)
    place.y = _bounded(place.y + up)
    place.step_x += across
    place.step_y += up


@inner
def _about_to_move(terrain: Record, game: Record, part: int) -> Record:
    """Returns the part's place. It notes where the part was before this tick, since a rising floor carries a body."""
    place = place_of(terrain, game, part)
    game.moved_at = game.now
    if place.moved_at != game.now:
        place.moved_at = game.now
        place.step_x = place.step_y = 0
        number = swivel_number(terrain, part)
        if number >= 0:
            swivel = swivel_of(terrain, game, number)
            for index in range(4):
                swivel.before[index] = swivel.matrix[index]
            swivel.before[4] = place.x
            swivel.before[5] = place.y
    return place
