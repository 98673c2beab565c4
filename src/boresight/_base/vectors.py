"""Vectors as triples of floats, and the checks that make them from what a caller gives."""

from math import hypot, nan, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boresight._base.compiling import rule
from boresight._base.errors import BoresightError, quote
from boresight._base.limits import MAGNITUDE
from boresight._base.reals import real

Vector = tuple[float, float, float]
Floats = NDArray[np.float64]

ORIGIN = (0.0, 0.0, 0.0)
NOWHERE = (nan, nan, nan)  # in a batch's row that has no answer
TINY = 1e-9  # a vector no longer than this points nowhere

_NOT_VECTORS = (str, bytes, dict)
_PLAIN = (float, int)


def read(value: Any, name: str, limit: float = MAGNITUDE) -> tuple[Vector, int]:
    """Any iterable of two or three numbers as a triple, and how many it had."""
    parts = value if type(value) is tuple else parts_of(value)
    count = len(parts)
    if count == 3:
        x, y, z = parts
    elif count == 2:
        (x, y), z = parts, 0.0
    else:
        raise BoresightError(f"{name} must be two or three numbers, not {quote(value)}")
    low = -limit
    plain = type(x) in _PLAIN and type(y) in _PLAIN and type(z) in _PLAIN
    if plain and low <= x <= limit and low <= y <= limit and low <= z <= limit:
        return (x * 1.0, y * 1.0, z * 1.0), count
    return (real(x, name, low, limit), real(y, name, low, limit), real(z, name, low, limit)), count


def parts_of(value: Any) -> Any:
    """What is in an iterable, unchecked; or nothing, if it could be no vector."""
    try:
        if isinstance(value, np.ndarray):
            return value.tolist() if value.ndim else ()
        return () if isinstance(value, _NOT_VECTORS) else [*value]
    except TypeError:
        return ()


@rule
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@rule
def cross(a: Vector, b: Vector) -> Vector:
    ax, ay, az = a
    bx, by, bz = b
    return ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx


@rule
def scaled(a: Vector, factor: float) -> Vector:
    return a[0] * factor, a[1] * factor, a[2] * factor


@rule
def blend(a: Vector, m: float, b: Vector, n: float) -> Vector:
    """`m` of `a` and `n` of `b`."""
    return a[0] * m + b[0] * n, a[1] * m + b[1] * n, a[2] * m + b[2] * n


@rule
def minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@rule
def moved(a: Vector, way: Vector, far: float) -> Vector:
    """`a`, and `far` of `way`."""
    return a[0] + way[0] * far, a[1] + way[1] * far, a[2] + way[2] * far


@rule
def length(a: Vector) -> float:
    x, y, z = a
    return sqrt(x * x + y * y + z * z)


@rule
def along(a: Vector, otherwise: Vector) -> Vector:
    """`a` at length 1, or `otherwise` if it is too short to point anywhere."""
    x, y, z = a
    size = sqrt(x * x + y * y + z * z)
    return (x / size, y / size, z / size) if size > TINY else otherwise


@rule
def axis_off(way: Vector) -> Vector:
    """The x axis, or the y axis if this unit vector lies too near that."""
    return (1.0, 0.0, 0.0) if abs(way[0]) < 0.9 else (0.0, 1.0, 0.0)


def unit(a: Vector, name: str = "direction") -> Vector:
    """`a` at length 1."""
    if not (size := hypot(*a)):
        raise points_nowhere(name)
    return a[0] / size, a[1] / size, a[2] / size


def points_nowhere(name: str) -> BoresightError:
    return BoresightError(f"{name} must not be zero. Give a way to point, such as [1, 0, 0]")


def across(up: Vector, hint: Vector = ORIGIN) -> Vector:
    """A unit vector square to the unit `up`: toward `hint` if that leans, and else along x or y."""
    leaning = cross(up, hint)
    if hypot(*leaning) <= 1e-12 * hypot(*hint):
        leaning = cross(up, axis_off(up))
    return unit(cross(leaning, up))
