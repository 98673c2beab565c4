"""Where hexes fall in a drawing. Its units keep every corner on a whole number."""

from collections.abc import Iterable

from boresight.hexes import grid
from boresight.hexes.grid import Cell

Point = tuple[float, float]

COLUMN = 63
HALF_HEIGHT = 36
RADIUS = 42
CORNERS = ((-21, -36), (21, -36), (42, 0), (21, 36), (-21, 36), (-42, 0))  # side d starts at [d]
HEXAGON = "m-21-36h42l21 36-21 36h-42l-21-36z"  # path data, from the centre


def centre(cell: Cell) -> Cell:
    """The middle of a hex. It works on arrays of x and y too."""
    x, y = cell
    return RADIUS + COLUMN * x, HALF_HEIGHT * (2 * y + 1 + (x & 1))


def extent(width: int, height: int) -> Cell:
    """The size of a board's drawing."""
    return COLUMN * width + RADIUS // 2, HALF_HEIGHT * (2 * height + 1)


def side_middle(side: int) -> Point:
    """The middle of a hexside, from the centre."""
    (x1, y1), (x2, y2) = CORNERS[side], CORNERS[(side + 1) % 6]
    return (x1 + x2) / 2, (y1 + y2) / 2


def polygon(points: Iterable[Point]) -> str:
    """Path data for a closed shape."""
    return "M" + "L".join(f"{x:.10g} {y:.10g}" for x, y in points) + "z"


def board_outline(width: int, height: int) -> str:
    """Path data for the jagged rim of a board."""
    rim = [
        *(((x, 0), (0, 1)) for x in range(width)),
        *(((width - 1, y), (2, 3)) for y in range(height)),
        *(((x, height - 1), (3, 4)) for x in reversed(range(width))),
        *(((0, y), (5, 0)) for y in reversed(range(height))),
    ]
    return polygon(_corner(cell, corner) for cell, corners in rim for corner in corners)


def disc_outline(radius: int) -> str:
    """Path data for the rim of all the hexes within a distance, from the middle one's centre."""
    origin_x, origin_y = centre((0, 0))
    points = [
        _corner(grid.translated(grid.translated((0, 0), side, radius), side + 2, step), corner % 6)
        for side in range(6)
        for step in range(radius + 1)
        for corner in (side, side + 1)
    ]
    return polygon((x - origin_x, y - origin_y) for x, y in points)


def _corner(cell: Cell, corner: int) -> Point:
    (x, y), (dx, dy) = centre(cell), CORNERS[corner]
    return x + dx, y + dy
