"""What there is to hear in a run."""

from enum import Enum, auto

from levels.dash.pieces import Role
from levels.model import Level
from sandbox.games.gde.rules.dash.body import BALL, CUBE, UFO
from sandbox.games.gde.rules.dash.terrain import COLUMN_SHIFT, terrain_of
from sandbox.games.gde.rules.rule_set import AIRBORNE, DEAD, GROUNDED, WON
from sandbox.kernels.decorators import Record


class Happening(Enum):
    JUMP = auto()  # also a ball's flip and a UFO's flap
    PAD = auto()
    ORB = auto()
    PORTAL = auto()
    COIN = auto()
    CHECKPOINT = auto()
    DEATH = auto()
    WIN = auto()


_OF_ROLES = {Role.PAD: Happening.PAD, Role.ORB: Happening.ORB, Role.PORTAL: Happening.PORTAL}
_OF_ENDS = {DEAD: [Happening.DEATH], WON: [Happening.WIN]}


def happenings_between(level: Level, before: Record, after: Record) -> list[Happening]:
    """In one tick. Those that the body itself shows, which leaves out coins and checkpoints."""
    found = _items_used(level, before, after) if level.source else []
    if before["held"] and Happening.PAD not in found and Happening.ORB not in found:
        takes_off = before["mode"] in (CUBE, BALL) and (before["status"], after["status"]) == (GROUNDED, AIRBORNE)
        if takes_off or (before["mode"] == UFO and not before["was_held"]):
            found.append(Happening.JUMP)
    return found + _OF_ENDS.get(int(after["status"]), [])


def _items_used(level: Level, before: Record, after: Record) -> list[Happening]:
    fresh = (after["used"] & ~before["used"]).tolist()
    if not any(fresh):
        return []
    terrain, roles = terrain_of(level), {}
    for body in (before, after):
        column = terrain.columns[min(max(body["exact_x"] >> COLUMN_SHIFT, 0), len(terrain.columns) - 1)]
        roles.update(terrain.pieces[column["items"] : column["solids"]][["used_bit", "role"]].tolist())
    return [_OF_ROLES[role] for bit, role in roles.items() if fresh[bit // 64] >> bit % 64 & 1]
