import os

import pytest

from sandbox.storage.atomic import write_atomically
from sandbox.storage.documents import set_aside
from sandbox.storage.errors import UserError
from sandbox.tabs.gde.editing.files import GdeLevelKind
from sandbox.ui.building import files


def hold_open(monkeypatch, times):
    """As Windows behaves while a virus scanner reads the file."""
    refusals = [PermissionError(13, "Access is denied")] * times
    for name in ("replace", "rename"):

        def refuse(*paths, move=getattr(os, name)):  # noqa: B008
            if refusals:
                raise refusals.pop()
            move(*paths)

        monkeypatch.setattr(os, name, refuse)


@pytest.mark.parametrize(
    ("change", "name", "content"),
    [
        (lambda path: write_atomically(path, b"new"), "a.gdat", b"new"),
        (set_aside, "a (set aside).gdat", b"old"),
        (lambda path: files.rename(GdeLevelKind(), path, "b", ""), "b.gdat", b"old"),
    ],
)
def test_a_file_that_is_held_for_a_moment_is_waited_for(tmp_path, monkeypatch, change, name, content):
    (tmp_path / "a.gdat").write_bytes(b"old")
    hold_open(monkeypatch, 3)
    change(tmp_path / "a.gdat")
    assert {each.name: each.read_bytes() for each in tmp_path.iterdir()} == {name: content}


def test_a_file_that_stays_held_is_left_whole(tmp_path, monkeypatch):
    (tmp_path / "a").write_bytes(b"old")
    hold_open(monkeypatch, 1000)
    with pytest.raises(UserError, match="Access is denied"):
        write_atomically(tmp_path / "a", b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]
