"""The decorators that make a function a cached kernel that runs without the GIL.

A constant that a kernel reads belongs in a file that imports this one, or in `settings.py`: only those files
name the cache.
"""

import contextlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.extending import register_jitable

from sandbox.training.kernel_cache import folder_for

Function = TypeVar("Function", bound=Callable[..., Any])

Record = Any
"""One element of a structured array. Kernels read its fields as attributes, which mypy cannot follow."""


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A cache that cannot be read or written costs a compilation, never the program."""

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return super().load_overload(signature, context)
        except Exception:
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(signature, compiled)


def _compiled(function: Function, **options: object) -> Function:
    # Without reference counting a kernel cannot allocate, but handing it arrays costs nothing and it compiles sooner.
    dispatcher = numba.njit(nogil=True, _nrt=False, error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    numba.config.CACHE_DIR = str(folder_for(Path(inspect.getfile(function)).parent))
    with contextlib.suppress(RuntimeError):  # no folder can be written
        dispatcher._cache = _ForgivingCache(function)
    return cast(Function, dispatcher)


def kernel(function: Function) -> Function:
    """Callable from Python and from other kernels. It allocates nothing and returns no array."""
    return _compiled(function)


def vector_kernel(function: Function) -> Function:
    """A kernel whose floating-point sums may be reordered and fused, so that its loops vectorise."""
    return _compiled(function, fastmath={"reassoc", "contract", "nsz", "arcp"})


def inner(function: Function) -> Function:
    """A part of kernels, compiled into those that call it. It needs no door to Python, so it compiles sooner."""
    return cast(Function, register_jitable(_nrt=False, error_model="numpy")(function))
