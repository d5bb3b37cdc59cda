"""Everything that a snake can sense of a move, in the order in which its network is told.

A move is sensed at the cell that it enters, facing the way it goes. Yes is 1 and no is 0. The "side" is the board's
longer side. Walls and the body block a cell, but the tail does not, since it moves away.

Senses come in groups, and each group is named after the setting that switches it on. A group's constant is its number,
and a sense's constant is its place in its group. `senses.py` works out their values.
"""

from typing import NamedTuple

from levels.maze import MAX_SIDE
from sandbox.training.features import Feature

FOOD_SIGHT = 5  # cells
_LONGEST_PATH = MAX_SIDE / 2  # a path through every cell, divided by width plus height


class SenseGroup(NamedTuple):
    senses: list[Feature]
    engineered: bool  # whether a search or a count of ours does some of the snake's thinking


SENSE_GROUPS: dict[str, SenseGroup] = {}


def _group(setting: str, engineered: bool = False) -> int:
    SENSE_GROUPS[setting] = SenseGroup([], engineered)
    return len(SENSE_GROUPS) - 1


def _sense(name: str, meaning: str, low: float = 0, high: float = 1) -> int:
    """Adds a sense to the latest group."""
    senses = next(reversed(SENSE_GROUPS.values())).senses
    senses.append(Feature(name, meaning, low, high))
    return len(senses) - 1


SAFETY = _group("safety")
SAFE = _sense("safe", "The cell is not blocked.")

FOOD_LINE = _group("food_line")
FOOD_IN_LINE = _sense("food in line", "The apple is in this cell or the next four.")

SURROUNDINGS = _group("surroundings")
BLOCK_AHEAD = _sense("block ahead", "The cell ahead of this one is blocked.")
BLOCK_LEFT = _sense("block left", "The cell to its left is blocked.")
BLOCK_RIGHT = _sense("block right", "The cell to its right is blocked.")
CORNER_LEFT = _sense("corner left", "The cell ahead and to the left is blocked.")
CORNER_RIGHT = _sense("corner right", "The cell ahead and to the right is blocked.")
FREE_RAY = _sense("free ray", "The free cells in a line from this one on, divided by the side.")
TURN = _sense("turn", "The move itself: -1 for left, 0 for straight and 1 for right.", -1, 1)
ON_THE_EDGE = _sense("on the edge", "The board ends just ahead of the cell, or just beside it.")

FOOD = _group("food")
FOOD_FORWARD = _sense("food forward", "How far ahead the apple is, divided by the side.", -1, 1)
FOOD_LEFTWARD = _sense("food leftward", "How far to the left the apple is, divided by the side.", -1, 1)
FOOD_DISTANCE = _sense("food distance", "The Manhattan distance to the apple, divided by the side.", 0, 2)
CLOSER_TO_FOOD = _sense("closer to food", "The move nears the apple.")
EATS = _sense("eats", "The move reaches the apple.")

BODY = _group("body")
CLOSER_TO_TAIL = _sense("closer to tail", "The move nears the tail.")
LENGTH = _sense("length", "The snake's length, divided by the board's area.")
HUNGER = _sense("hunger", "The steps since the last apple, divided by the board's area.")

PARITY = _group("parity", engineered=True)
ODD_AHEAD = _sense("odd ahead", "1 if the edge ahead is an odd number of cells away, and otherwise -1.", -1, 1)
ODD_LEFT = _sense("odd left", "1 if the edge to the left is an odd number of cells away, and otherwise -1.", -1, 1)

FLOOD_FILL = _group("flood_fill", engineered=True)
ROOM_LEFT = _sense("room left", "The share of the unblocked cells that are joined to this one.")
TAIL_REACHABLE = _sense("tail reachable", "The tail is among the cells that are joined to this one.")

PATHS = _group("paths", engineered=True)
FOOD_IN_REACH = _sense("food in reach", "Unblocked cells lead to the apple.")
PATH_TO_FOOD = _sense("path to food", "The steps to the apple, divided by width plus height.", 0, _LONGEST_PATH)
BEST_FOR_FOOD = _sense("best for food", "No other move has a shorter path to the apple.")
TAIL_IN_REACH = _sense("tail in reach", "Unblocked cells lead to the tail.")
PATH_TO_TAIL = _sense("path to tail", "The steps to the tail, divided by width plus height.", 0, _LONGEST_PATH)
FAR_FROM_TAIL = _sense("far from tail", "No other move has a longer path to the tail.")
SPLITS_ROOM = _sense("splits room", "The free cells beside and ahead of this one are not all joined to each other.")
FOOD_EXITS = _sense("food exits", "The share of the apple's four neighbours that are not blocked.")

GROUP_SIZES = tuple(len(group.senses) for group in SENSE_GROUPS.values())
MAX_SENSES = sum(GROUP_SIZES)
