"""A pytest plug-in that collects the suite's garbage, and reports its peak memory."""

import ctypes
import functools
import gc
import platform
import subprocess
import sys

import pytest

MOST_MEGABYTES = 1500
_MANY_OBJECTS = 100_000
_HAS_GLIBC = platform.libc_ver()[0] == "glibc"
_MOST_ARENAS_OPTION = -8  # M_ARENA_MAX
_BOUNDED_CACHE = type(functools.lru_cache(int))


def pytest_configure():
    if _HAS_GLIBC:  # Otherwise each of the suite's many threads keeps a heap of its own.
        ctypes.CDLL(None).mallopt(_MOST_ARENAS_OPTION, 1)


def pytest_collection_finish(session):
    gc.disable()  # As in the app, only this thread collects: on another one, that could destroy Qt objects, and crash.
    _collect()
    is_whole_suite = session.config.args_source == pytest.Config.ArgsSource.TESTPATHS
    if is_whole_suite and session.items and not session.config.option.collectonly:
        _compile_elsewhere()


def pytest_runtest_logfinish():
    _, middle, old = gc.get_count()
    if old > 10:
        _collect()
    else:
        gc.collect(1 if middle > 10 else 0)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item, nextitem):
    """A window can go only once pytest has let go of the test's fixtures."""
    result = yield
    if "open_window" in item.fixturenames:
        _collect()
    if nextitem and nextitem.path != item.path:
        _forget_levels()
    return result


def pytest_terminal_summary(terminalreporter):
    if sys.platform != "win32":
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
        line = f"Peak memory: {peak:,.0f} MB. The suite should stay under {MOST_MEGABYTES:,} MB."
        terminalreporter.write_line(line, red=peak > MOST_MEGABYTES)


def _collect():
    """A crowd of survivors comes from imports and kernels, which stay for good. Freezing spares scanning them again."""
    gc.collect()
    if len(gc.get_objects()) > _MANY_OBJECTS:
        gc.freeze()


def _forget_levels():
    """The product remembers its last few levels and pictures, which for one file's tests may be very large ones."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("levels.", "editors.", "sandbox.games.gde.", "sandbox.tabs.")):
            for value in vars(module).values():
                if isinstance(value, _BOUNDED_CACHE) and value.cache_parameters()["maxsize"] in range(1, 2000):
                    value.cache_clear()
    if _HAS_GLIBC:  # It keeps what has been freed, unless it is asked.
        ctypes.CDLL(None).malloc_trim(0)


def _compile_elsewhere():
    """The compiler never gives its memory back, so a cold cache is filled by another process."""
    from sandbox import games

    for name in games.GAMES:
        if not games.is_compiled(name):
            subprocess.run([sys.executable, "-m", "sandbox", "compile", name], check=False)
    subprocess.run([sys.executable, "-m", "tests.memory_kit"], check=False)


if __name__ == "__main__":  # These two hold all of Dash's physics, and the app's own warm-up has neither.
    import numpy as np

    from levels.dash.gmd import new_dash_level
    from sandbox.games.gde.batch.environments import GdeEnvironments
    from tests.games.gde.brain.perceptron import SUM, Perceptron

    Perceptron((0.0,) * SUM).play(new_dash_level(""))
    GdeEnvironments([new_dash_level("")], 1).step(np.zeros(1, np.int64))
