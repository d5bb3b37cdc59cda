"""All that decides a kernel's machine code, apart from its source. Imports no numba."""

import functools
import importlib.metadata
import itertools
import os
import platform
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from sandbox import __version__

SHORTCUT_TESTED_ON = ("0.68.0", "0.68.1")
PLAIN_SWITCH = "NEUROCADE_PLAIN_NUMBA"

_CPU_INFO = Path("/proc/cpuinfo")
_CPU_FIELDS = ("model", "cpu family", "flags", "Features", "CPU part")
_LINUX_NAMES = {
    **{"lzcnt": "abm", "bmi": "bmi1", "sahf": "lahf_lm", "sse3": "pni", "sse4.1": "sse4_1", "sse4.2": "sse4_2"},
    "avx512vpopcntdq": "avx512_vpopcntdq",
}


class ProcessorFamily(NamedTuple):
    """One that the bundled app has ready-made kernels for. The names are LLVM's."""

    name: str
    extras: str  # as NUMBA_CPU_FEATURES takes them
    needs: str  # every instruction set


_AVX2 = "avx avx2 bmi bmi2 cx16 f16c fma lzcnt movbe popcnt sahf sse3 sse4.1 sse4.2 ssse3 xsave"
_AVX512 = "avx512bw avx512cd avx512dq avx512f avx512vl avx512vpopcntdq"
# The best first. With AVX-512 snakes train a fifth faster, and battles owe half of that to counting bits in vectors.
FAMILIES = (
    ProcessorFamily("x86-64-v4", "+avx512vpopcntdq", f"{_AVX2} {_AVX512}"),
    ProcessorFamily("x86-64-v3", "", _AVX2),
)


def takes_shortcut(numba_version: str) -> bool:
    """Whether kernels compile through `shortcut.py`."""
    return not _wants_plain() and numba_version in SHORTCUT_TESTED_ON


@functools.cache
def description() -> str:
    versions = [__version__, sys.version, *map(version_of, ("numba", "llvmlite", "numpy"))]
    if getattr(sys, "frozen", False):  # the executable holds the modules that are not shipped as source
        program = Path(sys.executable).stat()
        versions.append(f"{program.st_size} {program.st_mtime}")
    return ascii((versions, _numba_switches(), _wants_plain(), platform.machine(), processor()))


@functools.cache
def usable_families() -> list[ProcessorFamily]:
    """Those whose code this processor can run. None, if a switch asks for other machine code."""
    if _wants_plain() or _numba_switches():
        return []
    return [family for family in FAMILIES if _processor_has(family.needs.split())]


def _processor_has(instruction_sets: list[str]) -> bool:
    if sys.platform == "linux":
        return {_LINUX_NAMES.get(name, name) for name in instruction_sets} <= set(processor().split())
    from llvmlite.binding import get_host_cpu_features  # Windows itself does not report all of them

    return all(map(get_host_cpu_features().get, instruction_sets))


def _numba_switches() -> list[tuple[str, str]]:
    return sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))


def _wants_plain() -> bool:
    return os.environ.get(PLAIN_SWITCH, "") not in ("", "0")


def version_of(library: str) -> str:
    try:
        return importlib.metadata.version(library)
    except importlib.metadata.PackageNotFoundError:  # in the bundle, whose executable stands for its libraries
        return "unknown"


def processor() -> str:
    """Its model and instruction sets, from the system: loading LLVM to ask would stall the window for 50 ms."""
    try:
        if sys.platform == "win32":
            return os.environ.get("PROCESSOR_IDENTIFIER", "")
        if sys.platform == "darwin":
            return subprocess.check_output(["/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string"], text=True)
        with _CPU_INFO.open(encoding="latin-1") as lines:
            first_core = itertools.takewhile(str.strip, lines)
            return "".join(line for line in first_core if line.startswith(_CPU_FIELDS))
    except (OSError, subprocess.CalledProcessError):
        return "unknown"
