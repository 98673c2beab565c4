"""The preview of a shot, as plain arrays that any renderer can draw."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from boresight._base.errors import expect
from boresight._base.reals import real
from boresight._base.vectors import ORIGIN, Floats, Vector, minus, read
from boresight.orbit import curves, rules
from boresight.orbit.components import ConicPath
from boresight.orbit.conic import Conic, Kind, Landing

# Draw the lower layers first. A game's own aim line belongs between the orbit and its overlays.
ORBIT_LAYER, AIM_LAYER, OVERLAY_LAYER = range(3)

_DECIMALS = 4
_DEFAULT_PATH = ConicPath()


class Line(NamedTuple):
    """Strokes of one colour: the `orbit`'s dashes, `galileo`'s parabola or the `ticks`.

    `points` holds them all in world coordinates, and `starts` the row where each stroke begins.
    """

    name: str
    points: Floats
    starts: curves.Indices
    color: Vector
    width: float
    layer: int

    @property
    def strokes(self) -> list[Floats]:
        """Each stroke's points, for a renderer that draws polylines."""
        return np.split(self.points, self.starts[1:])

    @property
    def segments(self) -> Floats:
        """Pairs of points, for a renderer that draws a list of lines."""
        ends = np.delete(np.arange(len(self.points)), self.starts)
        return np.stack((self.points[ends - 1], self.points[ends]), axis=1)


class Preview(NamedTuple):
    """A shot's numbers and its lines, back to front. `arms` is the path before it is dashed.

    `conic` is None if there is no orbit. It and `landing` are relative to `centre`.
    """

    conic: Conic | None
    landing: Landing | None
    galileo_x: float
    lines: tuple[Line, ...]
    arms: tuple[Floats, ...]
    centre: Vector
    radius: float

    @property
    def lands(self) -> bool:
        """Whether the shot comes down, which a reported angle of 0 leaves open."""
        return self.landing is not None

    def report(self) -> dict[str, Any]:
        """The numbers as `conicpath.changed` gives them: rounded, and 0 where there is none."""
        if (conic := self.conic) is None:
            return {}
        numbers = {
            "eccentricity": conic.eccentricity,
            "semiLatusRectum": conic.semi_latus_rectum,
            "energy": conic.energy,
            "period": conic.period if conic.bound else 0.0,
            "periapsis": conic.periapsis,
            "apoapsis": conic.apoapsis if conic.bound else 0.0,
            "landAngle": self.landing.angle if self.landing else 0.0,
            "landX": self.landing.x if self.landing else 0.0,
            "galileoX": self.galileo_x,
        }
        rounded = {key: round(value, _DECIMALS) + 0.0 for key, value in numbers.items()}  # no -0
        return {"kind": conic.kind.value, **rounded}

    def _repr_svg_(self) -> str:
        from boresight.view import orbits

        return orbits.draw_shots({"": self}).svg


def preview(
    position: Iterable[float],
    velocity: Iterable[float],
    mu: float,
    radius: float,
    path: ConicPath = _DEFAULT_PATH,
    centre: Iterable[float] = ORIGIN,
) -> Preview:
    """The preview of a shot round a mass of this `radius` at `centre`. `mu` is GM."""
    expect(path, ConicPath, "path")
    muzzle, given = read(position, "position")
    motion, also = read(velocity, "velocity")
    middle, mu, radius = read(centre, "centre")[0], real(mu, "mu"), real(radius, "radius", 0.0)
    place, ground = minus(muzzle, middle), radius + path.body_radius
    if not rules.can_fly(place, motion, mu):
        return Preview(None, None, 0.0, (), (), middle, radius)
    conic = Conic.of(rules.orbit_of(place, motion, mu), 3 if middle[2] else max(given, also))
    landing = conic.landing(ground)
    galileo_x = conic.galileo_x(ground) if landing and path.galileo else 0.0
    shot = Preview(conic, landing, galileo_x, (), (), middle, radius)
    if not path.visible or rules.is_grounded(conic.orbit, ground):
        return shot
    return _drawn(shot, conic, ground, path)


class _Plane:
    """Carries points from an orbit's plane into the world."""

    def __init__(self, axes: tuple[Vector, Vector], centre: Vector, dimensions: int) -> None:
        self._axes = np.array(axes)[:, :dimensions]
        self._centre = centre[:dimensions] if any(centre) else None

    def __call__(self, points: curves.Points) -> Floats:
        world: Floats = points.view(np.float64).reshape(-1, 2).dot(self._axes)
        return world + self._centre if self._centre else world


def _drawn(shot: Preview, conic: Conic, ground: float, path: ConicPath) -> Preview:
    orbit, lines = conic.orbit, []
    place = _Plane(rules.axes(orbit, rules.launch_anomaly(orbit)), shot.centre, conic.dimensions)
    spans = curves.spans(conic, ground, shot.lands, path.max_distance)
    anomalies = curves.sampled(spans, path.segments)
    arms = [curves.points(orbit, along) for along in anomalies]
    if arms:
        marks, starts = curves.dashes(anomalies, arms, path)
        dashes = place(curves.points(orbit, marks))
        lines.append(Line("orbit", dashes, starts, path.color, path.width, ORBIT_LAYER))
    if path.galileo and conic.kind is not Kind.RADIAL:
        lines.append(_galileo(shot, conic, ground, path))
    if path.ticks and conic.bound and conic.kind is not Kind.RADIAL:
        ends = place(curves.ticks(conic, shot.landing.time if shot.landing else math.inf, path))
        starts = np.arange(0, len(ends), 2)
        lines.append(Line("ticks", ends, starts, path.tick_color, path.width, OVERLAY_LAYER))
    seen = tuple([line for line in lines if len(line.points)])
    return shot._replace(lines=seen, arms=tuple([place(arm) for arm in arms]))


def _galileo(shot: Preview, conic: Conic, ground: float, path: ConicPath) -> Line:
    parts = curves.galileo(conic.orbit, ground, path.max_distance)
    place = _Plane((conic.orbit.up, conic.orbit.ahead), shot.centre, conic.dimensions)
    points = place(np.array(parts, np.complex128).ravel())
    starts = np.arange(0, len(points), curves.GALILEO_POINTS)
    return Line("galileo", points, starts, path.galileo_color, path.width, OVERLAY_LAYER)
