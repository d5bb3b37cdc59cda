"""The Snake tab's one state: on top of the run and its replay, the mazes and the snakes on screen."""

import math
from typing import Any

from levels.bundled_mazes import bundled_mazes
from levels.maze import Maze
from levels.maze_traps import trap_warning
from sandbox.games.snake.diagnosis import Stall, StallCause, diagnose_stall
from sandbox.games.snake.policy_player import PolicyReplay, SnakePolicy
from sandbox.games.snake.replay import Generation
from sandbox.state.event import Event
from sandbox.state.replay_state import OpenRun
from sandbox.state.run_state import RunState
from sandbox.training.learners.settings import has_general_learner
from sandbox.training.run import Goal
from sandbox.training.settings import MAX_SEED, Settings
from sandbox.training.snapshot import Snapshot
from sandbox.training.trainer import LevelEdit

_FIRST_STEPS_A_SECOND = 8
_WATCH_HURRY, _REPLAY_HURRY = 0.75, 0.1  # steps a second gained with each step
_LAP_SECONDS = 12  # that a lap of honour would take at its top speed
_LAP_HURRY = 0.75  # steps a second gained with each step from its nearer end
_LONGEST_EARLY_SKIP = 14  # generations
_LONGEST_WAIT = 1.5  # seconds of training between two replays
_MOST_LISTED = 16  # of a run's own mazes


