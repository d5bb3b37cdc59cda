"""Play mode's canvas: it turns keys and time into ticks, and draws the run."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from editors.level.painting.figures import paint_label, round_corners
from editors.level.painting.renderers import renderer_of
from editors.level.painting.scenery import Scenery
from editors.level.viewport import Viewport
from levels.model import CELL, Level
from sandbox.games.gde.rules.happenings import Happening
from sandbox.games.gde.rules.rule_set import DEAD, WON
from sandbox.games.gde.rules.trajectory import Attempt
from sandbox.games.gde.wording import counted, listed
from sandbox.tabs.gde import figures
from sandbox.tabs.gde.colours import level_colours
from sandbox.tabs.gde.evolve.replay_scene import GhostGroup
from sandbox.tabs.gde.focus import focus_on
from sandbox.tabs.gde.level_records import level_records
from sandbox.tabs.gde.play.aids import PersonRun
from sandbox.tabs.gde.play.button import OneButton
from sandbox.tabs.gde.play.game import PlayedLevel
from sandbox.tabs.gde.play.guide import GuideKeeper
from sandbox.tabs.gde.play.overlay import paint_checkpoints, paint_progress
from sandbox.tabs.gde.play.slow_motion import SlowMotion
from sandbox.tabs.gde.run_stage import Runner
from sandbox.tabs.gde.shows import ShowKeeper
from sandbox.tabs.gde.sounds import SOUNDS, SongAt
from sandbox.tabs.gde.trails import paint_trail
from sandbox.ui import motion, theme
from sandbox.ui.celebration import Celebration
from sandbox.ui.frame_clock import FrameClock
from sandbox.ui.keys import physical_key
from sandbox.ui.notices import Offer, inform
from sandbox.ui.sound import keep_music, keep_song, play_sound
from sandbox.ui.tasks import complainer, observe
from sandbox.ui.widgets import action, column, described, panel, row, tool_button

_JUMP_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Up, Qt.Key.Key_W)
_RETRY_SECONDS = figures.BURST_SECONDS + 0.08
_CAMERA_SECONDS = 0.55  # that it takes to follow a change of height
_SHORTEST_FRAME_MS = 4
_FINISHED = "You reached the finish!"


class GdePlayView(QWidget):
    left = Signal()  # Escape
    evolve_requested = Signal()
    happened = Signal(Happening)

    def __init__(self, song_at: SongAt = lambda level, seconds, speed: None) -> None:
        super().__init__()
        self._song_at = song_at
        described(self, "Play", "").setToolTip("")
        self.setAccessibleDescription("Space, Up or a click jumps. R retries, P practises and Escape leaves.")
        self.game = PlayedLevel(level_records())
        self.bot: Runner | None = None
        self.champion: GhostGroup | None = None
        self.trail: NDArray[Any] = np.zeros((0, 2), np.int64)  # of the latest attempt that got going
        self.last_run: PersonRun | None = None  # the latest such attempt from the start of this level
        self.celebration, self.guides = Celebration(self), GuideKeeper(self)
        self.guides.arrived.connect(self.update)
        self._owed = self._dead_seconds = 0.0
        self._scenery, self._shows = Scenery(level_colours(), self.update), ShowKeeper(self)
        self._shows.arrived.connect(self._take_show)
        self._timer = FrameClock(self, self._frame)
        self._add_buttons()
        self.setMinimumSize(400, 150)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.game.happened.connect(self._announce)
        observe(self.game.records.failed, self, complainer(self, "Your best progress is not saved yet. {}"))

    @property
    def attempt(self) -> Attempt:
        return self.game.attempt

    @property
    def attempts(self) -> int:
        return self.game.attempts

    @property
    def best_x(self) -> int:
        return self.game.best_x

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def set_up(self, level: Level, champion: GhostGroup | None, x: int = 0, y: int = 0) -> None:
        """At the level's start, or else near (x, y). Then it waits for a first press."""
        self.game.note_progress()
        self.game.set_up(level, (x, y) if x or y else None)
        self._take_show()
        self._ask_for_guide()
        if self.last_run and self.last_run.level is not level:
            self.last_run = None
        self.champion, self.trail = champion, self.trail[:0]
        self.bot = None
        self._show_new_attempt()
        self.pause()

    def show_champion(self, champion: GhostGroup) -> None:
        """For one that was not ready when the level was set up."""
        self.champion = champion
        self.update()

    def show_bot(self, bot: Runner) -> None:
        if bot.run.level is self.game.level:
            self.bot = bot
            self.update()

    def start(self) -> None:
        if self.attempt.is_over:
            self.retry()
        frame_ms = int(1000 / max(self.screen().refreshRate(), 1))
        self._timer.setInterval(min(max(frame_ms, _SHORTEST_FRAME_MS), theme.FRAME_MS))
        self._timer.run()

    def pause(self) -> None:
        self._timer.stop()
        self.game.button = OneButton()
        self.game.note_progress()
        self._note_trail()
        self.update()

    def retry(self) -> None:
        self._note_trail()
        self.game.retry()
        self._show_new_attempt()

    def advance(self) -> None:
        """One tick."""
        self.game.advance()

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and physical_key(event) in _JUMP_KEYS
        ):
            event.accept()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat():
            return
        if physical_key(event) in _JUMP_KEYS:
            self._press(physical_key(event))
        elif physical_key(event) == Qt.Key.Key_R:
            self.retry()
            self.start()
        elif event.key() == Qt.Key.Key_Escape:
            self.pause()
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self.game.button.release(physical_key(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._press(event.button())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.game.button.release(event.button())

    def focusOutEvent(self, event: Any) -> None:
        self.pause()

    def showEvent(self, event: Any) -> None:
        self._ask_for_guide()

    def hideEvent(self, event: Any) -> None:
        self.pause()
        self.guides.ask_for(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        attempt, trajectory = self.attempt, self.attempt.trajectory
        # Drawn between the last two ticks, so that motion is even at any frame rate.
        behind = 1 - self._owed if attempt.ticks and not attempt.is_over else 0
        ticks = attempt.ticks - behind
        focus = focus_on(trajectory, ticks, round(_CAMERA_SECONDS * attempt.rules.ticks_per_second))
        view = figures.following_body(self.size(), attempt.body, focus, 1 if attempt.rules.steers_in_air else 0.9)
        with QPainter(self) as painter:
            has_grid = motion.is_reduced()  # A grid has no parallax.
            self._scenery.paint(painter, view, self.game.level, has_grid, self.game.moment(behind))
            figures.paint_corridor(painter, view, trajectory, attempt.ticks)
            paint_checkpoints(painter, view, self.game)
            self._paint_champion(painter, view, int(attempt.body["tick"]) - behind)
            self._paint_bot(painter, view, int(attempt.body["tick"]) - behind)
            self._paint_guide(painter, view, int(attempt.body["tick"]) - behind)
            if attempt.rules.steers_in_air and ticks >= 1:
                paint_trail(painter, view, trajectory, ticks, theme.CYAN)
            if attempt.status != DEAD:
                figures.paint_runner(painter, view, trajectory, ticks, theme.CYAN)
            elif not motion.is_reduced():
                figures.paint_burst(painter, view, *trajectory.pose(ticks)[:2], self._dead_seconds, theme.CYAN)
            self._paint_words(painter, view)
            round_corners(painter, self, theme.RADIUS)

    def _add_buttons(self) -> None:
        tip = "Go on from checkpoints instead of the start. Practice sets no record."
        self.practice = action(self, "Practice", tip, self._follow_practice, "P", "flag-checkered", checkable=True)
        tip = "Place a checkpoint here"
        self.add_checkpoint = action(self, "Checkpoint", tip, self._add_checkpoint, "Z", "flag-plus")
        tip = "Remove the last checkpoint"
        self.remove_checkpoint = action(self, "Remove checkpoint", tip, self._remove_checkpoint, "X", "flag-minus")
        tip = "Mark where the solver presses. An attempt with marks sets no record."
        self.marks = action(self, "Marks", tip, self._follow_guides, "M", "bullseye", checkable=True)
        tip = "Let the solver's ghost run just ahead. An attempt that follows it sets no record."
        self.ghost = action(self, "Ghost", tip, self._follow_guides, "G", "ghost", checkable=True)
        self.slow_motion = SlowMotion(self, self._set_speed)
        switches = self.marks, self.ghost, self.practice
        commands = *switches, self.add_checkpoint, self.remove_checkpoint
        for each in commands:
            each.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        buttons = row(self.slow_motion, *(tool_button(each, with_text=each in switches) for each in commands), gap=2)
        self.setLayout(column(None, row(None, panel(buttons, margin=2)), margin=theme.GAP))

    def _set_speed(self, speed: float) -> None:
        self.game.set_aids(self.game.aids._replace(speed=speed))
        self.update()

    def _follow_guides(self) -> None:
        self.game.set_aids(self.game.aids._replace(marks=self.marks.isChecked(), ghost=self.ghost.isChecked()))
        self._ask_for_guide()
        self.update()

    def _ask_for_guide(self) -> None:
        self.guides.ask_for(self.game.level if self.game.aids.marks or self.game.aids.ghost else None)

    def _follow_practice(self) -> None:
        self._note_trail()
        self.game.set_practice(self.practice.isChecked())
        if not self.game.is_practice:
            self._show_new_attempt()
        self.update()

    def _add_checkpoint(self) -> None:
        if not self.game.is_practice:
            self.practice.trigger()
        self.game.place_checkpoint()

    def _remove_checkpoint(self) -> None:
        self.game.checkpoints.remove_last(self.attempt)
        self._show_checkpoints()

    def _show_checkpoints(self) -> None:
        self.remove_checkpoint.setEnabled(bool(self.game.checkpoints.placed))
        self.update()

    def _show_new_attempt(self) -> None:
        self._owed = self._dead_seconds = 0.0
        self.celebration.dismiss()
        self._show_checkpoints()

    def _take_show(self) -> None:
        self.game.show = self._shows.of(self.game.level, self.game.place)
        self.update()

    def _announce(self, happening: Happening) -> None:
        if happening is Happening.CHECKPOINT:
            self._show_checkpoints()
        elif happening is Happening.WIN:
            self.pause()
            self._celebrate()
        if happening is not Happening.WIN:  # the celebration sounds that
            play_sound(self, SOUNDS[happening])
        self.happened.emit(happening)

    def _press(self, source: int | Qt.MouseButton) -> None:
        if self.is_running:
            self.game.button.press(source)
        else:
            self.start()

    def _frame(self, seconds: float) -> None:
        if self.attempt.status == DEAD:
            self._dead_seconds += seconds
            if self._dead_seconds > _RETRY_SECONDS:
                self.retry()
        else:
            self._owed += seconds * self.game.aids.speed * self.attempt.rules.ticks_per_second
            while self._owed >= 1 and not self.attempt.is_over:
                self._owed -= 1
                self.advance()
        self._keep_music()
        self.update()

    def _keep_music(self) -> None:
        """A song stops at a crash and begins again with the next attempt. Our own loop just goes on."""
        attempt = self.attempt
        seconds = (int(attempt.body["tick"]) + self._owed) / attempt.rules.ticks_per_second
        cue = self._song_at(self.game.level, seconds, self.game.aids.speed)
        if cue and not attempt.is_over:
            keep_song(self, cue)
        elif not cue and attempt.rules.has_music:
            keep_music(self)

    def _note_trail(self) -> None:
        attempt = self.attempt
        if attempt.is_over or attempt.ticks >= (attempt.rules.ticks_per_second if len(self.trail) else 1):
            self.trail = figures.path_of(attempt.trajectory)
            self.last_run = self.game.run or self.last_run

    def _celebrate(self) -> None:
        game = self.game
        evolve = Offer("Let evolution try", "Evolve cubes on this level", self.evolve_requested.emit)
        again = Offer("Again", "Play it again", self.start)
        if doubt := self.attempt.trajectory.doubt:
            inform(self, f"You reached the finish here, but the real game may differ. {doubt.text}.", again)
            return
        if game.helped_by:
            for_real = Offer("Play for real", "Play from the start, at full speed and with no help", self._drop_help)
            title = "Practice complete!" if game.is_practice else "Finished, with help"
            text = f"With {listed(list(game.helped_by))}, it sets no record."
            self.celebration.celebrate(title, text, for_real, again)
            return
        if game.place is not None:
            whole = Offer("From the start", "Play the whole level, which can set a record", self._play_whole_level)
            self.celebration.celebrate(_FINISHED, "You began part-way, so it sets no record.", whole, again)
            return
        if count := len(self.attempt.rules.coins(game.level)):
            feat = f"{len(game.coins)} of {counted(count, 'coin')}"
        elif self.attempt.rules.steers_in_air:
            feat = "All the way"
        else:
            feat = counted(len(self.attempt.trajectory.jumps), "jump")
        tries = "at the first attempt" if self.attempts == 1 else f"in {self.attempts} attempts"
        self.celebration.celebrate(_FINISHED, f"{feat}, {tries}.", evolve, again)

    def _drop_help(self) -> None:
        self.slow_motion.set_speed(1)
        for switch in (self.marks, self.ghost, self.practice):
            if switch.isChecked():
                switch.trigger()
        if self.game.place is None:
            self.retry()
        else:
            self._go_to_start()

    def _play_whole_level(self) -> None:
        self._go_to_start()
        self.start()

    def _go_to_start(self) -> None:
        bot = self.bot
        self.set_up(self.game.level, self.champion)
        self.bot = bot

    def _paint_guide(self, painter: QPainter, view: Viewport, tick: float) -> None:
        guide, aids = self.guides.guide, self.game.aids
        if guide and aids.ghost:
            guide.paint_ghost(painter, view, tick, is_named=not (self.is_running or self.attempt.is_over))
        if guide and aids.marks:
            guide.paint_marks(painter, view, tick)

    def _caption(self) -> tuple[str, str]:
        game, guide = self.game, self.guides.guide
        title, hints = f"Attempt {self.attempts}", ["R retries", "Esc leaves"]
        if game.is_practice:
            title, hints = "Practice", ["Z places a checkpoint", "X removes it"]
        elif game.helped_by or game.aids.names:
            hints = ["With help, so no record"]
        elif game.place is not None:
            hints = ["Begun part-way, so no record", *hints]
        if game.aids.marks or game.aids.ghost:
            hints.append(guide.shortfall if guide else "looking for a way…")
        return title, " · ".join(filter(None, [figures.name_text(game.level), *hints]))

    def _paint_champion(self, painter: QPainter, view: Viewport, tick: float) -> None:
        if self.champion:
            x, y, _, age = (float(each[0]) for each in self.champion.poses(tick))
            for each in self.champion.postures(tick):
                figures.paint_as_ghosts(painter, view, each, theme.GOLD)
            if not (self.champion.wins[0] or motion.is_reduced()):
                figures.paint_burst(painter, view, x, y, age, theme.GOLD)
            if tick < self.attempt.rules.ticks_per_second:
                paint_label(painter, view.area, view.point(x, y + 1.4 * CELL), "Champion", theme.GOLD, level_colours())

    def _paint_bot(self, painter: QPainter, view: Viewport, tick: float) -> None:
        if self.bot:
            self.bot.paint(painter, view, tick, is_solid=False)
            if tick < self.attempt.rules.ticks_per_second:
                self.bot.paint_name(painter, view, tick, cells_above=2.4)  # above the champion's

    def _paint_words(self, painter: QPainter, view: Viewport) -> None:
        paint_progress(painter, view, self.game, self.champion.ghosts.end_x[0] if self.champion else None)
        figures.paint_caption(painter, view, *self._caption(), renderer_of(self.game.level).is_busy)
        if not self.is_running and self.attempt.status != WON:
            verb = "go on" if self.attempt.ticks else "start"
            figures.paint_invitation(painter, view, f"Space, Up or a click jumps. Press one to {verb}.")
