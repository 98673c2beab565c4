"""The parts that a scene's entities are made of. Each is immutable and checks its own props."""

import functools
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from random import Random
from typing import Any, Self, TypeVar

from boresight._base import limits
from boresight._base.errors import BoresightError, expect, flag, quote, unknown, whole
from boresight._base.reals import clamp, positive, real
from boresight._base.vectors import ORIGIN, Vector, across, blend, cross, moved, read, scaled, unit

T = TypeVar("T")
Check = Callable[[Any, str], Any]


def _prop(default: T, check: Check) -> T:
    return field(default=default, metadata={"check": check})


def _size(value: Any, name: str) -> float:
    return real(value, name, 0.0)


def _count(low: int, high: int) -> Check:
    def check(value: Any, name: str) -> int:
        number = real(value, name)  # JSON does not tell 12.0 from 12
        return whole(int(number) if number.is_integer() else value, name, low, high)

    return check


def text(value: Any, name: str) -> str:
    expect(value, str, name)
    return str(value)


def _vector(value: Any, name: str) -> Vector:
    if isinstance(value, dict) and value.keys() == {"x", "y", "z"}:
        value = value["x"], value["y"], value["z"]
    return read(value, name)[0]


def _direction(value: Any, name: str) -> Vector:
    return unit(_vector(value, name), name)


def _colour(value: Any, name: str) -> Vector:
    colour, count = read(value, name)
    if count != 3 or not 0 <= min(colour) <= max(colour) <= 1:
        raise BoresightError(f"{name} must be red, green and blue from 0 to 1, not {quote(value)}")
    return colour


def _fill(value: Any, name: str) -> float:
    return clamp(real(value, name), 0.05, 1.0)


@dataclass(frozen=True, kw_only=True)
class Component:
    """A part of an entity. `extra` keeps the props of a scene file that mean nothing here."""

    extra: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False)

    def __post_init__(self) -> None:
        for name, (key, check) in self._checks().items():
            vars(self)[name] = check(getattr(self, name), key)

    def but(self, **changes: Any) -> Self:
        """A copy with these props changed."""
        checks, twin = self._checks(), object.__new__(type(self))
        vars(twin).update(vars(self))
        for name, value in changes.items():
            if name not in checks:
                raise unknown("prop", name, checks)
            key, check = checks[name]
            vars(twin)[name] = check(value, key)
        return twin

    @classmethod
    @functools.cache
    def _checks(cls) -> dict[str, tuple[str, Check]]:
        """Each prop by its Python name, with a scene file's spelling and its check."""
        checked = [each for each in fields(cls) if "check" in each.metadata]
        return {each.name: (_camel(each.name), each.metadata["check"]) for each in checked}


def props(kind: type[Component]) -> dict[str, tuple[str, Check]]:
    """Each prop of a component as a scene file spells it, with its Python name and its check."""
    return {key: (name, check) for name, (key, check) in kind._checks().items()}


def _camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


@dataclass(frozen=True, kw_only=True)
class MeshPrimitive(Component):
    """Where an entity is and how it looks. Only `position` bears on the physics."""

    primitive: str = _prop("box", text)
    position: Vector = _prop(ORIGIN, _vector)
    rotation: Vector = _prop(ORIGIN, _vector)
    width: float = _prop(1.0, _size)
    height: float = _prop(1.0, _size)
    depth: float = _prop(1.0, _size)
    diameter: float = _prop(1.0, _size)
    radius: float = _prop(0.5, _size)
    visible: bool = _prop(True, flag)


@dataclass(frozen=True, kw_only=True)
class MassDriver(Component):
    """A cannon that fires from a pool. `spread` is the half-angle of its cone, in radians."""

    pool: str = _prop("rock", text)
    speed: float = _prop(10.0, _size)
    direction: Vector = _prop((1.0, 0.0, 0.0), _direction)
    muzzle_offset: float = _prop(0.0, real)
    spread: float = _prop(0.0, functools.partial(real, low=0.0, high=math.pi))
    interval: float = _prop(1.0, positive)
    active: bool = _prop(False, flag)

    def launch(self, position: Vector) -> tuple[Vector, Vector]:
        """The muzzle and the velocity of a shot down the middle of the cone."""
        muzzle = moved(position, self.direction, self.muzzle_offset)
        return muzzle, scaled(self.direction, self.speed)

    def scattered(self, dice: Random) -> Vector:
        """The velocity of a shot anywhere in the cone, evenly over solid angle."""
        drop = dice.random() * 2 * math.sin(self.spread / 2) ** 2
        turn, side = dice.random() * math.tau, across(self.direction)
        outward = blend(side, math.cos(turn), cross(self.direction, side), math.sin(turn))
        way = blend(self.direction, 1 - drop, outward, math.sqrt(drop * (2 - drop)))
        return scaled(way, self.speed)


@dataclass(frozen=True, kw_only=True)
class GravityMass(Component):
    """Something that pulls. `mass` is GM, in the scene's units, and not kilograms."""

    mass: float = _prop(100.0, real)
    radius: float = _prop(1.0, _size)
    softening: float = _prop(0.0, _size)
    absorbs: bool = _prop(False, flag)


@dataclass(frozen=True, kw_only=True)
class GravityBody(Component):
    """Something that falls, and pulls nothing. `velocity` is what it starts with."""

    radius: float = _prop(0.3, _size)
    velocity: Vector = _prop(ORIGIN, _vector)
    release_on_contact: bool = _prop(True, flag)


@dataclass(frozen=True, kw_only=True)
class Pool(Component):
    """Makes its entity a template for `size` parked copies. It is named after the entity."""

    size: int = _prop(16, _count(0, limits.BODIES))
    name: str = _prop("", text)


@dataclass(frozen=True, kw_only=True)
class ConicPath(Component):
    """How to preview a driver's next shot. Lengths are in world units."""

    around: str = _prop("Planet", text)
    body_radius: float = _prop(0.3, _size)
    max_distance: float = _prop(100.0, positive)
    segments: int = _prop(240, _count(2, limits.PREVIEW_SEGMENTS))
    dashes: int = _prop(90, _count(1, limits.PREVIEW_SEGMENTS))
    dash_fill: float = _prop(0.45, _fill)
    galileo: bool = _prop(False, flag)
    ticks: int = _prop(0, _count(0, limits.PREVIEW_SEGMENTS))
    tick_length: float = _prop(1.4, _size)
    color: Vector = _prop((1.0, 0.78, 0.25), _colour)
    galileo_color: Vector = _prop((0.92, 0.95, 1.0), _colour)
    tick_color: Vector = _prop((1.0, 0.5, 0.12), _colour)
    width: float = _prop(0.2, positive)
    visible: bool = _prop(True, flag)


COMPONENTS = {
    kind.__name__: kind
    for kind in (MeshPrimitive, MassDriver, GravityMass, GravityBody, Pool, ConicPath)
}
