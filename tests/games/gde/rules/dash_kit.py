"""Small Dash levels, made up for tests."""

import random

from levels.dash.gmd import new_dash_level
from levels.dash.pieces import PALETTE
from levels.dash.source import Start

IDS = {piece.title.lower(): piece.object_id for piece in PALETTE}
DECORATION = 5
# `random_level` keeps to these, so that a seed's level stays the same as the palette grows.
PLAIN_IDS = [1, 40, 143, 8, 39, 98, 89, 88]
ITEM_IDS = [35, 140, 67, 36, 141, 84, 12, 13, 47, 111, 660, 11, 10, 101, 99, 200, 201, 202, 203, 1334, 1329]


def level_of(*pieces, end=900, **start):
    """Each piece is (its title in the palette or its id, x, y) in units, and perhaps further keys."""
    records = [",".join(map(str, (1, IDS.get(title, title), 2, x, 3, y, *keys))) for title, x, y, *keys in pieces]
    return new_dash_level("made up", [*records, f"1,{DECORATION},2,{end},3,15"], Start(**start))


def random_level(seed, end=1500):
    """The older pieces, turned, flipped and scaled, with few enough hazards that runs get somewhere."""
    rng, pieces = random.Random(seed), []
    for _ in range(rng.randrange(10, 120)):
        title = rng.choice(rng.choice([ITEM_IDS, ITEM_IDS, PLAIN_IDS + ITEM_IDS, PLAIN_IDS[:3]]))
        x, y = 15 + 30 * rng.randrange(2, end // 30), 15 + 30 * int(rng.expovariate(0.25))
        keys = rng.choice([(), (), (), (6, 90), (6, 180), (6, -90), (5, 1), (4, 1), (32, 1.7), (128, 3, 129, 0.4)])
        pieces.append((title, x + rng.choice([0, 0, 0.37, -8]), y + rng.choice([0, 0, -13, 4.5]), *keys))
    x, y = 165, 15
    for _ in range(rng.choice([0, 8])):  # a stair
        pieces.append(("block", x, y))
        across, up = rng.choice([(90, 30), (120, 30), (150, 30), (150, -30), (180, -30), (90, 60), (120, 60)])
        x, y = x + across, max(y + up, 15)
    rng.shuffle(pieces)
    flags = {name: rng.random() < 0.2 for name in ("mini", "upside_down")}
    return level_of(*pieces, end=end, mode=rng.choice([0, 0, 0, 1, 2, 3, 4]), speed=rng.randrange(5), **flags)


def wild_level(seed, end=1500):
    """Hills of slopes, slanted pieces, and every vehicle, pad, orb, portal and letter block that the reference has."""
    rng, pieces = random.Random(seed), []
    newer = [745, 1331, 1933, 286, 1332, 1333, 1022, 1330, 1704, 1751, 3004, 1755, 1813, 1829, 1859, 2866, 747, 2069]
    for _ in range(rng.randrange(10, 90)):
        kind = rng.choice(rng.choice([newer, newer, ITEM_IDS, [289, 291], [289, 291, 366, 1, 40, 143, 8, 98, 1327]]))
        x, y = 15 + 30 * rng.randrange(2, end // 30), 15 + 30 * int(rng.expovariate(0.3))
        keys = rng.choice([(), (), (), (6, 90), (6, 180), (6, -90), (5, 1), (4, 1), (32, 1.7), (6, 31), (6, -117)])
        pieces.append((kind, x + rng.choice([0, 0, 0.37]), y + rng.choice([0, 0, -13]), *keys, 54, 90, 149, 0.8))
    x = 135
    while x < end - 300 and rng.random() < 0.7:  # a hill
        kind, width = rng.choice([(289, 30), (291, 60)])
        height = rng.randrange(1, 4)
        for step in range(height):
            pieces.append((kind, x + width * step + width / 2 - 15, 15 + 30 * step))
            pieces.append((kind, x + width * (2 * height - 1 - step) + width / 2 + 45, 15 + 30 * step, 4, 1))
        pieces += [(1, x + width * height + 30 * each, 30 * height - 15) for each in range(2)]
        x += 2 * width * height + 30 * rng.randrange(2, 8)
    rng.shuffle(pieces)
    flags = {name: rng.random() < 0.15 for name in ("mini", "upside_down")}
    return level_of(*pieces, end=end, mode=rng.choice([0, 0, *range(8)]), speed=rng.randrange(5), **flags)


def random_presses(rng, first=0, ticks=2000):
    held, tick, longest = [], first, rng.choice([6, 30, 120])
    while tick < first + ticks:
        length = rng.randrange(1, longest)
        held += range(tick, tick + length) if rng.random() < 0.45 else ()
        tick += length
    return held
