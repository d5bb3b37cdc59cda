"""Reading, building, solving and saving levels and mazes."""

import itertools

import numpy as np
import pytest

from levels.bundled import bundled_level
from levels.dash.gmd import new_dash_level, title_in
from levels.dash.pieces import PALETTE
from levels.files import format_level, read_level
from neurocade import GdeLevel, SnakeMaze
from tests.games.gde.doubt_kit import doubts_at

PIECES = [("spike", 8, 0), ("box", 14, 0), ("box", 15, 0), ("hanging_spike", 22, 4)]
ROWS = [".......", "..##...", "..##...", ".......", "...>..."]


@pytest.fixture
def trash(monkeypatch):
    taken = []
    monkeypatch.setattr("send2trash.send2trash", lambda path: (taken.append(path.read_bytes()), path.unlink()))
    return taken


@pytest.mark.parametrize(("rules", "name"), [("classic", "mine.gdat"), ("dash", "mine.gmd")])
def test_a_built_level_is_solved_played_and_saved_as_the_command_line_would(cli, tmp_path, rules, name):
    level = GdeLevel(PIECES, rules=rules, name="mine")
    solution, idle = level.solve(), level.play([])
    assert (solution.verdict, solution.won, idle.won) == ("winnable", True, False) and 0.2 < idle.progress < 0.4
    played = level.play(np.array(solution.jumps))
    assert (played.won, played.progress, played.x) == (True, 1, solution.x) and played.heights.max() > 60
    assert GdeLevel.load(level.save(tmp_path / name)).pieces == level.pieces
    assert cli("gde", "solve", name, "--json").rows[0] | {"seconds": 0} == vars(solution) | {"seconds": 0}


def test_a_dash_level_is_titled_after_its_file_unless_it_was_given_a_name(cli, tmp_path):
    def title(level, name):
        return title_in(level.save(tmp_path / name).read_bytes())

    assert title(GdeLevel(PIECES, rules="dash"), "First.gmd") == "First"
    assert title(GdeLevel(PIECES, rules="dash", name="Given"), "Second.gmd") == "Given"
    second = GdeLevel.load(tmp_path / "Second.gmd")
    assert title(second, "Third.gmd") == "Third"
    (tmp_path / "copies").mkdir()
    assert second.save(tmp_path / "copies" / "Second.gmd").read_bytes() == (tmp_path / "Second.gmd").read_bytes()
    cli("gde", "generate", "--out", "Fourth.gmd", "--length", 40)
    assert title_in((tmp_path / "Fourth.gmd").read_bytes()) == "Fourth"


def test_pieces_lie_in_the_editors_cells(tmp_path):
    assert read_level(GdeLevel(PIECES[:1]).save(tmp_path / "a.gdat")).obstacles.tolist() == [[425, 0, 1]]
    dash = GdeLevel([("yellow_pad", 2, 0), ("yellow_pad", 2, 3, 2), (2, 4.5, 1)], rules="dash")
    records = read_level(dash.save(tmp_path / "a.gmd")).source.records
    assert records == ["1,35,2,75,3,2", "1,35,2,75,3,118,6,180", "1,2,2,150,3,45"]


def test_every_piece_of_the_palette_has_a_name_and_comes_back_as_it_was_placed():
    by_id = [(piece.object_id, 3 * place, 1, place % 4) for place, piece in enumerate(PALETTE)]
    named = GdeLevel(by_id, rules="dash").pieces
    assert [piece[1:] for piece in named] == [piece[1:] for piece in by_id]
    assert len({piece.kind for piece in named if isinstance(piece.kind, str)}) == len(PALETTE)
    assert GdeLevel(named, rules="dash").pieces == named


@pytest.mark.parametrize("name", ["Citadel", "The Gauntlet", "Springboard", "Topsy-Turvy", "Clockwork"])
def test_a_level_built_from_anothers_pieces_plays_like_it(name):
    level = GdeLevel.load(name)
    jumps = level.solve().jumps
    assert name in GdeLevel.bundled(level.rules) and level.length == bundled_level(name).cells
    assert np.array_equal(GdeLevel(level.pieces, rules=level.rules).play(jumps).heights, level.play(jumps).heights)


