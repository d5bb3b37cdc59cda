import os
import subprocess
import sys
from pathlib import Path

FILES = "tests/games/gde/second_rule_set.py", "tests/games/gde/second_rule_set_trains.py"


def test_a_second_rule_set_needs_only_start_step_and_sight(tmp_path):
    """In a process with a cache of its own, so that the product's holds no machine code of a test."""
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *FILES],
        cwd=Path(__file__).parents[3],
        env={**os.environ, "NEUROCADE_CACHE": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 0, result.stdout + result.stderr
