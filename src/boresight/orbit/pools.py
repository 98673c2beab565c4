"""Pools, which hand out copies of a template and take them back."""

from dataclasses import dataclass, field

from boresight._base.vectors import Vector
from boresight.orbit.components import GravityBody, MeshPrimitive
from boresight.orbit.entities import Entity


@dataclass
class Slots:
    """A pool's copies, by id. `live` is in the order that they were handed out."""

    name: str
    template: Entity
    parked: list[str]
    live: dict[str, None] = field(default_factory=dict)

    @property
    def to_reuse(self) -> str | None:
        """The oldest copy, if it must be parked before another can be handed out."""
        return None if self.parked else next(iter(self.live), None)

    def hand_out(self, position: Vector, velocity: Vector | None) -> tuple[str, Entity]:
        """The copy that was parked last, as new, but for its position and any velocity."""
        id_, entity = self.parked.pop(), self.template
        self.live[id_] = None
        if MeshPrimitive in entity:
            entity = entity.moved_to(position)
        if velocity and GravityBody in entity:
            entity = entity.having(entity[GravityBody].but(velocity=velocity))
        return id_, entity

    def park(self, id_: str) -> None:
        del self.live[id_]
        self.parked.append(id_)