def test_a_wall_is_impossible():
    assert GdeLevel(("box", 9, row) for row in range(9)).solve().verdict == "impossible"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: GdeLevel([*PIECES, ("spoke", 1, 0)]), "Piece 5 is .*box, spike, hanging_spike, not 'spoke'"),
        (lambda: GdeLevel([("saw", 1, 0)]), "In a classic level"),
        (lambda: GdeLevel(("spike", 1, 0)), "kind, column and row"),
        (lambda: GdeLevel([("spike", "1", 0)]), "column must be a number"),
        (lambda: GdeLevel([("spike", 1, float("nan"))], rules="dash"), "row must be a number"),
        (lambda: GdeLevel([("spike", 1e9, 0)], rules="dash"), "to 40,000"),
        (lambda: GdeLevel([("spike", 1, 0, 1)]), "cannot be turned"),
        (lambda: GdeLevel([(0, 1, 0)], rules="dash"), "object id"),
        (lambda: GdeLevel(itertools.repeat(PIECES[0])), "at most 200,000"),
        (lambda: GdeLevel([], rules="hard"), "classic, dash"),
        (lambda: GdeLevel("Neon Run"), r"GdeLevel\.load"),
        (lambda: GdeLevel.load("Neon Walk"), "neither a file nor a bundled level"),
        (lambda: GdeLevel.load(7), "Expected a level"),
        (lambda: GdeLevel.generate(length=5), "20 to"),
        (lambda: GdeLevel.generate(-1), "seed must be"),
        (lambda: GdeLevel(PIECES).play([1.5]), "integer"),
        (lambda: GdeLevel(PIECES).play([False, True]), "numbers of the ticks"),
        (lambda: GdeLevel(PIECES).play(np.array([0, 0, 1, 0])), "numbers of the ticks.*not 1 or 0"),
        (lambda: GdeLevel(PIECES).play([60, -3]), "no tick -3"),
        (lambda: GdeLevel(PIECES).play(range(10**7 + 1)), "at most 10,000,000"),
        (lambda: SnakeMaze([list(row) for row in ROWS]), "Each row of a maze is one piece of text"),
        (lambda: SnakeMaze(np.zeros((6, 6))), "Each row of a maze is one piece of text"),
        (lambda: SnakeMaze([*ROWS, "..x...."]), "Line 6, column 3"),
        (lambda: SnakeMaze("Pinwheel"), r"SnakeMaze\.load"),
        (lambda: SnakeMaze.empty(4, 10), "width must be a whole number from 5 to 40"),
        (lambda: SnakeMaze.load("Labyrinth"), "Courtyard"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        make()


def test_what_dash_cannot_honour_is_said_once_when_it_is_played(capsys, tmp_path):
    (file := tmp_path / "Hill.gmd").write_bytes(format_level(new_dash_level("Hill", doubts_at(285, 15))))
    level = GdeLevel.load(file)
    assert level.solve().unsupported == {"keyframe trigger": 1}
    through, over = level.play([]), level.play(level.solve().jumps)
    assert (through.won, through.verdict, through.progress) == (False, "unknown", 1) and through.sure_progress < 0.9
    assert (over.won, over.verdict, over.sure_progress) == (True, "won", 1)
    assert capsys.readouterr().err.count("Hill has what Dash cannot honour") == 1


def test_a_mirrored_slope_leads_down_and_keeps_its_name():
    hill = [("gentle_slope", 6, 0, 0), ("block", 8, 0, 0), ("mirrored_gentle_slope", 9, 0, 0), ("red_orb", 14, 3, 0)]
    level = GdeLevel(hill, rules="dash")
    run = level.play([])
    assert level.pieces == hill and run.won and run.heights.max() >= 45 and run.heights[-1] == 15


def test_a_maze_is_built_from_text_or_lines_and_saved(tmp_path):
    maze = SnakeMaze(ROWS, name="Pond")
    assert (maze.size, maze.walls) == ((7, 5), {(2, 1), (3, 1), (2, 2), (3, 2)})
    assert str(SnakeMaze(str(maze))) == str(SnakeMaze.load(maze.save(tmp_path / "a.maze"))) == str(maze)
    assert repr(maze) == "<SnakeMaze 'Pond': 7 x 5, 4 walls>"
    assert [SnakeMaze.load(name).name for name in SnakeMaze.bundled()] == SnakeMaze.bundled()
    assert SnakeMaze.generate(4).walls == SnakeMaze.generate(4).walls != SnakeMaze.generate(5).walls


@pytest.mark.parametrize(
    ("thing", "name"),
    [(GdeLevel(PIECES), "a.gdat"), (GdeLevel(PIECES, rules="dash"), "a.gmd"), (SnakeMaze(ROWS), "a.maze")],
)
def test_saving_never_costs_a_file(tmp_path, trash, thing, name):
    old = thing.save(tmp_path / name).read_bytes()
    with pytest.raises(FileExistsError, match="overwrite=True"):
        thing.save(tmp_path / name)
    (tmp_path / "diary.txt").write_text("Dear diary")
    with pytest.raises(ValueError, match="would overwrite"):
        thing.save(tmp_path / "diary.txt", overwrite=True)
    with pytest.raises(ValueError, match="is a name for a"):
        thing.save(tmp_path / ("b.gmd" if name == "a.gdat" else "b.gdat"))
    assert not trash
    thing.save(tmp_path / name, overwrite=True)
    assert trash == [old] and (tmp_path / "diary.txt").read_text() == "Dear diary"
