"""Many bodies at once, each moved on by one decision at a time through its rule set's own step."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.model import CELL, Level
from sandbox.games.gde.batch.observation import OBSERVATION, index_of, observer
from sandbox.games.gde.rules.doubts import Doubts
from sandbox.games.gde.rules.lookup import doubts_of, rules_of
from sandbox.games.gde.rules.rule_set import DEAD, WON, Bodies, RuleSet
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import kernel
from sandbox.training.environments import Actions, Environments, Indices, Observations, Rewards
from sandbox.training.streams import uniform

LET_GO, HOLD = range(2)


class _Course:
    """A level in the forms that the kernels take."""

    def __init__(self, level: Level) -> None:
        rules = rules_of(level)
        self.finish = level.finish
        self.terrain = rules.terrain_of(level)
        self.start = rules.start(level, None)
        self.index = index_of(level)
        self.doubts = doubts_of(level)


class GdeEnvironments(Environments):
    """A step is one decision, 1/60 s, and earns the cells moved. The score is the share of the level that is done.

    The levels share one rule set. Each level in play costs a call of its own, so a batch is fastest on few of them.
    With the chance `stickiness`, an action is ignored and the button stays as it was. That is the only luck.

    An episode that has met something that the rules cannot honour is `unknown`, and never counts as won. To find
    that out, a scout presses the same buttons in a terrain where all that is doubtful ends its run.
    """

    actions = ("let go", "hold")
    observation = OBSERVATION

    def __init__(self, levels: Sequence[Level], count: int, stickiness: float = 0.0) -> None:
        self.levels = levels
        self._courses = [_Course(level) for level in levels]
        self._stickiness = float(stickiness)
        self.bodies: Bodies = self._courses[0].start.repeat(count)
        self.unknown = np.zeros(count, bool)
        self.has_doubts = any(course.doubts for course in self._courses)
        self._scouts: Bodies = self.bodies.copy()
        self._scouts_ended = np.zeros(count, bool)
        self._streams = np.zeros((count, 1), np.uint64)
        self._in_play = [(self._courses[0], np.arange(count))]  # each course, with the environments that are on it
        super().__init__(count)

    def _begin(self, which: Indices) -> None:
        if len(self._courses) > 1:
            numbers = self._level_numbers(len(self._courses))
            self._in_play = [(self._courses[each], np.flatnonzero(numbers == each)) for each in np.unique(numbers)]
        for course, members in self._in_play:
            beginners = which if len(members) == self.count else np.intersect1d(which, members)
            _begin_all(course.start, course.finish, beginners, self.bodies, self.scores)
        if self.has_doubts:
            self._scouts[which] = self.bodies[which]
            self._scouts_ended[which] = False
            self.unknown[which] = False
        seeded = which[self.episodes[which] == 0]  # later episodes draw on from the same stream
        self._streams[seeded, 0] = self.seeds[seeded]

    def _step(self, actions: Actions, rewards: Rewards) -> None:
        step_all = _stepper(rules_of(self.levels[0]))
        buttons = actions, self._stickiness, self._streams
        outcomes = rewards, self.ended, self.won, self.scores
        for course, members in self._in_play:
            step_all(course.terrain, course.finish, members, self.bodies, *buttons, *outcomes)
            if course.doubts:
                self._scout(course.doubts, course.finish, members)

    def _scout(self, doubts: Doubts, finish: int, members: Indices) -> None:
        """A scout that stops before its body, or where its body meets something doubtful, has met a doubt."""
        members = members[~self._scouts_ended[members]]
        buttons = self.bodies["held"].astype(np.int64), 0.0, self._streams
        outcomes = np.empty(self.count), self._scouts_ended, np.empty(self.count, bool), np.empty(self.count)
        _stepper(rules_of(self.levels[0]))(doubts.terrain, finish, members, self._scouts, *buttons, *outcomes)
        for number in members[self._scouts_ended[members]]:
            body = self.bodies[number]
            self.unknown[number] = self._scouts[number]["tick"] < body["tick"] or bool(doubts.met_by(body))
        self.won &= ~self.unknown

    def _observe(self, observations: Observations) -> None:
        observe_all = observer(rules_of(self.levels[0]))
        for course, members in self._in_play:
            observe_all(course.index, members, self.bodies, observations)


@kernel
def _begin_all(start: Bodies, finish: int, which: Indices, bodies: Bodies, scores: NDArray[np.float64]) -> None:
    for number in which:
        copy_record(bodies[number], start[0])
        scores[number] = start[0].x / finish


@functools.cache
def _stepper(rules: RuleSet) -> Callable[..., None]:
    step = rules.step
    ticks_per_decision = rules.ticks_per_decision

    @kernel
    def step_all(
        terrain: Any,
        finish: int,
        members: Indices,
        bodies: Bodies,
        actions: Actions,
        stickiness: float,
        streams: NDArray[np.uint64],
        rewards: Rewards,
        ended: NDArray[np.bool_],
        won: NDArray[np.bool_],
        scores: NDArray[np.float64],
    ) -> None:
        for member in members:
            number = np.uint64(member)  # an unsigned index needs no test for being negative
            if ended[number]:
                continue
            body = bodies[number]
            if not (stickiness and uniform(streams[number]) < stickiness):
                body.held = actions[number] == HOLD
            before = float(body.x)
            for _ in range(ticks_per_decision):
                if body.status < DEAD:
                    step(terrain, finish, body)
            rewards[number] = (body.x - before) / CELL
            ended[number] = body.status >= DEAD
            won[number] = body.status == WON
            scores[number] = 1.0 if won[number] else body.x / finish

    return step_all
