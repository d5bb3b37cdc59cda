"""What can be done with a run, as actions. The Run menu aims them at the open run, and the list at its own."""

import functools
import importlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, Protocol

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QMenu, QWidget

from sandbox import games
from sandbox.state.family import FamilyLine
from sandbox.state.run_state import RunState
from sandbox.storage.errors import UserError
from sandbox.training.runs import exports
from sandbox.training.snapshot import Snapshot
from sandbox.ui.dialogs import ask_for_text, ask_to_save, confirm, open_next_in
from sandbox.ui.film.dialog import offer_film
from sandbox.ui.history_plot import Chart
from sandbox.ui.notices import complain, inform
from sandbox.ui.pictures import GIF_KINDS, PICTURE_KINDS, save_gif, write_picture
from sandbox.ui.runs.compare_dialog import CompareDialog
from sandbox.ui.runs.details import DetailsDialog
from sandbox.ui.runs.family_dialog import FamilyDialog
from sandbox.ui.runs.fork_dialog import ForkDialog
from sandbox.ui.runs.grouping import name_of
from sandbox.ui.runs.plot_sheet import draw_plots
from sandbox.ui.runs.run_files import RunFiles
from sandbox.ui.runs.sweep_dialog import SweepDialog
from sandbox.ui.session import Session
from sandbox.ui.tasks import Progress, with_progress
from sandbox.ui.widgets import action

Save = Callable[[Path, Snapshot], object]

_TYPICAL_FRAMES = 400
_ENCODING = 0.9  # where the progress bar stands once a GIF is drawn
_TRASHED_UNASKED = 10
_COPY_FOLDER = "run_folder"  # The usual one is often that of the levels.


class Host(Protocol):
    """What the list of runs needs of its tab."""

    session: Session
    charts: tuple[Chart, ...]

    @property
    def state(self) -> RunState: ...

    def replay_frames(self, snapshot: Snapshot) -> Iterator[QImage]: ...

    def level_choices(self) -> dict[str, Callable[[], Any]]: ...

    def new_run(self) -> None: ...

    def open_run(self, path: Path) -> None: ...


