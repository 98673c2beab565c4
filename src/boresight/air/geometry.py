"""Questions about one pose: a place that a unit might be, whether or not it is there."""

from typing import NamedTuple, Protocol

from boresight._base.errors import BoresightError, flag, quote, whole
from boresight.air import geometry_rules as rules
from boresight.air.venue import Venue, hexes_per_velocity, over_ground
from boresight.hexes import Coords
from boresight.hexes.coords import facing_of
from boresight.hexes.grid import Cell


class Extent(Protocol):
    """A `Board`, or anything else with a width and a height."""

    @property
    def width(self) -> int: ...

    @property
    def height(self) -> int: ...


class AltitudeBand(NamedTuple):
    """The altitudes from `lowest` to `highest`, both included."""

    lowest: int
    highest: int

    def contains(self, altitude: int) -> bool:
        """Whether the altitude is in the band."""
        return (self.lowest <= altitude) & (altitude <= self.highest)

    def __contains__(self, altitude: object) -> bool:
        return self.contains(whole(altitude, "altitude"))

    @property
    def midpoint(self) -> int:
        """The middle altitude, rounded down."""
        return (self.lowest + self.highest) // 2


def in_dead_zone(
    venue: Venue,
    attacker_position: Cell,
    attacker_altitude: int,
    target_position: Cell,
    target_altitude: int,
) -> bool:
    """Whether the target is in the cone above or below the attacker.

    One level apart needs two low-altitude hexes of separation, two levels need three, and so on.

    >>> in_dead_zone(Venue.GROUND_MAP, (0, 0), 5, (0, 16), 4)
    True
    >>> in_dead_zone(Venue.GROUND_MAP, (0, 0), 5, (0, 17), 4)
    False
    """
    separation = _separation(venue, attacker_position, target_position)
    return rules.in_dead_zone(separation, _rise(attacker_altitude, target_altitude))


def dead_zone_blocks_attack(
    venue: Venue,
    attacker_position: Cell,
    attacker_altitude: int,
    attacker_flies_as_spheroid: bool,
    target_position: Cell,
    target_altitude: int,
) -> bool:
    """Whether the dead zone bars this attacker. It never bars a spheroid outright."""
    separation = _separation(venue, attacker_position, target_position)
    rise = _rise(attacker_altitude, target_altitude)
    spheroid = flag(attacker_flies_as_spheroid, "attacker_flies_as_spheroid")
    return rules.dead_zone_blocks(separation, rise, spheroid)


def effective_range(
    venue: Venue,
    attacker_position: Cell,
    attacker_altitude: int,
    target_position: Cell,
    target_altitude: int,
) -> int:
    """The range that a shot is resolved at, in low-altitude hexes.

    >>> effective_range(Venue.LOW_ALTITUDE, (0, 0), 3, (0, 10), 5)
    12
    """
    separation = _separation(venue, attacker_position, target_position)
    return rules.effective_range(separation, _rise(attacker_altitude, target_altitude))


def dead_zone_radius(venue: Venue, levels_apart: int) -> int:
    """The farthest map distance at which a target so many levels above or below is dead."""
    return abs(whole(levels_apart, "levels_apart")) * hexes_per_velocity(over_ground(venue))


def hexes_until_off_board(start: Cell, facing: int, board: Extent, maximum: int) -> int:
    """How many hexes a unit can fly straight ahead and stay on the board, up to `maximum`."""
    return rules.hexes_until_off_board(
        Coords.of(start), facing_of(facing), size_of(board), whole(maximum, "maximum")
    )


def hexes_to_nearest_edge(position: Cell, board: Extent) -> int:
    """How far a hex is from the nearest edge: 0 on it, and negative beyond it."""
    return rules.hexes_to_nearest_edge(Coords.of(position), size_of(board))


def reachable_altitude_band(
    altitude: int, safe_thrust: int, structural_integrity: int
) -> AltitudeBand:
    """The altitudes that a unit which has not yet moved could end its turn at.

    >>> reachable_altitude_band(5, safe_thrust=6, structural_integrity=6)
    AltitudeBand(lowest=3, highest=8)
    """
    lowest, highest = rules.altitude_band(
        whole(altitude, "altitude"),
        whole(safe_thrust, "safe_thrust"),
        whole(structural_integrity, "structural_integrity"),
    )
    return AltitudeBand(lowest, highest)


def clamp_altitude(altitude: int) -> int:
    """The altitude, held to 1 through 10."""
    return rules.clamp_altitude(whole(altitude, "altitude"))


def size_of(board: Extent) -> Cell:
    """A board's width and height, as the rules take them."""
    try:
        return whole(board.width, "a board's width"), whole(board.height, "a board's height")
    except AttributeError:
        raise BoresightError(f"board must be a Board, not {quote(board)}") from None


def _separation(venue: Venue, attacker: Cell, target: Cell) -> int:
    return rules.separation(over_ground(venue), Coords.of(attacker), Coords.of(target))


def _rise(attacker: int, target: int) -> int:
    return whole(target, "target_altitude") - whole(attacker, "attacker_altitude")
