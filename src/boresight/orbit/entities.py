"""Entities, and what each must have."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from boresight._base.errors import BoresightError, at, listed, quote, unknown
from boresight._base.vectors import Vector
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
        return self.components[kind]  # type: ignore[return-value]

    def get(self, kind: type[C]) -> C | None:
        """Its component of this kind, if it has one."""
        return self.components.get(kind)  # type: ignore[return-value]

    def having(self, *components: Component) -> "Entity":
        """A copy with these components added, or put in place of their like."""
        changed = {**self.components}
        for each in components:
            changed[type(each)] = each
        if len(changed) > len(self.components):
            return Entity(*changed.values(), tags=self.tags)
        twin = object.__new__(Entity)  # of the same kinds, so there is nothing to check
        twin.components, twin.tags = changed, self.tags
        return twin

    def moved_to(self, position: Vector) -> "Entity":
        """A copy that stands somewhere else."""
        return self.having(self[MeshPrimitive].but(position=position))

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
