"""Gunnery by the million. Vectors are arrays `(..., 3)`, and arguments broadcast as in NumPy.

Aspects and fire modes come and go as their numbers. A skill or craft is one, or an array of names
or of `Skill` members.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boresight._base import limits
from boresight._base.batching import Column, Flags, as_array, common_shape, numbers
from boresight._base.compiling import kernel, rule
from boresight._base.errors import member
from boresight._base.real_batching import Columns, broadcast, reals, run, split, vector_at, within
from boresight._base.vectors import (
    NOWHERE,
    ORIGIN,
    TINY,
    Floats,
    Vector,
    along,
    minus,
    moved,
    points_nowhere,
)
from boresight.dogfight import gunnery_rules as rules
from boresight.dogfight.craft import Craft
from boresight.dogfight.skills import Skill, SkillProfile, profile_of
from boresight.dogfight.terms import Aspect

__all__ = [
    "aspect",
    "attack_range",
    "breakoff_range",
    "fire_mode",
    "intercept",
    "lead_distance",
    "lead_tier",
]

Codes = NDArray[np.int8]


class Intercepts(NamedTuple):
    """The numbers of `Intercept`. With no solution, the time is inf and the vectors are NaN."""

    time: Floats
    point: Floats
    direction: Floats

    @property
    def ok(self) -> Flags:
        return np.isfinite(self.time)


def aspect(
    target_position: ArrayLike,
    target_forward: ArrayLike,
    target_up: ArrayLike,
    attacker_position: ArrayLike,
) -> Codes:
    """Which of each target's cones its attacker is in."""
    return _answers(
        _aspect,
        np.int8,
        _vectors(target_position, "target_position"),
        _ways(target_forward, "target_forward"),
        _ways(target_up, "target_up"),
        _vectors(attacker_position, "attacker_position"),
    )


def attack_range(skill: Any, aspect: ArrayLike) -> Floats:
    """The distance within which each pilot pulls the trigger."""
    profiles, which = _skills(skill)
    return _look_up([profile.attack_range_m for profile in profiles], which, aspect)


def breakoff_range(target: Any, aspect: ArrayLike) -> Floats:
    """The distance at which a pilot pulls away from each craft."""
    craft, which = _distinct(target, "target", Craft.named)
    return _look_up([each.breakoff_m for each in craft], which, aspect)


def fire_mode(
    distance: ArrayLike, aspect: ArrayLike, cannons: ArrayLike, warheads_usable: ArrayLike
) -> Codes:
    """Each attacker's fire mode."""
    return _answers(
        _fire_mode,
        np.int8,
        _sizes(distance, "distance"),
        _aspects(aspect),
        within(numbers(cannons, "cannons"), 0, limits.CANNONS),
        numbers(warheads_usable, "warheads_usable"),
    )


def lead_tier(distance: ArrayLike) -> NDArray[np.int64]:
    """The step of the lead at each distance."""
    return lead_distance(1, Skill.TOP_ACE, distance).astype(np.int64)


def lead_distance(target_speed: ArrayLike, skill: Any, distance: ArrayLike) -> Floats:
    """How far ahead of each target its attacker aims."""
    profiles, which = _skills(skill)
    leads = which._replace(values=np.array([profile.lead for profile in profiles])[which.values])
    speeds, distances = _sizes(target_speed, "target_speed"), _sizes(distance, "distance")
    return _answers(_lead_distance, np.float64, speeds, leads, distances)


def intercept(
    shooter_position: ArrayLike,
    target_position: ArrayLike,
    target_velocity: ArrayLike,
    bolt_speed: ArrayLike,
    inherited_velocity: ArrayLike = ORIGIN,
) -> Intercepts:
    """The earliest meeting of each bolt and its target."""
    shape, columns = broadcast(
        _vectors(shooter_position, "shooter_position"),
        _vectors(target_position, "target_position"),
        _vectors(target_velocity, "target_velocity"),
        _vectors(inherited_velocity, "inherited_velocity"),
        _sizes(bolt_speed, "bolt_speed"),
    )
    found = Intercepts(np.empty(shape), np.empty((*shape, 3)), np.empty((*shape, 3)))
    run(_intercept, [*split(found.point), *split(found.direction), found.time], columns)
    return found


