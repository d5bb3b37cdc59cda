"""Celebrates a run's first win with a lap of honour, and then offers what to do next."""

from functools import partial

from levels.bundled import bundled_level, bundled_levels
from sandbox.state.playback import Pace
from sandbox.tabs.gde.state import GdeState, Mode, Venue
from sandbox.training.standing import CANT_TELL
from sandbox.ui.lap_of_honour import LapOfHonour
from sandbox.ui.notices import Offer, inform


class FirstWin(LapOfHonour):
    _state: GdeState

    @property
    def is_on_show(self) -> bool:
        return self._state.mode is Mode.EVOLVE

    @property
    def is_outdated(self) -> bool:
        return super().is_outdated or self._state.venue is Venue.CHANGED

    def show_win(self) -> None:
        state, run = self._state, self._state.run
        what = run.subject
        generation = run.history.first_win_in(run.epoch)
        doubt = run.doubt_in(run.history.champion_row)
        if state.mode is not Mode.EVOLVE or state.pace is Pace.TURBO:
            if doubt:
                inform(self, f"Generation {generation:,} may or may not beat {what}. {doubt.reason}")
            else:
                inform(self, f"Generation {generation:,} reached the finish of {what}.")
                self.throw_confetti()
            if not state.playback.trains:
                state.start()  # whoever is building wants it to go on
            return
        if doubt:
            text = f"{doubt.reason}\nNothing stops generation {generation:,} here, but Geometry Dash might."
            self.show_card(CANT_TELL, text, Offer("Keep going", "Train on: simpler creatures take over", state.start))
            return
        # Watch has hurried through all but the end of this run, so it is now shown whole.
        self.begin_lap(f"Won in generation {generation:,}! Here is the whole run.")

    def celebrate_win(self) -> None:
        state, run = self._state, self._state.run
        what = run.subject
        generation = run.history.first_win_in(run.epoch)
        offers = [Offer("Keep going", "Train on: simpler winners take over", state.start)]
        offers.append(Offer("Play it yourself", "Race the champion", partial(state.set_mode, Mode.PLAY)))
        names = [each.name for each in bundled_levels(run.levels[0].rules)]
        if what in names[:-1]:
            following = names[names.index(what) + 1]
            offers.append(Offer("Next level", f"Evolve on {following}", partial(self._evolve_on, following)))
        self.celebrate(f"Won in generation {generation:,}!", f"This creature reaches the finish of {what}.", *offers)

    def _evolve_on(self, name: str) -> None:
        self._state.new_run(levels=(bundled_level(name),))
        self._state.start()
