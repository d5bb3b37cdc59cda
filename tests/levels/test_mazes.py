import random
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from levels.bundled_mazes import IDEAS, bundled_mazes, find_maze
from levels.errors import LevelError
from levels.maze import DIRECTIONS, Maze
from levels.maze_generator import generate_maze, generate_mazes
from levels.maze_text import maze_text, parse_maze, read_maze, retitled_maze_file
from levels.maze_traps import pocket_cells, trap_warning, unreachable_cells

ROWS = ["#.....", "......", "...v..", "......", "..##.."]
CLEAN = Maze("file", 6, 5, frozenset({(0, 0), (2, 4), (3, 4)}), (3, 2), 1)


def parsed(*lines):
    return parse_maze("\n".join(lines).encode(), "file")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("\n".join(ROWS), "file"),
        ("\ufeff" + "\r\n".join(ROWS) + "\r\n", "file"),
        ("\n\n" + " \t\n\n  ".join(ROWS) + "\n\n", "file"),
        ("My maze, v2\n=====\n" + "\r".join(ROWS), "My maze, v2"),
        ("####### Big one #######\n" + "\n".join(ROWS) + "\n\nA note.", "Big one"),
        ("\n".join(" ".join(row) for row in ROWS), "file"),
        ("\n".join(ROWS).replace("...", "…").replace("v", "V"), "file"),
    ],
)
def test_typed_mazes_read_alike(text, name):
    assert parse_maze(text.encode(), "file") == CLEAN.renamed(name)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["Title", "", "#....", *ROWS[1:]], "Line 3 has 5 cells, but line 4 has 6"),
        (["#..x..", *ROWS[1:]], "Line 1, column 4, has 'x'"),
        ([*ROWS, "XXXXXX"], "Line 6, column 1"),
        ([*ROWS, "#    #"], "Line 6, column 2, has a space"),
        (["...#..", *ROWS[1:]], "Line 1: The start is blocked.*column 4"),
        (["......", "......", "...#..", "......", "......"], "Line 3: The start is blocked.*marks its head"),
        ([".>....", *["......"] * 4], "Line 1: .*outside the maze"),
        ([*ROWS, "...>.."], "Line 6 has a second head"),
        (ROWS[:3], "5 to 40 cells"),
        (["#####", "#####", "#..>#", "#####", "#####"], "no free cell"),
        (["hello"], "no rows"),
        (["." * 200_000], "bytes"),
    ],
)
def test_a_bad_maze_gives_the_line_and_the_cause(lines, cause):
    with pytest.raises(LevelError, match=cause):
        parsed(*lines)


@given(st.text(min_size=1) | st.text('#.-= av"\\', min_size=1))
@example("#1 - maze -")
@example("two\nlines")
@example("long " * 40)
@example('Titled "#1"')
def test_every_title_comes_back(name):
    maze = CLEAN.renamed(name)
    assert parsed(maze_text(maze)) == maze
    for top in ("####### Big one #######", 'Titled "#2"', "Plain"):
        assert parse_maze(retitled_maze_file("\n".join([top, *ROWS]).encode(), name), "file") == maze


def test_only_a_title_that_needs_quotes_has_them():
    assert maze_text(CLEAN.renamed("Plain")).startswith("Plain\n")
    assert parsed('Titled "Plain"', *ROWS).name == 'Titled "Plain"'
    assert parsed("#1 - maze -", *ROWS).name == "1 - maze"
    assert parsed(maze_text(CLEAN.renamed(""))) == CLEAN


def test_traps_are_found():
    maze = parsed(".#....", "##....", "....>.", "...###", "......")
    assert unreachable_cells(maze) == {(0, 0)}
    assert pocket_cells(maze) >= {(3, 4), (4, 4), (5, 4)} and "column 1 of row 1" in trap_warning(maze)


def test_no_one_cell_cuts_what_is_not_marked():
    def joined(cells):
        found = [min(cells)]
        for x, y in found:
            found += [near for a, b in DIRECTIONS if (near := (x + a, y + b)) in cells and near not in found]
        return len(found) == len(cells)

    chance, board = random.Random(1), Maze.open_board(7, 6)
    for _ in range(40):
        maze = replace(board, walls=frozenset(chance.sample(sorted(board.free_cells() - set(board.body)), 8)))
        reached = maze.free_cells() - unreachable_cells(maze)
        main = reached - pocket_cells(maze)
        assert joined(reached) and all(joined(main - {cell}) for cell in main)
        assert (main == reached) == all(joined(reached - {cell}) for cell in reached)


def test_bundled_and_generated_mazes_have_no_traps():
    assert [maze.name for maze in bundled_mazes()] == list(IDEAS) and find_maze("ring_road").name == "Ring Road"
    mazes = (*bundled_mazes(), *generate_mazes(60, 2), generate_maze(1, (5, 5)), generate_maze(1, (40, 40)))
    assert not any(map(trap_warning, mazes)) and len({(maze.walls, maze.head) for maze in mazes}) == len(mazes)
    assert generate_mazes(3, 2) == mazes[8:11]


def test_the_sample_mazes(shared):
    mazes = [read_maze(path) for path in (shared / "snake" / "mazes").glob("*.txt")]
    assert [maze.name for maze in mazes if pocket_cells(maze)] == ["rubble12-pocket"]
