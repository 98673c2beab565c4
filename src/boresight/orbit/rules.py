"""The two-body problem as rules over numbers, shared by single calls and batches."""

import math
from typing import NamedTuple

from boresight._base.compiling import rule
from boresight._base.errors import BoresightError
from boresight._base.limits import MAGNITUDE
from boresight._base.vectors import NOWHERE, Vector, blend, cross, dot, scaled
from boresight.orbit.kepler import anomaly_after, universal

CIRCLE, ELLIPSE, PARABOLA, HYPERBOLA, RADIAL = range(5)

RADIAL_WITHIN = 1e-9  # the sine of the angle from the vertical
CIRCLE_WITHIN = 1e-6  # eccentricity
ESCAPE_WITHIN = 1e-6  # kinetic energy, as a share of what escape needs
GROUND_WITHIN = 1e-15  # of the radius: a point worked out to be on the ground rounds this far

_FAINTEST, _MOST_MEAN_ANOMALY = 1e150, 1e300
_NOTHING = 1e-150  # far below any size that is accepted, and yet safe to divide by


class Orbit(NamedTuple):
    """A launch, as the quantities that stay well defined on every kind of orbit."""

    mu: float
    distance: float
    climb: float  # position · velocity
    momentum: float  # |position x velocity|
    binding: float  # -2 * energy
    eccentricity: float
    periapsis: float
    up: Vector
    ahead: Vector  # level, along the motion; zero if there is no such motion


@rule
def can_fly(position: Vector, velocity: Vector, mu: float) -> bool:
    """Whether a launch has an orbit that floats can hold. Every comparison fails for NaN."""
    most = 3 * MAGNITUDE * MAGNITUDE
    far, fast = dot(position, position), dot(velocity, velocity)
    in_range = 1 / most <= far <= most and fast <= most and far * fast <= most
    # Gravity must not be too faint to work with. The eccentricity, which is squared, is up to
    # speed² * distance / mu. The anomaly, which is cubed, goes as the root of distance / mu. And a
    # hyperbola that bends within mu / speed² is followed out to the longest distance.
    bends = max(fast, 1.0) * math.sqrt(far) <= _FAINTEST * mu and fast <= most * mu
    return in_range and bends and 1 / MAGNITUDE <= mu <= MAGNITUDE


@rule
def can_follow(orbit: Orbit, time: float) -> bool:
    """Whether floats can hold the mean anomaly that a hyperbola gains in this time."""
    excess = max(-orbit.binding, 0.0)
    gain = abs(time) * math.sqrt(excess) * excess
    return gain <= _MOST_MEAN_ANOMALY * min(orbit.mu, 1.0)


@rule
def orbit_of(position: Vector, velocity: Vector, mu: float) -> Orbit:
    """The orbit of a launch that `can_fly`."""
    distance, spin = math.sqrt(dot(position, position)), cross(position, velocity)
    climb, momentum = dot(position, velocity), math.sqrt(dot(spin, spin))
    binding = 2.0 * mu / distance - dot(velocity, velocity)
    share = momentum / (mu * distance)
    e_cos, e_sin = share * momentum - 1.0, share * climb
    e = math.sqrt(e_cos * e_cos + e_sin * e_sin)
    periapsis = momentum * momentum / (mu * (1.0 + e))
    up = scaled(position, 1.0 / distance)
    ahead = scaled(cross(spin, up), 1.0 / max(momentum, _NOTHING))
    return Orbit(mu, distance, climb, momentum, binding, e, periapsis, up, ahead)


@rule
def is_bound(orbit: Orbit) -> bool:
    return orbit.binding * orbit.distance > 2.0 * ESCAPE_WITHIN * orbit.mu


@rule
def is_radial(orbit: Orbit) -> bool:
    return orbit.momentum <= RADIAL_WITHIN * abs(orbit.climb)


@rule
def lap_time(orbit: Orbit) -> float:
    """The period of an ellipse."""
    return math.tau * (orbit.mu / orbit.binding) / math.sqrt(orbit.binding)


