"""Runs the benchmarks, each with an empty data folder. See bench.py."""

import importlib
import os
import sys
import tempfile
from pathlib import Path

if sys.platform == "linux" and not os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

missed = 0
for file in sorted(Path(__file__).parent.glob("bench_*.py")):
    module = importlib.import_module(f"tests.benchmarks.{file.stem}")
    for name, benchmark in list(vars(module).items()):
        title = f"{file.stem.removeprefix('bench_')}.{name.removeprefix('bench_')}"
        if name.startswith("bench_") and any(word in title for word in sys.argv[1:] or [""]):
            print(f"\n{title}", flush=True)
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
                os.environ["NEUROCADE_HOME"] = home
                for figure in benchmark():
                    value = f"{figure.value:,.0f}" if abs(figure.value) >= 1000 else f"{figure.value:.4g}"
                    print(f"  {figure.name:<78}{value:>12} {figure.unit:<4} {figure.verdict}", flush=True)
                    missed += "MISSED" in figure.verdict
print(f"\n{missed} targets missed")
