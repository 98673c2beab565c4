"""The approach, the run and the warhead run."""

import math

from boresight._base.compiling import rule
from boresight._base.vectors import ORIGIN, Vector, cross, dot, length, minus, moved, scaled
from boresight.dogfight import gunnery_rules as gunnery
from boresight.dogfight.brain import arms, dice, manoeuvres
from boresight.dogfight.brain.state import Body, Flyer
from boresight.dogfight.brain.steering import steer_for, to_craft, to_world
from boresight.dogfight.terms import Order, Reason
from boresight.dogfight.weapons import FIGURES, LONGEST_BOLT_LIFE, Figures, Weapon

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
def size_up(me: Flyer, target: Body) -> Vector:
    """Note the target's distance and which of its cones this is. Gives the way to it."""
    x, y, z = offset = minus(target.position, me.position)
    me.mind.distance = length(offset)
    me.mind.aspect = gunnery.aspect(target.forward, target.up, (-x, -y, -z))
    return offset


@rule
def press(me: Flyer, target: Body) -> None:
    """Carry on against the target, or break off."""
    mind = me.mind
    in_sights = _in_sights(me, size_up(me, target))
    if in_sights or mind.reason == Reason.APPROACHING:
        mind.sighted_at = mind.clock
    reason = _reason_to_break(me, target)
    if reason != Reason.ATTACK_RUN:
        manoeuvres.break_off(me, target, reason)
        return

    warheads = select_weapons(me, target)
    if mind.reason == Reason.HEAD_ON:
        _run_at(me, target, _lead(me, target), 1.0)
    elif warheads:
        _warhead_run(me, target)
    elif is_on_its_run(me):
        mind.reason = Reason.ATTACK_RUN
        _run_at(me, target, _lead(me, target), 1.0)
    else:
        _approach(me, target)
    if in_sights and in_range(me):
        pull_trigger(me)


@rule
def select_weapons(me: Flyer, target: Body) -> bool:
    """Choose the cannons and their mode, and say whether its warheads can be used."""
    mind, controls = me.mind, me.controls
    controls.ions = me.orders.order == Order.DISABLE
    warheads = arms.has_warhead_for(me, target) and me.orders.order == Order.ATTACK
    controls.fire_mode = gunnery.fire_mode(mind.distance, mind.aspect, arms.cannons(me), warheads)
    return warheads


@rule
def is_on_its_run(me: Flyer) -> bool:
    return me.mind.distance <= _RUN_RANGE + _RUN_RANGE_PER_LEAD * me.skill.lead


@rule
def in_range(me: Flyer) -> bool:
    return me.mind.distance <= me.skill.attack_range[me.mind.aspect]


@rule
def pull_trigger(me: Flyer) -> None:
    me.controls.volleys = me.skill.volleys if arms.cannons(me) > 0 else 0


@rule
def launch_after(me: Flyer, target: Body, lock: float) -> None:
    """Launch if it has held this much lock, and has a warhead left to this run."""
    most = _TORPEDOES_A_RUN if target.model.large else _MISSILES_A_RUN
    me.controls.launch = me.arms.lock >= lock - arms.INSTANT and me.arms.launched < most


@rule
def bolt_speed(me: Flyer) -> float:
    return me.arms.bolt_speed if me.arms.bolt_speed else _bolt(me).speed + length(me.velocity)


@rule
def bolt_life(me: Flyer) -> float:
    """A game's own bolts are taken to last as long as any of X-Wing's."""
    return LONGEST_BOLT_LIFE if me.arms.bolt_speed else _bolt(me).life


@rule
def _bolt(me: Flyer) -> Figures:
    """Of the cannons that are selected, uncharged."""
    return FIGURES[Weapon.ION.value if me.controls.ions else me.model.laser]


@rule
def fly_at(me: Flyer, target: Body, lead: Vector, throttle: float) -> None:
    me.mind.lead, me.mind.aim = lead, moved(target.position, lead, 1.0)
    steer_for(me, minus(me.mind.aim, me.position), throttle)


@rule
def _reason_to_break(me: Flyer, target: Body) -> int:
    """Why it must break off now; or `ATTACK_RUN`, to carry on."""
    mind = me.mind
    if mind.distance <= target.model.breakoff[mind.aspect]:
        return Reason.BREAKING_OFF
    if mind.hits >= me.model.hits_before_break:
        return Reason.DRIVEN_OFF
    return Reason.BREAKING_CIRCLE if is_circling(me) else Reason.ATTACK_RUN


@rule
def is_circling(me: Flyer) -> bool:
    """Two well-matched pilots that each steer for the other could orbit for ever."""
    mind = me.mind
    return mind.distance <= _CIRCLE_RANGE and mind.clock - mind.sighted_at > _CIRCLE_SECONDS


@rule
def _lead(me: Flyer, target: Body) -> Vector:
    seconds = me.skill.lead * gunnery.lead_tier(me.mind.distance)
    if me.skill.exact_lead:
        offset = minus(target.position, me.position)
        exact = gunnery.intercept_time(offset, target.velocity, bolt_speed(me))
        seconds = exact if exact != math.inf else seconds
    return scaled(target.velocity, seconds)


@rule
def _approach(me: Flyer, target: Body) -> None:
    me.mind.reason, me.mind.hits = Reason.APPROACHING, 0
    _run_at(me, target, _lead(me, target), 1.0)
    heading, wanted = cross(me.forward, me.up), cross(me.controls.direction, me.up)
    if dot(heading, wanted) < _HARD_TURN_COSINE * length(heading) * length(wanted):
        me.controls.throttle = _HARD_TURN_THROTTLE


@rule
def _warhead_run(me: Flyer, target: Body) -> None:
    mind = me.mind
    if mind.reason == Reason.WARHEAD_RUN:
        arms.hold_lock(me, target, mind.clock - mind.last_think)
    mind.reason = Reason.WARHEAD_RUN
    _run_at(me, target, ORIGIN, WARHEAD_THROTTLE)
    launch_after(me, target, _LOCK_TO_LAUNCH[me.skill.tier])


@rule
def _run_at(me: Flyer, target: Body, lead: Vector, throttle: float) -> None:
    """Once hit, it aims a little off its lead point, and differently each time."""
    mind = me.mind
    if mind.hits > 0 and mind.clock >= mind.next_sidestep - arms.INSTANT:
        side, ahead = dice.either_way(mind, _SIDESTEP), dice.either_way(mind, _SIDESTEP)
        above = 0.0 if me.orders.flat else dice.either_way(mind, _SIDESTEP)
        mind.sidestep = to_world(me.forward, me.up, (side, above, ahead))
        mind.next_sidestep = mind.clock + _SIDESTEP_SECONDS
    fly_at(me, target, moved(lead, mind.sidestep, 1.0), throttle)


@rule
def _in_sights(me: Flyer, offset: Vector) -> bool:
    side, above, ahead = to_craft(me.forward, me.up, offset)
    return abs(side) <= _SIGHTS_SLOPE * ahead and abs(above) <= _SIGHTS_SLOPE * ahead
