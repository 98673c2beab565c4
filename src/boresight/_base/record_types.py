"""Teaches Numba the rows of a `Table`. This imports Numba, so only compiling imports it.

Numba would see a vector field as an array, which a rule could not assign and would alias where
Python copies. A tuple of floats has the same bytes, and behaves the same both ways.
"""

from typing import Any

import numpy as np
from numba import from_dtype, types
from numba.extending import models, register_model, typeof_impl

from boresight._base.records import Table


class Row(types.Record):  # type: ignore[misc]
    def __init__(self, layout: np.dtype[Any]) -> None:
        self._layout = layout
        fields = [
            (name, {"type": _type_of(kind), "offset": offset})
            for name, (kind, offset, *_) in (layout.fields or {}).items()
        ]
        super().__init__(fields, layout.itemsize, aligned=True)

    @property
    def dtype(self) -> np.dtype[Any]:
        return self._layout


def _type_of(kind: np.dtype[Any]) -> Any:
    if kind.fields:
        return Row(kind)
    return types.UniTuple(from_dtype(kind.base), *kind.shape) if kind.shape else from_dtype(kind)


def _type_of_table(table: Table, _: object) -> Any:
    return types.Array(Row(table.dtype), table.ndim, "C")


register_model(Row)(models.RecordModel)
typeof_impl.register(Table)(_type_of_table)
