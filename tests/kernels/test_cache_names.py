import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import levels.model
from sandbox import games
from sandbox.kernels import kernel_cache, sources, toolchain

GAMES = Path(games.__file__).parent
KERNEL = "from sandbox.kernels.decorators import kernel\n"


def start_afresh():
    for module in (kernel_cache, sources, toolchain):
        for each in vars(module).values():
            getattr(each, "cache_clear", lambda: None)()


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NEUROCADE_CACHE", str(tmp_path / "cache"))
    start_afresh()
    yield
    start_afresh()


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", newline="")


def reached(package, root):
    files = sources.reachable_from(package)
    return {file.relative_to(root).as_posix() for file in files if file.is_relative_to(root)}


def test_the_level_model_names_gdes_cache():
    assert Path(levels.model.__file__) in sources.reachable_from(GAMES / "gde")


@pytest.mark.parametrize("game", ["gde", "snake", "sorcerai"])
def test_the_interface_names_no_cache(game):
    """The one exception is the plain data in which a brain describes its network."""
    files = set(sources.reachable_from(GAMES / game)) - {GAMES.parents[1] / "editors" / "network" / "graph.py"}
    folders = {part for file in files for part in file.relative_to(GAMES.parents[1]).parts}
    assert "decorators.py" in folders and folders.isdisjoint({"editors", "tabs", "ui", "window", "cli"})


def test_a_subpackage_shares_its_games_cache():
    assert kernel_cache.folder_for(GAMES / "gde" / "rules" / "classic") == kernel_cache.folder_for(GAMES / "gde")


@pytest.mark.parametrize(
    "statement",
    [
        "from archery.data.table import SPEED",
        "from archery.data import table as t",
        "import os, archery.data.table as t  # speeds",
        "from ..data.table import *",
        "from ..data import (\n    other,  # (unused)\n    table,\n)",
        "from archery.data import other, \\\r\n    table",
        "try:\n    from ..data import table\nexcept ImportError:\n    pass",
        "if TYPE_CHECKING:\n    import archery.view\n\nfrom ..data import table",
    ],
)
def test_imports_are_followed_however_they_are_written(tmp_path, statement):
    files = {"__init__.py": "", "view.py": "from .rules import step", "rules/__init__.py": "", "wind.py": ""}
    files |= {"rules/step.py": f"\ufeff{statement}\n{KERNEL}", "data/table.py": "from .. import wind"}
    write(tmp_path / "archery", files)
    found = reached(sources.package_of(tmp_path / "archery" / "rules"), tmp_path / "archery")
    assert found - {"__init__.py"} == {"rules/step.py", "data/table.py", "wind.py"}


def test_an_installed_game_reaches_its_own_files_but_no_library(tmp_path):
    installed = tmp_path / "site-packages"
    write(installed, {"archery/__init__.py": f"import scipy, archery.wind\n{KERNEL}", "archery/wind.py": ""})
    write(installed, {"scipy/__init__.py": ""})
    assert reached(installed / "archery", installed) == {"archery/__init__.py", "archery/wind.py"}


def test_only_an_edit_that_a_kernel_can_reach_empties_the_cache(tmp_path):
    game = tmp_path / "game"
    write(game, {"rules.py": f"import wind\n{KERNEL}", "wind.py": "", "view.py": "import rules"})
    kernel_cache.seal(game)
    for edited, filled in (("view.py", True), ("wind.py", False)):
        write(game, {edited: "EDITED = 1"})
        start_afresh()
        assert kernel_cache.is_filled(game) == filled


@pytest.mark.parametrize("change", ["processor", "numba", "plain", "bounds checks"])
def test_a_cache_sealed_for_other_machine_code_is_not_filled(monkeypatch, change):
    monkeypatch.delenv(toolchain.PLAIN_SWITCH, raising=False)
    monkeypatch.delenv("NUMBA_BOUNDSCHECK", raising=False)
    kernel_cache.seal(GAMES / "snake")
    start_afresh()
    assert kernel_cache.is_filled(GAMES / "snake")
    version_of = toolchain.version_of
    if change == "processor":
        monkeypatch.setattr(toolchain, "processor", lambda: "another")
    elif change == "numba":
        monkeypatch.setattr(toolchain, "version_of", lambda name: "0.1" if name == "numba" else version_of(name))
    else:
        monkeypatch.setenv(toolchain.PLAIN_SWITCH if change == "plain" else "NUMBA_BOUNDSCHECK", "1")
    start_afresh()
    assert not kernel_cache.is_filled(GAMES / "snake")


def test_the_processor_is_known_and_its_description_holds_still():
    assert toolchain.processor() == toolchain.processor() not in ("", "unknown")
    assert "cpu MHz" not in toolchain.processor()


@pytest.mark.parametrize(
    ("lacking", "usable"),
    [("", ["v4", "v3"]), ("avx512vl", ["v3"]), ("avx512vpopcntdq", ["v3"]), ("avx2", []), ("fma", []), ("bmi2", [])],
)
@pytest.mark.parametrize("system", ["linux", "win32"])
def test_shipped_kernels_need_every_instruction_set(monkeypatch, system, lacking, usable):
    """Virtual machines offer odd mixtures."""
    both = "avx avx2 bmi2 cx16 f16c fma movbe popcnt ssse3 xsave avx512f avx512bw avx512cd avx512dq avx512vl"
    linux = f"{both} abm bmi1 lahf_lm pni sse4_1 sse4_2 avx512_vpopcntdq"
    llvm = f"{both} lzcnt bmi sahf sse3 sse4.1 sse4.2 avx512vpopcntdq"
    flags = [name for name in linux.split() if name.replace("_", "") != lacking]
    monkeypatch.setattr(toolchain, "processor", lambda: "flags\t: " + " ".join(flags))
    monkeypatch.setattr(
        "llvmlite.binding.get_host_cpu_features", lambda: {name: name != lacking for name in llvm.split()}
    )
    monkeypatch.setattr(toolchain, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(toolchain, "os", SimpleNamespace(environ={}))
    assert [family.name[-2:] for family in toolchain.usable_families()] == usable


@pytest.mark.skipif(sys.platform != "linux", reason="it compares with what Linux reports")
def test_linux_and_llvm_agree_on_this_processor(monkeypatch):
    from_linux = toolchain.usable_families()
    start_afresh()
    monkeypatch.setattr(toolchain, "sys", SimpleNamespace(platform="win32"))
    assert toolchain.usable_families() == from_linux


def test_naming_a_cache_loads_no_compiler():
    program = "import sys; from sandbox import games; games.is_compiled('gde'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"numba", "llvmlite", "numpy"}.isdisjoint(loaded)
