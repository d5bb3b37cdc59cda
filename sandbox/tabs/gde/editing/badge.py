"""The solver's verdict in a few words."""

from collections.abc import Sequence

from sandbox.games.gde.playtest.rating import Rating, difficulty_of, rating_of
from sandbox.games.gde.playtest.wording import stars_text
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.solving import WIDEST_WINDOW, Window
from sandbox.games.gde.solver.verdict import IMPOSSIBLE, NOT_FOUND, UNKNOWN, Verdict
from sandbox.games.gde.wording import FINE_TIMING, NEEDS_EVERY_TICK, duration_text
from sandbox.ui import theme
from sandbox.ui.status_button import StatusButton

_LOSSES = {
    IMPOSSIBLE: (theme.RED, "close-circle", "No way of pressing the button reaches the finish."),
    NOT_FOUND: (theme.GOLD, "help-circle", "The solver gave up before it had tried everything, so there may be a way."),
    UNKNOWN: (theme.GOLD, "help-circle", "The answer may hang on something that Dash cannot play as the game does."),
}


def ending_text(verdict: Verdict) -> str:
    """What stands in the level where a path that does not win ends."""
    if verdict.doubt:
        return f"Can't tell past here, because of {verdict.doubt.cause}"
    return "Nobody gets past here" if verdict.outcome == IMPOSSIBLE else "No way found past here"


def tightest_text(verdict: Verdict) -> str:
    """It is a spot and not a jump, since letting go can be the tight part."""
    if verdict.needs_every_tick:
        return FINE_TIMING
    if not (window := verdict.tightest):
        return "Its timing was not measured" if verdict.path.jumps else "No jump is needed"
    return f"Tightest spot: {_window_text(verdict, window)}"


def _quick_rating(verdict: Verdict) -> Rating | None:
    """A path whose windows are still to be measured takes too long to rate on the window's thread."""
    return rating_of(verdict) if verdict.windows or not verdict.path.jumps else None


def summary(verdict: Verdict, rating: Rating | None = None) -> tuple[str, str]:
    """A headline and a detail."""
    if verdict.winnable:
        rating = rating or _quick_rating(verdict)
        return f"Winnable · {stars_text(rating.stars)}" if rating else "Winnable", tightest_text(verdict)
    if verdict.doubt:
        return difficulty_of(verdict), f"Sure of the first {int(100 * verdict.doubt.share)}%"
    furthest = f"{100 * verdict.furthest_x // verdict.level.finish}%"
    detail = f"Nobody gets past {furthest}" if verdict.outcome == IMPOSSIBLE else f"The best try ends at {furthest}"
    return difficulty_of(verdict), detail


def _window_text(verdict: Verdict, window: Window) -> str:
    seconds = duration_text(window.ticks / rules_of(verdict.level).ticks_per_second)
    return f"{seconds} or more" if window.ticks >= WIDEST_WINDOW else seconds


class Badge(StatusButton):
    def __init__(self) -> None:
        super().__init__(196)
        self.show_waiting()

    def show_waiting(self, is_winnable: bool = False) -> None:
        if is_winnable:
            tip = "The solver has found a way to the finish, and is looking for one with more room to spare."
            self.say("Winnable", "Looking for a gentler path…", theme.GREEN, "check-circle", tip)
        else:
            tip = "The solver is looking for a way through this level."
            self.say("Checking…", "Looking for a way through", theme.MUTED, "timer-sand", tip)

    def show_verdict(self, verdict: Verdict, rating: Rating | None = None, flaws: Sequence[str] = ()) -> None:
        """The play-tester's `rating` and `flaws` come after the verdict."""
        headline, detail = summary(verdict, rating)
        if not verdict.winnable:
            colour, symbol, tip = _LOSSES[verdict.outcome]
            tip += (
                f" {verdict.doubt.text}. Click to see where."
                if verdict.doubt
                else " Click to see where the best try ends."
            )
        else:
            colour, symbol, tip = theme.GREEN, "check-circle", "The solver has found a way to the finish."
            if rating:
                tip += f" The play-tester rates it {rating.word}."
            if flaws and not verdict.needs_every_tick:
                detail = flaws[0] if len(flaws) == 1 else f"{len(flaws)} things to look at"
                tip += f" {detail}. Click to see."
            elif verdict.needs_every_tick:
                tip += f" {NEEDS_EVERY_TICK}"
            elif window := verdict.tightest:
                tip += f" Its tightest spot leaves {_window_text(verdict, window)} to act in. Click to see it."
            if verdict.unsupported:
                tip += " The way keeps clear of all that Dash cannot play."
        self.say(headline, detail, colour, symbol, tip)
