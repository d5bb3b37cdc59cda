"""A population in which the first in rank has one child a generation, revised to fit the lessons."""

import math
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.model import CELL, DASH, Level
from sandbox.games.gde.brain.genome import EYE_REACH, FAR_REACH
from sandbox.games.gde.brain.rule_genome import HEAD, PRESS, WANTS_ON, across_of, asks_of, recount, up_of
from sandbox.games.gde.engines.course import VIEW, Course, advance, look, training_of
from sandbox.games.gde.engines.rule_engine import decide
from sandbox.games.gde.learners.imitation.examples import LessonTable, add_lessons, new_table
from sandbox.games.gde.learners.imitation.labelling import LabellingSpace, new_labelling_space
from sandbox.games.gde.learners.imitation.rule_induction import RevisionSpace, new_revision_space, revise
from sandbox.games.gde.learners.population import whole
from sandbox.games.gde.learners.records import BIRTH, BREEDING, NO_PARENT
from sandbox.games.gde.learners.rule_lists.population import RuleListBreeding
from sandbox.games.gde.rules.rule_set import DEAD, Bodies
from sandbox.games.gde.settings import GdeSettings
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import kernel
from sandbox.training.stages import Stage, Stages
from sandbox.training.streams import below, new_stream, open_stream

_GENERATIONS_TO_MARK = 10  # in which the coach gets through all levels
_STRICTNESS = 4, 3, 2, 2, 1.5, 1.5, *[1] * 14  # of a child's revisions. The first ones clear out rules that do little.
_CLASSIC_COST, _DASH_COST = 0.0045, 0.085  # scales for `_test_cost`, chosen by wins on unseen levels
_A_WIN = 1_000  # px
_CELLS_PLAYED, _CLASSIC_CELLS_MARKED = 8_000, 2_000  # in a step, which then takes some 20 ms


class LessonBreeding(RuleListBreeding):
    """Threads share the marking and the playing of levels, and take turns at revising. The lessons are not stored."""

    def __init__(self, settings: GdeSettings, levels: tuple[Level, ...]) -> None:
        super().__init__(settings, levels)
        self._stages = Stages()
        self._is_marked = np.zeros(self._trained, bool)
        self._spare_spaces: list[LabellingSpace] = []
        self._ends = np.zeros(len(levels), np.int64)

    @cached_property
    def _table(self) -> LessonTable:
        return new_table(
            self._course,
            self._trained,
            FAR_REACH if self.settings.long_sight else EYE_REACH,
            training_of(self.levels[0]).steers_in_air,
        )

    @cached_property
    def _revision_space(self) -> RevisionSpace:
        return new_revision_space(self._table)

    @cached_property
    def _test_cost(self) -> float:
        """In lessons. It grows with the evidence: classic levels have a few telling ones, and Dash fills the table."""
        if self.levels[0].rules == DASH:
            return self.settings.wire_cost * _DASH_COST * math.sqrt(self._table.first_words[-1])
        cells = sum(level.cells for level in self.levels[: self._trained])
        return _CLASSIC_COST * self.settings.wire_cost * math.sqrt(cells)

    def ask(self, generation: int) -> int:
        breeds = self.state["status"]["phase"][0] == BREEDING
        self._viable[:] = not breeds
        self._stages = Stages(self._breeding_stages(generation) if breeds else self._scoring_stages(generation))
        return len(self._stages)

    def evaluate(self, first: int, last: int) -> None:
        for _ in range(first, last):
            self._stages.take_step()

    def _scoring_stages(self, generation: int) -> Iterator[Stage]:
        whole(self._young)[:] = whole(self.state["creatures"])
        if self.state["status"]["phase"][0] == BIRTH:
            self._be_born(generation)
        for index in range(len(self._young)):
            yield from self._playing_stages(self._young[index : index + 1])

    def _be_born(self, generation: int) -> None:
        """Each with one rule, which presses when a random test passes."""
        stream, tests = new_stream(self.settings.seed, generation, 0), self._table.tests
        self._young.view(np.uint8).fill(0)
        genomes, marks = self._young["genome"], self._young["marks"]
        genomes["count"] = genomes["tests"] = genomes["gates"] = 1
        genomes["rules"][:, 0, :2] = [(PRESS, tests[below(stream, len(tests))]) for _ in genomes]
        marks["born"], marks["parent"] = generation, NO_PARENT

    def _breeding_stages(self, generation: int) -> Iterator[Stage]:
        known = min(math.ceil(self._trained * (generation - 1) / _GENERATIONS_TO_MARK), self._trained)
        cells = 1 if self.levels[0].rules == DASH else _CLASSIC_CELLS_MARKED
        unmarked = self._batches(np.flatnonzero(~self._is_marked[:known]).min(initial=known), known, cells)
        yield [partial(self._mark, levels) for levels in unmarked]
        yield [self._spare_spaces.clear]
        place, parent = len(self.state["culled"]) - 1, self.state["ranking"][0]
        child, self._viable[place] = self._young[place : place + 1], True
        whole(child)[0] = whole(self.state["creatures"])[parent]
        child["marks"]["born"], child["marks"]["parent"] = generation, parent
        table, space, picks = self._table, self._revision_space, _as_picks(child["genome"], self._table.tests)
        open_stream(space.stream, self.settings.seed, generation, 0)
        for strictness in _STRICTNESS:
            yield [partial(revise, table, space, table.first_words[known], picks, strictness * self._test_cost)]
        yield [partial(_take_picks, child["genome"], picks, table.tests)]
        yield from self._playing_stages(child)

    def _mark(self, levels: range) -> None:
        try:
            space = self._spare_spaces.pop()
        except IndexError:
            space = new_labelling_space(self._course)
        for level in levels:
            add_lessons(self._table, self._course, space, level)
            self._is_marked[level] = True
        self._spare_spaces.append(space)

    def _playing_stages(self, creature: NDArray[Any]) -> Iterator[Stage]:
        yield [partial(self._play, creature, levels) for levels in self._batches(0, self._trained, _CELLS_PLAYED)]
        yield [partial(self._give_marks, creature["marks"])]

    def _batches(self, first: int, last: int, cells: int) -> list[range]:
        size = max(int(cells * CELL / self._course.places["finish"].clip(CELL).mean()), 1)
        return [range(start, min(start + size, last)) for start in range(first, last, size)]

    def _play(self, creature: NDArray[Any], levels: range) -> None:
        spare = self._course.starts[:1].copy(), np.zeros(1, VIEW)
        _play_levels(self._course, creature, levels.start, levels.stop, *spare, self._ends)

    def _outcome(self, levels: slice) -> tuple[float, int]:
        """The mean share covered, and the wins."""
        ends, finishes = self._ends[levels], self._course.places["finish"][levels]
        shares = np.where(ends >= finishes, 1.0, ends.clip(0) / finishes.clip(1))
        return float(shares.mean()), int((ends >= finishes).sum())

    def _give_marks(self, marks: NDArray[Any]) -> None:
        marks["progress"], marks["wins"] = self._outcome(slice(self._trained))
        marks["x"], marks["worth"] = self._ends[0], self._ends[: self._trained].sum() + _A_WIN * marks["wins"]

    def _examine(self, creature: NDArray[Any], generation: int) -> tuple[float, int]:
        self._play(creature, range(self._trained, len(self.levels)))
        return self._outcome(slice(self._trained, None))


