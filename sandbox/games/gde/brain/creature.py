"""A creature as plain, immutable Python values, for looking at and editing."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from levels.pieces import SEES_BOXES, SEES_SPIKES
from sandbox.games.gde.brain.genome import (
    BOTTOM,
    EYE_COLUMN,
    EYE_DEPTH,
    EYE_HEIGHT,
    EYE_REACH,
    EYE_STEP,
    GATE_COLUMNS,
    GENOME,
    MAX_NODES,
    MAX_WIRES,
    OUTPUT,
    OUTPUT_COLUMN,
    TOP,
)
from sandbox.games.gde.brain.senses import DX_RANGE, DY_RANGE, FAR_DX_RANGE, FASTEST_RISE, Feeling
from sandbox.training.contract import require

MAX_ID = 9_999  # evolution stays well below it


class Detector(IntEnum):
    """An eye looks for one of these. Each kind of thing has a bit."""

    BOX = SEES_BOXES
    TRIANGLE = SEES_SPIKES
    MULTI = SEES_BOXES | SEES_SPIKES
    ORB = 4
    PAD = 8
    PORTAL = 16


CLASSIC_DETECTORS = (Detector.BOX, Detector.TRIANGLE, Detector.MULTI)
DASH_DETECTORS = (*CLASSIC_DETECTORS, Detector.ORB, Detector.PAD, Detector.PORTAL)


class Eye(NamedTuple):
    id: int
    detector: Detector
    dx: int  # px from the body's centre, in steps of EYE_STEP
    dy: int  # px from its feet, away from its own floor


class Sense(NamedTuple):
    """A sense stands among the eyes, and looks inward."""

    id: int
    feeling: Feeling
    value: int = 0


class Gate(NamedTuple):
    """A gate is on when both its inputs are. An input is on when any wire into it is."""

    id: int
    column: int  # 1 to GATE_COLUMNS


class Memory(NamedTuple):
    """A memory stands beside the output. Its top input turns it on, until its bottom input turns it off.

    No wire leaves it. A RECALL sense reads it at the next decision, so wires still run from left to right.
    """

    id: int


class Connector(NamedTuple):
    source: int
    target: int  # a gate's id, a memory's, or OUTPUT
    port: int  # TOP or BOTTOM
    inverted: bool

    @property
    def ends(self) -> tuple[int, int, int]:
        """No two wires of a creature may have the same."""
        return self.source, self.target, self.port

    @property
    def other_port(self) -> int:
        return BOTTOM if self.port == TOP else TOP


class Action(IntEnum):
    RELEASE = 0
    PRESS = 1
    REMEMBER = 2
    FORGET = 3

    @property
    def is_for_button(self) -> bool:
        """The other actions are for a memory."""
        return self in (Action.RELEASE, Action.PRESS)


class Condition(NamedTuple):
    node: int  # an eye or a sense
    on: bool


class Rule(NamedTuple):
    """A rule acts when all its conditions hold. rule_list.py says how rules become gates."""

    conditions: tuple[Condition, ...]
    action: Action
    memory: int = 0  # the id of the one to turn on or off
    gate: int = 0  # the one that is on when the conditions hold


@dataclass(frozen=True)
class Creature:
    """`Creature()` is an empty brain. Ids are any numbers up to MAX_ID but OUTPUT."""

    eyes: tuple[Eye, ...] = ()
    gates: tuple[Gate, ...] = ()
    wires: tuple[Connector, ...] = ()
    senses: tuple[Sense, ...] = ()
    memories: tuple[Memory, ...] = ()
    made_from: tuple[Rule, ...] = ()  # read it with `rule_list.rules_in`, since an edit may have outdated it

    @classmethod
    def of_network(cls, genome: Any) -> Self:
        """Decodes a GENOME. A node's id is its slot."""
        column, sees, dx, dy = (genome[name].tolist() for name in ("column", "sees", "dx", "dy"))
        eye_slots, gate_slots = (np.flatnonzero(_slots(genome[name])).tolist() for name in ("eyes", "gates"))
        wires = zip(*(genome[name][: genome["wires"]].tolist() for name in Connector._fields), strict=True)
        return cls(
            tuple(Eye(slot, Detector(sees[slot]), dx[slot] * EYE_STEP, dy[slot] * EYE_STEP) for slot in eye_slots),
            tuple(Gate(slot, column[slot]) for slot in gate_slots),
            tuple(Connector(source, target, port, bool(inverted)) for source, target, port, inverted in wires),
        )

    @property
    def inputs(self) -> tuple[Eye | Sense, ...]:
        return (*self.eyes, *self.senses)

    @property
    def node_count(self) -> int:
        """The output is not counted."""
        return len(self.eyes) + len(self.senses) + len(self.gates) + len(self.memories)

    @property
    def columns(self) -> dict[int, int]:
        """Maps each node's id to its column. The output is among them."""
        inputs = {node.id: EYE_COLUMN for node in self.inputs}
        memories = {memory.id: OUTPUT_COLUMN for memory in self.memories}
        return {**inputs, **dict(self.gates), **memories, OUTPUT: OUTPUT_COLUMN}

    @property
    def wires_in_order(self) -> list[Connector]:
        """They go target by target from left to right, so that one pass over them evaluates the network."""
        columns = self.columns
        return sorted(self.wires, key=lambda wire: (columns[wire.target], wire.target))

    @property
    def is_classic(self) -> bool:
        """Says whether a GENOME can hold it."""
        is_small = len(self.wires) <= MAX_WIRES and max(self.columns) == OUTPUT
        sees_little = all(eye.detector in CLASSIC_DETECTORS and eye.dx <= DX_RANGE[1] for eye in self.eyes)
        return is_small and sees_little and not self.senses and not self.memories

    def check(self) -> None:
        """Raises ValueError for a creature that breaks the rules."""
        columns = self.columns
        memories = {memory.id for memory in self.memories}
        require(len(columns) == self.node_count + 1 and 0 <= min(columns) <= max(columns) <= MAX_ID, "a node's id")
        require([EYE_COLUMN < gate.column <= GATE_COLUMNS for gate in self.gates], "a gate's column")
        across, up = (range(low, high + 1, EYE_STEP) for low, high in (FAR_DX_RANGE, DY_RANGE))
        require([eye.dx in across and eye.dy in up and eye.detector in DASH_DETECTORS for eye in self.eyes], "an eye")
        for _, feeling, value in self.senses:
            require(value in memories if feeling == Feeling.RECALL else abs(value) <= FASTEST_RISE, "a sense")
        require([wire.source in columns and wire.target in columns for wire in self.wires], "a connector's end")
        require([wire.port in (TOP, BOTTOM) for wire in self.wires], "a connector")
        require([columns[wire.source] < columns[wire.target] for wire in self.wires], "a connector's direction")

    def genomes(self) -> NDArray[Any]:
        """Checks it, and returns an array of one: a GENOME if it `is_classic`, and otherwise the creature itself."""
        self.check()
        if not self.is_classic:
            return np.array([self], object)
        columns = self.columns
        genomes = np.zeros(1, GENOME)
        genome = genomes[0]
        genome["eyes"], genome["gates"] = (sum(1 << node.id for node in nodes) for nodes in (self.eyes, self.gates))
        genome["wires"] = len(self.wires)
        genome["column"][list(columns)] = list(columns.values())
        for eye in self.eyes:
            genome["sees"][eye.id] = eye.detector
            genome["dx"][eye.id] = eye.dx // EYE_STEP
            genome["dy"][eye.id] = eye.dy // EYE_STEP
        wires = np.array(sorted(self.wires, key=lambda wire: columns[wire.target]), np.uint8).reshape(-1, 4)
        for name, values in zip(Connector._fields, wires.T, strict=True):
            genome[name][: len(wires)] = values
        return genomes


