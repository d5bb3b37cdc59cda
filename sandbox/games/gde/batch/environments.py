"""Many bodies at once, each moved on by one decision at a time through its rule set's own step."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.model import CELL, Level
from sandbox.games.gde.batch.observation import OBSERVATION, index_of, observer
from sandbox.games.gde.rules.lookup import doubts_of, rules_of
from sandbox.games.gde.rules.rule_set import DEAD, WON, Bodies, RuleSet, State, copy_state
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
        self.first_score = float(rules.progress(self.start[:1])[0]) / level.finish
        self.index = index_of(level)


class GdeEnvironments(Environments):
    """A step is one decision, 1/60 s, and earns the cells moved. The score is the share of the level that is done.

    The levels share one rule set. Each level in play costs a call of its own, so a batch is fastest on few of them.
    With the chance `stickiness`, an action is ignored and the button stays as it was. That is the only luck.

    An episode that has met something that the rules cannot honour is `unknown`, and never counts as won.
    """

    actions = ("let go", "hold")
    observation = OBSERVATION

    def __init__(self, levels: Sequence[Level], count: int, stickiness: float = 0.0) -> None:
        self.levels = levels
        self._courses = [_Course(level) for level in levels]
        self._stickiness = float(stickiness)
        starts = [course.start for course in self._courses]
        self._states = np.zeros((count, max(map(len, starts))), starts[0].dtype)
        self.bodies: Bodies = self._states[:, 0]
        self.has_doubts = any(map(doubts_of, levels))
        self._streams = np.zeros((count, 1), np.uint64)
        self._in_play = [(self._courses[0], np.arange(count))]  # each course, with the environments that are on it
        super().__init__(count)

    @property
    def unknown(self) -> NDArray[np.bool_]:
        return np.asarray(self.bodies["doubt"] != 0)

    def state_of(self, index: int) -> State:
        state: State = self._states[index]
        return state

    def _begin(self, which: Indices) -> None:
        if len(self._courses) > 1:
            numbers = self._level_numbers(len(self._courses))
            self._in_play = [(self._courses[each], np.flatnonzero(numbers == each)) for each in np.unique(numbers)]
        for course, members in self._in_play:
            beginners = which if len(members) == self.count else np.intersect1d(which, members)
            _begin_all(course.start, course.first_score, beginners, self._states, self.scores)
        seeded = which[self.episodes[which] == 0]  # later episodes draw on from the same stream
        self._streams[seeded, 0] = self.seeds[seeded]

    def _step(self, actions: Actions, rewards: Rewards) -> None:
        step_all = _stepper(rules_of(self.levels[0]))
        buttons = actions, self._stickiness, self._streams
        outcomes = rewards, self.ended, self.won, self.scores
        for course, members in self._in_play:
            step_all(course.terrain, course.finish, members, self._states, *buttons, *outcomes)

    def _observe(self, observations: Observations) -> None:
        observe_all = observer(rules_of(self.levels[0]))
        for course, members in self._in_play:
            observe_all(course.index, members, self._states, observations)


@kernel
def _begin_all(start: State, score: float, which: Indices, states: NDArray[Any], scores: NDArray[np.float64]) -> None:
    for number in which:
        copy_state(states[number], start)
        scores[number] = score


@functools.cache
def _stepper(rules: RuleSet) -> Callable[..., None]:
    step = rules.step
    progress_of = rules.progress
    ticks_per_decision = rules.ticks_per_decision

    @kernel
    def step_all(
        terrain: Any,
        finish: int,
        members: Indices,
        states: NDArray[Any],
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
            state = states[number]
            body = state[0]
            if not (stickiness and uniform(streams[number]) < stickiness):
                body.held = actions[number] == HOLD
            before = float(progress_of(body))
            for _ in range(ticks_per_decision):
                if body.status < DEAD:
                    step(terrain, finish, state)
            rewards[number] = (progress_of(body) - before) / CELL
            ended[number] = body.status >= DEAD
            won[number] = body.status == WON and not body.doubt
            scores[number] = 1.0 if body.status == WON else progress_of(body) / finish

    return step_all
