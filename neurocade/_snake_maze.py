"""A board for Snake. It needs no numba."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

from levels.bundled_mazes import IDEAS, find_maze
from levels.maze import MAX_SIDE, MIN_SIDE, Maze
from levels.maze_generator import generate_maze
from levels.maze_text import maze_text, parse_maze
from levels.maze_traps import trap_warning
from neurocade._arguments import PathName, path_of, seed_of, several, shown, text_of, whole
from sandbox.scripting.console import warn
from sandbox.scripting.overwriting import MAZE, check_level_file, replacing_through_trash
from sandbox.storage.atomic import write_atomically


class SnakeMaze:
    """A board with walls. It never changes, and `print` draws it.

    `SnakeMaze(rows)` builds one from text, or from a list of lines: # is a wall, . is a free cell, and one of > < ^ v
    is the snake's head. Without a head, the snake starts in the middle.
    """

    def __init__(self, rows: str | Iterable[str], *, name: str = "Untitled") -> None:
        if isinstance(rows, Path) or (isinstance(rows, str) and "\n" not in rows):
            raise TypeError("SnakeMaze(...) builds a maze from rows. SnakeMaze.load(...) reads a file or a name.")
        lines = several(rows)
        for line in lines:
            if not isinstance(line, str):
                raise TypeError(f'Each row of a maze is one piece of text, such as "..##..", not {shown(line)}.')
        self._maze = _warned_of(parse_maze("\n".join(lines).encode(), str(name)))

    @classmethod
    def load(cls, source: PathName) -> Self:
        """The maze in a text file, or the bundled maze of that name."""
        return cls._of(_warned_of(find_maze(text_of(source, "a maze, or its name or file"))))

    @classmethod
    def generate(cls, seed: int = 1) -> Self:
        """A square maze of 10 to 16 cells a side, without dead ends."""
        return cls._of(generate_maze(seed_of(seed)))

    @classmethod
    def empty(cls, width: int, height: int) -> Self:
        """An open board."""
        sides = whole("width", width, MIN_SIDE, MAX_SIDE), whole("height", height, MIN_SIDE, MAX_SIDE)
        return cls._of(Maze.open_board(*sides))

    @staticmethod
    def bundled() -> list[str]:
        """The names of the mazes that come with Neurocade, easiest first."""
        return list(IDEAS)

    @property
    def name(self) -> str:
        return self._maze.name

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height."""
        return self._maze.size

    @property
    def walls(self) -> frozenset[tuple[int, int]]:
        """Each as (x, y), from (0, 0) at the top left."""
        return self._maze.walls

    def save(self, path: PathName, *, overwrite: bool = False) -> Path:
        """Writes a `.maze` file. Another maze's file raises FileExistsError, or with `overwrite` goes to the trash."""
        file = path_of(path)
        check_level_file(file, MAZE, overwrite)
        with replacing_through_trash(file) as draft:
            write_atomically(draft, str(self).encode(errors="replace"))
        return file

    def __str__(self) -> str:
        return maze_text(self._maze)

    def __repr__(self) -> str:
        return f"<SnakeMaze {self.name!r}: {self._maze.width} x {self._maze.height}, {len(self.walls):,} walls>"

    @classmethod
    def _of(cls, maze: Maze) -> Self:
        made = cls.__new__(cls)
        made._maze = maze
        return made


def as_maze(maze: SnakeMaze | PathName) -> Maze:
    return (maze if isinstance(maze, SnakeMaze) else SnakeMaze.load(maze))._maze


def _warned_of(maze: Maze) -> Maze:
    if warning := trap_warning(maze):
        warn(warning)
    return maze
