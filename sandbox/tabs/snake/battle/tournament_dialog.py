"""Champions of saved runs, your own and friends', and bots meet in duels."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from sandbox.games import find_game, run_header
from sandbox.games.bots.file import BOT_SUFFIX, BotFile, is_bot_file
from sandbox.games.snake.battle.contests import MOST_ENTRANTS, Duels, TablePlace, check_entrants, tournament
from sandbox.games.snake.battle.match import Fighter
from sandbox.games.snake.battle.players import BattlePlayer
from sandbox.games.snake.battle.settings import YARDSTICKS
from sandbox.storage.errors import UserError
from sandbox.tabs.snake.battle.champion_line import champion_generation
from sandbox.tabs.snake.battle.duel_dialog import DuelDialog
from sandbox.tabs.snake.battle.short_names import short_names
from sandbox.training.runfile import RUN_SUFFIX, load_run
from sandbox.training.runs.nicknames import nickname
from sandbox.training.runs.run_store import KeptRun, kept_runs
from sandbox.training.snapshot import Snapshot
from sandbox.ui.bots.desk import BotDesk, ask_to_run
from sandbox.ui.dialogs import Dialog, ask_to_open
from sandbox.ui.file_drops import FileDrops
from sandbox.ui.runs.table import TextTable
from sandbox.ui.tasks import Cancelled, Progress, Worker, with_progress
from sandbox.ui.widgets import button, choice_list, column, holder, label, row, tooltip

DUELS = 400  # for each pair
DUELS_WITH_A_FILE = 40  # since Python is far slower
_TICKED_AT_FIRST = 8
_SEED = 1
_HEADINGS = "#", "Entrant", "Score", "Won", "Drawn", "Lost"
_CLICK = "Click a score under “against” to replay those duels."


class _Standings(NamedTuple):
    fighters: list[Fighter]  # by entrant
    places: list[TablePlace]
    duels: dict[tuple[int, int], Duels]


class TournamentDialog(Dialog):
    def __init__(self, parent: QWidget, open_run: Snapshot, open_path: Path, desk: BotDesk[BattlePlayer]) -> None:
        """The open run takes part as it is now, which may be newer than its file."""
        super().__init__(parent, "Tournament", (1020, 420))
        FileDrops(self, self.add_file)
        self._desk = desk
        self._loaders: dict[Path | str, Callable[[], BattlePlayer]] = {}  # in the order of the list
        self._bot_files: set[Path | str] = set()
        self._abandoned = threading.Event()
        self._players: list[BattlePlayer] = []  # of the tournament under way
        self._standings: _Standings | None = None
        self._files = Worker(self)
        self.entrants = choice_list("Entrants", "Tick those that take part. A run enters its champion.")
        self.entrants.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.entrants.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        tip = f"A draw is worth half a win. The last columns are the score against each rival. {_CLICK}"
        self.table = TextTable("Table", tip)
        self.table.cellClicked.connect(self._replay)
        self.table.cellActivated.connect(self._replay)
        self.status = label(role="hint", wrap=True)
        self.play_button = button("Play", "Each pair plays its duels", self.play, "sword-cross", primary=True)
        add = button(
            "Add a file…", "Enter a friend's run, or a bot. You can also drop it here.", self._ask_for_file, "plus"
        )
        side = holder(column(label("Entrants", "heading"), (self.entrants, 1), row(add, self.play_button)))
        side.setFixedWidth(270)
        self.fill((row(side, (column(label("Table", "heading"), (self.table, 1), self.status), 1), gap=14), 1))
        self.entrants.itemChanged.connect(self._show_choice)
        if open_run.generation:
            self._enter(
                open_path,
                _name(open_run.name or nickname(open_run.created), champion_generation(open_run)),
                partial(BattlePlayer.of, open_run),
            )
        if desk.file:
            self._enter_bot(desk.file.path)
        self._show_choice()
        self._files.submit(lambda: kept_runs("battle"), self._enter_kept)

    def add_file(self, path: Path) -> None:
        def enter(run: Snapshot) -> None:
            self._enter(path, _name(run.name or path.stem, champion_generation(run)), partial(BattlePlayer.of, run))

        if is_bot_file(path):
            ask_to_run(self, path, lambda: self._enter_bot(path))
        else:
            self._files.submit(lambda: _entrant(path), enter, self.status.setText)

    def play(self) -> None:
        names = [self.entrants.item(index).text() for index in self._ticked()]
        loaders = [list(self._loaders.values())[index] for index in self._ticked()]
        count, abandoned = self._duel_count(), self._abandoned
        players: list[BattlePlayer] = []
        self._players = players

        def work(progress: Progress) -> _Standings:
            def go_on(fraction: float) -> None:
                if abandoned.is_set():
                    raise Cancelled
                progress(fraction)

            check_entrants(len(loaders))
            duels: dict[tuple[int, int], Duels] = {}
            try:
                players.extend(load() for load in loaders)
                places = tournament(players, count, _SEED, go_on, duels)
            except UserError:
                go_on(1)  # a bot that was stopped has not failed
                raise
            finally:
                for player in players:
                    player.close()
            return _Standings(
                [Fighter(name, "", each) for name, each in zip(names, players, strict=True)], places, duels
            )

        with_progress(self, "The snakes are fighting…", work, self._show_table)

    def done(self, result: int) -> None:
        self._abandoned.set()
        for player in list(self._players):
            player.close()
        super().done(result)

    def _duel_count(self) -> int:
        keys = list(self._loaders)
        return DUELS_WITH_A_FILE if any(keys[index] in self._bot_files for index in self._ticked()) else DUELS

    def _enter_bot(self, path: Path) -> None:
        """It is read anew for each tournament, so that an edit counts."""
        desk = self._desk
        self._bot_files.add(path.resolve())
        self._enter(path, path.name, lambda: desk.player(BotFile.read(path)))

    def _ask_for_file(self) -> None:
        ask_to_open(
            self, "Add an entrant", f"Runs and bots (*{RUN_SUFFIX} *{BOT_SUFFIX});;All files (*)", self.add_file
        )

    def _enter_kept(self, runs: list[KeptRun]) -> None:
        for run in runs:
            if run.header.present.generation and run.path.resolve() not in self._loaders:
                is_ticked = self.entrants.count() < _TICKED_AT_FIRST
                name = run.header.name or nickname(run.header.created)
                generation = run.header.present.champion_generation
                self._enter(run.path, _name(name, generation), partial(_champion_in, run.path), is_ticked)
        lacks_rivals = len(self._ticked()) < 2
        for name in YARDSTICKS:
            self._enter(name, f"{name.capitalize()} · built in", partial(BattlePlayer.of, name), lacks_rivals)

    def _enter(self, path: Path | str, name: str, load: Callable[[], BattlePlayer], is_ticked: bool = True) -> None:
        """A built-in bot has its name in place of a path."""
        key = path.resolve() if isinstance(path, Path) else path
        if key not in self._loaders:
            self._loaders[key] = load
            taken = {self.entrants.item(index).text() for index in range(self.entrants.count())}
            new = QListWidgetItem(f"{name} ({len(taken) + 1})" if name in taken else name, self.entrants)
            new.setToolTip(tooltip(f"{name}\n{path}"))
        item = self.entrants.item(list(self._loaders).index(key))
        item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)

    def _ticked(self) -> list[int]:
        count = self.entrants.count()
        return [index for index in range(count) if self.entrants.item(index).checkState() == Qt.CheckState.Checked]

    def _show_choice(self) -> None:
        count = len(self._ticked())
        self.play_button.setEnabled(2 <= count <= MOST_ENTRANTS)
        self.status.setText(
            f"Press Play, and each pair of these {count} fights {self._duel_count()} duels."
            if self.play_button.isEnabled()
            else f"Tick from 2 to {MOST_ENTRANTS}. Train another with a new seed, or add a friend's file."
        )

    def _show_table(self, standings: _Standings) -> None:
        self._standings = standings
        names, places = [each.name for each in standings.fighters], standings.places

        def cells(line: TablePlace) -> list[str]:
            duels = (line.against.get(other.entrant) for other in places)
            scores = ["–" if each is None else f"{each.points / each.games:.0%}" for each in duels]
            score = f"{line.total.points / line.total.games:.1%}"
            return [str(line.place), names[line.entrant], score, *(f"{each:,}" for each in line.total), *scores]

        rivals = short_names(standings.fighters)
        headings = [*_HEADINGS, *(f"against\n{rivals[each.entrant]}" for each in places)]
        self.table.fill(headings, [cells(each) for each in places])
        winners = [names[each.entrant] for each in places if each.place == 1]
        self.status.setText(f"First place: {' and '.join(winners)}. {_CLICK}")

    def _replay(self, line: int, column_: int) -> None:
        if not self._standings or column_ < len(_HEADINGS) or self.findChild(DuelDialog):
            return
        fighters, places, duels = self._standings
        one, other = sorted(places[each].entrant for each in (line, column_ - len(_HEADINGS)))
        if one != other:
            DuelDialog(self, [fighters[one], fighters[other]], duels[one, other], _SEED).open()


def _name(title: str, generation: int) -> str:
    return f"{title} · gen. {generation:,}"


def _champion_in(path: Path) -> BattlePlayer:
    return BattlePlayer.of(_entrant(path))


def _entrant(path: Path) -> Snapshot:
    run_header(path)  # which says what the file is, if it is no run
    run = load_run(path, find_game)
    if run.game.name != "battle":
        raise UserError(f"{path.name} is a run of {run.game.name}. Only battle runs can enter.")
    if not run.generation:
        raise UserError(f"{path.name} has not trained yet, so it has no champion.")
    return run
