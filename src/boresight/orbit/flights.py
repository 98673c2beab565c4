"""Whole flights, exact or stepped, and aiming a scene's cannon."""

import csv
import io
import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from boresight._base import limits
from boresight._base.errors import unknown, whole
from boresight._base.reals import real
from boresight._base.text import csv_cell
from boresight._base.vectors import Floats, Vector, minus, moved, read
from boresight.orbit import aim, rules
from boresight.orbit.bodies import STEP
from boresight.orbit.components import ConicPath, GravityMass, MassDriver
from boresight.orbit.previews import Preview
from boresight.orbit.scene import Scene

WAYS = "speed", "low", "high", "least"

_ROWS = 241
_TRAIL_ROWS = 2_000
_OPEN_SPAN = 10  # of an escaping shot, in the times that a circle at its muzzle takes a radian
_MOST_TURNS = 200


class Flight(NamedTuple):
    """Rows of time, x, y, z, vx, vy and vz, and the mass that the shot came down on, if known."""

    rows: Floats
    hit: str = ""


def exact(shot: Preview) -> Flight:
    """A shot at equal times: to its landing, round one lap, or some way out."""
    if (conic := shot.conic) is None:
        return Flight(np.empty((0, 7)))
    orbit = conic.orbit
    away = _OPEN_SPAN * orbit.distance * math.sqrt(orbit.distance / orbit.mu)
    end = shot.landing.time if shot.landing else conic.period if conic.bound else away
    times = np.linspace(0, end, _ROWS if end else 1).tolist()
    rows = np.array([sum(rules.state_at(orbit, t), (t,)) for t in times])
    rows[:, 1:4] += shot.centre
    return Flight(rows)


def stepped(scene: Scene, driver: str, shots: int, seconds: float) -> dict[str, Flight]:
    """Fire real shots one after another, and follow each to a contact or for `seconds`."""
    whole(shots, "the number of shots", 0, limits.DRAWN_SHOTS)
    seconds = real(seconds, "seconds", 0.0, limits.FRAME_SECONDS)
    real(shots * seconds, "shots times seconds", high=4 * limits.FRAME_SECONDS)
    flights = {}
    for number in range(1, shots + 1):
        for body in scene.fire(driver):
            if body in scene.bodies.slots:
                flights[f"{driver} shot {number}"] = _follow(scene, body, round(seconds / STEP))
    return flights


def _follow(scene: Scene, body: str, steps: int) -> Flight:
    contacts: dict[str, dict[str, object]] = {}
    stop = scene.on(
        "gravity.body.contact", lambda event: contacts.setdefault(event["bodyId"], event)
    )
    start, rows, every = scene.time, [], steps // _TRAIL_ROWS + 1
    for step in range(steps + 1):
        if body in contacts or body not in scene.bodies.slots:
            break
        if step % every == 0:
            rows.append(sum(scene.bodies.state(body), (scene.time - start,)))
        scene.step(STEP)
    stop()
    if (event := contacts.get(body)) is None:
        return Flight(np.array(rows))
    last = [scene.time - start, *(event[key] for key in ("x", "y", "z", "vx", "vy", "vz"))]
    return Flight(np.array([*rows, last]), str(event["massId"]))


def as_csv(flights: Mapping[str, Flight], length: str = "") -> str:
    """A row a moment. `length` names the unit of length, if there is one, in the headings."""
    units = ["_s", *[f"_{length}"] * 3, *[f"_{length}_s"] * 3] if length else [""] * 7
    names = "time", "x", "y", "z", "vx", "vy", "vz"
    out = io.StringIO()
    table = csv.writer(out)
    table.writerow(["shot", *(name + unit for name, unit in zip(names, units, strict=True))])
    for label, flight in flights.items():
        cell = csv_cell(label)
        table.writerows([cell, *row] for row in flight.rows.tolist())
    return out.getvalue()


def aim_driver(scene: Scene, id_: str, target: Iterable[float], by: str = "speed") -> aim.Aim:
    """Set a previewed driver to hit a point in the world, if it can.

    `by` is `speed` to keep its direction, `low` or `high` to keep its speed, or `least`.
    """
    if not isinstance(by, str) or by not in WAYS:
        raise unknown("way to aim", by, WAYS)
    gun, path = scene[id_][MassDriver], scene[id_][ConicPath]
    mass, centre = scene[path.around][GravityMass], scene.position(path.around)
    base, goal = minus(scene.position(id_), centre), minus(read(target, "target")[0], centre)
    field = goal, mass.mass, mass.radius + path.body_radius
    way: Vector = gun.direction
    # Turning the barrel moves its muzzle, so aim again from there until it stops moving.
    for _ in range(_MOST_TURNS):
        muzzle = moved(base, way, gun.muzzle_offset)
        if by == "speed":
            answer = aim.speed(muzzle, way, *field)
        elif by == "least":
            answer = aim.least_speed(muzzle, *field, way)
        else:
            answer = aim.direction(muzzle, gun.speed, *field, way)
        if not answer:
            return answer
        shot = answer.high if by == "high" else answer.low
        last, way = way, read(shot.direction, "direction")[0]
        if abs(gun.muzzle_offset) * math.dist(way, last) <= 1e-9 * math.hypot(*muzzle):
            scene.update(id_, MassDriver, speed=shot.speed, direction=way)
            return aim.Aim((shot,))
    reason = f"turning a barrel {abs(gun.muzzle_offset):g} long moves its muzzle too far to settle"
    return aim.Aim((), aim.Miss.TOO_CLOSE, reason)
