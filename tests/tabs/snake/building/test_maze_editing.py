import random
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from levels.bundled_mazes import bundled_mazes
from levels.maze import Maze
from levels.maze_generator import generate_maze
from sandbox.games.snake.settings import SnakeSettings
from sandbox.state.experiment import Experiment
from sandbox.state.playback import Pace
from sandbox.tabs.snake.building.maze_canvas import findings
from sandbox.tabs.snake.building.maze_dialogs import MazeGeneratorDialog, MazeSizeDialog
from sandbox.tabs.snake.scene import BoardState

RIGHT = Qt.MouseButton.RightButton


def test_painting_the_open_board_makes_a_maze_and_undo_takes_it_back(builder):
    builder.stroke((1, 1), (3, 1))
    assert builder.maze.walls == {(1, 1), (2, 1), (3, 1)} and builder.names == ["Open board copy"]
    assert builder.state.run.levels == (builder.maze,) and builder.state.settings.preset == "maze"
    builder.stroke((2, 1), button=RIGHT)
    assert builder.state.level.walls == {(1, 1), (3, 1)}
    builder.press("Ctrl+Z", "Ctrl+Z")
    assert not builder.state.level.walls
    builder.press("Ctrl+Y")
    assert len(builder.state.level.walls) == 3
    builder.click_level("Open board")
    assert builder.state.levels == () and builder.names == ["Open board copy"]


@pytest.mark.parametrize("changes", [{"breeding": "genetic", "network": "three", "body": False}, {"preset": "classic"}])
def test_a_wall_keeps_the_settings_that_the_user_chose(builder, changes):
    own, notes = SnakeSettings.of(**changes), []
    builder.state.change_settings(own)
    builder.state.noted.connect(notes.append)
    builder.stroke((1, 1))
    assert builder.state.run.levels == (builder.maze,) and builder.state.run.settings == own
    assert len(notes) == 1 and "keeps your settings" in notes[0]


def test_only_an_untouched_default_gives_way_and_a_notice_says_so(builder):
    state, notes = builder.state, []
    state.noted.connect(notes.append)
    builder.stroke((1, 1))
    assert state.settings == SnakeSettings.of("maze") and "has the Maze preset" in notes.pop()
    state.change_settings(SnakeSettings.of("best"))
    state.choose_mazes(bundled_mazes()[:1])
    assert state.settings.preset == "best" and not notes
    state.change_settings(own := SnakeSettings.of("maze", hidden=3))
    builder.click_level("Open board")
    assert (state.levels, state.settings) == ((), own)


def test_a_wall_keeps_an_experiment_and_its_settings(builder):
    experiment = Experiment("snake", "Clones", "Why mutate?", "The diversity.", "kletz")
    builder.state.start_experiment(experiment, ())
    builder.state.pause()
    before = builder.state.settings
    builder.stroke((1, 1))
    assert builder.state.levels and (builder.state.settings, builder.state.experiment) == (before, experiment)


def test_walls_spare_the_snake_and_stay_on_the_board(builder, qtbot):
    qtbot.mouseClick(builder.canvas, Qt.MouseButton.LeftButton, pos=QPoint(3, 100))
    assert not builder.maze.walls
    builder.stroke((0, 5), (12, 5), keys=Qt.KeyboardModifier.ShiftModifier)
    assert builder.maze.walls == {(x, 5) for x in (0, 1, 2, 6, 7, 8, 9)}
    builder.press("R")
    builder.stroke((0, 0), (9, 9))
    assert "no free cell" in builder.notice.message.text() and builder.maze.free_count > 3


def test_mirrors_repeat_painting_and_erasing(builder):
    builder.stroke((1, 2))
    builder.press("X")
    builder.stroke((1, 2))
    assert builder.maze.walls == {(1, 2), (8, 2)}
    builder.click_level("Open board")
    builder.press("Y")
    builder.stroke((0, 1), (1, 1))
    assert builder.maze.walls == {(x, y) for x in (0, 1, 8, 9) for y in (1, 8)}
    builder.stroke((9, 8), button=RIGHT)
    assert builder.maze.walls == {(x, y) for x in (1, 8) for y in (1, 8)}


def test_the_start_is_placed_aimed_and_turned(builder):
    builder.stroke((7, 7))
    builder.press("S")
    for cells, start in (([(3, 3), (3, 1)], ((3, 3), 3)), ([(3, 3)], ((3, 3), 0)), ([(0, 0)], ((0, 0), 2))):
        builder.stroke(*cells)
        assert (builder.state.level.head, builder.state.level.heading) == start
    builder.stroke((7, 7))
    assert builder.maze.head == (0, 0) and "three free cells" in builder.notice.message.text()
    builder.press("Ctrl+Z")
    assert (builder.maze.head, builder.maze.heading, builder.maze.walls) == ((3, 3), 0, {(7, 7)})


