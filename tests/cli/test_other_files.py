"""Whatever is asked of a file of another kind, the answer says what it is."""

import pytest

from sandbox.games import game_of_file
from sandbox.storage.errors import UserError


@pytest.mark.parametrize(
    "command",
    [
        ("gde", "solve", "FILE"),
        ("gde", "play", "Neon Run", "--jumps", "FILE"),
        ("gde", "play", "Neon Run", "--run", "FILE"),
        ("snake", "train", "--maze", "FILE"),
        ("resume", "FILE"),
    ],
)
def test_each_command_names_exported_weights(cli, tmp_path, command):
    (tmp_path / "best.json").write_text('{\n "kind": "Neurocade snake",\n "version": 1\n}')
    result = cli(*("best.json" if word == "FILE" else word for word in command), ok=False)
    assert "is a Snake champion's exported weights, not a" in result.stderr


def test_a_dropped_file_that_is_only_named_like_a_run(tmp_path):
    (tmp_path / "a.ncrun").write_bytes(b"\x89PNG")
    with pytest.raises(UserError, match="is a picture, not a Neurocade run"):
        game_of_file(tmp_path / "a.ncrun")
