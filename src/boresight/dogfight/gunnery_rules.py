"""Cones, fire modes, the stepped lead and the exact intercept. Distances are in metres."""

import math

from boresight._base.compiling import rule
from boresight._base.vectors import Vector, along, cross, dot, length, moved
from boresight.dogfight.terms import Aspect, FireMode

FRONT_CONE_DEG = 65.0  # off the target's nose
REAR_CONE_DEG = 45.0  # off its tail
DUAL_RANGE = 400.0
LINK_RANGE = 200.0
DUAL_CANNONS = 4

_ROUNDING = 1e-12  # so that a point worked out to lie on a cone's edge counts as in it
_FRONT_COSINE = math.cos(math.radians(FRONT_CONE_DEG)) - _ROUNDING
_REAR_COSINE = math.cos(math.radians(REAR_CONE_DEG)) - _ROUNDING

_NEAR_TIER, _FAR_TIER, _FAR = 500.0, 480.0, 2000.0


@rule
def aspect(forward: Vector, up: Vector, to_attacker: Vector) -> int:
    """The cone that an attacker is in. The target's `forward` has length 1; `up` may lean."""
    ahead, distance = dot(forward, to_attacker), length(to_attacker)
    if ahead >= _FRONT_COSINE * distance:
        return Aspect.FRONT
    if -ahead >= _REAR_COSINE * distance:
        return Aspect.REAR
    wing = cross(forward, up)
    above = dot(cross(wing, forward), to_attacker)
    if abs(above) <= abs(dot(wing, to_attacker)) * (1.0 + _ROUNDING):
        return Aspect.SIDE
    return Aspect.TOP if above > 0.0 else Aspect.BOTTOM


@rule
def fire_mode(distance: float, seen_from: int, cannons: int, warheads_usable: bool) -> int:
    if distance <= LINK_RANGE:
        return FireMode.LINK
    dual = distance <= DUAL_RANGE and cannons == DUAL_CANNONS and not warheads_usable
    return FireMode.DUAL if dual and seen_from != Aspect.REAR else FireMode.SINGLE


@rule
def lead_tier(distance: float) -> int:
    """The whole seconds of the target's flight that a top ace leads by."""
    return math.floor(distance / (_NEAR_TIER if distance <= _FAR else _FAR_TIER))


@rule
def lead_distance(target_speed: float, lead: float, distance: float) -> float:
    return target_speed * lead * lead_tier(distance)


@rule
def intercept_time(to_target: Vector, velocity: Vector, bolt_speed: float) -> float:
    """The first moment at which a bolt can meet the target, or infinity if it never can."""
    (x, y, z), (vx, vy, vz) = to_target, velocity
    gap, opening = x * x + y * y + z * z, x * vx + y * vy + z * vz
    if gap == 0.0:
        return 0.0
    margin = bolt_speed * bolt_speed - (vx * vx + vy * vy + vz * vz)
    square = opening * opening + margin * gap
    if square < 0.0 or (opening >= 0.0 and margin <= 0.0):
        return math.inf
    # Each form of the quadratic's root is used where it subtracts nothing.
    root = math.sqrt(square)
    return gap / (root - opening) if opening < 0.0 else (root + opening) / margin


@rule
def aim(to_target: Vector, velocity: Vector, time: float) -> Vector:
    """The way to fire, to meet the target after `time`. At no distance, any way will do."""
    return along(moved(to_target, velocity, time), (1.0, 0.0, 0.0))
