"""The compiled search for an aerodyne's moves.

A *leg* is a straight run that begins at the start or just after a turn. All the legs of one
velocity are flown forward together, and wherever one may turn, it branches. Of the branches that
meet in one hex with one facing only the cheapest goes on, since nothing else tells them apart.
Altitudes are attached at the end, out of the thrust that is left.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boresight._base.compiling import kernel, rule, wide
from boresight.air import flight_rules as rules
from boresight.air.geometry_rules import (
    MAXIMUM_ALTITUDE,
    SAFE_DESCENT_PER_TURN,
    THRUST_PER_ALTITUDE_GAIN,
)
from boresight.air.venue import hexes_per_velocity
from boresight.hexes import grid

LEG = np.dtype(
    [
        ("x", np.int32),  # where it has got to
        ("y", np.int32),
        ("parent", np.int32),  # the leg that it turned off from, or -1
        ("turned_at", np.int32),  # hexes into the move; before the move, for a first leg
        ("facing", np.int8),
        ("velocity", np.int8),
        ("thrust", np.int8),  # on turns alone
        ("peak", np.int8),  # the highest terrain since the move began
        ("credit", np.bool_),  # a free turn is in hand
        ("open", np.bool_),
    ],
    align=True,
)

MOVE = np.dtype(
    [
        *((name, np.int32) for name in ("x", "y", "facing", "altitude", "velocity", "straight")),
        *((name, np.int32) for name in ("thrust", "outcome", "leg")),
    ]
)

# There is one for each hex, facing and altitude in reach, so it is packed. `leg` counts from 1.
_END = np.dtype([("leg", np.int32), ("thrust", np.int8)])

EDGES = 4
NONE = -1
OUT_OF_LEGS = -1
_NEVER = 1_000  # more thrust than anything has

Records = NDArray[Any]
Tops = NDArray[np.int8]


class Query(NamedTuple):
    """An aircraft at the start of its move, and how widely to search."""

    x: int
    y: int
    facing: int
    altitude: int
    velocity: int
    straight: int
    kind: int
    safe_thrust: int
    over_ground: bool
    thrust: int  # the most to spend
    slowest: int
    fastest: int
    stride_bits: int  # turn only every `1 << stride_bits` hexes


class _Window(NamedTuple):
    """The part of the board in reach, counted in strides."""

    left: int
    top: int
    columns: int
    rows: int


@rule
def cell_of(record: Any) -> grid.Cell:
    """The hex in a record's `x` and `y`."""
    return wide(record.x), wide(record.y)


@rule
def dives(query: Query, altitude: int) -> bool:
    """Whether descending to this altitude adds velocity."""
    return query.altitude - altitude >= rules.DIVE_LEVELS


@rule
def throttle(query: Query, velocity: int, dive: bool) -> int:
    """The change of velocity to order so as to fly at `velocity`; `_NEVER` if none will do."""
    best = _NEVER
    for ordered in (velocity - 1, velocity):
        change = ordered - query.velocity
        allowed = ordered >= 0 and (change <= 0 or ordered <= rules.top_speed(query.safe_thrust))
        flown = rules.after_dive(ordered) if dive else ordered
        if allowed and flown == velocity and abs(change) < abs(best):
            best = change
    return best


@rule
def _climb_thrust(query: Query, altitude: int) -> int:
    return THRUST_PER_ALTITUDE_GAIN * max(0, altitude - query.altitude)


@rule
def _effort(query: Query, thrust: int, peak: int) -> int:
    """Thrust for the turns so far and for clearing the terrain so far."""
    return thrust + _climb_thrust(query, peak + 1) if peak < MAXIMUM_ALTITUDE else _NEVER


@rule
def _window(query: Query, tops: Tops) -> _Window:
    height, width = tops.shape
    reach, bits = query.fastest * hexes_per_velocity(query.over_ground), query.stride_bits
    left, top = max(query.x - reach, 0) >> bits, max(query.y - reach, 0) >> bits
    right = min(query.x + reach, width - 1) >> bits
    bottom = min(query.y + reach, height - 1) >> bits
    return _Window(left, top, right - left + 1, bottom - top + 1)


