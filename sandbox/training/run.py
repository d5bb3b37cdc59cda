"""The generation loop: a live run, owned by one thread at a time."""

import itertools
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sandbox.storage.errors import UserError
from sandbox.training.contract import Entries, State
from sandbox.training.history import MAX_GENERATION, TIMELINE, first_and_last
from sandbox.training.level_weight import check_levels
from sandbox.training.past_levels import play_alike, with_present_levels
from sandbox.training.settings import Declared, Effect, Settings
from sandbox.training.snapshot import Checkpoint, Edit, Snapshot
from sandbox.training.worker_pool import WorkerPool

STRETCH_SECONDS = 0.05  # between snapshots: long enough that waiting for the GIL costs little
STRETCH_BYTES = 16 << 20
CHECKPOINT_BYTES = 32 << 20
WORTH_THREADS_SECONDS = 0.0006  # a shorter generation costs more to share out than it gains
CHAMPIONS_READMITTED = 4
SECOND_OPINION_EVERY = 16  # stretches


@dataclass(frozen=True)
class Goal:
    """When to stop: at whichever comes first. `generation` and `seconds` count from the start of the run."""

    generation: int = MAX_GENERATION
    seconds: float = math.inf
    win: bool = False
    record: bool = False


def next_checkpoint(generation: int) -> int:
    """10, 20, 50, 100, 200, 500 and so on."""
    marks = (digit * 10**power for power in itertools.count(1) for digit in (1, 2, 5))
    return int(next(mark for mark in marks if mark > generation))


