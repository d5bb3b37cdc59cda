"""What is said to be in the trash is there, and anything else is still where it was."""

import ctypes
import subprocess
import sys
from types import SimpleNamespace

import pytest

from neurocade import GdeLevel
from sandbox.storage import trash
from sandbox.storage.errors import UserError
from sandbox.storage.trash import move_to_trash


@pytest.fixture
def file(tmp_path):
    (tmp_path / "work").write_bytes(b"old")
    return tmp_path / "work"


@pytest.fixture
def no_recycle_bin(monkeypatch):
    """Wine has none, so there the refusal is Qt's own. Elsewhere this acts as such a Windows drive would."""
    if not under_wine():
        monkeypatch.setattr(trash, "_send_to_trash", trash._recycle)
        monkeypatch.setattr("PySide6.QtCore.QFile", lambda name: SimpleNamespace(moveToTrash=lambda: False))


def under_wine():
    return sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")


def test_without_a_recycle_bin_the_file_stays(file, no_recycle_bin):
    with pytest.raises(UserError, match=r"no Recycle Bin.*left as it is"):
        move_to_trash(file)
    assert file.read_bytes() == b"old"


def test_without_a_recycle_bin_a_program_replaces_nothing(tmp_path, no_recycle_bin, capsys):
    level = tmp_path / "mine.gdat"
    GdeLevel.load("First Jump").save(level)
    old = level.read_bytes()
    with pytest.raises(UserError, match="no Recycle Bin"):
        GdeLevel.load("Neon Run").save(level, overwrite=True)
    assert level.read_bytes() == old and list(tmp_path.iterdir()) == [level]
    assert "in the trash" not in capsys.readouterr().err


def test_a_missing_file_is_not_blamed_on_the_recycle_bin(tmp_path, no_recycle_bin):
    with pytest.raises(UserError, match="Could not move") as refusal:
        move_to_trash(tmp_path / "gone")
    assert isinstance(refusal.value.__cause__, FileNotFoundError)


@pytest.mark.skipif(sys.platform != "win32", reason="other systems move a file that is open")
def test_an_open_file_is_not_blamed_on_the_recycle_bin(file):
    with file.open("rb"), pytest.raises(UserError, match="Could not move") as refusal:
        move_to_trash(file)
    assert isinstance(refusal.value.__cause__, PermissionError) and file.read_bytes() == b"old"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's trash can be pointed at a scratch folder")
@pytest.mark.parametrize(("move", "loads_qt"), [("move_to_trash", False), ("_recycle", True)])
def test_both_ways_reach_a_real_trash_and_only_that_of_windows_loads_qt(file, home, monkeypatch, move, loads_qt):
    monkeypatch.setenv("HOME", str(home.parent))  # or a scratch folder on another disk would use that disk's trash
    program = f"""
import pathlib, sys
from sandbox.storage import trash
trash.{move}(pathlib.Path(sys.argv[1]))
print("PySide6" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program, file], text=True) == f"{loads_qt}\n"
    assert not file.exists() and (home.parent / "Trash/files/work").read_bytes() == b"old"
