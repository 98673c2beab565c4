"""Picking a target, a threat or an obstacle out of the craft around."""

import math

from boresight._base.compiling import rule
from boresight._base.vectors import blend, dot, length, minus
from boresight.dogfight.brain import hulls
from boresight.dogfight.brain.state import Body, Flyer, Numbers, Others
from boresight.dogfight.terms import NOBODY, CraftClass, Order

THREAT_RANGE = (200.0, 300.0, 400.0)  # by tier
QUARTER_COSINE = math.cos(math.radians(45.0))
BEFORE_ALL = (-1.0, NOBODY)  # for `next_nearest` to start after

_SEARCH_RANGE, _SEARCH_RANGE_PER_LEAD = 16_000.0, 8_000.0
_LOOK_AHEAD = 6.0  # seconds
_AVENGED, _PRIMARY, _SECONDARY, _ANY, _UNWANTED = range(5)


@rule
def find_target(me: Flyer, others: Others, among: Numbers) -> int:
    """The nearest enemy of the most wanted kind that has not its quota of attackers already."""
    reach = _SEARCH_RANGE + _SEARCH_RANGE_PER_LEAD * me.skill.lead
    if me.orders.order == Order.ESCORT:
        reach = me.orders.escort_range
    best, best_rank, nearest = NOBODY, _ANY, math.inf
    for number in among:
        other = others[number]
        if other.side == me.side or not other.in_play or other.attackers >= other.model.quota:
            continue
        offset = minus(other.position, me.position)
        gap, rank = dot(offset, offset), _rank(me, other, number)
        if gap <= reach * reach and (rank < best_rank or (rank == best_rank and gap < nearest)):
            best, best_rank, nearest = number, rank, gap
    return best


@rule
def _rank(me: Flyer, other: Body, number: int) -> int:
    orders = me.orders
    if number == orders.avenge:
        return _AVENGED
    if orders.order == Order.ESCORT:
        return _ANY if other.quarry == orders.charge else _UNWANTED
    if other.flight == orders.primary:
        return _PRIMARY
    if other.flight == orders.secondary:
        return _SECONDARY
    return _ANY if orders.prey == NOBODY or orders.prey == other.model.craft_class else _UNWANTED


@rule
def find_threat(me: Flyer, others: Others, among: Numbers) -> int:
    """Whoever has hit it, or else the nearest enemy fighter that is close and points at it."""
    if me.mind.hit_by != NOBODY and others[me.mind.hit_by].in_play:
        return me.mind.hit_by
    best, nearest = NOBODY, THREAT_RANGE[me.skill.tier]
    for number in among:
        other = others[number]
        if other.side == me.side or not other.in_play:
            continue
        to_me = minus(me.position, other.position)
        distance = length(to_me)
        if distance > nearest or other.model.craft_class != CraftClass.FIGHTER:
            continue
        if dot(to_me, other.forward) >= QUARTER_COSINE * distance:
            best, nearest = number, distance
    return best


@rule
def next_nearest(
    others: Others, number: int, hostile: bool, after: tuple[float, int]
) -> tuple[float, int]:
    """The squared distance and number of a craft's enemy, or friend, that is next by nearness."""
    me, best = others[number], (math.inf, NOBODY)
    for place in range(len(others)):
        other = others[place]
        if other.in_play and place != number and (other.side != me.side) == hostile:
            offset = minus(other.position, me.position)
            found = dot(offset, offset), place
            if after < found < best:
                best = found
    return best


@rule
def nearest_enemy(others: Others, number: int) -> int:
    return next_nearest(others, number, True, BEFORE_ALL)[1]


@rule
def find_obstacle(me: Flyer, others: Others, large: Numbers) -> int:
    """A large craft that its chosen course would soon strike. Breakoff deals with its target."""
    for number in large:
        other = others[number]
        if other.in_play and number != me.mind.target:
            ahead = length(me.velocity) * _LOOK_AHEAD
            travel = blend(me.controls.direction, ahead, other.velocity, -_LOOK_AHEAD)
            if hulls.strike(other, minus(me.position, other.position), travel) != hulls.MISS:
                return number
    return NOBODY
