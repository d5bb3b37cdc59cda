"""Several tables in one block of memory, so that a kernel can hand them all on as one address and copy them at once.

A block starts with a header, which says how many bytes further on each table begins. Nothing checks an index.
"""

from collections.abc import Callable, Mapping
from typing import Any, cast

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from sandbox.kernels.decorators import Record

_WORD = 8  # bytes


def _row_of(typing_context: object, base: Any, offset: Any, dtype: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        start, skipped, _, number = arguments
        if isinstance(base, types.Array):
            start = context.make_array(base)(context, builder, start).data
        before = builder.mul(number, context.get_constant(types.int64, dtype.dtype.size))
        address = builder.gep(builder.bitcast(start, cgutils.voidptr_t), [builder.add(skipped, before)])
        return builder.bitcast(address, context.get_value_type(dtype.dtype))

    return dtype.dtype(base, types.int64, dtype, types.int64), generate


def _on_stack(typing_context: object, dtype: Any) -> Any:
    def generate(context: Any, builder: Any, signature: object, arguments: object) -> Any:
        words = cgutils.alloca_once(builder, cgutils.intp_t, size=words_for(dtype.dtype.size))
        return builder.bitcast(words, context.get_value_type(dtype.dtype))

    return dtype.dtype(dtype), generate


def _row_up_to(typing_context: object, rows: Any, index: Any, length: Any) -> Any:
    row_type = rows.copy(ndim=1)

    def generate(context: Any, builder: Any, signature: object, arguments: Any) -> Any:
        whole = context.make_array(rows)(context, builder, arguments[0])
        start = builder.gep(whole.data, [builder.mul(arguments[1], builder.extract_value(whole.shape, 1))])
        row = context.make_array(row_type)(context, builder)
        size = whole.itemsize
        context.populate_array(row, data=start, shape=[arguments[2]], strides=[size], itemsize=size, meminfo=None)
        return row._getvalue()

    return (row_type(rows, types.int64, types.int64), generate) if rows.layout == "C" else None


row_up_to = cast(Callable[[NDArray[Any], int, int], NDArray[Any]], intrinsic(_row_up_to))
"""(rows, index, length): `rows[index, :length]`, but quicker, and known to be contiguous."""

row_of = cast(Callable[[Any, int, np.dtype[Any], int], Record], intrinsic(_row_of))
"""(base, offset, dtype, index): a row of the table that begins `offset` bytes after a record or an array does."""

on_stack = cast(Callable[[np.dtype[Any]], Record], intrinsic(_on_stack))
"""(dtype): a record full of rubbish, which lasts until the calling function returns."""


def words_for(size: int) -> int:
    return -(-size // _WORD)


def packed(
    header: NDArray[Any], tables: Mapping[str, NDArray[Any]], first: NDArray[Any] | None = None
) -> NDArray[np.int64]:
    """Joins a header of one record and its tables. The header's field of each table's name gets its offset.

    With `first`, the block begins with that instead, and the header is kept elsewhere.
    """
    parts = [header if first is None else first, *tables.values()]
    starts = _WORD * np.cumsum([0, *(words_for(part.nbytes) for part in parts)])
    for name, start in zip(tables, starts[1:], strict=False):
        header[name] = start
    block = np.zeros(starts[-1], np.uint8)
    for part, start in zip(parts, starts, strict=False):
        block[start : start + part.nbytes] = np.ascontiguousarray(part).view(np.uint8)
    return block.view(np.int64)


def table_in(block: NDArray[Any], offset: int, dtype: np.dtype[Any], count: int = 1) -> NDArray[Any]:
    """Gives Python the rows that `row_of` gives a kernel. They are not copies."""
    return block.view(np.uint8)[offset : offset + int(count) * dtype.itemsize].view(dtype)
