import errno
import json
import os
import random
from pathlib import Path
from unittest.mock import Mock

import pytest

from sandbox.storage.preferences import amend, finish_remembering, recall, remember
from tests.run_kit import HOSTILE_NAME


@pytest.mark.parametrize("value", [HOSTILE_NAME, "@Variant(x), y;\n", ["a,b", "C:\\x"], {"seed": 1}, b"\0\xff", 7])
def test_a_value_comes_back_as_it_was(value):
    remember("game/key", value)
    finish_remembering()
    assert recall("game/key", type(value), None) == value


@pytest.mark.parametrize(
    "content",
    [
        random.Random(1).randbytes(3000),
        b'{"kind"',
        b'{"kind":"preferences","version":1,"content":{"speed":"x"}}',
        b"\0" * 99,
    ],
)
def test_a_damaged_file_gives_the_defaults_and_heals(home, content):
    home.mkdir()
    (home / "preferences.json").write_bytes(content)
    assert recall("speed", int, 3) == 3
    remember("speed", 5)
    finish_remembering()
    assert recall("speed", int, 3) == 5


def test_the_first_format_still_opens(home):
    home.mkdir()
    (home / "preferences.json").write_text('{"kind":"preferences","version":1,"content":{"tab":"snake"}}')
    assert recall("tab", str, "") == "snake"


def stored(home):
    return json.loads((home / "preferences.json").read_text())["content"]


@pytest.mark.parametrize("content", ['{"kind"', '{"kind":"preferences","version":2,"content":{"tab":"snake"}}'])
def test_a_damaged_or_newer_file_is_set_aside(home, content):
    home.mkdir()
    (home / "preferences.json").write_text(content)
    remember("speed", 5)
    finish_remembering()
    assert (home / "preferences (set aside).json").read_text() == content and stored(home) == {"speed": 5}


@pytest.mark.parametrize("heals", [False, True])
def test_a_failed_read_loses_no_value(home, monkeypatch, heals):
    remember("recent", ["a", "b"])
    finish_remembering()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", Mock(side_effect=OSError(errno.EIO, "Input/output error")))
        remember("recent", ["c", *recall("recent", list, [])])
        remember("speed", 5)
        if not heals:
            finish_remembering()
    finish_remembering()
    assert stored(home) == {"recent": ["a", "b"], **({"speed": 5} if heals else {})}


def test_what_a_full_disk_refused_is_written_later_and_at_exit(home, monkeypatch, qtbot):
    for run, finish in (("one", lambda: None), ("two", finish_remembering)):
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full := Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
            remember("run", run)
            qtbot.waitUntil(lambda: full.called)
        finish()
        qtbot.waitUntil(lambda run=run: (home / "preferences.json").exists() and stored(home) == {"run": run})


def test_another_copys_later_value_stays(home, qtbot):
    remember("tab", "gde")
    qtbot.waitUntil((home / "preferences.json").exists)
    (home / "preferences.json").write_text('{"kind":"preferences","version":1,"content":{"tab":"snake"}}')
    remember("speed", 5)
    finish_remembering()
    assert stored(home) == {"tab": "snake", "speed": 5}


def test_what_two_copies_add_to_a_list_adds_up(home):
    assert recall("recent", list[str], []) == []
    home.mkdir()
    (home / "preferences.json").write_text('{"kind":"preferences","version":1,"content":{"recent":["theirs"]}}')
    amend("recent", list[str], [], lambda names: ["mine", *names])
    finish_remembering()
    assert stored(home) == {"recent": ["mine", "theirs"]}
