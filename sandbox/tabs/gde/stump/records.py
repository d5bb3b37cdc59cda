"""What is kept of matches and first wins, among each level's other records. No Qt."""

from typing import NamedTuple

from levels.model import Level
from sandbox.games.gde.rules.lookup import doubts_of
from sandbox.games.gde.stump.challenges import CHALLENGES, Challenge
from sandbox.games.gde.stump.match import PLAIN, Match
from sandbox.tabs.gde.level_records import Figure, level_records
from sandbox.training.snapshot import Snapshot


class MatchSummary(NamedTuple):
    median: int
    is_exact: bool
    is_stumped: bool


_SUMMARY = [Figure(f"stump {name}", lambda _, latest: latest) for name in ("median", "exact", "stumped")]
_RECORD = Figure("stump record", max)
_OWN_PIECES = Figure("own pieces", max)
_FIRST_WIN = Figure("first win", min)
_CHALLENGES = "challenges"  # in place of a fingerprint, since they belong to no one level


def summary_of(match: Match) -> MatchSummary:
    return MatchSummary(match.median, match.is_exact, match.is_stumped)


def kept_summary(level: Level) -> MatchSummary | None:
    median, is_exact, is_stumped = (level_records().get(level.fingerprint, figure) for figure in _SUMMARY)
    return None if median is None else MatchSummary(median, bool(is_exact), bool(is_stumped))


def record_of(level: Level) -> int:
    """The highest median of this level, and of those that it was edited from.

    Empty levels are all alike, so they have none. Nor has one that Dash cannot honour.
    """
    record = level_records().get(level.fingerprint, _RECORD)
    return record if record and len(level.obstacles) and doubts_of(level) is None else 0


def keep_record(level: Level, generations: int) -> None:
    if generations and len(level.obstacles):
        level_records().note(level.fingerprint, _RECORD, generations)


def own_pieces_of(level: Level) -> int:
    """How many of its pieces were placed in Build."""
    return level_records().get(level.fingerprint, _OWN_PIECES) or 0


def keep_own_pieces(level: Level, count: int) -> None:
    if count:
        level_records().note(level.fingerprint, _OWN_PIECES, count)


def is_own(level: Level) -> bool:
    return 2 * own_pieces_of(level) > len(level.obstacles)


def keep_match(match: Match) -> None:
    if match.opponent == PLAIN:
        keep_record(match.level, match.median)
        for figure, value in zip(_SUMMARY, summary_of(match), strict=True):
            level_records().note(match.level.fingerprint, figure, int(value))


def progress_in(challenge: Challenge) -> int:
    return level_records().get(_CHALLENGES, Figure(challenge.name, max)) or 0


def progress_made(match: Match) -> dict[Challenge, int]:
    """Only a level of one's own counts. It may have to solve the level."""
    if not is_own(match.level):
        return {}
    return {challenge: challenge.progress_of(match) for challenge in CHALLENGES}


def keep_progress(progress: dict[Challenge, int]) -> list[Challenge]:
    """Returns those that are met for the first time."""
    met = [each for each, generations in progress.items() if progress_in(each) < each.generations <= generations]
    for challenge, generations in progress.items():
        level_records().note(_CHALLENGES, Figure(challenge.name, max), generations)
    return met


def keep_first_win(run: Snapshot) -> None:
    """Only a run that has had this one level from its start says how long the level takes."""
    if run.surely_won and len(run.levels) == 1 and not run.epoch and not run.edits:
        generation = run.history["generation"][run.history["won"] > 0][0]
        level_records().note(run.levels[0].fingerprint, _FIRST_WIN, int(generation))


def ai_text(fingerprint: str) -> str:
    """For a level's card. Empty while there is nothing to say."""
    if generation := level_records().get(fingerprint, _FIRST_WIN):
        return f"AI won in {generation:,}"
    return "Stumped the AI" if level_records().get(fingerprint, _SUMMARY[-1]) else ""
