"""The open level's matches in full: each seed, why the level holds out, the rematches and the challenges."""

from functools import partial

from PySide6.QtWidgets import QProgressBar, QWidget

from sandbox.games.gde.stump.budget import SEEDS
from sandbox.games.gde.stump.challenges import CHALLENGES, Challenge
from sandbox.games.gde.stump.match import PLAIN, WITH_LONG_SIGHT, WITH_MEMORY, Opponent
from sandbox.games.gde.stump.reason import Reason, Spot
from sandbox.state.playback import Pace
from sandbox.tabs.gde.state import GdeState, Mode
from sandbox.tabs.gde.stump import records
from sandbox.tabs.gde.stump.matches import LevelMatches, LevelStanding
from sandbox.tabs.gde.stump.pictures import SeedBars, SpotPicture
from sandbox.tabs.gde.stump.wording import HOW_IT_WORKS, generations_text
from sandbox.ui import theme
from sandbox.ui.dialogs import Dialog
from sandbox.ui.widgets import button, column, described, holder, label, panel, row

_OPPONENTS = {
    PLAIN: ("The AI", "Creatures with no memory, which see 8 cells ahead"),
    WITH_MEMORY: ("With memory", "Creatures can grow nodes that remember"),
    WITH_LONG_SIGHT: ("With long sight", "Eyes can look 24 cells ahead"),
}
_HINT = (
    "A creature sees 8 cells ahead and remembers nothing, so try two places that look the same but need opposite "
    "choices."
)
_MOST_WATCHED = 50  # generations; a longer run is shown in Turbo


class StumpDialog(Dialog):
    def __init__(self, owner: QWidget, state: GdeState, matches: LevelMatches) -> None:
        super().__init__(owner, "Stump the AI", (890, 460))
        self._state, self._matches = state, matches
        self._reason: Reason | None = None
        self.title, self.text, self.record = label(role="title"), label(wrap=True), label(role="hint")
        self.pictures: list[SpotPicture] = []
        self._picture_row = row()
        self.rows = {opponent: OpponentRow(opponent, self) for opponent in _OPPONENTS}
        self.challenges = [ChallengeRow(challenge) for challenge in CHALLENGES]
        heading = row(self.title, None, self.record)
        left = column(heading, self.text, (holder(self._picture_row), 1), *self.rows.values())
        self.challenges_heading = label("Challenges", "heading")
        right = panel(self.challenges_heading, *self.challenges, None)
        right.setFixedWidth(236)
        self.fill((row((left, 1), right, gap=14), 1))
        matches.changed.connect(self._refresh)
        matches.ask_for(PLAIN)
        self._refresh()

    def rematch(self, opponent: Opponent) -> None:
        self._matches.ask_for(opponent)

    def watch(self, opponent: Opponent) -> None:
        state, middle = self._state, self._matches.standing.matches[opponent].middle
        self.accept()
        state.set_mode(Mode.EVOLVE)
        state.new_run(opponent.settings(middle.seed), (state.level,))
        state.set_pace(Pace.WATCH if middle.generations <= _MOST_WATCHED else Pace.TURBO)
        state.start()

    def _refresh(self) -> None:
        standing, record = self._matches.standing, self._matches.record
        summary, reason = standing.summary, standing.reasons.get(PLAIN)
        if standing.refusal:
            title = "No match yet"
        elif not summary:
            title = "The AI is trying this level…"
        else:
            title = "You win: the AI is stumped" if summary.is_stumped else f"It lasts {generations_text(summary)}"
        self.title.setText(title)
        opening = f"{standing.refusal.text} " if standing.refusal else ""
        if self._matches.is_paused and standing.wanted:
            opening = "The match waits until you leave Play or Turbo. "
        if reason and summary and summary.is_stumped:
            self.text.setText(f"{opening}{reason.text}")
        else:
            self.text.setText(f"{opening}{HOW_IT_WORKS}\n\n{reason.text + ' ' if reason else ''}{_HINT}")
        self.record.setText(f"This level's record: {record:,}" if record else "")
        if reason is not self._reason:
            self._show_reason(reason)
        for each in self.rows.values():
            each.show_standing(standing)
        counts = records.is_own(standing.level) or not len(standing.level.obstacles)
        self.challenges_heading.setText("Challenges" if counts else "Challenges: build your own")
        for challenge in self.challenges:
            challenge.refresh()

    def _show_reason(self, reason: Reason | None) -> None:
        for picture in self.pictures:
            picture.hide()
            picture.deleteLater()
        self._reason, level = reason, self._matches.standing.level
        self.pictures = [SpotPicture(level, reason, spot) for spot in reason.spots] if reason else []
        for picture in self.pictures:
            picture.clicked.connect(partial(self._edit_at, picture.spot))
            self._picture_row.addWidget(picture)

    def _edit_at(self, spot: Spot) -> None:
        self.accept()
        self._state.edit_at(self._state.level, spot.x, spot.y)


class OpponentRow(QWidget):
    def __init__(self, opponent: Opponent, dialog: StumpDialog) -> None:
        super().__init__()
        self._opponent, (name, tip) = opponent, _OPPONENTS[opponent]
        heading, self.outcome, self._bars = described(label(name), name, tip), label(role="hint"), SeedBars()
        heading.setFont(theme.font(bold=True))
        self.rematch = button("Rematch", f"Let {SEEDS} seeds try again. {tip}.", partial(dialog.rematch, opponent))
        self.watch = button("Watch", "Start a new run with the median seed", partial(dialog.watch, opponent), "play")
        for each in (self.rematch, self.watch):
            each.setFixedWidth(92)
            each.setAutoDefault(False)
        self.setLayout(row((column(heading, self.outcome, gap=0), 1), self._bars, self.rematch, self.watch))

    def show_standing(self, standing: LevelStanding) -> None:
        match, is_wanted = standing.matches.get(self._opponent), self._opponent in standing.wanted
        is_over = bool(match and match.is_over)
        self._bars.show_results(match.results if match else ())
        if match and is_over:
            self.outcome.setText(f"Wins {match.won} of {SEEDS} · {generations_text(records.summary_of(match))}")
        else:
            self.outcome.setText("Trying…" if is_wanted and not standing.refusal else "Not tried")
        self.rematch.setVisible(not is_over and self._opponent != PLAIN)
        self.rematch.setEnabled(not is_wanted and not standing.refusal)
        self.watch.setVisible(is_over or self._opponent == PLAIN)
        self.watch.setEnabled(is_over)


class ChallengeRow(QWidget):
    def __init__(self, challenge: Challenge) -> None:
        super().__init__()
        self._challenge, name, self.progress = challenge, label(challenge.name), label(role="hint")
        name.setFont(theme.font(bold=True))
        self._bar = described(QProgressBar(textVisible=False), challenge.name, "The best of any level that you built")
        self._bar.setFixedHeight(4)
        self._bar.setMaximum(challenge.generations)
        text = label(challenge.text, "hint", wrap=True)
        self.setLayout(column(row(name, None, self.progress), text, self._bar, gap=2))

    def refresh(self) -> None:
        done, goal = records.progress_in(self._challenge), self._challenge.generations
        self._bar.setValue(done)
        self.progress.setText("✓ Met" if done >= goal else f"{done} of {goal}")
