"""A scene: cannons, masses and shots, stepped a frame at a time."""

import random
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any

from boresight._base import files, limits
from boresight._base.errors import BoresightError, at, expect, listed, quote, unknown, whole
from boresight._base.reals import real
from boresight._base.vectors import ORIGIN, Vector, read
from boresight.orbit import scene_file
from boresight.orbit.bodies import STEP, Bodies, Masses
from boresight.orbit.components import (
    Component,
    ConicPath,
    GravityBody,
    GravityMass,
    MassDriver,
    MeshPrimitive,
    Pool,
    text,
)
from boresight.orbit.entities import Entity, check_around
from boresight.orbit.events import Listener, Listeners, Payload, motion
from boresight.orbit.pools import Slots
from boresight.orbit.previews import Preview, preview_of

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
        self._listeners = Listeners()
        self._pools: dict[str, Slots] = {}
        self._pool_of: dict[str, Slots] = {}  # for each copy, parked or not
        self._unannounced: list[Payload] = []
        self._masses = Masses()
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

    def on(self, event: str, listener: Listener) -> Callable[[], None]:
        """Call `listener` with each payload of an event, until the returned function is called."""
        return self._listeners.add(event, listener)

    def send(self, event: str, payload: Mapping[str, Any] | None = None) -> None:
        """Give the scene one of the events that it listens to."""
        data = {} if payload is None else payload
        expect(data, Mapping, "payload")
        expect(event, str, "event")
        match event:
            case "massdriver.fire":
                self.fire(data.get("driverId"))
            case "massdriver.active.set":
                for id_ in self._drivers(data.get("driverId")):
                    self.update(id_, MassDriver, active=data.get("active"))
            case "pool.spawn":
                self.spawn(data.get("pool", ""), [data.get(axis, 0) for axis in "xyz"])
            case "pool.release":
                self._release(text(data.get("entityId", ""), "entityId"))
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
        entity, kind = self[id_], _checked(kind)
        try:
            if kind is Pool:
                raise BoresightError("a pool is made by `add`")
            entity = entity.having((entity.get(kind) or kind()).but(**changes))
            if kind is ConicPath:
                check_around(entity, self._entities)
        except BoresightError:
            with at(f"entity {quote(id_)}: {kind.__name__}"):  # too slow to enter on every frame
                raise
        self._place(id_, entity, "position" in changes, "velocity" in changes)

    def remove(self, id_: str, kind: type[Component] | None = None) -> None:
        """Take a component off an entity, or remove the entity. A pooled one is parked."""
        entity = self[id_]
        if kind is not None:
            self._place(id_, entity.without(_checked(kind)))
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
                velocity = gun.scattered(self._random)
            if shot := self._acquire(gun.pool, muzzle, velocity):
                shots.append(shot)
                ids = {"driverId": id_, "entityId": shot}
                self._listeners.tell("massdriver.launched", ids | motion(muzzle, velocity))
            else:
                self._listeners.tell("massdriver.jammed", {"driverId": id_, "pool": gun.pool})
        return shots

    def step(self, dt: float) -> None:
        """Run a frame of `dt` seconds: whole steps of flight, and then the previews."""
        if (seconds := real(dt, "dt") * real(self.time_scale, "time_scale")) > 0.0:
            self._owed += real(seconds, "a frame's seconds", 0.0, limits.FRAME_SECONDS) / STEP
        while self._unannounced:
            self._listeners.tell("pool.ready", self._unannounced.pop(0))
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

    def next_shot(self, id_: str) -> Preview:
        """A driver's preview as things stand, without waiting for a frame or sending an event."""
        return preview_of(*self._launch(id_))

    def _repr_svg_(self) -> str:
        from boresight.view import orbits

        return orbits.draw_scene(self).svg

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
            self._pools[name] = Slots(name, entity.without(Pool), ids)
            self._pool_of |= dict.fromkeys(ids, self._pools[name])
            self._unannounced.append({"pool": name, "size": pool.size})
        else:
            self._place(id_, entity, moved=True, pushed=True)

    def _place(self, id_: str, entity: Entity, moved: bool = False, pushed: bool = False) -> None:
        """Put an entity in play. A body flies on as it was, unless it is moved or pushed."""
        before, parts = self._entities.get(id_), entity.components
        flight = self.bodies.state(id_) if id_ in self.bodies.slots else None
        if flight:
            self.bodies.discard(id_)
            if MeshPrimitive in parts and not moved:
                entity = entity.moved_to(flight[0])
        self._entities[id_], self._stale = entity, True
        fresh = before is None or GravityBody not in before.components
        if GravityBody in parts and (flight or moved or pushed or fresh):
            body = entity[GravityBody]
            velocity = flight[1] if flight and not pushed else body.velocity
            self.bodies.add(id_, entity[MeshPrimitive].position, velocity, body.radius)
        if GravityMass in parts:
            self._masses.put(id_, entity[MeshPrimitive].position, entity[GravityMass])
        else:
            self._masses.discard(id_)
        if MassDriver in parts and entity[MassDriver].active:
            self._clocks.setdefault(id_, 0.0)
        else:
            self._clocks.pop(id_, None)
        if ConicPath in parts:
            self._paths.setdefault(id_, (None, {}))
        else:
            self._paths.pop(id_, None)
            self.previews.pop(id_, None)

    def _withdraw(self, id_: str) -> None:
        self._place(id_, Entity())
        del self._entities[id_]

    def _acquire(self, pool: str, position: Vector, velocity: Vector | None) -> str | None:
        slots = self._pools.get(pool)
        if slots and (oldest := slots.to_reuse):
            self._release(oldest)
        if not slots or not slots.parked:
            return None
        id_, entity = slots.hand_out(position, velocity)
        self._place(id_, entity)
        data = {"pool": pool, **dict(zip("xyz", position, strict=True))}
        self._listeners.tell("pool.acquired", {"pool": pool, "entityId": id_, "data": data})
        return id_

    def _release(self, id_: str) -> None:
        if id_ in self._pool_of and id_ in self._entities:
            slots = self._pool_of[id_]
            self._withdraw(id_)
            slots.park(id_)
            self._listeners.tell("pool.released", {"pool": slots.name, "entityId": id_})

    def _keep_rhythm(self) -> None:
        for id_ in list(self._clocks):
            if id_ in self._clocks:
                self._clocks[id_] += STEP
                late = self._clocks[id_] - self[id_][MassDriver].interval
                if late >= -STEP * _ROUNDING:
                    self._clocks[id_] = min(late, STEP)
                    self.fire(id_)

    def _fly(self) -> None:
        if self._paths and not self.bodies.slots.keys().isdisjoint(self._paths):
            self._stale = True
        if not (touches := self.bodies.step(self._masses.table)):
            return
        masses = list(self._masses.placed.items())
        for id_, entity, row in [(id_, self[id_], row) for id_, row in touches]:
            if self._entities.get(id_) is entity:  # or a listener has changed it since
                mass_id, (_, mass) = masses[row]
                self._come_down(id_, mass_id, mass)

    def _come_down(self, id_: str, mass_id: str, mass: GravityMass) -> None:
        entity, (position, velocity) = self[id_], self.bodies.state(id_)
        if entity[GravityBody].release_on_contact:
            self.remove(id_)
        else:
            self.bodies.discard(id_)
            self._entities[id_] = entity.moved_to(position)
        contact = {"bodyId": id_, "massId": mass_id, "swallowed": mass.absorbs}
        self._listeners.tell("gravity.body.contact", contact | motion(position, velocity))

    def _refresh(self, id_: str) -> None:
        launch, (drawn, sent) = self._launch(id_), self._paths[id_]
        if launch == drawn:
            return
        shot = self.previews[id_] = preview_of(*launch)
        report = shot.report()
        self._paths[id_] = launch, report or sent
        if report and report != sent:
            ids = {"entityId": id_, "aroundId": self[id_][ConicPath].around}
            self._listeners.tell("conicpath.changed", ids | report)

    def _launch(self, id_: str) -> tuple[Vector, Vector, float, float, ConicPath, Vector]:
        """The arguments of a driver's preview."""
        entity = self[id_]
        path, (muzzle, velocity) = entity[ConicPath], entity[MassDriver].launch(self.position(id_))
        centre, mass = self._masses.placed.get(path.around, (ORIGIN, _NO_MASS))
        return muzzle, velocity, mass.mass, mass.radius, path, centre


def _checked(kind: type[Component]) -> type[Component]:
    if not (isinstance(kind, type) and issubclass(kind, Component)):
        raise BoresightError(f"kind must be a class such as MassDriver, not {quote(kind)}")
    return kind
