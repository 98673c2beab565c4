"""When a pilot fires, how it fires, where it aims and when it pulls away: one answer at a time.

Distances are metres and speeds are m/s, which is the game's MGLT.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from boresight._base import limits
from boresight._base.errors import flag, member, whole
from boresight._base.reals import real
from boresight._base.vectors import (
    ORIGIN,
    Vector,
    along,
    length,
    minus,
    moved,
    points_nowhere,
    read,
)
from boresight.dogfight import gunnery_rules as rules
from boresight.dogfight.craft import Craft, CraftLike
from boresight.dogfight.skills import SkillLike, profile_of
from boresight.dogfight.terms import Aspect, FireMode

VectorLike = Iterable[float]

OUT_OF_PLANE = (0.0, 0.0, 1.0)  # what is up, when vectors have two numbers


def aspect(
    target_position: VectorLike,
    target_forward: VectorLike,
    target_up: VectorLike | None,
    attacker_position: VectorLike,
) -> Aspect:
    """Which of the target's cones the attacker is in. In a plane, `target_up` may be `None`.

    >>> aspect((0, 0, 0), (1, 0, 0), (0, 0, 1), (-500, 100, 0)).words
    'rear'
    """
    target, axes = read(target_position, "target_position", limits.METRES)
    attacker, _ = read(attacker_position, "attacker_position", limits.METRES)
    forward = pointing(target_forward, "target_forward")
    up = OUT_OF_PLANE if target_up is None and axes == 2 else pointing(target_up, "target_up")
    return Aspect(rules.aspect(forward, up, minus(attacker, target)))


def attack_range(skill: SkillLike, aspect: Aspect | str) -> float:
    """The distance within which a pilot pulls the trigger."""
    return profile_of(skill).attack_range_m[_cone(aspect)]


def breakoff_range(target: CraftLike, aspect: Aspect | str) -> float:
    """The distance at which any pilot pulls away from this craft."""
    return Craft.named(target).breakoff_m[_cone(aspect)]


def fire_mode(
    distance: float, aspect: Aspect | str, cannons: int, warheads_usable: bool
) -> FireMode:
    """Link within 200 m. Four cannons fire dual within 400 m, unless behind or with warheads."""
    cannons = whole(cannons, "cannons", 0, limits.CANNONS)
    usable = flag(warheads_usable, "warheads_usable")
    return FireMode(rules.fire_mode(_size(distance, "distance"), _cone(aspect), cannons, usable))


def lead_tier(distance: float) -> int:
    """The step of the lead: one for each 500 m, or for each 480 m beyond 2 km."""
    return rules.lead_tier(_size(distance, "distance"))


def lead_distance(target_speed: float, skill: SkillLike, distance: float) -> float:
    """How far ahead of the target a pilot aims.

    >>> lead_distance(100, "ace", 1800)
    225.0
    """
    speed = _size(target_speed, "target_speed")
    return rules.lead_distance(speed, profile_of(skill).lead, _size(distance, "distance"))


@dataclass(frozen=True)
class Intercept:
    """Where a bolt meets a target. With no solution it is false, and its time is infinite."""

    time: float
    point: tuple[float, ...] | None
    direction: tuple[float, ...] | None  # to fire in, at length 1
    target_speed: float  # relative to whatever the bolt inherits
    bolt_speed: float

    def __bool__(self) -> bool:
        return self.point is not None

    @property
    def reason(self) -> str:
        """When the bolt meets the target, or why it cannot, as a clause."""
        bolt = f"a bolt at {self.bolt_speed:.0f} m/s"
        if self:
            return f"{bolt} meets the target after {self.time:.2f} s"
        target = f"the target, at {self.target_speed:.0f} m/s,"
        return f"{target} stays ahead of {bolt}, and only a faster bolt can meet it"


def intercept(
    shooter_position: VectorLike,
    target_position: VectorLike,
    target_velocity: VectorLike,
    bolt_speed: float,
    inherited_velocity: VectorLike = ORIGIN,
) -> Intercept:
    """The earliest meeting of a bolt and a target that holds its course.

    If bolts in your game drift with the shooter, give its velocity as `inherited_velocity`.

    >>> intercept((0, 0), (400, 0), (0, 300), 500).point
    (400.0, 300.0)
    """
    shooter, axes = read(shooter_position, "shooter_position", limits.METRES)
    target, target_axes = read(target_position, "target_position", limits.METRES)
    velocity, velocity_axes = read(target_velocity, "target_velocity", limits.METRES)
    drift, _ = read(inherited_velocity, "inherited_velocity", limits.METRES)
    axes = 3 if drift[2] else max(axes, target_axes, velocity_axes)
    speed = _size(bolt_speed, "bolt_speed")
    offset, relative = minus(target, shooter), minus(velocity, drift)
    time = rules.intercept_time(offset, relative, speed)
    if math.isinf(time):
        return Intercept(time, None, None, length(relative), speed)
    point, direction = moved(target, velocity, time), rules.aim(offset, relative, time)
    return Intercept(time, point[:axes], direction[:axes], length(relative), speed)


def pointing(value: object, name: str) -> Vector:
    """A caller's vector at length 1, refused if it points nowhere."""
    way = along(read(value, name, limits.METRES)[0], ORIGIN)
    if way is ORIGIN:
        raise points_nowhere(name)
    return way


def _cone(aspect: Aspect | str) -> Aspect:
    return member(Aspect, aspect, "aspect")


def _size(value: float, name: str) -> float:
    return real(value, name, 0, limits.METRES)
