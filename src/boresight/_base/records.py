"""Records that a rule can read and change both ways: as objects in Python, as rows when compiled.

A record is a dataclass with slots, whose fields are numbers, tuples of floats or other records.
"""

import dataclasses
import functools
from collections.abc import Sequence
from typing import Any, get_args, get_type_hints

import numpy as np


class Table(np.ndarray[Any, np.dtype[np.void]]):
    """An array of records. Compiled code reads and writes their vectors as tuples."""


@functools.cache
def dtype_of(kind: Any) -> np.dtype[Any]:
    """How a record, or one of its fields, is laid out in a table."""
    if dataclasses.is_dataclass(kind):
        fields = [(name, dtype_of(hint)) for name, hint in get_type_hints(kind).items()]
        return np.dtype(fields, align=True)
    if parts := get_args(kind):
        return np.dtype((np.float64, len(parts)))
    return np.dtype({bool: np.bool_, int: np.int64, float: np.float64}[kind])


def table(kind: Any, rows: Sequence[object]) -> Any:
    """These records as a table."""
    return np.array([_flat(row) for row in rows], dtype_of(kind)).view(Table)


def blank(kind: Any, *shape: int) -> Any:
    """A table of zeros."""
    return np.zeros(shape, dtype_of(kind)).view(Table)


def _flat(value: Any) -> Any:
    names = getattr(value, "__dataclass_fields__", None)
    return tuple(_flat(getattr(value, name)) for name in names) if names else value