def _as_picks(genomes: NDArray[Any], tests: NDArray[np.int32]) -> NDArray[Any]:
    """A copy for `revise`. A test that the table lacks becomes the nearest that it has, and memories are left out."""
    picks, rules = np.zeros(1, genomes.dtype), genomes["rules"][0, : genomes["count"][0]]
    rules = rules[rules[:, HEAD] <= PRESS]
    asked = rules[:, 1:][rules[:, 1:] != 0][:, None]
    distances = abs(across_of(asked) - across_of(tests)) + abs(up_of(asked) - up_of(tests))
    nearest = (distances + (asks_of(asked) != asks_of(tests)) * np.int32(1 << 16)).argmin(axis=1)
    rules[:, 1:][rules[:, 1:] != 0] = 1 + 2 * nearest + (asked[:, 0] & WANTS_ON != 0)
    picks["count"], picks["rules"][0, : len(rules)] = len(rules), rules
    return picks


def _take_picks(genomes: NDArray[Any], picks: NDArray[Any], tests: NDArray[np.int32]) -> None:
    column, on = np.divmod(picks["rules"][..., 1:] - 1, 2)
    genomes["count"], genomes["rules"] = picks["count"], picks["rules"]
    genomes["rules"][..., 1:] = np.where(column < 0, 0, tests[column] ^ WANTS_ON * (1 - on))
    recount(genomes.view(np.recarray)[0])


@kernel
def _play_levels(
    course: Course,
    creatures: NDArray[Any],
    first: int,
    last: int,
    bodies: Bodies,
    views: NDArray[Any],
    ends: NDArray[np.int64],
) -> None:
    genome, body, view = creatures[0].genome, bodies[0], views[0]
    for level in range(first, last):
        place, view.memory = course.places[level], 0
        copy_record(body, course.starts[level])
        while body.status < DEAD:
            look(course, place, body, view)
            if view.has_choice or genome.memories:
                body.held, view.memory = decide(course.picture, genome, view)
            ends[level] = advance(course, place, body)
