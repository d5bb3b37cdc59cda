import random

import pytest

from sandbox.storage.preferences import finish_remembering, recall, remember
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
