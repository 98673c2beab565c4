"""How a pilot answers hits, threats and warheads."""

from boresight._base.compiling import rule
from boresight._base.vectors import Vector, dot, length, minus, scaled
from boresight.dogfight.brain import arms, dice, duelling, manoeuvres
from boresight.dogfight.brain.senses import QUARTER_COSINE
from boresight.dogfight.brain.state import Body, Flyer, Others
from boresight.dogfight.terms import NOBODY, Aspect, CraftClass, Reason
from boresight.dogfight.weapons import Weapon

_BEATEN_HULL = 0.25
_HEAD_ON_SECONDS = 8.0
_TURN_INSIDE_RANGE, _FLEE_RANGE = 200.0, 800.0
_SAFE_RANGE = (800.0, 1_200.0, 1_400.0)  # by tier
_TORPEDO_ALARM, _MISSILE_ALARM = (25.0, 50.0, 100.0), (75.0, 150.0, 300.0)  # by tier
_ALARM_SECONDS = 0.05  # a warning is of this frame or the last, and no older
_DODGE_SECONDS = 3.0
_VERTICALS = (Reason.ZOOMING, Reason.DIVING, Reason.SPLIT_S, Reason.IMMELMANN)


@rule
def take_hit(me: Flyer, by: int, shields: float, hull: float) -> None:
    """Note a hit, which has left these shares of its shields and hull."""
    me.mind.hits += 1
    me.mind.hit_by = by
    if me.model.craft_class == CraftClass.FIGHTER and shields <= 0.0 and hull <= _BEATEN_HULL:
        me.mind.beaten = me.orders.evades


@rule
def warn(me: Flyer, warhead: int, position: Vector, velocity: Vector) -> None:
    """Note a warhead if it is close: turn away from one ahead, and inside one behind."""
    offset = minus(position, me.position)
    alarm = _TORPEDO_ALARM if warhead == Weapon.TORPEDO else _MISSILE_ALARM
    if me.skill.duellist:
        duelling.watch_warhead(me, offset, velocity)
    elif length(offset) <= alarm[me.skill.tier]:
        me.mind.warned_at = me.mind.clock
        me.mind.dodge = scaled(offset if dot(offset, me.forward) > 0.0 else velocity, -1.0)


@rule
def dodge_if_warned(me: Flyer) -> None:
    mind = me.mind
    if mind.clock - mind.warned_at > _ALARM_SECONDS:
        return
    if me.skill.duellist:  # it looks again at every think, and stops once the warhead is past
        manoeuvres.hold(me, Reason.DODGING_WARHEAD, mind.dodge, 0.0)
    elif mind.reason != Reason.DODGING_WARHEAD:
        manoeuvres.hold(me, Reason.DODGING_WARHEAD, mind.dodge, _DODGE_SECONDS)


@rule
def quarter(me: Flyer, threat: Body) -> int:
    """Whether a threat is in front, to the rear or to the side."""
    offset = minus(threat.position, me.position)
    ahead = dot(offset, me.forward)
    if abs(ahead) < QUARTER_COSINE * length(offset):
        return Aspect.SIDE
    return Aspect.FRONT if ahead >= 0.0 else Aspect.REAR


@rule
def answer(me: Flyer, others: Others, number: int) -> None:
    """Meet or evade a threat."""
    mind, threat = me.mind, others[number]
    attacking = mind.target != NOBODY
    reason = _from_an_approach(me) if attacking else _from_rest(me, threat)
    if reason == Reason.HEAD_ON:
        manoeuvres.begin(me, Reason.HEAD_ON, _HEAD_ON_SECONDS)
        mind.target = number
    else:
        manoeuvres.evade(me, threat, reason)
        mind.threat, mind.was_attacking = number, attacking


@rule
def _from_an_approach(me: Flyer) -> int:
    roll = dice.roll(me.mind)
    if roll < 0.37:
        return Reason.TURNING_INSIDE
    return Reason.ZOOMING if roll < 0.37 + 0.24 else Reason.SCISSORS


@rule
def _from_rest(me: Flyer, threat: Body) -> int:
    where, distance = quarter(me, threat), length(minus(threat.position, me.position))
    roll = dice.roll(me.mind)
    if where == Aspect.REAR:
        if distance > _FLEE_RANGE and me.model.top_speed >= threat.model.top_speed:
            return Reason.FLEEING
        if roll < 6 / 8:
            return Reason.TURNING_INSIDE if roll < 3 / 8 else Reason.SCISSORS
        return Reason.IMMELMANN if roll < 7 / 8 else Reason.SPLIT_S
    if where == Aspect.FRONT and roll < 1 / 2 and arms.is_armed(me):
        return Reason.HEAD_ON
    if where == Aspect.SIDE and roll < 1 / 4 and distance <= _TURN_INSIDE_RANGE:
        return Reason.TURNING_INSIDE
    return _VERTICALS[int(len(_VERTICALS) * dice.roll(me.mind))]


@rule
def is_clear(me: Flyer, others: Others) -> bool:
    """Whether an evasion may end early, its threat being gone or far away."""
    if me.mind.threat == NOBODY or not others[me.mind.threat].in_play:
        return True
    distance = length(minus(others[me.mind.threat].position, me.position))
    return not me.mind.was_attacking and distance > _SAFE_RANGE[me.skill.tier]


@rule
def go_home(me: Flyer, others: Others) -> None:
    """Run from whoever beat it, for good."""
    course = me.forward
    if me.mind.hit_by != NOBODY:
        course = minus(me.position, others[me.mind.hit_by].position)
    manoeuvres.hold(me, Reason.GOING_HOME, course, 0.0)