def test_traps_are_marked_during_a_stroke(builder):
    def words():
        return [text for text, _ in findings(builder.canvas.maze)]

    def corner():
        return builder.canvas.grab().toImage().pixelColor(builder.canvas.grid.centre(0, 0).toPoint()).name()

    assert words() == ["No traps"]
    builder.stroke((1, 0), release=False)
    assert (words(), corner()) == (["● 1 cell in a pocket"], findings(builder.canvas.maze)[0][1].name())
    builder.press("Esc")
    builder.stroke((1, 0), (0, 1))
    assert (words(), corner()) == (["× 1 cell out of reach"], findings(builder.canvas.maze)[0][1].name())


def test_the_keys_alone_paint_select_move_and_paste(builder):
    builder.press(*["Up"] * 12, *["Right"] * 12, "Return", "Left", "Return")
    assert builder.maze.walls == {(8, 0), (9, 0)}
    builder.press("Ctrl+A", "Right", "Shift+Down", "Ctrl+C", "Esc", "Left", "Left", "Ctrl+V")
    assert builder.maze.walls == {(8, 1), (9, 1), (6, 0), (7, 0)}
    builder.press("Del")
    assert builder.maze.walls == {(8, 1), (9, 1)}


def test_new_generated_and_resized_mazes(builder):
    builder.press("Ctrl+N")
    dialog = builder.dialog(MazeSizeDialog)
    dialog.across.setValue(14)
    builder.finish_dialog(dialog.agree.click)
    assert builder.state.level == Maze.open_board(14, 10, "Untitled")
    builder.press("Ctrl+G")
    dialog = builder.dialog(MazeGeneratorDialog)
    dialog.seed.setValue(7)
    builder.finish_dialog(dialog.agree.click)
    generated = generate_maze(7, (14, 10))
    assert builder.state.level == generated and builder.shop.open_level.entry.path.name == "Generated 7.maze"
    builder.shop.commands.resize.trigger()
    dialog = builder.dialog(MazeSizeDialog)
    dialog.down.setValue(20)
    builder.finish_dialog(dialog.agree.click)
    assert builder.state.level == replace(generated, height=20)
    assert builder.canvas.view.point(0, 0) == builder.canvas.grid.area.bottomLeft()
    builder.press("Ctrl+Z")
    assert builder.state.level == generated


def test_training_goes_on_through_edits_and_a_resize(builder):
    state, session = builder.state, builder.session
    state.set_pace(Pace.TURBO)
    session.until(lambda: state.run.generation)
    builder.stroke((1, 1))
    session.until(lambda: state.snakes)
    assert builder.canvas.live_game().board == (10, 10)
    before = state.run.generation
    builder.canvas.document.replace_maze("Resize", replace(builder.maze, width=13))
    assert builder.canvas.live_game() is None
    session.until(lambda: state.run.generation > before)
    assert state.playback.trains and state.run.levels == (builder.maze,) and builder.maze.size == (13, 10)


def test_the_editor_follows_the_run(builder):
    state = builder.state
    state.change_settings(state.settings.changed(width=7))
    assert builder.maze.size == (7, 10)
    state.choose_mazes(bundled_mazes()[:3])
    builder.click_level("Crossroads")
    builder.stroke(min(builder.maze.walls), button=RIGHT)
    assert [maze.name for maze in state.run.levels] == ["Courtyard", "Colonnade", "Crossroads copy"]
    state.choose_mazes((generate_maze(3),))
    assert builder.maze == generate_maze(3)


def test_any_strokes_can_be_undone_and_redone(builder):
    chance, seen = random.Random(1), [builder.maze]
    for _ in range(80):
        builder.press(chance.choice("BBRESSVXY"))
        cells = [(chance.randrange(10), chance.randrange(10)) for _ in range(chance.randint(1, 2))]
        builder.stroke(*cells, button=chance.choice([Qt.MouseButton.LeftButton] * 2 + [RIGHT]))
        if builder.canvas.document.history.count() == len(seen):
            seen.append(builder.maze)
    assert len(seen) > 30
    for key, mazes in (("Ctrl+Z", seen[-2::-1]), ("Ctrl+Y", seen[1:])):
        for maze in mazes:
            builder.press(key)
            assert builder.state.level.same_as(maze)


def test_the_start_is_only_outlined_while_a_snake_plays(builder):
    canvas = builder.canvas
    start = BoardState.at_start(canvas.maze)

    def green_at(cell):
        return canvas.grab().toImage().pixelColor(canvas.grid.centre(*cell).toPoint()).green()

    solid = green_at(start.body[1])
    canvas.live_game = lambda: replace(start, body=start.body + np.array([0, 3]))
    assert green_at(start.body[1]) < solid / 2 and green_at(start.body[1] + (0, 3)) == pytest.approx(solid, abs=5)
