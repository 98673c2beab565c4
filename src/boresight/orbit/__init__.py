"""The exact orbit of a shot: its numbers, its preview, scenes that fly it, and aiming."""

from boresight.orbit import aim, batch, flights
from boresight.orbit.components import (
    ConicPath,
    GravityBody,
    GravityMass,
    MassDriver,
    MeshPrimitive,
    Pool,
)
from boresight.orbit.conic import Conic, Kind, Landing, solve_kepler
from boresight.orbit.entities import Entity
from boresight.orbit.lessons import PLANETS, Lesson
from boresight.orbit.previews import AIM_LAYER, Line, Preview, preview
from boresight.orbit.scene import Scene

__all__ = [
    "AIM_LAYER",
    "PLANETS",
    "Conic",
    "ConicPath",
    "Entity",
    "GravityBody",
    "GravityMass",
    "Kind",
    "Landing",
    "Lesson",
    "Line",
    "MassDriver",
    "MeshPrimitive",
    "Pool",
    "Preview",
    "Scene",
    "aim",
    "batch",
    "flights",
    "preview",
    "solve_kepler",
    "warm_up",
]


def warm_up() -> None:
    """Ready real shots and the batches, and no other subject, so that no frame waits for them."""
    launch = (0, 0, 1), (1, 0, 0), 1
    batch.elements(*launch)
    batch.propagate(*launch, 1)
    batch.landing(*launch, 1)
    batch.solve_kepler(1, 0)
    Scene({"ball": Entity(MeshPrimitive(), GravityBody())}).step(1)
