"""Trains several values of one setting on several seeds, to tell a real difference from luck."""

import math
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sandbox.storage.errors import UserError
from sandbox.training.run import Goal, Run
from sandbox.training.runs.comparison import Contender, Numbers, setting_text, with_setting
from sandbox.training.settings import MAX_SEED, Effect, Settings
from sandbox.training.snapshot import Snapshot

MAX_VALUES = 8
MAX_SEEDS = 100
QUARTILES = (25, 50, 75)
_BAND_POINTS = 200
# A trial is not charged for waiting on the others. Windows counts a thread's time too coarsely for that.
_TRIAL_CLOCK = time.perf_counter if sys.platform == "win32" else time.thread_time


@dataclass(frozen=True, eq=False)
class SweepResult:
    """How one value fared on every seed."""

    label: str
    value: object
    trials: Sequence[Contender]

    def figures(self) -> dict[str, Any]:
        """A time to win is a median over all seeds, so it is None unless more than half of them won."""
        low, median, high = np.percentile([trial.outcome["score"] for trial in self.trials], QUARTILES).tolist()
        return {
            "value": self.value,
            "seeds": len(self.trials),
            "median_score": median,
            "lower_quartile": low,
            "upper_quartile": high,
            "win_rate": float(np.mean([trial.outcome["won"] for trial in self.trials])),
            "unknown_rate": float(np.mean([bool(trial.standing.doubt) for trial in self.trials])),
            "generations_to_win": self._to_win("generation"),
            "seconds_to_win": self._to_win("seconds"),
        }

    def band(self, axis: str, end: float) -> tuple[Numbers, Numbers, Numbers, Numbers]:
        """x, then the lower quartile, median and upper quartile, as far as the score of every seed is known."""
        start = max(trial.curve.along[axis][0] for trial in self.trials)
        stop = min(end, *(_known_until(trial, axis) for trial in self.trials))
        places = np.linspace(start, max(start, stop), _BAND_POINTS)
        low, median, high = np.percentile([trial.curve.at(axis, places) for trial in self.trials], QUARTILES, axis=0)
        return places, low, median, high

    def reach(self, axis: str) -> float:
        """Where three quarters of the seeds have ended, so that one straggler does not squeeze the plot."""
        return float(np.percentile([trial.curve.along[axis][-1] for trial in self.trials], 75, method="higher"))

    def _to_win(self, axis: str) -> float | None:
        median = float(np.median([trial.curve.first_win(axis) for trial in self.trials]))
        return median if math.isfinite(median) else None


class Sweep:
    """Every trial starts afresh from `start`'s settings and levels, on one thread, and ends at `goal`."""

    def __init__(self, start: Snapshot, setting: str, values: Sequence[str], seeds: int, goal: Goal) -> None:
        if setting not in sweepable(start.settings):
            raise UserError(f"The setting to sweep must be one of {', '.join(sweepable(start.settings))}.")
        self.start, self.setting, self.seeds, self.goal = start, setting, seeds, goal
        self.variants = list(dict.fromkeys(with_setting(start.settings, setting, value) for value in values))
        if not 1 <= len(self.variants) <= MAX_VALUES:
            raise UserError(f"A sweep takes from 1 to {MAX_VALUES} values, not {len(self.variants)}.")
        if not 1 <= seeds <= MAX_SEEDS:
            raise UserError(f"A sweep takes from 1 to {MAX_SEEDS} seeds, not {seeds}.")

    @property
    def changes_the_scoring(self) -> bool:
        declared = self.start.settings.declared().get(self.setting)
        return declared is not None and declared.option.effect is Effect.RESCORE

    def run(self, threads: int, progress: Callable[[float], object]) -> list[SweepResult]:
        """An exception from `progress` stops the sweep."""
        stop = threading.Event()
        # Seed by seed, so that a busy spell of the machine slows all values alike.
        seeds = [(self.start.settings.seed + step) % (MAX_SEED + 1) for step in range(self.seeds)]
        plan = [settings.changed(seed=seed) for seed in seeds for settings in self.variants]
        with ThreadPoolExecutor(threads, "neurocade-sweep") as pool:
            futures = [pool.submit(self._trial, settings, stop) for settings in plan]
            try:
                while (state := wait(futures, 0.05, FIRST_EXCEPTION)).not_done:
                    for future in state.done:
                        future.result()
                    progress(len(state.done) / len(futures))
            finally:
                stop.set()
                pool.shutdown(cancel_futures=True)
        trials, count = [future.result() for future in futures], len(self.variants)
        return [
            SweepResult(setting_text(settings, self.setting), getattr(settings, self.setting), trials[index::count])
            for index, settings in enumerate(self.variants)
        ]

    def _trial(self, settings: Settings, stop: threading.Event) -> Contender:
        run = Run(Snapshot(self.start.game, settings, self.start.levels), clock=_TRIAL_CLOCK)
        try:
            return Contender.of(_within(run.train(self.goal, stop.is_set), self.goal.seconds))
        finally:
            run.close()


def sweepable(settings: Settings) -> list[str]:
    """The seed is not among them, since every sweep varies it."""
    names = [name for name in settings.declared() if name != "seed" and settings.applies(name)]
    return [*names, "preset"] if len(settings.presets) > 1 else names


def _within(run: Snapshot, seconds: float) -> Snapshot:
    """Training overshoots its time a little, and what it finds then would favour some values."""
    if not run.generation:
        return run
    in_time = int(run.history["generation"][run.history["seconds"] <= seconds].max(initial=1))
    return replace(run, generation=in_time, history=run.history.until(in_time))


def _known_until(trial: Contender, axis: str) -> float:
    """A seed that stopped because it had finished keeps its score for ever."""
    return math.inf if trial.standing.won or trial.standing.doubt else float(trial.curve.along[axis][-1])
