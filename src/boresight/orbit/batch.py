"""Orbits by the million. Vectors are arrays `(..., 3)`, and arguments broadcast as in NumPy.

A row with no orbit (NaN, a launch from the centre, `mu` of 0 or less, sizes too far apart)
answers NaN, is false in the result's `ok`, and leaves the other rows alone.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boresight._base.batching import Flags
from boresight._base.compiling import kernel, rule
from boresight._base.limits import MAGNITUDE
from boresight._base.real_batching import Columns, broadcast, reals, run, split, vector_at
from boresight._base.vectors import NOWHERE, Floats, Vector
from boresight.orbit import kepler, rules
from boresight.orbit.conic import KINDS

__all__ = ["KINDS", "NO_ORBIT", "elements", "landing", "propagate", "solve_kepler"]

NO_ORBIT = -1


class Elements(NamedTuple):
    """The numbers of `Conic`, an array each. `kind` indexes `KINDS`, or is `NO_ORBIT`."""

    kind: NDArray[np.int8]
    eccentricity: Floats
    semi_latus_rectum: Floats
    energy: Floats
    period: Floats
    periapsis: Floats
    apoapsis: Floats

    @property
    def ok(self) -> Flags:
        return np.not_equal(self.kind, NO_ORBIT)


class States(NamedTuple):
    """Positions and velocities."""

    position: Floats
    velocity: Floats

    @property
    def ok(self) -> Flags:
        return ~np.isnan(self.position[..., 0])


class Landings(NamedTuple):
    """The numbers of `Landing`. A shot that stays up has time inf, and NaN for its landing."""

    angle: Floats
    x: Floats
    time: Floats
    galileo_x: Floats
    position: Floats

    @property
    def ok(self) -> Flags:
        return ~np.isnan(self.time)

    @property
    def lands(self) -> Flags:
        return np.isfinite(self.time)


def elements(positions: ArrayLike, velocities: ArrayLike, mu: ArrayLike) -> Elements:
    """The kind and numbers of each launch's orbit."""
    shape, columns = _launches(positions, velocities, mu=mu)
    result = Elements(np.empty(shape, np.int8), *(np.empty(shape) for _ in range(6)))
    run(_elements, [*result], columns)
    return result


def propagate(positions: ArrayLike, velocities: ArrayLike, mu: ArrayLike, t: ArrayLike) -> States:
    """Where each shot is `t` after its launch, and how it moves. The ground is ignored."""
    shape, columns = _launches(positions, velocities, mu=mu, t=t)
    result = States(np.empty((*shape, 3)), np.empty((*shape, 3)))
    run(_propagate, [*split(result.position), *split(result.velocity)], columns)
    return result


def landing(
    positions: ArrayLike, velocities: ArrayLike, mu: ArrayLike, radius: ArrayLike
) -> Landings:
    """Where each shot first comes down to `radius`."""
    shape, columns = _launches(positions, velocities, mu=mu, radius=radius)
    numbers, place = [np.empty(shape) for _ in range(4)], np.empty((*shape, 3))
    run(_landing, [*split(place), *numbers], columns)
    return Landings._make([*numbers, place])


def solve_kepler(mean_anomaly: ArrayLike, eccentricity: ArrayLike) -> Floats:
    """Each eccentric anomaly, or hyperbolic anomaly where e is above 1. NaN flags a bad row."""
    shape, columns = broadcast(
        reals(mean_anomaly, "mean_anomaly"), reals(eccentricity, "eccentricity")
    )
    result = np.empty(shape)
    run(_solve_kepler, [result], columns)
    return result


def _launches(
    positions: ArrayLike, velocities: ArrayLike, **numbers: ArrayLike
) -> tuple[tuple[int, ...], list[Any]]:
    vectors = reals(positions, "positions", 3), reals(velocities, "velocities", 3)
    return broadcast(*vectors, *(reals(values, name) for name, values in numbers.items()))


@rule
def _launch(columns: Columns, i: int) -> tuple[Vector, Vector, float]:
    return vector_at(columns, 0, i), vector_at(columns, 1, i), columns[6][i]


@kernel
def _elements(results: Columns, columns: Columns) -> None:
    kind, e, p, energy, period, periapsis, apoapsis = results
    for i in range(len(kind)):
        row = rules.elements(rules.orbit_of(*_launch(columns, i)))
        if not rules.can_fly(*_launch(columns, i)):
            row = NO_ORBIT, math.nan, math.nan, math.nan, math.nan, math.nan, math.nan
        kind[i], e[i], p[i], energy[i], period[i], periapsis[i], apoapsis[i] = row


