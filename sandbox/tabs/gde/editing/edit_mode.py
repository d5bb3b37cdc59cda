"""Build mode's widgets: the canvas, its tools, the library and the solver's verdict."""

import math
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QAction, QPainter
from PySide6.QtWidgets import QWidget

from editors.level.canvas import Canvas
from editors.level.corridors import NO_CORRIDORS, corridors_along
from editors.level.document import Document
from editors.level.lane import Lane
from editors.level.marks import Route, TakeOff
from editors.level.minimap import Minimap
from editors.level.painting.figures import Points, paint_start
from editors.level.viewport import Viewport
from levels.dash.source import Start
from levels.model import START_X, Level
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import UP
from sandbox.games.gde.solver.verdict import Verdict, solve
from sandbox.state.playback import Playback
from sandbox.tabs.gde.colours import level_colours
from sandbox.tabs.gde.editing.badge import Badge, ending_text, tightest_text
from sandbox.tabs.gde.editing.commands import EditorCommands
from sandbox.tabs.gde.editing.details import DetailPages
from sandbox.tabs.gde.editing.file_actions import FileActions
from sandbox.tabs.gde.editing.files import GdeLevelKind
from sandbox.tabs.gde.editing.hover_arc import HoverArc
from sandbox.tabs.gde.editing.level_list import LevelList
from sandbox.tabs.gde.editing.scrubber import LevelScrubber
from sandbox.tabs.gde.evolve.replay_scene import ReplayScene
from sandbox.tabs.gde.evolve.scene_painter import STAR, paint_scene
from sandbox.tabs.gde.figures import name_text, paint_caption, path_of
from sandbox.tabs.gde.state import GdeState, Mode
from sandbox.ui import motion
from sandbox.ui.building.open_level import OpenLevel
from sandbox.ui.notices import complain
from sandbox.ui.tab import Menus
from sandbox.ui.tasks import Cancelled, Worker
from sandbox.ui.widgets import column, holder, named_apart

_PATIENCE_MS = 150  # before the badge admits that its verdict is out of date
_QUICK_VERDICT_SECONDS = 0.015  # a slower one waits until a stroke pauses or ends
_STROKE_PAUSE_MS = 120
_LEAST_MINIMAP = 30  # pixels. In a small window it leaves the canvas what it can.


