"""The preview's curves in the orbit's plane, each point a complex number.

Points are spaced by universal anomaly. Spaced by angle, a steep shot would get almost none.
"""

import math
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boresight._base.vectors import Floats
from boresight.orbit import rules
from boresight.orbit.components import ConicPath
from boresight.orbit.conic import Conic, Kind

Points = NDArray[np.complex128]
Indices = NDArray[np.intp]
Span = tuple[float, float]

SHORTEST_DASH = 6  # line widths
GALILEO_POINTS = 48


def points(orbit: rules.Orbit, anomalies: Floats) -> Points:
    """The orbit at these anomalies, along `rules.axes`."""
    rate = math.sqrt(abs(orbit.binding))
    half = anomalies * (0.5 * (rate or 1.0))
    if orbit.binding > 0:
        sin, cos = np.sin(half), np.cos(half)
    else:
        sin, cos = (np.sinh(half), np.cosh(half)) if rate else (half, np.ones_like(half))
    result = np.empty(len(half), np.complex128)
    result.real = orbit.periapsis - (2 * orbit.mu / (abs(orbit.binding) or 1.0)) * sin * sin
    result.imag = (2 * orbit.momentum / (rate or 1.0)) * sin * cos
    return result


def spans(conic: Conic, ground: float, lands: bool, reach: float) -> list[Span]:
    """The anomalies between which the path is drawn: one arm, two, or none if out of reach."""
    orbit = conic.orbit
    if reach <= max(orbit.periapsis, ground if lands else 0):
        return []
    start = rules.launch_anomaly(orbit)
    lap = math.tau / math.sqrt(orbit.binding) if conic.bound else math.inf
    end = start + lap
    if lands:
        end = (lap if orbit.climb >= 0 else 0) - _crossing(orbit, ground)
    # A shot within a hair of escape speed counts as gone once it turns round.
    edge = lap if conic.apoapsis <= reach else _crossing(orbit, reach)
    if conic.kind is Kind.RADIAL and lands and orbit.climb >= 0:
        start = lap - min(edge, lap / 2)  # it falls back over the line that it rose along
    if conic.apoapsis <= reach:
        return [(start, end)] if start < end else []
    passes = [0.0, lap] if conic.bound else [0.0]
    arms = [(max(start, middle - edge), min(end, middle + edge)) for middle in passes]
    return [(first, last) for first, last in arms if first < last]


def _crossing(orbit: rules.Orbit, distance: float) -> float:
    return rules.anomaly_at(orbit, distance, rules.climb_at(orbit, distance))


def sampled(arms: list[Span], total: int) -> list[Floats]:
    """`total` anomalies, shared between the arms by their lengths. Each has at least its ends."""
    counts = [total]
    if len(arms) == 2:
        out, back = (last - first for first, last in arms)
        share = max(min(round(total * out / (out + back)), total - 2), 2)
        counts = [share, max(total - share, 2)]
    return [
        first + np.arange(count) * ((last - first) / (count - 1))
        for (first, last), count in zip(arms, counts, strict=False)
    ]


def dashes(anomalies: list[Floats], arms: list[Points], path: ConicPath) -> tuple[Floats, Indices]:
    """The anomalies along every dash, and where each dash starts among them."""
    arcs = [_arc_lengths(arm) for arm in arms]
    length = sum(float(arc[-1]) for arc in arcs)
    count = int(min(max(path.dash_fill * length / (SHORTEST_DASH * path.width), 1), path.dashes))
    slots = (np.arange(count)[:, np.newaxis] + (0.0, path.dash_fill)) * (length / count)
    marks, starts, done = [], [], 0
    for along, arc in zip(anomalies, arcs, strict=True):
        edges = slots[(slots[:, 1] > 0) & (slots[:, 0] < arc[-1])].ravel()
        # A dash keeps the samples that lie inside it, so that a long one bends with the orbit.
        inner = along[1:-1][edges.searchsorted(arc[1:-1]) & 1 == 1]
        merged = np.concatenate((np.interp(edges, arc, along), inner))
        order = merged.argsort(kind="stable")
        marks.append(merged[order])
        starts.append((order < len(edges)).nonzero()[0][::2] + done)
        slots, done = slots - arc[-1], done + len(merged)
    return _joined(marks), _joined(starts)


def _arc_lengths(arm: Points) -> Floats:
    arc = np.zeros(len(arm))
    np.abs(arm[1:] - arm[:-1]).cumsum(out=arc[1:])
    return arc


def _joined(parts: list[NDArray[Any]]) -> NDArray[Any]:
    return parts[0] if len(parts) == 1 else np.concatenate(parts)


def ticks(conic: Conic, until: float, path: ConicPath) -> Points:
    """The two ends of each bar, for the ticks up to the time `until`."""
    orbit, ends = conic.orbit, []
    launch, step = rules.time_at(orbit, rules.launch_anomaly(orbit)), conic.period / path.ticks
    for k in range(path.ticks):
        if k * step > until:
            break
        x, y, vx, vy = rules.plane_state(orbit, launch + k * step)
        if math.hypot(x, y) <= path.max_distance:
            middle = complex(x, y)
            bar = complex(-vy, vx) * (0.5 * path.tick_length / math.hypot(vx, vy))
            ends += [middle - bar, middle + bar]
    return np.array(ends, np.complex128)


def galileo(orbit: rules.Orbit, ground: float, reach: float) -> list[Points]:
    """The parts of Galileo's parabola within reach, with real up and imaginary ahead."""
    flight, start = rules.galileo_time(orbit, ground), orbit.distance
    # Over the share u of the flight, the parabola is start + throw * u - drop * u².
    throw = complex(orbit.climb, orbit.momentum) * flight / start
    drop = 0.5 * orbit.mu * (flight / start) * (flight / start)

    def at(u: Any) -> Any:
        return start + u * (throw - drop * u)

    parts = [(0.0, 1.0)] if flight else []
    if parts and max(start, abs(at(1.0)), abs(start + throw / 2)) > reach:  # its hull pokes out
        cuts = sorted([0.0, 1.0, *_shares_at(reach, start, throw, drop)])
        parts = [(a, b) for a, b in pairwise(cuts) if abs(at((a + b) / 2)) <= reach]
    return [at(a + (b - a) * _SHARES) for a, b in parts]


def _shares_at(reach: float, start: float, throw: complex, drop: float) -> list[float]:
    """Where in its flight the parabola is just `reach` from the centre."""
    size = max(reach, start, abs(throw), drop)  # as the unit of length, so that no square overflows
    reach, start, throw, drop = reach / size, start / size, throw / size, drop / size
    square = [drop**2, -2 * drop * throw.real, abs(throw) ** 2 - 2 * drop * start]
    terms = [*square, 2 * start * throw.real, start**2 - reach**2]
    roots = np.roots([term if abs(term) > 1e-200 else 0.0 for term in terms])
    return [u.real for u in roots if not u.imag and 0 < u.real < 1]


_SHARES = np.linspace(0, 1, GALILEO_POINTS)
