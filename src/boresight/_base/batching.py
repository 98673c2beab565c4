"""Broadcast the arguments of a batch call as NumPy would, and feed them to a kernel.

A kernel here takes its output and then one flat int32 array an argument, so it is compiled just
once, whatever its callers give. It is run block by block, so that what has just been checked or
narrowed is still in the CPU's cache. The arguments of the last block may have rows to spare.
"""

import itertools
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
Loop = Callable[..., None]

_BLOCK = 65_536
_PART = 2**22
_AS_THEY_ARE = frozenset(map(np.dtype, (np.int32, np.int64)))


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
    if array.dtype in _AS_THEY_ARE:
        return array
    if array.size and array.dtype.kind not in "iub":
        raise BoresightError(f"{name} must hold whole numbers, not {array.dtype} values")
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
    loop: Loop,
    dtype: type,
    *columns: Column,
    fixed: tuple[Any, ...] = (),
    each: int = 1,
) -> NDArray[Any]:
    """The answers of `loop(out, *fixed, *columns)`, with a last axis if `each` has several."""
    shape = common_shape(columns, each)
    out: NDArray[Any] = np.empty((*shape, each), dtype)
    _fill_in_parts(out, loop, columns, fixed)
    return out.reshape(shape) if each == 1 else out


def _fill_in_parts(out: NDArray[Any], loop: Loop, columns: Columns, fixed: tuple[Any, ...]) -> None:
    """Halve the batch until a column can be broadcast to each part in little memory."""
    if out.size <= _PART * out.shape[-1]:
        _fill(out, loop, columns, fixed)
        return
    axis = next(axis for axis in range(-out.ndim, 0) if out.shape[axis] > 1)

    def halves(array: NDArray[Any]) -> list[NDArray[Any]]:
        varies = array.ndim >= -axis and array.shape[axis] > 1
        return np.array_split(array, 2, axis) if varies else [array, array]

    for half, part in enumerate(halves(out)):
        its_columns = tuple(c._replace(values=halves(c.values)[half]) for c in columns)
        _fill_in_parts(part, loop, its_columns, fixed)


def _fill(out: NDArray[Any], loop: Loop, columns: Columns, fixed: tuple[Any, ...]) -> None:
    shape, each, answers = out.shape[:-1], out.shape[-1], out.ravel()
    starts = range(0, len(answers), _BLOCK * each)
    feeds = [_blocks(column, shape) for column in columns]
    for start, *blocks in zip(starts, *feeds, strict=False):
        loop(answers[start : start + starts.step], *fixed, *blocks)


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


def _blocks(column: Column, shape: tuple[int, ...]) -> Iterator[Ints]:
    """The column in checked blocks. All are read-only, which to Numba is a type of its own."""
    name, values, width = column
    if values.size > width:
        return _changing_blocks(name, _flatten(column, shape), _BLOCK * width)
    for number in values.ravel().tolist():
        if abs(number) > limits.COORDINATE:
            raise _too_far(name)
    rows = values.astype(np.int32).tobytes() * min(math.prod(shape), _BLOCK)
    return itertools.repeat(np.frombuffer(rows, np.int32))


def _changing_blocks(name: str, flat: Ints, size: int) -> Iterator[Ints]:
    narrowed = np.empty(min(len(flat), size), np.int32)
    as_read = _read_only(narrowed)
    for start in range(0, len(flat), size):
        block = flat[start : start + size]
        if not _fits(block, narrowed):
            raise _too_far(name)
        yield block if block.itemsize == narrowed.itemsize else as_read


def _flatten(column: Column, shape: tuple[int, ...]) -> Ints:
    """The column as one read-only run of numbers."""
    _, values, width = column
    if values.shape[:-1] == shape and values.flags.c_contiguous:
        return _read_only(values)
    if width == 2 and values.strides[-1] == values.itemsize:
        # NumPy copies pairs slowly, but not as one complex number each.
        values = values.view(f"c{2 * values.itemsize}")
    spread = np.broadcast_to(values, (*shape, values.shape[-1])).ravel()
    return _read_only(spread.view(column.values.dtype))


def _read_only(array: Ints) -> Ints:
    flat = array.ravel()
    flat.setflags(write=False)
    return flat


def check_range(column: Column) -> None:
    """Refuse numbers so large that compiled arithmetic could overflow."""
    values = column.values
    if values.size and not -limits.COORDINATE <= values.min() <= values.max() <= limits.COORDINATE:
        raise _too_far(column.name)


@kernel
def _fits(block: Ints, narrowed: Ints) -> bool:
    """Whether a block is in range. One of int64 is copied into `narrowed` on the way."""
    least = most = narrow(0)
    past_32_bits = 0
    for i in range(len(block)):
        number = narrow(block[i])
        least, most = min(least, number), max(most, number)
        if block.itemsize > narrowed.itemsize:
            narrowed[i] = number
            past_32_bits |= (block[i] + 2**31) & -(2**32)
    return not past_32_bits and least >= -limits.COORDINATE and most <= limits.COORDINATE


def _too_far(name: str) -> BoresightError:
    return BoresightError(f"{name} must stay within {limits.COORDINATE:,} of 0")
