"""Entities, what each must have, and the pools that recycle them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar, cast

from boresight._base.errors import BoresightError, at, listed, quote, unknown
from boresight.orbit.components import (
    Component,
    ConicPath,
    GravityBody,
    GravityMass,
    MassDriver,
    MeshPrimitive,
)

C = TypeVar("C", bound=Component)

_NEEDS: dict[type, type] = {
    ConicPath: MassDriver,
    MassDriver: MeshPrimitive,
    GravityMass: MeshPrimitive,
    GravityBody: MeshPrimitive,
}


class Entity:
    """At most one component of each kind, read as `entity[MassDriver]`. It never changes."""

    def __init__(self, *components: Component, tags: Iterable[str] = ()) -> None:
        if not all(isinstance(each, Component) for each in components):
            raise BoresightError(f"an entity is made of components, not {quote(components)}")
        self.components: Mapping[type, Component] = {type(each): each for each in components}
        self.tags = tuple(listed(tags, "tags", str))
        for kind, needed in _NEEDS.items():
            if kind in self and needed not in self:
                raise BoresightError(f"{kind.__name__} needs a {needed.__name__} on its entity")
        if GravityBody in self and GravityMass in self:
            raise BoresightError("a GravityMass stays put, so it cannot also be a GravityBody")

    def __contains__(self, kind: type) -> bool:
        return kind in self.components

    def __getitem__(self, kind: type[C]) -> C:
        if kind not in self.components:
            raise BoresightError(f"this entity has no {kind.__name__}")
        return cast(C, self.components[kind])

    def get(self, kind: type[C]) -> C | None:
        """Its component of this kind, if it has one."""
        return cast("C | None", self.components.get(kind))

    def having(self, *components: Component) -> "Entity":
        """A copy with these components added, or put in place of their like."""
        return Entity(*self.components.values(), *components, tags=self.tags)

    def without(self, kind: type) -> "Entity":
        """A copy that lacks this kind of component."""
        return Entity(*(c for k, c in self.components.items() if k is not kind), tags=self.tags)


def check_around(entity: Entity, entities: Mapping[str, Entity]) -> None:
    """Refuse a preview round something that is not there, or that does not pull."""
    if ConicPath in entity:
        around = entity[ConicPath].around
        with at("ConicPath: around"):
            if around not in entities:
                raise unknown("entity", around, entities)
            if GravityMass not in entities[around]:
                raise BoresightError(f"{quote(around)} needs a GravityMass")


@dataclass
class Slots:
    """A pool's copies of its template. `live` is in the order that they were handed out."""

    template: Entity
    parked: list[str]
    live: dict[str, None] = field(default_factory=dict)
