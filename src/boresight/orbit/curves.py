"""The preview's curves in the orbit's plane, each point a complex number.

Points are spaced by universal anomaly. Spaced by angle, a steep shot would get almost none.
"""

import functools
import math
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boresight._base.vectors import Floats
from boresight.orbit import kepler, rules
from boresight.orbit.components import ConicPath
from boresight.orbit.conic import Conic, Kind

Points = NDArray[np.complex128]
Indices = NDArray[np.intp]
Strokes = tuple[Points, Indices]  # polylines end to end, and where each starts
Span = tuple[float, float]

SHORTEST_DASH = 6  # line widths
_FLIGHT = np.linspace(0j, 1, 48)  # shares of Galileo's flight, complex so as to need no casting


def points(orbit: rules.Orbit, anomalies: Floats) -> Points:
    """The orbit at these anomalies, along `rules.axes`."""
    rate = math.sqrt(abs(orbit.binding)) or 1.0
    sin = np.sin if orbit.binding > 0 else np.sinh if orbit.binding else np.positive
    half = sin(anomalies * (0.5 * rate))
    result = np.empty(len(half), np.complex128)
    result.real = orbit.periapsis - half * half * (2 * orbit.mu / (rate * rate))
    result.imag = sin(anomalies * rate) * (orbit.momentum / rate)
    return result


def spans(conic: Conic, start: float, ground: float, lands: bool, reach: float) -> list[Span]:
    """The anomalies between which the path from `start` is drawn: one arm, two, or none."""
    orbit = conic.orbit
    if reach <= max(orbit.periapsis, ground if lands else 0):
        return []
    lap = math.tau / math.sqrt(orbit.binding) if conic.bound else math.inf
    end = start + lap
    if lands:
        end = (lap if orbit.climb >= 0 else 0) - _crossing(orbit, ground)
    # A shot within a hair of escape speed counts as gone once it turns round.
    edge = lap if conic.apoapsis <= reach else _crossing(orbit, reach)
    if lands and orbit.climb >= 0 and conic.kind is Kind.RADIAL:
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
    counts = [total] * len(arms)
    if len(arms) == 2:
        out, back = (last - first for first, last in arms)
        share = max(min(round(total * out / (out + back)), total - 2), 2)
        counts = [share, max(total - share, 2)]
    return [
        first + _even_shares(count) * (last - first)
        for (first, last), count in zip(arms, counts, strict=True)
    ]


@functools.lru_cache(maxsize=16)
def _even_shares(count: int) -> Floats:
    return np.arange(count) / (count - 1)


def dashes(
    orbit: rules.Orbit, anomalies: list[Floats], arms: list[Points], path: ConicPath
) -> Strokes:
    """Dashes in slots of one length, which run on from the first arm into any second."""
    arcs = [_arc_lengths(arm) for arm in arms]
    length = sum([arc.item(-1) for arc in arcs])
    count = int(min(max(path.dash_fill * length / (SHORTEST_DASH * path.width), 1), path.dashes))
    ends = _dash_ends(count, path.dash_fill) * length
    if len(arms) == 1:
        marks, starts = _dashed(anomalies[0], arcs[0], ends)
    else:
        gap, pairs = arcs[0][-1], ends.reshape(-1, 2)
        out, out_starts = _dashed(anomalies[0], arcs[0], pairs[pairs[:, 0] < gap].ravel())
        back, back_starts = _dashed(anomalies[1], arcs[1], pairs[pairs[:, 1] > gap].ravel() - gap)
        marks = np.concatenate((out, back))
        starts = np.concatenate((out_starts, back_starts + len(out)))
    return points(orbit, marks), starts


def _arc_lengths(arm: Points) -> Floats:
    arc = np.zeros(len(arm))
    np.add.accumulate(abs(arm[1:] - arm[:-1]), out=arc[1:])
    return arc


@functools.lru_cache(maxsize=16)
def _dash_ends(count: int, fill: float) -> Floats:
    """Where each dash begins and ends, as shares of the whole path."""
    return np.add.outer(np.arange(count), (0.0, fill)).ravel() / count


