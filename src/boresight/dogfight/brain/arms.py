"""The limits of cannons and launchers, which hold whoever is flying."""

import math

from boresight._base.compiling import rule
from boresight._base.vectors import dot, length, minus
from boresight.dogfight.brain.state import Body, Flyer
from boresight.dogfight.terms import FireMode
from boresight.dogfight.weapons import UNARMED, Weapon

INSTANT = 1e-9  # clocks are sums of frames, so a moment may come this much late
LAUNCHER_RELOAD = 2.0
SHORTEST_LOCK = 2.0

_TRIGGER_DELAY = 0.1
_LOCK_COSINE = math.cos(math.radians(4.2))
_LOCK_RANGE, LARGE_LOCK_RANGE = 2_500.0, 5_000.0
_LOCK_GAIN = 0.75  # seconds of lock a second
_MOST_HOMING, _LARGE_MOST_HOMING = 2, 6


@rule
def reload_time(bolts: int) -> float:
    return (78 * bolts + 2) / 236 + _TRIGGER_DELAY


@rule
def is_armed(body: Body) -> bool:
    return body.model.lasers + body.model.ions > 0


@rule
def cannons(me: Flyer) -> int:
    """How many there are of the kind that is selected."""
    return me.model.ions if me.controls.ions else me.model.lasers


@rule
def is_loaded(me: Flyer) -> bool:
    return me.mind.clock >= me.arms.cannons_ready - INSTANT


@rule
def is_firing(me: Flyer) -> bool:
    """Whether the trigger is down and the cannons are ready."""
    return me.controls.volleys > 0 and is_loaded(me)


@rule
def volley(me: Flyer) -> int:
    """Fire, and start to reload. Gives the number of bolts."""
    bolts = cannons(me)
    if me.controls.fire_mode == FireMode.SINGLE:
        bolts = min(bolts, 1)
    elif me.controls.fire_mode == FireMode.DUAL:
        bolts = min(bolts, max(bolts // 2, 1))
    me.controls.volleys -= 1
    me.arms.cannons_ready = me.mind.clock + reload_time(bolts)
    return bolts


@rule
def has_warhead_for(me: Flyer, target: Body) -> bool:
    """Torpedoes are for large craft, and missiles for small."""
    return (me.arms.torpedoes if target.model.large else me.arms.missiles) > 0


@rule
def hold_lock(me: Flyer, target: Body, seconds: float) -> None:
    offset = minus(target.position, me.position)
    distance = length(offset)
    in_range = distance <= (LARGE_LOCK_RANGE if target.model.large else _LOCK_RANGE)
    if in_range and dot(offset, me.forward) >= _LOCK_COSINE * distance:
        me.arms.lock += _LOCK_GAIN * seconds
    else:
        me.arms.lock = max(me.arms.lock - seconds, 0.0)


@rule
def launch(me: Flyer, target: Body) -> int:
    """Loose a warhead if one is ready and locked. Gives its `Weapon`, or `UNARMED`."""
    arms, large = me.arms, target.model.large
    ready = me.mind.clock >= arms.launcher_ready - INSTANT and arms.lock >= SHORTEST_LOCK - INSTANT
    wanted = target.homing < (_LARGE_MOST_HOMING if large else _MOST_HOMING)
    if not (ready and wanted and has_warhead_for(me, target)):
        return UNARMED
    arms.launcher_ready = me.mind.clock + LAUNCHER_RELOAD
    arms.launched += 1
    if large:
        arms.torpedoes -= 1
        return Weapon.TORPEDO
    arms.missiles -= 1
    return Weapon.MISSILE
