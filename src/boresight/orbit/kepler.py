"""Kepler's equation, for every kind of orbit.

The universal anomaly `s` counts from periapsis and grows at 1 / distance. On an ellipse it is the
eccentric anomaly over √binding, where binding is -2 * energy, and it stays finite as the ellipse
opens into a parabola. So nothing here divides by the energy near escape speed.
"""

import math
from math import sqrt

import numpy as np

from boresight._base.compiling import rule

LEAST_GAP = 1e-12  # 1 - e, below which an ellipse's own equation has no digits near periapsis

_SERIES_REACH = 10.0  # a little past π², which is half a lap
_TAU_HEAD, _TAU_TAIL = 6.283185243606567, 6.357301909411278e-08  # whole laps of the head are exact
_ALPHA, _ALPHA_GAIN = 3 * math.pi**2 / (math.pi**2 - 6), 1.6 * math.pi / (math.pi**2 - 6)
_MOST_STEPS = 30
_SETTLED = 1e-6  # Halley's method cubes the error, so a step this small is the last


@rule
def stumpff(z: float) -> tuple[float, float]:
    """(1 - cos x) / x² and (x - sin x) / x³ for z = x² within 10 of 0, with no cancellation."""
    w = -0.25 * z  # sum the series at half the angle, where it is short, and then double
    c2 = 1 / 479001600 + w * (1 / 87178291200 + w * (1 / 20922789888000 + w * (
        1 / 6402373705728000 + w * (1 / 2432902008176640000))))  # fmt: skip
    c2 = 1 / 2 + w * (1 / 24 + w * (1 / 720 + w * (1 / 40320 + w * (1 / 3628800 + w * c2))))
    c3 = 1 / 6227020800 + w * (1 / 1307674368000 + w * (1 / 355687428096000 + w * (
        1 / 121645100408832000 + w * (1 / 5.109094217170944e19))))  # fmt: skip
    c3 = 1 / 6 + w * (1 / 120 + w * (1 / 5040 + w * (1 / 362880 + w * (1 / 39916800 + w * c3))))
    c1 = 1.0 + w * c3
    return 0.5 * c1 * c1, 0.25 * (c2 + (1.0 + w * c2) * c3)


@rule
def universal(binding: float, s: float) -> tuple[float, float, float]:
    """What sin E, 1 - cos E and E - sin E become on any orbit, within half a lap of periapsis."""
    z = binding * s * s
    if z < -_SERIES_REACH:
        rate = sqrt(-binding)
        growth = math.exp(rate * s)
        g1 = 0.5 * (growth - 1.0 / growth) / rate
        return g1, (1.0 - 0.5 * (growth + 1.0 / growth)) / binding, (s - g1) / binding
    c2, c3 = stumpff(z)
    return s * (1.0 - z * c3), s * s * c2, s * s * s * c3


@rule
def within_half_lap(angle: float) -> float:
    """The same angle from -π to π."""
    laps = np.floor(angle * (1 / math.tau) + 0.5)
    return min(max(float(angle - laps * _TAU_HEAD - laps * _TAU_TAIL), -math.pi), math.pi)


@rule
def _rough_cube_root(x: float) -> float:
    """Good to a millionth above 1e-21. Unlike the library's, it lets a loop vectorise."""
    fourth = sqrt(sqrt(x))
    sixteenth = sqrt(sqrt(fourth))
    root = fourth * sixteenth * sqrt(sqrt(sixteenth))
    cube = root * root * root
    root *= (cube + 2.0 * x) / (2.0 * cube + x)  # Halley's method, twice
    cube = root * root * root
    return root * (cube + 2.0 * x) / (2.0 * cube + x)


