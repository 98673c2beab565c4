"""A legend's way with a small craft: stay out of its fire, get behind it, and stay there.

It keeps to the game's attack ranges, fire modes and breakoff ranges, and sees only what any pilot
sees. What differs is where it steers, its throttle, and when it pulls the trigger.
"""

import math

from boresight._base.compiling import rule
from boresight._base.reals import clamp
from boresight._base.vectors import (
    ORIGIN,
    Vector,
    along,
    blend,
    cross,
    dot,
    length,
    minus,
    moved,
    scaled,
)
from boresight.dogfight import gunnery_rules as gunnery
from boresight.dogfight.brain import arms, attack, dice, manoeuvres
from boresight.dogfight.brain.state import Body, Flyer
from boresight.dogfight.brain.steering import throttle_for, wing
from boresight.dogfight.terms import Order, Reason
from boresight.dogfight.weapons import LONGEST_BOLT_LIFE

_TURN_SECONDS = 0.4  # for which a turning target is expected to go on turning
_NEAR_MISS = 1.5  # in half widths of the target
_HOLD_RANGE, _CLOSING_SECONDS, _LEAST_THROTTLE = 170.0, 3.0, 0.4  # in link range, short of breakoff
_WARHEAD_SECONDS = 1.0  # before it would strike
_DANGER_RANGE, _DANGER_COSINE = 1_000.0, math.cos(math.radians(17.0))
_JINK_SECONDS, _STEADY_SECONDS = 0.6, 1.0
_JINK_SLOPE = (0.4, 0.8)  # off the line of sight
_ASTERN, _WIDE, _DROP_BACK_THROTTLE = 100.0, 150.0, 0.5


@rule
def will_meet(me: Flyer, threat: Body) -> bool:
    """Whether it makes a threat its target, and does not evade it."""
    free_to_fight = me.orders.order != Order.WAYPOINTS and arms.is_armed(me)
    return me.skill.duellist and free_to_fight and threat.in_play and not threat.model.large


@rule
def watch_warhead(me: Flyer, offset: Vector, velocity: Vector) -> None:
    """Cross the nearest warhead that is about to strike, since it steers with no lead."""
    mind, gap = me.mind, length(offset)
    closing = dot(along(offset, ORIGIN), minus(me.velocity, velocity))
    nearest = mind.warned_at < mind.clock or gap < mind.warhead_gap
    if nearest and gap <= closing * _WARHEAD_SECONDS:
        across = wing(along(offset, me.forward), me.up)
        mind.dodge = scaled(across, math.copysign(1.0, dot(across, me.forward)))
        mind.warned_at, mind.warhead_gap = mind.clock, gap


@rule
def press(me: Flyer, target: Body) -> None:
    """Carry on against a small target."""
    mind, new = me.mind, me.mind.reason == Reason.APPROACHING
    swerve = _watch(me, target, new)
    offset = attack.size_up(me, target)
    warheads = attack.select_weapons(me, target)
    lead, seconds = _intercept(me, target, offset, swerve)
    lead = _unstraddled(me, target, lead)
    lined_up = _is_lined_up(me, target, moved(offset, lead, 1.0))
    if lined_up or new:
        mind.sighted_at = mind.clock
    if attack.is_circling(me):
        manoeuvres.break_off(me, target, Reason.BREAKING_CIRCLE)
        return
    if mind.distance <= target.model.breakoff[mind.aspect]:
        _drop_back(me, target)
        return

    if lined_up and attack.in_range(me) and seconds <= attack.bolt_life(me):
        attack.pull_trigger(me)
    if warheads:  # early, since a target that has to dodge loses its own lock
        arms.hold_lock(me, target, mind.clock - mind.last_think)
        attack.launch_after(me, target, arms.SHORTEST_LOCK)
    if _jinks(me, target, offset):
        mind.reason = Reason.JINKING
        attack.fly_at(me, target, scaled(mind.jink, mind.distance), 1.0)
    else:
        _track(me, target, offset, lead)


