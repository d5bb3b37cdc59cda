import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QWheelEvent

from levels.model import MAX_X, Level
from sandbox.tabs.gde.editing import edit_mode

RIGHT, MIDDLE = Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def test_a_fast_stroke_leaves_no_gaps_and_is_one_step(blank):
    blank.drag((310, 20), (360, 20), (520, 20))
    assert blank.rows == [[x, 0, 0] for x in range(325, 526, 50)]
    assert blank.steps == ["Paint boxes"]
    assert blank.shop.commands.undo.text() == "Undo paint boxes"
    blank.press("Ctrl+Z")
    assert blank.rows == []
    blank.press("Ctrl+Y")
    assert len(blank.rows) == 5 and blank.steps[1:] == ["Undo paint boxes", "Redo paint boxes"]


def test_each_brush_replaces_what_is_in_its_cell_and_the_right_button_erases(blank):
    blank.drag((310, 20), (460, 20))
    blank.press("S")
    blank.drag((360, 20))
    blank.press("H")
    blank.drag((410, 20))
    blank.drag((410, 20))
    blank.drag((460, 20), (600, 20), button=RIGHT)
    assert blank.rows == [[325, 0, 0], [375, 0, 1], [425, 0, 2]]
    assert len(blank.steps) == 4  # painting what is already there is no step


def test_shift_places_off_the_grid(blank):
    blank.drag((312, 90), keys=SHIFT)
    assert blank.rows[0] == pytest.approx([312, 65, 0], abs=2)


def test_eyedropper_and_rectangle(blank):
    blank.press("S")
    blank.drag((310, 20))
    blank.press("B", "I")
    blank.drag((310, 20))
    assert blank.shop.commands.tools[1].isChecked()
    blank.press("R")
    blank.drag((410, 20), (700, 300), (460, 70))
    assert blank.rows == [[325, 0, 1], [425, 0, 1], [425, 50, 1], [475, 0, 1], [475, 50, 1]]
    blank.drag((500, 130), (410, 60), button=RIGHT)
    assert [y for _, y, _ in blank.rows] == [0, 0, 0]


def test_escape_takes_back_a_stroke_under_way(blank):
    blank.drag((310, 20), (460, 20), release=False)
    assert len(blank.canvas.level.obstacles) == 4 and blank.rows == []
    blank.press("Esc")
    blank.qtbot.mouseRelease(blank.canvas, Qt.MouseButton.LeftButton)
    assert len(blank.canvas.level.obstacles) == 0 and not blank.steps


def test_a_selection_is_moved_nudged_flipped_duplicated_and_deleted(blank):
    blank.drag((310, 20), (360, 20))
    blank.press("S")
    blank.drag((310, 70))
    blank.press("V")
    blank.drag((250, 130), (390, 10))
    blank.drag((310, 20), (410, 20))
    assert blank.rows == [[425, 0, 0], [425, 50, 1], [475, 0, 0]]
    blank.press("Down", "Up", "Shift+Right", "X")
    assert blank.rows == [[430, 50, 0], [480, 50, 0], [480, 100, 1]]
    blank.press("Y", "Ctrl+D")
    assert blank.rows == [[430, 100, 0], [480, 50, 2], [480, 100, 0], [530, 100, 0], [580, 50, 2], [580, 100, 0]]
    blank.drag((430, 120), keys=CTRL)
    blank.press("Del")
    assert blank.rows == [[480, 50, 2], [480, 100, 0]]


def test_nudging_through_other_obstacles_harms_none(blank):
    blank.drag((310, 20), (360, 20))
    blank.press("V")
    blank.drag((310, 20))
    blank.press("Right", "Right")
    assert blank.rows == [[375, 0, 0], [425, 0, 0]]


def test_cut_and_paste_between_levels_and_from_a_spreadsheet(blank):
    blank.drag((310, 20), (360, 70))
    blank.press("Ctrl+A", "Ctrl+X", "Ctrl+Shift+N")
    blank.hover(520, 120)
    blank.press("Ctrl+V")
    assert blank.rows == [[525, 100, 0], [575, 150, 0]]
    QGuiApplication.clipboard().setText("X\tY\tTriangle\tFlipped\n25\t0\t1\t0\n")
    blank.hover(720, 20)
    blank.press("Ctrl+V")
    assert blank.rows[-1] == [725, 0, 1]
    QGuiApplication.clipboard().setText("milk, eggs")
    blank.press("Ctrl+V")
    assert "clipboard" in blank.notice.message.text() and len(blank.rows) == 3


def test_columns_shift_the_rest_of_the_level(blank):
    blank.drag((310, 20), (410, 20))
    blank.hover(360, 200)
    blank.press("C")
    assert [x for x, *_ in blank.rows] == [325, 425, 475]
    blank.press("Shift+C", "Shift+C")
    assert [x for x, *_ in blank.rows] == [325, 375]


def test_an_edit_past_a_limit_is_refused_in_words(blank):
    blank.state.visit(Level.of("Long", [(MAX_X, 0, 1)]))
    blank.press("C")
    assert "2,000,000 px" in blank.notice.message.text() and blank.rows == [[MAX_X, 0, 1]]


