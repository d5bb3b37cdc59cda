"""Begins a Dash attempt, and moves it on by a tick."""

import numpy as np
from numpy.typing import NDArray

from levels.model import Level
from sandbox.games.gde.rules.dash.body import full_half, put, reset, sized
from sandbox.games.gde.rules.dash.building.whole import BuiltLevel
from sandbox.games.gde.rules.dash.corridor import set_corridor
from sandbox.games.gde.rules.dash.physics import play
from sandbox.games.gde.rules.dash.portals import split
from sandbox.games.gde.rules.dash.pose import show
from sandbox.games.gde.rules.dash.stage.tables import NEVER
from sandbox.games.gde.rules.dash.state import body_of, game_of
from sandbox.games.gde.rules.dash.terrain import DashTerrain, header_of
from sandbox.games.gde.rules.rule_set import DEAD, GROUNDED, State, copied
from sandbox.kernels.bits import as_bool, as_int
from sandbox.kernels.decorators import inner, kernel


def first_state(level: Level, whole: BuiltLevel) -> State:
    state = copied(whole.blank_state)
    _begin(whole.terrain, level.finish, state, *level.start, *whole.start_place, whole.starts_dual, whole.start_doubt)
    return state


def follow_until(level: Level, whole: BuiltLevel, state: State, held: NDArray[np.bool_], x: int) -> None:
    """Plays those ticks for as long as the body lives and stays short of x."""
    ticks = _follow(whole.terrain, level.finish, copied(state), held, x)
    _follow(whole.terrain, level.finish, state, held[:ticks], x)


def refresh(level: Level, whole: BuiltLevel, state: State) -> None:
    """Works out again all that follows from a state that has been changed by hand."""
    _refresh(whole.terrain, level.finish, state)


@inner
def step(terrain: DashTerrain, finish: int, state: State) -> None:
    play(header_of(terrain), game_of(state), state[0].held, as_int(1), as_bool(True))
    show(header_of(terrain), game_of(state), finish, state[0])


@kernel
def _follow(terrain: DashTerrain, finish: int, state: State, held: NDArray[np.bool_], x: int) -> int:
    for tick in range(len(held)):
        state[0].held = held[tick]
        step(terrain, finish, state)
        if state[0].status >= DEAD or state[0].exact_x > x:
            return tick
    return len(held)


@kernel
def _refresh(terrain: DashTerrain, finish: int, state: State) -> None:
    game = game_of(state)
    put(body_of(game, 0), body_of(game, 0).y)
    set_corridor(game)
    state[0].held = game.button
    show(header_of(terrain), game, finish, state[0])


@kernel
def _begin(
    terrain: DashTerrain,
    finish: int,
    state: State,
    mode: int,
    speed: int,
    mini: bool,
    upside_down: bool,
    x: int,
    y: int,
    is_dual: bool,
    doubt: int,
) -> None:
    game = game_of(state)
    game.status = GROUNDED
    game.speed = game.next_speed = speed
    game.warp = game.zoom = game.gravity = 1
    game.moved_at = -1
    game.next_trigger_x = -NEVER
    game.doubt = doubt
    body = body_of(game, 0)
    reset(body)
    body.mode = mode
    body.mini = mini
    body.upside_down = upside_down
    body.grounded = body.settled = True
    body.x = x
    put(body, max(y, sized(body, full_half(body))))
    set_corridor(game)
    if is_dual:
        split(header_of(terrain), game, body)
    show(header_of(terrain), game, finish, state[0])
