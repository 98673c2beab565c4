"""What a dogfight policy observes, what its actions do, and what it earns. All are compiled."""

import math

from boresight._base.compiling import kernel, rule
from boresight._base.reals import clamp
from boresight._base.vectors import along, dot, length, minus, moved
from boresight.dogfight import gunnery_rules
from boresight.dogfight.brain import arms, senses
from boresight.dogfight.brain.steering import bearing, to_craft
from boresight.dogfight.sim import outside
from boresight.dogfight.sim.state import FULL_CHARGE, Rows, Ship
from boresight.dogfight.terms import NOBODY, Ending, FireMode, Order
from boresight.dogfight.weapons import FIGURES, MISSILE_HOMING
from boresight.envs import terms

ACTIONS = ("yaw", "pitch", "throttle", "trigger", "launch")
OWN = (
    *("speed", "climb", "shields", "hull", "charge", "loaded", "warheads", "lock", "homing"),
    "time",
)
OTHER = (
    *("present", "right", "above", "ahead", "distance", "nose_right", "nose_above", "nose_ahead"),
    *("lead_right", "lead_above", "lead_ahead", "speed", "shields", "hull", "large"),
)
ENEMIES, FRIENDS = 3, 2
FIELDS = terms.field_names(OWN, OTHER, ENEMIES, FRIENDS)

_YAW, _PITCH, _THROTTLE, _TRIGGER, _LAUNCH = range(len(ACTIONS))
_OWN_SIZE, _OTHER_SIZE = len(OWN), len(OTHER)
_FAST = 200.0
_MIDDLE_DISTANCE = 1_000.0  # is observed as a half
_MANY_WARHEADS, _MANY_HOMING = 16, 2
_FULL_LOCK = len(MISSILE_HOMING)
_STEEPEST_DEG, _WIDEST_DEG = 89.0, 179.0  # past these, a turn would come out the other way
_MODES = len(FireMode)


@kernel
def observe(all_ships: Rows, progress: Rows, craft: Rows, seen: Rows) -> None:
    """Fill in `seen[fight, place]`, which starts as zeros, for each of these craft."""
    for fight in range(len(all_ships)):
        ships, time = all_ships[fight], progress[fight].step / progress[fight].last_step
        for place, number in enumerate(craft):
            row = seen[fight, place]
            _write(row, 0, _own(ships[number], time))
            _write_nearest(row, _OWN_SIZE, ships, number, True)
            _write_nearest(row, _OWN_SIZE + ENEMIES * _OTHER_SIZE, ships, number, False)


@rule
def _write_nearest(row: Rows, start: int, ships: Rows, number: int, hostile: bool) -> None:
    last = senses.BEFORE_ALL
    for slot in range(ENEMIES if hostile else FRIENDS):
        last = senses.next_nearest(ships, number, hostile, last)
        if last[1] == NOBODY:
            return
        _write(row, start + slot * _OTHER_SIZE, _other(ships[number], ships[last[1]]))


@rule
def _write(row: Rows, start: int, values: tuple[float, ...]) -> None:
    for place in range(len(values)):
        row[start + place] = _clipped(values[place], 1.0)


@rule
def _own(me: Ship, time: float) -> tuple[float, ...]:
    return (
        me.speed / _FAST,
        dot(me.forward, me.up),
        _share(me.shields, me.gear.shields),
        _share(me.hull, me.gear.hull),
        me.charge / FULL_CHARGE,
        1.0 if arms.is_loaded(me) else 0.0,
        (me.arms.torpedoes + me.arms.missiles) / _MANY_WARHEADS,
        me.arms.lock / _FULL_LOCK,
        me.homing / _MANY_HOMING,
        time,
    )


