"""Where hexes fall in a drawing. Its units keep every corner on a whole number."""

from collections.abc import Iterable

from boresight.hexes import Direction, grid
from boresight.hexes.grid import Cell

Point = tuple[float, float]

COLUMN = 63
HALF_HEIGHT = 36
RADIUS = 42
CORNERS = ((-21, -36), (21, -36), (42, 0), (21, 36), (-21, 36), (-42, 0))  # side d starts at [d]
HEXAGON = "m-21-36h42l21 36-21 36h-42l-21-36z"  # path data, from the centre
AIRCRAFT_SHAPE = "M0-30L7-8 26 12v7L7 13l3 12H-10l3-12-19 6v-7L-7-8z"


def centre(cell: Cell) -> Cell:
    """The middle of a hex. It works on arrays of x and y too."""
    x, y = cell
    return RADIUS + COLUMN * x, HALF_HEIGHT * (2 * y + 1 + (x & 1))


def extent(width: int, height: int) -> Cell:
    """The size of a board's drawing."""
    return COLUMN * width + RADIUS // 2, HALF_HEIGHT * (2 * height + 1)


def for_scripts() -> dict[str, object]:
    """What a page needs to put an aircraft on a hex, and to say which way it faces."""
    return {
        "origin": centre((0, 0)),
        "step": (COLUMN, HALF_HEIGHT),
        "aircraft": AIRCRAFT_SHAPE,
        "facings": [side.name for side in Direction],
    }


def side_middle(side: int) -> Point:
    """The middle of a hexside, from the centre."""
    (x1, y1), (x2, y2) = CORNERS[side], CORNERS[(side + 1) % 6]
    return (x1 + x2) / 2, (y1 + y2) / 2


def polygon(points: Iterable[Point]) -> str:
    """Path data for a closed shape."""
    return "M" + "L".join(f"{x:.10g} {y:.10g}" for x, y in points) + "z"


def block_outline(first: Cell, last: Cell) -> str:
    """Path data for the jagged rim of the hexes from one corner to the opposite one."""
    (left, top), (right, bottom) = first, last
    columns, rows = right - left, bottom - top
    north = _in_turn(("l21 36h42", "l21-36h42"), left, columns)
    south = _in_turn(("l-21 36h-42", "l-21-36h-42"), right, columns)
    east, west = "l21 36-21 36" * (rows + 1), "l-21-36 21-36" * (rows + 1)
    x, y = _corner(first, 0)
    return f"M{x} {y}h42{north}{east}h-42{south}{west}z"


def _in_turn(steps: tuple[str, str], column: int, count: int) -> str:
    """The steps on from an even column and from an odd one, for so many columns from this one."""
    first, second = steps[column & 1], steps[~column & 1]
    return (first + second) * (count // 2) + first * (count % 2)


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
