"""Chooses the shots of a GDE run's film."""

import os
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from levels.model import Level
from sandbox.games.gde.brain.kinds import brain_of
from sandbox.games.gde.leaders import best_in
from sandbox.games.gde.playtest.shortcuts import shortcuts_in
from sandbox.games.gde.rules.trajectory import Trajectory
from sandbox.state.shown import ShownGeneration
from sandbox.tabs.gde.evolve.replay_scene import GhostGroup, ReplayScene
from sandbox.tabs.gde.film import captions, rivals
from sandbox.tabs.gde.film.footage import Footage
from sandbox.tabs.gde.film.moments import tick_of_passing, why_shot
from sandbox.tabs.gde.line_up import featured_in, has_moving_parts, line_up
from sandbox.tabs.gde.song.links import link_of
from sandbox.training.learners.reports import learner_name
from sandbox.training.snapshot import Snapshot
from sandbox.training.standing import CANT_TELL
from sandbox.ui.film.arc import Beat, ShotRole
from sandbox.ui.film.director import Director
from sandbox.ui.film.shots import FilmSong, Shot, Statistic

_RIVALS_SECONDS = 4.5
_MOST_SEARCH_SECONDS = 10  # for the route that the builder probably meant
_TRICK_CAPTIONS = "Did the builder mean this? The champion {}.", "And here it {}."
_PURSUIT_GAP = 0.1  # seconds


def song_of(level: Level) -> FilmSong | None:
    """Returns the song that has been chosen for the level, unless its file has gone."""
    link = link_of(level)
    return FilmSong(link.path, link.offset) if link and os.path.isfile(link.path) else None  # noqa: PTH113 (it never raises)


def _levels_of(run: Snapshot) -> tuple[Level, ...]:
    """Returns those on which the champion was trained."""
    then = run.as_in(run.history.champion_row) or run
    return then.levels[: len(then.levels) - then.settings.held_out]


