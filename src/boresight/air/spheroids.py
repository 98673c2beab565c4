"""A spheroid's moves. It turns freely and goes at most a few hexes, so nothing need be searched."""

import numpy as np

from boresight.air import flight_rules as rules
from boresight.air.flight import Step, altitude_steps
from boresight.air.geometry_rules import THRUST_PER_ALTITUDE_GAIN, altitude_band
from boresight.air.search import MOVE, Query, Records
from boresight.air.sky import Pose, Sky
from boresight.hexes import Coords


def moves(query: Query, sky: Sky) -> Records:
    """A row for every hex, facing and altitude that it can end at without sinking."""
    start = Coords(query.x, query.y)
    rings = (start.ring(radius) for radius in range(rules.stride(sky.over_ground) + 1))
    x, y = np.array([cell for ring in rings for cell in ring if cell in sky]).T[..., None, None]
    lowest, highest = altitude_band(query.altitude, query.thrust, query.thrust)
    altitude = np.arange(lowest, highest + 1)

    moving = (x != query.x) | (y != query.y)
    climb = THRUST_PER_ALTITUDE_GAIN * np.maximum(altitude - query.altitude, 0)
    hover = rules.HOVER_THRUST * (altitude == query.altitude)
    thrust = climb + np.where(moving, rules.SPHEROID_MOVE_THRUST, hover)
    clear = altitude > np.maximum(sky.tops[y, x], sky.top(start))

    rows = np.zeros((len(x), 6, len(altitude)), MOVE)
    rows["x"], rows["y"], rows["altitude"], rows["thrust"] = x, y, altitude, thrust
    rows["facing"] = np.arange(6)[:, None]
    return np.asarray(rows[np.broadcast_to(clear & (thrust <= query.thrust), rows.shape)])


def steps(query: Query, end: Pose, sky: Sky) -> list[Step]:
    """The orders that take it to one of its `moves`."""
    position, facing = Coords(query.x, query.y), query.facing
    if (end.position, end.altitude) == (position, query.altitude):
        return [Step.HOVER, *_turns(facing, end.facing)]
    orders = altitude_steps(query.altitude, end.altitude)
    while position != end.position:
        ahead = next(d for d in position.directions(end.position) if position.translated(d) in sky)
        orders += [*_turns(facing, ahead), Step.FORWARD]
        position, facing = position.translated(ahead), ahead
    return orders + _turns(facing, end.facing)


def _turns(facing: int, wanted: int) -> list[Step]:
    right = (wanted - facing) % 6
    return [Step.RIGHT] * right if right <= 3 else [Step.LEFT] * (6 - right)