@rule
def _watch(me: Flyer, target: Body, new: bool) -> Vector:
    """The target's acceleration since the last think, if it was watching then."""
    mind = me.mind
    change, seconds = minus(target.velocity, mind.seen_velocity), mind.clock - mind.last_think
    mind.seen_velocity = target.velocity
    return ORIGIN if new or seconds <= arms.INSTANT else scaled(change, 1.0 / seconds)


@rule
def _intercept(me: Flyer, target: Body, offset: Vector, swerve: Vector) -> tuple[Vector, float]:
    """From the target to where a bolt would meet it, allowing for its turn; and how soon."""
    speed = attack.bolt_speed(me)
    seconds = clamp(gunnery.intercept_time(offset, target.velocity, speed), 0.0, LONGEST_BOLT_LIFE)
    turning = clamp(seconds, 0.0, _TURN_SECONDS)
    bend = scaled(swerve, turning * (seconds - turning / 2))
    seconds = gunnery.intercept_time(moved(offset, bend, 1.0), target.velocity, speed)
    return moved(bend, target.velocity, clamp(seconds, 0.0, LONGEST_BOLT_LIFE)), seconds


@rule
def _unstraddled(me: Flyer, target: Body, lead: Vector) -> Vector:
    """Bolts fly parallel, and would pass either side of a narrow target. Put one wing's on it."""
    half = target.model.box[0]
    if me.controls.ions or me.model.span <= half:
        return lead
    return moved(lead, wing(me.forward, me.up), me.model.span - half / 2)


@rule
def _is_lined_up(me: Flyer, target: Body, point: Vector) -> bool:
    near = length(cross(point, me.forward)) <= _NEAR_MISS * target.model.box[0]
    return near and dot(point, me.forward) > 0.0


@rule
def _jinks(me: Flyer, target: Body, offset: Vector) -> bool:
    """Under its target's guns it swerves to a random side, and then steadies to shoot, by turns."""
    mind = me.mind
    if mind.distance > _DANGER_RANGE or not arms.is_armed(target):
        return False
    if -dot(offset, target.forward) < _DANGER_COSINE * mind.distance:
        return False
    if mind.clock >= mind.jinked_at + _JINK_SECONDS + _STEADY_SECONDS:
        side = wing(along(offset, me.forward), me.up)
        mind.jinked_at, mind.jink = mind.clock, scaled(side, dice.either_way(mind, _JINK_SLOPE))
    return mind.clock < mind.jinked_at + _JINK_SECONDS - arms.INSTANT


@rule
def _track(me: Flyer, target: Body, offset: Vector, lead: Vector) -> None:
    """Keep the nose on the intercept, and close to link range without overshooting."""
    mind = me.mind
    mind.reason = Reason.TRACKING if attack.is_on_its_run(me) else Reason.APPROACHING
    opening = dot(target.velocity, offset) / mind.distance
    speed = opening + (mind.distance - _HOLD_RANGE) / _CLOSING_SECONDS
    throttle = throttle_for(me, speed, _LEAST_THROTTLE)
    # The course is held until the next think, so it is chosen for midway to that.
    lead = moved(lead, minus(target.velocity, me.velocity), me.skill.think_interval / 2)
    attack.fly_at(me, target, lead, throttle)


@rule
def _drop_back(me: Flyer, target: Body) -> None:
    """Its breakoff, which ends the run but keeps the target: wide of it, and toward its tail."""
    if target.swivels:  # making for a tail that turns away, it would circle too close to fire
        manoeuvres.break_off(me, target, Reason.BREAKING_OFF)
        return
    to_me, nose = minus(me.position, target.position), target.forward
    wide = along(moved(to_me, nose, -dot(to_me, nose)), wing(nose, me.up))
    me.mind.reason, me.arms.lock, me.arms.launched = Reason.DROPPING_BACK, 0.0, 0
    attack.fly_at(me, target, blend(nose, -_ASTERN, wide, _WIDE), _DROP_BACK_THROTTLE)
