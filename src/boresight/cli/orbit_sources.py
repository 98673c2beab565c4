"""What `boresight orbit` shows, made from a scene file or from a planet and the options."""

import dataclasses
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from boresight._base.errors import BoresightError, at
from boresight._base.vectors import minus
from boresight.cli.output import complain
from boresight.orbit import (
    PLANETS,
    ConicPath,
    Entity,
    GravityBody,
    GravityMass,
    Lesson,
    MassDriver,
    MeshPrimitive,
    Pool,
    Preview,
    Scene,
    aim,
    flights,
)
from boresight.view import Drawing, orbits
from boresight.view.orbit_page import slider_page


class NoShot(Exception):
    """No shot hits what was aimed at. The message is the reason."""


class Wishes(NamedTuple):
    """The options that change a shot. An empty list leaves that part as it is."""

    speeds: list[float]
    direction: list[float]
    target: list[float]
    by: str
    galileo: bool
    ticks: int | None


class Showing(NamedTuple):
    """All that can be printed or written. `length` is the unit of length, if there is one."""

    shots: dict[str, Preview]
    payloads: list[dict[str, Any]]
    flights: dict[str, flights.Flight]
    notes: list[str]
    length: str
    picture: Callable[[], Drawing]
    page: Callable[[], str]


def from_scene(path: Path, wishes: Wishes, fire: int, seconds: float, seed: int) -> Showing:
    """A scene file's previews, and `fire` real shots from each of its previewed cannons."""
    scene = Scene.load(path, seed)
    for warning in scene.warnings:
        complain(f"{path}: {warning}", "warning")
    with at(path):
        cannons = orbits.cannons_of(scene)
    notes = [note for id_ in cannons for note in _adjust(scene, id_, wishes)]
    payloads: list[dict[str, Any]] = []
    stop = scene.on("conicpath.changed", payloads.append)
    scene.step(0)
    stop()
    shots = dict(scene.previews)
    flown: dict[str, flights.Flight] = {}
    for id_ in cannons if fire else []:
        flown |= _fire(scene, id_, fire, seconds)
    notes += [f"{label}: {_fate(flight)}" for label, flight in flown.items()]
    notes.append("A scene's `mass` is GM: G is 1, and the units are the scene's own.")

    def page() -> str:
        copy, first = Scene(scene.entities), cannons[0]

        def shot_at(speed: float) -> Preview:
            copy.update(first, MassDriver, speed=speed)
            return copy.next_shot(first)

        return slider_page(scene.name or first, shot_at, [scene[first][MassDriver].speed])

    return Showing(shots, payloads, flown, notes, "", lambda: orbits.draw_scene(scene, flown), page)


def from_planet(planet: str, height: float, wishes: Wishes) -> Showing:
    """Shots from a height above a real planet."""
    if len(wishes.direction) > 1:
        raise BoresightError("on a planet, --direction is one number: degrees above level")
    elevation = wishes.direction[0] if wishes.direction else 0.0
    lesson = Lesson(planet, height, elevation, wishes.galileo, wishes.ticks or 0)
    speeds = wishes.speeds
    notes: list[str] = []
    if wishes.target:
        lesson, speed, notes = _aimed(lesson, wishes)
        speeds = [speed]
    speeds = speeds or lesson.speeds
    shots = lesson.shots(speeds)
    payloads = [{"entityId": label, "aroundId": planet, **s.report()} for label, s in shots.items()]
    return Showing(
        shots,
        payloads,
        {},
        [*notes, "Lengths are in km from the centre, times in s and angles in degrees."],
        "km",
        lambda: orbits.draw_shots(shots, lesson.title),
        lambda: slider_page(lesson.title, lesson.shot, speeds, "km/s"),
    )


def _aimed(lesson: Lesson, wishes: Wishes) -> tuple[Lesson, float, list[str]]:
    if len(wishes.target) > 2:
        raise BoresightError("on a planet, --aim is degrees round, or x,y in km from the centre")
    if wishes.by in ("low", "high") and not wishes.speeds:
        raise BoresightError(f"--by {wishes.by} turns a shot of a given speed. Add --speed")
    mu, radius = PLANETS[lesson.planet]
    gun = MeshPrimitive(position=(*lesson.muzzle, 0)), MassDriver(direction=(*lesson.direction, 0))
    planet = Entity(MeshPrimitive(), GravityMass(mass=mu, radius=radius))
    scene = Scene({"Cannon": Entity(*gun, ConicPath(body_radius=0)), "Planet": planet})
    notes = _adjust(scene, "Cannon", wishes._replace(direction=[]))
    aimed = scene["Cannon"][MassDriver]
    x, y, _ = aimed.direction
    return dataclasses.replace(lesson, elevation=math.degrees(math.atan2(y, x))), aimed.speed, notes


def _adjust(scene: Scene, id_: str, wishes: Wishes) -> list[str]:
    if len(wishes.speeds) > 1:
        raise BoresightError("give one --speed here. Several need --planet, without --aim")
    if wishes.speeds:
        scene.update(id_, MassDriver, speed=wishes.speeds[0])
    if wishes.direction:
        scene.update(id_, MassDriver, direction=wishes.direction)
    if wishes.galileo:
        scene.update(id_, ConicPath, galileo=True)
    if wishes.ticks is not None:
        scene.update(id_, ConicPath, ticks=wishes.ticks)
    if not wishes.target:
        return []
    answer = flights.aim_driver(scene, id_, _target(scene, id_, wishes.target), wishes.by)
    if not answer:
        raise NoShot(f"{id_}: {answer.reason}")
    shot = answer.low
    way = ",".join(f"{part + 0.0:.6g}" for part in shot.direction)
    return [f"{id_} is aimed: speed {shot.speed:.7g}, direction {way}, {shot.elevation:.2f}° up"]


def _target(scene: Scene, id_: str, numbers: list[float]) -> list[float]:
    if len(numbers) > 1:
        return numbers
    gun, path = scene[id_][MassDriver], scene[id_][ConicPath]
    centre, ground = scene.position(path.around), scene[path.around][GravityMass].radius
    muzzle = minus(gun.launch(scene.position(id_))[0], centre)
    spot = aim.spot(muzzle, gun.direction, numbers[0], ground + path.body_radius)
    return [a + b for a, b in zip(spot, centre, strict=True)]


def _fire(scene: Scene, id_: str, shots: int, seconds: float) -> dict[str, flights.Flight]:
    pool = scene[id_][MassDriver].pool
    if pool not in scene.pools:
        complain(
            f"{id_}: there is no pool {pool!r}, so it fires balls of its bodyRadius", "warning"
        )
        ball = GravityBody(radius=scene[id_][ConicPath].body_radius)
        scene.add(pool, Entity(Pool(), MeshPrimitive(), ball))
    if not (flown := flights.stepped(scene, id_, shots, seconds)):
        complain(f"{id_}: nothing flew. Give the pool {pool!r} a size and a GravityBody", "warning")
    return flown


def _fate(flight: flights.Flight) -> str:
    time, x, y, z = flight.rows[-1, :4]
    what = f"hit {flight.hit}" if flight.hit else "still flying"
    return f"{what} after {time:.3f} s, at {x:.4f},{y:.4f},{z:.4f}"
