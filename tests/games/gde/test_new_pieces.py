"""The guide's two rows, added to a copy of the table of pieces in a fresh process, work everywhere."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from levels import pieces
from levels.errors import LevelError
from levels.model import Level
from sandbox import games

ROOT = Path(__file__).parents[3]
_START = """
import runpy, sys, types, pytest
table = sys.modules["levels.pieces"] = types.ModuleType("levels.pieces")
vars(table).update(runpy.run_path(sys.argv[1]), __name__="levels.pieces")
sys.exit(pytest.main(["-q", "-p", "no:cacheprovider", "tests/games/gde/with_new_pieces.py"]))
"""


def test_one_row_adds_a_piece(tmp_path):
    games.warm_up("gde")
    guide = (ROOT / "docs" / "contributing" / "adding-a-piece.md").read_text("utf-8")
    rows = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    table = tmp_path / "pieces.py"
    table.write_text(Path(pieces.__file__).read_text("utf-8").replace("\n)\n\nKINDS", f"\n{''.join(rows)})\n\nKINDS"))
    result = subprocess.run(
        [sys.executable, "-c", _START, table], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stdout + result.stderr


def test_what_the_physics_could_not_honour_is_refused():
    with pytest.raises(ValueError, match="within its cell"):
        pieces.Hitbox(half_width=26)
    with pytest.raises(ValueError, match="must be a rectangle"):
        pieces.Piece(**{**vars(pieces.PIECES[0]), "hitbox": pieces.Hitbox(pieces.Shape.POINTS_UP)})
    with pytest.raises(LevelError, match="kind of obstacle"):
        Level.of("", [(25, 0, len(pieces.PIECES))])