class SnakeState(RunState):
    def __init__(self, session: OpenRun) -> None:
        super().__init__(session)
        self.snakes: Generation | None = None
        self.lone_game: tuple[Maze, PolicyReplay] | None = None  # in their place, if the run has a general learner
        self.member: int | None = None  # the one that the user picked for the large board
        self.levels: tuple[Maze, ...] = self.run.levels  # with the edits that the run has yet to take in
        self.place = 0  # of the open maze, in `levels`
        self.stall: Stall | None = None
        self._is_on_lap = False  # until another game is shown
        self._dismissed: StallCause | None = None
        self._opened: list[Maze] = []
        self._library: tuple[Maze, ...] = ()
        self.level_changed = Event[()]()  # another maze is open, or none. An edit does not emit it.
        self.stall_changed = Event[()]()

    # The run and its mazes

    @property
    def level(self) -> Maze | None:
        """This is the open maze, as it is today. A run on the open board has none."""
        return self.levels[self.place] if self.levels else None

    @property
    def board(self) -> Maze:
        return self.level or Maze.open_board(*self.settings.board)

    def maze_choices(self) -> list[Maze]:
        """Lists the bundled mazes, the user's, those opened from files, and the run's own unless very many."""
        own = self.levels if len(self.levels) <= _MOST_LISTED else ()
        return list(dict.fromkeys([*bundled_mazes(), *self._library, *self._opened, *own]))

    def set_library(self, mazes: tuple[Maze, ...]) -> None:
        """Takes the user's own mazes, saved or not."""
        self._library = mazes

    def add_choice(self, maze: Maze) -> None:
        self._opened.append(maze)
        if warning := trap_warning(maze):
            self.noted.emit(warning)

    def blank_run(self, settings: Settings, levels: tuple[Any, ...] | None) -> Snapshot:
        levels = self.levels if levels is None else levels
        return Snapshot(self.game, settings if len(levels) > 1 else self.game.for_other_levels(settings), levels)

    def take_run(self) -> None:
        was_open, self.levels, self._dismissed = self.level, self.run.levels, None
        self.place = self.levels.index(was_open) if was_open in self.levels else 0
        self._set_stall(None)
        super().take_run()
        self.level_changed.emit()

    def choose_mazes(self, mazes: tuple[Maze, ...], held_back: int = 0, warning: str = "") -> None:
        """Starts a new run in these mazes, or on the open board if there are none.

        Mazes and the open board each have a default preset. Between the two, one default gives way to the other, but
        settings that the user has changed stay as they are.
        """
        settings = self.own_settings if self.experiment else self.settings
        left, suited = ("best", "maze") if mazes else ("maze", "best")
        note = ""
        if bool(mazes) != bool(self.levels):
            preset = f"{settings.presets[suited].label} preset"
            place = "mazes" if mazes else "the open board"
            learner = {"learner": settings.values()["learner"]}
            if settings == settings.with_preset(left).changed(**learner):
                settings = settings.with_preset(suited).changed(**learner)
                note = f"This new run has the {preset}, whose senses suit {place}."
            elif settings.preset != suited:
                note = f"This new run keeps your settings. The {preset} has senses that suit {place}."
        self.new_run(settings.changed(held_out=held_back), mazes)
        if note or warning:
            self.noted.emit(f"{warning} {note}".strip())

    def open_level(self, level: Maze, warning: str = "") -> None:
        """One of the run's own mazes is just shown. Any other means another run. `warning` is told with it."""
        if level in self.levels:
            self.place = self.levels.index(level)
            self.level_changed.emit()
            self._announce()
            if warning:
                self.noted.emit(warning)
        else:
            self.choose_mazes((level,), warning=warning)

    def edit_level(self, level: Maze, step: str) -> None:
        """Training goes on in the edited maze. Editing the open board begins a run in a maze."""
        if not self.levels:
            was_training = self.playback.trains
            if self.experiment:  # an edit is a part of it, so its settings stay
                self.new_run(self.settings, (level,), self.experiment)
            else:
                self.choose_mazes((level,))
            if was_training:
                self.start()
            return
        self.levels = (*self.levels[: self.place], level, *self.levels[self.place + 1 :])
        self._session.apply(LevelEdit(self.levels, f"{level.name}: {step}"))
        self._set_stall(None)
        self._announce()

    def rename_level(self, level: Maze) -> None:
        place = self.place
        self.levels = (*self.levels[:place], level, *self.levels[place + 1 :])
        self._session.apply(lambda run: run.rename_level(place, level))
        self._announce()

    def change_settings(self, settings: Any) -> None:
        """Choosing a size for the open board leaves the mazes."""
        if self.levels and settings.board != self.settings.board:
            self.levels = ()
        self._set_stall(None)
        super().change_settings(settings)

    def quick_start(self) -> None:
        if self.levels:
            self.new_run(self.settings.with_preset("best"), ())
        super().quick_start()

    # Stalls

    def look_for_stall(self) -> None:
        stall = diagnose_stall(self.run) if self.settings == self.run.settings else None
        self._set_stall(None if stall and stall.cause is self._dismissed else stall)

    def dismiss_stall(self) -> None:
        self._dismissed = self.stall.cause if self.stall else None
        self._set_stall(None)

    def apply_remedy(self) -> None:
        if self.stall:
            self.change_settings(self.settings.changed(**self.stall.changes))
            self.start()

    def try_another_seed(self) -> None:
        self.change_settings(self.settings.changed(seed=(self.settings.seed + 1) % (MAX_SEED + 1)))
        self.start()

    def _set_stall(self, stall: Stall | None) -> None:
        self.stall = stall
        self.stall_changed.emit()

    # The replay

    @property
    def shows_the_best(self) -> bool:
        return self.member is None

    def pick(self, member: int | None) -> None:
        if self.snakes and member != self.member:
            self.member = member
            if member is not None:
                self.hold()
            self._announce()

    def line_up_for_lap(self) -> None:
        """Puts the champion's game on the board, to be played at the pace of a lap of honour."""
        if self.is_pinned or self.shown.row != self.champion_row():
            self._show_champion()
        self._is_on_lap = True

    def prepare(self) -> int:
        run, row = self.shown.run, self.shown.row
        self.snakes = self.lone_game = self.member = None
        self._is_on_lap = False
        if row is None:
            return 0
        if has_general_learner(run.settings):
            self.lone_game = SnakePolicy(run, row).typical_game()
            return int(run.history["shown_steps"][row])
        self.snakes = Generation(run, row)
        return self.snakes.steps

    def ticks_per_second(self) -> float:
        """Every game starts slowly enough to follow, then hurries, so that even a perfect one ends soon."""
        area = math.prod(self.snakes.leader_maze.size if self.snakes else self.board.size)
        if self.is_watching:
            return _FIRST_STEPS_A_SECOND + min(_WATCH_HURRY * self.tick, area * area / 25)
        if self._is_on_lap:  # It slows down again, so that the last cells can be seen to fill.
            from_an_end = min(self.tick, self.length - self.tick)
            return _FIRST_STEPS_A_SECOND + min(_LAP_HURRY * from_an_end, self.length / _LAP_SECONDS)
        return _FIRST_STEPS_A_SECOND + min(_REPLAY_HURRY * self.tick, area * area / 250)

    def next_goal(self, stalls: int) -> Goal:
        """Goals lie further and further apart, but not so far that the breakthrough is missed."""
        done = self.run.generation
        skipped = max(min(done // 2, _LONGEST_EARLY_SKIP), done // 5, 1)
        return Goal(done + skipped, self.run.seconds + _LONGEST_WAIT, win=not self.run.won)
