import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from editors.level.camera import ZOOM_STEP
from editors.level.canvas import Canvas
from sandbox.tabs.gde.colours import level_colours
from sandbox.tabs.gde.editing.commands import EditorCommands

PLAIN, CTRL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier
WHEEL, FINGERS = Qt.ScrollPhase.NoScrollPhase, Qt.ScrollPhase.ScrollUpdate


@pytest.fixture
def canvas(qtbot):
    canvas = Canvas(level_colours())
    qtbot.addWidget(canvas)
    canvas.look(canvas.opening_view())
    return canvas


def scroll(canvas, turn, pixels, keys, phase):
    at, buttons = QPointF(200, 100), Qt.MouseButton.NoButton
    QApplication.sendEvent(canvas, QWheelEvent(at, at, QPoint(*pixels), QPoint(*turn), buttons, keys, phase, False))


@pytest.mark.parametrize(("keys", "phase"), [(PLAIN, WHEEL), (CTRL, WHEEL), (CTRL, FINGERS)])
def test_small_deltas_add_up_to_one_notch_though_the_fingers_drift(canvas, keys, phase):
    before = canvas.view.scale
    for done in range(1, 41):
        scroll(canvas, (done % 2, 3), (0, 0), keys, phase)
        assert canvas.view.scale == pytest.approx(before * ZOOM_STEP ** (done / 40))


@pytest.mark.parametrize(("pixels", "moved"), [((-4, 0), 4), ((0, 0), 8)])
def test_two_fingers_pan_with_or_without_pixel_deltas(canvas, pixels, moved):
    before = canvas.view
    scroll(canvas, (-8, 0), pixels, PLAIN, FINGERS)
    assert (canvas.view.left - before.left) * before.scale == pytest.approx(moved)


def test_the_toolbar_and_the_canvas_fit_a_small_window(canvas, qtbot):
    toolbar = EditorCommands(canvas, list, list, list).toolbar()
    qtbot.addWidget(toolbar)
    assert toolbar.minimumSizeHint().width() <= 480
    assert canvas.minimumWidth() <= 400 and canvas.minimumHeight() <= 150


def test_a_wide_canvas_opens_on_a_longer_stretch_but_keeps_one_that_was_chosen(canvas):
    def stretch_at(width):
        canvas.resize(width, 600)
        return canvas.view.right - canvas.view.left

    canvas.show()
    narrow = stretch_at(800)
    assert stretch_at(1800) > 1.5 * narrow and stretch_at(800) == narrow
    canvas.pan(QPointF(-50, 0))
    assert stretch_at(1800) == pytest.approx(narrow)