class EditMode(QObject):
    play_requested = Signal(int, int)
    start_position_chosen = Signal(int, int)
    solved = Signal(object)  # the Verdict on what the canvas shows

    def __init__(self, owner: QWidget, state: GdeState) -> None:
        super().__init__(owner)
        self._state = state
        self.open_level, self._solver = OpenLevel(owner, GdeLevelKind()), Worker(owner)
        self.file_actions = FileActions(self.open_level)
        self.canvas, self.minimap = Canvas(level_colours()), Minimap(level_colours())
        self.scrubber = LevelScrubber(self.canvas)
        self.commands = EditorCommands(self.canvas, self._play, self._show_route, self.scrubber.toggle_preview)
        self.library, self.badge = LevelList(self.open_level, self.file_actions), Badge()
        self.toolbar, self.palette = self.commands.toolbar(), self.commands.dash.palette.strip()
        self.details = DetailPages()
        self._lanes = column((self.canvas, 1), gap=0)
        self._added_commands: Menus = {}
        self.add_lane(self.scrubber.ruler)
        self.properties = self.commands.dash.page
        self.details.add("Piece", "The properties of the selected pieces, or of the brush", self.properties)
        self.view = holder(column(self.palette, (self._lanes, 11), (self.minimap, 1), gap=4))
        self.minimap.setMinimumHeight(_LEAST_MINIMAP)
        self.verdict: Verdict | None = None  # the latest, which may be of an earlier state
        self._route: Route | None = None
        self._solving_seconds = math.inf  # of the latest search, even if it was given up
        self._arc = HoverArc(owner)
        self._asked: Level | None = None  # the search on any other level stops
        self._proved: Level | None = None  # winnable, though its path may not be ready
        self._wanted_play: tuple[Level, Callable[[], object]] | None = None
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._stroke_pause = QTimer(self, singleShot=True, interval=_STROKE_PAUSE_MS)

        self.canvas.setAccessibleName("Level editor")
        self.canvas.setAccessibleDescription(
            "Arrows move the cursor, Enter uses the tool, and Shift with arrows drags."
        )
        self.canvas.arc_from = self._arc_from
        self._arc.changed.connect(self.canvas.update)
        self.canvas.refused.connect(lambda text: complain(owner, text))
        self.canvas.document_changed.connect(self._follow_canvas)
        self.canvas.view_changed.connect(lambda: self.minimap.set_viewport(self.canvas.view))
        self.canvas.visibility_changed.connect(self.commands.set_active)
        self.solved.connect(self.scrubber.follow)
        self.commands.dash.start_near = self._start_near
        self.commands.dash.properties_wanted.connect(lambda: self.details.reveal(self.properties))
        self.commands.dash.properties_offered.connect(lambda: self.details.offer(self.properties))
        self.commands.dash.start_chosen.connect(self._play_from_start_position)
        self.minimap.moved.connect(self.canvas.go_to)
        self.badge.clicked.connect(self._show_crux)
        self._patience.timeout.connect(self._show_waiting)
        self._stroke_pause.timeout.connect(self._ask_solver)
        self.open_level.leaving.connect(self.canvas.finish_stroke)
        self.open_level.switched.connect(self._switch)
        self.open_level.renamed.connect(lambda: state.rename_level(self.level))
        self.open_level.renamed.connect(self.canvas.update)
        self.open_level.edited.connect(self._announce_edit)
        self.file_actions.created.connect(self._start_building)
        self.canvas.set_document(self.open_level.document)
        self.canvas.paint_start = self._paint_start
        self.canvas.layers += [self._paint_replay, self._paint_name]
        state.level_changed.connect(self._show_level)
        state.place_wanted.connect(self.canvas.go_to)
        state.ticked.connect(self._show_tick)

    @property
    def level(self) -> Level:
        return self.open_level.document.level

    def add_lane(self, lane: Lane) -> None:
        """Puts it under the canvas, below those that are there."""
        self._lanes.addWidget(lane)
        self.canvas.lanes.append(lane)

    def add_commands(self, menu: str, *commands: QAction) -> None:
        """Puts them at the end of Build's File, Edit or View menu."""
        self._added_commands[menu] = [*self._added_commands.get(menu, ()), None, *commands]

    def open_bundled(self, name: str) -> None:
        self.open_level.show(self.open_level.catalogue.bundled_entry(name))

    def choices(self) -> dict[str, Callable[[], Level]]:
        catalogue = self.open_level.catalogue
        return named_apart((entry.name, entry.level) for entry in catalogue.bundled + catalogue.own)

    def show_trail(self, points: Points) -> None:
        """Stays until Escape, the next attempt or another level."""
        self.canvas.trail = Route(points, points[-1, 0] >= self.level.finish) if len(points) else None
        self.canvas.update()

    def restore(self) -> None:
        self.open_level.restore()
        self._state.visit(self.level)

    def save_work(self) -> None:
        self.canvas.finish_stroke()
        self.open_level.autosave.flush(self.open_level.catalogue.own)

    def shut_down(self) -> None:
        self._patience.stop()
        self._stroke_pause.stop()
        self._asked = None
        self.canvas.blockSignals(True)  # it is hidden after its documents have gone
        self.open_level.close()

    def menus(self) -> Menus:
        files = self.file_actions
        own: Menus = {
            "File": [*files.new_in.values(), files.generate, *files.for_file_menu],
            **self.commands.menus(),
        }
        return {title: [*commands, *self._added_commands.get(title, ())] for title, commands in own.items()}

    def _switch(self, by_user: bool) -> None:
        if self.canvas.document is not self.open_level.document:
            self.verdict = self._route = self._asked = None
            self._solving_seconds = math.inf
            self.canvas.set_document(self.open_level.document)
            self._show_route()
        if by_user:
            self._state.open_level(self.level)

    def _show_level(self) -> None:
        if self._state.level is not self.level:
            self.open_level.adopt(self._state.level)

    def _announce_edit(self, step: str) -> None:
        self._state.edit_level(self.level, step)

    def _moving_scene(self) -> ReplayScene | None:
        return None if self._state.playback is Playback.STOPPED else self._state.line_up.scene

    def _show_tick(self) -> None:
        if self._state.mode is Mode.BUILD:
            scene = self._moving_scene()
            self.minimap.set_marker(scene.run.trajectory.pose(self._state.tick)[:2] if scene else None, STAR)
            self.canvas.update()

    def _paint_start(self, painter: QPainter, view: Viewport) -> None:
        paint_start(painter, view, self.canvas.level, level_colours().edge)

    def _paint_replay(self, painter: QPainter, view: Viewport) -> None:
        if scene := self._moving_scene():
            paint_scene(painter, view, scene, self._state.drawn_tick, bursts=not motion.is_reduced())

    def _paint_name(self, painter: QPainter, view: Viewport) -> None:
        paint_caption(painter, view, name_text(self.level), "", is_backed=True)

    def _start_building(self) -> None:
        self._state.set_mode(Mode.BUILD)
        self.canvas.setFocus()

    def _play(self) -> None:
        pointer, left = self.canvas.pointer, self.canvas.view.left
        if not pointer and left <= START_X:
            self.start_position_chosen.emit(0, 0)  # This is the level's own start, from which a record counts.
            return
        x, y = pointer.point if pointer else (left, 0)
        self._once_solved(partial(self.play_requested.emit, round(x), round(y)))

    def _play_from_start_position(self, x: int, y: int) -> None:
        self._once_solved(partial(self.start_position_chosen.emit, x, y))

    def _once_solved(self, play: Callable[[], object]) -> None:
        level = self.canvas.level
        is_solved = self.verdict and self.verdict.level is level
        if rules_of(level).vehicles > 1 and not is_solved:  # The path says which vehicle is there.
            self._wanted_play = level, play
            self.canvas.announce("Play begins once the solver has been through")
        else:
            play()

    def _start_near(self, x: float) -> Start:
        """Says what the body of the latest path is when it first gets to x, or where it ends."""
        if not self.verdict:
            return self.canvas.level.start
        bodies = self.verdict.path.bodies
        body = bodies[min(int(np.maximum.accumulate(bodies["x"]).searchsorted(x)), len(bodies) - 1)]
        return Start(int(body["mode"]), int(body["speed"]), bool(body["mini"]), bool(body["upside_down"]))

    def _follow_canvas(self) -> None:
        level = self.canvas.level
        is_settled = level is self.canvas.document.level
        if is_settled:  # during a stroke, the minimap goes at the solver's pace
            self.minimap.set_level(level)
        if level is not self._asked:
            self._asked = level
            if not self._patience.isActive():
                self._patience.start()
            if is_settled or self._solving_seconds < _QUICK_VERDICT_SECONDS:
                self._ask_solver()
            else:  # a solver that never rests would take frames from the stroke
                self._stroke_pause.start()
        elif is_settled and self._stroke_pause.isActive():
            self._ask_solver()

    def _ask_solver(self) -> None:
        self._stroke_pause.stop()
        receive = partial(self._receive, self.canvas.document)
        self._solver.submit(partial(self._judge, self.canvas.level), receive, replace=True)

    def _judge(self, level: Level) -> tuple[Verdict, Route]:
        """On the solver's thread. A rough path may come several times sooner than a good one."""

        def is_superseded() -> bool:
            return level is not self._asked

        began = time.perf_counter()
        verdict = solve(level, is_superseded, smooth=False)
        if verdict.is_rough:
            self._solver.post(self._note_proof, level)
            verdict = solve(level, is_superseded)
        self._solving_seconds = max(time.perf_counter() - began, verdict.seconds)  # It may have been known already.
        if verdict.was_stopped:  # It says nothing of its level.
            raise Cancelled
        window = verdict.tightest if verdict.winnable else None
        take_off = TakeOff(window.left, window.right, window.y, tightest_text(verdict), level) if window else None
        bodies = verdict.path.bodies
        is_level = rules_of(level).directions(bodies) < UP  # Otherwise a corridor's two sides are walls.
        corridors = corridors_along(bodies["x"], bodies["floor"], bodies["ceiling"] * is_level)
        points = path_of(verdict.path)
        return verdict, Route(points, verdict.winnable, take_off, ending_text(verdict), not verdict.doubt, corridors)

    def _note_proof(self, level: Level) -> None:
        self._proved = level
        if not self._patience.isActive():
            self._show_waiting()

    def _show_waiting(self) -> None:
        self.badge.show_waiting(is_winnable=self._proved is self._asked)

    def _receive(self, document: Document, findings: tuple[Verdict, Route]) -> None:
        if document is not self.canvas.document:
            return
        verdict, route = findings
        self.verdict, self._route = verdict, route
        self._patience.stop()
        if verdict.level is not self._asked:
            self._patience.start()
        self.badge.show_verdict(verdict)
        self.minimap.set_level(self.canvas.level)
        self._show_route()
        if verdict.level is self.canvas.level:
            self.solved.emit(verdict)
            wanted, self._wanted_play = self._wanted_play, None
            if wanted and wanted[0] is verdict.level and self.canvas.isVisible():
                self.canvas.announce("")
                wanted[1]()

    def _show_route(self) -> None:
        """That a level cannot be won always shows."""
        wanted = self._route and (self.commands.path.isChecked() or not self._route.succeeds)
        self.canvas.corridors = self._route.corridors if self._route else NO_CORRIDORS
        self.canvas.solution = self._route if wanted else None
        self.minimap.set_path(self._route.points if self._route and wanted else None)
        self.canvas.update()

    def _show_crux(self) -> None:
        if verdict := self.verdict:
            self._start_building()
            if not verdict.winnable:
                self.canvas.go_to(verdict.furthest_x, int(verdict.path.y[-1]))
            elif verdict.tightest:
                self.canvas.go_to(verdict.tightest.x, verdict.tightest.y)

    def _arc_from(self, x: int, y: int) -> Route | None:
        """Only once the solver has been over the level, since it prepares what an arc needs."""
        level = self.canvas.level
        if not (self.verdict and self.verdict.level is level and 0 < x < level.finish):
            return None
        return self._arc.at(level, x, y)
