"""One decision of a pilot: `is_due`, then `review`, then `think`, which sets its controls."""

from boresight._base.compiling import rule
from boresight._base.vectors import dot, length, minus, moved
from boresight.dogfight.brain import attack, defence, duelling, manoeuvres, senses
from boresight.dogfight.brain.arms import INSTANT
from boresight.dogfight.brain.state import Flyer, Numbers, Others
from boresight.dogfight.brain.steering import steer_for, throttle_for
from boresight.dogfight.terms import NOBODY, Aspect, Order, Reason

_COMBAT_YAW, _CRUISING_YAW, _YAW_PER_LEAD = 0.5, 0.25, 0.5  # shares of the craft's rate
_STATION_SECONDS = 2.0  # in which it means to close any gap to its station
_LEAST_STATION_THROTTLE = 0.1
_LAST_FREE, _LAST_WITH_TARGET = int(Reason.ESCORTING), int(Reason.HEAD_ON)


@rule
def is_due_in(me: Flyer, seconds: float) -> bool:
    return me.mind.clock + seconds >= me.mind.next_think - INSTANT


@rule
def is_due(me: Flyer, seconds: float) -> bool:
    """Let time pass, and say whether the pilot thinks now."""
    mind, due = me.mind, is_due_in(me, seconds)
    mind.clock += seconds
    if due:
        mind.next_think += me.skill.think_interval  # the remainder is kept, whatever the frame rate
        if mind.next_think <= mind.clock:
            mind.next_think = mind.clock + me.skill.think_interval
    return due


@rule
def is_free(me: Flyer) -> bool:
    return me.mind.reason <= _LAST_FREE


@rule
def review(me: Flyer, others: Others) -> None:
    """End whatever has run its course. A pilot that is then free will look around."""
    mind = me.mind
    if is_free(me):
        return
    if mind.reason <= _LAST_WITH_TARGET:
        gone = mind.target == NOBODY or not others[mind.target].in_play
        over = gone or (mind.reason == _LAST_WITH_TARGET and _is_time_up(me))
    elif mind.reason < Reason.GOING_HOME:
        evading = mind.reason >= Reason.TURNING_INSIDE
        over = _is_time_up(me) or (evading and defence.is_clear(me, others))
    else:
        over = mind.reason == Reason.FLOWN_FROM_OUTSIDE  # and now handed back
    if over:
        mind.reason, mind.target = Reason.SEARCHING, NOBODY


@rule
def _is_time_up(me: Flyer) -> bool:
    return me.mind.clock >= me.mind.until - INSTANT


@rule
def think(me: Flyer, others: Others, near: Numbers, far: Numbers, large: Numbers) -> None:
    """Decide, seeking threats in `near`, targets in `far` and obstacles in `large`."""
    mind = me.mind
    me.controls.volleys, me.controls.launch = 0, False
    wary = me.orders.evades and not (me.model.large or mind.beaten)
    wary = wary and mind.reason != Reason.AVOIDING_COLLISION
    if mind.beaten and mind.reason != Reason.GOING_HOME:
        defence.go_home(me, others)
    if wary:
        _defend(me, others, near)
    if is_free(me) and me.orders.order != Order.WAYPOINTS:
        _take_target(me, senses.find_target(me, others, far))
    obstacle = senses.find_obstacle(me, others, large) if wary and len(large) > 0 else NOBODY
    if obstacle != NOBODY:
        manoeuvres.veer(me, others[obstacle])

    if mind.target != NOBODY and me.skill.duellist and not others[mind.target].model.large:
        duelling.press(me, others[mind.target])
    elif mind.target != NOBODY:
        attack.press(me, others[mind.target])
    elif mind.threat != NOBODY and not is_free(me):
        manoeuvres.keep_evading(me, others[mind.threat])
    elif is_free(me):
        _keep_station(me)
    share = _CRUISING_YAW if is_free(me) else _COMBAT_YAW
    me.controls.yaw_rate = me.model.yaw_rate * (share + _YAW_PER_LEAD * me.skill.lead)
    mind.last_think, mind.hit_by = mind.clock, NOBODY


@rule
def _defend(me: Flyer, others: Others, near: Numbers) -> None:
    defence.dodge_if_warned(me)
    threat = me.mind.hit_by
    if is_free(me):
        threat = senses.find_threat(me, others, near)
    elif threat != NOBODY and not _is_diverted(me, others, threat):
        return
    if threat == NOBODY:
        return
    if duelling.will_meet(me, others[threat]):
        _take_target(me, threat)
    else:
        defence.answer(me, others, threat)


@rule
def _is_diverted(me: Flyer, others: Others, hit_by: int) -> bool:
    """Whether a hit takes it from what it is busy with."""
    if me.mind.reason == Reason.TRACKING:
        return hit_by != me.mind.target and duelling.will_meet(me, others[hit_by])
    approaching = me.mind.reason == Reason.APPROACHING
    return approaching and defence.quarter(me, others[hit_by]) == Aspect.REAR


@rule
def _take_target(me: Flyer, target: int) -> None:
    if target != NOBODY:
        manoeuvres.begin(me, Reason.APPROACHING, 0.0)
        me.mind.target = target


@rule
def _keep_station(me: Flyer) -> None:
    orders = me.orders
    me.mind.reason = orders.duty
    offset = minus(orders.station, me.position)
    if orders.duty == Reason.SEARCHING:
        steer_for(me, me.forward, orders.throttle)
    elif orders.duty == Reason.FOLLOWING_WAYPOINTS:
        steer_for(me, offset, orders.throttle)
    else:
        # A slow thinker closes gently, or it would overshoot between two thinks.
        seconds = _STATION_SECONDS + 2.0 * me.skill.think_interval
        wanted = moved(orders.station_velocity, offset, 1.0 / seconds)
        speed = length(wanted) if dot(wanted, me.forward) > 0.0 else 0.0
        steer_for(me, wanted, throttle_for(me, speed, _LEAST_STATION_THROTTLE))
