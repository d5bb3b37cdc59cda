"""Small levels with triggers, and a look at where their pieces are. Lengths are in units."""

import random

import numpy as np

from levels.dash.gmd import new_dash_level
from levels.dash.source import Start
from sandbox.games.gde.rules.dash.body import UNIT
from sandbox.games.gde.rules.dash.building.whole import built
from sandbox.games.gde.rules.dash.geometry import place
from sandbox.games.gde.rules.dash.running import first_state
from sandbox.games.gde.rules.dash.stage.tables import is_present
from sandbox.games.gde.rules.dash.state import game_of
from sandbox.games.gde.rules.dash.terrain import PIECE, header_of, prop_of
from sandbox.games.gde.rules.rule_set import DEAD
from sandbox.games.gde.rules.trajectory import play_on
from sandbox.kernels.decorators import kernel

BLOCK, DECORATION, SPIKE, PAD, ORB, TOGGLE_ORB, KEY = 1, 5, 8, 35, 36, 1594, 1275
MOVE, ROTATE, SCALE, FOLLOW, FOLLOW_BODY, AREA, AREA_EDIT = 901, 1346, 2067, 1347, 1814, 3006, 3011
TOGGLE, SPAWN, STOP, SEQUENCE, TOUCH, RANDOM = 1049, 1268, 1616, 3607, 1595, 1912
COLLISION, INSTANT_COLLISION, COLLISION_BLOCK, STATE_BLOCK = 1815, 3609, 1816, 3640
COUNT, INSTANT_COUNT, PICKUP, ITEM_EDIT, ITEM_COMPARE = 1611, 1811, 1817, 3619, 3620
GRAVITY, TELEPORT, REVERSE, OPTIONS, END = 2066, 3022, 1917, 2899, 3600
SPAWNED = {62: 1, 87: 1}
SEEN = np.dtype([*((name, float) for name in ("x", "y", "half_width", "half_height", "angle")), ("is_present", bool)])


def level_with(*objects, end=1200, header="kA27,1", **start):
    """Each object is its id, x and y, and perhaps a dictionary of further keys."""
    records = [
        ",".join(f"{key},{value}" for key, value in ({1: id_, 2: x, 3: y} | dict(*keys)).items())
        for id_, x, y, *keys in [*objects, (DECORATION, end, 15)]
    ]
    return new_dash_level("made up", records, Start(**start), header)


@kernel
def _look(terrain, state, number, piece):
    header = header_of(terrain)
    place(header, game_of(state), number, piece[0])
    piece[0].moves = is_present(header, game_of(state), np.int64(prop_of(header, number).part))


def _film(level, terrain, state, held, number, pieces, bodies):
    for tick in range(len(held)):
        body = play_on(level, terrain, state, held[tick : tick + 1])[-1]
        _look(terrain, state, number, pieces[tick:])
        bodies[tick] = body["exact_x"], body["exact_y"], body["doubt"]
        if body["status"] >= DEAD:
            return tick + 1
    return len(held)


def filmed(level, held=(), number=0, whole=None, ticks=3000):
    """Gives a SEEN of one piece after each tick, and the body's x, y and doubt."""
    whole = whole or built(level)
    pieces, bodies = np.zeros(ticks, PIECE), np.zeros((ticks, 3), np.int64)
    state = first_state(level, whole)
    count = _film(level, whole.terrain, state, np.isin(range(ticks), held), number, pieces, bodies)
    seen = np.zeros(count, SEEN)
    for name in ("x", "y", "half_width", "half_height"):
        seen[name] = pieces[name][:count] / UNIT
    seen["angle"], seen["is_present"] = pieces["angle"][:count], pieces["moves"][:count]
    return seen, bodies[:count]


def older_triggers(seed):
    """Pieces in a few groups, and the triggers that the reference has."""
    rng, objects = random.Random(seed), []
    for _ in range(rng.randrange(10, 60)):
        keys = {57: ".".join(map(str, rng.sample(range(1, 7), rng.randrange(3))))}
        kind = rng.choice([BLOCK, BLOCK, BLOCK, 40, 289, 98, PAD, ORB, 13, 12, 47, 10, 11])
        objects.append((kind, 15 + 30 * rng.randrange(5, 40), 15 + 30 * int(rng.expovariate(0.25)), keys))
    objects += [(DECORATION, rng.randrange(900), rng.randrange(200), {57: group}) for group in (7, "8.1")]
    for _ in range(rng.randrange(3, 25)):
        kind = rng.choice([MOVE, MOVE, MOVE, ROTATE, TOGGLE, SPAWN, SPAWN, STOP])
        keys = {51: rng.randrange(11, 15) if kind in (SPAWN, STOP) else rng.randrange(1, 7), 56: rng.randrange(2)}
        keys |= {10: rng.choice([0, 0.3, 1, 2]), 30: rng.randrange(19), 85: rng.choice([1.5, 2])}
        keys |= {28: rng.randrange(-90, 90), 29: rng.randrange(-60, 60), 58: int(rng.random() < 0.1)}
        keys |= {68: rng.randrange(-90, 90), 71: rng.choice([0, 7, 8]), 63: rng.choice([0, 0.1, 0.5])}
        keys |= rng.choice([{}, {57: rng.randrange(11, 15)}, {57: rng.randrange(11, 15), 62: 1, 87: rng.randrange(2)}])
        objects.append((kind, rng.randrange(900), 600, keys))
    return objects


def any_triggers(seed):
    """Every trigger that Dash honours, wired together at random."""
    rng, objects = random.Random(seed), older_triggers(seed)
    for block_id in (1, 1, 2):
        objects.append((COLLISION_BLOCK, rng.randrange(900), 30, {80: block_id, 94: 1, 57: rng.randrange(1, 7)}))
    movers = [MOVE, SCALE, FOLLOW, FOLLOW_BODY]
    for _ in range(rng.randrange(3, 20)):
        kind = rng.choice([*movers, SPAWN, STOP, TOUCH, COLLISION, COUNT, PICKUP, PICKUP, SEQUENCE, INSTANT_COLLISION])
        keys = {51: rng.randrange(1, 7) if kind in movers else rng.randrange(11, 15), 10: rng.choice([0, 0.3, 1])}
        keys |= {
            MOVE: {71: 7, 395: 8, rng.choice([100, 394]): 1, 396: 40, 397: rng.randrange(2), 101: rng.randrange(3)},
            SCALE: {71: rng.choice([0, 7, 8]), **dict.fromkeys((150, 151), rng.choice([0.5, 1.5]))},
            FOLLOW: {71: 8, 72: rng.choice([0, 1, -0.5]), 73: 1},
            FOLLOW_BODY: {90: 0.1, 91: rng.choice([0, 0.1]), 92: 90},
            SPAWN: {441: 1, 63: rng.choice([0, 0.2])},
            STOP: {580: rng.randrange(3)},
            TOUCH: {81: rng.randrange(2), 82: rng.randrange(3)},
            SEQUENCE: {435: "11.2.12.1", 436: rng.randrange(3)},
        }.get(kind, {80: 1, 95: rng.randrange(1, 3), 138: rng.randrange(2), 56: 1, 77: rng.randrange(1, 3), 71: 12})
        keys |= rng.choice([{}, {57: rng.randrange(11, 15), 62: 1, 87: rng.randrange(2)}])
        objects.append((kind, rng.randrange(900), 600, keys))
    return objects