@kernel
def _propagate(results: Columns, columns: Columns) -> None:
    x, y, z, vx, vy, vz = results
    mu, work = columns[6], np.empty((8, len(x)))
    momentum, binding, e, periapsis, time = work[0], work[1], work[2], work[3], work[4]
    mean, gap, anomaly = work[5], work[6], work[7]
    _set_out(results, columns, (momentum, binding, e, periapsis, time))
    # As in `_solve_kepler`, every row is first taken for an ellipse, in loops that vectorise.
    for i in range(len(x)):
        mean[i], gap[i], _ = kepler.on_ellipse(mu[i], binding[i], periapsis[i], time[i])
    for i in range(len(x)):
        anomaly[i] = kepler.first_guess(mean[i], e[i], gap[i])
    for i in range(len(x)):
        anomaly[i] = kepler.polished(anomaly[i], mean[i], e[i], gap[i]) / math.sqrt(binding[i])
    for i in range(len(x)):
        s, state = anomaly[i], (NOWHERE, NOWHERE)
        if not math.isnan(time[i]):
            if not (binding[i] > 0.0 and kepler.is_round_enough(mean[i], gap[i])):
                s = kepler.anomaly_after(mu[i], binding[i], periapsis[i], e[i], time[i])
            flat = rules.plane_state(mu[i], momentum[i], binding[i], e[i], periapsis[i], s)
            state = rules.in_space(flat, (x[i], y[i], z[i]), (vx[i], vy[i], vz[i]))
        (x[i], y[i], z[i]), (vx[i], vy[i], vz[i]) = state


@rule
def _set_out(axes: Columns, columns: Columns, numbers: Columns) -> None:
    """Write each orbit's axes and numbers, with a time of NaN where there is no orbit."""
    (x, y, z, vx, vy, vz), (momentum, binding, e, periapsis, time) = axes, numbers
    known = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), 1.0  # any launch will do to begin with
    orbit = rules.orbit_of(*known)
    frame = rules.frame_of(orbit)
    for i, t in enumerate(columns[-1]):
        launch = _launch(columns, i)
        flies = rules.can_fly(*launch) and abs(t) <= MAGNITUDE
        if flies and launch != known:  # many times along one orbit work it out only once
            known, orbit = launch, rules.orbit_of(*launch)
            frame = rules.frame_of(orbit)
        _, _, _, momentum[i], binding[i], e[i], periapsis[i], _, _ = orbit
        time[i] = frame[0] + t if flies and rules.can_follow(orbit, t) else math.nan
        (x[i], y[i], z[i]), (vx[i], vy[i], vz[i]) = frame[1]


@kernel
def _landing(results: Columns, columns: Columns) -> None:
    x, y, z, degrees, sideways, time, galileo = results
    for i, radius in enumerate(columns[-1]):
        launch, found, galileo[i] = _launch(columns, i), (math.nan, math.nan, NOWHERE), math.nan
        if rules.can_fly(*launch) and 0.0 <= radius <= MAGNITUDE:
            orbit = rules.orbit_of(*launch)
            found, galileo[i] = rules.landing(orbit, radius), rules.galileo_x(orbit, radius)
        angle, time[i], (x[i], y[i], z[i]) = found
        degrees[i], sideways[i] = math.degrees(angle), radius * math.sin(angle)


@kernel
def _solve_kepler(results: Columns, columns: Columns) -> None:
    (anomaly,), (mean, e) = results, columns
    # Short loops with no branches vectorise. The last one redoes the rows that are not ellipses.
    for i in range(len(mean)):
        anomaly[i] = kepler.first_guess(kepler.within_half_lap(mean[i]), e[i], 1.0 - e[i])
    for i in range(len(mean)):
        near = kepler.within_half_lap(mean[i])
        anomaly[i] = kepler.polished(anomaly[i], near, e[i], 1.0 - e[i]) + (mean[i] - near)
    for i in range(len(mean)):
        if not (abs(mean[i]) <= MAGNITUDE and 0.0 <= e[i] <= MAGNITUDE):
            anomaly[i] = math.nan
        elif e[i] >= 1.0:
            anomaly[i] = kepler.open_kepler(mean[i], e[i])