@rule
def elements(orbit: Orbit) -> tuple[int, float, float, float, float, float, float]:
    """Kind, eccentricity, semi-latus rectum, energy, period, periapsis and apoapsis."""
    mu, e, energy = orbit.mu, orbit.eccentricity, -0.5 * orbit.binding
    # Energy tells the kinds apart. Eccentricity cannot: a slow, steep lob has e near 1 too.
    period = apoapsis = math.inf
    if is_bound(orbit):
        kind, axis = CIRCLE if e <= CIRCLE_WITHIN else ELLIPSE, mu / orbit.binding
        period, apoapsis = lap_time(orbit), axis * (1.0 + e)
    else:
        kind = HYPERBOLA if energy * orbit.distance > ESCAPE_WITHIN * mu else PARABOLA
    if is_radial(orbit):
        return RADIAL, 1.0, 0.0, energy, period, 0.0, apoapsis
    return kind, e, orbit.periapsis * (1.0 + e), energy, period, orbit.periapsis, apoapsis


@rule
def anomaly_at(orbit: Orbit, distance: float, climb: float) -> float:
    """The universal anomaly where the orbit has this distance and this position · velocity."""
    rate = math.sqrt(abs(orbit.binding))
    if orbit.binding > 0.0:
        return math.atan2(climb * rate, orbit.mu - orbit.binding * distance) / rate
    g1 = climb / (orbit.mu * orbit.eccentricity)
    return math.asinh(g1 * rate) / rate if rate > 0.0 else g1


@rule
def launch_anomaly(orbit: Orbit) -> float:
    return anomaly_at(orbit, orbit.distance, orbit.climb + 0.0)  # -0.0 would be half a lap back


@rule
def time_at(orbit: Orbit, s: float) -> float:
    """The time since periapsis."""
    return orbit.periapsis * s + orbit.mu * orbit.eccentricity * universal(orbit.binding, s)[2]


@rule
def launch_bearing(orbit: Orbit, start: float) -> tuple[float, float]:
    """The cosine and sine of the angle from periapsis to the launch, given its anomaly."""
    g1, g2, _ = universal(orbit.binding, start)
    x, y = orbit.periapsis - orbit.mu * g2, orbit.momentum * g1
    return x / orbit.distance, y / orbit.distance


@rule
def axes(orbit: Orbit, start: float) -> tuple[Vector, Vector]:
    """The directions of periapsis and of the motion there, given the launch's anomaly.

    They are turned back from the launch, so a circle, whose periapsis is anywhere, is no trouble.
    """
    cos, sin = launch_bearing(orbit, start)
    return blend(orbit.up, cos, orbit.ahead, -sin), blend(orbit.up, sin, orbit.ahead, cos)


@rule
def plane_state(
    mu: float, momentum: float, binding: float, e: float, periapsis: float, s: float
) -> tuple[float, float, float, float]:
    """Position and velocity along the `axes`, at a universal anomaly."""
    g1, g2, _ = universal(binding, s)
    pace = 1.0 / max(periapsis + mu * e * g2, _NOTHING)
    return (
        periapsis - mu * g2,
        momentum * g1,
        -mu * g1 * pace,
        momentum * (1.0 - binding * g2) * pace,
    )


@rule
def frame_of(orbit: Orbit) -> tuple[float, tuple[Vector, Vector]]:
    """What every state of one launch shares: its time since periapsis, and its `axes`."""
    start = launch_anomaly(orbit)
    return time_at(orbit, start), axes(orbit, start)


@rule
def in_space(
    state: tuple[float, float, float, float], first: Vector, second: Vector
) -> tuple[Vector, Vector]:
    """Position and velocity, from those along the `axes`."""
    x, y, vx, vy = state
    return blend(first, x, second, y), blend(first, vx, second, vy)


def too_far_apart(what: str) -> BoresightError:
    return BoresightError(f"{what} are too far apart in size. Check their units")