def check_genomes(genomes: NDArray[Any]) -> None:
    """Raises ValueError unless the kernels can follow every one of them."""
    is_eye, is_gate = _slots(genomes["eyes"]), _slots(genomes["gates"])
    column = genomes["column"][:, : OUTPUT + 1]
    dx = genomes["dx"]
    dy = genomes["dy"]
    require(~(is_eye & is_gate) & (column[:, OUTPUT:] == OUTPUT_COLUMN), "a node")
    require(~is_gate | ((column[:, :OUTPUT] > EYE_COLUMN) & (column[:, :OUTPUT] <= GATE_COLUMNS)), "a gate's column")
    in_view = (dx >= -EYE_REACH) & (dx <= EYE_REACH) & (dy >= -EYE_DEPTH) & (dy <= EYE_HEIGHT)
    sees = (genomes["sees"] >= Detector.BOX) & (genomes["sees"] <= Detector.MULTI)
    require(~is_eye | (in_view & sees & (column[:, :OUTPUT] == EYE_COLUMN)), "an eye")
    require((genomes["wires"] >= 0) & (genomes["wires"] <= MAX_WIRES), "the number of connectors")
    owner, wire = np.nonzero(np.arange(MAX_WIRES) < genomes["wires"][:, None])
    source, target, port, inverted = (genomes[name][owner, wire] for name in Connector._fields)
    require((source < OUTPUT) & (target <= OUTPUT) & (port <= BOTTOM) & (inverted <= 1), "a connector")
    exists = np.column_stack([is_eye | is_gate, np.ones(len(genomes), bool)])
    require(exists[owner, source] & exists[owner, target], "a connector's end")
    require(column[owner, source] < column[owner, target], "a connector's direction")
    require((np.diff(column[owner, target]) >= 0) | (wire[1:] == 0), "the order of the connectors")


def _slots(masks: Any) -> NDArray[np.bool_]:
    return np.asarray(np.asarray(masks)[..., None] >> np.arange(MAX_NODES, dtype=np.uint64) & np.uint64(1), bool)
