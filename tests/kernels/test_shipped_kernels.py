"""Kernels that were compiled in one folder, and are loaded in another with an empty cache, as the bundle does."""

import os
import shutil
import subprocess
import sys

import pytest

from sandbox.kernels import kernel_cache, toolchain

pytestmark = pytest.mark.skipif(
    not (toolchain.usable_families() and toolchain.takes_shortcut(toolchain.version_of("numba"))),
    reason="none are shipped for this processor or this numba",
)

PROGRAM = """
import sys
from pathlib import Path
from sandbox.kernels import kernel_cache, toolchain

here = Path(__file__).parent
kernel_cache.SHIPPED = here / "compiled"
if "old processor" in sys.argv:
    toolchain.processor = lambda: "flags : sse2 avx"

from constants import FACTOR
from sandbox.kernels.decorators import kernel

@kernel
def scale(number):
    return FACTOR * number

print(kernel_cache.is_filled(here), scale(1.5 if "fraction" in sys.argv else 21), bool(scale.stats.cache_hits))
if "seal" in sys.argv:
    kernel_cache.seal(here)
"""
LOADED, COMPILED = "True 42 True", "False 42 False"


def start(app, cache, *arguments, **variables):
    environment = os.environ | {"NEUROCADE_CACHE": str(cache)} | variables
    return subprocess.check_output(
        [sys.executable, "-B", app / "game.py", *arguments], env=environment, text=True
    ).strip()


def build(folder, family, compiled_for=None):
    (app := folder / "app").mkdir()
    (app / "game.py").write_text(PROGRAM)
    (app / "constants.py").write_text("FACTOR = 2")
    switches = {"NUMBA_CPU_NAME": compiled_for or family.name, "NUMBA_CPU_FEATURES": family.extras}
    assert start(app, folder / "cache", "seal", **switches) == COMPILED
    kernel_cache.ship(folder / "cache", family, app / "compiled")
    return app


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("build"), toolchain.FAMILIES[-1])


@pytest.fixture
def app(built, tmp_path):
    return shutil.copytree(built, tmp_path / "moved" / "app", copy_function=shutil.copy)


def contents(folder):
    return {file: file.is_file() and file.read_bytes() for file in folder.rglob("*")}


def test_they_load_after_a_move_even_where_no_cache_can_be_written(app, tmp_path):
    (tmp_path / "blocked").touch()
    assert start(app, tmp_path / "blocked" / "cache") == LOADED


def test_they_do_not_name_the_builders_folder(built):
    assert not any(bytes(built) in file.read_bytes() for file in built.rglob("*.nb[ci]"))


def test_what_they_lack_goes_into_the_users_cache(app, tmp_path):
    before = contents(app)
    assert [start(app, tmp_path / "cache", "fraction") for _ in range(2)] == ["True 3.0 False", "True 3.0 True"]
    assert contents(app) == before


def test_an_older_processor_compiles_its_own(app, tmp_path):
    assert start(app, tmp_path / "cache", "old processor") == COMPILED


def test_numbas_switches_are_obeyed(app, tmp_path):
    assert start(app, tmp_path / "cache", NUMBA_BOUNDSCHECK="1") == COMPILED


def test_edited_sources_are_compiled(app, tmp_path):
    (app / "constants.py").write_text("FACTOR = 10")
    assert start(app, tmp_path / "cache") == "False 210 False"


def test_damaged_ones_are_passed_over_and_left_alone(app, tmp_path):
    [file] = app.rglob("*.nbc")
    file.write_bytes(file.read_bytes()[:300] + bytes(200) + file.read_bytes()[500:])
    before = contents(app)
    assert start(app, tmp_path / "cache") == COMPILED and contents(app) == before


def test_the_best_that_this_processor_can_run_load(tmp_path):
    assert start(build(tmp_path, toolchain.usable_families()[0]), tmp_path / "empty") == LOADED


def test_code_for_another_processor_is_never_loaded(tmp_path):
    assert start(build(tmp_path, toolchain.FAMILIES[-1], "x86-64-v2"), tmp_path / "empty").endswith("42 False")
