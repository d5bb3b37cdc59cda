"""Reads the Snake runs that earlier versions stored."""

from collections.abc import Callable
from typing import Any

import numpy as np

from sandbox.games.snake import scoring
from sandbox.training.contract import Entries, Evolution, StoredForm


class WithoutLeaderSettings(StoredForm):
    """Up to version 2, these two were no settings, and had these values in every run."""

    def settings(self, values: dict[str, Any]) -> dict[str, Any]:
        return {"leader_games": 40, "quick_champion": True, **values}


class WithoutFitnessColumns(WithoutLeaderSettings):
    """Version 1 had no columns for the Fitness plot, but its kept snakes give the same figures."""

    def entries(self, today: Evolution[Any], read: Callable[[np.dtype[Any]], Entries]) -> Entries:
        names = [name for name in today.entry.names or () if name not in scoring.FITNESS_COLUMNS]
        stored = read(np.dtype([(name, today.entry[name]) for name in names]))
        entries = np.zeros(len(stored), today.entry)
        entries[names] = stored
        scoring.describe_fitness(entries)
        return entries