def _dashed(anomalies: Floats, arc: Floats, ends: Floats) -> tuple[Floats, Indices]:
    """The anomalies along the dashes of one arm, and where each dash starts among them."""
    # A dash keeps the samples that lie inside it, so that a long one bends with the orbit.
    inside = (ends.searchsorted(arc[1:-1]) & 1).nonzero()
    marks = np.concatenate((np.interp(ends, arc, anomalies), anomalies[1:-1][inside]))
    order = marks.argsort(kind="stable")
    return marks[order], (order < len(ends)).nonzero()[0][::2]


def ticks(conic: Conic, start: float, until: float, path: ConicPath) -> Strokes:
    """A bar across an ellipse at each tick, from the anomaly `start` up to the time `until`."""
    mu, _, _, momentum, binding, e, periapsis, _, _ = conic.orbit
    major, minor = 2 * mu / binding, 2 * momentum / math.sqrt(binding)  # the whole axes
    gap = max(2 * periapsis / major, kepler.LEAST_GAP)
    launch, count = rules.time_at(conic.orbit, start) / conic.period, path.ticks
    reach, half_bar = path.max_distance, 0.5 * path.tick_length
    ends: list[complex] = []
    for k in range(int(min(until / conic.period * count + 1, count))):
        mean = math.remainder(launch + k / count, 1.0) * math.tau
        half = 0.5 * kepler.eccentric_anomaly(mean, e, gap)
        sin, cos = math.sin(half), math.cos(half)
        middle = (periapsis - major * sin * sin) + minor * sin * cos * 1j
        if abs(middle) <= reach:
            outward = minor * (0.5 - sin * sin) + major * sin * cos * 1j
            bar = outward * (half_bar / abs(outward))
            ends += middle + bar, middle - bar
    return np.array(ends, np.complex128), np.arange(0, len(ends), 2)


def galileo(orbit: rules.Orbit, start: float, ground: float, reach: float) -> Strokes:
    """The parts of Galileo's parabola that are within reach, from the anomaly `start`."""
    flight, muzzle = rules.galileo_time(orbit, ground), orbit.distance
    # Over the share u of the flight, the parabola is muzzle + throw * u - drop * u², with real up.
    throw = complex(orbit.climb, orbit.momentum) * (flight / muzzle)
    drop = 0.5 * orbit.mu * (flight / muzzle) * (flight / muzzle)
    up = complex(*rules.launch_bearing(orbit, start))

    def at(u: Any) -> Any:
        return up * muzzle + u * (up * throw - up * drop * u)

    shares = _FLIGHT if flight else _FLIGHT[:0]
    if flight and max(muzzle, abs(at(1.0)), abs(muzzle + throw / 2)) > reach:  # its hull pokes out
        cuts = sorted([0.0, 1.0, *_shares_at(reach, muzzle, throw, drop)])
        parts = [(a, b) for a, b in pairwise(cuts) if abs(at((a + b) / 2)) <= reach]
        shares = np.array([a + (b - a) * _FLIGHT for a, b in parts], np.complex128).ravel()
    return at(shares), np.arange(0, len(shares), len(_FLIGHT))


def _shares_at(reach: float, muzzle: float, throw: complex, drop: float) -> list[float]:
    """Where in its flight the parabola is just `reach` from the centre."""
    size = max(reach, muzzle, abs(throw), drop)  # as the unit of length, so no square overflows
    reach, muzzle, throw, drop = reach / size, muzzle / size, throw / size, drop / size
    square = [drop**2, -2 * drop * throw.real, abs(throw) ** 2 - 2 * drop * muzzle]
    terms = [*square, 2 * muzzle * throw.real, muzzle**2 - reach**2]
    roots = np.roots([term if abs(term) > 1e-200 else 0.0 for term in terms])
    return [u.real for u in roots if not u.imag and 0 < u.real < 1]
