"""Runs one creature over the whole library, and shows a card for each level."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap
from PySide6.QtWidgets import QDialogButtonBox, QListView, QListWidget, QListWidgetItem, QWidget

from editors.level.painting.figures import paint_path
from editors.level.painting.scenery import Scenery
from editors.level.viewport import Viewport
from levels.errors import LevelError
from levels.formats import FORMATS
from levels.model import Level
from sandbox.games.gde.description import champion_of, show_doubt, show_progress
from sandbox.games.gde.players import BrainPlayer, GdePlayer
from sandbox.games.gde.rules.trajectory import Trajectory
from sandbox.games.gde.wording import listed
from sandbox.state.shown import ShownGeneration
from sandbox.tabs.gde.colours import level_colours
from sandbox.tabs.gde.figures import paint_corridor, paint_runner, path_of
from sandbox.tabs.gde.line_up import Featured
from sandbox.tabs.gde.state import GdeState
from sandbox.ui import theme
from sandbox.ui.dialogs import Dialog
from sandbox.ui.pictures import painted
from sandbox.ui.tasks import Progress, with_progress
from sandbox.ui.widgets import button, described, label

_CARD = QSize(204, 124)
_SCALE = 0.2


@dataclass(frozen=True)
class Result:
    level: Level
    won: bool
    is_doubtful: bool  # It met something that Dash cannot honour, so it has neither won nor lost.
    was_trained_on: bool
    verdict: str
    card: QImage


def examine(
    player: GdePlayer, library: Sequence[Callable[[], Level]], trained: Sequence[Level], ratio: int, progress: Progress
) -> list[Result]:
    results = []
    for done, load in enumerate(library):
        progress(done / len(library))
        try:
            level = load()
        except (LevelError, OSError):
            continue  # the library already shows it as unreadable
        trajectory = player.play(level)
        was_trained_on = any(map(level.same_as, trained))
        share = trajectory.progress
        doubt = trajectory.doubt
        verdict = show_doubt(doubt.share) if doubt else "Won" if trajectory.won else f"Dies at {show_progress(share)}"
        card = _card(level, trajectory, verdict, "trained on" if was_trained_on else "unseen", ratio)
        results.append(Result(level, trajectory.surely_won, bool(doubt), was_trained_on, verdict, card))
    return results


def open_exam(owner: QWidget, state: GdeState, library: Sequence[Callable[[], Level]], champion: bool = True) -> None:
    """Of the run's champion, or else of the creature on screen."""
    run, shown, on_screen = state.run, state.shown, state.line_up.featured
    if champion and run.generation:
        shown = ShownGeneration(run, run.history.champion_row)
        candidate = Featured(f"The champion, from generation {shown.number:,}", champion_of(run))
    elif on_screen:
        candidate, champion = on_screen, False
    else:
        return

    def show(results: list[Result]) -> None:
        dialog = Exam(owner, candidate.title, results, watch)
        if champion and not is_shown():
            tip = "Let the creature on screen sit the exam instead"
            other = button("Test the one on screen", tip, lambda: open_exam(owner, state, library, champion=False))
            other.clicked.connect(dialog.accept)
            dialog.buttons.addButton(other, QDialogButtonBox.ButtonRole.ActionRole)
        dialog.open()

    def watch(level: Level) -> None:
        if not is_shown():  # it never was, or training has moved on meanwhile
            state.feature(candidate, shown)
        state.watch_on(level)

    def is_shown() -> bool:
        return (featured := state.line_up.featured) is not None and featured.brain == candidate.brain

    player = BrainPlayer(candidate.brain)
    work = partial(examine, player, library, state.levels_trained_on, math.ceil(owner.devicePixelRatio()))
    with_progress(owner, "Sitting the exam…", work, show)


class Exam(Dialog):
    def __init__(self, owner: QWidget, whom: str, results: list[Result], watch: Callable[[Level], object]) -> None:
        super().__init__(owner, "Exam", (910, 630))
        self.results = results
        self.cards = described(QListWidget(), "Results", "Where the creature ended on each level. Click to watch it.")
        self.cards.setViewMode(QListView.ViewMode.IconMode)
        self.cards.setResizeMode(QListView.ResizeMode.Adjust)
        self.cards.setMovement(QListView.Movement.Static)
        self.cards.setIconSize(_CARD)
        self.cards.setGridSize(_CARD + QSize(12, 10))
        for result in results:
            picture = QIcon(QPixmap.fromImage(result.card))
            item = QListWidgetItem(picture, "", self.cards)
            item.setSizeHint(_CARD + QSize(6, 6))
            item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{result.level.name}: {result.verdict}")

        def choose(index: QModelIndex) -> None:
            if self.isVisible():  # a click may also count as an activation
                self.accept()
                watch(results[index.row()].level)

        self.cards.clicked.connect(choose)
        self.cards.activated.connect(choose)
        self.summary = label(tally(results), "title")
        self.whom = label(whom, "heading")
        self.hint = label(f"{_unseen_text(results)} Click a card to watch.", "hint")
        self.fill(self.whom, self.summary, self.hint, (self.cards, 1))


def tally(results: Sequence[Result]) -> str:
    """Each rule set apart, or the Dash levels would hide how well a classic creature does."""
    tallies = []
    for rules, each in FORMATS.items():
        won = [result.won for result in results if result.level.rules == rules]
        tallies.append(f"{sum(won)} of {len(won)} {each.noun}s")
    wins = f"It wins {listed(tallies)}"
    doubtful = sum(result.is_doubtful for result in results)
    return f"{wins}. Can't tell for {doubtful}" if doubtful else wins


def _unseen_text(results: Sequence[Result]) -> str:
    unseen = [result.won for result in results if not result.was_trained_on]
    if len(unseen) == len(results):
        return "It trained on none of them."
    if not unseen:
        return "It trained on all of them."
    return f"That includes {sum(unseen)} of the {len(unseen)} that it never trained on."


def _card(level: Level, trajectory: Trajectory, verdict: str, kind: str, ratio: int) -> QImage:
    width, colour = _CARD.width(), theme.GREEN if trajectory.surely_won else theme.ORANGE
    view = Viewport(
        trajectory.end_x - 0.7 * width / _SCALE, max(int(trajectory.y[-1]) - 220, 0) - 50, _SCALE, width, 82
    )

    def paint(painter: QPainter) -> None:
        painter.setClipRect(view.area)
        Scenery(level_colours()).paint(painter, view, level)
        paint_corridor(painter, view, trajectory, trajectory.ticks)
        paint_path(painter, view, path_of(trajectory), theme.GOLD)
        paint_runner(painter, view, trajectory, trajectory.ticks, theme.GOLD)
        painter.setClipping(False)
        painter.fillRect(QRectF(0, 82, width, 42), theme.SLATE)
        painter.fillRect(QRectF(0, 82, width * min(trajectory.end_x / level.finish, 1), 3), colour)
        text, flags = QRectF(8, 88, width - 16, 32), Qt.AlignmentFlag
        painter.setFont(theme.font(12, True))
        painter.setPen(theme.INK)
        painter.drawText(
            text, flags.AlignTop, painter.fontMetrics().elidedText(level.name, Qt.TextElideMode.ElideRight, 188)
        )
        painter.setPen(colour)
        painter.drawText(text, flags.AlignBottom, f"✓ {verdict}" if trajectory.surely_won else verdict)
        painter.setFont(theme.font(theme.SMALL))
        painter.setPen(theme.MUTED)
        painter.drawText(text, flags.AlignBottom | flags.AlignRight, kind)

    return painted(_CARD, paint, ratio)
