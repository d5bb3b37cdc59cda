"""The decorators that make a function a cached kernel that runs without the GIL: see docs/contributing/kernels.md."""

import inspect
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import overload, register_jitable

from sandbox.kernels import kernel_cache, toolchain

Function = TypeVar("Function", bound=Callable[..., Any])

Record = Any
"""One element of a structured array. Kernels read its fields as attributes, which mypy cannot follow."""

# Without reference counting a kernel cannot allocate, but handing it arrays costs nothing.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_naming_the_folder = threading.Lock()

if toolchain.takes_shortcut(numba.__version__):
    from sandbox.kernels import shortcut

    _kernel = shortcut.kernel
    _PART_OPTIONS = _OPTIONS | shortcut.PART_OPTIONS
    _LARGE_PART_OPTIONS = _OPTIONS | shortcut.LARGE_PART_OPTIONS
else:
    _LARGE_PART_OPTIONS = _OPTIONS.copy()
    # A call that stays a call passes every array as seven or more arguments, which makes GDE three times slower.
    _OPTIONS["forceinline"] = True
    _PART_OPTIONS = _OPTIONS

    def _kernel(function: Callable[..., Any], **options: Any) -> Any:
        folder = kernel_cache.writable_folder(Path(inspect.getfile(function)))
        # The setting is global, and is read now. Other users of numba in this process keep their own.
        with _naming_the_folder:
            theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
            try:
                return numba.njit(function, cache=folder is not None, **options)
            finally:
                numba.config.CACHE_DIR = theirs


def kernel(function: Function) -> Function:
    """Callable from Python and from other kernels. It allocates nothing and returns no array."""
    return cast(Function, _kernel(function, nogil=True, **_OPTIONS))


def inner(function: Function) -> Function:
    """A part of kernels, compiled into those that call it. It needs no door to Python, so it compiles sooner."""
    return cast(Function, register_jitable(**_PART_OPTIONS)(function))


def large_inner(function: Function) -> Function:
    """Like `inner`, for a part that is too large to be copied into every place that calls it. It takes no arrays."""
    return cast(Function, register_jitable(**_LARGE_PART_OPTIONS)(function))


def inner_method(method: Function) -> Function:
    """Lets kernels call a method of a protocol, as a function whose first argument is a named tuple that has it.

    The tuple's own method is compiled in as a part, so the choice costs nothing when the kernel runs.
    """

    def call(owner: object, *arguments: object) -> object:
        return getattr(owner, method.__name__)(*arguments)

    @overload(call, jit_options=_PART_OPTIONS, strict=False)  # type: ignore[untyped-decorator]
    def choose(owner: Any, *arguments: object) -> object:
        return getattr(owner.instance_class, method.__name__)

    return cast(Function, call)
