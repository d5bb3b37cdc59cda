"""Machine instructions that numba has no words for. Only kernels can call them.

Signed and unsigned numbers alike are taken as their 64 bits.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from sandbox.kernels.decorators import Record

as_int = cast(Callable[[Any], int], np.int64)
"""numba compiles a function again for each width of number and each constant that it is given. This spares it that."""
as_bool = cast(Callable[[Any], bool], np.bool_)


def _counter(emit: Callable[[Any, Any], Any]) -> Callable[[Any], int]:
    def typed(typing_context: object, bits: Any) -> Any:
        def generate(context: object, builder: Any, signature: object, arguments: Any) -> Any:
            return emit(builder, arguments[0])

        return (types.int64(types.uint64), generate) if isinstance(bits, types.Integer) else None

    return cast(Callable[[Any], int], intrinsic(typed))


trailing_zeros = _counter(lambda builder, bits: builder.cttz(bits, cgutils.false_bit))
"""The place of the lowest bit that is set, or 64 if none is."""

count_ones = _counter(lambda builder, bits: builder.ctpop(bits))
"""How many bits are set."""


@intrinsic  # type: ignore[untyped-decorator]
def copy_record(typing_context: object, target: Record, source: Record) -> Any:
    """`target = source` as one memcpy. numba's own assignment goes byte by byte, and takes seconds to compile."""

    def generate(context: Any, builder: Any, signature: object, arguments: Any) -> None:
        cgutils.raw_memcpy(builder, *arguments, context.get_constant(types.intp, source.size), 1)

    return (types.void(target, source), generate) if target == source else None


@intrinsic  # type: ignore[untyped-decorator]
def copy_array(typing_context: object, target: Any, source: Any) -> Any:
    """`target[:] = source` as one memcpy, for two contiguous arrays of one dimension that do not overlap."""

    def generate(context: Any, builder: Any, signature: object, arguments: Any) -> None:
        to, other = (context.make_array(source)(context, builder, each) for each in arguments)
        cgutils.raw_memcpy(builder, to.data, other.data, other.nitems, other.itemsize)

    return (types.void(target, source), generate) if target == source and source.layout == "C" else None
