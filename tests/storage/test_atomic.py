import os
import subprocess
import sys

import pytest

from sandbox.storage.atomic import check_writable, sweep_drafts, write_atomically
from sandbox.storage.errors import UserError
from tests.run_kit import fill_disk, make_read_only

WRITER = """
import pathlib, sys
from sandbox.storage.atomic import replacing
with replacing(pathlib.Path(sys.argv[1])) as file:
    file.write(b"half")
    file.flush()
    print(flush=True)
    input()
"""


@pytest.fixture
def file(tmp_path):
    write_atomically(tmp_path / "work", b"old")
    return tmp_path / "work"


def test_a_kill_during_a_save_leaves_the_old_file_and_a_draft_that_is_swept_later(file):
    with subprocess.Popen(
        [sys.executable, "-c", WRITER, file], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as writer:
        writer.stdout.readline()
        writer.kill()
    assert file.read_bytes() == b"old"
    sweep_drafts(file.parent)
    [draft] = set(file.parent.iterdir()) - {file}  # a young one may belong to a save under way
    os.utime(draft, (0, 0))
    sweep_drafts(file.parent)
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(("fault", "cause"), [(fill_disk, "No space left"), (make_read_only, "Permission denied")])
def test_a_failed_save_names_the_cause_and_leaves_only_the_old_file(file, monkeypatch, fault, cause):
    fault(monkeypatch, file.parent)
    with pytest.raises(UserError, match=cause):
        write_atomically(file, b"new")
    assert file.read_bytes() == b"old" and list(file.parent.iterdir()) == [file]


def test_a_read_only_file_is_not_replaced(file, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    with pytest.raises(UserError, match="read-only"):
        write_atomically(file, b"new")


def test_checking_writes_nothing_and_refuses_what_saving_would(file):
    check_writable(file.with_name("new"))
    assert list(file.parent.iterdir()) == [file]
    for impossible in (file.parent, file / "inside", file.with_name("n" * 300)):
        with pytest.raises(UserError, match="Could not save"):
            check_writable(impossible)


@pytest.mark.skipif(os.name != "nt", reason="other systems allow these names")
@pytest.mark.parametrize("name", ["why?.ncrun", "a|b.ncrun", "12:30.ncrun", "work:more"])
def test_checking_refuses_a_name_that_windows_forbids(file, name):
    with pytest.raises(UserError, match="Could not save"):
        check_writable(file.parent / name)
    assert list(file.parent.iterdir()) == [file] and file.read_bytes() == b"old"


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_a_save_goes_through_a_link_and_keeps_the_mode(file):
    file.chmod(0o600)
    link = file.with_name("link")
    link.symlink_to(file)
    write_atomically(link, b"new")
    assert link.is_symlink() and file.read_bytes() == b"new" and file.stat().st_mode & 0o777 == 0o600
