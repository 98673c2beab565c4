"""The moves that an aircraft can choose from, as named columns."""

from collections import namedtuple
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boresight._base import limits
from boresight._base.errors import BoresightError, whole
from boresight.air import flight_rules as rules
from boresight.air import search, spheroids
from boresight.air.designs import Kind
from boresight.air.flight import Outcome, Step, altitude_steps, checked_start
from boresight.air.flight_rules import Handling
from boresight.air.flyers import check_move
from boresight.air.geometry_rules import hexes_to_nearest_edge
from boresight.air.search import LEG, MOVE, Query, Records
from boresight.air.sky import Pose, Sky
from boresight.air.venue import hexes_per_velocity
from boresight.hexes import Coords

_USUAL_LEGS = 1 << 18
_FASTEST_OVER_GROUND = 8  # 128 hexes a round; faster only multiplies the ways to fly off the map

_Leg = namedtuple("_Leg", LEG.names or ())  # type: ignore[misc]


class Move(NamedTuple):
    """One row of `Moves`."""

    end: Pose
    thrust: int
    outcome: Outcome


class Moves:
    """Moves as read-only columns, with one row a move. All but the last few have `outcome` 0.

    For a move that leaves the map or crashes, the pose is the last one that it flies in.
    """

    x: NDArray[np.int32]
    y: NDArray[np.int32]
    facing: NDArray[np.int32]
    altitude: NDArray[np.int32]
    velocity: NDArray[np.int32]
    straight: NDArray[np.int32]
    thrust: NDArray[np.int32]
    outcome: NDArray[np.int32]

    def __init__(
        self, rows: Records, sky: Sky, query: Query, legs: Records, given: list[list[Step]]
    ) -> None:
        rows.flags.writeable = False
        self.rows = rows
        self._sky, self._query, self._legs = sky, query, legs
        self._given = given  # the steps of the last rows, which the search did not find
        for name in Moves.__annotations__:
            setattr(self, name, rows[name])

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Move]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> Move:
        x, y, facing, altitude, velocity, straight, thrust, outcome, _ = self._row(index)
        end = Pose(Coords(x, y), facing, altitude, velocity, straight)
        return Move(end, thrust, Outcome(outcome))

    def _row(self, index: int) -> tuple[int, ...]:
        row: tuple[int, ...] = self.rows.item(whole(index, "a move's index", 0, len(self) - 1))
        return row

    @property
    def position(self) -> NDArray[np.int32]:
        """The end hexes, `(n, 2)`, as the batch functions take them."""
        return np.stack([self.x, self.y], axis=-1)

    def steps(self, index: int) -> list[Step]:
        """The orders that fly a move."""
        end, leg = self[index].end, self._row(index)[-1]
        if leg == search.NONE:
            return self._given[index - len(self)][:]
        if Kind(self._query.kind).is_spheroid:
            return spheroids.steps(self._query, end, self._sky)
        return _steps(self._query, self._legs, leg, end.altitude)


def candidate_moves(sky: Sky, handling: Handling, start: Pose, thrust: int | None = None) -> Moves:
    """The moves that a bot is offered, which is never none.

    For each hex, facing and altitude in reach of `thrust`, it is the move that spends least, and
    then the slowest. Over a ground map, turns come only every 8 hexes and none speeds up past 8.
    If nothing stays on the board within `thrust`, all the thrust that the aircraft has is tried.
    """
    query = _query(sky, handling, start, thrust)
    if sky.over_ground:
        fastest = min(query.fastest, max(query.velocity, _FASTEST_OVER_GROUND))
        query = query._replace(fastest=fastest)
    moves = _search(sky, query, with_ways_out=True)
    if moves.outcome[0] != Outcome.FLIES and query.thrust < handling.max_thrust:
        return candidate_moves(sky, handling, start)
    return moves


def every_move(
    sky: Sky, handling: Handling, start: Pose, thrust: int | None = None
) -> Iterator[Moves]:
    """For each velocity in turn, the cheapest move to every hex, facing and altitude in reach.

    Turns may come in any hex, so over a ground map this can take minutes. Descents are those of
    the candidates: up to two levels before the first hex, or one after the last.
    """
    query = _query(sky, handling, start, thrust)._replace(stride_bits=0)
    return (
        _search(sky, query._replace(slowest=velocity, fastest=velocity), with_ways_out=False)
        for velocity in range(query.slowest, query.fastest + 1)
    )


def _query(sky: Sky, handling: Handling, start: Pose, thrust: int | None) -> Query:
    handling, start = checked_start(sky, handling, start)
    most = handling.max_thrust
    thrust = most if thrust is None else min(whole(thrust, "thrust", 0), most)
    ordered = max(
        start.velocity, min(start.velocity + thrust, rules.top_speed(handling.safe_thrust))
    )
    return Query(
        *start.position,
        *start[1:],
        *handling,
        over_ground=sky.over_ground,
        thrust=thrust,
        slowest=max(0, start.velocity - thrust),
        fastest=0 if Kind(handling.kind).is_spheroid else rules.after_dive(ordered),
        stride_bits=rules.stride(sky.over_ground).bit_length() - 1,
    )