class RunCommands(QObject):
    def __init__(self, owner: QWidget, host: Host, kept: RunFiles, targets: Callable[[], list[Path]]) -> None:
        """Compare and Move to trash take all of `targets`, and the others its first."""
        super().__init__(owner)
        self._owner, self._host, self._kept, self._targets = owner, host, kept, targets
        self.fork = self._action(
            "Fork…", "Go on from now or from earlier, with other settings", self._fork, "source-fork"
        )
        self.compare = action(owner, "Compare…", "Put several runs on one plot", self._compare, icon="chart-multiple")
        tip = "Does a setting help? Try several values, on several seeds"
        self.sweep = self._action("Sweep…", tip, self._sweep, "tune-variant", needs_start=False)
        tip = "The run's settings, and the log of what you did to it"
        self.details = self._action("Details…", tip, self._details, "text-box-outline", needs_start=False)
        tip = "Give the run a name to find it by"
        self.rename = self._action("Rename…", tip, self._rename, "pencil-outline", needs_start=False)
        self.duplicate = self._action(
            "Duplicate", "Keep a copy of the run as it is now", self._duplicate, "content-copy"
        )
        self.trash = action(owner, "Move to trash", "The trash can give it back", self._trash, icon="trash-can-outline")
        tip = "One file with everything inside, which opens on any computer"
        self.save_copy = self._action("Save a copy…", tip, self._save_copy)
        tip = "A row for each kept generation"
        self.history = self._saving("History as CSV…", tip, exports.HISTORY_KINDS, self._quietly(exports.save_history))
        self.plots = self._saving("Plots as PNG or SVG…", "All plots in one picture", PICTURE_KINDS, self._save_plots)
        self.replay = self._saving("GIF…", "A short film without sound", GIF_KINDS, self._save_replay)
        manifest = games.GAMES.get(kept.game.name)
        self._exports: Any = importlib.import_module(manifest.exports) if manifest and manifest.has_film else None
        self.film = self._action("Film…", "How this run learnt, as a video with sound", self._make_film, "movie-open")
        self.film.setVisible(bool(self._exports))
        tip = "The champion's ancestors, each with what was new in it"
        self.family = self._action("Family line…", tip, self._show_family, "family-tree")
        self.family.setVisible(hasattr(self._exports, "family_line"))
        kinds = kept.game.description.champion_kinds
        text, tip = f"Champion as {' or '.join(kinds.values())}…", "The best network, for use in your own programs"
        self.champion = self._saving(text, tip, None, self._quietly(exports.save_champion))
        self.champion.setVisible(bool(kinds))
        self.share = QMenu("Share", owner, toolTipsVisible=True)
        self.share.addActions([self.film, self.replay, self.plots, self.history, self.champion])
        self.listed: list[QAction | None] = [
            *(self.fork, self.compare, self.sweep, self.family, None),
            *(self.details, self.rename, self.duplicate, self.trash, None),
            *(self.save_copy, self.share.menuAction()),
        ]

    def _action(self, text: str, tip: str, run: Save, icon: str = "", needs_start: bool = True) -> QAction:
        """`run` gets the target's path and snapshot, once that is loaded."""

        def loaded(path: Path, snapshot: Snapshot) -> None:
            try:
                run(path, exports.require_started(snapshot) if needs_start else snapshot)
            except UserError as error:
                inform(self._owner, str(error))

        def trigger() -> None:
            path = self._targets()[0]
            self._kept.with_run(path, functools.partial(loaded, path))

        return action(self._owner, text, tip, trigger, icon=icon)

    def _saving(self, text: str, tip: str, kinds: Mapping[str, str] | None, save: Save) -> QAction:
        """Without `kinds`, it offers those of the run's champion, which depend on its learner."""

        def ask(_: Path, run: Snapshot) -> None:
            offered = dict(kinds or run.description.champion_kinds)
            ask_to_save(self._owner, text.rstrip("…"), run.title, offered, lambda path: save(path, run))

        return self._action(text, tip, ask)

    def _save_copy(self, _: Path, run: Snapshot) -> None:
        def save(path: Path) -> None:
            open_next_in(path.parent)
            self._write(path, lambda: exports.save_copy(path, run))

        ask_to_save(self._owner, "Save a copy", name_of(run), dict(exports.RUN_KINDS), save, _COPY_FOLDER)

    def _quietly(self, save: Save) -> Save:
        return lambda path, run: self._write(path, lambda: save(path, run))

    def _write(self, path: Path, work: Callable[[], object]) -> None:
        self._host.session.files.submit(work, lambda _: self._confirm(path))

    def _confirm(self, path: Path) -> None:
        inform(self._owner, f"Saved {path}", stays=self._host.session.is_failing)

    def _save_plots(self, path: Path, run: Snapshot) -> None:
        try:
            drawn = draw_plots(path, self._host.charts, run)
        except UserError as error:
            complain(self._owner, str(error))
        else:
            self._write(path, lambda: write_picture(path, drawn))

    def _save_replay(self, path: Path, run: Snapshot) -> None:
        def frames(progress: Progress) -> Iterator[QImage]:
            for done, frame in enumerate(self._host.replay_frames(run)):
                progress(done / (done + _TYPICAL_FRAMES))  # how many will come is not known
                yield frame

        def work(progress: Progress) -> None:
            save_gif(path, frames(progress), check_wanted=lambda: progress(_ENCODING))

        with_progress(self._owner, "Drawing the replay…", work, lambda _: self._confirm(path))

    def _make_film(self, _: Path, run: Snapshot) -> None:
        director = self._exports.FilmDirector
        offer_film(self._owner, run.title, lambda progress: director(run, progress).shots(), director.song_for(run))

    def _show_family(self, path: Path, run: Snapshot) -> None:
        def show(line: FamilyLine) -> None:
            if self._host.session.path == path:
                dialog = FamilyDialog(self._owner, line, self._host.state.show_ancestor)
                self._host.session.replaced.connect(dialog.close)
                dialog.show()

        self._host.session.open(run, path)  # its ancestors replay in the tab
        with_progress(self._owner, "Tracing the family…", functools.partial(self._exports.family_line, run), show)

    def _fork(self, _: Path, run: Snapshot) -> None:
        ForkDialog(self._owner, self._host.session, run, self._host.level_choices()).open()

    def _compare(self) -> None:
        self._host.session.save()
        self._kept.refresh()
        CompareDialog(self._owner, self._kept, self._targets()).show()

    def _sweep(self, _: Path, run: Snapshot) -> None:
        SweepDialog(self._owner, Snapshot(run.game, run.settings, run.levels)).show()

    def _details(self, path: Path, run: Snapshot) -> None:
        DetailsDialog(self._owner, run, path).show()

    def _rename(self, path: Path, run: Snapshot) -> None:
        ask_for_text(
            self._owner, "Rename", "A name for this run", run.title, functools.partial(self._kept.rename, path)
        )

    def _duplicate(self, path: Path, _: Snapshot) -> None:
        self._kept.duplicate(path)

    def _trash(self) -> None:
        paths = self._targets()
        if len(paths) > _TRASHED_UNASKED:
            question = f"Move {len(paths):,} runs to the trash?"
            confirm(self._owner, "Move to trash", question, "Move to trash", lambda: self._trash_all(paths))
        else:
            self._trash_all(paths)

    def _trash_all(self, paths: list[Path]) -> None:
        session = self._host.session
        if session.path in paths:
            session.save()
            if session.path not in session.unsaved and paths == [session.path] and not session.path.exists():
                inform(self._owner, "This run is not kept yet, so there is nothing to remove.")
                return
            self._host.new_run()
        self._kept.trash(paths)
