"""The open level's matches. They are played in the background: in Build once edits settle, else when asked for."""

import threading
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from levels.model import Level
from sandbox.games.gde.solver.verdict import solve
from sandbox.games.gde.stump.challenges import Challenge
from sandbox.games.gde.stump.match import PLAIN, Match, Opponent, play_match
from sandbox.games.gde.stump.reason import Reason, reason_for
from sandbox.games.gde.stump.refusal import EMPTY, NoMatch, refusal_for_doubt, refusal_of
from sandbox.storage.priority import LONG_JOB, give_way
from sandbox.tabs.gde.state import GdeState, Mode
from sandbox.tabs.gde.stump import records
from sandbox.tabs.gde.stump.authorship import Authorship
from sandbox.ui.tasks import Cancelled, Worker, check_not_closing

SETTLE_MS = 700


@dataclass
class LevelStanding:
    """All that is known of one version of a level."""

    level: Level
    summary: records.MatchSummary | None = None  # of the plain match, perhaps from an earlier day
    refusal: NoMatch | None = None  # why there can be no match
    wanted: list[Opponent] = field(default_factory=list)  # still to be played, in this order
    matches: dict[Opponent, Match] = field(default_factory=dict)
    reasons: dict[Opponent, Reason] = field(default_factory=dict)


class LevelMatches(QObject):
    changed = Signal()
    builder_won = Signal()  # by an edit
    challenges_met = Signal(list)

    def __init__(self, owner: QWidget, state: GdeState) -> None:
        super().__init__(owner)
        self._state, self._worker = state, Worker(owner)
        self.standing = LevelStanding(state.level)
        self.record = records.record_of(state.level)  # it lasts through edits
        self._authorship = Authorship(state.level)
        self.is_paused = False
        self._awaits_win = self._is_closed = False
        self._stop: threading.Event | None = None  # of the match in progress
        self._settle = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._settle.timeout.connect(self._take_up_level)
        self._settle.start()
        state.level_changed.connect(partial(self._follow, is_edit=False))
        state.changed.connect(partial(self._follow, is_edit=True))
        state.mode_changed.connect(lambda _: self._is_closed or self._settle.start())
        state.won.connect(lambda: records.keep_first_win(state.run))

    @property
    def is_busy(self) -> bool:
        return self._settle.isActive() or self._worker.busy

    def ask_for(self, opponent: Opponent) -> None:
        standing = self.standing
        if opponent not in standing.wanted and opponent not in standing.matches:
            standing.wanted.append(opponent)
            self._play_next()

    def shut_down(self) -> None:
        self._is_closed = True
        self._settle.stop()
        self._cancel()
        self._keep()

    def _keep(self) -> None:
        level = self.standing.level
        records.keep_record(level, self.record)
        records.keep_own_pieces(level, self._authorship.own_pieces(level))

    def _follow(self, is_edit: bool) -> None:
        state, before = self._state, self.standing
        if self._is_closed:
            return
        # A new level is another one, even after this one has been erased.
        is_another = is_edit or not len(state.level.obstacles)
        if state.level is not before.level and (is_another or not state.level.same_as(before.level)):
            self._cancel()
            if is_edit:
                self._authorship.note_edit(state.level)
            else:
                self._keep()
                self.record = records.record_of(state.level)
                self._authorship = Authorship(state.level)
            if before.summary or not (is_edit and self._awaits_win):
                self._awaits_win = is_edit and not (before.summary and before.summary.is_stumped)
            self.standing = LevelStanding(state.level)
            self._settle.start()
            self.changed.emit()
        self.standing.level = state.level
        # A person who plays, or who watches Turbo, gets the whole machine.
        is_paused = state.mode is Mode.PLAY or (state.mode is Mode.EVOLVE and state.is_in_turbo)
        if is_paused != self.is_paused:
            self.is_paused = is_paused
            self._cancel()
            self._play_next()

    def _take_up_level(self) -> None:
        standing = self.standing
        standing.summary = records.kept_summary(standing.level)
        if standing.summary and (refusal := refusal_for_doubt(standing.level)):  # what was kept may be untrue
            standing.summary = None
            standing.refusal = refusal
        elif standing.summary:
            self.record = max(self.record, standing.summary.median)
        self._keep()
        if not len(standing.level.obstacles):
            standing.refusal = EMPTY
        elif self._state.mode is Mode.BUILD and not standing.summary and PLAIN not in standing.wanted:
            standing.wanted.append(PLAIN)
        self._play_next()

    def _cancel(self) -> None:
        if self._stop:
            self._stop.set()
        self._stop = None

    def _play_next(self) -> None:
        standing = self.standing
        is_held_up = self._stop or self._settle.isActive() or self.is_paused or self._is_closed
        if standing.wanted and not standing.refusal and not is_held_up:
            opponent, stop = standing.wanted[0], threading.Event()
            match, self._stop = standing.matches.get(opponent, Match(standing.level, opponent)), stop
            work = partial(self._play, match, stop)
            self._worker.submit(work, partial(self._finish, stop), partial(self._fail, stop), replace=True)
        self.changed.emit()

    def _play(self, match: Match, stop: threading.Event) -> tuple[Match, Reason, dict[Challenge, int]] | NoMatch:
        """It runs on the worker's thread."""

        def should_stop() -> bool:
            check_not_closing()
            return stop.is_set()

        give_way(LONG_JOB)
        level = match.level
        if refusal := refusal_for_doubt(level) or refusal_of(solve(level, should_stop, smooth=False)):
            return refusal
        for so_far in play_match(match, should_stop):
            self._worker.post(partial(self._show, stop), match := so_far)
        if should_stop():
            raise Cancelled
        return match, reason_for(match), records.progress_made(match)

    def _show(self, stop: threading.Event, match: Match) -> None:
        if stop is self._stop:
            self.standing.matches[match.opponent] = match
            self.changed.emit()

    def _fail(self, stop: threading.Event, text: str) -> None:
        self._give_up(stop, NoMatch(text, text))

    def _give_up(self, stop: threading.Event, refusal: NoMatch) -> None:
        if stop is self._stop:
            self._stop = None
            self.standing.refusal = refusal
            self.changed.emit()

    def _finish(self, stop: threading.Event, found: tuple[Match, Reason, dict[Challenge, int]] | NoMatch) -> None:
        if isinstance(found, NoMatch):
            self._give_up(stop, found)
        elif stop is self._stop:
            (match, reason, progress), standing, self._stop = found, self.standing, None
            standing.wanted.remove(match.opponent)
            standing.reasons[match.opponent] = reason
            if match.opponent == PLAIN:
                standing.summary, self.record = records.summary_of(match), max(self.record, match.median)
            records.keep_match(match)
            met = records.keep_progress(progress)
            self._play_next()
            if met:
                self.challenges_met.emit(met)
            if match.is_stumped and self._awaits_win:
                self._awaits_win = False
                self.builder_won.emit()
