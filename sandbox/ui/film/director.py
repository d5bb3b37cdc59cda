"""Turns the story of a run into shots. Each game has a director of its own, who knows how it looks and sounds."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from sandbox.state.rewinding import Rewinder
from sandbox.state.shown import ShownGeneration
from sandbox.storage.errors import UserError
from sandbox.training.learners.settings import has_general_learner
from sandbox.training.snapshot import Snapshot
from sandbox.training.standing import score_text
from sandbox.ui.film.arc import Beat, ShotRole, arc_of
from sandbox.ui.film.shots import FilmSong, Shot, Statistic, Take

PAY_OFF_SECONDS = 5.0
_TITLE_SECONDS = 3.2
SHOT_SECONDS = {ShotRole.BLUNDERS: 4.0, ShotRole.STEP: 3.4, ShotRole.STALL: 5.5, ShotRole.BREAKTHROUGH: 4.5}


def title_shot(take: Take, headline: str, subtitle: str) -> Shot:
    poster = replace(take, highlight=take.seconds / 2, reading=None, cues=())
    return Shot(ShotRole.TITLE, poster, headline, subtitle, _TITLE_SECONDS)


class Director(ABC):
    """A subclass makes the takes. The words have plain defaults, which hold for any game and any learner."""

    def __init__(self, run: Snapshot, progress: Callable[[float], object] = lambda done: None) -> None:
        """An exception from `progress` stops the work."""
        self.run = run
        self.history = run.history
        self.arc = arc_of(run.history, bool(run.history["won"][run.history.champion_row]))
        self.is_general = has_general_learner(run.settings)
        self.has_population = run.description.has_population
        self._progress = progress
        self._done = 0.0

    def shots(self) -> list[Shot]:
        """Makes every shot that the run has to offer, in order. This trains parts of it again, so it is slow."""
        verdict = self.verdict()
        rewinder = Rewinder(self.run, self.check_wanted)
        story: list[Shot] = []
        for number, beat in enumerate(self.arc):
            self._done = number / (len(self.arc) + 1)
            self.check_wanted()
            shown = rewinder.shown(beat.row) if self.has_population else ShownGeneration(self.run, beat.row)
            story += self.tell(beat, shown)
        *extras, finale = self.ending(ShownGeneration(self.run, self.history.champion_row))
        # Sites show the first picture as a thumbnail, and the middle of the story gives nothing away.
        middle = [shot for shot in story if shot.score is not None][len(self.arc) // 2].take
        title = title_shot(middle, self.headline(), self.subtitle())
        pay_off = Shot(ShotRole.PAY_OFF, finale.take, self.outcome(), verdict, PAY_OFF_SECONDS)
        pay_off = replace(pay_off, figures=self.totals(), is_triumph=self.is_triumph())
        return [title, *story, *extras, finale, pay_off]

    @staticmethod
    def song_for(run: Snapshot) -> FilmSong | None:
        """Returns the song that the preview starts with."""
        return None

    def check_wanted(self) -> None:
        self._progress(self._done)

    # The pictures

    @abstractmethod
    def tell(self, beat: Beat, shown: ShownGeneration) -> list[Shot]:
        """Returns the beat's own shot, and any that follow from it."""

    @abstractmethod
    def ending(self, shown: ShownGeneration) -> list[Shot]:
        """Returns any shots that lead up to the champion's whole game, and last of all that game."""

    def shot(self, beat: Beat, take: Take, caption: str = "") -> Shot:
        """Makes a beat's own shot. Without a caption, it gets one that any game could have."""
        title = f"Generation {self.generation(beat.row):,}"
        figures: tuple[Statistic, ...] = ()
        if beat.role is ShotRole.STALL:
            title = f"Generations {beat.generations[0]:,} to {beat.generations[-1]:,}"
            figures = (self.toll(beat.generations) or Statistic(len(beat.generations), "generations"),)
        caption, score = caption or self._plain_caption(beat), float(self.history["score"][beat.row])
        return Shot(beat.role, take, title, caption, SHOT_SECONDS[beat.role], score=score, figures=figures)

    def finale(self, take: Take, caption: str) -> Shot:
        return Shot(
            ShotRole.FINALE,
            take,
            f"Generation {self.generation(self.history.champion_row):,}",
            caption,
            score=self.run.score,
        )

    # The words

    @abstractmethod
    def headline(self) -> str: ...

    def subtitle(self) -> str:
        """Says how it learnt, and names any help that it had."""
        return ""

    def outcome(self) -> str:
        text = self.score(self.history.champion_row)
        return text[0].upper() + text[1:]

    def is_triumph(self) -> bool:
        """A game that cannot be won is celebrated if it was learnt at all."""
        return bool(self.run.score > self.history["score"][self.arc[0].row])

    def toll(self, generations: range) -> Statistic | None:
        """Counts the deaths or the games in those generations, if that can be done."""
        if not self.is_general:
            return None
        so_far = np.r_[0, self.history["generation"]], np.r_[0, self.history["episodes"]]
        before, after = np.interp((generations.start - 1, generations.stop - 1), *so_far)
        return Statistic(round(after - before), "games")

    def totals(self) -> tuple[Statistic, ...]:
        return self.totals_until(self.generation(self.history.champion_row))

    def totals_until(self, last: int, purpose: str = "") -> tuple[Statistic, ...]:
        toll = self.toll(range(self.generation(self.arc[0].row), last))
        noun = "generation" if last == 1 else "generations"
        generations = Statistic(last, f"{noun} {purpose}".strip())
        return (generations, toll) if toll and toll.amount else (generations,)

    def generation(self, row: int) -> int:
        return int(self.history["generation"][row])

    def score(self, row: int) -> str:
        return score_text(self.run, row)

    def steps_before(self, beat: Beat) -> int:
        return sum(each.role is ShotRole.STEP for each in self.arc[: self.arc.index(beat)])

    def _plain_caption(self, beat: Beat) -> str:
        now = self.score(beat.row)
        if beat.role is ShotRole.STALL:
            return f"For {len(beat.generations):,} generations, the score hardly moves: {now} at best."
        if beat.before is None:
            return f"Where it all starts: {now}."
        then = self.score(beat.before)
        if beat.role is ShotRole.BREAKTHROUGH:
            later = next((each.row for each in self.arc if each.row > beat.row), None)
            if later is None:
                return f"At last it moves again: {now}, up from {then}."
            return (
                f"At last it moves again: {now}. By generation {self.generation(later):,}, it is {self.score(later)}."
            )
        first = self.arc[0].row
        ways = (
            f"The best yet: {now}.",
            f"The old best was {then}. Now it is {now}.",
            f"What began as {self.score(first)} has become {now}.",
            f"Up again, from {then} to {now}.",
        )
        return ways[self.steps_before(beat) % len(ways)]

    def verdict(self) -> str:
        """After an edit or a fork, the film is still of the levels on which the champion was scored, and says so."""
        run = self.run
        if run.is_scored:
            return run.description.champion_caption(run)
        then = run.as_in(run.history.champion_row)
        if then is None:
            raise UserError(
                "This run no longer holds the level that its champion played. Train it for a generation first."
            )
        if then.subject == run.subject:
            return f"Before the latest edit: {run.description.champion_caption(then)}"
        return f"{run.description.champion_caption(then)} It has not been tried on {run.subject}."
