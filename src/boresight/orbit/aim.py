"""Aiming: the speed or direction that sends a shot through a point, or the reason why none does.

Positions are relative to the mass, and `radius` is the ground with the ball's own radius added.
A target at that radius is a spot to land on. Every answer is flown before it is returned.
"""

import math
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from boresight._base.errors import BoresightError
from boresight._base.limits import MAGNITUDE
from boresight._base.reals import positive, real
from boresight._base.vectors import ORIGIN, Vector, across, blend, cross, dot, read, scaled, unit
from boresight.orbit import rules

__all__ = ["Aim", "Miss", "Shot", "direction", "least_speed", "speed", "spot"]

_HIT_WITHIN = 1e-6  # of the farther of muzzle and target
_SAME = 1e-9


class Miss(StrEnum):
    """Why no shot hits."""

    UNDERGROUND = "underground"
    OFF_PLANE = "off_plane"
    AIMED_LOW = "aimed_low"
    TOO_SLOW = "too_slow"
    ESCAPES = "escapes"
    BLOCKED = "blocked"
    TOO_CLOSE = "too_close"


class Shot(NamedTuple):
    """A launch that hits after `time`. `elevation` is degrees above level."""

    speed: float
    direction: tuple[float, ...]
    velocity: tuple[float, ...]
    elevation: float
    time: float


class Aim(NamedTuple):
    """The shots that hit, lowest first. With none it is false, and has a `miss` and a `reason`."""

    shots: tuple[Shot, ...]
    miss: Miss | None = None
    reason: str = ""

    def __bool__(self) -> bool:
        return bool(self.shots)

    @property
    def low(self) -> Shot:
        """The flatter shot. It raises if there is none."""
        return self._hits()[0]

    @property
    def high(self) -> Shot:
        """The steeper shot, or the only one. It raises if there is none."""
        return self._hits()[-1]

    def _hits(self) -> tuple[Shot, ...]:
        if not self.shots:
            raise BoresightError(f"no shot hits: {self.reason}")
        return self.shots


def spot(
    position: Iterable[float], direction: Iterable[float], degrees: float, radius: float
) -> tuple[float, ...]:
    """The point on the ground that lies `degrees` round the mass, the way `direction` leans."""
    (muzzle, given), (way, also) = read(position, "position"), read(direction, "direction")
    up, angle = unit(muzzle, "position"), math.radians(real(degrees, "degrees"))
    point = blend(up, math.cos(angle), across(up, way), math.sin(angle))
    return scaled(point, real(radius, "radius", 0.0))[: max(given, also)]


def speed(
    position: Iterable[float],
    direction: Iterable[float],
    target: Iterable[float],
    mu: float,
    radius: float = 0.0,
) -> Aim:
    """The speed that hits the target along a fixed direction."""
    way = unit(read(direction, "direction")[0])
    task = _Task(position, target, mu, radius, way)
    if (refusal := task.refusal()) is not None:
        return refusal
    level, rise = dot(way, task.ahead), dot(way, task.up)
    if (aside := abs(dot(way, cross(task.up, task.ahead)))) > _HIT_WITHIN:
        off = f"{math.degrees(math.asin(min(aside, 1.0))):.3g}°"
        return Aim((), Miss.OFF_PLANE, f"the cannon points {off} to one side of the target")
    if task.plumb and abs(level) <= _SAME:
        return task.flown([(0.0, math.copysign(task.least()[0], rise))])
    room = level * (task.dip * level + task.lean * rise)
    if room <= 0:
        tilt = f"{_elevation(level, rise):.3g}°"
        return Aim((), Miss.AIMED_LOW, f"an elevation of {tilt} misses at any speed, so aim higher")
    pace = math.sqrt(task.pull / room)
    return task.flown([(pace * level, pace * rise)])


def direction(
    position: Iterable[float],
    speed: float,
    target: Iterable[float],
    mu: float,
    radius: float = 0.0,
    toward: Iterable[float] = ORIGIN,
) -> Aim:
    """The low and high arcs at a fixed speed: the short way round if any is clear, else the long.

    `toward` picks the plane for a target straight through the mass, which any plane reaches.
    """
    task = _Task(position, target, mu, radius, read(toward, "toward")[0])
    pace = real(speed, "speed", 0.0)
    refusal = task.refusal()
    return task.at_speed(pace) if refusal is None else refusal


def least_speed(
    position: Iterable[float],
    target: Iterable[float],
    mu: float,
    radius: float = 0.0,
    toward: Iterable[float] = ORIGIN,
) -> Aim:
    """The slowest shot that hits. If the ground is in its way, the slowest that just clears it."""
    task = _Task(position, target, mu, radius, read(toward, "toward")[0])
    if (refusal := task.refusal()) is not None:
        return refusal
    slow, level, rise = task.least()
    for way_round in (slow, -slow):
        if aim := task.flown([(way_round * level, way_round * rise)]):
            return aim
    fast = math.sqrt(2 * task.mu / task.start) * (1 - 10 * rules.ESCAPE_WITHIN)
    aim = task.at_speed(fast)
    while aim and fast - slow > _HIT_WITHIN * fast:
        middle = (slow + fast) / 2
        if slower := task.at_speed(middle):
            aim, fast = slower, middle
        else:
            slow = middle
    return aim


def _elevation(level: float, rise: float) -> float:
    return math.degrees(math.atan2(rise, abs(level)))


