"""Champions of saved runs, your own and friends', meet in duels."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from sandbox.games import find_game, run_header
from sandbox.games.snake.battle.contests import MOST_ENTRANTS, TablePlace, check_entrants, tournament
from sandbox.games.snake.battle.players import BattlePlayer
from sandbox.storage.errors import UserError
from sandbox.training.runfile import RUN_SUFFIX, load_run
from sandbox.training.runs.run_store import KeptRun, kept_runs
from sandbox.training.snapshot import Snapshot
from sandbox.ui.dialogs import Dialog, ask_to_open
from sandbox.ui.file_drops import FileDrops
from sandbox.ui.runs.table import TextTable
from sandbox.ui.tasks import Progress, Worker, with_progress
from sandbox.ui.widgets import button, choice_list, column, holder, label, row, tooltip

DUELS = 400  # for each pair
_TICKED_AT_FIRST = 8
_SEED = 1


class TournamentDialog(Dialog):
    def __init__(self, parent: QWidget, open_run: Snapshot, open_path: Path) -> None:
        """The open run takes part as it is now, which may be newer than its file."""
        super().__init__(parent, "Tournament", (860, 420))
        FileDrops(self, self.add_file)
        self._loaders: dict[Path, Callable[[], Snapshot]] = {}  # in the order of the list
        self._files = Worker(self)
        self.entrants = choice_list("Entrants", "Tick the runs whose champions take part")
        self.entrants.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.entrants.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.table = TextTable(
            "Table", "A draw is worth half a win. The last columns are the score against each place."
        )
        self.status = label(role="hint", wrap=True)
        self.play_button = button("Play", f"Each pair plays {DUELS} duels", self.play, "sword-cross", primary=True)
        add = button("Add a file…", "Enter a friend's run. You can also drop it here.", self._ask_for_file, "plus")
        side = holder(column(label("Entrants", "heading"), (self.entrants, 1), row(add, self.play_button)))
        side.setFixedWidth(270)
        self.fill((row(side, (column(label("Table", "heading"), (self.table, 1), self.status), 1), gap=14), 1))
        self.entrants.itemChanged.connect(self._show_choice)
        if open_run.generation:
            self._enter(open_path, _name(open_run.title, open_run.generation), lambda: open_run)
        self._show_choice()
        self._files.submit(lambda: kept_runs("battle"), self._enter_kept)

    def add_file(self, path: Path) -> None:
        def enter(run: Snapshot) -> None:
            self._enter(path, _name(run.name or path.stem, run.generation), lambda: run)

        self._files.submit(lambda: _entrant(path), enter, self.status.setText)

    def play(self) -> None:
        names = [self.entrants.item(index).text() for index in self._ticked()]
        loaders = [list(self._loaders.values())[index] for index in self._ticked()]

        def work(progress: Progress) -> list[TablePlace]:
            check_entrants(len(loaders))
            return tournament([BattlePlayer.of(load()) for load in loaders], DUELS, _SEED, progress)

        with_progress(self, "The champions are fighting…", work, partial(self._show_table, names))

    def _ask_for_file(self) -> None:
        ask_to_open(self, "Add a battle run", f"Neurocade runs (*{RUN_SUFFIX});;All files (*)", self.add_file)

    def _enter_kept(self, runs: list[KeptRun]) -> None:
        for run in runs:
            if (generation := run.header.present.generation) and run.path.resolve() not in self._loaders:
                is_ticked = self.entrants.count() < _TICKED_AT_FIRST
                self._enter(run.path, _name(run.header.title, generation), partial(_entrant, run.path), is_ticked)

    def _enter(self, path: Path, name: str, load: Callable[[], Snapshot], is_ticked: bool = True) -> None:
        if path.resolve() not in self._loaders:
            self._loaders[path.resolve()] = load
            taken = {self.entrants.item(index).text() for index in range(self.entrants.count())}
            new = QListWidgetItem(f"{name} ({len(taken) + 1})" if name in taken else name, self.entrants)
            new.setToolTip(tooltip(f"{name}\n{path}"))
        item = self.entrants.item(list(self._loaders).index(path.resolve()))
        item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)

    def _ticked(self) -> list[int]:
        count = self.entrants.count()
        return [index for index in range(count) if self.entrants.item(index).checkState() == Qt.CheckState.Checked]

    def _show_choice(self) -> None:
        count = len(self._ticked())
        self.play_button.setEnabled(2 <= count <= MOST_ENTRANTS)
        self.status.setText(
            f"Press Play, and each pair of these {count} champions fights {DUELS} duels."
            if self.play_button.isEnabled()
            else f"Tick from 2 to {MOST_ENTRANTS} runs. Train another with a new seed, or add a friend's file."
        )

    def _show_table(self, names: list[str], places: list[TablePlace]) -> None:
        def cells(line: TablePlace) -> list[str]:
            duels = (line.against.get(other.entrant) for other in places)
            scores = ["–" if each is None else f"{each.points / each.games:.0%}" for each in duels]
            score = f"{line.total.points / line.total.games:.1%}"
            return [str(line.place), names[line.entrant], score, *(f"{each:,}" for each in line.total), *scores]

        headings = ["#", "Run", "Score", "Won", "Drawn", "Lost", *(f"v {each.place}" for each in places)]
        self.table.fill(headings, [cells(each) for each in places])
        winners = [names[each.entrant] for each in places if each.place == 1]
        self.status.setText(f"First place: {' and '.join(winners)}.")


def _name(title: str, generation: int) -> str:
    return f"{title} · gen. {generation:,}"


def _entrant(path: Path) -> Snapshot:
    run_header(path)  # which says what the file is, if it is no run
    run = load_run(path, find_game)
    if run.game.name != "battle":
        raise UserError(f"{path.name} is a run of {run.game.name}. Only battle runs can enter.")
    if not run.generation:
        raise UserError(f"{path.name} has not trained yet, so it has no champion.")
    return run
