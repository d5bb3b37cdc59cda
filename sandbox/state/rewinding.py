"""Brings back a past generation's whole population, by training up to it again. A seed fixes the result."""

from collections.abc import Callable
from dataclasses import replace

from sandbox.state.shown import ShownGeneration
from sandbox.training.run import Goal, Run
from sandbox.training.snapshot import Snapshot

_MOST_SECONDS = 4.0  # of training, for one generation


class Rewinder:
    """Ask for generations in order, and each goes on from the last."""

    def __init__(self, run: Snapshot, check_wanted: Callable[[], object] = lambda: None) -> None:
        """`check_wanted` is called now and then, and may raise to stop the work."""
        self._run, self._check_wanted = run, check_wanted
        self._reached = Snapshot(run.game, run.settings_in(1), run.levels_in(0) or run.levels)

    def shown(self, row: int) -> ShownGeneration:
        """Without its population if that would take too long, or if an edit lies on the way."""
        kept = ShownGeneration(self._run, row)
        if kept.population:
            return kept
        earlier = [self._run.forked(each) for each in self._run.checkpoints if each.generation < kept.number][-1:]
        starts = [each for each in (self._reached, *earlier) if each.generation < kept.number]
        start = max(starts, key=lambda each: each.generation, default=None)
        if not start or self._run.history.seconds_between(start.generation, kept.number) > _MOST_SECONDS:
            return kept
        again = self._train(start, kept.number)
        if again.generation != kept.number or again.history.packed[-1] != self._run.history.packed[row]:
            return kept
        self._reached = again
        edits = tuple(each for each in self._run.edits if each.generation < kept.number)
        history = self._run.history.until(kept.number)
        return ShownGeneration(replace(again, history=history, edits=edits, past_levels=self._run.past_levels), row)

    def _train(self, start: Snapshot, generation: int) -> Snapshot:
        def is_interrupted() -> bool:
            self._check_wanted()  # also within a generation, since on a long level one takes many seconds
            return False

        run = Run(start)
        try:
            run.train(Goal(generation, start.seconds + 3 * _MOST_SECONDS), is_interrupted)
        finally:
            run.close()
        return run.snapshot
