"""Turning map sheets and laying them side by side."""

from collections.abc import Sequence

import numpy as np

from boresight._base.errors import BoresightError, expect, listed, whole
from boresight.board.board import Board
from boresight.board.sheet import Margins, Sheet, checked_size
from boresight.board.terrain import Hex, Terrain, make_hex
from boresight.hexes import Coords

# On other terrains, "exits" pick a picture or a die roll and do not name sides.
_TURNING = frozenset(["road", "building", "fuel_tank", "bridge", "cliff_top"])


def turned(board: Board) -> Board:
    """The board turned by 180 degrees."""
    expect(board, Board, "board")
    if board.width % 2:
        raise BoresightError(
            f"a sheet {board.width} hexes wide cannot be turned: with an odd width, its high and "
            "low columns would change places"
        )
    sheet = board.to_sheet()
    sheet.palette = [_turned_hex(hex_) for hex_ in sheet.palette]
    sheet.index = sheet.index[::-1, ::-1].copy()
    sheet.margins.notes = [
        (Coords(board.width - 1 - x, board.height - 1 - y), text)
        for (x, y), text in sheet.margins.notes
    ]
    sheet.origin, sheet.ruins = None, {}
    return Board.from_sheet(sheet)


def _turned_hex(hex_: Hex) -> Hex:
    terrains = dict(hex_.terrains)
    for name in _TURNING.intersection(terrains):
        level, exits, explicit = terrains[name]
        opposite = exits & ~63 | (exits & 7) << 3 | exits >> 3 & 7
        terrains[name] = Terrain(level, opposite, explicit)
    return make_hex(hex_.level, terrains, hex_.theme)


def combine(boards: Sequence[Board], across: int | None = None) -> Board:
    """Sheets of one size, laid in rows of `across`; by default all in one row."""
    boards = listed(boards, "boards", Board)
    across = _checked_layout(boards, across)
    width, height = boards[0].width, boards[0].height
    down = len(boards) // across
    checked_size(width * across, height * down)

    result = Sheet([], np.empty((height * down, width * across), np.int32))
    for number, board in enumerate(boards):
        sheet = board.to_sheet()
        left, top = number % across * width, number // across * height
        result.index[top : top + height, left : left + width] = sheet.index + len(result.palette)
        result.palette += sheet.palette
        result.exit_roads_to_pavement &= sheet.exit_roads_to_pavement
        _carry_over(sheet.margins, result.margins, left, top)
    return Board.from_sheet(result)


def _checked_layout(boards: Sequence[Board], across: int | None) -> int:
    if not boards:
        raise BoresightError("there are no sheets to combine")
    across = len(boards) if across is None else whole(across, "across", 1)
    if len(boards) % across:
        raise BoresightError(f"{len(boards)} sheets do not fill rows of {across}")
    first = boards[0]
    for number, board in enumerate(boards, 1):
        if (board.width, board.height) != (first.width, first.height):
            raise BoresightError(
                f"sheet {number} is {board.width}x{board.height} but sheet 1 is "
                f"{first.width}x{first.height}. Sheets must be of one size"
            )
    if across > 1 and first.width % 2:
        raise BoresightError(
            f"sheets {first.width} hexes wide cannot lie side by side: with an odd width, every "
            "second one would have its columns staggered the wrong way. Lay them one below another"
        )
    return across


def _carry_over(sheet: Margins, result: Margins, left: int, top: int) -> None:
    """Keep what still holds of a sheet's margins. Its heading may be its licence."""
    result.notes += [(Coords(x + left, y + top), text) for (x, y), text in sheet.notes]
    result.tags = list(dict.fromkeys(result.tags + sheet.tags))
    result.descriptions = list(dict.fromkeys(result.descriptions + sheet.descriptions))
    if not set(sheet.heading) <= set(result.heading):
        result.heading += sheet.heading
