"""Line of sight for many pairs of hexes."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from boresight._base import limits
from boresight._base.batching import Column, Flags, Ints, cell_at, cells, run
from boresight._base.compiling import kernel
from boresight._base.errors import BoresightError, expect, whole
from boresight.board import Board
from boresight.board.records import record_type
from boresight.ground import sight_rules as rules
from boresight.ground.seeing import is_mek
from boresight.ground.terrain import UnitKind
from boresight.hexes.grid import Cell

__all__ = ["Sights", "sight", "visibility"]


class Sights(NamedTuple):
    """Whether each target is in sight, and the modifier, which is -1 where it is not."""

    visible: Flags
    modifier: Ints


def sight(
    board: Board,
    a: ArrayLike,
    b: ArrayLike,
    attacker: UnitKind | str = UnitKind.MEK,
    target: UnitKind | str = UnitKind.MEK,
) -> Sights:
    """What units in the hexes `a` can see of units in the hexes `b`."""
    expect(board, Board, "board")
    table = board.table("skylines", rules.skyline, record_type(rules.Skyline))
    ends = _on_board(board, cells(a, "a")), _on_board(board, cells(b, "b"))
    modifier = run(_sight, np.int8, *ends, fixed=(table, is_mek(attacker), is_mek(target)))
    return Sights(modifier >= 0, modifier)


def visibility(
    board: Board,
    start: Cell | str,
    attacker: UnitKind | str = UnitKind.MEK,
    target: UnitKind | str = UnitKind.MEK,
) -> Sights:
    """What a unit in one hex can see of a unit in every hex, indexed `[y, x]`."""
    expect(board, Board, "board")
    steps = board.width * board.height * max(board.width, board.height)
    whole(steps, "the number of hexes times the board's longer side", high=limits.SIGHT_STEPS)
    y, x = np.indices((board.height, board.width), np.int32)
    return sight(board, board.locate(start), np.stack([x, y], axis=-1), attacker, target)


def _on_board(board: Board, column: Column) -> Column:
    x, y = column.values[..., 0], column.values[..., 1]
    if x.size and (column.values.min() < 0 or x.max() >= board.width or y.max() >= board.height):
        raise BoresightError(f"{column.name} has a hex off the {board.width}x{board.height} board")
    return column


@kernel
def _sight(
    out: Ints, table: Any, attacker_is_mek: bool, target_is_mek: bool, a: Ints, b: Ints
) -> None:
    for i in range(len(out)):
        tally = rules.look(table, cell_at(a, i), cell_at(b, i), attacker_is_mek, target_is_mek)
        out[i] = -1 if tally.blocked else rules.modifier(tally)