class _Task:
    """A muzzle and a target in their plane, where a velocity is its level and rising parts.

    A shot's conic passes through the target when level * (dip * level + lean * rise) = pull.
    """

    def __init__(
        self,
        position: Iterable[float],
        target: Iterable[float],
        mu: float,
        radius: float,
        way: Vector,
    ) -> None:
        self.muzzle, given = read(position, "position")
        self.target, also = read(target, "target")
        self.mu, self.radius = positive(mu, "mu"), real(radius, "radius", 0.0)
        self.dimensions = 3 if way[2] else max(given, also)
        self.start = positive(math.hypot(*self.muzzle), "the muzzle's distance from the centre")
        self.end = math.hypot(*self.target)
        self.up = unit(self.muzzle)
        aside, along = math.hypot(*cross(self.up, self.target)), dot(self.up, self.target)
        in_line = aside <= _SAME * self.end
        self.ahead = across(self.up, way if in_line else self.target)
        self.plumb = in_line and along > 0
        self.angle = math.atan2(0.0 if in_line else aside, along)
        versine, end = 2 * math.sin(self.angle / 2) ** 2, self.end or self.start
        self.dip = (self.start - end) / end + versine
        self.lean = math.sin(self.angle)
        self.pull = self.mu * versine / self.start
        self.within = _HIT_WITHIN * max(self.start, self.end)

    def refusal(self) -> Aim | None:
        for name, distance in (("muzzle", self.start), ("target", self.end)):
            if distance < self.radius * (1 - _HIT_WITHIN) or distance < 1 / MAGNITUDE:
                place = f"{distance:.6g} from the centre, under the ground at {self.radius:.6g}"
                return Aim((), Miss.UNDERGROUND, f"the {name} is {place}")
        if (gap := math.dist(self.muzzle, self.target)) <= self.within:
            near = f"{gap:.3g} from the muzzle, and must be more than {self.within:.3g}"
            return Aim((), Miss.TOO_CLOSE, f"the target is {near}")
        return None

    def least(self) -> tuple[float, float, float]:
        """The least speed if there were no ground, and the two parts of its direction."""
        if self.plumb:
            return math.sqrt(max(2 * self.mu * (1 / self.start - 1 / self.end), 0.0)), 0.0, 1.0
        size = math.hypot(self.dip, self.lean)
        level = self.dip + size if self.dip > 0 else self.lean**2 / (size - self.dip)
        length = math.hypot(level, self.lean)
        return math.sqrt(2 * self.pull / level), level / length, self.lean / length

    def at_speed(self, pace: float) -> Aim:
        least = self.least()[0]
        if pace < least * (1 - _SAME) or not (pace or self.plumb):
            return Aim((), Miss.TOO_SLOW, f"speed {pace:.6g} falls short of the {least:.6g} needed")
        if self.plumb:
            return self.flown([(0.0, -pace), (0.0, pace)])
        k = self.pull / pace / pace
        root = (self.lean + math.sqrt(max(self.lean**2 - 4 * k * (k - self.dip), 0.0))) / 2
        ways = (root, k - self.dip), (k, root)
        arcs = [(pace * x / math.hypot(x, y), pace * y / math.hypot(x, y)) for x, y in ways]
        short = self.flown(arcs)
        return short or self.flown([(-x, -y) for x, y in arcs]) or short

    def flown(self, launches: list[tuple[float, float]]) -> Aim:
        results = [self._fly(*launch) for launch in launches]
        if shots := [result for result in results if isinstance(result, Shot)]:
            return Aim(tuple(sorted(shots, key=lambda shot: shot.elevation)))
        shot = f"at speed {math.hypot(*launches[0]):.6g} the shot"
        if Miss.BLOCKED in results:
            return Aim((), Miss.BLOCKED, f"{shot} meets the ground first, so try a higher arc")
        return Aim((), Miss.ESCAPES, f"{shot} leaves without reaching the target")

    def _fly(self, level: float, rise: float) -> Shot | Miss:
        velocity = blend(self.ahead, level, self.up, rise)
        if not rules.can_fly(self.muzzle, velocity, self.mu):
            raise rules.too_far_apart("the distances, speed and mu")
        orbit = rules.orbit_of(self.muzzle, velocity, self.mu)
        time = self._arrival(orbit, math.tau - self.angle if level < 0 else self.angle)
        if time == math.inf or math.dist(rules.state_at(orbit, time)[0], self.target) > self.within:
            return Miss.ESCAPES
        _, down, place = rules.landing(orbit, self.radius)
        on_ground = self.end <= self.radius * (1 + _SAME)
        if (on_ground or down < time) and not math.dist(place, self.target) <= self.within:
            return Miss.BLOCKED
        pace, count = math.hypot(level, rise), self.dimensions
        way = unit(velocity) if pace else self.up
        return Shot(pace, way[:count], velocity[:count], _elevation(level, rise), time)

    def _arrival(self, orbit: rules.Orbit, sweep: float) -> float:
        """The time taken to sweep an angle, or inf if the shot is gone by then."""
        start, rate = rules.launch_anomaly(orbit), math.sqrt(abs(orbit.binding))
        lap = math.tau / rate if orbit.binding > 0 else math.inf
        sin, cos = math.sin(sweep / 2), math.cos(sweep / 2)
        y, x = self.start * sin, orbit.momentum * cos - orbit.climb * sin
        if self.plumb:
            crossing = rules.anomaly_at(orbit, self.end, rules.climb_at(orbit, self.end))
            end = crossing if self.end > self.start else (lap if orbit.climb >= 0 else 0) - crossing
        elif orbit.binding > 0:
            end = start + 2 * math.atan2(rate * y, x) / rate
        elif rate * y < x:
            end = start + 2 * (math.atanh(rate * y / x) / rate if rate else y / x)
        else:
            return math.inf
        if end == math.inf:
            return math.inf
        wait = rules.lap_time(orbit) if end > lap / 2 else 0.0
        return wait + rules.time_at(orbit, end - lap if wait else end) - rules.time_at(orbit, start)
