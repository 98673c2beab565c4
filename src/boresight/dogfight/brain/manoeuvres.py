"""Beginning and flying the manoeuvres that last a set time. Angles are degrees."""

import math

from boresight._base.compiling import rule
from boresight._base.vectors import ORIGIN, Vector, dot, minus, scaled
from boresight.dogfight.brain import dice
from boresight.dogfight.brain.state import Body, Flyer
from boresight.dogfight.brain.steering import bearing, steer_for, wing
from boresight.dogfight.terms import NOBODY, Reason

_BREAK_YAW, _BREAK_PITCH = (67.5, 157.5), (-90.0, 90.0)
_BREAK_SECONDS, _LARGE_BREAK_SECONDS = (2.0, 5.0), (20.0, 27.0)
_VEER_YAW, _VEER_PITCH = 79.0, 67.5
_ZOOM_PITCH, _ZOOM_SECONDS = (45.0, 67.5), (3.0, 6.0)
_DIVE_PITCH, _DIVE_SECONDS = (-56.0, -34.0), 5.0
_LOOP_PITCH = 85.0
_SLOWEST_PITCH_RATE = math.radians(10.0)  # so that a loop ends, whatever the craft
_TURN_INSIDE_SECONDS, _TURN_INSIDE_RENEWED = 15.0, (9.0, 6.0, 3.0)  # by tier
_SCISSORS_SECONDS, _FIRST_REVERSAL, _NEXT_REVERSAL = 20.0, 2.0, 4.0
_FLEE_SECONDS, _WEAVE_YAW, _WEAVE_SECONDS = 20.0, (11.25, 22.5), 2.0


@rule
def begin(me: Flyer, reason: int, seconds: float) -> None:
    """Drop whatever it was doing, with its target and its lock."""
    mind = me.mind
    mind.reason, mind.until, mind.next_turn = reason, mind.clock + seconds, math.inf
    mind.target, mind.threat, mind.hit_by = NOBODY, NOBODY, NOBODY
    mind.hits, mind.sidestep, mind.sighted_at = 0, ORIGIN, mind.clock
    me.arms.lock, me.arms.launched = 0.0, 0


@rule
def hold(me: Flyer, reason: int, direction: Vector, seconds: float) -> None:
    begin(me, reason, seconds)
    steer_for(me, direction, 1.0)


@rule
def break_off(me: Flyer, target: Body, reason: int) -> None:
    mind = me.mind
    yaw, pitch = dice.either_way(mind, _BREAK_YAW), dice.between(mind, _BREAK_PITCH)
    seconds = dice.between(mind, (_LARGE_BREAK_SECONDS if target.model.large else _BREAK_SECONDS))
    hold(me, reason, bearing(me, me.forward, yaw, pitch), seconds)


@rule
def veer(me: Flyer, obstacle: Body) -> None:
    away = minus(me.position, obstacle.position)
    yaw = math.copysign(_VEER_YAW, dot(away, wing(me.forward, me.up)))
    course = bearing(me, me.forward, yaw, math.copysign(_VEER_PITCH, dot(away, me.up)))
    hold(me, Reason.AVOIDING_COLLISION, course, dice.between(me.mind, _LARGE_BREAK_SECONDS))


@rule
def evade(me: Flyer, threat: Body, reason: int) -> None:
    """Begin an evasion. In a plane there is no climbing or diving, so it turns inside."""
    mind = me.mind
    if reason == Reason.SCISSORS:
        hold(me, Reason.SCISSORS, scaled(threat.forward, -1.0), _SCISSORS_SECONDS)
        mind.next_turn = mind.clock + _FIRST_REVERSAL
    elif reason == Reason.FLEEING:
        begin(me, Reason.FLEEING, _FLEE_SECONDS)
        mind.next_turn = mind.clock
    elif reason == Reason.TURNING_INSIDE or me.orders.flat:
        begin(me, Reason.TURNING_INSIDE, _TURN_INSIDE_SECONDS)
        mind.next_turn = mind.clock
    else:
        _pull(me, reason)


@rule
def _pull(me: Flyer, reason: int) -> None:
    """Zoom, dive, or fly the first half of a half loop."""
    mind, halfway = me.mind, math.inf
    if reason == Reason.ZOOMING:
        pitch, seconds = dice.between(mind, _ZOOM_PITCH), dice.between(mind, _ZOOM_SECONDS)
    elif reason == Reason.DIVING:
        pitch, seconds = dice.between(mind, _DIVE_PITCH), _DIVE_SECONDS
    else:
        pitch = _LOOP_PITCH if reason == Reason.IMMELMANN else -_LOOP_PITCH
        seconds = math.pi / max(me.model.pitch_rate, _SLOWEST_PITCH_RATE)
        halfway = mind.clock + seconds / 2
    hold(me, reason, bearing(me, me.forward, 0.0, pitch), seconds)
    mind.next_turn, mind.course = halfway, bearing(me, me.forward, 180.0, 0.0)


@rule
def keep_evading(me: Flyer, threat: Body) -> None:
    """Make the evasion's next turn, if that is due."""
    mind = me.mind
    if mind.clock < mind.next_turn:
        return
    if mind.reason == Reason.TURNING_INSIDE:
        course, seconds = scaled(threat.forward, -1.0), _TURN_INSIDE_RENEWED[me.skill.tier]
    elif mind.reason == Reason.SCISSORS:
        course, seconds = scaled(me.controls.direction, -1.0), _NEXT_REVERSAL
    elif mind.reason == Reason.FLEEING:
        away = minus(me.position, threat.position)
        yaw = -math.copysign(dice.between(mind, _WEAVE_YAW), dot(me.forward, wing(away, me.up)))
        course, seconds = bearing(me, away, yaw, 0.0), _WEAVE_SECONDS
    else:
        course, seconds = mind.course, math.inf
    steer_for(me, course, 1.0)
    mind.next_turn = mind.clock + seconds
