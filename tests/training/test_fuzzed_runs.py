import json
import os
import subprocess
import sys
from pathlib import Path

from sandbox.storage.places import cache_folder


def test_no_file_that_opens_leads_a_kernel_out_of_bounds():
    # A cache of their own keeps the slow, checked kernels away from the real ones.
    checked = {"NUMBA_BOUNDSCHECK": "1", "NEUROCADE_CACHE": str(cache_folder() / "bounds-checked")}
    command = [sys.executable, "-m", "tests.training.fuzz_runs", "2", "gde", "snake", "snake-classic"]
    result = subprocess.run(
        command, cwd=Path(__file__).parents[2], env=os.environ | checked, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stderr[-3000:]
    for verdicts in json.loads(result.stdout).values():
        assert verdicts.keys() == {"refused", "used"} and min(verdicts.values()) > 10
