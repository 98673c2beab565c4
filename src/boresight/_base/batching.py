"""Broadcast the arguments of a batch call as NumPy would, and feed them to a kernel.

A kernel here takes its output and then one flat array an argument, all of one integer type. So
it is compiled just twice, for int32 and int64, however its callers broadcast. It is run block by
block, and an argument that is the same throughout is one block that never leaves the CPU's cache.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boresight._base import limits
from boresight._base.compiling import kernel, narrow, rule, wide
from boresight._base.errors import BoresightError

Ints = NDArray[np.signedinteger[Any]]
Flags = NDArray[np.bool_]

_BLOCK = 32_768
_PART = 2**22


class Column(NamedTuple):
    """One argument of a batch call: `width` numbers for each answer, along the last axis."""

    name: str
    values: Ints
    width: int


Columns = tuple[Column, ...]


def numbers(values: ArrayLike, name: str) -> Column:
    """An argument that holds one whole number an answer."""
    return Column(name, _integers(values, name)[..., np.newaxis], 1)


def cells(values: ArrayLike, name: str) -> Column:
    """An argument that holds an x and a y an answer."""
    array = _integers(values, name)
    if array.shape == (0,):
        array = array.reshape(0, 2)
    if array.shape[-1:] != (2,):
        raise BoresightError(f"{name} must have the shape (..., 2) of x, y, not {array.shape}")
    return Column(name, array, 2)


def as_array(values: ArrayLike, name: str) -> NDArray[Any]:
    """An argument as an array, refused if it is ragged."""
    try:
        return np.asarray(values)
    except ValueError:
        raise BoresightError(f"{name} must be an array whose rows are of one length") from None


def _integers(values: ArrayLike, name: str) -> Ints:
    array = as_array(values, name)
    if array.size and array.dtype.kind not in "iub":
        raise BoresightError(f"{name} must hold whole numbers, not {array.dtype} values")
    if array.dtype in (np.int32, np.int64):
        return array
    if array.dtype.kind == "u" and array.size and array.max() > limits.COORDINATE:
        raise _too_far(name)
    return array.astype(np.int64 if array.itemsize > 2 else np.int32)


@rule
def cell_at(flat: Ints, i: int) -> tuple[int, int]:
    """The hex in row `i` of a flattened `cells` column."""
    return number_at(flat, 2 * i), number_at(flat, 2 * i + 1)


@rule
def number_at(flat: Ints, i: int) -> int:
    """Row `i` of a flattened `numbers` column."""
    return wide(flat[i])


@rule
def narrow_cell_at(flat: Ints, i: int) -> tuple[int, int]:
    """`cell_at` in 32 bits, for a loop that does little but measure distances."""
    return narrow(flat[2 * i]), narrow(flat[2 * i + 1])


def run(
    loop: Callable[..., None],
    dtype: type,
    *columns: Column,
    fixed: tuple[Any, ...] = (),
    each: int = 1,
) -> NDArray[Any]:
    """The answers of `loop(out, *fixed, *columns)`, with a last axis if `each` has several."""
    shape = common_shape(columns, each)
    out: NDArray[Any] = np.empty((*shape, each), dtype)
    for part, its_columns in _parts(out, columns):
        _fill(part, loop, its_columns, fixed)
    return out.reshape(shape) if each == 1 else out


def _parts(out: NDArray[Any], columns: Columns) -> Iterator[tuple[NDArray[Any], Columns]]:
    """The batch, halved until a column can be broadcast to each part in little memory."""
    if math.prod(out.shape[:-1]) <= _PART:
        yield out, columns
        return
    axis = next(axis for axis in range(-out.ndim, 0) if out.shape[axis] > 1)

    def halves(array: NDArray[Any]) -> list[NDArray[Any]]:
        varies = array.ndim >= -axis and array.shape[axis] > 1
        return np.array_split(array, 2, axis) if varies else [array, array]

    for half, part in enumerate(halves(out)):
        yield from _parts(part, tuple(c._replace(values=halves(c.values)[half]) for c in columns))


def _fill(
    out: NDArray[Any], loop: Callable[..., None], columns: Columns, fixed: tuple[Any, ...]
) -> None:
    shape, each, answers = out.shape[:-1], out.shape[-1], out.reshape(-1)
    count = math.prod(shape)
    widest = max(columns, key=lambda column: column.values.size).values.dtype
    flats = [_flatten(column, shape, widest) for column in columns]
    for start in range(0, count, _BLOCK):
        stop = min(start + _BLOCK, count)
        blocks = [
            _block(flat, column, start, stop) for flat, column in zip(flats, columns, strict=True)
        ]
        loop(answers[start * each : stop * each], *fixed, *blocks)


def common_shape(columns: tuple[Column, ...], each: int = 1) -> tuple[int, ...]:
    """The shape that the columns broadcast to, refused if it makes too many answers."""
    shapes = [column.values.shape[:-1] for column in columns]
    try:
        different = {*shapes} - {()}  # mostly there is one, and NumPy takes microseconds to say so
        common = np.broadcast_shapes(*different) if len(different) > 1 else max(shapes)
    except ValueError:
        named = ", ".join(f"{c.name} {shape}" for c, shape in zip(columns, shapes, strict=True))
        raise BoresightError(f"these do not broadcast together: {named}") from None
    if (count := math.prod(common) * each) > limits.BATCH:
        raise BoresightError(f"{count:,} answers is past the limit of {limits.BATCH:,}")
    return common


def _flatten(column: Column, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Ints:
    """The column as one read-only run of numbers; only a block's worth if it never changes."""
    values = column.values
    if values.itemsize > dtype.itemsize and values.size:
        check_range(column)
    values = values.astype(dtype, copy=False)
    if values.size == column.width:
        flat = np.tile(values.ravel(), min(math.prod(shape), _BLOCK))
    elif values.shape[:-1] == shape and values.flags.c_contiguous:
        flat = values.ravel()
    else:
        if column.width == 2 and values.strides[-1] == values.itemsize:
            # NumPy copies pairs slowly, but not as one complex number each.
            values = values.view(f"c{2 * values.itemsize}")
        flat = np.broadcast_to(values, (*shape, values.shape[-1])).ravel().view(dtype)
    flat.flags.writeable = False  # to Numba, writable and read-only arrays are different types
    return flat


def _block(flat: Ints, column: Column, start: int, stop: int) -> Ints:
    if start and column.values.size == column.width:
        return flat
    block = flat[start * column.width : stop * column.width]
    if not _in_range(block):
        raise _too_far(column.name)
    return block


def check_range(column: Column) -> None:
    """Refuse numbers so large that compiled arithmetic could overflow."""
    values = column.values
    if values.size and not -limits.COORDINATE <= values.min() <= values.max() <= limits.COORDINATE:
        raise _too_far(column.name)


@kernel
def _in_range(block: Ints) -> bool:
    least = most = block[0]
    for i in range(len(block)):
        least, most = min(least, block[i]), max(most, block[i])
    return bool(least >= -limits.COORDINATE and most <= limits.COORDINATE)


def _too_far(name: str) -> BoresightError:
    return BoresightError(f"{name} must stay within {limits.COORDINATE:,} of 0")
