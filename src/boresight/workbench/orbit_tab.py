"""The Orbit tab: one cannon of a scene, its preview, its aim and its real shots."""

import math
from typing import Any

import drawsvg as svg
import msgspec
import numpy as np

from boresight._base import limits
from boresight._base.errors import BoresightError, quote
from boresight._base.reals import real
from boresight._base.text import plain
from boresight._base.vectors import Vector, blend, minus, unit
from boresight.orbit import ConicPath, GravityMass, MassDriver, MeshPrimitive, Preview, flights
from boresight.view import orbits
from boresight.view.layout import Point
from boresight.view.wording import sentence, verdict
from boresight.workbench.scenes import Draft, Plane
from boresight.workbench.sketches import Answer, first_few, markup, samples

_MOON_MASS, _MOON_RADIUS, _MOON_DISTANCE = 0.08, 0.2, 1.9  # against the planet and the cannon
_SHOWN = 1.25, 5.0  # the least and most in view round the planet, against the cannon's distance
_MOON_TURN = 0.9  # radians from one new moon to the next
_OUT_OF_SIGHT = 10 * limits.MAGNITUDE  # beyond any muzzle, and short of what would overflow
_LINE_NAMES = {"orbit": "the exact orbit", **orbits.LINE_NAMES}


class Changes(msgspec.Struct):
    """What the user has done since the last answer. Points are in the drawing."""

    speed: float | None = None
    angle: float | None = None
    galileo: bool | None = None
    ticks: int | None = None
    aim_at: Point | None = None
    aim_by: str = "least"
    add_moon: bool = False
    moved: dict[str, Point] = {}
    removed: str | None = None


class Setting(msgspec.Struct):
    """A scene's JSON, a cannon in it, and the way that the page shows as ahead."""

    scene: str
    cannon: str | None = None
    ahead: Vector | None = None
    changes: Changes = msgspec.field(default_factory=Changes)
    seconds: float = 30.0
    seed: int = 0


def open_scene(text: str) -> str:
    """The text of a scene that has an orbit to show."""
    survey(Setting(text))
    return text


def survey(question: Setting) -> Answer:
    """The scene after its changes, with the cannon's preview."""
    draft, changes = Draft(question.scene), question.changes
    scene, id_ = draft.scene, draft.cannon(question.cannon)
    plane = Plane(scene, id_, question.ahead)
    _set_cannon(draft, id_, plane, changes)
    _set_masses(draft, id_, plane, changes)
    aim = _aim(draft, id_, plane, changes.aim_at, changes.aim_by) if changes.aim_at else None
    gun, path, shot = scene[id_][MassDriver], scene[id_][ConicPath], scene.next_shot(id_)
    pull = max(scene[path.around][GravityMass].mass, 0)
    return {
        "setting": {"scene": draft.dumps(), "cannon": id_, "ahead": plane.ahead},
        "name": plain(scene.name),
        "warnings": first_few(scene.warnings),
        "cannons": draft.cannons,
        "controls": {
            "speed": gun.speed,
            "angle": plane.angle(gun.direction),
            "galileo": path.galileo,
            "ticks": path.ticks,
        },
        "circling": math.sqrt(pull / plane.distance) or 1.0,
        "base": plane.point(scene.position(id_)),
        "masses": _masses(draft, plane),
        "aim": aim,
        "caption": sentence(orbits.caption(shot)),
        "undrawn": _why_undrawn(shot, path, plane.distance),
        "numbers": shot.report(),
        **_picture(draft, shot, plane),
    }


def fire(question: Setting) -> Answer:
    """A real shot's trail as rows of time, x and y, and what became of it."""
    draft = Draft(question.scene)
    id_ = draft.cannon(question.cannon)
    scene = draft.alone(id_, question.seed)
    seconds = real(question.seconds, "seconds", 0.1, limits.SHOWN_SECONDS)
    flown = flights.stepped(scene, id_, 1, seconds)
    if not flown:
        pool = quote(scene[id_][MassDriver].pool)
        raise BoresightError(f"nothing flew. The scene needs a pool {pool} with a GravityBody")
    ((rows, hit),) = flown.values()
    seen = rows[(abs(rows[:, 1:4]) < _OUT_OF_SIGHT).all(axis=1)]
    points = Plane(draft.scene, id_, question.ahead)(seen[:, 1:4])
    fate = f"hits {hit}" if hit else "is still flying"
    return {
        "trail": np.column_stack([seen[:, 0].round(3), points.round(1)]).tolist(),
        "fate": plain(f"The shot {fate} after {rows[-1, 0]:.2f} s."),
    }


