"""Choosing where snakes train: one maze, many, or the open board."""

import secrets
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QListView, QListWidgetItem, QSpinBox, QWidget

from levels.bundled_mazes import IDEAS
from levels.maze import Maze
from levels.maze_generator import MAX_MAZES, generate_maze, generate_mazes
from levels.maze_text import SUFFIX, read_maze
from sandbox.tabs.snake.building.pictures import maze_picture
from sandbox.tabs.snake.state import SnakeState
from sandbox.ui import theme
from sandbox.ui.dialogs import Dialog, ask_to_open
from sandbox.ui.tasks import Progress, with_progress
from sandbox.ui.widgets import button, choice_list, described, label, row, tooltip

_PICTURE = 104
_MOST_GENERATED = MAX_MAZES // 2  # which leaves room for those in the list


class MazeChooser(Dialog):
    def __init__(self, parent: QWidget, state: SnakeState) -> None:
        super().__init__(parent, "Mazes", (720, 490))
        self._state = state
        self._mazes: list[Maze] = []
        self.gallery = choice_list("Mazes", "Click each maze to train on. Click it again to leave it out.")
        self.gallery.setViewMode(QListView.ViewMode.IconMode)
        self.gallery.setMovement(QListView.Movement.Static)
        self.gallery.setResizeMode(QListView.ResizeMode.Adjust)
        self.gallery.setSelectionMode(QListView.SelectionMode.MultiSelection)
        self.gallery.setIconSize(QSize(_PICTURE, _PICTURE))
        self.gallery.setGridSize(QSize(_PICTURE + 26, _PICTURE + 34))
        self.generated = described(
            QSpinBox(maximum=_MOST_GENERATED, singleStep=50), "Generated mazes", "So many more, made from the seed"
        )
        self.held_back = described(
            QSpinBox(), "Held back", "The last so many are never trained on. They give the unseen score."
        )
        self.summary = label(role="hint")
        self.train = button("Train", "Start a new run. The open one is kept.", self._train, "play", primary=True)
        self.train.setDefault(True)
        self.surprise = button("Generate one", "Add a new maze to the list", self._add_surprise, "dice-5")
        self.from_file = button("Open a file…", "Add a maze that is written as text", self._ask_for_file, "folder-open")
        self.open_board = button("Open board", "Start a new run without walls", self._leave_mazes, "crop-square")
        for each in (self.surprise, self.from_file, self.open_board, self.train):
            self.buttons.addButton(each, self.buttons.ButtonRole.ActionRole)
        numbers = label("Also generate"), self.generated, label("Hold back"), self.held_back
        self.fill((self.gallery, 1), row(*numbers, None, self.summary, gap=theme.PAD))
        for maze in state.maze_choices():
            self.add(maze, maze in state.levels)
        self.gallery.itemSelectionChanged.connect(self._show_count)
        self.generated.valueChanged.connect(self._show_count)
        self.held_back.valueChanged.connect(self._show_count)
        self._show_count()

    def add(self, maze: Maze, is_chosen: bool = True) -> None:
        picture = QPixmap.fromImage(maze_picture(maze, _PICTURE, self.devicePixelRatioF()))
        icon = QIcon(picture)
        icon.addPixmap(picture, QIcon.Mode.Selected)  # Qt would grey it, as if it were left out
        item = QListWidgetItem(icon, maze.name, self.gallery)
        item.setToolTip(tooltip(f"{maze.name}, {maze.width} × {maze.height}. {IDEAS.get(maze.name, '')}"))
        self._mazes.append(maze)
        item.setSelected(is_chosen)
        if is_chosen:
            self.gallery.scrollToItem(item)

    def _chosen(self) -> list[Maze]:
        return [maze for index, maze in enumerate(self._mazes) if self.gallery.item(index).isSelected()]

    def _show_count(self) -> None:
        for index, maze in enumerate(self._mazes):
            item = self.gallery.item(index)
            item.setText(f"✓ {maze.name}" if item.isSelected() else maze.name)
        count = len(self._chosen()) + self.generated.value()
        self.held_back.setMaximum(max(count - 1, 0))
        self.train.setEnabled(count > 0)
        held = self.held_back.value()
        self.summary.setText(
            f"Trains on {count - held:,}, holds back {held:,}" if count else "Click one maze or several"
        )

    def _add_surprise(self) -> None:
        self.add(generate_maze(secrets.randbelow(100_000)))

    def _ask_for_file(self) -> None:
        def read(path: Path) -> None:
            with_progress(self, "Opening the maze…", lambda progress: read_maze(path), self._add_opened)

        ask_to_open(self, "Open a maze", f"Mazes (*{SUFFIX} *.txt);;All files (*)", read)

    def _add_opened(self, maze: Maze) -> None:
        self._state.add_choice(maze)
        self.add(maze)

    def _leave_mazes(self) -> None:
        self._state.choose_mazes(())
        self.accept()

    def _train(self) -> None:
        chosen, count, held = self._chosen(), self.generated.value(), self.held_back.value()
        seed = self._state.settings.seed

        def make(progress: Progress) -> tuple[Maze, ...]:
            return (*chosen, *generate_mazes(count, seed, progress))

        def start(mazes: tuple[Maze, ...]) -> None:
            self._state.choose_mazes(mazes, held)
            self._state.start()
            self.accept()

        with_progress(self, "Making mazes…", make, start)
