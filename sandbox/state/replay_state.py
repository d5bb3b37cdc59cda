"""Which generation of the open run replays, how far it has got, and when the next is bred."""

from dataclasses import replace
from typing import Protocol

from sandbox.state.event import Event
from sandbox.state.family import Ancestor
from sandbox.state.playback import FASTEST_HEARD, NORMAL_SPEED, SPEEDS, Pace, Playback
from sandbox.state.shown import ShownGeneration, WhyShown
from sandbox.training.run import Goal
from sandbox.training.snapshot import Snapshot
from sandbox.training.trainer import Change

_LINGER_SECONDS = 0.3  # on the last tick, so that the end can be seen
_CHAMPION_SECONDS = 1.5  # the least that Turbo shows a champion for


class OpenRun(Protocol):
    """The trainer and the file behind a state."""

    snapshot: Snapshot

    @property
    def busy(self) -> bool: ...

    def open(self, snapshot: Snapshot) -> None: ...

    def pursue(self, goal: Goal | None) -> None: ...

    def apply(self, change: Change) -> None: ...

    def save_soon(self) -> None: ...


class ReplayState:
    """Its owner calls `take_run` and `take_progress` for the session, and `advance` on each frame while it `is_moving`.

    A game's state overrides `prepare`, `ticks_per_second` and perhaps `next_goal`.
    """

    keeps_tick = False  # whether a new champion in Turbo takes over the replay where the old one was

    def __init__(self, session: OpenRun) -> None:
        self._session = session
        self.shown = ShownGeneration(session.snapshot)
        self.playback, self.pace, self.speed = Playback.STOPPED, Pace.WATCH, NORMAL_SPEED
        self.tick, self.length = 0.0, 0
        self.lingered = 0.0  # seconds since the replay's last tick
        self._linger_seconds = _LINGER_SECONDS
        self._awaited: Goal | None = None  # leads to the generation to show next
        self._before_news: Snapshot | None = None  # the run before the generation that Watch has yet to play out
        self._stalls = 0  # replays in a row without a record
        self._seconds_shown = 0.0
        self._announced_win: int | None = None  # its epoch
        self.opened = Event[()]()  # another run
        self.trained = Event[()]()  # `run` is newer
        self.changed = Event[()]()  # anything but the tick
        self.ticked = Event[()]()
        self.played = Event[float]()  # on from this tick, by itself and not by scrubbing
        self.arrived = Event[()]()  # the replay has played to its end
        self.revealed = Event[()]()  # `told` has caught up with `run`
        self.won = Event[()]()

    @property
    def run(self) -> Snapshot:
        """The latest of it. `shown.run` may be older."""
        return self._session.snapshot

    @property
    def told(self) -> Snapshot:
        """As much of the run as can be shown without giving away how the replay ends."""
        return self._before_news or self.run

    @property
    def is_in_suspense(self) -> bool:
        """Whether the result of the generation on screen is still to be seen."""
        return self.shown.number > self.told.generation

    @property
    def shows_the_best(self) -> bool:
        """Whether the replay is of its generation's best where that was scored, which a caption tells of."""
        return True

    @property
    def is_audible(self) -> bool:
        return self.playback.plays and not self.is_in_turbo and SPEEDS[self.speed] <= FASTEST_HEARD

    @property
    def is_pinned(self) -> bool:
        return self.shown.why is not WhyShown.LATEST

    @property
    def is_watching(self) -> bool:
        """Whether the replay on screen is the one that training waits for."""
        return self.playback.trains and self.pace is Pace.WATCH and not self.is_pinned

    @property
    def is_in_turbo(self) -> bool:
        return self.playback.trains and self.pace is Pace.TURBO

    @property
    def is_preparing(self) -> bool:
        """Whether the replay is still being worked out, so that `length` is not yet its own."""
        return False

    @property
    def is_moving(self) -> bool:
        return self.playback is not Playback.STOPPED or self._awaited is not None

    def prepare(self) -> int:
        """Works out the replay of a newly `shown` generation, and returns its length in ticks."""
        raise NotImplementedError

    def ticks_per_second(self) -> float:
        """At normal speed. It may rise to hurry through what is not new."""
        raise NotImplementedError

    def next_goal(self, stalls: int) -> Goal:
        """How far Watch trains before the next replay, after `stalls` replays in a row without a record."""
        return Goal(self.run.generation + 2 ** min(stalls, 12), record=True)

    def champion_row(self) -> int:
        """The generation in which to show the champion."""
        return self.run.history.champion_row

    def take_run(self) -> None:
        """Shows the open run afresh, paused."""
        self.playback, self._awaited, self._stalls = Playback.STOPPED, None, 0
        self._before_news = None
        self._announced_win = self.run.epoch if self.run.won else None
        self._show_champion()
        self.opened.emit()

    def take_progress(self) -> None:
        self.trained.emit()

    def start(self) -> None:
        self.playback = Playback.TRAINING
        if self.pace is Pace.TURBO:
            self._session.pursue(Goal())
        elif self.is_pinned:
            self.follow()
        self._announce()

    def pause(self) -> None:
        self.playback, self._awaited = Playback.STOPPED, None
        self._session.pursue(None)
        self._session.save_soon()
        self._announce()

    def step(self) -> None:
        """Breeds one generation and plays it once."""
        if self.playback.trains:
            self.pause()
        if self.is_pinned:
            self.follow()
        self._await(Goal(self.run.generation + 1))

    def set_pace(self, pace: Pace) -> None:
        self.pace, self._awaited = pace, None
        if pace is Pace.TURBO:
            self.start()
        else:
            self._session.pursue(None)
            self._announce()

    def set_speed(self, speed: int) -> None:
        self.speed = min(max(speed, 0), len(SPEEDS) - 1)
        self._announce()

    def go_to(self, generation: float) -> None:
        """Replays the nearest kept generation, while training goes on."""
        if self.run.generation:
            self._set_plays(True)
            self._show(self.run.history.row_near(generation), WhyShown.PAST)

    def show_ancestor(self, ancestor: Ancestor) -> None:
        self.go_to(ancestor.generation)

    def hold(self) -> None:
        """Keeps the generation on screen, as when the user picks a creature of it."""
        if self.shown.row is not None and not self.is_pinned:
            self.shown = replace(self.shown, why=WhyShown.HELD)
            self._announce()

    def linger(self, seconds: float) -> None:
        """Has Watch stay that long on the end of this replay, so that what is said of it can be read."""
        if self.is_watching and not self._has_new_win():
            self._linger_seconds = seconds

    def follow(self) -> None:
        """Back to the latest generation, or in Turbo to the champion."""
        self._set_plays(self.playback.trains)
        if self.is_in_turbo:
            self._show_champion()
        else:
            self._show_latest()

    def seek(self, tick: float) -> None:
        self._set_plays(False)
        self.tick, self.lingered = min(max(tick, 0), self.length), 0.0
        self._announce()

    def set_playing(self, playing: bool) -> None:
        self._set_plays(playing)
        if playing and self.tick >= self.length:
            self.tick = self.lingered = 0.0
        self._announce()

    def advance(self, seconds: float) -> None:
        self._seconds_shown += seconds
        if self._awaited and not self._session.busy:
            self._show_awaited()
        elif self.is_in_turbo:
            self._keep_up()
        if self.playback.plays and not self.is_preparing:  # Until then it has no length, and would seem to be over.
            self._play(seconds * SPEEDS[self.speed])

    def _set_plays(self, plays: bool) -> None:
        self.playback = Playback.of(self.playback.trains, plays)

    def _set_length(self, length: int) -> None:
        """Something else replays in the same generation, such as another creature."""
        self.length, self.tick, self.lingered = length, min(self.tick, length), 0.0
        self._announce()

    def _announce(self) -> None:
        self._reveal_if_seen()
        self.changed.emit()
        self.ticked.emit()

    def _reveal_if_seen(self) -> None:
        is_played_out = self.tick >= self.length and not self._awaited and not self.is_preparing
        if self._before_news and (is_played_out or self.is_pinned or self.is_in_turbo):
            self._before_news = None
            self.revealed.emit()

    def _await(self, goal: Goal) -> None:
        self._awaited, self._before_news = goal, self.run
        self._session.pursue(goal)
        self._announce()

    def _show_latest(self) -> None:
        self._show(len(self.run.history) - 1 if self.run.generation else None)

    def _show_champion(self, tick: float = 0) -> None:
        self._show(self.champion_row() if self.run.generation else None, tick=tick)

    def _show(self, row: int | None, why: WhyShown = WhyShown.LATEST, tick: float = 0) -> None:
        self.shown = ShownGeneration(self.run, row, why)
        self._linger_seconds = _LINGER_SECONDS
        self.length = self.prepare()
        self.tick, self.lingered, self._seconds_shown = tick if tick < self.length else 0, 0.0, 0.0
        self._announce()

    def _show_awaited(self) -> None:
        self._awaited = None
        self._stalls = 0 if self.run.generation and self.run.history["record"][-1] else self._stalls + 1
        if self.is_pinned:
            self._announce()
        else:
            self._set_plays(True)
            self._show_latest()

    def _is_behind_champion(self) -> bool:
        history = self.run.history
        return bool(len(history) and self.shown.number < history["generation"][history.champion_row])

    def _keep_up(self) -> None:
        is_due = not self.shown.number or self._seconds_shown > _CHAMPION_SECONDS
        if is_due and self.playback.plays and not self.is_pinned and self._is_behind_champion():
            self._show_champion(self.tick if self.keeps_tick else 0)
        if self._has_new_win():
            self._announce_win()

    def _play(self, seconds: float) -> None:
        if self.tick < self.length:
            before, self.tick = self.tick, min(self.tick + seconds * self.ticks_per_second(), self.length)
            self.played.emit(before)
            if self.tick >= self.length:
                self._reveal_if_seen()
                self.arrived.emit()
        elif self.length and self.lingered < self._linger_seconds:
            self.lingered += seconds
        elif not self._awaited:
            self._finish_replay()
            return
        self.ticked.emit()

    def _finish_replay(self) -> None:
        if self._has_new_win() and not self._is_behind_champion():
            self.pause()
            self._announce_win()
        elif not self.playback.trains:
            self.set_playing(False)
        elif self.is_in_turbo and not self.is_pinned:
            self._show_champion()
        else:
            if self.pace is Pace.WATCH:
                self._await(self.next_goal(self._stalls))
            if self.is_pinned:
                self.tick = self.lingered = 0.0

    def _has_new_win(self) -> bool:
        return self.run.won and self._announced_win != self.run.epoch

    def _announce_win(self) -> None:
        self._announced_win = self.run.epoch
        self.won.emit()
