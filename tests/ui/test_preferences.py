import random

import pytest

from sandbox.ui.preferences import recall, remember
from tests.run_kit import HOSTILE_NAME


@pytest.mark.parametrize("value", [HOSTILE_NAME, "@Variant(x), y;\n", ["a,b", "C:\\x"], {"seed": 1}, b"\0\xff", 7])
def test_a_value_comes_back_as_it_was(value):
    remember("game/key", value)
    assert recall("game/key", type(value), None) == value


@pytest.mark.parametrize(
    "content", [random.Random(1).randbytes(3000), b"[General\nspeed", b"speed=fast\n", b"speed=1, 2\n", b"\0" * 99]
)
def test_a_damaged_file_gives_the_defaults_and_heals(home, content):
    home.mkdir()
    (home / "preferences.ini").write_bytes(content)
    assert recall("speed", int, 3) == 3
    remember("speed", 5)
    assert b"speed=5" in (home / "preferences.ini").read_bytes()
