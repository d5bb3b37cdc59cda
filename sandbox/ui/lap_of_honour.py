"""A run's first win is replayed from its start, and then a card offers what to do next."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from sandbox.sound.effects import Sound
from sandbox.state.playback import FASTEST_HEARD, SPEEDS
from sandbox.state.replay_state import ReplayState
from sandbox.ui import motion
from sandbox.ui.celebration import Celebration
from sandbox.ui.notices import Offer, inform, notice_of
from sandbox.ui.sound import play_sound


class LapOfHonour(Celebration):
    """A game says in `show_win` whether a win earns a lap, and in `celebrate_win` what follows it."""

    rest_ms = 0  # on the winner's last frame, before it runs again behind the card

    def __init__(self, view: QWidget, state: ReplayState) -> None:
        super().__init__(view)
        self._state = state
        self._lap_notice = ""  # It is empty except during the lap.
        self._rest = QTimer(self, singleShot=True, interval=self.rest_ms)
        self._rest.timeout.connect(self._run_again)
        state.won.connect(self.show_win)
        state.opened.connect(self._forget)
        state.changed.connect(self.follow)

    @property
    def is_on_show(self) -> bool:
        """Whether the tab is in the mode that shows the replay."""
        raise NotImplementedError

    @property
    def is_outdated(self) -> bool:
        """Whether the user has moved on from the win."""
        state = self._state
        return state.playback.trains or state.is_pinned or not state.run.won

    def show_win(self) -> None:
        raise NotImplementedError

    def celebrate_win(self) -> None:
        raise NotImplementedError

    def begin_lap(self, notice: str) -> None:
        self._lap_notice = notice
        inform(self, notice, Offer("Skip", "Go straight to what comes next", self.skip_lap))
        self.throw_confetti()
        play_sound(self._canvas, Sound.RECORD)
        self._state.set_playing(True)

    def skip_lap(self) -> None:
        self._state.set_playing(False)

    def follow(self) -> None:
        """The card comes when the lap ends or is paused. Behind it, the winner runs again and again."""
        if self.is_outdated:
            self._forget()
        elif not self.is_on_show:
            self._end_lap()
        elif not self._state.playback.plays:
            if self._lap_notice:
                self._end_lap()
                self.celebrate_win()
            if self.rest_ms:
                self._rest.start()
            else:
                self._run_again()

    def _run_again(self) -> None:
        state = self._state
        is_calm = SPEEDS[state.speed] <= FASTEST_HEARD and not motion.is_reduced()
        has_ended = state.lingered and state.tick >= state.length
        if self.card and self.is_on_show and has_ended and is_calm:
            state.set_playing(True)

    def _end_lap(self) -> None:
        if self._lap_notice and notice_of(self).message.text() == self._lap_notice:
            notice_of(self).hide()
        self._lap_notice = ""

    def _forget(self) -> None:
        self._end_lap()
        self.dismiss()
