"""The approach, the run and the warhead run."""

import math

from boresight._base.compiling import rule
from boresight._base.vectors import ORIGIN, Vector, cross, dot, length, minus, moved, scaled
from boresight.dogfight import gunnery_rules as gunnery
from boresight.dogfight.brain import arms, dice, manoeuvres
from boresight.dogfight.brain.state import Body, Flyer
from boresight.dogfight.brain.steering import steer_for, to_craft, to_world
from boresight.dogfight.terms import Order, Reason
from boresight.dogfight.weapons import FIGURES, Weapon

SIGHTS_DEG = 11.25  # off the nose, in yaw and in pitch
WARHEAD_THROTTLE = 0.75

_SIGHTS_SLOPE = math.tan(math.radians(SIGHTS_DEG))
_RUN_RANGE, _RUN_RANGE_PER_LEAD = 3_200.0, 1_600.0
_HARD_TURN_COSINE, _HARD_TURN_THROTTLE = math.cos(math.radians(67.5)), 0.5
_CIRCLE_RANGE, _CIRCLE_SECONDS = 1_000.0, 15.0
_SIDESTEP, _SIDESTEP_SECONDS = (6.0, 12.0), 0.25
_LOCK_TO_LAUNCH = (2.0, 4.0, 6.0)  # by tier
_MISSILES_A_RUN, _TORPEDOES_A_RUN = 1, 2


@rule
def size_up(me: Flyer, target: Body) -> None:
    to_me = minus(me.position, target.position)
    me.mind.distance = length(to_me)
    me.mind.aspect = gunnery.aspect(target.forward, target.up, to_me)


@rule
def press(me: Flyer, target: Body) -> None:
    """Carry on against the target, or break off."""
    mind = me.mind
    size_up(me, target)
    in_sights = _in_sights(me, target)
    if in_sights or mind.reason == Reason.APPROACHING:
        mind.sighted_at = mind.clock
    reason = _reason_to_break(me, target)
    if reason != Reason.ATTACK_RUN:
        manoeuvres.break_off(me, target, reason)
        return

    me.controls.ions = me.orders.order == Order.DISABLE
    warheads = me.orders.order == Order.ATTACK and arms.has_warhead_for(me, target)
    if mind.reason == Reason.HEAD_ON:
        _fly_at(me, target, _lead(me, target), 1.0)
    elif warheads:
        _warhead_run(me, target)
    elif mind.distance <= _RUN_RANGE + _RUN_RANGE_PER_LEAD * me.skill.lead:
        mind.reason = Reason.ATTACK_RUN
        _fly_at(me, target, _lead(me, target), 1.0)
    else:
        _approach(me, target)

    me.controls.fire_mode = gunnery.fire_mode(
        mind.distance, mind.aspect, arms.cannons(me), warheads
    )
    if mind.distance <= me.skill.attack_range[mind.aspect] and in_sights:
        me.controls.volleys = me.skill.volleys if arms.cannons(me) > 0 else 0


@rule
def _reason_to_break(me: Flyer, target: Body) -> int:
    """Why it must break off now; or `ATTACK_RUN`, to carry on."""
    mind = me.mind
    if mind.distance <= target.model.breakoff[mind.aspect]:
        return Reason.BREAKING_OFF
    if mind.hits >= me.model.hits_before_break:
        return Reason.DRIVEN_OFF
    # Two slow thinkers that each steer for where the other was can orbit for ever.
    circling = mind.distance <= _CIRCLE_RANGE and mind.clock - mind.sighted_at > _CIRCLE_SECONDS
    return Reason.BREAKING_CIRCLE if circling else Reason.ATTACK_RUN


@rule
def _lead(me: Flyer, target: Body) -> Vector:
    seconds = me.skill.lead * gunnery.lead_tier(me.mind.distance)
    if me.skill.exact_lead:
        bolt = FIGURES[Weapon.ION.value if me.controls.ions else me.model.laser]
        offset, speed = minus(target.position, me.position), bolt.speed + length(me.velocity)
        exact = gunnery.intercept_time(offset, target.velocity, speed)
        seconds = exact if exact != math.inf else seconds
    return scaled(target.velocity, seconds)


@rule
def _approach(me: Flyer, target: Body) -> None:
    me.mind.reason, me.mind.hits = Reason.APPROACHING, 0
    _fly_at(me, target, _lead(me, target), 1.0)
    heading, wanted = cross(me.forward, me.up), cross(me.controls.direction, me.up)
    if dot(heading, wanted) < _HARD_TURN_COSINE * length(heading) * length(wanted):
        me.controls.throttle = _HARD_TURN_THROTTLE


@rule
def _warhead_run(me: Flyer, target: Body) -> None:
    mind = me.mind
    if mind.reason == Reason.WARHEAD_RUN:
        arms.hold_lock(me, target, mind.clock - mind.last_think)
    mind.reason = Reason.WARHEAD_RUN
    _fly_at(me, target, ORIGIN, WARHEAD_THROTTLE)
    locked = me.arms.lock >= _LOCK_TO_LAUNCH[me.skill.tier] - arms.INSTANT
    most = _TORPEDOES_A_RUN if target.model.large else _MISSILES_A_RUN
    me.controls.launch = locked and me.arms.launched < most


@rule
def _fly_at(me: Flyer, target: Body, lead: Vector, throttle: float) -> None:
    """Once hit, it aims a little off its lead point, and differently each time."""
    mind = me.mind
    if mind.hits > 0 and mind.clock >= mind.next_sidestep - arms.INSTANT:
        side, ahead = dice.either_way(mind, _SIDESTEP), dice.either_way(mind, _SIDESTEP)
        above = 0.0 if me.orders.flat else dice.either_way(mind, _SIDESTEP)
        mind.sidestep = to_world(me.forward, me.up, (side, above, ahead))
        mind.next_sidestep = mind.clock + _SIDESTEP_SECONDS
    mind.lead = moved(lead, mind.sidestep, 1.0)
    mind.aim = moved(target.position, mind.lead, 1.0)
    steer_for(me, minus(mind.aim, me.position), throttle)


@rule
def _in_sights(me: Flyer, target: Body) -> bool:
    side, above, ahead = to_craft(me.forward, me.up, minus(target.position, me.position))
    return max(abs(side), abs(above)) <= _SIGHTS_SLOPE * ahead