class Run:
    _pace: dict[bool, float]  # a generation's seconds, by whether the workers shared it

    def __init__(self, snapshot: Snapshot, threads: int = 1, clock: Callable[[], float] = time.perf_counter) -> None:
        self._workers, self._clock = WorkerPool(threads), clock
        self._unchanged: Snapshot | None = None  # as it was before the changes since the last generation
        self._level_note = "Changed the levels"
        self._goal, self._goal_set_at = Goal(), snapshot.generation
        self._begin(snapshot)

    def _begin(self, snapshot: Snapshot) -> None:
        check_levels(snapshot.game, snapshot.levels)
        self.snapshot = snapshot
        self.evolution = snapshot.game(snapshot.settings, snapshot.levels)
        for name, array in snapshot.state.items():
            self.evolution.state[name][...] = array
        if snapshot.awaits_new_rules:
            self.evolution.inherit(snapshot.state, rescore=True)
            self.evolution.readmit(_earlier_champions(snapshot, snapshot.levels))
        self._forget_pace()
        self._entries: Entries = np.zeros(max(STRETCH_BYTES // self.evolution.entry.itemsize, 1), self.evolution.entry)

    def close(self) -> None:
        self._workers.close()

    def train(self, goal: Goal, interrupted: Callable[[], bool] = lambda: False) -> Snapshot:
        while not interrupted() and not self.stretch(goal, interrupted):
            pass
        return self.snapshot

    def stretch(self, goal: Goal, interrupted: Callable[[], bool]) -> bool:
        """Trains for a moment, replaces the snapshot, and says whether the goal is reached."""
        before = self.snapshot
        if _reached(goal, before):
            return True
        started = self._clock()
        if goal != self._goal:
            self._goal, self._goal_set_at = goal, before.generation
        # Every goal gets one whole generation, or slices of training shorter than that would come to nothing.
        deadline = started + goal.seconds - before.seconds if before.generation > self._goal_set_at else math.inf
        shared = self._should_share()
        entries = self._entries[: self._stretch_length(goal, shared)]
        entries.view(np.uint8).fill(0)
        if shared:
            done = self._share_out(entries, goal, lambda: interrupted() or self._clock() > deadline)
        else:
            done = self.evolution.advance(before.generation + 1, entries, goal.win)
        if done:
            self._generation_seconds = self._pace[shared] = max((self._clock() - started) / done, 1e-9)
            self._keep(entries[:done])
        self.snapshot = after = replace(self.snapshot, seconds=before.seconds + self._clock() - started)
        return _reached(goal, after) or bool(goal.record and done and after.history["record"][-1])

    def change(self, settings: Settings | None = None, levels: tuple[Any, ...] | None = None, text: str = "") -> None:
        """Goes on with other settings or levels. `text` says what happened to the levels.

        All changes between two generations count as one, so changes that come to nothing leave the run as it was.
        """
        now = self.snapshot
        settings, levels = settings or now.settings, now.levels if levels is None else levels
        if not now.generation:
            self._begin(replace(now, settings=settings, levels=levels, state={}))
            return
        before = self._unchanged or now
        changed = settings.differences(before.settings)
        if fixed := next((each for each in changed if each.option.effect is Effect.NEW_RUN), None):
            raise UserError(_why_fixed(fixed, before.settings, settings.preset))
        notes = [f"{each.option.label}: {each.show(getattr(settings, each.name))}" for each in changed]
        rescores = any(each.option.effect is Effect.RESCORE for each in changed)
        self._level_note = text or self._level_note
        if play_alike(levels, before.levels):
            levels = before.levels
        else:
            notes, rescores = [*notes, self._level_note], True
        past_levels = with_present_levels(before) if rescores else before.past_levels
        after = replace(before, name=now.name, settings=settings, levels=levels, past_levels=past_levels)
        if settings != before.settings:
            after = replace(after, past_settings={before.generation: before.settings, **before.past_settings})
        if notes:
            check_levels(now.game, levels)
            evolution = now.game(settings, levels)
            evolution.inherit(before.state, rescores or before.awaits_new_rules)
            if rescores or before.awaits_new_rules:
                evolution.readmit(_earlier_champions(before, levels))
            self.evolution, self.snapshot = evolution, after
            self.log("; ".join(notes), rescores)
        else:
            self._begin(after)
        self._unchanged = before

    def rename_level(self, index: int, renamed: Any) -> None:
        """`renamed` plays like the level at `index`, so nothing is scored again."""

        def with_it(run: Snapshot) -> Snapshot:
            is_there = index < len(run.levels) and run.levels[index].same_as(renamed)
            return replace(run, levels=(*run.levels[:index], renamed, *run.levels[index + 1 :])) if is_there else run

        self.snapshot = with_it(self.snapshot)
        self._unchanged = self._unchanged and with_it(self._unchanged)

    def log(self, text: str, rescores: bool = False) -> None:
        """Call it after changing `evolution.state` by hand."""
        edits = (*self.snapshot.edits, Edit(self.snapshot.generation, text, rescores))
        self.snapshot = replace(self.snapshot, edits=edits, state=self._state_copy())
        self._unchanged = None
        self._forget_pace()

    def _forget_pace(self) -> None:
        self._generation_seconds = math.inf
        self._pace = {False: 0.0, True: math.inf}
        self._stretches = 0

    def _should_share(self) -> bool:
        """Whether the workers do the next stretch. Otherwise one `advance` does, which cannot be interrupted."""
        if self._generation_seconds >= STRETCH_SECONDS / 10:
            return True
        if self._workers.threads == 1 or self._pace[False] < WORTH_THREADS_SECONDS:
            return False
        # Which is faster depends on the machine and changes as the population learns, so the loser gets new chances.
        self._stretches += 1
        return (self._pace[True] < self._pace[False]) != (self._stretches % SECOND_OPINION_EVERY == 0)

    def _stretch_length(self, goal: Goal, shared: bool) -> int:
        generation = self.snapshot.generation
        if goal.record or _is_just_edited(self.snapshot):
            return 1
        pace = self._generation_seconds if shared else max(self._generation_seconds, self._pace[False])
        fitting = int(min(STRETCH_SECONDS, goal.seconds - self.snapshot.seconds) / pace)
        # Young populations slow down as they learn, so the estimate is trusted only a little way ahead.
        limits = fitting, 2 * generation, len(self._entries), goal.generation - generation
        return max(min(*limits, next_checkpoint(generation) - generation), 1)

    def _share_out(self, entries: Entries, goal: Goal, should_stop: Callable[[], bool]) -> int:
        evolution, first = self.evolution, self.snapshot.generation + 1
        for done in range(len(entries)):
            if not self._workers.do(evolution.evaluate, evolution.ask(first + done), should_stop):
                return done
            evolution.tell(first + done, entries[done:])
            if goal.win and entries["won"][done]:
                return done + 1
        return len(entries)

    def _keep(self, entries: Entries) -> None:
        before, self._unchanged = self.snapshot, None
        steps = np.arange(1, len(entries) + 1)
        timeline = np.zeros(len(entries), TIMELINE)
        timeline["generation"] = before.generation + steps
        timeline["seconds"] = before.seconds + steps * self._generation_seconds
        timeline["epoch"] = before.epoch
        pinned = [mark for each in before.checkpoints for mark in (each.generation, each.champion_generation)]
        history = before.history.extended(timeline, entries, pinned)
        generation, state, checkpoints = before.generation + len(entries), self._state_copy(), before.checkpoints
        if _is_just_edited(before):
            checkpoints = _lasting_checkpoints(before)
        if generation == next_checkpoint(before.generation) or _is_just_edited(before):
            champion = int(history["generation"][history.champion_row])
            checkpoints += (Checkpoint(generation, champion, before.settings, before.levels, state),)
            while sum(array.nbytes for each in checkpoints for array in each.state.values()) > CHECKPOINT_BYTES:
                checkpoints = checkpoints[1:]
        self.snapshot = replace(before, generation=generation, state=state, history=history, checkpoints=checkpoints)

    def _state_copy(self) -> State:
        # Through bytes: numpy copies structured arrays field by field.
        return {
            name: array.reshape(-1).view(np.uint8).copy().view(array.dtype).reshape(array.shape)
            for name, array in self.evolution.state.items()
        }


def _why_fixed(fixed: Declared, before: Settings, preset: str) -> str:
    is_by_preset = preset != before.preset and fixed in before.with_preset(preset).differences(before)
    cause = f", and the preset {preset} changes it" if is_by_preset else ""
    return f"{fixed.option.label} cannot change once a run has started{cause}. Start a new run for that."


def _earlier_champions(run: Snapshot, levels: tuple[Any, ...]) -> Entries:
    """Those of the latest epochs, and first of all the best that these very levels have had."""
    history = run.history
    rows = history.champion_rows[::-1].tolist()
    at_home = [row for row in rows if play_alike(run.past_levels.get(history["epoch"][row], ()), levels)]
    best = sorted(at_home, key=lambda row: -history["merit"][row])[:1]
    return np.array([history.entry(row) for row in dict.fromkeys([*best, *rows[:CHAMPIONS_READMITTED]])])


def _lasting_checkpoints(run: Snapshot) -> tuple[Checkpoint, ...]:
    """An edit gets a checkpoint, from which a family line can be traced.

    At the next edit it goes, unless the line of the champion, or of the first or latest winner, starts there.
    """
    history = run.history
    marks = [each.generation for each in run.checkpoints]
    after_edits = {mark for mark in marks if mark != next_checkpoint(mark - 1)}
    champion = [history.champion_row] if run.is_scored else []
    traced = history["generation"][champion + first_and_last(history.winner_rows)].tolist()
    starts = {max((mark for mark in after_edits if mark <= generation), default=0) for generation in traced}
    return tuple(each for each in run.checkpoints if each.generation not in after_edits - starts)


def _is_just_edited(run: Snapshot) -> bool:
    return bool(run.generation and run.edits and run.edits[-1].generation == run.generation)


def _reached(goal: Goal, snapshot: Snapshot) -> bool:
    out_of_time = snapshot.seconds >= goal.seconds and snapshot.generation > 0
    return snapshot.generation >= goal.generation or out_of_time or (goal.win and snapshot.won)


def train(snapshot: Snapshot, goal: Goal, threads: int = 1) -> Snapshot:
    """Trains in this thread."""
    run = Run(snapshot, threads)
    try:
        return run.train(goal)
    finally:
        run.close()


def fork(
    snapshot: Snapshot,
    checkpoint: Checkpoint | None = None,
    settings: Settings | None = None,
    levels: tuple[Any, ...] | None = None,
) -> Snapshot:
    """A new run that goes on from the present or a checkpoint, with other settings or levels if given."""
    run = Run(snapshot.forked(checkpoint))
    try:
        if levels:
            settings = snapshot.game.for_other_levels(settings or run.snapshot.settings)
        run.change(settings, levels, "Level: " + ", ".join(level.name for level in levels or ()))
        return run.snapshot
    finally:
        run.close()