@rule
def _slot(query: Query, window: _Window, leg: Any, facing: int) -> int:
    """A number for each hex and facing in the window."""
    column = (leg.x >> query.stride_bits) - window.left
    row = (leg.y >> query.stride_bits) - window.top
    return int((row * window.columns + column) * 6 + facing)


@rule
def _begin(query: Query, tops: Tops, velocity: int, leg: Any) -> None:
    leg.x, leg.y, leg.facing, leg.velocity = query.x, query.y, query.facing, velocity
    leg.parent, leg.turned_at, leg.thrust = NONE, -query.straight, 0
    leg.peak, leg.open = tops[query.y, query.x], True
    earned_at = rules.straight_for_free_turn(query.kind, query.over_ground, query.velocity)
    leg.credit = query.straight >= earned_at


@rule
def _advance(query: Query, tops: Tops, leg: Any) -> int:
    """Fly a leg one stride on. If that is off the board, say by which edge, and leave it be."""
    height, width = tops.shape
    x, y = grid.translated(cell_of(leg), wide(leg.facing), 1 << query.stride_bits)
    if not grid.on_board((x, y), width, height):
        return 0 if y < 0 else 2 if y >= height else 3 if x < 0 else 1
    leg.x, leg.y, leg.peak = x, y, max(leg.peak, tops[y, x])
    return NONE


@rule
def _branch(legs: Records, parent: int, into: int, facing: int, thrust: int, flown: int) -> None:
    legs[into] = legs[parent]
    leg = legs[into]
    leg.parent, leg.turned_at, leg.facing, leg.thrust = parent, flown, facing, thrust
    leg.credit = False


@rule
def _fly_legs(
    query: Query,
    tops: Tops,
    velocity: int,
    legs: Records,
    first: int,
    newest: Records,
    exits: Records,
) -> int:
    """Fly every leg of one velocity to its end, from `legs[first]`. Returns the new leg count."""
    window = _window(query, tops)
    level_throttle = abs(throttle(query, velocity, False))
    spare = query.thrust - min(level_throttle, abs(throttle(query, velocity, True)))
    earned_at = rules.straight_for_free_turn(query.kind, query.over_ground, velocity)
    hexes = velocity * hexes_per_velocity(query.over_ground)
    if spare < 0:
        return first
    _begin(query, tops, velocity, legs[first])
    count = first + 1
    for flown in range(0, hexes + 1, 1 << query.stride_bits):
        earlier = count
        for i in range(first, earlier):
            leg = legs[i]
            if not leg.open:
                continue
            straight = flown - leg.turned_at
            if flown:
                edge = _advance(query, tops, leg)
                effort = _effort(query, wide(leg.thrust), leg.peak)
                leg.open = edge == NONE and effort <= spare
                leg.credit |= straight >= earned_at
                if edge != NONE and level_throttle + effort < exits[edge].thrust:
                    exits[edge].leg, exits[edge].thrust = i, level_throttle + effort
            forced = rules.may_force_turn(query.kind, query.over_ground, straight, flown)
            thrust = leg.thrust + rules.turn_thrust(velocity, leg.credit)
            effort = _effort(query, thrust, leg.peak)
            if not (leg.open and (straight >= earned_at or forced) and effort <= spare):
                continue
            if count + 3 > len(legs):
                return OUT_OF_LEGS
            for facing in ((leg.facing + 5) % 6, (leg.facing + 1) % 6):
                slot = _slot(query, window, leg, facing)
                rival = newest[slot]
                if rival < earlier:
                    newest[slot] = rival = count
                    count += 1
                elif _effort(query, wide(legs[rival].thrust), legs[rival].peak) <= effort:
                    continue
                _branch(legs, i, rival, facing, thrust, flown)
    return count