def state_at(orbit: Orbit, time: float) -> tuple[Vector, Vector]:
    """Position and velocity at a time since the launch."""
    if not can_follow(orbit, time):
        raise too_far_apart("the time and the orbit")
    launched, (first, second) = frame_of(orbit)
    mu, _, _, momentum, binding, e, periapsis, _, _ = orbit
    s = anomaly_after(mu, binding, periapsis, e, launched + time)
    return in_space(plane_state(mu, momentum, binding, e, periapsis, s), first, second)


@rule
def climb_at(orbit: Orbit, distance: float) -> float:
    """Position · velocity on the way out through a distance, or 0 if that is never reached."""
    mu, start, binding = orbit.mu, orbit.distance, orbit.binding
    unit = max(distance, 1.0)  # of length, so that no square overflows
    if start < 2.0 * distance:  # each form cancels where the other does not
        known, rest = orbit.climb / unit, (2.0 * mu - binding * (start + distance)) / unit
        square = known * known - (start - distance) / unit * rest
    else:
        known, rest = orbit.momentum / unit, (2.0 * mu - binding * distance) / unit
        square = distance / unit * rest - known * known
    return unit * math.sqrt(max(square, 0.0))


@rule
def is_on_ground(orbit: Orbit, radius: float) -> bool:
    return abs(orbit.distance - radius) <= GROUND_WITHIN * radius


@rule
def is_grounded(orbit: Orbit, radius: float) -> bool:
    """Whether the shot is under the ground, or on it and unable to leave."""
    if not is_on_ground(orbit, radius):
        return orbit.distance < radius
    too_slow = orbit.momentum**2 < orbit.mu * orbit.distance * (1.0 - 4 * GROUND_WITHIN)
    return orbit.climb < 0.0 or (orbit.climb == 0.0 and too_slow)


@rule
def landing(orbit: Orbit, radius: float) -> tuple[float, float, Vector]:
    """The radians swept to the landing, its time and its place. The time is inf if it has none."""
    start, climb = orbit.distance, orbit.climb
    if is_grounded(orbit, radius):
        return 0.0, 0.0, scaled(orbit.up, start)
    skims = climb == 0.0 and is_on_ground(orbit, radius)
    reaches = is_radial(orbit) or orbit.periapsis <= radius
    if skims or not reaches or not (climb < 0.0 or is_bound(orbit)):
        return math.nan, math.inf, NOWHERE
    sink = climb_at(orbit, radius)
    time = -time_at(orbit, anomaly_at(orbit, radius, sink)) - time_at(orbit, launch_anomaly(orbit))
    if climb >= 0.0:
        time += lap_time(orbit)
    angle = _sweep(orbit, radius, sink) if radius > _NOTHING else 0.0
    place = blend(orbit.up, radius * math.cos(angle), orbit.ahead, radius * math.sin(angle))
    return 0.0 if is_radial(orbit) else angle, max(time, 0.0), place


@rule
def _sweep(orbit: Orbit, radius: float, sink: float) -> float:
    """The orbit's equation is a quadratic in tan(angle / 2). This is its root, without acos."""
    start, h = orbit.distance, orbit.momentum
    rise, fall = orbit.climb / start, sink / radius
    if rise > 0.0:
        return 2.0 * math.atan2(
            h * (rise + fall), 2.0 * orbit.mu - h * h * (1 / start + 1 / radius)
        )
    return 2.0 * math.atan2(h * (start - radius) / (start * radius), fall - rise)


@rule
def galileo_time(orbit: Orbit, radius: float) -> float:
    """How long the shot would fly over flat ground, under the gravity at the muzzle."""
    gravity, rise = orbit.mu / orbit.distance**2, orbit.climb / orbit.distance
    height = max(orbit.distance - radius, 0.0)
    fall = math.sqrt(rise * rise + 2.0 * gravity * height)
    return (rise + fall) / gravity if rise >= 0.0 else 2.0 * height / (fall - rise)


@rule
def galileo_x(orbit: Orbit, radius: float) -> float:
    """How far sideways it would come down there."""
    if is_radial(orbit) or is_grounded(orbit, radius):
        return 0.0
    return orbit.momentum / orbit.distance * galileo_time(orbit, radius)
