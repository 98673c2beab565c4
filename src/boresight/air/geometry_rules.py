"""The rules of air-to-air geometry, over plain numbers."""

from boresight._base.compiling import rule
from boresight.air.venue import engagement_range
from boresight.hexes import grid
from boresight.hexes.grid import Cell

MINIMUM_ALTITUDE = 1
MAXIMUM_ALTITUDE = 10
THRUST_PER_ALTITUDE_GAIN = 2
SAFE_DESCENT_PER_TURN = 2  # a third level forces a severe control roll


@rule
def separation(over_ground: bool, a: Cell, b: Cell) -> int:
    """The horizontal distance in low-altitude hexes."""
    return engagement_range(over_ground, grid.distance(a, b))


@rule
def in_dead_zone(separation: int, rise: int) -> bool:
    """Whether a target `rise` levels higher, or lower if that is negative, is in the cone."""
    return abs(rise) >= separation


@rule
def dead_zone_blocks(separation: int, rise: int, spheroid: bool) -> bool:
    """Whether the cone bars the attacker. A spheroid has weapons that point up and down."""
    return in_dead_zone(separation, rise) and not spheroid


@rule
def effective_range(separation: int, rise: int) -> int:
    """Each level of altitude between the two adds a hex of range."""
    return separation + abs(rise)


@rule
def hexes_until_off_board(start: Cell, facing: int, size: Cell, maximum: int) -> int:
    """Steps straight ahead that land on a board of this width and height."""
    width, height = size
    first = grid.translated(start, facing, 1)
    if maximum <= 0 or not grid.on_board(first, width, height):
        return min(maximum, 0)
    step_east, step_south = grid.offset(start, first)
    east, south = grid.offset((0, 0), first)
    further = (2 * height - 1 - south) // step_south if step_south > 0 else south // -step_south
    if step_east != 0:
        further = min(further, width - 1 - east if step_east > 0 else east)
    return min(maximum, 1 + further)


@rule
def hexes_to_edges(position: Cell, size: Cell) -> tuple[int, int, int, int]:
    """How far a hex is from each edge, in the order of `Edge`."""
    x, y = position
    width, height = size
    return y, width - 1 - x, height - 1 - y, x


@rule
def hexes_to_nearest_edge(position: Cell, size: Cell) -> int:
    """0 on an edge row or column, and negative off the board."""
    north, east, south, west = hexes_to_edges(position, size)
    return min(north, east, south, west)


@rule
def clamp_altitude(altitude: int) -> int:
    """The nearest altitude that an airborne unit can hold."""
    return max(MINIMUM_ALTITUDE, min(MAXIMUM_ALTITUDE, altitude))


@rule
def altitude_band(altitude: int, safe_thrust: int, structural_integrity: int) -> tuple[int, int]:
    """The lowest and highest altitude that a unit can end its turn at with no control roll."""
    if altitude < MINIMUM_ALTITUDE:
        return MINIMUM_ALTITUDE, MINIMUM_ALTITUDE
    climb = max(0, min(safe_thrust, structural_integrity)) // THRUST_PER_ALTITUDE_GAIN
    return clamp_altitude(altitude - SAFE_DESCENT_PER_TURN), clamp_altitude(altitude + climb)