@rule
def _lowest_end(query: Query, tops: Tops, leg: Any) -> int:
    """Just above all the terrain on the way, or a level lower, behind a ridge that it clears."""
    if leg.peak + 1 >= query.altitude and tops[leg.y, leg.x] < leg.peak:
        return wide(leg.peak)
    return max(query.altitude - SAFE_DESCENT_PER_TURN, wide(leg.peak) + 1)


@rule
def _attach_altitudes(
    query: Query, tops: Tops, velocity: int, legs: Records, first: int, count: int, ends: Records
) -> int:
    """Keep in `ends` the cheapest leg to each hex, facing and altitude. Count the new ones."""
    if velocity == 0 and not rules.may_hover(query.kind):
        return 0
    level = abs(throttle(query, velocity, False)) + (0 if velocity else rules.HOVER_THRUST)
    diving = abs(throttle(query, velocity, True))
    window = _window(query, tops)
    new = 0
    for i in range(first, count):
        leg = legs[i]
        if not leg.open:
            continue
        slot = _slot(query, window, leg, wide(leg.facing))
        for altitude in range(_lowest_end(query, tops, leg), MAXIMUM_ALTITUDE + 1):
            thrust = leg.thrust + _climb_thrust(query, max(altitude, leg.peak + 1))
            thrust += diving if dives(query, altitude) else level
            if thrust > query.thrust and altitude >= query.altitude:
                break  # higher only costs more
            end = ends[slot, altitude - 1]
            if thrust <= query.thrust and (end.leg == 0 or thrust < end.thrust):
                new += end.leg == 0
                end.leg, end.thrust = i + 1, thrust
    return new


@rule
def _fill(move: Any, legs: Records, index: int, altitude: int, thrust: int, scale: int) -> None:
    leg = legs[index]
    move.x, move.y, move.facing, move.altitude = leg.x, leg.y, leg.facing, altitude
    move.velocity, move.straight = leg.velocity, leg.velocity * scale - leg.turned_at
    move.thrust, move.outcome, move.leg = thrust, 0, index


@kernel
def search(query: Query, tops: Tops, legs: Records, exits: Records) -> tuple[Records, int]:
    """The cheapest move to each pose in reach, hex by hex, and how many of `legs` it used.

    The cheapest way off each edge goes in `exits`. The count is `OUT_OF_LEGS` if they ran out.
    """
    window = _window(query, tops)
    slots = window.rows * window.columns * 6
    newest = np.full(slots, NONE, np.int32)
    ends = np.zeros((slots, MAXIMUM_ALTITUDE), _END)
    count = found = 0
    for velocity in range(query.slowest, query.fastest + 1):
        first, count = count, _fly_legs(query, tops, velocity, legs, count, newest, exits)
        if count == OUT_OF_LEGS:
            return np.empty(0, MOVE), count
        found += _attach_altitudes(query, tops, velocity, legs, first, count, ends)

    moves = np.empty(found, MOVE)
    scale, row = hexes_per_velocity(query.over_ground), 0
    for slot in range(slots):
        for level in range(MAXIMUM_ALTITUDE):
            end = ends[slot, level]
            if end.leg:
                _fill(moves[row], legs, end.leg - 1, level + 1, end.thrust, scale)
                row += 1
    return moves, count


def prune(legs: Records, *users: Records) -> Records:
    """Only the legs that some moves fly. Those moves are renumbered to match."""
    kept = np.zeros(len(legs), np.bool_)
    last = np.concatenate([moves["leg"] for moves in users])
    while len(last := last[last != NONE]):
        kept[last] = True
        last = legs["parent"][last]
    numbers = np.append(kept.cumsum(dtype=np.int32) - 1, np.int32(NONE))  # so NONE finds itself
    pruned: Records = legs[kept]
    for column in (pruned["parent"], *(moves["leg"] for moves in users)):
        column[:] = numbers[column]
    return pruned