def _vectors(values: ArrayLike, name: str) -> Column:
    return within(reals(values, name, 3), -limits.METRES, limits.METRES)


def _ways(values: ArrayLike, name: str) -> Column:
    """Vectors that must each point somewhere."""
    column = _vectors(values, name)
    squares = np.einsum("...i,...i", column.values, column.values, dtype=float, casting="unsafe")
    if squares.size and math.sqrt(squares.min()) <= TINY:
        raise points_nowhere(name)
    return column


def _sizes(values: ArrayLike, name: str) -> Column:
    return within(reals(values, name), 0, limits.METRES)


def _aspects(values: Any) -> Column:
    if as_array(values, "aspect").dtype.kind == "U":
        cones, which = _distinct(values, "aspect", lambda name: member(Aspect, name, "aspect"))
        return which._replace(values=np.array(cones)[which.values])
    return within(numbers(values, "aspect"), 0, max(Aspect))


def _skills(values: Any) -> tuple[list[SkillProfile], Column]:
    if as_array(values, "skill").dtype.kind in "iu":
        return [skill.profile for skill in Skill], within(numbers(values, "skill"), 0, max(Skill))
    return _distinct(values, "skill", profile_of)


def _distinct(values: Any, name: str, find: Callable[[Any], Any]) -> tuple[list[Any], Column]:
    """What each distinct name stands for, and which of them each entry is."""
    array = as_array(values, name)
    if array.dtype.kind == "U":
        names, which = np.unique(array, return_inverse=True)
    else:
        names, which = array.ravel(), np.arange(array.size)
    return [find(each) for each in names.tolist()], numbers(which.reshape(array.shape), name)


def _look_up(rows: list[Any], which: Column, aspect: ArrayLike) -> Floats:
    cones = _aspects(aspect)
    common_shape((which, cones))
    table = np.array(rows).reshape(-1, len(Aspect))
    return np.asarray(table[which.values[..., 0], cones.values[..., 0]])


def _answers(loop: Callable[[Any, Any], None], dtype: type, *arguments: Column) -> NDArray[Any]:
    shape, columns = broadcast(*arguments)
    out: NDArray[Any] = np.empty(shape, dtype)
    run(loop, [out], columns)
    return out


@rule
def _number(term: Any) -> Any:
    """Numba will not store an enum member as a float."""
    return term.value


@rule
def _four_vectors(columns: Columns, i: int) -> tuple[Vector, Vector, Vector, Vector]:
    first, second = vector_at(columns, 0, i), vector_at(columns, 1, i)
    return first, second, vector_at(columns, 2, i), vector_at(columns, 3, i)


@kernel
def _aspect(results: Columns, columns: Columns) -> None:
    (cone,) = results
    for i in range(len(cone)):
        target, forward, up, attacker = _four_vectors(columns, i)
        found = rules.aspect(along(forward, ORIGIN), along(up, ORIGIN), minus(attacker, target))
        cone[i] = _number(found)


@kernel
def _fire_mode(results: Columns, columns: Columns) -> None:
    (mode,), (distance, cone, cannons, usable) = results, columns
    for i in range(len(mode)):
        found = rules.fire_mode(distance[i], int(cone[i]), int(cannons[i]), usable[i] != 0)
        mode[i] = _number(found)


@kernel
def _lead_distance(results: Columns, columns: Columns) -> None:
    (ahead,), (speed, lead, distance) = results, columns
    for i in range(len(ahead)):
        ahead[i] = rules.lead_distance(speed[i], lead[i], distance[i])


@kernel
def _intercept(results: Columns, columns: Columns) -> None:
    x, y, z, dx, dy, dz, time = results
    for i, bolt_speed in enumerate(columns[-1]):
        shooter, target, velocity, drift = _four_vectors(columns, i)
        offset, relative = minus(target, shooter), minus(velocity, drift)
        time[i] = rules.intercept_time(offset, relative, bolt_speed)
        point, direction = NOWHERE, NOWHERE
        if math.isfinite(time[i]):
            point = moved(target, velocity, time[i])
            direction = rules.aim(offset, relative, time[i])
        (x[i], y[i], z[i]), (dx[i], dy[i], dz[i]) = point, direction
