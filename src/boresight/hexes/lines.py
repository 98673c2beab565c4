"""The hexes that a straight line touches, in integers alone, so that a tie is seen as a tie."""

from boresight._base.compiling import rule
from boresight.hexes.grid import Cell, nearest_directions, offset, translated


@rule
def touches(start: Cell, end: Cell, cell: Cell) -> bool:
    """Whether the line through two centres meets a hex, if only at a corner."""
    # Stretched so that a column is 3 wide and a half-hex 1 high, corners fall on whole numbers:
    # (2, 0), (1, 1), (1, -1) and their opposites. Stretching does not change what a line meets.
    east, south = offset(start, end)
    cell_east, cell_south = offset(start, cell)
    miss = 3 * abs(east * cell_south - south * cell_east)
    return miss <= max(2 * abs(south), 3 * abs(east) + abs(south))


@rule
def next_on_line(start: Cell, end: Cell, ahead: int, cell: Cell) -> Cell:
    """The hex after `cell`, where `ahead` is the line's `heading`."""
    # The hexes to either side come first, or the walk would cut past a touched corner.
    for turn in (1, -1):
        beside = translated(cell, ahead + turn, 1)
        if touches(start, end, beside):
            return beside
    return translated(cell, ahead, 1)


@rule
def heading(start: Cell, end: Cell) -> tuple[int, bool]:
    """The direction in which to walk a line, and whether the line runs along hex sides."""
    left, right = nearest_directions(start, end)
    return right, left != right and start != end