def _set_cannon(draft: Draft, id_: str, plane: Plane, changes: Changes) -> None:
    if changes.speed is not None:
        draft.update(id_, MassDriver, speed=changes.speed)
    if changes.angle is not None:
        direction = plane.direction(real(changes.angle, "angle", -180, 180))
        draft.update(id_, MassDriver, direction=direction)
    if changes.galileo is not None:
        draft.update(id_, ConicPath, galileo=changes.galileo)
    if changes.ticks is not None:
        draft.update(id_, ConicPath, ticks=changes.ticks)


def _set_masses(draft: Draft, id_: str, plane: Plane, changes: Changes) -> None:
    moons = _moons(draft)
    for moon in (*changes.moved, *filter(None, [changes.removed])):
        if moon not in moons:
            raise BoresightError(f"{quote(moon)} is not a moon, so it stays where it is")
    for moon, point in changes.moved.items():
        draft.update(moon, MeshPrimitive, position=plane.place(point))
    if changes.removed:
        draft.remove(changes.removed)
    if changes.add_moon:
        planet = draft.scene[draft.scene[id_][ConicPath].around][GravityMass]
        way = plane.direction(15 - math.degrees(_MOON_TURN * len(moons)))
        place = blend(plane.centre, 1.0, way, _MOON_DISTANCE * plane.distance)
        size = planet.mass * _MOON_MASS, planet.radius * _MOON_RADIUS
        draft.add_mass(draft.unused("Moon"), place, *size)


def _moons(draft: Draft) -> list[str]:
    """The masses that no preview is drawn round, and that carry no cannon."""
    fixed = {*draft.cannons, *(draft.scene[id_][ConicPath].around for id_ in draft.cannons)}
    return [id_ for id_, e in draft.scene.entities.items() if GravityMass in e and id_ not in fixed]


def _aim(draft: Draft, id_: str, plane: Plane, point: Point, by: str) -> Answer:
    """Aim at the spot of ground that is nearest to a point."""
    scene = draft.scene
    path = scene[id_][ConicPath]
    outward = minus(plane.place(point), plane.centre)
    ground = scene[path.around][GravityMass].radius + path.body_radius
    spot = blend(plane.centre, 1.0, unit(outward) if any(outward) else plane.ahead, ground)
    if not (found := flights.aim_driver(scene, id_, spot, by)):
        words = verdict("No shot", found.reason)
        return {"point": plane.point(spot), "hits": False, "words": words}
    gun = scene[id_][MassDriver]
    draft.update(id_, MassDriver, speed=gun.speed, direction=gun.direction)
    words = f"Aimed: speed {gun.speed:.4g}, {found.low.elevation:.1f}° above level."
    return {"point": plane.point(spot), "hits": True, "words": words}


def _masses(draft: Draft, plane: Plane) -> list[Answer]:
    moons = _moons(draft)
    return [
        {
            "id": id_,
            "point": plane.point(entity[MeshPrimitive].position),
            "radius": entity[GravityMass].radius * plane.scale,
            "moon": id_ in moons,
        }
        for id_, entity in draft.scene.entities.items()
        if GravityMass in entity
    ]


def _why_undrawn(shot: Preview, path: ConicPath, distance: float) -> str:
    """Why an orbit's dashes do not start at its cannon, and what to do about it."""
    if shot.conic is None:
        return ""
    if not path.visible:
        return "No dashes are drawn. Set the ConicPath's visible to true in the scene's file."
    if distance > path.max_distance:
        return (
            f"No dashes are drawn past the ConicPath's maxDistance of {path.max_distance:g}, and "
            f"the cannon is {distance:g} from the centre. Raise it in the scene's file, "
            f"say to {_SHOWN[1] * distance:.4g}."
        )
    return ""


def _picture(draft: Draft, shot: Preview, plane: Plane) -> Answer:
    """The masses and the preview, the corners of what matters in it, and its legend."""
    masses = orbits.masses_of(draft.scene)
    elements: list[Any] = [orbits.globe(plane, *mass) for mass in masses]
    elements += orbits.shot_elements(shot, plane)
    seen = [plane(arm) for arm in shot.arms]
    seen += [plane(np.array(centre)) + np.array([[-r], [r]]) * plane.scale for centre, r in masses]
    least, most = (share * plane.distance * plane.scale for share in _SHOWN)
    points = np.concatenate(
        [*(each.clip(-most, most) for each in seen), [[-least] * 2, [least] * 2]]
    )
    legend = {
        _LINE_NAMES[line.name]: [svg.Path("M-44 0h88", stroke=orbits.ink(line), stroke_width=14)]
        for line in shot.lines
    }
    return {
        "picture": markup(elements),
        "corners": [points.min(axis=0).tolist(), points.max(axis=0).tolist()],
        "legend": samples(legend),
    }
