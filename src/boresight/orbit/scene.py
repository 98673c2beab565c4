"""A scene: cannons, masses and shots, stepped a frame at a time."""

import dataclasses
import math
import random
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any

from boresight._base import files, limits
from boresight._base.errors import BoresightError, at, expect, listed, quote, unknown, whole
from boresight._base.reals import real
from boresight._base.vectors import ORIGIN, Floats, Vector, across, blend, cross, read, scaled
from boresight.orbit import scene_file
from boresight.orbit.bodies import STEP, Bodies, mass_table
from boresight.orbit.components import (
    Component,
    ConicPath,
    GravityBody,
    GravityMass,
    MassDriver,
    MeshPrimitive,
    Pool,
    props,
)
from boresight.orbit.entities import Entity, Slots, check_around
from boresight.orbit.previews import Preview, preview

Payload = dict[str, Any]
EVENTS = (
    *("conicpath.changed", "massdriver.launched", "massdriver.jammed", "gravity.body.contact"),
    *("pool.ready", "pool.acquired", "pool.released"),
)
_NO_MASS = GravityMass(mass=0)
_ROUNDING = 1e-6  # of a step: frames that add up to a whole step must not fall short of it


class Scene:
    """Entities by id. `entities` holds those in play, and `previews` each one's next shot."""

    def __init__(self, entities: Mapping[str, Entity], name: str = "", seed: int = 0) -> None:
        expect(entities, Mapping, "entities")
        self.name, self.time_scale, self.time = name, 1.0, 0.0
        self.warnings: list[str] = []
        self.previews: dict[str, Preview] = {}
        self.bodies = Bodies()
        self._entities: dict[str, Entity] = {}
        self._random = random.Random(whole(seed, "seed"))
        self._listeners: dict[str, list[Callable[[Payload], object]]] = {e: [] for e in EVENTS}
        self._pools: dict[str, Slots] = {}
        self._pool_of: dict[str, str] = {}
        self._unannounced: list[Payload] = []
        self._masses: dict[str, tuple[Vector, GravityMass]] = {}
        self._table: Floats | None = None  # of the masses, made when a body first needs it
        self._clocks: dict[str, float] = {}  # since each automatic driver last fired
        self._paths: dict[str, tuple[object, Payload]] = {}  # the last launch and the last event
        self._owed = 0.0  # steps
        self._stale = True
        listed(entities.values(), "entities", Entity)
        fixed = {id_: entity for id_, entity in entities.items() if Pool not in entity}
        for id_, entity in entities.items():
            with at(f"entity {quote(id_)}"):
                check_around(entity, fixed)
                self._admit(id_, entity)

    @classmethod
    def parse(cls, text: str, seed: int = 0) -> "Scene":
        """A scene from JSON: the full form, or only what goes inside its `entities`."""
        name, entities, warnings = scene_file.parse(text)
        scene = cls(entities, name, seed)
        scene.warnings = warnings
        return scene

    @classmethod
    def load(cls, path: files.PathLike, seed: int = 0) -> "Scene":
        """A scene from a JSON file."""
        text = files.read_text(path)
        with at(path):
            return cls.parse(text, seed)

    @property
    def entities(self) -> Mapping[str, Entity]:
        """Its entities by id, read-only."""
        return MappingProxyType(self._entities)

    @property
    def pools(self) -> list[str]:
        """The names of its pools."""
        return list(self._pools)

    def __getitem__(self, id_: str) -> Entity:
        if not isinstance(id_, str) or id_ not in self._entities:
            raise unknown("entity in play", id_, self._entities)
        return self._entities[id_]

    def position(self, id_: str) -> Vector:
        """Where an entity is now."""
        entity, flying = self[id_], id_ in self.bodies.slots
        return self.bodies.state(id_)[0] if flying else entity[MeshPrimitive].position

    def on(self, event: str, listener: Callable[[Payload], object]) -> Callable[[], None]:
        """Call `listener` with each payload of an event, until the returned function is called."""
        if event not in EVENTS:
            raise unknown("event", event, EVENTS)
        self._listeners[event].append(listener)
        return lambda: self._listeners[event].remove(listener)

    def send(self, event: str, payload: Mapping[str, Any] | None = None) -> None:
        """Give the scene one of the events that it listens to."""
        data = payload or {}
        expect(data, Mapping, "payload")
        match event:
            case "massdriver.fire":
                self.fire(data.get("driverId"))
            case "massdriver.active.set":
                for id_ in self._drivers(data.get("driverId")):
                    self.update(id_, MassDriver, active=data.get("active"))
            case "pool.spawn":
                self.spawn(data.get("pool", ""), [data.get(axis, 0) for axis in "xyz"])
            case "pool.release":
                self._release(data.get("entityId", ""))
            case _:
                inputs = "massdriver.fire", "massdriver.active.set", "pool.spawn", "pool.release"
                raise unknown("event", event, inputs)

    def add(self, id_: str, entity: Entity) -> None:
        """Bring in a new entity, or a pool if it has a `Pool`."""
        expect(id_, str, "an id")
        expect(entity, Entity, "entity")
        with at(f"entity {quote(id_)}"):
            check_around(entity, {**self._entities, id_: entity} if ConicPath in entity else {})
            self._admit(id_, entity)

    def update(self, id_: str, kind: type[Component], /, **changes: Any) -> None:
        """Change props, as in `update("Cannon", MassDriver, speed=9)`, or add the component."""
        if not (isinstance(kind, type) and issubclass(kind, Component)):
            raise BoresightError(f"kind must be a class such as MassDriver, not {quote(kind)}")
        entity, names = self[id_], [name for name, _ in props(kind).values()]
        with at(f"entity {quote(id_)}: {kind.__name__}"):
            if strangers := changes.keys() - names:
                raise unknown("prop", min(strangers), names)
            if kind is Pool:
                raise BoresightError("a pool is made by `add`")
            part = (
                dataclasses.replace(entity[kind], **changes) if kind in entity else kind(**changes)
            )
            entity = entity.having(part)
            if kind is ConicPath:
                check_around(entity, self._entities)
        self._place(id_, entity, changes.get("position") is not None, "velocity" in changes)

    def remove(self, id_: str, kind: type[Component] | None = None) -> None:
        """Take a component off an entity, or remove the entity. A pooled one is parked."""
        entity = self[id_]
        if kind:
            self._place(id_, entity.without(kind))
        elif id_ in self._pool_of:
            self._release(id_)
        else:
            self._withdraw(id_)

    def spawn(self, pool: str, position: Iterable[float] = ORIGIN) -> str | None:
        """Hand out a copy from a pool, reusing the oldest if none is parked. Returns its id."""
        expect(pool, str, "pool")
        return self._acquire(pool, read(position, "position")[0], None)

    def fire(self, driver: str | None = None) -> list[str]:
        """Fire one driver, or all of them. Returns the ids of the shots."""
        shots = []
        for id_ in self._drivers(driver):
            if id_ not in self._entities:  # an earlier shot's listener has removed it
                continue
            gun = self[id_][MassDriver]
            muzzle, velocity = gun.launch(self.position(id_))
            if gun.spread:
                velocity = scaled(self._scattered(gun), gun.speed)
            if shot := self._acquire(gun.pool, muzzle, velocity):
                shots.append(shot)
                state = _state(muzzle, velocity)
                self._emit("massdriver.launched", {"driverId": id_, "entityId": shot, **state})
            else:
                self._emit("massdriver.jammed", {"driverId": id_, "pool": gun.pool})
        return shots

    def step(self, dt: float) -> None:
        """Run a frame of `dt` seconds: whole steps of flight, and then the previews."""
        seconds = max(real(dt, "dt") * real(self.time_scale, "time_scale"), 0.0)
        self._owed += real(seconds, "a frame's seconds", 0.0, limits.FRAME_SECONDS) / STEP
        while self._unannounced:
            self._emit("pool.ready", self._unannounced.pop(0))
        while self._owed >= 1 - _ROUNDING:
            self._owed -= 1
            self.time += STEP
            if self.bodies.ids:
                self._fly()
            if self._clocks:
                self._keep_rhythm()
        if self._stale:
            self._stale = False
            for id_ in list(self._paths):
                if id_ in self._paths:  # a listener may have taken it away
                    self._refresh(id_)

    def _emit(self, event: str, payload: Payload) -> None:
        for listener in self._listeners[event][:]:
            listener(dict(payload))

    def _drivers(self, id_: str | None) -> list[str]:
        if id_ is None:
            return [each for each, entity in self._entities.items() if MassDriver in entity]
        if MassDriver not in self[id_]:
            raise BoresightError(f"entity {quote(id_)} has no MassDriver")
        return [id_]

    def _admit(self, id_: str, entity: Entity) -> None:
        pool = entity.get(Pool)
        name = (pool and pool.name) or id_
        total = len(self._entities) + len(self._pool_of) + (pool.size if pool else 1)
        whole(total, "the number of entities", high=limits.BODIES)
        ids = [f"{name}-{number}" for number in range(pool.size)] if pool else [id_]
        if pool and name in self._pools:
            raise BoresightError(f"Pool: name {quote(name)} is taken")
        if taken := [each for each in ids if each in self._entities or each in self._pool_of]:
            raise BoresightError(f"the id {quote(taken[0])} is taken")
        if pool:
            self._pools[name] = Slots(entity.without(Pool), ids)
            self._pool_of |= dict.fromkeys(ids, name)
            self._unannounced.append({"pool": name, "size": pool.size})
        else:
            self._place(id_, entity, moved=True, pushed=True)

    def _place(self, id_: str, entity: Entity, moved: bool = False, pushed: bool = False) -> None:
        """Put an entity in play. A body flies on as it was, unless it is moved or pushed."""
        before, flight = (
            self._entities.get(id_),
            id_ in self.bodies.slots and self.bodies.state(id_),
        )
        if flight and not moved and MeshPrimitive in entity:
            entity = _moved(entity, flight[0])
        self._entities[id_], self._stale = entity, True
        self.bodies.discard(id_)
        fresh = before is None or GravityBody not in before
        if GravityBody in entity and (flight or moved or pushed or fresh):
            body = entity[GravityBody]
            velocity = flight[1] if flight and not pushed else body.velocity
            self.bodies.add(id_, entity[MeshPrimitive].position, velocity, body.radius)
        if GravityMass in entity:
            self._masses[id_] = entity[MeshPrimitive].position, entity[GravityMass]
            self._table = None
        elif self._masses.pop(id_, None):
            self._table = None
        if MassDriver in entity and entity[MassDriver].active:
            self._clocks.setdefault(id_, 0.0)
        else:
            self._clocks.pop(id_, None)
        if ConicPath in entity:
            self._paths.setdefault(id_, (None, {}))
        else:
            self._paths.pop(id_, None)
            self.previews.pop(id_, None)

    def _withdraw(self, id_: str) -> None:
        self._place(id_, Entity())
        del self._entities[id_]

    def _acquire(self, pool: str, position: Vector, velocity: Vector | None) -> str | None:
        slots = self._pools.get(pool)
        if slots and slots.live and not slots.parked:
            self._release(next(iter(slots.live)))
        if not slots or not slots.parked:
            return None
        id_, entity = slots.parked.pop(), slots.template
        slots.live[id_] = None
        if MeshPrimitive in entity:
            entity = _moved(entity, position)
        if velocity and GravityBody in entity:
            entity = entity.having(dataclasses.replace(entity[GravityBody], velocity=velocity))
        self._place(id_, entity)
        data = {"pool": pool, **dict(zip("xyz", position, strict=True))}
        self._emit("pool.acquired", {"pool": pool, "entityId": id_, "data": data})
        return id_

    def _release(self, id_: str) -> None:
        if id_ in self._pool_of and id_ in self._entities:
            pool = self._pool_of[id_]
            self._withdraw(id_)
            del self._pools[pool].live[id_]
            self._pools[pool].parked.append(id_)
            self._emit("pool.released", {"pool": pool, "entityId": id_})

    def _scattered(self, gun: MassDriver) -> Vector:
        """A direction in the gun's cone, evenly over solid angle."""
        drop = self._random.random() * 2 * math.sin(gun.spread / 2) ** 2
        turn, side = self._random.random() * math.tau, across(gun.direction)
        outward = blend(side, math.cos(turn), cross(gun.direction, side), math.sin(turn))
        return blend(gun.direction, 1 - drop, outward, math.sqrt(drop * (2 - drop)))

    def _keep_rhythm(self) -> None:
        for id_ in list(self._clocks):
            if id_ in self._clocks:
                self._clocks[id_] += STEP
                if (
                    self._clocks[id_]
                    >= (interval := self[id_][MassDriver].interval) - STEP * _ROUNDING
                ):
                    self._clocks[id_] = min(self._clocks[id_] - interval, STEP)
                    self.fire(id_)

    def _fly(self) -> None:
        self._stale = self._stale or not self.bodies.slots.keys().isdisjoint(self._paths)
        if self._table is None:
            self._table = mass_table(self._masses.values())
        if not (touches := self.bodies.step(self._table)):
            return
        masses = list(self._masses.items())
        for id_, entity, row in [(id_, self[id_], row) for id_, row in touches]:
            if self._entities.get(id_) is not entity:  # a listener has changed it since
                continue
            (position, velocity), (mass_id, (_, mass)) = self.bodies.state(id_), masses[row]
            if entity[GravityBody].release_on_contact:
                self.remove(id_)
            else:
                self.bodies.discard(id_)
                self._entities[id_] = _moved(entity, position)
            contact = {"bodyId": id_, "massId": mass_id, "swallowed": mass.absorbs}
            self._emit("gravity.body.contact", contact | _state(position, velocity))

    def _refresh(self, id_: str) -> None:
        launch, (drawn, sent) = self._launch(id_), self._paths[id_]
        if launch == drawn:
            return
        shot = self.previews[id_] = preview(*launch)
        report = shot.report()
        self._paths[id_] = launch, report or sent
        if report and report != sent:
            ids = {"entityId": id_, "aroundId": self[id_][ConicPath].around}
            self._emit("conicpath.changed", ids | report)

    def _repr_svg_(self) -> str:
        from boresight.view import orbits

        return orbits.draw_scene(self).svg

    def next_shot(self, id_: str) -> Preview:
        """A driver's preview as things stand, without waiting for a frame or sending an event."""
        return preview(*self._launch(id_))

    def _launch(self, id_: str) -> tuple[Vector, Vector, float, float, ConicPath, Vector]:
        path = self[id_][ConicPath]
        centre, mass = self._masses.get(path.around, (ORIGIN, _NO_MASS))
        return (
            *self[id_][MassDriver].launch(self.position(id_)),
            mass.mass,
            mass.radius,
            path,
            centre,
        )


def _moved(entity: Entity, position: Vector) -> Entity:
    return entity.having(dataclasses.replace(entity[MeshPrimitive], position=position))


def _state(position: Vector, velocity: Vector) -> Payload:
    return dict(zip(("x", "y", "z", "vx", "vy", "vz"), position + velocity, strict=True))
