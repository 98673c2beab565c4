"""Telling a free pilot where its place is: on its leader, by its charge or on its route."""

from boresight._base.compiling import rule
from boresight._base.vectors import length, minus, moved
from boresight.dogfight.brain.arms import LARGE_LOCK_RANGE
from boresight.dogfight.brain.state import Orders
from boresight.dogfight.brain.steering import to_world
from boresight.dogfight.sim.state import Rows, Ship, World
from boresight.dogfight.terms import NOBODY, CraftClass, Goal, Order, Reason

_REACHED, _STARSHIP_REACHED = 400.0, 200.0
_ESCORT_HEIGHT = 200.0  # above its charge's hull


@rule
def brief(fight: World, points: Rows, number: int) -> bool:
    """Set a pilot's station, and say whether it may leave that to look for a target."""
    ship = fight.ships[number]
    orders, group = ship.orders, fight.groups[ship.flight]
    orders.duty, orders.avenge, orders.primary = Reason.SEARCHING, NOBODY, group.primary
    if orders.order == Order.ESCORT:
        _escort(fight, orders)
    elif group.waypoints > 0:
        _follow_route(fight, points, ship)

    leading = _first_fit(fight.ships, ship.post.first, number)
    if leading == NOBODY:
        return True
    leader = fight.ships[leading]
    ship.waypoint = leader.waypoint
    if leader.mind.reason <= Reason.APPROACHING or _is_far_out(leader):
        place = to_world(leader.forward, leader.up, minus(ship.post.slot, leader.post.slot))
        orders.duty, orders.station_velocity = Reason.IN_FORMATION, leader.velocity
        orders.station = moved(leader.position, place, 1.0)
        return False
    orders.avenge = leader.mind.threat
    if orders.primary == NOBODY:
        orders.primary = leader.quarry
    return True


@rule
def _is_far_out(leader: Ship) -> bool:
    """Whether a warhead run is still at the stage that would otherwise be an approach."""
    return leader.mind.reason == Reason.WARHEAD_RUN and leader.mind.distance > LARGE_LOCK_RANGE


@rule
def _first_fit(ships: Rows, start: int, stop: int) -> int:
    for number in range(start, stop):
        if ships[number].in_play and not ships[number].mind.beaten:
            return number
    return NOBODY


@rule
def _escort(fight: World, orders: Orders) -> None:
    group = fight.groups[orders.charge]
    number = _first_fit(fight.ships, group.first, group.first + group.count)
    if number == NOBODY:
        orders.order = Order.ATTACK
        return
    charge = fight.ships[number]
    orders.duty, orders.station_velocity = Reason.ESCORTING, charge.velocity
    orders.station = moved(charge.position, charge.up, charge.model.box[2] + _ESCORT_HEIGHT)


@rule
def _follow_route(fight: World, points: Rows, ship: Ship) -> None:
    group = fight.groups[ship.flight]
    ship.orders.duty = Reason.FOLLOWING_WAYPOINTS
    gap = length(minus(points[group.route + ship.waypoint].at, ship.position))
    if gap <= (_STARSHIP_REACHED if ship.model.craft_class == CraftClass.STARSHIP else _REACHED):
        ship.waypoint = (ship.waypoint + 1) % group.waypoints
        if ship.waypoint == 0 and group.goal == Goal.ARRIVE and not fight.teams[ship.side].beaten:
            team = fight.teams[ship.side]
            team.arrived, team.decided_by, fight.progress.changed = True, ship.flight, True
    ship.orders.station = points[group.route + ship.waypoint].at
