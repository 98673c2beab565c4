"""A scene as the Orbit tab holds it: its JSON, kept in step with it, and a plane to see it in."""

import dataclasses
import io
import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from boresight._base import files, limits
from boresight._base.errors import BoresightError, unknown, whole
from boresight._base.vectors import Floats, Vector, across, blend, dot, minus, read, unit
from boresight.orbit import (
    ConicPath,
    Entity,
    GravityMass,
    MassDriver,
    MeshPrimitive,
    Scene,
    scene_file,
)
from boresight.orbit.components import Component, props
from boresight.view import orbits

_UNITS_TO_THE_CANNON = 4_000  # from the centre, which leaves room to zoom in
_TIGHT: dict[str, Any] = {"separators": (",", ":"), "ensure_ascii": False}


class Draft:
    """A scene and its JSON. Only changed props are rewritten, so the rest of a file survives."""

    def __init__(self, text: str) -> None:
        self.scene = Scene.parse(_carried(text))
        with _rewriting():
            self._data = json.loads(files.unix_lines(text))
        self._entities = self._data.get("entities", self._data)
        self._check_size()
        self.cannons = orbits.cannons_of(self.scene)

    def dumps(self) -> str:
        """The JSON as it now is: laid out, unless that would make it too long to open again."""
        text = io.StringIO()
        with _rewriting():
            for piece in json.JSONEncoder(indent=2).iterencode(self._data):
                text.write(piece)
                if text.tell() >= limits.CARRIED_FILE_BYTES:
                    return _carried(json.dumps(self._data, **_TIGHT))
        return text.getvalue() + "\n"

    def cannon(self, id_: str | None) -> str:
        """The id of a previewed cannon; by default, the first."""
        if id_ is not None and id_ not in self.cannons:
            raise unknown("cannon", id_, self.cannons)
        return id_ or self.cannons[0]

    def update(self, id_: str, kind: type[Component], **changes: Any) -> None:
        """Change props, as `Scene.update` does."""
        self.scene.update(id_, kind, **changes)
        spellings = {name: spelling for spelling, (name, _) in props(kind).items()}
        written = self._entities[id_]["components"].setdefault(kind.__name__, {})
        written |= {spellings[name]: value for name, value in changes.items()}

    def add_mass(self, id_: str, position: Vector, mass: float, radius: float) -> None:
        """Bring in something that pulls."""
        self.scene.add(id_, Entity())
        self._entities[id_] = {"components": {}}
        self._check_size()
        self.update(id_, MeshPrimitive, position=position)
        self.update(id_, GravityMass, mass=mass, radius=radius)

    def remove(self, id_: str) -> None:
        """Take an entity out."""
        self.scene.remove(id_)
        del self._entities[id_]

    def alone(self, cannon: str, seed: int) -> Scene:
        """A new scene with no previews, in which only this cannon fires, and only when told to."""
        entities = {
            id_: entity.without(ConicPath).without(MassDriver)
            for id_, entity in scene_file.parse(self.dumps())[1].items()  # pools among them
        }
        gun = dataclasses.replace(self.scene[cannon][MassDriver], active=False)
        return Scene(entities | {cannon: entities[cannon].having(gun)}, seed=seed)

    def unused(self, name: str) -> str:
        """An id that is the name, with a number if it needs one."""
        ids = (name, *(f"{name} {number}" for number in range(2, len(self._entities) + 2)))
        return next(id_ for id_ in ids if id_ not in self._entities)

    def _check_size(self) -> None:
        whole(len(self._entities), "the number of entities", high=limits.SHOWN_ENTITIES)


def _carried(text: str) -> str:
    whole(len(text), "the number of characters in a scene", high=limits.CARRIED_FILE_BYTES)
    return text


@contextmanager
def _rewriting() -> Iterator[None]:
    """A scene's reader passes over what it has no use for, but a draft must write that back."""
    try:
        yield
    except BoresightError:
        raise
    except (RecursionError, ValueError):
        raise BoresightError(
            "a value is too deeply nested or has too many digits to be saved again. Remove it"
        ) from None


class Plane(orbits.Camera):
    """Sees a cannon at the top of its planet. Unlike a picture's camera, it holds still."""

    def __init__(self, scene: Scene, cannon: str, ahead: Vector | None) -> None:
        self.centre = scene.position(scene[cannon][ConicPath].around)
        offset = minus(scene.position(cannon), self.centre)
        apart = math.hypot(*offset) >= 1 / limits.MAGNITUDE  # any nearer, and the scale overflows
        self.distance = math.hypot(*offset) if apart else 1.0
        self.up = unit(offset) if apart else (0.0, 1.0, 0.0)
        leaning = scene[cannon][MassDriver].direction if ahead is None else read(ahead, "ahead")[0]
        self.ahead = across(self.up, leaning)
        self.scale = _UNITS_TO_THE_CANNON / self.distance

    def __call__(self, points: Floats) -> Floats:
        axes = np.array([self.ahead, np.negative(self.up)]).T
        flat: Floats = (points - self.centre) @ axes * self.scale
        return flat

    def point(self, place: Vector) -> list[float]:
        """Where a place in the world is drawn."""
        drawn: list[float] = self(np.array(place)).tolist()
        return drawn

    def place(self, point: tuple[float, float]) -> Vector:
        """The place in the plane that is drawn at a point."""
        x, y, _ = read(point, "a point")[0]
        return blend(self.centre, 1.0, blend(self.ahead, x, self.up, -y), 1 / self.scale)

    def direction(self, angle: float) -> Vector:
        """The way that is so many degrees above level. Past 90 it leans backward."""
        radians = math.radians(angle)
        return blend(self.ahead, math.cos(radians), self.up, math.sin(radians))

    def angle(self, direction: Vector) -> float:
        """How many degrees above level a direction is."""
        return math.degrees(math.atan2(dot(direction, self.up), dot(direction, self.ahead)))