def _search(sky: Sky, query: Query, with_ways_out: bool) -> Moves:
    exits = np.zeros(search.EDGES, MOVE)
    exits["thrust"], exits["leg"] = query.thrust + 1, search.NONE
    if Kind(query.kind).is_spheroid:
        rows, legs = spheroids.moves(query, sky), np.empty(0, LEG)
    else:
        rows, legs = _search_legs(sky, query, exits)
    given = _ways_out(sky, query, legs, exits, stuck=not len(rows)) if with_ways_out else []
    if given:
        last_rows = np.array([_row(sky, query, way) for way in given], MOVE)
        rows = np.frombuffer(b"".join([rows.data, last_rows.data]), MOVE)  # joins records quickly
    return Moves(rows, sky, query, legs, given)


def _search_legs(sky: Sky, query: Query, exits: Records) -> tuple[Records, Records]:
    for room in (_USUAL_LEGS, limits.SEARCH_LEGS):
        legs = np.empty(room, LEG)
        rows, used = search.search(query, sky.tops, legs, exits)
        if used != search.OUT_OF_LEGS:
            return rows, legs if room == _USUAL_LEGS else search.prune(legs[:used], rows, exits)
    raise BoresightError(
        f"the search at velocity {query.fastest} passes the limit of {limits.SEARCH_LEGS:,} "
        "straight runs. Allow it less thrust"
    )


def _ways_out(
    sky: Sky, query: Query, legs: Records, exits: Records, stuck: bool
) -> list[list[Step]]:
    """The moves that do not end in level flight: off each edge, fleeing, and the last resort."""
    ways = [_exit_steps(query, legs, leg) for leg in exits["leg"].tolist() if leg >= 0]
    if stuck and query.velocity <= query.thrust:
        ways.append([Step.DECELERATE] * query.velocity)
    if hexes_to_nearest_edge((query.x, query.y), (sky.width, sky.height)) == 0:
        ways.append([Step.FLEE])
    if stuck and not ways:
        ways.append([Step.FORWARD] * (query.velocity * hexes_per_velocity(query.over_ground)))
    return ways


def _exit_steps(query: Query, legs: Records, leg: int) -> list[Step]:
    return _steps(query, legs, leg, max(query.altitude, _leg(legs, leg).peak + 1))


def _row(sky: Sky, query: Query, steps: list[Step]) -> tuple[int, ...]:
    """The row for a move, from the referee's own finding. Steps past the edge are cut off."""
    start = Pose(Coords(query.x, query.y), *query[2:6])
    flight = check_move(sky, Handling(query.kind, query.safe_thrust), start, steps)
    if flight.outcome is Outcome.LEAVES:
        del steps[flight.steps_flown :]
    crashes = not flight.legal and flight.outcome is Outcome.FLIES
    outcome = Outcome.CRASHES if crashes else flight.outcome
    return *flight.end.position, *flight.end[1:], flight.thrust, outcome, search.NONE


def _steps(query: Query, legs: Records, leg: int, altitude: int) -> list[Step]:
    """Velocity, the altitude that the terrain calls for, and the path traced from its last leg."""
    last = _leg(legs, leg)
    velocity, clear = last.velocity, last.peak + 1
    cruise = max(min(altitude, query.altitude), clear)
    change = search.throttle(query, velocity, search.dives(query, altitude))
    path: list[Step] = []
    hexes = velocity * hexes_per_velocity(query.over_ground)
    while last.parent != search.NONE:
        parent = _leg(legs, last.parent)
        turn = Step.RIGHT if (last.facing - parent.facing) % 6 == 1 else Step.LEFT
        path[:0] = [turn] + [Step.FORWARD] * (hexes - last.turned_at)
        last, hexes = parent, last.turned_at
    return [
        *[Step.ACCELERATE if change > 0 else Step.DECELERATE] * abs(change),
        *altitude_steps(query.altitude, cruise),
        *_on_the_way([Step.FORWARD] * hexes + path, altitude - cruise),
        *[Step.HOVER] * (velocity == 0),
    ]


def _leg(legs: Records, number: int) -> Any:
    """A leg in plain numbers, which Python reads many times faster than a record."""
    return _Leg._make(legs.item(number))


def _on_the_way(path: list[Step], levels: int) -> list[Step]:
    """The path with a descent at its end, or with a climb in each hex, which strains it least."""
    steps = []
    for step in path:
        steps.append(step)
        if step is Step.FORWARD and levels > 0:
            steps.append(Step.CLIMB)
            levels -= 1
    return steps + altitude_steps(0, levels)
