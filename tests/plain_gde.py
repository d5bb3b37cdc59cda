"""GDE's physics and eyes, written straight from docs/reference/gde-rules.md. It shares no code with the kernels."""

import random

from levels.model import Level
from tests.creature_kit import holds_button

BOX, SPIKE, HANGING = 0, 1, 2


def on_grid(*cells):
    return Level.of("cells", [(25 + 50 * i, 50 * j, kind) for i, j, kind in cells])


def scattered(seed, cells=40, across=1, up=1):
    """Random obstacles at multiples of `across` and `up` px, sparse enough that a cube gets some way."""
    dice = random.Random(seed)
    rows = []
    for _ in range(cells // 3):
        x, y, kind = (
            dice.randint(-100, 50 * cells),
            dice.randint(-60 if up < 50 else 0, 260),
            dice.choice([BOX, BOX, BOX, SPIKE, HANGING]),
        )
        rows += [(x // across * across + 25 + 50 * i, y // up * up, kind) for i in range(dice.randint(1, 3))]
    return Level.of(f"scattered {seed}", [row for row in rows if row[0] > 250 or row[1] > 60])


def kills(kind, dx, dy):
    gap = max(abs(dx) - 25, 0)
    return {
        BOX: abs(dx) < 50 and abs(dy) < 50,
        SPIKE: gap <= 25 and -50 <= dy <= 50 - 2 * gap,
        HANGING: gap < 25 and 2 * gap - 50 < dy < 50,
    }[kind]


def play(level, is_held):
    """The heights after every tick, the ticks of take-off and whether it won. Asks `is_held(tick, x, y)`."""
    obstacles = level.obstacles.tolist()
    finish = max([0] + [x for x, _, _ in obstacles]) + 300
    x, y, v, grounded, heights, jumps = 40, 0, 0, True, [], []
    while True:
        if grounded and is_held(len(heights), x, y):
            v = 149
            jumps.append(len(heights))
        x, y, before = x + 5, max(y + v // 10, 0), y
        near = [(kind, x - left, under) for left, under, kind in obstacles if abs(x - left) <= 50]
        tops = [under + 50 for kind, dx, under in near if kind == BOX and abs(dx) < 50]
        y = max([y] + [top for top in tops if y < top <= before])
        heights.append(y)
        if any(kills(kind, dx, y - under) for kind, dx, under in near):
            return heights, jumps, False
        if x >= finish:
            return heights, jumps, True
        grounded = y == 0 or y in tops
        v = 0 if grounded else max(v - 7, -300)


def lit_eyes(level, creature, x, y):
    obstacles, lit = level.obstacles.tolist(), set()
    for eye in creature.eyes:
        at_x, at_y = x + eye.dx, y + eye.dy
        kinds = {kind for a, b, kind in obstacles if a - 25 <= at_x < a + 25 and b <= at_y < b + 50}
        seen = {"BOX" if kind == BOX else "TRIANGLE" for kind in kinds} | ({"BOX"} if at_y < 0 else set())
        if eye.detector.name in seen or (seen and eye.detector.name == "MULTI"):
            lit.add(eye.id)
    return lit


def play_creature(level, creature):
    return play(level, lambda _, x, y: holds_button(creature, lit_eyes(level, creature, x, y)))
