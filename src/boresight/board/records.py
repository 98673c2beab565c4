"""Giving a rule its hexes: as NamedTuples when it runs as Python, and as records when compiled."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from boresight.board.board import Board
from boresight.board.terrain import Hex


class Lookup:
    """Stands in for a board's table in a single call, reading only the hexes that are asked for."""

    def __init__(self, board: Board, describe: Callable[[Hex], Any]) -> None:
        self.shape = board.height, board.width
        self._board, self._describe = board, describe

    def __getitem__(self, place: tuple[int, int]) -> Any:
        y, x = place
        return self._describe(self._board[x, y])


@functools.cache
def record_type(fields: type) -> np.dtype[Any]:
    """The record with the fields of a NamedTuple of ints and bools."""
    named = fields.__annotations__.items()
    return np.dtype(
        [(name, np.bool_ if kind is bool else np.int32) for name, kind in named], align=True
    )


def held(number: int) -> int:
    """A number from a file, held to a range in which sums of a few fit a record."""
    return max(-(2**28), min(number, 2**28))