class GdeDirector(Director):
    """A run on several levels is shown on its first. Its score is their mean, so its captions name no place."""

    def __init__(self, run: Snapshot, progress: Callable[[float], object] = lambda done: None) -> None:
        super().__init__(run, progress)
        self._levels = _levels_of(run)
        self._level = self._levels[0]
        self._settings = run.settings_in(self.generation(self.history.champion_row))
        self._footage = Footage(self._level)
        self._steps = captions.StepCaptions()
        self._leading_family = ""  # in the latest shot
        self._has_met_the_rivals = False

    @staticmethod
    def song_for(run: Snapshot) -> FilmSong | None:
        return song_of(_levels_of(run)[0])

    def tell(self, beat: Beat, shown: ShownGeneration) -> list[Shot]:
        scene = line_up(self._level, shown, featured_in(shown, "best", None), races=False).scene
        assert scene
        before = None if beat.before is None else self._attempt_of(beat.before)
        family = rivals.leading_family(shown) if self.has_population else ""
        highlight = None
        if beat.role is ShotRole.BLUNDERS and scene.crowd:
            highlight = int(np.median(scene.crowd.end_ticks))
        elif beat.role is ShotRole.BREAKTHROUGH and before:
            highlight = tick_of_passing(scene.run.trajectory, before)
        shot = self.shot(beat, self._footage.take(scene, highlight), self._caption(beat, scene, before, family))
        self._leading_family = family
        if before and not before.doubt:
            shot = replace(shot, record=before.progress)
        if beat.role is ShotRole.BREAKTHROUGH and highlight:
            return [shot, why_shot(self._footage, scene, highlight)]
        if (
            beat.role is ShotRole.STEP
            and family
            and scene.crowd
            and self._names_places(scene)
            and not self._has_met_the_rivals
        ):
            self._has_met_the_rivals = True
            return [
                replace(shot, role=ShotRole.RIVALS, caption=rivals.standings_text(scene.crowd), seconds=_RIVALS_SECONDS)
            ]
        return [shot]

    def ending(self, shown: ShownGeneration) -> list[Shot]:
        rows = sorted({beat.row for beat in self.arc if beat.role is not ShotRole.STALL} - {shown.row}, reverse=True)
        ghosts = None
        if rows:  # Moving pieces are drawn as they are for the champion, so nobody may then set off later.
            genomes = np.array([best_in(self.run, row) for row in rows])
            ghosts = GhostGroup(self._level, genomes, 0 if has_moving_parts(self._level) else _PURSUIT_GAP)
        names = tuple(f"gen {self.generation(row):,}" for row in rows)
        scene = ReplayScene(self._level, brain_of(best_in(self.run, self.history.champion_row)), ghosts, names)
        run, alone = scene.run.trajectory, ReplayScene(self._level, scene.brain)
        shots = self._tricks(alone)
        if all(beat.role is not ShotRole.BREAKTHROUGH for beat in self.arc):
            hardest = tick_of_passing(run, self._attempt_of(rows[0])) if rows else run.ticks // 2
            shots.append(why_shot(self._footage, alone, hardest or run.ticks // 2))
        is_later_winner = self.is_triumph() and self._first_finish() < shown.number
        caption = captions.finale(run, len(rows), self._first_finish() if is_later_winner else None)
        return [*shots, self.finale(self._footage.take(scene), caption)]

    def headline(self) -> str:
        what = self._level.name if len(self._levels) == 1 else f"{len(self._levels):,} levels"
        return f"AI learns to play {what}"

    def subtitle(self) -> str:
        if self.is_general:
            return f"{learner_name(self.run)} trains one network with one button. No solver helps it."
        if not self.has_population:
            return "One network and one button. A solver teaches it, and has no part in its play."
        help_ = "A solver coaches their training" if self._settings.uses_solver else "No solver helps them"
        return f"{self._settings.population:,} small brains and one button. {help_}."

    def outcome(self) -> str:
        row = self.history.champion_row
        if self.run.doubt_in(row):
            return CANT_TELL
        return "Level complete!" if self.is_triumph() and len(self._levels) == 1 else f"Best: {self.score(row)}"

    def is_triumph(self) -> bool:
        row = self.history.champion_row
        return bool(self.history["won"][row]) and not self.run.doubt_in(row)

    def totals(self) -> tuple[Statistic, ...]:
        """They stop at the first win, as the window's count does. A later champion only wins more simply."""
        if not self.history["won"][self.history.champion_row]:
            return super().totals()
        return self.totals_until(self._first_finish(), "to win" if self.is_triumph() else "")

    def toll(self, generations: range) -> Statistic | None:
        """Until the first win, each creature of each generation dies once."""
        if not self.has_population:
            return super().toll(generations)
        history = self.history
        winners = history["generation"][(history["won"] != 0) & (history["epoch"] == history["epoch"][self.arc[0].row])]
        deadly = range(generations.start, int(winners.min(initial=generations.stop)))
        sizes = {self.run.settings_in(each).population for each in (generations.start, generations.stop)}
        return Statistic(len(deadly) * sizes.pop(), "deaths") if len(self._levels) == len(sizes) == 1 else None

    def _first_finish(self) -> int:
        """Only for a champion that finishes."""
        return self.history.first_win_in(int(self.history["epoch"][self.history.champion_row]))

    def _names_places(self, scene: ReplayScene) -> bool:
        return len(self._levels) == 1 and not scene.run.trajectory.doubt

    def _tricks(self, scene: ReplayScene) -> list[Shot]:
        """The play-tester says what the champion gets away with. Nobody can know what the builder meant."""

        def should_stop() -> bool:
            self.check_wanted()
            return time.monotonic() > deadline

        deadline, run = time.monotonic() + _MOST_SEARCH_SECONDS, scene.run.trajectory
        found = [] if run.doubt else shortcuts_in(run, should_stop)[: len(_TRICK_CAPTIONS)]
        return [
            Shot(ShotRole.TRICK, self._footage.take(scene, each.tick), "A shortcut", caption.format(each.text))
            for each, caption in zip(found, _TRICK_CAPTIONS, strict=False)
        ]

    def _attempt_of(self, row: int) -> Trajectory:
        return brain_of(best_in(self.run, row)).play(self._level).trajectory

    def _caption(self, beat: Beat, scene: ReplayScene, before: Trajectory | None, family: str) -> str:
        run = scene.run.trajectory
        if beat.role is ShotRole.BLUNDERS and not self.has_population:
            return ""
        if beat.role is ShotRole.BLUNDERS:
            return self.run.description.caption(self.run, beat.row) if beat.row else captions.blunders(scene)
        if not self._names_places(scene):
            return ""
        if before is None:
            return captions.stall(run, beat.generations)
        if beat.role is ShotRole.BREAKTHROUGH:
            return captions.breakthrough(run, before, family or ("One of them" if self.has_population else "It"))
        return self._steps.next(scene, before, family if self._leading_family not in (family, "") else "")
