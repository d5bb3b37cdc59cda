import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from sandbox.ui.dialogs import Dialog, ask_to_save


@pytest.fixture
def asked(qtbot):
    """Answers come as GNOME's dialog gives them: the name as typed, and an empty filter."""
    qtbot.addWidget(owner := QWidget())
    owner.chosen = []
    ask_to_save(owner, "Save", "Mine", {".png": "Picture", ".svg": "Drawing"}, owner.chosen.append)
    owner.dialog = owner.findChild(QFileDialog)
    owner.dialog.filterSelected.emit("")
    assert not owner.dialog.defaultSuffix()
    return owner


@pytest.mark.parametrize(("typed", "name"), [("Mine", "Mine.svg"), ("v1.5", "v1.5.svg"), ("Mine.PNG", "Mine.PNG")])
def test_the_chosen_kind_gives_a_missing_suffix(asked, tmp_path, typed, name):
    asked.dialog.selectNameFilter("Drawing (*.svg)")
    asked.dialog.fileSelected.emit(str(tmp_path / typed))
    assert asked.chosen == [tmp_path / name]


@pytest.mark.parametrize("agrees", [False, True])
def test_a_file_that_only_the_suffix_reveals_is_not_replaced_unasked(asked, qtbot, tmp_path, agrees):
    (tmp_path / "Mine.png").touch()
    asked.dialog.fileSelected.emit(str(tmp_path / "Mine"))
    box = asked.findChild(QMessageBox)
    assert not asked.chosen and "Mine.png already exists" in box.text()
    if agrees:
        qtbot.mouseClick(next(each for each in box.buttons() if each.text() == "Replace"), Qt.MouseButton.LeftButton)
    else:
        qtbot.keyClick(box, Qt.Key.Key_Return)
    assert asked.chosen == [tmp_path / "Mine.png"] * agrees


def test_a_dialog_grows_with_a_large_window_unless_it_is_a_small_form(qtbot, monkeypatch):
    monkeypatch.setattr("sandbox.ui.dialogs.fit_to_screen", lambda dialog: False)
    qtbot.addWidget(owner := QWidget())
    owner.resize(1280, 720)
    assert Dialog(owner, "Film", (1000, 620)).width() == 1000
    owner.resize(2560, 1440)
    assert Dialog(film := Dialog(owner, "Film", (1000, 620)), "Within", (1000, 620)).width() == film.width() == 1600
    assert Dialog(owner, "Form", (480, 250)).width() == 480