@rule
def first_guess(mean: float, e: float, gap: float) -> float:
    """The eccentric anomaly to 0.0005, by Markley's cubic. `gap` is 1 - e, unrounded."""
    m = abs(mean)
    alpha = _ALPHA + _ALPHA_GAIN * (math.pi - m) / (1.0 + e)
    d = 3.0 * gap + alpha * e
    q = 2.0 * alpha * d * gap - m * m
    r = (3.0 * alpha * d * (d - gap) + m * m) * m
    root = _rough_cube_root(r + sqrt(abs(q * q * q + r * r)))
    w = root * root
    return math.copysign((2.0 * r * w / (w * w + w * q + q * q) + m) / d, mean)


@rule
def polished(guess: float, mean: float, e: float, gap: float) -> float:
    """The eccentric anomaly to the last digit, by one Newton step carried to the fifth order."""
    z = guess * guess
    c2, c3 = stumpff(z)
    lag, fall = e * guess * z * c3, e * z * c2
    short, slope = mean - gap * guess - lag, gap + fall
    second, third = 0.5 * (e * guess - lag), (e - fall) * (1 / 6)
    step = short * slope / (slope * slope + short * second)
    step = short / (slope + step * (second + step * third))
    return guess + short / (slope + step * (second + step * (third - step * second * (1 / 12))))


@rule
def eccentric_anomaly(mean: float, e: float, gap: float) -> float:
    """Kepler's equation on an ellipse that `is_round_enough`, within half a lap of periapsis."""
    return polished(first_guess(mean, e, gap), mean, e, gap)


@rule
def on_ellipse(
    mu: float, binding: float, periapsis: float, time: float
) -> tuple[float, float, float]:
    """The mean anomaly, 1 - e and the time since periapsis, less any whole laps."""
    motion = binding * sqrt(binding) / mu
    mean = time * motion
    if abs(mean) > math.pi:
        mean = within_half_lap(mean)
        time = mean / motion
    return mean, binding * periapsis / mu, time


@rule
def is_round_enough(mean: float, gap: float) -> bool:
    """Whether the ellipse's own equation still has digits to work with. NaN is not."""
    return gap + abs(mean) >= LEAST_GAP


@rule
def anomaly_after(mu: float, binding: float, periapsis: float, e: float, time: float) -> float:
    """The universal anomaly at a time since periapsis, less any whole laps."""
    if binding > 0.0:
        mean, gap, time = on_ellipse(mu, binding, periapsis, time)
        if is_round_enough(mean, gap):
            return eccentric_anomaly(mean, e, gap) / sqrt(binding)
    if time == 0.0:
        return 0.0
    return math.copysign(_open_anomaly(binding, periapsis, mu * e, abs(time)), time)


@rule
def _open_anomaly(binding: float, periapsis: float, pull: float, time: float) -> float:
    """Solves periapsis * s + pull * G3(s) = time, starting from the parabola's answer."""
    p, r = 2.0 * periapsis / pull, 3.0 * time / pull
    w = max((r + math.hypot(r, p * sqrt(p))) ** (2 / 3), 1e-300)
    s = 2.0 * r / (w + p + p * p / w)
    if binding * s * s < -1.0:  # far out on a hyperbola, time grows exponentially
        rate = sqrt(-binding)
        s = min(
            s, math.asinh(rate * (s * (pull + binding * periapsis) - binding * time) / pull) / rate
        )
    for _ in range(_MOST_STEPS):
        g1, g2, g3 = universal(binding, s)
        slope = max(periapsis + pull * g2, 1e-300)
        step = (periapsis * s + pull * g3 - time) / slope
        step /= max(1.0 - 0.5 * step * pull * g1 / slope, 0.5)
        s -= step
        if abs(step) <= _SETTLED * s:
            break
    return s


@rule
def open_kepler(mean: float, e: float) -> float:
    """Kepler's equation for e of 1, which is a straight fall, or more, which is a hyperbola."""
    if e > 1.0:
        return anomaly_after(1.0, -1.0, e - 1.0, e, mean)
    near = within_half_lap(mean)
    return anomaly_after(1.0, 1.0, 0.0, 1.0, near) + (mean - near)
