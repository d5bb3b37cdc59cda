from PySide6.QtWidgets import QWidget

from sandbox.ui import theme
from sandbox.ui.plot import Plot, short_number
from sandbox.ui.plot_area import Axis, PlotArea


def test_a_label_at_the_very_top_is_not_cut_off(qtbot):
    qtbot.addWidget(parent := QWidget())  # closing a pyqtgraph view itself can crash
    area = PlotArea(parent, Axis(str, 17, 70), Axis(lambda value: "60%", 36, 30))
    area.resize(300, 120)
    parent.show()
    area.box.setRange(xRange=(0, 1), yRange=(0, 1), padding=0)
    image = area.grab().toImage()
    inked = [any(image.pixelColor(x, y) != theme.NIGHT for x in range(30)) for y in range(12)]
    assert any(inked) and not inked[0]


def test_shapes_stand_on_whole_generations(qtbot):
    qtbot.addWidget(plot := Plot("Score", "", "generation"))
    plot.resize(600, 200)
    plot.show()
    plot.line("best", theme.GOLD, [1, 2, 3, 4], [1, 5, 6, 9])
    plot.line("median", theme.CYAN, [1, 2, 3, 4], [0, 1, 4, 4])
    plot.line("lone", theme.PINK, [3], [2])
    places = [point.x() for point, _ in plot.view.shapes()]
    assert len(places) >= 5 and set(places) <= {1, 2, 3, 4}


def test_close_up_each_tick_names_its_own_generation():
    ticks = Axis(short_number, 17, 70, whole_numbers=True).ticks(12_344.5, 12_348.5, 600)
    assert [text for _, text in ticks] == ["12,345", "12,346", "12,347", "12,348"]
