"""Evolve mode's widgets: the replay, its tools and the figures of the generation on screen."""

import numpy as np
from PySide6.QtCore import QObject, QSignalBlocker, QTimer
from PySide6.QtWidgets import QWidget

from editors.level.minimap import Minimap
from levels.model import Level
from sandbox.tabs.gde.colours import level_colours
from sandbox.tabs.gde.evolve.advice import Advice
from sandbox.tabs.gde.evolve.population_list import PopulationList
from sandbox.tabs.gde.evolve.replay_view import ReplayView
from sandbox.tabs.gde.evolve.scene_painter import STAR
from sandbox.tabs.gde.line_up import KEPT_CREATURES, LineUp
from sandbox.tabs.gde.state import GdeState, Venue
from sandbox.training.standing import CANT_TELL
from sandbox.ui import theme
from sandbox.ui.plot import Plot, percent
from sandbox.ui.widgets import action, choice, column, holder, label

_FATES = "✓ survives, × is replaced."
_SLIPS = " Slips are the fatal choices that it would make in the whole level."
_FAMILIES = " Each family (C, P, G, V, O) keeps one creature for each place of death."
_DOUBTS = " A ? marks a finish that we can't tell is a win, beside how far the best creature is sure."
_UNSURE = CANT_TELL.lower()
_BINS = 20
_RESULTS_MS = 120  # they change on every tick, which is faster than it is worth drawing


class EvolveMode(QObject):
    def __init__(self, owner: QWidget, state: GdeState) -> None:
        super().__init__(owner)
        self._state = state
        self.replay, self.minimap, self.ranks = ReplayView(state), Minimap(level_colours()), PopulationList()
        self.legend = label(_FATES, "hint", wrap=True)
        self.advice = Advice(self.replay, state)
        self.view = holder(column((self.replay, 1), self.minimap, gap=4))
        tip = "How many creatures of the generation on screen got how far"
        self.histogram = Plot("How far they get", tip, show_y=percent, empty="Appears after Start.", whole_x=False)
        self.histogram.x_axis.show_value, self.histogram.x_range = percent, (0, 1)
        self.kept = choice("Creature", "Which creature of the generation to follow", KEPT_CREATURES)
        self.kept.setPlaceholderText("Picked")
        self.levels = choice("Level", "Which of this run's levels to watch", {})
        self.levels.setMinimumContentsLength(11)
        self.levels.setPlaceholderText("Another level")
        self.levels.hide()
        tip = "Race the champions of several generations as ghosts"
        self.race = action(owner, "Race champions", tip, self._toggle_race, icon="flag-checkered", checkable=True)
        self.heat = action(owner, "Deaths", "Show where creatures die", self._show_deaths, icon="fire", checkable=True)
        self.heat.setChecked(True)
        self._listed_levels: tuple[Level, ...] = ()
        self._line_up: LineUp | None = None
        self._reached = 1.0  # as the results last showed it
        self._results_timer = QTimer(self, singleShot=True, interval=_RESULTS_MS)
        self._results_timer.timeout.connect(self._show_results)

        self.kept.activated.connect(lambda: state.follow_kept(self.kept.currentData()))
        self.levels.activated.connect(lambda index: state.visit(state.levels[index]))
        self.ranks.picked.connect(state.pick_rank)
        self.minimap.moved.connect(self.replay.look_at)
        self.replay.view_changed.connect(self.minimap.set_viewport)
        state.changed.connect(self._show_state)
        state.ticked.connect(self._show_tick)

    def close(self) -> None:
        self._results_timer.stop()
        self.advice.close_down()

    def _toggle_race(self) -> None:
        self._state.set_races(self.race.isChecked())

    def _show_state(self) -> None:
        state = self._state
        self.race.setChecked(state.races)
        self.kept.setCurrentIndex(-1 if state.has_pick else self.kept.findData(state.kept))
        self._show_levels()
        if state.line_up is not self._line_up:
            self._line_up = state.line_up
            self.minimap.set_level(state.line_up.level)
            self._show_deaths()
            self._show_ranks()
            self._show_results_soon()

    def _reached_now(self) -> float:
        """The share of the level whose results can be shown."""
        scene, state = self.replay.scene, self._state
        if not state.is_in_suspense:
            return 1
        return min(int(scene.body(state.tick)["x"]) / scene.level.finish, 1) if scene else 0

    def _show_results_soon(self) -> None:
        if not self._results_timer.isActive():
            self._results_timer.start()

    def _show_results(self) -> None:
        self._reached = self._reached_now()
        self.ranks.show_reached(self._reached)
        self._show_deaths()
        self._show_histogram()

    def _show_tick(self) -> None:
        if self._reached != self._reached_now():
            self._show_results_soon()
        if self.replay.isVisible():
            self.minimap.set_marker(self.replay.cube[:2] if self.replay.scene else None, STAR)

    def _show_levels(self) -> None:
        state = self._state
        if state.levels is not self._listed_levels:
            self._listed_levels, trained = state.levels, len(state.levels) - state.settings.held_out
            with QSignalBlocker(self.levels):
                self.levels.clear()
                self.levels.addItems(
                    [each.name + " (unseen)" * (at >= trained) for at, each in enumerate(state.levels)]
                )
        self.levels.setCurrentIndex(-1 if state.place is None else state.place)
        self.levels.setVisible(len(state.levels) > 1 or state.place is None)

    def _show_deaths(self) -> None:
        self.replay.shows_heat = self.heat.isChecked()
        self.replay.update()
        scene = self.replay.scene
        deaths = scene.deaths if scene and self.heat.isChecked() else None
        if scene and deaths is not None:
            deaths = deaths[deaths <= self._reached_now() * scene.level.finish]
        self.minimap.set_deaths(deaths)

    def _show_ranks(self) -> None:
        state, shown = self._state, self._state.shown
        if shown.row is None:
            self.ranks.show_generation(None, "The creatures line up here after Start.")
        elif not shown.run.description.has_population:
            self.ranks.show_generation(None)  # The panel is put away for such a run.
        elif state.venue is Venue.CHANGED:
            self.ranks.show_generation(None, "The level has changed. The next generation is ranked on it.")
        else:
            empty = "Of this generation, the best, median and worst are kept. Choose above the level."
            self.ranks.show_generation(shown, empty)
        self.ranks.show_reached(self._reached_now())
        self.ranks.mark(state.rank)
        notes = _SLIPS * self.ranks.counts_slips + _FAMILIES * self.ranks.has_families
        self.legend.setText(_FATES + _DOUBTS * self.ranks.may_have_doubts + notes)

    def _show_histogram(self) -> None:
        entry = self._state.shown.entry
        if entry is None or "sample_progress" not in entry.dtype.names or self._state.venue is Venue.CHANGED:
            self.histogram.clear()
            return
        shares = entry["sample_progress"]
        counts, edges = np.histogram(shares[shares <= self._reached], _BINS, (0, 1))
        places, heights, width = edges[:-1] + 0.5 / _BINS, counts / len(shares), 0.85 / _BINS
        shown = self._state.shown
        if counts[-1] and shown.row is not None and shown.run.doubt_in(shown.row):
            self.histogram.bars(_UNSURE, theme.MUTED, places[-1:], heights[-1:], width)
            places, heights = places[:-1], heights[:-1]
        else:
            self.histogram.remove(_UNSURE)
        self.histogram.bars("_share", theme.CYAN, places, heights, width)
