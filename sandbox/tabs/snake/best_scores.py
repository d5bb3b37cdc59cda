"""The most apples that the person has eaten on each board and in each maze."""

import zlib
from collections.abc import Callable

from levels.maze import Maze
from levels.maze_text import maze_text
from sandbox.storage.documents import Format
from sandbox.storage.places import data_folder
from sandbox.storage.preferences import recall
from sandbox.storage.shared_document import SharedDocument

SCORES_FORMAT = Format("Snake best scores", 1)


class BestScores:
    def __init__(self, report: Callable[[Exception], object]) -> None:
        self.document = SharedDocument(data_folder() / "snake scores.json", SCORES_FORMAT, dict[str, int], {}, report)

    def best_in(self, maze: Maze) -> int:
        key = _key(maze)
        older = recall(f"snake/best_{key}", int, 0)  # earlier releases kept it among the preferences
        return max(self.document.content.get(key, 0), older)

    def note(self, maze: Maze, apples: int) -> None:
        key = _key(maze)
        if apples > self.document.content.get(key, 0):
            self.document.change(lambda scores: scores | {key: max(apples, scores.get(key, 0))})


def _key(maze: Maze) -> str:
    size = f"{maze.width}x{maze.height}"
    return f"{size}_{zlib.crc32(maze_text(maze.renamed('')).encode()):08x}" if maze.walls else size
