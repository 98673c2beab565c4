"""Broadcast arguments that need not be whole, and feed them to a kernel in blocks of float64."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boresight._base.batching import Column, as_array, common_shape
from boresight._base.compiling import rule
from boresight._base.errors import BoresightError
from boresight._base.vectors import Floats, Vector

Columns = tuple[Floats, ...]

_BLOCK = 1_024  # rows at a time: few enough that every column of them stays in the CPU's cache


def reals(values: ArrayLike, name: str, width: int = 1) -> Column:
    array = as_array(values, name)
    if array.dtype.kind not in "fiu":
        raise BoresightError(f"{name} must hold numbers, not {array.dtype} values")
    if width == 1 or array.shape == (0,):
        array = array.reshape((*array.shape, width))
    if array.shape[-1:] != (width,):
        raise BoresightError(f"{name} must have the shape (..., 3) of x, y, z, not {array.shape}")
    return Column(name, array, width)


def within(column: Column, low: float, high: float) -> Column:
    """The column, refused if anything in it is NaN or out of bounds."""
    values = column.values
    if values.size and not (low <= float(values.min()) and float(values.max()) <= high):
        bad = values[~((values >= low) & (values <= high))].flat[0]
        raise BoresightError(f"{column.name} must hold numbers from {low:g} to {high:g}, not {bad}")
    return column


@rule
def vector_at(columns: Columns, number: int, i: int) -> Vector:
    """Row `i` of one of the vectors that a kernel's columns begin with."""
    return columns[3 * number][i], columns[3 * number + 1][i], columns[3 * number + 2][i]


def broadcast(*columns: Column) -> tuple[tuple[int, ...], list[Any]]:
    return common_shape(columns), [part for column in columns for part in split(column.values)]


def split(array: NDArray[Any]) -> list[Any]:
    return [array[..., axis] for axis in range(array.shape[-1])]


def run(loop: Callable[[Any, Any], None], results: list[Any], columns: list[Any]) -> None:
    """Feed a kernel blocks of float64, so that it is compiled once and nothing is copied whole."""
    access: Any = [["writeonly", "contig"]] * len(results) + [["readonly", "contig"]] * len(columns)
    with np.nditer(
        results + columns,
        ["external_loop", "buffered", "zerosize_ok"],
        access,
        op_dtypes=[np.float64] * len(access),
        casting="unsafe",
        buffersize=_BLOCK,
    ) as blocks:
        for block in blocks:
            loop(block[: len(results)], block[len(results) :])
