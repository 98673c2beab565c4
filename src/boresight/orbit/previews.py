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
_PAIR = np.dtype((np.float64, 2))  # the parts of a complex number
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
        bound, (angle, x, *_) = conic.bound, self.landing or (0.0, 0.0)
        return {
            "kind": str(conic.kind),
            "eccentricity": _rounded(conic.eccentricity),
            "semiLatusRectum": _rounded(conic.semi_latus_rectum),
            "energy": _rounded(conic.energy),
            "period": _rounded(conic.period) if bound else 0.0,
            "periapsis": _rounded(conic.periapsis),
            "apoapsis": _rounded(conic.apoapsis) if bound else 0.0,
            "landAngle": _rounded(angle),
            "landX": _rounded(x),
            "galileoX": _rounded(self.galileo_x),
        }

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
    mu, radius = real(mu, "mu"), real(radius, "radius", 0.0)
    return preview_of(muzzle, motion, mu, radius, path, read(centre, "centre")[0], max(given, also))


def preview_of(
    muzzle: Vector,
    velocity: Vector,
    mu: float,
    radius: float,
    path: ConicPath,
    centre: Vector,
    dimensions: int = 3,
) -> Preview:
    """The same, from what has been checked already."""
    place, ground = minus(muzzle, centre), radius + path.body_radius
    if not rules.can_fly(place, velocity, mu):
        return Preview(None, None, 0.0, (), (), centre, radius)
    conic = Conic.of(rules.orbit_of(place, velocity, mu), 3 if centre[2] else dimensions)
    landing = conic.landing(ground)
    galileo_x = rules.galileo_x(conic.orbit, ground) if landing and path.galileo else 0.0
    drawn = path.visible and not (landing and rules.is_grounded(conic.orbit, ground))
    lines, arms = _drawn(conic, landing, ground, path, centre) if drawn else ((), ())
    return Preview(conic, landing, galileo_x, lines, arms, centre, radius)


def _rounded(value: float) -> float:
    return round(value, _DECIMALS) + 0.0 if value else 0.0  # never -0


def _drawn(
    conic: Conic, landing: Landing | None, ground: float, path: ConicPath, centre: Vector
) -> tuple[tuple[Line, ...], tuple[Floats, ...]]:
    """A shot's lines and arms."""
    orbit, reach, lines = conic.orbit, path.max_distance, []
    start = rules.launch_anomaly(orbit)
    axes = np.array(rules.axes(orbit, start))[:, : conic.dimensions]

    def in_world(points: curves.Points) -> Floats:
        world: Floats = points.view(_PAIR).dot(axes)
        return world if centre == ORIGIN else world + centre[: conic.dimensions]

    def draw(name: str, strokes: curves.Strokes, color: Vector, layer: int) -> None:
        points, starts = strokes
        if len(points):
            lines.append(Line(name, in_world(points), starts, color, path.width, layer))

    spans = curves.spans(conic, start, ground, landing is not None, reach)
    anomalies = curves.sampled(spans, path.segments)
    if arms := [curves.points(orbit, along) for along in anomalies]:
        draw("orbit", curves.dashes(orbit, anomalies, arms, path), path.color, ORBIT_LAYER)
    curved = conic.kind is not Kind.RADIAL
    if path.galileo and curved:
        parabola = curves.galileo(orbit, start, ground, reach)
        draw("galileo", parabola, path.galileo_color, OVERLAY_LAYER)
    if path.ticks and curved and conic.bound:
        until = landing.time if landing else math.inf
        draw("ticks", curves.ticks(conic, start, until, path), path.tick_color, OVERLAY_LAYER)
    return tuple(lines), tuple(map(in_world, arms))
