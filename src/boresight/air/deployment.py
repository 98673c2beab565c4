"""Where a force starts when its aircraft are not placed by hand."""

from collections.abc import Iterator

from boresight._base.errors import BoresightError
from boresight.air.flight_rules import stride
from boresight.air.geometry_rules import MAXIMUM_ALTITUDE
from boresight.air.sky import Pose, Sky
from boresight.hexes import Coords, Direction, Edge

_SAFE_HEIGHT = 5  # above the terrain nearby, for an aircraft given no altitude
_NEARBY = 4
_SPACING = 2

INWARD = {
    Edge.NORTH: Direction.S,
    Edge.SOUTH: Direction.N,
    Edge.WEST: Direction.SE,
    Edge.EAST: Direction.NW,
}


class Deployment:
    """Hands out places along one edge, from its middle outward and then further in."""

    def __init__(self, sky: Sky, edge: Edge) -> None:
        self._sky, self._edge = sky, edge
        self._taken: set[Coords] = set()

    def place(self, altitude: int | None, velocity: int) -> Pose:
        """The next free hex whose terrain is below `altitude`, pointing into the board."""
        clear = (
            cell for cell in self._zone() if self._sky.top(cell) < (altitude or MAXIMUM_ALTITUDE)
        )
        first = cell = next(clear, None)
        while cell in self._taken:
            cell = next(clear, None)
        position = cell or first  # on a crowded edge, aircraft share a hex
        if position is None:
            raise self._no_room(altitude)
        self._taken.add(position)
        return Pose(
            position, INWARD[self._edge], altitude or safe_altitude(self._sky, position), velocity
        )

    def _zone(self) -> Iterator[Coords]:
        """Hexes in the nearest quarter of the board. Opposite edges get mirror images."""
        sky = self._sky
        across = self._edge in (Edge.NORTH, Edge.SOUTH)
        length, depth = (sky.width, sky.height) if across else (sky.height, sky.width)
        gap = _SPACING * stride(sky.over_ground)
        for inset in range(min(1, depth - 1), max(depth // 4 + 1, min(2, depth))):
            for along in _from_the_middle(length, gap):
                x, y = (along, inset) if across else (inset, along)
                mirrored = self._edge in (Edge.SOUTH, Edge.EAST)
                yield Coords(sky.width - 1 - x, sky.height - 1 - y) if mirrored else Coords(x, y)

    def _no_room(self, altitude: int | None) -> BoresightError:
        lowest = min(self._zone(), key=self._sky.top)
        top = self._sky.top(lowest)
        remedy = f"Start at {top + 1} or higher, or leave the altitude out"
        if top >= MAXIMUM_ALTITUDE:
            remedy = 'Choose another edge, or venue = "ground_map", where terrain does not count'
        return BoresightError(
            f"altitude {altitude or MAXIMUM_ALTITUDE} is not above the terrain by the "
            f"{self._edge.value} edge, which reaches {top} even in hex {lowest}. {remedy}"
        )


def safe_altitude(sky: Sky, position: Coords) -> int:
    """An altitude well above the terrain round a hex."""
    x, y = position
    nearby = sky.tops[max(y - _NEARBY, 0) : y + _NEARBY + 1, max(x - _NEARBY, 0) : x + _NEARBY + 1]
    return min(int(nearby.max(initial=0)) + _SAFE_HEIGHT, MAXIMUM_ALTITUDE)


def _from_the_middle(length: int, gap: int) -> Iterator[int]:
    """Places along a line, `gap` apart at first and then those between."""
    middle = length // 2
    for shift in range(gap):
        for out in range(0, length, gap):
            for place in dict.fromkeys((middle + shift + out, middle + shift - out)):
                if 0 <= place < length:
                    yield place
