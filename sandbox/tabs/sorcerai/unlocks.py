"""The feats that a person has done. Each run's file lists its own, so the history can restore them."""

from collections.abc import Iterable

from sandbox.games.sorcerai.feats import FEATS, prize
from sandbox.storage.preferences import recall, remember

_KEY = "sorcerai/feats"


def known_feats() -> list[str]:
    """Each has a preference of its own, so that two copies of the app add up. Earlier releases kept one list."""
    listed = recall(_KEY, list[str], [])
    return [key for key in FEATS if key in listed or recall(f"{_KEY}/{key}", bool, False)]


def add_feats(feats: Iterable[str]) -> list[str]:
    """Returns those that are new."""
    known = known_feats()
    new = [key for key in dict.fromkeys(feats) if key in FEATS and key not in known]
    for key in new:
        remember(f"{_KEY}/{key}", True)
    return new


def announcement(feats: Iterable[str]) -> str:
    return " ".join(f"“{FEATS[key].name}” unlocks {prize(key)}." for key in feats)
