"""The two maps that an atmospheric fight can be flown on."""

from enum import Enum

from boresight._base.compiling import rule
from boresight._base.errors import member, whole

GROUND_HEXES_PER_VELOCITY = 16


class Venue(Enum):
    """A low-altitude map, with 500 m hexes, or a ground mapsheet, with 30 m hexes."""

    LOW_ALTITUDE = "low_altitude"
    GROUND_MAP = "ground_map"

    @property
    def hexes_per_velocity(self) -> int:
        """Map hexes flown for one point of velocity."""
        return hexes_per_velocity(self is Venue.GROUND_MAP)

    def engagement_range(self, hexes: int) -> int:
        """A distance on this map, in the low-altitude hexes that weapon ranges use."""
        return engagement_range(self is Venue.GROUND_MAP, whole(hexes, "hexes"))


def over_ground(venue: Venue | str) -> bool:
    """A venue as the rules take it."""
    return (venue if type(venue) is Venue else member(Venue, venue, "venue")) is Venue.GROUND_MAP


@rule
def hexes_per_velocity(over_ground: bool) -> int:
    """Map hexes in one low-altitude hex."""
    return GROUND_HEXES_PER_VELOCITY if over_ground else 1


@rule
def engagement_range(over_ground: bool, hexes: int) -> int:
    """Map hexes as low-altitude hexes, rounded up."""
    hexes = max(hexes, 0)
    if over_ground:
        return (hexes + GROUND_HEXES_PER_VELOCITY - 1) // GROUND_HEXES_PER_VELOCITY
    return hexes