def test_the_keys_alone_can_paint(blank):
    blank.hover(310, 20)
    blank.press("Return", "Right", "Right", "S", "Return", "Up", "B")
    blank.qtbot.keyPress(blank.canvas, Qt.Key.Key_Right, SHIFT)
    blank.qtbot.keyPress(blank.canvas, Qt.Key.Key_Right, SHIFT)
    blank.qtbot.keyRelease(blank.canvas, Qt.Key.Key_Shift)
    assert blank.rows == [[325, 0, 0], [425, 0, 1], [425, 50, 0], [475, 50, 0], [525, 50, 0]]
    assert len(blank.steps) == 3


def test_zoom_pan_fit_and_undo_move_the_view(start):
    builder = start()
    canvas, spot = builder.canvas, QPointF(300, 250)
    builder.drag((310, 220))
    under, scale = canvas.view.world(spot), canvas.view.scale
    plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    QGuiApplication.sendEvent(canvas, QWheelEvent(spot, spot, QPoint(), QPoint(0, 120), *plain))
    assert canvas.view.scale > scale and canvas.view.world(spot) == pytest.approx(under)
    left = canvas.view.left
    builder.drag((600, 100), (400, 100), button=MIDDLE)
    assert canvas.view.left == pytest.approx(left + 200, abs=2)
    builder.press("End")
    assert not canvas.view.shows(325, 225)
    builder.press("Ctrl+Z")
    assert canvas.view.shows(325, 225)
    builder.press("F")
    assert canvas.view.shows(0, 0) and canvas.view.shows(builder.shop.level.finish, 0)


def test_dragging_past_the_edge_scrolls(blank):
    edge = blank.canvas.view.right
    blank.drag((edge - 100, 20), (edge + 150, 20), release=False)
    blank.qtbot.waitUntil(lambda: blank.canvas.level.obstacles[-1, 0] > edge + 300)
    blank.qtbot.mouseRelease(blank.canvas, Qt.MouseButton.LeftButton)
    assert blank.steps == ["Paint boxes"]


def test_the_verdict_follows_every_edit(blank):
    verdicts = []
    blank.shop.solved.connect(verdicts.append)
    blank.drag((510, 20), (510, 220))
    blank.settle()
    assert blank.shop.badge.headline == "Impossible" and blank.canvas.solution.points[-1, 0] == 480
    assert verdicts[-1].level is blank.shop.level
    blank.drag((510, 220), (510, 70), button=RIGHT)
    blank.settle()
    assert blank.shop.badge.headline == "Winnable · 0.0 stars" and verdicts[-1].winnable
    assert blank.canvas.solution.tightest.right < 525
    blank.press("W")
    assert blank.canvas.solution is None


def test_the_badge_leads_to_the_tightest_jump(start):
    builder = start()
    builder.click_level("Leap of Faith")
    builder.qtbot.mouseClick(builder.shop.badge, Qt.MouseButton.LeftButton)
    assert builder.canvas.view.centre[0] == pytest.approx(builder.shop.verdict.tightest.x)


def test_arc_hitboxes_trail_and_overlay_are_drawn(start, qtbot):
    builder = start()
    builder.settle()
    arc_from = builder.canvas.arc_from
    qtbot.waitUntil(lambda: arc_from(100, 20) is not None)
    assert arc_from(100, 20).succeeds and arc_from(101, 20)  # It stays until the next one is there.
    assert arc_from(220, 20) is None  # That is too far away.
    qtbot.waitUntil(lambda: arc_from(220, 20) is not None)
    assert not arc_from(220, 20).succeeds
    qtbot.waitUntil(lambda: arc_from(220, 110) is None)  # That is too high.
    pictures = [builder.canvas.grab().toImage()]
    for change in (
        lambda: builder.hover(100, 20),
        lambda: builder.press("O"),
        lambda: builder.shop.show_trail(np.column_stack([np.arange(40, 400, 5), np.zeros(72, int)])),
        lambda: builder.canvas.layers.append(lambda painter, view: painter.fillRect(view.cell(300, 300), "white")),
    ):
        change()
        pictures.append(builder.canvas.grab().toImage())
        assert pictures[-1] != pictures[-2]


def test_p_plays_from_the_cursor_but_only_while_the_editor_shows(blank):
    requests = []
    blank.shop.play_requested.connect(lambda *place: requests.append(place))
    blank.hover(250, 120)
    blank.press("P")
    blank.shop.view.hide()
    blank.qtbot.keySequence(blank, "P")
    assert requests == [pytest.approx((250, 120), abs=2)]
    assert not any(command.isEnabled() for command in blank.shop.menus()["Edit"] if command)


def test_a_slow_verdict_waits_until_the_stroke_pauses_or_ends(blank, qtbot, monkeypatch):
    shop, asked, solve = blank.shop, [], edit_mode.solve
    qtbot.waitUntil(lambda: shop.verdict is not None and shop.verdict.level is shop.level)
    monkeypatch.setattr(edit_mode, "_QUICK_VERDICT_SECONDS", 0)
    monkeypatch.setattr(edit_mode, "solve", lambda level, *more, **how: asked.append(level) or solve(level))
    shop._stroke_pause.setInterval(60_000)
    blank.drag(*((x, 275) for x in range(325, 700, 50)), release=False)
    blank.settle()
    assert not asked
    shop._stroke_pause.start(0)
    qtbot.waitUntil(lambda: shop.verdict.level is blank.canvas.level)
    shop._stroke_pause.setInterval(60_000)
    blank.hover(825, 275)
    blank.canvas.finish_stroke()
    qtbot.waitUntil(lambda: shop.verdict.level is shop.level)
    assert [len(level.obstacles) for level in asked] == [8, 11]