@rule
def _other(me: Ship, other: Ship) -> tuple[float, ...]:
    offset = minus(other.position, me.position)
    distance, bolt_speed = length(offset), FIGURES[me.model.laser].speed + me.speed
    seconds = gunnery_rules.intercept_time(offset, other.velocity, bolt_speed)
    meeting = offset if seconds == math.inf else moved(offset, other.velocity, seconds)
    way = to_craft(me.forward, me.up, along(offset, me.forward))
    nose = to_craft(me.forward, me.up, other.forward)
    lead = to_craft(me.forward, me.up, along(meeting, me.forward))
    state = (
        other.speed / _FAST,
        _share(other.shields, other.gear.shields),
        _share(other.hull, other.gear.hull),
        1.0 if other.model.large else 0.0,
    )
    present, remoteness = (1.0,), (distance / (distance + _MIDDLE_DISTANCE),)
    return present + way + remoteness + nose + lead + state  # Numba cannot unpack with *


@kernel
def steer(all_ships: Rows, craft: Rows, actions: Rows, seconds: float, wish: Rows) -> bool:
    """Obey `actions[fight, place]`, unless one is not finite. `wish` is a row to work in."""
    for value in actions.flat:
        if not math.isfinite(value):
            return False
    for fight in range(len(all_ships)):
        ships = all_ships[fight]
        for place, number in enumerate(craft):
            _wish_for(wish[0], ships[number], actions[fight, place], seconds)
            wish[0].target = senses.nearest_enemy(ships, number)
            outside.grant(ships[number], wish[0])
    return True


@rule
def _wish_for(wish: outside.Wish, me: Ship, action: Rows, seconds: float) -> None:
    yaw = _clipped(action[_YAW], 1.0) * me.model.yaw_rate * seconds
    pitch = _clipped(action[_PITCH], 1.0) * me.model.pitch_rate * seconds
    pitch += math.asin(_clipped(dot(me.forward, me.up), 1.0))
    yaw_deg = _clipped(math.degrees(yaw), _WIDEST_DEG)
    wish.direction = bearing(me, me.forward, yaw_deg, _clipped(math.degrees(pitch), _STEEPEST_DEG))
    wish.throttle = (_clipped(action[_THROTTLE], 1.0) + 1.0) / 2
    pull = math.ceil(_clipped(action[_TRIGGER], 1.0) * _MODES)
    wish.trigger, wish.fire_mode = pull > 0, max(pull - 1, 0)
    wish.ions, wish.launch = me.orders.order == Order.DISABLE, action[_LAUNCH] > 0.0


@kernel
def score(all_ships: Rows, progress: Rows, craft: Rows, shaping: float, scores: Rows) -> None:
    """Bring each `scores[fight, place]`, a `Score`, up to date."""
    for fight in range(len(all_ships)):
        ships, ending, winner = all_ships[fight], progress[fight].ending, progress[fight].winner
        for place, number in enumerate(craft):
            me, mine = ships[number], scores[fight, place]
            lost, before = not me.in_play, mine.lead
            mine.lead = _lead(ships, me.side)
            mine.outcome = terms.outcome(me.side, winner, lost, ending == Ending.BEATEN)
            gain = mine.lead - before if progress[fight].step else 0.0
            mine.reward = mine.outcome + shaping * gain
            mine.truncated = ending == Ending.OUT_OF_TIME and not lost
            mine.terminated = (lost or ending != Ending.NOT_YET) and not mine.truncated
            mine.hits, mine.kills = me.tally.hits, me.tally.kills


@rule
def _lead(ships: Rows, side: int) -> float:
    """The mean health of a side's craft, less that of all the others."""
    ours, theirs, own = 0.0, 0.0, 0
    for ship in ships:
        health = _share(ship.shields + ship.hull, ship.gear.shields + ship.gear.hull) * ship.in_play
        if ship.side == side:
            ours, own = ours + health, own + 1
        else:
            theirs += health
    return ours / own - theirs / (len(ships) - own)


@rule
def _share(left: float, full: float) -> float:
    return left / full if full > 0.0 else 0.0


@rule
def _clipped(value: float, most: float) -> float:
    return clamp(value, -most, most)
