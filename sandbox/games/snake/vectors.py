"""Eight floats at once: machine instructions that numba has no words for.

Spelling the vectors out keeps the order of every sum fixed, so a game replays exactly as it was scored.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from sandbox.kernels.decorators import inner

WIDTH = 8
Vector = Any

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)


class _VectorType(types.Type):  # type: ignore[misc]
    pass


_vector = _VectorType("float32x8")
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _instruction(result: Any, emit: Callable[..., Any]) -> Any:
    """Makes a function for kernels, whose code `emit(builder, *arguments)` writes."""

    def typed(context: Any, arguments: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return emit(builder, *cgutils.unpack_tuple(builder, values[0]))

        return result(arguments), generate

    return intrinsic(typed)


def _shuffled(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), order))


def _emit_load(builder: Any, address: Any) -> Any:
    return builder.load(builder.inttoptr(address, _VECTOR.as_pointer()), align=4)


def _emit_add_scaled(builder: Any, total: Any, vector: Any, factor: Any) -> Any:
    factors = _shuffled(builder, builder.insert_element(_VECTOR(None), factor, ir.IntType(32)(0)), [0] * WIDTH)
    fused = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(_VECTOR, [_VECTOR] * 3), "llvm.fmuladd.v8f32"
    )
    return builder.call(fused, [vector, factors, total])


def _emit_rectified_dot(builder: Any, vector: Any, weights: Any) -> Any:
    zeros = _VECTOR(None)
    terms = builder.fmul(builder.select(builder.fcmp_ordered(">", vector, zeros), vector, zeros), weights)
    for half in (4, 2, 1):
        terms = builder.fadd(terms, _shuffled(builder, terms, [index ^ half for index in range(WIDTH)]))
    return builder.extract_element(terms, ir.IntType(32)(0))


_load = _instruction(_vector, _emit_load)
_add_scaled = _instruction(_vector, _emit_add_scaled)
_rectified_dot = _instruction(types.float32, _emit_rectified_dot)


@inner
def load(row: Any, first: int) -> Vector:
    """Loads `row[first : first + WIDTH]` of a contiguous float32 array."""
    return _load((row.ctypes.data + row.itemsize * first,))


@inner
def add_scaled(total: Vector, vector: Vector, factor: float) -> Vector:
    return _add_scaled((total, vector, factor))


@inner
def rectified_dot(vector: Vector, weights: Vector) -> Any:
    """Returns the sum of `max(vector, 0) * weights`."""
    return _rectified_dot((vector, weights))
