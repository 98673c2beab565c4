"""The rules of the grid: flat-topped hexes, x east, y south, odd columns half a hex lower."""

import math

from boresight._base.compiling import narrow, rule

Cell = tuple[int, int]

# One step in each direction, N first and clockwise, in axial coordinates: q = x, r = y - x // 2.
_STEP_Q = (0, 1, 1, 0, -1, -1)
_STEP_R = (-1, -1, 0, 1, 1, 0)

_ROOT_3 = math.sqrt(3)
_BEARING_TO_ITSELF = 270  # as MegaMek has it


@rule
def translated(start: Cell, direction: int, hexes: int) -> Cell:
    """The hex that lies `hexes` steps away in a straight line."""
    x, y = start
    side = direction % 6
    end_x = x + _STEP_Q[side] * hexes
    return end_x, y - (x >> 1) + _STEP_R[side] * hexes + (end_x >> 1)


@rule
def distance(a: Cell, b: Cell) -> int:
    """Steps from one hex to the other."""
    ax, ay = a
    bx, by = b
    dq = narrow(bx - ax)
    dr = narrow(by - ay - (bx >> 1) + (ax >> 1))
    return narrow(abs(dq) + abs(dr) + abs(narrow(dq + dr))) >> 1


@rule
def offset(a: Cell, b: Cell) -> Cell:
    """From centre to centre: columns east, and half-hexes south."""
    ax, ay = a
    bx, by = b
    return bx - ax, 2 * (by - ay) + (bx & 1) - (ax & 1)


@rule
def bearing(a: Cell, b: Cell) -> int:
    """Degrees clockwise from north, to the nearest. No bearing falls on a half degree."""
    east, south = offset(a, b)
    if east == 0 and south == 0:
        return _BEARING_TO_ITSELF
    return math.floor(math.degrees(math.atan2(_ROOT_3 * east, -south)) + 0.5) % 360


@rule
def nearest_directions(a: Cell, b: Cell) -> tuple[int, int]:
    """The direction nearest to the bearing, twice; or on an exact tie the left and right ones."""
    east, south = offset(a, b)
    if east == 0 and south == 0:
        return 4, 5  # a hex to itself bears due west
    # Count the corners, at 30, 90 and 150 degrees either way from north, that the line is past.
    across = 3 * abs(east)
    past = int(south > -across) + int(south > 0) + int(south > across)
    reached = int(south >= -across) + int(south >= 0) + int(south >= across)
    return (past, reached) if east >= 0 else (-reached % 6, -past % 6)


@rule
def on_board(cell: Cell, width: int, height: int) -> bool:
    """Whether a board of this size holds the hex."""
    x, y = cell
    return 0 <= x < width and 0 <= y < height
